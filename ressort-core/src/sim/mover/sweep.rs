//! Moving one box among blocks. Nothing here knows of entities or maps.

use super::Block;
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::{Contacts, Side};

/// What a box does when it goes sideways on a slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slopes {
    /// It stops as at a wall.
    Stop,
    /// It rides up.
    Climb,
    /// It rides up, and also down if it started on the ground.
    Follow,
}

/// How a body moves, as far as a sweep cares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) slopes: Slopes,
    /// How far it may be nudged aside to rise past a corner, in pixels.
    pub(super) corner: Fx,
}

/// What a box stands on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Footing {
    Air,
    Firm,
    /// A block too steep to stand on, with room to slide toward this side.
    Steep(Side, Block),
}

/// A box on the move. It starts outside every solid block, and every method keeps it so.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep<'a> {
    pub(super) body: Aabb,
    pub(super) blocks: &'a [Block],
}

/// How many different steep floors one stride can slide over.
const MOST_SLIDES: usize = 4;
/// The step that tries whether there is any way down a steep floor, in pixels.
const PROBE: Fx = Fx::ratio(1, 64);

impl Sweep<'_> {
    /// Goes up, then across, then down, and returns what stopped it. In that order a jump gains
    /// nothing from a slope and a walk never leaves one.
    pub(super) fn stride(&mut self, by: Vec2, style: Style) -> Contacts {
        let stops_dead = style.slopes == Slopes::Stop;
        let mut hit = Contacts::empty();
        if by.y < Fx::ZERO && !self.rise_past_corners(by, style.corner) {
            hit |= Contacts::CEILING;
        }
        if let Some(side) = Side::of(by.x)
            && (hit.is_empty() || !stops_dead)
            && !self.across(side, by.x.abs(), style.slopes)
        {
            hit |= Contacts::wall(side);
        }
        if by.y > Fx::ZERO && (hit.is_empty() || !stops_dead) {
            let left = self.fall(by.y);
            if left > Fx::ZERO {
                hit |= if stops_dead { Contacts::FLOOR } else { self.slide(left) };
            }
        }
        hit
    }

    /// Goes up by at most `distance`, and returns how much of it is left.
    fn rise(&mut self, distance: Fx) -> Fx {
        let room = self.ceilings().map(|block| self.body.min.y - block.area.max.y).min();
        let risen = room.map_or(distance, |room| room.min(distance));
        self.body = self.body.shifted(Vec2::down(-risen));
        distance - risen
    }

    fn ceilings(&self) -> impl Iterator<Item = &Block> {
        let above = |block: &&Block| block.area.max.y <= self.body.min.y;
        self.blocks.iter().filter(above).filter(|block| block.is_solid_in_line_with(&self.body))
    }

    /// Rises by `by.y`, stepping aside by up to `reach` if that clears the ceiling. It never steps
    /// against `by.x`. Returns whether it got all the way.
    fn rise_past_corners(&mut self, by: Vec2, reach: Fx) -> bool {
        let left = self.rise(-by.y);
        if left == Fx::ZERO || reach == Fx::ZERO {
            return left == Fx::ZERO;
        }
        let past = |side: Side| {
            let touching = self.ceilings().filter(|block| block.area.max.y == self.body.min.y);
            let distance = touching.map(|block| block.ahead(&self.body, side).1).max()?;
            let mut trial = *self;
            let works = distance <= reach
                && Side::of(by.x) != Some(-side)
                && trial.across(side, distance, Slopes::Stop)
                && trial.rise(left) == Fx::ZERO;
            works.then_some((distance, trial.body))
        };
        self.body = match (past(Side::Left), past(Side::Right)) {
            (Some((_, body)), None) | (None, Some((_, body))) => body,
            (Some(left), Some(right)) if left.0 < right.0 => left.1,
            (Some(left), Some(right)) if left.0 > right.0 => right.1,
            _ => return false,
        };
        true
    }

    /// Goes down by at most `distance`, and returns how much of it is left.
    pub(super) fn fall(&mut self, distance: Fx) -> Fx {
        let under = self.blocks.iter().filter(|block| block.spans(&self.body));
        let fallen = self.gap_to(under).map_or(distance, |gap| gap.min(distance));
        self.body = self.body.shifted(Vec2::down(fallen));
        distance - fallen
    }

    /// The distance down to the nearest top among `blocks`.
    fn gap_to<'b>(&self, blocks: impl Iterator<Item = &'b Block>) -> Option<Fx> {
        let gaps = blocks.filter_map(|block| Some(block.top(&self.body)? - self.body.max.y));
        gaps.filter(|&gap| gap >= Fx::ZERO).min()
    }

    /// Spends the rest of a fall on sliding down steep floors. Returns `FLOOR` if it came to rest.
    fn slide(&mut self, mut drop: Fx) -> Contacts {
        for _ in 0..MOST_SLIDES {
            match self.footing() {
                Footing::Firm => return Contacts::FLOOR,
                Footing::Air => {}
                Footing::Steep(side, block) => {
                    // Going across for the whole drop would overshoot the bottom of a V.
                    let slid = |drop| self.slid(side, block.run_for(drop), drop);
                    let there = farthest(drop, slid)
                        .filter(|body| body.max.y - self.body.max.y >= PROBE.min(drop));
                    let there = there
                        .or_else(|| self.slid(side, PROBE, (PROBE / 2).min(drop)))
                        .unwrap_or(self.body);
                    drop -= there.max.y - self.body.max.y;
                    self.body = there;
                }
            }
            drop = self.fall(drop);
            if drop == Fx::ZERO {
                break;
            }
        }
        Contacts::SLIDING
    }

    /// The box after going up to `run` toward `side`, if it can then fall all of `drop`.
    fn slid(&self, side: Side, run: Fx, drop: Fx) -> Option<Aabb> {
        let mut trial = *self;
        trial.across(side, run, Slopes::Stop);
        (trial.fall(drop) == Fx::ZERO).then_some(trial.body)
    }

    pub(super) fn footing(&self) -> Footing {
        let mut footing = Footing::Air;
        for block in self.blocks.iter().filter(|block| block.supports(&self.body)) {
            let uphill = match block.uphill() {
                Some(uphill) if block.is_steep_under(&self.body) => uphill,
                _ => return Footing::Firm,
            };
            match footing {
                // Caught between two steep floors.
                Footing::Steep(downhill, _) if downhill == uphill => return Footing::Firm,
                // Of two, the gentler decides, whichever is listed first.
                Footing::Steep(_, other) if other.run_for(Fx::ONE) >= block.run_for(Fx::ONE) => {}
                _ => footing = Footing::Steep(-uphill, *block),
            }
        }
        match footing {
            Footing::Steep(side, _) if self.slid(side, PROBE, PROBE / 2).is_none() => Footing::Firm,
            _ => footing,
        }
    }

    /// Goes sideways by at most `distance`, and returns whether it got all the way.
    ///
    /// The way is cut wherever the box enters or leaves a block's columns. Within one piece, the
    /// same blocks lie above and below it, and each top is one straight line, so checking the end
    /// of the piece checks all of it. Joins need no special case: the box is at each one exactly.
    pub(super) fn across(&mut self, side: Side, mut distance: Fx, slopes: Slopes) -> bool {
        let size = self.body.size();
        while distance > Fx::ZERO {
            // No longer than the box, so that it cannot skip a thin block.
            let mut piece = distance.min(size.x).min(size.y);
            let mut footed = false;
            for block in self.blocks {
                match block.ahead(&self.body, side) {
                    (_, leave) if leave <= Fx::ZERO => {}
                    (enter, _) if enter > Fx::ZERO => piece = piece.min(enter),
                    (_, leave) => {
                        piece = piece.min(leave);
                        footed |= block.top(&self.body) == Some(self.body.max.y)
                            && !block.is_steep_under(&self.body);
                    }
                }
            }
            let start = *self;
            self.body =
                farthest(piece, |part| self.shifted(side, part, slopes)).unwrap_or(self.body);
            let walked = (self.body.min.x - start.body.min.x).abs();
            if footed && slopes == Slopes::Follow {
                let gap = self.gap_to(start.in_line(side)).filter(|&gap| gap <= walked);
                self.body = self.body.shifted(Vec2::down(gap.unwrap_or_default()));
            }
            if walked < piece {
                return false;
            }
            distance -= piece;
        }
        true
    }

    /// The blocks that lie above or below the box as soon as it starts toward `side`.
    fn in_line(&self, side: Side) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| {
            let (enter, leave) = block.ahead(&self.body, side);
            enter <= Fx::ZERO && leave > Fx::ZERO
        })
    }

    /// The box after going `distance` sideways and riding up any gentle slope, if it fits there.
    /// Only a slope whose line is already underfoot lifts it, so no step or ledge ever does.
    fn shifted(&self, side: Side, distance: Fx, slopes: Slopes) -> Option<Aabb> {
        let mut body = self.body.shifted(Vec2::across(distance * side.sign()));
        if slopes != Slopes::Stop {
            let ramps = self.in_line(side).filter(|block| {
                block.uphill() == Some(side) && !block.is_steep() && block.is_below(&self.body)
            });
            let highest = ramps.filter_map(|block| block.top(&body)).min();
            body = body.shifted(Vec2::down(
                highest.map_or(Fx::ZERO, |top| (top - body.max.y).min(Fx::ZERO)),
            ));
        }
        // A block that is being left still counts at the end of the piece, or a box that rides up
        // could cut through the corner of a ceiling.
        let grazed = body.union(&body.shifted(Vec2::across(-Fx::EPSILON * side.sign())));
        let leaving = |block: &Block| !block.spans(&body) && block.area.max.y <= self.body.min.y;
        let blocked = |block: &Block| block.overlaps(if leaving(block) { &grazed } else { &body });
        (!self.blocks.iter().any(blocked)).then_some(body)
    }
}

/// What `attempt` gives for the greatest distance up to `most` that works, found by halving.
fn farthest(most: Fx, attempt: impl Fn(Fx) -> Option<Aabb>) -> Option<Aabb> {
    if let Some(whole) = attempt(most) {
        return Some(whole);
    }
    let (mut works, mut fails) = (Fx::EPSILON, most);
    let mut best = attempt(works)?;
    while fails - works > Fx::EPSILON {
        let middle = (works + fails) / 2;
        match attempt(middle) {
            Some(there) => (works, best) = (middle, there),
            None => fails = middle,
        }
    }
    Some(best)
}
