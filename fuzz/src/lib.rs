//! What every target holds: no panic, an error that can be shown, and a stable round trip.

use std::fmt::Debug;

use ressort_core::art::{Rig, Sprite};
use ressort_core::prelude::*;
use ressort_core::view::{Artwork, Camera, Canvas, TileArt};
use ressort_formats::maps::{Conversion, Draft};
use ressort_formats::{Failure, decode_unfinished, rig, rml, spr};

/// A larger picture is read but not worked on, since that would only slow the search.
pub const MOST_PIXELS: usize = 10_000;

/// Reads `bytes`. What is accepted must read back the same from what is written for it.
pub fn read<T: PartialEq + Debug, E: Into<Diagnostic> + Debug>(
    bytes: &[u8],
    parse: impl Fn(&str) -> Result<T, E>,
    write: impl Fn(&T) -> String,
) -> Option<T> {
    let text = decode_unfinished(bytes).ok()?;
    let value = parse(&text).map_err(|error| show(error.into(), &text)).ok()?;
    let written = write(&value);
    assert_eq!(parse(&written).expect("what was written is refused"), value, "{written}");
    Some(value)
}

/// Holds that a map from another editor is refused in words, or becomes a scene that reads back.
pub fn convert(draft: Result<Draft, Failure>) {
    let Ok(draft) = draft.map_err(|failure| assert!(failure.to_string().len() < 4000)) else {
        return;
    };
    let mut conversion = Conversion::default();
    conversion.tile = Some(Default::default());
    for rules in [&[][..], &["Start=hero", "Pond=water", "1=coin", "Exit=room:door", "Crate=solid"]]
    {
        conversion.rules = rules.iter().map(|it| it.parse().unwrap()).collect();
        if let Ok(converted) = conversion.run(&draft) {
            assert_eq!(rml::parse(&rml::write(&converted.scene)).as_ref(), Ok(&converted.scene));
            let picture =
                Grid::from_fn(Size::new(96, 32), |it| [it.column as u8, 9, 9, (9 * it.row) as u8]);
            if let Ok(artwork) = converted.artwork(&draft, &mut |_| Ok(picture.clone())) {
                draw(converted.scene, artwork);
            }
        }
    }
}

/// Holds that any art is refused, or can be drawn over the map of `scene`.
pub fn draw(mut scene: Scene, artwork: Artwork) {
    let Ok(art) = TileArt::new(artwork) else { return };
    art.dress(&mut scene);
    (scene.spawns, scene.settings) = Default::default();
    let Ok(mut world) = World::<()>::new(&scene, Seed(0)) else { return };
    world.set_tile(Cell::new(1, 0), '=').ok();
    let (mut canvas, mut camera) = (Canvas::new(Size::new(32, 24)), Camera::new(Size::new(32, 24)));
    for zoom in [Fx::ONE, fx!(0.5), fx!(2.5)] {
        camera.zoom = zoom;
        TileArt::of(&scene).expect("it was dressed").draw_behind(
            &mut canvas,
            &camera,
            &world,
            Tick(7),
        );
    }
}

/// Holds that an error can be shown.
pub fn show(error: Diagnostic, text: &str) {
    assert!(!error.problem.is_empty() && !error.fix.is_empty());
    let shown = Failure::from(error).in_text("file", text).to_string();
    assert!(shown.lines().count() <= 4 && shown.chars().count() < 2000, "{shown}");
}

/// A drawing and its rig, to try things on.
pub fn figure() -> (Sprite, Rig) {
    let sprite = spr::parse(include_str!("../../tests/golden/figure/gunman.spr"));
    (sprite.unwrap(), rig::parse(include_str!("../../tests/golden/figure/gunman.rig")).unwrap())
}
