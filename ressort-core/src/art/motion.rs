//! A table of poses: what a `.mot` file holds.

use alloc::{format, string::String, vec, vec::Vec};
use core::ops::RangeInclusive;

use super::{Local, MannerField, Pose, Skeleton, Sprite};
use crate::math::{Angle, Digest, Fx, digest};
use crate::{Diagnostic, Excerpt, state};

state! {
    /// What a row of a motion changes, and in what unit.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Channel {
        /// Ten-thousandths of a radian, clockwise.
        Angle,
        /// Hundredths of a pixel, forward.
        X,
        /// Hundredths of a pixel, down.
        Y,
        /// Percent of the drawn width.
        ScaleX,
        /// Percent of the drawn height.
        ScaleY,
        /// Thousandths of one field of a [`Manner`](super::Manner). Its row names `walk` or `run`, and [`Puppet::adapt`](super::Puppet::adapt) plays it.
        Manner(MannerField),
    }

    /// One channel of one role or bone, with a value for each frame.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Row {
        /// A role's name, a part's name, or `root`.
        pub target: String,
        /// What it changes.
        pub channel: Channel,
        /// In the channel's unit.
        pub values: Vec<i32>,
    }

    /// Frames of integers. It knows no drawing, so any rig can play it.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Motion {
        /// What it is called.
        pub name: String,
        /// Whether it is a cycle. If not, it holds its last frame.
        pub looped: bool,
        /// The one track of a live skeleton that it is for.
        pub track: Option<String>,
        pub(super) mirrored: bool,
        pub(super) fps: Fx,
        /// How long each frame lasts, in hundredths of one at `fps`.
        pub(super) holds: Vec<i32>,
        /// How far the body goes from each frame to the next, in hundredths of a pixel.
        pub(super) travel: Vec<i32>,
        pub(super) rows: Vec<Row>,
    }
}

/// A time in a motion: a share of the way from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    frame: usize,
    next: usize,
    share: Fx,
}

impl Moment {
    /// The frame that shows then.
    pub fn frame(self) -> usize {
        self.frame
    }
}

impl Channel {
    /// Each with its keyword in a file.
    pub const NAMES: &'static [(&'static str, Self)] = &[
        ("angle", Self::Angle),
        ("x", Self::X),
        ("y", Self::Y),
        ("scale_x", Self::ScaleX),
        ("scale_y", Self::ScaleY),
    ];

    /// The values that it can have.
    pub const fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Angle => -1_000_000..=1_000_000,
            Self::X | Self::Y => Motion::DISTANCES,
            Self::ScaleX | Self::ScaleY => -800..=800,
            Self::Manner(_) => -3000..=3000,
        }
    }

    /// Its value for `local`.
    pub fn get(self, local: &Local) -> i32 {
        self.exact(local).round().clamp(*self.range().start(), *self.range().end())
    }

    pub(super) fn exact(self, local: &Local) -> Fx {
        match self {
            Self::Angle => local.angle.to_radians() * 10_000,
            Self::X => local.offset.x * 100,
            Self::Y => local.offset.y * 100,
            Self::ScaleX => local.scale.x * 100,
            Self::ScaleY => local.scale.y * 100,
            Self::Manner(_) => Fx::ZERO,
        }
    }

    /// Gives `local` a `value` in this channel's unit.
    pub fn set(self, local: &mut Local, value: Fx) {
        match self {
            Self::Angle => local.angle = Angle::from_radians(value / 10_000),
            Self::X => local.offset.x = value / 100,
            Self::Y => local.offset.y = value / 100,
            Self::ScaleX => local.scale.x = value / 100,
            Self::ScaleY => local.scale.y = value / 100,
            Self::Manner(_) => {}
        }
    }
}

impl Row {
    /// A row from its parts.
    pub const fn new(target: String, channel: Channel, values: Vec<i32>) -> Self {
        Self { target, channel, values }
    }

    /// Its value at `moment`.
    pub fn at(&self, moment: Moment) -> Fx {
        let value = |frame| Fx::int(self.values.get(frame).copied().unwrap_or(0));
        value(moment.frame).lerp(value(moment.next), moment.share)
    }
}

impl Motion {
    /// The frame rates that it can have.
    pub const RATES: RangeInclusive<Fx> = Fx::ratio(1, 128)..=Fx::int(1000);
    /// A frame's usual length.
    pub const HOLD: i32 = 100;
    /// The lengths that a frame can have, in hundredths of the usual one.
    pub const HOLDS: RangeInclusive<i32> = 1..=100_000;
    /// The offsets and travels that it can have, in hundredths of a pixel.
    pub const DISTANCES: RangeInclusive<i32> = -204_800..=204_800;
    /// The most rows.
    pub const MAX_ROWS: usize = 1300;

