//! The picture of one bone, and how it is read when turned.

use alloc::vec::Vec;

use super::affine::{Affine, centre};
use super::figure::Figure;
use crate::art::pixels::{Bounds, Patch, around, beside};
use crate::art::{BoneId, Ink, Palette};
use crate::math::{Fx, Point, Vec2};
use crate::sim::Cell;

/// One pixel of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Texel {
    pub(super) ink: Ink,
    /// It was not on the figure's edge, so it has no outline of its own.
    pub(super) is_bare: bool,
}

/// When a layer is drawn, by how the limb under this bone moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Showing {
    Always,
    AtRest(BoneId),
    Astir(BoneId),
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) bone: BoneId,
    pub(super) z: i32,
    pub(super) showing: Showing,
    /// For a prop or a copy, where it sits on its bone.
    inner: Option<Affine>,
    /// Its pixels are not the drawing's.
    is_prop: bool,
    /// With each speck painted over in the colour around it.
    texels: Patch<Texel>,
    /// Lone pixels, such as eyes, with the most striking last. Reading backward would drop one or
    /// double it, so they are carried forward instead.
    specks: Vec<(Cell, Texel)>,
}

const CLEAR: Texel = Texel { ink: Ink::CLEAR, is_bare: false };

/// The ink with the most weight.
fn commonest(votes: impl Iterator<Item = (Ink, i32)>) -> Option<Ink> {
    let mut weights = [0; 32];
    votes
        .filter_map(|(ink, weight)| Some((ink.slot()?, weight)))
        .for_each(|(slot, weight)| weights[slot] += weight);
    (0..weights.len())
        .filter(|&slot| weights[slot] > 0)
        .max_by_key(|&slot| weights[slot])
        .and_then(Ink::new)
}

impl Layer {
    /// The `shown` pixels of `figure`. Behind other parts it has `borrowed` ones, and `hidden` ones
    /// in the colours that are near.
    pub(super) fn new(
        bone: BoneId,
        figure: &Figure,
        shown: &[Cell],
        borrowed: &[(Cell, Ink)],
        mut hidden: Vec<Cell>,
    ) -> Option<Self> {
        let bounds = Bounds::of(
            shown.iter().chain(&hidden).copied().chain(borrowed.iter().map(|&(cell, _)| cell)),
        )?;
        let mut layer = Self {
            bone,
            z: 0,
            showing: Showing::Always,
            inner: None,
            is_prop: false,
            texels: Patch::from_fn(bounds, |_| CLEAR),
            specks: Vec::new(),
        };
        let drawn = |cell| Texel { ink: figure.ink(cell), is_bare: !figure.is_edge(cell) };
        shown.iter().for_each(|&cell| layer.texels.set(cell, drawn(cell)));

        let mut specks: Vec<(u32, Cell)> =
            shown.iter().filter_map(|&cell| Some((figure.salience(cell)?, cell))).collect();
        specks.sort_unstable();
        let covers: Vec<_> = specks
            .iter()
            .map(|&(_, cell)| {
                commonest(beside(cell).into_iter().map(|next| (layer.texel(next).ink, 1)))
            })
            .collect();
        for ((_, cell), cover) in specks.into_iter().zip(covers) {
            layer.specks.push((cell, drawn(cell)));
            layer.texels.set(cell, Texel { ink: cover.unwrap_or(figure.ink(cell)), ..drawn(cell) });
        }
        borrowed
            .iter()
            .for_each(|&(cell, ink)| layer.texels.set(cell, Texel { ink, is_bare: true }));
        hidden.retain(|&cell| layer.texel(cell).ink == Ink::CLEAR);
        layer.grow_into(hidden, figure);
        Some(layer)
    }

    /// For a copy of pixels that another layer has, so that no speck shows twice.
    pub(super) fn without_specks(self) -> Self {
        Self { specks: Vec::new(), ..self }
    }

    pub(super) fn into_prop(self, inner: Affine) -> Self {
        Self { inner: Some(inner), is_prop: true, ..self }
    }

    pub(super) fn copied_to(self, bone: BoneId, z: i32, map: Affine) -> Self {
        Self { bone, z, inner: Some(self.whole_map(&map)), ..self }
    }

    pub(super) fn showing(self, showing: Showing) -> Self {
        Self { showing, ..self }
    }

    /// The ink of each of its pixels.
    pub(super) fn inks(&self) -> impl Iterator<Item = Ink> {
        self.texels.grid.as_slice().iter().map(|it| it.ink).filter(|&it| it != Ink::CLEAR)
    }

    /// A copy that is a shade darker, where the palette has one.
    pub(super) fn shaded(&self, figure: &Figure) -> Self {
        let shadows =
            Vec::from_iter((0..Palette::SLOTS).filter_map(Ink::new).map(|it| figure.shadow(it)));
        let shade = |texel: &Texel| Texel {
            ink: texel.ink.slot().map_or(Ink::CLEAR, |it| shadows[it]),
            ..*texel
        };
        let texels = Patch { first: self.texels.first, grid: self.texels.grid.map(shade) };
        Self {
            texels,
            specks: self.specks.iter().map(|(cell, it)| (*cell, shade(it))).collect(),
            ..self.clone()
        }
    }

    fn whole_map(&self, map: &Affine) -> Affine {
        self.inner.map_or(*map, |inner| map.after(&inner))
    }

