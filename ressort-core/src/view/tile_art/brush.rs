//! A picture that is flipped and tinted already, and laying its pixels over others.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Flip, Picture, Rgba};
use crate::math::Point;
use crate::sim::Grid;

/// `value / 255`, to the nearest.
#[inline(always)]
const fn shrunk(value: u16) -> u16 {
    (value + (value >> 8) + 128) >> 8
}

#[inline(always)]
fn times(a: u8, b: u8) -> u8 {
    shrunk(u16::from(a) * u16::from(b)) as u8
}

/// What the pixels of a row have, between the first and the last that show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Solid,
    /// Each is solid or clear.
    Holed,
    Sheer,
}

/// Its colours are multiplied by their opacity.
pub(super) struct Frame {
    pub(super) pixels: Grid<Rgba>,
    pub(super) rows: Vec<(Range<u16>, Cover)>,
    /// When it gives way to the next, in milliseconds.
    end: u64,
}

pub(super) struct Brush {
    frames: Vec<Frame>,
    pub(super) size: Point,
}

impl Brush {
    pub(super) fn new(picture: &Picture, flip: Flip, tint: Rgba) -> Self {
        let colour = |&[r, g, b, alpha]: &Rgba| {
            let plain = [times(r, alpha), times(g, alpha), times(b, alpha), alpha];
            if tint == [u8::MAX; 4] {
                return plain;
            }
            // Tiled tints a sheer pixel as if it lay on white.
            let tinted = |at: usize| {
                times(times(times(plain[at] + (255 - alpha), tint[at]), alpha), tint[3])
            };
            [tinted(0), tinted(1), tinted(2), times(alpha, tint[3])]
        };
        let mut end = 0;
        let frames = picture.frames.iter().enumerate().map(|(number, frame)| {
            let pixels = flip.apply(&frame.map(colour));
            end += u64::from(picture.millis.get(number).copied().unwrap_or(0));
            Frame { rows: pixels.rows().map(survey).collect(), pixels, end }
        });
        Self { frames: frames.collect(), size: flip.size_of(picture.size()).corner() }
    }

    #[inline]
    pub(super) fn frame(&self, millis: u64) -> &Frame {
        let length = self.frames[self.frames.len() - 1].end;
        &self.frames[millis
            .checked_rem(length)
            .map_or(0, |now| self.frames.partition_point(|it| it.end <= now))]
    }
}

fn survey(row: &[Rgba]) -> (Range<u16>, Cover) {
    let end = row.iter().rposition(|it| it[3] > 0).map_or(0, |last| last + 1);
    let start = row.iter().position(|it| it[3] > 0).unwrap_or(0);
    let alphas = || row[start..end].iter().map(|it| it[3]);
    let cover = if alphas().all(|it| it == u8::MAX) {
        Cover::Solid
    } else if alphas().all(|it| it == u8::MAX || it == 0) {
        Cover::Holed
    } else {
        Cover::Sheer
    };
    (start as u16..end as u16, cover)
}

/// Lays a row `from` a brush over an opaque one.
#[inline(always)]
pub(super) fn lay(to: &mut [Rgba], from: &[Rgba], cover: Cover, opacity: u8) {
    match (cover, opacity) {
        (Cover::Solid, u8::MAX) => to.copy_from_slice(from),
        (Cover::Holed, u8::MAX) => to.iter_mut().zip(from).for_each(|(to, from)| {
            // With no branch, this is done several pixels at a time.
            let [old, new] = [*to, *from].map(u32::from_le_bytes);
            *to = (old & !((new as i32 >> 31) as u32) | new).to_le_bytes();
        }),
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = over(*to, *from, opacity)),
    }
}

#[inline(always)]
pub(super) fn over(old: Rgba, new: Rgba, opacity: u8) -> Rgba {
    // Two channels go through each multiplication.
    let scaled = |pixel: u32, by: u32| {
        let pair = |both: u32| {
            let product = (both & 0x00ff_00ff) * by;
            (product + (product >> 8 & 0x00ff_00ff) + 0x0080_0080) >> 8 & 0x00ff_00ff
        };
        pair(pixel) | pair(pixel >> 8) << 8
    };
    let new = scaled(u32::from_le_bytes(new), opacity.into());
    ((new + scaled(u32::from_le_bytes(old), 255 - (new >> 24))) | 0xff00_0000).to_le_bytes()
}

/// Lays a row from a brush over one that may be sheer itself, and whose colours are not multiplied. It works in 16 bits, as Tiled's
/// own pictures of a map do.
pub(super) fn lay_finely(to: &mut [Rgba], from: &[Rgba], opacity: u8) {
    const FULL: u64 = u16::MAX as u64;
    let ratio = |value: u64, by: u64, over: u64| (value * by + over / 2) / over;
    for (to, from) in to.iter_mut().zip(from).filter(|it| it.1[3] > 0) {
        let new = from.map(|it| ratio(257 * u64::from(it), opacity.into(), 255));
        let widened = |it: u8| 257 * u64::from(it);
        let faded = |it: u8| (widened(it) * widened(to[3])) >> 16;
        let old = [0, 1, 2, 3].map(|at| {
            if at == 3 || to[3] == u8::MAX {
                widened(to[at])
            } else {
                faded(to[at]) + (faded(to[at]) >> 15)
            }
        });
        let sum: [u64; 4] =
            core::array::from_fn(|at| new[at] + ratio(old[at], FULL - new[3], FULL));
        *to = sum
            .map(|it| ((510 * it + sum[3]).saturating_sub(1) / (2 * sum[3].max(1))).min(255) as u8);
        to[3] = ratio(sum[3], 1, 257) as u8;
    }
}
