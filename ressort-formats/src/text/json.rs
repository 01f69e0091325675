//! Reading JSON, with errors that have a place.

use alloc::string::{String, ToString};

use ressort_core::{Diagnostic, Place};
use serde::de::{Deserialize, DeserializeOwned};

use super::{is_blank, lines};

/// Reads `text`, which starts at `start` in its file. Between its values, any blank is a space.
pub(crate) fn from_json<T: DeserializeOwned>(
    text: &str,
    start: Place,
    fix: &str,
) -> Result<T, Diagnostic> {
    from_plain_json(&plain_json(text), start, fix)
}

/// `text`, with each blank between its values a space.
pub(crate) fn plain_json(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in lines(text) {
        let (mut quoted, mut escaped) = (false, false);
        plain.extend(line.text.chars().map(|c| {
            quoted ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            if is_blank(c) && !quoted { ' ' } else { c }
        }));
        plain.extend(line.finished.then_some('\n'));
    }
    plain
}

pub(crate) fn from_plain_json<'a, T: Deserialize<'a>>(
    plain: &'a str,
    start: Place,
    fix: &str,
) -> Result<T, Diagnostic> {
    serde_json::from_str(plain).map_err(|error| {
        let message = error.to_string();
        let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
        let problem: String = problem.chars().filter(|c| !c.is_control()).take(120).collect();
        let down = error.line().saturating_sub(1);
        let line = plain.split('\n').nth(down).unwrap_or_default();
        let before =
            line.char_indices().take_while(|&(offset, _)| offset + 1 < error.column()).count();
        let first_column = if down == 0 { start.column } else { 1 };
        Diagnostic::new(problem, fix).at(Place {
            line: start.line.saturating_add(down as u32),
            column: first_column.saturating_add(before as u32),
        })
    })
}
