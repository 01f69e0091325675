//! A game of walking to the right edge. It has rules and no view, so its host draws it.

#![no_std]

use ressort_core::prelude::*;

pub const LEFT: Buttons = Buttons::letter('L');
pub const RIGHT: Buttons = Buttons::letter('R');
pub const JUMP: Buttons = Buttons::letter('J');

state! {
    #[derive(Clone)]
    pub struct Hop { hopper: EntityId }
}

pub fn scene() -> Result<Scene, Diagnostic> {
    ressort_formats::rml::parse(include_str!("../hill.rml"))
}

impl Game for Hop {
    const ID: &str = "hop";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(LEFT, "left"),
        Button::new(RIGHT, "right"),
        Button::new(JUMP, "jump"),
    ]);
    type Role = ();
    type Event = ();

    fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
        let missing =
            || Diagnostic::new("the scene has no hopper", "add an entity with name=hopper");
        Ok(Self { hopper: world.find("hopper").ok_or_else(missing)?.id() })
    }

    fn step(&mut self, world: &mut World<()>, inputs: &[Input], _: &mut Events<()>) {
        world.walk(self.hopper, fx!(4) * inputs[0].buttons.direction(LEFT, RIGHT), fx!(0.5));
        if world.pressed(0).has(JUMP) && world.get(self.hopper).is_some_and(Entity::can_jump) {
            world.jump(self.hopper, world.jump_speed(fx!(72)));
        }
        world.move_bodies();
    }

    fn outcome(&self, world: &World<()>) -> Outcome {
        let is_there = world.get(self.hopper).is_some_and(|it| it.touches(Contacts::RIGHT));
        if is_there { Outcome::Won } else { Outcome::Running }
    }
}
