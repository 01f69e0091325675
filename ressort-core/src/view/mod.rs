//! The unsynced half: drawing a run, and playing one in real time.
//!
//! Everything is drawn in software on a [`Canvas`], so a screenshot is exactly what a window shows
//! and needs no display. A view reads the [`Sim`](crate::sim::Sim) and can never change it.
//!
//! A [`View`] draws a game, [`Playable`] joins the two, and a [`Stage`] steps them together. A [`Session`] adds
//! the title, the pause and real time, and [`play`] runs one in a window.
//! `Dash` is a game whose `x` grows while `RIGHT` is down, and that is won at 20.
//!
//! ```
//! # use ressort_core::prelude::*;
//! # const RIGHT: Buttons = Buttons::letter('R');
//! # state! { #[derive(Clone)] struct Dash { x: i32 } }
//! # impl Game for Dash {
//! #     const ID: &str = "dash";
//! #     const CONTROLS: Controls = Controls::new(&[Button::new(RIGHT, "right")]);
//! #     type Role = ();
//! #     type Event = ();
//! #     fn start(_: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> { Ok(Self { x: 0 }) }
//! #     fn step(&mut self, _: &mut World<()>, inputs: &[Input], _: &mut Events<()>) { self.x += i32::from(inputs[0].buttons.has(RIGHT)); }
//! #     fn outcome(&self, _: &World<()>) -> Outcome { if self.x < 20 { Outcome::Running } else { Outcome::Won } }
//! # }
//! use ressort_core::art::Color;
//! use ressort_core::view::{Action, Binding, Canvas, Key, Playable, Rect, Stage, View};
//!
//! struct Screen;
//!
//! impl View<Dash> for Screen {
//!     fn new(_: &Sim<Dash>) -> Result<Self, Diagnostic> {
//!         Ok(Self)
//!     }
//!
//!     fn draw(&self, sim: &Sim<Dash>, canvas: &mut Canvas) {
//!         canvas.clear(Color::BLACK);
//!         canvas.fill(Rect::new(sim.game().x, 0, 8, 8), Color::WHITE);
//!     }
//! }
//!
//! impl Playable for Dash {
//!     const TITLE: &str = "Dash";
//!     type View = Screen;
//!
//!     fn bindings() -> Vec<Binding> {
//!         vec![Binding::key(Key::Right, Action::Press(RIGHT))]
//!     }
//!
//!     fn scenes() -> Result<Vec<Scene>, Diagnostic> {
//!         Ok(vec![Scene::new("track")])
//!     }
//! }
//!
//! let mut stage = Stage::new(Sim::<Dash>::new(&Dash::scenes()?[0], Seed(0))?)?;
//! (0..10).for_each(|_| stage.step(&[RIGHT.into()]));
//! assert_eq!(stage.screenshot().get(Point::new(17, 0)), Some(Color::WHITE));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accents;
mod binding;
mod camera;
mod canvas;
mod clock;
mod device;
mod font;
mod inspector;
mod jolt;
mod labels;
mod latch;
mod lighting;
mod menu;
mod parallax;
mod particles;
mod pieces;
mod platform;
mod play;
mod reel;
mod scenery;
mod session;
#[cfg(feature = "audio")]
mod sound_plot;
#[cfg(feature = "audio")]
mod soundtrack;
mod spectator;
mod stage;
mod stamp;
mod survey;
mod tile_art;
mod transition;
mod viewer;

pub use binding::{Action, Binding, Lean, Switch};
pub use camera::Camera;
pub use canvas::{Canvas, Rect};
pub use clock::Clock;
pub use device::{DeviceEvent, InputSource, Key, MouseButton, Pad, PadId};
pub use font::{Align, Text};
pub use inspector::Inspector;
pub use latch::Latch;
pub use lighting::Lighting;
pub use menu::{Preferences, Slot, Theme};
pub use parallax::draw_layers;
pub use particles::{Burst, Particles};
pub use platform::{Platform, PlatformError, Viewport, WindowSpec};
pub use play::{PlayError, play};
pub use reel::Reel;
pub use scenery::Scenery;
pub use session::{Exit, Pilot, Session};
#[cfg(feature = "audio")]
#[doc(hidden)]
pub use sound_plot::plot_sound;
#[cfg(feature = "audio")]
pub use soundtrack::{Soundtrack, soundtrack};
pub use spectator::{Commentary, Recordings, Spectator};
pub use stage::{Playable, Stage, View};
pub use stamp::{Look, Stamp};
pub use tile_art::{Around, ArtLayer, Artwork, Flip, Mark, Picture, Rgba, TileArt, TileRule};
pub use transition::Transition;
