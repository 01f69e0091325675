//! The enemies. Each needs a line of sight, and shows what it is about to do.

use ressort_core::prelude::*;

use super::cast::{self, CHARGER, DRONE, PHOENIX};
use super::tuning::{self, Temper};
use super::{Battlefield, Body, Event, Part, phoenix, shots};

state! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Mood {
        /// It has never seen the player.
        Unaware,
        Watching,
        /// It has chosen its aim, and shows it.
        Warning,
        Charging,
        Resting,
        /// Buckshot has knocked it back.
        Stunned,
        /// Phoenix alone runs for the edge, and dives off it.
        Fleeing,
        Diving,
    }

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Enemy {
        pub(crate) mood: Mood,
        /// The steps until its mood changes.
        pub(crate) left: u16,
        pub(crate) aim: Angle,
        pub(super) nest: Option<EntityId>,
    }
}

impl Enemy {
    pub(super) fn of(nest: Option<EntityId>) -> Self {
        Self { mood: Mood::Unaware, left: 0, aim: Angle::ZERO, nest }
    }

    pub(super) fn feel(&mut self, mood: Mood, steps: u16) {
        (self.mood, self.left) = (mood, steps);
    }

    pub(super) fn think(
        mut self,
        world: &mut Battlefield,
        mut body: Body,
        target: Option<&Body>,
        events: &mut Events<Event>,
    ) {
        let temper = temper(body.kind);
        let seen = target.filter(|target| {
            Aabb::around(body.centre(), temper.sight).contains(target.centre())
                && world.line_of_sight(shots::muzzle(&body), shots::muzzle(target))
        });
        self.left = self.left.saturating_sub(1);
        match (self.mood, seen) {
            (Mood::Fleeing | Mood::Diving, _) => return phoenix::flee(self, world, &body),
            (Mood::Unaware, Some(_)) if body.kind == PHOENIX => {
                events.push(Event::Taunted);
                self.feel(Mood::Resting, tuning::TAUNT);
            }
            (Mood::Unaware | Mood::Watching, Some(target)) => {
                body.facing = Side::of(target.centre().x - body.centre().x).unwrap_or(body.facing);
                self.aim = aim_at(&body, target);
                self.feel(Mood::Warning, temper.warning);
                events.push(Event::Warned(body.centre()));
            }
            _ if self.left > 0 => {}
            (Mood::Warning, _) if body.kind == CHARGER => self.feel(Mood::Charging, tuning::CHARGE),
            (Mood::Warning | Mood::Charging, _) => {
                if let Some(gun) = temper.gun {
                    shots::fire(world, &body, gun, self.aim, None, events);
                }
                self.feel(Mood::Resting, temper.rest + world.rng.below(temper.rest.into()) as u16);
            }
            (Mood::Resting | Mood::Stunned, _) => self.feel(Mood::Watching, 0),
            (Mood::Unaware | Mood::Watching, None) => {}
        }
        if body.kind == DRONE {
            self.hover(&mut body, seen);
        } else {
            let speed = self.pace(world, &mut body, seen) * body.facing.sign();
            world.walk(body.id(), speed, tuning::ENEMY_ACCELERATION);
        }
        if let Some(row) = world.get_mut(body.id()) {
            row.facing = body.facing;
            if body.kind == DRONE {
                row.velocity = body.velocity;
            } else if self.mood == Mood::Warning {
                // With `facing`, any speed that was left would turn it away from its aim.
                row.velocity.x = Fx::ZERO;
            }
        }
        cast::recast(world, body.id(), Part::Enemy(self));
    }

    /// How fast it walks the way that it faces. It turns at a wall, a fire or an edge.
    fn pace(&mut self, world: &Battlefield, body: &mut Body, seen: Option<&Body>) -> Fx {
        let patrols = matches!(self.mood, Mood::Unaware | Mood::Watching) && body.kind != PHOENIX;
        match (self.mood, seen) {
            (Mood::Charging, _) if can_go(world, body, body.facing, tuning::BRAKING_ROOM) => {
                return tuning::CHARGE_SPEED;
            }
            (Mood::Charging, _) => self.left = 0,
            (Mood::Resting, Some(target)) if body.kind != CHARGER => {
                body.facing = Side::of(target.centre().x - body.centre().x).unwrap_or(body.facing);
                let closes_in = body.kind == PHOENIX
                    && (target.centre().x - body.centre().x).abs() > tuning::PHOENIX_DISTANCE;
                if closes_in && can_go(world, body, body.facing, Fx::ONE) {
                    return tuning::PATROL_SPEED;
                }
            }
            _ if !patrols => {}
            _ if can_go(world, body, body.facing, Fx::ONE) => return tuning::PATROL_SPEED,
            _ if can_go(world, body, -body.facing, Fx::ONE) => body.facing = -body.facing,
            _ => {}
        }
        Fx::ZERO
    }

    /// A drone keeps above the player and to one side, where a diagonal shot reaches it.
    fn hover(&self, body: &mut Body, seen: Option<&Body>) {
        let target = if self.mood == Mood::Resting { seen } else { None };
        let wanted = target.map_or(Vec2::ZERO, |target| {
            body.facing = Side::of(target.centre().x - body.centre().x).unwrap_or(body.facing);
            let perch = Vec2::int(-body.facing.sign(), -1) * tuning::DRONE_PERCH;
            ((shots::muzzle(target) + perch - body.centre()) / 16).limited(tuning::DRONE_SPEED)
        });
        body.velocity += (wanted - body.velocity).limited(tuning::DRONE_THRUST);
    }
}

fn temper(kind: Kind) -> &'static Temper {
    match kind {
        CHARGER => &tuning::CHARGER,
        DRONE => &tuning::DRONE,
        PHOENIX => &tuning::PHOENIX,
        _ => &tuning::GUNNER,
    }
}

/// A drone aims exactly. The others have the player's eight ways, so a level shot can be ducked.
fn aim_at(body: &Body, target: &Body) -> Angle {
    let way = target.centre() - body.centre();
    match body.kind {
        DRONE => (target.centre() - shots::muzzle(body)).angle(),
        _ if way.y.abs() * 2 <= way.x.abs() + body.half().y => {
            Vec2::int(body.facing.sign(), 0).angle()
        }
        _ if way.x.abs() * 2 < way.y.abs() => Vec2::int(0, way.y.signum()).angle(),
        _ => Vec2::int(way.x.signum(), way.y.signum()).angle(),
    }
}

/// Whether there is floor for `room` pixels on `side`, with no wall and no fire in the way.
pub(super) fn can_go(world: &Battlefield, body: &Body, side: Side, room: Fx) -> bool {
    let across = Vec2::across((body.half().x + room) * side.sign());
    // On a slope, the floor under the far corner is up to the body's width below its feet.
    let depth = body.half().y * 2 + body.half().x * 2 + room + Fx::ONE;
    let burns = |point| world.map().tile(world.map().cell_at(point)).has_any(TileFlags::HAZARD);
    !body.touches(Contacts::wall(side))
        && !burns(body.centre() + across)
        && world.floor_below(body.head() + across, depth).is_some()
}
