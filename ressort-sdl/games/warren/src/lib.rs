//! A rabbit goes after the owl that has taken the kits. `docs/games.md` is its manual.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod rules;
mod view;

use alloc::vec::Vec;

use ressort_core::art::Color;
use ressort_core::kit;
use ressort_core::prelude::*;
use ressort_core::view::{Action, Binding, Key, Pad, Playable, Switch, Theme};
use ressort_formats::Assets;
pub use rules::{ABILITIES, Warren, moves};
pub use view::Screen;

/// Its rooms, sprites and sounds.
pub static ASSETS: Assets = ressort_formats::assets!();

const THEME: Theme = Theme { accent: Color::new(255, 176, 84), ..Theme::DUSK };

impl Playable for Warren {
    const TITLE: &str = "warren";
    const CANVAS: Size = Size::new(384, 216);
    const HAS_TITLE: bool = true;
    const MENUS: Option<Theme> = Some(THEME);
    const SWITCHES: &[&str] = &["map"];
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        let map = Action::Switch(Switch(0));
        let own =
            [Binding::key(Key::Tab, map), Binding::key(Key::M, map), Binding::pad(Pad::North, map)];
        [&kit::bindings(&Self::CONTROLS)[..], &own].concat()
    }
}
