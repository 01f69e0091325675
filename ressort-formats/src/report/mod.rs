//! What commands print: one JSON object a line. `docs/commands.md` lists the keys.

pub(crate) mod values;
mod verification;

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use ressort_core::math::Size;
use serde::Serialize;
pub use values::Facts;
pub use verification::Verification;

use crate::Failure;

/// Something that a command can print. Anything that serde can serialise is one.
pub trait Report {
    /// One line of JSON, with no line ending.
    fn to_json(&self) -> String;
}

impl<T: Serialize> Report for T {
    fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_else(|error| {
            let failure =
                Failure::new(format!("a report is not JSON: {error}"), "give its maps text keys");
            ErrorReport::new(&failure).to_json()
        })
    }
}

/// A [`Failure`], for programs to read.
#[derive(Clone, Debug, Serialize)]
pub struct ErrorReport {
    ok: bool,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    fix: String,
}

impl ErrorReport {
    /// The report of `failure`.
    pub fn new(failure: &Failure) -> Self {
        let diagnostic = failure.diagnostic();
        Self {
            ok: false,
            error: format!("{}; {}", failure.headline(), diagnostic.fix),
            file: failure.file().map(ToString::to_string),
            line: diagnostic.place.map(|place| place.line),
            column: diagnostic.place.map(|place| place.column),
            fix: diagnostic.fix.clone(),
        }
    }
}

/// A file that a command wrote.
#[derive(Clone, Debug, Serialize)]
pub struct Wrote {
    wrote: String,
    bytes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<String>,
}

impl Wrote {
    /// `size` is for a picture.
    pub fn new(path: impl Display, bytes: usize, size: Option<Size>) -> Self {
        Self { wrote: path.to_string(), bytes, size: size.map(|size| size.to_string()) }
    }
}
