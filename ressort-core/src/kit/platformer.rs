//! A character that runs and jumps.

use super::legs::Doing;
use super::{Effect, Intent, Legs, Shove};
use crate::fx;
use crate::math::{Fx, Vec2};
use crate::sim::{
    Behaviours, Contacts, Entity, EntityId, EntityState, Events, Jump, JumpRules, Side, Stance,
    TileFlags, World,
};

/// A wall this many pixels away is near enough to jump from.
const WALL_REACH: Fx = fx!(2);

/// How a character moves, seen from the side. Lengths are in pixels, speeds in pixels a step, and times in steps.
///
/// Start from [`Platformer::USUAL`]. It is plain data, so an ability is a field that the game fills once the hero has earned it.
///
/// ```
/// use ressort_core::kit::{Platformer, Shove};
/// use ressort_core::prelude::*;
///
/// let nimble = Platformer { air_jumps: 1, dash: Some(Shove { speed: fx!(4.5), steps: 10 }), ..Platformer::USUAL };
/// let half = Vec2::int(5, 7);
/// assert_eq!(Platformer::USUAL.reach(half).ledge, 54);
/// assert_eq!(nimble.reach(half).ledge, 108);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platformer {
    /// Its top speed.
    pub run: Fx,
    /// The speed that it gains in a step.
    pub acceleration: Fx,
    /// The speed that it loses in a step, unless it is steered on.
    pub friction: Fx,
    /// The share of those two that it has in the air.
    pub air_control: Fx,
    /// How high a full jump goes, whatever the scene's gravity. With 0 it cannot jump.
    pub jump_height: Fx,
    /// How long that takes.
    pub jump_time: u8,
    /// The share of its rise that it keeps when jump is let go. With 1, all jumps are as high.
    pub short_hop: Fx,
    /// How many times as hard it is pulled on the way down.
    pub fall_weight: Fx,
    /// The fastest that it falls.
    pub max_fall: Fx,
    /// How long after losing its footing it can still jump.
    pub coyote_time: u8,
    /// How long a press waits for a footing.
    pub jump_buffer: u8,
    /// How far it is nudged past a ceiling's corner.
    pub corner: u8,
    /// How many more jumps it has in the air.
    pub air_jumps: u8,
    /// The speed at which it slides down a wall that it leans on.
    pub wall_slide: Option<Fx>,
    /// Its kick away from a wall that it jumps from.
    pub wall_jump: Option<Shove>,
    /// A level dash. It has one for each footing.
    pub dash: Option<Shove>,
    /// Its speed on ladders.
    pub climb: Option<Fx>,
    /// The speed of a stroke. With none, it sinks and walks on the bottom.
    pub swim: Option<Fx>,
    /// What [`Platformer::knock`] does.
    pub knock_back: Option<Shove>,
    #[doc(hidden)]
    pub rest: (),
}

impl Platformer {
    /// For tiles of 16 pixels: it jumps onto three of them and over five. It climbs and swims, and has no dash and no wall moves.
    pub const USUAL: Self = Self {
        run: fx!(1.75),
        acceleration: fx!(0.25),
        friction: fx!(0.375),
        air_control: fx!(0.75),
        jump_height: fx!(54),
        jump_time: 23,
        short_hop: fx!(0.5),
        fall_weight: fx!(1.25),
        max_fall: fx!(5),
        coyote_time: 6,
        jump_buffer: 6,
        corner: 4,
        air_jumps: 0,
        wall_slide: None,
        wall_jump: None,
        dash: None,
        climb: Some(fx!(1.25)),
        swim: Some(fx!(2)),
        knock_back: Some(Shove { speed: fx!(2), steps: 14 }),
        rest: (),
    };

