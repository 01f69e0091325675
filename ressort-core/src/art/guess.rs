//! A first rig, from the outline of a drawing.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::pixels::Bounds;
use super::{Ink, Part, Rig, Shape, Sprite};
use crate::math::{Fx, Point, Vec2};
use crate::sim::Cell;

/// The runs of opaque pixels in each row of a drawing.
struct Outline {
    rows: Vec<Vec<Range<i32>>>,
    top: i32,
    height: i32,
}

impl Outline {
    fn of(sprite: &Sprite) -> Self {
        let runs = |row: &[Ink]| {
            let mut end = 0;
            let runs =
                row.chunk_by(|a, b| a.slot().is_some() == b.slot().is_some()).filter_map(|run| {
                    end += run.len() as i32;
                    run[0].slot().map(|_| end - run.len() as i32..end)
                });
            runs.collect()
        };
        let opaque = sprite.frames()[0].iter().filter(|it| *it.1 != Ink::CLEAR).map(|it| it.0);
        let (top, bottom) = Bounds::of(opaque).map_or((0, 0), |it| (it.first.row, it.last.row));
        Self { rows: sprite.frames()[0].rows().map(runs).collect(), top, height: bottom + 1 - top }
    }

    /// The row that is so many percent of the way down.
    fn at(&self, percent: i32) -> i32 {
        self.top + self.height * percent / 100
    }

    fn runs(&self, row: i32) -> &[Range<i32>] {
        self.rows.get(row as usize).map_or(&[], |it| it)
    }

    /// The longest run of a row.
    fn trunk(&self, row: i32) -> Range<i32> {
        self.runs(row).iter().max_by_key(|it| it.len()).cloned().unwrap_or_default()
    }

    /// The row that is narrowest beside what is above and below it.
    fn neck(&self) -> i32 {
        let widest =
            |rows: Range<i32>| rows.map(|it| self.trunk(it).len() as i32).max().unwrap_or(0);
        let pinch = |row: i32| {
            widest(self.top..row).min(widest(row..row + self.height / 5))
                - self.trunk(row).len() as i32
        };
        let nearness = |row: i32| -(row - self.at(25)).abs();
        (self.at(15)..self.at(64))
            .filter(|&it| pinch(it) > 0)
            .max_by_key(|&it| (4 * pinch(it) + nearness(it) * 4 / self.height.max(4), -it))
            .unwrap_or(self.at(22))
    }

    /// The gap between the legs, from the feet up: its middle in each row, and the runs on either side.
    fn gap(&self) -> Vec<(Point, [Range<i32>; 2])> {
        let mut path: Vec<(Point, [Range<i32>; 2])> = Vec::new();
        for row in (self.at(45)..self.at(100)).rev() {
            let pairs = self.runs(row).windows(2).map(|it| [it[0].clone(), it[1].clone()]);
            let goes_on = |[left, right]: &[Range<i32>; 2]| {
                path.last().is_none_or(|(_, below)| {
                    left.end <= below[1].start && right.start >= below[0].end
                })
            };
            match pairs.filter(goes_on).max_by_key(|[left, right]| left.len().min(right.len())) {
                Some(pair) => path.push((Point::new((pair[0].end + pair[1].start) / 2, row), pair)),
                // One foot may be higher, or the two may touch.
                None if path.is_empty() && row > self.at(85) => {}
                None => break,
            }
        }
        path
    }
}

fn middle(run: &Range<i32>) -> Fx {
    Fx::ratio(run.start + run.end, 2)
}

