//! Drawing layers into one frame, and mending what turning them has broken.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use super::affine::{Affine, centre};
use super::figure::Figure;
use super::layer::{Layer, Texel};
use crate::art::pixels::{Bounds, Patch, around, beside};
use crate::art::{BoneId, Cel, Ink, Sprite, SpriteError};
use crate::math::{Fx, Point};
use crate::sim::Cell;

/// A loose piece of up to this many pixels is dropped, and a larger one is joined on again.
const STRAY: usize = 2;
/// A gap of up to this many pixels, closed all round, is a seam.
const PINHOLE: usize = 3;

/// One pixel of a frame, and where it came from.
#[derive(Clone, Copy, Debug)]
struct Dot {
    texel: Texel,
    bone: BoneId,
    /// `None` for a prop.
    source: Option<Cell>,
}

/// A bone that a pose pulled off the rest of the figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub(crate) struct Tear {
    /// How many pixels it took to join it on again.
    pub gap: usize,
    /// The bone.
    pub bone: BoneId,
}

pub(super) struct Frame<'a> {
    figure: &'a Figure,
    /// Of each bone.
    maps: &'a [Affine],
    dots: Patch<Option<Dot>>,
}

/// The position of the only one that is set.
fn lone(flags: [bool; 4]) -> Option<usize> {
    flags.iter().position(|&set| set).filter(|&first| !flags[first + 1..].contains(&true))
}

impl<'a> Frame<'a> {
    pub(super) fn draw(
        figure: &'a Figure,
        layers: &[Layer],
        maps: &'a [Affine],
    ) -> Result<Self, SpriteError> {
        let corners = layers
            .iter()
            .filter_map(|layer| layer.bounds(&maps[layer.bone.index()]))
            .flat_map(|bounds| [bounds.first, bounds.last]);
        let bounds = Bounds::of(corners)
            .unwrap_or(Bounds { first: Cell::default(), last: Cell::default() })
            .grown(2);
        let (size, most) = (bounds.size(), Sprite::MAX_SIZE);
        if size.width > 2 * most.width
            || size.height > 2 * most.height
            || bounds.first.column.unsigned_abs().max(bounds.first.row.unsigned_abs()) > 1 << 20
        {
            return Err(SpriteError::TooLarge);
        }
        let mut dots = Patch::from_fn(bounds, |_| None);
        for layer in layers {
            layer.draw(&maps[layer.bone.index()], |cell, texel, source| {
                dots.set(cell, Some(Dot { texel, bone: layer.bone, source }))
            });
        }
        Ok(Self { figure, maps, dots })
    }

    fn dot(&self, cell: Cell) -> Option<Dot> {
        self.dots.get(cell).copied().flatten()
    }

    /// The frame as whole as the drawing was, and its worst tear.
    pub(super) fn mended(mut self) -> (Cel, Option<Tear>) {
        self.smooth_edges();
        let tear = self.join();
        self.close_pinholes();
        if let Some(outline) = self.figure.outline {
            self.outline(outline);
            self.close_pinholes();
        }
        (
            Cel::of(&Patch {
                first: self.dots.first,
                grid: self.dots.grid.map(|dot| dot.map_or(Ink::CLEAR, |dot| dot.texel.ink)),
            }),
            tear,
        )
    }

    fn is_turned(&self, dot: &Dot) -> bool {
        let Affine { across, down, .. } = self.maps[dot.bone.index()];
        [across.x * across.y, down.x * down.y].iter().any(|skew| skew.abs() > Fx::ratio(1, 1000))
    }

    /// Takes off one-pixel bumps and fills one-pixel dents that turning has put in a smooth edge.
    fn smooth_edges(&mut self) {
        let is_smooth = |dot: &Dot| {
            let clear = |cell: Cell| {
                beside(cell).iter().filter(|&&next| self.figure.ink(next) == Ink::CLEAR).count()
            };
            self.is_turned(dot)
                && dot.source.is_some_and(|source| {
                    clear(source) < 3 && self.figure.salience(source).is_none()
                })
        };
        let mut changes = Vec::new();
        for (cell, &dot) in self.dots.iter() {
            let neighbours = beside(cell).map(|next| self.dot(next));
            let Some(odd) = lone(neighbours.map(|next| next.is_some() == dot.is_some())) else {
                continue;
            };
            // It stands on a flat edge if the three pixels on its one like side are all like it.
            let base = beside(cell)[odd];
            let along = if base.row == cell.row { (0, 1) } else { (1, 0) };
            let is_flat = [1, -1].iter().all(|way| {
                self.dot(base.offset(along.0 * way, along.1 * way)).is_some() == dot.is_some()
            });
            let flank = self.dot(cell.offset(along.0, along.1));
            let is_underfoot = cell.row == -1 && base.row == -2;
            if is_flat && !is_underfoot && dot.or(flank).as_ref().is_some_and(is_smooth) {
                changes.push((
                    cell,
                    flank,
                    dot.filter(|dot| Some(dot.texel.ink) == self.figure.outline)
                        .map(|dot| (base, dot)),
                ));
            }
        }
        for (cell, dot, outline) in changes {
            self.dots.set(cell, dot);
            outline.into_iter().for_each(|(base, dot)| self.dots.set(base, Some(dot)));
        }
    }

