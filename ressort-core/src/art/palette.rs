//! The 32 colours of a sprite.

use core::fmt;

use super::Color;
use crate::state;

state! {
    /// What one pixel of a sprite holds: a palette slot, or nothing.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Ink(u8);

    /// Up to 32 colours, in slots named `0` to `9` and `a` to `v`. Slots may be left empty.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Palette([Option<Color>; Palette::SLOTS]);
}

impl Ink {
    /// Transparent, written `.`.
    pub const CLEAR: Self = Self(u8::MAX);

    /// Slot number `slot`, if it is below 32.
    pub fn new(slot: usize) -> Option<Self> {
        (slot < Palette::SLOTS).then_some(Self(slot as u8))
    }

    /// The ink that a picture writes as `symbol`, in either case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let slot = symbol.to_digit(Palette::SLOTS as u32).map(|slot| Self(slot as u8));
        slot.or((symbol == '.').then_some(Self::CLEAR))
    }

    /// How a picture writes it.
    pub fn symbol(self) -> char {
        char::from_digit(self.0.into(), Palette::SLOTS as u32).unwrap_or('.')
    }

    /// Its slot, or `None` if it is transparent.
    #[inline]
    pub fn slot(self) -> Option<usize> {
        (self != Self::CLEAR).then_some(self.0.into())
    }
}

impl fmt::Debug for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.symbol())
    }
}

impl Palette {
    /// How many colours a palette can hold.
    pub const SLOTS: usize = 32;

    /// The colour of `ink`, or `None` if it is transparent or its slot is empty.
    #[inline]
    pub fn get(&self, ink: Ink) -> Option<Color> {
        self.0[ink.slot()?]
    }

    /// Gives `ink` a colour. [`Ink::CLEAR`] stays transparent.
    pub fn set(&mut self, ink: Ink, color: Color) {
        if let Some(slot) = ink.slot() {
            self.0[slot] = Some(color);
        }
    }

    /// This palette, with its empty slots filled from `below`.
    #[must_use]
    pub fn over(&self, below: &Self) -> Self {
        Self(core::array::from_fn(|slot| self.0[slot].or(below.0[slot])))
    }

    /// This palette, with every slot emptied that is not among `used`.
    #[must_use]
    pub fn only<'a>(&self, used: impl IntoIterator<Item = &'a Ink>) -> Self {
        let mut kept = Self::default();
        used.into_iter().filter_map(|ink| ink.slot()).for_each(|slot| kept.0[slot] = self.0[slot]);
        kept
    }

    /// The slots that have a colour, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Ink, Color)> {
        (0..).zip(&self.0).filter_map(|(slot, color)| Some((Ink(slot), (*color)?)))
    }
}

impl FromIterator<Color> for Palette {
    /// Fills the slots in order. Colours past the 32nd are dropped.
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        let mut colors = colors.into_iter().fuse();
        Self(core::array::from_fn(|_| colors.next()))
    }
}
