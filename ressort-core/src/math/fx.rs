//! The engine's number.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use core::str::FromStr;

use fixed::types::I48F16;

use super::{leaf_state, parsed};

/// A fixed-point number with 48 whole bits and 16 fractional ones.
///
/// Every operation is defined once, for all inputs and all build profiles:
///
/// - Results round toward zero and the range is symmetric, so `(-a) * b == -(a * b)` and a run to
///   the left mirrors a run to the right.
/// - Overflow saturates at [`Fx::MIN`] or [`Fx::MAX`].
/// - Dividing by zero saturates by the dividend's sign, and `0 / 0` is 0.
///
/// ```
/// use ressort_core::{fx, math::Fx};
///
/// assert_eq!(fx!(1.5) * 3, fx!(4.5));
/// assert_eq!(fx!(-1) / 3, -(fx!(1) / 3));
/// assert_eq!(fx!(2) / 0, Fx::MAX);
/// ```
#[derive(Clone, Copy, Default, Eq)]
pub struct Fx(I48F16);

/// An [`Fx`](crate::math::Fx) from a decimal literal, converted at compile time with no float.
#[macro_export]
macro_rules! fx {
    ($number:literal) => {
        const { $crate::math::Fx::literal(stringify!($number)) }
    };
}

const FRACTION_BITS: u32 = I48F16::FRAC_NBITS;
const UNIT: i64 = 1 << FRACTION_BITS;

impl Fx {
    /// 0.
    pub const ZERO: Self = Self::from_bits(0);
    /// 1.
    pub const ONE: Self = Self::from_bits(UNIT);
    /// The smallest positive value, 1/65,536.
    pub const EPSILON: Self = Self::from_bits(1);
    /// The largest value, about 1.4 × 10¹⁴.
    pub const MAX: Self = Self::from_bits(i64::MAX);
    /// `-Fx::MAX`.
    pub const MIN: Self = Self::from_bits(-i64::MAX);

