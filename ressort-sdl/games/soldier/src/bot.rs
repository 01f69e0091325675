//! A bot that walks the playground from end to end, and shoots what it sees.

use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::sim::Struck;

use crate::controls::{DOWN, FIRE, JUMP, LEFT, RIGHT};
use crate::rules::{Body, CRATE, Soldier, TARGET, tuning};

/// How far off it shoots, in pixels.
const SIGHT: Fx = fx!(130);
/// After this many steps against something it turns round.
const MOST_STUCK: u16 = 240;

#[derive(Default)]
pub(crate) struct Bot {
    heading: Side,
    /// The farthest that it has got this way, and how many steps ago.
    best: Option<Fx>,
    stuck: u16,
}

impl Driver<Soldier> for Bot {
    fn drive(&mut self, sim: &Sim<Soldier>) -> Inputs {
        let (world, hero) = (sim.world(), &sim.game().hero);
        let (Some(body), None) = (world.get(hero.id), &hero.down) else {
            *self = Self::default();
            return Inputs::IDLE;
        };
        let (sign, muzzle) = (self.heading.sign(), body.centre() - Vec2::down(tuning::GUN_HEIGHT));
        let progress = body.centre().x * sign;
        (self.best, self.stuck) = if Some(progress) > self.best {
            (Some(progress), 0)
        } else {
            (self.best, self.stuck + 1)
        };
        if self.stuck > MOST_STUCK {
            *self = Self { heading: -self.heading, ..Self::default() };
        }

        let is_fair_game = |other: &Body| other.has(TARGET) || other.kind == CRATE;
        let aim_at = |other: &Body| {
            if hero.live {
                other.centre()
            } else {
                muzzle + Vec2::across(SIGHT * body.facing.sign())
            }
        };
        let is_in_line = |other: &Body| {
            world
                .ray(muzzle, aim_at(other), is_fair_game)
                .is_some_and(|hit| hit.struck == Struck::Entity(other.id()))
        };
        let target = world.nearest(muzzle, SIGHT, |other| is_fair_game(other) && is_in_line(other));

        let ahead = Aabb::around(body.centre() + Vec2::int(6 * sign, 0), body.half());
        let mut crouched = ahead;
        crouched.min.y = crouched.max.y - tuning::CROUCH_HALF * 2;
        let ducks =
            world.is_solid(ahead, Some(hero.id)) && !world.is_solid(crouched, Some(hero.id));
        let jumps = !ducks
            && (body.touches(Contacts::wall(self.heading)) || body.touches(Contacts::WATER))
            && world.frame().0.is_multiple_of(8);
        let presses = [
            (if sign > 0 { RIGHT } else { LEFT }, true),
            (FIRE, target.is_some()),
            (DOWN, ducks),
            (JUMP, jumps),
        ];
        let buttons = presses
            .into_iter()
            .filter(|&(_, pressed)| pressed)
            .fold(Buttons::NONE, |all, (button, _)| all.union(button));
        let pointer = match target {
            Some(target) if hero.live => target.centre().round(),
            _ => Point::ZERO,
        };
        Inputs::new(&[Input::from(buttons).with_pointer(pointer)])
    }
}
