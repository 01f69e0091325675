//! Boxes.

use super::{Fx, Vec2};
use crate::state;

state! {
    /// A box whose sides are level and upright. Boxes that only touch do not overlap.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Aabb {
        /// The top left corner.
        pub min: Vec2,
        /// The bottom right corner.
        pub max: Vec2,
    }
}

impl Aabb {
    /// The box that reaches `half` from `centre` each way.
    #[inline]
    pub fn around(centre: Vec2, half: Vec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// The box with these opposite corners, in either order.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.zip(b, Fx::min), max: a.zip(b, Fx::max) }
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) / 2
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The point of this box that is closest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        point.zip(self.max, Fx::min).zip(self.min, Fx::max)
    }

    /// This box, moved.
    #[inline]
    #[must_use]
    pub fn shifted(&self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// This box with `margin` added on every side.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.zip(other.min, Fx::min), max: self.max.zip(other.max, Fx::max) }
    }

    /// The smallest box that holds this one before and after a move.
    #[inline]
    #[must_use]
    pub fn swept(&self, by: Vec2) -> Self {
        self.union(&self.shifted(by))
    }
}
