//! The toolchain's command line.

mod pictures;
mod rigging;
mod scene;
mod sound;

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, ColorChoice, Parser, Subcommand, value_parser};
pub(super) use pictures::{Colors, Export, Import};
use ressort_core::Diagnostic;
use ressort_core::art::{Palette, Sprite};
use ressort_core::math::Size;
use ressort_formats::frontend::argument;
pub(super) use rigging::{Animate, Brief, Edit, Exports, Grade, MotionVerb, Tilt, Verify};
pub(super) use scene::{DrawScene, ImportMap, SceneVerb};
pub(super) use sound::SoundVerb;

/// The toolchain for sprites, sounds and maps: it measures, states a task, and grades the answer
///
/// A SPRITE is the path of a .sil or an .spr, or a name in the project.
#[derive(Debug, Parser)]
#[command(name = "ressort", version, disable_help_subcommand = true)]
#[command(
    after_help = "Examples:\n  ressort new moon-cave --template platformer\n  ressort proj init --name wasteland --canvas 24x40\n  ressort sprite ask \"a medic, side view\" --name medic\n  ressort sprite check medic\n  ressort sprite sheet sheet.png\n  ressort status"
)]
pub(crate) struct Line {
    #[command(subcommand)]
    pub(crate) verb: Verb,
    /// The project's folder or file, instead of the nearest ressort.proj
    #[arg(long, global = true, value_name = "DIR", display_order = 900)]
    pub(crate) project: Option<PathBuf>,
    /// Replace a file that would otherwise be kept
    #[arg(long, global = true, display_order = 901)]
    pub(crate) force: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Verb {
    /// Make a whole game to start from, with two rooms and tests that play them
    #[command(after_help = "Examples:\n  ressort new moon-cave --template platformer")]
    New(super::new::New),
    /// Make a game into one HTML file that works offline
    #[command(after_help = "Examples:\n  ressort web\n  ressort web moon-cave --out index.html")]
    Web(super::web::Web),
    /// Make a folder with a game in it, which a player can run as it is
    #[command(after_help = "Examples:\n  ressort ship --for windows")]
    Ship(super::ship::Ship),
    /// Start a project of sprites
    #[command(subcommand, after_help = "Examples:\n  ressort proj init --name wasteland")]
    Proj(ProjectVerb),
    /// Draw, shade, import, judge and animate sprites
    #[command(subcommand, after_help = "Examples:\n  ressort sprite shade lamp.sil --out lamp.spr")]
    Sprite(Box<SpriteVerb>),
    /// Read and edit motion tables
    #[command(subcommand, after_help = "Examples:\n  ressort motion show walk.mot")]
    Motion(MotionVerb),
    /// Import maps from other editors
    #[command(subcommand, after_help = "Examples:\n  ressort scene import cave.tmx --out cave.rml")]
    Scene(SceneVerb),
    /// Make, render and measure sounds
    #[command(
        subcommand,
        after_help = "Examples:\n  ressort sound new --preset jump --out jump.sfx"
    )]
    Sound(SoundVerb),
    /// Print each asset's state, and the one command to run next
    #[command(after_help = "Examples:\n  ressort status")]
    Status,
    /// Print every command as JSON
    #[command(after_help = "Examples:\n  ressort guide")]
    Guide,
}

#[derive(Debug, Subcommand)]
pub(crate) enum ProjectVerb {
    /// Write a ressort.proj, with contracts for a person, a prop and a vehicle
    #[command(after_help = "Examples:\n  ressort proj init --name wasteland --canvas 24x40")]
    Init(Init),
}

