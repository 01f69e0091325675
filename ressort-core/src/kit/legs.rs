//! What both controllers are told, and what they remember.

use super::{DASH, DOWN, JUMP, LEFT, RIGHT, UP};
use crate::math::{Bearing, Fx, Point};
use crate::sim::{Buttons, Jump, Side};
use crate::state;

/// What a body is asked to do in one step, by a player or by the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intent {
    /// -1, 0 or 1 each way. Down is 1.
    pub way: Point,
    /// Jump has just been pressed.
    pub jumps: bool,
    /// Jump is down.
    pub holds_jump: bool,
    /// Dash has just been pressed.
    pub dashes: bool,
}

impl Intent {
    /// What the kit's buttons ask for: those that are `held`, and those just [`pressed`](crate::sim::World::pressed).
    pub const fn new(held: Buttons, pressed: Buttons) -> Self {
        Self {
            way: Point::new(held.direction(LEFT, RIGHT), held.direction(UP, DOWN)),
            jumps: pressed.has(JUMP),
            holds_jump: held.has(JUMP),
            dashes: pressed.has(DASH),
        }
    }
}

/// A speed that the player cannot steer for a while: a dash, a kick off a wall or a knock-back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shove {
    /// In pixels a step.
    pub speed: Fx,
    /// How long it lasts.
    pub steps: u8,
}

state! {
    /// What a [`Platformer`](super::Platformer) or a [`TopDown`](super::TopDown) remembers of one body.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Legs {
        pub(super) doing: Doing,
        /// The steps for which it cannot be steered.
        pub(super) shoved: u8,
        /// The steps until it can dash.
        pub(super) winded: u8,
        pub(super) has_dashed: bool,
        pub(super) air_jumps: u8,
        pub(super) jump: Jump,
        /// The wall that it last had to jump from, unless that was a floor.
        pub(super) wall: Option<Side>,
        pub(super) heading: Bearing,
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) enum Doing {
        #[default]
        Nothing,
        /// In a jump that can still be cut short.
        Rising,
        Dashing,
        Reeling,
    }
}

impl Legs {
    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.doing == Doing::Dashing
    }

    /// The way that a top-down body was last steered.
    pub fn heading(&self) -> Bearing {
        self.heading
    }

    /// `dash` or `hurt`, which a [`Show`](super::Show) cannot tell from the body alone.
    pub fn pose(&self) -> Option<&'static str> {
        match self.doing {
            Doing::Dashing => Some("dash"),
            Doing::Reeling => Some("hurt"),
            Doing::Nothing | Doing::Rising => None,
        }
    }

    /// Lets a step pass, and returns whether a dash has just run out.
    pub(super) fn count_down(&mut self) -> bool {
        (self.shoved, self.winded) = (self.shoved.saturating_sub(1), self.winded.saturating_sub(1));
        let is_over = self.shoved == 0 && matches!(self.doing, Doing::Dashing | Doing::Reeling);
        is_over && core::mem::take(&mut self.doing) == Doing::Dashing
    }

    /// The dash that starts now, if one does. The next can come as long after it as it lasts.
    pub(super) fn start_dash(&mut self, dash: Option<Shove>, intent: Intent) -> Option<Shove> {
        let is_ready = self.winded == 0 && !self.has_dashed && self.doing != Doing::Reeling;
        let dash = dash.filter(|_| intent.dashes && is_ready)?;
        (self.doing, self.shoved, self.winded) =
            (Doing::Dashing, dash.steps, dash.steps.saturating_mul(2));
        Some(dash)
    }
}
