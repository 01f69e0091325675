//! The buttons and the stick, and what works them.

use alloc::vec::Vec;

use ressort_core::prelude::*;
use ressort_core::view::{Action, Action::Press, Binding, Key, Lean, Pad};

use crate::rules::Stick;

pub(crate) const LEFT: Buttons = Buttons::letter('L');
pub(crate) const RIGHT: Buttons = Buttons::letter('R');
pub(crate) const CLIMB: Buttons = Buttons::letter('U');
pub(crate) const DESCEND: Buttons = Buttons::letter('D');
pub(crate) const HOOK: Buttons = Buttons::letter('H');

pub(crate) const CONTROLS: Controls = Controls::new(&[
    Button::new(LEFT, "tilt left"),
    Button::new(RIGHT, "tilt right"),
    Button::new(CLIMB, "climb"),
    Button::new(DESCEND, "descend"),
    Button::new(HOOK, "hook or release"),
])
.with_axes();

/// The buttons are the stick's full travel.
pub(crate) fn stick(input: Input) -> Stick {
    let lean = |axis: usize, less, more| {
        (input.axes[axis].lean() + Fx::int(input.buttons.direction(less, more))).within(Fx::ONE)
    };
    Stick { cyclic: lean(0, LEFT, RIGHT), collective: -lean(1, CLIMB, DESCEND) }
}

pub(crate) fn bindings() -> Vec<Binding> {
    let ways = [LEFT, RIGHT, CLIMB, DESCEND];
    let own = [
        Binding::key(Key::Space, Press(CLIMB)),
        Binding::key(Key::LeftCtrl, Press(DESCEND)),
        Binding::key(Key::RightCtrl, Press(DESCEND)),
        Binding::key(Key::Enter, Press(HOOK)),
        Binding::pad(Pad::LeftStickLeft, Action::Lean(Lean::Left)),
        Binding::pad(Pad::LeftStickRight, Action::Lean(Lean::Right)),
        Binding::pad(Pad::RightStickUp, Action::Lean(Lean::Up)),
        Binding::pad(Pad::RightStickDown, Action::Lean(Lean::Down)),
        Binding::pad(Pad::RightTrigger, Action::Lean(Lean::Up)),
        Binding::pad(Pad::LeftTrigger, Action::Lean(Lean::Down)),
        Binding::pad(Pad::South, Press(HOOK)),
    ];
    // Enter is the hook.
    let menu: Vec<_> =
        Binding::MENU.iter().copied().filter(|it| it.action != Action::Start).collect();
    [&Binding::arrows(ways)[..], &Binding::wasd(ways), &own, &menu].concat()
}
