//! From bytes to text.

use alloc::borrow::Cow;
use alloc::{format, string::String};

use ressort_core::Diagnostic;

/// The largest file that any reader takes: 64 MiB.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// How other kinds of file begin.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"OggS", "an Ogg file"),
    (b"fLaC", "a FLAC file"),
    (b"ID3\x03", "an MP3 file"),
    (b"ID3\x04", "an MP3 file"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF8", "a GIF image"),
    (b"8BPS\0", "a Photoshop document"),
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"{\\rtf", "a rich text document"),
];

/// What `bytes` are, if they are a kind of file that is often given by mistake.
pub(crate) fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    let webp = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP");
    let known = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start));
    known.map(|&(_, kind)| kind).or(webp.then_some("a WebP image"))
}

pub(crate) fn check_length(bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::new(
        "the file is larger than 64 MiB",
        "split it, or check that it is the right one",
    ))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
///
/// # Errors
/// If it is in neither, or is larger than [`MAX_FILE_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    match decode_start(bytes)? {
        (text, Rest::Nothing) => Ok(text),
        (text, _) => Err(undecodable(&text)),
    }
}

/// The same for a file that may have been cut off, such as a recording: half a character at the
/// end is dropped.
///
/// # Errors
/// As for [`decode`].
pub fn decode_unfinished(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    match decode_start(bytes)? {
        (text, Rest::Invalid) => Err(undecodable(&text)),
        (text, _) => Ok(text),
    }
}

/// What follows the text that could be decoded.
enum Rest {
    Nothing,
    HalfACharacter,
    Invalid,
}

fn decode_start(bytes: &[u8]) -> Result<(Cow<'_, str>, Rest), Diagnostic> {
    check_length(bytes.len() as u64)?;
    if let Some(kind) = kind_of(bytes) {
        return Err(Diagnostic::new(format!("this is {kind}, not plain text"), "give a text file"));
    }
    Ok(match bytes {
        [0xff, 0xfe, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf16(units, u16::from_be_bytes),
        [0, ..] | [_, 0, ..] => (Cow::Borrowed(""), Rest::Invalid),
        _ => str::from_utf8(bytes).map_or_else(|_| mended(bytes), |it| (it.into(), Rest::Nothing)),
    })
}

/// Text that is not all UTF-8. A Windows editor saves `é` in its own code page, which cannot be told
/// from the others, so such a byte is let by only in a comment.
fn mended(bytes: &[u8]) -> (Cow<'static, str>, Rest) {
    let (mut text, mut context) = (String::new(), Context::Start);
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        context = chunk.valid().chars().fold(context, Context::after);
        if context == Context::Comment {
            text.extend(chunk.invalid().iter().map(|_| '?'));
        } else if let Err(error) = str::from_utf8(&bytes[text.len()..]) {
            let is_cut = error.error_len().is_none();
            return (text.into(), if is_cut { Rest::HalfACharacter } else { Rest::Invalid });
        }
    }
    (text.into(), Rest::Nothing)
}

/// Where in a line a character is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Start,
    Directive,
    Quotes,
    Escape,
    Comment,
}

impl Context {
    fn after(self, character: char) -> Self {
        match (self, character) {
            (_, '\n' | '\r') | (Self::Start, ' ' | '\t') => Self::Start,
            (Self::Comment, _) | (Self::Start, '#') | (Self::Start | Self::Directive, ';') => {
                Self::Comment
            }
            (Self::Quotes, '\\') => Self::Escape,
            (Self::Quotes, '"') => Self::Directive,
            (Self::Quotes | Self::Escape, _) | (_, '"') => Self::Quotes,
            _ => Self::Directive,
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'static, str>, Rest) {
    let (pairs, odd) = bytes.as_chunks();
    let mut characters = char::decode_utf16(pairs.iter().copied().map(unit));
    let mut rest = if odd.is_empty() { Rest::Nothing } else { Rest::HalfACharacter };
    let mut text = String::new();
    while let Some(character) = characters.next() {
        let Ok(character) = character else {
            rest = if characters.next().is_none() { Rest::HalfACharacter } else { Rest::Invalid };
            break;
        };
        text.push(character);
    }
    (Cow::Owned(text), rest)
}

/// The error for what comes right after `text`.
fn undecodable(text: &str) -> Diagnostic {
    Diagnostic::new("this is not UTF-8, or UTF-16 with a byte-order mark", "save the file as UTF-8")
        .at(super::place_after(text))
}
