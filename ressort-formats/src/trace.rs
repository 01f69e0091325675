//! `.trace`: what changed in each frame of a run.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use ressort_core::Diagnostic;
use ressort_core::replay::{Change, Label, Trace};
use ressort_core::sim::Tick;

use crate::text::{Format, Line, Writer, check_length, is_blank, lines};

/// It bounds the memory that two traces take to compare.
const MOST_LINES: usize = 1_000_000;

/// Reads a trace.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Trace, Diagnostic> {
    check_length(text.len() as u64)?;
    let (lines, mut trace) = (&mut lines(text), Trace::default());
    Format::TRACE.open(lines)?.only(&["version"])?;
    // An entity's name can start with `#`.
    let lines = lines
        .map(Line::trimmed)
        .filter(|line| !line.is_silent(&[';']) && !line.text.starts_with("# "));
    for (count, line) in lines.enumerate() {
        let refuse = |problem, fix| Err(Diagnostic::new(problem, fix).at(line.place));
        if count == MOST_LINES {
            return refuse(
                "the trace has more than a million lines",
                "trace less of it with --from and --to",
            );
        }
        let (subject, value) =
            line.text.split_once('=').map_or((line.text, None), |(a, b)| (a, Some(b)));
        let words: Vec<&str> =
            subject.split(is_blank).filter(|word| !word.is_empty()).take(4).collect();
        let value = value.map(|value| String::from(value.trim_matches(is_blank)));
        match (&words[..], &value, trace.frames.last_mut()) {
            (&[keyword, number], None, last) if keyword.eq_ignore_ascii_case("frame") => {
                let number = number.split(';').next().unwrap_or_default().parse().ok().map(Tick);
                let is_next =
                    |frame: &Tick| last.is_none_or(|last| last.0.0.checked_add(1) == Some(frame.0));
                let Some(frame) = number.filter(is_next) else {
                    return refuse(
                        "this is not the next frame",
                        "number the frames in order, with none left out",
                    );
                };
                trace.frames.push((frame, Vec::new()));
            }
            (&[entity, field], Some(_), Some(last))
            | (&[entity, field, "gone"], None, Some(last)) => {
                last.1.push((Label { entity: entity.into(), field: field.into() }, value));
            }
            (_, _, None) => return refuse("this comes before any frame", "start with `frame 0`"),
            _ => {
                return refuse(
                    "this is not a line of a trace",
                    "write `frame N`, `ENTITY FIELD = VALUE` or `ENTITY FIELD gone`",
                );
            }
        }
    }
    Ok(trace)
}

/// The text of a trace with these frames, such as those of [`Trace::frames`].
///
/// # Errors
/// If it would be too large to read back. That is noticed as it grows.
pub fn write(frames: impl IntoIterator<Item = (Tick, Vec<Change>)>) -> Result<String, Diagnostic> {
    let mut header = Writer::default();
    header.line(Format::TRACE.keyword).version(Format::TRACE);
    let (mut text, mut count) = (header.finish(), 0);
    for (frame, changes) in frames {
        count += 1 + changes.len();
        // Writing to a string cannot fail.
        _ = writeln!(text, "frame {frame}");
        for (Label { entity, field }, value) in changes {
            _ = match value {
                Some(value) => writeln!(text, "  {entity} {field} = {value}"),
                None => writeln!(text, "  {entity} {field} gone"),
            };
        }
        if count > MOST_LINES || check_length(text.len() as u64).is_err() {
            let fix = alloc::format!(
                "trace less of it with --from and --to; it was full at frame {frame}"
            );
            return Err(Diagnostic::new(
                "the trace would be more than a million lines or 64 MiB",
                fix,
            ));
        }
    }
    Ok(text)
}
