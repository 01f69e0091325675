//! The poser: one drawing and a rig in, any pose out, in integers.

mod affine;
mod claims;
mod cutout;
mod figure;
mod frame;
mod hull;
mod joints;
mod layer;
mod props;

use alloc::{format, vec, vec::Vec};

pub(crate) use affine::{Affine, centre};
pub use claims::Claims;
pub(crate) use frame::Tear;

use self::cutout::Cutout;
use self::figure::Figure;
use self::frame::Frame;
use self::hull::Hull;
use self::joints::Joints;
use self::layer::Layer;
use super::{
    BoneId, BoneRole, Cel, Local, Motion, Palette, Placement, Pose, Prop, Rig, Skeleton, Sprite,
    SpriteError,
};
use crate::Diagnostic;
use crate::math::{Angle, Fx, Vec2};
use crate::sim::{Cell, Side};

/// The farthest that a part swings out by lagging.
const MOST_LAG: Angle = Angle::degrees(40);

/// In pixels.
const SLIGHT: Fx = Fx::ratio(5, 4);

/// A drawing cut along a rig, ready to be posed.
///
/// The rest pose is the drawing. In any other, what a limb uncovers is filled from the colours of
/// the part behind it, joints stay closed, lone pixels and thin lines survive, an outline stays
/// whole, and what was one mass is one mass. No new colour appears.
///
/// ```
/// use ressort_core::art::*;
/// use ressort_core::prelude::*;
///
/// let stick = Silhouette::new(Grid::from_rows(["#"; 6], '.')).resolve(&Style::default())?.shade("stick")?;
/// let mut rig = Rig::new("stick", stick.size());
/// let whole = Shape::Box { min: Point::ZERO, max: Point::new(1, 6) };
/// rig.parts.push(Part::new("pole", Some(whole), Vec2::int(0, 6)));
///
/// let puppet = Puppet::new(&stick, &rig)?;
/// let mut pose = puppet.skeleton().rest();
/// pose[BoneId::ROOT].angle = Angle::QUARTER;
/// assert_eq!(puppet.draw(&pose)?.pixels.size(), Size::new(6, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puppet {
    skeleton: Skeleton,
    face: Side,
    figure: Figure,
    layers: Vec<Layer>,
    /// The centres of the corner pixels of each bone.
    corners: Vec<Vec<Vec2>>,
}

impl Puppet {
    /// Cuts the first frame of `sprite`. A pixel that no part claims goes with the nearest one, and
    /// a leg with no knee or foot is given them.
    ///
    /// # Errors
    /// If the rig is for another size or has no parts, and as for [`Rig::check`].
    pub fn new(sprite: &Sprite, rig: &Rig) -> Result<Self, Diagnostic> {
        Self::cut(sprite, rig, true)
    }

    pub(crate) fn cut(sprite: &Sprite, rig: &Rig, adds_joints: bool) -> Result<Self, Diagnostic> {
        rig.check_fit(sprite)?;
        let (mut rig, mut claims) = (rig.clone(), Claims::new(sprite, rig)?);
        claims.settle(sprite, &rig);
        if adds_joints {
            Joints { rig: &mut rig, claims: &mut claims }.complete();
        }
        let (skeleton, mut figure) =
            (Skeleton::new(&rig, sprite.anchor.into())?, Figure::new(sprite, 0, rig.face));
        let Cutout { mut layers, mut own } = cutout::cut(sprite, &figure, &rig, &claims, &skeleton);
        for (part, id) in rig
            .parts
            .iter()
            .enumerate()
            .filter_map(|(number, part)| Some((part, skeleton.owner(number)?)))
        {
            let is_bare = own[id.index()].is_empty()
                && rig.parts.iter().all(|other| {
                    other.pivot != part.pivot || other.shape.is_none() && other.like.is_none()
                });
            let prop = if part.is_virtual {
                None
            } else {
                part.prop.as_ref().or(is_bare.then_some(&Prop::BAR))
            };
            if let Some((mut layer, cells)) = prop
                .map(|prop| props::layer(prop, &rig, (id, &skeleton[id]), &mut figure.palette))
                .transpose()?
                .flatten()
            {
                layer.z = part.z;
                layers.push(layer);
                own[id.index()].extend(cells);
            }
        }
        layers.retain(|layer| {
            (0..rig.parts.len())
                .all(|part| !rig.parts[part].is_virtual || skeleton.owner(part) != Some(layer.bone))
        });
        layers.sort_by_key(|layer| layer.z);
        let corners =
            own.iter().map(|cells| Hull::of(cells).0.into_iter().map(centre).collect()).collect();
        Ok(Self { skeleton, face: rig.face, figure, layers, corners })
    }

