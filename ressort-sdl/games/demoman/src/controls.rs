//! The buttons, and what presses them.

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

pub(crate) const BINDINGS: &[Binding] = &[
    Binding::key(Key::Left, Press(LEFT)),
    Binding::key(Key::Right, Press(RIGHT)),
    Binding::key(Key::Up, Press(UP)),
    Binding::key(Key::Down, Press(DOWN)),
    Binding::key(Key::A, Press(LEFT)),
    Binding::key(Key::D, Press(RIGHT)),
    Binding::key(Key::W, Press(UP)),
    Binding::key(Key::S, Press(DOWN)),
    Binding::key(Key::Space, Press(JUMP)),
    Binding::key(Key::J, Press(FIRE)),
    Binding::key(Key::LeftCtrl, Press(FIRE)),
    Binding::key(Key::RightCtrl, Press(FIRE)),
    Binding::key(Key::Tab, Press(SWITCH)),
    Binding::key(Key::E, Press(GRAB)),
    Binding::key(Key::K, Press(AIM)),
    Binding::key(Key::LeftShift, Press(AIM)),
    Binding::key(Key::Enter, Action::Start),
    Binding::key(Key::L, Action::Switch(SCANLINES)),
    Binding::key(Key::P, Action::Pause),
    Binding::key(Key::M, Action::Mute),
    Binding::key(Key::R, Action::Restart),
    Binding::key(Key::Escape, Action::Quit),
    Binding::pad(Pad::Left, Press(LEFT)),
    Binding::pad(Pad::Right, Press(RIGHT)),
    Binding::pad(Pad::Up, Press(UP)),
    Binding::pad(Pad::Down, Press(DOWN)),
    Binding::pad(Pad::LeftStickLeft, Press(LEFT)),
    Binding::pad(Pad::LeftStickRight, Press(RIGHT)),
    Binding::pad(Pad::LeftStickUp, Press(UP)),
    Binding::pad(Pad::LeftStickDown, Press(DOWN)),
    Binding::pad(Pad::South, Press(JUMP)),
    Binding::pad(Pad::West, Press(FIRE)),
    Binding::pad(Pad::RightTrigger, Press(FIRE)),
    Binding::pad(Pad::North, Press(SWITCH)),
    Binding::pad(Pad::East, Press(GRAB)),
    Binding::pad(Pad::LeftTrigger, Press(AIM)),
    Binding::pad(Pad::LeftShoulder, Press(AIM)),
    Binding::pad(Pad::LeftStickClick, Action::Mute),
    Binding::pad(Pad::RightStickClick, Action::Switch(SCANLINES)),
    Binding::pad(Pad::Start, Action::Pause),
    Binding::pad(Pad::Back, Action::Restart),
];
