//! Everything in a run that the engine keeps.

use alloc::{format, sync::Arc, vec::Vec};

use super::key::{Counted, Reads};
use super::mover::{Follower, Hold, Workspace};
use super::rooms::{Crossings, Room, Rooms};
use super::scene::{Atlas, Blueprint, Level};
use super::table::Table;
use super::{
    Behaviours, Buttons, Cable, Entity, EntityId, EntityMut, EntityState, Incident, MAX_ENTITIES,
    MAX_PLAYERS, PlaceError, Rules, Scene, Setting, Spawn, Template, Tick, TileMap,
};
use crate::math::{Digest, Fx, Rng, Scratch, Seed, Vec2};
use crate::{Diagnostic, Origin, state};

state! {
    /// The clock and the random numbers of one run, and the entities and the map of the room that it is in.
    ///
    /// Of a [`Sim`](super::Sim)'s world, only the [`Game`](super::Game) can change anything. `Role` is
    /// the game's state for each entity.
    ///
    /// ```
    /// use ressort_core::prelude::*;
    ///
    /// let mut scene = Scene::new("pit");
    /// scene.tiles = Grid::from_rows(["...", "...", "###"], '.');
    /// let mut world = World::<()>::new(&scene, Seed(0))?;
    /// let rock = Template::new(Kind(1), Vec2::int(8, 8), Behaviours::GRAVITY | Behaviours::COLLIDER);
    /// let id = world.spawn(&rock, Vec2::int(48, 8), ())?;
    /// (0..60).for_each(|_| world.move_bodies());
    /// assert_eq!(world.get(id).map(Entity::feet), Some(Vec2::int(48, 64)));
    ///
    /// world.sweep_where(Entity::grounded, |world, rock| drop(world.despawn(rock.id())));
    /// assert_eq!(world.count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct World<Role> {
        pub(crate) rules: Rules,
        pub(crate) level: Arc<Level>,
        pub(crate) seed: Seed,
        pub(crate) frame: Tick,
        pub(crate) pressed: [Buttons; MAX_PLAYERS],
        /// The only source of chance that the rules may use.
        pub rng: Rng,
        /// In pixels a step squared.
        pub gravity: Fx,
        /// The speed past which gravity adds nothing, in pixels a step.
        pub max_fall: Fx,
        pub(crate) map: TileMap,
        pub(crate) entities: Table<Role>,
        pub(crate) followers: Vec<Follower>,
        pub(crate) cables: Vec<Cable>,
        pub(crate) holds: Vec<Hold>,
        pub(crate) incidents: Vec<Incident>,
        /// How many times the bodies have been moved.
        pub(crate) moves: u32,
        pub(crate) rooms: Rooms<Role> [unless is_empty],
        pub(crate) atlas: Arc<Atlas>,
        pub(crate) crossings: Crossings,
        pub(crate) reads: Reads,
        pub(crate) scratch: Scratch<Workspace>,
    }
}

impl<Role: EntityState> World<Role> {
    /// A world outside any run, for using the mover and the queries alone. Its
    /// [`frame`](Self::frame) stays 0, and its scene can use only the engine's words.
    ///
    /// # Errors
    /// If the scene uses another word, or starts a body inside a solid.
    pub fn new(scene: &Scene, seed: Seed) -> Result<Self, Diagnostic> {
        Self::start(Atlas::alone(scene), seed)
    }

    /// The world at frame 0, with the entities of the first room in it.
    pub(crate) fn start(atlas: Arc<Atlas>, seed: Seed) -> Result<Self, Diagnostic> {
        let Room { level, gravity, max_fall, map, entities, followers, cables, holds } =
            Room::bare(atlas.room(&atlas.first)?);
        let mut world = Self {
            rules: atlas.rules,
            level,
            seed,
            frame: Tick::ZERO,
            pressed: Default::default(),
            rng: Rng::new(seed),
            gravity,
            max_fall,
            map,
            entities,
            followers,
            cables,
            holds,
            incidents: Vec::new(),
            moves: 0,
            rooms: Rooms::default(),
            atlas,
            crossings: Crossings::default(),
            reads: Reads::default(),
            scratch: Scratch::default(),
        };
        world.furnish().map(|()| world)
    }

