//! The fitness of a walk, and the search for a better one.

use std::num::NonZeroUsize;

use ressort_cli::Threads;
use ressort_core::art::{Channel, Motion, Move, Puppet, Rig, Row, Sprite};
use ressort_core::jobs::{Executor, Panicked, Serial};
use ressort_core::prelude::*;
use ressort_core::studio::{DrawnCycle, Evolution, Judge};
use ressort_formats::{mot, spr};
use ressort_tests::program::Folder;

use crate::posing::sample;

fn gunman() -> Puppet {
    let (sprite, rig) = sample("gunman");
    Puppet::new(&sprite, &rig).unwrap()
}

fn brief(seed: u64) -> Evolution {
    let mut evolution = Evolution::default();
    (evolution.seed, evolution.generations, evolution.population) = (Seed(seed), 8, 16);
    evolution
}

/// `motion` with each row changed by `edit`, and the same travel.
fn edited(motion: &Motion, edit: impl Fn(&mut Row)) -> Motion {
    let mut result = Motion::new("edited", motion.frame_count(), motion.fps(), true).unwrap();
    result.set_travel(motion.travel().to_vec()).unwrap();
    for mut row in motion.rows().iter().cloned() {
        edit(&mut row);
        result.add(row).unwrap();
    }
    result
}

fn threads(count: usize) -> Threads {
    Threads(NonZeroUsize::new(count).unwrap())
}

/// Each way of walking badly ranks below the built-in walk, by the term that is there for it.
fn bad_walks_lose(puppet: &Puppet) {
    let (judge, walk) =
        (Judge::new(puppet, Move::Walk).unwrap(), Move::Walk.motion(puppet, 8).unwrap());
    let torso = |angle| {
        let mut bent = walk.clone();
        let (target, values) = ("torso".into(), vec![angle; walk.frame_count()]);
        bent.add(Row::new(target, Channel::Angle, values)).unwrap();
        bent
    };
    let pendulum = edited(&walk, |row| {
        if row.target.ends_with("_lower") || row.target.starts_with("foot") {
            row.values.fill(0);
        }
    });
    let mut skating = walk.clone();
    skating.set_travel(walk.travel().iter().map(|travel| travel * 2).collect()).unwrap();
    let good = judge.mark(&walk);
    for (name, motion, term) in [
        ("reversed", edited(&walk, |row| row.values.reverse()), "tread"),
        ("pendulum", pendulum, "slide"),
        ("doubled over", torso(9000), "upright"),
        ("leaning back", torso(-2500), "upright"),
        ("standing still", edited(&walk, |row| row.values.fill(0)), "stride"),
        ("skating", skating, "slide"),
    ] {
        let bad = judge.mark(&motion);
        let [was, is] = [good, bad].map(|marks| marks.terms().find(|row| row.0 == term).unwrap().1);
        assert!(bad.total() < good.total() - Fx::ONE && is < was - fx!(0.25), "{name}: {bad:?}");
    }
}

/// The judge ranks rightly for this figure, and the search improves on its walk and its run.
pub(crate) fn evolves(sprite: &Sprite, rig: &Rig) {
    let puppet = Puppet::new(sprite, rig).unwrap();
    bad_walks_lose(&puppet);
    for kind in [Move::Walk, Move::Run] {
        let judge = Judge::new(&puppet, kind).unwrap();
        let evolved = brief(1).run(&judge, &threads(2), |_, _| ()).unwrap();
        let (old, new) = (evolved.incumbent.fitness, evolved.champion.fitness);
        assert_eq!(evolved.incumbent.motion, kind.motion(&puppet, 8).unwrap());
        assert!(evolved.margin() > Fx::ZERO && new.skated <= old.skated, "{kind}: {new:?}");
        assert!(new.upright > fx!(0.9) && new.tread == Fx::ONE, "{kind}: {new:?}");
        // The table alone earns the marks, with no net.
        let baked = mot::parse(&mot::write(&evolved.champion.motion)).unwrap();
        assert_eq!(judge.mark(&baked), new);
    }
}

#[test]
fn bad_walks_rank_low_and_the_champion_beats_the_built_in_motion() {
    let (sprite, rig) = sample("gunman");
    evolves(&sprite, &rig);
}

