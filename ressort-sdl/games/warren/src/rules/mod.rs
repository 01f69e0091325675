//! The rabbit, and what it can earn.

mod creatures;
mod owl;

use alloc::vec::Vec;

use ressort_core::art::Color;
use ressort_core::kit::{self, Bag, Checkpoint, Effect, Health, Intent, Legs, Platformer, Shove};
use ressort_core::prelude::*;
use ressort_core::sim::{Leave, Prefab, Rules};

pub(crate) use self::creatures::{Mood, Role};
pub(crate) use self::owl::OWL;
use crate::ASSETS;

/// In the order in which they are found.
pub const ABILITIES: [&str; 3] = ["dash", "ears", "claws"];
const HEARTS: i32 = 4;
const MERCY: u8 = 70;
/// It is back whenever its room is entered.
const RETURNS: Behaviours = Behaviours::game(0);
const LEAVE: Leave = Leave::Refill(RETURNS);
const CLOD: Kind = Kind(10);
const KITS: Kind = Kind(11);
const PRIZE: Kind = Kind(12);

pub(crate) type Room = World<Role>;
pub(crate) type Body = Entity<Role>;

/// How the rabbit moves with the abilities that it `has`.
pub fn moves(has: impl Fn(&str) -> bool) -> Platformer {
    let has_claws = has("claws");
    Platformer {
        dash: has("dash").then_some(Shove { speed: fx!(4.5), steps: 12 }),
        air_jumps: has("ears").into(),
        wall_slide: has_claws.then_some(fx!(1)),
        wall_jump: has_claws.then_some(Shove { speed: fx!(1.75), steps: 7 }),
        ..Platformer::USUAL
    }
}

state! {
    /// A run of warren.
    #[derive(Clone)]
    pub struct Warren {
        pub(crate) hero: EntityId,
        pub(crate) legs: Legs,
        pub(crate) health: Health,
        pub(crate) bag: Bag,
        pub(crate) checkpoint: Checkpoint,
        /// Where it last stood in this room. Thorns send it back there.
        footing: Vec2,
        has_kits: bool,
    }
}

impl Game for Warren {
    const ID: &str = "warren";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(kit::LEFT, "left"),
        Button::new(kit::RIGHT, "right"),
        Button::new(kit::UP, "up"),
        Button::new(kit::DOWN, "down"),
        Button::new(kit::JUMP, "jump"),
        Button::new(kit::DASH, "dash"),
    ]);
    const VOCABULARY: Vocabulary =
        kit::VOCABULARY.with_behaviours(&[("returns", RETURNS)]).with_settings(&["dark"]);
    type Role = Role;
    type Event = Effect;

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        ASSETS.prefabs()
    }

    fn rooms() -> Result<Vec<Scene>, Diagnostic> {
        ASSETS.rooms("home")
    }

    fn start(_: &Scene, world: &mut Room) -> Result<Self, Diagnostic> {
        let hero = world
            .find("hero")
            .ok_or_else(|| Diagnostic::new("this room has no hero", "place one"))?;
        Ok(Self {
            hero: hero.id(),
            legs: Legs::default(),
            health: Health::new(HEARTS, MERCY),
            bag: Bag::default(),
            checkpoint: Checkpoint::new(world, hero),
            footing: hero.feet(),
            has_kits: false,
        })
    }

    fn step(&mut self, world: &mut Room, inputs: &[Input], events: &mut Events<Effect>) {
        let (intent, moves) =
            (Intent::new(inputs[0].buttons, world.pressed(0)), moves(|it| self.bag.has(it)));
        moves.step(&mut self.legs, world, self.hero, intent, events);
        let Some(&hero) = world.get(self.hero) else { return };
        if self.legs.is_dashing() {
            ram(world, &hero, events);
        }
        // With claws it could climb over the top of a wall, and walk about on the roof of the world.
        if let Some(hero) = world.get_mut(self.hero).filter(|it| it.centre().y < Fx::ZERO) {
            hero.velocity.y = hero.velocity.y.max(Fx::ZERO);
        }
        kit::push(world, self.hero, intent);
        kit::patrol(world);
        creatures::act(world, &hero, events);
        world.move_bodies();

        self.fight(world, &moves, events);
        self.gather(world, events);
        self.travel(world, events);
    }

    fn outcome(&self, _: &Room) -> Outcome {
        if self.has_kits { Outcome::Won } else { Outcome::Running }
    }

    fn summarise(&self, world: &Room, summary: &mut Summary) {
        summary.add("hearts", world.get(self.hero).map_or(0, |it| it.hp));
        ["key", "carrot"]
            .into_iter()
            .chain(ABILITIES)
            .for_each(|it| summary.add(it, self.bag.count(it)));
    }
}

