//! Carrying a run over into rooms that have been edited.

use alloc::{sync::Arc, vec::Vec};

use super::{Elsewhere, Guest, Left, Room};
use crate::Diagnostic;
use crate::math::{Shared, Vec2};
use crate::sim::scene::{Atlas, BlueprintId, Level, Site};
use crate::sim::table::Table;
use crate::sim::{Behaviours, Entity, EntityState, World};

/// The rows of the spawns of `level` that are not among `entities`.
pub(super) fn missing<Role: EntityState>(level: &Level, entities: &Table<Role>) -> Vec<u16> {
    let mut is_there = alloc::vec![false; level.scene.spawns.len()];
    for spawn in entities.iter().filter_map(|it| level.spawn_number(it.blueprint)) {
        is_there.get_mut(spawn).into_iter().for_each(|it| *it = true);
    }
    (0..).zip(is_there).filter(|it| !it.1).map(|it| it.0).collect()
}

impl Level {
    /// The row here of a spawn of an `older` edition: the one of its name in its place, or else the only one of its name.
    fn counterpart(&self, older: &Self, row: u16) -> Option<u16> {
        let (spawn, blueprint) = older.placements().nth(row.into())?;
        let namesakes = |level: &Self| {
            let all = (0..).zip(level.placements()).filter(|it| it.1.1.name == blueprint.name);
            Vec::from_iter(all.map(|(row, (spawn, _))| (row, spawn.at)))
        };
        let (now, is_alone) = (namesakes(self), namesakes(older).len() == 1);
        now.iter().find(|it| it.1 == spawn.at || is_alone && now.len() == 1).map(|it| it.0)
    }

    /// The rows here of those that are `gone` from an `older` edition, and of its players.
    fn gone_since(&self, older: &Self, gone: &[u16]) -> Vec<u16> {
        let players = (0..)
            .zip(self.placements())
            .filter(|it| it.1.1.template.behaviours.has(Behaviours::CAMTARGET));
        let mut rows = Vec::from_iter(
            gone.iter().filter_map(|&it| self.counterpart(older, it)).chain(players.map(|it| it.0)),
        );
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    /// What an entity that was made from `id` of an `older` edition is made from here.
    fn heir(&self, older: &Self, id: BlueprintId) -> Option<BlueprintId> {
        let row = older.spawn_number(Some(id)).and_then(|it| self.counterpart(older, it as u16));
        let spawn = row.and_then(|it| self.placements().nth(it.into())).map(|it| it.1);
        spawn
            .or_else(|| self.prefab(older.prefab_name(older.blueprint(Some(id))?)?))?
            .template
            .blueprint
    }
}

impl<Role: EntityState> World<Role> {
    /// Goes on in the rooms of `atlas`, as [`Sim::in_edition`](crate::sim::Sim::in_edition) describes.
    pub(crate) fn take_edition(&mut self, atlas: Arc<Atlas>) -> Result<(), Diagnostic> {
        let has_prefabs = atlas.prefabs == self.atlas.prefabs;
        let is_same = |site: &Site, older: &Level| has_prefabs && site.level.digest == older.digest;
        let (mut left, mut guests) = (Vec::new(), self.rooms.guests().to_vec());
        for old in self.rooms.left().to_vec() {
            let Ok(site) = atlas.room(&old.name) else { continue };
            left.push(if is_same(site, &old.level) {
                let mut same = Left { level: site.level.clone(), ..(*old).clone() };
                same.changed.iter_mut().for_each(|it| it.level = site.level.clone());
                Shared::conformed(same, self.rules.game)
            } else {
                let gone = old
                    .changed
                    .as_ref()
                    .map_or(old.gone.clone(), |it| missing(&old.level, &it.entities));
                self.refilled(site.level.clone(), site.level.gone_since(&old.level, &gone))
            });
        }
        for Guest { home, blueprint } in &mut guests {
            let newer = atlas.room(&home.scene.name)?.level.clone();
            *blueprint = newer.heir(home, *blueprint).unwrap_or(*blueprint);
            *home = newer;
        }
        if !self.rooms.is_empty() {
            self.rooms.elsewhere = Some(Shared::under(Elsewhere { left, guests }, self.rules.game));
        }
        self.atlas = atlas.clone();
        let site = atlas.room(&self.scene().name)?;
        if is_same(site, &self.level) {
            self.level = site.level.clone();
            return Ok(());
        }
        self.rebuild_room(site)
    }

    /// Makes this room anew from `site`, around its players.
    fn rebuild_room(&mut self, site: &Site) -> Result<(), Diagnostic> {
        let (older, newer) = (self.level.clone(), &site.level);
        let gone = newer.gone_since(&older, &missing(&older, &self.entities));
        let players = Vec::from_iter(self.with(Behaviours::CAMTARGET).copied());
        for body in Vec::from_iter(self.entities().copied()) {
            self.let_go(body.id);
            match body.has(Behaviours::CAMTARGET) {
                // Nothing that is placed meanwhile can bury it.
                true => _ = self.set_behaviours(body.id, Behaviours::CAMTARGET),
                false => _ = self.despawn(body.id),
            }
        }
        let entities = self.swap_room(Room::bare(site)).entities;
        self.entities = entities;
        for (row, (spawn, blueprint)) in (0..).zip(newer.placements()) {
            if gone.binary_search(&row).is_err() {
                self.place(spawn, blueprint)?;
            }
        }
        players.iter().try_for_each(|old| {
            self.put_back(old, &older).ok_or_else(|| {
                Diagnostic::new("the room has no space left for the player", "clear some near it")
            })
        })
    }

    /// Gives a player its body again, as near as can be to where it was in the `older` edition.
    fn put_back(&mut self, old: &Entity<Role>, older: &Level) -> Option<()> {
        let heir =
            old.blueprint.and_then(|it| it.as_guest().map(|_| it).or(self.level.heir(older, it)));
        self.entities.get_mut(old.id)?.blueprint = heir;
        let half = self.blueprint(old.id).map_or(old.half(), |it| it.1.template.half);
        self.resize(old.id, half).ok()?;
        let body = Entity { behaviours: old.behaviours, ..*self.get(old.id)? };
        let end = self
            .map
            .bounds()
            .map_or(old.feet(), |it| it.grown(-half).nearest(body.centre) + Vec2::down(half.y));
        let tile = self.map.tile_size().length();
        let around = (1..=8)
            .flat_map(|far| [(-far, 0), (far, 0), (0, -far)])
            .map(|(x, y)| end + Vec2::int(x, y) * tile);
        let starts = around.chain(self.level.placements().map(|it| self.scene().feet_in(it.0.at)));
        let mut places = Vec::from_iter([old.feet(), end].into_iter().chain(starts)).into_iter();
        let centre = Some(body.centre).filter(|&it| self.fits(&body, it));
        let centre = centre.or_else(|| places.find_map(|it| self.safe_place(&body, it)))?;
        self.teleport(old.id, centre)
            .and_then(|()| self.set_behaviours(old.id, old.behaviours))
            .ok()
    }
}