    /// A motion in which nothing moves yet.
    ///
    /// # Errors
    /// If there are no frames or too many, or `fps` is not within [`Motion::RATES`].
    pub fn new(
        name: impl Into<String>,
        frames: usize,
        fps: Fx,
        looped: bool,
    ) -> Result<Self, Diagnostic> {
        if !(1..=Sprite::MAX_FRAMES).contains(&frames) {
            return Err(Diagnostic::new(
                format!("a motion cannot have {frames} frames"),
                "keep to 1 to 1,024",
            ));
        }
        let (holds, travel) = (vec![Self::HOLD; frames], vec![0; frames]);
        Self {
            name: name.into(),
            looped,
            track: None,
            mirrored: false,
            fps,
            holds,
            travel,
            rows: Vec::new(),
        }
        .with_fps(fps)
    }

    /// A motion with a frame for each of `poses` of `skeleton`. It has a row for whatever moves.
    ///
    /// # Errors
    /// As for [`Motion::new`].
    pub fn of_poses(
        name: &str,
        skeleton: &Skeleton,
        poses: &[Pose],
        fps: Fx,
        looped: bool,
    ) -> Result<Self, Diagnostic> {
        let mut motion = Self::new(name, poses.len(), fps, looped)?;
        for bone in skeleton.ids() {
            let target = skeleton[bone].role.map_or(&*skeleton[bone].name, |role| role.name());
            if skeleton.driven_by(target).next() != Some(bone) {
                continue;
            }
            for (_, channel) in Channel::NAMES.iter().copied() {
                let values: Vec<i32> = poses.iter().map(|pose| channel.get(&pose[bone])).collect();
                if values.iter().any(|&value| value != channel.get(&Local::REST)) {
                    motion.add(Row { target: target.into(), channel, values })?;
                }
            }
        }
        Ok(motion)
    }

    /// Plays its frames at another rate.
    ///
    /// # Errors
    /// If that is not within [`Motion::RATES`].
    pub fn with_fps(self, fps: Fx) -> Result<Self, Diagnostic> {
        let refusal = || {
            Diagnostic::new(
                format!("a motion cannot play at {fps} frames a second"),
                "keep to 0.01 to 1000",
            )
        };
        Self::RATES.contains(&fps).then_some(Self { fps, ..self }).ok_or_else(refusal)
    }

    fn check(&self, values: &[i32], range: RangeInclusive<i32>) -> Result<(), Diagnostic> {
        if values.len() != self.frame_count() {
            let problem = format!(
                "this row has {} values, and the motion has {} frames",
                values.len(),
                self.frame_count()
            );
            return Err(Diagnostic::new(problem, "give one for each frame, or change `frames`"));
        }
        values.iter().find(|&value| !range.contains(value)).map_or(Ok(()), |value| {
            Err(Diagnostic::new(
                format!("{value} is out of range"),
                format!("keep from {} to {}", range.start(), range.end()),
            ))
        })
    }

    /// Adds a row.
    ///
    /// # Errors
    /// If it has the wrong number of values or one out of range, or there is such a row already.
    pub fn add(&mut self, row: Row) -> Result<(), Diagnostic> {
        self.check(&row.values, row.channel.range())?;
        if self
            .rows
            .iter()
            .any(|earlier| earlier.channel == row.channel && earlier.target == row.target)
        {
            return Err(Diagnostic::new(
                format!("this row of `{}` is given twice", Excerpt(&row.target)),
                "keep one of them",
            ));
        } else if self.rows.len() == Self::MAX_ROWS {
            return Err(Diagnostic::new(
                "there are too many rows",
                format!("keep to {}", Self::MAX_ROWS),
            ));
        }
        self.rows.push(row);
        Ok(())
    }

    /// Sets how long each frame lasts, where [`Motion::HOLD`] is one frame at its rate.
    ///
    /// # Errors
    /// If there is not one for each frame, within [`Motion::HOLDS`].
    pub fn set_holds(&mut self, holds: Vec<i32>) -> Result<(), Diagnostic> {
        self.check(&holds, Self::HOLDS).map(|()| self.holds = holds)
    }

    /// Sets how far the body goes from each frame to the next, in hundredths of a pixel.
    ///
    /// # Errors
    /// If there is not one for each frame, within [`Motion::DISTANCES`].
    pub fn set_travel(&mut self, travel: Vec<i32>) -> Result<(), Diagnostic> {
        self.check(&travel, Self::DISTANCES).map(|()| self.travel = travel)
    }

    /// Says whether the rows are those of a figure that is flipped from how it was drawn.
    pub fn set_mirrored(&mut self, mirrored: bool) {
        self.mirrored = mirrored;
    }

    /// Whether the figure is flipped from how it was drawn.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    /// How many frames it has. There is at least one.
    pub fn frame_count(&self) -> usize {
        self.holds.len()
    }

    /// Frames a second.
    pub fn fps(&self) -> Fx {
        self.fps
    }

