//! The flags of the verbs that bring pictures in and out.

use std::path::PathBuf;

use clap::{Args, value_parser};
use ressort_core::Diagnostic;
use ressort_core::art::{Color, Sprite};
use ressort_core::math::{Fx, Point, Size};
use ressort_core::studio::{Native, Pictures};
use ressort_formats::frontend::argument;

use super::canvas;

fn cell(text: &str) -> Result<Size, Diagnostic> {
    argument::size(text, Pictures::MAX_SIZE)
}

fn native(text: &str) -> Result<Native, Diagnostic> {
    match text.parse() {
        Ok(width) if (1..=Sprite::MAX_SIZE.width).contains(&width) => Ok(Native::Width(width)),
        _ => canvas(text).map(Native::Size),
    }
}

fn factor(text: &str) -> Result<Fx, Diagnostic> {
    argument::number(text, Fx::ONE..=Fx::int(Pictures::MAX_SIZE.width.into()))
}

fn gap(text: &str) -> Result<Size, Diagnostic> {
    let (across, down) = text.split_once([',', 'x', 'X']).unwrap_or((text, text));
    let sides = across.trim().parse().ok().zip(down.trim().parse().ok());
    sides.map(|(width, height)| Size::new(width, height)).ok_or_else(|| {
        Diagnostic::new("this is no number of pixels", "write one, such as 2, or two, such as 2,1")
    })
}

fn rate(text: &str) -> Result<Fx, Diagnostic> {
    argument::number(text, Fx::ratio(1, 100)..=Fx::int(1000))
}

#[derive(Debug, Args)]
pub(crate) struct Import {
    /// Files of .png, .gif, .aseprite or .ase, folders of them, or the .ini beside a directional sheet. They are taken in natural order
    #[arg(required = true, value_name = "SOURCE")]
    pub(crate) sources: Vec<PathBuf>,
    /// Save the sprite
    #[arg(long, value_name = "OUT.spr")]
    pub(crate) spr: Option<PathBuf>,
    /// What the sprite is called. By default, what the picture is
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// Resample the figure by area to this width, or to this size
    #[arg(long, value_name = "W|WxH", value_parser = native)]
    pub(crate) native: Option<Native>,
    /// The factor that the art was enlarged by, instead of the one detected in a lone PNG. 1 leaves it as it is
    #[arg(long, value_name = "N", value_parser = factor)]
    pub(crate) scale: Option<Fx>,
    /// Do not crop to the figure
    #[arg(long)]
    pub(crate) keep_canvas: bool,
    /// Remove an opaque backdrop from the edges inward: this colour, or else the commonest there
    #[arg(long, value_name = "COLOUR", value_parser = argument::color)]
    pub(crate) key: Option<Option<Color>>,
    /// The most colours to keep
    #[arg(long, alias = "colours", value_name = "N", default_value_t = 32, value_parser = value_parser!(u8).range(1..=32))]
    pub(crate) colors: u8,
    /// Cut a strip or a grid into frames of this size
    #[arg(long, value_name = "WxH", value_parser = cell, conflicts_with = "json")]
    pub(crate) grid: Option<Size>,
    /// The pixels before the first cell of the grid
    #[arg(long, value_name = "N|X,Y", value_parser = gap, requires = "grid")]
    pub(crate) margin: Option<Size>,
    /// The pixels between two cells
    #[arg(long, value_name = "N|X,Y", value_parser = gap, requires = "grid")]
    pub(crate) spacing: Option<Size>,
    /// Play this many frames a second, whatever the files say
    #[arg(long, value_name = "N", value_parser = rate)]
    pub(crate) fps: Option<Fx>,
    /// Take only this layer or group, hidden or not. It can be given again
    #[arg(long, value_name = "NAME")]
    pub(crate) layer: Vec<String>,
    /// Save a rig of its layers, and a sprite of each beside that. The canvas is kept
    #[arg(long, value_name = "OUT.rig", conflicts_with_all = ["native", "scale", "grid", "key"])]
    pub(crate) rig: Option<PathBuf>,
    /// Paint it in the nearest colours of this palette: .gpl, .hex, .pal or .png
    #[arg(long, value_name = "F.gpl")]
    pub(crate) palette: Option<PathBuf>,
    /// Cut it as Aseprite's JSON says: this file, or else the one beside the picture
    #[arg(long, value_name = "F.json")]
    pub(crate) json: Option<Option<PathBuf>>,
    /// The anchor, in the finished sprite's pixels. By default, the middle of its bottom edge
    #[arg(long, value_name = "X,Y", value_parser = argument::point, allow_hyphen_values = true)]
    pub(crate) anchor: Option<Point>,
    /// The contract that `check` should hold it to
    #[arg(long, value_name = "NAME")]
    pub(crate) contract: Option<String>,
    /// Draw the picture beside the sprite, to see what was lost
    #[arg(long, value_name = "OUT.png")]
    pub(crate) compare: Option<PathBuf>,
    /// Save the sprite as Rust source
    #[arg(long, value_name = "F.rs")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Export {
    /// The sprite
    pub(crate) sprite: PathBuf,
    /// The picture to write
    #[arg(value_name = "OUT.png")]
    pub(crate) out: PathBuf,
    /// Also write the frames, durations, tags and anchor as Aseprite's JSON
    #[arg(long, value_name = "OUT.json")]
    pub(crate) json: Option<PathBuf>,
    /// Write it as a directional sheet: a row for each direction, and OUT.ini beside it
    #[arg(long, conflicts_with = "json")]
    pub(crate) ini: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Colors {
    /// A sprite, or a palette: .gpl, .hex, .pal or a strip in a .png
    #[arg(value_name = "SPRITE|F.gpl")]
    pub(crate) source: PathBuf,
    /// Save it as the kind of palette that the name ends in
    #[arg(long, value_name = "F.gpl")]
    pub(crate) out: Option<PathBuf>,
}