    /// Its bones.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The colours of the drawing and of its props.
    pub fn palette(&self) -> &Palette {
        &self.figure.palette
    }

    /// The way that it was drawn facing.
    pub fn face(&self) -> Side {
        self.face
    }

    /// The centres of the outermost pixels of `bone`, as it was drawn.
    pub(crate) fn corners(&self, bone: BoneId) -> &[Vec2] {
        &self.corners[bone.index()]
    }

    /// The figure in `pose`, facing the way that it was drawn.
    ///
    /// # Errors
    /// If the pose spreads it wider than a sprite can be.
    ///
    /// # Panics
    /// It can if the pose is of another [`Skeleton`].
    pub fn draw(&self, pose: &Pose) -> Result<Cel, SpriteError> {
        self.draw_torn(pose).map(|(cel, _)| cel)
    }

    /// As [`Puppet::draw`], with the worst tear that had to be mended.
    ///
    /// # Errors
    /// As for [`Puppet::draw`].
    pub(crate) fn draw_torn(&self, pose: &Pose) -> Result<(Cel, Option<Tear>), SpriteError> {
        let mut maps: Vec<Affine> = Vec::new();
        for (id, placement) in self.skeleton.ids().zip(self.skeleton.place(pose)) {
            // What is rigid with its parent is rounded with it, so no seam opens between them.
            let is_rigid = [pose[id], self.skeleton[id].rest] == [Local::REST; 2]
                && self.skeleton[id].inherits_scale;
            let parent = if is_rigid { self.skeleton[id].parent } else { None };
            maps.push(
                parent.map_or_else(|| self.map(id, placement), |parent| maps[parent.index()]),
            );
        }
        self.draw_mapped(&maps)
    }

    fn map(&self, bone: BoneId, placement: Placement) -> Affine {
        // A foot is rounded where it meets the ground, and anything else at its joint.
        let is_foot = matches!(self.skeleton[bone].role, Some(BoneRole::Foot(_)));
        let corners = if is_foot { self.corners(bone) } else { &[] };
        let contact = corners.iter().copied().max_by_key(|&corner| placement.apply(corner).y);
        Affine::snapped(
            &if is_foot { placement } else { self.squared(bone, placement) },
            contact.unwrap_or(placement.from),
        )
    }

    /// `placement`, set square if the bone ends a chain and that moves none of it by more than about one. So slight
    /// a turn would not show as a turn, only as a ragged edge.
    fn squared(&self, bone: BoneId, placement: Placement) -> Placement {
        let square =
            Angle::from_bits(placement.angle.to_bits().wrapping_add(1 << 29) & !((1 << 30) - 1));
        let farthest =
            self.corners(bone).iter().map(|&corner| (corner - placement.from).length()).max();
        let is_slight = farthest.is_some_and(|farthest| {
            square.to(placement.angle).to_radians().abs() * farthest <= SLIGHT
        });
        Placement {
            angle: if is_slight
                && self.skeleton.ids().all(|id| self.skeleton[id].parent != Some(bone))
            {
                square
            } else {
                placement.angle
            },
            ..placement
        }
    }

    /// The figure with each bone under the map at its position.
    pub(crate) fn draw_mapped(&self, maps: &[Affine]) -> Result<(Cel, Option<Tear>), SpriteError> {
        let (cel, tear) = Frame::draw(&self.figure, &self.layers, maps)?.mended();
        Ok((if self.face == Side::Left { cel.mirrored() } else { cel }, tear))
    }

