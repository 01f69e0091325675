//! A small top-down game that runs from a package folder. `docs/roam.md` is its manual.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod bot;
mod controls;
mod package;
mod rules;
mod view;

use alloc::{boxed::Box, vec::Vec};

pub use package::Package;
use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::view::{Binding, Playable};
pub use rules::{Event, Roam, Role};
pub use view::Screen;

impl Playable for Roam {
    const TITLE: &str = "roam";
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        controls::bindings()
    }

    fn bot(_: &Sim<Self>) -> Box<dyn Driver<Self>> {
        Box::new(bot::Bot::default())
    }
}
