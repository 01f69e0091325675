//! Screenshots in full colour, and sprites on their own palette.

use alloc::{format, vec::Vec};
use std::io::Write;

use ::png::{BitDepth, ColorType, Encoder};
use ressort_core::Diagnostic;
use ressort_core::art::{Color, Sheet};
use ressort_core::math::Size;
use ressort_core::sim::{Cell, Grid};
use ressort_core::view::{Canvas, Rgba};

/// The most bytes of one chunk of pixels.
const CHUNK: usize = 1 << 16;

/// The bytes of a PNG file that shows `canvas`.
///
/// # Errors
/// If the canvas has no pixels, which PNG cannot hold.
pub fn encode(canvas: &Canvas) -> Result<Vec<u8>, Diagnostic> {
    let lines = canvas.rgba().chunks_exact(4 * usize::from(canvas.size().width.max(1)));
    let rgb = |line: &[u8]| line.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    write(canvas.size(), lines.map(rgb), |encoder| encoder.set_color(ColorType::Rgb))
}

/// The bytes of a PNG file with each pixel's opacity.
///
/// # Errors
/// If there are no pixels.
pub fn encode_rgba(pixels: &Grid<Rgba>) -> Result<Vec<u8>, Diagnostic> {
    write(pixels.size(), pixels.rows().map(|it| it.as_flattened().into()), |encoder| {
        encoder.set_color(ColorType::Rgba)
    })
}

/// The bytes of an indexed PNG file with every frame of a sprite, laid out as its [`Sheet`]. The
/// colours keep their order, and the clear one comes last.
///
/// # Errors
/// If the codec fails.
pub fn encode_sheet<'a>(sheet: impl Into<Sheet<'a>>) -> Result<Vec<u8>, Diagnostic> {
    let sheet = sheet.into();
    let (inks, colors): (Vec<_>, Vec<Color>) = sheet.sprite().palette().iter().unzip();
    let index = |ink| inks.binary_search(&ink).unwrap_or(inks.len()) as u8;
    let end = sheet.size().corner();
    let indices = |row| (0..end.x).map(|column| index(sheet.ink(Cell::new(column, row)))).collect();
    write(sheet.size(), (0..end.y).map(indices), |encoder| {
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
    mut rows: impl Iterator<Item = Vec<u8>>,
    describe: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>),
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, size.width.into(), size.height.into());
    encoder.set_depth(BitDepth::Eight);
    describe(&mut encoder);
    let written = encoder.write_header().and_then(|mut writer| {
        let mut stream = writer.stream_writer_with_size(CHUNK)?;
        rows.try_for_each(|row| stream.write_all(&row))?;
        stream.finish()?;
        writer.finish()
    });
    written.map_err(|error| {
        Diagnostic::new(format!("cannot make a PNG: {error}"), "draw at least one pixel")
    })?;
    Ok(bytes)
}
