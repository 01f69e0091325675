//! Clipping and clicks, in one channel that is heard a sample at a time.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::audio::SampleRate;

/// Within 1% of full scale.
const RAIL: i32 = 32_440;
/// A kink must be this sharp to be heard, and this many times sharper than any near it. The edges of
/// a saw or of noise are not clicks, because they have peers.
const LEAST_KINK: i32 = 1200;
const STANDS_OUT: i32 = 4;
/// A kink has its peers within 1/30 s. They are measured in stretches of 1/1000 s.
const NEAR: usize = 34;

/// Counts the samples that lie on a flat top that a wave was cut to.
#[derive(Default)]
pub(super) struct FlatTops {
    /// The channel's lowest and highest samples.
    ends: [i32; 2],
    /// An 8-bit wave has flat tops too, but it steps onto them by its least step, which this is.
    grain: i32,
    /// The run of equal samples that it is in, and the three samples before that, latest first.
    value: i32,
    length: usize,
    before: [i32; 3],
    on_the_rail: usize,
    /// The flat tops below the rail: how many, and their samples.
    lower: (usize, usize),
}

impl FlatTops {
    /// For a channel with these lowest and highest samples, and these bits set in any sample.
    pub(super) fn new(ends: [i16; 2], bits: i16) -> Self {
        let grain = 1 << (bits | 1 << 8).trailing_zeros();
        Self { ends: ends.map(Into::into), grain, ..Self::default() }
    }

    #[inline]
    pub(super) fn push(&mut self, sample: i16) {
        if i32::from(sample) != self.value {
            self.end_run();
            self.value = sample.into();
        }
        self.length += 1;
    }

    fn end_run(&mut self) {
        let Self { value, length, before, .. } = *self;
        let is_corner = (value - before[0]).abs() > 4 * self.grain;
        // The two samples on either side of a crest can be equal by chance.
        let least = if value.abs() >= i32::from(i16::MAX) { 2 } else { 3 };
        if value.abs() >= RAIL && length >= least && (is_corner || length > 64) {
            self.on_the_rail += length;
        } else if length >= 3 && self.ends.contains(&value) && is_corner && before[2] * value > 0 {
            // It came up to the flat by a slope, which a square wave does not.
            self.lower = (self.lower.0 + 1, self.lower.1 + length);
        }
        for _ in 0..length.min(3) {
            self.before = [value, self.before[0], self.before[1]];
        }
        self.length = 0;
    }

    pub(super) fn finish(mut self) -> usize {
        self.end_run();
        self.on_the_rail + if self.lower.0 >= 3 { self.lower.1 } else { 0 }
    }
}

/// How sharply a wave bends, and at which sample.
type Kink = (i32, usize);

/// Finds where each click is.
#[derive(Default)]
pub(super) struct Clicks {
    stretch: usize,
    heard: usize,
    last: [i32; 2],
    /// The sharpest kink of this stretch so far, and how many it has had.
    sharpest: (Kink, usize),
    /// That of each recent stretch. The first `judged` are there only as peers.
    kinks: VecDeque<Kink>,
    judged: usize,
    found: Vec<usize>,
}

impl Clicks {
    pub(super) fn new(rate: SampleRate) -> Self {
        Self { stretch: (rate.hertz() as usize / 1000).max(8), ..Self::default() }
    }

    #[inline]
    pub(super) fn push(&mut self, sample: i16) {
        let ([a, b], c) = (self.last, i32::from(sample));
        if self.heard >= 2 {
            let kink = ((a - 2 * b + c).abs(), self.heard - 1);
            self.sharpest = (self.sharpest.0.max(kink), self.sharpest.1 + 1);
        }
        (self.last, self.heard) = ([b, c], self.heard + 1);
        if self.sharpest.1 == self.stretch {
            self.kinks.push_back(core::mem::take(&mut self.sharpest).0);
            if self.kinks.len() > self.judged + NEAR {
                self.judge_next();
            }
        }
    }

    fn judge_next(&mut self) {
        let own = self.kinks[self.judged];
        let stands_out = |(other, &kink): (usize, &Kink)| match other.abs_diff(self.judged) {
            0 | 1 => kink <= own,
            ..=NEAR => kink.0 * STANDS_OUT <= own.0,
            _ => true,
        };
        if own.0 >= LEAST_KINK && self.kinks.iter().enumerate().all(stands_out) {
            self.found.push(own.1);
        }
        if self.judged == NEAR {
            self.kinks.pop_front();
        } else {
            self.judged += 1;
        }
    }

    pub(super) fn finish(mut self) -> Vec<usize> {
        if self.sharpest.1 > 0 {
            self.kinks.push_back(self.sharpest.0);
        }
        while self.judged < self.kinks.len() {
            self.judge_next();
        }
        self.found
    }
}

/// Whether there is a click where `after` follows `before`.
pub(super) fn clicks_between(before: &[i16], after: &[i16], rate: SampleRate) -> bool {
    let mut clicks = Clicks::new(rate);
    before.iter().chain(after).for_each(|&sample| clicks.push(sample));
    clicks.finish().iter().any(|at| at.abs_diff(before.len()) <= 2)
}

/// Whether a signal that comes out of silence as `edge` does starts with a jump. A wave that starts
/// from zero at its full slope does not.
pub(super) fn jumps(edge: impl Iterator<Item = i16>) -> bool {
    let edge: Vec<i32> = edge.take(64).map(Into::into).collect();
    let usual = edge.windows(2).map(|pair| (pair[1] - pair[0]).abs()).max().unwrap_or(0);
    edge.first().is_some_and(|first| first.abs() >= LEAST_KINK.max(2 * usual))
}
