//! The arguments of the verbs about rigs and motions.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Subcommand, value_parser};
use ressort_core::Diagnostic;
use ressort_core::art::{Motion, Move, Poser};
use ressort_core::math::{Fx, Point};
use ressort_formats::frontend::argument;

/// The motion with a name, or `None` for one of the `others`.
fn kinds(others: &[&'static str]) -> impl TypedValueParser<Value = Option<Move>> + use<> {
    let names = PossibleValuesParser::new(
        Move::NAMES.iter().copied().map(|(name, _)| name).chain(others.iter().copied()),
    );
    names.map(|name| {
        Move::NAMES
            .iter()
            .copied()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name))
            .map(|(_, kind)| kind)
    })
}

fn poser(text: &str) -> Result<Poser, Diagnostic> {
    text.parse()
        .ok()
        .and_then(Poser::numbered)
        .ok_or_else(|| Diagnostic::new("there is no such poser", "give 1 or 2"))
}

fn rate(text: &str) -> Result<Fx, Diagnostic> {
    argument::number(text, Motion::RATES)
}

fn factor(text: &str) -> Result<Fx, Diagnostic> {
    argument::number(text, Fx::ratio(1, 1000)..=Fx::int(1000))
}

fn degrees(text: &str) -> Result<Fx, Diagnostic> {
    argument::number(text, Fx::ZERO..=Fx::int(180))
}

#[derive(Debug, Args)]
pub(crate) struct Brief {
    /// The sprite to rig
    pub(crate) sprite: PathBuf,
    /// The motion that the rig is for
    #[arg(long = "for", value_name = "KIND", value_parser = kinds(&["tilt"]), default_value = "walk", ignore_case = true)]
    pub(crate) purpose: std::option::Option<Move>,
}

#[derive(Debug, Args)]
pub(crate) struct Grade {
    /// The sprite
    pub(crate) sprite: PathBuf,
    /// Its rig. By default, the one beside it
    #[arg(long, value_name = "F.rig")]
    pub(crate) rig: Option<PathBuf>,
    /// Write a first rig there, from the outline of the drawing, and grade that
    #[arg(long)]
    pub(crate) guess: bool,
    /// Draw each part in a colour, with its pivot
    #[arg(long, value_name = "OUT.png")]
    pub(crate) overlay: Option<PathBuf>,
}

/// Where frames can go.
#[derive(Clone, Debug, Args)]
pub(crate) struct Exports {
    /// Draw the frames enlarged and labelled, to look at
    #[arg(long, value_name = "OUT.png")]
    pub(crate) sheet: Option<PathBuf>,
    /// Save the frames as a strip, for another engine
    #[arg(long, value_name = "OUT.png")]
    pub(crate) out_png: Option<PathBuf>,
    /// Save Aseprite's JSON for that strip
    #[arg(long, value_name = "OUT.json")]
    pub(crate) out_json: Option<PathBuf>,
    /// Save the frames as a sprite
    #[arg(long, value_name = "OUT.spr")]
    pub(crate) out_spr: Option<PathBuf>,
    /// Save the frames as Rust source
    #[arg(long, value_name = "OUT.rs")]
    pub(crate) out_src: Option<PathBuf>,
    /// Save the frames as an animated GIF
    #[arg(long, value_name = "OUT.gif")]
    pub(crate) out_gif: Option<PathBuf>,
    /// How many times to enlarge --sheet (up to 4) and --out-gif (1)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    pub(crate) scale: Option<u8>,
}

#[derive(Debug, Args)]
pub(crate) struct Animate {
    /// The drawing
    pub(crate) sprite: PathBuf,
    /// Its rig. A sprite that is given by name has the one beside it
    #[arg(long, value_name = "F.rig")]
    pub(crate) rig: Option<PathBuf>,
    /// Built-in motions, with commas between them. With no motion named, it walks
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = kinds(&[]), ignore_case = true)]
    pub(crate) kind: Vec<std::option::Option<Move>>,
    /// Motion tables, which come after the built-in ones
    #[arg(long, value_name = "F.mot")]
    pub(crate) mot: Vec<PathBuf>,
    /// How many frames each motion has. A built-in one has 8
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) frames: Option<u16>,
    /// Frames a second, instead of each motion's own
    #[arg(long, value_name = "N", value_parser = rate)]
    pub(crate) fps: Option<Fx>,
    /// The version of the poser, instead of the newest
    #[arg(long, value_name = "N", value_parser = poser)]
    pub(crate) poser: Option<Poser>,
    /// Save the recipe, which `sprite verify` proves
    #[arg(long, value_name = "OUT.anm")]
    pub(crate) out_anm: Option<PathBuf>,
    /// Save the one motion as a directional sheet, facing east and west: this file, and OUT.png beside it
    #[arg(long, value_name = "OUT.ini")]
    pub(crate) out_ini: Option<PathBuf>,
    /// Save the one motion as a table
    #[arg(long, value_name = "OUT.mot")]
    pub(crate) out_mot: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) exports: Exports,
}

#[derive(Debug, Args)]
pub(crate) struct Verify {
    /// The recipes
    #[arg(required = true, value_name = "F.anm")]
    pub(crate) recipes: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Tilt {
    /// The drawing
    pub(crate) sprite: PathBuf,
    /// How many frames
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) steps: u16,
    /// How far it turns each way, in degrees. 180 goes once round the full circle
    #[arg(long, value_name = "DEGREES", default_value = "45", value_parser = degrees)]
    pub(crate) range: Fx,
    /// What it turns about. By default, the pivot of the rig's largest root, or else the anchor
    #[arg(long, value_name = "X,Y", value_parser = argument::point, allow_hyphen_values = true)]
    pub(crate) pivot: Option<Point>,
    /// Its rig
    #[arg(long, value_name = "F.rig")]
    pub(crate) rig: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) exports: Exports,
}

#[derive(Debug, Subcommand)]
pub(crate) enum MotionVerb {
    /// Say what each frame does, in words
    #[command(after_help = "Examples:\n  ressort motion show walk.mot")]
    Show {
        /// The table
        #[arg(value_name = "F.mot")]
        table: PathBuf,
    },
    /// Insert an in-between halfway through a frame. The timing stays as it is
    #[command(after_help = "Examples:\n  ressort motion split walk.mot --at 3 --out finer.mot")]
    Split {
        #[command(flatten)]
        edit: Edit,
        /// The frame to halve, from 0
        #[arg(long, alias = "frame", value_name = "N")]
        at: usize,
    },
    /// Make it last longer or less long
    #[command(
        after_help = "Examples:\n  ressort motion retime walk.mot --by 1.5 --out slow.mot\n  ressort motion retime walk.mot --ms 800"
    )]
    #[command(group = ArgGroup::new("how").required(true))]
    Retime {
        #[command(flatten)]
        edit: Edit,
        /// The factor to scale its duration by
        #[arg(long, group = "how", value_name = "FACTOR", value_parser = factor)]
        by: Option<Fx>,
        /// Its new duration, in milliseconds
        #[arg(long, group = "how", value_name = "N", value_parser = value_parser!(i32).range(1..))]
        ms: Option<i32>,
    },
    /// Flip it, so that the figure faces and goes the other way
    #[command(after_help = "Examples:\n  ressort motion mirror walk.mot --out left.mot")]
    Mirror(Edit),
}

#[derive(Debug, Args)]
pub(crate) struct Edit {
    /// The table
    #[arg(value_name = "F.mot")]
    pub(crate) table: PathBuf,
    /// Save the result, instead of printing it
    #[arg(long, value_name = "OUT.mot")]
    pub(crate) out: Option<PathBuf>,
}
