//! Sokoban that knows when you are stuck. `docs/games.md` is its manual.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod advice;
mod controls;
mod level;
mod rules;
mod view;
pub mod xsb;

use alloc::{boxed::Box, string::ToString, vec::Vec};

pub use level::Level;
use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::view::{Binding, Playable};
pub use rules::{Depot, Event};
pub use view::Screen;

impl Playable for Depot {
    const TITLE: &str = "depot";
    const HAS_TITLE: bool = true;
    const SWITCHES: &[&str] = &["hint"];
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        controls::bindings()
    }

    /// `all` has every level in turn, and each is also a scene that is named by its number.
    fn scenes() -> Result<Vec<Scene>, Diagnostic> {
        let levels =
            xsb::parse(include_str!("../assets/levels.xsb")).collect::<Result<Vec<_>, _>>()?;
        let alone = (1..)
            .zip(levels.chunks(1))
            .map(|(number, it): (u32, _)| Level::scene(&number.to_string(), it));
        [Level::scene("all", &levels)].into_iter().chain(alone).collect()
    }

    fn bot(_: &Sim<Self>) -> Box<dyn Driver<Self>> {
        Box::new(advice::Bot::default())
    }
}
