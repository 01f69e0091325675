//! A game's folder of rooms, sprites and sounds.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, sync::Arc, vec::Vec};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, PoisonError, RwLock};

use ressort_core::art::Style;
use ressort_core::audio::{Clip, Synth};
use ressort_core::kit::Media;
use ressort_core::sim::{Prefab, Scene};
use ressort_core::view::{Reel, TileArt};
use ressort_core::{Diagnostic, Excerpt};

use crate::files::{Held, LevelFiles, is_ase_name, read_bytes};
use crate::{Failure, sfx, sil, spr, wav};

const FOLDER: &str = "assets";

/// Everything in the folder `assets` of a game's package. [`assets!`](crate::assets!) compiles it in, and while the game runs with
/// `--watch`, the folder takes its place. `docs/kit.md` says what goes where.
#[derive(Debug)]
pub struct Assets {
    embedded: &'static [(&'static str, &'static [u8])],
    edition: RwLock<Option<Arc<Edition>>>,
}

/// The files at one time, and what has been made of them.
#[derive(Debug, Default)]
struct Edition {
    files: Arc<Held>,
    rooms: OnceLock<Result<Vec<Scene>, Failure>>,
    media: OnceLock<Result<Arc<Media>, Failure>>,
}

/// The [`Assets`] that the package's `build.rs` has listed with `embed_assets`.
#[macro_export]
macro_rules! assets {
    () => {
        $crate::Assets::new(include!(concat!(env!("OUT_DIR"), "/assets.rs")))
    };
}

fn plainly(failure: &Failure) -> Diagnostic {
    Diagnostic::new(failure.headline(), &failure.diagnostic().fix)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn needs(feature: &str, path: &Path) -> Failure {
    let fix = format!("build with the feature `{feature}` of ressort-formats");
    Failure::new("this build cannot read such a file", fix).in_file(path.display())
}

/// The bytes that a build would have of this file.
fn as_embedded(path: &Path) -> Result<Vec<u8>, Failure> {
    #[cfg(feature = "ase")]
    if is_ase_name(path) {
        return crate::build_script::transcribe(path).map(|it| it.0.into());
    }
    if is_ase_name(path) { Err(needs("ase", path)) } else { read_bytes(path) }
}

fn recording(path: &Path, bytes: &[u8]) -> Result<Clip, Failure> {
    let clip = match &*extension(path) {
        "wav" => wav::decode(bytes),
        #[cfg(feature = "ogg")]
        "ogg" => crate::ogg::decode(bytes),
        other => return Err(needs(other, path)),
    };
    clip.map_err(|it| Failure::from(it).in_file(path.display()))
}

impl Assets {
    /// Files, each by its path within `assets`. One of Aseprite's is given as the text of its sprite.
    pub const fn new(embedded: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { embedded, edition: RwLock::new(None) }
    }

    fn edition(&self) -> Arc<Edition> {
        let files = || {
            self.embedded
                .iter()
                .map(|&(path, bytes)| (Path::new(FOLDER).join(path), bytes.into()))
                .collect()
        };
        let mut edition = self.edition.write().unwrap_or_else(PoisonError::into_inner);
        edition
            .get_or_insert_with(|| {
                Arc::new(Edition { files: Arc::new(files()), ..Edition::default() })
            })
            .clone()
    }

    /// Every room in `rooms`, in its art, with the one called `first` first. It is for [`Game::rooms`](ressort_core::sim::Game::rooms).
    ///
    /// # Errors
    /// If a file is invalid, two rooms have one name, or none is `first`. The error names the file.
    pub fn rooms(&self, first: &str) -> Result<Vec<Scene>, Diagnostic> {
        let mut rooms = self.edition().rooms().map_err(|it| plainly(&it))?;
        let found = rooms.iter().position(|it| it.name == first);
        let found = found
            .ok_or_else(|| Diagnostic::unknown("room", first, rooms.iter().map(|it| &*it.name)))?;
        rooms[..=found].rotate_right(1);
        Ok(rooms)
    }

    /// Those of `prefabs.rml`. It is for [`Game::prefabs`](ressort_core::sim::Game::prefabs).
    ///
    /// # Errors
    /// If that file is missing or invalid.
    pub fn prefabs(&self) -> Result<Vec<Prefab>, Diagnostic> {
        self.edition().prefabs().map_err(|it| plainly(&it))
    }

    /// Each `.spr`, `.sil`, `.aseprite`, `.ase`, `.sfx`, `.wav` and `.ogg`, by the name of its file.
    ///
    /// # Errors
    /// If one is invalid, or two of a kind have one name.
    pub fn media(&self) -> Result<Arc<Media>, Diagnostic> {
        self.edition().media(&Edition::default()).map_err(|it| plainly(&it))
    }

    /// The file that a room is in, if it is a scene's, and its text.
    #[doc(hidden)]
    pub fn source_of(&self, room: &str) -> Option<crate::files::Source> {
        let (edition, path) = (self.edition(), PathBuf::from(format!("{FOLDER}/rooms/{room}.rml")));
        LevelFiles::holding(edition.files.clone()).source(&path).ok()
    }

    /// Takes up these `files` of the `package`'s folder in place of what it has.
    ///
    /// # Errors
    /// If any is invalid. Nothing has changed then.
    #[doc(hidden)]
    pub fn reload(&self, package: &Path, files: &[PathBuf]) -> Result<(), Failure> {
        let read = |path: &PathBuf| {
            Ok((path.strip_prefix(package).unwrap_or(path).into(), as_embedded(path)?.into()))
        };
        let files = Arc::new(files.iter().map(read).collect::<Result<_, Failure>>()?);
        let edition = Edition { files, ..Edition::default() };
        edition.prefabs().and(edition.rooms()).and(edition.media(&self.edition()))?;
        *self.edition.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(edition));
        Ok(())
    }
}

