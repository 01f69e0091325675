//! The poser: one drawing and a rig in, any pose out, in integers.

mod affine;
mod anatomy;
mod claims;
mod cutout;
mod far;
mod figure;
mod frame;
mod hull;
mod joints;
mod layer;
mod placing;
mod props;
mod sheet;

use alloc::{format, vec, vec::Vec};

pub(crate) use affine::{Affine, centre};
pub use claims::Claims;
pub(crate) use frame::Tear;

use self::cutout::Cutout;
use self::figure::Figure;
use self::frame::Frame;
use self::hull::Hull;
use self::joints::Joints;
use self::layer::{Layer, Showing};
use self::sheet::Sheet;
use super::{
    BoneId, BoneRole, Cel, Limb, Local, Motion, Palette, Placement, Pose, Prop, Rig, Skeleton,
    Sprite, SpriteError,
};
use crate::Diagnostic;
use crate::math::{Angle, Fx, Vec2};
use crate::sim::{Cell, Side};

/// The farthest that a part swings out by lagging.
const MOST_LAG: Angle = Angle::degrees(40);

/// The least turn at which a limb has left its place, in radians.
const ASTIR: Fx = Fx::ratio(1, 4);

/// Cloth that trails by more than this many radians grows wider.
const BILLOWING: Fx = Fx::ratio(1, 4);
/// How many times as long as it is wide a leg must be to bend.
const SLENDER: Fx = Fx::ratio(7, 4);

/// A version of the poser and of the built-in motions. Each makes the same pixels for ever, so that a recipe verifies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Poser {
    /// It is for a figure that stands upright, with its feet together.
    V1,
    /// The newest.
    #[default]
    V2,
}

impl Poser {
    /// The one of this number, if this build has it.
    pub const fn numbered(number: u16) -> Option<Self> {
        match number {
            1 => Some(Self::V1),
            2 => Some(Self::V2),
            _ => None,
        }
    }

    /// What a recipe calls it.
    pub const fn number(self) -> u16 {
        self as u16 + 1
    }
}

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
    /// Its legs are too short for their width, or for their feet, to bend. They slant and stretch instead.
    is_stubby: bool,
    poser: Poser,
}

impl Puppet {
    /// Cuts the first frame of `sprite`. A pixel that no part claims goes with the nearest one, and
    /// a limb is given the joints that it lacks.
    ///
    /// # Errors
    /// If the rig is for another size or has no parts, and as for [`Rig::check`].
    pub fn new(sprite: &Sprite, rig: &Rig) -> Result<Self, Diagnostic> {
        Self::with_poser(sprite, rig, Poser::default())
    }

    /// Cuts the first frame of `sprite` as that `poser` does.
    ///
    /// # Errors
    /// As for [`Puppet::new`].
    pub fn with_poser(sprite: &Sprite, rig: &Rig, poser: Poser) -> Result<Self, Diagnostic> {
        rig.check_fit(sprite)?;
        let mut rig = rig.clone();
        let (mut sheets, whole) = match poser {
            Poser::V1 => (vec![Sheet::of_drawing(sprite, &rig)?], sprite.clone()),
            Poser::V2 => Sheet::all(sprite, &mut rig)?,
        };
        let mut joints = Joints { rig: &mut rig, sheets: &mut sheets };
        match poser {
            Poser::V1 => joints.cut_by_rows(),
            Poser::V2 => joints.find(),
        }
        joints.finish();
        let (skeleton, mut figure) =
            (Skeleton::new(&rig, sprite.anchor.into())?, Figure::new(&whole, 0, rig.face));
        let (mut layers, mut own) = (Vec::new(), vec![Vec::new(); skeleton.ids().count()]);
        for Sheet { sprite, claims, .. } in &sheets {
            let cut: Cutout = cutout::cut(
                sprite,
                &Figure::new(sprite, 0, rig.face),
                &rig,
                claims,
                &skeleton,
                poser,
            );
            layers.extend(cut.layers);
            for (all, cells) in own.iter_mut().zip(cut.own) {
                all.extend(cells);
            }
        }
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
        if poser != Poser::V1 {
            figure.measure_outline();
            far::add(&mut layers, &mut own, &figure, &rig, &skeleton);
        }
        layers.retain(|layer| {
            (0..rig.parts.len())
                .all(|part| !rig.parts[part].is_virtual || skeleton.owner(part) != Some(layer.bone))
        });
        layers.sort_by_key(|layer| layer.z);
        let corners =
            own.iter().map(|cells| Hull::of(cells).0.into_iter().map(centre).collect()).collect();
        let is_stubby = poser != Poser::V1
            && Limb::BOTH.into_iter().filter_map(|it| skeleton.leg(it)).any(
                |[thigh, shin, foot]| {
                    let (span, area) =
                        (skeleton.span(shin), own[thigh.index()].len() + own[shin.index()].len());
                    let columns = || own[foot.index()].iter().map(|it| it.column);
                    let sole = columns().max().zip(columns().min()).map_or(0, |it| it.0 - it.1 + 1);
                    span * span < SLENDER * area as i32 || span * 2 < Fx::int(sole * 3)
                },
            );
        Ok(Self { skeleton, face: rig.face, figure, layers, corners, is_stubby, poser })
    }

