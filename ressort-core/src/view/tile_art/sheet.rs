//! One layer, sorted by where its marks are, so that drawing goes over only what is in view.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::brush::Brush;
use super::{Around, ArtLayer, Artwork, Mark};
use crate::math::{Fx, Point};
use crate::sim::{Cell, Grid, TileMap, mix};
use crate::view::Rect;

/// The side of a patch, in pixels. A mark is in each patch that it reaches into, and is cut to that when it is drawn.
const PATCH: i32 = 256;

/// What a level's layers may take in all: pixels of flipped and tinted pictures, and marks in patches.
pub(super) struct Allowance {
    pub(super) pixels: usize,
    pub(super) marks: usize,
}

/// The map as it was drawn and as it is now.
#[derive(Clone, Copy)]
pub(super) struct Tiles<'a> {
    pub(super) drawn: &'a Grid<char>,
    pub(super) now: &'a TileMap,
}

impl Tiles<'_> {
    pub(super) fn has_changed(&self, cell: Cell) -> bool {
        self.now.changed() > 0 && self.now.symbol(cell) != self.drawn.get(cell).copied()
    }
}

pub(super) struct Sheet {
    /// By row and column. Each has the position of a brush and of a mark.
    patches: BTreeMap<[i32; 2], Vec<[u32; 2]>>,
    /// Around all its marks.
    bounds: Rect,
    /// For each symbol, the position of each rule and of its choices' brushes.
    rules: BTreeMap<char, Vec<(usize, Vec<u32>)>>,
    /// How many pixels from its cell a rule can draw.
    reach: i32,
    pub(super) opacity: u8,
}

fn rect_of(at: [i32; 2], brush: &Brush) -> Rect {
    Rect::new(at[0], at[1].saturating_sub(brush.size.y), brush.size.x, brush.size.y)
}

/// The squares with these `sides` that `rect` reaches into: the first, and the one past the last.
fn squares(rect: Rect, sides: Point) -> Rect {
    let of = |at: Point| Point::new(at.x.div_euclid(sides.x), at.y.div_euclid(sides.y));
    Rect { min: of(rect.min), max: of(rect.max - Point::new(1, 1)) + Point::new(1, 1) }
}

impl Sheet {
    /// It is `None` once the allowance is spent. `brush_of` gives the position and the size of a mark's brush.
    pub(super) fn new(
        layer: &ArtLayer,
        allowance: &mut Allowance,
        mut brush_of: impl FnMut(&Mark, &mut Allowance) -> Option<(u32, Point)>,
    ) -> Option<Self> {
        let opacity = (((layer.opacity.clamp(Fx::ZERO, Fx::ONE) * 256).floor() * 255) >> 8) as u8;
        let (patches, rules, bounds) = Default::default();
        let mut sheet = Self { patches, bounds, rules, reach: 0, opacity };
        if layer.is_hidden {
            return Some(sheet);
        }
        for (number, mark) in (0..).zip(&layer.marks) {
            let (brush, size) = brush_of(mark, allowance)?;
            let rect = Rect::new(mark.at[0], mark.at[1].saturating_sub(size.y), size.x, size.y);
            sheet.bounds = if number == 0 { rect } else { sheet.bounds.union(rect) };
            let Rect { min, max } = squares(rect, Point::new(PATCH, PATCH));
            for patch in
                (min.y..max.y).flat_map(|row| (min.x..max.x).map(move |column| [row, column]))
            {
                let marks = sheet.patches.entry(patch).or_default();
                allowance.marks =
                    allowance.marks.checked_sub(if marks.is_empty() { 16 } else { 1 })?;
                marks.push([brush, number]);
            }
        }
        for (number, rule) in layer.rules.iter().enumerate().filter(|it| !it.1.choices.is_empty()) {
            let mut brushes = Vec::new();
            for mark in &rule.choices {
                let (brush, size) = brush_of(mark, allowance)?;
                let away = mark.at[0].saturating_abs().max(mark.at[1].saturating_abs());
                sheet.reach = sheet.reach.max(away.saturating_add(size.x.max(size.y)));
                brushes.push(brush);
            }
            sheet.rules.entry(rule.symbol).or_default().push((number, brushes));
        }
        Some(sheet)
    }

    pub(super) fn has_rule(&self, symbol: char) -> bool {
        self.rules.contains_key(&symbol)
    }
}

/// All that it takes to draw a [`Sheet`].
pub(super) struct Drawing<'a> {
    pub(super) artwork: &'a Artwork,
    pub(super) layer: &'a ArtLayer,
    pub(super) sheet: &'a Sheet,
    pub(super) brushes: &'a [Brush],
    pub(super) tiles: Tiles<'a>,
}

