//! Forgiving jumps, for the games that want them.

use crate::state;

/// How early and how late a press still makes a jump, in steps. Both are 0 by default, and about 6
/// in a forgiving game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JumpRules {
    /// How long after losing its footing a body may still jump.
    pub grace: u8,
    /// How long a press waits for a footing.
    pub buffer: u8,
}

state! {
    /// Decides when a press becomes a jump. Keep one in the role of each body that jumps.
    ///
    /// ```
    /// use ressort_core::sim::{Jump, JumpRules};
    ///
    /// let rules = JumpRules::new(6, 6);
    /// let mut jump = Jump::default();
    /// assert!(!jump.update(rules, false, true)); // pressed just before landing
    /// assert!(jump.update(rules, true, false)); // so it jumps on landing
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Jump {
        grace_left: u8,
        buffer_left: u8,
    }
}

impl Jump {
    /// Call once in each step, with [`Entity::can_jump`](super::Entity::can_jump) and whether the
    /// button was just pressed. Returns whether to jump now. One press makes at most one jump, and
    /// so does one footing.
    pub fn update(&mut self, rules: JumpRules, can_jump: bool, pressed: bool) -> bool {
        let jumps = (can_jump || self.grace_left > 0) && (pressed || self.buffer_left > 0);
        let wind = |renewed, full, left: u8| if renewed { full } else { left.saturating_sub(1) };
        *self = if jumps {
            Self::default()
        } else {
            Self {
                grace_left: wind(can_jump, rules.grace, self.grace_left),
                buffer_left: wind(pressed, rules.buffer, self.buffer_left),
            }
        };
        jumps
    }
}

impl JumpRules {
    /// Rules with these allowances, in steps.
    pub const fn new(grace: u8, buffer: u8) -> Self {
        Self { grace, buffer }
    }
}
