//! Numbers in half the room, for the parts of a row that are always small.

use crate::math::{Fx, State, Vec2, Visitor};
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

impl State for Narrow {
    #[inline]
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.leaf(self.0.to_le_bytes(), self.get());
    }
}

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
