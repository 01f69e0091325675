//! Straight-line maps from the drawing to a frame.

use crate::art::Placement;
use crate::math::{Fx, Vec2};
use crate::sim::Cell;

const HALF: Vec2 = Vec2::new(Fx::ratio(1, 2), Fx::ratio(1, 2));

pub(crate) fn centre(cell: Cell) -> Vec2 {
    Vec2::int(cell.column, cell.row) + HALF
}

/// Where the origin goes, and where one step across and one step down go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Affine {
    pub(crate) origin: Vec2,
    pub(crate) across: Vec2,
    pub(crate) down: Vec2,
}

impl Affine {
    pub(crate) const IDENTITY: Self =
        Self { origin: Vec2::ZERO, across: Vec2::int(1, 0), down: Vec2::int(0, 1) };

    /// The map of `placement`, moved by under a pixel so that the pixel at `point` lands squarely
    /// on one. A part that is not turned then keeps every pixel as it was drawn.
    pub(crate) fn snapped(placement: &Placement, point: Vec2) -> Self {
        let exact = Self::of(placement);
        let landed = exact.apply(centre(point.floor().into()));
        Self { origin: exact.origin + Vec2::from(landed.floor()) + HALF - landed, ..exact }
    }

    fn of(placement: &Placement) -> Self {
        let (across, down) = (
            Vec2::across(placement.scale.x).rotated(placement.angle),
            Vec2::down(placement.scale.y).rotated(placement.angle),
        );
        Self {
            origin: placement.at - across * placement.from.x - down * placement.from.y,
            across,
            down,
        }
    }

    pub(crate) fn apply(&self, point: Vec2) -> Vec2 {
        self.origin + self.across * point.x + self.down * point.y
    }

    /// The map that does `inner` and then this one.
    pub(crate) fn after(&self, inner: &Self) -> Self {
        let step = |step| self.apply(step) - self.origin;
        Self {
            origin: self.apply(inner.origin),
            across: step(inner.across),
            down: step(inner.down),
        }
    }

    /// The map back, unless this one flattens everything onto a line.
    pub(crate) fn inverse(&self) -> Option<Self> {
        let area =
            Some(self.across.cross(self.down)).filter(|area| area.abs() > Fx::ratio(1, 1000))?;
        let (across, down) = (
            Vec2::new(self.down.y, -self.across.y) / area,
            Vec2::new(-self.down.x, self.across.x) / area,
        );
        Some(Self { origin: -(across * self.origin.x + down * self.origin.y), across, down })
    }
}
