//! A small game with eight bugs planted in it, each of a kind that real games have shipped.

use std::cell::Cell as Slot;

use ressort_core::prelude::*;
use ressort_core::sim::Violations;
use ressort_core::view::{Binding, Canvas, Playable, View};
use ressort_formats::rml;

const LEFT: Buttons = Buttons::letter('L');
const RIGHT: Buttons = Buttons::letter('R');
const JUMP: Buttons = Buttons::letter('J');
const DOWN: Buttons = Buttons::letter('D');
const DASH: Buttons = Buttons::letter('X');
/// The mover has only the crouched box. This is the one that the game shows and fights with.
const STANDING: Vec2 = Vec2::int(5, 11);

const WALK: Fx = fx!(2);

/// What `hunt` should call each.
pub const BUGS: [&str; 8] = [
    "burst_of_speed",
    "dropped_into_solid",
    "duplicated_key",
    "hanging_in_air",
    "out_of_map",
    "panic",
    "stood_up_in_solid",
    "tunnelled",
];

/// From the left: a step, a ledge beside a solid, a conveyor, a low roof, the key, a pit and a vault.
pub const HALL: &str = "\
scene name=hall tile=16 seed=1
entity name=hero at=1,6 hw=5 hh=7 beh=gravity,collider,camtarget
entity name=key at=74,6 hw=6 hh=60
tiles
..........................................................................................#.....
..........................................................................................#.....
..........................................................................................#.....
..........................................................................................#.....
..........................................................................................#.....
..........................................................###.............................#.....
........#.................................................................................#.....
####################==##############>>>>>>>>>>##################################..##############
################################################################################..##############
end";

thread_local! {
    /// State that no snapshot holds. While it is `Some`, each step counts it up and stores it.
    pub static LEAK: Slot<Option<u32>> = const { Slot::new(None) };
    /// Stands for another build of the game, in which the hero tires differently from this frame on.
    pub static DRIFTS_FROM: Slot<u32> = const { Slot::new(u32::MAX) };
    /// The step that leads to this frame panics.
    pub static PANICS_AT: Slot<u32> = const { Slot::new(u32::MAX) };
}

state! {
    /// The game.
    #[derive(Clone, Debug)]
    pub struct Shaky {
        hero: EntityId,
        home: Vec2,
        keys: u8,
        /// The key is lying in its place.
        is_key_out: bool,
        is_crouching: bool,
        /// The speed that it has from the belt.
        momentum: Fx,
        /// The steps for which it still falls through everything.
        dropping: u8,
        has_stood_up: bool,
        is_forgotten: bool,
        luck: u32,
    }

    /// What the hero has.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Hero {
        fatigue: u32,
    }
}

fn column(body: &Entity<Hero>) -> i32 {
    body.centre().x.floor() / 16
}

