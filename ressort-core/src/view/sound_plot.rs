//! A picture of a sound: its waveform over its spectrogram.

use alloc::{format, vec::Vec};

use super::{Align, Canvas, Rect, Text};
use crate::art::Color;
use crate::audio::{Clip, Decibels, Hearing, Prism, exp2, log2, loudest_mix, short};
use crate::fx;
use crate::math::{Fx, Point, Size};

const WAVEFORM: Rect = Rect::new(44, 22, 720, 128);
const SPECTROGRAM: Rect = Rect::new(44, 158, 720, 216);
/// The spectrogram starts here, in hertz, and has this many rows for each octave.
const LOWEST: i32 = 40;
const OCTAVE: i32 = 24;
/// From 80 dB under the loudest to the loudest.
const HEAT: [Color; 5] = [
    Color::new(8, 6, 20),
    Color::new(62, 20, 110),
    Color::new(186, 54, 86),
    Color::new(248, 148, 30),
    Color::new(255, 252, 190),
];
const WORDS: Text = Text::new(Color::new(220, 222, 230));
const RULE: Color = Color::new(70, 74, 92);
const TRACE: Color = Color::new(110, 200, 240);
const FAULT: Color = Color::new(255, 80, 70);

/// Draws `clip` under `title`, with what `hearing` found. A click is a red line.
pub fn plot_sound(title: &str, clip: &Clip, hearing: &Hearing) -> Canvas {
    let mut canvas = Canvas::new(Size::new(776, 394));
    canvas.clear(Color::new(28, 30, 40));
    let pitch = hearing.pitch.map_or("no pitch".into(), |pitch| format!("{} Hz", pitch.round()));
    let (peak, rms) = (Decibels::of(hearing.peak).0.round(), Decibels::of(hearing.rms).0.round());
    let title: alloc::string::String = title.chars().take(40).collect();
    let heading = format!("{title}   peak {peak} dB   rms {rms} dB   {pitch}");
    canvas.text(&heading, Point::new(WAVEFORM.min.x, 7), WORDS);
    let faults: Vec<&str> = hearing.problems.iter().map(|problem| problem.rule).collect();
    canvas.text(
        &faults.join(" "),
        Point::new(WAVEFORM.max.x, 7),
        Text::new(FAULT).aligned(Align::Right),
    );

    let width = WAVEFORM.extent().x;
    for (quarter, align) in [Align::Left, Align::Centre, Align::Centre, Align::Centre, Align::Right]
        .into_iter()
        .enumerate()
    {
        let at = Point::new(WAVEFORM.min.x + width * quarter as i32 / 4, SPECTROGRAM.max.y + 6);
        canvas.text(
            &format!("{} s", short(clip.seconds() * quarter as i32 / 4)),
            at,
            WORDS.aligned(align),
        );
    }
    canvas.fill(WAVEFORM, HEAT[0]);
    for &click in &hearing.clicks {
        let x = WAVEFORM.min.x + (click * width / clip.seconds()).floor();
        canvas.fill(Rect::new(x, WAVEFORM.min.y, 1, WAVEFORM.extent().y), FAULT);
    }
    waveform(&mut canvas, clip);
    spectrogram(&mut canvas, clip);
    canvas
}

/// The first frame that a column shows.
fn frame_at(clip: &Clip, column: i32) -> usize {
    (clip.frame_count() as u64 * column as u64 / WAVEFORM.extent().x as u64) as usize
}

fn label(canvas: &mut Canvas, words: &str, y: i32) {
    canvas.text(words, Point::new(WAVEFORM.min.x - 6, y - 4), WORDS.aligned(Align::Right));
    canvas.fill(Rect::new(WAVEFORM.min.x - 4, y, 4, 1), RULE);
}

fn waveform(canvas: &mut Canvas, clip: &Clip) {
    let row =
        |sample: i16| WAVEFORM.min.y + (32_767 - i32::from(sample)) * WAVEFORM.extent().y / 65_536;
    for (words, sample) in [("1", i16::MAX), ("0", 0), ("-1", i16::MIN)] {
        label(canvas, words, row(sample));
        canvas.fill(Rect::new(WAVEFORM.min.x, row(sample), WAVEFORM.extent().x, 1), RULE);
    }
    for column in 0..WAVEFORM.extent().x {
        let frames = frame_at(clip, column)..=frame_at(clip, column + 1);
        let samples = frames.filter_map(|at| clip.frame(at)).flatten();
        if let Some((low, high)) = samples.clone().min().zip(samples.max()) {
            canvas.fill(
                Rect::new(WAVEFORM.min.x + column, row(high), 1, row(low) - row(high) + 1),
                TRACE,
            );
        }
    }
}

fn spectrogram(canvas: &mut Canvas, clip: &Clip) {
    // A short sound needs a short look to show its timing.
    let prism = Prism::new(clip.rate(), if clip.seconds() < Fx::ONE { 48 } else { 24 });
    let (signal, Point { x: width, y: height }) = (loudest_mix(clip), SPECTROGRAM.extent());
    let edges: Vec<usize> =
        (0..=height).map(|row| prism.bin(exp2(Fx::ratio(row, OCTAVE)) * LOWEST)).collect();
    let mut powers: Vec<u128> = Vec::new();
    for column in 0..width {
        let bins = prism.powers(&signal, frame_at(clip, column));
        let row = |edges: &[usize]| {
            bins.iter().take(edges[1] + 1).skip(edges[0]).copied().max().unwrap_or(0)
        };
        powers.extend(edges.windows(2).map(row));
    }
    let loudest = powers.iter().copied().max().unwrap_or(0).max(1 << 40);
    for (number, &power) in (0..).zip(&powers) {
        let heat = (Decibels::between(power, loudest).0 / 20 + fx!(4)).clamp(Fx::ZERO, fx!(3.999));
        let (step, share) = (heat.floor() as usize, (heat * 256).floor() as u8);
        let at = Point::new(
            SPECTROGRAM.min.x + number / height,
            SPECTROGRAM.max.y - 1 - number % height,
        );
        canvas.plot(at, HEAT[step].mix(HEAT[step + 1], share));
    }
    for (words, hertz) in [("100", 100), ("300", 300), ("1k", 1000), ("3k", 3000), ("10k", 10_000)]
    {
        let rows = (log2(hertz) - log2(LOWEST as u128)) * OCTAVE;
        label(canvas, words, SPECTROGRAM.max.y - 1 - rows.round());
    }
}
