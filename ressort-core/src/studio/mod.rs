//! The toolchain's library: it measures art, states tasks, and grades the answers.
//!
//! It is all in integers, so it gives the same bits on every CPU.

pub mod bodies;
mod brief;
mod check;
mod contact;
mod evolve;
mod fitness;
mod image;
mod import;
mod overlay;
mod project;
mod quantise;
mod reshade;
mod rig_brief;
mod rigging;
#[doc(hidden)]
pub mod taste;
mod upscale;

#[doc(hidden)]
pub use brief::{drawing_brief, question, side_by_side, tone_map};
pub use check::{Measures, check};
pub use contact::{comparison, contact_sheet, fitting_scale};
pub use evolve::{Contender, Evolution, Evolved};
pub use fitness::{Fitness, Judge};
pub use image::{Backdrop, Image};
pub use import::{Import, Imported, Native, Pictures};
pub use overlay::rig_overlay;
pub use project::{Contract, Joint, Project, Request, Rule};
pub use reshade::reshade;
#[doc(hidden)]
pub use rig_brief::{motion_in_words, rigging_brief};
pub use rigging::{RigGrade, Trial};
