//! `reach`: what a game's character can do.

use clap::Command;
use ressort_core::kit::Platformer;
use ressort_core::sim::World;
use ressort_core::view::Playable;
use ressort_core::{Diagnostic, math::Fx};
use ressort_formats::Status;
use ressort_formats::frontend::serde::{self, Serialize};

use crate::App;

#[derive(Serialize)]
#[serde(crate = "self::serde")]
struct ReachReport {
    with: &'static str,
    ledge: i32,
    hop: i32,
    gap: i32,
    ledge_tiles: i32,
    gap_tiles: i32,
    climbs_walls: bool,
}

impl<G: Playable> App<G> {
    /// Adds `reach`, which plays a body of this `prefab` with each of these named sets of `moves`, and prints [what it can do](Platformer::reach).
    #[must_use]
    pub fn reach(self, prefab: &'static str, moves: &[(&'static str, Platformer)]) -> Self {
        let verb = Command::new("reach")
            .about("Measure the highest ledge and the widest gap, by playing")
            .after_help("Examples:\n  GAME reach");
        let moves = moves.to_vec();
        self.verb(verb, move |_, console| {
            let scenes = G::scenes()?;
            let scene = scenes
                .first()
                .ok_or_else(|| Diagnostic::new("this game ships no scene", "give it one"))?;
            let half = World::of_room::<G>(scene, &[])?
                .prefab(prefab)
                .ok_or_else(|| Diagnostic::unknown("prefab", prefab, []))?
                .half;
            for &(with, moves) in &moves {
                let reach = moves.reach(half);
                let [ledge_tiles, gap_tiles] =
                    [reach.ledge, reach.gap].map(|it| (Fx::int(it) / scene.tile.length()).floor());
                let (ledge, hop, gap, climbs_walls) =
                    (reach.ledge, reach.hop, reach.gap, reach.climbs_walls);
                console.report(&ReachReport {
                    with,
                    ledge,
                    hop,
                    gap,
                    ledge_tiles,
                    gap_tiles,
                    climbs_walls,
                })?;
            }
            Ok(Status::Done)
        })
    }
}
