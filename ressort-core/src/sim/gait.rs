//! Motion and animation in step, so that feet never skate.
//!
//! There are two ways. A [`Stepper`] moves the body as unevenly as the animation does. A [`Glide`]
//! lets the body move at any speed and offsets the picture instead.

use alloc::vec::Vec;

use crate::math::Fx;
use crate::state;

state! {
    /// One picture of a walk.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct GaitFrame {
        /// How far the body travels from this picture to the next, in pixels.
        pub distance: Fx,
        /// How many steps the body rests on this picture first.
        pub pause: u16,
    }

    /// A looping walk as a table of distances: a limp, or a step and a pause.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Gait {
        frames: Vec<GaitFrame>,
        length: Fx,
    }

    /// Moves a body by a [`Gait`]. Its speed builds up as motion owed, which is paid a whole
    /// picture's distance at a time.
    ///
    /// ```
    /// use ressort_core::{fx, sim::{Gait, Stepper}};
    ///
    /// let limp = Gait::from_distances([fx!(3), fx!(1)]).unwrap();
    /// let mut stepper = Stepper::default();
    /// let moves = [(); 4].map(|()| stepper.advance(&limp, fx!(1), false));
    /// assert_eq!(moves, [fx!(0), fx!(0), fx!(3), fx!(1)]);
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Stepper {
        frame: u16,
        rested: u16,
        /// Negative while it walks left.
        owed: Fx,
    }

    /// Picks a [`Gait`]'s picture from the distance that a body has really travelled.
    ///
    /// The hitbox moves evenly, and the picture is drawn up to one frame's distance behind it.
    /// Pauses are left out, since the body never stops for them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Glide {
        frame: u16,
        past: Fx,
    }
}

impl Gait {
    /// The walk with these frames. `None` unless there are 1 to 65,535 of them, none goes backward
    /// and at least one goes forward.
    pub fn new(frames: impl IntoIterator<Item = GaitFrame>) -> Option<Self> {
        let frames: Vec<GaitFrame> = frames.into_iter().collect();
        let length: Fx = frames.iter().map(|frame| frame.distance).sum();
        let forward = length > Fx::ZERO && frames.iter().all(|frame| frame.distance >= Fx::ZERO);
        (forward && u16::try_from(frames.len()).is_ok()).then_some(Self { frames, length })
    }

    /// A walk with no pauses. See [`Gait::new`].
    pub fn from_distances(distances: impl IntoIterator<Item = Fx>) -> Option<Self> {
        Self::new(distances.into_iter().map(|distance| GaitFrame { distance, pause: 0 }))
    }

    /// How far one whole cycle goes, in pixels.
    pub fn length(&self) -> Fx {
        self.length
    }

    fn get(&self, frame: u16) -> GaitFrame {
        self.frames[usize::from(frame) % self.frames.len()]
    }

    fn after(&self, frame: u16) -> u16 {
        ((usize::from(frame) + 1) % self.frames.len()) as u16
    }
}

impl Stepper {
    /// Call once in each step with the speed that the body should average, and set its horizontal
    /// velocity to the result. `blocked` says that its last move met a wall.
    ///
    /// What is owed is dropped at a wall, on stopping and on turning round, and nothing builds up
    /// during a pause, so the body never lurches. At most one cycle is paid in a step.
    pub fn advance(&mut self, gait: &Gait, speed: Fx, blocked: bool) -> Fx {
        if blocked || self.owed.signum() != speed.signum() {
            self.owed = Fx::ZERO;
        }
        if self.rested < gait.get(self.frame).pause {
            self.rested += 1;
            return Fx::ZERO;
        }
        let mut owed = (self.owed + speed).abs();
        let mut paid = Fx::ZERO;
        for _ in &gait.frames {
            let distance = gait.get(self.frame).distance;
            if owed < distance || owed == Fx::ZERO {
                break;
            }
            (owed, paid) = (owed - distance, paid + distance);
            (self.frame, self.rested) = (gait.after(self.frame), 0);
            if gait.get(self.frame).pause > 0 {
                break;
            }
        }
        self.owed = owed.min(gait.get(self.frame).distance) * speed.signum();
        paid * speed.signum()
    }

    /// Goes back to the first picture and drops what is owed. Call it on a change of state.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// The picture to show.
    pub fn frame(&self) -> usize {
        self.frame.into()
    }

    /// The distance that has built up and is not yet paid, in pixels.
    #[doc(hidden)]
    pub fn owed(&self) -> Fx {
        self.owed.abs()
    }
}

impl Glide {
    /// Call once in each step with how far the body walked, either way.
    pub fn advance(&mut self, gait: &Gait, walked: Fx) {
        self.past = Fx::from_bits((self.past + walked.abs()).to_bits() % gait.length.to_bits());
        while self.past >= gait.get(self.frame).distance {
            self.past -= gait.get(self.frame).distance;
            self.frame = gait.after(self.frame);
        }
    }

    /// The picture to show.
    pub fn frame(&self) -> usize {
        self.frame.into()
    }

    /// How far behind the hitbox to draw the picture, in pixels.
    pub fn lag(&self) -> Fx {
        self.past
    }
}

impl GaitFrame {
    /// A frame from its parts.
    pub const fn new(distance: Fx, pause: u16) -> Self {
        Self { distance, pause }
    }
}
