//! The buttons, and what presses them.

use alloc::vec::Vec;

use ressort_core::prelude::*;
use ressort_core::view::{Action, Action::Press, Binding, Key, Pad, Switch};

pub(crate) const LEFT: Buttons = Buttons::letter('L');
pub(crate) const RIGHT: Buttons = Buttons::letter('R');
pub(crate) const UP: Buttons = Buttons::letter('U');
pub(crate) const DOWN: Buttons = Buttons::letter('D');
pub(crate) const JUMP: Buttons = Buttons::letter('J');
pub(crate) const FIRE: Buttons = Buttons::letter('F');
pub(crate) const SWITCH: Buttons = Buttons::letter('S');
pub(crate) const GRAB: Buttons = Buttons::letter('G');
pub(crate) const AIM: Buttons = Buttons::letter('A');

pub(crate) const SCANLINES: Switch = Switch(0);

pub(crate) const CONTROLS: Controls = Controls::new(&[
    Button::new(LEFT, "left"),
    Button::new(RIGHT, "right"),
    Button::new(UP, "up"),
    Button::new(DOWN, "down"),
    Button::new(JUMP, "jump"),
    Button::new(FIRE, "fire"),
    Button::new(SWITCH, "switch weapon"),
    Button::new(GRAB, "grab"),
    Button::new(AIM, "stand and aim"),
]);

pub(crate) fn bindings() -> Vec<Binding> {
    let ways = [LEFT, RIGHT, UP, DOWN];
    let own = [
        Binding::key(Key::Space, Press(JUMP)),
        Binding::key(Key::J, Press(FIRE)),
        Binding::key(Key::LeftCtrl, Press(FIRE)),
        Binding::key(Key::RightCtrl, Press(FIRE)),
        Binding::key(Key::Tab, Press(SWITCH)),
        Binding::key(Key::E, Press(GRAB)),
        Binding::key(Key::K, Press(AIM)),
        Binding::key(Key::LeftShift, Press(AIM)),
        Binding::key(Key::L, Action::Switch(SCANLINES)),
        Binding::pad(Pad::South, Press(JUMP)),
        Binding::pad(Pad::West, Press(FIRE)),
        Binding::pad(Pad::RightTrigger, Press(FIRE)),
        Binding::pad(Pad::North, Press(SWITCH)),
        Binding::pad(Pad::East, Press(GRAB)),
        Binding::pad(Pad::LeftTrigger, Press(AIM)),
        Binding::pad(Pad::LeftShoulder, Press(AIM)),
        Binding::pad(Pad::LeftStickClick, Action::Mute),
        Binding::pad(Pad::RightStickClick, Action::Switch(SCANLINES)),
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
