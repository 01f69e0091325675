//! Reports about scenes and runs.

use std::collections::BTreeMap;
use std::fmt::Display;

use ressort_core::math::Size;
use ressort_core::sim::{
    Entity, EntityState, Game, Outcome, Passage, Sim, Summary, Tick, Violation, World,
};
use ressort_formats::frontend::serde::{self, Serialize};

use ressort_formats::frontend::Exact;
use ressort_formats::report::Facts;

/// Where a run has got to.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct RunReport {
    frames: u32,
    checksum: String,
    #[serde(flatten)]
    summary: Facts,
    entities: usize,
    done: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loaded_at: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<String>,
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
    pub(crate) fn new<G: Game>(sim: &Sim<G>) -> Self {
        let mut summary = Summary::default();
        for (key, fact) in sim.summary().iter().filter(|(key, _)| !Self::KEYS.contains(key)) {
            summary.add(key, fact.clone());
        }
        // A game that had one of the newer keys keeps it.
        let (scene, is_free) = (sim.world().scene(), |key| summary.get(key).is_none());
        Self {
            frames: sim.played().0,
            room: (!scene.passages.is_empty() && is_free("room")).then(|| scene.name.clone()),
            loaded_at: sim.loaded_at().filter(|_| is_free("loaded_at")).map(|it| it.0),
            saved: None,
            checksum: sim.checksum().to_string(),
            summary: Facts(summary),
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

    /// Adds the number of broken invariants if they were checked.
    #[must_use]
    pub(crate) fn violations(self, violations: Option<u64>) -> Self {
        Self { violations, ..self }
    }

    /// Adds the file that it was recorded to, if any.
    #[must_use]
    pub(crate) fn recorded(self, file: Option<impl Display>) -> Self {
        Self { recorded: file.map(|file| file.to_string()), ..self }
    }

    /// Adds the file that it was saved in, if any.
    #[must_use]
    pub(crate) fn saved(self, file: Option<impl Display>) -> Self {
        let is_free = self.summary.0.get("saved").is_none();
        Self { saved: file.filter(|_| is_free).map(|file| file.to_string()), ..self }
    }

    /// Adds the picture that was made of it.
    #[must_use]
    pub(crate) fn pictured(self, file: impl Display, size: Size) -> Self {
        Self { wrote: Some(file.to_string()), size: Some(size.to_string()), ..self }
    }
}

/// One entity in one frame, in pixels and pixels a step.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct BodyReport {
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
    pub(crate) fn new<Role>(frame: Tick, body: &Entity<Role>) -> Self {
        let [[x, y], [hw, hh], [vx, vy]] =
            [body.centre(), body.half(), body.velocity].map(|pair| [Exact(pair.x), Exact(pair.y)]);
        Self { frame: frame.0, x, y, hw, hh, vx, vy, grounded: body.grounded() }
    }
}

/// One broken invariant.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct ViolationReport {
    violation: &'static str,
    frame: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    entity: Option<String>,
    detail: String,
}

impl ViolationReport {
    /// The report of `violation`, at this `frame` of what has been played.
    pub(crate) fn new(violation: &Violation, frame: Tick) -> Self {
        Self {
            violation: violation.invariant,
            frame: frame.0,
            entity: violation.entity.map(|id| id.to_string()),
            detail: violation.detail.clone(),
        }
    }
}

/// A scene that a game has accepted.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct SceneReport {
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
    /// Each pickup or the like that is inside a wall.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buried: Vec<String>,
    /// The room that each door and edge leads to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ways: Vec<WayReport>,
    /// It is only there for a room that no run can start in.
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
struct WayReport {
    name: String,
    to: Option<String>,
}

impl SceneReport {
    /// The report of the scene that `world` has just loaded.
    pub(crate) fn new<Role: EntityState>(world: &World<Role>, is_a_start: bool) -> Self {
        let scene = world.scene();
        let way = |it: &Passage| WayReport {
            name: it.name().into(),
            to: it.to.as_ref().map(|to| to.text.clone()),
        };
        let mut names = BTreeMap::new();
        for name in world.entities().filter_map(|entity| world.name(entity.id())) {
            *names.entry(name.to_string()).or_default() += 1;
        }
        Self {
            ok: true,
            buried: world
                .buried()
                .map(|it| {
                    format!(
                        "{} at={}",
                        world.name(it.id()).unwrap_or("entity"),
                        world.map().cell_at(it.centre())
                    )
                })
                .collect(),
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
            ways: scene.passages.iter().map(way).collect(),
            starts: (!is_a_start).then_some(false),
        }
    }
}
