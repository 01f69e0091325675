//! Timing two things side by side.

use std::time::Instant;

/// What each side took. Less is better.
pub struct Row {
    pub ours: f64,
    pub peer: f64,
    pub unit: &'static str,
}

impl Row {
    /// From seconds for `count` of something.
    pub fn each([ours, peer]: [f64; 2], count: usize, unit: &'static str) -> Self {
        let scale = match unit.split(' ').next() {
            Some("ns") => 1e9,
            Some("us") => 1e6,
            _ => 1e3,
        };
        Self { ours: ours * scale / count as f64, peer: peer * scale / count as f64, unit }
    }
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The least that each of two takes, in turns. A noisy machine only ever adds time.
pub fn race(rounds: usize, mut ours: impl FnMut(), mut peer: impl FnMut()) -> [f64; 2] {
    (0..rounds)
        .fold([f64::MAX; 2], |[a, b], _| [a.min(seconds(&mut ours)), b.min(seconds(&mut peer))])
}
