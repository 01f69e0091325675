//! The six ways in which a person can say that two cycles differ.

use alloc::vec::Vec;
use core::fmt;

use crate::art::{Bend, BoneId, BoneRole, Limb, Motion, Pose, Poser};
use crate::math::{Angle, Fx, Rng, Vec2};
use crate::studio::Judge;
use crate::{Diagnostic, fx};

/// One axis of a [`Style`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// The length of the steps.
    Amp,
    /// How high the swinging foot goes.
    Knee,
    /// How late the arms swing.
    Lag,
    /// How far the arms swing.
    Arms,
    /// How far the hips rise and fall.
    Bob,
    /// How far the torso leans. It is signed: forward is more.
    Lean,
}

impl Trait {
    /// In the order of a style's digits.
    pub const ALL: [Self; 6] =
        [Self::Amp, Self::Knee, Self::Lag, Self::Arms, Self::Bob, Self::Lean];

    /// What files and reports call it.
    pub const fn name(self) -> &'static str {
        ["amp", "knee", "lag", "arms", "bob", "lean"][self as usize]
    }
}

/// What a cycle measures on each [`Trait`], in hundredths of about one level of a style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(pub [i32; 6]);

/// A level from 0 to 2 on each [`Trait`], written as six digits. Level 1 leaves a motion as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style([u8; 6]);

/// One level of `Lag` as a share of the cycle, and of `Lean` in radians.
const LAG: Fx = fx!(0.16);
const LEAN: Fx = fx!(0.1);

fn range(values: impl Iterator<Item = Fx> + Clone) -> [Fx; 2] {
    [values.clone().min(), values.max()].map(Option::unwrap_or_default)
}

fn poses(judge: &Judge<'_>, motion: &Motion) -> Vec<Pose> {
    let forward = if motion.is_mirrored() { &motion.flipped() } else { motion };
    (0..motion.frame_count()).map(|frame| judge.puppet().pose(forward, frame)).collect()
}

/// The lower end of a shin.
fn ankle(judge: &Judge<'_>, pose: &Pose, shin: BoneId) -> Vec2 {
    let skeleton = judge.puppet().skeleton();
    skeleton.placement(pose, shin).apply(skeleton[shin].tip)
}

/// How low a foot reaches.
fn sole(judge: &Judge<'_>, pose: &Pose, foot: BoneId) -> Fx {
    judge.sole(foot, &judge.puppet().skeleton().placement(pose, foot))
}

impl Features {
    /// Measures `motion` on the judge's figure.
    pub fn of(judge: &Judge<'_>, motion: &Motion) -> Self {
        let (skeleton, poses) = (judge.puppet().skeleton(), poses(judge, motion));
        let (count, shin) = (poses.len() as i32, judge.legs()[0][1]);
        let span = |value: &dyn Fn(&Pose) -> Fx| {
            let [low, high] = range(poses.iter().map(value));
            high - low
        };
        let angle = |role, pose: &Pose| {
            skeleton.with_role(role).map_or(Fx::ZERO, |bone| pose[bone].angle.to_radians())
        };
        // The cycle's first harmonic, whose direction is when the value peaks.
        let harmonic = |value: &dyn Fn(&Pose) -> Fx| {
            (0..).zip(&poses).fold(Vec2::ZERO, |sum, (frame, pose)| {
                let turn = Angle::from_degrees(Fx::ratio(frame * 360, count));
                sum + Vec2::new(turn.cos(), turn.sin()) * value(pose)
            })
        };
        let arm = |pose: &Pose| angle(BoneRole::Arm(Limb::Front), pose);
        let (step, arms) = (harmonic(&|pose| ankle(judge, pose, shin).x), span(&arm));
        let late = harmonic(&arm).rotated(-step.angle()).angle().to_radians() / fx!(6.2832);
        let lean = poses.iter().map(|pose| angle(BoneRole::Torso, pose)).sum::<Fx>() / count;
        let length = judge.leg_length();
        let levels = [
            span(&|pose| ankle(judge, pose, shin).x) / length / fx!(0.2),
            span(&|pose| ankle(judge, pose, shin).y) / length / fx!(0.15),
            if arms > Fx::ZERO { late / LAG } else { Fx::ZERO },
            arms / fx!(0.8),
            span(&|pose| pose[BoneId::ROOT].offset.y) / length / fx!(0.05),
            lean / LEAN,
        ];
        Self(levels.map(|level| (level.within(fx!(1000)) * 100).round()))
    }
}

impl Style {
    /// The style that changes nothing.
    pub const PLAIN: Self = Self([1; 6]);

    /// The style that six digits from 0 to 2 spell.
    pub fn parse(digits: &str) -> Option<Self> {
        let digits: [u8; 6] = digits.as_bytes().try_into().ok()?;
        digits
            .iter()
            .all(|digit| (b'0'..=b'2').contains(digit))
            .then(|| Self(digits.map(|digit| digit - b'0')))
    }

    pub(super) fn random(rng: &mut Rng) -> Self {
        Self([(); 6].map(|()| rng.below(3) as u8))
    }

    /// Its level on one axis: -1 for less, 0, or 1 for more.
    pub fn level(self, axis: Trait) -> i32 {
        i32::from(self.0[axis as usize]) - 1
    }