    /// Steers a body for one step. Call it before [`World::move_bodies`]. Its effects are `jump`, `air_jump`, `wall_jump`,
    /// `stroke` and `dash`. Down and jump drop it through a ledge.
    pub fn step<Role: EntityState>(
        &self,
        legs: &mut Legs,
        world: &mut World<Role>,
        id: EntityId,
        intent: Intent,
        events: &mut Events<impl From<Effect>>,
    ) {
        let Some(body) = world.get_mut(id) else { return };
        body.corner_correction = self.corner;
        if legs.count_down() {
            body.velocity.x = body.velocity.x.within(self.run);
        }
        if let Some(side) = Side::of(intent.way.x).filter(|_| legs.shoved == 0) {
            body.facing = side;
        }
        let body = body.copied();
        let jumped = self.jump(legs, world, &body, intent);
        jumped.into_iter().for_each(|name| events.effect(name, body.feet()));
        if jumped.is_none()
            && let Some(dash) = legs.start_dash(self.dash, intent)
        {
            legs.has_dashed = true;
            world.let_go(id);
            set_velocity(world, id, |_| Vec2::across(dash.speed * body.facing.sign()));
            events.effect("dash", body.feet());
        } else if legs.shoved == 0
            && (jumped.is_some() || !self.hold_on(legs, world, &body, intent))
        {
            let is_steered = intent.way.x != 0 && body.velocity.x.signum() != -intent.way.x;
            let change = if is_steered {
                self.acceleration
            } else {
                self.friction.max(self.acceleration * intent.way.x.abs())
            };
            world.walk(
                id,
                self.run * intent.way.x,
                if body.grounded() { change } else { change * self.air_control },
            );
        }
        self.fall(legs, world, id, intent);
    }

    /// Throws a body up, and away from the place that a blow came `from`.
    pub fn knock<Role: EntityState>(
        &self,
        legs: &mut Legs,
        world: &mut World<Role>,
        id: EntityId,
        from: Vec2,
    ) {
        let Some((knock, &body)) = self.knock_back.zip(world.get(id)) else { return };
        let away = Side::of(body.centre().x - from.x).unwrap_or(-body.facing);
        world.jump(id, knock.speed);
        set_velocity(world, id, |it| Vec2::new(knock.speed * away.sign(), it.y));
        (legs.doing, legs.shoved) = (Doing::Reeling, knock.steps);
    }

    /// Sends a body up as a jump does, off an enemy or a spring, and gives it back its moves in the air.
    pub fn bounce<Role: EntityState>(
        &self,
        legs: &mut Legs,
        world: &mut World<Role>,
        id: EntityId,
    ) {
        *legs = Legs { doing: Doing::Rising, ..Legs::default() };
        world.jump(id, self.pull() * (i32::from(self.jump_time) + 1));
    }

    /// Its own gravity, with which it rises by `jump_height` in `jump_time`. It is rounded up, so that it never falls short.
    fn pull(&self) -> Fx {
        let time = i32::from(self.jump_time.max(1));
        self.jump_height * 2 / (time * (time + 1)) + Fx::EPSILON
    }

