//! A scene with its names resolved against one game.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};
use core::num::NonZeroU32;

use super::vocabulary::unknown;
use super::{PathMode, Prefab, Scene, Setting, Settings, Spawn, Takes, Traits, Vocabulary};
use crate::math::{Digest, Fx, Vec2, digest};
use crate::sim::{Rules, Template, Tick};
use crate::{Diagnostic, Origin, state};

state! {
    /// Names a prefab or a spawn. Its top two bits say how, and the rest are a number.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct BlueprintId(NonZeroU32);
}

impl BlueprintId {
    /// By its position among all of a level's, from 1. That is the only way in the engine's rules 1.
    const POSITION: u32 = 0;
    /// By its position among the scene's spawns.
    const SPAWN: u32 = 1 << 30;
    /// By a hash of its name, so that no other prefab can change it.
    const PREFAB: u32 = 2 << 30;
    /// By its position among those that have come from other rooms.
    const GUEST: u32 = 3 << 30;
    const NUMBER: u32 = Self::SPAWN - 1;

    fn new(kind: u32, number: usize) -> Option<Self> {
        NonZeroU32::new(kind | number as u32 & Self::NUMBER).map(Self)
    }

    fn parts(self) -> (u32, usize) {
        (self.0.get() & !Self::NUMBER, (self.0.get() & Self::NUMBER) as usize)
    }

    pub(crate) fn of_guest(position: usize) -> Option<Self> {
        Self::new(Self::GUEST, position)
    }

    pub(crate) fn as_guest(self) -> Option<usize> {
        let (kind, number) = self.parts();
        (kind == Self::GUEST).then_some(number)
    }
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
    /// A [bit](key_bit) for each key of those.
    keys: u64,
    pub(crate) origin: Origin,
    /// The first of its level's whose entities the rules cannot tell from its own.
    pub(crate) likeness: Option<BlueprintId>,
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
    pub(crate) digest: Digest,
    pub(crate) routes: Vec<Route>,
    /// The prefabs in the order of their names, then the scene's spawns.
    blueprints: Vec<Blueprint>,
    prefab_count: usize,
    /// The position of the prefab with each hash.
    hashed: BTreeMap<usize, usize>,
}

impl Level {
    pub(crate) fn new(
        scene: Scene,
        digest: Digest,
        game_prefabs: &[Prefab],
        vocabulary: &Vocabulary,
        rules: Rules,
    ) -> Result<Self, Diagnostic> {
        let optional = BTreeSet::from_iter(scene.optional.iter().map(|it| &*it.text));
        vocabulary.check_settings(&scene.settings, &optional)?;
        let mut prefabs: BTreeMap<&str, Traits> = BTreeMap::new();
        for prefab in game_prefabs.iter().chain(&scene.prefabs) {
            vocabulary.check_keys(&prefab.traits, &optional)?;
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
            scene: Scene::new(""),
            digest,
            hashed: BTreeMap::new(),
            routes: routes.collect(),
            blueprints: Vec::new(),
            prefab_count: prefabs.len(),
        };
        let paths = scene.paths.iter().zip(0..u16::MAX).map(|(p, i)| (p.name.text.as_str(), i));
        let words = Words { vocabulary, paths: paths.collect(), tile: scene.tile.length(), rules };
        for (&name, traits) in &prefabs {
            level.add(&words, Some(name.into()), traits.clone(), None, Origin::default())?;
        }
        for spawn in &scene.spawns {
            vocabulary.check_keys(&spawn.traits, &optional)?;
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
        let spawns = &level.blueprints[level.prefab_count..];
        let names = BTreeSet::from_iter(spawns.iter().filter_map(|it| it.name.as_deref()));
        for (key, _) in vocabulary.typed_keys.iter().filter(|it| it.1 == Takes::Spawn) {
            for spawn in spawns {
                let named = level.setting(spawn, key).map(Setting::text).transpose()?;
                if let Some(name) = named.filter(|it| !names.contains(it)) {
                    let what = format!("spawn for `{key}`,");
                    return Err(
                        Diagnostic::unknown(&what, name, names.iter().copied()).at(spawn.origin)
                    );
                }
            }
        }
        let mut firsts = BTreeMap::new();
        for (position, it) in level.blueprints.iter_mut().enumerate() {
            let is_prefab = position < level.prefab_count;
            let (prefab, own) = if is_prefab {
                (Some(position), Settings::default())
            } else {
                (it.prefab, it.settings.clone())
            };
            let traits = crate::math::digest(&((it.name.clone(), own), prefab.map(|it| it as u32)));
            it.likeness = *firsts.entry(traits).or_insert(it.likeness);
        }
        Ok(Self { scene, ..level })
    }

    fn add(
        &mut self,
        words: &Words<'_>,
        name: Option<String>,
        traits: Traits,
        prefab: Option<usize>,
        origin: Origin,
    ) -> Result<(), Diagnostic> {
        let quarter_tile = words.tile / 4;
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
            blueprint: self.next_id(name.as_ref(), words.rules),
            ..plain
        };
        let route = traits.path.map(|word| {
            let known = words.paths.get(word.text.as_str()).copied();
            known.ok_or_else(|| unknown("path", &word, words.paths.keys().copied()))
        });
        let (route, settings) = (route.transpose()?, traits.settings);
        let likeness = template.blueprint;
        let inherited = prefab.map_or(0, |it| self.blueprints[it].keys);
        let keys = settings.iter().fold(inherited, |all, it| all | key_bit(&it.key.text));
        self.blueprints.push(Blueprint {
            name,
            template,
            route,
            settings,
            prefab,
            keys,
            origin,
            likeness,
        });
        Ok(())
    }

