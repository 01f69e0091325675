//! Numbers in half the room, for the parts of a row that are always small.

use crate::math::{Fx, Vec2, leaf_state, parsed};
use crate::state;

/// An [`Fx`] within ±32,768, exactly.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Narrow(i32);

impl Narrow {
    pub(crate) const ZERO: Self = Self(0);

    #[inline]
    pub(crate) fn new(number: Fx) -> Self {
        Self(number.to_bits().clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32)
    }

    #[inline]
    pub(crate) const fn get(self) -> Fx {
        Fx::from_bits(self.0 as i64)
    }
}

impl core::fmt::Debug for Narrow {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.get().fmt(f)
    }
}

leaf_state!(
    Narrow,
    Measure,
    |it| (it.0.to_le_bytes(), it.get()),
    |bits| Some(Self::new(Fx::from_bits(bits as i64))),
    |words| parsed(words).map(Self::new)
);

state! {
    /// A [`Vec2`] of those.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct NarrowPair { x: Narrow, y: Narrow }
}

impl NarrowPair {
    #[inline]
    pub(crate) fn new(Vec2 { x, y }: Vec2) -> Self {
        Self { x: Narrow::new(x), y: Narrow::new(y) }
    }

    #[inline]
    pub(crate) const fn get(self) -> Vec2 {
        Vec2::new(self.x.get(), self.y.get())
    }
}
