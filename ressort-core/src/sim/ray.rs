//! Rays and lines of sight, against the true shapes of slopes and in exact fractions.

use core::cmp::Ordering;

use super::chart::Class;
use super::mover::Block;
use super::{Behaviours, Cell, Entity, EntityId, EntityState, TileFlags, WORLD_LIMIT, World};
use crate::math::{Aabb, Fx, Vec2};

/// What a ray met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Struck {
    /// A solid tile.
    Tile(Cell),
    /// An entity's box.
    Entity(EntityId),
}

/// The first thing on a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it is.
    pub struck: Struck,
    /// Where the ray touches it.
    pub point: Vec2,
}

/// How far along a segment something is, from 0 to 1. The denominator is positive.
#[derive(Clone, Copy, Debug)]
struct Share {
    numerator: i128,
    denominator: i128,
}

impl Share {
    const START: Self = Self { numerator: 0, denominator: 1 };
    const END: Self = Self { numerator: 1, denominator: 1 };
    /// [`Share::rounded`] of the end. It is finer than any position in the world.
    const WHOLE: i64 = 1 << 40;

    fn compare(self, other: Self) -> Ordering {
        (self.numerator * other.denominator).cmp(&(other.numerator * self.denominator))
    }

    fn rounded(self) -> i64 {
        (self.numerator * i128::from(Self::WHOLE) / self.denominator) as i64
    }
}

/// A segment whose ends are within the world, which keeps every product inside an `i128`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    from: Vec2,
    to: Vec2,
}

impl Segment {
    pub(crate) fn new(from: Vec2, to: Vec2) -> Self {
        let inside = |point: Vec2| point.map(|part| part.within(WORLD_LIMIT));
        Self { from: inside(from), to: inside(to) }
    }

    /// How far along the segment first touches `block`, in [`Share::WHOLE`]ths. A touch at just one
    /// of its ends does not count, so the answer is `None` from either end or from neither.
    pub(crate) fn touch(&self, block: &Block) -> Option<i64> {
        let (mut enter, mut leave) = (Share::START, Share::END);
        // Each side is a function of position that is 0 or more on the block's side of it.
        for (first, last) in block.sides(self.from).into_iter().zip(block.sides(self.to)) {
            let crossing = Share { numerator: first.abs(), denominator: (last - first).abs() };
            match (first < 0, last < 0) {
                (true, true) => return None,
                (true, false) if crossing.compare(enter).is_gt() => enter = crossing,
                (false, true) if crossing.compare(leave).is_lt() => leave = crossing,
                _ => {}
            }
            if enter.numerator == enter.denominator || leave.numerator == 0 {
                return None;
            }
        }
        enter.compare(leave).is_le().then(|| enter.rounded())
    }

    fn point(&self, share: i64) -> Vec2 {
        let (share, whole) = (Fx::from_bits(share), Fx::from_bits(Share::WHOLE));
        self.from + (self.to - self.from).map(|part| part.mul_div(share, whole))
    }

    /// The segment cut into pieces of at most `length`, from its start: the share at the far end
    /// of each, and a box that holds it.
    fn pieces(self, length: Fx) -> impl Iterator<Item = (i64, Aabb)> {
        let size = Aabb::between(self.from, self.to).size();
        let count = i64::from((size.x.max(size.y) / length).ceil().max(1));
        let mut start = self.from;
        (1..=count).map(move |piece| {
            let share = if piece == count { Share::WHOLE } else { Share::WHOLE * piece / count };
            let end = if piece == count { self.to } else { self.point(share) };
            (share, Aabb::between(core::mem::replace(&mut start, end), end).grown(Vec2::int(1, 1)))
        })
    }
}

impl<Role: EntityState> World<Role> {
    /// The first solid tile or `wanted` entity on the way from `from` to `to`.
    ///
    /// Grazing a surface counts, so no ray slips through a seam or between two corners. Only
    /// starting or ending on one does not. Ledges never stop a ray.
    pub fn ray(
        &self,
        from: Vec2,
        to: Vec2,
        wanted: impl Fn(&Entity<Role>) -> bool,
    ) -> Option<RayHit> {
        let segment = Segment::new(from, to);
        let first = self.first_on(segment, |area| self.entities.overlapping(area, &wanted));
        first.map(|(share, struck)| RayHit { struck, point: segment.point(share) })
    }

    /// The first solid tile on a segment, or the first of the entities that are `near` a piece of it, and how far along that is.
    #[inline]
    fn first_on<'a, Near: Iterator<Item = &'a Entity<Role>>>(
        &'a self,
        segment: Segment,
        near: impl Fn(Aabb) -> Near,
    ) -> Option<(i64, Struck)> {
        let mut best: Option<(i64, Struck)> = None;
        for (reached, area) in segment.pieces(self.map.tile_size().length().max(Fx::int(32)) * 4) {
            let mut offer = |block: Block, struck| {
                if let Some(share) = segment.touch(&block)
                    && best.is_none_or(|it| (share, struck) < it)
                {
                    best = Some((share, struck));
                }
            };
            if self.plain_classes(area).is_none_or(|it| it.contains(Class::SOLID)) {
                self.map.cells(area).for_each(|cell| {
                    if let Some(id) = self.map.id_at(cell)
                        && self.map.kind(id).has_any(TileFlags::SOLID)
                    {
                        offer(Block::tile(&self.map, cell, id), Struck::Tile(cell));
                    }
                });
            }
            near(area).for_each(|it| offer(Block::entity(it, true), Struck::Entity(it.id)));
            if best.is_some_and(|(share, _)| share <= reached) {
                break;
            }
        }
        best
    }

    /// Whether no solid tile or solid entity lies between two points. The answer is the same in
    /// both directions. A solid entity that holds one of the points does not block it, so a solid
    /// can see and be seen.
    pub fn line_of_sight(&self, a: Vec2, b: Vec2) -> bool {
        let blocks = |it: &&Entity<Role>| !it.bounds().contains(a) && !it.bounds().contains(b);
        let near = |area| self.overlapping(area, Behaviours::SOLID).filter(blocks);
        self.first_on(Segment::new(a, b), near).is_none()
    }
}
