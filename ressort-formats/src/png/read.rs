//! Any valid PNG, as a picture to import.

use alloc::{format, vec, vec::Vec};
use core::fmt::Display;
use std::io::Cursor;

use ::png::{ColorType, Decoder, Transformations};
use ressort_core::Diagnostic;
use ressort_core::math::Size;
#[cfg(feature = "studio")]
use ressort_core::{art::Color, studio::Pictures};
use ressort_core::{sim::Grid, view::Rgba};

use crate::text::check_length;

/// Reads a PNG of any colour type and depth, interlaced or not. Samples are taken as they are
/// stored, with no gamma or profile applied. Of an animated PNG it reads the still picture.
///
/// # Errors
/// If it is another kind of file, is damaged, or is larger than [`Pictures::MAX_SIZE`].
#[cfg(feature = "studio")]
pub fn decode(bytes: &[u8]) -> Result<Pictures, Diagnostic> {
    let ((size, samples, listed), mut pictures) = (read(bytes)?, Pictures::default());
    pictures.push(size, samples);
    pictures.order =
        listed.iter().filter(|it| it[3] >= 128).map(|&[r, g, b, _]| Color::new(r, g, b)).collect();
    if Decoder::new(Cursor::new(bytes)).read_info().is_ok_and(|it| it.info().is_animated()) {
        pictures
            .left_out
            .push("the animation of this PNG, which has to be saved as a GIF or as frames".into());
    }
    Ok(pictures)
}

/// Reads the still picture of any PNG, with each pixel's opacity.
///
/// # Errors
/// If it is another kind of file, is damaged, or is larger than 8192×8192.
pub fn decode_rgba(bytes: &[u8]) -> Result<Grid<Rgba>, Diagnostic> {
    read(bytes).map(|(size, samples, _)| Grid::from_vec(size, samples).unwrap_or_default())
}

/// Its size, its pixels, and the colours that it lists.
fn read(bytes: &[u8]) -> Result<(Size, Vec<Rgba>, Vec<Rgba>), Diagnostic> {
    check_length(bytes.len() as u64)?;
    if !bytes.starts_with(b"\x89PNG") {
        let kind = match bytes {
            [0xff, 0xd8, 0xff, ..] => "a JPEG image, ",
            [b'G', b'I', b'F', b'8', ..] => "a GIF image, ",
            [b'8', b'B', b'P', b'S', ..] => "a Photoshop document, ",
            _ if bytes.get(8..12) == Some(b"WEBP") => "a WebP image, ",
            _ => "",
        };
        let problem = format!("this is {kind}not a PNG");
        return Err(Diagnostic::new(problem, "save the picture as a PNG, and give that"));
    }
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let most = crate::art::LARGEST;
    if width > u32::from(most.width) || height > u32::from(most.height) {
        return Err(Diagnostic::new(
            format!("the picture is {width}x{height}"),
            format!("crop or shrink it to within {most}"),
        ));
    }

    let mut reader = decoder.read_info().map_err(damaged)?;
    let info = reader.info();
    // The codec does not check this, and panics.
    if info.color_type == ColorType::Indexed
        && info.palette.as_ref().is_some_and(|it| it.len() % 3 != 0)
    {
        return Err(damaged("its palette ends in the middle of a colour"));
    }
    // Each pixel is widened in place, from the last, so the largest picture is not held twice.
    let depth = reader.output_color_type().0.samples();
    let mut samples = vec![[0; 4]; width as usize * height as usize];
    reader.next_frame(samples.as_flattened_mut()).map_err(damaged)?;
    for at in (0..samples.len()).rev() {
        samples[at] = match samples.as_flattened()[at * depth..][..depth] {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b] => [r, g, b, u8::MAX],
            _ => break,
        };
    }
    Ok((Size::new(width as u16, height as u16), samples, listed_colors(reader.info())))
}

fn damaged(why: impl Display) -> Diagnostic {
    Diagnostic::new(format!("the PNG is damaged or cut short: {why}"), "export or copy it again")
}

/// An indexed file's colours, in its order.
fn listed_colors(info: &::png::Info<'_>) -> Vec<Rgba> {
    let listed = match &info.palette {
        Some(palette) if info.color_type == ColorType::Indexed => &palette[..],
        _ => &[],
    };
    let alphas =
        info.trns.as_deref().unwrap_or_default().iter().chain(core::iter::repeat(&u8::MAX));
    listed.as_chunks().0.iter().zip(alphas).map(|(&[r, g, b], &alpha)| [r, g, b, alpha]).collect()
}
