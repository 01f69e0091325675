//! A run of many rooms. The world's own fields hold the one that it is in, and the rest wait here.

mod check;
mod crossing;
mod edition;
mod way;

use alloc::{string::String, sync::Arc, vec::Vec};

pub(crate) use crossing::Crossings;
pub use crossing::{Arrival, Leave};
pub use way::Way;

use super::mover::{Follower, Hold};
use super::scene::{Atlas, BlueprintId, Level, Site};
use super::table::Table;
use super::{Cable, EntityId, EntityState, Keyer, Reading, Tick, TileMap, World};
use crate::math::{Digest, Fx, Shared, digest_under};
use crate::{Diagnostic, state};

state! {
    /// What a run has beside the room that it is in.
    #[derive(Clone, Debug)]
    pub(crate) struct Rooms<Role> {
        /// How many entities had been spawned when this room was made.
        made_after: u32,
        /// Those that have arrived at a door, and not yet stepped out of it.
        in_doorway: Vec<EntityId>,
        /// Snapshots share it, so they cost the same however many rooms there are.
        elsewhere: Option<Shared<Elsewhere<Role>>>,
    }

    #[derive(Clone, Debug)]
    struct Elsewhere<Role> {
        /// In the order of their names.
        left: Vec<Shared<Left<Role>>>,
        guests: Vec<Guest>,
    }

    /// What an entity that has changed rooms was made from.
    #[derive(Clone, Debug)]
    struct Guest {
        home: Arc<Level>,
        blueprint: BlueprintId,
    }

    /// A room that is kept as it was left.
    #[derive(Clone, Debug)]
    struct Left<Role> {
        name: String,
        level: Arc<Level>,
        made_after: u32,
        /// The rows of its scene's spawns that are gone.
        gone: Vec<u16>,
        /// Missing if nothing else has changed, since it can then be made again.
        changed: Option<Room<Role>>,
    }

    /// The fields of a world that belong to one room.
    #[derive(Clone, Debug)]
    pub(super) struct Room<Role> {
        pub(super) level: Arc<Level>,
        pub(super) gravity: Fx,
        pub(super) max_fall: Fx,
        pub(super) map: TileMap,
        pub(super) entities: Table<Role>,
        pub(super) followers: Vec<Follower>,
        pub(super) cables: Vec<Cable>,
        pub(super) holds: Vec<Hold>,
    }
}

impl<Role> Default for Rooms<Role> {
    fn default() -> Self {
        Self { made_after: 0, in_doorway: Vec::new(), elsewhere: None }
    }
}

impl<Role> Rooms<Role> {
    /// Whether the run has never left its first room.
    pub(crate) fn is_empty(&self) -> bool {
        self.elsewhere.is_none()
    }

    fn left(&self) -> &[Shared<Left<Role>>] {
        self.elsewhere.as_ref().map_or(&[], |it| &it.left)
    }

    fn guests(&self) -> &[Guest] {
        self.elsewhere.as_ref().map_or(&[], |it| &it.guests)
    }

    pub(super) fn guest(&self, position: usize) -> Option<(&Level, BlueprintId)> {
        self.guests().get(position).map(|it| (&*it.home, it.blueprint))
    }

    /// Shows `keyer` all that can matter of the rooms that are kept.
    pub(super) fn add_to(&self, keyer: &mut Keyer)
    where
        Role: EntityState,
    {
        let Self { made_after: _, in_doorway, elsewhere: Some(elsewhere) } = self else { return };
        keyer.add(in_doorway);
        keyer.add(&elsewhere.guests);
        for left in &elsewhere.left {
            let Left { name: _, level, made_after, gone, changed } = &**left;
            keyer.add(level);
            keyer.add(&changed.is_some());
            let Some(Room { level, gravity, max_fall, map, entities, followers, cables, holds }) =
                changed
            else {
                keyer.add(gone);
                keyer.add_unchanged(*made_after, level.scene.spawns.len(), gone);
                continue;
            };
            keyer.add_room(level, [*gravity, *max_fall], map, entities, (followers, cables, holds));
        }
    }

