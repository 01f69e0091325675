//! What can be done for a drawing that has no rig.

use alloc::vec::Vec;

use super::{Curve, Move, curve, wrapped};
use crate::art::pixels::Bounds;
use crate::art::poser::{Affine, centre};
use crate::art::retime::phase;
use crate::art::{Cel, Ink, Motion, Part, Puppet, Rig, Shape, Sprite};
use crate::math::{Fx, Point, Vec2};
use crate::sim::Cell;
use crate::{Diagnostic, fx};

/// The share of a figure's height, in percent, that is taken to be above its hips.
const ABOVE_THE_HIPS: i32 = 62;

fn opaque(sprite: &Sprite) -> impl Iterator<Item = Cell> {
    sprite.frames()[0].iter().filter(|&(_, &ink)| ink != Ink::CLEAR).map(|(cell, _)| cell)
}

/// A guess: a torso over two halves that stand in for legs, parted where the fewest pixels are.
pub(in crate::art) fn plain_rig(sprite: &Sprite) -> Rig {
    let (end, mut rig) = (sprite.size().corner(), Rig::new("", sprite.size()));
    let Bounds { first, last } = Bounds::of(opaque(sprite))
        .unwrap_or(Bounds { first: Cell::default(), last: Cell::default() });
    let hips = first.row + (last.row + 1 - first.row) * ABOVE_THE_HIPS / 100;
    let mut columns: Vec<i32> =
        opaque(sprite).filter(|cell| cell.row >= hips).map(|cell| cell.column).collect();
    columns.sort_unstable();
    let quantile =
        |percent: usize| columns.get(columns.len() * percent / 100).copied().unwrap_or(0);
    let filled = |column: i32| {
        columns.partition_point(|&other| other <= column)
            - columns.partition_point(|&other| other < column)
    };
    let parting = (quantile(35)..=quantile(65))
        .min_by_key(|&column| (filled(column), column.abs_diff(quantile(50))))
        .unwrap_or(0);

    let mut add = |name: &str, min: Point, max: Point, pivot: Point| {
        rig.parts.push(Part::new(name, Some(Shape::Box { min, max }), pivot.into()))
    };
    add("right", Point::new(parting, hips), end, Point::new(quantile(75), hips));
    add("left", Point::new(0, hips), Point::new(parting, end.y), Point::new(quantile(25), hips));
    add("torso", Point::ZERO, Point::new(end.x, hips), Point::new(parting, hips));
    rig
}

/// A walk or a run for a `puppet` on a [`plain_rig`]: each leg is sheared out of its hip, and the
/// body dips as they part. The table has only its timing and its travel.
pub(in crate::art) fn shear_walk(
    puppet: &Puppet,
    kind: Move,
    frames: usize,
) -> Result<(Motion, Vec<Cel>), Diagnostic> {
    const FORWARD: Curve = &[(0, 100), (50, -100), (100, 100)];
    const LIFT: Curve = &[(0, 0), (50, 0), (68, 100), (82, 100), (100, 0)];
    let (skeleton, mut motion) =
        (puppet.skeleton(), Motion::new(kind.name(), frames, kind.fps(), true)?);
    let legs: Vec<_> =
        ["left", "right"].into_iter().flat_map(|name| skeleton.driven_by(name)).collect();
    let hips = skeleton[legs[0]].pivot.y;
    let sole = legs
        .iter()
        .flat_map(|&leg| puppet.corners(leg))
        .map(|corner| corner.y)
        .max()
        .unwrap_or(hips);
    let (length, middle) = (
        (sole - hips + centre(Cell::default()).y).max(Fx::ONE),
        (skeleton[legs[0]].pivot.x + skeleton[legs[1]].pivot.x) / 2,
    );
    let step =
        Fx::int((length * if kind == Move::Run { fx!(0.27) } else { fx!(0.2) }).round().max(1) * 2);
    motion.set_travel(
        alloc::vec![(step * 400 / frames as i32).round().min(*Motion::DISTANCES.end()); frames],
    )?;

    let draw = |frame: usize| {
        let phase = phase(frame, frames, true, Fx::ONE);
        let dip = Fx::int((curve(FORWARD, phase).abs() * (length / 16).max(fx!(0.75))).round())
            .min(length / 4);
        let mut maps = alloc::vec![Affine { origin: Vec2::down(dip), ..Affine::IDENTITY }; skeleton.ids().count()];
        for (&leg, late) in legs.iter().zip([Fx::ZERO, fx!(0.5)]) {
            let (phase, inward) = (wrapped(phase + late), middle - skeleton[leg].pivot.x);
            let at_the_hip = Vec2::new(Fx::int((inward / 2).round()), dip);
            let at_the_sole = Vec2::new(
                inward + curve(FORWARD, phase) * step,
                -curve(LIFT, phase) * (length / 7).max(Fx::ONE),
            );
            let down = Vec2::int(0, 1) + (at_the_sole - at_the_hip) / length;
            maps[leg.index()] = Affine {
                origin: Vec2::down(hips) + at_the_hip - down * hips,
                down,
                ..Affine::IDENTITY
            };
        }
        puppet.draw_mapped(&maps).map(|(cel, _)| cel)
    };
    Ok((motion, Cel::collect((0..frames).map(draw))?))
}
