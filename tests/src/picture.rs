//! Pictures for the importer, made and read without it.

use png::{BitDepth, ColorType, Encoder};
use ressort_core::art::{Color, Sprite};
use ressort_core::math::Size;
use ressort_core::sim::{Cell, Grid};
use ressort_core::studio::Image;

/// The bytes of a PNG with these samples. `describe` can add a palette or transparency.
pub fn png_of(
    size: Size,
    kind: (ColorType, BitDepth),
    samples: &[u8],
    describe: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, size.width.into(), size.height.into());
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    describe(&mut encoder);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

/// The bytes of a plain RGBA PNG.
pub fn png(image: &Image) -> Vec<u8> {
    let rgba = image
        .as_slice()
        .iter()
        .flat_map(|pixel| pixel.map_or([0; 4], |Color { r, g, b }| [r, g, b, 255]));
    png_of(image.size(), (ColorType::Rgba, BitDepth::Eight), &rgba.collect::<Vec<_>>(), |_| ())
}

/// The picture in a PNG file.
pub fn open(path: &str) -> Image {
    ressort_formats::png::decode(&std::fs::read(path).unwrap()).unwrap().frames.remove(0)
}

/// A picture with a colour for each symbol, `W` for white and `.` for none.
pub fn drawn(rows: &str) -> Image {
    Grid::from_rows(rows.split_whitespace(), '.').map(|&symbol| match symbol {
        '.' => None,
        'W' => Some(Color::WHITE),
        other => Some(Color::new(other as u8, (other as u8).wrapping_mul(53), 90)),
    })
}

/// The colours of one frame.
pub fn frame(sprite: &Sprite, frame: usize) -> Image {
    Image::from_fn(sprite.size(), |cell| sprite.color_at(frame, cell))
}

/// `image` enlarged by nearest neighbour to `hundredths` of its size. Programs differ in whether
/// they read at the corner of each new pixel or at its `centre`.
pub fn enlarged(image: &Image, hundredths: i32, centre: bool) -> Image {
    let old = image.size().corner();
    let [width, height] = [old.x, old.y].map(|side| (side * hundredths + 50) / 100);
    let back = |at: i32, old: i32, new: i32| (2 * at + i32::from(centre)) * old / (2 * new);
    Image::from_fn(Size::new(width as u16, height as u16), |cell| {
        *image
            .get(Cell::new(back(cell.column, old.x, width), back(cell.row, old.y, height)))
            .unwrap()
    })
}

/// `image` with clear margins of these widths, across and down.
pub fn padded(image: &Image, [across, down]: [i32; 2]) -> Image {
    let end = image.size().corner();
    image.part(
        Cell::new(-across, -down),
        Size::new((end.x + 2 * across) as u16, (end.y + 2 * down) as u16),
    )
}

/// `image` without its clear margins.
pub fn cropped(image: &Image) -> Image {
    let span = |along: fn(Cell) -> i32| {
        let places =
            || image.iter().filter(|(_, pixel)| pixel.is_some()).map(|(cell, _)| along(cell));
        (places().min().unwrap(), (places().max().unwrap() - places().min().unwrap() + 1) as u16)
    };
    let ((left, width), (top, height)) = (span(|cell| cell.column), span(|cell| cell.row));
    image.part(Cell::new(left, top), Size::new(width, height))
}

/// The root of the mean squared difference of a channel, over pixels that must be opaque in both.
pub fn rms_error(a: &Image, b: &Image) -> f64 {
    assert_eq!(a.map(Option::is_some), b.map(Option::is_some));
    let channels = |image: &Image| {
        image
            .as_slice()
            .iter()
            .flatten()
            .flat_map(|c| [c.r, c.g, c.b].map(f64::from))
            .collect::<Vec<_>>()
    };
    let (a, b) = (channels(a), channels(b));
    (a.iter().zip(&b).map(|(a, b)| (a - b).powi(2)).sum::<f64>() / a.len() as f64).sqrt()
}