#[derive(Debug, Subcommand)]
pub(crate) enum SpriteVerb {
    /// Turn a sentence into a drawing task, and keep the request
    #[command(
        after_help = "Examples:\n  ressort sprite ask \"a gunman in a long coat\" --name gunman\n  ressort sprite ask \"a wooden crate\" --name crate --contract prop"
    )]
    Ask(Ask),
    /// Grade sprites against their contracts, with a fix for each problem. Exits 90 on one
    ///
    /// A silhouette among the project's assets that passes is shaded to the .spr beside it.
    #[command(after_help = "Examples:\n  ressort sprite check gunman")]
    Check(Check),
    /// Shade a silhouette: outline, light ramp, rim and occlusion
    #[command(
        after_help = "Examples:\n  ressort sprite shade helo.sil --out helo.spr --pal desert"
    )]
    Shade(Shade),
    /// Print a sprite: in colour on a terminal, or as Rust
    #[command(
        after_help = "Examples:\n  ressort sprite show gunman\n  ressort sprite show gunman --src"
    )]
    Show(Show),
    /// Draw sprites side by side on a PNG. With none named, it draws the whole project
    #[command(
        after_help = "Examples:\n  ressort sprite sheet sheet.png gunman medic --scale 6\n  ressort sprite sheet drone.png --sil drone.sil"
    )]
    Sheet(Sheet),
    /// Print sprites as tone, side by side, with their measures
    #[command(after_help = "Examples:\n  ressort sprite compare gunman medic --contact both.png")]
    Compare(Compare),
    /// Ask a reader what a sprite looks like
    #[command(after_help = "Examples:\n  ressort sprite critique gunman --blind")]
    Critique(Critique),
    /// Recolour a sprite
    #[command(
        after_help = "Examples:\n  ressort sprite variant gunman --from cloth --to enemy --out raider.spr\n  ressort sprite variant gunman --from bc --to hi"
    )]
    Variant(Variant),
    /// Shade a sprite's outline afresh in one material, and score that against the original
    #[command(after_help = "Examples:\n  ressort sprite reshade hero.spr --mat enemy")]
    Reshade(Reshade),
    /// Make a sprite of PNGs, GIFs, Aseprite's own files or a directional sheet
    #[command(
        after_help = "Examples:\n  ressort sprite import hero.aseprite --spr hero.spr\n  ressort sprite import frames --fps 12 --spr hero.spr\n  ressort sprite import hero.png --spr hero.spr\n  ressort sprite import photo.png --spr hero.spr --key --native 64 --compare cost.png\n  ressort sprite import walk.png --spr walk.spr --grid 39x52\n  ressort sprite import hero.png --spr hero.spr --json hero.json\n  ressort sprite import boar.ini --spr boar.spr"
    )]
    Import(Import),
    /// Print the colours of a sprite or a palette, and save them as a palette
    #[command(
        after_help = "Examples:\n  ressort sprite palette hero.spr --out hero.gpl\n  ressort sprite palette dusk.png --out dusk.hex"
    )]
    Palette(Colors),
    /// Write a sprite's frames as a PNG, and Aseprite's JSON for them
    #[command(after_help = "Examples:\n  ressort sprite export hero.spr hero.png --json hero.json")]
    Export(Export),
    /// Set the task of rigging a sprite
    #[command(after_help = "Examples:\n  ressort sprite brief hero.spr --for walk")]
    Brief(Brief),
    /// Grade a rig. Exits 90 if it leaves pixels out
    #[command(
        after_help = "Examples:\n  ressort sprite rig hero.spr --rig hero.rig --overlay parts.png"
    )]
    Rig(Grade),
    /// Pose a drawing, and export the frames
    #[command(
        after_help = "Examples:\n  ressort sprite anim hero.spr --rig hero.rig --kind walk --sheet walk.png\n  ressort sprite anim hero --kind walk,aim --out-png hero.png --out-json hero.json --out-anm hero.anm"
    )]
    Anim(Animate),
    /// Prove that recipes still give their frames. Exits 90 if one does not
    #[command(after_help = "Examples:\n  ressort sprite verify walk.anm")]
    Verify(Verify),
    /// Turn a whole drawing by a ladder of angles
    #[command(
        after_help = "Examples:\n  ressort sprite tilt helo.spr --steps 9 --range 45 --sheet ladder.png"
    )]
    Tilt(Tilt),
}

