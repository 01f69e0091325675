//! The art of a level that has been converted.

use alloc::collections::BTreeMap;
use alloc::{string::String, vec, vec::Vec};
use core::cmp::Reverse;

use ressort_core::Diagnostic;
use ressort_core::math::{Fx, Point, Size, Vec2};
use ressort_core::sim::{Cell, Grid};
use ressort_core::view::{Around, ArtLayer, Artwork, Flip, Mark, Picture, TileArt, TileRule};

use super::convert::LayerUse;
use super::images::{Images, missing};
use super::{Converted, Draft, Layer};
use crate::art::{FACTORS, MOST_LAYERS, OpenPicture};

/// A layer's rules are learned from so many cells at most.
const MOST_STUDIED: usize = 1 << 18;
const SIDES: Around = Around::N.union(Around::E).union(Around::S).union(Around::W);

impl Converted {
    /// The art of the `draft` that this came from, without what became entities. `open` gives each picture, by its path as the draft
    /// has it: from where the program runs for Tiled, and from the project's folder for LDtk.
    ///
    /// # Errors
    /// If `open` fails, or the art is past a limit.
    pub fn artwork(&self, draft: &Draft, open: OpenPicture<'_>) -> Result<Artwork, Diagnostic> {
        let (mut artwork, mut images) =
            (Artwork::new(Size::new(draft.cell.x as u16, draft.cell.y as u16)), Images::new(open));
        (artwork.area, artwork.background) =
            (Some(draft.area.shifted(Point::ZERO - self.origin)), draft.background);
        let entities = self
            .uses
            .iter()
            .rposition(|it| !it.spawned_objects.is_empty() || !it.spawned_brushes.is_empty());
        for (number, (layer, used)) in draft.layers.iter().zip(&self.uses).enumerate() {
            let mut art = match self.layer(layer, used, &mut images) {
                // What nobody sees stops nothing.
                Err(_) if layer.look.is_hidden => continue,
                art => art?,
            };
            art.is_in_front = used.is_in_front.unwrap_or(entities.is_some_and(|it| number > it));
            art.anchor = if art.parallax == Vec2::int(1, 1) {
                Vec2::ZERO
            } else {
                art.anchor - self.origin.into()
            };
            art.parallax = art.parallax.map(|it| it.clamp(*FACTORS.start(), *FACTORS.end()));
            if art.parallax == Vec2::int(1, 1) && !art.is_hidden && !layer.dabs.is_empty() {
                let follows = used.gave_tiles || layer.is_automatic;
                art.rules =
                    learn(&art.marks, &images.pictures, &self.scene.tiles, draft.cell, follows);
            }
            artwork.layers.extend((!art.marks.is_empty()).then_some(art));
        }
        if artwork.layers.len() > MOST_LAYERS {
            return Err(Diagnostic::new("the map has over 4,096 layers of pictures", "merge some"));
        }
        artwork.pictures = images.pictures;
        Ok(artwork)
    }

