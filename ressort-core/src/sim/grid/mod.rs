//! Grids of cells, with routing and sight lines over them.

mod flood;
mod sight;

use alloc::{vec, vec::Vec};
use core::fmt::{self, Write};

pub use flood::{Flood, Neighbours};
pub use sight::sight_line;

use crate::math::{Point, Size};
use crate::state;

state! {
    /// A column and a row, counted from the top left.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Cell {
        /// To the right.
        pub column: i32,
        /// Downward.
        pub row: i32,
    }

    /// One value for each cell of a rectangle.
    ///
    /// ```
    /// use ressort_core::sim::{Cell, Grid};
    ///
    /// let room = Grid::from_rows(["###", "#"], '.');
    /// assert_eq!(room.get(Cell::new(2, 1)), Some(&'.'));
    /// assert_eq!(room.get(Cell::new(3, 1)), None);
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Grid<T> {
        size: Size,
        cells: Vec<T>,
    }
}

impl Cell {
    /// A cell from its parts.
    #[inline]
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// The cell that is `columns` to the right and `rows` below.
    #[must_use]
    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.column.saturating_add(columns), self.row.saturating_add(rows))
    }
}

impl From<Point> for Cell {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}

fn cells_of(size: Size) -> impl Iterator<Item = Cell> {
    let end = size.corner();
    (0..end.y).flat_map(move |row| (0..end.x).map(move |column| Cell::new(column, row)))
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self::whole(size, vec![value; size.area()])
    }

    /// A grid with `value(cell)` in each cell, asked row by row.
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(cells_of(size).map(value));
        Self::whole(size, cells)
    }

    /// A grid of `cells`, given row by row, or `None` if there are too many or too few.
    pub fn from_vec(size: Size, cells: Vec<T>) -> Option<Self> {
        (cells.len() == size.area()).then(|| Self::whole(size, cells))
    }

    /// All grids with no cells are the same grid.
    fn whole(size: Size, cells: Vec<T>) -> Self {
        Self { size: if cells.is_empty() { Size::default() } else { size }, cells }
    }

    /// Columns and rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value in `cell`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.cells.get(self.size.offset(cell.column, cell.row)?)
    }

    /// The value in `cell` to change, or `None` outside the grid.
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        self.cells.get_mut(self.size.offset(cell.column, cell.row)?)
    }

    /// Every value, row by row.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(usize::from(self.size.width).max(1))
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        cells_of(self.size).zip(&self.cells)
    }

    /// A grid of the same size with `change` applied to each value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(change).collect() }
    }

    /// Keeps only the cells where these `columns` and `rows` cross, in the same memory. Both rise.
    #[cfg(feature = "studio")]
    pub(crate) fn keep(
        &mut self,
        columns: impl IntoIterator<Item = i32>,
        rows: impl IntoIterator<Item = i32>,
    ) {
        let (mut across, mut down) =
            (vec![false; self.size.width.into()], vec![false; self.size.height.into()]);
        columns.into_iter().for_each(|column| across[column as usize] = true);
        rows.into_iter().for_each(|row| down[row as usize] = true);
        let mut kept =
            cells_of(self.size).map(|it| across[it.column as usize] && down[it.row as usize]);
        self.cells.retain(|_| kept.next() == Some(true));
        self.cells.shrink_to_fit();
        let count = |lines: &[bool]| lines.iter().filter(|&&is_kept| is_kept).count() as u16;
        *self =
            Self::whole(Size::new(count(&across), count(&down)), core::mem::take(&mut self.cells));
    }

    /// Takes away the rows from `row` down, and frees their memory.
    #[cfg(feature = "studio")]
    pub(crate) fn truncate(&mut self, row: u16) {
        self.size.height = row;
        self.cells.truncate(self.size.area());
        self.cells.shrink_to_fit();
    }

    pub(crate) fn try_map<U, E>(
        &self,
        mut change: impl FnMut(Cell, &T) -> Result<U, E>,
    ) -> Result<Grid<U>, E> {
        let cells =
            self.iter().map(|(cell, value)| change(cell, value)).collect::<Result<_, E>>()?;
        Ok(Grid { size: self.size, cells })
    }
}

impl<T> Default for Grid<T> {
    /// The grid with no cells.
    fn default() -> Self {
        Self { size: Size::default(), cells: Vec::new() }
    }
}

impl Grid<char> {
    /// A picture from its rows. Short rows are filled up with `padding`, and anything past 65,535
    /// columns or rows is left out.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>, padding: char) -> Self {
        let rows: Vec<&str> = rows.into_iter().take(u16::MAX.into()).collect();
        let longest = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let size = Size::new(u16::try_from(longest).unwrap_or(u16::MAX), rows.len() as u16);
        let mut cells = Vec::with_capacity(size.area());
        for row in rows {
            cells.extend(row.chars().chain(core::iter::repeat(padding)).take(size.width.into()));
        }
        Self::whole(size, cells)
    }
}

impl fmt::Display for Grid<char> {
    /// One line for each row.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().flat_map(|row| row.iter().chain(&['\n'])).try_for_each(|&c| f.write_char(c))
    }
}
