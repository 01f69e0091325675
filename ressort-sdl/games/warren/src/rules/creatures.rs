//! The creatures that do more than patrol.

use ressort_core::kit::Effect;
use ressort_core::prelude::*;

use super::{Body, OWL, Room, owl};

const FROG: Kind = Kind(1);
const PUFFCAP: Kind = Kind(2);
const HEDGEHOG: Kind = Kind(3);
const BAT: Kind = Kind(4);
const SHOT: Kind = Kind(5);

state! {
    /// What a creature is up to, and for how many more steps.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Role {
        pub(crate) mood: Mood,
        pub(crate) left: u8,
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) enum Mood {
        #[default]
        Calm,
        /// It shows that it is about to strike.
        Tense,
        Rushing,
        Dazed,
        Rising,
        Circling,
    }
}

impl Role {
    pub(super) const fn new(mood: Mood, left: u8) -> Self {
        Self { mood, left }
    }
}

/// Has each decide what to do in this step. It is given a copy of itself, to change the role, the speed and the facing of.
pub(super) fn act(world: &mut Room, hero: &Body, events: &mut Events<Effect>) {
    world.sweep_where(
        |it| (FROG..=OWL).contains(&it.kind),
        |world, mut it| {
            let to_hero = hero.centre() - it.centre();
            it.role.left = it.role.left.saturating_sub(1);
            if matches!(it.role.mood, Mood::Calm | Mood::Circling)
                && it.kind != SHOT
                && to_hero.x.abs() < fx!(150)
            {
                it.facing = Side::of(to_hero.x).unwrap_or(it.facing);
            }
            match it.kind {
                FROG => frog(&mut it, to_hero),
                PUFFCAP => puffcap(world, &mut it, to_hero, events),
                HEDGEHOG => hedgehog(world, &mut it, to_hero),
                BAT => bat(&mut it, to_hero),
                OWL => owl::act(world, &mut it, to_hero, events),
                _ if it.touches(Contacts::BLOCKED) || it.centre().y < Fx::ZERO => it.hp = 0,
                _ => {}
            }
            match world.get_mut(it.id()) {
                Some(own) if it.hp > 0 => {
                    (own.role, own.velocity, own.facing) = (it.role, it.velocity, it.facing)
                }
                _ => drop(world.despawn(it.id())),
            }
        },
    );
}

pub(super) fn shoot(
    world: &mut Room,
    prefab: &str,
    from: Vec2,
    velocity: Vec2,
    events: &mut Events<Effect>,
) {
    if world
        .prefab(prefab)
        .is_some_and(|it| world.spawn(&it.moving(velocity), from, Role::default()).is_ok())
    {
        events.effect("shoot", from);
    }
}

fn is_within(to_hero: Vec2, across: i32, down: i32) -> bool {
    to_hero.x.abs() < Fx::int(across) && to_hero.y.abs() < Fx::int(down)
}

fn frog(it: &mut Body, to_hero: Vec2) {
    match (it.role.mood, it.role.left) {
        (Mood::Calm, 0) if is_within(to_hero, 100, 48) => it.role = Role::new(Mood::Tense, 22),
        (Mood::Tense, 0) => {
            (it.role.mood, it.velocity) =
                (Mood::Rushing, Vec2::new(fx!(1.25) * it.facing.sign(), fx!(-3.25)))
        }
        (Mood::Rushing, _) if it.grounded() => {
            (it.role, it.velocity) = (Role::new(Mood::Calm, 45), Vec2::ZERO)
        }
        _ => {}
    }
}

fn puffcap(world: &mut Room, it: &mut Body, to_hero: Vec2, events: &mut Events<Effect>) {
    match (it.role.mood, it.role.left) {
        (Mood::Calm, 0) if is_within(to_hero, 130, 80) => it.role = Role::new(Mood::Tense, 30),
        (Mood::Tense, 0) => {
            it.role = Role::new(Mood::Calm, 110);
            shoot(
                world,
                "spore",
                it.head(),
                Vec2::new((to_hero.x / 46).within(fx!(2.25)), fx!(-4)),
                events,
            );
        }
        _ => {}
    }
}

fn hedgehog(world: &Room, it: &mut Body, to_hero: Vec2) {
    let nose = it.centre() + Vec2::int(12 * it.facing.sign(), 0);
    let is_stopped =
        || it.touches(Contacts::wall(it.facing)) || world.floor_below(nose, fx!(10)).is_none();
    match (it.role.mood, it.role.left) {
        (Mood::Calm, _) if is_within(to_hero, 110, 14) => it.role = Role::new(Mood::Tense, 30),
        (Mood::Tense, 0) => it.role = Role::new(Mood::Rushing, 60),
        (Mood::Rushing, left) if left == 0 || is_stopped() => it.role = Role::new(Mood::Dazed, 50),
        (Mood::Dazed, 0) => it.role.mood = Mood::Calm,
        _ => {}
    }
    it.velocity.x =
        if it.role.mood == Mood::Rushing { fx!(2.5) * it.facing.sign() } else { Fx::ZERO };
}

fn bat(it: &mut Body, to_hero: Vec2) {
    match (it.role.mood, it.role.left) {
        (Mood::Calm, 0) if to_hero.y > Fx::ZERO && is_within(to_hero, 56, 130) => {
            it.role = Role::new(Mood::Circling, 200)
        }
        (Mood::Calm, _) => it.velocity = Vec2::int(0, -1),
        (Mood::Circling, 0) => it.role.mood = Mood::Rising,
        (Mood::Circling, _) => {
            it.velocity += (to_hero.with_length(fx!(1.125)) - it.velocity).limited(fx!(0.05))
        }
        _ if it.touches(Contacts::CEILING) => it.role = Role::new(Mood::Calm, 60),
        _ => it.velocity = Vec2::int(0, -1),
    }
}
