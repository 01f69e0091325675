//! The short way for a body that walks on plain, gentle slopes.
//!
//! Where the ground is one unbroken line with nothing over it, the general way leaves a walker on the highest point under its box. This
//! works that out directly, and declines anywhere else.

use core::ops::RangeInclusive;

use super::plain::{Edges, MARGIN, Moved, is_unhindered};
use crate::math::{Fx, Vec2};
use crate::sim::chart::Class;
use crate::sim::move_cache::{Incline, MoveCache};
use crate::sim::{Behaviours, Contacts, Entity, EntityId, EntityState, TileMap, World};

const MOST_COLUMNS: usize = 4;

/// Where a centre can go, and how high it is there unless that stays the same.
type Lane = (RangeInclusive<Fx>, Option<Incline>);

/// The ground of some columns in a row. Lengths are in the bits of an [`Fx`].
struct Ground {
    /// Where the first begins.
    left: i64,
    tile: i64,
    count: usize,
    /// The y of each line between two, and of both ends.
    levels: [i64; MOST_COLUMNS + 1],
}

impl Ground {
    /// The first thing from the top of `area` in each of its columns, if that is a floor, and all of those join up.
    #[inline]
    fn of(map: &TileMap, area: Edges) -> Option<Self> {
        let (chart, around) = (map.chart(), area.grown(MARGIN));
        if !around.is_on(map)
            || map.may_have(Class::ODD) && around.classes(map).contains(Class::ODD)
        {
            return None;
        }
        let (first, tile) = (chart.index(area.left), chart.tile);
        let count =
            Some(chart.index(area.right - 1) + 1 - first).filter(|&it| it <= MOST_COLUMNS)?;
        let deepest = (area.bottom + area.right - area.left)
            .min(area.bottom + 2 * tile)
            .min(chart.bottom - 1);
        let (rows, mut levels) =
            (chart.index(around.top)..chart.index(deepest) + 1, [0; MOST_COLUMNS + 1]);
        for at in 0..count {
            let (mut row, mut class) = (rows.start, Class::empty());
            while class.is_empty() && row < rows.end {
                (class, row) = (map.class(first + at, row), row + 1);
            }
            let (heights, foot) = (chart.heights(class), row as i64 * tile);
            let (left, right) = (foot - heights[0], foot - heights[1]);
            if class.is_empty() || class.contains(Class::ODD) || at > 0 && levels[at] != left {
                return None;
            }
            (levels[at], levels[at + 1]) = (left, right);
        }
        Some(Self { left: first as i64 * tile, tile, count, levels })
    }

    /// The y of the line of one column, so far `along` it. It rounds upward, as a block's does.
    #[inline]
    fn level(&self, column: usize, along: i64) -> i64 {
        let (left, drop) = (self.levels[column], self.levels[column + 1] - self.levels[column]);
        match drop.abs() {
            0 => left,
            steep if steep == self.tile => left + along * drop.signum(),
            _ => left + (drop * along).div_euclid(self.tile),
        }
    }

    /// The y of the highest point from `left` to `right`.
    #[inline]
    fn peak(&self, left: i64, right: i64) -> i64 {
        (0..self.count).fold(i64::MAX, |peak, column| {
            let start = self.left + column as i64 * self.tile;
            let corner = if self.levels[column + 1] < self.levels[column] { right } else { left };
            let is_under = left < start + self.tile && start < right;
            if is_under {
                peak.min(self.level(column, (corner - start).clamp(0, self.tile)))
            } else {
                peak
            }
        })
    }
}

impl<Role: EntityState> World<Role> {
    #[inline]
    pub(super) fn stroll(&self, body: &Entity<Role>) -> Option<Moved> {
        let walks = body.has(Behaviours::COLLIDER | Behaviours::GRAVITY)
            && !body.behaviours.has_any(Behaviours::PROJECTILE | Behaviours::CARRIER);
        let short = body.half().x.min(body.half().y).min(self.map.tile_size().length());
        let (speed, fall) = (body.velocity.x, self.gravity.min(self.max_fall.abs()));
        if !walks
            || !is_unhindered(body)
            || body.velocity.y != Fx::ZERO
            || fall <= Fx::ZERO
            || speed.abs().max(fall) > short
        {
            return None;
        }
        let (was, by) = (Edges::of(body), speed.to_bits());
        let way = Edges {
            left: was.left + by.min(0),
            top: was.top - by.abs(),
            right: was.right + by.max(0),
            bottom: was.bottom + by.abs(),
        };
        let ground =
            Ground::of(&self.map, way).filter(|it| it.peak(was.left, was.right) == was.bottom)?;
        if self.entities.has_carrier_in(way.grown(MARGIN).area()) {
            return None;
        }
        let drop = Fx::from_bits(ground.peak(was.left + by, was.right + by) - was.bottom);
        Some(Moved {
            centre: body.centre.zip(Vec2::new(speed, drop), Fx::plus_small),
            velocity: body.velocity,
            contacts: Contacts::FLOOR,
        })
    }

