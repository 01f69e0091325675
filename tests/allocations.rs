//! A warm step and a restore allocate nothing, and a long replay takes little.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::{Driver, Random, Recorder, verify};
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

/// Plays one run twice from a snapshot, and counts the allocations of each pass.
fn allocations<G: Playable>() -> [u64; 2] {
    let start = Sim::<G>::new(&G::scenes().unwrap()[0], Seed(1)).unwrap();
    let mut sim = start.clone();
    [(); 2].map(|()| {
        let (before, mut masher) = (ALLOCATIONS.get(), Random::new(Seed(1)));
        sim.restore(&start);
        for _ in 0..2000 {
            let inputs = masher.drive(&sim);
            sim.step(&inputs);
            sim.checksum();
        }
        ALLOCATIONS.get() - before
    })
}

#[test]
fn a_world_that_has_grown_to_its_size_steps_digests_and_restores_without_allocating() {
    for [growing, warm] in [allocations::<Toy>(), allocations::<Demoman>()] {
        assert!(growing > 0, "the counter counts");
        assert_eq!(warm, 0);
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
