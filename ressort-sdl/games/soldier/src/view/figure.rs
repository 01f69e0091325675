//! The soldier's drawing, with its baked frames and its skeleton.

use alloc::vec::Vec;

use ressort_core::art::{Cel, Limb, Manner, Motion, Move, Puppet, Rig, Skeleton, Sprite, Style};
use ressort_core::math::Shared;
use ressort_core::prelude::*;
use ressort_core::sim::Gait;
use ressort_core::view::Stamp;
use ressort_formats::{rig, sil};

/// How high every figure stands in the world, in pixels.
const HEIGHT: i32 = 47;

/// A motion, and a stamp for each of its frames.
#[derive(Clone)]
pub(super) struct Clip {
    pub(super) motion: Shared<Motion>,
    stamps: Vec<Stamp>,
}

/// Any drawing and rig, posed once at the start.
#[derive(Clone)]
pub struct Figure {
    pub(super) puppet: Puppet,
    pub(super) skeleton: Shared<Skeleton>,
    /// The world's pixels for each of the drawing's.
    pub(super) scale: Fx,
    /// The walk's distances in the world, unless its table has no travel.
    pub(super) gait: Option<Gait>,
    /// From the anchor, in the world, when the baked figure aims.
    pub(super) muzzle: Vec2,
    /// A walk that is low enough for a crawlway.
    pub(super) creep: Clip,
    clips: Vec<(Move, Clip)>,
}

/// The sprite of a silhouette's text.
pub(super) fn shaded(text: &str) -> Result<Sprite, Diagnostic> {
    sil::parse(text)?.resolve(&Style::default())?.shade("")
}

impl Clip {
    fn new(puppet: &Puppet, motion: Motion) -> Result<Self, Diagnostic> {
        // Every stamp faces right, whichever way the figure was drawn or the table goes.
        let flips = (puppet.face() == Side::Left) != motion.is_mirrored();
        let stamp =
            |cel: Cel| Stamp::of_cel(&if flips { cel.mirrored() } else { cel }, puppet.palette());
        Ok(Self {
            stamps: puppet.animate(&motion)?.into_iter().map(stamp).collect(),
            motion: Shared::new(motion),
        })
    }

    /// A frame of a cycle, counting round.
    pub(super) fn frame(&self, frame: usize) -> &Stamp {
        &self.stamps[frame % self.stamps.len()]
    }

    /// The frame that is a `share` of the way through.
    pub(super) fn at(&self, share: Fx) -> &Stamp {
        self.frame(
            (share * self.stamps.len() as i32).floor().clamp(0, self.stamps.len() as i32 - 1)
                as usize,
        )
    }

    /// The frame of a cycle that has gone this many of the drawing's pixels.
    pub(super) fn after_going(&self, pixels: Fx) -> &Stamp {
        self.frame(self.motion.after_going(pixels).frame())
    }

    /// The frame after this many steps at its own rate.
    pub(super) fn after(&self, steps: u32) -> &Stamp {
        self.frame(
            self.motion.moment(Fx::ratio((steps % (1 << 20)) as i32, Tick::RATE as i32)).frame(),
        )
    }
}

impl Figure {
    /// Poses `sprite` on `rig`. A `walk` takes the place of the built-in one.
    ///
    /// # Errors
    /// If the rig is not for that sprite, or a pose is too large.
    pub fn new(sprite: &Sprite, rig: &Rig, walk: Option<&Motion>) -> Result<Self, Diagnostic> {
        let puppet = Puppet::new(sprite, rig)?;
        let clip = |kind: Move| {
            let own = if kind == Move::Walk { walk.cloned() } else { None };
            Ok((
                kind,
                Clip::new(&puppet, own.map_or_else(|| kind.motion(&puppet, Move::FRAMES), Ok)?)?,
            ))
        };
        let kinds =
            [Move::Idle, Move::Walk, Move::Aim, Move::Recoil, Move::Death, Move::Jump, Move::Climb];
        let clips: Vec<(Move, Clip)> =
            kinds.into_iter().map(clip).collect::<Result<_, Diagnostic>>()?;

        let mut low = Manner::default();
        (low.sink, low.lean, low.stride) = (fx!(0.36), fx!(0.65), fx!(-0.4));
        let creep = Clip::new(&puppet, Move::Walk.mannered(&puppet, Move::FRAMES, &|_| low)?)?;

        // Within a tenth of a whole factor, crisp pixels are worth more than the exact height.
        let exact = Fx::ratio(
            HEIGHT,
            puppet.draw(&puppet.skeleton().rest())?.pixels.size().corner().y.max(1),
        );
        let scale = Some(Fx::int(exact.round()))
            .filter(|&whole| (whole - exact).abs() * 10 <= exact)
            .unwrap_or(exact);
        let gait = Gait::from_distances(
            clips[1].1.motion.travel().iter().map(|&travel| Fx::ratio(travel.abs(), 100) * scale),
        );
        let (skeleton, aimed) = (
            Shared::new(puppet.skeleton().clone()),
            puppet.pose(&clips[2].1.motion, Move::FRAMES - 1),
        );
        let muzzle = skeleton
            .arm(Limb::Front)
            .last()
            .map(|&bone| skeleton.placement(&aimed, bone).apply(skeleton[bone].tip) * scale);
        Ok(Self {
            skeleton,
            puppet,
            scale,
            gait,
            muzzle: muzzle.unwrap_or(Vec2::int(0, -HEIGHT / 2)),
            creep,
            clips,
        })
    }

    /// The game's own drawing, which is shaded from a silhouette, and its rig.
    ///
    /// # Errors
    /// If those do not parse.
    pub fn own() -> Result<(Sprite, Rig), Diagnostic> {
        Ok((
            shaded(include_str!("../../assets/soldier.sil"))?,
            rig::parse(include_str!("../../assets/soldier.rig"))?,
        ))
    }

    /// A frame of its walk as it was drawn, counting round.
    pub fn walking(&self, frame: usize) -> &Stamp {
        self.clip(Move::Walk).frame(frame)
    }

    pub(super) fn clip(&self, kind: Move) -> &Clip {
        &self.clips.iter().find(|(known, _)| *known == kind).unwrap_or(&self.clips[0]).1
    }
}