    /// Whether it is `other` but for its counters, where neither has anything but its scene's tiles.
    #[inline]
    pub(crate) fn is_bare_as(&self, other: &Self) -> bool {
        let is_bare = |it: &Self| {
            it.entities.spawned == 0
                && it.cables.is_empty()
                && it.map.changed() == 0
                && it.rooms.is_empty()
        };
        let own = |it: &Self| (it.level.digest, it.gravity, it.max_fall);
        is_bare(self) && is_bare(other) && own(self) == own(other) && self.rng == other.rng
    }

    /// Spawns all that the room's scene has.
    pub(super) fn furnish(&mut self) -> Result<(), Diagnostic> {
        let level = self.level.clone();
        level.placements().try_for_each(|(spawn, blueprint)| self.place(spawn, blueprint))
    }

    pub(super) fn place(&mut self, spawn: &Spawn, blueprint: &Blueprint) -> Result<(), Diagnostic> {
        let feet = self.scene().feet_in(spawn.at);
        if self.map.bounds().is_some_and(|map| !map.contains(feet) || feet.y == map.min.y) {
            let last = self.map.size().corner();
            let fix = format!("keep `at` within 0,0 and {},{}", last.x - 1, last.y - 1);
            return Err(blueprint.refuse("starts outside the map", fix));
        }
        let centre = self.map.stand(feet, blueprint.template.half);
        let Err(error) = self.spawn(&blueprint.template, centre, Role::default()) else {
            return Ok(());
        };
        Err(match error {
            PlaceError::Full => blueprint
                .refuse("is one entity too many", format!("keep to {MAX_ENTITIES} or fewer")),
            PlaceError::Buries(_) => {
                blueprint.refuse("is solid and starts on top of another entity", "move one of them")
            }
            PlaceError::InsideSolid => blueprint.refuse(
                "starts inside a solid",
                "move `at` to a cell with room for its whole box, or lower `hw` or `hh`",
            ),
            other => blueprint.refuse(&format!("cannot start here: {other}"), "check its keys"),
        })
    }

    /// The steps that have been completed. During a step, it is still the one before.
    pub fn frame(&self) -> Tick {
        self.reads.note(Counted::FRAME);
        self.frame
    }

    /// The versions of the rules that this run plays by. A game that has changed since a release
    /// asks here which way to behave.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What the run's random numbers started from.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The scene of the room that the run is in.
    pub fn scene(&self) -> &Scene {
        &self.level.scene
    }

    /// The digest of that scene.
    pub fn scene_digest(&self) -> Digest {
        self.level.digest
    }

    /// The tiles.
    pub fn map(&self) -> &TileMap {
        &self.map
    }

    /// The buttons that `player` has down in this step and had up in the one before.
    pub fn pressed(&self, player: usize) -> Buttons {
        self.reads.note(Counted::HELD);
        self.pressed.get(player).copied().unwrap_or_default()
    }

    /// A prefab of the game or of the scene, to [`spawn`](Self::spawn).
    pub fn prefab(&self, name: &str) -> Option<Template> {
        self.level.prefab(name).map(|blueprint| blueprint.template)
    }

    /// Adds an entity with its box around `centre`.
    ///
    /// # Errors
    /// If it is a collider inside a solid, a solid over a collider, of an impossible size or place,
    /// or if the table is full. Nothing has changed then.
    pub fn spawn(
        &mut self,
        template: &Template,
        centre: Vec2,
        role: Role,
    ) -> Result<EntityId, PlaceError> {
        self.check_room(None, centre, template.half, template.behaviours)?;
        let id = self.entities.insert(template, centre, role).ok_or(PlaceError::Full)?;
        if let Some(route) = self.level.blueprint(template.blueprint).and_then(|b| b.route) {
            self.take_route(id, route);
        }
        self.settle(id);
        Ok(id)
    }

    /// Removes an entity and returns its last state, or `None` if it was already gone.
    pub fn despawn(&mut self, id: EntityId) -> Option<Entity<Role>> {
        self.let_go(id);
        self.leave_path(id);
        let entity = self.entities.remove(id)?;
        if entity.behaviours.carries() {
            self.settle_around(entity.bounds());
        }
        Some(entity)
    }

    /// The entity with this id, if it is still there.
    pub fn get(&self, id: EntityId) -> Option<&Entity<Role>> {
        self.entities.get(id)
    }

