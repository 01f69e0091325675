//! Swinging an arm, aiming and recoil.

use super::posing::Posing;
use super::{Curve, curve};
use crate::art::{BoneId, BoneRole, Limb};
use crate::fx;
use crate::math::{Angle, Fx, Vec2};

impl Posing<'_> {
    /// Swings an arm back by `shoulder`, and bends it to `elbow` unless it was drawn more bent.
    pub(super) fn swing_arm(&mut self, limb: Limb, shoulder: Fx, elbow: Fx) {
        self.swing(BoneRole::Arm(limb), shoulder);
        let forearm = self
            .skeleton
            .with_role(BoneRole::Forearm(limb))
            .and_then(|forearm| self.skeleton[forearm].limit);
        self.swing(
            BoneRole::Forearm(limb),
            (forearm.map_or(Fx::ZERO, |[_, straight]| straight.to_radians()) - elbow).min(Fx::ZERO),
        );
        self.steady_hand(limb);
    }

    /// Lets a hand turn with its arm only as far as its gain says, so that a pistol can stay level.
    pub(super) fn steady_hand(&mut self, limb: Limb) {
        if let Some(hand) = self.skeleton.with_role(BoneRole::Hand(limb)) {
            let swung = self.skeleton.placement(&self.pose, hand).angle;
            self.skeleton.level(&mut self.pose, hand, swung * self.skeleton[hand].gain);
        }
    }

    /// The arm that aims, from the shoulder down: the near one, unless only the far one is rigged.
    pub(super) fn aiming_arm(&self) -> alloc::vec::Vec<BoneId> {
        let is_free = |arm: &alloc::vec::Vec<BoneId>| {
            !arm.is_empty() && arm.iter().all(|&bone| self.skeleton[bone].holds.is_none())
        };
        Limb::BOTH.map(|limb| self.skeleton.arm(limb)).into_iter().find(is_free).unwrap_or_default()
    }

    /// Raises that arm by a `share` of the way to where its last bone is level.
    fn raise_arm(&mut self, share: Fx) {
        let arm = self.aiming_arm();
        for (&bone, below_level) in
            arm.iter().zip([Angle::degrees(25), Angle::degrees(-10), Angle::ZERO])
        {
            let is_last = arm.last() == Some(&bone);
            self.skeleton.point(
                &mut self.pose,
                bone,
                if is_last { Angle::ZERO } else { below_level },
            );
            self.pose[bone].angle = self.skeleton[bone].limited(
                self.pose[bone].angle * if is_last { Fx::ONE } else { self.skeleton[bone].gain },
            );
        }
        arm.into_iter().for_each(|bone| self.pose[bone].angle = self.pose[bone].angle * share);
    }

    /// Tips that arm by `radians` in all, shared among its bones.
    fn tip_arm(&mut self, radians: Fx) {
        let arm = self.aiming_arm();
        for &bone in &arm {
            self.skeleton.turn(
                &mut self.pose,
                bone,
                Angle::from_radians(radians / arm.len() as i32),
            );
        }
    }
}

pub(super) fn aim(posing: &mut Posing<'_>, phase: Fx) {
    const RAISE: Curve = &[(0, 0), (14, 0), (29, 25), (43, 65), (57, 92), (71, 100), (100, 100)];
    const TIP: Curve = &[(0, 0), (14, 20), (29, 12), (57, -6), (71, -16), (86, -7), (100, 0)];
    const CROUCH: Curve = &[(0, 0), (14, 100), (33, 100), (50, 0), (100, 0)];
    posing.raise_arm(curve(RAISE, phase));
    posing.tip_arm(curve(TIP, phase));
    posing.shift_upper_body(Vec2::down(curve(CROUCH, phase) * posing.pixel()));
}

pub(super) fn recoil(posing: &mut Posing<'_>, phase: Fx) {
    const KICK: Curve = &[(0, 0), (10, 100), (34, 100), (57, 15), (70, -35), (100, 0)];
    let kick = curve(KICK, phase);
    posing.raise_arm(Fx::ONE);
    posing.tip_arm(kick * fx!(-0.36));
    posing.lean(kick.max(Fx::ZERO) * fx!(-0.09));
    posing.shift_upper_body(Vec2::across(-kick * posing.pixel()));
}
