//! Reading the file that `--scene` names, with its rooms and their art.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ressort_core::replay::{Header, RoomRecord};
use ressort_core::sim::{Scene, SceneArt};
use ressort_core::view::{Artwork, TileArt};
use ressort_core::{Diagnostic, Excerpt};
use ressort_formats::files::{LevelFiles, Source};
use ressort_formats::{Assets, Failure, rml};

/// What a verb has read.
#[derive(Default)]
pub(crate) struct Levels {
    pub(super) files: LevelFiles,
    /// By the name of its room. A replay or a save holds a room without it.
    art: BTreeMap<String, SceneArt>,
}

/// The scenes of one file. The first is the one to start in.
#[derive(Default)]
pub(super) struct Read {
    pub(super) scenes: Vec<Scene>,
    /// The file that a complaint about each should point into, by its name.
    sources: Vec<(String, Source)>,
    /// The editor's file that they came from, if they did.
    map: Option<PathBuf>,
    pub(super) warnings: Vec<String>,
}

impl Read {
    /// For the rooms of a game's own `assets`.
    pub(super) fn of_assets(assets: &Assets, rooms: &[Scene]) -> Self {
        let sources = rooms
            .iter()
            .filter_map(|it| Some((it.name.clone(), assets.source_of(&it.name)?)))
            .collect();
        Self { sources, ..Self::default() }
    }

    pub(super) fn blame(&self, room: &str, error: Diagnostic) -> Failure {
        match (self.sources.iter().find(|it| it.0 == room), &self.map) {
            (Some((_, source)), _) => source.blame(error),
            (None, Some(map)) if self.scenes.len() == 1 => {
                Failure::from(error).in_file(map.display())
            }
            (None, Some(map)) => {
                Failure::from(error).in_file(format_args!("{}#{room}", map.display()))
            }
            (None, None) => Failure::from(error).in_file(room),
        }
    }
}

impl Levels {
    /// `FILE#LEVEL` starts in that level of an editor's world.
    pub(super) fn read(&mut self, path: &Path) -> Result<Read, Failure> {
        let split = path.to_str().filter(|_| !path.exists()).and_then(|it| it.rsplit_once('#'));
        let (path, level) =
            split.map_or((path, None), |(file, level)| (Path::new(file), Some(level)));
        self.files.paths.push(path.into());
        let source = Source::read(path)?;
        match level.is_some() || LevelFiles::is_an_editors(&source) {
            true => self.import(path, &source, level),
            false => self.follow(path, source),
        }
    }

    /// Adds a scene. Art that does not load stops no run, since it is no part of one.
    fn add(
        &mut self,
        read: &mut Read,
        mut scene: Scene,
        artwork: Result<Option<Artwork>, Failure>,
    ) {
        match artwork.and_then(|it| {
            Ok(it.filter(|it| !it.layers.is_empty()).map(TileArt::new).transpose()?)
        }) {
            Ok(art) => art.into_iter().for_each(|art| art.dress(&mut scene)),
            Err(failure) => read.warnings.push(format!(
                "{}, so it has no art; {}",
                failure.headline(),
                failure.diagnostic().fix
            )),
        }
        self.art.insert(scene.name.clone(), scene.art.clone());
        read.scenes.push(scene);
    }

    fn import(
        &mut self,
        path: &Path,
        source: &Source,
        level: Option<&str>,
    ) -> Result<Read, Failure> {
        let (mut conversion, mut read) =
            (self.files.rules(path)?, Read { map: Some(path.into()), ..Read::default() });
        conversion.level = level.map(Into::into).or(conversion.level);
        let (mut unmapped, mut left_out) = (BTreeSet::new(), BTreeSet::new());
        for level in self.files.import(path, source, &conversion, true)? {
            let artwork = self.files.art_of(&level, path).map(Some);
            // A replay holds it as text.
            rml::parse(&rml::write(&level.converted.scene))
                .map_err(|it| Failure::new(it.problem, it.fix).in_file(path.display()))?;
            unmapped.extend(
                level.converted.unmapped.iter().map(|it| format!("`{}`", Excerpt(&it.name))),
            );
            left_out.extend(
                level.converted.left_out.iter().map(|it| format!("{}: {it}", path.display())),
            );
            self.add(&mut read, level.converted.scene, artwork);
        }
        if !unmapped.is_empty() {
            let (names, rules) = (
                Vec::from_iter(unmapped.into_iter().take(12)).join(", "),
                path.with_extension("rules"),
            );
            read.warnings.insert(
                0,
                format!(
                    "no rule names {names}; add NAME=PREFAB or NAME=none to {}",
                    rules.display()
                ),
            );
        }
        read.warnings.dedup();
        read.warnings.extend(left_out);
        Ok(read)
    }

    /// The scene in a file, and each room that it leads on to that is in a file of its name beside it.
    fn follow(&mut self, path: &Path, source: Source) -> Result<Read, Failure> {
        let (mut read, mut seen) = (Read::default(), BTreeSet::new());
        let mut waiting = vec![(path.to_path_buf(), None::<String>, Some(source))];
        while let Some((file, name, source)) = waiting.pop() {
            let source = source.map_or_else(|| Source::read(&file), Ok)?;
            let room = self.files.scene(&file, &source)?;
            if let Some(name) = name.filter(|it| *it != room.name) {
                let problem = format!(
                    "a way leads to this file, and its scene is called `{}`",
                    Excerpt(&room.name)
                );
                return Err(Failure::new(problem, format!("give `scene` name={}", Excerpt(&name)))
                    .in_file(file.display()));
            }
            seen.insert(room.name.clone());
            for name in room.passages.iter().filter_map(|it| Some(&it.to.as_ref()?.text)) {
                let file = path.with_file_name(format!("{name}.rml"));
                if !name.contains(['/', '\\', ':']) && seen.insert(name.clone()) {
                    self.files.paths.push(file.clone());
                    waiting.extend(file.is_file().then(|| (file, Some(name.clone()), None)));
                }
            }
            let artwork = self.files.art_named_by(&room, &file);
            read.sources.push((room.name.clone(), source));
            self.add(&mut read, room, artwork);
        }
        Ok(read)
    }

    fn dress(&self, scene: &mut Scene) {
        self.art.get(&scene.name).into_iter().for_each(|art| scene.art = art.clone());
    }

    /// Gives the rooms that a file holds the art that has been read for rooms of their names.
    pub(super) fn dress_rooms(&self, rooms: &mut [RoomRecord]) {
        rooms.iter_mut().flat_map(|it| &mut it.scene).for_each(|it| self.dress(it));
    }

    /// Does that for all the rooms of a replay.
    pub(super) fn dress_replay(&self, header: &mut Header) {
        header.scene.iter_mut().for_each(|it| self.dress(it));
        header.save.iter_mut().for_each(|it| self.dress_rooms(&mut it.rooms));
        self.dress_rooms(&mut header.rooms);
    }
}
