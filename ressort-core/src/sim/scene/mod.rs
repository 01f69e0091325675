//! A level as data: what an `.rml` file holds.

mod atlas;
mod level;
mod passage;
mod settings;
mod vocabulary;

use alloc::{string::String, sync::Arc, vec::Vec};
use core::any::Any;

pub(crate) use atlas::{Atlas, Site};
pub(crate) use level::{Blueprint, BlueprintId, Level, Route};
pub use passage::{Border, Opening, Passage};
pub use settings::{Atom, Setting, Settings, Word};
pub(crate) use vocabulary::Takes;
pub use vocabulary::Vocabulary;

use super::{CableKind, Grid, Kind, Rules, Side, Tile, TileSize};
use crate::math::color::Color;
use crate::math::{Digest, Fx, Reader, Seed, Size, State, Vec2, Visitor, digest};
use crate::{Diagnostic, Origin, state};

state! {
    /// A level. It holds no game's words until [`Sim::new`](super::Sim::new) checks it against one.
    ///
    /// Places are in cells from the top left, and speeds are in pixels a second.
    ///
    /// ```
    /// use ressort_core::prelude::*;
    /// use ressort_core::sim::Spawn;
    ///
    /// // Most come from `ressort_formats::rml::parse`.
    /// let mut scene = Scene::new("ramp");
    /// scene.tiles = Grid::from_rows(["../", "###"], '.');
    /// let before = scene.digest();
    /// scene.spawns.push(Spawn::new("hero", Vec2::int(0, 0)));
    /// assert_ne!(scene.digest(), before);
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Scene {
        /// What a replay calls it.
        pub name: String,
        /// In pixels a second squared. 1900 suits a platformer with 32 px tiles.
        pub gravity: Fx,
        /// The speed past which gravity adds nothing.
        pub max_fall: Fx,
        /// The size of a tile.
        pub tile: TileSize,
        /// The seed of a run that is given no other.
        pub seed: Seed,
        /// The game's own settings.
        pub settings: Settings,
        /// Backgrounds, farthest first.
        pub layers: Vec<Layer>,
        /// Tiles beyond the standard ones.
        pub legend: Vec<Legend>,
        /// Ways for entities to travel.
        pub paths: Vec<Path>,
        /// Ropes and ziplines.
        pub cables: Vec<CableLine>,
        /// Prefabs that are new, or that change the game's.
        pub prefabs: Vec<Prefab>,
        /// The entities that the level starts with, in the order of their rows.
        pub spawns: Vec<Spawn>,
        /// The map, as symbols.
        pub tiles: Grid<char>,
        /// Its doors, and the edges that it shares with other rooms.
        pub passages: Vec<Passage> [unless is_empty],
        /// The keys of its settings that a game need not know, such as those from an editor.
        pub optional: Vec<Word> [unless is_empty],
        /// Its pictures.
        pub art: SceneArt,
    }

    /// A background that scrolls more slowly than the world.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Layer {
        /// What the level calls it. It also seeds the layer's outline.
        pub name: String,
        /// From 0, which moves with the world, to 1, which stays put on the screen.
        pub depth: Fx,
        /// Its colour.
        pub color: Color,
        /// Its top on the screen, in pixels, while the camera is at the top of the map.
        pub y: i32,
        /// Its height in pixels.
        pub height: u16,
        /// What it looks like.
        pub kind: LayerKind,
    }

    /// The shape of a [`Layer`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum LayerKind {
        /// A flat band.
        #[default]
        Band,
        /// Towers with a few lit windows.
        Skyline,
        /// A rolling ridge.
        Hills,
        /// Scattered points.
        Stars,
        /// A band that fades out toward its top.
        Glow,
    }

    /// What a symbol in the map stands for.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Legend {
        /// The symbol.
        pub symbol: char,
        /// The tile.
        pub tile: Tile,
        /// Where it was defined.
        pub origin: Origin,
    }

    /// A way that an entity travels along by itself, such as a lift's.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Path {
        /// What `path=` calls it.
        pub name: Word,
        /// Its stops. An entity is at one when it stands there as `at=` would place it.
        pub points: Vec<Vec2>,
        /// How fast it goes.
        pub speed: Fx,
        /// How many seconds it rests at each stop.
        pub wait: Fx,
        /// What it does after the last stop.
        pub mode: PathMode,
    }

    /// What follows the last stop of a [`Path`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum PathMode {
        /// Go back the same way.
        #[default]
        Bounce,
        /// Go straight to the first stop.
        Loop,
        /// Stay there.
        Once,
    }

    /// A rope or a zipline, between the centres of two cells.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct CableLine {
        /// What the game calls it.
        pub name: String,
        /// A rope or a zipline.
        pub kind: CableKind,
        /// Where it is tied.
        pub from: Vec2,
        /// Its other end.
        pub to: Vec2,
    }

    /// What a prefab or a spawn says about an entity. What it leaves unsaid comes from below it.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Traits {
        /// What sort of thing it is.
        pub kind: Option<Kind>,
        /// Half its width in pixels.
        pub half_width: Option<Fx>,
        /// Half its height in pixels.
        pub half_height: Option<Fx>,
        /// Its health.
        pub hp: Option<i32>,
        /// The names of all its behaviours.
        pub behaviours: Option<Vec<Word>>,
        /// The way that it looks.
        pub facing: Option<Side>,
        /// See [`Entity::corner_correction`](super::Entity::corner_correction).
        pub corner_correction: Option<u8>,
        /// The path that it travels.
        pub path: Option<Word>,
        /// The game's own keys.
        pub settings: Settings,
    }

    /// A named set of traits for spawns to start from.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Prefab {
        /// What `spawn` calls it.
        pub name: Word,
        /// What it says.
        pub traits: Traits,
        /// The first version of the game's rules that has it, unless all do.
        pub since: Option<u16> [unless is_none],
    }

    /// An entity that a level starts with.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Spawn {
        /// The prefab that it starts from.
        pub prefab: Option<Word>,
        /// Its name. Without one, it has its prefab's.
        pub name: Option<String>,
        /// The cell that it is centred in, with its feet on the bottom edge or on the cell's slope.
        pub at: Vec2,
        /// What it says on top of its prefab.
        pub traits: Traits,
        /// Where it was declared.
        pub origin: Origin,
        /// The first version of the game's rules that has it, unless all do.
        pub since: Option<u16> [unless is_none],
    }
}

