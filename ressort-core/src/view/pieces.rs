//! A picture's opaque pixels, ready to copy.

use alloc::vec::Vec;

use super::canvas::Pixel;
use super::{Canvas, Rect};

#[derive(Clone, Copy, Debug)]
struct Piece {
    row: u16,
    column: u16,
    length: u16,
    /// Where its pixels start.
    start: u32,
}

/// Every opaque run of a picture in its own colours, in one flat list.
#[derive(Clone, Debug, Default)]
pub(super) struct Pieces {
    pieces: Vec<Piece>,
    pixels: Vec<Pixel>,
}

/// A short run takes two moves of a fixed size that overlap. A long one is worth a call to `memcpy`,
/// which has the widest moves that the CPU does.
#[inline(always)]
fn copy(to: &mut [Pixel], from: &[Pixel]) {
    #[inline(always)]
    fn ends<const N: usize>(to: &mut [Pixel], from: &[Pixel]) {
        let last = from.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..][..N].copy_from_slice(&from[last..][..N]);
    }
    let to = &mut to[..from.len()];
    match from.len() {
        17.. => to.copy_from_slice(from),
        8.. => ends::<8>(to, from),
        4.. => ends::<4>(to, from),
        2.. => ends::<2>(to, from),
        1 => ends::<1>(to, from),
        0 => {}
    }
}

impl Pieces {
    /// Adds a run. They go row by row.
    pub(super) fn add(&mut self, row: u16, column: u16, run: &[Pixel]) {
        self.pieces.push(Piece {
            row,
            column,
            length: run.len() as u16,
            start: self.pixels.len() as u32,
        });
        self.pixels.extend(run);
    }

    /// Copies the picture to `rect`, which is its size and at least partly on the canvas.
    pub(super) fn copy(&self, canvas: &mut Canvas, rect: Rect) {
        let (rows, width) = (canvas.clip(rect).1, canvas.size().corner().x);
        let above = |y: i32| self.pieces.partition_point(|it| i32::from(it.row) < y - rect.min.y);
        let to = canvas.pixels_mut();
        for piece in &self.pieces[above(rows.start)..above(rows.end)] {
            let left = rect.min.x + i32::from(piece.column);
            let (first, end) = (left.max(0), (left + i32::from(piece.length)).min(width));
            if first < end {
                let row = (rect.min.y + i32::from(piece.row)) as usize * width as usize;
                let from = &self.pixels[piece.start as usize + (first - left) as usize..]
                    [..(end - first) as usize];
                copy(&mut to[row + first as usize..], from);
            }
        }
    }
}
