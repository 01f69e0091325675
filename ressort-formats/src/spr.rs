//! `.spr`: a sprite.
//!
//! ```
//! use ressort_formats::spr;
//!
//! let lamp = spr::parse("sprite lamp 2x1\ncolor 0 255,200,80\nframe\n0.\nend")?;
//! assert_eq!(lamp.opaque_count(), 1);
//! assert_eq!(spr::parse(&spr::write(&lamp))?, lamp);
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use ressort_core::art::{
    Direction, Ink, NamedBox, Palette, Shading, Sprite, SpriteError, Tag, Timing,
};
use ressort_core::math::Size;
use ressort_core::sim::Grid;
use ressort_core::{Diagnostic, Excerpt};

use crate::text::{
    Directive, Format, Line, Quoted, Value, Writer, check_length, color, is_blank, lines, name_of,
};

const MOST_BOXES: usize = 1 << 18;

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
    header.only(&["version", "anchor", "contract", "source", "pal"])?;
    let (anchor, contract) =
        (header.read("anchor", Value::point)?, header.read("contract", Value::word)?);
    let repainted = header.read("pal", Value::text)?;
    let source = header.read("source", Value::digests)?.map(|[drawing, result]| Shading {
        drawing,
        result,
        palette: repainted,
    });

    let (mut palette, mut timing) = (Palette::default(), Timing::default());
    let (mut frames, mut rows, mut tag_places) = (Vec::new(), Vec::new(), Vec::new());
    let mut boxes = Vec::new();
    while let Some(mut directive) = Directive::next(lines)? {
        match directive.keyword.as_str() {
            "color" | "colour" => color(directive, &mut palette)?,
            "tag" => {
                tag_places.push(directive.place);
                timing.tags.push(tag(directive)?);
            }
            "box" if boxes.len() == MOST_BOXES => {
                return Err(directive.refuse("there are more than 262,144 boxes", "remove some"));
            }
            "box" => boxes.push((directive.place, named_box(directive)?)),
            "frame" => {
                let limit = Sprite::check_size(size, frames.len() + 1);
                limit.map_err(|error| {
                    directive.refuse(error.to_string(), "split it into several sprites")
                })?;
                directive.only(&["duration"])?;
                timing
                    .durations
                    .extend(directive.read("duration", |value| value.whole(0..=u32::MAX))?);
                if ![0, frames.len() + 1].contains(&timing.durations.len()) {
                    return Err(directive.refuse(
                        SpriteError::Durations.to_string(),
                        "add duration=MILLISECONDS to each `frame`",
                    ));
                }
                frames.push(frame(&directive, size, lines, &mut rows)?);
            }
            _ => return Err(directive.unknown(&["color", "tag", "box", "frame"])),
        }
    }

    let last = frames.len().saturating_sub(1);
    let sprite = Sprite::new(name, palette, frames).and_then(|sprite| sprite.with_timing(timing));
    let mut sprite = sprite.map_err(|error| match error {
        SpriteError::NoColor { frame, cell } => {
            let row: Line<'_> = rows[frame * usize::from(size.height) + cell.row as usize];
            let symbol = row.text.chars().nth(cell.column as usize).unwrap_or('0');
            Diagnostic::new(
                format!("`{symbol}` has no colour"),
                format!("add `color {symbol} RED,GREEN,BLUE`"),
            )
            .at(row.place_of(cell.column as usize))
        }
        SpriteError::TagRange(tag) => Diagnostic::new(
            error.to_string(),
            format!("keep `from` and `to` in order, from 0 to {last}"),
        )
        .at(tag_places[tag]),
        other => header.refuse(other.to_string(), "add `frame`, its rows and `end`"),
    })?;
    (sprite.anchor, sprite.contract, sprite.source) =
        (anchor.unwrap_or(sprite.anchor), contract, source);
    for (place, (mut named, to)) in boxes {
        named.to = to.unwrap_or(last as u16);
        if named.from > named.to || usize::from(named.to) > last {
            return Err(Diagnostic::new(
                "a box's range is not within the frames",
                format!("keep `from` and `to` in order, from 0 to {last}"),
            )
            .at(place));
        }
        sprite.boxes.push(named);
    }
    Ok(sprite)
}

/// A box, and its last frame if it says.
fn named_box(mut directive: Directive<'_>) -> Result<(NamedBox, Option<u16>), Diagnostic> {
    let name = directive.word("name", "box hit at=4,0 size=8x6")?.text()?;
    directive.only(&["at", "size", "from", "to"])?;
    let (corner, size) = (
        directive.need("at", "4,0")?.point()?,
        directive.need("size", "8x6")?.size(NamedBox::MAX_SIZE)?,
    );
    let count = |value: &Value<'_>| value.whole(0..=u16::MAX);
    let from = directive.read("from", count)?.unwrap_or(0);
    Ok((NamedBox::new(name, corner, size, from..=from), directive.read("to", count)?))
}

fn tag(mut directive: Directive<'_>) -> Result<Tag, Diagnostic> {
    let name = directive.word("name", "tag walk from=0 to=7")?.text()?;
    directive.only(&["from", "to", "direction", "repeat"])?;
    let count = |value: &Value<'_>| value.whole(0..=u16::MAX);
    let tag =
        Tag::new(name, count(&directive.need("from", "0")?)?, count(&directive.need("to", "7")?)?);
    let direction = directive.read("direction", |value| value.choice(&Direction::NAMES))?;
    Ok(tag.played(direction.unwrap_or_default(), directive.read("repeat", count)?.unwrap_or(0)))
}

/// Reads a frame's rows by count, since `end` could be one, and notes where each was.
fn frame<'a>(
    opening: &Directive<'a>,
    size: Size,
    lines: &mut impl Iterator<Item = Line<'a>>,
    rows: &mut Vec<Line<'a>>,
) -> Result<Grid<Ink>, Diagnostic> {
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
    out.version(Format::SPRITE.up_to(if sprite.boxes.is_empty() { 1 } else { 2 }))
        .pair("anchor", sprite.anchor);
    out.maybe("contract", sprite.contract.as_ref().map(|contract| Quoted(&contract.text)));
    if let Some(Shading { drawing, result, palette }) = &sprite.source {
        out.list("source", [drawing, result]).maybe("pal", palette.as_deref().map(Quoted));
    }
    out.colors(sprite.palette());
    for tag in &sprite.timing().tags {
        out.line("tag").word(Quoted(&tag.name)).pair("from", tag.from).pair("to", tag.to);
        out.unless("direction", name_of(&Direction::NAMES, tag.direction), "forward")
            .unless("repeat", tag.repeat, 0);
    }
    for NamedBox { name, corner, size, from, to, .. } in &sprite.boxes {
        out.line("box").word(Quoted(name)).pair("at", corner).pair("size", size);
        out.unless("from", *from, 0).unless("to", usize::from(*to), sprite.frames().len() - 1);
    }
    for (number, frame) in sprite.frames().iter().enumerate() {
        out.line("frame").maybe("duration", sprite.timing().durations.get(number));
        out.line(frame.map(|ink| ink.symbol())).line("end");
    }
    out.finish()
}