impl Game for Shaky {
    const ID: &str = "shaky";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(LEFT, "left"),
        Button::new(RIGHT, "right"),
        Button::new(JUMP, "jump"),
        Button::new(DOWN, "down"),
        Button::new(DASH, "dash"),
    ]);
    type Role = Hero;
    type Event = ();

    fn start(_: &Scene, world: &mut World<Hero>) -> Result<Self, Diagnostic> {
        assert!(world.find("gremlin").is_none(), "a gremlin is in the works");
        let hero = world.find("hero").ok_or_else(|| Diagnostic::new("no hero", "add one"))?;
        Ok(Self {
            hero: hero.id(),
            home: hero.centre(),
            keys: 0,
            is_key_out: true,
            is_crouching: false,
            momentum: Fx::ZERO,
            dropping: 0,
            has_stood_up: false,
            is_forgotten: false,
            luck: 0,
        })
    }

    fn step(&mut self, world: &mut World<Hero>, inputs: &[Input], _: &mut Events<()>) {
        let (held, pressed, id) = (inputs[0].buttons, world.pressed(0), self.hero);
        let (body, way) = (*world.get(id).unwrap(), held.direction(LEFT, RIGHT));
        let floor = *world.map().tile(world.map().cell_at(body.feet() + Vec2::int(0, 1)));
        let was_crouching = std::mem::replace(&mut self.is_crouching, held.has(DOWN));
        // It stands up without looking for room.
        self.has_stood_up = was_crouching && !self.is_crouching && body.grounded();

        // To drop through a ledge it stops colliding for a moment. It looks under its middle alone.
        if held.has(DOWN | JUMP) && body.grounded() && floor.has_any(TileFlags::LEDGE) {
            self.dropping = 3;
        }
        let solid = body.behaviours() | Behaviours::COLLIDER;
        let wanted = if self.dropping > 0 { solid - Behaviours::COLLIDER } else { solid };
        world.set_behaviours(id, wanted).ok();
        self.dropping = self.dropping.saturating_sub(1);
        // Each jump off the belt keeps the belt's speed, and they add up.
        if body.grounded() && floor.push == Vec2::ZERO {
            self.momentum = Fx::ZERO;
        }
        if held.has(JUMP) && body.grounded() && !self.is_crouching {
            self.momentum += floor.push.x;
            world.jump(id, fx!(6));
        }
        world.walk(id, WALK * way + self.momentum, fx!(0.5));

        if pressed.has(DASH) && self.keys > 0 {
            // The table has no row for a dash that is crouched, in the air and going left.
            let row = usize::from(self.is_crouching)
                + usize::from(!body.grounded())
                + usize::from(way < 0);
            let reach = [28, 20, 12][row];
            // Only the far end is checked, so it goes through a thin wall.
            world.teleport(id, body.centre() + Vec2::int(reach * way, 0)).ok();
        }
        // Pressing into a wall while falling catches its corner, and gravity is cancelled for good.
        if body.touches(Contacts::WALL)
            && !body.grounded()
            && body.velocity.y >= Fx::ZERO
            && held.has(DASH)
        {
            world.get_mut(id).unwrap().velocity.y = -world.gravity;
        }
        world.move_bodies();

        let body = *world.get(id).unwrap();
        if self.is_key_out
            && world.find("key").is_some_and(|key| key.bounds().overlaps(&body.bounds()))
        {
            (self.keys, self.is_key_out) = (self.keys + 1, false);
        }
        // A fall is noticed once, and not at all while crouching.
        self.is_forgotten |= body.hp <= 0 && self.is_crouching;
        if body.hp <= 0 && !self.is_forgotten && world.teleport(id, self.home).is_ok() {
            // The key goes back, and the count of keys does not.
            (world.get_mut(id).unwrap().hp, self.is_key_out) = (1, true);
        }
        assert_ne!(world.frame().0 + 1, PANICS_AT.get(), "its time has come");
        let tiring = 1 + u32::from(world.frame().0 + 1 >= DRIFTS_FROM.get());
        world.get_mut(id).unwrap().role.fatigue += tiring;
        if let Some(count) = LEAK.get() {
            LEAK.set(Some(count + 1));
            self.luck = if world.frame() >= Tick(40) { count } else { 0 };
        }
    }

    fn summarise(&self, _: &World<Hero>, summary: &mut Summary) {
        summary.add("keys", self.keys);
        summary.add("key_is_out", u8::from(self.is_key_out));
    }

    fn check(&self, world: &World<Hero>, violations: &mut Violations) {
        let body = world.get(self.hero).unwrap();
        let standing = Aabb::around(body.feet() - Vec2::down(STANDING.y), STANDING);
        for (name, is_broken) in [
            ("dropped_into_solid", world.is_solid(body.bounds(), None)),
            ("burst_of_speed", body.velocity.x.abs() > WALK * 2),
            ("stood_up_in_solid", self.has_stood_up && world.is_solid(standing, None)),
            ("duplicated_key", self.keys > 1),
            ("tunnelled", column(body) > 90 && body.grounded()),
        ] {
            if is_broken {
                violations.report(name, Some(self.hero), body.centre());
            }
        }
    }
}

impl View<Shaky> for Hero {
    fn new(_: &Sim<Shaky>) -> Result<Self, Diagnostic> {
        Ok(Self::default())
    }

    fn draw(&self, _: &Sim<Shaky>, _: &mut Canvas) {}
}

impl Playable for Shaky {
    const TITLE: &str = "Shaky";
    type View = Hero;

    fn bindings() -> Vec<Binding> {
        Vec::new()
    }

    fn scenes() -> Result<Vec<Scene>, Diagnostic> {
        Ok(vec![rml::parse(HALL)?])
    }
}
