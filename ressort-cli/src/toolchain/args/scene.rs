//! `ressort scene`.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use ressort_formats::maps::Rule;

#[derive(Debug, Subcommand)]
pub(crate) enum SceneVerb {
    /// Make a scene of a Tiled map, or of a level of an LDtk project
    ///
    /// Tiles with collides=true and IntGrid values are solid, except where a name such as ladder, water or
    /// lava says otherwise. Objects that no --map names are listed, and not spawned.
    #[command(
        after_help = "Examples:\n  ressort scene import cave.tmx\n  ressort scene import cave.tmx --out cave.rml --tile 32 --map Start=spartan --map Decor=backdrop\n  ressort scene import world.ldtk --level Top --out top.rml --map Mob=gunner"
    )]
    Import(ImportMap),
}

#[derive(Debug, Args)]
pub(crate) struct ImportMap {
    /// The .tmx or the .ldtk
    #[arg(value_name = "F")]
    pub(crate) file: PathBuf,
    /// Save the scene. Without it, the report only says what there is
    #[arg(long, value_name = "F.rml")]
    pub(crate) out: Option<PathBuf>,
    /// Which level of an LDtk project: its name, or its number from 0. By default the first
    #[arg(long, value_name = "NAME")]
    pub(crate) level: Option<String>,
    /// Turn a layer, a value or an object into a prefab, or into solid, ledge, ladder, water, hazard,
    /// backdrop, none or a tile's symbol. Give it as often as needed
    #[arg(long, value_name = "FROM=TO")]
    pub(crate) map: Vec<Rule>,
    /// The scene's tile in pixels, instead of the editor's
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(4..=256))]
    pub(crate) tile: Option<u16>,
}
