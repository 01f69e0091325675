//! What `ressort-cli` and `ressort-sdl` both need for their own programs, since neither may depend
//! on the other. It is no part of the API, and changes freely.

pub mod argument;
#[cfg(feature = "studio")]
mod asset;
mod audit_page;
mod guide;
mod link;
mod outputs;
mod paths;
mod rounded;
mod seal;
#[cfg(feature = "importer")]
mod sources;
#[cfg(feature = "studio")]
mod taste_report;
mod usage;
#[cfg(feature = "studio")]
mod workshop;

#[cfg(feature = "studio")]
pub use asset::{Asset, Saved, read_if_there};
pub use audit_page::{Exhibit, audit_page};
pub use guide::{Guide, OptionGuide, VerbGuide};
pub use link::{deflated_base64, link_to};
pub use outputs::{Content, Outputs};
pub use paths::{data_folder, has_extension, path_from, resolved};
pub use rounded::Rounded;
/// For the reports that a frontend declares itself.
pub use serde;
/// For what cargo prints.
pub use serde_json;
#[cfg(feature = "importer")]
pub use sources::{Cut, Sources};
#[cfg(feature = "studio")]
pub use taste_report::TasteReport;
pub use usage::{explain, misuse};
#[cfg(feature = "studio")]
pub use workshop::{Workshop, operand};

pub use crate::files::existing::{holds_exactly, holds_work, in_the_way};
pub use crate::files::io_failure::io_failure;
pub use crate::files::whole::check_writable;
pub use crate::report::values::Exact;
use crate::text::Format;

/// Whether `text` says that it is a trace.
pub fn is_trace(text: &str) -> bool {
    Format::of_text(text) == Some(Format::TRACE)
}
