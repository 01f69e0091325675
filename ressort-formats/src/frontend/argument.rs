//! Values on a command line, spelled as they are in files, and words for a suggested command.

use alloc::{format, string::String};
use core::ops::RangeInclusive;

use ressort_core::Diagnostic;
use ressort_core::art::Color;
use ressort_core::math::{Fx, Point, Size};

use crate::text::{Value, hex};

fn read<T>(
    name: &'static str,
    text: &str,
    read: impl FnOnce(&Value<'_>) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    Value::parse(name, text)
        .and_then(|value| read(&value))
        .map_err(|error| Diagnostic::new(error.problem, error.fix))
}

/// Reads `64x92`.
///
/// # Errors
/// If it is no size, or is larger than `most`.
pub fn size(text: &str, most: Size) -> Result<Size, Diagnostic> {
    read("size", text, |value| value.size(most))
}

/// Reads `12,40`.
///
/// # Errors
/// If it is not two whole numbers.
pub fn point(text: &str) -> Result<Point, Diagnostic> {
    read("point", text, |value| value.point())
}

/// Reads a decimal number.
///
/// # Errors
/// If it is none, or is outside `range`.
pub fn number(text: &str, range: RangeInclusive<Fx>) -> Result<Fx, Diagnostic> {
    read("number", text, |value| value.number(range))
}

/// Reads `255,0,255`, `#ff00ff`, `ff00ff`, `white`, `black` or `magenta`.
///
/// # Errors
/// If it is none of those.
pub fn color(text: &str) -> Result<Color, Diagnostic> {
    match &*text.to_lowercase() {
        "white" => Ok(Color::WHITE),
        "black" => Ok(Color::BLACK),
        "magenta" => Ok(Color::new(255, 0, 255)),
        digits if hex(digits, 6).is_some() => color(&format!("#{digits}")),
        _ => read("colour", text, |value| value.color()),
    }
}

/// `text` as one word of a POSIX shell's command.
///
/// ```
/// use ressort_formats::frontend::argument::for_shell;
///
/// assert_eq!(for_shell("art/medic.sil"), "art/medic.sil");
/// assert_eq!(for_shell("it's $5"), r"'it'\''s $5'");
/// ```
pub fn for_shell(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./,:+".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