    /// Adds what has been done in the rooms that are kept.
    pub(super) fn read_into(&self, reading: &mut Reading)
    where
        Role: EntityState,
    {
        for left in self.left() {
            match &left.changed {
                Some(room) => reading.add_room(&room.level, &room.map, &room.entities, None),
                None => reading.add_gone(&left.level, left.gone.iter().map(|&it| it.into())),
            }
        }
    }

    /// Differs whenever the rooms that are kept do.
    pub(super) fn digest(&self) -> Option<Digest> {
        self.elsewhere.as_ref().map(Shared::digest)
    }

    /// How many rooms are kept.
    pub(crate) fn count(&self) -> usize {
        self.left().len()
    }
}

impl<Role: EntityState> Room<Role> {
    /// A room with nobody in it.
    pub(super) fn bare(site: &Site) -> Self {
        let scene = &site.level.scene;
        Self {
            level: site.level.clone(),
            gravity: Tick::acceleration(scene.gravity),
            max_fall: Tick::speed(scene.max_fall),
            map: site.map.clone(),
            entities: Table::new(),
            followers: Vec::new(),
            cables: scene.cables.iter().map(|line| Cable::strung(line, scene)).collect(),
            holds: Vec::new(),
        }
    }
}

impl<Role: EntityState> World<Role> {
    /// Whether the run is in the room with this name, or has kept it as it was left.
    pub fn has_been_in(&self, room: &str) -> bool {
        self.scene().name == room
            || self.rooms.left().binary_search_by(|it| (*it.name).cmp(room)).is_ok()
    }

    /// Each room that the state refers to. Some may come twice.
    pub(crate) fn levels(&self) -> impl Iterator<Item = &Arc<Level>> {
        let (left, guests) = (self.rooms.left().iter(), self.rooms.guests().iter());
        [&self.level].into_iter().chain(left.map(|it| &it.level)).chain(guests.map(|it| &it.home))
    }

    /// Puts `room` in the place of the world's own, and returns that.
    fn swap_room(&mut self, room: Room<Role>) -> Room<Role> {
        use core::mem::replace;
        let Room { level, gravity, max_fall, map, mut entities, followers, cables, holds } = room;
        entities.spawned = self.entities.spawned;
        Room {
            level: replace(&mut self.level, level),
            gravity: replace(&mut self.gravity, gravity),
            max_fall: replace(&mut self.max_fall, max_fall),
            map: replace(&mut self.map, map),
            entities: replace(&mut self.entities, entities),
            followers: replace(&mut self.followers, followers),
            cables: replace(&mut self.cables, cables),
            holds: replace(&mut self.holds, holds),
        }
    }

    /// The room of `site` as it was made after so many spawns, without the rows that are `gone`.
    fn remake(
        &mut self,
        site: &Site,
        made_after: u32,
        gone: &[u16],
    ) -> Result<Room<Role>, Diagnostic> {
        let own = self.swap_room(Room::bare(site));
        self.entities.spawned = made_after;
        let furnished = self.furnish();
        for &row in gone {
            if let Some(id) = self.entities.row(row).map(|it| it.id) {
                self.despawn(id);
            }
        }
        self.entities.spawned = own.entities.spawned;
        let mut room = self.swap_room(own);
        room.entities.tidy();
        furnished.map(|()| room)
    }

