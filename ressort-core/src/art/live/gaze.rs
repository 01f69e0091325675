//! Turning a bone toward a point, a little in each step.

use crate::art::{BoneId, BoneRole, Gaze, Pose, Skeleton, Turn};
use crate::math::{Angle, Fx, Vec2};
use crate::sim::Tick;
use crate::state;

state! {
    #[derive(Clone, Debug)]
    pub(super) struct Gazer {
        pub(super) bone: BoneId,
        pub(super) gaze: Gaze,
        /// Where it had got to. The pose starts afresh in each step, so a limited rate would never
        /// add up if it were read from there.
        angle: Angle,
        /// It has a target, or has not yet turned back from one.
        is_busy: bool,
    }
}

impl Gazer {
    pub(super) fn new(bone: BoneId, gaze: Gaze) -> Self {
        Self { bone, gaze, angle: Angle::ZERO, is_busy: false }
    }

    /// Turns toward `target`, or back to what the pose already has.
    pub(super) fn step(&mut self, skeleton: &Skeleton, pose: &mut Pose, target: Option<Vec2>) {
        let bone = &skeleton[self.bone];
        if let Some(target) = target {
            let placement = skeleton.placement(pose, self.bone);
            let is_face = bone.role == Some(BoneRole::Head) || bone.reach() == Vec2::ZERO;
            let line =
                placement.apply(if is_face { bone.pivot + Vec2::int(16, 0) } else { bone.tip })
                    - placement.at;
            skeleton.turn(pose, self.bone, line.angle().to((target - placement.at).angle()));
        } else if !self.is_busy {
            return;
        }
        let (wanted, way) = (pose[self.bone].angle, bone.way(self.angle, pose[self.bone].angle));
        pose[self.bone].angle = match self.gaze.turn {
            Turn::Snap => wanted,
            Turn::Rate(degrees) => {
                self.angle
                    + way.at_most(Angle::from_degrees(
                        Tick::speed(degrees).clamp(Fx::ZERO, Fx::int(179)),
                    ))
            }
            Turn::Ease(share) => self.angle + way.share(share.clamp(Fx::ZERO, Fx::ONE)),
        };
        self.is_busy = target.is_some()
            || wanted.to(pose[self.bone].angle).to_degrees().abs() > Fx::ratio(1, 16);
    }

    /// Notes where the bone ended up, so that it goes on from there even after keyframes had it.
    pub(super) fn remember(&mut self, pose: &Pose) {
        self.angle = pose[self.bone].angle;
    }
}
