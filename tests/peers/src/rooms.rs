//! The last of a hundred rooms, with the other 99 kept as they were left, beside that room alone.

use std::hint::black_box;

use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_formats::rr;

use crate::race::{Row, race};

#[allow(dead_code)]
#[path = "../../src/halls.rs"]
mod halls;

use halls::{COUNT, Halls, hall};

const ROUNDS: usize = 20_000;

fn both() -> [Sim<Halls>; 2] {
    let mut many = Sim::<Halls>::new(&hall(0), Seed(0)).unwrap();
    let mut tape = rr::parse_keys(&"1:RJ 9:R ".repeat(2000), &Halls::CONTROLS).unwrap();
    while many.game().made < COUNT && many.frame() < tape.len() {
        many.step(&tape.drive(&many));
    }
    let mut alone = hall(COUNT - 1);
    alone.passages.clear();
    alone.spawns.push(ressort_core::sim::Spawn::new("hero", Vec2::int(0, 4)));
    let one = Sim::new(&alone, Seed(0)).unwrap();
    assert_eq!((many.game().made, many.world().count()), (COUNT, one.world().count()));
    [many, one]
}

pub fn step() -> Row {
    let [mut many, mut one] = both();
    let hop = |sim: &mut Sim<Halls>| {
        for step in 0..ROUNDS {
            sim.step(&[if step % 40 == 0 { Buttons::letter('J') } else { Buttons::NONE }.into()]);
        }
    };
    Row::each(race(30, || hop(&mut many), || hop(&mut one)), ROUNDS, "ns a step")
}

pub fn snapshot() -> Row {
    let [mut many, mut one] = both();
    let roll = |sim: &mut Sim<Halls>| {
        for _ in 0..ROUNDS {
            let saved = black_box(sim.clone());
            sim.restore(&saved);
            black_box(sim.checksum());
        }
    };
    Row::each(race(30, || roll(&mut many), || roll(&mut one)), ROUNDS, "ns a rollback")
}
