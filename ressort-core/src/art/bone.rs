//! One joint of a skeleton.

use alloc::string::String;

use super::{BoneRole, Gaze, Local};
use crate::math::{Angle, Fx, Vec2};
use crate::state;

state! {
    /// A bone of one [`Skeleton`](super::Skeleton). A parent's is less than its children's.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct BoneId(pub(super) u16);

    /// Parts of a rig that move as one. Places are from the anchor, with the figure facing right.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Bone {
        /// That of its first part.
        pub name: String,
        /// The role whose motion it takes. A bone under another of its role has none.
        pub role: Option<BoneRole>,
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
        /// Its position among [`Skeleton::tracks`](super::Skeleton::tracks).
        pub track: u8,
    }
}

impl BoneId {
    /// The virtual root, which every other bone hangs from.
    pub const ROOT: Self = Self(0);

    /// Its position in [`Skeleton::place`](super::Skeleton::place)'s list.
    pub fn index(self) -> usize {
        self.0.into()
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
    pub(super) fn new(name: &str, parent: Option<BoneId>, pivot: Vec2) -> Self {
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
