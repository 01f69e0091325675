//! The rows that play `demoman`.

use std::hint::black_box;
use std::num::NonZeroUsize;

use demoman::Demoman;
use ressort_cli::Threads;
use ressort_core::audio::Mixer;
use ressort_core::jobs::Serial;
use ressort_core::prelude::*;
use ressort_core::replay::lab::{Answer, Budget, Checks, audit, solve};
use ressort_core::replay::{Recorder, Tape, Timeline, verify};
use ressort_core::view::{Playable, Stage};
use ressort_formats::rr;

use crate::race::{Row, race, seconds};

const WIN: &str = include_str!("../../golden/stage.rr");
const FRAME: f64 = 1.0 / 60.0;

fn start() -> Sim<Demoman> {
    rr::parse(WIN).unwrap().header.start(&Demoman::scenes().unwrap()).unwrap()
}

fn least(rounds: usize, mut work: impl FnMut()) -> f64 {
    (0..rounds).map(|_| seconds(&mut work)).fold(f64::MAX, f64::min)
}

pub fn verify_vs_realtime() -> Row {
    let mut frames = 0;
    let ours = least(500, || {
        let replay = rr::parse_for::<Demoman>(black_box(WIN)).unwrap();
        let verdict = verify::<Demoman>(&replay, &Demoman::scenes().unwrap()).unwrap();
        assert!(verdict.verified());
        frames = verdict.frames.0;
    });
    Row::each([ours, f64::from(frames) * FRAME], 1, "ms a run")
}

/// Every frame of the win is timed in each of four passes. The busiest is the one whose best is worst.
pub fn frame_vs_budget() -> Row {
    let (replay, mut stage) = (rr::parse(WIN).unwrap(), Stage::new(start()).unwrap());
    let (mut canvas, mut best) = (stage.screenshot(), vec![f64::MAX; replay.frames().0 as usize]);
    let (mut mixer, mut heard) = (Mixer::default(), [[0; 2]; Mixer::STEP]);
    for _ in 0..4 {
        stage.restart().unwrap();
        mixer.stop_all();
        for (inputs, best) in replay.tape().steps().zip(&mut best) {
            *best = best.min(seconds(|| {
                stage.step(inputs);
                stage.sound(&mut mixer);
                stage.draw(black_box(&mut canvas));
            }));
            // Mixing is the audio thread's work.
            mixer.mix(&mut heard);
        }
        assert_eq!(stage.sim().outcome(), Outcome::Won);
    }
    Row::each([best.into_iter().fold(0.0, f64::max), FRAME], 1, "us a frame")
}

pub fn solve_two_cores() -> Row {
    let start = start();
    let on = |threads| {
        solve(
            &start,
            Budget::steps(50_000_000),
            &Threads(NonZeroUsize::new(threads).unwrap()),
            |_| std::ops::ControlFlow::Continue(()),
        )
        .tape
    };
    let (mut two, mut one) = (None, None);
    let times = race(5, || two = on(2), || one = on(1));
    assert!(two.is_some() && two == one, "they found different things");
    Row::each(times, 1, "ms a solve")
}

/// Each side has one thread. The bare steps are those of the win, which goes all through the stage.
pub fn search_vs_stepping() -> Row {
    let (start, win) = (start(), rr::parse(WIN).unwrap());
    let (mut checks, mut searched) = (Checks::of(&start), 0);
    checks.budget.steps = 4_000_000;
    let step = || {
        for _ in 0..100 {
            let mut sim = start.clone();
            win.tape().steps().for_each(|inputs| _ = sim.step(inputs));
            assert_eq!(sim.outcome(), Outcome::Won);
        }
    };
    let search = || {
        let found = audit(&start, &checks, &Serial, |_, _| ());
        assert!(found.winnable == Answer::Yes && found.troubles.is_empty());
        searched = found.coverage.tally.steps;
    };
    let [ours, peer] = race(2, search, step);
    Row::each([ours / searched as f64, peer / f64::from(100 * win.frames().0)], 1, "ns a step")
}

/// So many minutes of pacing on the first roof, with every enemy still in the level.
fn pacing(minutes: usize) -> Tape {
    let keys = format!("200:- 1:J {}", "29:RF 1:RJ 30:- 29:L 1:LJ 30:- ".repeat(30 * minutes));
    rr::parse_keys(&keys, &Demoman::CONTROLS).unwrap()
}

/// Here `ours` is the cost of a frame in an hour's replay, and `peer` that in one of six minutes.
pub fn verify_scaling() -> Row {
    let shipped = Demoman::scenes().unwrap();
    let [long, short] = [60, 6].map(|minutes| {
        let (mut sim, mut recorder) = (start(), Recorder::new(&start(), &shipped));
        recorder.play(&mut sim, &pacing(minutes));
        rr::write(recorder.finish(&sim), &Demoman::CONTROLS)
    });
    let check = |text: &str| {
        assert!(verify::<Demoman>(&rr::parse(text).unwrap(), &shipped).unwrap().verified())
    };
    Row::each(
        race(5, || check(&long), || (0..10).for_each(|_| check(&short))),
        216_000,
        "ns a frame",
    )
}

/// The slowest seek in an hour.
pub fn seek_vs_frame() -> Row {
    let tape = pacing(60);
    let timeline = Timeline::new(&start(), &tape);
    assert!(
        tape.len() >= Tick::seconds(3600) && timeline.at(tape.len()).outcome() == Outcome::Running
    );
    let seek = |frame: u32| least(3, || _ = black_box(timeline.at(Tick(frame))));
    Row::each([(0..tape.len().0).step_by(421).map(seek).fold(0.0, f64::max), FRAME], 1, "us a seek")
}
