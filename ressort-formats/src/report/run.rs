//! Reports about scenes, runs and replays.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::fmt::Display;

use ressort_core::math::Size;
use ressort_core::replay::Verdict;
use ressort_core::sim::{Entity, Game, Outcome, Sim, Tick, Violation};
use serde::Serialize;

use super::values::{Exact, Facts};

/// Where a run has got to.
#[derive(Clone, Debug, Serialize)]
pub struct RunReport {
    frames: u32,
    checksum: String,
    #[serde(flatten)]
    summary: Facts,
    entities: usize,
    done: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    violations: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrote: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<String>,
}

impl RunReport {
    const KEYS: [&str; 8] =
        ["frames", "checksum", "entities", "done", "violations", "recorded", "wrote", "size"];

    /// The report of `sim` as it is now.
    pub fn new<G: Game>(sim: &Sim<G>) -> Self {
        Self {
            frames: sim.frame().0,
            checksum: sim.checksum().to_string(),
            summary: Facts::beside(&sim.summary(), &Self::KEYS),
            entities: sim.world().count(),
            done: match sim.outcome() {
                Outcome::Won => 1,
                Outcome::Lost => 2,
                _ => 0,
            },
            violations: None,
            recorded: None,
            wrote: None,
            size: None,
        }
    }

    /// The same, with the number of broken invariants if they were checked.
    #[must_use]
    pub fn violations(self, violations: Option<u64>) -> Self {
        Self { violations, ..self }
    }

    /// The same, with the file that it was recorded to, if any.
    #[must_use]
    pub fn recorded(self, file: Option<impl Display>) -> Self {
        Self { recorded: file.map(|file| file.to_string()), ..self }
    }

    /// The same, with the picture that was made of it.
    #[must_use]
    pub fn pictured(self, file: impl Display, size: Size) -> Self {
        Self { wrote: Some(file.to_string()), size: Some(size.to_string()), ..self }
    }
}

/// One entity in one frame, in pixels and pixels a step.
#[derive(Clone, Debug, Serialize)]
pub struct BodyReport {
    frame: u32,
    x: Exact,
    y: Exact,
    hw: Exact,
    hh: Exact,
    vx: Exact,
    vy: Exact,
    grounded: bool,
}

impl BodyReport {
    /// The report of `body` at `frame`.
    pub fn new<Role>(frame: Tick, body: &Entity<Role>) -> Self {
        let [[x, y], [hw, hh], [vx, vy]] =
            [body.centre(), body.half(), body.velocity].map(|pair| [Exact(pair.x), Exact(pair.y)]);
        Self { frame: frame.0, x, y, hw, hh, vx, vy, grounded: body.grounded() }
    }
}

/// One broken invariant.
#[derive(Clone, Debug, Serialize)]
pub struct ViolationReport {
    violation: &'static str,
    frame: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    entity: Option<String>,
    detail: String,
}

impl ViolationReport {
    /// The report of `violation`.
    pub fn new(violation: &Violation) -> Self {
        Self {
            violation: violation.invariant,
            frame: violation.frame.0,
            entity: violation.entity.map(|id| id.to_string()),
            detail: violation.detail.clone(),
        }
    }
}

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

/// A scene that a game has accepted.
#[derive(Clone, Debug, Serialize)]
pub struct SceneReport {
    ok: bool,
    name: String,
    digest: String,
    columns: u16,
    rows: u16,
    tile: i32,
    gravity: Exact,
    seed: u64,
    layers: usize,
    paths: usize,
    cables: usize,
    entities: usize,
    /// How many entities have each name.
    names: BTreeMap<String, u32>,
}

impl SceneReport {
    /// The report of the scene that `sim` has just loaded.
    pub fn new<G: Game>(sim: &Sim<G>) -> Self {
        let (world, scene) = (sim.world(), sim.world().scene());
        let mut names = BTreeMap::new();
        for name in world.entities().filter_map(|entity| world.name(entity.id())) {
            *names.entry(name.to_string()).or_default() += 1;
        }
        Self {
            ok: true,
            name: scene.name.clone(),
            digest: world.scene_digest().to_string(),
            columns: scene.tiles.size().width,
            rows: scene.tiles.size().height,
            tile: scene.tile.pixels(),
            gravity: Exact(scene.gravity),
            seed: scene.seed.0,
            layers: scene.layers.len(),
            paths: scene.paths.len(),
            cables: scene.cables.len(),
            entities: world.count(),
            names,
        }
    }
}
