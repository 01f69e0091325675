//! What commands print: one JSON object a line. `docs/commands.md` lists the keys.

#[cfg(feature = "studio")]
mod body;
#[cfg(feature = "studio")]
mod evolution;
mod guide;
mod lab;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod map;
#[cfg(feature = "studio")]
mod rigging;
mod run;
#[cfg(feature = "audio")]
mod sound;
#[cfg(feature = "studio")]
mod studio;
#[cfg(feature = "studio")]
mod taste;
mod values;

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

#[cfg(feature = "studio")]
#[doc(hidden)]
pub use body::BuildReport;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use evolution::EvolutionReport;
#[doc(hidden)]
pub use guide::{Guide, OptionGuide, VerbGuide};
#[doc(hidden)]
pub use lab::{DiffReport, FindingReport, HuntReport, RebaseReport, ShrinkReport, SolveReport};
#[cfg(any(feature = "ldtk", feature = "tiled"))]
#[doc(hidden)]
pub use map::MapReport;
use ressort_core::math::Size;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use rigging::*;
pub use run::Verification;
#[doc(hidden)]
pub use run::{BodyReport, RunReport, SceneReport, ViolationReport};
use serde::Serialize;
#[cfg(feature = "audio")]
#[doc(hidden)]
pub use sound::{DistanceReport, HearingReport};
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use studio::*;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use taste::TasteReport;
pub use values::Facts;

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

#[cfg(any(feature = "audio", feature = "studio"))]
#[derive(Clone, Debug, Serialize)]
struct ProblemReport {
    what: &'static str,
    #[serde(rename = "where")]
    place: String,
    fix: String,
}

#[cfg(any(feature = "audio", feature = "studio"))]
impl ProblemReport {
    fn all(problems: &[ressort_core::Problem]) -> alloc::vec::Vec<Self> {
        problems
            .iter()
            .map(|problem| Self {
                what: problem.rule,
                place: problem.detail.clone(),
                fix: problem.fix.clone(),
            })
            .collect()
    }
}
