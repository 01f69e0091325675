//! The logarithmic scales: decibels and notes.

use core::fmt;
use core::str::FromStr;

use crate::fx;
use crate::math::Fx;

/// 2 to the power of `exponent`, to about one part in 30,000.
pub(crate) fn exp2(exponent: Fx) -> Fx {
    const ONE: i64 = 1 << 30;
    const LN_2: i64 = 744_261_118;
    let whole = exponent.floor();
    let power = ((exponent - Fx::int(whole)).to_bits() * LN_2) >> 16;
    let series = (1..=8).rev().fold(ONE, |sum, n| ONE + sum * power / ONE / n);
    let shift = whole.clamp(-17, 30) + 16;
    Fx::from_bits((((i128::from(series) << (shift + 1)) + (1 << 30)) >> 31) as i64)
}

/// The base-2 logarithm. That of 0 is taken as 0.
pub(crate) fn log2(value: u128) -> Fx {
    let whole = value.max(1).ilog2();
    let mut mantissa = ((value.max(1) << (127 - whole)) >> 96) as u64;
    let fraction = (0..16).fold(0, |bits, _| {
        mantissa = (mantissa * mantissa) >> 31;
        let carry = mantissa >> 32;
        mantissa >>= carry;
        bits << 1 | carry
    });
    Fx::from_bits(i64::from(whole) << 16 | fraction as i64)
}

/// A level on the logarithmic scale. 0 is full scale, and each 6 below it is half as much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decibels(pub Fx);

impl Decibels {
    const PER_DOUBLING: Fx = fx!(6.0206);

    /// The level of an amplitude, where 1 is full scale. That of 0 is -96.3.
    pub fn of(amplitude: Fx) -> Self {
        Self((log2(amplitude.abs().to_bits() as u128) - fx!(16)) * Self::PER_DOUBLING)
    }

    /// How far one power is above another.
    pub(crate) fn between(power: u128, reference: u128) -> Self {
        Self((log2(power) - log2(reference)) * Self::PER_DOUBLING / 2)
    }

    /// What to multiply an amplitude by.
    pub fn gain(self) -> Fx {
        exp2(self.0 / Self::PER_DOUBLING)
    }
}

/// A key of the piano, from `C0` to `B8`. `A4` is 440 Hz.
///
/// ```
/// use ressort_core::audio::Note;
///
/// let note: Note = "Bb3".parse().unwrap();
/// assert_eq!((note.to_string(), note.hertz().round()), ("A#3".into(), 233));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note(u8);

impl Note {
    const NAMES: [&'static str; 12] =
        ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    const A4: i32 = 57;

    /// Its frequency, in equal temperament.
    pub fn hertz(self) -> Fx {
        exp2(Fx::ratio(i32::from(self.0) - Self::A4, 12) + fx!(5)) * fx!(13.75)
    }
}

impl FromStr for Note {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (letter, rest) = text.split_at_checked(1)?;
            let key = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(letter))?;
            let (accidental, octave) = match rest.strip_prefix(['#', '♯']) {
                Some(octave) => (1, octave),
                None => rest.strip_prefix(['b', 'B', '♭']).map_or((0, rest), |octave| (-1, octave)),
            };
            if octave.len() != 1 {
                return None;
            }
            let octave: u8 = octave.parse().ok()?;
            let number = i32::from(octave) * 12 + key as i32 + accidental;
            (0..108).contains(&number).then_some(Self(number as u8))
        };
        read().ok_or("not a note from C0 to B8")
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::NAMES[usize::from(self.0 % 12)], self.0 / 12)
    }
}
