//! A playground for the mover, for baked poses and for live skeletons. `docs/games.md` is its manual.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod bot;
mod controls;
mod rules;
mod view;

use alloc::{boxed::Box, vec, vec::Vec};

use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::view::{Binding, Playable};
use ressort_formats::rml;
pub use rules::{Event, Role, Soldier};
#[doc(hidden)]
pub use view::Figure;
pub use view::Screen;

impl Playable for Soldier {
    const TITLE: &str = "soldier";
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        controls::bindings()
    }

    fn scenes() -> Result<Vec<Scene>, Diagnostic> {
        Ok(vec![rml::parse(include_str!("../assets/playground.rml"))?])
    }

    fn bot(_: &Sim<Self>) -> Box<dyn Driver<Self>> {
        Box::new(bot::Bot::default())
    }
}
