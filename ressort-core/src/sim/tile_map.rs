//! The tiles of a running world.

use alloc::{format, string::ToString, sync::Arc, vec::Vec};
use core::ops::Range;

use super::chart::{Chart, Class};
use super::scene::Atlas;
use super::{Cell, Floor, Grid, Scene, Tile, TileSize};
use crate::math::{Aabb, Digest, Fx, Point, Reader, Size, State, Vec2, Visitor, share};
use crate::{Diagnostic, state};

state! {
    /// A position in the list of a scene's kinds of tile.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct TileId(u8);

    #[derive(Clone, Copy, Debug)]
    struct Edit {
        offset: u32,
        tile: TileId,
    }

    /// The map: the scene's tiles, which snapshots share, under a short list of those that have
    /// changed in play.
    ///
    /// Its left and right edges are walls of any height, the sky is open, and so is the bottom. A
    /// scene with no tiles has no edges.
    #[derive(Clone, Debug)]
    pub struct TileMap {
        drawn: Arc<Drawn>,
        edits: Edits,
    }
}

/// The cells that are not as they were drawn.
#[derive(Clone, Debug, Default)]
struct Edits {
    /// Sorted by offset.
    list: Vec<Edit>,
    /// A bit for each few offsets, wrapped around, that is set if one of those has been edited. It is only a cache.
    blots: Vec<u64>,
    /// The same for each row of the map. They wrap around too.
    rows: u64,
    /// All that they may have. That is a cache too.
    classes: Class,
}

impl Edits {
    const WORDS: usize = 64;
    const BLOT: usize = 4;

    #[inline]
    fn bit(offset: usize) -> (usize, u64) {
        let blot = offset / Self::BLOT;
        (blot / 64 % Self::WORDS, 1 << (blot % 64))
    }

    fn blot(&mut self, offset: usize) {
        self.blots.resize(Self::WORDS, 0);
        let (word, bit) = Self::bit(offset);
        self.blots[word] |= bit;
    }

    #[inline]
    fn find(&self, offset: usize) -> Result<usize, usize> {
        self.list.binary_search_by_key(&(offset as u32), |edit| edit.offset)
    }

    /// Whether none has been from the `first` row to the `last`.
    #[inline]
    fn spare(&self, [first, last]: [usize; 2]) -> bool {
        self.rows == 0
            || first + self.rows.rotate_right(first as u32).trailing_zeros() as usize > last
    }

    #[inline]
    fn is_blotted(&self, offset: usize) -> bool {
        let (word, bit) = Self::bit(offset);
        self.blots.get(word).is_some_and(|it| it & bit != 0)
    }

    #[inline]
    fn tile(&self, offset: usize) -> Option<TileId> {
        self.is_blotted(offset).then(|| self.find(offset).ok())?.map(|found| self.list[found].tile)
    }
}

impl State for Edits {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        self.list.visit(visitor);
    }

    fn restore(&mut self, saved: &Self) {
        self.list.restore(&saved.list);
        self.blots.clone_from(&saved.blots);
        (self.rows, self.classes) = (saved.rows, saved.classes);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let mut edits = Self { list: Vec::read(reader)?, ..Self::default() };
        if !edits.list.is_empty() {
            (edits.rows, edits.classes) = (u64::MAX, Class::all());
        }
        (0..edits.list.len()).for_each(|it| edits.blot(edits.list[it].offset as usize));
        Ok(edits)
    }
}

#[derive(Debug)]
struct Drawn {
    tile_size: TileSize,
    kinds: Vec<(char, Tile)>,
    cells: Grid<TileId>,
    chart: Chart,
    is_top_down: bool,
    /// Of its scene.
    digest: Digest,
}

impl State for Arc<Drawn> {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        self.digest.visit(visitor);
    }

    fn restore(&mut self, saved: &Self) {
        share(self, saved);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Atlas::read_site(reader)?.map.drawn.clone())
    }
}

