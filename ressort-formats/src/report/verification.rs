//! What is printed about a replay.

use alloc::string::{String, ToString};
use core::fmt::Display;

use ressort_core::replay::Verdict;
use serde::Serialize;

/// Whether one replay reproduces.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Verification {
    verified: bool,
    complete: bool,
    frames: u32,
    checkpoints: u32,
    #[serde(flatten)]
    mismatch: Option<Mismatch>,
    checksum: Option<String>,
    file: String,
}

#[derive(Clone, Debug, Serialize)]
struct Mismatch {
    mismatched: u32,
    last_good_frame: u32,
    first_divergent_frame: u32,
}

impl Verification {
    /// The report of `verdict` on `file`.
    pub fn new(file: impl Display, verdict: &Verdict) -> Self {
        Self {
            verified: verdict.verified(),
            complete: verdict.complete,
            frames: verdict.frames.0,
            checkpoints: verdict.checkpoints,
            mismatch: verdict.divergence.map(|divergence| Mismatch {
                mismatched: divergence.mismatched,
                last_good_frame: divergence.last_good_frame.0,
                first_divergent_frame: divergence.first_divergent_frame.0,
            }),
            checksum: Some(verdict.checksum.to_string()),
            file: file.to_string(),
        }
    }

    /// The report on a file that was cut off before there was anything to play.
    pub fn cut(file: impl Display) -> Self {
        Self { file: file.to_string(), ..Self::default() }
    }

    /// Whether the whole run reproduced.
    pub fn verified(&self) -> bool {
        self.verified
    }
}
