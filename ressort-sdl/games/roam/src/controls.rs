//! The buttons, and what presses them.

use alloc::vec::Vec;

use ressort_core::prelude::*;
use ressort_core::view::{Action::Press, Binding, Key, MouseButton, Pad};

const LEFT: Buttons = Buttons::letter('L');
const RIGHT: Buttons = Buttons::letter('R');
const UP: Buttons = Buttons::letter('U');
const DOWN: Buttons = Buttons::letter('D');
pub(crate) const CART: Buttons = Buttons::letter('C');
pub(crate) const GO: Buttons = Buttons::letter('G');

pub(crate) const CONTROLS: Controls = Controls::new(&[
    Button::new(LEFT, "west"),
    Button::new(RIGHT, "east"),
    Button::new(UP, "north"),
    Button::new(DOWN, "south"),
    Button::new(CART, "get in or out of a cart"),
    Button::new(GO, "go to the pointer"),
])
.with_players(2)
.with_pointer();

/// The way that the direction buttons point, if any.
pub(crate) fn way(buttons: Buttons) -> Vec2 {
    Vec2::int(buttons.direction(LEFT, RIGHT), buttons.direction(UP, DOWN))
}

pub(crate) fn bindings() -> Vec<Binding> {
    let ways = [LEFT, RIGHT, UP, DOWN];
    let own = [
        Binding::mouse(MouseButton::Left, Press(GO)),
        Binding::mouse(MouseButton::Right, Press(CART)),
        Binding::key(Key::E, Press(CART)),
        Binding::key(Key::Space, Press(CART)),
        Binding::key(Key::RightShift, Press(CART)).for_player(1),
        Binding::key(Key::RightCtrl, Press(CART)).for_player(1),
        Binding::pad(Pad::South, Press(CART)),
    ];
    let second = Binding::arrows(ways).map(|binding| binding.for_player(1));
    [&Binding::wasd(ways)[..], &second, &Binding::pad_ways(ways), &own, Binding::MENU].concat()
}
