//! The ear, on signals with known answers.

use ressort_core::audio::{Clip, Hearing, SampleRate, distance};
use ressort_core::math::{Rng, Seed};

use super::{RATE, float, signal, sine};

fn problems(clip: &Clip, looped: bool) -> Vec<&'static str> {
    Hearing::of(clip, looped).problems.iter().map(|problem| problem.rule).collect()
}

/// Half a second of `wave`, faded at both ends.
fn faded(rate: u32, mut wave: impl FnMut(f64) -> f64) -> Clip {
    signal(rate, 0.5, |time| wave(time) * (time.min(0.5 - time) * 100.0).min(1.0))
}

fn noise() -> impl FnMut(f64) -> f64 {
    let mut rng = Rng::new(Seed(3));
    move |_| f64::from(rng.bits()) / 2f64.powi(32) - 0.5
}

#[test]
fn pitch_is_within_one_percent_from_55_to_3520_hertz_for_any_wave_and_rate() {
    let mut worst = 0.0_f64;
    for rate in [8000, 22_050, 44_100, 48_000, 96_000] {
        for hertz in (0..=18).map(|step| 55.0 * 2f64.powf(f64::from(step) / 3.0)) {
            // The weight of each harmonic: a sine, a saw, a square, and a weak fundamental.
            let shapes: [fn(u32) -> f64; 4] = [
                |n| f64::from(u8::from(n == 1)),
                |n| 1.0 / f64::from(n),
                |n| f64::from(n % 2) / f64::from(n),
                |n| [0.0, 0.4, 0.7, 0.4].get(n as usize).copied().unwrap_or(0.0),
            ];
            for (shape, weight) in shapes.into_iter().enumerate() {
                let harmonics = (1..=12).filter(|&n| f64::from(2 * n) * hertz < f64::from(rate));
                let wave = |time| {
                    harmonics
                        .clone()
                        .map(|n| weight(n) * sine(hertz * f64::from(n), time))
                        .sum::<f64>()
                };
                if rate > 48_000 && shape > 0 {
                    continue;
                }
                let hearing = Hearing::of(&faded(rate, |time| 0.4 * wave(time)), false);
                let error = (hearing.pitch.map_or(0.0, float) / hertz - 1.0).abs();
                assert!(
                    error < 0.01 && hearing.problems.is_empty(),
                    "{hertz} of {shape} at {rate}: {hearing:?}"
                );
                worst = worst.max(error);
            }
        }
    }
    println!("the worst error is {:.3}%", worst * 100.0);
}

#[test]
fn a_note_is_heard_through_noise_and_aliasing_and_noise_alone_has_none() {
    let mut hiss = noise();
    let noisy = Hearing::of(&faded(RATE, |time| 0.5 * sine(330.0, time) + 0.3 * hiss(time)), false);
    assert!((float(noisy.pitch.unwrap()) - 330.0).abs() < 3.3, "{noisy:?}");
    for hertz in [55.0, 440.0, 1760.0, 3520.0] {
        let saw = |time: f64| (time * hertz).fract() - 0.5;
        for clip in [faded(RATE, saw), faded(RATE, |time| saw(time).signum() / 2.0)] {
            let heard = Hearing::of(&clip, false);
            assert!((float(heard.pitch.unwrap()) / hertz - 1.0).abs() < 0.01, "{hertz}: {heard:?}");
            assert_eq!(heard.problems, []);
        }
    }
    let hiss = Hearing::of(&faded(RATE, noise()), false);
    assert_eq!((hiss.pitch, hiss.problems), (None, vec![]));
    assert!((float(hiss.brightness) - 11_025.0).abs() < 400.0);
}

#[test]
fn levels_and_times_are_those_that_the_signal_was_made_with() {
    let steady = Hearing::of(&signal(RATE, 1.0, |time| 0.5 * sine(1000.0, time)), false);
    let loudness = |time: f64| ((time - 0.1) / 0.05).min((0.55 - time) / 0.4).max(0.0);
    let note =
        Hearing::of(&signal(RATE, 0.75, |time| 0.8 * loudness(time) * sine(2000.0, time)), false);
    for (heard, truth, slack) in [
        (steady.seconds, 1.0, 0.0),
        (steady.peak, 0.5, 0.001),
        (steady.rms, 0.5 / 2f64.sqrt(), 0.001),
        (steady.offset, 0.0, 0.001),
        (steady.brightness, 1000.0, 10.0),
        (note.silence[0], 0.1, 0.002),
        (note.silence[1], 0.2, 0.002),
        (note.attack, 0.045, 0.002),
        (note.decay, 0.32, 0.004),
    ] {
        assert!((float(heard) - truth).abs() <= slack, "{heard} is not {truth}");
    }
}

