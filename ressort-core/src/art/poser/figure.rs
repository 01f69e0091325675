//! What the poser needs to know about a drawing as a whole.

use alloc::vec::Vec;

use crate::art::pixels::{Bounds, Patch, around, beside};
use crate::art::{Color, Ink, Palette, Sprite};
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
    /// How many pixels thick that is.
    pub(super) outline_width: usize,
    /// The lowest row that has a pixel.
    pub(super) floor: i32,
    /// For each pixel, the number of the mass that it is in.
    masses: Patch<u32>,
}

/// Where a pixel of `sprite` is in its [`Figure`]. It is also the way back.
pub(super) fn turned(cell: Cell, face: Side) -> Cell {
    if face == Side::Left { Cell::new(-1 - cell.column, cell.row) } else { cell }
}

fn chroma(Color { r, g, b }: Color) -> u16 {
    (r.max(g).max(b) - r.min(g).min(b)).into()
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
        let mut figure = Self {
            pixels,
            palette: sprite.palette().clone(),
            outline: None,
            outline_width: 1,
            floor: 0,
            masses,
        };
        figure.outline = figure.find_outline(|_| true);
        figure.floor = figure.opaque().map(|it| it.row).max().unwrap_or(0);
        figure
    }

    /// Finds how wide the outline is, and finds one that is so wide that it fills much of the figure.
    pub(super) fn measure_outline(&mut self) {
        let is_deep = |cell| !beside(cell).iter().any(|&it| self.is_edge(it));
        self.outline = self.outline.or_else(|| self.find_outline(is_deep));
        self.outline_width = self.outline.map_or(1, |ink| self.thickness(ink));
    }

    /// What most of the edge has of `ink`, going straight in by the shortest way.
    fn thickness(&self, ink: Ink) -> usize {
        let depth = |cell: Cell| {
            let outward = beside(cell).into_iter().filter(|&it| self.ink(it) == Ink::CLEAR);
            let run = |out: Cell| {
                (0..3)
                    .take_while(|it| {
                        self.ink(
                            cell.offset((cell.column - out.column) * it, (cell.row - out.row) * it),
                        ) == ink
                    })
                    .count()
            };
            outward.map(run).min()
        };
        let mut depths = Vec::from_iter(self.opaque().filter_map(depth));
        depths.sort_unstable();
        depths.get(depths.len() / 3).map_or(1, |&it| it.max(1))
    }

    fn find_outline(&self, is_inside: impl Fn(Cell) -> bool) -> Option<Ink> {
        let (edge, mut inside): (Vec<Cell>, Vec<Cell>) =
            self.opaque().partition(|&cell| self.is_edge(cell));
        inside.retain(|&cell| is_inside(cell));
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

    /// A darker colour of much the same hue as `ink`, or `ink` itself if there is none.
    pub(super) fn shadow(&self, ink: Ink) -> Ink {
        let Some(own) = self.palette.get(ink).filter(|_| Some(ink) != self.outline) else {
            return ink;
        };
        let shades = self
            .palette
            .iter()
            .filter(|&(other, _)| Some(other) != self.outline)
            .filter_map(|(other, color)| {
                let percent = (100 * u32::from(color.luma()) / u32::from(own.luma().max(1))) as u16;
                // Artists turn a shadow's hue a little.
                let astray = color.distance(own.scaled(percent));
                let is_near =
                    (52..=92).contains(&percent) && astray * 12 < color.distance(Color::BLACK);
                // They do not drain its colour.
                let is_grey = 2 * chroma(color) < chroma(own.scaled(percent));
                (is_near && !is_grey).then(|| (color.distance(own.scaled(74)), other))
            });
        shades.min().map_or(ink, |it| it.1)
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