/// A dash goes through loose earth, and through small creatures.
fn ram(world: &mut Room, hero: &Body, events: &mut Events<Effect>) {
    let ahead = hero.bounds().swept(Vec2::across(hero.velocity.x));
    kit::strike(world, ahead, events);
    let clod = world.overlapping(ahead, Behaviours::SOLID).find(|it| it.kind == CLOD).map(Body::id);
    if let Some(clod) = clod.and_then(|it| world.despawn(it)) {
        events.effect("open", clod.centre());
        events.shake(3);
        events.pause(3);
    }
}

impl Warren {
    fn fight(&mut self, world: &mut Room, moves: &Platformer, events: &mut Events<Effect>) {
        let Some(&hero) = world.get(self.hero) else { return };
        if hero.touches(Contacts::HAZARD) {
            self.health.hurt(world, self.hero, 1, events);
            self.legs = Legs::default();
            if world.bring_back(self.hero, [self.footing]).is_ok() {
                events.effect("return", self.footing);
            }
            return;
        } else if hero.grounded() && hero.carrier().is_none() {
            self.footing = hero.feet();
        }
        if kit::stomp(world, self.hero, events).is_some() || owl::is_struck(world, &hero, events) {
            return moves.bounce(&mut self.legs, world, self.hero);
        }
        let talons =
            owl::talons(world, &hero).filter(|_| self.health.hurt(world, self.hero, 1, events));
        if let Some(from) = self.health.step(world, self.hero, events).or(talons) {
            moves.knock(&mut self.legs, world, self.hero, from);
        }
    }

    fn gather(&mut self, world: &mut Room, events: &mut Events<Effect>) {
        let prize = self.bag.collect(world, self.hero, events).filter(|it| it.kind == PRIZE);
        if let Some(prize) = prize {
            events.effect("prize", prize.centre());
            events.flash(Color::WHITE);
            events.pause(30);
        }
        kit::work_switches(world, self.hero, events);
        self.health.most = HEARTS + self.bag.count("carrot") as i32;
        if self.checkpoint.step(world, self.hero, events) || prize.is_some() {
            self.health.refill(world, self.hero);
        }
        let near = world.get(self.hero).map(|it| it.bounds()).unwrap_or_default();
        self.has_kits |= world.overlapping(near, Behaviours::NONE).any(|it| it.kind == KITS);
    }

    /// Over an edge, down a hole with Up, or back to the last lantern.
    fn travel(&mut self, world: &mut Room, events: &mut Events<Effect>) {
        let hole = world.door_at(self.hero).filter(|_| world.pressed(0).has(kit::UP));
        let has_moved = if world.get(self.hero).is_some_and(|it| it.hp <= 0) {
            self.legs = Legs::default();
            self.health.refill(world, self.hero);
            self.checkpoint.bring_back(world, &mut self.hero, LEAVE, events).is_ok()
        } else {
            let way = world.way_out(self.hero).filter(|it| it.border().is_some()).or(hole);
            way.is_some_and(|way| world.go_through(&way, [&mut self.hero], LEAVE).is_ok())
        };
        if let Some(hero) = world.get(self.hero).filter(|_| has_moved) {
            self.footing = hero.feet();
        }
    }
}
