//! Opening a map from another editor.

use alloc::string::{String, ToString};
use alloc::{borrow::Cow, collections::BTreeMap, format, sync::Arc, vec, vec::Vec};
use std::path::{Component, Path, PathBuf};

use ressort_core::{Diagnostic, sim::Scene};

use super::{Source, in_any_case, read_bytes};
use crate::maps::{Conversion, Converted, Draft, Site, choose, ldtk, tmx};
use crate::text::{Format, is_blank};
use crate::{Failure, decode, rml};

/// The Tiled map or the LDtk project in a file, whatever its name ends in. `level` is as for
/// [`ldtk::parse`].
///
/// # Errors
/// If it, or a file that it names, is missing or invalid.
pub fn read_map(path: &Path, level: Option<&str>) -> Result<Draft, Failure> {
    let mut all = LevelFiles::default().drafts(path, &Source::read(path)?, level, false)?;
    let first = if all.len() > 1 { choose(level, all[0].levels()) } else { Ok(0) };
    first.map(|it| all.swap_remove(it)).map_err(|it| Failure::from(it).in_file(path.display()))
}

/// Reads levels and their art, and remembers from which files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LevelFiles {
    /// Each that it has read or looked for. A change to any is a change to the level.
    pub paths: Vec<PathBuf>,
    /// What it reads in place of the disk.
    held: Option<Arc<Held>>,
}

/// Files in memory, by paths with no `..` in them.
pub(crate) type Held = BTreeMap<PathBuf, Cow<'static, [u8]>>;

/// One level of an editor's file, and the scene that it became.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The level.
    pub draft: Draft,
    /// The scene.
    pub converted: Converted,
    /// What the paths of its pictures start from.
    folder: PathBuf,
}

/// What an editor's file is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Map,
    World,
    Project,
}

impl Kind {
    fn of(path: &Path, text: &str) -> Option<Self> {
        let has = |key: &str| text.contains(&format!("\"{key}\""));
        match text.chars().find(|&it| !is_blank(it))? {
            '<' => Some(Self::Map),
            '{' if has("defs") && has("levels")
                || path.extension().is_some_and(|it| it == "ldtk") =>
            {
                Some(Self::Project)
            }
            '{' if !has("tilewidth") && (has("maps") || has("patterns")) => Some(Self::World),
            '{' if has("tilewidth") || has("template") => Some(Self::Map),
            '{' => Some(Self::Project),
            _ => None,
        }
    }
}

/// The path among those `held` that `named` means, in any letter case.
fn held_path(held: &Held, named: &Path) -> PathBuf {
    let mut path = PathBuf::new();
    for part in named.components().filter(|&it| it != Component::CurDir) {
        if part != Component::ParentDir || !path.pop() {
            path.push(part);
        }
    }
    let folded = |it: &Path| it.to_string_lossy().to_lowercase();
    let is_meant = |it: &&PathBuf| folded(it) == folded(&path);
    if held.contains_key(&path) {
        path
    } else {
        held.keys().find(is_meant).cloned().unwrap_or(path)
    }
}

impl LevelFiles {
    /// Whether `source` looks like an editor's file, and not like a scene.
    pub fn is_an_editors(source: &Source) -> bool {
        Kind::of(Path::new(""), source.text()).is_some()
    }

    /// The file that `named` means, where the one at `by` names it.
    fn find(&mut self, named: &Path, by: &Path) -> Result<PathBuf, Failure> {
        let named =
            self.held.as_ref().map_or_else(|| in_any_case(named), |held| held_path(held, named));
        self.paths.extend((!self.paths.contains(&named)).then(|| named.clone()));
        // A pipe or a device would never end.
        if !self.held.as_ref().map_or_else(|| named.is_file(), |it| it.contains_key(&named)) {
            let problem = format!("it names `{}`, which is not there", named.display());
            return Err(Failure::new(problem, "copy that file too, or correct its path")
                .in_file(by.display()));
        }
        Ok(named)
    }

    #[cfg(feature = "assets")]
    pub(crate) fn holding(files: Arc<Held>) -> Self {
        Self { paths: Vec::new(), held: Some(files) }
    }