    /// Packs up a `room` that has been left, which was made after so many spawns.
    fn put_away(&mut self, mut room: Room<Role>, made_after: u32) -> Shared<Left<Role>> {
        room.entities.tidy();
        let (atlas, level) = (self.atlas.clone(), room.level.clone());
        let is_there = |row: u16| {
            let generation = made_after.wrapping_add(u32::from(row) + 1);
            room.entities.row(row).is_some_and(|it| it.id.generation() == generation)
        };
        let mut gone: Vec<u16> =
            (0..level.scene.spawns.len() as u16).filter(|&it| !is_there(it)).collect();
        let fresh =
            atlas.room(&level.scene.name).and_then(|site| self.remake(site, made_after, &gone));
        let version = self.rules.game;
        let [now, fresh] =
            [Some(&room), fresh.as_ref().ok()].map(|it| it.map(|it| digest_under(it, version)));
        let changed = (now != fresh).then(|| {
            gone.clear();
            room
        });
        let name = level.scene.name.clone();
        Shared::conformed(Left { name, level, made_after, gone, changed }, version)
    }

    /// A room that is to be made anew without the rows that are `gone`. Its ids are set aside now.
    fn refilled(&mut self, level: Arc<Level>, gone: Vec<u16>) -> Shared<Left<Role>> {
        let (name, made_after) = (level.scene.name.clone(), self.entities.spawned);
        self.entities.spawned = made_after.wrapping_add(level.scene.spawns.len() as u32);
        Shared::conformed(Left { name, level, made_after, gone, changed: None }, self.rules.game)
    }

    /// A room that was put away, as it was left.
    fn take_out(&mut self, left: &Left<Role>) -> Result<Room<Role>, Diagnostic> {
        let Some(mut room) = left.changed.clone() else {
            return self.remake(self.atlas.clone().room(&left.name)?, left.made_after, &left.gone);
        };
        room.entities.speed_up();
        Ok(room)
    }

    /// Finishes a world that has been read, or refuses one that no run could have.
    pub(crate) fn check_read(&mut self) -> Result<(), Diagnostic> {
        let left = self.rooms.left().iter().filter_map(|it| Some(&it.changed.as_ref()?.map));
        if self.rules != self.atlas.rules || !left.chain([&self.map]).all(TileMap::is_sound) {
            return Err(Diagnostic::new("no run has this world", "use the save as it was written"));
        }
        self.entities.speed_up();
        Ok(())
    }

    /// Goes on under the newer rules of `atlas`, whose rooms are the same but for what those rules add.
    pub(crate) fn upgrade(&mut self, atlas: Arc<Atlas>) -> Result<(), Diagnostic> {
        let kept = self.rooms.left().to_vec();
        let rooms = kept.iter().map(|left| self.take_out(left)).collect::<Result<Vec<_>, _>>()?;
        (self.rules, self.atlas) = (atlas.rules, atlas.clone());
        self.upgrade_room()?;
        let (mut left, mut guests) = (Vec::new(), self.rooms.guests().to_vec());
        for (room, old) in rooms.into_iter().zip(kept) {
            let own = self.swap_room(room);
            self.upgrade_room()?;
            let room = self.swap_room(own);
            left.push(self.put_away(room, old.made_after));
        }
        for Guest { home, blueprint } in &mut guests {
            let newer = atlas.room(&home.scene.name)?.level.clone();
            *blueprint = newer.successor(home, *blueprint).unwrap_or(*blueprint);
            *home = newer;
        }
        if !self.rooms.is_empty() {
            self.rooms.elsewhere = Some(Shared::under(Elsewhere { left, guests }, self.rules.game));
        }
        Ok(())
    }

    fn upgrade_room(&mut self) -> Result<(), Diagnostic> {
        let (atlas, older) = (self.atlas.clone(), self.level.clone());
        let Site { level, map, .. } = atlas.room(&older.scene.name)?;
        self.level = level.clone();
        self.map.follow(map);
        for body in self.entities.iter_mut() {
            body.blueprint = body.blueprint.and_then(|id| level.successor(&older, id));
        }
        for (spawn, blueprint) in level.placements().skip(older.scene.spawns.len()) {
            // Something may have come to stand there, and that is no reason to lose a save.
            self.place(spawn, blueprint).ok();
        }
        Ok(())
    }
}
