//! A warm step and a restore allocate nothing.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::{Driver, Random};
use ressort_core::view::Playable;
use ressort_tests::toy::Toy;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: it hands every call to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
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