    /// The id of the blueprint that is about to be added.
    fn next_id(&mut self, name: Option<&String>, rules: Rules) -> Option<BlueprintId> {
        let position = self.blueprints.len();
        if rules.engine < 2 {
            return BlueprintId::new(BlueprintId::POSITION, position + 1);
        } else if let Some(spawn) = position.checked_sub(self.prefab_count) {
            return BlueprintId::new(BlueprintId::SPAWN, spawn);
        }
        let (first, count) = (digest(name?).short(), BlueprintId::NUMBER + 1);
        let mut hashes = (0..count).map(|more| (first.wrapping_add(more) % count) as usize);
        let hash = hashes.find(|hash| !self.hashed.contains_key(hash))?;
        self.hashed.insert(hash, position);
        BlueprintId::new(BlueprintId::PREFAB, hash)
    }

    #[inline]
    fn position(&self, id: BlueprintId) -> Option<usize> {
        match id.parts() {
            (BlueprintId::POSITION, number) => Some(number - 1),
            (BlueprintId::SPAWN, number) => Some(self.prefab_count + number),
            (BlueprintId::PREFAB, hash) => self.hashed.get(&hash).copied(),
            _ => None,
        }
    }

    /// The position among its scene's spawns of what has this `id`, if it is one.
    #[inline]
    pub(crate) fn spawn_number(&self, id: Option<BlueprintId>) -> Option<usize> {
        id.filter(|it| it.parts().0 != BlueprintId::PREFAB)
            .and_then(|id| self.position(id)?.checked_sub(self.prefab_count))
    }

    #[inline]
    pub(crate) fn blueprint(&self, id: Option<BlueprintId>) -> Option<&Blueprint> {
        self.blueprints.get(self.position(id?)?)
    }

    /// The id here of what has `id` in the same room under `older` rules.
    pub(crate) fn successor(&self, older: &Self, id: BlueprintId) -> Option<BlueprintId> {
        let Some(position) = older.position(id) else { return Some(id) };
        let blueprint = match position.checked_sub(older.prefab_count) {
            Some(spawn) => self.blueprints.get(self.prefab_count + spawn),
            None => self.prefab(older.blueprints[position].name.as_deref()?),
        };
        blueprint?.template.blueprint
    }

    pub(crate) fn prefab(&self, name: &str) -> Option<&Blueprint> {
        self.find_prefab(name).map(|index| &self.blueprints[index])
    }

    pub(crate) fn prefab_name<'a>(&'a self, blueprint: &'a Blueprint) -> Option<&'a str> {
        let is_a_spawn = self.spawn_number(blueprint.template.blueprint).is_some();
        if is_a_spawn { &self.blueprints[blueprint.prefab?] } else { blueprint }.name.as_deref()
    }

    fn find_prefab(&self, name: &str) -> Option<usize> {
        let prefabs = &self.blueprints[..self.prefab_count];
        prefabs.binary_search_by(|prefab| prefab.name.as_deref().cmp(&Some(name))).ok()
    }

    pub(crate) fn setting<'a>(
        &'a self,
        blueprint: &'a Blueprint,
        key: &str,
    ) -> Option<&'a Setting> {
        blueprint.settings.get(key).or_else(|| self.blueprints[blueprint.prefab?].settings.get(key))
    }

    pub(crate) fn placements(&self) -> impl Iterator<Item = (&Spawn, &Blueprint)> {
        self.scene.spawns.iter().zip(&self.blueprints[self.prefab_count..])
    }
}

/// What traits can refer to.
struct Words<'a> {
    vocabulary: &'a Vocabulary,
    paths: BTreeMap<&'a str, u16>,
    tile: Fx,
    rules: Rules,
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

/// One of 64 bits for a key. For one that a game spells out, the compiler works it out.
#[inline]
fn key_bit(key: &str) -> u64 {
    let byte = |at: Option<&u8>| at.map_or(0, |&it| usize::from(it));
    1 << ((key.len() + 5 * byte(key.as_bytes().first()) + 11 * byte(key.as_bytes().get(1))) % 64)
}

impl Blueprint {
    /// Whether it or its prefab may have this key. Most that are asked for have not.
    #[inline]
    pub(crate) fn may_have(&self, key: &str) -> bool {
        self.keys & key_bit(key) != 0
    }

    /// Refuses this entity, at the line that spawns it.
    pub(crate) fn refuse(&self, problem: &str, fix: impl Into<String>) -> Diagnostic {
        let who = match &self.name {
            Some(name) => format!("`{}`", crate::Excerpt(name)),
            None => "this entity".into(),
        };
        Diagnostic::new(format!("{who} {problem}"), fix).at(self.origin)
    }
}
