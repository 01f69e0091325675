//! The buttons, and what presses them.

use alloc::vec::Vec;

use ressort_core::prelude::*;
use ressort_core::view::{Action, Action::Press, Binding, Key, Pad, Switch};

/// Left, right, up and down.
pub(crate) const WAYS: [Buttons; 4] =
    [Buttons::letter('L'), Buttons::letter('R'), Buttons::letter('U'), Buttons::letter('D')];
pub(crate) const UNDO: Buttons = Buttons::letter('Z');
pub(crate) const RESET: Buttons = Buttons::letter('X');

pub(crate) const HINT: Switch = Switch(0);

pub(crate) const CONTROLS: Controls = Controls::new(&[
    Button::new(WAYS[0], "left"),
    Button::new(WAYS[1], "right"),
    Button::new(WAYS[2], "up"),
    Button::new(WAYS[3], "down"),
    Button::new(UNDO, "undo"),
    Button::new(RESET, "start the level again"),
]);

pub(crate) fn bindings() -> Vec<Binding> {
    let own = [
        Binding::key(Key::Z, Press(UNDO)),
        Binding::key(Key::U, Press(UNDO)),
        Binding::key(Key::Backspace, Press(UNDO)),
        Binding::key(Key::R, Press(RESET)),
        Binding::key(Key::H, Action::Switch(HINT)),
        Binding::pad(Pad::East, Press(UNDO)),
        Binding::pad(Pad::Back, Press(RESET)),
        Binding::pad(Pad::North, Action::Switch(HINT)),
    ];
    // A restart would throw away every level that has been cleared.
    let menu =
        Vec::from_iter(Binding::MENU.iter().copied().filter(|it| it.action != Action::Restart));
    [&Binding::arrows(WAYS)[..], &Binding::wasd(WAYS), &Binding::pad_ways(WAYS), &own, &menu]
        .concat()
}