    /// The pose of one frame of `motion`, with each part that lags trailing behind. A transition
    /// has settled by its last frame.
    pub fn pose(&self, motion: &Motion, frame: usize) -> Pose {
        let (skeleton, now) = (&self.skeleton, motion.start(frame));
        let mut pose = motion.pose(skeleton, motion.frame(frame));
        let speed = Fx::int(motion.travel().get(frame).copied().unwrap_or(0))
            / 100
            / (motion.start(frame + 1) - now);
        let left = motion.start(motion.frame_count() - 1) - now;
        for bone in skeleton.ids().filter(|&bone| skeleton[bone].lag > Fx::ZERO) {
            let (lag, tip) = (skeleton[bone].lag, skeleton[bone].tip);
            // Air drags the tip back by half of the way that the body has come meanwhile.
            let wind = Vec2::across(speed * lag / if motion.is_mirrored() { -2 } else { 2 });
            let was = skeleton
                .placement(&motion.pose(skeleton, motion.moment(now - lag)), bone)
                .apply(tip)
                - wind;
            let is = skeleton.placement(&pose, bone);
            let swing = Angle::ZERO
                .approach((is.apply(tip) - is.at).angle().to((was - is.at).angle()), MOST_LAG);
            skeleton.turn(
                &mut pose,
                bone,
                if motion.looped { swing } else { swing * (left / lag).clamp(Fx::ZERO, Fx::ONE) },
            );
        }
        pose
    }

    /// Every frame of `motion`.
    ///
    /// # Errors
    /// If they are more than a sprite can hold.
    pub fn animate(&self, motion: &Motion) -> Result<Vec<Cel>, SpriteError> {
        let cel = |frame| {
            self.draw(&self.pose(motion, frame))
                .map(|cel| if motion.is_mirrored() { cel.mirrored() } else { cel })
        };
        Cel::collect((0..motion.frame_count()).map(cel))
    }
}

/// One frame of `sprite`, turned as a whole by each of `angles` about `pivot`, which becomes the anchor.
pub(super) fn turned(
    sprite: &Sprite,
    frame: usize,
    pivot: Vec2,
    angles: impl Iterator<Item = Angle>,
) -> Result<Vec<Cel>, SpriteError> {
    let figure = Figure::new(sprite, frame, Side::Right);
    let layers = Vec::from_iter(Layer::new(
        BoneId::ROOT,
        &figure,
        &figure.opaque().collect::<Vec<Cell>>(),
        &[],
        vec![],
    ));
    let from = pivot - sprite.anchor.into();
    let at = pivot - pivot.floor().into();
    Cel::collect(angles.map(|angle| {
        Ok(Frame::draw(
            &figure,
            &layers,
            &[Affine::snapped(&Placement { from, at, angle, ..Placement::REST }, from)],
        )?
        .mended()
        .0)
    }))
}

impl Rig {
    fn check_fit(&self, sprite: &Sprite) -> Result<(), Diagnostic> {
        if self.size != sprite.size() {
            let problem = format!(
                "the rig is for a drawing of {}, and the sprite is {}",
                self.size,
                sprite.size()
            );
            return Err(Diagnostic::new(
                problem,
                "give the sprite that it was written for, or rig this one",
            ));
        } else if self.parts.is_empty() {
            return Err(Diagnostic::new(
                "the rig has no parts",
                "add one, as in `part torso x=0,8 y=0,9 pivot=4,9`",
            ));
        }
        Ok(())
    }

    /// The pivot of the root that has the most of `sprite`, such as a vehicle's hull.
    ///
    /// # Errors
    /// As for [`Puppet::new`].
    pub fn main_pivot(&self, sprite: &Sprite) -> Result<Vec2, Diagnostic> {
        self.check_fit(sprite)?;
        let cells = Claims::new(sprite, self)?.by_part(self.parts.len());
        let roots = (0..cells.len()).filter(|&part| self.parent(self.leader(part)).is_none());
        Ok(self.parts[roots.max_by_key(|&part| cells[part].len()).unwrap_or(0)].pivot)
    }
}
