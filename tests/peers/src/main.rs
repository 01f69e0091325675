//! The benchmark. `docs/performance.md` describes each row.
//!
//! Arguments choose the rows whose names contain one of them.

// Only rapier has a side for the mixed level.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod blit;
mod course;
mod game;
mod hecs_walkers;
mod mixed;
mod proving;
mod race;
#[cfg(feature = "rapier")]
mod rapier_walkers;
mod rooms;
mod tiles;
mod walkers;

use race::Row;

fn main() {
    let rows = [
        ("verify_scaling", game::verify_scaling as fn() -> Row),
        ("seek_vs_frame", game::seek_vs_frame),
        #[cfg(feature = "rapier")]
        ("step_vs_rapier", walkers::step_vs_rapier),
        #[cfg(feature = "rapier")]
        ("mixed_vs_rapier", walkers::mixed_vs_rapier),
        ("step_vs_hecs", walkers::step_vs_hecs),
        ("hits_vs_hecs", walkers::hits_vs_hecs),
        ("set_tile_vs_untouched", walkers::set_tile_vs_untouched),
        ("heap_scaling", walkers::heap_scaling),
        #[cfg(feature = "rapier")]
        ("rollback_vs_rapier", walkers::rollback_vs_rapier),
        ("rollback_vs_limit", walkers::rollback_vs_limit),
        ("blit_vs_sdl", blit::blit_vs_sdl),
        ("tiles_vs_sdl", tiles::tiles_vs_sdl),
        ("scaling", walkers::scaling),
        ("rooms_vs_one_step", rooms::step),
        ("rooms_vs_one_snapshot", rooms::snapshot),
        ("verify_vs_realtime", game::verify_vs_realtime),
        ("frame_vs_budget", game::frame_vs_budget),
        ("solve_two_cores", game::solve_two_cores),
        ("search_vs_stepping", game::search_vs_stepping),
        ("prove_vs_stateright", proving::prove_vs_stateright),
        ("prove_vs_handwritten", proving::prove_vs_handwritten),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for (bench, run) in rows {
        if wanted.is_empty() || wanted.iter().any(|it| bench.contains(it.as_str())) {
            let Row { ours, peer, unit } = run();
            let [ours, peer, ratio] =
                [ours, peer, peer / ours].map(|it| (it * 100.0).round() / 100.0);
            let line = serde_json::json!({"bench": bench, "ours": ours, "peer": peer, "unit": unit, "ratio": ratio});
            println!("{line}");
        }
    }
}
