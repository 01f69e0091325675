//! What each key and button does in a game.

use super::{InputSource, Key, MouseButton, Pad};
use crate::sim::Buttons;

/// A way that the stick of an [`Input`](crate::sim::Input) can lean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Lean {
    Left,
    Right,
    Up,
    Down,
}

/// Something in a game's view that a person can turn on and off. The numbers belong to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch(pub u8);

/// What pressing something does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Holds the game's buttons.
    Press(Buttons),
    /// Leans the game's stick, as far as the source is pressed.
    Lean(Lean),
    /// Leaves the title screen, or starts again once the run is over.
    Start,
    /// Stops and resumes the clock. The run never knows. On the title screen it starts.
    Pause,
    /// Calls [`View::switch`](super::View::switch).
    Switch(Switch),
    /// Turns the sound off and on.
    Mute,
    /// Ends the run and starts another.
    Restart,
    /// Saves the run. F5 does, unless the game binds that key.
    Save,
    /// Goes on from the last save. F9 does, unless the game binds that key.
    Load,
    /// Leaves the play loop.
    Quit,
}

/// One thing to press, and what it does. [`play`](super::play) keeps F1 and F2 for the inspector.
///
/// ```
/// use ressort_core::sim::Buttons;
/// use ressort_core::view::{Action, Binding, Key, Pad};
///
/// let jump = Action::Press(Buttons::letter('J'));
/// let ways = ['L', 'R', 'U', 'D'].map(Buttons::letter);
/// let own = [
///     Binding::key(Key::Space, jump),
///     Binding::key(Key::RightShift, jump).for_player(1),
///     Binding::pad(Pad::South, jump),
/// ];
/// let bindings = [&own[..], &Binding::arrows(ways), &Binding::pad_ways(ways), Binding::MENU].concat();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// What is pressed.
    pub source: InputSource,
    /// What it does.
    pub action: Action,
    /// Whose input a key or a mouse button is, from 0. Controllers go to the players in the order
    /// that they were plugged in.
    pub player: usize,
}

impl Binding {
    /// Enter starts, P or Start pauses, M mutes, R or Back restarts, and Escape quits.
    pub const MENU: &'static [Self] = &[
        Self::key(Key::Enter, Action::Start),
        Self::key(Key::P, Action::Pause),
        Self::key(Key::M, Action::Mute),
        Self::key(Key::R, Action::Restart),
        Self::key(Key::Escape, Action::Quit),
        Self::pad(Pad::Start, Action::Pause),
        Self::pad(Pad::Back, Action::Restart),
    ];

    /// The arrow keys, pressing the buttons for left, right, up and down.
    pub fn arrows(ways: [Buttons; 4]) -> [Self; 4] {
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down];
        core::array::from_fn(|way| Self::key(keys[way], Action::Press(ways[way])))
    }

    /// A, D, W and S, for the same.
    pub fn wasd(ways: [Buttons; 4]) -> [Self; 4] {
        let keys = [Key::A, Key::D, Key::W, Key::S];
        core::array::from_fn(|way| Self::key(keys[way], Action::Press(ways[way])))
    }

    /// A controller's cross and its left stick, for the same.
    pub fn pad_ways(ways: [Buttons; 4]) -> [Self; 8] {
        let cross = [Pad::Left, Pad::Right, Pad::Up, Pad::Down];
        let stick = [Pad::LeftStickLeft, Pad::LeftStickRight, Pad::LeftStickUp, Pad::LeftStickDown];
        core::array::from_fn(|at| {
            Self::pad([cross, stick][at / 4][at % 4], Action::Press(ways[at % 4]))
        })
    }

    /// A key, for the first player.
    pub const fn key(key: Key, action: Action) -> Self {
        Self { source: InputSource::Key(key), action, player: 0 }
    }

    /// A mouse button, for the first player.
    pub const fn mouse(button: MouseButton, action: Action) -> Self {
        Self { source: InputSource::Mouse(button), action, player: 0 }
    }

    /// A part of every controller.
    pub const fn pad(part: Pad, action: Action) -> Self {
        Self { source: InputSource::Pad(part), action, player: 0 }
    }

    /// Gives it to another player.
    #[must_use]
    pub const fn for_player(self, player: usize) -> Self {
        Self { player, ..self }
    }
}
