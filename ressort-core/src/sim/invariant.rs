//! What must never be true, checked from outside the simulation.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::{Behaviours, Contacts, Entity, EntityId, EntityState, Game, Sim, Stance, Tick, World};
use crate::math::Fx;

/// One broken invariant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The frame that it was found in.
    pub frame: Tick,
    /// Which invariant, as a fixed name.
    pub invariant: &'static str,
    /// The entity that breaks it, if one does.
    pub entity: Option<EntityId>,
    /// What was seen.
    pub detail: String,
}

impl Violation {
    /// A collider overlaps a solid tile or a solid entity.
    pub const INSIDE_SOLID: &'static str = "inside_solid";
    /// A collider is past a side of the map, or has been left below it for two seconds.
    pub const OUT_OF_MAP: &'static str = "out_of_map";
    /// A body with weight has stayed at one height for a quarter second with nothing to hold it.
    pub const HANGING: &'static str = "hanging_in_air";
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frame {}: {}: {}", self.frame, self.invariant, self.detail)
    }
}

/// Collects the violations of one frame. [`Game::check`] adds the game's own.
#[derive(Clone, Debug, Default)]
pub struct Violations {
    frame: Tick,
    found: Vec<Violation>,
}

impl Violations {
    /// Reports that `invariant` is broken.
    pub fn report(
        &mut self,
        invariant: &'static str,
        entity: Option<EntityId>,
        detail: impl fmt::Display,
    ) {
        let detail = format!("{detail}");
        self.found.push(Violation { frame: self.frame, invariant, entity, detail });
    }
}

/// Checks the engine's invariants and the game's after each step.
///
/// It remembers how long each body has been suspect, so clone it along with a snapshot.
///
/// ```
/// # use ressort_core::sim::{Game, Input, Sim, Watch};
/// fn play_safely<G: Game>(sim: &mut Sim<G>, steps: &[Input]) {
///     let mut watch = Watch::default();
///     for &input in steps {
///         sim.step(&[input]);
///         assert_eq!(watch.check(sim), []);
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// By row.
    records: Vec<Record>,
    moves: u32,
    violations: Violations,
}

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    id: Option<EntityId>,
    height: Fx,
    hanging: u16,
    fallen: u16,
    is_sound: bool,
}

/// Moves that a body may spend at one height in the air. The top of a jump takes two.
const MOST_HANGING: u16 = 15;
/// Moves that a game has to deal with a body that fell out.
const MOST_FALLEN: u16 = 120;

impl Watch {
    /// The violations in the frame that `sim` is at. Call it once after each step.
    pub fn check<G: Game>(&mut self, sim: &Sim<G>) -> &[Violation] {
        self.check_world(sim.world());
        sim.game().check(sim.world(), &mut self.violations);
        &self.violations.found
    }

    /// The violations in a world outside any run, which has only the engine's invariants.
    pub fn check_world<Role: EntityState>(&mut self, world: &World<Role>) -> &[Violation] {
        self.violations.frame = world.frame;
        self.violations.found.clear();
        self.records.resize(world.entities.rows().into(), Record::default());
        // A game that freezes its world for a moment leaves bodies in the air on purpose.
        let moved = core::mem::replace(&mut self.moves, world.moves) != world.moves;
        for body in world.with(Behaviours::COLLIDER) {
            self.check_body(world, body, moved);
        }
        &self.violations.found
    }

    fn check_body<Role: EntityState>(
        &mut self,
        world: &World<Role>,
        body: &Entity<Role>,
        moved: bool,
    ) {
        let Some(record) = self.records.get_mut(usize::from(body.id.index)) else { return };
        if record.id != Some(body.id) {
            *record = Record { id: Some(body.id), ..Record::default() };
        }
        // Nothing has touched it, or anything near it, since it was last found to be sound.
        if record.is_sound && world.entities.move_cache.rested(body.id.index) > 1 {
            return;
        }
        let (area, map) = (body.bounds(), world.map.bounds());
        let below = map.is_some_and(|map| area.min.y >= map.max.y);
        let beside = map.is_some_and(|map| area.min.x < map.min.x || area.max.x > map.max.x);
        if moved {
            let still = core::mem::replace(&mut record.height, body.centre.y) == body.centre.y;
            let count = |now: bool, so_far: u16| if now { so_far.saturating_add(1) } else { 0 };
            record.hanging = count(still && !below && !is_held_up(world, body), record.hanging);
            record.fallen = count(below, record.fallen);
        }
        let broken = [
            (Violation::OUT_OF_MAP, beside || record.fallen > MOST_FALLEN),
            (Violation::INSIDE_SOLID, !beside && world.is_solid(area, Some(body.id))),
            (Violation::HANGING, record.hanging > MOST_HANGING),
        ];
        record.is_sound = moved
            && record.hanging == 0
            && !broken.iter().any(|it| it.1)
            && world.entities.move_cache.rested(body.id.index) > 1;
        for (invariant, _) in broken.into_iter().filter(|&(_, is_broken)| is_broken) {
            let name = world.name(body.id).unwrap_or("an entity");
            let detail = format_args!("{name} at {} moving {}", body.centre, body.velocity);
            self.violations.report(invariant, Some(body.id), detail);
        }
    }
}

/// Whether a body has a reason not to fall. It looks at the world, not at the body's contacts.
fn is_held_up<Role: EntityState>(world: &World<Role>, body: &Entity<Role>) -> bool {
    !body.has(Behaviours::GRAVITY)
        || world.gravity <= Fx::ZERO
        || world.max_fall <= Fx::ZERO
        || body.stance == Stance::Hanging
        || body.stance == Stance::Climbing && world.ladder_at(body).is_some()
        || body.touches(Contacts::CEILING)
        || body.on_path
        || world.is_on_a_plain_floor(body)
        || world.medium(body.bounds()).lifts()
        || world.has_something_under(body)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn a_body_inside_a_solid_or_past_a_side_is_caught_at_once() {
        let mut scene = Scene::new("nook");
        scene.tiles = Grid::from_rows(["...", "#./"], '.');
        let body = Template::new(Kind(0), Vec2::int(8, 8), Behaviours::COLLIDER);
        for (centre, invariant) in [
            (Vec2::new(fx!(16), fx!(24) + Fx::EPSILON), Some(Violation::INSIDE_SOLID)),
            (Vec2::new(fx!(72), fx!(40) + Fx::EPSILON), Some(Violation::INSIDE_SOLID)),
            (Vec2::int(72, 40), None),
            (Vec2::int(7, 0), Some(Violation::OUT_OF_MAP)),
        ] {
            let mut world = World::<()>::new(&scene, Seed(0)).unwrap();
            let id = world.spawn(&body, Vec2::int(48, 8), ()).unwrap();
            world.entities.set_box(id, centre, body.half);
            let mut watch = Watch::default();
            assert_eq!(watch.check_world(&world).first().map(|it| it.invariant), invariant);
        }
    }
}
