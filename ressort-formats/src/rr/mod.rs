//! `.rr`: a replay.
//!
//! `Dash` is any game with a button `R`.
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
//! use ressort_core::replay::{Recorder, verify};
//! use ressort_formats::rr;
//!
//! let mut sim = Sim::<Dash>::new(&Scene::new("track"), Seed(0))?;
//! let mut recorder = Recorder::new(&sim, &[]);
//! recorder.play(&mut sim, &rr::parse_keys("5:- 20:R", &Dash::CONTROLS)?);
//! let text = rr::write(recorder.finish(&sim), &Dash::CONTROLS);
//! assert!(verify::<Dash>(&rr::parse_for::<Dash>(&text)?, &[])?.verified());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod keys;
mod read;
mod write;

pub use keys::{parse_keys, write_keys};
pub(crate) use keys::{spell, too_long};
pub use read::{ReadError, parse, parse_for};
use ressort_core::sim::Outcome;
pub use write::{Scribe, write};

const OUTCOMES: [(&str, Outcome); 3] =
    [("running", Outcome::Running), ("won", Outcome::Won), ("lost", Outcome::Lost)];
/// The hex digits of each member of a fingerprint.
const MARK_DIGITS: usize = 6;
