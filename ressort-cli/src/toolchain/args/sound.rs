//! The command line of `ressort sound`.

use std::path::PathBuf;

use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ressort_core::audio::Preset;

#[derive(Debug, Subcommand)]
pub(crate) enum SoundVerb {
    /// Write a sound of some kind, to edit. Each seed gives another
    #[command(after_help = "Examples:\n  ressort sound new --preset shot --seed 7 --out shot.sfx")]
    New {
        /// The kind
        #[arg(long, value_name = "P", ignore_case = true, value_parser = presets())]
        preset: Preset,
        /// Which one of that kind
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// Where to save it. Without this, it is printed
        #[arg(long, value_name = "F.sfx")]
        out: Option<PathBuf>,
    },
    /// Write a sound as 16-bit PCM that peaks between -12 and -1 dB
    #[command(after_help = "Examples:\n  ressort sound render shot.sfx --out shot.wav")]
    Render {
        /// An .sfx, or a WAV to convert
        #[arg(value_name = "F.sfx")]
        file: PathBuf,
        /// Where to save it
        #[arg(long, value_name = "F.wav")]
        out: PathBuf,
    },
    /// Measure sounds, with a fix for each problem. Exits 90 on one
    #[command(
        after_help = "Examples:\n  ressort sound ear shot.sfx --plot shot.png\n  ressort sound ear engine.wav --loop"
    )]
    Ear {
        /// WAV or .sfx files
        #[arg(value_name = "F", required = true)]
        files: Vec<PathBuf>,
        /// Draw the waveform and the spectrogram of one file
        #[arg(long, value_name = "OUT.png")]
        plot: Option<PathBuf>,
        /// It is a loop, so check its seam and not its ends. An .sfx says so itself
        #[arg(long = "loop")]
        looped: bool,
    },
    /// Measure two sounds, and how unlike they are
    #[command(after_help = "Examples:\n  ressort sound compare shot.sfx real.wav")]
    Compare {
        /// A WAV or an .sfx
        first: PathBuf,
        /// Another
        second: PathBuf,
    },
}

fn presets() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(Preset::NAMES.iter().copied().map(|(name, _)| name)).try_map(
        |given| {
            let found =
                Preset::NAMES.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(&given));
            found.map(|(_, preset)| preset).ok_or("there is no such preset")
        },
    )
}
