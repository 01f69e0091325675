//! The pictures that a figure is cut from: its drawing, and each part that is on a layer of its own.

use alloc::{vec, vec::Vec};

use super::claims::Claims;
use super::props::in_palette;
use crate::Diagnostic;
use crate::art::pixels::Bounds;
use crate::art::{Ink, Prop, Rig, Sprite};
use crate::math::{Fx, Point};
use crate::sim::{Cell, Grid};

pub(super) struct Sheet {
    /// Its anchor is the drawing's.
    pub(super) sprite: Sprite,
    pub(super) claims: Claims,
    /// Its top left in the drawing.
    pub(super) corner: Point,
}

/// Each part that is a sprite and is not turned, from back to front, with that sprite's top left in the drawing.
pub(super) fn layers(rig: &Rig) -> impl Iterator<Item = (usize, &Sprite, Point)> {
    super::claims::back_to_front(rig).into_iter().filter_map(|number| {
        let part = &rig.parts[number];
        let Some(Prop::Sprite { name, anchor, rotation }) = &part.prop else {
            return None;
        };
        let sprite = rig
            .props
            .iter()
            .find(|it| it.name == name.text)
            .filter(|_| !part.is_virtual && *rotation == Fx::ZERO)?;
        Some((number, sprite, part.pivot.round() - anchor.unwrap_or(sprite.anchor)))
    })
}

fn with_pixels(sprite: &Sprite, pixels: Grid<Ink>, anchor: Point) -> Result<Sprite, Diagnostic> {
    let mut changed = Sprite::new("", sprite.palette().clone(), vec![pixels])?;
    changed.anchor = anchor;
    Ok(changed)
}

impl Sheet {
    pub(super) fn of_drawing(sprite: &Sprite, rig: &Rig) -> Result<Self, Diagnostic> {
        let mut claims = Claims::new(sprite, rig)?;
        claims.settle(sprite, rig);
        Ok(Self { sprite: sprite.clone(), claims, corner: Point::ZERO })
    }

    /// The drawing without what only layers have, and then the layers, and all of them as one picture. Those parts lose their props.
    pub(super) fn all(drawing: &Sprite, rig: &mut Rig) -> Result<(Vec<Self>, Sprite), Diagnostic> {
        let (said, covered) = (Claims::new(drawing, rig)?, Claims::with_layers(drawing, rig)?);
        let (mut palette, mut sheets, mut taken) =
            (drawing.palette().clone(), Vec::new(), Vec::new());
        let end = |corner: Point, sprite: &Sprite| {
            Cell::from(corner + sprite.size().corner()).offset(-1, -1)
        };
        let mut bounds = Bounds { first: Cell::default(), last: end(Point::ZERO, drawing) };
        for (number, layer, corner) in layers(rig) {
            bounds = Bounds::of([bounds.first, bounds.last, corner.into(), end(corner, layer)])
                .unwrap_or(bounds);
            Sprite::check_size(bounds.size(), taken.len() + 1)?;
            let mut sprite = in_palette(layer, &mut palette)?;
            sprite.anchor = drawing.anchor - corner;
            sheets.push(Self { claims: Claims::all_of(&sprite, number), sprite, corner });
            taken.push(number);
        }
        let left = Grid::from_fn(drawing.size(), |cell| {
            drawing.frames()[0]
                .get(cell)
                .copied()
                .filter(|_| said.owner(cell) == covered.owner(cell))
                .unwrap_or(Ink::CLEAR)
        });
        let model = sheets.last().map_or(drawing, |it| &it.sprite).clone();
        sheets.insert(0, Self::of_drawing(&with_pixels(&model, left, drawing.anchor)?, rig)?);
        let whole = Grid::from_fn(bounds.size(), |cell| {
            let cell = cell.offset(bounds.first.column, bounds.first.row);
            let pixels = sheets.iter().filter_map(|sheet| {
                let cell = cell.offset(-sheet.corner.x, -sheet.corner.y);
                Some((
                    rig.parts.get(sheet.claims.owner(cell)?)?.z,
                    *sheet.sprite.frames()[0].get(cell)?,
                ))
            });
            pixels.max_by_key(|it| it.0).map_or(Ink::CLEAR, |it| it.1)
        });
        for number in taken {
            rig.parts[number].prop = None;
        }
        let anchor = drawing.anchor - Point::new(bounds.first.column, bounds.first.row);
        Ok((sheets, with_pixels(&model, whole, anchor)?))
    }

    /// The pixels of each of `count` parts, in the drawing's places.
    pub(super) fn by_part(sheets: &[Self], count: usize) -> Vec<Vec<Cell>> {
        let mut parts = vec![Vec::new(); count];
        for Self { claims, corner, .. } in sheets {
            for (all, own) in parts.iter_mut().zip(claims.by_part(count)) {
                all.extend(own.into_iter().map(|it| it.offset(corner.x, corner.y)));
            }
        }
        parts
    }
}