    fn bytes(&self, path: &Path) -> Result<Cow<'_, [u8]>, Failure> {
        let Some(held) = &self.held else { return read_bytes(path).map(Cow::Owned) };
        held.get(path).map(|it| Cow::Borrowed(&**it)).ok_or_else(|| {
            Failure::new("the game has no such file", "add it").in_file(path.display())
        })
    }

    pub(crate) fn source(&self, path: &Path) -> Result<Source, Failure> {
        Source::of_bytes(path, &self.bytes(path)?, decode)
    }

    fn text(&mut self, named: &Path, by: &Path) -> Result<String, Failure> {
        let path = self.find(named, by)?;
        Ok(self.source(&path)?.text().into())
    }

    /// The scene in the file at `path`, which holds `source`, with the `letters` of any file that it names.
    ///
    /// # Errors
    /// If either is missing or invalid.
    pub fn scene(&mut self, path: &Path, source: &Source) -> Result<Scene, Failure> {
        let mut open = |name: &str| {
            let text = self.text(&path.with_file_name("").join(name.replace('\\', "/")), path);
            text.map_err(|it| Diagnostic::new(&it.diagnostic().problem, &it.diagnostic().fix))
        };
        source.parse(|text| rml::parse_with(text, &mut open))
    }

    /// The rules that are kept beside the map at `path`: in `NAME.rules`, or else in its folder's `maps.rules`.
    ///
    /// # Errors
    /// If there is such a file, and it is invalid.
    pub fn rules(&mut self, path: &Path) -> Result<Conversion, Failure> {
        let files = [path.with_extension("rules"), path.with_file_name("maps.rules")];
        let found = files.iter().find_map(|it| self.find(it, path).ok());
        let mut conversion = found.map_or_else(
            || Ok(Conversion::default()),
            |it| self.source(&it)?.parse(Conversion::parse),
        )?;
        // The maps of a world may share its file.
        conversion
            .level
            .take_if(|_| !path.extension().is_some_and(|it| it == "world" || it == "ldtk"));
        Ok(conversion)
    }

    /// The scenes of the editor's file at `path`, which holds `source`. The level that `conversion` names is first. The others of an
    /// LDtk project follow if `is_whole`, and those of a `.world` always do.
    ///
    /// # Errors
    /// If a file is missing or invalid, or as for [`Conversion::run`].
    pub fn import(
        &mut self,
        path: &Path,
        source: &Source,
        conversion: &Conversion,
        is_whole: bool,
    ) -> Result<Vec<Imported>, Failure> {
        let blame = |error| Failure::from(error).in_file(path.display());
        let mut drafts = self.drafts(path, source, conversion.level.as_deref(), is_whole)?;
        let mut all = conversion.run_world(&drafts).map_err(blame)?;
        if drafts.len() > 1 {
            let (wanted, rooms) = (
                conversion.level.as_deref(),
                Vec::from_iter(all.iter().map(|it| it.scene.name.clone())),
            );
            let first = choose(wanted, &rooms)
                .or_else(|unknown| choose(wanted, drafts[0].levels()).or(Err(unknown)))
                .map_err(blame)?;
            drafts[first].levels = core::mem::take(&mut drafts[0].levels);
            drafts[..=first].rotate_right(1);
            all[..=first].rotate_right(1);
        }
        let folder = if Kind::of(path, source.text()) == Some(Kind::Project) {
            path.with_file_name("")
        } else {
            PathBuf::new()
        };
        Ok(drafts
            .into_iter()
            .zip(all)
            .map(|(draft, converted)| Imported { draft, converted, folder: folder.clone() })
            .collect())
    }

    fn drafts(
        &mut self,
        path: &Path,
        source: &Source,
        level: Option<&str>,
        is_whole: bool,
    ) -> Result<Vec<Draft>, Failure> {
        let (text, folder, file) =
            (source.text(), path.with_file_name(""), path.display().to_string());
        let refuse = |problem, fix| Failure::new(problem, fix).in_file(&file);
        let mut all = match Kind::of(path, text) {
            Some(Kind::Map) if level.is_some() => {
                return Err(refuse("a Tiled map has only one level", "leave out --level").usage());
            }
            Some(Kind::Map) => return Ok(vec![tmx::parse(path, text, |it| self.text(it, path))?]),
            Some(Kind::Project) if !is_whole => {
                return Ok(vec![ldtk::parse(&file, text, level, |it| {
                    self.text(&folder.join(it), path)
                })?]);
            }
            Some(Kind::Project) => {
                ldtk::parse_world(&file, text, |it| self.text(&folder.join(it), path))?
            }
            Some(Kind::World) => self.world(path, source)?,
            None if Format::of_text(text) == Some(Format::SCENE) => {
                return Err(refuse("this is a scene already", "give it to a game with --scene"));
            }
            None => {
                return Err(refuse(
                    "this is neither a Tiled map nor an LDtk project",
                    "give a .tmx, a .tmj, a .world or an .ldtk",
                ));
            }
        };
        all[0].levels = all.iter().map(|it| it.name.clone()).collect();
        Ok(all)
    }

    fn world(&mut self, path: &Path, source: &Source) -> Result<Vec<Draft>, Failure> {
        let (folder, mut dabs) = (path.with_file_name(""), 0);
        let listed = Path::new(".").join(&folder).read_dir().into_iter().flatten().flatten();
        let paths = match &self.held {
            Some(held) => {
                held.keys().filter(|it| it.with_file_name("") == folder).cloned().collect()
            }
            None => Vec::from_iter(listed.map(|it| it.path())),
        };
        let mut files =
            Vec::from_iter(paths.iter().filter_map(|it| Some(it.file_name()?.to_str()?.into())));
        files.sort();
        let drafts =
            source.parse(|text| tmx::world::parse(text, &files))?.into_iter().map(|(name, at)| {
                let map = self.find(&folder.join(name.replace('\\', "/")), path)?;
                let mut draft =
                    tmx::parse(&map, self.source(&map)?.text(), |it| self.text(it, &map))?;
                draft.site = Some(Site { plane: (0, 0), at });
                draft.count_toward_world(&mut dabs).map(|()| draft).map_err(|it| source.blame(it))
            });
        drafts.collect()
    }
}