#[test]
fn the_champion_depends_on_the_seed_and_not_on_the_threads() {
    let puppet = gunman();
    let judge = Judge::new(&puppet, Move::Walk).unwrap();
    let serial = brief(1).run(&judge, &Serial, |_, _| ()).unwrap();
    for count in [1, 2, 7] {
        assert_eq!(brief(1).run(&judge, &threads(count), |_, _| ()).unwrap(), serial);
    }
    assert_ne!(brief(2).run(&judge, &Serial, |_, _| ()).unwrap(), serial);
}

#[test]
fn the_best_so_far_is_told_for_each_generation_and_never_gets_worse() {
    let (puppet, mut told) = (gunman(), Vec::new());
    let judge = Judge::new(&puppet, Move::Walk).unwrap();
    brief(3)
        .run(&judge, &Serial, |generation, best| told.push((generation, best.fitness.total())))
        .unwrap();
    assert!(told.iter().map(|&(generation, _)| generation).eq(1..=8));
    assert!(told.is_sorted_by_key(|&(_, total)| total));
}

#[test]
fn a_job_that_panics_spoils_only_its_own_result() {
    let results = threads(3).run(4, |job| if job == 2 { panic!("job {job}") } else { job });
    assert_eq!(results, [Ok(0), Ok(1), Err(Panicked::new("job 2")), Ok(3)]);
}

#[test]
fn the_program_saves_each_lineage_and_the_best_and_the_toolchain_plays_it() {
    let folder = crate::taste::studio();
    let lines = folder
        .shell("ressort-evolve walk a.spr a.rig --gens 3 --pop 12 --seed 5 --runs 3 --out-dir all --out best.mot")
        .lines();
    let verdicts = lines.iter().filter(|line| line["verdict"].is_string());
    assert!(verdicts.clone().map(|line| line["seed"].as_u64().unwrap()).eq(5..=7));
    let margin = |line: &serde_json::Value| line["margin"].as_f64().unwrap();
    let best = verdicts.max_by(|a, b| margin(a).total_cmp(&margin(b))).unwrap();
    assert_eq!(folder.read("best.mot"), folder.read(&format!("all/walk-{}.mot", best["seed"])));
    folder.shell("ressort sprite anim a.spr --rig a.rig --mot best.mot --sheet a.png").expect(0);
}

#[test]
fn a_figure_with_no_legs_is_refused_with_the_fix() {
    let folder = Folder::default();
    folder.write("a.spr", spr::write(&crate::posing::sprite("99 99")));
    folder.write("a.rig", "rig a 2x2\npart torso x=0,1 y=0,1 pivot=1,1");
    let error = folder.shell("ressort-evolve run a.spr --out a.mot").error(1);
    assert!(error.starts_with("a.rig: the rig does not have two legs"), "{error}");
    assert_eq!(folder.names(), ["a.rig", "a.spr"]);
}

#[test]
fn a_drawn_cycle_is_matched_by_a_manner_that_another_figure_can_play() {
    let folder = Folder::default();
    for name in ["gunman", "medic"] {
        let (sprite, rig) = sample(name);
        folder.write(&format!("{name}.spr"), spr::write(&sprite));
        folder.write(&format!("{name}.rig"), ressort_formats::rig::write(&rig));
    }
    folder.write("sneak.mot", "motion walk version=2 frames=2\nsink walk 120 120\nlean walk 250 250\nstride walk -240 -240");
    for name in ["gunman", "medic"] {
        folder.shell(&format!("ressort sprite anim {name}.spr --rig {name}.rig --mot sneak.mot --frames 8 --out-spr {name}-drawn.spr")).facts(0);
    }
    folder
        .shell("ressort-evolve walk gunman.spr gunman.rig --like gunman-drawn.spr --out found.mot")
        .facts(0);
    let found = mot::parse(&folder.read("found.mot")).unwrap();
    for name in ["gunman", "medic"] {
        let (sprite, rig) = sample(name);
        let puppet = Puppet::new(&sprite, &rig).unwrap();
        let judge = Judge::new(&puppet, Move::Walk).unwrap();
        let drawn = DrawnCycle::new(&folder.sprite(&format!("{name}-drawn.spr")), "walk").unwrap();
        let [before, after] = [&Move::Walk.motion(&puppet, 8).unwrap(), &found]
            .map(|it| drawn.overlap(&judge, it).unwrap());
        assert!(after > fx!(0.85) && after > before + fx!(0.1), "{name}: {before}, {after}");
        assert_eq!(judge.mark(&found).skated, Fx::ZERO, "{name}");
    }
    assert!(
        folder
            .shell("ressort-evolve walk gunman.spr gunman.rig --like medic.spr")
            .error(1)
            .contains("1 frames")
    );
}