    /// It with the least of one trait, and with the most.
    pub(super) fn ends(self, axis: Trait) -> [Self; 2] {
        [0, 2].map(|level| {
            let mut end = self;
            end.0[axis as usize] = level;
            end
        })
    }

    /// `base` in this style, facing right. The feet's paths are changed and the legs are solved
    /// again, with the travel to match, so a longer step does not skate.
    ///
    /// # Errors
    /// If the result would go too far for a motion.
    pub fn apply(self, judge: &Judge<'_>, base: &Motion) -> Result<Motion, Diagnostic> {
        let (skeleton, old) = (judge.puppet().skeleton(), poses(judge, base));
        let gain = |axis: Trait, [less, more]: [Fx; 2]| {
            [less, Fx::ONE, more][usize::from(self.0[axis as usize])]
        };
        let (count, amp) = (old.len() as i32, gain(Trait::Amp, [fx!(0.8), fx!(1.2)]));
        let [top, bottom] = range(old.iter().map(|pose| pose[BoneId::ROOT].offset.y));
        let [high, low] = range(old.iter().map(|pose| sole(judge, pose, judge.legs()[0][2])));
        let more = if judge.puppet().poser() == Poser::V1 { fx!(0.3) } else { fx!(0.42) };
        let higher = judge.leg_length() * more / (low - high).max(Fx::ONE);
        let knee = gain(Trait::Knee, [fx!(0.3), Fx::ONE + higher]);
        let mut new = old.clone();
        for (frame, (pose, was)) in (0..).zip(new.iter_mut().zip(&old)) {
            let late = Fx::int(frame) - LAG * count * self.level(Trait::Lag);
            for bone in Limb::BOTH.into_iter().flat_map(|limb| skeleton.arm(limb)) {
                let [low, high] = range(old.iter().map(|pose| pose[bone].angle.to_radians()));
                let at =
                    |frame: i32| old[frame.rem_euclid(count) as usize][bone].angle.to_radians();
                let swing = at(late.floor()).lerp(at(late.ceil()), late - Fx::int(late.floor()));
                let angle = ((low + high) / 2).lerp(swing, gain(Trait::Arms, [fx!(0.2), fx!(1.8)]));
                pose[bone].angle = skeleton[bone].limited(Angle::from_radians(angle));
            }
            for (role, sign) in [(BoneRole::Torso, 1), (BoneRole::Head, -1)] {
                let lean = Angle::from_radians(LEAN * (self.level(Trait::Lean) * sign));
                for bone in skeleton.with_role(role).iter().copied() {
                    pose[bone].angle = skeleton[bone].limited(pose[bone].angle + lean);
                }
            }
            // Less bob keeps the hips down, since a straight leg could not reach from higher up.
            let height = was[BoneId::ROOT].offset.y;
            let more = [(bottom - height) / 2, Fx::ZERO, height - top]
                [usize::from(self.0[Trait::Bob as usize])];
            pose[BoneId::ROOT].offset.y += Fx::int(more.round());
            place_feet(judge, &old, was, pose, Vec2::new(amp, knee));
        }
        let mut motion = Motion::of_poses(&base.name, skeleton, &new, base.fps(), true)?;
        let forward = if base.is_mirrored() { -amp } else { amp };
        motion.set_holds(base.holds().to_vec())?;
        motion.set_travel(base.travel().iter().map(|&step| (forward * step).round()).collect())?;
        Ok(motion)
    }
}

/// Solves the legs of `pose` for the feet of `was`, with their path through `cycle` scaled by `gain`.
fn place_feet(judge: &Judge<'_>, cycle: &[Pose], was: &Pose, pose: &mut Pose, gain: Vec2) {
    let skeleton = judge.puppet().skeleton();
    let targets = judge.legs().map(|[thigh, shin, foot]| {
        let ground = range(cycle.iter().map(|pose| sole(judge, pose, foot)))[1];
        let lift = ground - sole(judge, was, foot);
        let (from, hip) = (ankle(judge, was, shin), skeleton.placement(pose, thigh).at);
        let target = Vec2::new(
            skeleton.placement(was, thigh).at.x.lerp(from.x, gain.x),
            from.y - lift * (gain.y - Fx::ONE),
        );
        let reach = (skeleton[shin].pivot - skeleton[thigh].pivot).length()
            + (skeleton[shin].tip - skeleton[shin].pivot).length();
        let across = target.x - hip.x;
        let short = target.y - hip.y - (reach * reach - across * across).max(Fx::ZERO).sqrt();
        (target, if lift < Fx::ONE { short.round().max(0) } else { 0 })
    });
    pose[BoneId::ROOT].offset.y += Fx::int(targets[0].1.max(targets[1].1));
    for ([_, shin, foot], (target, _)) in judge.legs().into_iter().zip(targets) {
        if (ankle(judge, pose, shin) - target).length() > fx!(0.05) {
            skeleton.reach(pose, shin, target, Bend::Knee);
            let turned = skeleton.placement(was, foot).angle - skeleton.placement(pose, foot).angle;
            pose[foot].angle = skeleton[foot].limited(pose[foot].angle + turned);
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|level| write!(out, "{level}"))
    }
}
