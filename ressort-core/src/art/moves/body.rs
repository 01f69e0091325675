//! Motions of the whole body: breathing, falling, jumping and climbing.

use super::legs::Footing;
use super::posing::Posing;
use super::{Curve, curve, wave, wrapped};
use crate::art::{BoneId, BoneRole, Limb};
use crate::fx;
use crate::math::{Angle, Fx, Vec2};

/// The chest sinks, and the head and the arms follow late, so nothing moves all at once.
pub(super) fn idle(posing: &mut Posing<'_>, phase: Fx) {
    const CHEST: Curve = &[(0, 0), (12, 20), (25, 100), (62, 100), (75, 20), (100, 0)];
    const HEAD: Curve = &[(0, 0), (25, 20), (37, 100), (75, 100), (87, 20), (100, 0)];
    const ARMS: Curve = &[(0, 0), (25, 35), (50, 90), (62, 100), (87, 55), (100, 0)];
    let (chest, pixel) = (Fx::int(curve(CHEST, phase).round()), posing.pixel());
    posing.shift_upper_body(Vec2::down(chest * pixel));
    posing.shift(BoneRole::Head, Vec2::down((Fx::int(curve(HEAD, phase).round()) - chest) * pixel));
    for (limb, way) in Limb::BOTH.into_iter().zip([1, -1]) {
        posing.swing(BoneRole::Arm(limb), curve(ARMS, phase) * fx!(0.1) * way);
        posing.swing(BoneRole::Forearm(limb), curve(ARMS, phase) * fx!(-0.2));
    }
}

pub(super) fn death(posing: &mut Posing<'_>, phase: Fx) {
    const FALL: Curve =
        &[(0, 0), (14, 6), (29, 16), (43, 36), (57, 68), (71, 100), (86, 94), (100, 100)];
    const SLUMP: Curve = &[(0, 0), (14, 100), (43, 90), (57, 50), (71, 0), (86, 30), (100, 0)];
    const FLING: Curve = &[(0, 0), (14, 45), (43, 100), (57, 115), (71, 70), (86, 30), (100, 0)];
    const LIMP: Curve = &[(0, 0), (43, 30), (71, 90), (100, 100)];
    let (fall, slump, fling, limp) =
        (curve(FALL, phase), curve(SLUMP, phase), curve(FLING, phase), curve(LIMP, phase));

    // The head and the arms are left behind, the knees give, and in the end it all lies flat.
    posing.swing(BoneRole::Head, slump * fx!(0.3));
    posing.close_hips(limp * fx!(0.6));
    for (limb, share) in Limb::BOTH.into_iter().zip([fx!(1), fx!(1.25)]) {
        posing.straighten(&posing.skeleton.arm(limb), limp);
        posing.swing(BoneRole::Arm(limb), fling * share * fx!(-1));
        posing.straighten(
            &posing.skeleton.leg(limb).map_or([].into(), |leg| leg[..2].to_vec()),
            limp,
        );
        posing.swing(BoneRole::Leg(limb), slump * share * fx!(-0.3));
        posing.swing(BoneRole::Shin(limb), slump * share * fx!(0.5));
    }
    let drawn = || {
        posing
            .skeleton
            .ids()
            .flat_map(|bone| posing.puppet.corners(bone))
            .filter(|corner| corner.y == posing.ground)
            .copied()
    };
    let heel = posing
        .legs
        .iter()
        .map(|leg| leg.heel)
        .chain(drawn())
        .min_by_key(|heel| heel.x)
        .unwrap_or_default();
    let root = &mut posing.pose[BoneId::ROOT];
    root.angle = -Angle::QUARTER * fall;
    root.offset.x = Fx::int((heel.x - heel.rotated(root.angle).x).round());
    let sunk = posing.lowest(BoneId::ROOT).map_or(0, |lowest| (lowest - posing.ground).round());
    posing.pose[BoneId::ROOT].offset.y = Fx::int(-sunk);
    if fall > fx!(0.5) {
        posing.legs.clone().iter().for_each(|leg| posing.let_drop(leg.thigh));
    }
}

impl Posing<'_> {
    /// Turns each of `bones` a `share` of the way to hanging straight down.
    fn straighten(&mut self, bones: &[BoneId], share: Fx) {
        bones.iter().for_each(|&bone| self.skeleton.point(&mut self.pose, bone, Angle::QUARTER));
        bones.iter().for_each(|&bone| self.pose[bone].angle = self.pose[bone].angle * share);
    }

    /// Lets a limb of a figure on its back swing down until it meets the ground.
    fn let_drop(&mut self, bone: BoneId) {
        for _ in 0..30 {
            if self.lowest(bone).is_none_or(|lowest| lowest > self.ground - fx!(0.75)) {
                return;
            }
            self.skeleton.turn(&mut self.pose, bone, Angle::degrees(1));
        }
    }
}

