//! What a first hearing of a sound tells, before anything is known of it.

use alloc::vec::Vec;
use core::ops::Range;

use super::flaws::Clicks;
use super::{STRETCH, amplitude};
use crate::audio::{Frame, SampleRate};
use crate::math::Fx;

/// One channel.
pub(super) struct Channel {
    pub(super) sum: i64,
    /// Its lowest and highest samples, and the bits that are set in any.
    pub(super) ends: [i16; 2],
    pub(super) bits: i16,
    pub(super) clicks: Clicks,
}

/// The sums and the loudness of a sound, and how it starts and ends.
pub(super) struct Outline {
    pub(super) frames: usize,
    pub(super) channels: Vec<Channel>,
    pub(super) squares: u128,
    /// Below zero if the channels cancel each other.
    pub(super) agreement: i64,
    /// How many frames a stretch has, and the largest sample of each.
    pub(super) stretch: usize,
    envelope: Vec<u16>,
    /// The first frames and the last, each for at least `reach` where there are so many.
    edges: [Vec<Frame>; 2],
    reach: usize,
}

impl Outline {
    pub(super) fn new(rate: SampleRate, channels: usize) -> Self {
        let ends = [i16::MAX, i16::MIN];
        let channel = |_| Channel { sum: 0, ends, bits: 0, clicks: Clicks::new(rate) };
        Self {
            frames: 0,
            channels: (0..channels).map(channel).collect(),
            squares: 0,
            agreement: 0,
            stretch: rate.frames(STRETCH),
            envelope: Vec::new(),
            edges: Default::default(),
            reach: rate.hertz() as usize / 20,
        }
    }

    pub(super) fn hear(&mut self, frames: &[Frame]) {
        let [start, end] = &mut self.edges;
        start.extend(frames.iter().take(self.reach - start.len()));
        end.extend(frames);
        if end.len() > 2 * self.reach {
            end.drain(..end.len() - self.reach);
        }
        for &[left, right] in frames {
            for (channel, sample) in self.channels.iter_mut().zip([left, right]) {
                channel.sum += i64::from(sample);
                channel.ends = [channel.ends[0].min(sample), channel.ends[1].max(sample)];
                channel.bits |= sample;
                channel.clicks.push(sample);
                self.squares += u128::from(sample.unsigned_abs()).pow(2);
            }
            self.agreement += i64::from(left) * i64::from(right);
            let loudness = left.unsigned_abs().max(right.unsigned_abs());
            let is_begun = self.frames < self.envelope.len() * self.stretch;
            match self.envelope.last_mut() {
                Some(so_far) if is_begun => *so_far = loudness.max(*so_far),
                _ => self.envelope.push(loudness),
            }
            self.frames += 1;
        }
    }

    pub(super) fn peak(&self) -> Fx {
        amplitude(self.envelope.iter().copied().max().unwrap_or(0).into())
    }

    /// The frames from the first stretch that is so loud to the last.
    pub(super) fn above(&self, least: Fx) -> Range<usize> {
        let is_loud = |&level: &u16| amplitude(level.into()) >= least;
        let first = self.envelope.iter().position(is_loud).unwrap_or(self.envelope.len());
        let end = self.envelope.iter().rposition(is_loud).map_or(first, |last| last + 1);
        (first * self.stretch).min(self.frames)..(end * self.stretch).min(self.frames)
    }

    /// The first and the last twentieth of a second of each channel.
    pub(super) fn edges(&self) -> Vec<[Vec<i16>; 2]> {
        let [start, end] = &self.edges;
        let edges = [&start[..], &end[end.len().saturating_sub(self.reach)..]];
        let of = |side: usize| edges.map(|edge| edge.iter().map(|frame| frame[side]).collect());
        (0..self.channels.len()).map(of).collect()
    }
}
