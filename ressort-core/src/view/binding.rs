//! What each key and button does in a game.

use super::{Key, MouseButton, Pad, Source};
use crate::sim::Buttons;

/// A way that the stick of an [`Input`](crate::sim::Input) can lean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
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
    /// Leaves the play loop.
    Quit,
}

/// One thing to press, and what it does.
///
/// ```
/// use ressort_core::sim::Buttons;
/// use ressort_core::view::{Action, Binding, Key, Pad};
///
/// const JUMP: Action = Action::Press(Buttons::letter('J'));
/// const BINDINGS: &[Binding] = &[
///     Binding::key(Key::Space, JUMP),
///     Binding::key(Key::RightShift, JUMP).for_player(1),
///     Binding::pad(Pad::South, JUMP),
///     Binding::key(Key::Escape, Action::Quit),
/// ];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// What is pressed.
    pub source: Source,
    /// What it does.
    pub action: Action,
    /// Whose input a key or a mouse button is, from 0. Controllers go to the players in the order
    /// that they were plugged in.
    pub player: usize,
}

impl Binding {
    /// A key, for the first player.
    pub const fn key(key: Key, action: Action) -> Self {
        Self { source: Source::Key(key), action, player: 0 }
    }

    /// A mouse button, for the first player.
    pub const fn mouse(button: MouseButton, action: Action) -> Self {
        Self { source: Source::Mouse(button), action, player: 0 }
    }

    /// A part of every controller.
    pub const fn pad(part: Pad, action: Action) -> Self {
        Self { source: Source::Pad(part), action, player: 0 }
    }

    /// The same, for another player.
    #[must_use]
    pub const fn for_player(self, player: usize) -> Self {
        Self { player, ..self }
    }
}
