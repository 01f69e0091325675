//! `sprite shade`, `variant`, `reshade` and `show`.

use crate::report::SpriteReport;
use clap::ColorChoice;
use ressort_core::art::{Palette, Sprite};
use ressort_core::studio::{reshade, side_by_side, tone_map};
use ressort_formats::{Failure, Status, ansi, rust};

use super::args::{Reshade, Shade, Show, Variant};
use super::{Bench, stem};

fn slots(sprite: &Sprite, frame: usize) -> String {
    sprite.frames()[frame].map(|ink| ink.symbol()).to_string()
}

impl Bench<'_, '_> {
    /// Saves `sprite` if asked to, and prints it beside what it was made from.
    fn present(
        &mut self,
        sprite: &Sprite,
        out: Option<&std::path::Path>,
        panels: [(&str, String); 2],
        report: &SpriteReport,
    ) -> Result<Status, Failure> {
        self.add_sprite(out, sprite)?;
        self.write()?;
        self.console.text(
            side_by_side(&panels.map(|(title, rows)| format!("{title}\n{rows}"))).trim_end(),
        )?;
        self.console.report(report)?;
        self.list_outputs()
    }

    pub(super) fn shade(&mut self, args: &Shade) -> Result<Status, Failure> {
        let asset = self.asset(&args.silhouette)?;
        let sprite = asset.shade(args.pal.as_deref())?;
        let drawn =
            asset.silhouette().map(|silhouette| silhouette.rows.to_string()).unwrap_or_default();
        self.present(
            &sprite,
            args.out.as_deref(),
            [("silhouette", drawn), ("shaded", slots(&sprite, 0))],
            &SpriteReport::new(&sprite),
        )
    }

    pub(super) fn variant(&mut self, args: &Variant) -> Result<Status, Failure> {
        let asset = self.asset(&args.sprite)?;
        let (original, mut style) = (&asset.sprite, asset.workshop.project().style());
        let repainted = original
            .source
            .as_ref()
            .and_then(|source| Palette::named(source.palette.as_ref()?).ok());
        style.palette = repainted.unwrap_or(style.palette);
        let mut variant = asset.pass_on(
            style
                .variant(original, &args.from, &args.to)
                .map_err(|error| Failure::from(error).usage())?,
        );
        variant.name = args.name.clone().or(args.out.as_deref().map(stem)).unwrap_or(variant.name);
        let panels = [("original", slots(original, 0)), ("variant", slots(&variant, 0))];
        self.present(
            &variant,
            args.out.as_deref(),
            panels,
            &SpriteReport::of_variant(&variant, original),
        )
    }

    pub(super) fn reshade(&mut self, args: &Reshade) -> Result<Status, Failure> {
        let asset = self.asset(&args.sprite)?;
        let (shaded, score) = reshade(&asset.sprite, &args.mat, &asset.workshop.project().style())?;
        let shaded = asset.pass_on(shaded);
        let panels =
            [("     original", tone_map(&asset.sprite)), ("     reshaded", tone_map(&shaded))];
        self.present(
            &shaded,
            args.out.as_deref(),
            panels,
            &SpriteReport::new(&shaded).scored(score),
        )
    }

    pub(super) fn show(&mut self, args: &Show) -> Result<Status, Failure> {
        let sprite = self.asset(&args.sprite)?.sprite;
        if args.src {
            return self.console.text(rust::write(&sprite).trim_end()).map(|()| Status::Done);
        }
        let in_color = args.color == ColorChoice::Always
            || args.color == ColorChoice::Auto && self.console.shows_color();
        for frame in 0..sprite.frames().len() {
            self.console.text(if in_color {
                ansi::write(&sprite, frame)
            } else {
                slots(&sprite, frame)
            })?;
        }
        self.finish(&SpriteReport::new(&sprite))
    }
}
