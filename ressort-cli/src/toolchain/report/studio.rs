//! What the sprite toolchain prints. `docs/sprites.md` lists the keys.

use std::collections::BTreeSet;

use ressort_core::Problem;
use ressort_core::art::Color;
use ressort_core::art::Sprite;
use ressort_core::math::{Fx, Size};
use ressort_core::studio::{Contract, Imported, Measures, Project, RigGrade};
use ressort_formats::frontend::serde::{self, Serialize};

use super::rigging::RigFacts;
use crate::report::{ProblemReport, SpriteReport};
use crate::toolchain::standing::{Progress, Standing};
use ressort_formats::frontend::Rounded;
use ressort_formats::frontend::Saved;

impl SpriteReport {
    /// The report of a `variant` of `original`.
    pub(crate) fn of_variant(variant: &Sprite, original: &Sprite) -> Self {
        let frames = variant.frames().iter().zip(original.frames());
        let changed = frames
            .flat_map(|(new, old)| new.as_slice().iter().zip(old.as_slice()))
            .filter(|(new, old)| new != old);
        let mut report = Self::new(variant);
        report.changed_px = Some(changed.count());
        report
    }

    /// Adds how well it matches the sprite that it was reshaded from.
    #[must_use]
    pub(crate) fn scored(mut self, score: Fx) -> Self {
        self.score = Some(Rounded(score));
        self
    }
}

/// What an import found, and what it cost.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct ImportReport {
    ok: bool,
    sprite: String,
    source: String,
    detected_scale: Rounded,
    scale: Rounded,
    native: String,
    frames: usize,
    anchor: String,
    opaque_px: usize,
    keyed_px: usize,
    source_colors: usize,
    palette: usize,
    rms_error: Rounded,
    sum: String,
    recolored_px: usize,
    sheer_px: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    boxes: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layers: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<String>,
}

/// Some colours, in order.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct PaletteReport {
    count: usize,
    colors: Vec<String>,
}

impl PaletteReport {
    pub(crate) fn new(colors: &[Color]) -> Self {
        Self {
            count: colors.len(),
            colors: colors
                .iter()
                .map(|Color { r, g, b }| format!("#{r:02x}{g:02x}{b:02x}"))
                .collect(),
        }
    }
}

impl ImportReport {
    /// The report of a picture of size `source`.
    pub(crate) fn new(source: Size, imported: Imported, layers: Vec<String>) -> Self {
        let sprite = &imported.sprite;
        Self {
            ok: true,
            sprite: sprite.name.clone(),
            source: source.to_string(),
            detected_scale: Rounded(imported.detected_scale.unwrap_or(Fx::ZERO)),
            scale: Rounded(imported.scale),
            native: sprite.size().to_string(),
            frames: sprite.frames().len(),
            anchor: sprite.anchor.to_string(),
            opaque_px: sprite.opaque_count(),
            keyed_px: imported.keyed,
            source_colors: imported.source_colors,
            palette: sprite.palette().iter().count(),
            rms_error: Rounded(imported.rms_error),
            sum: sprite.digest().to_string(),
            recolored_px: imported.recolored,
            sheer_px: imported.sheer,
            tags: sprite.timing().tags.iter().map(|it| it.name.clone()).collect(),
            boxes: sprite.boxes.iter().map(|it| it.name.clone()).collect(),
            layers,
            left_out: imported.left_out,
        }
    }
}

/// The task that `ask` sets.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct DrawingTask {
    task: &'static str,
    name: String,
    asked: String,
    contract: String,
    canvas: String,
    anchor: String,
    write: Vec<String>,
    then: String,
}

impl DrawingTask {
    /// The task of drawing `asked` in the files `write`, and `then` running a command.
    pub(crate) fn new(
        name: &str,
        asked: &str,
        contract: &Contract,
        write: Vec<String>,
        then: String,
    ) -> Self {
        let (canvas, anchor) = (contract.canvas.to_string(), contract.anchor.to_string());
        Self {
            task: "draw",
            name: name.into(),
            asked: asked.into(),
            contract: contract.name.clone(),
            canvas,
            anchor,
            write,
            then,
        }
    }
}

