//! A picture's opaque pixels, ready to copy.

use alloc::vec::Vec;
use core::ops::Range;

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

impl Piece {
    #[inline(always)]
    fn columns(&self) -> Range<usize> {
        self.column.into()..usize::from(self.column) + usize::from(self.length)
    }
}

/// Every opaque run of a picture in its own colours, in one flat list.
#[derive(Clone, Debug, Default)]
pub(super) struct Pieces {
    pieces: Vec<Piece>,
    pixels: Vec<Pixel>,
}

/// A short run takes as few moves of four pixels as cover it, the last overlapping. A long one is worth
/// a call to `memcpy`, which has the widest moves that the CPU does.
#[inline(always)]
fn copy(to: &mut [Pixel], from: &[Pixel]) {
    #[inline(always)]
    fn ends<const HEAD: usize, const TAIL: usize>(to: &mut [Pixel], from: &[Pixel]) {
        let last = from.len() - TAIL;
        to[..HEAD].copy_from_slice(&from[..HEAD]);
        to[last..][..TAIL].copy_from_slice(&from[last..][..TAIL]);
    }
    let to = &mut to[..from.len()];
    match from.len() {
        29.. => to.copy_from_slice(from),
        25.. => ends::<24, 4>(to, from),
        21.. => ends::<20, 4>(to, from),
        17.. => ends::<16, 4>(to, from),
        13.. => ends::<12, 4>(to, from),
        9.. => ends::<8, 4>(to, from),
        4.. => ends::<4, 4>(to, from),
        2.. => ends::<2, 2>(to, from),
        1 => ends::<0, 1>(to, from),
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
        let (pixels, shown) =
            (self.pixels.as_slice(), &self.pieces[above(rows.start)..above(rows.end)]);
        let corner = rect.min.y as isize * width as isize + rect.min.x as isize;
        // The picture's columns that are on the canvas.
        let (left, right) =
            (rect.min.x.min(0).unsigned_abs() as usize, (width - rect.min.x) as usize);
        if rect.min.x >= 0 && rect.max.x <= width {
            place(shown, pixels, to, corner, width as usize, Some);
        } else {
            let cut = |all: Range<usize>| {
                Some(all.start.max(left)..all.end.min(right)).filter(|it| !it.is_empty())
            };
            place(shown, pixels, to, corner, width as usize, cut);
        }
    }
}

/// Copies what `cut` leaves of each piece. `corner` is where the picture's top left would be in `to`.
#[inline(never)]
fn place(
    pieces: &[Piece],
    pixels: &[Pixel],
    to: &mut [Pixel],
    corner: isize,
    width: usize,
    cut: impl Fn(Range<usize>) -> Option<Range<usize>>,
) {
    for piece in pieces {
        if let Some(columns) = cut(piece.columns()) {
            let at = usize::from(piece.row) * width + columns.start;
            let start = piece.start as usize + (columns.start - usize::from(piece.column));
            copy(
                &mut to[at.wrapping_add_signed(corner)..],
                &pixels[start..start + (columns.end - columns.start)],
            );
        }
    }
}
