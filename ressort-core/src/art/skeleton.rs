//! A rig's bones as a tree.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Index;

use super::{Bone, BoneId, BoneRole, Limb, Local, Placement, Pose, Rig, Stepping};
use crate::math::{Angle, Fx, Vec2};
use crate::sim::Side;
use crate::{Diagnostic, state};

state! {
    /// A rig's bones, under one virtual root at the anchor.
    ///
    /// # Panics
    /// Like a slice, its methods can panic on a [`BoneId`] or a [`Pose`] that is from another skeleton.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Skeleton {
        bones: Vec<Bone>,
        /// Of each part of the rig.
        owners: Vec<BoneId>,
        tracks: Vec<String>,
        stepping: Stepping,
    }

}

impl Skeleton {
    /// The bones of `rig`, on a drawing with this `anchor`. A lower limb with no parent is hung from
    /// the rest of its limb.
    ///
    /// # Errors
    /// As for [`Rig::check`].
    pub fn new(rig: &Rig, anchor: Vec2) -> Result<Self, Diagnostic> {
        rig.check()?;
        let leaders: Vec<usize> = (0..rig.parts.len()).map(|part| rig.leader(part)).collect();
        let parents = parents(rig, &leaders);
        let mut order: Vec<usize> =
            (0..leaders.len()).filter(|&part| leaders[part] == part).collect();
        order.sort_by_key(|&leader| ancestors(&parents, leader).count());
        let id = |part: usize| {
            BoneId(
                order
                    .iter()
                    .position(|&leader| leader == leaders[part])
                    .map_or(0, |at| at as u16 + 1),
            )
        };

        let place =
            |point: Vec2| Vec2::new((point.x - anchor.x) * rig.face.sign(), point.y - anchor.y);
        let mut bones = vec![Bone::new("root", None, Vec2::ZERO)];
        for &leader in &order {
            let (first, group) = (&rig.parts[leader], || rig.group(leader));
            let role = first.role().filter(|&role| {
                ancestors(&parents, leader).all(|above| rig.parts[above].role() != Some(role))
            });
            let lower = order.iter().map(|&part| (&rig.parts[part], parents[part])).find(
                |&(part, parent)| parent == Some(leader) && continues(first.role(), part.role()),
            );
            let (said, joint) =
                (group().find_map(|part| part.tip), lower.map(|(part, _)| part.pivot));
            // A leg is bent to put its ankle somewhere, so that is where its shin ends.
            let tip = if matches!(role, Some(BoneRole::Shin(_))) {
                joint.or(said)
            } else {
                said.or(joint)
            };
            let limit = group().find_map(|part| part.limit).map(|[least, most]| {
                if rig.face == Side::Left { [-most, -least] } else { [least, most] }
            });
            bones.push(Bone {
                role,
                tip: place(tip.unwrap_or(first.pivot)),
                limit: limit.map(|limit| {
                    limit.map(|degrees| {
                        Angle::from_degrees(degrees.within(Fx::int(180) - Fx::EPSILON))
                    })
                }),
                gain: group().find_map(|part| part.gain).unwrap_or(Fx::ONE),
                lag: group().find_map(|part| part.lag).unwrap_or(Fx::ZERO),
                holds: group().find_map(|part| rig.find(part.holds.as_ref()?).ok()).map(id),
                rest: Local {
                    angle: Angle::from_degrees(first.angle * rig.face.sign()),
                    scale: first.scale,
                    ..Local::REST
                },
                inherits_scale: group().all(|part| part.inherits_scale),
                gaze: group().find_map(|part| part.gaze.clone()),
                ..Bone::new(
                    &first.name.text,
                    Some(parents[leader].map_or(BoneId::ROOT, id)),
                    place(first.pivot),
                )
            });
        }
        let mut skeleton = Self {
            bones,
            owners: (0..leaders.len()).map(id).collect(),
            tracks: Vec::new(),
            stepping: rig.stepping,
        };
        skeleton.share_out(rig);
        skeleton.limit_by_role();
        Ok(skeleton)
    }

    /// Puts each bone in a track.
    fn share_out(&mut self, rig: &Rig) {
        let mut listed: Vec<(&str, BoneId)> = Vec::new();
        for (track, name) in
            rig.tracks.iter().flat_map(|track| track.parts.iter().map(move |name| (track, name)))
        {
            listed.push((
                &track.name.text,
                rig.listed(name).ok().flatten().map_or(BoneId::ROOT, |part| self.owners[part]),
            ));
        }
        self.tracks = rig.tracks.iter().map(|track| track.name.text.clone()).collect();
        if rig.tracks.is_empty() {
            self.tracks = vec!["legs".into(), "arms".into()];
            listed.extend(self.ids().filter_map(|id| match self[id].role {
                Some(BoneRole::Leg(_)) => Some(("legs", id)),
                Some(BoneRole::Arm(_)) => Some(("arms", id)),
                _ => (id == BoneId::ROOT).then_some(("legs", id)),
            }));
        }
        self.tracks
            .extend((!self.tracks.iter().any(|track| track == "body")).then(|| "body".into()));
        for id in self.ids() {
            let owner = |above: BoneId| {
                listed
                    .iter()
                    .find(|&&(_, bone)| bone == above && (above != BoneId::ROOT || above == id))
            };
            let name = self.chain(id).find_map(owner).map_or("body", |&(name, _)| name);
            self.bones[id.index()].track =
                self.tracks.iter().position(|track| track == name).unwrap_or(0) as u8;
        }
    }

    /// The names of its tracks.
    pub fn tracks(&self) -> &[String] {
        &self.tracks
    }

