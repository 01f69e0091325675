//! A scene with its names resolved against one game.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};
use core::num::NonZeroU32;

use super::vocabulary::unknown;
use super::{PathMode, Prefab, Scene, Setting, Settings, Spawn, Traits, Vocabulary};
use crate::math::{Fx, Vec2};
use crate::sim::{Template, Tick};
use crate::{Diagnostic, Origin, state};

state! {
    /// A position in a level's blueprints.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct BlueprintId(NonZeroU32);
}

/// A prefab or a spawn, ready to become an entity.
#[derive(Debug)]
pub(crate) struct Blueprint {
    pub(crate) name: Option<String>,
    pub(crate) template: Template,
    pub(crate) route: Option<u16>,
    /// Its own. The rest are looked up in its prefab, which many spawns share.
    settings: Settings,
    prefab: Option<usize>,
    pub(crate) origin: Origin,
}

/// A path in pixels and steps. Its stops are where a traveller's feet go.
#[derive(Debug)]
pub(crate) struct Route {
    pub(crate) stops: Vec<Vec2>,
    pub(crate) speed: Fx,
    pub(crate) wait: Tick,
    pub(crate) mode: PathMode,
}

/// All that a world keeps of its scene, except the map.
#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) scene: Scene,
    pub(crate) routes: Vec<Route>,
    /// The prefabs in the order of their names, then the scene's spawns.
    blueprints: Vec<Blueprint>,
    prefab_count: usize,
}

impl Level {
    pub(crate) fn new(
        scene: &Scene,
        game_prefabs: &[Prefab],
        vocabulary: &Vocabulary,
    ) -> Result<Self, Diagnostic> {
        vocabulary.check_settings(&scene.settings)?;
        let mut prefabs: BTreeMap<&str, Traits> = BTreeMap::new();
        for prefab in game_prefabs.iter().chain(&scene.prefabs) {
            vocabulary.check_keys(&prefab.traits)?;
            let traits = prefabs.entry(&prefab.name.text).or_default();
            let mut settings = core::mem::take(&mut traits.settings);
            prefab.traits.settings.iter().for_each(|own| drop(settings.insert(own.clone())));
            *traits = Traits { settings, ..prefab.traits.over(traits) };
        }

        let routes = scene.paths.iter().map(|path| Route {
            stops: path.points.iter().map(|&cell| scene.feet_in(cell)).collect(),
            speed: Tick::speed(path.speed),
            wait: Tick((path.wait * Tick::RATE as i32).round().max(0) as u32),
            mode: path.mode,
        });
        let mut level = Self {
            scene: scene.clone(),
            routes: routes.collect(),
            blueprints: Vec::new(),
            prefab_count: prefabs.len(),
        };
        let paths = scene.paths.iter().zip(0..u16::MAX).map(|(p, i)| (p.name.text.as_str(), i));
        let words = Words { vocabulary, paths: paths.collect() };
        for (&name, traits) in &prefabs {
            level.add(&words, Some(name.into()), traits.clone(), None, Origin::default())?;
        }
        for spawn in &scene.spawns {
            vocabulary.check_keys(&spawn.traits)?;
            let traits = match &spawn.prefab {
                None => spawn.traits.clone(),
                Some(word) => match prefabs.get(word.text.as_str()) {
                    Some(prefab) => spawn.traits.over(prefab),
                    None => return Err(unknown("prefab", word, prefabs.keys().copied())),
                },
            };
            let name = spawn.name.as_ref().or(spawn.prefab.as_ref().map(|word| &word.text));
            let prefab = spawn.prefab.as_ref().and_then(|word| level.find_prefab(&word.text));
            level.add(&words, name.cloned(), traits, prefab, spawn.origin)?;
        }
        Ok(level)
    }

    fn add(
        &mut self,
        words: &Words<'_>,
        name: Option<String>,
        traits: Traits,
        prefab: Option<usize>,
        origin: Origin,
    ) -> Result<(), Diagnostic> {
        let quarter_tile = self.scene.tile.length() / 4;
        let half = Vec2::new(
            traits.half_width.unwrap_or(quarter_tile),
            traits.half_height.unwrap_or(quarter_tile),
        );
        let behaviours = words.vocabulary.resolve(traits.behaviours.as_deref().unwrap_or(&[]))?;
        let plain = Template::new(traits.kind.unwrap_or_default(), half, behaviours);
        let template = Template {
            hp: traits.hp.unwrap_or(plain.hp),
            facing: traits.facing.unwrap_or(plain.facing),
            corner_correction: traits.corner_correction.unwrap_or(plain.corner_correction),
            blueprint: NonZeroU32::new(self.blueprints.len() as u32 + 1).map(BlueprintId),
            ..plain
        };
        let route = traits.path.map(|word| {
            let known = words.paths.get(word.text.as_str()).copied();
            known.ok_or_else(|| unknown("path", &word, words.paths.keys().copied()))
        });
        let (route, settings) = (route.transpose()?, traits.settings);
        self.blueprints.push(Blueprint { name, template, route, settings, prefab, origin });
        Ok(())
    }

    pub(crate) fn blueprint(&self, id: Option<BlueprintId>) -> Option<&Blueprint> {
        self.blueprints.get(id?.0.get() as usize - 1)
    }

    pub(crate) fn prefab(&self, name: &str) -> Option<&Blueprint> {
        self.find_prefab(name).map(|index| &self.blueprints[index])
    }

    fn find_prefab(&self, name: &str) -> Option<usize> {
        let prefabs = &self.blueprints[..self.prefab_count];
        prefabs.binary_search_by(|prefab| prefab.name.as_deref().cmp(&Some(name))).ok()
    }

    pub(crate) fn setting(&self, id: Option<BlueprintId>, key: &str) -> Option<&Setting> {
        let blueprint = self.blueprint(id)?;
        blueprint.settings.get(key).or_else(|| self.blueprints[blueprint.prefab?].settings.get(key))
    }

    pub(crate) fn placements(&self) -> impl Iterator<Item = (&Spawn, &Blueprint)> {
        self.scene.spawns.iter().zip(&self.blueprints[self.prefab_count..])
    }
}

/// The names that traits can refer to.
struct Words<'a> {
    vocabulary: &'a Vocabulary,
    paths: BTreeMap<&'a str, u16>,
}

impl Scene {
    /// The centre of `cell`, in pixels.
    pub(crate) fn centre_of(&self, cell: Vec2) -> Vec2 {
        cell.map(|count| count * self.tile.pixels() + self.tile.length() / 2)
    }

    /// The middle of the bottom edge of `cell`, in pixels.
    pub(crate) fn feet_in(&self, cell: Vec2) -> Vec2 {
        self.centre_of(cell) + Vec2::down(self.tile.length() / 2)
    }
}

impl Blueprint {
    /// Refuses this entity, at the line that spawns it.
    pub(crate) fn refuse(&self, problem: &str, fix: impl Into<String>) -> Diagnostic {
        let who = match &self.name {
            Some(name) => format!("`{}`", crate::Excerpt(name)),
            None => "this entity".into(),
        };
        Diagnostic::new(format!("{who} {problem}"), fix).at(self.origin)
    }
}
