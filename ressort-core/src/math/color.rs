//! Colours. A scene has some, so they lie below `sim`; their public path is `art::Color`.

use core::fmt;

use crate::state;

state! {
    /// An opaque sRGB colour.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Color {
        /// Red.
        pub r: u8,
        /// Green.
        pub g: u8,
        /// Blue.
        pub b: u8,
    }
}

impl Color {
    /// 0,0,0.
    pub const BLACK: Self = Self::new(0, 0, 0);
    /// 255,255,255.
    pub const WHITE: Self = Self::new(255, 255, 255);

    /// A colour from its channels.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// This colour at `amount` 0, `other` at 255, and a blend in between.
    #[inline]
    #[must_use]
    pub const fn mix(self, other: Self, amount: u8) -> Self {
        const fn channel(from: u8, to: u8, amount: u8) -> u8 {
            ((from as u16 * (255 - amount as u16) + to as u16 * amount as u16 + 127) / 255) as u8
        }
        Self::new(
            channel(self.r, other.r, amount),
            channel(self.g, other.g, amount),
            channel(self.b, other.b, amount),
        )
    }

    /// How light it looks, from 0 to 255, by the weights of BT.601.
    pub const fn luma(self) -> u8 {
        ((self.r as u32 * 299 + self.g as u32 * 587 + self.b as u32 * 114 + 500) / 1000) as u8
    }

    /// This colour at `percent` of its brightness. A channel stops at 255 and never wraps.
    #[must_use]
    pub fn scaled(self, percent: u16) -> Self {
        let channel = |value: u8| (u32::from(value) * u32::from(percent) / 100).min(255) as u8;
        Self::new(channel(self.r), channel(self.g), channel(self.b))
    }

    /// The sum of the squared differences of its channels from those of `other`.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> u32 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        square(self.r, other.r) + square(self.g, other.g) + square(self.b, other.b)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.r, self.g, self.b)
    }
}
