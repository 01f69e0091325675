//! The way through a map, in the moves that the player has.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;

use ressort_core::prelude::*;
use ressort_core::sim::TileMap;

use crate::rules::Body;

/// The most cells that one search looks at.
const MOST_CELLS: usize = 20_000;
/// How many tiles a leap gets up, and how many a hop gets across.
const LEAP_ROWS: i32 = 3;
const HOP_COLUMNS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Walk(Side),
    Hop(Side),
    Up,
    Down,
    Drop,
    Leap,
}

pub(super) struct Terrain<'a>(pub(super) &'a TileMap);

impl Terrain<'_> {
    /// The first move on a way with the fewest from `start` to any of `goals`.
    pub(super) fn first_move(&self, start: Cell, goals: &[Cell]) -> Option<Move> {
        let mut seen = BTreeSet::from([start]);
        let mut queue = VecDeque::from([(start, None)]);
        while let Some((cell, first)) = queue.pop_front().filter(|_| seen.len() < MOST_CELLS) {
            if goals.contains(&cell) {
                return first;
            }
            let fresh = self.moves(cell).into_iter().filter(|&(_, next)| seen.insert(next));
            queue.extend(fresh.map(|(step, next)| (next, first.or(Some(step)))));
        }
        None
    }

    /// The cell that a body stands in. At the edge of a drop, that is the one that holds it up.
    pub(super) fn cell_of(&self, body: &Body) -> Cell {
        let ankle = body.feet() - Vec2::down(Fx::EPSILON);
        let [middle, left, right] = [0, -1, 1]
            .map(|side| self.0.cell_at(ankle + Vec2::across((body.half().x - Fx::EPSILON) * side)));
        let on_ladder = body.stance() == Stance::Climbing;
        let holds = |&cell: &Cell| {
            if on_ladder { self.is(cell, TileFlags::LADDER) } else { self.has_floor(cell) }
        };
        [middle, left, right].into_iter().find(holds).unwrap_or(middle)
    }

    fn moves(&self, cell: Cell) -> Vec<(Move, Cell)> {
        let mut moves = Vec::new();
        let mut offer = |step, next: Option<Cell>| moves.extend(next.map(|next| (step, next)));
        let (above, below) = (cell.offset(0, -1), cell.offset(0, 1));
        offer(Move::Up, (self.is(cell, TileFlags::LADDER) && self.is_open(above)).then_some(above));
        offer(Move::Down, self.is(below, TileFlags::LADDER).then_some(below));
        if !self.has_floor(cell) {
            return moves;
        }
        for side in [Side::Left, Side::Right] {
            let ahead = |columns: i32, rows| cell.offset(columns * side.sign(), rows);
            let uphill = self.is_slope(cell) && !self.is_open(ahead(1, 0));
            offer(Move::Walk(side), self.landing(ahead(1, -i32::from(uphill))));
            let clear = |columns| (0..=columns).all(|column| self.is_open(ahead(column, -1)));
            if !self.is_open(ahead(1, 0)) && clear(1) && self.has_floor(ahead(1, -1)) {
                offer(Move::Hop(side), Some(ahead(1, -1)));
            } else if self.landing(ahead(1, 0)) != Some(ahead(1, 0)) && clear(HOP_COLUMNS) {
                offer(Move::Hop(side), self.landing(ahead(HOP_COLUMNS, 0)));
            }
        }
        offer(Move::Drop, self.landing(below).filter(|_| self.is(below, TileFlags::LEDGE)));
        let overhead =
            (1..=LEAP_ROWS).map(|rows| cell.offset(0, -rows)).take_while(|&up| self.is_open(up));
        offer(Move::Leap, overhead.filter(|&up| self.has_floor(up)).last());
        moves
    }

    /// Where a body that enters `cell` comes to stand, unless it would burn or fall out.
    fn landing(&self, cell: Cell) -> Option<Cell> {
        let fall = (cell.row..self.0.size().height.into()).map(|row| Cell::new(cell.column, row));
        fall.take_while(|&cell| self.is_open(cell)).find(|&cell| self.has_floor(cell))
    }

    fn has_floor(&self, cell: Cell) -> bool {
        let below = cell.offset(0, 1);
        self.is_open(cell)
            && (self.is_slope(cell) || self.is(below, TileFlags::GROUND) && !self.is_slope(below))
    }

    fn is_open(&self, cell: Cell) -> bool {
        (0..self.0.size().width.into()).contains(&cell.column)
            && (self.is_slope(cell) || !self.is(cell, TileFlags::SOLID | TileFlags::HAZARD))
    }

    fn is_slope(&self, cell: Cell) -> bool {
        self.0.tile(cell).floor.is_some()
    }

    fn is(&self, cell: Cell, flags: TileFlags) -> bool {
        self.0.tile(cell).is(flags)
    }
}
