//! What the gallery prints. `docs/motion.md` lists the keys.

use ressort_core::Diagnostic;
use ressort_core::studio::bodies::Body;
use ressort_formats::frontend::serde::{self, Serialize};

use ressort_formats::frontend::Rounded;

/// The proportions of a generated body.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct BuildReport {
    seed: u64,
    shape: &'static str,
    height: i32,
    leg_pct: Rounded,
    heads: Rounded,
    knee_pct: Rounded,
    elbow_pct: Rounded,
    hand_pct: Rounded,
    coverage_pct: usize,
}

impl BuildReport {
    /// Measures `body`.
    pub(crate) fn new(body: &Body) -> Result<Self, Diagnostic> {
        let build = body.build();
        Ok(Self {
            seed: body.seed().0,
            shape: build.archetype.name(),
            height: build.sole,
            leg_pct: Rounded(build.percent(build.sole - build.hip)),
            heads: Rounded(build.heads()),
            knee_pct: Rounded(build.percent(build.knee)),
            elbow_pct: Rounded(build.percent(build.elbow)),
            hand_pct: Rounded(build.percent(build.fingertips)),
            coverage_pct: body.coverage()?,
        })
    }
}
