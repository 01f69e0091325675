//! A character that is seen from above.

use super::legs::Doing;
use super::{Effect, Intent, Legs, Shove};
use crate::fx;
use crate::math::{Bearing, Fx, Vec2};
use crate::sim::{Contacts, Entity, EntityId, EntityState, Events, Side, World};

/// How a character moves, seen from above. Speeds are in pixels a step, and a diagonal is no faster.
///
/// Write one as `TopDown { speed: fx!(2), ..TopDown::USUAL }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TopDown {
    /// Its top speed. A tile's `pace` scales it.
    pub speed: Fx,
    /// The speed that it gains in a step.
    pub acceleration: Fx,
    /// The speed that it loses in a step, unless it is steered.
    pub friction: Fx,
    /// By how many pixels it can miss an opening, and still slide into it.
    pub corner: u8,
    /// A dash the way that it is heading.
    pub dash: Option<Shove>,
    /// What [`TopDown::knock`] does.
    pub knock_back: Option<Shove>,
    #[doc(hidden)]
    pub rest: (),
}

impl TopDown {
    /// For tiles of 16 pixels. It has no dash.
    pub const USUAL: Self = Self {
        speed: fx!(1.5),
        acceleration: fx!(0.25),
        friction: fx!(0.375),
        corner: 6,
        dash: None,
        knock_back: Some(Shove { speed: fx!(2.5), steps: 8 }),
        rest: (),
    };

    /// Steers a body for one step. Call it before [`World::move_bodies`]. Its one effect is `dash`.
    pub fn step<Role: EntityState>(
        &self,
        legs: &mut Legs,
        world: &mut World<Role>,
        id: EntityId,
        intent: Intent,
        events: &mut Events<impl From<Effect>>,
    ) {
        let Some(&body) = world.get(id) else { return };
        let (way, mut velocity) = (Vec2::from(intent.way), body.velocity);
        if legs.count_down() {
            velocity = velocity.limited(self.speed);
        }
        let is_steered = legs.shoved == 0;
        if is_steered {
            legs.heading = Bearing::of(way).unwrap_or(legs.heading);
            let wanted = self
                .past_corner(world, &body, way)
                .with_length(self.speed * world.medium_of(&body).pace);
            velocity += (wanted - velocity).limited(if way == Vec2::ZERO {
                self.friction
            } else {
                self.acceleration
            });
        }
        if let Some(dash) = legs.start_dash(self.dash, intent) {
            velocity = Vec2::polar(legs.heading.angle(), dash.speed);
            events.effect("dash", body.feet());
        }
        if let Some(body) = world.get_mut(id) {
            body.velocity = velocity;
            body.facing = Side::of(way.x).filter(|_| is_steered).unwrap_or(body.facing);
        }
    }

    /// Throws a body away from the place that a blow came `from`.
    pub fn knock<Role: EntityState>(
        &self,
        legs: &mut Legs,
        world: &mut World<Role>,
        id: EntityId,
        from: Vec2,
    ) {
        let Some((knock, body)) = self.knock_back.zip(world.get_mut(id)) else { return };
        let away = Some(body.centre() - from).filter(|&it| it != Vec2::ZERO);
        body.velocity = away.map_or(-Vec2::polar(legs.heading.angle(), knock.speed), |it| {
            it.with_length(knock.speed)
        });
        (legs.doing, legs.shoved) = (Doing::Reeling, knock.steps);
    }

    /// The `way` that it is steered, turned toward an opening that it has just missed.
    fn past_corner<Role: EntityState>(
        &self,
        world: &World<Role>,
        body: &Entity<Role>,
        way: Vec2,
    ) -> Vec2 {
        let is_free = |by: Vec2| !world.is_solid(body.bounds().shifted(by), Some(body.id()));
        if (way.x == Fx::ZERO) == (way.y == Fx::ZERO)
            || !body.touches(Contacts::BLOCKED)
            || is_free(way)
        {
            return way;
        }
        let aside = Vec2::new(way.y, way.x);
        let opening = (1..=i32::from(self.corner))
            .map(|far| [aside, -aside].map(|it| is_free(it * far) && is_free(it * far + way)))
            .find(|it| it.contains(&true));
        match opening {
            Some([true, false]) => way + aside * 2,
            Some([false, true]) => way - aside * 2,
            _ => way,
        }
    }
}
