//! What most games would write again. `docs/kit.md` is the manual, and `ressort new` makes a game of it.
//!
//! Each piece stands alone, and uses only what any game can. Those that change a run are called from the game's
//! step, in the order that it chooses, and keep to the [engine's rules](crate::sim::Rules::ENGINE) as the mover does.
//!
//! | for | see |
//! |---|---|
//! | a hero that runs and jumps, or is seen from above | [`Platformer`], [`TopDown`] |
//! | pickups, keys and doors | [`Bag`] |
//! | harm and invulnerable time | [`Health`], [`strike`], [`stomp`] |
//! | patrols, crates, levers and plates | [`patrol`], [`push`], [`work_switches`] |
//! | save points | [`Checkpoint`] |
//! | sprites, the camera, sounds, music and dialogue | [`Show`] |

mod bag;
mod checkpoint;
mod dialogue;
mod health;
mod legs;
mod platformer;
mod reach;
mod show;
mod things;
mod top_down;

use alloc::vec::Vec;
use core::fmt;

pub use bag::Bag;
pub use checkpoint::Checkpoint;
pub use dialogue::Dialogue;
pub use health::{Health, stomp, strike};
pub use legs::{Intent, Legs, Shove};
pub use platformer::Platformer;
pub use reach::Reach;
pub use show::{Media, Show};
pub use things::{patrol, push, work_switches};
pub use top_down::TopDown;

use crate::math::{Fx, Vec2};
use crate::sim::{
    Atom, Buttons, Controls, EntityId, EntityState, Events, Takes, Vocabulary, World,
};
use crate::view::{Action, Binding, Key, Pad};

/// `L`, on ← and A.
pub const LEFT: Buttons = Buttons::letter('L');
/// `R`, on → and D.
pub const RIGHT: Buttons = Buttons::letter('R');
/// `U`, on ↑ and W.
pub const UP: Buttons = Buttons::letter('U');
/// `D`, on ↓ and S.
pub const DOWN: Buttons = Buttons::letter('D');
/// `J`, on Space, Z and a controller's south button.
pub const JUMP: Buttons = Buttons::letter('J');
/// `S`, on C, the left Shift, and a controller's east button and right shoulder.
pub const DASH: Buttons = Buttons::letter('S');
/// `A`, on X, J and a controller's west button. What it does is up to the game.
pub const ACT: Buttons = Buttons::letter('A');

/// The usual keys and controller for each of the kit's buttons that a game has in its `controls`.
pub fn bindings(controls: &Controls) -> Vec<Binding> {
    let (ways, [jump, dash, act]) = ([LEFT, RIGHT, UP, DOWN], [JUMP, DASH, ACT].map(Action::Press));
    let own = [
        Binding::key(Key::Space, jump),
        Binding::key(Key::Z, jump),
        Binding::pad(Pad::South, jump),
        Binding::key(Key::C, dash),
        Binding::key(Key::LeftShift, dash),
        Binding::pad(Pad::East, dash),
        Binding::pad(Pad::RightShoulder, dash),
        Binding::key(Key::X, act),
        Binding::key(Key::J, act),
        Binding::pad(Pad::West, act),
    ];
    let mut all =
        [&Binding::arrows(ways)[..], &Binding::wasd(ways), &Binding::pad_ways(ways), &own].concat();
    all.retain(|binding| {
        controls.buttons().iter().any(|it| binding.action == Action::Press(it.button))
    });
    all
}

/// The keys and settings that the kit reads. A game adds its own with [`Vocabulary::with_keys`] and the like.
pub const VOCABULARY: Vocabulary = Vocabulary::typed(
    &[
        ("gives", Takes::Amount),
        ("costs", Takes::Amount),
        ("needs", Takes::Amount),
        ("hurts", Takes::Count),
        ("heals", Takes::Count),
        ("frail", Takes::Flag),
        ("saves", Takes::Flag),
        ("patrol", Takes::Speeds),
        ("pushed", Takes::Count),
        ("opens", Takes::Spawn),
        ("holds", Takes::Spawn),
        ("say", Takes::Text),
        ("sprite", Takes::Text),
    ],
    &["music", "title"],
);

/// Something to be seen and heard. [`Show`] plays the sound of its name, and that tag of the sprite `effects`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What happened, such as `jump`.
    pub name: &'static str,
    /// Where.
    pub at: Vec2,
}

impl fmt::Debug for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.name, self.at)
    }
}

impl<Event: From<Effect>> Events<Event> {
    /// Tells the view of an [`Effect`].
    pub fn effect(&mut self, name: &'static str, at: Vec2) {
        self.push(Effect { name, at }.into());
    }
}

/// The kit's keys, which a scene has been held to as it loaded.
impl<Role: EntityState> World<Role> {
    #[inline]
    fn number_of(&self, id: EntityId, key: &str, position: usize) -> Option<Fx> {
        match self.setting(id, key)?.value.get(position)? {
            Atom::Number(number) => Some(*number),
            Atom::Text(_) => None,
        }
    }

    #[inline]
    fn word_of(&self, id: EntityId, key: &str) -> Option<&str> {
        match self.setting(id, key)?.value.first()? {
            Atom::Text(text) => Some(text),
            Atom::Number(_) => None,
        }
    }

    #[inline]
    fn is_flagged(&self, id: EntityId, key: &str) -> bool {
        self.setting(id, key).is_some_and(|it| it.flag() == Ok(true))
    }
}
