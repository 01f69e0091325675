//! The mixer.

use std::io::{Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ressort_core::audio::*;
use ressort_core::prelude::*;
use ressort_formats::wav::{self, WavStream};

use super::{RATE, amplitude, shipped, signal, sine};

fn mix(mixer: &mut Mixer, frames: usize) -> Vec<Frame> {
    let mut out = vec![[0; 2]; frames];
    mixer.mix(&mut out);
    out
}

fn left(mixer: &mut Mixer, frames: usize) -> Vec<i16> {
    mix(mixer, frames).into_iter().map(|[left, _]| left).collect()
}

fn tone(hertz: f64, seconds: f64) -> Clip {
    signal(RATE, seconds, |time| 0.25 * sine(hertz, time))
}

#[test]
fn eleven_shots_a_second_are_eleven_whole_overlapping_shots() {
    let (shot, cue) = (shipped("soldier", "shot"), Cue::PLAIN.scaled(fx!(0.5)));
    let (length, mut mixer) = (2 * RATE as usize, Mixer::default());
    mixer.play(&shot, cue);
    let alone = left(&mut mixer, length);
    // Past its first millisecond, one shot is the clip itself.
    assert!(
        (50..shot.frame_count() - 50)
            .all(|at| (alone[at + Mixer::DELAY] - shot.samples()[at] / 2).abs() <= 1)
    );

    let (mut burst, mut sum, mut most) = (Vec::new(), vec![0; length], 0);
    for number in 1..=11 {
        mixer = if number == 1 { Mixer::default() } else { mixer };
        mixer.play(&shot, cue);
        most = most.max(mixer.voices());
        sum[burst.len()..].iter_mut().zip(&alone).for_each(|(sum, sample)| *sum += sample);
        burst.extend(left(&mut mixer, number * 60 / 11 * Mixer::STEP - burst.len()));
    }
    burst.extend(left(&mut mixer, length - burst.len()));
    assert!(burst == sum && most >= 4 && mixer.voices() == 0);
}

#[test]
fn sixty_four_voices_in_step_at_full_scale_do_not_clip_and_the_mix_recovers() {
    let (loud, mut mixer) = (signal(RATE, 0.5, |time| 0.999 * sine(110.0, time)), Mixer::default());
    assert!((0..64).all(|_| mixer.play(&loud, Cue::PLAIN.panned(fx!(-1))).is_some()));
    let out = mix(&mut mixer, 2 * RATE as usize);
    let heard = Hearing::of(&Clip::stereo(SampleRate::ENGINE, out.clone()), false);
    assert!(heard.clipped == 0 && (fx!(0.8)..=fx!(0.892)).contains(&heard.peak), "{heard:?}");
    let steady: Vec<i16> = out[8820..17_640].iter().map(|frame| frame[0]).collect();
    assert!(
        amplitude(&steady, 330.0) < amplitude(&steady, 110.0) / 50.0,
        "it is turned down, not cut"
    );
    mixer.play(&tone(440.0, 0.2), Cue::PLAIN);
    assert!((amplitude(&left(&mut mixer, 8000), 440.0) - 0.25).abs() < 0.003);
}

#[test]
fn with_every_voice_taken_the_oldest_of_the_lowest_priority_gives_way() {
    let (clip, mut mixer) = (tone(440.0, 1.0), Mixer::default());
    let ranks = (0..64).map(|number| if number < 10 { Priority::HIGH } else { Priority::NORMAL });
    let ids: Vec<VoiceId> =
        ranks.map(|rank| mixer.play(&clip, Cue::PLAIN.ranked(rank)).unwrap()).collect();
    mix(&mut mixer, 100);
    assert_eq!(mixer.play(&clip, Cue::PLAIN.ranked(Priority::LOW)), None);
    assert!(mixer.play(&clip, Cue::PLAIN).is_some());
    let gone: Vec<usize> =
        (0..64).filter(|&number| !mixer.adjust(ids[number], Cue::PLAIN)).collect();
    assert_eq!((gone, mixer.voices()), (vec![10], 64));
}

#[test]
fn pan_keeps_the_power_and_distance_takes_it_away() {
    let heard = |cue| {
        let mut mixer = Mixer::default();
        mixer.play(&tone(440.0, 0.2), cue);
        let out = mix(&mut mixer, 8000);
        [0, 1].map(|side| amplitude(&Vec::from_iter(out.iter().map(|frame| frame[side])), 440.0))
    };
    let ears = Listener::new(Vec2::int(1000, 0), fx!(300), fx!(900));
    let [middle, beside, far, gone] =
        [1000, 750, 1600, 2000].map(|x| heard(ears.cue(Vec2::int(x, 0))));
    let power = |[left, right]: [f64; 2]| left.hypot(right) / middle[0].hypot(middle[1]);
    assert!(middle[0] == middle[1] && beside[0] > 1.5 * beside[1] && far[1] > 2.0 * far[0]);
    assert!(
        (power(beside) - 1.0).abs() < 0.01
            && (power(far) - 0.25).abs() < 0.01
            && power(gone) == 0.0
    );
}

#[test]
fn a_loop_follows_its_pitch_and_gain_and_nothing_that_is_done_to_it_clicks() {
    // It starts and ends on a crest, so an unramped start or stop would be the worst click.
    let (hum, mut mixer, mut id) =
        (signal(22_050, 0.1, |time| 0.6 * sine(100.0, time + 0.0025)), Mixer::default(), None);
    let mut all = Vec::new();
    let mut listen = |mixer: &mut Mixer, hertz, expected: f64| {
        all.extend(left(mixer, 10_000));
        let heard = amplitude(&all[all.len() - 8820..], hertz);
        assert!((heard - expected).abs() < 0.01, "{heard} at {hertz} is not {expected}");
    };
    for (pitch, gain) in [(fx!(1), fx!(1)), (fx!(2.5), fx!(0.25)), (fx!(0.75), fx!(1))] {
        mixer.sustain(&mut id, &hum, Cue::PLAIN.pitched(pitch).scaled(gain));
        listen(&mut mixer, 100.0 * super::float(pitch), 0.6 * super::float(gain));
    }
    for switch in [Mixer::set_paused, Mixer::set_muted] {
        switch(&mut mixer, true);
        listen(&mut mixer, 75.0, 0.0);
        switch(&mut mixer, false);
        listen(&mut mixer, 75.0, 0.6);
    }
    mixer.sustain(&mut id, &hum, Cue::PLAIN.scaled(Fx::ZERO));
    listen(&mut mixer, 75.0, 0.0);
    mixer.play(&hum, Cue::PLAIN);
    all.extend(left(&mut mixer, 10_000));
    assert_eq!(all.windows(2).position(|pair| (pair[1] - pair[0]).abs() >= 800), None);
    assert_eq!(mixer.voices(), 0);
}

#[test]
fn the_mix_is_the_same_however_it_is_asked_for() {
    let played = |piece: usize| {
        let mut mixer = Mixer::default();
        mixer.play(&shipped("soldier", "smash"), Cue::PLAIN.pitched(fx!(1.3)).scaled(fx!(4)));
        (0..9000 / piece).flat_map(|_| mix(&mut mixer, piece)).collect::<Vec<_>>()
    };
    assert!(played(1) == played(9000) && played(500) == played(9000));
}

#[test]
fn spoken_lines_wait_their_turn_duck_the_rest_and_carry_their_subtitles() {
    let [mut mixer, mut unheard] = [(); 2].map(|()| {
        let mut mixer = Mixer::default();
        mixer.play(&tone(3000.0, 1.0), Cue::LOOP);
        assert!(mixer.say(&tone(600.0, 0.5), "first") && mixer.say(&tone(1200.0, 0.5), "second"));
        mixer
    });
    let (mut order, mut disagreed) = (Vec::new(), 0);
    for step in 0..150 {
        let out = left(&mut mixer, Mixer::STEP);
        unheard.skip_step();
        disagreed += usize::from(unheard.subtitle() != mixer.subtitle());
        let [first, second, music] = [600.0, 1200.0, 3000.0].map(|hertz| amplitude(&out, hertz));
        assert!(first < 0.02 || mixer.subtitle() == Some("first"));
        assert!(second < 0.02 || mixer.subtitle() == Some("second"));
        assert!(step < 4 || first.max(second) < 0.2 || music < 0.09, "{music} at {step}");
        assert!(step < 140 || music > 0.24);
        order.extend((first.max(second) > 0.2).then_some(second > first));
    }
    assert!(order.is_sorted() && (58..=60).contains(&order.len()) && disagreed <= 4);
    assert_eq!(mixer.subtitle(), None);
}

/// Counts the bytes that are read.
struct Metered(Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl Read for Metered {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(bytes).inspect(|&count| _ = self.1.fetch_add(count, Ordering::Relaxed))
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn music_is_read_only_as_it_is_played_and_loops_as_the_whole_clip_does() {
    let (music, read) =
        (signal(48_000, 1.0, |time| 0.5 * sine(200.0 + 300.0 * time, time)), Arc::default());
    let file = Metered(Cursor::new(wav::encode(&music).unwrap()), Arc::clone(&read));
    let (mut streamed, mut whole) = (Mixer::default(), Mixer::default());
    let stream = WavStream::new(file).unwrap();
    // Each chunk of the header is read through a buffer.
    let opening = read.load(Ordering::Relaxed);
    streamed.stream(stream, Cue::LOOP);
    whole.play(&music, Cue::LOOP);
    assert!(mix(&mut streamed, 4410) == mix(&mut whole, 4410));
    assert!(read.load(Ordering::Relaxed) - opening < 9800 && opening <= 3 * 8192, "{read:?}");
    assert!(mix(&mut streamed, 100_000) == mix(&mut whole, 100_000));
}

#[test]
fn a_stream_of_unknown_length_ends_or_loops_where_it_runs_out() {
    struct Hum(u32);
    impl Stream for Hum {
        fn rate(&self) -> SampleRate {
            SampleRate::ENGINE
        }
        fn frame_count(&self) -> Option<u64> {
            None
        }
        fn read(&mut self) -> Option<Frame> {
            self.0 += 1;
            (self.0 <= 2000).then_some([1000; 2])
        }
        fn rewind(&mut self) {
            self.0 = 0;
        }
    }
    for (cue, voices, late) in [(Cue::PLAIN, 0, 0), (Cue::LOOP, 1, 1)] {
        let mut mixer = Mixer::default();
        mixer.stream(Hum(0), cue);
        let heard = left(&mut mixer, 9000);
        assert!(heard[1000] > 500 && mixer.voices() == voices);
        assert!(heard[3000..].iter().all(|&it| it == heard[1000] * late));
    }
}