    fn layer(
        &self,
        layer: &Layer,
        used: &LayerUse,
        images: &mut Images<'_>,
    ) -> Result<ArtLayer, Diagnostic> {
        let (mut art, mut pictures) = (layer.look.clone(), vec![None; layer.brushes.len()]);
        if let Some(backdrop) = &layer.backdrop
            && let Some(picture) = images.add(&backdrop.image)?
        {
            let size = images.pictures[picture as usize].size();
            art.repeat = [
                size.width * u16::from(backdrop.repeats[0]),
                size.height * u16::from(backdrop.repeats[1]),
            ];
            art.marks.push(Mark {
                picture,
                flip: Flip::empty(),
                at: [backdrop.at.x, backdrop.at.y.saturating_add(size.height.into())],
            });
        }
        for dab in
            layer.dabs.iter().filter(|it| !used.spawned_brushes.contains(&(it.brush as usize)))
        {
            let (brush, known) =
                (&layer.brushes[dab.brush as usize], &mut pictures[dab.brush as usize]);
            let Some(image) = &brush.image else { continue };
            if known.is_none() {
                *known = images.add(image)?;
            }
            let at = dab.at + Point::new(brush.area.min.x, brush.area.max.y);
            match *known {
                Some(picture) => {
                    art.marks.push(Mark { picture, flip: brush.flip, at: [at.x, at.y] })
                }
                None => missing(image, &art.name).map_or(Ok(()), Err)?,
            }
        }
        let kept =
            layer.objects.iter().enumerate().filter(|it| !used.spawned_objects.contains(&it.0));
        let mut placed = Vec::from_iter(kept.filter_map(|it| it.1.picture.as_ref()));
        placed.sort_by_key(|it| if layer.is_sorted { it.pivot.y } else { Fx::ZERO });
        for placed in placed {
            match images.place(placed)? {
                Some(mark) => art.marks.push(mark),
                None => missing(&placed.image, &art.name).map_or(Ok(()), Err)?,
            }
        }
        art.marks.iter_mut().for_each(|it| {
            it.at = [it.at[0].saturating_sub(self.origin.x), it.at[1].saturating_sub(self.origin.y)]
        });
        art.marks
            .retain(|it| it.at.iter().all(|at| at.unsigned_abs() <= TileArt::MAX_REACH as u32));
        Ok(art)
    }
}

/// Rules that give a cell which changes in play what most cells like it have among these `marks`. A layer gets them if it `follows` the
/// map, or is nearly all on cells that have a tile.
fn learn(
    marks: &[Mark],
    pictures: &[Picture],
    tiles: &Grid<char>,
    cell: Point,
    follows: bool,
) -> Vec<TileRule> {
    let (mut stacks, width) = (BTreeMap::<_, Vec<Mark>>::new(), tiles.size().corner().x);
    let rows = MOST_STUDIED as i32 / width;
    for mark in marks {
        let size = mark.flip.size_of(pictures[mark.picture as usize].size()).corner();
        let (column, row) = (
            (mark.at[0] + size.x / 2).div_euclid(cell.x),
            (mark.at[1] - size.y + size.y / 2).div_euclid(cell.y),
        );
        if row < rows && tiles.get(Cell::new(column, row)).is_some() {
            stacks.entry((row, column)).or_default().push(Mark {
                at: [mark.at[0] - column * cell.x, mark.at[1] - (row + 1) * cell.y],
                ..*mark
            });
        }
    }
    let on_tiles = stacks
        .keys()
        .filter(|it| tiles.get(Cell::new(it.1, it.0)).is_some_and(|it| !".,".contains(*it)))
        .count();
    if !follows && 5 * on_tiles < 4 * stacks.len() {
        return Vec::new();
    }
    let mut seen = BTreeMap::<char, BTreeMap<(Around, &[Mark]), usize>>::new();
    for (at, &symbol) in tiles.iter().take_while(|it| it.0.row < rows) {
        let alike =
            Around::of(|x, y| tiles.get(at.offset(x, y)).is_none_or(|&it| it == symbol)) & SIDES;
        let stack = stacks.get(&(at.row, at.column)).map_or(&[][..], |it| &it[..it.len().min(4)]);
        *seen.entry(symbol).or_default().entry((alike, stack)).or_default() += 1;
    }
    let mut rules = Vec::new();
    for (&symbol, counts) in &seen {
        let likeliest = |with: Around| {
            counts
                .iter()
                .min_by_key(|((own, _), count)| {
                    ((*own ^ with).bits().count_ones(), Reverse(**count))
                })
                .map(|it| it.0.1)
        };
        let all = Vec::from_iter(
            (0..=SIDES.bits())
                .map(Around::from_bits_retain)
                .map(|it| (it, SIDES - it, likeliest(it))),
        );
        let is_plain = all.iter().all(|it| it.2 == all[0].2);
        for (with, without, stack) in
            if is_plain { vec![(Around::empty(), Around::empty(), all[0].2)] } else { all }
        {
            rules.extend(stack.into_iter().flatten().map(|&mark| TileRule {
                symbol,
                like: String::new(),
                with,
                without,
                choices: vec![mark],
            }));
        }
    }
    rules
}
