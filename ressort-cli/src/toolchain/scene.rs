//! `scene import`.

use super::report::MapReport;
use ressort_core::sim::TileSize;
use ressort_formats::files::read_map;
use ressort_formats::frontend::Content;
use ressort_formats::maps::Conversion;
use ressort_formats::{Failure, Status, rml};

use super::Bench;
use super::args::ImportMap;

impl Bench<'_, '_> {
    pub(super) fn import_map(&mut self, args: &ImportMap) -> Result<Status, Failure> {
        let blame = |error| Failure::from(error).in_file(args.file.display());
        let (draft, mut conversion) =
            (read_map(&args.file, args.level.as_deref())?, Conversion::default());
        (conversion.rules, conversion.tile) = (args.map.clone(), args.tile.and_then(TileSize::new));
        let converted = conversion.run(&draft).map_err(blame)?;
        if let Some(path) = &args.out {
            self.outputs.spare(Some(&args.file));
            self.add_text(path, Content::SCENE, rml::write(&converted.scene), rml::parse)?;
        }
        self.finish(&MapReport::new(&draft, &converted))
    }
}