/// The task that `critique` sets. A blind one has nothing but the size.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct CritiqueTask {
    task: &'static str,
    blind: bool,
    size: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    asked: Option<String>,
}

impl CritiqueTask {
    /// The task about `sprite`, which was `asked` for.
    pub(crate) fn new(sprite: &Sprite, asked: Option<&str>, blind: bool) -> Self {
        let told = |text: Option<&str>| if blind { None } else { text.map(Into::into) };
        Self {
            task: "critique",
            blind,
            size: sprite.size().to_string(),
            name: told(Some(&sprite.name)),
            asked: told(asked),
        }
    }
}

/// A sprite's measures, and the rules that it breaks.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct CheckReport {
    ok: bool,
    name: String,
    contract: String,
    size: String,
    figure: String,
    opaque_px: usize,
    masses: usize,
    rows_with_a_gap: usize,
    colors: usize,
    contrast: u8,
    sum: String,
    #[serde(flatten)]
    rig: Option<RigFacts>,
    problems: Vec<ProblemReport>,
}

impl CheckReport {
    /// The report of `sprite`, which has these `problems` under `contract`.
    pub(crate) fn new(sprite: &Sprite, contract: &Contract, problems: &[Problem]) -> Self {
        let measures = Measures::of(sprite);
        Self {
            ok: problems.is_empty(),
            name: sprite.name.clone(),
            contract: contract.name.clone(),
            size: sprite.size().to_string(),
            figure: measures.figure.to_string(),
            opaque_px: sprite.opaque_count(),
            masses: measures.masses,
            rows_with_a_gap: measures.rows_with_a_gap,
            colors: sprite.palette().iter().count(),
            contrast: measures.contrast,
            sum: sprite.digest().to_string(),
            rig: None,
            problems: ProblemReport::all(problems),
        }
    }

    /// Adds the measures of its rig.
    #[must_use]
    pub(crate) fn rigged(self, grade: Option<&RigGrade>) -> Self {
        Self { rig: grade.map(RigFacts::new), ..self }
    }
}

/// A project in brief.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct ProjectReport {
    project: String,
    assets: String,
    canvas: String,
    contracts: Vec<String>,
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
}

impl ProjectReport {
    /// The report of a project with `count` assets. `start` is the command that begins the first.
    pub(crate) fn new(project: &Project, count: usize, start: String) -> Self {
        Self {
            project: project.name.clone(),
            assets: project.assets.clone(),
            canvas: project
                .contracts
                .first()
                .map(|contract| contract.canvas)
                .unwrap_or_default()
                .to_string(),
            contracts: project.contracts.iter().map(|contract| contract.name.clone()).collect(),
            count,
            next: (count == 0).then_some(start),
        }
    }
}

/// One asset's line of `status`.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct StandingReport {
    name: String,
    files: String,
    state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    contract: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    edited: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    asked: Option<String>,
    next: String,
}

impl From<Standing> for StandingReport {
    fn from(standing: Standing) -> Self {
        Self {
            name: standing.name,
            files: standing.files.join(" "),
            state: standing.progress.name(),
            coverage: standing.rig.as_ref().map(|rig| format!("{}%", rig.percent())),
            depth: standing.rig.map(|rig| rig.depth),
            error: match &standing.progress {
                Progress::Invalid(failure) => Some(failure.headline()),
                _ => None,
            },
            edited: standing
                .asset
                .as_ref()
                .is_some_and(|asset| asset.saved == Saved::Edited || asset.sprite.is_edited()),
            contract: standing.asset.map(|asset| asset.contract.name),
            asked: standing.request.map(|request| request.text),
            next: standing.next,
        }
    }
}
