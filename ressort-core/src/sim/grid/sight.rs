//! Sight lines between cells.

use core::cmp::Ordering;

use super::Cell;

/// Whether the straight line between the centres of two cells is free of `opaque` cells.
///
/// The two ends themselves never block. Where the line passes exactly through a corner, it is
/// blocked only if both cells beside that corner are opaque. The answer is the same from either
/// end, and in a mirror.
///
/// ```
/// use ressort_core::sim::{Cell, Grid, sight_line};
///
/// let room = Grid::from_rows(["...", ".#.", "..."], '.');
/// let wall = |cell| room.get(cell) == Some(&'#');
/// assert!(sight_line(Cell::new(0, 0), Cell::new(2, 0), wall));
/// assert!(!sight_line(Cell::new(0, 0), Cell::new(2, 2), wall));
/// ```
pub fn sight_line(from: Cell, to: Cell, opaque: impl Fn(Cell) -> bool) -> bool {
    let (across, down) = (from.column.abs_diff(to.column), from.row.abs_diff(to.row));
    let (right, below) = (to.column.cmp(&from.column) as i32, to.row.cmp(&from.row) as i32);
    let mut cell = from;
    while cell != to {
        // The next column's edge is (2·columns + 1) / (2·across) of the way along, and the next
        // row's likewise. Cross-multiplying compares them exactly.
        let (columns, rows) = (cell.column.abs_diff(from.column), cell.row.abs_diff(from.row));
        let column_edge = (2 * u128::from(columns) + 1) * u128::from(down);
        let row_edge = (2 * u128::from(rows) + 1) * u128::from(across);
        let (beside, under) = (cell.offset(right, 0), cell.offset(0, below));
        cell = match column_edge.cmp(&row_edge) {
            Ordering::Less => beside,
            Ordering::Greater => under,
            Ordering::Equal if opaque(beside) && opaque(under) => return false,
            Ordering::Equal => cell.offset(right, below),
        };
        if cell != to && opaque(cell) {
            return false;
        }
    }
    true
}
