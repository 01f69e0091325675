//! Reports of the searches, and of where two runs differ.

use std::fmt::Display;

use ressort_core::replay::lab::{Finding, Fit, Hunt, Rebased, Solution};
use ressort_core::replay::{Difference, RunDiff, Tape};
use ressort_core::sim::{Controls, Game, Sim, Tick};
use ressort_formats::frontend::serde::{self, Serialize};

use ressort_core::jobs::Panicked;
use ressort_formats::rr;

/// A report spells out no more runs of input than this, and no more fields.
const MOST_SHOWN: usize = 20;

/// How much input a tape holds.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
struct Length {
    frames: u32,
    runs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<String>,
}

impl Length {
    fn of(tape: &Tape, controls: &Controls) -> Self {
        let runs = tape.runs().count();
        Self {
            frames: tape.len().0,
            runs,
            keys: (runs <= MOST_SHOWN).then(|| rr::write_keys(tape, controls)),
        }
    }
}

/// The rooms that a search never got to, and the named things of the first that it did not.
pub(crate) fn unreached<G: Game>(start: &Sim<G>, solution: &Solution) -> Vec<String> {
    let name = |body: &ressort_core::sim::Entity<_>| {
        let cell = start.world().map().cell_at(body.centre());
        Some(format!("{} at={},{}", start.world().name(body.id())?, cell.column, cell.row))
    };
    let rooms = solution.missed_rooms.iter().map(|room| format!("room {room}"));
    rooms.chain(solution.missed(start).into_iter().filter_map(name)).take(100).collect()
}

/// What `solve` found.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct SolveReport {
    solved: bool,
    steps: u64,
    cells: u64,
    frames: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreached: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    panics: Option<u64>,
}

impl SolveReport {
    /// The report of a search that could not begin.
    pub(crate) fn of_panic_at_start(panic: &Panicked) -> Self {
        let message = Some(format!("the game panics as it starts: {}", panic.message));
        Self {
            solved: false,
            steps: 0,
            cells: 0,
            frames: None,
            message,
            unreached: None,
            panics: Some(1),
        }
    }

    /// The report of a search from `start`.
    pub(crate) fn new<G: Game>(start: &Sim<G>, solution: &Solution) -> Self {
        let (steps, solved) = (solution.tally.steps, solution.tape.is_some());
        Self {
            solved,
            steps,
            cells: solution.tally.cells,
            frames: solution.tape.as_ref().map(|tape| tape.len().0),
            message: (!solved).then(|| format!("not found in {steps} steps")),
            unreached: (!solved).then(|| unreached(start, solution)),
            panics: Some(solution.panics).filter(|&count| count > 0),
        }
    }
}

/// One thing that `hunt` found.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct FindingReport {
    finding: String,
    detail: String,
    found_after: u64,
    #[serde(flatten)]
    length: Length,
    file: String,
}

impl FindingReport {
    /// The report of a finding that was saved as `file`.
    pub(crate) fn new(finding: &Finding, controls: &Controls, file: impl Display) -> Self {
        Self {
            finding: finding.fault.to_string(),
            detail: finding.detail.clone(),
            found_after: finding.steps,
            length: Length::of(&finding.tape, controls),
            file: file.to_string(),
        }
    }
}

/// How a `hunt` ended.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct HuntReport {
    findings: usize,
    steps: u64,
    cells: u64,
    unreached: Vec<String>,
}

impl HuntReport {
    /// The report of `hunt`.
    pub(crate) fn new(hunt: &Hunt, unreached: Vec<String>) -> Self {
        Self {
            findings: hunt.findings.len(),
            steps: hunt.tally.steps,
            cells: hunt.tally.cells,
            unreached,
        }
    }
}

/// What `shrink` made of a replay.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct ShrinkReport {
    until: String,
    reached: bool,
    frames_before: u32,
    runs_before: usize,
    #[serde(flatten)]
    after: Option<Length>,
}

impl ShrinkReport {
    /// `after` is `None` if the replay never got there.
    pub(crate) fn new(
        until: impl Display,
        before: &Tape,
        after: Option<&Tape>,
        controls: &Controls,
    ) -> Self {
        Self {
            until: until.to_string(),
            reached: after.is_some(),
            frames_before: before.len().0,
            runs_before: before.runs().count(),
            after: after.map(|tape| Length::of(tape, controls)),
        }
    }
}

/// What `rebase` made of a replay.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct RebaseReport {
    result: String,
    departs_at: Option<u32>,
    frames: Option<u32>,
    steps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed: Option<&'static str>,
}

impl RebaseReport {
    /// Without the old scene, the user has said that the run won.
    pub(crate) fn new(rebased: &Rebased, has_old_scene: bool) -> Self {
        Self {
            result: rebased.fit.to_string(),
            departs_at: rebased.departure.map(|frame| frame.0),
            frames: rebased.tape.as_ref().map(|tape| tape.len().0),
            steps: rebased.tally.steps,
            assumed: (!has_old_scene).then_some("won"),
        }
    }
}

/// What `recheck` made of one replay.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct RecheckReport {
    file: String,
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrote: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// `None` for one that still verifies.
    #[serde(skip)]
    fit: Option<Fit>,
}

impl RecheckReport {
    fn new(file: impl Display, fit: Option<Fit>) -> Self {
        let result = fit.map_or("verified".into(), |fit| fit.to_string());
        Self { file: file.to_string(), result, fit, ..Self::default() }
    }

    pub(crate) fn verified(file: impl Display) -> Self {
        Self::new(file, None)
    }

    pub(crate) fn remade(file: impl Display, fit: Fit, frames: Tick, out: impl Display) -> Self {
        Self { frames: Some(frames.0), wrote: Some(out.to_string()), ..Self::new(file, Some(fit)) }
    }

    pub(crate) fn broken(file: impl Display, reason: String) -> Self {
        Self { reason: Some(reason), ..Self::new(file, Some(Fit::Broken)) }
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.fit == Some(Fit::Broken)
    }
}

/// How many replays `recheck` found of each sort.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct RecheckTotals {
    replays: u32,
    verified: u32,
    same_outcome: u32,
    repaired: u32,
    broken: u32,
}

impl RecheckTotals {
    /// Counts one. With no report, it could not be read or written.
    pub(crate) fn count(&mut self, report: Option<&RecheckReport>) {
        self.replays += 1;
        *match report.map(|it| it.fit) {
            Some(None) => &mut self.verified,
            Some(Some(Fit::SameOutcome)) => &mut self.same_outcome,
            Some(Some(Fit::Repaired)) => &mut self.repaired,
            _ => &mut self.broken,
        } += 1;
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
struct FieldReport {
    entity: String,
    field: String,
    a: Option<String>,
    b: Option<String>,
}

/// Whether two runs are the same, and if not, where they first differ.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct DiffReport {
    same: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u32>,
    #[serde(flatten)]
    first: Option<FieldReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    also: Vec<FieldReport>,
}

impl DiffReport {
    /// `compared` is how many frames agree if all do.
    pub(crate) fn new(diff: Option<&RunDiff>, compared: Tick) -> Self {
        let report = |Difference { label, values: [a, b], .. }: &Difference| FieldReport {
            entity: label.entity.clone(),
            field: label.field.clone(),
            a: a.clone(),
            b: b.clone(),
        };
        let mut fields = diff.iter().flat_map(|it| &it.differences).map(report);
        Self {
            same: diff.is_none(),
            frames: diff.is_none().then_some(compared.0),
            frame: diff.map(|it| it.frame.0),
            first: fields.next(),
            also: fields.take(MOST_SHOWN).collect(),
        }
    }
}
