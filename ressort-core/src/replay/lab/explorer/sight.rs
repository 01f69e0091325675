//! What a search sees of one state.

use alloc::vec::Vec;

use super::Landmark;
use super::field::Class;
use crate::math::{Digest, Fx, Vec2};
use crate::sim::{Cell, Sort, Value, mix};

/// A field that is not as it was at the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub(crate) value: Value,
    pub(super) class: Class,
    /// Its slot and its value as a situation has them, or 0 if that leaves it out.
    pub(crate) atom: u64,
    /// The same in more detail, for the first time that any run has it.
    pub(super) news: u64,
    /// It is the place of something that the hero is beside.
    pub(super) is_at_hand: bool,
    /// Leaving its room undoes it.
    pub(super) is_local: bool,
}

/// Where the hero is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stand {
    pub(crate) at: Vec2,
    pub(crate) grain: Fx,
    pub(crate) room: Digest,
    pub(crate) square: Cell,
    /// A hash of the room and the square, and one of those with what the game's whereabouts add.
    pub(crate) spot: u64,
    pub(super) place: u64,
    pub(crate) is_airborne: bool,
    /// It has weight, so the engine knows whether it stands.
    pub(crate) falls: bool,
    pub(super) velocity: Vec2,
    pub(super) hinted: u32,
    pub(crate) merit: i64,
}

impl Stand {
    pub(crate) fn in_square(room: Digest, square: Cell, grain: Fx) -> Self {
        Self { room, square, grain, ..Self::default() }
    }

    pub(crate) fn landmark(&self) -> Landmark {
        (self.hinted, self.room, self.square)
    }
}

/// The hero, and all that is not as it was at the start.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    pub(crate) stand: Stand,
    /// In the order of their slots.
    pub(crate) facts: Vec<Fact>,
    pub(crate) situation: u64,
    /// What its facts that last are worth, and how many of those hold in every room.
    pub(super) lasting: u32,
    pub(crate) for_good: u32,
    /// The hero stands and no fact is changing, so any state with its cell can do about the same.
    pub(crate) is_steady: bool,
    /// Finer things that tell states of one cell apart: where exactly, how fast, and where each platform is.
    pub(super) variants: Vec<u64>,
}

impl Sight {
    /// Whether a crate is on the move, since the sight `before`.
    pub(super) fn is_shifting(&self, before: &Self) -> bool {
        let is_crate =
            |it: &&Fact| it.class == Class::Fact && it.value.sort == Sort::Place { carries: true };
        self.facts
            .iter()
            .filter(is_crate)
            .any(|it| before.facts.iter().all(|old| old.value != it.value))
    }

    pub(crate) fn cell(&self) -> u64 {
        mix(self.stand.place, self.situation) & !1 | u64::from(self.is_steady)
    }
}

/// Each slot of `a` or `b`, with what each has there.
pub(crate) fn side_by_side<'a>(
    a: &'a [Fact],
    b: &'a [Fact],
) -> impl Iterator<Item = [Option<&'a Fact>; 2]> {
    let (mut a, mut b) = (a.iter().peekable(), b.iter().peekable());
    core::iter::from_fn(move || {
        let slot = [a.peek(), b.peek()].into_iter().flatten().map(|it| it.value.slot).min()?;
        Some([a.next_if(|it| it.value.slot == slot), b.next_if(|it| it.value.slot == slot)])
    })
}
