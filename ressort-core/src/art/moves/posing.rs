//! A pose in the making, in terms of roles. A role that the figure lacks is passed over.

use alloc::vec::Vec;

use super::Manners;
use super::legs::Leg;
use crate::art::{BoneId, BoneRole, Pose, Puppet, Skeleton};
use crate::math::{Angle, Fx, Vec2};

pub(super) struct Posing<'a> {
    pub(super) puppet: &'a Puppet,
    pub(super) skeleton: &'a Skeleton,
    pub(super) manners: Manners<'a>,
    pub(super) pose: Pose,
    pub(super) legs: Vec<Leg>,
    /// The middle of the lowest row of pixels that it stands on.
    pub(super) ground: Fx,
    /// From the hips to the ground. Every distance in a motion is a share of it.
    pub(super) leg_length: Fx,
}

impl<'a> Posing<'a> {
    pub(super) fn new(puppet: &'a Puppet, manners: Manners<'a>) -> Self {
        let (skeleton, legs) = (puppet.skeleton(), Leg::both(puppet));
        let rows = || skeleton.ids().flat_map(|bone| puppet.corners(bone)).map(|corner| corner.y);
        let ground = legs.iter().map(|leg| leg.ground).max().or(rows().max()).unwrap_or_default();
        let hip = legs
            .iter()
            .map(|leg| leg.hip.y)
            .max()
            .unwrap_or((rows().min().unwrap_or_default() + ground) / 2);
        Self {
            puppet,
            skeleton,
            manners,
            pose: skeleton.rest(),
            legs,
            ground,
            leg_length: (ground - hip + Fx::ratio(1, 2)).max(Fx::ONE),
        }
    }

    /// A distance that is one pixel on a figure 48 high, in whole pixels and at least one.
    pub(super) fn pixel(&self) -> Fx {
        Fx::int((self.leg_length / 20).round().max(1))
    }

    /// Turns a role by its share of `radians`.
    pub(super) fn swing(&mut self, role: BoneRole, radians: Fx) {
        if let Some(bone) = self.skeleton.with_role(role) {
            self.skeleton.turn(
                &mut self.pose,
                bone,
                Angle::from_radians(radians * self.skeleton[bone].gain),
            );
        }
    }

    /// Leans the torso. The head stays level, because a face that is turned a little is a smear.
    pub(super) fn lean(&mut self, radians: Fx) {
        self.swing(BoneRole::Torso, radians);
        if let Some(head) = self.skeleton.with_role(BoneRole::Head) {
            let upright = self.pose[BoneId::ROOT].angle;
            self.skeleton.level(&mut self.pose, head, upright);
        }
    }

    pub(super) fn shift(&mut self, role: BoneRole, by: Vec2) {
        self.skeleton.with_role(role).into_iter().for_each(|bone| self.pose[bone].offset += by);
    }

    /// Moves all but the legs, in a rig of any depth.
    pub(super) fn shift_upper_body(&mut self, by: Vec2) {
        let torso =
            self.skeleton.with_role(BoneRole::Torso).map(|torso| self.skeleton[torso].pivot.y);
        for id in self.skeleton.ids() {
            let (bone, is_leg) =
                (&self.skeleton[id], matches!(self.skeleton[id].role, Some(BoneRole::Leg(_))));
            let is_below = bone.role.is_none() && torso.is_some_and(|hips| bone.pivot.y > hips);
            match (bone.parent == Some(BoneId::ROOT), is_leg) {
                (true, false) if !is_below => self.pose[id].offset += by,
                (false, true) => self.pose[id].offset -= by,
                _ => {}
            }
        }
    }

    /// The lowest pixel of `bone` and of all that hangs from it.
    pub(super) fn lowest(&self, bone: BoneId) -> Option<Fx> {
        let placed = self.skeleton.place(&self.pose);
        let under =
            self.skeleton.ids().filter(|&id| self.skeleton.chain(id).any(|above| above == bone));
        under
            .flat_map(|id| self.puppet.corners(id).iter().map(move |&corner| (id, corner)))
            .map(|(id, corner)| placed[id.index()].apply(corner).y)
            .max()
    }

    /// The pose, once each bone that holds another has followed it.
    pub(super) fn finish(mut self) -> Pose {
        self.skeleton.keep_hold(&mut self.pose, |_| true);
        self.pose
    }
}
