//! A 2D game engine whose playthroughs replay bit for bit on any CPU.
//!
//! Its goals, in order:
//!
//! 1. A run is a pure function of the rules, the scene, the seed and the inputs.
//! 2. No body ever overlaps a solid, and no input causes a panic.
//! 3. Everything works with no display, so a machine can test it.
//! 4. It is small and fast enough to embed: `no_std`, no `unsafe`, no files, clocks or threads.
//!
//! ```
//! use ressort_core::prelude::*;
//! use ressort_core::replay::{Recorder, verify};
//!
//! const RIGHT: Buttons = Buttons::letter('R');
//!
//! state! {
//!     #[derive(Clone)]
//!     struct Stroll { hero: EntityId }
//! }
//!
//! impl Game for Stroll {
//!     const ID: &str = "stroll";
//!     const CONTROLS: Controls = Controls::new(&[Button::new(RIGHT, "right")]);
//!     type Role = ();
//!     type Event = ();
//!
//!     fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
//!         let body = Behaviours::GRAVITY | Behaviours::COLLIDER;
//!         let hero = world.spawn(&Template::new(Kind(1), Vec2::int(8, 8), body), Vec2::int(8, 8), ());
//!         Ok(Self { hero: hero.map_err(|e| Diagnostic::new(e.to_string(), "clear the top left"))? })
//!     }
//!
//!     fn step(&mut self, world: &mut World<()>, inputs: &[Input], _: &mut Events<()>) {
//!         let speed = if inputs[0].buttons.has(RIGHT) { fx!(2) } else { Fx::ZERO };
//!         world.walk(self.hero, speed, fx!(0.5));
//!         world.move_bodies();
//!     }
//! }
//!
//! let mut scene = Scene::new("hall");
//! scene.tiles = Grid::from_rows(["....", "####"], '.');
//!
//! let mut sim = Sim::<Stroll>::new(&scene, Seed(7))?;
//! let mut recorder = Recorder::new(&sim, &[]);
//! for _ in 0..120 {
//!     sim.step(&[RIGHT.into()]);
//!     recorder.record(&sim);
//! }
//! let hero = sim.world().get(sim.game().hero).unwrap();
//! assert_eq!(hero.feet(), Vec2::int(120, 32)); // on the floor, against the map's edge
//!
//! let replay = recorder.finish(&sim);
//! assert!(verify::<Stroll>(replay, &[])?.verified());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | write a game's rules | the [`prelude`], then [`Game`](sim::Game) and [`World`](sim::World) |
//! | have a hero, pickups, enemies and their pictures ready made | the [`kit`] |
//! | draw it and play it | [`View`](view::View), [`Playable`](view::Playable) and [`Canvas`](view::Canvas) |
//! | give it sound | `audio::Mixer`, behind the feature `audio` |
//! | record and check a run | [`Recorder`](replay::Recorder) and [`verify`](replay::verify) |
//! | have a machine play it | [`replay::lab`] |
//! | pose a figure | [`art`] |
//!
//! A game can leave the rest alone: [`jobs`] lends threads to a search, and the feature `studio` adds
//! the importer. Pages such as `docs/movement.md` are in the repository.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

pub mod art;
#[cfg(feature = "audio")]
pub mod audio;
mod diagnostic;
pub mod jobs;
pub mod kit;
pub mod math;
pub mod replay;
pub mod sim;
#[cfg(feature = "studio")]
pub mod studio;
pub mod view;

pub use diagnostic::{Diagnostic, Excerpt, Origin, Place, Problem};

/// What a game's rules usually need.
pub mod prelude {
    pub use crate::math::{Aabb, Angle, Fx, Point, Rng, Seed, Size, Vec2};
    pub use crate::sim::{
        Behaviours, Button, Buttons, Cell, Contacts, Controls, Entity, EntityId, Events, Game,
        Grid, Incident, Input, Inputs, Kind, Outcome, Scene, Side, Sim, Stance, Summary, Template,
        Tick, TileFlags, Vocabulary, World,
    };
    pub use crate::{Diagnostic, fx, state};
}
