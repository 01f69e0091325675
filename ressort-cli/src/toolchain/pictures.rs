//! `sprite import`, `palette`, `export` and `sheet`.

use std::path::Path;

use super::report::{ImportReport, PaletteReport};
use crate::report::SpriteReport;
use ressort_core::art::{self, Color, Sprite};
use ressort_core::math::Fx;
use ressort_core::sim::Word;
use ressort_core::studio::{self, Backdrop, comparison, contact_sheet, fitting_scale};
use ressort_formats::directional::Layout;
use ressort_formats::files::read_bytes;
use ressort_formats::frontend::{Content, Cut, Sources, has_extension, path_from};
use ressort_formats::{Failure, Status, aseprite, directional, palette, png, rust};

use super::args::{Colors, Export, Import, Sheet};
use super::{Bench, stem};

fn read_palette(path: &Path) -> Result<Vec<Color>, Failure> {
    palette::decode(&read_bytes(path)?)
        .map_err(|error| Failure::from(error).in_file(path.display()))
}

impl Bench<'_, '_> {
    pub(super) fn import(&mut self, args: &Import) -> Result<Status, Failure> {
        let is_sheet = args.sources.iter().any(|it| has_extension(it, "ini"));
        let cut = match (args.grid, &args.json) {
            (Some(cell), _) => Cut::Grid {
                cell,
                margin: args.margin.unwrap_or_default(),
                spacing: args.spacing.unwrap_or_default(),
            },
            (None, Some(json)) => Cut::Json(json.clone()),
            (None, None) => Cut::Whole,
        };
        let Sources { mut pictures, size, name, files, is_one_png } =
            Sources::read(&args.sources, &cut, &args.layer)?;
        if let Some(path) = &args.palette {
            pictures.palette = read_palette(path)?;
        }
        if let Some(rate) = args.fps {
            let end = |frame: usize| (Fx::int(1000) * frame as i32 / rate).round() as u32;
            pictures.timing.durations =
                (0..pictures.frames.len()).map(|it| end(it + 1) - end(it)).collect();
        }
        let layers = std::mem::take(&mut pictures.layers);
        if args.rig.is_some() {
            pictures.anchor = pictures.anchor.filter(|_| args.layer.is_empty()).or(pictures.feet());
        }

        let mut import = if is_sheet || args.rig.is_some() {
            studio::Import::exact()
        } else {
            studio::Import::default()
        };
        import.backdrop = args.key.map(|color| color.map_or(Backdrop::Commonest, Backdrop::Color));
        import.scale = args.scale.or(if is_one_png { import.scale } else { Some(Fx::ONE) });
        (import.keep_canvas, import.colors, import.native) =
            (args.keep_canvas || import.keep_canvas, args.colors, args.native);
        let imported = import.run(args.name.as_ref().unwrap_or(&name), pictures);
        let mut imported =
            imported.map_err(|error| Failure::from(error).in_file(args.sources[0].display()))?;
        imported.sprite.anchor = args.anchor.unwrap_or(imported.sprite.anchor);
        imported.sprite.contract = args.contract.as_deref().map(Word::from);
        if let Some(contract) = &imported.sprite.contract {
            self.workshop()?.project().contract(Some(contract))?;
        }

        for file in files.iter().chain(&args.palette) {
            self.outputs.spare(Some(file));
        }
        self.add_sprite(args.spr.as_deref(), &imported.sprite)?;
        if let Some(path) = &args.rig {
            self.add_layers(args, &cut, &layers, &imported.sprite, path)?;
        }
        if let Some(path) = &args.out {
            self.outputs.add(path, Content::RUST, rust::write(&imported.sprite));
        }
        if let Some(path) = &args.compare {
            self.outputs.add_picture(path, &comparison(&imported.original, &imported.sprite)?)?;
        }
        self.finish(&ImportReport::new(size, imported, layers))
    }

