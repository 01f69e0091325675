//! How the bot fights.

use ressort_core::prelude::*;

use super::manoeuvre::toward;
use crate::controls::{AIM, DOWN, FIRE, SWITCH, UP};
use crate::rules::cast::{BARREL, CHARGER, CRATE, HURTBOX, NEST, PHOENIX, SHOT};
use crate::rules::{Body, Demoman, Mood, Part, Weapon, muzzle, tuning};

/// It shoots at nothing that a person could not see.
const VIEW: Vec2 = Vec2::int(190, 110);
const CLOSE: Fx = fx!(100);
/// It ducks a bullet that is this near.
const DUCK_WITHIN: Vec2 = Vec2::int(44, 24);

/// The nearest thing worth shooting that lies one of the eight ways from `body`, and that way.
pub(super) fn target<'a>(sim: &'a Sim<Demoman>, body: &Body) -> Option<(&'a Body, Point)> {
    let (world, arsenal) = (sim.world(), sim.game().player.arsenal);
    let from = muzzle(body);
    let is_worth_it = |other: &&Body| {
        let away = (other.centre() - from).length();
        match other.kind {
            NEST => arsenal.can_fire(Weapon::Magnum),
            BARREL => away > tuning::BLAST_RADIUS * 2,
            CRATE => away < CLOSE,
            _ => other.id() != body.id(),
        }
    };
    let lined_up = |other: &'a Body| {
        let to = other.centre() - from;
        let signs = Point::new(to.x.signum(), to.y.signum());
        let ways = [Point::new(signs.x, 0), signs, Point::new(0, signs.y)];
        let hits = |way: &Point| {
            let end = from + Vec2::from(*way).with_length(to.length() + other.half().x);
            let first = world.ray(from, end, |it| it.id() == other.id() || it.kind == CRATE);
            first.is_some_and(|hit| hit.struck == ressort_core::sim::Struck::Entity(other.id()))
        };
        Some((other, ways.into_iter().find(hits)?))
    };
    let about = world.overlapping(Aabb::around(from, VIEW), HURTBOX);
    about.filter(is_worth_it).filter_map(lined_up).min_by_key(|(other, _)| {
        (!matches!(other.role.0, Part::Enemy(_)), (other.centre() - from).length())
    })
}

/// Whether a shot is on its way that would pass over a ducked body.
pub(super) fn must_duck(sim: &Sim<Demoman>, body: &Body) -> bool {
    let top = body.feet().y - fx!(20);
    sim.world().overlapping(Aabb::around(body.centre(), DUCK_WITHIN), SHOT).any(|shot| {
        let to = body.centre().x - shot.centre().x;
        matches!(shot.role.0, Part::Bullet(bullet) if bullet.weapon.is_none())
            && shot.velocity.y == Fx::ZERO
            && shot.feet().y <= top
            && to * shot.velocity.x.signum() > -body.half().x * 2
    })
}

/// The buttons that shoot `target` from a standstill, with the weapon that suits it.
pub(super) fn shoot(sim: &Sim<Demoman>, body: &Body, target: &Body, way: Point) -> Buttons {
    let arsenal = sim.game().player.arsenal;
    let is_close = (target.centre() - body.centre()).length() < CLOSE;
    let is_charging = matches!(target.role.0, Part::Enemy(enemy) if enemy.mood == Mood::Charging);
    let wanted: &[Weapon] = match target.kind {
        NEST | PHOENIX => &[Weapon::Magnum],
        CHARGER if is_close || is_charging => &[Weapon::Shotgun, Weapon::Magnum],
        _ => &[],
    };
    let wanted = wanted.iter().copied().find(|&it| arsenal.can_fire(it)).unwrap_or(Weapon::Pistol);
    let trigger = match arsenal.weapon == wanted {
        true => FIRE,
        false => SWITCH - sim.inputs()[0].buttons,
    };
    AIM | trigger | stick(way)
}

pub(super) fn stick(way: Point) -> Buttons {
    let upright = [UP, Buttons::NONE, DOWN][(way.y.signum() + 1) as usize];
    Side::of(way.x).map_or(Buttons::NONE, toward) | upright
}
