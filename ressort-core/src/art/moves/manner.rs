//! How one figure's walk differs from the built-in one.

use super::Move;
use crate::art::{Channel, Motion, Puppet};
use crate::math::Fx;
use crate::state;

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

state! {
    /// One field of a [`Manner`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each is the field of its name")]
    pub enum MannerField { Stride, Lift, Advance, Roll, Shoulder, Elbow, Sink, Lean }
}

impl MannerField {
    /// Each with its keyword in a file.
    pub const NAMES: [(&'static str, Self); 8] = [
        ("stride", Self::Stride),
        ("lift", Self::Lift),
        ("advance", Self::Advance),
        ("roll", Self::Roll),
        ("shoulder", Self::Shoulder),
        ("elbow", Self::Elbow),
        ("sink", Self::Sink),
        ("lean", Self::Lean),
    ];

    fn of(self, manner: &mut Manner) -> &mut Fx {
        match self {
            Self::Stride => &mut manner.stride,
            Self::Lift => &mut manner.lift,
            Self::Advance => &mut manner.advance,
            Self::Roll => &mut manner.roll,
            Self::Shoulder => &mut manner.shoulder,
            Self::Elbow => &mut manner.elbow,
            Self::Sink => &mut manner.sink,
            Self::Lean => &mut manner.lean,
        }
    }
}

impl Motion {
    /// The built-in cycle that its rows of a manner are added to, if it has any.
    pub fn base(&self) -> Option<Move> {
        let row = self.rows().iter().find(|it| matches!(it.channel, Channel::Manner(_)))?;
        Some(if row.target == Move::Run.name() { Move::Run } else { Move::Walk })
    }

    fn manner(&self, phase: Fx) -> Manner {
        let (mut manner, moment) =
            (Manner::default(), self.moment(phase * self.start(self.frame_count())));
        for row in self.rows() {
            if let Channel::Manner(field) = row.channel {
                *field.of(&mut manner) = row.at(moment) / 1000;
            }
        }
        manner
    }
}

impl Puppet {
    /// `motion` as a table of this figure's own bones. One that has a [base](Motion::base) is worked out for its legs, and keeps
    /// those of its other rows that do not clash. Any other is as it was.
    pub fn adapt(&self, motion: &Motion) -> Motion {
        let made = motion.base().and_then(|kind| {
            kind.mannered(self, motion.frame_count(), &|phase| motion.manner(phase)).ok()
        });
        let Some(made) = made else { return motion.clone() };
        let Motion { travel, rows, .. } = if motion.is_mirrored() { made.flipped() } else { made };
        let mut adapted = Motion { travel, rows, ..motion.clone() };
        for row in motion.rows().iter().filter(|it| !matches!(it.channel, Channel::Manner(_))) {
            _ = adapted.add(row.clone());
        }
        adapted
    }
}
