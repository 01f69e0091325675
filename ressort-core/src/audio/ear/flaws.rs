//! Clipping and clicks, in one channel.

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

/// How many samples lie on a flat top that a wave was cut to.
pub(super) fn clipped(signal: &[i16]) -> usize {
    let at = |index: usize| signal.get(index).map_or(0, |&sample| i32::from(sample));
    let ends =
        [signal.iter().min(), signal.iter().max()].map(|end| end.map_or(0, |&end| i32::from(end)));
    // An 8-bit wave has flat tops too, but it steps onto them by its least step.
    let grain = 1 << signal.iter().fold(1 << 8, |bits, sample| bits | sample).trailing_zeros();
    let (mut start, mut on_the_rail, mut lower) = (0, 0, Vec::new());
    for run in signal.chunk_by(|a, b| a == b) {
        let (value, before) = (at(start), |back: usize| at(start.wrapping_sub(back)));
        let is_corner = (value - before(1)).abs() > 4 * grain;
        // The two samples on either side of a crest can be equal by chance.
        let least = if value.abs() >= i32::from(i16::MAX) { 2 } else { 3 };
        if value.abs() >= RAIL && run.len() >= least && (is_corner || run.len() > 64) {
            on_the_rail += run.len();
        } else if ends.contains(&value) && run.len() >= 3 && is_corner && before(3) * value > 0 {
            // It came up to the flat by a slope, which a square wave does not.
            lower.push(run.len());
        }
        start += run.len();
    }
    on_the_rail + if lower.len() >= 3 { lower.iter().sum() } else { 0 }
}

/// Where each click is.
pub(super) fn clicks(signal: &[i16], rate: SampleRate) -> Vec<usize> {
    let stretch = (rate.hertz() as usize / 1000).max(8);
    let kink = |at: usize| {
        let [a, b, c] = [at - 1, at, at + 1].map(|at| i32::from(signal[at]));
        (a - 2 * b + c).abs()
    };
    let end = signal.len().saturating_sub(1);
    let sharpest = |start: usize| (start..end.min(start + stretch)).map(|at| (kink(at), at)).max();
    let kinks: Vec<(i32, usize)> = (1..end).step_by(stretch).filter_map(sharpest).collect();
    let is_click = |&(number, own): &(usize, &(i32, usize))| {
        let near =
            kinks.iter().enumerate().take(number + NEAR + 1).skip(number.saturating_sub(NEAR));
        own.0 >= LEAST_KINK
            && near.into_iter().all(|(other, kink)| match other.abs_diff(number) {
                0 | 1 => kink <= own,
                _ => kink.0 * STANDS_OUT <= own.0,
            })
    };
    kinks.iter().enumerate().filter(is_click).map(|(_, &(_, at))| at).collect()
}

/// Whether there is a click where `after` follows `before`.
pub(super) fn clicks_between(before: &[i16], after: &[i16], rate: SampleRate) -> bool {
    let reach = rate.hertz() as usize / 20;
    let before = &before[before.len().saturating_sub(reach)..];
    let joined = [before, &after[..reach.min(after.len())]].concat();
    clicks(&joined, rate).iter().any(|at| at.abs_diff(before.len()) <= 2)
}

/// Whether a signal that comes out of silence as `edge` does starts with a jump. A wave that starts
/// from zero at its full slope does not.
pub(super) fn jumps(edge: impl Iterator<Item = i16>) -> bool {
    let edge: Vec<i32> = edge.take(64).map(Into::into).collect();
    let usual = edge.windows(2).map(|pair| (pair[1] - pair[0]).abs()).max().unwrap_or(0);
    edge.first().is_some_and(|first| first.abs() >= LEAST_KINK.max(2 * usual))
}
