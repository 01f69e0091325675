//! PNG pictures.

use alloc::{format, vec::Vec};

use ::png::{BitDepth, ColorType, Encoder, EncodingError};
use ressort_core::Diagnostic;
use ressort_core::view::Canvas;

/// The bytes of a PNG file that shows `canvas`.
///
/// # Errors
/// If the canvas has no pixels, which PNG cannot hold.
pub fn encode(canvas: &Canvas) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    write(canvas, &mut bytes).map_err(|error| {
        Diagnostic::new(format!("cannot make a PNG: {error}"), "draw at least one pixel")
    })?;
    Ok(bytes)
}

fn write(canvas: &Canvas, bytes: &mut Vec<u8>) -> Result<(), EncodingError> {
    let mut encoder = Encoder::new(bytes, canvas.size().width.into(), canvas.size().height.into());
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    let rgb: Vec<u8> =
        canvas.rgba().chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()
}
