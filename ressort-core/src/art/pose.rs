//! What is done to each bone, and where that puts it.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::{Bone, BoneId};
use crate::math::{Angle, Fx, Vec2};
use crate::state;

state! {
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
    #[non_exhaustive]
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
    pub struct Pose(pub(super) Vec<Local>);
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
    pub(crate) fn child(&self, bone: &Bone, local: &Local) -> Self {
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
