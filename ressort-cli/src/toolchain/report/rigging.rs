//! What the toolchain prints about rigs and motions. `docs/rigging.md` lists the keys.

use std::fmt::Display;

use ressort_core::art::{Animation, Ladder, Method, Mismatch, Motion, Recipe, Shape, Sprite};
use ressort_core::math::{Fx, Vec2};
use ressort_core::studio::{RigGrade, Trial};
use ressort_formats::frontend::serde::{self, Serialize};

use crate::report::ProblemReport;
use ressort_formats::frontend::Rounded;

/// The task that `brief` sets.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct RiggingTask {
    task: &'static str,
    sprite: String,
    size: String,
    anchor: String,
    #[serde(rename = "for")]
    purpose: String,
    write: [String; 1],
    then: String,
}

impl RiggingTask {
    /// The task of rigging `sprite` for a `purpose` in the file `write`, and `then` running a command.
    pub(crate) fn new(sprite: &Sprite, purpose: &str, write: impl Display, then: String) -> Self {
        let (size, anchor) = (sprite.size().to_string(), sprite.anchor.to_string());
        Self {
            task: "rig",
            sprite: sprite.name.clone(),
            size,
            anchor,
            purpose: purpose.into(),
            write: [write.to_string()],
            then,
        }
    }
}

/// A rig's measures, for the reports that include them.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(super) struct RigFacts {
    parts: usize,
    covered: usize,
    opaque: usize,
    coverage_pct: usize,
    first_uncovered_row: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<String>,
    depth: usize,
    pose: String,
}

impl RigFacts {
    pub(super) fn new(grade: &RigGrade) -> Self {
        Self {
            parts: grade.parts,
            covered: grade.covered,
            opaque: grade.opaque,
            coverage_pct: grade.percent(),
            first_uncovered_row: grade
                .uncovered
                .as_ref()
                .map(Shape::bounds)
                .map_or(-1, |[min, _]| min.y),
            cover: grade.cover(),
            depth: grade.depth,
            pose: match grade.trial {
                Trial::Kept(percent) => {
                    format!("tried: every frame keeps {percent}% or more")
                }
                Trial::TooSmall => {
                    "declined: under 200 pixels, turning a limb loses some whatever the rig".into()
                }
                _ => "declined: the rig does not fit".into(),
            },
        }
    }
}

/// What `sprite rig` says. It is `ok` if the rig covers the drawing.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct RigReport {
    ok: bool,
    #[serde(flatten)]
    facts: RigFacts,
    problems: Vec<ProblemReport>,
    warnings: Vec<ProblemReport>,
}

impl RigReport {
    /// The report of `grade`.
    pub(crate) fn new(grade: &RigGrade) -> Self {
        let (problems, warnings): (Vec<_>, Vec<_>) =
            grade.problems.iter().cloned().partition(RigGrade::is_about_coverage);
        Self {
            ok: problems.is_empty(),
            facts: RigFacts::new(grade),
            problems: ProblemReport::all(&problems),
            warnings: ProblemReport::all(&warnings),
        }
    }
}

/// A motion's timing and travel.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct MotionReport {
    kind: String,
    frames: usize,
    fps: Rounded,
    #[serde(rename = "loop")]
    looped: u8,
    duration_ms: u64,
    durations: Vec<u32>,
    travel: Vec<Rounded>,
    rows: usize,
}

impl MotionReport {
    /// The report of `motion`.
    pub(crate) fn new(motion: &Motion) -> Self {
        Self {
            kind: motion.name.clone(),
            frames: motion.frame_count(),
            fps: Rounded(motion.fps()),
            looped: motion.looped.into(),
            duration_ms: motion.durations().into_iter().map(u64::from).sum(),
            durations: motion.durations(),
            travel: motion.travel().iter().map(|&travel| Rounded(Fx::ratio(travel, 100))).collect(),
            rows: motion.rows().len(),
        }
    }
}

/// One clip of an animation.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct ClipReport {
    #[serde(flatten)]
    motion: MotionReport,
    #[serde(rename = "box")]
    size: String,
    anchor: String,
    first_frame: u16,
    rigged: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unused: Vec<String>,
    sums: Vec<String>,
}

impl ClipReport {
    /// The report of each clip of `animation`.
    pub(crate) fn all(animation: &Animation, rigged: bool) -> impl Iterator<Item = Self> {
        let sprite = &animation.sprite;
        animation.clips.iter().zip(&sprite.timing().tags).map(move |(clip, tag)| Self {
            motion: MotionReport::new(&clip.motion),
            size: sprite.size().to_string(),
            anchor: sprite.anchor.to_string(),
            first_frame: tag.from,
            rigged,
            unused: clip.unused.clone(),
            sums: clip.cels.iter().map(|cel| cel.digest(sprite.palette()).to_string()).collect(),
        })
    }
}

/// What `sprite tilt` made.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct LadderReport {
    kind: &'static str,
    frames: usize,
    #[serde(rename = "box")]
    size: String,
    anchor: String,
    pivot: String,
    degrees: Vec<Rounded>,
    sum: String,
}

impl LadderReport {
    /// The report of a `ladder` about `pivot`.
    pub(crate) fn new(ladder: &Ladder, pivot: Vec2) -> Self {
        let sprite = ladder.sprite();
        Self {
            kind: "tilt",
            frames: sprite.frames().len(),
            size: sprite.size().to_string(),
            anchor: sprite.anchor.to_string(),
            pivot: pivot.to_string(),
            degrees: ladder.angles().iter().map(|angle| Rounded(angle.to_degrees())).collect(),
            sum: sprite.digest().to_string(),
        }
    }
}

/// Whether a recipe's files still make what it says.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct RecipeReport {
    verified: bool,
    anim: String,
    kind: String,
    frames: usize,
    #[serde(rename = "box")]
    size: String,
    #[serde(flatten)]
    divergence: Option<DivergenceReport>,
    file: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
struct DivergenceReport {
    first_divergent_frame: Option<usize>,
    changed: Vec<&'static str>,
}

impl RecipeReport {
    /// The report of the `recipe` in `file`.
    pub(crate) fn new(file: impl Display, recipe: &Recipe, divergence: Option<Mismatch>) -> Self {
        let kinds = recipe.clips.iter().map(|clip| match &clip.method {
            Method::Move(kind) => kind.name(),
            Method::Table(file) => &file.path,
        });
        Self {
            verified: divergence.is_none(),
            anim: recipe.name.clone(),
            kind: Vec::from_iter(kinds).join(","),
            frames: recipe.clips.iter().map(|clip| clip.frames.len()).sum(),
            size: recipe.size.to_string(),
            divergence: divergence.map(|found| DivergenceReport {
                first_divergent_frame: found.first_frame,
                changed: found.changed,
            }),
            file: file.to_string(),
        }
    }
}