#[test]
fn each_flaw_is_caught_alone_and_its_clean_twin_passes() {
    for hertz in [55.0, 440.0, 3520.0] {
        let with =
            |change: &dyn Fn(f64, f64) -> f64| faded(RATE, |time| change(time, sine(hertz, time)));
        for (flaw, clip) in [
            (None, with(&|_, wave| wave * 0.999)),
            (None, signal(RATE, 1.0, |time| (sine(hertz, time) * 127.0).round() / 128.0)),
            (Some("clipped"), with(&|_, wave| wave * 1.5)),
            (Some("offset"), with(&|_, wave| wave * 0.5 + 0.1)),
            (Some("click"), with(&|time, wave| wave * 0.5 + if time == 0.25 { 0.4 } else { 0.0 })),
            (Some("quiet"), with(&|_, wave| wave * 0.01)),
            (Some("silent"), with(&|_, _| 0.0)),
        ] {
            assert_eq!(problems(&clip, false), Vec::from_iter(flaw), "at {hertz} Hz");
        }
    }
    let turned_down = faded(RATE, |time| (sine(220.0, time) * 2.0).clamp(-1.0, 1.0) * 0.6);
    assert_eq!(problems(&turned_down, false), ["clipped"]);
    let spliced =
        faded(RATE, |time| 0.5 * sine(220.0, if time < 0.3 { time } else { time + 0.001 }));
    let clicks = Hearing::of(&spliced, false).clicks;
    assert!(clicks.len() == 1 && (float(clicks[0]) - 0.3).abs() < 0.001, "{clicks:?}");
}

#[test]
fn a_loop_is_judged_by_its_seam_and_anything_else_by_its_ends() {
    let cosine = |hertz: f64| signal(RATE, 1.0, move |time| 0.5 * sine(hertz, time + 0.25 / hertz));
    assert_eq!(problems(&cosine(220.0), true), [""; 0]);
    assert_eq!(problems(&cosine(220.4), true), ["seam"]);
    assert_eq!(problems(&cosine(220.0), false), ["edge", "edge"]);
}

#[test]
fn a_flaw_in_one_channel_is_caught_and_channels_that_cancel_still_have_a_pitch() {
    let stereo = |right: fn(i16) -> i16| {
        let left = faded(RATE, |time| 0.6 * sine(440.0, time));
        Clip::stereo(SampleRate::ENGINE, left.samples().iter().map(|&it| [it, right(it)]).collect())
    };
    assert_eq!(problems(&stereo(|sample| sample.saturating_mul(2)), false), ["clipped"]);
    assert_eq!(Hearing::of(&stereo(|sample| -sample), false).pitch.map(|it| it.round()), Some(440));
}

#[test]
fn distance_grows_with_difference_and_ignores_loudness_and_rate() {
    let tone = |rate, hertz, gain: f64| faded(rate, move |time| gain * sine(hertz, time));
    let to = |other: &Clip| float(distance(&tone(RATE, 440.0, 0.8), other).0);
    assert_eq!(to(&tone(RATE, 440.0, 0.8)), 0.0);
    let (quieter, resampled) = (to(&tone(RATE, 440.0, 0.2)), to(&tone(48_000, 440.0, 0.8)));
    assert!(quieter < 0.5 && resampled < 3.0, "{quieter} and {resampled}");
    assert!(to(&tone(RATE, 460.0, 0.8)) < to(&tone(RATE, 880.0, 0.8)) / 2.0);
    let hiss = faded(RATE, noise());
    assert!(to(&hiss) > 20.0 && to(&hiss) == float(distance(&hiss, &tone(RATE, 440.0, 0.8)).0));
}

#[test]
fn no_length_is_too_short_to_hear() {
    for length in (0..40).chain([100, 1000]) {
        let clip =
            Clip::mono(SampleRate::ENGINE, [i16::MIN, i16::MAX].repeat(length)[..length].to_vec());
        let hearing = Hearing::of(&clip, length % 2 == 0);
        assert_eq!(float(hearing.peak), length.min(1) as f64);
        ressort_core::view::plot_sound("", &clip, &hearing);
    }
}