    /// The entity with this id to change, if it is still there.
    ///
    /// Set its public fields. Its box moves only by [`teleport`](Self::teleport) and the mover.
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut EntityMut<Role>> {
        Some(self.entities.get_mut(id)?)
    }

    /// How many entities there are.
    pub fn count(&self) -> usize {
        self.entities.len()
    }

    /// How many entities there have ever been.
    pub fn spawned(&self) -> u32 {
        self.reads.note(Counted::SPAWNED);
        self.entities.spawned
    }

    /// Every entity, in index order.
    pub fn entities(&self) -> impl Iterator<Item = &Entity<Role>> {
        self.entities.iter()
    }

    /// Every entity to change, in index order.
    pub fn entities_mut(&mut self) -> impl Iterator<Item = &mut EntityMut<Role>> {
        self.entities.iter_mut().map(|entity| entity as &mut EntityMut<Role>)
    }

    /// Runs `system` on a copy of each entity that has all of `wanted`, in index order.
    ///
    /// The system may change, spawn and despawn anything. Each copy is made just before its turn.
    /// Entities that are spawned meanwhile wait for the next sweep, and a change of room ends it.
    pub fn sweep(&mut self, wanted: Behaviours, system: impl FnMut(&mut Self, Entity<Role>)) {
        self.sweep_from(
            0,
            self.entities.spawned,
            |table, from| table.first_with(from, wanted),
            system,
        );
    }

    /// Runs `system` as [`sweep`](Self::sweep) does, on each entity that is `wanted`. The others are not copied, so this is the quick way
    /// to act on a few.
    pub fn sweep_where(
        &mut self,
        wanted: impl Fn(&Entity<Role>) -> bool,
        system: impl FnMut(&mut Self, Entity<Role>),
    ) {
        self.sweep_from(
            0,
            self.entities.spawned,
            |table, from| table.first_from(from, &wanted),
            system,
        );
    }

    /// Sweeps the rows that `next` gives from one on, as far as they were there when so many had been spawned as are `known`.
    #[inline]
    pub(super) fn sweep_from(
        &mut self,
        mut from: u16,
        known: u32,
        next: impl Fn(&Table<Role>, u16) -> Option<&Entity<Role>>,
        mut system: impl FnMut(&mut Self, Entity<Role>),
    ) {
        let crossings = self.crossings.count;
        while let Some(&row) = next(&self.entities, from)
            && self.crossings.count == crossings
        {
            from = row.id.index + 1;
            if self.is_among_first(known, row.id) {
                system(self, row);
            }
        }
    }

    /// Whether an entity is one of the first so many that were spawned.
    #[inline]
    pub(super) fn is_among_first(&self, count: u32, id: EntityId) -> bool {
        id.generation().wrapping_sub(count).wrapping_sub(1)
            >= self.entities.spawned.wrapping_sub(count)
    }

    /// What the scene calls an entity: its `name=`, or else its prefab's name.
    pub fn name(&self, id: EntityId) -> Option<&str> {
        self.blueprint(id)?.1.name.as_deref()
    }

    /// The name of the prefab that an entity was made from.
    pub fn prefab_of(&self, id: EntityId) -> Option<&str> {
        self.blueprint(id).and_then(|(level, blueprint)| level.prefab_name(blueprint))
    }

    /// One of the game's own keys on an entity, from its spawn or else from its prefab.
    #[inline]
    pub fn setting(&self, id: EntityId, key: &str) -> Option<&Setting> {
        self.blueprint(id)
            .filter(|it| it.1.may_have(key))
            .and_then(|(level, blueprint)| level.setting(blueprint, key))
    }

    /// The line that spawned an entity, for a [`Diagnostic`] to point at.
    pub fn origin(&self, id: EntityId) -> Origin {
        self.blueprint(id).map(|(_, blueprint)| blueprint.origin).unwrap_or_default()
    }

    /// What an entity was made from, and in which room.
    #[inline]
    pub(super) fn blueprint(&self, id: EntityId) -> Option<(&Level, &Blueprint)> {
        let id = self.get(id)?.blueprint?;
        let (level, id) = match id.as_guest() {
            Some(guest) => self.rooms.guest(guest)?,
            None => (&*self.level, id),
        };
        Some((level, level.blueprint(Some(id))?))
    }
}
