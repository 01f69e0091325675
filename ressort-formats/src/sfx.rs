//! `.sfx`: the recipe of a sound.

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use ressort_core::audio::{
    Bank, Clip, Decibels, Echo, Layer, Leap, Note, Sound, Step, Sweep, Synth, Wave, Wobble,
};
use ressort_core::math::{Fx, Seed};
use ressort_core::{Diagnostic, Excerpt, fx};

use crate::text::{Directive, Format, Item, Quoted, Value, Writer, check_length, lines, name_of};

type Range = RangeInclusive<Fx>;

const TIMES: Range = Fx::ZERO..=fx!(60);
const SHARES: Range = Fx::ZERO..=Fx::ONE;
const RATES: Range = fx!(0.01)..=fx!(2000);
const LAYER_KEYS: [&str; 16] = [
    "pitch",
    "gain",
    "delay",
    "attack",
    "hold",
    "punch",
    "decay",
    "slide",
    "leap",
    "vibrato",
    "tremolo",
    "duty",
    "lowpass",
    "highpass",
    "resonance",
    "drive",
];
const STEPS_IN_A_BAR: usize = 16;

/// Reads a sound.
///
/// # Errors
/// At the first thing that is not as `docs/sound.md` describes.
pub fn parse(text: &str) -> Result<Sound, Diagnostic> {
    check_length(text.len() as u64)?;
    let lines = &mut lines(text);
    let mut header = Format::SOUND.open(lines)?;
    let mut sound = Sound::new(header.word("name", "sound shot")?.text()?);
    header.only(&["version", "level", "seed", "loop", "seconds", "tempo", "echo"])?;
    header.set("level", &mut sound.level, |value| value.number(Sound::LEVELS).map(Decibels))?;
    header.set("seed", &mut sound.seed, |value| value.whole(0..=u64::MAX).map(Seed))?;
    header.set("loop", &mut sound.looped, Value::flag)?;
    header.set("seconds", &mut sound.seconds, |value| value.number(fx!(0.05)..=fx!(60)))?;
    header.set("tempo", &mut sound.tempo, |value| value.number(fx!(10)..=fx!(1000)))?;
    sound.echo = header
        .read("echo", |value| value.two(fx!(0.001)..=fx!(2), Fx::ZERO..=fx!(0.9)))?
        .map(|[gap, kept]| Echo { gap, kept });

    while let Some(directive) = Directive::next(lines)? {
        match (&*directive.keyword, sound.layers.len()) {
            ("layer", Sound::MAX_LAYERS) => {
                return Err(directive.refuse("this is one layer too many", "keep to 32"));
            }
            ("layer", _) => sound.layers.push(layer(directive)?),
            ("notes", 0) => {
                return Err(
                    directive.refuse("no layer plays these notes", "put a `layer` above them")
                );
            }
            ("notes", count) => notes(directive, &mut sound.layers[count - 1].notes)?,
            _ => return Err(directive.unknown(&["layer", "notes"])),
        }
    }
    if sound.layers.is_empty() {
        return Err(
            header.refuse("the sound has no layers", "add one, as in `layer saw pitch=220`")
        );
    }
    Ok(sound)
}

fn layer(mut line: Directive<'_>) -> Result<Layer, Diagnostic> {
    let mut layer = Layer::new(line.word("wave", "layer saw pitch=220")?.choice(Wave::NAMES)?);
    line.only(&LAYER_KEYS)?;
    line.set("pitch", &mut layer.pitch, |value| match value.items() {
        [item] if item.text.starts_with(char::is_alphabetic) => note(item).map(Note::hertz),
        _ => value.number(Layer::PITCHES),
    })?;
    for (key, target, range) in [
        ("gain", &mut layer.gain, Fx::ZERO..=fx!(16)),
        ("delay", &mut layer.delay, TIMES),
        ("attack", &mut layer.envelope.attack, TIMES),
        ("punch", &mut layer.envelope.punch, Fx::ZERO..=fx!(4)),
        ("decay", &mut layer.envelope.decay, TIMES),
        ("slide", &mut layer.slide, fx!(-2000)..=fx!(2000)),
        ("duty", &mut layer.duty, fx!(0.01)..=fx!(0.99)),
        ("resonance", &mut layer.resonance, SHARES),
        ("drive", &mut layer.drive, Fx::ZERO..=fx!(100)),
    ] {
        line.set(key, target, |value| value.number(range))?;
    }
    layer.envelope.hold = line.read("hold", |value| value.number(TIMES))?;
    layer.leap = line
        .read("leap", |value| value.two(fx!(-48)..=fx!(48), TIMES))?
        .map(|[semitones, after]| Leap { semitones, after });
    let wobble = |value: &Value<'_>, depths| {
        value.two(depths, RATES).map(|[depth, rate]| Wobble { depth, rate })
    };
    layer.vibrato = line.read("vibrato", |value| wobble(value, Fx::ZERO..=fx!(48)))?;
    layer.tremolo = line.read("tremolo", |value| wobble(value, SHARES))?;
    let sweep = |value: &Value<'_>| {
        let corners = fx!(10)..=*Layer::PITCHES.end();
        let ends = match value.items() {
            [_] => value.number(corners).map(|corner| [corner; 2]),
            _ => value.two(corners.clone(), corners),
        };
        ends.map(|[from, to]| Sweep { from, to })
    };
    (layer.lowpass, layer.highpass) = (line.read("lowpass", sweep)?, line.read("highpass", sweep)?);
    Ok(layer)
}