    pub(super) fn palette(&mut self, args: &Colors) -> Result<Status, Failure> {
        let kind_of =
            |path: &Path| palette::Kind::NAMES.into_iter().find(|it| has_extension(path, it.0));
        let colors = match kind_of(&args.source) {
            Some(_) => read_palette(&args.source)?,
            None => self.asset(&args.source)?.sprite.palette().iter().map(|it| it.1).collect(),
        };
        if let Some(path) = &args.out {
            let (extension, kind) = kind_of(path).ok_or_else(|| {
                Failure::new(
                    "this name is of no kind of palette",
                    "end it in .gpl, .hex, .pal or .png",
                )
                .in_file(path.display())
                .usage()
            })?;
            let content = if kind == palette::Kind::Png {
                Content::PNG
            } else {
                Content::unsealed(extension)
            };
            self.outputs.spare(Some(&args.source));
            self.outputs.add(path, content, palette::encode(kind, &stem(&args.source), &colors)?);
        }
        self.finish(&PaletteReport::new(&colors))
    }

    pub(super) fn export(&mut self, args: &Export) -> Result<Status, Failure> {
        let sprite = self.asset(&args.sprite)?.sprite;
        if args.ini {
            self.add_directional(&sprite, &args.out.with_extension("ini"), &args.out)?;
        } else {
            self.add_sheet(&sprite, Some(&args.out), args.json.as_deref())?;
        }
        self.finish(&SpriteReport::new(&sprite))
    }

    pub(super) fn add_directional(
        &mut self,
        sprite: &Sprite,
        ini: &Path,
        picture: &Path,
    ) -> Result<(), Failure> {
        let (layout, sheet) = Layout::of(sprite)?;
        self.add_text(ini, Content::LAYOUT, directional::write(&layout), directional::parse)?;
        self.outputs.add_png(picture, png::encode_sheet(sheet)?, sheet.size());
        Ok(())
    }

    /// Adds the frames of `sprite` for another engine. JSON alone names a picture beside it.
    pub(super) fn add_sheet(
        &mut self,
        sprite: &Sprite,
        picture: Option<&Path>,
        json: Option<&Path>,
    ) -> Result<(), Failure> {
        if let Some(path) = picture {
            self.outputs.add_png(path, png::encode_sheet(sprite)?, art::Sheet::of(sprite).size());
        }
        if let Some(path) = json {
            let beside = path.with_extension("png");
            self.outputs.spare(picture.is_none().then_some(&beside));
            let image = path_from(path, picture.unwrap_or(&beside));
            self.outputs.add(path, Content::SHEET, aseprite::write(sprite, &image));
        }
        Ok(())
    }

    pub(super) fn sheet(&mut self, args: &Sheet) -> Result<Status, Failure> {
        let workshop = self.workshop()?;
        if args.out.extension().is_none() && workshop.asset(&args.out, None).is_ok() {
            return Err(Failure::new(
                "the picture's name is missing",
                "put it first, as in `sprite sheet sheet.png SPRITE…`",
            )
            .usage());
        }
        let named: Vec<_> = args
            .sprites
            .iter()
            .chain(&args.sil)
            .map(|name| workshop.asset(name, None))
            .collect::<Result<_, _>>()?;
        let assets = if named.is_empty() { workshop.drawn()? } else { named };
        if assets.is_empty() {
            return Err(Failure::new(
                "the project has no sprites yet",
                "name some, or draw one with `ressort sprite ask`",
            ));
        }
        let sprites = assets.into_iter().map(|asset| match args.pal.as_deref() {
            Some(palette) => asset.shade(Some(palette)),
            None => Ok(asset.sprite),
        });
        let sprites: Vec<Sprite> = sprites.collect::<Result<_, _>>()?;
        self.outputs.add_picture(
            &args.out,
            &contact_sheet(&sprites, args.scale.unwrap_or(fitting_scale(&sprites)))?,
        )?;
        self.write()?;
        self.list_outputs()
    }
}
