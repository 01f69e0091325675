//! The command line. `GAME` in an example becomes the game's name.

pub(crate) mod lab;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use ressort_core::sim::Tick;
use ressort_formats::files::Existing;

fn frames() -> impl clap::builder::TypedValueParser<Value = u32> {
    value_parser!(u32).range(..=i64::from(Tick::LONGEST_RUN.0))
}

#[derive(Debug, Parser)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(after_help = "Examples:\n  GAME\n  GAME --bot\n  GAME --bot --shot out.png --at 600")]
pub(crate) struct Line {
    #[command(subcommand)]
    pub(crate) verb: Option<Verb>,
    #[command(flatten)]
    pub(crate) play: Play,
    /// Open no window, and write a picture of the bot's run instead, as `shot` does
    #[arg(long, value_name = "OUT.png", conflicts_with = "fullscreen")]
    pub(crate) shot: Option<PathBuf>,
    /// The frame that --shot shows
    #[arg(long, value_name = "N", requires = "shot", value_parser = frames())]
    pub(crate) at: Option<u32>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Verb {
    /// Play in a window. This is also what no verb does
    #[command(
        after_help = "Examples:\n  GAME play --record run.rr\n  GAME play --scene mine.rml --seed 7"
    )]
    Play(Play),
    /// Watch a recording in a window
    #[command(after_help = "Examples:\n  GAME replay run.rr")]
    Replay(Replay),
    /// Prove, with no display, that recordings reproduce. Exits 90 if one does not
    #[command(after_help = "Examples:\n  GAME verify run.rr")]
    Verify(Verify),
    /// Run with no display, driven by the bot, by chance or by keys
    #[command(
        after_help = "Examples:\n  GAME sim --frames 3600 --record bot.rr\n  GAME sim --input random --check\n  GAME sim --load one.save --keys 60:R --save two.save"
    )]
    Sim(Simulate),
    /// Check a scene and summarise it
    #[command(after_help = "Examples:\n  GAME scene mine.rml")]
    Scene(Describe),
    /// Run as `sim` does, and write a picture of one frame
    #[command(after_help = "Examples:\n  GAME shot out.png --at 600 --scale 2")]
    Shot(Shot),
    /// Write a recording's sound, with no audio device
    #[command(after_help = "Examples:\n  GAME audio run.rr --out run.wav")]
    Audio(lab::Part),
    #[command(flatten)]
    Lab(lab::Lab),
    /// Print every command, button and scene word as JSON
    #[command(after_help = "Examples:\n  GAME guide")]
    Guide,
}

/// The verbs that start a run, and so take a game's own flags.
pub(crate) const STARTING_VERBS: [&str; 8] =
    ["play", "sim", "shot", "synctest", "solve", "hunt", "prove", "audit"];
/// The verbs that draw, and so take the flags of a game's view.
pub(crate) const DRAWING_VERBS: [&str; 5] = ["play", "sim", "shot", "replay", "film"];

