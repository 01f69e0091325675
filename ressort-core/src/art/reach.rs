//! Turning bones toward things: one bone at a direction, and two at a point.

use super::{BoneId, BoneRole, Limb, Placement, Pose, Skeleton};
use crate::math::{Angle, Fx, Vec2};
use crate::state;

state! {
    /// Which way the middle joint of two bones folds, on a figure that faces right.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Bend {
        /// The lower bone turns clockwise, as a shin does.
        Knee,
        /// The lower bone turns anticlockwise, as a forearm does.
        Elbow,
    }
}

/// The directions of two bones of these `lengths` that lead from the origin to `target`. If they
/// cannot get there, they come as near as they can.
///
/// ```
/// use ressort_core::art::{Bend, two_bone};
/// use ressort_core::prelude::*;
///
/// let [thigh, shin] = two_bone([fx!(5), fx!(5)], Vec2::int(0, 8), Bend::Knee);
/// assert_eq!(Vec2::polar(thigh, fx!(5)).round(), Point::new(3, 4));
/// assert_eq!((Vec2::polar(thigh, fx!(5)) + Vec2::polar(shin, fx!(5))).round(), Point::new(0, 8));
/// ```
pub fn two_bone([upper, lower]: [Fx; 2], target: Vec2, bend: Bend) -> [Angle; 2] {
    let distance = target.length().clamp((upper - lower).abs(), upper + lower).max(Fx::EPSILON);
    // The joint is `along` the line to the target, and `aside` from it.
    let along = (distance + (upper - lower).mul_div(upper + lower, distance)) / 2;
    let aside = ((upper - along) * (upper + along)).max(Fx::ZERO).sqrt()
        * if bend == Bend::Knee { -1 } else { 1 };
    [Angle::atan2(aside, along), Angle::atan2(-aside, distance - along)]
        .map(|turn| target.angle() + turn)
}

impl Placement {
    /// The line from the pivot to `point` of the drawing, as it is now.
    fn line_to(&self, point: Vec2) -> Vec2 {
        self.apply(point) - self.at
    }
}

impl Skeleton {
    /// Turns `bone` by `turn` as it is seen, as far as its limits allow.
    pub fn turn(&self, pose: &mut Pose, bone: BoneId, turn: Angle) {
        let is_mirrored =
            self[bone].parent.is_some_and(|parent| self.placement(pose, parent).is_mirrored());
        pose[bone].angle =
            self[bone].limited(pose[bone].angle + if is_mirrored { -turn } else { turn });
    }

    /// Turns `bone` so that its tip points in `direction`, as far as its limits allow.
    pub fn point(&self, pose: &mut Pose, bone: BoneId, direction: Angle) {
        let line = self.placement(pose, bone).line_to(self[bone].tip);
        if line != Vec2::ZERO {
            self.turn(pose, bone, line.angle().to(direction));
        }
    }

    /// Turns `bone` so that it is seen at `angle` from how it was drawn, whatever its parent does.
    pub fn level(&self, pose: &mut Pose, bone: BoneId, angle: Angle) {
        self.turn(pose, bone, self.placement(pose, bone).angle.to(angle));
    }

    /// Turns `lower` and its parent so that the tip of `lower` is at `target`, or as near as their
    /// lengths and limits allow.
    pub fn reach(&self, pose: &mut Pose, lower: BoneId, target: Vec2, bend: Bend) {
        let Some(upper) = self[lower].parent else { return };
        let lines = |pose: &Pose| {
            let (hip, knee) = (self.placement(pose, upper), self.placement(pose, lower));
            (hip, knee.at - hip.at, knee.line_to(self[lower].tip))
        };
        let (hip, thigh, shin) = lines(pose);
        let bend = if hip.is_mirrored() == (bend == Bend::Knee) { Bend::Elbow } else { Bend::Knee };
        let [first, second] = two_bone([thigh.length(), shin.length()], target - hip.at, bend);
        self.turn(pose, lower, thigh.angle().to(shin.angle()).to(first.to(second)));
        // The joint may have stopped at a limit, so the whole limb is aimed as it now is.
        let (_, thigh, shin) = lines(pose);
        self.turn(pose, upper, (thigh + shin).angle().to((target - hip.at).angle()));
    }

    /// From the pivot of the parent of `lower` to the tip of `lower`, with the joint as straight as
    /// it goes.
    pub fn span(&self, lower: BoneId) -> Fx {
        let (bone, upper) = (
            &self[lower],
            self[lower].parent.map_or(Vec2::ZERO, |upper| self[lower].pivot - self[upper].pivot),
        );
        (upper + bone.reach().rotated(bone.limited(bone.reach().angle().to(upper.angle()))))
            .length()
    }

    /// Puts the end of an arm's two upper bones at `target`. An arm of one bone points at it.
    pub fn reach_arm(&self, pose: &mut Pose, limb: Limb, target: Vec2) {
        let Some(upper) = self.with_role(BoneRole::Arm(limb)) else { return };
        match self
            .with_role(BoneRole::Forearm(limb))
            .filter(|&lower| self[lower].parent == Some(upper))
        {
            Some(lower) => self.reach(pose, lower, target, Bend::Elbow),
            None => self.point(pose, upper, (target - self.placement(pose, upper).at).angle()),
        }
    }

    /// Has each bone that [holds](super::Part::holds) another follow it, if its chain `is_free`.
    pub(crate) fn keep_hold(&self, pose: &mut Pose, is_free: impl Fn(BoneId) -> bool) {
        for (id, held) in self.ids().filter_map(|id| Some((id, self[id].holds?))) {
            let (bone, own, grip) =
                (&self[id], self.placement(pose, id), self.placement(pose, held));
            let mut limb = self.chain(id).take_while(|&above| {
                above == id
                    || matches!(self[above].role, Some(BoneRole::Arm(_) | BoneRole::Forearm(_)))
            });
            if (own.apply(bone.tip) - grip.apply(bone.tip)).length() < Fx::ratio(1, 4)
                || !limb.all(&is_free)
            {
                continue;
            }
            match bone.role {
                Some(BoneRole::Forearm(limb)) => self.reach_arm(pose, limb, grip.apply(bone.tip)),
                Some(BoneRole::Hand(limb)) => {
                    self.reach_arm(pose, limb, grip.apply(bone.pivot));
                    self.level(pose, id, grip.angle);
                }
                _ => self.point(pose, id, (grip.apply(bone.tip) - own.at).angle()),
            }
        }
    }
}
