//! The helicopter as it swings round, from its one drawing. Each upright run of that is taken for a slice of a round body.

use alloc::{vec, vec::Vec};

use ressort_core::art::{Ink, Sprite, SpriteError};
use ressort_core::prelude::*;

/// How wide the body is for its height.
const BEAM: Fx = fx!(0.85);

/// `side`, with its nose turned toward the viewer by `yaw`, about its anchor.
pub(super) fn yawed(side: &Sprite, yaw: Angle) -> Result<Sprite, SpriteError> {
    let (drawn, end, mast) = (&side.frames()[0], side.size().corner(), side.anchor.x);
    let ink = |column, row| drawn.get(Cell::new(column, row)).copied().unwrap_or(Ink::CLEAR);
    let outline = side.palette().iter().min_by_key(|it| it.1.luma()).map_or(Ink::CLEAR, |it| it.0);
    let (cos, sin) = (yaw.cos(), yaw.sin());
    let mut nearest: Grid<Option<(Fx, Ink)>> = Grid::filled(side.size(), None);
    for column in 0..end.x {
        let rows = Vec::from_iter(0..end.y);
        let runs = rows
            .chunk_by(|&a, &b| (ink(column, a) == Ink::CLEAR) == (ink(column, b) == Ink::CLEAR));
        for run in runs.filter(|it| ink(column, it[0]) != Ink::CLEAR) {
            let radius = Fx::ratio(run.len() as i32, 2);
            for &row in run.iter().filter(|&&it| ink(column, it) != outline || run.len() < 4) {
                let up = Fx::int(row - run[0]) + fx!(0.5) - radius;
                let (along, half) = (
                    Fx::int(column - mast),
                    (((radius - up) * (radius + up)).sqrt() * BEAM).floor(),
                );
                for across in (-half..=half).map(Fx::int) {
                    let (x, depth) = (along * cos - across * sin, along * sin + across * cos);
                    if let Some(seen) = nearest.get_mut(Cell::new(mast + x.round(), row)) {
                        *seen = (*seen).max(Some((depth, ink(column, row))));
                    }
                }
            }
        }
    }
    let seen = |cell: Cell| nearest.get(cell).copied().flatten().map(|it| it.1);
    let pixels = Grid::from_fn(side.size(), |cell| {
        let is_edge = [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .iter()
            .any(|&(x, y)| seen(cell.offset(x, y)).is_some_and(|it| it != outline));
        seen(cell).unwrap_or(if is_edge { outline } else { Ink::CLEAR })
    });
    let mut sprite = Sprite::new(&*side.name, side.palette().clone(), vec![pixels])?;
    sprite.anchor = side.anchor;
    Ok(sprite)
}