    pub(crate) fn poser(&self) -> Poser {
        self.poser
    }

    pub(crate) fn is_stubby(&self) -> bool {
        self.is_stubby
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
        let (mut maps, placed) = (Vec::<Affine>::new(), self.skeleton.place(pose));
        for id in self.skeleton.ids() {
            // What is rigid with its parent is rounded with it, so no seam opens between them.
            let is_rigid = [pose[id], self.skeleton[id].rest] == [Local::REST; 2]
                && self.skeleton[id].inherits_scale;
            let parent = if is_rigid { self.skeleton[id].parent } else { None };
            let own =
                || self.slanted(id, &placed).unwrap_or_else(|| self.map(id, placed[id.index()]));
            maps.push(parent.map_or_else(own, |parent| maps[parent.index()]));
        }
        // Once the legs go, the far arm is seen whole too, so that it does not change in mid-swing.
        let is_astir = |top: BoneId| {
            self.skeleton.ids().any(|id| {
                let is_leg = matches!(
                    self.skeleton[id].role,
                    Some(BoneRole::Leg(_) | BoneRole::Shin(_) | BoneRole::Foot(_))
                );
                let has_moved = pose[id].angle.to_radians().abs() > ASTIR
                    || is_leg && pose[id].offset.x != Fx::ZERO;
                has_moved && (is_leg || self.skeleton.chain(id).any(|it| it == top))
            })
        };
        // A foot that is posed above the ground is drawn above it, whatever corner its shin or its rounding pushes through.
        let is_above = |&[.., foot]: &[BoneId; 3]| {
            let mut rows = self.corners(foot).iter().map(|&it| placed[foot.index()].apply(it).y);
            self.poser != Poser::V1
                && rows.all(|it| it < Fx::int(self.figure.floor) + Fx::ratio(3, 2))
        };
        let legs = Limb::BOTH.into_iter().filter_map(|it| self.skeleton.leg(it));
        let standing =
            Vec::from_iter(legs.filter(is_above).flat_map(|[_, shin, foot]| [shin, foot]));
        self.draw_layers(&maps, &standing, is_astir)
    }

    /// The figure with each bone under the map at its position.
    pub(crate) fn draw_mapped(&self, maps: &[Affine]) -> Result<(Cel, Option<Tear>), SpriteError> {
        self.draw_layers(maps, &[], |_| false)
    }

    fn draw_layers(
        &self,
        maps: &[Affine],
        standing: &[BoneId],
        is_astir: impl Fn(BoneId) -> bool,
    ) -> Result<(Cel, Option<Tear>), SpriteError> {
        let layers = Vec::from_iter(self.layers.iter().filter(|layer| match layer.showing {
            Showing::Always => true,
            Showing::AtRest(limb) => !is_astir(limb),
            Showing::Astir(limb) => is_astir(limb),
        }));
        let mut frame = Frame::draw(&self.figure, &layers, maps)?;
        if let (Some(near), Some(far)) = Limb::BOTH.map(|it| self.skeleton.leg(it)).into()
            && self.poser != Poser::V1
            && is_astir(far[0])
        {
            frame.part(near, far);
        }
        frame.stand(standing);
        let (cel, tear) = frame.mended(self.poser);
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
            // Cloth is thrown out and fills on each step, and falls back before the next.
            let is_blown = self.poser != Poser::V1 && motion.looped && speed != Fx::ZERO;
            let gust = || {
                Angle::from_degrees((now - lag) * 720 / motion.start(motion.frame_count())).sin()
            };
            let swing = if is_blown { swing * (Fx::ONE + gust() / 2) } else { swing };
            if is_blown && swing.to_radians().abs() > BILLOWING {
                pose[bone].scale.x *= Fx::ONE + swing.to_radians().abs() - BILLOWING;
            }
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
        let motion = &self.adapt(motion);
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
    let layer =
        Layer::new(BoneId::ROOT, &figure, &figure.opaque().collect::<Vec<Cell>>(), &[], vec![]);
    let layers = Vec::from_iter(&layer);
    let from = pivot - sprite.anchor.into();
    let at = pivot - pivot.floor().into();
    Cel::collect(angles.map(|angle| {
        Ok(Frame::draw(
            &figure,
            &layers,
            &[Affine::snapped(&Placement { from, at, angle, ..Placement::REST }, from)],
        )?
        .mended(Poser::V1)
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
