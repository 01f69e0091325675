//! The synthesiser, measured with floats.

use ressort_core::audio::{Clip, Hearing, Preset, Synth};
use ressort_core::fx;
use ressort_core::math::Seed;
use ressort_formats::sfx;
use ressort_tests::program::ressort;
use ressort_tests::repository;

use super::{RATE, amplitude, float, render};

/// A tenth of a second of one layer, from `time` on.
fn part(layer: &str, time: f64) -> Vec<i16> {
    let clip = render(&format!("sound s\nlayer {layer} hold=1"));
    clip.samples()[(time * f64::from(RATE)) as usize..][..4410].to_vec()
}

fn decibels(samples: &[i16], hertz: f64, under: f64) -> f64 {
    20.0 * (amplitude(samples, hertz) / amplitude(samples, under)).log10()
}

#[test]
fn no_wave_has_an_alias_within_50_decibels_of_its_fundamental() {
    for (wave, pitch) in
        [("saw", 2000), ("square", 2000), ("triangle", 2000), ("saw", 310), ("saw", 7000)]
    {
        let samples = part(&format!("{wave} pitch={pitch}"), 0.5);
        let is_apart = |hertz: &i32| (30..=pitch - 30).contains(&(hertz % pitch));
        let others = (50..22_050)
            .step_by(20)
            .filter(is_apart)
            .chain((100..22_050).step_by(100).filter(is_apart));
        let loudest = others.map(|hertz| amplitude(&samples, hertz.into())).fold(0.0, f64::max);
        let worst = 20.0 * (loudest / amplitude(&samples, pitch.into())).log10();
        println!("{wave} at {pitch}: {worst:.1} dB");
        assert!(worst < -50.0);
    }
}

#[test]
fn each_wave_has_the_harmonics_of_its_name_and_each_filter_its_slope() {
    for (layer, harmonic, expected) in [
        ("saw", 2, -6.0),
        ("saw", 9, -19.1),
        ("square", 3, -9.5),
        ("triangle", 3, -19.1),
        ("square duty=0.25", 2, -3.0),
        ("saw lowpass=1000", 2, -6.0 - 3.0 + 0.3),
        ("saw lowpass=1000", 8, -18.1 - 24.5 + 0.3),
        ("saw highpass=1000", 2, -6.0 - 3.0 + 12.3),
    ] {
        let heard =
            decibels(&part(&format!("{layer} pitch=500"), 0.5), 500.0 * f64::from(harmonic), 500.0);
        assert!((heard - expected).abs() < 0.3, "harmonic {harmonic} of {layer} is at {heard}");
    }
    for (wave, absent) in
        [("sine", 1000.0), ("sine", 1500.0), ("square", 1000.0), ("triangle", 1000.0)]
    {
        assert!(
            decibels(&part(&format!("{wave} pitch=500"), 0.5), absent, 500.0) < -70.0,
            "{wave}"
        );
    }
}

#[test]
fn slides_leaps_vibrato_and_notes_are_at_their_pitches_at_their_times() {
    for (layer, time, hertz) in [
        ("sine pitch=A3 slide=24", 0.45, 440.0),
        ("sine pitch=400 leap=7,0.3", 0.15, 400.0),
        ("sine pitch=400 leap=7,0.3", 0.35, 599.3),
        ("sine pitch=400 vibrato=12,0.5", 0.45, 800.0),
        ("sine pitch=400 delay=0.5 slide=12", 0.95, 565.7),
    ] {
        let crossings =
            part(layer, time).windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
        assert!((crossings as f64 - hertz / 10.0).abs() <= 1.0, "{layer}: {crossings}");
    }
    let tune = render("sound s tempo=60 loop=yes\nlayer sine decay=0\nnotes C#4 - | . A5");
    assert_eq!(tune.frame_count(), RATE as usize);
    let at =
        |time: f64, hertz| amplitude(&tune.samples()[(time * 44_100.0) as usize..][..4410], hertz);
    assert!(at(0.35, 277.2) > 0.6 && at(0.6, 277.2) < 0.001 && at(0.8, 880.0) > 0.6);
}

#[test]
fn a_sound_peaks_at_its_level_and_never_outside_the_range() {
    for level in [-12, -7, -1] {
        let peak = float(
            Hearing::of(&render(&format!("sound s level={level}\nlayer noise gain=0.1")), false)
                .peak,
        );
        let heard = 20.0 * peak.log10();
        assert!(
            (heard - f64::from(level)).abs() < 0.01 && (-12.0..=-1.0).contains(&heard),
            "{heard}"
        );
    }
}

#[test]
fn every_preset_passes_the_ear_and_has_the_marks_of_its_kind() {
    let mut synth = Synth::default();
    for (name, preset) in Preset::NAMES {
        let mut clips = Vec::new();
        for seed in 0..40 {
            let sound = preset.sound(Seed(seed));
            assert_eq!(sfx::parse(&sfx::write(&sound)).as_ref(), Ok(&sound));
            let clip = synth.render(&sound).unwrap();
            let heard = Hearing::of(&clip, sound.looped);
            let pitch = |from: usize| {
                let part = Clip::mono(clip.rate(), clip.samples()[from..][..1500].to_vec());
                float(Hearing::of(&part, false).pitch.unwrap())
            };
            let is_of_its_kind = match preset {
                Preset::Shot | Preset::Hit => heard.attack < fx!(0.04) && heard.decay < fx!(0.25),
                Preset::Explosion => heard.decay > fx!(0.3) && heard.brightness < fx!(800),
                Preset::Pickup | Preset::Jump => pitch(4400) > 1.2 * pitch(200),
                _ => sound.looped && heard.silence == [fx!(0); 2],
            };
            assert!(
                is_of_its_kind && heard.problems.is_empty() && !clips.contains(&clip),
                "{name} {seed}: {heard:?}"
            );
            clips.push(clip);
        }
    }
}

#[test]
fn every_shipped_sound_passes_the_ear() {
    let games = std::fs::read_dir(repository("ressort-sdl/games")).unwrap();
    let files = games
        .flat_map(|game| std::fs::read_dir(game.unwrap().path().join("assets/sounds")).unwrap());
    let files: Vec<String> =
        files.map(|file| file.unwrap().path().to_str().unwrap().into()).collect();
    assert!(files.len() > 20);
    let heard =
        ressort(&Vec::from_iter(["sound", "ear"].into_iter().chain(files.iter().map(|it| &**it))));
    heard.lines().iter().for_each(|line| assert_eq!(line["ok"], true, "{line}"));
    assert_eq!((heard.code, heard.lines().len()), (0, files.len()));
}

#[test]
fn a_bank_loads_whole_or_names_the_sound_that_did_not() {
    const GOOD: &str = "sound s\nlayer saw";
    let refusal = |second| sfx::bank([("shot", GOOD), second]).unwrap_err().to_string();
    assert_eq!(
        refusal(("jump", "sound s\nlayer sav")),
        "2:7: in the sound `jump`, unknown wave `sav`; did you mean `saw`?"
    );
    assert!(refusal(("jump", "sound s\nlayer saw gain=0")).contains("`jump`, the sound is silent"));
    assert!(refusal(("jump", "sound s tempo=10\nlayer saw decay=60 hold=60 attack=60 delay=60\nnotes . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . x")).contains("too long"));
    assert!(refusal(("shot", GOOD)).contains("`shot`, it is given twice"));
    assert!(sfx::bank([("shot", GOOD)]).unwrap().get("shoot").unwrap_err().fix.contains("`shot`"));
}