fn palettes() -> PossibleValuesParser {
    PossibleValuesParser::new(Palette::names())
}

fn canvas(text: &str) -> Result<Size, Diagnostic> {
    argument::size(text, Sprite::MAX_SIZE)
}

#[derive(Debug, Args)]
pub(crate) struct Init {
    /// What the project is called. By default, what its folder is
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// The canvas that a person is drawn on
    #[arg(long, value_name = "WxH", value_parser = canvas, default_value = "24x40")]
    pub(crate) canvas: Size,
}

#[derive(Debug, Args)]
pub(crate) struct Ask {
    /// What to draw, in a sentence
    pub(crate) request: String,
    /// What its files are called
    #[arg(long)]
    pub(crate) name: String,
    /// The kind of thing that it is, such as prop or vehicle. By default, what it was, or the project's first
    #[arg(long, value_name = "NAME")]
    pub(crate) contract: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct Check {
    /// The sprites to grade
    #[arg(required = true, value_name = "SPRITE")]
    pub(crate) sprites: Vec<PathBuf>,
    /// The contract to hold them to, instead of their own
    #[arg(long, value_name = "NAME")]
    pub(crate) contract: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct Shade {
    /// The silhouette, by its path or its name
    #[arg(value_name = "F.sil")]
    pub(crate) silhouette: PathBuf,
    /// Save the sprite
    #[arg(long, value_name = "F.spr")]
    pub(crate) out: Option<PathBuf>,
    /// A built-in palette to paint it in, instead of the project's
    #[arg(long, value_name = "NAME", value_parser = palettes(), ignore_case = true)]
    pub(crate) pal: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct Show {
    /// The sprite
    pub(crate) sprite: PathBuf,
    /// Print Rust source, and nothing else
    #[arg(long)]
    pub(crate) src: bool,
    /// Whether to print it in colour
    #[arg(long, value_name = "WHEN", default_value_t)]
    pub(crate) color: ColorChoice,
}

#[derive(Debug, Args)]
pub(crate) struct Sheet {
    /// The picture to write
    #[arg(value_name = "OUT.png")]
    pub(crate) out: PathBuf,
    /// The sprites to draw
    #[arg(value_name = "SPRITE")]
    pub(crate) sprites: Vec<PathBuf>,
    /// Silhouettes to shade and draw
    #[arg(long, value_name = "F.sil", num_args = 1..)]
    pub(crate) sil: Vec<PathBuf>,
    /// A built-in palette to paint the silhouettes in
    #[arg(long, value_name = "NAME", value_parser = palettes(), ignore_case = true)]
    pub(crate) pal: Option<String>,
    /// How many times to enlarge them. By default 4, or less for large sprites
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    pub(crate) scale: Option<u8>,
}

#[derive(Debug, Args)]
pub(crate) struct Compare {
    /// The candidates
    #[arg(required = true, value_name = "SPRITE")]
    pub(crate) sprites: Vec<PathBuf>,
    /// Also draw them on a PNG
    #[arg(long, value_name = "OUT.png")]
    pub(crate) contact: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Critique {
    /// The sprite
    pub(crate) sprite: PathBuf,
    /// Withhold its name and its request, so that a cold reader can say what it is
    #[arg(long)]
    pub(crate) blind: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Variant {
    /// The sprite
    pub(crate) sprite: PathBuf,
    /// The colours to replace: a material, or slots such as bcd
    #[arg(long, value_name = "COLOURS")]
    pub(crate) from: String,
    /// What they become
    #[arg(long, value_name = "COLOURS")]
    pub(crate) to: String,
    /// What the variant is called. By default, what its file is
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// Save the variant
    #[arg(long, value_name = "F.spr")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Reshade {
    /// The sprite
    pub(crate) sprite: PathBuf,
    /// The material to shade it in
    #[arg(long, value_name = "MATERIAL", default_value = "metal")]
    pub(crate) mat: String,
    /// Save the result
    #[arg(long, value_name = "F.spr")]
    pub(crate) out: Option<PathBuf>,
}
