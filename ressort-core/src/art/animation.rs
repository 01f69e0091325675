//! One drawing and some motions, as one sprite with a tag for each.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec::Vec};

use super::moves::{plain_rig, shear_walk};
use super::{Cel, Direction, Motion, Move, Poser, Puppet, Rig, Sprite, Tag, Timing};
use crate::math::{Bearing, Fx};
use crate::sim::Side;
use crate::{Diagnostic, Excerpt};

/// Something for a figure to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MotionSource {
    /// A built-in motion.
    Move(Move),
    /// Any table.
    Table(Motion),
}

/// What to change about every motion of an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pacing {
    /// How many frames each has. A built-in one keeps its rate, and a table keeps its length.
    pub frames: Option<u16>,
    /// Their rate.
    pub fps: Option<Fx>,
    /// Which poser makes them.
    pub poser: Poser,
}

/// One motion of an animation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PosedMotion {
    /// The table that was played. That of a walk with no rig has no rows.
    pub motion: Motion,
    /// Its frames.
    pub cels: Vec<Cel>,
    /// The names in its rows that the rig has no bone for.
    pub unused: Vec<String>,
}

/// Posed frames, ready to draw or to export.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// Every frame of every clip in one box, with its duration and a tag for each clip.
    pub sprite: Sprite,
    /// In the order of the tags.
    pub clips: Vec<PosedMotion>,
}

impl Animation {
    /// The number of the newest [`Poser`].
    pub const POSER: u16 = Poser::V2.number();

    /// Poses the first frame of `drawing`. With no rig, a walk or a run is made by shearing its
    /// lower part, and the other motions move it as a torso on a base.
    ///
    /// # Errors
    /// If the rig does not fit, two motions have one name, or the frames are more than a sprite holds.
    pub fn new(
        drawing: &Sprite,
        rig: Option<&Rig>,
        actions: &[MotionSource],
        pacing: Pacing,
    ) -> Result<Self, Diagnostic> {
        let puppet = rig.map_or_else(
            || Puppet::with_poser(drawing, &plain_rig(drawing), pacing.poser),
            |rig| Puppet::with_poser(drawing, rig, pacing.poser),
        )?;
        let (mut clips, mut timing) = (Vec::<PosedMotion>::new(), Timing::default());
        for action in actions {
            let clip = PosedMotion::new(&puppet, rig.is_some(), action, pacing)?;
            if timing.tags.iter().any(|tag| tag.name == clip.motion.name) {
                return Err(Diagnostic::new(
                    format!("two motions are called `{}`", Excerpt(&clip.motion.name)),
                    "give each once, or rename one in its file",
                ));
            }
            Sprite::check_size(drawing.size(), timing.durations.len() + clip.cels.len())?;
            let (from, name) = (timing.durations.len() as u16, clip.motion.name.clone());
            timing.durations.extend(clip.motion.durations());
            timing.tags.push(Tag {
                name,
                from,
                to: timing.durations.len() as u16 - 1,
                direction: Direction::Forward,
                repeat: (!clip.motion.looped).into(),
            });
            clips.push(clip);
        }
        let cels: Vec<Cel> = clips.iter().flat_map(|clip| clip.cels.iter().cloned()).collect();
        Ok(Self {
            sprite: Sprite::of_cels(drawing.name.clone(), puppet.palette().clone(), &cels)?
                .with_timing(timing)?,
            clips,
        })
    }

    /// Its one clip, which faces `side`, and the mirror image of that: a sprite with the tags `east` and
    /// `west`, for a directional sheet.
    ///
    /// # Errors
    /// If it has several clips, or twice its frames are more than a sprite holds.
    pub fn both_ways(&self, side: Side) -> Result<Sprite, Diagnostic> {
        let ([clip], Timing { durations, tags }) = (&self.clips[..], self.sprite.timing()) else {
            return Err(Diagnostic::new(
                "a directional sheet holds one motion",
                "give one motion for each sheet",
            ));
        };
        let mut rows = [clip.cels.clone(), clip.cels.iter().map(Cel::mirrored).collect()];
        if (side == Side::Left) != clip.motion.is_mirrored() {
            rows.reverse();
        }
        let count = clip.cels.len() as u16;
        let tag = |(bearing, from): (Bearing, u16)| Tag {
            name: bearing.name().into(),
            from,
            to: from + count - 1,
            ..tags[0].clone()
        };
        let tags = [(Bearing::East, 0), (Bearing::West, count)].map(tag).into();
        let sprite = Sprite::of_cels(
            self.sprite.name.clone(),
            self.sprite.palette().clone(),
            &rows.concat(),
        )?;
        Ok(sprite.with_timing(Timing { durations: durations.repeat(2), tags })?)
    }

    /// Each clip as a sprite in a box of its own, which makes a tighter contact sheet.
    pub fn apart(&self) -> Vec<Sprite> {
        let alone = |(clip, tag): (&PosedMotion, &Tag)| {
            let timing = Timing {
                durations: clip.motion.durations(),
                tags: alloc::vec![Tag { from: 0, to: tag.to - tag.from, ..tag.clone() }],
            };
            Sprite::of_cels(tag.name.clone(), self.sprite.palette().clone(), &clip.cels)
                .and_then(|sprite| sprite.with_timing(timing))
                .ok()
        };
        self.clips.iter().zip(&self.sprite.timing().tags).filter_map(alone).collect()
    }
}

impl PosedMotion {
    fn new(
        puppet: &Puppet,
        is_rigged: bool,
        action: &MotionSource,
        pacing: Pacing,
    ) -> Result<Self, Diagnostic> {
        let frames = pacing.frames.map(usize::from);
        let paced = |motion: Motion| pacing.fps.into_iter().try_fold(motion, Motion::with_fps);
        let motion = paced(match action {
            &MotionSource::Move(kind @ (Move::Walk | Move::Run)) if !is_rigged => {
                let (motion, cels) = shear_walk(puppet, kind, frames.unwrap_or(Move::FRAMES))?;
                return Ok(Self { motion: paced(motion)?, cels, unused: Vec::new() });
            }
            MotionSource::Move(kind) => kind.motion(puppet, frames.unwrap_or(Move::FRAMES))?,
            MotionSource::Table(motion) => {
                puppet.adapt(&motion.resampled(frames.unwrap_or(motion.frame_count()))?)
            }
        })?;
        let names = motion.rows().iter().map(|row| row.target.clone());
        let unused: BTreeSet<String> =
            names.filter(|name| puppet.skeleton().driven_by(name).next().is_none()).collect();
        Ok(Self { cels: puppet.animate(&motion)?, unused: unused.into_iter().collect(), motion })
    }
}
