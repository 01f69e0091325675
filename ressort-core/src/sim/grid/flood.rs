//! Routing: one search from the destination serves every walker.

use alloc::vec::Vec;

use super::{Cell, Grid};
use crate::math::{Scratch, Size};
use crate::state;

state! {
    /// Which cells are one step apart.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Neighbours {
        /// Those that share a side.
        #[default]
        Four,
        /// Also those that share a corner, where both cells beside that corner are open.
        Eight,
    }

    /// The steps from every cell to the nearest destination, found by a breadth-first search.
    ///
    /// Any number of walkers reach a destination by taking [`Flood::downhill`] again and again, and
    /// no dead end can trap them. A flood is [`State`](crate::math::State), so a game can keep one.
    ///
    /// ```
    /// use ressort_core::sim::{Cell, Flood, Grid, Neighbours};
    ///
    /// let maze = Grid::from_rows([".#.", ".#.", "..."], '.');
    /// let mut flood = Flood::new(Neighbours::Four);
    /// flood.fill(maze.size(), [Cell::new(2, 0)], |cell| maze.get(cell) == Some(&'.'));
    /// assert_eq!(flood.distance(Cell::new(0, 0)), Some(6));
    /// assert_eq!(flood.downhill(Cell::new(0, 0)), Some(Cell::new(0, 1)));
    /// ```
    #[derive(Clone, Debug, Default)]
    pub struct Flood {
        neighbours: Neighbours,
        distances: Grid<u32>,
        queue: Scratch<Vec<Cell>>,
    }
}

const UNREACHED: u32 = u32::MAX;
/// Sides come before corners, so a walker goes straight where it can.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

impl Neighbours {
    /// The cells that a walker in `cell` can step to.
    fn of(self, cell: Cell, open: impl Fn(Cell) -> bool) -> impl Iterator<Item = Cell> {
        let count = if self == Self::Four { 4 } else { 8 };
        STEPS[..count].iter().filter_map(move |&(columns, rows)| {
            let straight = columns == 0 || rows == 0;
            let clear = straight || open(cell.offset(columns, 0)) && open(cell.offset(0, rows));
            Some(cell.offset(columns, rows)).filter(|&next| clear && open(next))
        })
    }
}

impl Flood {
    /// A flood that reaches nowhere yet.
    pub fn new(neighbours: Neighbours) -> Self {
        Self { neighbours, ..Self::default() }
    }

    /// Searches a grid of `size` outward from `destinations`, through the cells that are `open`.
    /// A destination that is not open is left out. Filling again reuses the memory.
    pub fn fill(
        &mut self,
        size: Size,
        destinations: impl IntoIterator<Item = Cell>,
        open: impl Fn(Cell) -> bool,
    ) {
        let open = |cell: Cell| size.offset(cell.column, cell.row).is_some() && open(cell);
        self.distances.size = size;
        self.distances.cells.clear();
        self.distances.cells.resize(size.area(), UNREACHED);
        for destination in destinations.into_iter().filter(|&cell| open(cell)) {
            self.reach(destination, 0);
        }
        let mut done = 0;
        while let Some(&cell) = self.queue.0.get(done) {
            let further = self.distance(cell).map_or(UNREACHED, |steps| steps + 1);
            self.neighbours.of(cell, open).for_each(|next| self.reach(next, further));
            done += 1;
        }
        self.queue.0.clear();
    }

    fn reach(&mut self, cell: Cell, steps: u32) {
        if let Some(distance @ &mut UNREACHED) = self.distances.get_mut(cell) {
            *distance = steps;
            self.queue.0.push(cell);
        }
    }

    /// The steps from `cell` to the nearest destination, or `None` if there is no way.
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.distances.get(cell).copied().filter(|&steps| steps != UNREACHED)
    }

    /// The neighbour that is one step nearer. `None` at a destination, or if there is no way.
    pub fn downhill(&self, cell: Cell) -> Option<Cell> {
        let nearer = self.distance(cell)?.checked_sub(1);
        // Beside a reached cell, the open cells are exactly the reached ones.
        let mut steps = self.neighbours.of(cell, |next| self.distance(next).is_some());
        steps.find(|&next| self.distance(next) == nearer)
    }

    /// The cells after `from` on a shortest way, ending with the destination.
    pub fn route(&self, from: Cell) -> impl Iterator<Item = Cell> {
        core::iter::successors(self.downhill(from), |&cell| self.downhill(cell))
    }
}
