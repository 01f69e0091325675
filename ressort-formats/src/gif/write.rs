//! Writing a GIF that lasts as long as what it shows.

use alloc::{format, vec::Vec};
use std::io;

use ::gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use ressort_core::Diagnostic;
use ressort_core::art::{Color, Ink, Sprite, Timing};
use ressort_core::math::Size;
use ressort_core::sim::{Cell, Grid, Tick};
use ressort_core::view::Canvas;

/// How long the last frame of a transition stays before it starts over, so that it can be seen.
const PAUSE: u32 = 500;
/// Browsers slow a shorter delay down to a tenth of a second.
const SHORTEST_DELAY: u64 = 2;

/// Gives `write` pictures and their delays, for `pictures` that each end at a time. All are in hundredths of a second.
/// Of two that come too close together, only the longer is shown.
fn pace<Picture, Error>(
    pictures: impl Iterator<Item = (Picture, u64)>,
    mut write: impl FnMut(Picture, u16) -> Result<(), Error>,
) -> Result<(), Error> {
    struct Slot<Picture> {
        picture: Picture,
        start: u64,
        /// How long that picture would last alone.
        length: u64,
    }
    let delay = |length: u64| length.clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
    // The last may turn out too short, so the one before it waits too.
    let (mut before, mut last, mut now) = (None::<Slot<Picture>>, None::<Slot<Picture>>, 0);
    for (picture, end) in pictures {
        let next = Slot { picture, start: now, length: end - now };
        match &mut last {
            Some(slot) if now - slot.start < SHORTEST_DELAY => {
                if next.length > slot.length {
                    *slot = Slot { start: slot.start, ..next };
                }
            }
            _ => {
                if let Some((done, until)) = before.take().zip(last.as_ref().map(|it| it.start)) {
                    write(done.picture, delay(until - done.start))?;
                }
                before = last.replace(next);
            }
        }
        now = end;
    }
    let last = last.filter(|it| before.is_none() || now - it.start >= SHORTEST_DELAY);
    let ends = [last.as_ref().map_or(now, |it| it.start), now];
    [before, last].into_iter().zip(ends).try_for_each(|(slot, end)| {
        slot.map_or(Ok(()), |it| write(it.picture, delay(end - it.start)))
    })
}

/// The bytes of a GIF that plays the frames of `sprite` for ever, enlarged by `scale`.
///
/// # Errors
/// If that would be too large.
pub fn encode(sprite: &Sprite, scale: u8) -> Result<Vec<u8>, Diagnostic> {
    let side = |pixels: u16| pixels.checked_mul(scale.max(1).into());
    let size = side(sprite.size().width)
        .zip(side(sprite.size().height))
        .map(|(width, height)| Size::new(width, height));
    let size = size.filter(|size| size.area() <= 4 * Sprite::MAX_PIXELS / sprite.frames().len());
    let size = size.ok_or_else(|| {
        Diagnostic::new("the GIF would be too large", "lower --scale, or use fewer frames")
    })?;
    write(sprite, size, scale.max(1).into()).map_err(|error| {
        Diagnostic::new(format!("cannot make a GIF: {error}"), "use fewer frames, or smaller ones")
    })
}

/// The bytes of a GIF that shows `pictures` of `size` for ever, each for so many `steps`. Each gets
/// the 256 colours that suit it best.
///
/// # Errors
/// If a picture has another size.
pub fn film(
    size: Size,
    pictures: impl Iterator<Item = Canvas>,
    steps: Tick,
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    write_film(&mut bytes, size, pictures, steps).map_err(|error| {
        Diagnostic::new(format!("cannot make a GIF: {error}"), "give pictures of one size")
    })?;
    Ok(bytes)
}

/// Writes what [`film`] gives, a picture at a time.
///
/// # Errors
/// If a picture has another size, or `out` fails.
pub fn write_film(
    out: impl io::Write,
    size: Size,
    pictures: impl Iterator<Item = Canvas>,
    steps: Tick,
) -> io::Result<()> {
    /// The quantiser looks at one pixel in this many.
    const SAMPLING: i32 = 10;
    let failed = |error| match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    };
    let mut encoder = Encoder::new(out, size.width, size.height, &[]).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let ends =
        (1..).map(|count: u64| (count * u64::from(steps.0) * 100 + 30) / u64::from(Tick::RATE));
    pace(pictures.zip(ends), |picture, delay| {
        if picture.size() != size || size.area() == 0 {
            return Err(io::Error::other(format!("a picture is {}", picture.size())));
        }
        let frame =
            Frame::from_rgba_speed(size.width, size.height, &mut picture.rgba().to_vec(), SAMPLING);
        encoder.write_frame(&Frame { delay, ..frame }).map_err(failed)
    })?;
    encoder.into_inner().map(drop).map_err(failed)
}

fn write(sprite: &Sprite, size: Size, scale: i32) -> Result<Vec<u8>, EncodingError> {
    let (inks, colors): (Vec<Ink>, Vec<Color>) = sprite.palette().iter().unzip();
    let palette: Vec<u8> = colors
        .iter()
        .chain([&Color::BLACK])
        .flat_map(|color| [color.r, color.g, color.b])
        .collect();
    let mut encoder = Encoder::new(Vec::new(), size.width, size.height, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (timing, clear) = (sprite.timing(), inks.len() as u8);
    let mut elapsed = 0;
    let ends = (0..sprite.frames().len()).map(|number| {
        let stops = timing.tags.iter().any(|tag| tag.repeat > 0 && usize::from(tag.to) == number);
        elapsed +=
            u64::from(timing.durations.get(number).copied().unwrap_or(Timing::USUAL_DURATION))
                + if stops { PAUSE.into() } else { 0 };
        (elapsed + 5) / 10
    });
    pace(sprite.frames().iter().zip(ends), |pixels, delay| {
        let index = |cell: Cell| {
            pixels
                .get(Cell::new(cell.column / scale, cell.row / scale))
                .and_then(|ink| inks.binary_search(ink).ok())
        };
        let indices = Grid::from_fn(size, |cell| index(cell).map_or(clear, |index| index as u8));
        let frame =
            Frame::from_indexed_pixels(size.width, size.height, indices.as_slice(), Some(clear));
        encoder.write_frame(&Frame { delay, dispose: DisposalMethod::Background, ..frame })
    })?;
    encoder.into_inner()
}
