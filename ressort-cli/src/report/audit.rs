//! What `audit` and `timing` print.

use std::fmt::Display;

use ressort_core::replay::lab::{Audit, Press, Trouble, TroubleKind};
use ressort_core::sim::Controls;
use ressort_formats::frontend::serde::{self, Serialize};
use ressort_formats::rr;

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde", untagged)]
enum Particulars {
    DeadEnd { can_lose: bool, avoidable_until: u32 },
    SequenceBreak { skips: String },
    TightInput { window: u32 },
    None {},
}

/// One finding.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct TroubleReport {
    finding: String,
    certainty: &'static str,
    detail: String,
    room: String,
    at: [i32; 2],
    frame: u32,
    #[serde(flatten)]
    particulars: Particulars,
    frames: u32,
    keys: String,
    file: String,
}

impl TroubleReport {
    pub(crate) fn new(trouble: &Trouble, controls: &Controls, file: impl Display) -> Self {
        Self {
            finding: trouble.kind.to_string(),
            certainty: if trouble.is_proved { "proved" } else { "likely" },
            detail: trouble.detail.clone(),
            room: trouble.room.clone(),
            at: [trouble.at.column, trouble.at.row],
            frame: trouble.frame.0,
            particulars: match &trouble.kind {
                &TroubleKind::DeadEnd { can_lose, avoidable_until } => {
                    Particulars::DeadEnd { can_lose, avoidable_until: avoidable_until.0 }
                }
                TroubleKind::SequenceBreak(skipped) => {
                    Particulars::SequenceBreak { skips: skipped.to_string() }
                }
                &TroubleKind::TightInput(window) => Particulars::TightInput { window },
                _ => Particulars::None {},
            },
            frames: trouble.tape.len().0,
            keys: rr::write_keys(&trouble.tape, controls),
            file: file.to_string(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
struct Covered {
    rooms: usize,
    squares: usize,
    cells: u64,
    steps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shards: Vec<u32>,
}

impl Covered {
    fn new(audit: &Audit) -> Self {
        let (tally, has_visits) = (audit.coverage.tally, audit.visits > 0);
        Self {
            rooms: audit.rooms.len(),
            squares: audit.rooms.iter().map(|it| it.1.len()).sum(),
            cells: tally.cells,
            steps: tally.steps,
            visits: has_visits.then_some(audit.visits),
            kept: has_visits.then_some(audit.kept),
            shards: audit.shards.clone(),
        }
    }
}

/// How a plan or a shard ended.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct PartReport {
    covered: Covered,
    wrote: String,
}

impl PartReport {
    pub(crate) fn new(audit: &Audit, wrote: impl Display) -> Self {
        Self { covered: Covered::new(audit), wrote: wrote.to_string() }
    }
}

/// How an audit ended.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct AuditReport {
    winnable: String,
    findings: usize,
    covered: Covered,
    unreached: Vec<String>,
    order: Vec<Vec<String>>,
    optional: Vec<String>,
    unsettled: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrote: Option<String>,
}

impl AuditReport {
    pub(crate) fn new(
        audit: &Audit,
        findings: usize,
        unreached: Vec<String>,
        wrote: Option<impl Display>,
    ) -> Self {
        Self {
            winnable: audit.winnable.to_string(),
            findings,
            covered: Covered::new(audit),
            unreached,
            order: audit.order.clone(),
            optional: audit.optional.clone(),
            unsettled: audit.unsettled.iter().map(ToString::to_string).collect(),
            wrote: wrote.map(|it| it.to_string()),
        }
    }
}

/// One press of a recording.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct PressReport {
    press: String,
    player: usize,
    frame: u32,
    held: u32,
    early: u32,
    late: u32,
}

impl From<&Press> for PressReport {
    fn from(&Press { player, button, frame, held, early, late, .. }: &Press) -> Self {
        Self {
            press: button.to_string(),
            player: player + 1,
            frame: frame.0,
            held: held.0,
            early,
            late,
        }
    }
}
