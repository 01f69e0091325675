//! What a rig can say beyond cutting up one drawing: props, gazes, tracks and stepping.

use alloc::{string::String, vec::Vec};

use super::Color;
use crate::math::{Fx, Point};
use crate::sim::Word;
use crate::{fx, state};

state! {
    /// A picture on a bone that is no piece of the drawing.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Prop {
        /// The first frame of one of [`Rig::props`](super::Rig::props).
        Sprite {
            /// Its name.
            name: Word,
            /// Its point that sits on the pivot. By default, its own anchor.
            anchor: Option<Point>,
            /// In degrees clockwise. It turns the picture alone, so a sprite can have been drawn
            /// pointing any way.
            rotation: Fx,
        },
        /// A plain bar from the pivot to the tip.
        Bar {
            /// In pixels.
            width: u8,
            /// Its colour.
            color: Color,
        },
    }

    /// How a bone turns toward what it looks at.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Turn {
        /// At once.
        Snap,
        /// At up to this many degrees a second. 360 is brisk.
        Rate(Fx),
        /// By this share of what is left, in each step. 0.2 is brisk.
        Ease(Fx),
    }

    /// What a live bone points at. A head points its face, and any other bone its tip.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Gaze {
        /// The name that [`Marionette::look_at`](super::Marionette::look_at) gives a point.
        pub target: String,
        /// How it gets there.
        pub turn: Turn,
    }

    /// Bones that play one motion at a time, whatever the others do.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Track {
        /// What it is called.
        pub name: Word,
        /// Each with all that hangs from it and is in no other track. `root` is the root alone.
        pub parts: Vec<Word>,
    }

    /// How live feet step. Distances are shares of the leg's length.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Stepping {
        /// How far behind the hips a foot is when it lifts.
        pub trigger: Fx,
        /// How far ahead of them it lands.
        pub placement: Fx,
        /// The height of its arc.
        pub height: Fx,
        /// The seconds that a step home takes, and that the body is still before the first.
        pub settle: Fx,
    }
}

impl Prop {
    /// The colour of a bar that names none.
    pub const BAR_COLOR: Color = Color::new(200, 204, 214);
    /// What a bone with no picture is drawn as.
    pub(crate) const BAR: Self = Self::Bar { width: 4, color: Self::BAR_COLOR };
}

impl Default for Stepping {
    fn default() -> Self {
        Self { trigger: fx!(0.45), placement: fx!(0.4), height: fx!(0.2), settle: fx!(0.15) }
    }
}

impl Gaze {
    /// A gaze from its parts.
    pub const fn new(target: String, turn: Turn) -> Self {
        Self { target, turn }
    }
}

impl Track {
    /// A track from its parts.
    pub const fn new(name: Word, parts: Vec<Word>) -> Self {
        Self { name, parts }
    }
}
