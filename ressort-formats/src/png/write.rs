//! Screenshots in full colour, and sprites on their own palette.

use alloc::{format, vec::Vec};

use ::png::{BitDepth, ColorType, Encoder};
use ressort_core::Diagnostic;
use ressort_core::art::{Color, Sheet};
use ressort_core::math::Size;
use ressort_core::view::Canvas;

/// The bytes of a PNG file that shows `canvas`.
///
/// # Errors
/// If the canvas has no pixels, which PNG cannot hold.
pub fn encode(canvas: &Canvas) -> Result<Vec<u8>, Diagnostic> {
    let rgb: Vec<u8> =
        canvas.rgba().chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    write(canvas.size(), &rgb, |encoder| encoder.set_color(ColorType::Rgb))
}

/// The bytes of an indexed PNG file with every frame of a sprite, laid out as its [`Sheet`]. The
/// colours keep their order, and the clear one comes last.
///
/// # Errors
/// If the codec fails.
pub fn encode_sheet<'a>(sheet: impl Into<Sheet<'a>>) -> Result<Vec<u8>, Diagnostic> {
    let sheet = sheet.into();
    let (inks, colors): (Vec<_>, Vec<Color>) = sheet.sprite().palette().iter().unzip();
    let indices = sheet.pixels().map(|ink| inks.binary_search(ink).unwrap_or(inks.len()) as u8);
    write(indices.size(), indices.as_slice(), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(
            colors
                .iter()
                .chain([&Color::BLACK])
                .flat_map(|color| [color.r, color.g, color.b])
                .collect::<Vec<u8>>(),
        );
        encoder.set_trns(colors.iter().map(|_| u8::MAX).chain([0]).collect::<Vec<u8>>());
    })
}

fn write(
    size: Size,
    samples: &[u8],
    describe: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>),
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, size.width.into(), size.height.into());
    encoder.set_depth(BitDepth::Eight);
    describe(&mut encoder);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(samples).and_then(|()| writer.finish()));
    written.map_err(|error| {
        Diagnostic::new(format!("cannot make a PNG: {error}"), "draw at least one pixel")
    })?;
    Ok(bytes)
}
