//! Making one motion from another.

use alloc::{format, vec::Vec};

use super::{Channel, Motion, Row};
use crate::Diagnostic;
use crate::math::Fx;

impl Motion {
    /// This motion with an in-between halfway through `frame`. Every other frame starts when it did.
    ///
    /// # Errors
    /// If there is no such frame, it is too short to halve, or there would be too many.
    pub fn split(&self, frame: usize) -> Result<Self, Diagnostic> {
        let missing = || {
            Diagnostic::new(
                format!("there is no frame {frame}"),
                format!("name one from 0 to {}", self.frame_count() - 1),
            )
        };
        let hold = *self.holds.get(frame).ok_or_else(missing)?;
        if hold < 2 {
            return Err(Diagnostic::new(
                format!("frame {frame} is too short to halve"),
                "choose a longer one",
            ));
        }
        let middle =
            self.after_holding(Fx::int(self.holds[..frame].iter().sum::<i32>() + hold / 2));
        let parted = |values: &[i32], first: i32| {
            [&values[..frame], &[first, values[frame] - first], &values[frame + 1..]].concat()
        };
        let mut split = self.emptied(self.frame_count() + 1, self.fps)?;
        split.holds = parted(&self.holds, hold / 2);
        split.travel = parted(
            &self.travel,
            (self.travelled(middle) - self.travelled(self.frame(frame))).round(),
        );
        split.rows = self.rows.clone();
        split.rows.iter_mut().for_each(|row| row.values.insert(frame + 1, row.at(middle).round()));
        Ok(split)
    }

    /// This motion, lasting `factor` times as long.
    ///
    /// # Errors
    /// If it would be too fast or too slow.
    pub fn retimed(&self, factor: Fx) -> Result<Self, Diagnostic> {
        self.clone().with_fps(self.fps / factor)
    }

    /// This motion, lasting this many milliseconds.
    ///
    /// # Errors
    /// If it would be too fast or too slow.
    pub fn lasting(&self, milliseconds: i32) -> Result<Self, Diagnostic> {
        self.clone().with_fps(Fx::int(self.holds.iter().sum()) * (1000 / Self::HOLD) / milliseconds)
    }

    /// This motion on a figure that faces the other way.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let mut flipped = Self { mirrored: !self.mirrored, ..self.clone() };
        let sideways = flipped
            .rows
            .iter_mut()
            .filter(|row| matches!(row.channel, Channel::Angle | Channel::X));
        sideways
            .flat_map(|row| &mut row.values)
            .chain(&mut flipped.travel)
            .for_each(|value| *value = -*value);
        flipped
    }

    /// This motion in `frames` even frames that last as long together. A cycle is divided by that
    /// many, and a transition by one fewer, so that it arrives.
    ///
    /// # Errors
    /// If there would be none or too many, or it would be too fast or too slow.
    pub fn resampled(&self, frames: usize) -> Result<Self, Diagnostic> {
        if frames == self.frame_count() {
            return Ok(self.clone());
        }
        let whole: i32 = self.holds.iter().sum();
        let count = i32::try_from(frames).unwrap_or(i32::MAX);
        let mut resampled =
            self.emptied(frames, self.fps.mul_div(Fx::int(count) * Self::HOLD, Fx::int(whole)))?;
        let span = if self.looped { whole } else { whole - self.holds[self.frame_count() - 1] };
        let moments: Vec<_> = (0..frames)
            .map(|frame| self.after_holding(phase(frame, frames, self.looped, Fx::int(span))))
            .collect();
        let reached = moments.iter().skip(1).map(|&moment| self.travelled(moment).round());
        let reached: Vec<i32> =
            [0].into_iter().chain(reached).chain([self.travel.iter().sum()]).collect();
        resampled.set_travel(reached.windows(2).map(|pair| pair[1] - pair[0]).collect())?;
        let sampled = |row: &Row| Row {
            values: moments.iter().map(|&moment| row.at(moment).round()).collect(),
            ..row.clone()
        };
        resampled.rows = self.rows.iter().map(sampled).collect();
        Ok(resampled)
    }

    fn emptied(&self, frames: usize, fps: Fx) -> Result<Self, Diagnostic> {
        Ok(Self {
            mirrored: self.mirrored,
            track: self.track.clone(),
            ..Self::new(self.name.clone(), frames, fps, self.looped)?
        })
    }
}

/// How far through `span` a frame is. A cycle stops one frame short of its end, which is its start.
pub(super) fn phase(frame: usize, frames: usize, looped: bool, span: Fx) -> Fx {
    match frames - usize::from(!looped) {
        0 => span,
        steps => span * frame as i32 / steps as i32,
    }
}
