//! Palettes as artists share them.
//!
//! ```
//! use ressort_formats::palette::{self, Kind};
//!
//! let colors = palette::decode(b"1a1c2c\nf4f4f4\n")?;
//! assert_eq!(palette::decode(&palette::encode(Kind::Gpl, "dusk", &colors)?)?, colors);
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::{format, string::String, vec::Vec};

use ressort_core::art::Color;
use ressort_core::math::Size;
use ressort_core::sim::Grid;
use ressort_core::{Diagnostic, Excerpt};

use crate::png;
use crate::text::{Line, hex, is_blank, lines};

const MOST_COLORS: usize = 256;

/// A format of palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// GIMP's.
    Gpl,
    /// `rrggbb` on each line.
    Hex,
    /// JASC's. Microsoft's, which has the same extension, is only read.
    Pal,
    /// A strip of pixels.
    Png,
}

impl Kind {
    /// Each with the extension of its files.
    pub const NAMES: [(&'static str, Self); 4] =
        [("gpl", Self::Gpl), ("hex", Self::Hex), ("pal", Self::Pal), ("png", Self::Png)];
}

/// The colours of a palette of any [`Kind`], in order. Those that are transparent are left out.
///
/// # Errors
/// If it is of no such kind, or has no colours or more than 256.
pub fn decode(bytes: &[u8]) -> Result<Vec<Color>, Diagnostic> {
    let colors = match bytes {
        [0x89, b'P', b'N', b'G', ..] => strip(bytes)?,
        [b'R', b'I', b'F', b'F', ..] => riff(bytes).ok_or_else(|| {
            Diagnostic::new("this palette is damaged or cut short", "export or copy it again")
        })?,
        _ => text(&crate::decode(bytes)?)?,
    };
    match colors.len() {
        0 => Err(Diagnostic::new(
            "the palette has no colours",
            "give a .gpl, .hex, .pal or .png that has some",
        )),
        1..=MOST_COLORS => Ok(colors),
        _ => Err(Diagnostic::new("the palette has more than 256 colours", "remove some")),
    }
}

/// Swatches can be of any size, so each colour counts once.
fn strip(bytes: &[u8]) -> Result<Vec<Color>, Diagnostic> {
    let mut colors = Vec::new();
    for run in png::decode_rgba(bytes)?.as_slice().chunk_by(PartialEq::eq) {
        let [r, g, b, alpha] = run[0];
        if alpha >= 128 && colors.len() <= MOST_COLORS && !colors.contains(&Color::new(r, g, b)) {
            colors.push(Color::new(r, g, b));
        }
    }
    Ok(colors)
}

fn riff(bytes: &[u8]) -> Option<Vec<Color>> {
    let (head, entries) =
        bytes.split_first_chunk::<24>().filter(|it| it.0[8..16] == *b"PAL data")?;
    let entries = entries.as_chunks().0.get(..u16::from_le_bytes([head[22], head[23]]).into())?;
    Some(entries.iter().map(|&[r, g, b, _]| Color::new(r, g, b)).collect())
}

fn text(text: &str) -> Result<Vec<Color>, Diagnostic> {
    let mut lines = lines(text)
        .map(Line::trimmed)
        .filter(|it| !it.text.is_empty() && !it.text.starts_with(';'))
        .peekable();
    let mut opens = |words: &str| lines.next_if(|it| it.text.eq_ignore_ascii_case(words)).is_some();
    let kind = match () {
        () if opens("GIMP Palette") => Kind::Gpl,
        () if opens("JASC-PAL") => Kind::Pal,
        () => Kind::Hex,
    };
    // After JASC's version comes its count.
    let count = if kind == Kind::Pal { lines.nth(1) } else { None };
    let (mut colors, mut listed, mut has_alpha) = (Vec::new(), 0, kind == Kind::Pal);
    for line in lines.take(16 * MOST_COLORS) {
        let is_header =
            line.text.split_once(':').is_some_and(|it| it.0.chars().all(char::is_alphabetic));
        if kind == Kind::Gpl && (is_header || line.text.starts_with('#')) {
            has_alpha |= line.text.starts_with("Channels") && line.text.ends_with("RGBA");
            continue;
        }
        let (entry, fix) = match kind {
            Kind::Hex => (hex_entry(line.text), "write `rrggbb`, or give a .gpl, .pal or .png"),
            _ => (
                decimal_entry(line.text, has_alpha),
                "write red, green and blue, each from 0 to 255",
            ),
        };
        let [r, g, b, alpha] = entry.ok_or_else(|| {
            Diagnostic::new(format!("`{}` is not a colour", Excerpt(line.text)), fix).at(line.place)
        })?;
        colors.extend((alpha >= 128).then_some(Color::new(r, g, b)));
        listed += 1;
    }
    match count.filter(|it| it.text.parse() != Ok(listed)) {
        Some(count) => Err(Diagnostic::new(
            format!("the palette has {listed} colours, not `{}`", Excerpt(count.text)),
            "correct the count, or copy it again",
        )
        .at(count.place)),
        None => Ok(colors),
    }
}

fn hex_entry(text: &str) -> Option<[u8; 4]> {
    let [.., r, g, b] = hex(text.trim_start_matches('#'), 6)?.to_be_bytes();
    Some([r, g, b, u8::MAX])
}

fn decimal_entry(text: &str, has_alpha: bool) -> Option<[u8; 4]> {
    let mut numbers = text.split(is_blank).filter(|it| !it.is_empty()).map(|it| it.parse().ok());
    Some([
        numbers.next()??,
        numbers.next()??,
        numbers.next()??,
        numbers.next().flatten().filter(|_| has_alpha).unwrap_or(u8::MAX),
    ])
}

/// The bytes of a file of this `kind`. Only GIMP's has a `name`.
///
/// # Errors
/// If a strip would have no pixels.
pub fn encode(kind: Kind, name: &str, colors: &[Color]) -> Result<Vec<u8>, Diagnostic> {
    let each = |line: fn(&Color) -> String| String::from_iter(colors.iter().map(line));
    let text = match kind {
        Kind::Gpl => {
            let entries =
                each(|Color { r, g, b }| format!("{r:3} {g:3} {b:3}\t{r:02x}{g:02x}{b:02x}\n"));
            format!("GIMP Palette\nName: {}\n#\n{entries}", name.replace(char::is_control, " "))
        }
        Kind::Hex => each(|Color { r, g, b }| format!("{r:02x}{g:02x}{b:02x}\n")),
        Kind::Pal => format!(
            "JASC-PAL\r\n0100\r\n{}\r\n{}",
            colors.len(),
            each(|Color { r, g, b }| format!("{r} {g} {b}\r\n"))
        ),
        Kind::Png => {
            let pixels = colors.iter().map(|it| [it.r, it.g, it.b, u8::MAX]).collect();
            return png::encode_rgba(
                &Grid::from_vec(Size::new(colors.len() as u16, 1), pixels).unwrap_or_default(),
            );
        }
    };
    Ok(text.into())
}