    /// Where a body that has just strolled, and has gone down by `drop`, can go on to.
    pub(super) fn lane_on_slopes(&self, id: EntityId, drop: Fx) -> Option<Lane> {
        let body = self.get(id).filter(|it| it.velocity.x != Fx::ZERO)?;
        match drop.signum() {
            0 => self.crest(body).or_else(|| self.incline(body, true)),
            way => self.incline(body, way < 0),
        }
    }

    /// How far it can go before its back corner leaves the ground that it is level on, as at the top of a hill.
    fn crest(&self, body: &Entity<Role>) -> Option<Lane> {
        let (now, goes_right) = (Edges::of(body), body.velocity.x > Fx::ZERO);
        let back = if goes_right { now.left } else { now.right };
        let far = self.tile_ahead(back, goes_right).1.min(now.right - now.left - 1);
        let (left, right) = if goes_right { (0, far) } else { (far, 0) };
        let way = Edges { left: now.left - left, right: now.right + right, ..now };
        let (ground, x) = (Ground::of(&self.map, way)?, body.centre.x.to_bits());
        let holds = ground.peak(way.left, way.right) == now.bottom
            && ground.peak(now.left + right, now.right - left) == now.bottom;
        (holds && self.has_berth(way.grown(MARGIN)))
            .then(|| (Fx::from_bits(x - left)..=Fx::from_bits(x + right), None))
    }

    /// Where the column starts that a `corner` is going over, and how far a lane can take it there.
    #[inline]
    fn tile_ahead(&self, corner: i64, goes_right: bool) -> (i64, i64) {
        let chart = self.map.chart();
        let start = chart.line_at_or_before(corner - i64::from(!goes_right));
        let far = if goes_right { start + chart.tile - corner } else { corner - start };
        (start, far.min(MoveCache::INCLINE_REACH.to_bits()))
    }

    /// How far it can go with one corner on the line of one tile. Uphill that is the front one, and downhill the back one.
    fn incline(&self, body: &Entity<Role>, is_front: bool) -> Option<Lane> {
        let (now, goes_right, chart) =
            (Edges::of(body), body.velocity.x > Fx::ZERO, self.map.chart());
        let corner = if goes_right == is_front { now.right } else { now.left };
        let (start, far) = self.tile_ahead(corner, goes_right);
        let (left, right) = if goes_right { (0, far) } else { (far, 0) };
        let (up, down) = if is_front { (far, 0) } else { (0, far) };
        let way = Edges {
            left: now.left - left,
            top: now.top - up,
            right: now.right + right,
            bottom: now.bottom + down,
        };
        let ground = Ground::of(&self.map, way)?;
        let column = chart.index(start - ground.left);
        let drop_of = |column: usize| {
            (ground.levels[column + 1] - ground.levels[column]) * if goes_right { 1 } else { -1 }
        };
        let ahead = if goes_right { column..ground.count } else { 0..column + 1 };
        let holds =
            if is_front { drop_of(column) <= 0 } else { { ahead }.all(|it| drop_of(it) >= 0) };
        let rise = (ground.levels[column] - ground.levels[column + 1]) << 16;
        if !holds
            || ground.level(column, corner - start) != now.bottom
            || rise % chart.tile != 0
            || !self.has_berth(way.grown(MARGIN))
        {
            return None;
        }
        let (x, gradient) = (body.centre.x.to_bits(), rise / chart.tile);
        let offset = ((ground.levels[column] - body.half().y.to_bits()) << 16)
            + gradient * (start + x - corner);
        Some((
            Fx::from_bits(x - left)..=Fx::from_bits(x + right),
            (gradient != 0).then_some(Incline { offset, gradient }),
        ))
    }
}
