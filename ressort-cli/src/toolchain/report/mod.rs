//! What the toolchain prints. `docs/sprites.md` and its neighbours list the keys.

mod evolution;
mod map;
mod rigging;
mod studio;

pub(crate) use evolution::{EvolutionReport, LikenessReport};
pub(crate) use map::MapReport;
use ressort_core::audio::{Clip, distance};
use ressort_formats::frontend::Rounded;
use ressort_formats::frontend::serde::{self, Serialize};
pub(crate) use rigging::{
    ClipReport, LadderReport, MotionReport, RecipeReport, RigReport, RiggingTask,
};
pub(crate) use studio::{
    CheckReport, CritiqueTask, DrawingTask, ImportReport, PaletteReport, ProjectReport,
    StandingReport,
};

/// How unlike two sounds are.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct DistanceReport {
    distance: Rounded,
    identical: bool,
}

impl DistanceReport {
    /// Compares them.
    pub(crate) fn new(first: &Clip, second: &Clip) -> Self {
        Self { distance: Rounded(distance(first, second).0), identical: first == second }
    }
}
