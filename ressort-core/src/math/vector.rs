//! Pairs of numbers: vectors in the world, and whole pixels on a picture.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::{Angle, Fx};
use crate::state;

state! {
    /// A position, speed or size in the world. `x` grows to the right and `y` grows downward.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Vec2 {
        /// To the right.
        pub x: Fx,
        /// Downward.
        pub y: Fx,
    }
}

impl Vec2 {
    /// Both parts 0.
    pub const ZERO: Self = Self::int(0, 0);

    /// A vector from its parts.
    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// A vector of whole numbers.
    pub const fn int(x: i32, y: i32) -> Self {
        Self::new(Fx::int(x), Fx::int(y))
    }

    /// A vector along the x axis.
    #[inline]
    pub const fn across(x: Fx) -> Self {
        Self::new(x, Fx::ZERO)
    }

    /// A vector along the y axis.
    #[inline]
    pub const fn down(y: Fx) -> Self {
        Self::new(Fx::ZERO, y)
    }

    /// The vector of `length` that points along `angle`.
    pub fn polar(angle: Angle, length: Fx) -> Self {
        Self::new(angle.cos() * length, angle.sin() * length)
    }

    /// Applies `change` to both parts.
    #[inline]
    #[must_use]
    pub fn map(self, change: impl Fn(Fx) -> Fx) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    /// The bits of both parts. In a hot loop, an array's `map` is often left as a call.
    #[inline]
    pub(crate) const fn to_bits(self) -> [i64; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }

    #[inline]
    pub(crate) const fn from_bits([x, y]: [i64; 2]) -> Self {
        Self::new(Fx::from_bits(x), Fx::from_bits(y))
    }

    /// Combines like parts of two vectors.
    #[inline]
    #[must_use]
    pub fn zip(self, other: Self, combine: impl Fn(Fx, Fx) -> Fx) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y))
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fx {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` points clockwise of this vector on screen.
    pub fn cross(self, other: Self) -> Fx {
        self.x * other.y - self.y * other.x
    }

    /// The square of the length in bits: exact, so it orders vectors with no ties from rounding.
    pub(crate) fn norm(self) -> u128 {
        let square = |part: Fx| u128::from(part.to_bits().unsigned_abs()).pow(2);
        square(self.x) + square(self.y)
    }

    /// The length, rounded down. Nothing overflows on the way.
    pub fn length(self) -> Fx {
        if self.x == Fx::ZERO || self.y == Fx::ZERO {
            return self.x.abs().max(self.y.abs());
        }
        Fx::from_bits(i64::try_from(self.norm().isqrt()).unwrap_or(i64::MAX))
    }

    /// The vector of `length` in this direction. The zero vector stays zero.
    #[must_use]
    pub fn with_length(self, length: Fx) -> Self {
        let now = self.length();
        self.map(|part| part.mul_div(length, now))
    }

    /// This vector, shortened to `most` if it is longer.
    #[must_use]
    pub fn limited(self, most: Fx) -> Self {
        let now = self.length();
        if now > most { self.map(|part| part.mul_div(most, now)) } else { self }
    }

    /// The direction that this vector points in.
    pub fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// This vector turned clockwise on screen.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        let (sin, cos) = (angle.sin(), angle.cos());
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The pixel that holds this position.
    pub fn floor(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    /// The nearest whole-pixel position.
    pub fn round(self) -> Point {
        Point::new(self.x.round(), self.y.round())
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}

impl<S: Copy> Mul<S> for Vec2
where
    Fx: Mul<S, Output = Fx>,
{
    type Output = Self;
    #[inline]
    fn mul(self, scale: S) -> Self {
        self.map(|part| part * scale)
    }
}

impl<S: Copy> Div<S> for Vec2
where
    Fx: Div<S, Output = Fx>,
{
    type Output = Self;
    #[inline]
    fn div(self, divisor: S) -> Self {
        self.map(|part| part / divisor)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

state! {
    /// A position in whole pixels. Its arithmetic saturates.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Point {
        /// To the right.
        pub x: i32,
        /// Downward.
        pub y: i32,
    }
}

impl Point {
    /// The top left corner.
    pub const ZERO: Self = Self::new(0, 0);

    /// A point from its parts.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self::int(point.x, point.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

state! {
    /// The extent of a picture in pixels, or of a grid in cells.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Size {
        /// How many across.
        pub width: u16,
        /// How many down.
        pub height: u16,
    }
}

impl Size {
    /// A size from its parts.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// Width times height.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The point just past the bottom right corner.
    pub const fn corner(self) -> Point {
        Point::new(self.width as i32, self.height as i32)
    }

    /// The position of `x`, `y` in a buffer of this size that is stored row by row.
    #[inline]
    pub(crate) fn offset(self, x: i32, y: i32) -> Option<usize> {
        let inside = (x as u32) < u32::from(self.width) && (y as u32) < u32::from(self.height);
        inside.then(|| y as usize * usize::from(self.width) + x as usize)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
