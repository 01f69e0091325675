//! How one figure's walk differs from the built-in one.

use crate::math::Fx;

/// What is added to a walk or a run at one phase of a leg's cycle. The default adds nothing.
///
/// It moves the feet only while they are in the air, so no manner makes a planted foot slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manner {
    /// To the length of the stride, as a share of it. It is read at phase 0 alone.
    pub stride: Fx,
    /// To the height of the swinging foot, in legs' lengths.
    pub lift: Fx,
    /// To how far ahead the swinging foot is, in legs' lengths.
    pub advance: Fx,
    /// To the roll of the swinging foot, in radians toward its toe.
    pub roll: Fx,
    /// To the swing of the arm on that side, in radians backward.
    pub shoulder: Fx,
    /// To the bend of that arm, in radians.
    pub elbow: Fx,
    /// To how far the hips sink, in legs' lengths. The two legs' are averaged.
    pub sink: Fx,
    /// To the lean of the torso, in radians forward. The two legs' are averaged.
    pub lean: Fx,
}

/// A [`Manner`] for each phase, from 0 when the foot lands to 1 when it lands again.
pub type Manners<'a> = &'a dyn Fn(Fx) -> Manner;
