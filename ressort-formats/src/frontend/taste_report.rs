//! What is printed about judgements. `docs/motion.md` lists the keys.

use alloc::string::{String, ToString};
use alloc::{collections::BTreeMap, format, vec::Vec};
use core::fmt::Display;

use ressort_core::studio::taste::{Candidate, Confidence, Flaw, Judgements, Tally, Taste};
use serde::Serialize;

use super::Rounded;

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Line {
    Count {
        judgements: usize,
        skipped: usize,
        auto: usize,
        tags: BTreeMap<&'static str, usize>,
    },
    Axis {
        axis: &'static str,
        winner_higher: i32,
        winner_lower: i32,
        reads_as: String,
    },
    Weight {
        feature: &'static str,
        weight: Rounded,
        mean_winner_minus_loser: Rounded,
        winner_higher: i32,
        winner_lower: i32,
        reads_as: String,
        status: &'static str,
    },
    Warning {
        warning: String,
    },
    Winner {
        style: String,
        base: String,
        record: String,
    },
    InUse {
        taste: String,
        weight: i32,
        guardrail: &'static str,
    },
}

/// One line about judgements or a taste.
#[derive(Clone, Debug, Serialize)]
pub struct TasteReport(Line);

fn reads_as(verb: &str, sign: i32, axis: &str) -> String {
    match sign {
        0 => format!("no preference in {axis}"),
        _ => format!("{verb} {} {axis}", if sign > 0 { "MORE" } else { "LESS" }),
    }
}

impl TasteReport {
    /// How many judgements there are, each axis's tally, and the warnings.
    pub fn tallies(judgements: &Judgements) -> Vec<Self> {
        let lines = judgements.fit().into_iter().map(|reading| {
            let (axis, Tally { higher, lower, .. }) = (reading.axis.name(), reading.tally);
            let verb = if reading.tally.is_settled() { "you prefer" } else { "you may prefer" };
            let reads_as = reads_as(verb, higher - lower, axis);
            Line::Axis { axis, winner_higher: higher, winner_lower: lower, reads_as }
        });
        Self::framed(judgements, lines)
    }

    /// How many judgements there are, each fitted weight beside its evidence, and the warnings.
    pub fn weights(judgements: &Judgements) -> Vec<Self> {
        let lines = judgements.fit().into_iter().map(|reading| Line::Weight {
            feature: reading.axis.name(),
            weight: Rounded(reading.weight),
            mean_winner_minus_loser: Rounded(reading.mean_lead),
            winner_higher: reading.tally.higher,
            winner_lower: reading.tally.lower,
            reads_as: reads_as("wants", reading.weight.signum(), reading.axis.name()),
            status: match reading.confidence {
                Confidence::Confirmed => "confirmed",
                Confidence::Leaning => "leaning",
                _ => "UNSTABLE",
            },
        });
        Self::framed(judgements, lines)
    }

    fn framed(judgements: &Judgements, lines: impl Iterator<Item = Line>) -> Vec<Self> {
        let tagged =
            |flaw| judgements.0.iter().filter(|old| old.answer.flaws.contains(&flaw)).count();
        let tags = Flaw::NAMES.iter().copied().map(|(name, flaw)| (name, tagged(flaw)));
        let decided = judgements.decided().count();
        let count = Line::Count {
            judgements: decided,
            skipped: judgements.0.len() - decided,
            auto: judgements.automatic(),
            tags: tags.filter(|&(_, times)| times > 0).collect(),
        };
        let warnings = judgements.warnings().into_iter().map(|warning| Self::warning(warning).0);
        [count].into_iter().chain(lines).chain(warnings).map(Self).collect()
    }

    /// A warning in any words.
    pub fn warning(words: impl Display) -> Self {
        Self(Line::Warning { warning: words.to_string() })
    }

    /// The best pick, with its wins and losses.
    pub fn winner(candidate: &Candidate, record: Tally) -> Self {
        Self(Line::Winner {
            style: candidate.style.to_string(),
            base: candidate.base.to_string(),
            record: format!("{}-{}", record.higher, record.lower),
        })
    }

    /// That a search uses the taste in `file`.
    pub fn in_use(file: impl Display) -> Self {
        let guardrail = "engineered terms at half weight";
        Self(Line::InUse { taste: file.to_string(), weight: Taste::SHARE, guardrail })
    }
}
