//! What the motion search prints. `docs/motion.md` lists the keys.

use ressort_core::math::Seed;
use ressort_core::studio::{Evolved, Fitness};
use ressort_formats::frontend::serde::{self, Serialize, Serializer};

use ressort_formats::frontend::Rounded;

#[derive(Clone, Copy, Debug)]
struct Marks(Fitness);

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let terms = self.0.terms().map(|(name, mark, _)| (name, mark));
        let all = [("fitness", self.0.total())]
            .into_iter()
            .chain(terms)
            .chain([("skated_px", self.0.skated)]);
        serializer.collect_map(all.map(|(name, value)| (name, Rounded(value))))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(crate = "self::serde", untagged)]
enum Line {
    Incumbent { incumbent: Marks },
    Champion { champion: Marks },
    Verdict { verdict: &'static str, margin: Rounded, seed: u64 },
}

/// One line about a search.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct EvolutionReport(Line);

impl EvolutionReport {
    /// The incumbent's marks, the champion's, and which of them won the search with this `seed`.
    pub(crate) fn lines(evolved: &Evolved, seed: Seed) -> [Self; 3] {
        let verdict = if evolved.margin().signum() > 0 { "champion" } else { "incumbent" };
        [
            Line::Incumbent { incumbent: Marks(evolved.incumbent.fitness) },
            Line::Champion { champion: Marks(evolved.champion.fitness) },
            Line::Verdict { verdict, margin: Rounded(evolved.margin()), seed: seed.0 },
        ]
        .map(Self)
    }
}

/// How like a drawn cycle a motion is.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct LikenessReport {
    motion: &'static str,
    overlap: Rounded,
    #[serde(flatten)]
    marks: Marks,
}

impl LikenessReport {
    pub(crate) fn new(
        motion: &'static str,
        overlap: ressort_core::math::Fx,
        fitness: &ressort_core::studio::Fitness,
    ) -> Self {
        Self { motion, overlap: Rounded(overlap), marks: Marks(*fitness) }
    }
}
