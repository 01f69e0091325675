//! Our walkers, as a game on the public API, and the rows that they are in.

use std::fmt::Write;
use std::hint::black_box;

use ressort_core::prelude::*;
use ressort_formats::rml;
use xxhash_rust::xxh3::xxh3_64;

use crate::course::{Course, Work};
use crate::hecs_walkers;
use crate::race::{Row, race};
#[cfg(feature = "rapier")]
use crate::rapier_walkers;

const STEPS: usize = 600;
const ROLLBACKS: usize = 100;

state! {
    #[derive(Clone)]
    struct Walkers {
        turns: u64,
        /// How many pairs have overlapped, if that is being counted.
        hits: Option<u64>,
    }
}

impl Game for Walkers {
    const ID: &str = "walkers";
    const CONTROLS: Controls = Controls::new(&[]);
    const VOCABULARY: Vocabulary = Vocabulary::EMPTY.with_settings(&["hits"]);
    type Role = ();
    type Event = ();

    fn start(scene: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> {
        Ok(Self { turns: 0, hits: scene.settings.get("hits").map(|_| 0) })
    }

    fn step(&mut self, world: &mut World<()>, _: &[Input], _: &mut Events<()>) {
        for body in world.entities_mut() {
            if body.touches(Contacts::WALL) {
                (body.facing, self.turns) = (-body.facing, self.turns + 1);
            }
            body.velocity.x = if body.facing == Side::Right { fx!(1.5) } else { fx!(-1.5) };
        }
        world.move_bodies();
        if let Some(hits) = &mut self.hits {
            world.sweep_hits(Behaviours::COLLIDER, Behaviours::COLLIDER, |_, _, _| *hits += 1);
        }
    }
}

fn start(course: &Course, settings: &str) -> Sim<Walkers> {
    let mut text = format!("scene\n{settings}\nprefab walker hw=9 hh=17 beh=gravity,collider\n");
    for ([column, row], right) in &course.walkers {
        writeln!(
            text,
            "spawn walker at={column},{row} face={}",
            if *right { "right" } else { "left" }
        )
        .unwrap();
    }
    text += "tiles\n";
    for row in course.solid.chunks(course.columns) {
        text.extend(row.iter().map(|&solid| if solid { '#' } else { '.' }).chain(['\n']));
    }
    Sim::new(&rml::parse(&(text + "end")).unwrap(), Seed(0)).unwrap()
}

fn played(start: &Sim<Walkers>, steps: usize) -> Sim<Walkers> {
    let mut sim = start.clone();
    (0..steps).for_each(|_| _ = sim.step(&[]));
    sim
}

fn step_vs(rounds: usize, course: &Course, peer: impl Fn() -> Work) -> Row {
    let (start, [mut ours, mut theirs]) = (start(course, ""), [Work::default(); 2]);
    let walk = || {
        let sim = played(&start, STEPS);
        let depth: i64 = sim.world().entities().map(|it| i64::from(it.centre().y.round())).sum();
        Work { turns: sim.game().turns, depth: depth as f64 / sim.world().count() as f64 }
    };
    let times = race(rounds, || ours = walk(), || theirs = peer());
    ours.assert_like(theirs);
    Row::each(times, STEPS * course.walkers.len(), "ns a walker's step")
}

#[cfg(feature = "rapier")]
pub fn step_vs_rapier() -> Row {
    let course = Course::new(1);
    let world = rapier_walkers::map(&course);
    step_vs(5, &course, || rapier_walkers::walk(&world, &course, STEPS))
}

pub fn step_vs_hecs() -> Row {
    let course = Course::new(1);
    step_vs(60, &course, || hecs_walkers::walk(&course, STEPS))
}

fn rollback_vs(rounds: usize, mut peer: impl FnMut() -> u64) -> Row {
    let mut sim = played(&start(&Course::new(1), ""), 60);
    let (mut saved, expected, theirs) = (played(&sim, 1), sim.checksum(), peer());
    let mut ours = || {
        saved.restore(black_box(&sim));
        sim.restore(black_box(&saved));
        sim.checksum()
    };
    let times = race(
        rounds,
        || (0..ROLLBACKS).for_each(|_| assert_eq!(ours(), expected)),
        || (0..ROLLBACKS).for_each(|_| assert_eq!(peer(), theirs)),
    );
    Row::each(times, ROLLBACKS, "us a rollback")
}

#[cfg(feature = "rapier")]
pub fn rollback_vs_rapier() -> Row {
    let mut world = rapier_walkers::Snapshot::settled(&Course::new(1));
    let (mut saved, mut bytes) = (world.clone(), Vec::new());
    rollback_vs(10, || {
        saved.clone_from(black_box(&world));
        world.clone_from(black_box(&saved));
        world.checksum(&mut bytes)
    })
}

pub fn rollback_vs_limit() -> Row {
    let mut rows: Vec<u8> = (0..1000 * size_of::<Entity<()>>()).map(|at| at as u8).collect();
    let mut saved = rows.clone();
    rollback_vs(200, || {
        saved.copy_from_slice(black_box(&rows));
        rows.copy_from_slice(black_box(&saved));
        xxh3_64(&rows)
    })
}

/// Here `ours` is the cost at 10,000 and `peer` the cost at 1,000.
pub fn scaling() -> Row {
    const STEPS: usize = 60;
    let [few, many] =
        [1, 10].map(|thousands| played(&start(&Course::new(thousands), "set hits=1"), 120));
    let hits = |start: &Sim<Walkers>| {
        played(start, STEPS).game().hits.unwrap() - start.game().hits.unwrap()
    };
    let [mut among_many, mut among_few] = [0; 2];
    let times =
        race(12, || among_many = hits(&many), || among_few = (0..10).map(|_| hits(&few)).sum());
    let share = among_many as f64 / among_few as f64;
    assert!((0.8..1.25).contains(&share), "the density differs: {among_many} and {among_few} hits");
    Row::each(times, STEPS * 10_000, "ns a walker's step")
}
