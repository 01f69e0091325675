//! The eight points of the compass.

use super::{Angle, Vec2};
use crate::state;

state! {
    /// The way that something faces, seen from above. North is up the screen.
    ///
    /// ```
    /// use ressort_core::math::{Bearing, Vec2};
    ///
    /// assert_eq!(Bearing::of(Vec2::int(9, -8)), Some(Bearing::NorthEast));
    /// assert_eq!(Bearing::named("SW"), Some(Bearing::SouthWest));
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum Bearing { #[default] South, SouthWest, West, NorthWest, North, NorthEast, East, SouthEast }
}

impl Bearing {
    /// Clockwise from south.
    pub const ALL: [Self; 8] = {
        use Bearing::*;
        [South, SouthWest, West, NorthWest, North, NorthEast, East, SouthEast]
    };

    /// For each: its name, its initials, and what it is on a screen.
    const NAMES: [[&'static str; 3]; 8] = [
        ["south", "s", "down"],
        ["southwest", "sw", "downleft"],
        ["west", "w", "left"],
        ["northwest", "nw", "upleft"],
        ["north", "n", "up"],
        ["northeast", "ne", "upright"],
        ["east", "e", "right"],
        ["southeast", "se", "downright"],
    ];

    /// The nearest to the way that `vector` points, if it points anywhere.
    pub fn of(vector: Vec2) -> Option<Self> {
        (vector != Vec2::ZERO).then(|| Self::nearest(vector.angle()))
    }

    /// The nearest to `angle`.
    pub fn nearest(angle: Angle) -> Self {
        let from_south = (angle - Angle::QUARTER).to_bits().cast_unsigned();
        Self::ALL[(from_south.wrapping_add(1 << 28) >> 29) as usize]
    }

    /// Clockwise from east.
    pub fn angle(self) -> Angle {
        Angle::QUARTER + Angle::from_bits(((self as u32) << 29).cast_signed())
    }

    /// One word in lower case, such as `southwest`.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize][0]
    }

    /// The one that is called `southwest`, `South-West`, `sw` or `down_left`, and so on.
    pub fn named(name: &str) -> Option<Self> {
        let letters =
            || name.chars().filter(|it| !" -_".contains(*it)).map(|it| it.to_ascii_lowercase());
        let is_meant =
            |it: &Self| Self::NAMES[*it as usize].iter().any(|own| own.chars().eq(letters()));
        Self::ALL.into_iter().find(is_meant)
    }
}
