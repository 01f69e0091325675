//! How the game plays. A run is a pure function of this and the input, so it uses no floats and no clock.

use ressort_core::kit::{self, Bag, Checkpoint, Effect, Health, Intent, Legs, TopDown};
use ressort_core::prelude::*;
use ressort_core::sim::{Leave, Prefab, Rules};

use crate::ASSETS;

/// In pixels and steps, of which a second has 60.
const MOVES: TopDown = TopDown { speed: fx!(1.5), ..TopDown::USUAL };
/// How many steps a swing takes, and how far it reaches.
const SWING: u8 = 12;
const BLADE: Vec2 = Vec2::int(18, 18);
/// For how many steps nothing hurts after a hit.
const MERCY: u8 = 60;

state! {
    /// All that a run remembers, beside its rooms.
    #[derive(Clone)]
    pub struct Quest {
        pub hero: EntityId,
        pub legs: Legs,
        /// The steps that are left of a swing.
        pub swing: u8,
        pub health: Health,
        pub bag: Bag,
        pub checkpoint: Checkpoint,
    }
}

impl Game for Quest {
    const ID: &str = "my-game";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(kit::LEFT, "left"),
        Button::new(kit::RIGHT, "right"),
        Button::new(kit::UP, "up"),
        Button::new(kit::DOWN, "down"),
        Button::new(kit::ACT, "swing"),
    ]);
    const IS_TOP_DOWN: bool = true;
    const VOCABULARY: Vocabulary = kit::VOCABULARY;
    type Role = ();
    type Event = Effect;

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        ASSETS.prefabs()
    }

    fn rooms() -> Result<Vec<Scene>, Diagnostic> {
        ASSETS.rooms("garden")
    }

    fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
        let missing = || Diagnostic::new("this room has no hero", "put an @ in its map");
        let hero = world.find("hero").ok_or_else(missing)?;
        Ok(Self {
            hero: hero.id(),
            legs: Legs::default(),
            swing: 0,
            health: Health::new(hero.hp, MERCY),
            bag: Bag::default(),
            checkpoint: Checkpoint::new(world, hero),
        })
    }

    fn step(&mut self, world: &mut World<()>, inputs: &[Input], events: &mut Events<Effect>) {
        let intent = Intent::new(inputs[0].buttons, world.pressed(0));
        let moves = MOVES;
        moves.step(&mut self.legs, world, self.hero, intent, events);
        kit::push(world, self.hero, intent);
        kit::patrol(world);
        world.move_bodies();

        self.swing = self.swing.saturating_sub(1);
        let swings = self.swing == 0 && world.pressed(0).has(kit::ACT);
        if let Some(at) = world.get(self.hero).map(Entity::centre).filter(|_| swings) {
            self.swing = SWING;
            events.effect("swing", at);
            kit::strike(world, Aabb::around(at, BLADE), events);
        }
        if let Some(from) = self.health.step(world, self.hero, events) {
            moves.knock(&mut self.legs, world, self.hero, from);
        }
        self.bag.collect(world, self.hero, events);
        kit::work_switches(world, self.hero, events);
        if self.checkpoint.step(world, self.hero, events) {
            self.health.refill(world, self.hero);
        }

        if let Some(way) = world.way_out(self.hero) {
            world.go_through(&way, [&mut self.hero], Leave::Keep).ok();
        }
        let is_down = world.get(self.hero).is_some_and(|hero| hero.hp <= 0);
        if is_down && self.checkpoint.bring_back(world, &mut self.hero, Leave::Keep, events).is_ok()
        {
            self.health.refill(world, self.hero);
            self.legs = Legs::default();
        }
    }

    fn outcome(&self, _: &World<()>) -> Outcome {
        if self.bag.has("star") { Outcome::Won } else { Outcome::Running }
    }

    fn summarise(&self, _: &World<()>, summary: &mut Summary) {
        summary.add("keys", self.bag.count("key"));
    }
}