    /// Fills `hidden` in waves from what is known, each pixel with the colour that is commonest
    /// near it. A button is not smeared that way, and nor is an outline.
    fn grow_into(&mut self, hidden: Vec<Cell>, figure: &Figure) {
        let mut waiting = Patch::from_fn(self.texels.bounds(), |_| false);
        hidden.iter().for_each(|&cell| waiting.set(cell, true));
        let mut wave: Vec<Cell> = hidden
            .into_iter()
            .filter(|&cell| around(cell).iter().any(|&next| self.texel(next).ink != Ink::CLEAR))
            .collect();
        while !wave.is_empty() {
            let choose = |cell: Cell| {
                let near = Bounds { first: cell, last: cell }.grown(2).cells();
                let weight = |next: Cell| {
                    (3 - (next.column - cell.column).abs()) * (3 - (next.row - cell.row).abs())
                };
                let votes = near.map(|next| (self.texel(next).ink, weight(next)));
                commonest(votes.clone().filter(|&(ink, _)| Some(ink) != figure.outline))
                    .or_else(|| commonest(votes))
            };
            let inks: Vec<Option<Ink>> = wave.iter().map(|&cell| choose(cell)).collect();
            for (&cell, ink) in wave.iter().zip(inks) {
                // Where it lay under the figure's own outline, it has that outline.
                let edge = if figure.is_edge(cell) { figure.outline } else { None };
                self.texels.set(
                    cell,
                    Texel { ink: edge.or(ink).unwrap_or(Ink::CLEAR), is_bare: edge.is_none() },
                );
                waiting.set(cell, false);
            }
            wave = wave
                .into_iter()
                .flat_map(around)
                .filter(|&next| waiting.get(next) == Some(&true))
                .collect();
            wave.sort_unstable();
            wave.dedup();
        }
    }

    #[inline]
    fn texel(&self, cell: Cell) -> Texel {
        self.texels.get(cell).copied().unwrap_or(CLEAR)
    }

    /// The pixel that shows at `point`. Where two neighbours of one colour meet at its corner, that
    /// corner is theirs, as in Scale2x, so a diagonal line is a line and not a row of squares.
    /// Such a line reaches to within `thin` of the centre.
    #[inline]
    fn read(&self, point: Vec2, thin: Fx) -> Cell {
        const HALF: i64 = Fx::ratio(1, 2).to_bits();
        let [x, y] = [point.x, point.y].map(Fx::to_bits);
        let cell = Cell::new((x >> 16) as i32, (y >> 16) as i32);
        let [across, down] = [x, y].map(|bits| (bits & (2 * HALF - 1)) - HALF);
        let takes = |&(x, y): &(i32, i32)| {
            let toward = across * i64::from(x) + down * i64::from(y);
            let ink = |x, y| self.texel(cell.offset(x, y)).ink;
            let is_thin = || ink(x, 0) != Ink::CLEAR && ink(x, y) != ink(x, 0);
            toward > thin.to_bits()
                && ink(x, 0) == ink(0, y)
                && ink(x, 0) != ink(-x, 0)
                && ink(0, y) != ink(0, -y)
                && (toward > HALF || is_thin())
        };
        [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .find(takes)
            .map_or(cell, |(x, _)| cell.offset(x, 0))
    }

    /// The pixels of a frame that it can cover under `map`.
    pub(super) fn bounds(&self, map: &Affine) -> Option<Bounds> {
        let (Bounds { first, last }, map) = (self.texels.bounds(), self.whole_map(map));
        let corners = [
            (first.column, first.row),
            (last.column + 1, first.row),
            (first.column, last.row + 1),
            (last.column + 1, last.row + 1),
        ];
        Bounds::of(
            corners
                .map(|(x, y)| map.apply(Vec2::int(x, y)).floor())
                .map(|Point { x, y }| Cell::new(x, y)),
        )
    }

    /// Calls `plot` with each pixel that it covers under `map`, the texel there, and where that was
    /// in the drawing.
    pub(super) fn draw(&self, map: &Affine, mut plot: impl FnMut(Cell, Texel, Option<Cell>)) {
        let mut plot = |cell, texel, source| plot(cell, texel, (!self.is_prop).then_some(source));
        let (bounds, map) = (self.bounds(map), self.whole_map(map));
        let Some((back, Bounds { first, last })) = map.inverse().zip(bounds) else {
            return;
        };
        // A diagonal that is turned toward an axis must widen, or it would slip between two rows.
        let step = map.across.with_length(Fx::ONE);
        let thin = Fx::ratio(49, 50) - (step.x.abs() + step.y.abs()) / 2;
        for row in first.row..=last.row {
            let mut point = back.apply(centre(Cell::new(first.column, row)));
            for column in first.column..=last.column {
                let source = self.read(point, thin);
                if self.texel(source).ink != Ink::CLEAR {
                    plot(Cell::new(column, row), self.texel(source), source);
                }
                point += back.across;
            }
        }
        // An enlarged speck covers several pixels.
        let spread = (map.across.length().max(map.down.length()) - Fx::ratio(1, 4)).ceil() - 1;
        for &(source, texel) in &self.specks {
            let Point { x, y } = map.apply(centre(source)).floor();
            let middle = Cell::new(x, y);
            let shows = |cell: &Cell| {
                *cell == middle
                    || back.apply(centre(*cell)).floor() == Point::new(source.column, source.row)
            };
            Bounds { first: middle, last: middle }
                .grown(spread.max(0))
                .cells()
                .filter(shows)
                .for_each(|cell| plot(cell, texel, source));
        }
    }
}