    /// Makes whichever jump is due, and names it.
    fn jump<Role: EntityState>(
        &self,
        legs: &mut Legs,
        world: &mut World<Role>,
        body: &Entity<Role>,
        intent: Intent,
    ) -> Option<&'static str> {
        let stroke = self.swim.filter(|_| body.touches(Contacts::WATER));
        let has_footing =
            body.stance() != Stance::Free || stroke.is_some() || body.grounded() && body.can_jump();
        let wall = self.wall_jump.filter(|_| !has_footing).and_then(|_| wall_beside(world, body));
        if has_footing || wall.is_some() {
            (legs.wall, legs.air_jumps, legs.has_dashed) = (wall, 0, false);
        }
        let is_asked = intent.jumps && self.jump_height > Fx::ZERO && legs.doing != Doing::Reeling;
        let rules = JumpRules::new(self.coyote_time, self.jump_buffer);
        let name = if legs.jump.update(rules, has_footing || wall.is_some(), is_asked) {
            if legs.wall.is_some() { "wall_jump" } else { "jump" }
        } else if is_asked && legs.air_jumps < self.air_jumps {
            (legs.air_jumps, legs.wall, legs.jump) = (legs.air_jumps + 1, None, Jump::default());
            "air_jump"
        } else {
            return None;
        };
        if intent.way.y > 0 && world.drop_through(body.id()) {
            return None;
        }
        let is_under =
            || world.map().tile(world.map().cell_at(body.head())).has_any(TileFlags::WATER);
        if let Some(stroke) = stroke.filter(|_| is_under()) {
            world.jump(body.id(), stroke);
            return Some("stroke");
        }
        world.jump(body.id(), self.pull() * (i32::from(self.jump_time) + 1));
        let (kick, body) = (self.wall_jump.zip(legs.wall), world.get_mut(body.id())?);
        (legs.doing, legs.shoved) = (Doing::Rising, kick.map_or(0, |it| it.0.steps));
        match kick {
            Some((kick, wall)) => {
                (body.velocity.x, body.facing) = (kick.speed * -wall.sign(), -wall)
            }
            None => body.velocity.x = body.velocity.x.within(self.run),
        }
        Some(name)
    }

    /// Climbs, and returns whether it is on a ladder or a cable.
    fn hold_on<Role: EntityState>(
        &self,
        legs: &Legs,
        world: &mut World<Role>,
        body: &Entity<Role>,
        intent: Intent,
    ) -> bool {
        let Some(speed) = self.climb else { return false };
        match body.stance() {
            Stance::Climbing if intent.way.x != 0 && intent.way.y == 0 => world.let_go(body.id()),
            Stance::Free if intent.way.y == 0 || legs.doing == Doing::Rising => {}
            stance => {
                return world.climb(body.id(), speed * intent.way.y) || stance == Stance::Hanging;
            }
        }
        false
    }

    /// Leaves a body with the speed that the mover's gravity will make right.
    fn fall<Role: EntityState>(
        &self,
        legs: &mut Legs,
        world: &mut World<Role>,
        id: EntityId,
        intent: Intent,
    ) {
        let Some(&body) = world.get(id) else { return };
        let mut speed = body.velocity.y;
        if legs.doing == Doing::Rising && (speed >= Fx::ZERO || !intent.holds_jump) {
            legs.doing = Doing::Nothing;
            speed = speed.max(speed * self.short_hop);
        }
        let stroke = self.swim.filter(|_| {
            body.touches(Contacts::WATER) && intent.way.y != 0 && legs.doing != Doing::Rising
        });
        if body.stance() != Stance::Free || body.grounded() && speed >= Fx::ZERO && stroke.is_none()
        {
            return;
        }
        let (weight, leaning) = (world.medium_of(&body).weight, Side::of(intent.way.x));
        let usual = if body.has(Behaviours::GRAVITY) { world.gravity } else { Fx::ZERO };
        let pull = if self.jump_height > Fx::ZERO { self.pull() } else { usual };
        let pull = pull * weight * if speed > Fx::ZERO { self.fall_weight } else { Fx::ONE };
        let slide =
            self.wall_slide.filter(|_| leaning.is_some_and(|it| body.touches(Contacts::wall(it))));
        let next = match stroke {
            // A hair of lift keeps it from counting as a body that hangs in the air.
            _ if legs.is_dashing() => -Fx::EPSILON,
            Some(stroke) => speed.approach(stroke * intent.way.y, self.acceleration / 2),
            None => (speed + pull).min(slide.unwrap_or(self.max_fall.max(speed))),
        };
        set_velocity(world, id, |it| Vec2::new(it.x, next - usual * weight));
    }
}

fn set_velocity<Role: EntityState>(
    world: &mut World<Role>,
    id: EntityId,
    change: impl Fn(Vec2) -> Vec2,
) {
    world.get_mut(id).into_iter().for_each(|body| body.velocity = change(body.velocity));
}

/// The side that has a wall, and of two the one that it faces. The open side of a map is none.
fn wall_beside<Role: EntityState>(world: &World<Role>, body: &Entity<Role>) -> Option<Side> {
    [body.facing, -body.facing].into_iter().find(|side| {
        let near = body.bounds().shifted(Vec2::across(WALL_REACH * side.sign()));
        let is_within = world
            .map()
            .bounds()
            .is_none_or(|map| map.min.x <= near.min.x && near.max.x <= map.max.x);
        is_within
            && world.is_solid(
                near.grown(Vec2::down(-WALL_REACH.min(body.half().y / 2))),
                Some(body.id()),
            )
    })
}
