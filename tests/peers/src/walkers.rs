//! Our walkers, as a game on the public API, and the rows that they are in.

use std::hint::black_box;

use ressort_core::prelude::*;
use ressort_formats::rml;
use xxhash_rust::xxh3::xxh3_64;

use crate::course::{Course, TILE, Work};
use crate::hecs_walkers;
use crate::mixed::{DECK, Mixed, PACE, Platform};
use crate::race::{Row, race};
#[cfg(feature = "rapier")]
use crate::rapier_walkers;

const STEPS: usize = 600;
const ROLLBACKS: usize = 100;
/// The kinds are where a walker is: 0 on plain floors, 1 on hills and this on a platform.
const RIDER: Kind = Kind(2);

state! {
    #[derive(Clone)]
    struct Walkers {
        /// By kind.
        turns: [u64; 3],
        /// How many pairs have overlapped, if that is being counted.
        hits: Option<u64>,
        /// A tile changes in every step.
        builds: bool,
    }
}

impl Game for Walkers {
    const ID: &str = "walkers";
    const CONTROLS: Controls = Controls::new(&[]);
    const VOCABULARY: Vocabulary = Vocabulary::EMPTY.with_settings(&["hits", "builds"]);
    type Role = ();
    type Event = ();

    fn start(scene: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> {
        Ok(Self {
            turns: [0; 3],
            hits: scene.settings.get("hits").map(|_| 0),
            builds: scene.settings.get("builds").is_some(),
        })
    }

    fn step(&mut self, world: &mut World<()>, _: &[Input], _: &mut Events<()>) {
        let frame = world.frame().0 as usize;
        let turning = (frame > 0 && frame.is_multiple_of(PACE)).then_some(RIDER);
        for body in world.entities_mut() {
            if body.touches(Contacts::WALL) || Some(body.kind) == turning {
                body.facing = -body.facing;
                self.turns[usize::from(body.kind.0)] += 1;
            }
            body.velocity.x = if body.facing == Side::Right { fx!(1.5) } else { fx!(-1.5) };
        }
        if self.builds {
            // Each is a block under a ceiling, all over the map, and every other one is taken away again.
            let (block, symbol) = if frame % 3 == 2 { (frame - 1, '.') } else { (frame, '#') };
            let cell = Cell::new((4 + block * 53 % 248) as i32, (block % 8 * 8 + 1) as i32);
            world.set_tile(cell, symbol).ok();
        }
        world.move_bodies();
        if let Some(hits) = &mut self.hits {
            world.sweep_hits(Behaviours::COLLIDER, Behaviours::COLLIDER, |_, _, _| *hits += 1);
        }
    }
}

fn spawns(walkers: &[([usize; 2], bool)], kind: u16) -> String {
    let spawn = |([column, row], right): &([usize; 2], bool)| {
        format!(
            "spawn walker kind={kind} at={column},{row} face={}\n",
            if *right { "right" } else { "left" }
        )
    };
    walkers.iter().map(spawn).collect()
}

fn load(lines: &str, symbols: &[char], columns: usize) -> Sim<Walkers> {
    let map = String::from_iter(symbols.chunks(columns).flat_map(|row| row.iter().chain(&['\n'])));
    let text =
        format!("scene\nprefab walker hw=9 hh=17 beh=gravity,collider\n{lines}tiles\n{map}end");
    Sim::new(&rml::parse(&text).unwrap(), Seed(0)).unwrap()
}

fn start(course: &Course, settings: &str) -> Sim<Walkers> {
    load(&format!("{settings}\n{}", spawns(&course.walkers, 0)), &course.symbols(), course.columns)
}

/// What the walkers of one `kind` have done.
fn work(sim: &Sim<Walkers>, kind: u16) -> Work {
    let walkers = sim.world().of_kind(Kind(kind)).filter(|it| it.has(Behaviours::COLLIDER));
    let depths = Vec::from_iter(walkers.map(|it| f64::from(it.centre().y.round())));
    let (turns, hits) = (sim.game().turns[usize::from(kind)], sim.game().hits.unwrap_or(0));
    Work { turns, depth: depths.iter().sum::<f64>() / depths.len() as f64, hits }
}

fn played(start: &Sim<Walkers>, steps: usize) -> Sim<Walkers> {
    let mut sim = start.clone();
    (0..steps).for_each(|_| _ = sim.step(&[]));
    sim
}

fn step_vs(rounds: usize, course: &Course, settings: &str, peer: impl Fn() -> Work) -> Row {
    let (start, [mut ours, mut theirs]) = (start(course, settings), [Work::default(); 2]);
    let times = race(rounds, || ours = work(&played(&start, STEPS), 0), || theirs = peer());
    ours.assert_like(theirs);
    Row::each(times, STEPS * course.walkers.len(), "ns a walker's step")
}

#[cfg(feature = "rapier")]
pub fn step_vs_rapier() -> Row {
    let course = Course::new(1);
    let world = rapier_walkers::map(&course);
    step_vs(5, &course, "", || rapier_walkers::walk(&world, &course, STEPS))
}

fn mixed_start(mixed: &Mixed) -> Sim<Walkers> {
    let mut lines = spawns(&mixed.course.walkers, 0) + &spawns(&mixed.climbers, 1);
    for (number, Platform { from: [x, y], to: [to_x, to_y] }) in mixed.platforms.iter().enumerate()
    {
        lines += &format!(
            "path p{number} {x},{y} {to_x},{to_y} speed=60\nentity at={x},{y} hw={} hh={} beh=solid path=p{number}\n",
            DECK[0], DECK[1]
        );
        for off in Mixed::RIDERS {
            let (x, y, face) = (
                *x as f32 + off / TILE,
                *y as f32 - 2.0 * DECK[1] / TILE,
                if off < 0.0 { "right" } else { "left" },
            );
            lines += &format!("spawn walker kind={} at={x},{y} face={face}\n", RIDER.0);
        }
    }
    load(&lines, &mixed.symbols(), mixed.course.columns)
}

#[cfg(feature = "rapier")]
pub fn mixed_vs_rapier() -> Row {
    let mixed = Mixed::new();
    let start = mixed_start(&mixed);
    let (mut ours, mut theirs) = (start.clone(), [Work::default(); 3]);
    let times = race(
        5,
        || ours = played(&start, STEPS),
        || theirs = rapier_walkers::walk_mixed(&mixed, STEPS),
    );
    (0..).zip(theirs).for_each(|(kind, theirs)| work(&ours, kind).assert_like(theirs));
    assert!(
        ours.world().of_kind(RIDER).all(|it| it.carrier().is_some())
            && (work(&ours, RIDER.0).depth - theirs[2].depth).abs() < 1.0,
        "a rider has fallen off"
    );
    Row::each(times, STEPS * 1000, "ns a walker's step")
}

pub fn step_vs_hecs() -> Row {
    let course = Course::new(1);
    step_vs(60, &course, "", || hecs_walkers::walk(&course, STEPS, false))
}

pub fn hits_vs_hecs() -> Row {
    let course = Course::new(1);
    step_vs(30, &course, "set hits=1", || hecs_walkers::walk(&course, STEPS, true))
}

pub fn set_tile_vs_untouched() -> Row {
    let course = Course::new(1);
    assert!(played(&start(&course, "set builds=1"), STEPS).world().map().changed() > STEPS / 4);
    let untouched = start(&course, "");
    step_vs(60, &course, "set builds=1", || work(&played(&untouched, STEPS), 0))
}

/// Here `ours` is the cost in a heap of 1,000 and `peer` the cost in one of 100. The crates are laid as bricks are, so that none can
/// be put to rest, and each starts a little above the ones under it.
pub fn heap_scaling() -> Row {
    const STEPS: usize = 120;
    let [few, many] = [(10, 10), (25, 40)].map(|(columns, rows): (i32, i32)| {
        let mut scene = Scene::new("yard");
        scene.tiles =
            Grid::from_fn(Size::new(32, 48), |cell| if cell.row == 47 { '#' } else { '.' });
        let mut world = World::<()>::new(&scene, Seed(0)).unwrap();
        let brick = Template::new(
            Kind(0),
            Vec2::int(15, 15),
            Behaviours::GRAVITY | Behaviours::COLLIDER | Behaviours::SOLID,
        );
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            world
                .spawn(
                    &brick,
                    Vec2::int(48 + 32 * column + row % 2 * 16, 47 * 32 - 16 - 31 * row),
                    (),
                )
                .unwrap();
        }
        world
    });
    let settle = |heap: &World<()>| {
        let mut heap = heap.clone();
        (0..STEPS).for_each(|_| heap.move_bodies());
        assert!(
            heap.entities().all(|it| it.grounded() && (47 * 32 - it.feet().y.round()) % 30 == 0),
            "a crate has not settled"
        );
    };
    Row::each(
        race(8, || settle(&many), || (0..10).for_each(|_| settle(&few))),
        STEPS * 1000,
        "ns a crate's step",
    )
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