/// The pictures of a scene, which [`TileArt`](crate::view::TileArt) gives and draws. They are no part of its digest, and two scenes that
/// differ only in them are equal.
#[derive(Clone, Debug, Default)]
pub struct SceneArt {
    /// The `.art` file that the scene names.
    pub file: Option<String>,
    /// The synced half has no type for them.
    pub(crate) loaded: Option<Arc<dyn Any + Send + Sync>>,
}

impl PartialEq for SceneArt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for SceneArt {}

impl State for SceneArt {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn read(_: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Self::default())
    }
}

impl Scene {
    /// The largest map, in tiles.
    pub const MAX_MAP: Size = Size::new(4096, 4096);

    /// An empty level with 32 px tiles, a gravity of 1900, a fall of at most 1200 and seed 0.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            gravity: Fx::int(1900),
            max_fall: Fx::int(1200),
            tile: TileSize::default(),
            seed: Seed::default(),
            settings: Settings::default(),
            layers: Vec::new(),
            legend: Vec::new(),
            paths: Vec::new(),
            cables: Vec::new(),
            prefabs: Vec::new(),
            spawns: Vec::new(),
            tiles: Grid::default(),
            passages: Vec::new(),
            optional: Vec::new(),
            art: SceneArt::default(),
        }
    }

    /// The digest of the content. Comments, spacing and line endings are no part of it.
    pub fn digest(&self) -> Digest {
        digest(self)
    }

    /// The scene as a run under `rules` has it: without what later versions of the game added.
    #[must_use]
    pub fn under(&self, rules: Rules) -> Self {
        let mut scene = self.clone();
        keep_up_to(&mut scene.prefabs, rules, |it| it.since);
        keep_up_to(&mut scene.spawns, rules, |it| it.since);
        keep_up_to(&mut scene.passages, rules, |it| it.since);
        scene
    }

    /// Whether a run under `rules` knows it by this name and digest.
    pub(crate) fn is(&self, name: &str, digest: Digest, rules: Rules) -> bool {
        self.name == name && self.digest_under(rules) == digest
    }

    /// The digest of the scene as a run under `rules` has it.
    pub fn digest_under(&self, rules: Rules) -> Digest {
        if self.additions().next().is_none() { self.digest() } else { self.under(rules).digest() }
    }

    /// The version of each line that has one, and where that line is.
    fn additions(&self) -> impl Iterator<Item = (u16, Origin)> {
        let prefabs = self.prefabs.iter().map(|it| (it.since, it.name.origin));
        let spawns = self.spawns.iter().map(|it| (it.since, it.origin));
        let passages = self.passages.iter().map(|it| (it.since, it.origin));
        prefabs.chain(spawns).chain(passages).filter_map(|(since, origin)| Some((since?, origin)))
    }
}

/// Leaves what `rules` have, oldest first, so that nothing changes its place in a later version.
fn keep_up_to<T>(items: &mut Vec<T>, rules: Rules, since: impl Fn(&T) -> Option<u16>) {
    items.retain(|it| since(it) <= Some(rules.game));
    items.sort_by_key(since);
}

impl Spawn {
    /// One of `prefab`, as it is, in a cell.
    pub fn new(prefab: &str, at: Vec2) -> Self {
        Self { prefab: Some(prefab.into()), at, ..Self::default() }
    }
}

impl Traits {
    /// These traits, with the engine's keys that they leave unsaid taken from `below`.
    fn over(&self, below: &Self) -> Self {
        Self {
            kind: self.kind.or(below.kind),
            half_width: self.half_width.or(below.half_width),
            half_height: self.half_height.or(below.half_height),
            hp: self.hp.or(below.hp),
            behaviours: self.behaviours.as_ref().or(below.behaviours.as_ref()).cloned(),
            facing: self.facing.or(below.facing),
            corner_correction: self.corner_correction.or(below.corner_correction),
            path: self.path.as_ref().or(below.path.as_ref()).cloned(),
            settings: self.settings.clone(),
        }
    }
}

impl Legend {
    /// What `symbol` stands for.
    pub const fn new(symbol: char, tile: Tile, origin: Origin) -> Self {
        Self { symbol, tile, origin }
    }
}

impl Prefab {
    /// A prefab from its parts.
    pub const fn new(name: Word, traits: Traits) -> Self {
        Self { name, traits, since: None }
    }
}
