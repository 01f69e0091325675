//! A warm step and a restore allocate nothing, and a long replay takes little.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::{Driver, Random, Recorder, Tape, verify};
use ressort_core::view::Playable;
use ressort_formats::rr;
use ressort_tests::toy::{self, Toy};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    /// The bytes that are held now, and the most that have been.
    static HELD: Cell<[isize; 2]> = const { Cell::new([0; 2]) };
}

fn hold(bytes: isize) {
    let [now, most] = HELD.get();
    HELD.set([now + bytes, most.max(now + bytes)]);
}

struct Counting;

// SAFETY: it hands every call to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        hold(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        hold(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Plays the bot's run and then a random one twice each from a snapshot, and counts the allocations
/// of the first passes and of the second.
fn allocations<G: Playable>() -> [u64; 2] {
    // A change of room does allocate.
    let mut scene = G::scenes().unwrap().remove(0);
    scene.passages.clear();
    let start = Sim::<G>::new(&scene, Seed(1)).unwrap();
    let drivers: [Box<dyn Driver<G>>; 2] = [G::bot(&start), Box::new(Random::new(Seed(1)))];
    let mut counts = [0; 2];
    for mut driver in drivers {
        let (mut sim, mut tape) = (start.clone(), Tape::default());
        for _ in 0..2000 {
            sim.step(&driver.drive(&sim));
            tape.push(Tick(1), sim.inputs());
        }
        let mut sim = start.clone();
        for count in &mut counts {
            let before = ALLOCATIONS.get();
            sim.restore(&start);
            for inputs in tape.steps() {
                sim.step(inputs);
                sim.checksum();
            }
            *count += ALLOCATIONS.get() - before;
        }
    }
    counts
}

#[test]
fn a_world_that_has_grown_to_its_size_steps_digests_and_restores_without_allocating() {
    for (game, [growing, warm]) in [
        ("toy", allocations::<Toy>()),
        ("demoman", allocations::<Demoman>()),
        ("dusty", allocations::<dusty::Dusty>()),
        ("roam", allocations::<roam::Roam>()),
        ("soldier", allocations::<soldier::Soldier>()),
    ] {
        assert!(growing > 0, "the counter counts");
        assert_eq!(warm, 0, "{game}");
    }
}

/// The most bytes that reading and verifying so many minutes of two players' mashing take at once.
fn memory_to_verify(minutes: u32) -> isize {
    let (mut sim, mut masher) = (toy::start(), Random::new(Seed(1)));
    let mut recorder = Recorder::new(&sim, &[]);
    while sim.frame() < Tick::seconds(60 * minutes) {
        let inputs = masher.drive(&sim);
        sim.step(&inputs);
        recorder.record(&sim);
    }
    let text = rr::write(recorder.finish(&sim), &Toy::CONTROLS);
    HELD.set([text.len() as isize; 2]);
    assert!(verify::<Toy>(&rr::parse(&text).unwrap(), &[]).unwrap().verified());
    HELD.get()[1]
}

#[test]
fn an_hours_replay_verifies_in_a_few_megabytes_and_no_more_than_its_share() {
    let [short, hour] = [6, 60].map(memory_to_verify);
    assert!(hour < 4 << 20 && hour < 15 * short, "{short} and {hour} bytes");
}
