//! What the poser needs to know about a drawing as a whole.

use alloc::vec::Vec;

use crate::art::pixels::{Bounds, Patch, around, beside};
use crate::art::{Ink, Palette, Sprite};
use crate::sim::{Cell, Side};

/// The share of a figure's edge, in percent, that one colour must have to be its outline.
const OUTLINED: usize = 70;

/// One frame of a sprite, facing right, with its anchor at the origin.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub(super) pixels: Patch<Ink>,
    pub(super) palette: Palette,
    /// The colour that is drawn all round it, if one is.
    pub(super) outline: Option<Ink>,
    /// For each pixel, the number of the mass that it is in.
    masses: Patch<u32>,
}

/// Where a pixel of `sprite` is in its [`Figure`]. It is also the way back.
pub(super) fn turned(cell: Cell, face: Side) -> Cell {
    if face == Side::Left { Cell::new(-1 - cell.column, cell.row) } else { cell }
}

impl Figure {
    pub(super) fn new(sprite: &Sprite, frame: usize, face: Side) -> Self {
        let (drawn, anchor) = (&sprite.frames()[frame % sprite.frames().len()], sprite.anchor);
        let end = drawn.size().corner();
        let corners = [Cell::new(0, 0), Cell::new(end.x - 1, end.y - 1)]
            .map(|corner| turned(corner.offset(-anchor.x, -anchor.y), face));
        let bounds = Bounds::of(corners).unwrap_or(Bounds { first: corners[0], last: corners[1] });
        let pixels = Patch::from_fn(bounds, |cell| {
            drawn.get(turned(cell, face).offset(anchor.x, anchor.y)).copied().unwrap_or(Ink::CLEAR)
        });
        let mut masses = Patch::from_fn(bounds, |_| 0);
        for (number, mass) in (0..).zip(pixels.groups(|&ink| ink != Ink::CLEAR, around)) {
            mass.into_iter().for_each(|cell| masses.set(cell, number));
        }
        let mut figure = Self { pixels, palette: sprite.palette().clone(), outline: None, masses };
        figure.outline = figure.find_outline();
        figure
    }

    fn find_outline(&self) -> Option<Ink> {
        let (edge, inside): (Vec<Cell>, Vec<Cell>) =
            self.opaque().partition(|&cell| self.is_edge(cell));
        let share = |cells: &[Cell], ink| {
            cells.iter().filter(|&&cell| self.ink(cell) == ink).count() * 100 / cells.len().max(1)
        };
        let mut inks = self.palette.iter().map(|(ink, _)| ink);
        inks.find(|&ink| {
            share(&edge, ink) >= OUTLINED
                && share(&inside, ink) < OUTLINED / 2
                && !inside.is_empty()
        })
    }

    pub(super) fn ink(&self, cell: Cell) -> Ink {
        self.pixels.get(cell).copied().unwrap_or(Ink::CLEAR)
    }

    pub(super) fn opaque(&self) -> impl Iterator<Item = Cell> {
        self.pixels.iter().filter(|&(_, &ink)| ink != Ink::CLEAR).map(|(cell, _)| cell)
    }

    pub(super) fn is_edge(&self, cell: Cell) -> bool {
        beside(cell).iter().any(|&next| self.ink(next) == Ink::CLEAR)
    }

    pub(super) fn mass(&self, cell: Cell) -> u32 {
        self.masses.get(cell).copied().unwrap_or(0)
    }

    /// The colour that is most like `ink` in shadow. It may be `ink` itself.
    pub(super) fn darker(&self, ink: Ink) -> Ink {
        let shadow = self.palette.get(ink).unwrap_or_default().scaled(74);
        let others =
            self.palette.iter().filter(|&(other, _)| Some(other) != self.outline || other == ink);
        others.min_by_key(|&(_, color)| color.distance(shadow)).map_or(ink, |(darker, _)| darker)
    }

    /// How much a pixel stands out, if no neighbour has its colour.
    pub(super) fn salience(&self, cell: Cell) -> Option<u32> {
        let own = self.palette.get(self.ink(cell))?;
        let apart =
            |next: Cell| self.palette.get(self.ink(next)).map_or(0, |other| own.distance(other));
        around(cell)
            .iter()
            .all(|&next| self.ink(next) != self.ink(cell))
            .then(|| beside(cell).map(apart).iter().sum())
    }
}