impl TileMap {
    pub(crate) fn new(
        scene: &Scene,
        digest: Digest,
        is_top_down: bool,
    ) -> Result<Self, Diagnostic> {
        let standard = |&symbol: &char| Some((symbol, Tile::standard(symbol, scene.tile)?));
        let mut kinds: Vec<(char, Tile)> = Tile::SYMBOLS.iter().filter_map(standard).collect();
        for legend in &scene.legend {
            let in_range = |height: Fx| height.clamp(*Floor::HEIGHT.start(), *Floor::HEIGHT.end());
            let mut tile = legend.tile;
            tile.floor =
                tile.floor.map(|f| Floor { left: in_range(f.left), right: in_range(f.right) });
            match kinds.iter().position(|&(symbol, _)| symbol == legend.symbol) {
                Some(known) => kinds[known].1 = tile,
                None if kinds.len() <= usize::from(u8::MAX) => kinds.push((legend.symbol, tile)),
                None => {
                    let problem =
                        "a scene has at most 256 kinds of tile, the standard ones included";
                    return Err(Diagnostic::new(problem, "remove a `legend`").at(legend.origin));
                }
            }
        }
        let most = Scene::MAX_MAP;
        let size = scene.tiles.size();
        if size.width > most.width || size.height > most.height {
            return Err(Diagnostic::new(
                format!("the map is {size}"),
                format!("keep it within {most}"),
            ));
        }
        let cells = scene.tiles.try_map(|cell, &symbol| {
            id_of(&kinds, symbol).ok_or_else(|| {
                let fix = format!("define it with `legend {symbol} flags=…`");
                Diagnostic::new(format!("unknown tile `{symbol}` at {cell}"), fix)
            })
        })?;
        let chart = Chart::new(&cells.map(|id| id.0), kinds.iter().map(|it| &it.1), scene.tile);
        let drawn =
            Arc::new(Drawn { tile_size: scene.tile, kinds, cells, chart, is_top_down, digest });
        Ok(Self { drawn, edits: Edits::default() })
    }

    /// Keeps its changes, on the same tiles of a scene that has gained something else.
    pub(crate) fn follow(&mut self, newer: &Self) {
        self.drawn = newer.drawn.clone();
    }

    /// Whether each of its changes is to a tile that it has.
    pub(crate) fn is_sound(&self) -> bool {
        self.edits.list.iter().all(|edit| usize::from(edit.tile.0) < self.drawn.kinds.len())
    }

    /// See [`Game::IS_TOP_DOWN`](super::Game::IS_TOP_DOWN).
    pub(crate) fn is_top_down(&self) -> bool {
        self.drawn.is_top_down
    }

    /// The size of one tile.
    #[inline]
    pub fn tile_size(&self) -> TileSize {
        self.drawn.tile_size
    }

