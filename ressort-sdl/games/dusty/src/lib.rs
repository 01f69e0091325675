//! A helicopter, a rope and a job. `docs/games.md` is its manual.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod autopilot;
mod controls;
mod rules;
mod view;

use alloc::{boxed::Box, vec::Vec};

use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::view::{Binding, Playable};
use ressort_formats::rml;
pub use rules::{Dusty, Event, Role};
#[doc(hidden)]
pub use rules::{Helo, Load, Stick, tuning};
pub use view::{Screen, art};

impl Playable for Dusty {
    const TITLE: &str = "dusty";
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        controls::bindings()
    }

    fn scenes() -> Result<Vec<Scene>, Diagnostic> {
        [include_str!("../assets/mission1-2.rml"), include_str!("../assets/mission1.rml")]
            .into_iter()
            .map(rml::parse)
            .collect()
    }

    fn bot(_: &Sim<Self>) -> Box<dyn Driver<Self>> {
        Box::new(autopilot::Autopilot)
    }
}