#[cfg(feature = "png")]
mod pictures {
    use ressort_core::Diagnostic;
    use ressort_core::sim::{Grid, Scene};
    use ressort_core::view::{Artwork, Rgba};

    use super::{Failure, Imported, LevelFiles, Path, format};
    use crate::{art, png};

    impl LevelFiles {
        fn picture(&mut self, named: &Path) -> Result<Grid<Rgba>, Diagnostic> {
            let bytes = self
                .find(named, named)
                .and_then(|it| self.bytes(&it))
                .map_err(|it| it.diagnostic().clone())?;
            png::decode_rgba(&bytes).map_err(|it| {
                Diagnostic::new(format!("in `{}`, {}", named.display(), it.problem), it.fix)
            })
        }

        /// The art of a level that came from the file at `path`.
        ///
        /// # Errors
        /// If a picture is missing or is no PNG, or the art is past a limit.
        pub fn art_of(&mut self, level: &Imported, path: &Path) -> Result<Artwork, Failure> {
            let artwork = level
                .converted
                .artwork(&level.draft, &mut |it| self.picture(&level.folder.join(it)));
            artwork.map_err(|it| Failure::from(it).in_file(path.display()))
        }

        /// The art that a `scene` from the file at `path` names, if it names any.
        ///
        /// # Errors
        /// If that or one of its pictures is missing or invalid.
        pub fn art_named_by(
            &mut self,
            scene: &Scene,
            path: &Path,
        ) -> Result<Option<Artwork>, Failure> {
            let Some(name) = &scene.art.file else { return Ok(None) };
            let file = self.find(&path.with_file_name("").join(name.replace('\\', "/")), path)?;
            let folder = file.with_file_name("");
            self.source(&file)?
                .parse(|text| {
                    art::parse_with(text, &mut |it| {
                        self.picture(&folder.join(it.replace('\\', "/")))
                    })
                })
                .map(Some)
        }
    }
}
