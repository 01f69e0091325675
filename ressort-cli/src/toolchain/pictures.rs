//! `sprite import`, `export` and `sheet`.

use std::path::Path;

use super::report::ImportReport;
use crate::report::SpriteReport;
use ressort_core::art::{self, Sprite};
use ressort_core::sim::Word;
use ressort_core::studio::{self, Backdrop, comparison, contact_sheet, fitting_scale};
use ressort_formats::directional::Layout;
use ressort_formats::files::{Source, in_any_case, read_bytes};
use ressort_formats::frontend::{Content, path_from};
use ressort_formats::{Failure, Status, aseprite, directional, png, rust};

use super::args::{Export, Import, Sheet};
use super::{Bench, stem};

impl Bench<'_, '_> {
    pub(super) fn import(&mut self, args: &Import) -> Result<Status, Failure> {
        let is_sheet = args.picture.extension().is_some_and(|it| it.eq_ignore_ascii_case("ini"));
        if is_sheet && (args.grid.is_some() || args.json.is_some()) {
            return Err(Failure::new(
                "an .ini says how its picture is cut",
                "leave out --grid and --json",
            )
            .usage());
        }
        let layout =
            is_sheet.then(|| Source::read(&args.picture)?.parse(directional::parse)).transpose()?;
        let picture = if is_sheet {
            in_any_case(args.picture.with_extension("png"))
        } else {
            args.picture.clone()
        };
        let blame = |error| Failure::from(error).in_file(args.picture.display());
        let mut pictures = png::decode(&read_bytes(&picture)?)
            .map_err(|error| Failure::from(error).in_file(picture.display()))?;
        let source = pictures.size();
        if let Some(layout) = layout {
            pictures = layout.cut(pictures).map_err(blame)?;
        } else if let Some(cell) = args.grid {
            pictures = pictures.cut(cell).map_err(blame)?;
        } else if let Some(json) = &args.json {
            let json = Source::read(
                json.clone().unwrap_or_else(|| in_any_case(args.picture.with_extension("json"))),
            )?;
            pictures = json.parse(|text| aseprite::parse(text)?.cut(pictures))?;
        }

        let mut import = if is_sheet { studio::Import::exact() } else { studio::Import::default() };
        import.backdrop = args.key.map(|color| color.map_or(Backdrop::Commonest, Backdrop::Color));
        (import.scale, import.native) = (args.scale.or(import.scale), args.native);
        (import.keep_canvas, import.colors) = (args.keep_canvas || import.keep_canvas, args.colors);
        let mut imported = import
            .run(&args.name.clone().unwrap_or_else(|| stem(&args.picture)), pictures)
            .map_err(blame)?;
        imported.sprite.anchor = args.anchor.unwrap_or(imported.sprite.anchor);
        imported.sprite.contract = args.contract.as_deref().map(Word::from);
        if let Some(contract) = &imported.sprite.contract {
            self.workshop()?.project().contract(Some(contract))?;
        }

        self.outputs.spare(Some(&args.picture));
        self.outputs.spare(Some(&picture));
        self.add_sprite(args.spr.as_deref(), &imported.sprite)?;
        if let Some(path) = &args.out {
            self.outputs.add(path, Content::RUST, rust::write(&imported.sprite));
        }
        if let Some(path) = &args.compare {
            self.outputs.add_picture(path, &comparison(&imported.original, &imported.sprite)?)?;
        }
        self.finish(&ImportReport::new(source, &imported))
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
