//! Bones, and where a pose puts them.

use alloc::{string::String, vec, vec::Vec};
use core::ops::{Index, IndexMut};

use super::{Gaze, Limb, Rig, Role, Stepping};
use crate::math::{Angle, Fx, Vec2};
use crate::sim::Side;
use crate::{Diagnostic, state};

state! {
    /// A bone of one [`Skeleton`]. A parent's is less than its children's.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct BoneId(u16);

    /// Parts of a rig that move as one. Places are from the anchor, with the figure facing right.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Bone {
        /// That of its first part.
        pub name: String,
        /// The role whose motion it takes. A bone under another of its role has none.
        pub role: Option<Role>,
        /// Only [`BoneId::ROOT`] has none.
        pub parent: Option<BoneId>,
        /// What it turns about.
        pub pivot: Vec2,
        /// Where it points.
        pub tip: Vec2,
        /// The least and the most that it can turn.
        pub limit: Option<[Angle; 2]>,
        /// See [`Part::gain`](super::Part::gain).
        pub gain: Fx,
        /// See [`Part::lag`](super::Part::lag).
        pub lag: Fx,
        /// See [`Part::holds`](super::Part::holds).
        pub holds: Option<BoneId>,
        /// What is added to every pose.
        pub rest: Local,
        /// See [`Part::inherits_scale`](super::Part::inherits_scale).
        pub inherits_scale: bool,
        /// See [`Part::gaze`](super::Part::gaze).
        pub gaze: Option<Gaze>,
        /// Its position among [`Skeleton::tracks`].
        pub track: u8,
    }

    /// A rig's bones, under one virtual root at the anchor.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Skeleton {
        bones: Vec<Bone>,
        /// Of each part of the rig.
        owners: Vec<BoneId>,
        tracks: Vec<String>,
        stepping: Stepping,
    }

    /// What one bone adds to all that is done to its parent.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Local {
        /// Clockwise, from how it was drawn.
        pub angle: Angle,
        /// Of its pivot, in pixels.
        pub offset: Vec2,
        /// Along the drawing's axes. A negative one mirrors.
        pub scale: Vec2,
    }

    /// Where one bone ends up.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Placement {
        /// Its pivot as it was drawn.
        pub from: Vec2,
        /// Its pivot now.
        pub at: Vec2,
        /// Clockwise, from how it was drawn.
        pub angle: Angle,
        /// Along the drawing's axes, before it is turned.
        pub scale: Vec2,
    }

    /// A [`Local`] for each bone of a skeleton, indexed by [`BoneId`].
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Pose(Vec<Local>);
}

impl BoneId {
    /// The virtual root, which every other bone hangs from.
    pub const ROOT: Self = Self(0);

    /// Its position in [`Skeleton::place`]'s list.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Local {
    /// As it was drawn.
    pub const REST: Self = Self { angle: Angle::ZERO, offset: Vec2::ZERO, scale: Vec2::int(1, 1) };
}

impl Placement {
    /// Nothing has moved.
    pub const REST: Self =
        Self { from: Vec2::ZERO, at: Vec2::ZERO, angle: Angle::ZERO, scale: Local::REST.scale };

    /// Where a point of the drawing goes if it is on this bone.
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.at
            + (point - self.from)
                .zip(self.scale, |length, scale| length * scale)
                .rotated(self.angle)
    }

    /// Whether it is its own mirror image, so that clockwise has become anticlockwise.
    pub fn is_mirrored(&self) -> bool {
        (self.scale.x < Fx::ZERO) != (self.scale.y < Fx::ZERO)
    }

    /// Where `bone` is, if this is where its parent is.
    #[must_use]
    pub fn child(&self, bone: &Bone, local: &Local) -> Self {
        let times = |a: Vec2, b: Vec2| a.zip(b, |a, b| a * b);
        let (angle, scale) = (bone.rest.angle + local.angle, times(bone.rest.scale, local.scale));
        Self {
            from: bone.pivot,
            at: self.apply(bone.pivot + local.offset),
            angle: self.angle + if self.is_mirrored() { -angle } else { angle },
            scale: if bone.inherits_scale { times(self.scale, scale) } else { scale },
        }
    }
}

/// A turn that may be more than half a circle, in an [`Angle`]'s steps.
#[derive(Clone, Copy)]
pub(crate) struct Way(i64);

impl Way {
    pub(crate) fn share(self, share: Fx) -> Angle {
        Angle::from_bits((self.0 * share.to_bits() / Fx::ONE.to_bits()) as i32)
    }

