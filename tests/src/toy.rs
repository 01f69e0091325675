//! A tiny two-player game that reads every kind of input, and spawns and despawns by chance.

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::sim::Violations;
use ressort_core::view::{Action, Binding, Canvas, Key, Lean, MouseButton, Pad, Playable, View};
use ressort_formats::rml;

/// Walks right.
pub const RIGHT: Buttons = Buttons::letter('R');
/// Jumps.
pub const JUMP: Buttons = Buttons::letter('J');
/// Throws a ball toward the pointer.
pub const THROW: Buttons = Buttons::letter('A');
/// Does nothing at all.
pub const WAVE: Buttons = Buttons::letter('W');

const BALL: Behaviours = Behaviours::game(0);

/// The scene that the toy ships.
pub const YARD: &str = "\
scene name=yard seed=7
path up 8,3 8,1 speed=45
entity name=one at=1,3 hw=9 hh=15 beh=gravity,collider
entity name=two at=2,3 hw=6 hh=9 beh=gravity,collider
entity name=lift at=8,3 hw=16 hh=4 beh=solid path=up
tiles
#.........#
#.........#
#..==.....#
#..../#\\..#
####>######
end";

state! {
    /// The game.
    #[derive(Clone, Debug)]
    pub struct Toy {
        heroes: [EntityId; 2],
        /// How often the first player has pressed [`JUMP`].
        pub jumps: u32,
        /// It wins at this many.
        goal: Option<u32>,
        /// It breaks its own invariant at this many.
        limit: Option<u32>,
    }

    /// How long a ball has left.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Life(u8);
}

impl Game for Toy {
    const ID: &str = "toy";
    const RULES: u16 = 2;
    const CONTROLS: Controls = Controls::new(&[
        Button::new(RIGHT, "right"),
        Button::new(JUMP, "jump"),
        Button::new(THROW, "throw"),
        Button::new(WAVE, "wave"),
    ])
    .with_players(2)
    .with_axes()
    .with_pointer();
    const VOCABULARY: Vocabulary = Vocabulary::EMPTY
        .with_behaviours(&[("ball", BALL)])
        .with_settings(&["goal", "limit"])
        .with_keys(&["loot"]);
    type Role = Life;
    type Event = EntityId;

    fn start(scene: &Scene, world: &mut World<Life>) -> Result<Self, Diagnostic> {
        let hero = |name| {
            world.find(name).map(Entity::id).ok_or_else(|| Diagnostic::new("no hero", "add one"))
        };
        let count = |key| {
            scene.settings.get(key).map(|n| n.whole(0..=99).map(i32::unsigned_abs)).transpose()
        };
        Ok(Self {
            heroes: [hero("one")?, hero("two")?],
            jumps: 0,
            goal: count("goal")?,
            limit: count("limit")?,
        })
    }

    fn step(&mut self, world: &mut World<Life>, inputs: &[Input], events: &mut Events<EntityId>) {
        self.jumps += u32::from(world.pressed(0).has(JUMP));
        // The first rules walked more slowly.
        let pace = Fx::int(world.rules().game.into());
        for (player, (&hero, input)) in self.heroes.iter().zip(inputs).enumerate() {
            let Some(&body) = world.get(hero) else { continue };
            let lean = input.axes[0].lean() + Fx::int(input.buttons.has(RIGHT).into());
            world.walk(hero, lean * pace, Fx::ONE);
            if world.pressed(player).has(JUMP) && body.can_jump() {
                world.jump(hero, fx!(8));
            }
            if input.buttons.has(THROW) {
                let shape = Template::new(
                    Kind(1),
                    Vec2::int(2, 2),
                    BALL | Behaviours::GRAVITY | Behaviours::COLLIDER,
                );
                let velocity = (Vec2::from(input.pointer) - body.centre()).limited(fx!(6));
                let life = Life(world.rng.int(1..=20) as u8);
                world
                    .spawn(&shape.moving(velocity), body.centre(), life)
                    .into_iter()
                    .for_each(|id| events.push(id));
            }
        }
        world.move_bodies();
        world.sweep(BALL, |world, ball| match (ball.role, world.get_mut(ball.id())) {
            (Life(left @ 1..), Some(row)) => row.role = Life(left - 1),
            _ => drop(world.despawn(ball.id())),
        });
    }

    fn outcome(&self, _: &World<Life>) -> Outcome {
        if self.goal.is_some_and(|goal| self.jumps >= goal) {
            Outcome::Won
        } else {
            Outcome::Running
        }
    }

    fn summarise(&self, _: &World<Life>, summary: &mut Summary) {
        summary.add("jumps", self.jumps);
        summary.add("frames", "a key that the report has already");
    }

    fn check(&self, _: &World<Life>, violations: &mut Violations) {
        if self.limit.is_some_and(|limit| self.jumps >= limit) {
            violations.report("too_many_jumps", Some(self.heroes[0]), self.jumps);
        }
    }
}

/// Paints one white pixel for each time that it has been updated, on blue.
#[derive(Debug)]
pub struct Tally(pub i32);

impl View<Toy> for Tally {
    fn new(_: &Sim<Toy>) -> Result<Self, Diagnostic> {
        Ok(Self(0))
    }

    fn update(&mut self, _: &Sim<Toy>, _: &[EntityId]) {
        self.0 += 1;
    }

    fn draw(&self, _: &Sim<Toy>, canvas: &mut Canvas) {
        canvas.clear(Color::new(0, 0, 255));
        canvas.fill(ressort_core::view::Rect::new(0, 0, self.0, 1), Color::WHITE);
    }

    fn to_world(&self, pixel: Point) -> Vec2 {
        Vec2::from(pixel) * 2
    }
}

impl Playable for Toy {
    const TITLE: &str = "Toy";
    const CANVAS: Size = Size::new(160, 90);
    type View = Tally;

    fn bindings() -> Vec<Binding> {
        vec![
            Binding::key(Key::Right, Action::Press(RIGHT)),
            Binding::key(Key::D, Action::Press(RIGHT)).for_player(1),
            Binding::key(Key::Space, Action::Press(JUMP)),
            Binding::key(Key::Left, Action::Lean(Lean::Left)),
            Binding::mouse(MouseButton::Left, Action::Press(THROW)),
            Binding::pad(Pad::South, Action::Press(JUMP)),
            Binding::pad(Pad::RightTrigger, Action::Press(WAVE)),
            Binding::pad(Pad::LeftStickUp, Action::Lean(Lean::Up)),
            Binding::key(Key::P, Action::Pause),
            Binding::key(Key::R, Action::Restart),
        ]
    }

    fn scenes() -> Result<Vec<Scene>, Diagnostic> {
        Ok(vec![yard()])
    }
}

/// [`YARD`], parsed.
pub fn yard() -> Scene {
    rml::parse(YARD).unwrap()
}

/// Frame 0 of the yard.
pub fn start() -> Sim<Toy> {
    Sim::new(&yard(), Seed(7)).unwrap()
}