#[derive(Debug, Args)]
pub(crate) struct Setting {
    /// The level to play: a scene, a Tiled or LDtk file, or the name of one that the game ships
    #[arg(long, value_name = "F.rml")]
    pub(crate) scene: Option<PathBuf>,
    /// The seed of the run's random numbers, instead of the scene's
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Go on from this save instead. Frames then count from there
    #[arg(id = "ressort.load", long = "load", value_name = "F.save", conflicts_with_all = ["scene", "seed"])]
    pub(crate) load: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Start {
    #[command(flatten)]
    pub(crate) setting: Setting,
    /// Save the run as a replay
    #[arg(long, value_name = "F.rr")]
    pub(crate) record: Option<PathBuf>,
    /// Save the state that the run ends in. In a window, also at F5 and at each save point
    #[arg(id = "ressort.save", long = "save", value_name = "F.save")]
    pub(crate) save: Option<PathBuf>,
    /// The frames between the replay's checkpoints
    #[arg(long, value_name = "N", default_value_t = Tick::RATE, value_parser = value_parser!(u32).range(1..))]
    pub(crate) checkpoint_every: u32,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    force: bool,
}

impl Start {
    pub(crate) fn existing(&self) -> Existing {
        Existing::forced(self.force)
    }
}

#[derive(Debug, Args)]
pub(crate) struct Screen {
    /// Fill the screen. F11 and Alt+Enter switch at any time
    #[arg(long)]
    pub(crate) fullscreen: bool,
    /// Start with the sound off. M switches at any time
    #[arg(long)]
    pub(crate) mute: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Play {
    #[command(flatten)]
    pub(crate) start: Start,
    /// Let the game's bot play
    #[arg(long)]
    pub(crate) bot: bool,
    /// Start again whenever one of the level's files or pictures is saved
    #[arg(long, requires = "scene")]
    pub(crate) watch: bool,
    #[command(flatten)]
    pub(crate) screen: Screen,
}

#[derive(Debug, Args)]
pub(crate) struct Replay {
    /// The recording
    #[arg(value_name = "F.rr")]
    pub(crate) file: PathBuf,
    /// Where to save the run if you take over with T. By default it goes beside the recording
    #[arg(long, value_name = "NEW.rr")]
    pub(crate) record: Option<PathBuf>,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    pub(crate) force: bool,
    #[command(flatten)]
    pub(crate) screen: Screen,
}

#[derive(Debug, Args)]
pub(crate) struct Verify {
    /// The recordings
    #[arg(value_name = "F.rr", required = true)]
    pub(crate) files: Vec<PathBuf>,
    /// Play them in this scene, which must be the one that they were recorded in
    #[arg(long, value_name = "F.rml")]
    pub(crate) scene: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum Hands {
    /// The game's bot
    #[default]
    Bot,
    /// Nobody
    Idle,
    /// Chance, from the run's seed
    Random,
}

#[derive(Debug, Default, Args)]
pub(crate) struct Drive {
    /// Who plays
    #[arg(long, value_name = "WHO", value_enum, ignore_case = true, default_value_t)]
    pub(crate) input: Hands,
    /// Play these runs of COUNT:BUTTONS, such as "60:R 1:RJ 90:R", and then stay idle
    #[arg(long, value_name = "RUNS", conflicts_with = "input")]
    pub(crate) keys: Option<String>,
    /// Let the game's bot play, as it does by default
    #[arg(long, conflicts_with_all = ["input", "keys"])]
    bot: bool,
    /// Print where the entity with this name is after each step
    #[arg(long, value_name = "NAME")]
    pub(crate) follow: Option<String>,
    /// Check the invariants after each step, and exit 90 if one breaks
    #[arg(long)]
    pub(crate) check: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Simulate {
    /// Stop here if the game has not ended. Without it: where --keys end, or else 3600
    #[arg(long, value_name = "N", value_parser = frames())]
    pub(crate) frames: Option<u32>,
    #[command(flatten)]
    pub(crate) start: Start,
    #[command(flatten)]
    pub(crate) drive: Drive,
}

#[derive(Debug, Args)]
pub(crate) struct Shot {
    /// The picture to write
    #[arg(value_name = "OUT.png")]
    pub(crate) out: PathBuf,
    /// The frame to show, or the last if the game ends sooner. Without it: where --keys end, or else 0
    #[arg(long, visible_alias = "frames", value_name = "N", value_parser = frames())]
    pub(crate) at: Option<u32>,
    /// Enlarge each pixel this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=8))]
    pub(crate) scale: u16,
    /// Show the title screen over that frame
    #[arg(long)]
    pub(crate) title: bool,
    /// Draw the inspector over it, with the fields of the entity of this name
    #[arg(long, value_name = "NAME", num_args = 0..=1)]
    pub(crate) inspect: Option<Option<String>>,
    /// Show a frame of this recording; without --at, its last
    #[arg(long, value_name = "F.rr", conflicts_with_all = ["scene", "seed", "ressort.load", "input", "keys", "bot"])]
    pub(crate) replay: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) start: Start,
    #[command(flatten)]
    pub(crate) drive: Drive,
}

#[derive(Debug, Args)]
pub(crate) struct Describe {
    /// A file, or the name of a scene that the game ships
    #[arg(value_name = "F.rml")]
    pub(crate) scene: PathBuf,
}