    /// See [`Motion::set_holds`].
    pub fn holds(&self) -> &[i32] {
        &self.holds
    }

    /// See [`Motion::set_travel`].
    pub fn travel(&self) -> &[i32] {
        &self.travel
    }

    /// Its rows.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The digest of all but its name.
    pub fn digest(&self) -> Digest {
        digest(&Self { name: String::new(), ..self.clone() })
    }

    /// When `frame` starts, in seconds. That of the frame after the last is its whole length.
    pub fn start(&self, frame: usize) -> Fx {
        Fx::int(self.holds.iter().take(frame).sum()) / (self.fps * Self::HOLD)
    }

    /// How long each frame shows, in milliseconds. Rounding never adds up, so 12 at 12 make 1000.
    pub fn durations(&self) -> Vec<u32> {
        let (mut held, mut shown) = (0, 0);
        let rate = i128::from(self.fps.to_bits()) * i128::from(Self::HOLD);
        let duration = |&hold: &i32| {
            held += i128::from(hold);
            let end = (((held * 1000) << 16) + rate / 2) / rate;
            (end - core::mem::replace(&mut shown, end)) as u32
        };
        self.holds.iter().map(duration).collect()
    }

    /// The start of `frame`, or of the last one.
    pub fn frame(&self, frame: usize) -> Moment {
        let frame = frame.min(self.frame_count() - 1);
        let next = if self.looped {
            (frame + 1) % self.frame_count()
        } else {
            (frame + 1).min(self.frame_count() - 1)
        };
        Moment { frame, next, share: Fx::ZERO }
    }

    /// Where it is after this many seconds. A cycle goes round, and anything else stops at its ends.
    pub fn moment(&self, seconds: Fx) -> Moment {
        self.after_holding(seconds * self.fps * Self::HOLD)
    }

    pub(super) fn after_holding(&self, held: Fx) -> Moment {
        let whole = Fx::int(self.holds.iter().sum());
        let mut left = if self.looped {
            Fx::from_bits(held.to_bits().rem_euclid(whole.to_bits()))
        } else {
            held.max(Fx::ZERO)
        };
        for (frame, &hold) in self.holds.iter().enumerate() {
            if left < Fx::int(hold) {
                return Moment { share: left / hold, ..self.frame(frame) };
            }
            left -= Fx::int(hold);
        }
        self.frame(self.frame_count())
    }

    /// How many pixels the body has gone by the start of the frame that shows after `seconds`.
    pub fn distance(&self, seconds: Fx) -> Fx {
        let gone = |frames: usize| Fx::ratio(self.travel[..frames].iter().sum(), 100);
        let rounds =
            if self.looped { (seconds / self.start(self.frame_count())).floor() } else { 0 };
        gone(self.frame_count()) * rounds + gone(self.moment(seconds).frame())
    }

    /// Where a cycle is when the body has gone this many pixels, counting round. Choosing frames
    /// by this keeps a planted foot still at any speed.
    pub fn after_going(&self, pixels: Fx) -> Moment {
        let round = Fx::int(self.travel.iter().map(|travel| travel.abs()).sum::<i32>().max(1));
        self.within_round(Fx::from_bits((pixels * 100).to_bits().rem_euclid(round.to_bits())))
    }

    /// Where a cycle is when the body has gone this many hundredths of a pixel in this round.
    pub(super) fn within_round(&self, mut distance: Fx) -> Moment {
        for (frame, travel) in self.travel.iter().map(|travel| travel.abs()).enumerate() {
            if distance < Fx::int(travel) {
                return Moment { share: distance / travel, ..self.frame(frame) };
            }
            distance -= Fx::int(travel);
        }
        self.frame(0)
    }

    /// How far the body has gone by `moment` in one round, in hundredths of a pixel.
    pub(super) fn travelled(&self, moment: Moment) -> Fx {
        Fx::int(self.travel.iter().take(moment.frame).sum())
            + moment.share * self.travel[moment.frame]
    }

    /// The value of `row` at `moment` for a figure that faces right.
    pub(crate) fn forward(&self, row: &Row, moment: Moment) -> Fx {
        if self.mirrored && matches!(row.channel, Channel::Angle | Channel::X) {
            -row.at(moment)
        } else {
            row.at(moment)
        }
    }

    /// The pose that it gives `skeleton` at `moment`, within each bone's limits. Rows for bones
    /// that the skeleton lacks do nothing.
    pub fn pose(&self, skeleton: &Skeleton, moment: Moment) -> Pose {
        let mut pose = skeleton.rest();
        for row in &self.rows {
            for bone in skeleton.driven_by(&row.target) {
                row.channel.set(&mut pose[bone], self.forward(row, moment));
                pose[bone].angle = skeleton[bone].limited(pose[bone].angle);
            }
        }
        pose
    }
}
