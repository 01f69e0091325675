//! Art that is compiled into a game.

use alloc::format;

use ressort_core::Diagnostic;
use ressort_core::art::{Sprite, Style};

use ressort_core::{sim::Scene, view::TileArt};

use crate::{sil, spr};

/// The sprite in a file called `name`: a `.sil`, shaded in the default style, or else a `.spr`.
///
/// # Errors
/// If it does not parse. The error names the file.
pub fn sprite(name: &str, text: &str) -> Result<Sprite, Diagnostic> {
    let shade = |stem| sil::parse(text)?.resolve(&Style::default())?.shade(stem);
    name.strip_suffix(".sil").map_or_else(|| spr::parse(text), shade).map_err(|mut error| {
        error.problem = format!("in {name}, {}", error.problem);
        error
    })
}

/// The scene in the text of an `.rml`, with the art in that of its `.art`.
///
/// ```text
/// embedded::scene(include_str!("../levels/cave.rml"), include_str!("../levels/cave.art"))
/// ```
///
/// # Errors
/// If either does not parse.
pub fn scene(rml: &str, art: &str) -> Result<Scene, Diagnostic> {
    let mut scene = crate::rml::parse(rml)?;
    let art = crate::art::parse(art).and_then(TileArt::new).map_err(|mut error| {
        error.problem = format!("in the art of {}, {}", scene.name, error.problem);
        error
    });
    art?.dress(&mut scene);
    Ok(scene)
}

/// Declares a struct with a [`Reel`](ressort_core::view::Reel) for each of these files in a folder of
/// the package. Its `load` gives all of them or an error, and its `sprites` lists them.
///
/// ```text
/// ressort_formats::sprites!(struct Things in "assets/things" { barrel.sil, flame.spr });
/// canvas.draw(Things::load()?.flame.frame(3), at, Look::PLAIN);
/// ```
#[macro_export]
macro_rules! sprites {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident in $folder:literal { $($sprite:ident . $format:ident),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility struct $name {
            $($visibility $sprite: $crate::ressort_core::view::Reel,)*
        }

        impl $name {
            $visibility fn load() -> ::core::result::Result<Self, $crate::ressort_core::Diagnostic> {
                Ok(Self { $($sprite: $crate::ressort_core::view::Reel::new($crate::embedded::sprite(
                    concat!(stringify!($sprite), ".", stringify!($format)),
                    include_str!(concat!(
                        env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", stringify!($sprite), ".", stringify!($format)
                    )),
                )?),)* })
            }

            #[allow(dead_code)]
            $visibility fn sprites(&self) -> impl Iterator<Item = &$crate::ressort_core::art::Sprite> {
                [$(self.$sprite.sprite(),)*].into_iter()
            }
        }
    };
}
