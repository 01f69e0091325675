//! What the players do in one step.

use core::fmt;
use core::ops::{BitAnd, BitOr, BitOrAssign, Deref, DerefMut, Sub};

use crate::math::{Fx, Point, leaf_state};
use crate::state;

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 8;

/// A set of buttons. Each is a letter from A to Z, which is also how a replay spells it.
///
/// ```
/// use ressort_core::sim::Buttons;
///
/// const RIGHT: Buttons = Buttons::letter('R');
/// const JUMP: Buttons = Buttons::letter('J');
/// assert!((RIGHT | JUMP).has(JUMP));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Buttons(u32);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// The button with this letter, in either case.
    ///
    /// # Panics
    /// If `letter` is not A to Z; in a `const` that is a compile error. For users' text, see
    /// [`Buttons::from_letter`].
    pub const fn letter(letter: char) -> Self {
        Self::from_letter(letter).expect("a button is a letter from A to Z")
    }

    /// The button with this letter, if it is one from A to Z in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        if letter.is_ascii_alphabetic() {
            Some(Self(1 << (letter.to_ascii_uppercase() as u32 - 'A' as u32)))
        } else {
            None
        }
    }

    /// The set whose bit 0 is A and whose bit 25 is Z. Higher bits are dropped.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & ((1 << 26) - 1))
    }

    /// A bit for each letter, A lowest.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Both sets. The same as `|`, for a `const`.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of `buttons` are in this set.
    pub const fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// Whether any of `buttons` is in this set.
    pub const fn has_any(self, buttons: Self) -> bool {
        self.0 & buttons.0 != 0
    }

    /// Whether the set is empty.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// -1 for `negative` alone, 1 for `positive` alone, and 0 for both or neither.
    pub const fn direction(self, negative: Self, positive: Self) -> i32 {
        self.has_any(positive) as i32 - self.has_any(negative) as i32
    }

    /// The letters in this set, in alphabetical order.
    pub fn letters(self) -> impl Iterator<Item = char> {
        ('A'..='Z').filter(move |&letter| self.has(Self::letter(letter)))
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Buttons {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Buttons {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("-");
        }
        self.letters().try_for_each(|letter| write!(f, "{letter}"))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

leaf_state!(
    Buttons,
    Other,
    |it| (it.0.to_le_bytes(), it),
    |bits| Some(Self::from_bits(bits as u32)),
    |words| {
        let mut letters = words.trim_start_matches('-').chars();
        letters.try_fold(Self::NONE, |all, letter| Some(all | Self::from_letter(letter)?))
    }
);

state! {
    /// How far an analogue stick leans along one axis, in whole percent from -100 to 100.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Axis(i8);
}

impl Axis {
    /// The lean at either end of the stick's travel, in percent.
    pub const FULL: i32 = 100;

    /// The lean of `percent`, kept within ±100.
    pub fn from_percent(percent: i32) -> Self {
        Self(percent.clamp(-Self::FULL, Self::FULL) as i8)
    }

    /// The lean nearest to `lean`, where 1 is full.
    pub fn new(lean: Fx) -> Self {
        Self::from_percent((lean * Self::FULL).round())
    }

    /// From -100 to 100.
    pub const fn percent(self) -> i32 {
        self.0 as i32
    }

    /// From -1 to 1.
    pub const fn lean(self) -> Fx {
        Fx::ratio(self.percent(), Self::FULL)
    }
}

state! {
    /// What one player does in one step. Every part is a whole number, so a replay holds it exactly.
    /// Make one with `Input::from(buttons)`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Input {
        /// The buttons that are down.
        pub buttons: Buttons,
        /// The stick: right, then down.
        pub axes: [Axis; 2],
        /// Where the pointer is in the world, in pixels.
        pub pointer: Point,
    }
}

impl Input {
    /// Hands off.
    pub const IDLE: Self =
        Self { buttons: Buttons::NONE, axes: [Axis(0); 2], pointer: Point::ZERO };

    /// Sets how the stick leans: right, then down.
    #[must_use]
    pub const fn with_axes(self, axes: [Axis; 2]) -> Self {
        Self { axes, ..self }
    }

    /// Sets where the pointer is.
    #[must_use]
    pub const fn with_pointer(self, pointer: Point) -> Self {
        Self { pointer, ..self }
    }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, ..Self::IDLE }
    }
}

/// One step's input for every player, as a slice of [`MAX_PLAYERS`] that needs no allocation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs([Input; MAX_PLAYERS]);

impl Inputs {
    /// Everybody's hands off.
    pub const IDLE: Self = Self([Input::IDLE; MAX_PLAYERS]);

    /// These players first, and the rest idle. Players past the eighth are dropped.
    pub fn new(players: &[Input]) -> Self {
        let mut inputs = Self::IDLE;
        inputs.iter_mut().zip(players).for_each(|(slot, input)| *slot = *input);
        inputs
    }
}

impl<T: Into<Input>> From<T> for Inputs {
    /// The first player alone.
    fn from(first: T) -> Self {
        Self::new(&[first.into()])
    }
}

impl Deref for Inputs {
    type Target = [Input];
    fn deref(&self) -> &[Input] {
        &self.0
    }
}

impl DerefMut for Inputs {
    fn deref_mut(&mut self) -> &mut [Input] {
        &mut self.0
    }
}
