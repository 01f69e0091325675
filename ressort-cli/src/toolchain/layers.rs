//! `sprite import --rig`: a rig of the layers of a drawing.

use std::path::Path;

use ressort_core::art::{Rig, Sprite};
use ressort_core::math::Point;
use ressort_core::studio;
use ressort_formats::frontend::{Content, Cut, Sources};
use ressort_formats::{Failure, rig};

use super::args::Import;
use super::{Bench, stem};

impl Bench<'_, '_> {
    /// Adds the rig at `path`, and beside it a sprite of each of the `layers` in the first frame of `drawing`.
    pub(super) fn add_layers(
        &mut self,
        args: &Import,
        cut: &Cut,
        layers: &[String],
        drawing: &Sprite,
        path: &Path,
    ) -> Result<(), Failure> {
        let mut parts: Vec<(String, Sprite)> = Vec::new();
        for (number, layer) in layers
            .iter()
            .enumerate()
            .take(Rig::MAX_PARTS)
            .filter(|it| !layers[..it.0].contains(it.1))
        {
            let mut pictures =
                Sources::read(&args.sources, cut, std::slice::from_ref(layer))?.pictures;
            let mut first = studio::Pictures::new(pictures.frames.swap_remove(0));
            first.palette = drawing.palette().iter().map(|it| it.1).collect();
            let plain = layer.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
            let mut name = format!("{}-{plain}", stem(path));
            if parts.iter().any(|it| it.1.name == name) {
                name += &number.to_string();
            }
            let mut sprite = studio::Import::exact().run(&name, first)?.sprite;
            sprite.anchor = Point::ZERO;
            if sprite.opaque_count() > 0 {
                self.add_sprite(Some(&path.with_file_name(format!("{name}.spr"))), &sprite)?;
                parts.push((layer.clone(), sprite));
            }
        }
        if parts.is_empty() {
            return Err(Failure::new(
                "the first frame has no layers to rig",
                "give an .aseprite file, or use `sprite rig --guess`",
            ));
        }
        self.add_text(
            path,
            Content::RIG,
            rig::write(&Rig::of_layers(&drawing.name, drawing.size(), parts)),
            rig::parse,
        )
    }
}