    /// How its feet step when it is live.
    pub(crate) fn stepping(&self) -> Stepping {
        self.stepping
    }

    /// The first bone with this name.
    pub fn named(&self, name: &str) -> Option<BoneId> {
        self.ids().find(|&id| self[id].name == name)
    }

    /// Whether `bone` is among those that are [`driven_by`](Skeleton::driven_by) `name`.
    pub(crate) fn drives(&self, name: &str, bone: BoneId) -> bool {
        let has_role = self[bone].role.is_some_and(|role| role.name().eq_ignore_ascii_case(name));
        has_role
            || self[bone].name == name
                && BoneRole::of(name).is_none_or(|role| role.name().len() != name.len())
                && self.named(name) == Some(bone)
    }

    /// Gives each bone that has no limit of its own that of its role.
    fn limit_by_role(&mut self) {
        for id in self.ids() {
            let (bone, upper) = (&self[id], self[id].parent.map(|parent| self[parent].reach()));
            let (Some(role), None) = (bone.role, bone.limit) else { continue };
            let [mut least, mut most] = role.limits();
            let is_measurable = |upper: &Vec2| *upper != Vec2::ZERO && bone.reach() != Vec2::ZERO;
            let straight = upper
                .filter(is_measurable)
                .map_or(Angle::ZERO, |upper| bone.reach().angle().to(upper.angle()));
            match role {
                BoneRole::Shin(_) if straight.to_bits() < 0 => least = straight,
                BoneRole::Forearm(_) if straight.to_bits() > 0 => most = straight,
                _ => {}
            }
            self.bones[id.index()].limit = Some([least, most]);
        }
    }

    /// Every bone, parents first.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = BoneId> + Clone + use<> {
        (0..self.bones.len() as u16).map(BoneId)
    }

    /// The bone of the rig's part at this position.
    pub fn owner(&self, part: usize) -> Option<BoneId> {
        self.owners.get(part).copied()
    }

    /// The first bone with this role.
    pub fn with_role(&self, role: BoneRole) -> Option<BoneId> {
        self.ids().find(|&id| self[id].role == Some(role))
    }

    /// The bones that a motion's rows with this name drive: those with that role, or else the one
    /// with that name.
    pub fn driven_by(&self, name: &str) -> impl Iterator<Item = BoneId> {
        self.ids().filter(move |&id| self.drives(name, id))
    }

    /// `bone`, its parent, and so on up to the root.
    pub fn chain(&self, bone: BoneId) -> impl Iterator<Item = BoneId> {
        core::iter::successors(Some(bone), |&id| self[id].parent)
    }

    /// The bones of one arm that there are, from the shoulder down.
    pub fn arm(&self, limb: Limb) -> Vec<BoneId> {
        [BoneRole::Arm(limb), BoneRole::Forearm(limb), BoneRole::Hand(limb)]
            .into_iter()
            .filter_map(|role| self.with_role(role))
            .collect()
    }

    /// The thigh, the shin and the foot of one leg, if it has all three.
    pub fn leg(&self, limb: Limb) -> Option<[BoneId; 3]> {
        Some([
            self.with_role(BoneRole::Leg(limb))?,
            self.with_role(BoneRole::Shin(limb))?,
            self.with_role(BoneRole::Foot(limb))?,
        ])
    }

    /// How it was drawn.
    pub fn rest(&self) -> Pose {
        Pose(vec![Local::REST; self.bones.len()])
    }

    /// Where `pose` puts one bone.
    pub fn placement(&self, pose: &Pose, bone: BoneId) -> Placement {
        self[bone]
            .parent
            .map_or(Placement::REST, |parent| self.placement(pose, parent))
            .child(&self[bone], &pose[bone])
    }

    /// Where `pose` puts every bone, in the order of their ids.
    pub fn place(&self, pose: &Pose) -> Vec<Placement> {
        let mut placed: Vec<Placement> = Vec::with_capacity(self.bones.len());
        for (bone, local) in self.bones.iter().zip(&pose.0) {
            placed.push(
                bone.parent
                    .map_or(Placement::REST, |parent| placed[parent.index()])
                    .child(bone, local),
            );
        }
        placed
    }
}

/// Whether a bone with the role `lower` carries on the line of one with the role `upper`.
fn continues(upper: Option<BoneRole>, lower: Option<BoneRole>) -> bool {
    let mut above = core::iter::successors(lower.and_then(BoneRole::upper), |role| role.upper());
    (upper, lower) == (Some(BoneRole::Torso), Some(BoneRole::Head))
        || above.any(|role| Some(role) == upper)
}

fn ancestors(parents: &[Option<usize>], part: usize) -> impl Iterator<Item = usize> {
    core::iter::successors(parents[part], |&above| parents[above])
}

/// The parent of each leader.
fn parents(rig: &Rig, leaders: &[usize]) -> Vec<Option<usize>> {
    let mut parents: Vec<Option<usize>> = (0..leaders.len())
        .map(|part| if leaders[part] == part { rig.parent(part) } else { None })
        .collect();
    for (part, own) in rig.parts.iter().enumerate() {
        let mut above =
            core::iter::successors(own.role().and_then(BoneRole::upper), |role| role.upper());
        let upper =
            above.find_map(|role| rig.parts.iter().position(|other| other.role() == Some(role)));
        if parents[part].is_none() {
            parents[part] =
                upper.filter(|&upper| ancestors(&parents, upper).all(|above| above != part));
        }
    }
    parents
}

impl Index<BoneId> for Skeleton {
    type Output = Bone;

    fn index(&self, id: BoneId) -> &Bone {
        &self.bones[id.index()]
    }
}
