//! `scene import` and `scene draw`.

use std::path::Path;

use ressort_core::art::Color;
use ressort_core::sim::{Scene, TileSize};
use ressort_core::view::{Artwork, Scenery, TileArt};
use ressort_formats::files::{LevelFiles, Source};
use ressort_formats::frontend::Content;
use ressort_formats::maps::Conversion;
use ressort_formats::{Failure, Status, art, png, rml};

use super::Bench;
use super::args::{DrawScene, ImportMap};
use super::report::MapReport;

const PLAIN: Scenery =
    Scenery::new(Color::new(110, 112, 134), Color::new(170, 130, 80), Color::new(44, 42, 62));

impl Bench<'_, '_> {
    pub(super) fn import_map(&mut self, args: &ImportMap) -> Result<Status, Failure> {
        let (path, source, mut files) =
            (&args.file, Source::read(&args.file)?, LevelFiles::default());
        self.outputs.spare(Some(path));
        if let Some(out) =
            args.out.as_ref().filter(|_| args.art && !LevelFiles::is_an_editors(&source))
        {
            let scene = files.scene(path, &source)?;
            let artwork = files.art_named_by(&scene, path)?;
            files.paths.iter().for_each(|it| self.outputs.spare(Some(it)));
            self.add_level(out, scene, artwork)?;
            return self.write().and_then(|_| self.list_outputs());
        }
        let mut conversion = files.rules(path)?;
        conversion.rules.extend_from_slice(&args.map);
        conversion.tile = args.tile.and_then(TileSize::new).or(conversion.tile);
        conversion.level = args.level.clone().or(conversion.level);
        let levels = files.import(path, &source, &conversion, args.world)?;
        for (number, level) in levels.iter().enumerate() {
            let (scene, artwork) =
                (&level.converted.scene, args.art.then(|| files.art_of(level, path)).transpose()?);
            match &args.out {
                Some(out) if number == 0 => self.add_level(out, scene.clone(), artwork)?,
                Some(out) => self.add_level(
                    &out.with_file_name(format!("{}.rml", scene.name)),
                    scene.clone(),
                    artwork,
                )?,
                None => {}
            }
        }
        if args.keep_rules {
            self.add_text(
                &path.with_extension("rules"),
                Content::RULES,
                conversion.write(),
                Conversion::parse,
            )?;
        }
        self.write()?;
        levels
            .iter()
            .try_for_each(|it| self.console.report(&MapReport::new(&it.draft, &it.converted)))?;
        self.list_outputs()
    }

    /// Its art goes beside it, under the same name.
    fn add_level(
        &mut self,
        path: &Path,
        mut scene: Scene,
        artwork: Option<Artwork>,
    ) -> Result<(), Failure> {
        let art_path = path.with_extension("art");
        scene.art.file = art_path
            .file_name()
            .filter(|_| artwork.is_some())
            .map(|it| it.to_string_lossy().into());
        self.add_text(path, Content::SCENE, rml::write(&scene), rml::parse)?;
        artwork.map_or(Ok(()), |it| {
            self.add_text(&art_path, Content::ART, art::write(&it), |text| {
                TileArt::new(art::parse(text)?)
            })
        })
    }

    pub(super) fn draw_scene(&mut self, args: &DrawScene) -> Result<Status, Failure> {
        let (path, source, mut files) =
            (&args.file, Source::read(&args.file)?, LevelFiles::default());
        let blame = |error| Failure::from(error).in_file(path.display());
        let (mut scene, artwork) = if LevelFiles::is_an_editors(&source) {
            let mut conversion = files.rules(path)?;
            conversion.tile = conversion.tile.or(Some(TileSize::default()));
            conversion.level = args.level.clone().or(conversion.level);
            let level = files.import(path, &source, &conversion, false)?.remove(0);
            (level.converted.scene.clone(), Some(files.art_of(&level, path)?))
        } else {
            let scene = files.scene(path, &source)?;
            (scene.clone(), files.art_named_by(&scene, path)?)
        };
        files.paths.iter().chain([path]).for_each(|it| self.outputs.spare(Some(it)));
        self.outputs.check(&args.out, Content::PNG)?;
        if let Some(artwork) = artwork.filter(|_| !args.plain) {
            TileArt::new(artwork).map_err(blame)?.dress(&mut scene);
        }
        let pixels = PLAIN.whole(&scene, args.at).map_err(blame)?;
        self.outputs.add_png(&args.out, png::encode_rgba(&pixels)?, pixels.size());
        self.write().and_then(|_| self.list_outputs())
    }
}