impl Edition {
    fn prefabs(&self) -> Result<Vec<Prefab>, Failure> {
        let (mut files, path) =
            (LevelFiles::holding(self.files.clone()), Path::new(FOLDER).join("prefabs.rml"));
        let source = files.source(&path)?;
        files.scene(&path, &source).map(|it| it.prefabs)
    }

    fn rooms(&self) -> Result<Vec<Scene>, Failure> {
        self.rooms.get_or_init(|| self.read_rooms()).clone()
    }

    fn read_rooms(&self) -> Result<Vec<Scene>, Failure> {
        let (mut files, mut rooms) = (LevelFiles::holding(self.files.clone()), BTreeMap::new());
        let mut paths = Vec::from_iter(
            self.files.keys().filter(|it| it.starts_with(Path::new(FOLDER).join("rooms"))),
        );
        // A map that a world has is not a room a second time.
        paths.sort_by_key(|it| extension(it) != "world");
        for path in paths {
            let mut found = Vec::new();
            match &*extension(path) {
                "rml" => {
                    let scene = files.source(path).and_then(|it| files.scene(path, &it))?;
                    let artwork = files.art_named_by(&scene, path)?;
                    found.push((scene, artwork));
                }
                "world" | "ldtk" | "tmx" | "tmj" if !files.paths.contains(path) => {
                    let (source, conversion) = (files.source(path)?, files.rules(path)?);
                    for level in files.import(path, &source, &conversion, true)? {
                        let artwork = files.art_of(&level, path)?;
                        found.push((level.converted.scene, Some(artwork)));
                    }
                }
                _ => {}
            }
            for (mut scene, artwork) in found {
                let art = artwork
                    .map(TileArt::new)
                    .transpose()
                    .map_err(|it| Failure::from(it).in_file(path.display()))?;
                art.into_iter().for_each(|it| it.dress(&mut scene));
                if let Some(twin) = rooms.insert(scene.name.clone(), scene) {
                    let problem = format!("another room is called `{}` too", Excerpt(&twin.name));
                    return Err(
                        Failure::new(problem, "give each its own `name`").in_file(path.display())
                    );
                }
            }
        }
        Ok(rooms.into_values().collect())
    }

    fn media(&self, older: &Self) -> Result<Arc<Media>, Failure> {
        self.media.get_or_init(|| self.read_media(older).map(Arc::new)).clone()
    }

    /// A sound that is as in the `older` edition is not rendered again.
    fn read_media(&self, older: &Self) -> Result<Media, Failure> {
        let (files, mut media, mut synth) =
            (LevelFiles::holding(self.files.clone()), Media::default(), Synth::default());
        for (path, bytes) in &*self.files {
            let name = String::from(path.file_stem().unwrap_or_default().to_string_lossy());
            let known = older.media.get().and_then(|it| it.as_ref().ok()?.sounds.get(&name));
            let is_twin =
                match (&*extension(path), known.filter(|_| older.files.get(path) == Some(bytes))) {
                    ("spr" | "aseprite" | "ase", _) => media
                        .sprites
                        .insert(name, Reel::new(files.source(path)?.parse(spr::parse)?))
                        .is_some(),
                    ("sil", _) => {
                        let sprite = files
                            .source(path)?
                            .parse(|it| sil::parse(it)?.resolve(&Style::default())?.shade(&name))?;
                        media.sprites.insert(name, Reel::new(sprite)).is_some()
                    }
                    ("sfx" | "wav" | "ogg", Some(clip)) => {
                        media.sounds.insert(name, clip.clone()).is_some()
                    }
                    ("sfx", None) => media
                        .sounds
                        .insert(name, files.source(path)?.parse(|it| sfx::render(it, &mut synth))?)
                        .is_some(),
                    ("wav" | "ogg", None) => {
                        media.sounds.insert(name, recording(path, bytes)?).is_some()
                    }
                    _ => false,
                };
            if is_twin {
                return Err(Failure::new(
                    "another sprite or sound has this name",
                    "rename or remove one",
                )
                .in_file(path.display()));
            }
        }
        Ok(media)
    }
}
