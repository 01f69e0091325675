//! What a game's verbs print: one JSON object a line. `docs/commands.md` lists the keys.

mod audit;
mod game;
mod lab;
mod proof;
mod run;
mod sound;
#[cfg(feature = "studio")]
mod sprite;

pub(crate) use audit::{AuditReport, PartReport, PressReport, TroubleReport};
pub(crate) use game::GameGuide;
pub(crate) use lab::{
    DiffReport, FindingReport, HuntReport, RebaseReport, RecheckReport, RecheckTotals,
    ShrinkReport, SolveReport, unreached,
};
pub(crate) use proof::ProofReport;
use ressort_formats::frontend::serde::{self, Serialize};
pub(crate) use run::{BodyReport, RunReport, SceneReport, ViolationReport};
pub(crate) use sound::HearingReport;
#[cfg(feature = "studio")]
pub(crate) use sprite::SpriteReport;

/// A rule that a drawing or a sound breaks.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct ProblemReport {
    what: &'static str,
    #[serde(rename = "where")]
    place: String,
    fix: String,
}

impl ProblemReport {
    pub(crate) fn all(problems: &[ressort_core::Problem]) -> Vec<Self> {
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
