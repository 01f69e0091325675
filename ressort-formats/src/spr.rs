//! `.spr`: a sprite.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use ressort_core::art::{Ink, Palette, Sprite, SpriteError};
use ressort_core::math::{Point, Size};
use ressort_core::sim::Grid;
use ressort_core::{Diagnostic, Excerpt};

use crate::text::{Directive, Format, Line, Quoted, Writer, check_length, is_blank, lines};

/// How far outside a sprite its anchor can be, in pixels.
const ANCHOR_REACH: i32 = 1 << 15;

/// Reads a sprite.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Sprite, Diagnostic> {
    const USAGE: &str = "sprite lamp 4x2";
    check_length(text.len() as u64)?;
    let lines = &mut lines(text);
    let mut header = Format::SPRITE.open(lines)?;
    let name = header.word("name", USAGE)?.text()?;
    let size = header.word("size", USAGE)?.size(Sprite::MAX_SIZE)?;
    header.only(&["version", "anchor"])?;
    let anchor = header.read("anchor", |value| value.whole_pair(-ANCHOR_REACH..=ANCHOR_REACH))?;

    let mut palette = Palette::default();
    let (mut frames, mut rows) = (Vec::new(), Vec::new());
    while let Some(directive) = Directive::next(lines)? {
        match directive.keyword.as_str() {
            "color" | "colour" => color(directive, &mut palette)?,
            "frame" => {
                let limit = Sprite::check_size(size, frames.len() + 1);
                limit.map_err(|error| {
                    directive.refuse(error.to_string(), "split it into several sprites")
                })?;
                frames.push(frame(&directive, size, lines, &mut rows)?);
            }
            _ => return Err(directive.unknown(&["color", "frame"])),
        }
    }

    let mut sprite = Sprite::new(name, palette, frames).map_err(|error| match error {
        SpriteError::NoColor { frame, cell } => {
            let row: Line<'_> = rows[frame * usize::from(size.height) + cell.row as usize];
            let symbol = row.text.chars().nth(cell.column as usize).unwrap_or('0');
            Diagnostic::new(
                format!("`{symbol}` has no colour"),
                format!("add `color {symbol} RED,GREEN,BLUE`"),
            )
            .at(row.place_of(cell.column as usize))
        }
        other => header.refuse(other.to_string(), "add `frame`, its rows and `end`"),
    })?;
    sprite.anchor = anchor.map_or(sprite.anchor, |[x, y]| Point::new(x, y));
    Ok(sprite)
}

fn color(mut directive: Directive<'_>, palette: &mut Palette) -> Result<(), Diagnostic> {
    const USAGE: &str = "color a 255,200,80";
    let name = directive.word("name", USAGE)?;
    let ink =
        name.item()?.text.parse().ok().and_then(Ink::from_symbol).filter(|&ink| ink != Ink::CLEAR);
    let ink =
        ink.ok_or_else(|| name.refuse("a colour's name is one character", "use 0 to 9 or a to v"))?;
    if palette.get(ink).is_some() {
        return Err(name
            .refuse(format!("the colour `{}` is given twice", ink.symbol()), "keep one of them"));
    }
    palette.set(ink, directive.word("colour", USAGE)?.color()?);
    directive.only(&[])
}

/// Reads a frame's rows by count, since `end` could be one, and notes where each was.
fn frame<'a>(
    opening: &Directive<'a>,
    size: Size,
    lines: &mut impl Iterator<Item = Line<'a>>,
    rows: &mut Vec<Line<'a>>,
) -> Result<Grid<Ink>, Diagnostic> {
    opening.only(&[])?;
    let resize = "or change the size on the first line";
    let mut lines = lines.filter(|line| !line.is_silent(Directive::COMMENTS)).map(Line::trimmed);
    let mut pixels = Vec::new();
    for done in 0..size.height {
        let short = || {
            Diagnostic::new(
                format!("this frame has {done} rows, and the sprite is {} high", size.height),
                format!("add rows, {resize}"),
            )
        };
        let row = lines.next().ok_or_else(|| short().at(opening.place))?;
        match read_row(row, size.width, &mut pixels) {
            Err(_) if is_end(row) => return Err(short().at(row.place)),
            other => other?,
        }
        rows.push(row);
    }
    match lines.next() {
        Some(line) if is_end(line) => Ok(Grid::from_vec(size, pixels).unwrap_or_default()),
        other => Err(Diagnostic::new(
            format!("`end` is missing after the frame's {} rows", size.height),
            format!("add `end`, {resize}"),
        )
        .at(other.map_or(opening.place, |line| line.place))),
    }
}

fn is_end(line: Line<'_>) -> bool {
    Directive::parse(line).is_ok_and(|end| end.keyword == "end" && end.only(&[]).is_ok())
}

fn read_row(row: Line<'_>, width: u16, pixels: &mut Vec<Ink>) -> Result<(), Diagnostic> {
    let (width, mut count) = (usize::from(width), 0);
    for symbol in row.text.chars().take(width + 1) {
        pixels.push(Ink::from_symbol(symbol).ok_or_else(|| {
            let refusal = if is_blank(symbol) || symbol == ';' {
                let fix = "write a clear pixel as `.`, and a comment on a line of its own";
                Diagnostic::new("a row of pixels has no spaces and no comments", fix)
            } else {
                let problem = format!("`{}` is not a pixel", Excerpt(&String::from(symbol)));
                Diagnostic::new(problem, "use 0 to 9 or a to v for a colour, and `.` for none")
            };
            refusal.at(row.place_of(count))
        })?);
        count += 1;
    }
    if count == width {
        return Ok(());
    }
    let problem =
        format!("this row has {} pixels, and the sprite is {width} wide", row.text.chars().count());
    let fix = if count < width {
        "fill it up with `.`"
    } else {
        "shorten it, or change the size on the first line"
    };
    Err(Diagnostic::new(problem, fix).at(row.place_of(count.min(width))))
}

/// The canonical text of a sprite.
pub fn write(sprite: &Sprite) -> String {
    let mut out = Writer::default();
    out.line(Format::SPRITE.keyword).word(Quoted(&sprite.name)).word(sprite.size());
    out.version(Format::SPRITE).pair("anchor", sprite.anchor);
    for (ink, color) in sprite.palette().iter() {
        out.line("color").word(ink.symbol()).word(color);
    }
    for frame in sprite.frames() {
        out.line("frame").line(frame.map(|ink| ink.symbol())).line("end");
    }
    out.finish()
}
