//! A [`Platform`](ressort_core::view::Platform) on SDL2: a resizable window, the keyboard by key
//! position, the mouse, game controllers that can be plugged in at any time, and sound.
//!
//! ```no_run
//! use ressort_core::view::{Pilot, Playable, Stage, WindowSpec, play};
//!
//! fn show<G: Playable>(stage: &mut Stage<G>) -> Result<(), Box<dyn std::error::Error>> {
//!     let mut played = Ok(());
//!     ressort_sdl::with_window(&WindowSpec::new(G::TITLE, G::CANVAS), &mut |window| {
//!         played = play(window, stage, Pilot::Person, &mut ()).map(drop);
//!     })?;
//!     Ok(played?)
//! }
//! ```

mod keys;
mod pads;
mod speaker;
mod window;

pub use window::with_window;
