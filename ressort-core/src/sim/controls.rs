//! Which parts of the input a game reads.

use alloc::{format, string::String};

use super::{Axis, Buttons, Input, Inputs, MAX_PLAYERS};
use crate::Diagnostic;
use crate::math::{Aabb, Rng, Vec2};

/// One of a game's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Button {
    /// The button itself.
    pub button: Buttons,
    /// What it does, in a word or two.
    pub name: &'static str,
}

impl Button {
    /// Names a button.
    pub const fn new(button: Buttons, name: &'static str) -> Self {
        Self { button, name }
    }
}

/// A game's players, its buttons, and whether it reads the stick and the pointer.
///
/// Anything else is removed from the input before the step, so it is never recorded either.
///
/// ```
/// use ressort_core::sim::{Button, Buttons, Controls};
///
/// const FIRE: Buttons = Buttons::letter('F');
/// const CONTROLS: Controls = Controls::new(&[Button::new(FIRE, "fire")]).with_players(2).with_pointer();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Controls {
    buttons: &'static [Button],
    all: Buttons,
    players: usize,
    axes: bool,
    pointer: bool,
}

impl Controls {
    /// One player with these buttons. A replay writes their letters in this order.
    ///
    /// # Panics
    /// If two buttons share a letter; in a `const` that is a compile error.
    pub const fn new(buttons: &'static [Button]) -> Self {
        let mut all = Buttons::NONE;
        let mut index = 0;
        while index < buttons.len() {
            assert!(!all.has_any(buttons[index].button), "two buttons share a letter");
            all = all.union(buttons[index].button);
            index += 1;
        }
        Self { buttons, all, players: 1, axes: false, pointer: false }
    }

    /// Lets the game have up to `players`.
    ///
    /// # Panics
    /// If `players` is not 1 to 8; in a `const` that is a compile error.
    #[must_use]
    pub const fn with_players(self, players: usize) -> Self {
        assert!(players >= 1 && players <= MAX_PLAYERS, "a game has one to eight players");
        Self { players, ..self }
    }

    /// Has the game also read the stick.
    #[must_use]
    pub const fn with_axes(self) -> Self {
        Self { axes: true, ..self }
    }

    /// Has the game also read the pointer.
    #[must_use]
    pub const fn with_pointer(self) -> Self {
        Self { pointer: true, ..self }
    }

    /// The buttons, in the game's order.
    pub const fn buttons(&self) -> &'static [Button] {
        self.buttons
    }

    /// How many players the game takes.
    pub const fn player_count(&self) -> usize {
        self.players
    }

    /// Whether the game reads the stick.
    pub const fn reads_axes(&self) -> bool {
        self.axes
    }

    /// Whether the game reads the pointer.
    pub const fn reads_pointer(&self) -> bool {
        self.pointer
    }

    /// The letters of `buttons`: the game's own in its order, then any others.
    pub fn spell(&self, buttons: Buttons) -> impl Iterator<Item = char> {
        let own = self.buttons.iter().filter(move |known| buttons.has_any(known.button));
        own.flat_map(move |known| (known.button & buttons).letters())
            .chain((buttons - self.all).letters())
    }

    /// Any input for each player, with the pointer inside `reach` or else near the origin.
    pub fn mash(&self, reach: Option<Aabb>, rng: &mut Rng) -> Inputs {
        let reach = reach.unwrap_or(Aabb::around(Vec2::ZERO, Vec2::int(1024, 1024)));
        let mut inputs = Inputs::IDLE;
        for input in inputs.iter_mut().take(self.player_count()) {
            for button in self.buttons() {
                if rng.chance(1, 3) {
                    input.buttons |= button.button;
                }
            }
            input.axes = [(); 2].map(|()| Axis::from_percent(rng.int(-Axis::FULL..=Axis::FULL)));
            let (x, y) =
                (rng.between(reach.min.x, reach.max.x), rng.between(reach.min.y, reach.max.y));
            input.pointer = Vec2::new(x, y).floor();
            *input = self.filter(*input);
        }
        inputs
    }

    /// `input` with only what the game reads.
    #[inline]
    pub fn filter(&self, input: Input) -> Input {
        Input {
            buttons: input.buttons & self.all,
            axes: if self.axes { input.axes } else { Input::IDLE.axes },
            pointer: if self.pointer { input.pointer } else { Input::IDLE.pointer },
        }
    }

    /// Checks that the game reads all of one step's `inputs`.
    ///
    /// # Errors
    /// Names the first player, button, stick or pointer that it does not have.
    pub fn check(&self, inputs: &[Input]) -> Result<(), Diagnostic> {
        for (player, &input) in inputs.iter().enumerate() {
            let kept = self.filter(input);
            if player >= self.players && input != Input::IDLE {
                let problem = format!("this game has no player {}", player + 1);
                return Err(Diagnostic::new(problem, format!("give at most {}", self.players)));
            } else if kept.buttons != input.buttons {
                let problem = format!("this game has no button `{}`", input.buttons - self.all);
                let known = self.buttons.iter().map(|b| format!("{} ({}), ", b.button, b.name));
                let fix = format!("use {}or - for none", known.collect::<String>());
                return Err(Diagnostic::new(problem, fix));
            } else if kept.axes != input.axes {
                return Err(Diagnostic::new("this game reads no stick", "remove the `~x,y`"));
            } else if kept.pointer != input.pointer {
                return Err(Diagnostic::new("this game reads no pointer", "remove the `@x,y`"));
            }
        }
        Ok(())
    }
}
