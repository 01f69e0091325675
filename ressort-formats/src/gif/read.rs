//! A GIF's frames, as a browser shows them.

use alloc::{format, vec, vec::Vec};
use core::fmt::Display;

use ::gif::{Decoder, DisposalMethod};
use ressort_core::Diagnostic;
use ressort_core::art::{Color, Sprite, Timing};
use ressort_core::math::Size;
use ressort_core::sim::Cell;
use ressort_core::studio::{Image, Pictures};

use crate::text::check_length;

fn damaged(why: impl Display) -> Diagnostic {
    Diagnostic::new(format!("the GIF is damaged or cut short: {why}"), "export or copy it again")
}

fn colors(table: &[u8]) -> Vec<Color> {
    table.as_chunks().0.iter().map(|&[r, g, b]| Color::new(r, g, b)).collect()
}

fn check_size(size: Size, frames: usize) -> Result<(), Diagnostic> {
    Sprite::check_size(size, frames).map_err(|error| {
        Diagnostic::new(format!("frame {frames} is {size}, and {error}"), "crop or shorten the GIF")
    })
}

/// Every frame, whole, with its delay. One with no delay lasts 100 ms.
///
/// # Errors
/// If it is damaged, or is larger than a sprite can be.
pub fn decode(bytes: &[u8]) -> Result<Pictures, Diagnostic> {
    check_length(bytes.len() as u64)?;
    let mut decoder = Decoder::new(bytes).map_err(damaged)?;
    let size = Size::new(decoder.width(), decoder.height());
    check_size(size, 1)?;
    let (mut pictures, mut screen) = (Pictures::default(), Image::filled(size, None));
    pictures.order = colors(decoder.global_palette().unwrap_or_default());
    while let Some(frame) = decoder.next_frame_info().map_err(damaged)?.cloned() {
        let patch = Size::new(frame.width, frame.height);
        check_size(
            Size::new(size.width.max(patch.width), size.height.max(patch.height)),
            pictures.frames.len() + 1,
        )?;
        let (palette, mut indices) =
            (colors(decoder.palette().map_err(damaged)?), vec![0; patch.area()]);
        decoder.read_into_buffer(&mut indices).map_err(damaged)?;

        let mut shown = screen.clone();
        for (at, index) in (0..).zip(indices) {
            let cell = Cell::new(frame.left.into(), frame.top.into())
                .offset(at % i32::from(patch.width), at / i32::from(patch.width));
            let (Some(pixel), Some(left)) = (shown.get_mut(cell), screen.get_mut(cell)) else {
                continue;
            };
            if frame.transparent != Some(index) {
                *pixel = palette.get(usize::from(index)).copied().or(*pixel);
            }
            *left = match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => *pixel,
                DisposalMethod::Background => None,
                DisposalMethod::Previous => *left,
            };
        }
        pictures.frames.push(shown);
        pictures.timing.durations.push(if frame.delay == 0 {
            Timing::USUAL_DURATION
        } else {
            10 * u32::from(frame.delay)
        });
    }
    if pictures.frames.is_empty() { Err(damaged("it has no frame")) } else { Ok(pictures) }
}
