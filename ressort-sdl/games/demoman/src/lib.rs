//! A run-and-gun stage: free the hostages, then reach the exit. `docs/games.md` is its manual.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod bot;
mod controls;
mod rules;
mod view;

use alloc::{boxed::Box, vec::Vec};

use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::view::{Binding, Playable};
use ressort_formats::rml;
pub use rules::{Demoman, Event, Role, Weapon};
pub use view::{Screen, art};

impl Playable for Demoman {
    const TITLE: &str = "demoman";
    const HAS_TITLE: bool = true;
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        controls::bindings()
    }

    fn scenes() -> Result<Vec<Scene>, Diagnostic> {
        [include_str!("../assets/level1-2.rml"), include_str!("../assets/level1.rml")]
            .into_iter()
            .map(rml::parse)
            .collect()
    }

    fn bot(sim: &Sim<Self>) -> Box<dyn Driver<Self>> {
        Box::new(bot::Bot::new(sim))
    }
}