    /// Makes one piece again of what was one piece in the drawing.
    fn join(&mut self) -> Option<Tear> {
        // For each mass of the drawing, the largest piece that has some of it.
        let mut homes: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        let mut worst = None;
        for piece in self.dots.groups(Option::is_some, around) {
            let mut masses: Vec<u32> = piece
                .iter()
                .filter_map(|&cell| self.dot(cell))
                .filter_map(|dot| Some(self.figure.mass(dot.source?)))
                .collect();
            masses.sort_unstable();
            masses.dedup();
            if piece.len() <= STRAY
                && !masses.is_empty()
                && masses.iter().all(|mass| homes.contains_key(mass))
            {
                piece.iter().for_each(|&cell| self.dots.set(cell, None));
                continue;
            }
            let edge: Vec<Cell> = piece
                .into_iter()
                .filter(|&cell| beside(cell).iter().any(|&next| self.dot(next).is_none()))
                .collect();
            for mass in masses {
                let home = homes.entry(mass).or_default();
                worst = worst.max(self.bridge(&edge, home));
                home.extend(&edge);
            }
        }
        worst
    }

    /// Draws the shortest line from one piece to another, in the colour of where it starts.
    fn bridge(&mut self, piece: &[Cell], home: &[Cell]) -> Option<Tear> {
        let apart = |&(a, b): &(Cell, Cell)| {
            u64::from(a.column.abs_diff(b.column)).pow(2) + u64::from(a.row.abs_diff(b.row)).pow(2)
        };
        let (from, to) =
            piece.iter().flat_map(|&a| home.iter().map(move |&b| (a, b))).min_by_key(apart)?;
        let (dot, steps) = (
            self.dot(from)?,
            from.column.abs_diff(to.column).max(from.row.abs_diff(to.row)) as i32,
        );
        for step in 1..steps {
            let Point { x, y } =
                (centre(from) + (centre(to) - centre(from)) * step / steps).floor();
            self.dots.set(Cell::new(x, y), self.dot(Cell::new(x, y)).or(Some(dot)));
        }
        Some(Tear { gap: (steps - 1).max(0) as usize, bone: dot.bone })
    }

    fn close_pinholes(&mut self) {
        // The largest gap is the outside, unless the figure is a ring.
        for gap in
            self.dots.groups(Option::is_none, beside).into_iter().filter(|gap| gap.len() <= PINHOLE)
        {
            let rim: Vec<Dot> = gap
                .iter()
                .flat_map(|&cell| beside(cell))
                .filter_map(|next| self.dot(next))
                .collect();
            let was_drawn = |dot: &Dot| {
                let back = self.maps[dot.bone.index()].inverse().unwrap_or(Affine::IDENTITY);
                let is_clear = |cell: &Cell| {
                    self.figure.ink(back.apply(centre(*cell)).floor().into()) == Ink::CLEAR
                };
                gap.iter().any(is_clear)
            };
            let is_one_piece =
                rim.iter().all(|dot| self.maps[dot.bone.index()] == self.maps[rim[0].bone.index()]);
            let fellows = |dot: &&Dot| {
                (
                    rim.iter().filter(|other| other.texel.ink == dot.texel.ink).count(),
                    dot.source.and_then(|source| self.figure.salience(source)).is_none(),
                )
            };
            if !(is_one_piece && rim.first().is_some_and(was_drawn)) {
                gap.iter()
                    .for_each(|&cell| self.dots.set(cell, rim.iter().max_by_key(fellows).copied()));
            }
        }
    }

    /// Draws the outline round whatever was inside the figure and is now on its edge.
    fn outline(&mut self, ink: Ink) {
        let mut added = vec![];
        for (cell, dot) in self.dots.iter().filter_map(|(cell, dot)| {
            Some((
                cell,
                dot.filter(|dot| {
                    dot.source.is_some() && dot.texel.is_bare && dot.texel.ink != ink
                })?,
            ))
        }) {
            added.extend(
                beside(cell)
                    .into_iter()
                    .filter(|&next| self.dot(next).is_none())
                    .map(|next| (next, dot)),
            );
        }
        for (cell, dot) in added {
            self.dots.set(cell, Some(Dot { texel: Texel { ink, is_bare: false }, ..dot }));
        }
    }
}
