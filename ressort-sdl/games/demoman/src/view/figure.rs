//! Posing a person once, at load, in every stance and at every aim.

use alloc::{format, vec::Vec};

use ressort_core::art::{
    Bend, BoneId, BoneRole, Cel, Limb, Manner, Move, Pose, Puppet, Rig, Sprite,
};
use ressort_core::prelude::*;
use ressort_core::view::{Reel, Stamp};

/// The aims of a figure that faces right, in degrees clockwise.
pub(super) const AIMS: [i32; 5] = [-90, -45, 0, 45, 90];
pub(super) const LEVEL: usize = 2;
const REACH: Fx = fx!(11.5);
const KICK: Fx = fx!(3);

/// Which of [`AIMS`] is nearest to `aim`, for a figure that faces either way.
pub(super) fn aim_index(aim: Angle) -> usize {
    ((aim.sin() * fx!(1.9)).round() + 2) as usize
}

/// The frames of one stance, each at some aims and perhaps with its recoil.
pub(super) struct Act {
    pub(super) reel: Reel,
    /// Where the weapon's anchor goes in each frame of the reel.
    grips: Vec<Point>,
    /// How many frames of the reel each moment has.
    variants: usize,
}

impl Act {
    pub(super) fn frame(&self, moment: usize, aim: usize, kicks: bool) -> (&Stamp, Point) {
        let variant = (aim * 2 + usize::from(kicks)) % self.variants;
        let frame = (moment * self.variants + variant) % self.grips.len();
        (self.reel.frame(frame), self.grips[frame])
    }
}

/// What the arms do in an [`Act`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arms {
    /// As the poses have them.
    Free,
    /// They carry a weapon, level.
    Carrying,
    Aiming,
    /// One aims, and the other holds on overhead.
    Hanging,
}

pub(super) struct Model {
    name: alloc::string::String,
    puppet: Puppet,
}

impl Model {
    pub(super) fn new(sprite: &Sprite, rig: &Rig) -> Result<Self, Diagnostic> {
        Ok(Self { name: sprite.name.clone(), puppet: Puppet::new(sprite, rig)? })
    }

    pub(super) fn playing(&self, motion: &ressort_core::art::Motion) -> Vec<Pose> {
        (0..motion.frame_count()).map(|frame| self.puppet.pose(motion, frame)).collect()
    }

    pub(super) fn doing(&self, kind: Move, frames: usize) -> Result<Vec<Pose>, Diagnostic> {
        Ok(self.playing(&kind.motion(&self.puppet, frames)?))
    }

    /// A run, leaning this many radians further.
    pub(super) fn running(&self, lean: Fx) -> Result<Vec<Pose>, Diagnostic> {
        let mut manner = Manner::default();
        (manner.lean, manner.stride) = (lean, fx!(0.07));
        Ok(self.playing(&Move::Run.mannered(&self.puppet, Move::FRAMES, &|_| manner)?))
    }

    /// The hips `sink` and the torso leans, with each ankle at a place from the anchor.
    pub(super) fn stance(&self, sink: i32, lean: i32, [front, back]: [(i32, i32); 2]) -> Pose {
        let skeleton = self.puppet.skeleton();
        let mut pose = skeleton.rest();
        pose[BoneId::ROOT].offset = Vec2::int(0, sink);
        self.turn(&mut pose, BoneRole::Torso, lean);
        self.turn(&mut pose, BoneRole::Head, -lean * 2 / 3);
        for (limb, (x, y)) in [(Limb::Front, front), (Limb::Back, back)] {
            let Some([_, shin, foot]) = skeleton.leg(limb) else { continue };
            skeleton.reach(&mut pose, shin, Vec2::int(x, y), Bend::Knee);
            skeleton.level(&mut pose, foot, Angle::degrees(if y < -4 { 30 } else { 0 }));
        }
        pose
    }

    /// `pose`, with each hand this far from its shoulder.
    pub(super) fn with_hands(&self, mut pose: Pose, [front, back]: [(i32, i32); 2]) -> Pose {
        for (limb, (x, y)) in [(Limb::Front, front), (Limb::Back, back)] {
            let hand = self.shoulder(&pose, limb) + Vec2::int(x, y);
            self.puppet.skeleton().reach_arm(&mut pose, limb, hand);
        }
        pose
    }

