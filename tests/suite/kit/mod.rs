//! The kit, on a small game that uses all of it.

mod controllers;
mod editions;
mod letters;
mod menus;
mod showing;
mod things;

use std::cell::Cell;
use std::sync::Arc;

use ressort_core::kit::{
    self, Bag, Checkpoint, Effect, Health, Intent, Legs, Platformer, Shove, Show, TopDown,
};
use ressort_core::prelude::*;
use ressort_core::sim::{Leave, Prefab, Rules};
use ressort_core::view::{Action, Binding, Canvas, Key, Playable, Switch, Theme, View};
use ressort_formats::{rml, rr};

const PREFABS: &str = "scene
prefab hero hw=5 hh=7 hp=3 beh=gravity,collider,camtarget
prefab slime hw=6 hh=5 beh=gravity,collider,returns patrol=30 hurts=1 frail=yes
prefab key hw=4 hh=4 gives=key
prefab door hw=8 hh=8 beh=solid costs=key
prefab flag hw=4 hh=8 saves=yes
prefab crate hw=7 hh=8 beh=gravity,collider,solid pushed=60
prefab gate hw=8 hh=8 beh=solid
prefab plate hw=6 hh=2 holds=gate
prefab lever hw=4 hh=8 opens=gate
place @ hero
place s slime
place k key
place D door
place F flag
place c crate
place G gate
place _ plate
place l lever";
const RETURNS: Behaviours = Behaviours::game(0);
const DASH: Option<Shove> = Some(Shove { speed: fx!(4), steps: 10 });

thread_local! {
    /// How the hero of this test moves.
    static MOVES: Cell<Platformer> = const { Cell::new(Platformer::USUAL) };
}

state! {
    #[derive(Clone)]
    struct Parts { hero: EntityId, legs: Legs, health: Health, bag: Bag, checkpoint: Checkpoint }
    #[derive(Clone)]
    struct Quest(Parts);
    #[derive(Clone)]
    struct Above(Parts);
}

impl Parts {
    fn new(world: &World<()>) -> Result<Self, Diagnostic> {
        let hero = world.find("hero").ok_or(Diagnostic::new("no hero", "add one"))?;
        let (health, checkpoint) = (Health::new(hero.hp, 30), Checkpoint::new(world, hero));
        Ok(Self { hero: hero.id(), legs: Legs::default(), health, bag: Bag::default(), checkpoint })
    }

    /// All but the controller. It returns where a hit came from.
    fn step(
        &mut self,
        world: &mut World<()>,
        intent: Intent,
        events: &mut Events<Effect>,
    ) -> Option<Vec2> {
        kit::push(world, self.hero, intent);
        kit::patrol(world);
        world.move_bodies();
        if kit::stomp(world, self.hero, events).is_some() {
            MOVES.get().bounce(&mut self.legs, world, self.hero);
        }
        let hit = self.health.step(world, self.hero, events);
        self.bag.collect(world, self.hero, events);
        kit::work_switches(world, self.hero, events);
        self.checkpoint.step(world, self.hero, events);
        if let Some(way) = world.way_out(self.hero) {
            world.go_through(&way, [&mut self.hero], Leave::Refill(RETURNS)).unwrap();
        } else if world.get(self.hero)?.hp <= 0 {
            self.checkpoint
                .bring_back(world, &mut self.hero, Leave::Refill(RETURNS), events)
                .unwrap();
            self.health.refill(world, self.hero);
            return None;
        }
        hit
    }
}

macro_rules! game {
    ($name:ident, $is_top_down:literal, $moves:expr) => {
        impl Game for $name {
            const ID: &str = "quest";
            const CONTROLS: Controls = Controls::new(&[
                Button::new(kit::LEFT, "left"),
                Button::new(kit::RIGHT, "right"),
                Button::new(kit::UP, "up"),
                Button::new(kit::DOWN, "down"),
                Button::new(kit::JUMP, "jump"),
                Button::new(kit::DASH, "dash"),
            ]);
            const IS_TOP_DOWN: bool = $is_top_down;
            const VOCABULARY: Vocabulary = kit::VOCABULARY.with_behaviours(&[("returns", RETURNS)]);
            type Role = ();
            type Event = Effect;

            fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
                Ok(rml::parse(&PREFABS.replace(if $is_top_down { "gravity," } else { "\0" }, ""))?
                    .prefabs)
            }

            fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
                Parts::new(world).map(Self)
            }

            fn step(
                &mut self,
                world: &mut World<()>,
                inputs: &[Input],
                events: &mut Events<Effect>,
            ) {
                let (own, intent) = (&mut self.0, Intent::new(inputs[0].buttons, world.pressed(0)));
                $moves.step(&mut own.legs, world, own.hero, intent, events);
                if let Some(from) = own.step(world, intent, events) {
                    $moves.knock(&mut own.legs, world, own.hero, from);
                }
            }

            fn outcome(&self, _: &World<()>) -> Outcome {
                if self.0.bag.has("star") { Outcome::Won } else { Outcome::Running }
            }
        }
    };
}

game!(Quest, false, MOVES.get());
game!(Above, true, TopDown { dash: DASH, ..TopDown::USUAL });

struct Screen(Show);

impl View<Quest> for Screen {
    fn new(sim: &Sim<Quest>) -> Result<Self, Diagnostic> {
        Ok(Self(Show::new(Arc::default(), Quest::CANVAS, sim.world())))
    }

    fn update(&mut self, sim: &Sim<Quest>, effects: &[Effect]) {
        self.0.update(sim.world(), effects, |_| None);
    }

    fn draw(&self, sim: &Sim<Quest>, canvas: &mut Canvas) {
        self.0.draw(canvas, sim.world());
    }
}

impl Playable for Quest {
    const TITLE: &str = "Quest";
    const CANVAS: Size = Size::new(256, 160);
    const MENUS: Option<Theme> = Some(Theme::DUSK);
    const SWITCHES: &[&str] = &["map"];
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        let map = Binding::key(Key::Tab, Action::Switch(Switch(0)));
        [&kit::bindings(&Self::CONTROLS)[..], &[map]].concat()
    }
}

/// A room of 16-pixel tiles, with these `lines` and this `map`, whose rows are parted by spaces.
fn room(name: &str, lines: &str, map: &str) -> Scene {
    let text = format!(
        "scene name={name} tile=16\nletters all\n{lines}\ntiles\n{}\nend",
        map.replace(' ', "\n")
    );
    rml::parse_with(&text, &mut |_| Ok(PREFABS.into())).unwrap()
}

fn start<G: Game>(lines: &str, map: &str) -> Sim<G> {
    Sim::new(&room("room", lines, map), Seed(0)).unwrap()
}

fn hero<G: Game>(sim: &Sim<G>) -> Entity<G::Role> {
    *sim.world().find("hero").unwrap()
}

/// Plays `keys`, and returns the hero after each step, and the names of all the effects.
fn play<G: Game<Event = Effect>>(
    sim: &mut Sim<G>,
    keys: &str,
) -> (Vec<Entity<G::Role>>, Vec<&'static str>) {
    let (mut path, mut names) = (Vec::new(), Vec::new());
    for inputs in rr::parse_keys(keys, &G::CONTROLS).unwrap().steps() {
        names.extend(sim.step(inputs).iter().map(|it| it.name));
        path.push(hero(sim));
    }
    (path, names)
}
