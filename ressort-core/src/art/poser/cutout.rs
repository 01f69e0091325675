//! Cutting a drawing into layers, with what each hides filled in and a plug in each joint.

use alloc::{vec, vec::Vec};

use super::affine::centre;
use super::claims::{Claims, back_to_front, cells_of};
use super::figure::{Figure, turned};
use super::hull::Hull;
use super::layer::Layer;
use crate::art::pixels::{Bounds, Patch};
use crate::art::{BoneId, BoneRole, Poser, Rig, Shape, Skeleton, Sprite};
use crate::math::{Fx, Point};
use crate::sim::Cell;

/// The parts of one bone that are drawn together.
struct Piece<'a> {
    bone: BoneId,
    shown: Vec<Cell>,
    polygons: Vec<&'a Shape>,
    /// The bone whose picture it borrows.
    model: Option<BoneId>,
    /// It is a shin or a foot that the poser cut from the part above it.
    is_offcut: bool,
}

pub(super) struct Cutout {
    /// From back to front.
    pub(super) layers: Vec<Layer>,
    /// Each bone's own pixels.
    pub(super) own: Vec<Vec<Cell>>,
}

pub(super) fn cut(
    sprite: &Sprite,
    figure: &Figure,
    rig: &Rig,
    claims: &Claims,
    skeleton: &Skeleton,
    poser: Poser,
) -> Cutout {
    let place = |cell: Cell| turned(cell.offset(-sprite.anchor.x, -sprite.anchor.y), rig.face);
    let cells = claims.by_part(rig.parts.len());
    let (mut pieces, mut heights): (Vec<Piece<'_>>, Vec<i32>) = (Vec::new(), Vec::new());
    for number in back_to_front(rig) {
        let (part, bone) = (&rig.parts[number], skeleton.owner(number).unwrap_or(BoneId::ROOT));
        let earlier =
            pieces.iter().zip(&heights).position(|(piece, &z)| piece.bone == bone && z == part.z);
        let at = earlier.unwrap_or_else(|| {
            pieces.push(Piece {
                bone,
                shown: Vec::new(),
                polygons: Vec::new(),
                model: None,
                is_offcut: part.shape.is_none(),
            });
            heights.push(part.z);
            pieces.len() - 1
        });
        pieces[at].model = pieces[at]
            .model
            .or(part.like.as_ref().and_then(|model| skeleton.owner(rig.find(model).ok()?)));
        pieces[at].shown.extend(cells[number].iter().map(|&cell| place(cell)));
        pieces[at]
            .polygons
            .extend(part.shape.iter().filter(|shape| matches!(shape, Shape::Polygon(_))));
    }
    let mut depths = Patch::from_fn(figure.pixels.bounds(), |_| None);
    for (depth, piece) in pieces.iter().enumerate() {
        piece.shown.iter().for_each(|&cell| depths.set(cell, Some(depth)));
    }
    let depth_at = |cell| depths.get(cell).copied().flatten();

    let mut own: Vec<Vec<Cell>> = vec![Vec::new(); skeleton.ids().count()];
    pieces.iter().for_each(|piece| own[piece.bone.index()].extend(&piece.shown));

    // A box is too blunt to say what is behind a limb, so the part's own outline says it. A polygon
    // is taken at its word.
    let layer = |(depth, piece): (usize, &Piece<'_>)| {
        let hull = Hull::of(&piece.shown);
        let within = Bounds::of(piece.shown.iter().copied())
            .into_iter()
            .flat_map(Bounds::cells)
            .filter(|&cell| hull.contains(cell));
        let said = piece.polygons.iter().flat_map(|polygon| cells_of(polygon, sprite)).map(place);
        // It says nothing of what was cut from it, or a shin would carry a second foot.
        let is_offcut = |depth: usize| {
            pieces[depth].is_offcut && skeleton.chain(pieces[depth].bone).any(|up| up == piece.bone)
        };
        let said = said.filter(|&cell| !depth_at(cell).is_some_and(is_offcut));
        let hidden = within.chain(said).filter(|&cell| depth_at(cell) > Some(depth));
        let borrowed = piece.model.into_iter().flat_map(|model| {
            let Point { x, y } = (skeleton[piece.bone].pivot - skeleton[model].pivot).round();
            own[model.index()]
                .iter()
                .map(move |&cell| (cell.offset(x, y), figure.darker(figure.ink(cell))))
        });
        let borrowed: Vec<_> = borrowed.filter(|&(cell, _)| depth_at(cell) > Some(depth)).collect();
        Layer::new(piece.bone, figure, &piece.shown, &borrowed, hidden.collect())
    };
    let bone_at = |cell| depth_at(cell).map(|depth| pieces[depth].bone);

    let mut layers: Vec<(usize, Layer)> = Vec::new();
    for bone in skeleton.ids() {
        let Some((holder, cells)) = plug(skeleton, bone, &own[bone.index()], bone_at) else {
            continue;
        };
        // A shoulder moves about the chest, and would leave its plug behind.
        let holder = if poser != Poser::V1 && matches!(skeleton[bone].role, Some(BoneRole::Arm(_)))
        {
            bone
        } else {
            holder
        };
        let under = cells.iter().filter_map(|&cell| depth_at(cell)).min().unwrap_or(0);
        layers.extend(
            Layer::new(holder, figure, &cells, &[], Vec::new())
                .map(|layer| (under, layer.without_specks())),
        );
    }
    layers.extend(pieces.iter().enumerate().filter_map(|piece| Some((piece.0, layer(piece)?))));
    layers.sort_by_key(|&(depth, _)| depth);
    let at_height = |(depth, mut layer): (usize, Layer)| {
        layer.z = heights[depth];
        layer
    };
    Cutout { layers: layers.into_iter().map(at_height).collect(), own }
}

/// A disc of the drawing about the pivot of `bone`, as wide as the limb, and the bone that it stays
/// with. It lies under both, so it shows only in the wedge that a bend opens.
fn plug(
    skeleton: &Skeleton,
    bone: BoneId,
    cells: &[Cell],
    bone_at: impl Fn(Cell) -> Option<BoneId>,
) -> Option<(BoneId, Vec<Cell>)> {
    let (pivot, parent) = (skeleton[bone].pivot, skeleton[bone].parent?);
    let distance = |cell: Cell| (centre(cell) - pivot).length();
    let length = cells.iter().map(|&cell| distance(cell)).max()?;
    let radius =
        (Fx::int(cells.len() as i32) / length.max(Fx::ONE) / 2 + Fx::ratio(1, 2)).min(length);
    if radius < Fx::ratio(3, 2) {
        return None;
    }
    let Point { x, y } = pivot.floor();
    let disc = Bounds { first: Cell::new(x, y), last: Cell::new(x, y) }
        .grown(radius.ceil())
        .cells()
        .filter(|&cell| distance(cell) <= radius);
    // A limb that is a root is still set into the torso.
    let is_limb =
        matches!(skeleton[bone].role, Some(BoneRole::Leg(_) | BoneRole::Arm(_) | BoneRole::Head));
    let socket = if parent == BoneId::ROOT {
        if !is_limb {
            return None;
        }
        skeleton.with_role(BoneRole::Torso)?
    } else {
        parent
    };
    // At the ankle it stays with the foot, so that it is never pushed through the sole.
    let holder = if matches!(skeleton[bone].role, Some(BoneRole::Foot(_))) { bone } else { socket };
    let is_joint =
        |cell: &Cell| bone_at(*cell).is_some_and(|owner| owner == bone || owner == socket);
    let inscribed = disc
        .clone()
        .filter(|cell| bone_at(*cell).is_none())
        .map(distance)
        .min()
        .map_or(radius, |gap| gap + Fx::ratio(1, 4));
    Some((holder, disc.filter(is_joint).filter(|&cell| distance(cell) <= inscribed).collect()))
}
