//! Drawing layers into one frame, and mending what turning them has broken.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::affine::{Affine, centre};
use super::figure::Figure;
use super::layer::{Layer, Texel};
use crate::art::pixels::{Bounds, Patch, around, beside};
use crate::art::{BoneId, Cel, Ink, Poser, Sprite, SpriteError};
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
        layers: &[&Layer],
        maps: &'a [Affine],
    ) -> Result<Self, SpriteError> {
        let corners = layers
            .iter()
            .filter_map(|layer| layer.bounds(&maps[layer.bone.index()]))
            .flat_map(|bounds| [bounds.first, bounds.last]);
        let bounds = Bounds::of(corners)
            .unwrap_or(Bounds { first: Cell::default(), last: Cell::default() })
            .grown(3);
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
    pub(super) fn mended(mut self, poser: Poser) -> (Cel, Option<Tear>) {
        self.smooth_edges();
        if poser != Poser::V1 {
            self.drop_orphans();
        }
        let tear = self.join(poser);
        self.close_pinholes();
        if let Some(outline) = self.figure.outline {
            self.outline(outline, poser);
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

    /// In a figure with an outline, draws that on the `far` bones wherever the `near` ones cross them without it.
    pub(super) fn part(&mut self, near: [BoneId; 3], far: [BoneId; 3]) {
        let Some(ink) = self.figure.outline else { return };
        let bare = self
            .dots
            .iter()
            .filter(|it| it.1.is_some_and(|dot| near.contains(&dot.bone) && dot.texel.ink != ink));
        let mut edge = Vec::from_iter(bare.map(|it| it.0));
        for _ in 0..self.figure.outline_width {
            edge = edge
                .into_iter()
                .flat_map(beside)
                .filter(|&it| self.dot(it).is_some_and(|dot| far.contains(&dot.bone)))
                .collect();
            for &cell in &edge {
                self.dots.set(
                    cell,
                    self.dot(cell).map(|dot| Dot { texel: Texel { ink, is_bare: false }, ..dot }),
                );
            }
        }
    }

    /// Takes off what these bones have below the ground.
    pub(super) fn stand(&mut self, bones: &[BoneId]) {
        let is_buried =
            |cell: Cell, dot: Dot| cell.row > self.figure.floor && bones.contains(&dot.bone);
        let cells = self.dots.iter().filter(|it| it.1.is_some_and(|dot| is_buried(it.0, dot)));
        for cell in Vec::from_iter(cells.map(|it| it.0)) {
            self.dots.set(cell, None);
        }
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

    /// A pixel that turning has parted from all others of its colour takes that of its neighbours, or goes if it hangs by one.
    fn drop_orphans(&mut self) {
        let cells = Vec::from_iter(
            self.dots
                .iter()
                .filter(|it| it.1.is_some_and(|dot| self.is_turned(&dot)))
                .map(|it| it.0),
        );
        for cell in cells {
            let Some(Dot { texel, source: Some(source), .. }) = self.dot(cell) else { continue };
            let has_fellow = around(cell)
                .iter()
                .any(|&it| self.dot(it).is_some_and(|it| it.texel.ink == texel.ink));
            let is_eye =
                self.figure.ink(source) == texel.ink && self.figure.salience(source).is_some();
            if has_fellow || is_eye || Some(texel.ink) == self.figure.outline {
                continue;
            }
            let near = Vec::from_iter(beside(cell).into_iter().filter_map(|it| self.dot(it)));
            let votes = |dot: &&Dot| near.iter().filter(|it| it.texel.ink == dot.texel.ink).count();
            let is_plain =
                |dot: &&Dot| dot.source.is_none_or(|it| self.figure.salience(it).is_none());
            if near.len() < 2 && cell.row < self.figure.floor {
                self.dots.set(cell, None);
            } else if let Some(&like) = near.iter().filter(is_plain).max_by_key(votes) {
                self.dots.set(cell, Some(like));
            }
        }
    }

    /// Makes one piece again of what was one piece in the drawing.
    fn join(&mut self, poser: Poser) -> Option<Tear> {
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
            // A bridge may have been drawn through it.
            let is_in_use = || {
                let mut near = piece.iter().flat_map(|&it| around(it));
                poser != Poser::V1 && near.any(|it| self.dot(it).is_some() && !piece.contains(&it))
            };
            if piece.len() <= STRAY
                && !is_in_use()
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
    fn outline(&mut self, ink: Ink, poser: Poser) {
        let (floor, width) = if poser == Poser::V1 {
            (None, 1)
        } else {
            (Some(self.figure.floor), self.figure.outline_width)
        };
        // A figure is often drawn open where it stands.
        let lacks = |cell: Cell, dot: &Dot| {
            dot.texel.is_bare
                || floor.is_some_and(|it| {
                    cell.row < it && dot.source.is_some_and(|source| source.row == it)
                })
        };
        let bare = self.dots.iter().filter_map(|(cell, dot)| {
            Some((
                cell,
                dot.filter(|dot| dot.source.is_some() && lacks(cell, dot) && dot.texel.ink != ink)?,
            ))
        });
        let mut edge = Vec::from_iter(bare);
        for _ in 0..width {
            let outside = edge.iter().flat_map(|&(cell, dot)| beside(cell).map(|next| (next, dot)));
            let is_free =
                |cell: Cell| self.dot(cell).is_none() && floor.is_none_or(|it| cell.row != it + 1);
            edge = outside.filter(|it| is_free(it.0)).collect();
            for &(cell, dot) in &edge {
                self.dots.set(cell, Some(Dot { texel: Texel { ink, is_bare: false }, ..dot }));
            }
        }
    }
}
