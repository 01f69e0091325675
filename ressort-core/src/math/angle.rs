//! Angles and integer trigonometry.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::{Fx, leaf_state, parsed};

/// A direction or a turn, in 2³² steps to the circle. Positive is clockwise on screen, and 0 points
/// right.
///
/// Arithmetic wraps around the circle, so `a - b` is always the short way from `b` to `a`.
///
/// ```
/// use ressort_core::{fx, math::Angle};
///
/// let short_way = Angle::degrees(-170) - Angle::degrees(170);
/// assert_eq!(short_way.to_degrees(), fx!(20));
/// assert_eq!(Angle::degrees(30).sin(), fx!(0.5));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Angle(i32);

/// 1 in the 30-bit fractions that the series below work in.
const ONE: i64 = 1 << 30;
/// π / 2 in those fractions.
const HALF_PI: i64 = 1_686_629_713;
/// tan(π / 8) in those fractions.
const TAN_SIXTEENTH_TURN: i64 = 444_758_426;
/// Steps in a quarter turn.
const QUARTER: i64 = 1 << 30;

/// `dividend / divisor` to the nearest whole number, halves away from zero.
const fn nearest(dividend: i128, divisor: i128) -> i128 {
    (dividend + dividend.signum() * (divisor / 2)) / divisor
}

impl Angle {
    /// No turn: pointing right.
    pub const ZERO: Self = Self(0);
    /// A quarter turn: pointing down.
    pub const QUARTER: Self = Self(QUARTER as i32);
    /// Half a turn: pointing left. It counts as negative.
    pub const HALF: Self = Self(i32::MIN);

    /// The angle of `bits` steps.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The steps in this angle, negative for anticlockwise.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number of degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self::from_degrees(Fx::int(degrees))
    }

    /// Any number of degrees.
    pub const fn from_degrees(degrees: Fx) -> Self {
        Self(nearest((degrees.to_bits() as i128) << 16, 360) as i32)
    }

    /// Any number of radians.
    pub const fn from_radians(radians: Fx) -> Self {
        Self(nearest((radians.to_bits() as i128) << 44, HALF_PI as i128) as i32)
    }

    /// Degrees, from -180 to 180.
    pub const fn to_degrees(self) -> Fx {
        Fx::from_bits(nearest(self.0 as i128 * 360, 1 << 16) as i64)
    }

    /// Radians, from -π to π.
    pub const fn to_radians(self) -> Fx {
        Fx::from_bits(nearest(self.0 as i128 * HALF_PI as i128, 1 << 44) as i64)
    }

    /// The sine, to within one [`Fx::EPSILON`]. It is exactly odd, and exact at quarter turns.
    pub fn sin(self) -> Fx {
        let steps = i64::from(self.0).abs();
        let radians = steps.min(2 * QUARTER - steps) * HALF_PI / QUARTER;
        let square = radians * radians / ONE;
        // Taylor's series in Horner's form: the divisors are 12·13, 10·11, … 2·3.
        let series =
            [156, 110, 72, 42, 20, 6].iter().fold(ONE, |sum, n| ONE - sum * square / ONE / n);
        Fx::from_bits((radians * series + (1 << 43)) >> 44) * self.0.signum()
    }

    /// The cosine, to within one [`Fx::EPSILON`]. It is exactly even.
    pub fn cos(self) -> Fx {
        (self + Self::QUARTER).sin()
    }

    /// The direction of the vector `x`, `y`, to within 10⁻⁷ radians. The zero vector points right.
    pub fn atan2(y: Fx, x: Fx) -> Self {
        let (rise, run) = (y.abs().to_bits(), x.abs().to_bits());
        if rise == 0 && run == 0 {
            return Self::ZERO;
        }
        let octant = match (rise.min(run), rise.max(run)) {
            (0, _) => 0,
            (less, more) => {
                arctangent((i128::from(less) * i128::from(ONE) / i128::from(more)) as i64)
            }
        };
        let quadrant = if rise > run { QUARTER - octant } else { octant };
        let half = if x < Fx::ZERO { 2 * QUARTER - quadrant } else { quadrant };
        Self(if y < Fx::ZERO { -half } else { half } as i32)
    }

    /// The short turn from this direction to `target`.
    #[must_use]
    pub fn to(self, target: Self) -> Self {
        target - self
    }

    /// Turns the short way toward `target` by at most `step`.
    #[must_use]
    pub fn approach(self, target: Self, step: Self) -> Self {
        let most = step.0.saturating_abs();
        self + Self(self.to(target).0.clamp(-most, most))
    }
}

/// The steps in the angle whose tangent is between 0 and 1.
fn arctangent(tangent: i64) -> i64 {
    // Measuring from 45° keeps the argument small, where the series converges quickly.
    let (base, small) = if tangent > TAN_SIXTEENTH_TURN {
        (QUARTER / 2, (tangent - ONE) * ONE / (tangent + ONE))
    } else {
        (0, tangent)
    };
    let square = small * small / ONE;
    let series = (0..9).rev().fold(0, |sum, n| ONE / (2 * n + 1) - sum * square / ONE);
    base + small * series / HALF_PI
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<Fx> for Angle {
    type Output = Self;
    fn mul(self, scale: Fx) -> Self {
        Self((i128::from(self.0) * i128::from(scale.to_bits()) / (1 << 16)) as i32)
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}°", self.to_degrees())
    }
}

// Degrees alone would print neighbouring angles alike.
leaf_state!(
    Angle,
    Other,
    |it| (it.0.to_le_bytes(), format_args!("{it:?} ({})", it.0)),
    |bits| Some(Self(bits as i32)),
    |words| parsed(words.strip_suffix(')')?.split_once('(')?.1).map(Self)
);
