//! The commands that every ressort game gets, and the sprite toolchain. `docs/commands.md` and
//! `docs/sprites.md` are their manuals.
//!
//! A game's whole `main` hands itself to an [`App`], with a window if it has one:
//!
//! ```no_run
//! # use ressort_core::view::{Platform, PlatformError, Playable, WindowSpec};
//! # mod ressort_sdl { pub const with_window: ressort_cli::Opener = |_, _| Ok(()); }
//! # fn run<Mine: Playable>() -> std::process::ExitCode {
//! ressort_cli::App::<Mine>::new("1.0.0").window(ressort_sdl::with_window).run()
//! # }
//! ```

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod app;
mod args;
#[cfg(feature = "studio")]
mod art;
mod autosave;
mod guide;
mod program;
mod reach;
mod report;
mod threads;
#[cfg(feature = "toolchain")]
#[doc(hidden)]
pub mod toolchain;
mod verbs;

pub use app::{App, Opener};
pub use clap;
pub use ressort_formats::{Console, Failure, Status};
pub use threads::Threads;