    pub(crate) fn at_most(self, most: Angle) -> Angle {
        Angle::from_bits(self.0.clamp(-i64::from(most.to_bits()), most.to_bits().into()) as i32)
    }
}

impl Bone {
    fn new(name: &str, parent: Option<BoneId>, pivot: Vec2) -> Self {
        Self {
            name: name.into(),
            role: None,
            parent,
            pivot,
            tip: pivot,
            limit: None,
            gain: Fx::ONE,
            lag: Fx::ZERO,
            holds: None,
            rest: Local::REST,
            inherits_scale: true,
            gaze: None,
            track: 0,
        }
    }

    /// From its pivot to its tip, as it was drawn.
    pub fn reach(&self) -> Vec2 {
        self.tip - self.pivot
    }

    /// The turn from one of its angles to another. It is the short way round, unless a limit is in it.
    pub(crate) fn way(&self, from: Angle, to: Angle) -> Way {
        let is_bounded = self
            .limit
            .is_some_and(|[least, most]| most.to_degrees() - least.to_degrees() < Fx::int(359));
        Way(if is_bounded {
            i64::from(to.to_bits()) - i64::from(from.to_bits())
        } else {
            from.to(to).to_bits().into()
        })
    }

    /// The nearest to `angle` that it can turn.
    pub fn limited(&self, angle: Angle) -> Angle {
        let Some([least, most]) = self.limit else { return angle };
        let past = |limit: Angle| limit.to(angle).to_bits().unsigned_abs();
        match (least.to_bits()..=most.to_bits()).contains(&angle.to_bits()) {
            true => angle,
            false if past(least) <= past(most) => least,
            false => most,
        }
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
            let tip =
                if matches!(role, Some(Role::Shin(_))) { joint.or(said) } else { said.or(joint) };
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
                Some(Role::Leg(_)) => Some(("legs", id)),
                Some(Role::Arm(_)) => Some(("arms", id)),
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
    pub fn stepping(&self) -> Stepping {
        self.stepping
    }

    /// The first bone with this name.
    pub fn named(&self, name: &str) -> Option<BoneId> {
        self.ids().find(|&id| self[id].name == name)
    }

    /// Whether `bone` is among those that are [`driven_by`](Skeleton::driven_by) `name`.
    pub fn drives(&self, name: &str, bone: BoneId) -> bool {
        let has_role = self[bone].role.is_some_and(|role| role.name().eq_ignore_ascii_case(name));
        has_role
            || self[bone].name == name
                && Role::of(name).is_none_or(|role| role.name().len() != name.len())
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
                Role::Shin(_) if straight.to_bits() < 0 => least = straight,
                Role::Forearm(_) if straight.to_bits() > 0 => most = straight,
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
    pub fn with_role(&self, role: Role) -> Option<BoneId> {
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
        [Role::Arm(limb), Role::Forearm(limb), Role::Hand(limb)]
            .into_iter()
            .filter_map(|role| self.with_role(role))
            .collect()
    }

    /// The thigh, the shin and the foot of one leg, if it has all three.
    pub fn leg(&self, limb: Limb) -> Option<[BoneId; 3]> {
        Some([
            self.with_role(Role::Leg(limb))?,
            self.with_role(Role::Shin(limb))?,
            self.with_role(Role::Foot(limb))?,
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
fn continues(upper: Option<Role>, lower: Option<Role>) -> bool {
    let mut above = core::iter::successors(lower.and_then(Role::upper), |role| role.upper());
    (upper, lower) == (Some(Role::Torso), Some(Role::Head)) || above.any(|role| Some(role) == upper)
}

fn ancestors(parents: &[Option<usize>], part: usize) -> impl Iterator<Item = usize> {
    core::iter::successors(parents[part], |&above| parents[above])
}

/// The parent of each leader.
fn parents(rig: &Rig, leaders: &[usize]) -> Vec<Option<usize>> {
    let mut parents: Vec<Option<usize>> =
        (0..leaders.len()).map(|part| rig.parent(part).filter(|_| leaders[part] == part)).collect();
    for (part, own) in rig.parts.iter().enumerate() {
        let mut above =
            core::iter::successors(own.role().and_then(Role::upper), |role| role.upper());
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

impl Index<BoneId> for Pose {
    type Output = Local;

    fn index(&self, id: BoneId) -> &Local {
        &self.0[id.index()]
    }
}

impl IndexMut<BoneId> for Pose {
    fn index_mut(&mut self, id: BoneId) -> &mut Local {
        &mut self.0[id.index()]
    }
}