    /// Columns and rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.drawn.cells.size()
    }

    /// The whole map in pixels, or `None` for a scene with no tiles.
    #[inline]
    pub fn bounds(&self) -> Option<Aabb> {
        let max = Vec2::from(self.size().corner()) * self.tile_size().pixels();
        (self.size().area() > 0).then_some(Aabb { min: Vec2::ZERO, max })
    }

    /// The cell that holds `point`. It may be outside the map.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let (Point { x, y }, size) = (point.floor(), self.tile_size().pixels());
        if size.count_ones() == 1 {
            return Cell::new(x >> size.trailing_zeros(), y >> size.trailing_zeros());
        }
        Cell::new(x.div_euclid(size), y.div_euclid(size))
    }

    /// The pixels that `cell` covers.
    #[inline]
    pub fn cell_bounds(&self, cell: Cell) -> Aabb {
        let size = self.tile_size();
        let min = Vec2::int(cell.column, cell.row) * size.pixels();
        Aabb { min, max: min + Vec2::new(size.length(), size.length()) }
    }

    /// The tile in `cell` now. Outside the map it is [`Tile::EMPTY`].
    #[inline]
    pub fn tile(&self, cell: Cell) -> &Tile {
        self.id_at(cell).map_or(&Tile::EMPTY, |id| self.kind(id))
    }

    /// The symbol of the tile in `cell` now, or `None` outside the map.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        self.id_at(cell).map(|id| self.drawn.kinds[usize::from(id.0)].0)
    }

    /// The cells of the map that share some area with `area`, row by row.
    #[inline]
    pub fn cells(&self, area: Aabb) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.span(area);
        let mut next =
            Cell::new(columns.start, if columns.is_empty() { rows.end } else { rows.start });
        // This is half the work of a `flat_map`.
        core::iter::from_fn(move || {
            let cell = Some(next).filter(|cell| cell.row < rows.end)?;
            next = match cell.column + 1 {
                column if column < columns.end => Cell::new(column, cell.row),
                _ => Cell::new(columns.start, cell.row + 1),
            };
            Some(cell)
        })
    }

    /// The columns and the rows of the map that `area` reaches into.
    #[inline]
    pub(crate) fn span(&self, Aabb { min, max }: Aabb) -> (Range<i32>, Range<i32>) {
        let chart = &self.drawn.chart;
        (
            chart.span(min.x.to_bits()..max.x.to_bits(), chart.right),
            chart.span(min.y.to_bits()..max.y.to_bits(), chart.bottom),
        )
    }

    #[inline]
    pub(crate) fn chart(&self) -> &Chart {
        &self.drawn.chart
    }

    /// Whether it may have a tile of one of these `classes`.
    #[inline]
    pub(crate) fn may_have(&self, classes: Class) -> bool {
        (self.chart().all | self.edits.classes).intersects(classes)
    }

    /// All the classes that a part of the map has now. Its edges are in the bits of an [`Fx`].
    #[inline(always)]
    pub(crate) fn within(&self, across: Range<i64>, down: Range<i64>) -> Class {
        let chart = self.chart();
        let cells = |it: Range<i64>| [chart.index(it.start), chart.index(it.end - 1)];
        self.classes(cells(across), cells(down))
    }

    /// The same, from one column to another and from one row to another.
    #[inline(always)]
    pub(crate) fn classes(&self, columns: [usize; 2], rows: [usize; 2]) -> Class {
        let is_as_drawn = |row: usize| {
            let start = row * usize::from(self.size().width);
            !(self.edits.is_blotted(start + columns[0]) | self.edits.is_blotted(start + columns[1]))
        };
        if self.edits.spare(rows)
            || columns[1] <= columns[0] + Edits::BLOT && (rows[0]..rows[1] + 1).all(is_as_drawn)
        {
            self.chart().drawn(columns, rows)
        } else {
            self.edited(columns, rows)
        }
    }

    /// That of one cell, which has to be on the map.
    #[inline(always)]
    pub(crate) fn class(&self, column: usize, row: usize) -> Class {
        if self.edits.spare([row; 2]) {
            self.chart().class(column, row)
        } else {
            self.classes([column; 2], [row; 2])
        }
    }

    #[inline(never)]
    fn edited(&self, [first, last]: [usize; 2], [top, bottom]: [usize; 2]) -> Class {
        let (Drawn { cells, chart, .. }, mut found) = (&*self.drawn, Class::empty());
        for start in (top..bottom + 1).map(|row| row * usize::from(cells.size().width)) {
            for offset in start + first..start + last + 1 {
                let id = self.edits.tile(offset).unwrap_or(cells.as_slice()[offset]);
                found |= chart.kinds[usize::from(id.0)];
            }
        }
        found
    }

    /// Whether `area` is known to hold nothing but open air, and ledges and solids that only stop a body.
    #[inline]
    pub(crate) fn is_plain(&self, area: impl FnOnce() -> Aabb) -> bool {
        !self.may_have(Class::ODD) || {
            let (Aabb { min, max }, chart) = (area(), self.chart());
            let ([left, top], [right, bottom]) = (min.to_bits(), max.to_bits());
            left >= 0
                && top >= 0
                && right <= chart.right
                && bottom <= chart.bottom
                && (left < right) & (top < bottom)
                && !self.within(left..right, top..bottom).contains(Class::ODD)
        }
    }

    /// The offset of each cell that differs from the scene, and its kind of tile.
    pub(super) fn edits(&self) -> impl Iterator<Item = (u32, u8)> {
        self.edits.list.iter().map(|it| (it.offset, it.tile.0))
    }

    /// How many cells differ from the scene.
    pub fn changed(&self) -> usize {
        self.edits.list.len()
    }

    #[inline]
    pub(crate) fn id_at(&self, cell: Cell) -> Option<TileId> {
        let offset = self.size().offset(cell.column, cell.row)?;
        Some(self.edits.tile(offset).unwrap_or(self.drawn.cells.as_slice()[offset]))
    }

    #[inline]
    pub(crate) fn kind(&self, id: TileId) -> &Tile {
        &self.drawn.kinds[usize::from(id.0)].1
    }

    pub(crate) fn id_of(&self, symbol: char) -> Option<TileId> {
        id_of(&self.drawn.kinds, symbol)
    }

    /// Changes a cell. One outside the map is left alone.
    pub(crate) fn set(&mut self, cell: Cell, tile: TileId) {
        let Some(offset) = self.size().offset(cell.column, cell.row) else { return };
        let as_drawn = self.drawn.cells.as_slice()[offset] == tile;
        self.edits.blot(offset);
        self.edits.rows |= 1 << (cell.row % 64);
        self.edits.classes |= self.drawn.chart.kinds[usize::from(tile.0)];
        match (self.edits.find(offset), as_drawn) {
            (Ok(found), true) => drop(self.edits.list.remove(found)),
            (Ok(found), false) => self.edits.list[found].tile = tile,
            (Err(gap), false) => self.edits.list.insert(gap, Edit { offset: offset as u32, tile }),
            (Err(_), true) => {}
        }
    }
}

fn id_of(kinds: &[(char, Tile)], symbol: char) -> Option<TileId> {
    kinds.iter().position(|&(known, _)| known == symbol).map(|index| TileId(index as u8))
}

impl core::fmt::Display for TileMap {
    /// The map as it is now, in the scene's symbols.
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let picture = Grid::from_fn(self.size(), |cell| self.symbol(cell).unwrap_or('.'));
        f.write_str(&picture.to_string())
    }
}
