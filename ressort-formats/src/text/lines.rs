//! Lines that know where they are.

use alloc::format;

use ressort_core::{Diagnostic, Place};

use super::decode::UNDECODED;
use super::is_blank;

/// A line, or the rest of one, without its ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    /// Where `text` starts.
    pub(crate) place: Place,
    /// Whether a line ending follows. Only the last line has none.
    pub(crate) finished: bool,
}

/// The lines of `text`, ended by LF, CRLF or CR. After a final ending there is one more, empty and
/// unfinished. A byte-order mark before them and a DOS end-of-file mark after them are dropped.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let mut rest = Some(text);
    (1..=u32::MAX).map_while(move |line| {
        let remaining = rest?;
        let length = remaining.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (text, ending) = remaining.split_at(length.unwrap_or(remaining.len()));
        rest = ending.strip_prefix("\r\n").or(ending.get(1..));
        Some(Line { text, place: Place { line, column: 1 }, finished: rest.is_some() })
    })
}

/// The place of what would follow `text`.
#[cfg(feature = "tiled")]
pub(crate) fn place_after(text: &str) -> Place {
    lines(text).last().map_or(Place { line: 1, column: 1 }, |line| line.skip_to("").place)
}

/// Refuses trimmed rows of a picture whose leading spaces may have stood for empty `cells`.
pub(crate) fn check_indents(rows: &[Line<'_>], cell: &str) -> Result<(), Diagnostic> {
    let margin = rows.iter().map(|row| row.place.column).min();
    let width = rows.iter().map(|row| row.text.chars().count()).max();
    let doubtful =
        |row: &&Line<'_>| Some(row.place.column) > margin && Some(row.text.chars().count()) < width;
    rows.iter().find(doubtful).map_or(Ok(()), |row| {
        let problem = format!(
            "this short row is indented more than the others, so its spaces may be {cell}s"
        );
        Err(Diagnostic::new(
            problem,
            format!("write an empty {cell} as `.`, or indent all rows alike"),
        )
        .at(row.place))
    })
}

impl<'a> Line<'a> {
    /// The part of this line from `rest` on. `rest` is the end of its text.
    pub(crate) fn skip_to(self, rest: &'a str) -> Self {
        let skipped = self.text[..self.text.len() - rest.len()].chars().count();
        Self { text: rest, place: self.place_of(skipped), ..self }
    }

    /// Where character number `index` is.
    pub(crate) fn place_of(&self, index: usize) -> Place {
        Place { column: self.place.column.saturating_add(index as u32), ..self.place }
    }

    /// Without the blanks at either end.
    pub(crate) fn trimmed(self) -> Self {
        let line = self.skip_to(self.text.trim_start_matches(is_blank));
        Self { text: line.text.trim_end_matches(is_blank), ..line }
    }

    /// Refuses bytes that were no text among its first `length`.
    pub(crate) fn check_decoded(&self, length: usize) -> Result<(), Diagnostic> {
        let Some(at) = self.text[..length].find(UNDECODED) else { return Ok(()) };
        let problem = "this is not UTF-8, or UTF-16 with a byte-order mark";
        let fix = "check that it is a text file, and save it as UTF-8";
        Err(Diagnostic::new(problem, fix).at(self.skip_to(&self.text[at..]).place))
    }

    /// Whether it is blank, or a comment that starts with one of `marks`.
    pub(crate) fn is_silent(&self, marks: &[char]) -> bool {
        self.text.chars().find(|&c| !is_blank(c)).is_none_or(|first| marks.contains(&first))
    }
}
