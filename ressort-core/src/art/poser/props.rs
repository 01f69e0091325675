//! Layers for the bones that carry a sprite of their own, or are plain bars.

use alloc::{format, vec, vec::Vec};

use super::affine::{Affine, centre};
use super::figure::Figure;
use super::layer::Layer;
use crate::art::pixels::Bounds;
use crate::art::{Bone, BoneId, Collage, Color, Ink, Palette, Placement, Prop, Rig, Sprite};
use crate::math::{Angle, Fx, Point, Vec2};
use crate::sim::{Cell, Grid};
use crate::{Diagnostic, Excerpt};

/// The length of a bar whose bone has no tip.
const USUAL_BAR: i32 = 16;

/// The layer of `prop`, and its pixels as the bone was drawn. Its colours join `palette`.
pub(super) fn layer(
    prop: &Prop,
    rig: &Rig,
    (id, bone): (BoneId, &Bone),
    palette: &mut Palette,
) -> Result<Option<(Layer, Vec<Cell>)>, Diagnostic> {
    let (sprite, inner) = match prop {
        Prop::Sprite { name, anchor, rotation } => {
            let missing = || {
                Diagnostic::new(
                    format!("the rig has no sprite `{}`", Excerpt(&name.text)),
                    "add one of that name to its props",
                )
                .at(name.origin)
            };
            let mut sprite = rig
                .props
                .iter()
                .find(|sprite| sprite.name == name.text)
                .ok_or_else(missing)?
                .clone();
            sprite.anchor = anchor.unwrap_or(sprite.anchor);
            let placement = Placement {
                at: bone.pivot,
                angle: Angle::from_degrees(*rotation * rig.face.sign()),
                ..Placement::REST
            };
            (sprite, Affine::snapped(&placement, Vec2::ZERO))
        }
        &Prop::Bar { width, color } => (bar(bone, width, color)?, Affine::IDENTITY),
    };
    let face = if matches!(prop, Prop::Bar { .. }) { crate::sim::Side::Right } else { rig.face };
    let figure = Figure::new(&in_palette(&sprite, palette)?, 0, face);
    let cells: Vec<Cell> = figure.opaque().collect();
    let placed = cells.iter().map(|&cell| inner.apply(centre(cell)).floor().into()).collect();
    Ok(Layer::new(id, &figure, &cells, &[], Vec::new())
        .map(|layer| (layer.into_prop(inner), placed)))
}

/// A bar with round ends, whose anchor is that of the whole figure.
fn bar(bone: &Bone, width: u8, color: Color) -> Result<Sprite, Diagnostic> {
    let line = if bone.reach() == Vec2::ZERO { Vec2::int(USUAL_BAR, 0) } else { bone.reach() };
    let ends = [bone.pivot, bone.pivot + line].map(|end| Cell::from(end.floor()));
    let bounds = Bounds::of(ends)
        .unwrap_or(Bounds { first: ends[0], last: ends[1] })
        .grown(i32::from(width) / 2 + 1);
    Sprite::check_size(bounds.size(), 1)?;
    let (mut canvas, corner) =
        (Collage::new(bounds.size()), Point::new(bounds.first.column, bounds.first.row));
    for cell in bounds.cells() {
        // An odd width lies between pixel centres, so it leans to one side of them.
        let point = centre(cell) - bone.pivot + Vec2::int(1, 1) / 16;
        let along = (point.dot(line) / line.dot(line)).clamp(Fx::ZERO, Fx::ONE);
        let is_inside = (point - line * along).length() <= Fx::ratio(width.into(), 2);
        canvas.plot(Point::new(cell.column, cell.row) - corner, is_inside.then_some(color));
    }
    let mut sprite = canvas.finish("")?;
    sprite.anchor = Point::ZERO - corner;
    Ok(sprite)
}

/// The first frame of `sprite` in the slots of `palette`, which gains the colours that it lacks.
pub(super) fn in_palette(sprite: &Sprite, palette: &mut Palette) -> Result<Sprite, Diagnostic> {
    let full = || {
        Diagnostic::new(
            "the drawing and its props have more than 32 colours together",
            "draw them on one palette",
        )
    };
    let pixels: Grid<Ink> = sprite.frames()[0].try_map(|_, &ink| {
        let Some(color) = sprite.palette().get(ink) else { return Ok(Ink::CLEAR) };
        let slots = || (0..Palette::SLOTS).filter_map(Ink::new);
        let slot = slots()
            .find(|&slot| palette.get(slot) == Some(color))
            .or_else(|| slots().find(|&slot| palette.get(slot).is_none()));
        slot.inspect(|&slot| palette.set(slot, color)).ok_or_else(full)
    })?;
    let mut moved = Sprite::new("", palette.clone(), vec![pixels])?;
    moved.anchor = sprite.anchor;
    Ok(moved)
}
