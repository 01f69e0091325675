//! From bytes to text.

use alloc::borrow::Cow;

use ressort_core::Diagnostic;

/// The largest file that any reader takes: 64 MiB.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Stands for bytes that are no character. A file may well hold U+FFFD, but none holds this.
pub(super) const UNDECODED: &str = "\0";

pub(crate) fn check_length(bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::new(
        "the file is larger than 64 MiB",
        "split it, or check that it is the right one",
    ))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Bytes that are neither become
/// NUL, which the readers refuse outside a comment.
///
/// # Errors
/// If it is larger than [`MAX_FILE_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    check_length(bytes.len() as u64)?;
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    Ok(if had_errors { text.replace(char::REPLACEMENT_CHARACTER, UNDECODED).into() } else { text })
}

/// The text of a file that may have been cut off, such as a recording: as [`decode`] gives it,
/// without half a character at the end.
///
/// # Errors
/// As for [`decode`].
pub fn decode_unfinished(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    let text = decode(bytes)?;
    Ok(match text.strip_suffix(UNDECODED) {
        Some(whole) => Cow::Owned(whole.into()),
        None => text,
    })
}
