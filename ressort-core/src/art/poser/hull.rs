//! Convex outlines of sets of pixels.

use alloc::vec::Vec;

use crate::sim::Cell;

/// The corner pixels of the least convex shape around some pixels, clockwise.
#[derive(Clone, Debug, Default)]
pub(super) struct Hull(pub(super) Vec<Cell>);

/// Positive if `point` is on the clockwise side of the line from `a` to `b`.
fn side(a: Cell, b: Cell, point: Cell) -> i64 {
    let span = |from: i32, to: i32| i64::from(to) - i64::from(from);
    span(a.column, b.column) * span(a.row, point.row)
        - span(a.row, b.row) * span(a.column, point.column)
}

impl Hull {
    pub(super) fn of(cells: &[Cell]) -> Self {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        let mut corners: Vec<Cell> = Vec::new();
        for _ in 0..2 {
            let start = corners.len();
            for &cell in &cells {
                while corners.len() >= start + 2
                    && side(corners[corners.len() - 2], corners[corners.len() - 1], cell) <= 0
                {
                    corners.pop();
                }
                corners.push(cell);
            }
            corners.truncate(corners.len() - usize::from(cells.len() > 1));
            cells.reverse();
        }
        Self(corners)
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0.len() > 2
            && self
                .0
                .iter()
                .zip(self.0.iter().cycle().skip(1))
                .all(|(&a, &b)| side(a, b, cell) >= 0)
    }
}