fn note(item: &Item<'_>) -> Result<Note, Diagnostic> {
    item.text.parse().map_err(|_| {
        let fix = "write a letter, perhaps # or b, and an octave from 0 to 8, as in C#4";
        item.refuse(format!("`{}` is not a note", Excerpt(&item.text)), fix)
    })
}

fn notes(mut line: Directive<'_>, steps: &mut Vec<Step>) -> Result<(), Diagnostic> {
    while let Some(word) = line.next_word("note") {
        for item in word.items().iter().filter(|item| item.text != "|") {
            let step = match &*item.text {
                "." => Step::Rest,
                "-" | "–" | "—" => Step::Tie,
                "x" | "X" => Step::Hit,
                _ => Step::Note(note(item)?),
            };
            if steps.len() == Sound::MAX_STEPS {
                return Err(item.refuse("this is one step too many", "keep to 4096 in a layer"));
            }
            steps.push(step);
        }
    }
    line.only(&[])
}

/// The canonical text of a sound.
pub fn write(sound: &Sound) -> String {
    let (mut out, usual) = (Writer::default(), Sound::new(""));
    let both = |[a, b]: [Fx; 2]| format!("{a},{b}");
    out.line(Format::SOUND.keyword).word(Quoted(&sound.name)).version(Format::SOUND);
    out.pair("level", sound.level.0).unless("seed", sound.seed, usual.seed);
    out.maybe("loop", sound.looped.then_some("yes")).unless(
        "seconds",
        sound.seconds,
        usual.seconds,
    );
    out.unless("tempo", sound.tempo, usual.tempo)
        .maybe("echo", sound.echo.map(|it| both([it.gap, it.kept])));
    for layer in &sound.layers {
        let (usual, envelope) = (Layer::new(layer.wave), layer.envelope);
        let wobble = |wobble: Option<Wobble>| wobble.map(|it| both([it.depth, it.rate]));
        let sweep = |sweep: Option<Sweep>| {
            sweep.map(
                |Sweep { from, to }| if from == to { format!("{from}") } else { both([from, to]) },
            )
        };
        out.line("layer").word(name_of(Wave::NAMES, layer.wave));
        out.unless("pitch", layer.pitch, usual.pitch).unless("gain", layer.gain, usual.gain);
        out.unless("delay", layer.delay, usual.delay);
        out.unless("attack", envelope.attack, usual.envelope.attack).maybe("hold", envelope.hold);
        out.unless("punch", envelope.punch, usual.envelope.punch);
        out.unless("decay", envelope.decay, usual.envelope.decay);
        out.unless("slide", layer.slide, usual.slide)
            .maybe("leap", layer.leap.map(|it| both([it.semitones, it.after])));
        out.maybe("vibrato", wobble(layer.vibrato)).maybe("tremolo", wobble(layer.tremolo));
        out.unless("duty", layer.duty, usual.duty);
        out.maybe("lowpass", sweep(layer.lowpass)).maybe("highpass", sweep(layer.highpass));
        out.unless("resonance", layer.resonance, usual.resonance);
        out.unless("drive", layer.drive, usual.drive);
        for bar in layer.notes.chunks(STEPS_IN_A_BAR) {
            bar.iter().fold(out.line("  notes"), |out, step| match step {
                Step::Note(note) => out.word(note),
                Step::Hit => out.word('x'),
                Step::Tie => out.word('-'),
                _ => out.word('.'),
            });
        }
    }
    out.finish()
}

/// Renders the text of a sound.
///
/// # Errors
/// As for [`parse`] and [`Synth::render`].
pub fn render(text: &str, synth: &mut Synth) -> Result<Clip, Diagnostic> {
    synth.render(&parse(text)?)
}

/// Renders texts, each with a name, into a bank. [`sounds!`](crate::sounds) embeds them.
///
/// # Errors
/// As for [`render`]. The error names the sound.
pub fn bank<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Bank, Diagnostic> {
    let mut synth = Synth::default();
    Bank::load(texts, |text| render(text, &mut synth))
}

/// Declares a struct with a [`Clip`] for each name, and a `load` that renders `NAME.sfx` from a
/// folder of the package for each. The files are embedded, so a misspelt name does not compile.
///
/// ```text
/// ressort_formats::sounds!(struct Sounds in "assets/sounds" { shot, jump });
/// ```
#[macro_export]
macro_rules! sounds {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident in $folder:literal { $($sound:ident),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility struct $name {
            $($visibility $sound: $crate::ressort_core::audio::Clip,)*
        }

        impl $name {
            $visibility fn load() -> ::core::result::Result<Self, $crate::ressort_core::Diagnostic> {
                let bank = $crate::sfx::bank([$((
                    stringify!($sound),
                    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", stringify!($sound), ".sfx")),
                )),*])?;
                Ok(Self { $($sound: bank.get(stringify!($sound))?,)* })
            }
        }
    };
}