/// It rises only a little, since in a game the body's own flight is added to it.
pub(super) fn jump(posing: &mut Posing<'_>, phase: Fx) {
    const SINK: Curve =
        &[(0, 0), (14, 24), (29, -14), (43, -30), (57, -32), (71, -18), (86, 22), (100, 0)];
    const LIFT: Curve =
        &[(0, 0), (20, 0), (29, 6), (43, 46), (57, 56), (71, 16), (80, 0), (100, 0)];
    const ROLL: Curve = &[(0, 0), (16, 0), (29, 70), (57, 40), (71, 35), (82, 0), (100, 0)];
    const LEAN: Curve = &[(0, 0), (14, 30), (29, 0), (57, 12), (71, 0), (86, 28), (100, 0)];
    const ARMS: Curve =
        &[(0, 0), (14, 60), (29, -130), (43, -150), (57, -100), (71, -110), (86, -30), (100, 0)];
    if phase == Fx::ZERO || phase == Fx::ONE {
        return;
    }
    posing.pose[BoneId::ROOT].offset.y = Fx::int((curve(SINK, phase) * posing.leg_length).round());
    if posing.legs.is_empty() {
        let crouch = core::mem::take(&mut posing.pose[BoneId::ROOT].offset.y);
        posing.pose[BoneId::ROOT].offset.y = crouch.min(Fx::ZERO);
        posing.shift_upper_body(Vec2::down(crouch.max(Fx::ZERO) / 2));
    }
    posing.lean(curve(LEAN, phase));
    for leg in posing.legs.clone() {
        let lift = curve(LIFT, phase) * posing.leg_length;
        posing.plant(&leg, Footing { x: leg.ankle.x, lift, roll: curve(ROLL, phase) }, Fx::ZERO);
    }
    for (limb, share) in Limb::BOTH.into_iter().zip([fx!(0.8), fx!(1)]) {
        posing.swing_arm(limb, curve(ARMS, phase) * share, curve(ARMS, phase).abs() * fx!(0.6));
    }
}

/// How far one step up a ladder goes.
pub(super) fn rung(posing: &Posing<'_>) -> Fx {
    Fx::int((posing.leg_length * fx!(0.15)).round().max(1) * 2)
}

pub(super) fn climb(posing: &mut Posing<'_>, phase: Fx) {
    // A hand or a foot goes down with its rung, and then up in an arc to the next but one.
    const HEIGHT: Curve = &[(0, 100), (50, 0), (62, 30), (75, 70), (88, 100), (100, 100)];
    const AWAY: Curve = &[(0, 0), (50, 0), (70, 100), (88, 50), (100, 0)];
    posing.stand_up();
    let (rung, legs) = (rung(posing), posing.legs.clone());
    let phase_of = |limb, late| wrapped(phase + Fx::ratio(i32::from(limb == Limb::Back) + late, 2));
    posing.close_hips(fx!(0.6));
    posing.shift_upper_body(Vec2::down(
        Fx::int(((Fx::ONE + wave(phase * 2)) / 2).round()) * posing.pixel(),
    ));
    for leg in &legs {
        let phase = phase_of(leg.limb, 0);
        let x = posing.middle() + posing.leg_length * (fx!(0.22) - curve(AWAY, phase) / 8);
        posing.plant(
            leg,
            Footing {
                x,
                lift: Fx::ONE + curve(HEIGHT, phase) * rung,
                roll: curve(AWAY, phase) / 3,
            },
            Fx::ZERO,
        );
    }
    for limb in Limb::BOTH {
        let (arm, phase) = (posing.skeleton.arm(limb), phase_of(limb, 1));
        let Some(&upper) = arm.first() else { continue };
        let length: Fx =
            arm.iter().take(2).map(|&bone| posing.skeleton[bone].reach().length()).sum();
        let hand = Vec2::new(
            fx!(0.8) - curve(AWAY, phase) / 10,
            fx!(0.15) - curve(HEIGHT, phase) * fx!(0.75),
        );
        let target = posing.skeleton.placement(&posing.pose, upper).at + hand * length;
        posing.skeleton.reach_arm(&mut posing.pose, limb, target);
        for bone in arm {
            posing.pose[bone].angle =
                posing.skeleton[bone].limited(posing.pose[bone].angle * posing.skeleton[bone].gain);
        }
        posing.steady_hand(limb);
    }
}
