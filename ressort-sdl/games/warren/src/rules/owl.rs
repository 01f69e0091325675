//! The owl. It circles and throws feathers, dives, and lies dazed for a moment, which is the only time that it can be hurt.

use ressort_core::art::Color;
use ressort_core::kit::Effect;
use ressort_core::prelude::*;

use super::creatures::shoot;
use super::{Body, Mood, Role, Room};

pub(crate) const OWL: Kind = Kind(6);
/// Its middle keeps this far below the top of the room, and this far from the sides.
const HEIGHT: Fx = fx!(60);
const MARGIN: Fx = fx!(64);
const VOLLEY: u8 = 45;

pub(super) fn act(world: &mut Room, it: &mut Body, to_hero: Vec2, events: &mut Events<Effect>) {
    let (at, width) = (it.centre(), world.map().bounds().unwrap_or_default().max.x);
    let is_angry = it.hp <= 2;
    let beside =
        (at.x + to_hero.x - fx!(72) * it.facing.sign()).clamp(MARGIN, (width - MARGIN).max(MARGIN));
    let to_perch = Vec2::new(beside, HEIGHT) - at;
    it.velocity = match (it.role.mood, it.role.left) {
        (Mood::Calm, _) if to_hero.x.abs() < fx!(110) => {
            it.role.mood = Mood::Rising;
            events.effect("screech", at);
            events.shake(2);
            Vec2::ZERO
        }
        (Mood::Rising, _) if at.y > HEIGHT => Vec2::int(0, -2),
        (Mood::Rising, _) => {
            it.role = Role::new(Mood::Circling, if is_angry { 4 } else { 3 } * VOLLEY - 1);
            Vec2::ZERO
        }
        (Mood::Circling, 0) => {
            it.role = Role::new(Mood::Tense, 36);
            events.effect("screech", at);
            Vec2::ZERO
        }
        (Mood::Circling, left) => {
            for turn in [0, -28, 28]
                .into_iter()
                .take(if is_angry { 3 } else { 1 })
                .filter(|_| left % VOLLEY == 0)
            {
                shoot(
                    world,
                    "feather",
                    at,
                    to_hero.with_length(fx!(1.75)).rotated(Angle::degrees(turn)),
                    events,
                );
            }
            to_perch.limited(fx!(1.25))
        }
        (Mood::Tense, 0) => {
            it.role.mood = Mood::Rushing;
            Vec2::new(to_hero.x, to_hero.y.max(fx!(48))).with_length(fx!(4))
        }
        (Mood::Rushing, _) if it.touches(Contacts::BLOCKED) => {
            it.role = Role::new(Mood::Dazed, 130);
            events.effect("thud", it.feet());
            events.shake(4);
            Vec2::ZERO
        }
        (Mood::Dazed, 0) => {
            it.role.mood = Mood::Rising;
            Vec2::ZERO
        }
        (Mood::Dazed, _) => Vec2::int(0, 3),
        _ => it.velocity,
    };
}

fn touched(world: &Room, hero: &Body, mood: impl Fn(Mood) -> bool) -> Option<Body> {
    world
        .overlapping(hero.bounds(), Behaviours::PROJECTILE)
        .find(|it| it.kind == OWL && mood(it.role.mood))
        .copied()
}

/// Where it is, if it has the hero.
pub(super) fn talons(world: &Room, hero: &Body) -> Option<Vec2> {
    touched(world, hero, |it| !matches!(it, Mood::Dazed | Mood::Rising)).map(|it| it.centre())
}

/// Whether the hero has come down on it while it is dazed. The last blow opens the bars.
pub(super) fn is_struck(world: &mut Room, hero: &Body, events: &mut Events<Effect>) -> bool {
    let Some(owl) =
        touched(world, hero, |it| it == Mood::Dazed).filter(|_| hero.velocity.y > Fx::ZERO)
    else {
        return false;
    };
    world
        .get_mut(owl.id())
        .into_iter()
        .for_each(|it| (it.hp, it.role) = (owl.hp - 1, Role::new(Mood::Rising, 0)));
    events.effect("hit", owl.head());
    events.shake(3);
    events.pause(8);
    if owl.hp <= 1 {
        world.despawn(owl.id());
        world.find("bars").map(Body::id).and_then(|it| world.despawn(it));
        [(-12, 0), (12, 0), (0, -12)]
            .into_iter()
            .for_each(|(x, y)| events.effect("defeat", owl.centre() + Vec2::int(x, y)));
        events.effect("prize", owl.centre());
        events.flash(Color::WHITE);
        events.pause(40);
    }
    true
}
