//! A game of a hundred rooms, joined by edges and doors in turn. It tells a search nothing.

use ressort_core::art::Color;
use ressort_core::math::digest;
use ressort_core::prelude::*;
use ressort_core::sim::{Leave, Prefab, Rules};
use ressort_core::view::{Binding, Canvas, Playable, Rect, View};
use ressort_formats::rml;

const WAYS: [Buttons; 4] =
    [Buttons::letter('L'), Buttons::letter('R'), Buttons::letter('U'), Buttons::letter('D')];
const JUMP: Buttons = Buttons::letter('J');
const COIN: Kind = Kind(1);
const RAT: Kind = Kind(2);
const FLAG: Kind = Kind(3);
const PREFABS: &str = "scene
prefab hero hw=6 hh=10 hp=3 beh=gravity,collider,camtarget
prefab pet hw=4 hh=4 beh=gravity,collider
prefab coin kind=1
prefab rat kind=2 hw=5 hh=3 beh=gravity,collider,facing
prefab flag kind=3";

/// How many rooms the game has.
pub const COUNT: u32 = 100;

state! {
    /// The game. `set forget=1` has it reset each room that it leaves.
    #[derive(Clone, Debug)]
    pub struct Halls {
        /// The player.
        pub hero: EntityId,
        /// What is called `pet` goes along.
        pub pet: Option<EntityId>,
        /// How many have been picked up.
        pub coins: u32,
        /// How many rooms it has been told are new.
        pub made: u32,
        forgets: bool,
        has_won: bool,
    }
}

/// The scene of one of its rooms, which has a step to jump, a coin, and rats that are shut in above.
pub fn hall(number: u32) -> Scene {
    let (back, on) = (number.wrapping_sub(1), number + 1);
    let behind = match number {
        0 => "spawn hero at=0,4".into(),
        _ if number % 2 == 1 => format!("edge left to=hall{back}"),
        _ => format!("door back at=0,4 to=hall{back} arrives=on"),
    };
    let ahead = match number {
        _ if on == COUNT => "spawn flag at=5,4".into(),
        _ if number.is_multiple_of(2) => format!("edge right to=hall{on}"),
        _ => format!("door on at=5,4 to=hall{on} arrives=back"),
    };
    let rats: String = (1..5).map(|column| format!("spawn rat at={column},0\n")).collect();
    let map = "tiles\n#....#\n######\n......\n......\n...#..\n######\nend";
    rml::parse(&format!(
        "scene name=hall{number}\n{behind}\n{ahead}\nspawn coin at=2,4\n{rats}{map}"
    ))
    .unwrap()
}

impl Game for Halls {
    const ID: &str = "halls";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(WAYS[0], "left"),
        Button::new(WAYS[1], "right"),
        Button::new(WAYS[2], "up"),
        Button::new(JUMP, "jump"),
    ]);
    const VOCABULARY: Vocabulary =
        Vocabulary::EMPTY.with_settings(&["forget"]).with_keys(&["motto"]);
    type Role = u8;
    type Event = ();

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(PREFABS)?.prefabs)
    }

    fn rooms() -> Result<Vec<Scene>, Diagnostic> {
        Ok((0..COUNT).map(hall).collect())
    }

    fn start(scene: &Scene, world: &mut World<u8>) -> Result<Self, Diagnostic> {
        let hero = world.find("hero").ok_or_else(|| Diagnostic::new("no hero", "add one"))?.id();
        let (pet, forgets) =
            (world.find("pet").map(Entity::id), scene.settings.get("forget").is_some());
        Ok(Self { hero, pet, coins: 0, made: 1, forgets, has_won: false })
    }

    fn step(&mut self, world: &mut World<u8>, inputs: &[Input], events: &mut Events<()>) {
        let held = inputs[0].buttons;
        if !(held.has(WAYS[2]) && world.climb(self.hero, fx!(-2))) {
            world.let_go(self.hero);
            world.walk(self.hero, fx!(3) * held.direction(WAYS[0], WAYS[1]), Fx::ONE);
        }
        if world.pressed(0).has(JUMP) && world.get(self.hero).is_some_and(Entity::can_jump) {
            world.jump(self.hero, fx!(7));
        }
        world.sweep_where(
            |it| it.kind == RAT,
            |world, rat| {
                let way = if rat.touches(Contacts::WALL) { -rat.facing } else { rat.facing };
                world.walk(rat.id(), Fx::int(way.sign()), Fx::ONE);
            },
        );
        world.move_bodies();
        world.sweep_hits(Behaviours::CAMTARGET, Behaviours::NONE, |world, _, other| {
            self.has_won |= other.kind == FLAG;
            self.coins += u32::from(other.kind == COIN && world.despawn(other.id()).is_some());
        });
        if world.pressed(0).has(WAYS[2])
            && world.door_at(self.hero).is_some_and(|it| it.name() == "bench")
        {
            events.save();
        }
        if let Some(way) = world.way_out(self.hero) {
            let travellers = [&mut self.hero].into_iter().chain(&mut self.pet);
            let arrival = world.go_through(
                &way,
                travellers,
                if self.forgets { Leave::Reset } else { Leave::Keep },
            );
            self.made += u32::from(arrival.is_ok_and(|it| it.is_new));
        }
    }

    fn outcome(&self, _: &World<u8>) -> Outcome {
        if self.has_won { Outcome::Won } else { Outcome::Running }
    }
}

/// Paints each room in a colour of its own, under one white pixel.
#[derive(Debug)]
pub struct Paint;

/// The colour of the room with this name.
pub fn color_of(room: &str) -> Color {
    let [r, g, b, ..] = digest(&room.to_owned()).0.to_le_bytes();
    Color::new(r | 128, g | 128, b & 127)
}

impl View<Halls> for Paint {
    fn new(_: &Sim<Halls>) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn draw(&self, sim: &Sim<Halls>, canvas: &mut Canvas) {
        canvas.clear(color_of(&sim.world().scene().name));
    }

    fn draw_overlay(&self, _: &Sim<Halls>, canvas: &mut Canvas) {
        canvas.fill(Rect::new(0, 0, 1, 1), Color::WHITE);
    }
}

impl Playable for Halls {
    const TITLE: &str = "Halls";
    const CANVAS: Size = Size::new(160, 90);
    type View = Paint;

    fn bindings() -> Vec<Binding> {
        [&Binding::arrows(WAYS)[..], Binding::MENU].concat()
    }
}
