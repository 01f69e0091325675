//! The ground, as a height for every place along it.

use alloc::vec::Vec;

use ressort_core::prelude::*;

state! {
    /// Points from left to right. The ground is level at each, and beyond the last either way.
    #[derive(Clone, Debug)]
    pub(crate) struct Terrain(Vec<Vec2>);
}

impl Terrain {
    pub(super) fn through(mut points: Vec<Vec2>) -> Self {
        points.sort_by_key(|point| (point.x, point.y));
        Self(points)
    }

    /// The y of the ground at `x`.
    pub(crate) fn at(&self, x: Fx) -> Fx {
        let next = self.0.partition_point(|point| point.x <= x);
        match (next.checked_sub(1).map(|last| self.0[last]), self.0.get(next)) {
            (Some(left), Some(right)) => {
                let share = (x - left.x) / (right.x - left.x);
                left.y.lerp(right.y, share * share * (Fx::int(3) - share * 2))
            }
            (left, right) => left.or(right.copied()).map_or(Fx::ZERO, |point| point.y),
        }
    }

    /// The y of the highest ground between two places.
    pub(crate) fn highest(&self, from: Fx, to: Fx) -> Fx {
        let between =
            self.0.iter().filter(|point| (from.min(to)..=from.max(to)).contains(&point.x));
        between.map(|point| point.y).fold(self.at(from).min(self.at(to)), Fx::min)
    }
}
