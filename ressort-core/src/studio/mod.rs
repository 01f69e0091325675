//! The parts of the toolchain that a program can use: the importer, the search for motions, and
//! generated people. A game needs none of it to run.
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
mod likeness;
mod overlay;
mod pictures;
mod project;
mod quantise;
mod reshade;
mod rig_brief;
mod rigging;
#[doc(hidden)]
pub mod taste;
mod upscale;

pub use evolve::{Contender, Evolution, Evolved};
pub use fitness::{Fitness, Judge};
pub use image::{Backdrop, Image};
pub use import::{Import, Imported, Native};
pub use likeness::DrawnCycle;
pub use pictures::Pictures;

// What only the toolchain's own commands need. It is no part of the API.
#[doc(hidden)]
pub use self::{
    brief::{drawing_brief, question, side_by_side, tone_map},
    check::{Measures, check},
    contact::{comparison, contact_sheet, fitting_scale},
    overlay::rig_overlay,
    project::{Contract, Joint, Project, Request, Rule},
    reshade::reshade,
    rig_brief::{motion_in_words, rigging_brief},
    rigging::{RigGrade, Trial},
};
