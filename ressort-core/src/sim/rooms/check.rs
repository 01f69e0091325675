//! Finding the doors that lead nowhere.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec, vec::Vec};

use crate::math::{Aabb, Fx, Vec2};
use crate::sim::scene::{Atlas, Site};
use crate::sim::{Entity, EntityState, Game, Opening, Passage, Rules, Scene, TileFlags, World};
use crate::{Diagnostic, Excerpt};

impl<Role: EntityState> World<Role> {
    /// A room of `G` as its scene has it, among `rooms` and the game's own, with no run started in it.
    ///
    /// # Errors
    /// If the scene uses a word that the game does not know, or starts a body inside a solid.
    pub fn of_room<G: Game<Role = Role>>(
        scene: &Scene,
        rooms: &[Scene],
    ) -> Result<Self, Diagnostic> {
        let given = Vec::from_iter([scene].into_iter().chain(rooms));
        Self::start(
            Atlas::new::<G>(&scene.name, &given, &G::rooms()?, Rules::newest::<G>())?,
            scene.seed,
        )
    }

    /// The entities whose middle is inside a solid tile, though they are no solids and follow no path: a pickup that nobody can reach, as a rule.
    pub fn buried(&self) -> impl Iterator<Item = &Entity<Role>> {
        let is_buried = |it: &&Entity<Role>| {
            self.is_walled(Aabb::around(it.centre(), Vec2::new(Fx::EPSILON, Fx::EPSILON)))
        };
        self.entities()
            .filter(|it| !it.behaviours().carries() && !it.is_on_path())
            .filter(is_buried)
    }

    /// What is wrong with this room's passages, and with every room that they lead on to. Each fault
    /// comes with the name of the room that it is in.
    pub fn check_rooms(&self) -> Vec<(String, Diagnostic)> {
        let (mut faults, mut trial) = (Vec::new(), None);
        let mut seen = BTreeSet::from([&self.scene().name]);
        let mut waiting = vec![self.scene()];
        while let Some(scene) = waiting.pop() {
            for passage in &scene.passages {
                let to = passage.to.as_ref().map(|it| &it.text);
                let beyond = to.map(|name| self.atlas.room(name));
                if let Some(name) = to.filter(|&name| self.atlas.has(name) && seen.insert(name)) {
                    let made = self.atlas.room(name).and_then(|site| {
                        waiting.push(&site.level.scene);
                        trial.get_or_insert_with(|| self.clone()).remake(site, 0, &[])
                    });
                    faults.extend(made.err().map(|fault| (name.clone(), fault)));
                }
                let fault = match (to, beyond) {
                    (Some(name), Some(Err(unknown))) if !self.atlas.has(name) => {
                        Some(Diagnostic::new(
                            format!("leads nowhere: there is no room `{}`", Excerpt(name)),
                            format!(
                                "put it beside this file as {}.rml, or in `Game::rooms`; or {}",
                                Excerpt(name),
                                unknown.fix
                            ),
                        ))
                    }
                    (_, Some(Ok(beyond))) => check_landing(scene, passage, beyond),
                    _ => None,
                };
                let own =
                    self.atlas.room(&scene.name).ok().and_then(|site| check_place(passage, site));
                faults.extend(own.or(fault).map(|Diagnostic { problem, fix, .. }| {
                    let noun = if passage.border().is_some() { "edge" } else { "door" };
                    let problem = format!("the {noun} `{}` {problem}", Excerpt(passage.name()));
                    (scene.name.clone(), Diagnostic::new(problem, fix).at(passage.origin))
                }));
            }
        }
        faults
    }
}

/// Whether a body could be at a passage of its own room.
fn check_place(passage: &Passage, Site { level, map, .. }: &Site) -> Option<Diagnostic> {
    let is_open =
        |cell| !map.tile(cell).has_any(TileFlags::SOLID) || map.tile(cell).floor.is_some();
    let area = passage.area(&level.scene);
    if map.bounds().is_none() && passage.border().is_none() {
        None
    } else if map.cells(area).next().is_none() {
        Some(Diagnostic::new("is outside the map", format!("keep it within {} cells", map.size())))
    } else {
        // The game may open a wall later, but not before somebody arrives.
        let is_walled = passage.to.is_none() && !map.cells(area).any(is_open);
        is_walled.then(|| Diagnostic::new("is inside a solid", "move it to an open cell"))
    }
}

/// Whether a passage of `scene` comes out anywhere in the room `beyond`.
fn check_landing(scene: &Scene, passage: &Passage, beyond: &Site) -> Option<Diagnostic> {
    let (other, name) = (&beyond.level.scene, Excerpt(&beyond.level.scene.name));
    match passage.opening {
        Opening::Door { ref arrives, .. } if other.door(&arrives.text).is_none() => {
            let unknown =
                Diagnostic::unknown("door", &arrives.text, other.doors().map(Passage::name));
            let wanted = Excerpt(&arrives.text);
            let mut fix = format!("add `door {wanted} at=COLUMN,ROW` there");
            if other.doors().next().is_some() {
                fix += &format!(", or name another with `arrives`: {}", unknown.fix);
            }
            Some(Diagnostic::new(format!("leads nowhere: `{name}` has no door `{wanted}`"), fix))
        }
        Opening::Door { .. } => None,
        Opening::Edge { border, shift, .. } => {
            let (own, start) = (passage.area(scene), shift * scene.tile.pixels());
            let length = border.along(beyond.map.bounds().map_or(Vec2::ZERO, |it| it.max));
            let shared =
                border.along(own.max).min(start + length) - border.along(own.min).max(start);
            let problem = || format!("leads nowhere: `{name}` does not lie beside it");
            (shared <= Fx::ZERO).then(|| Diagnostic::new(problem(), "check `shift` and `span`"))
        }
    }
}