impl Rig {
    /// A rig to correct, for a figure that faces right: a torso, a head, two legs, and each arm that stands clear of the body.
    pub fn guess(sprite: &Sprite) -> Self {
        let (outline, end, mut rig) =
            (Outline::of(sprite), sprite.size().corner(), Self::new(&*sprite.name, sprite.size()));
        let (neck, gap) = (outline.neck(), outline.gap());
        // A large head leaves little room for legs.
        let usual = if neck > outline.at(40) { outline.at(84) } else { outline.at(60) };
        let (crotch, sides) = gap.last().cloned().unwrap_or_else(|| {
            let (row, run) = (outline.at(85), outline.trunk(outline.at(85)));
            (
                Point::new(middle(&run).floor(), row),
                [run.start..middle(&run).floor(), middle(&run).floor()..run.end],
            )
        });
        let (hips, feet) =
            (usual.min(crotch.y - 1).max(neck + 1), gap.first().map_or(crotch, |it| it.0));
        let pelvis = outline.trunk(hips);
        let pelvis = pelvis.start.max(sides[0].start - 3)..pelvis.end.min(sides[1].end + 3);
        let part = |name: &str, shape, pivot, z, is_on_torso: bool| Part {
            z,
            parent: is_on_torso.then(|| "torso".into()),
            ..Part::new(name, Some(shape), pivot)
        };

        let legs = [(pelvis.start, 0), (pelvis.end, end.x)].map(|(hip, edge)| {
            let low = (crotch.y + end.y) / 2;
            let corners = [
                (hip, hips),
                (middle(&pelvis).floor(), hips),
                (crotch.x, crotch.y),
                (feet.x, feet.y),
                (feet.x, end.y),
                (edge, end.y),
                (edge, low),
                (hip, crotch.y),
            ];
            (
                Shape::Polygon(corners.map(|(x, y)| Point::new(x, y)).into()),
                Vec2::new((Fx::int(hip) + middle(&pelvis)) / 2, Fx::int(hips + 1)),
            )
        });
        let light = |shape: &Shape| {
            let cells = Bounds { first: Cell::new(0, hips), last: Cell::from(end) }
                .cells()
                .filter(|&it| shape.contains(it));
            let (sum, count) = cells
                .filter_map(|it| sprite.color_at(0, it))
                .fold((0, 0), |(sum, count), it| (sum + u64::from(it.luma()), count + 1));
            sum / count.max(1)
        };
        let names = if light(&legs[0].0) >= light(&legs[1].0) {
            ["leg_front", "leg_back"]
        } else {
            ["leg_back", "leg_front"]
        };
        let mut torso = part(
            "torso",
            Shape::Box { min: Point::new(0, neck), max: end },
            Vec2::new(middle(&pelvis), Fx::int(hips)),
            3,
            false,
        );
        torso.minus = vec!["leg_front".into(), "leg_back".into()];
        let head = Shape::Box { min: Point::ZERO, max: Point::new(end.x, neck + 1) };
        rig.parts = vec![
            torso,
            part("head", head, Vec2::new(middle(&outline.trunk(neck)), Fx::int(neck + 1)), 4, true),
        ];
        for (name, (shape, pivot)) in names.into_iter().zip(legs) {
            rig.parts.push(part(
                name,
                shape,
                pivot,
                if name == "leg_front" { 2 } else { 1 },
                false,
            ));
        }

        for (name, z, is_left) in [("arm_front", 5, true), ("arm_back", 0, false)] {
            let apart = |row: i32| {
                let (run, trunk) = (
                    if is_left { outline.runs(row).first() } else { outline.runs(row).last() }?,
                    outline.trunk(row),
                );
                (if is_left { run.end < trunk.start } else { run.start > trunk.end })
                    .then(|| [Cell::new(run.start, row), Cell::new(run.end - 1, row)])
            };
            let cells = Vec::from_iter((neck + 2..crotch.y).filter_map(apart).flatten());
            let Some(Bounds { first, last }) =
                Bounds::of(cells.iter().copied()).filter(|_| cells.len() as i32 >= hips - neck)
            else {
                continue;
            };
            let (min, max) =
                (Point::new(first.column, neck + 1), Point::new(last.column + 1, last.row + 1));
            rig.parts.push(part(
                name,
                Shape::Box { min, max },
                Vec2::new(middle(&(cells[0].column..cells[1].column + 1)), Fx::int(neck + 3)),
                z,
                true,
            ));
            rig.parts[0].minus.push(name.into());
        }
        rig
    }
}