    /// The number `bits / 65536`.
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(I48F16::from_bits(if bits == i64::MIN { -i64::MAX } else { bits }))
    }

    /// This number times 65,536.
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// A whole number.
    #[inline]
    pub const fn int(whole: i32) -> Self {
        Self::from_bits(whole as i64 * UNIT)
    }

    /// `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::quotient(Self::int(numerator).to_bits() as i128, denominator as i64)
    }

    #[doc(hidden)]
    pub const fn literal(text: &str) -> Self {
        Self::from_bits(I48F16::lit(text).to_bits())
    }

    const fn saturate(bits: i128) -> Self {
        if bits > i64::MAX as i128 {
            Self::MAX
        } else if bits < -i64::MAX as i128 {
            Self::MIN
        } else {
            Self::from_bits(bits as i64)
        }
    }

    /// The number whose bits are `a + b`. A branch that is never taken costs less than a saturating add.
    #[inline]
    fn sum_of(a: i64, b: i64) -> Self {
        match a.checked_add(b) {
            Some(sum) if sum != i64::MIN => Self(I48F16::from_bits(sum)),
            _ => Self::end_on_the_side_of(a),
        }
    }

    #[cold]
    #[inline]
    fn end_on_the_side_of(bits: i64) -> Self {
        if bits < 0 { Self::MIN } else { Self::MAX }
    }

    /// The sum of two numbers that are known to be far from the ends of the range.
    #[inline]
    pub(crate) const fn plus_small(self, other: Self) -> Self {
        Self(I48F16::from_bits(self.to_bits() + other.to_bits()))
    }

    /// The number whose bits are `dividend / divisor`.
    #[inline]
    const fn quotient(dividend: i128, divisor: i64) -> Self {
        if divisor == 0 {
            Self::saturate(dividend.signum() * i64::MAX as i128)
        } else if dividend.unsigned_abs() <= i64::MAX as u128 {
            Self::from_bits(dividend as i64 / divisor)
        } else {
            Self::saturate(dividend / divisor as i128)
        }
    }

    /// `self * multiplier / divisor`, rounded once and with no overflow in between.
    #[must_use]
    pub const fn mul_div(self, multiplier: Self, divisor: Self) -> Self {
        Self::quotient(self.to_bits() as i128 * multiplier.to_bits() as i128, divisor.to_bits())
    }

    /// The distance from zero.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self::from_bits(self.to_bits().abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i32 {
        self.to_bits().signum() as i32
    }

    /// The whole number at or below this one, saturating at the ends of `i32`.
    #[inline]
    pub fn floor(self) -> i32 {
        (self.to_bits() >> FRACTION_BITS).clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32
    }

    /// The whole number at or above this one, saturating at the ends of `i32`.
    #[inline]
    pub fn ceil(self) -> i32 {
        -(-self).floor()
    }

    /// The nearest whole number. Halves round away from zero.
    pub fn round(self) -> i32 {
        (self.abs() + Self::from_bits(UNIT / 2)).floor() * self.signum()
    }

    /// This number as an `i32`, if it is whole and fits.
    pub fn whole(self) -> Option<i32> {
        Some(self.floor()).filter(|&whole| Self::int(whole) == self)
    }

    /// The square root, rounded down. A negative number gives 0.
    #[must_use]
    pub const fn sqrt(self) -> Self {
        if self.to_bits() <= 0 {
            return Self::ZERO;
        }
        Self::from_bits(((self.to_bits() as u128) << FRACTION_BITS).isqrt() as i64)
    }

    /// This number kept between `low` and `high`. Unlike [`Ord::clamp`] it never panics: where
    /// the bounds cross, `low` wins.
    #[inline]
    #[must_use]
    pub fn clamp(self, low: Self, high: Self) -> Self {
        self.min(high).max(low)
    }

    /// This number kept within `limit` of zero.
    #[inline]
    #[must_use]
    pub fn within(self, limit: Self) -> Self {
        self.clamp(-limit.abs(), limit.abs())
    }

    /// Moves toward `target` by at most `step`, and never past it.
    #[must_use]
    pub fn approach(self, target: Self, step: Self) -> Self {
        self + (target - self).within(step)
    }

    /// `self` at `share` 0, `other` at 1, and the straight line through both elsewhere.
    #[must_use]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// Prints every decimal digit. `Display` prints the fewest that read back as this number.
    ///
    /// ```
    /// # use ressort_core::fx;
    /// assert_eq!(fx!(0.1).to_string(), "0.1");
    /// assert_eq!(fx!(0.1).exact().to_string(), "0.100006103515625");
    /// ```
    pub fn exact(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let magnitude = self.to_bits().abs();
            let sign = if self < Self::ZERO { "-" } else { "" };
            write!(f, "{sign}{}", magnitude / UNIT)?;
            let mut fraction = magnitude % UNIT;
            if fraction != 0 {
                f.write_str(".")?;
            }
            while fraction != 0 {
                write!(f, "{}", fraction * 10 / UNIT)?;
                fraction = fraction * 10 % UNIT;
            }
            Ok(())
        })
    }
}

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// Implements an operator and its assigning twin from one expression.
macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident: $rhs:ty| $result:expr) => {
        impl $op<$rhs> for Fx {
            type Output = Self;
            #[inline]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "a fixed point is rescaled")]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self.to_bits();
                $result
            }
        }

        impl $assign<$rhs> for Fx {
            #[inline]
            fn $assign_method(&mut self, other: $rhs) {
                *self = $op::$method(*self, other);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, |a, b: Fx| Fx::sum_of(a, b.to_bits()));
operator!(Sub::sub, SubAssign::sub_assign, |a, b: Fx| Fx::sum_of(a, (-b).to_bits()));
operator!(Mul::mul, MulAssign::mul_assign, |a, b: i32| Fx::from_bits(a.saturating_mul(b.into())));
operator!(Div::div, DivAssign::div_assign, |a, b: i32| Fx::quotient(a.into(), b.into()));
operator!(Div::div, DivAssign::div_assign, |a, b: Fx| {
    Fx::quotient(i128::from(a) << FRACTION_BITS, b.to_bits())
});
operator!(Mul::mul, MulAssign::mul_assign, |a, b: Fx| match a.checked_mul(b.to_bits()) {
    Some(product) => Fx::from_bits(product / UNIT),
    None => Fx::from_bits(a).mul_div(b, Fx::ONE),
});

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl From<i32> for Fx {
    fn from(whole: i32) -> Self {
        Self::int(whole)
    }
}

impl fmt::Display for Fx {
    /// The fewest digits that read back as this number, or as many as `{:.2}` asks for, up to 12.
    /// `fixed`'s own can be one step off.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bits, unit) = (i128::from(self.abs().to_bits()), i128::from(UNIT));
        let rescaled = |value: i128, from: i128, to: i128| (value * to + from / 2) / from;
        let scale = |places: usize| 10_i128.pow(places as u32);
        let reads_back = |&places: &usize| {
            rescaled(rescaled(bits, unit, scale(places)), scale(places), unit) == bits
        };
        // Five places are finer than a step.
        let places =
            f.precision().map_or_else(|| (0..5).find(reads_back).unwrap_or(5), |it| it.min(12));
        let digits = rescaled(bits, unit, scale(places));
        let (whole, fraction) = (digits / scale(places), digits % scale(places));
        let shown = if places == 0 {
            alloc::format!("{whole}")
        } else {
            alloc::format!("{whole}.{fraction:0places$}")
        };
        f.pad_integral(*self >= Self::ZERO || digits == 0, "", &shown)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not a decimal number that an [`Fx`] can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a decimal number within the range of Fx")]
#[non_exhaustive]
pub struct ParseFxError;

impl FromStr for Fx {
    type Err = ParseFxError;

    /// Reads a decimal, rounding to the nearest value.
    fn from_str(text: &str) -> Result<Self, ParseFxError> {
        text.parse::<I48F16>().map(|n| Self::from_bits(n.to_bits())).map_err(|_| ParseFxError)
    }
}

// `fixed` compares through a conversion between any two of its types, which only an optimiser removes.
impl PartialEq for Fx {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl PartialOrd for Fx {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Fx {
    #[inline]
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

leaf_state!(
    Fx,
    Measure,
    |it| (it.to_bits().to_le_bytes(), it),
    |bits| Some(Self::from_bits(bits as i64)),
    parsed
);
