//! `ressort scene`.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use ressort_formats::maps::Rule;

#[derive(Debug, Subcommand)]
pub(crate) enum SceneVerb {
    /// Make a scene of a Tiled map or of a level of an LDtk project, or rooms of a whole world
    ///
    /// Tiles with collides=true and IntGrid values are solid, except where a name such as ladder, water or
    /// lava says otherwise. Objects that no rule names are listed, and not spawned. Rules come from --map, and
    /// from NAME.rules or maps.rules beside the map.
    #[command(
        after_help = "Examples:\n  ressort scene import cave.tmx\n  ressort scene import cave.tmx --out cave.rml --tile 32 --map Start=spartan --map Decor=backdrop\n  ressort scene import world.ldtk --world --art --out levels/start.rml --map Mob=gunner"
    )]
    Import(ImportMap),
    /// Draw a whole level at its own size
    #[command(
        after_help = "Examples:\n  ressort scene draw cave.rml cave.png\n  ressort scene draw cave.tmx walls.png --plain"
    )]
    Draw(DrawScene),
}

#[derive(Debug, Args)]
pub(crate) struct DrawScene {
    /// A scene, or an editor's file
    #[arg(value_name = "F.rml")]
    pub(crate) file: PathBuf,
    /// The picture to write. It is clear where the art has nothing
    #[arg(value_name = "OUT.png")]
    pub(crate) out: PathBuf,
    /// Which level of an editor's file: its name, or its number from 0
    #[arg(long, value_name = "NAME")]
    pub(crate) level: Option<String>,
    /// The frame at which to show animated tiles
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) at: u32,
    /// Draw what each tile does, and not the level's art
    #[arg(long)]
    pub(crate) plain: bool,
}

#[derive(Debug, Args)]
pub(crate) struct ImportMap {
    /// The .tmx, .tmj, .json, .world or .ldtk. With --art it may be a scene, whose art then gets its pixels
    #[arg(value_name = "F")]
    pub(crate) file: PathBuf,
    /// Save the scene. Without it, the report only says what there is
    #[arg(long, value_name = "F.rml")]
    pub(crate) out: Option<PathBuf>,
    /// Bring the pictures along, in an .art beside the scene
    #[arg(long)]
    pub(crate) art: bool,
    /// Take every level of an LDtk project, as joined rooms. The others go beside --out
    #[arg(long)]
    pub(crate) world: bool,
    /// Save the rules, the tile and the level in NAME.rules beside the map
    #[arg(long)]
    pub(crate) keep_rules: bool,
    /// Which level of a project or a world: its name, or its number from 0. By default the first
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
