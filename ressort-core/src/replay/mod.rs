//! Runs as artifacts: record one, and prove on any machine that it reproduces.
//!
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
//! use ressort_core::replay::{Recorder, Timeline, verify};
//!
//! let start = Sim::<Dash>::new(&Scene::new("track"), Seed(0))?;
//! let (mut sim, mut recorder) = (start.clone(), Recorder::new(&start, &[]));
//! while sim.outcome() == Outcome::Running {
//!     sim.step(&[RIGHT.into()]);
//!     recorder.record(&sim);
//! }
//! let replay = recorder.finish(&sim);
//! assert!(verify::<Dash>(replay, &[])?.verified());
//! assert_eq!(Timeline::new(&start, replay.tape()).at(Tick(7)).game().x, 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod driver;
pub mod lab;
mod recorder;
mod recording;
mod save;
mod tape;
mod timeline;
mod trace;
mod verifier;

pub use driver::{Driver, Idle, Random};
pub use recorder::Recorder;
pub use recording::{Checkpoint, Ending, Header, Replay, ReplayError};
pub use save::{RoomRecord, Save};
pub use tape::Tape;
pub use timeline::Timeline;
pub use trace::{Change, Difference, Label, RunDiff, Trace, synctest};
pub use verifier::{Divergence, Playback, Verdict, verify};