    fn turn(&self, pose: &mut Pose, role: BoneRole, degrees: i32) {
        let skeleton = self.puppet.skeleton();
        skeleton
            .with_role(role)
            .into_iter()
            .for_each(|it| skeleton.turn(pose, it, Angle::degrees(degrees)));
    }

    fn shoulder(&self, pose: &Pose, limb: Limb) -> Vec2 {
        let skeleton = self.puppet.skeleton();
        skeleton
            .with_role(BoneRole::Arm(limb))
            .map_or(Vec2::ZERO, |it| skeleton.placement(pose, it).at)
    }

    /// Puts the hands on a weapon, and returns where its barrel starts.
    fn aim(&self, pose: &mut Pose, degrees: i32, kicks: bool, arms: Arms) -> Vec2 {
        let (skeleton, aim) = (self.puppet.skeleton(), Angle::degrees(degrees));
        self.turn(pose, BoneRole::Torso, degrees / 8 - 4 * i32::from(kicks));
        self.turn(pose, BoneRole::Head, degrees / 4);
        // The shoulder goes into the shot, and back to keep the face clear of an arm that points up.
        let shrug = Vec2::across(aim.cos() * 3) + Vec2::int(2, 4) * aim.sin().min(Fx::ZERO);
        for (limb, offset) in [
            (Limb::Front, shrug),
            (Limb::Back, Vec2::int(2, -3) * i32::from(arms == Arms::Hanging)),
        ] {
            skeleton
                .with_role(BoneRole::Arm(limb))
                .into_iter()
                .for_each(|it| pose[it].offset = offset + pose[it].offset / 2);
        }
        let clear = Vec2::across(aim.sin() * aim.sin() * 3);
        let reach = REACH - KICK * i32::from(kicks) - aim.sin().abs();
        let low = Vec2::int(-1, 5) * i32::from(arms == Arms::Carrying);
        let hand = self.shoulder(pose, Limb::Front) + clear + low + Vec2::polar(aim, reach);
        skeleton.reach_arm(pose, Limb::Front, hand);
        let overhead = self.shoulder(pose, Limb::Back) + Vec2::int(1, -20);
        let other = if arms == Arms::Hanging { overhead } else { hand + Vec2::polar(aim, fx!(4)) };
        skeleton.reach_arm(pose, Limb::Back, other);
        if arms == Arms::Hanging
            && let Some(arm) = skeleton.with_role(BoneRole::Arm(Limb::Back))
        {
            pose[arm].scale.y = fx!(1.5);
        }
        hand + Vec2::new(aim.sin().abs() * 3 - Fx::ONE, fx!(-2)).rotated(aim)
    }

    pub(super) fn act(&self, name: &str, poses: &[Pose], arms: Arms) -> Result<Act, Diagnostic> {
        let variants: Vec<(i32, bool)> = match arms {
            Arms::Free | Arms::Carrying => [(0, false)].into(),
            Arms::Aiming | Arms::Hanging => {
                AIMS.iter().flat_map(|&it| [(it, false), (it, true)]).collect()
            }
        };
        let (mut cels, mut grips): (Vec<Cel>, Vec<Point>) = Default::default();
        for (pose, &(degrees, kicks)) in
            poses.iter().flat_map(|it| variants.iter().map(move |way| (it, way)))
        {
            let (mut pose, skeleton) = (pose.clone(), self.puppet.skeleton());
            let grip = match (arms, skeleton.with_role(BoneRole::Forearm(Limb::Front))) {
                (Arms::Free, Some(arm)) => skeleton.placement(&pose, arm).apply(skeleton[arm].tip),
                _ => self.aim(&mut pose, degrees, kicks, arms),
            };
            grips.push(grip.round());
            cels.push(self.puppet.draw(&pose)?);
        }
        let sprite =
            Sprite::of_cels(format!("{}_{name}", self.name), self.puppet.palette().clone(), &cels)?;
        Ok(Act { reel: Reel::new(sprite), grips, variants: variants.len() })
    }
}