impl Drawing<'_> {
    /// Gives `paint` each brush that is within `view`, in order, with its top left corner and what to cut it to.
    #[inline]
    pub(super) fn each(&self, view: Rect, mut paint: impl FnMut(&Brush, Point, Rect)) {
        let bounds = self.sheet.bounds;
        let shifts = |period: u16, own: [i32; 2], seen: [i32; 2]| {
            let period = i32::from(period);
            let first =
                seen[0].saturating_sub(own[1]).checked_div_euclid(period).map_or(0, |it| it + 1);
            let last = seen[1].saturating_sub(own[0] + 1).checked_div_euclid(period).unwrap_or(0);
            (first..=last).map(move |it| it.saturating_mul(period))
        };
        for down in
            shifts(self.layer.repeat[1], [bounds.min.y, bounds.max.y], [view.min.y, view.max.y])
        {
            for across in
                shifts(self.layer.repeat[0], [bounds.min.x, bounds.max.x], [view.min.x, view.max.x])
            {
                let shift = Point::new(across, down);
                self.each_mark(view.shifted(Point::ZERO - shift), |brush, at, cut| {
                    paint(brush, at + shift, cut.shifted(shift))
                });
            }
        }
        if !self.sheet.rules.is_empty()
            && (self.layer.marks.is_empty() || self.tiles.now.changed() > 0)
        {
            self.each_rule(view, &mut paint);
        }
    }

    #[inline]
    fn each_mark(&self, view: Rect, mut paint: impl FnMut(&Brush, Point, Rect)) {
        let Some(view) = view.within(self.sheet.bounds) else { return };
        let (Rect { min, max }, cell) =
            (squares(view, Point::new(PATCH, PATCH)), self.artwork.cell.corner());
        let gives_way = !self.sheet.rules.is_empty() && self.tiles.now.changed() > 0;
        for (&[row, column], marks) in
            (min.y..max.y).flat_map(|row| self.sheet.patches.range([row, min.x]..[row, max.x]))
        {
            let Some(cut) = Rect::new(column * PATCH, row * PATCH, PATCH, PATCH).within(view)
            else {
                continue;
            };
            for &[brush, mark] in marks {
                let brush = &self.brushes[brush as usize];
                let rect = rect_of(self.layer.marks[mark as usize].at, brush);
                let is_gone = || {
                    let middle = rect.min + Point::new(brush.size.x / 2, brush.size.y / 2);
                    self.tiles.has_changed(Cell::new(
                        middle.x.div_euclid(cell.x),
                        middle.y.div_euclid(cell.y),
                    ))
                };
                if let Some(cut) = rect.within(cut).filter(|_| !gives_way || !is_gone()) {
                    paint(brush, rect.min, cut);
                }
            }
        }
    }

    fn each_rule(&self, view: Rect, paint: &mut dyn FnMut(&Brush, Point, Rect)) {
        let (map, side) = (self.tiles.now, self.artwork.cell.corner());
        let whole = Rect { min: Point::ZERO, max: map.size().corner() };
        let Some(Rect { min, max }) = squares(view.grown(self.sheet.reach), side).within(whole)
        else {
            return;
        };
        for cell in
            (min.y..max.y).flat_map(|row| (min.x..max.x).map(move |column| Cell::new(column, row)))
        {
            let rules = map.symbol(cell).and_then(|it| self.sheet.rules.get(&it));
            let Some(rules) =
                rules.filter(|_| self.layer.marks.is_empty() || self.tiles.has_changed(cell))
            else {
                continue;
            };
            let mut known = None;
            for (rule, brushes) in rules {
                let rule = &self.layer.rules[*rule];
                let is_alike = |x, y| {
                    map.symbol(cell.offset(x, y))
                        .is_none_or(|it| it == rule.symbol || rule.like.contains(it))
                };
                known.take_if(|(like, _)| *like != &rule.like);
                let (_, alike) = *known.get_or_insert_with(|| (&rule.like, Around::of(is_alike)));
                if !alike.contains(rule.with) || alike.intersects(rule.without) {
                    continue;
                }
                let choice =
                    (mix(cell.column as u64, cell.row as u64) % brushes.len() as u64) as usize;
                let (brush, at) =
                    (&self.brushes[brushes[choice] as usize], rule.choices[choice].at);
                let rect = rect_of(at, brush)
                    .shifted(Point::new(cell.column * side.x, (cell.row + 1) * side.y));
                rect.within(view).into_iter().for_each(|cut| paint(brush, rect.min, cut));
            }
        }
    }
}
