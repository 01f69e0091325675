//! Sound. The signals here are made with floats, and owe nothing to the synthesiser.

mod ear;
mod files;
mod mixer;
mod synth;

use std::f64::consts::TAU;

use ressort_core::audio::{Clip, SampleRate, Synth};
use ressort_core::math::Fx;
use ressort_formats::sfx;
use ressort_tests::repository;

const RATE: u32 = 44_100;

fn float(number: Fx) -> f64 {
    number.to_bits() as f64 / 65_536.0
}

/// A clip of `wave`, which takes seconds and gives shares of full scale.
fn signal(rate: u32, seconds: f64, mut wave: impl FnMut(f64) -> f64) -> Clip {
    let times =
        (0..(seconds * f64::from(rate)).round() as u32).map(|n| f64::from(n) / f64::from(rate));
    let samples = times.map(|time| (wave(time) * 32_768.0).round() as i16);
    Clip::mono(SampleRate::new(rate).unwrap(), samples.collect())
}

fn sine(hertz: f64, time: f64) -> f64 {
    (TAU * hertz * time).sin()
}

/// The amplitude of one frequency, behind a Hann window.
fn amplitude(samples: &[i16], hertz: f64) -> f64 {
    let count = samples.len() as f64;
    let (mut x, mut y) = (0.0, 0.0);
    for (n, &sample) in samples.iter().enumerate() {
        let value = f64::from(sample) * (1.0 - (TAU * n as f64 / count).cos());
        let (sin, cos) = (TAU * hertz * n as f64 / f64::from(RATE)).sin_cos();
        (x, y) = (x + value * cos, y + value * sin);
    }
    x.hypot(y) * 2.0 / count / 32_768.0
}

fn render(text: &str) -> Clip {
    sfx::render(text, &mut Synth::default()).unwrap()
}

pub(crate) fn shipped(game: &str, name: &str) -> Clip {
    let path = repository(&format!("ressort-sdl/games/{game}/assets/sounds/{name}.sfx"));
    render(&std::fs::read_to_string(path).unwrap())
}
