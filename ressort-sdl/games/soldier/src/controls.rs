//! The buttons, and what presses them.

use alloc::vec::Vec;

use ressort_core::prelude::*;
use ressort_core::view::{Action::Press, Binding, Key, MouseButton, Pad};

pub(crate) const LEFT: Buttons = Buttons::letter('L');
pub(crate) const RIGHT: Buttons = Buttons::letter('R');
pub(crate) const UP: Buttons = Buttons::letter('U');
pub(crate) const DOWN: Buttons = Buttons::letter('D');
pub(crate) const JUMP: Buttons = Buttons::letter('J');
pub(crate) const FIRE: Buttons = Buttons::letter('F');
pub(crate) const SWITCH: Buttons = Buttons::letter('S');
pub(crate) const GRAB: Buttons = Buttons::letter('G');
pub(crate) const AIM: Buttons = Buttons::letter('A');

pub(crate) const CONTROLS: Controls = Controls::new(&[
    Button::new(LEFT, "left"),
    Button::new(RIGHT, "right"),
    Button::new(UP, "climb"),
    Button::new(DOWN, "crouch"),
    Button::new(JUMP, "jump"),
    Button::new(FIRE, "fire"),
    Button::new(SWITCH, "baked or live"),
    Button::new(GRAB, "grab"),
    Button::new(AIM, "aim"),
])
.with_pointer();

pub(crate) fn bindings() -> Vec<Binding> {
    let ways = [LEFT, RIGHT, UP, DOWN];
    let own = [
        Binding::key(Key::Space, Press(JUMP)),
        Binding::key(Key::J, Press(FIRE)),
        Binding::key(Key::K, Press(AIM)),
        Binding::key(Key::E, Press(GRAB)),
        Binding::key(Key::Tab, Press(SWITCH)),
        Binding::mouse(MouseButton::Left, Press(FIRE)),
        Binding::mouse(MouseButton::Right, Press(AIM)),
        Binding::pad(Pad::South, Press(JUMP)),
        Binding::pad(Pad::West, Press(FIRE)),
        Binding::pad(Pad::East, Press(GRAB)),
        Binding::pad(Pad::North, Press(SWITCH)),
    ];
    [
        &Binding::arrows(ways)[..],
        &Binding::wasd(ways),
        &Binding::pad_ways(ways),
        &own,
        Binding::MENU,
    ]
    .concat()
}
