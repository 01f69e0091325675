//! Flat drawings: what a `.sil` file holds.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::{Light, Material, Palette, Shading, Sprite, Style, shade};
use crate::math::{Digest, Point, digest};
use crate::sim::{Grid, Word};
use crate::{Diagnostic, Excerpt, Origin, Place, state};

state! {
    /// What a symbol in a silhouette is made of.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Zone {
        /// The symbol.
        pub symbol: char,
        /// The material's name.
        pub material: Word,
    }

    /// A flat drawing, with a symbol for each zone and `.` for nothing. Shading does the rest.
    ///
    /// ```
    /// use ressort_core::art::{Silhouette, Style};
    /// use ressort_core::sim::Grid;
    ///
    /// let block = Silhouette::new(Grid::from_rows(["######"; 5], '.'));
    /// let sprite = block.resolve(&Style::default())?.shade("block")?;
    /// let slots = sprite.frames()[0].map(|ink| ink.symbol());
    /// assert_eq!(slots.to_string(), "000000\n077750\n075540\n054440\n000000\n");
    /// # Ok::<(), ressort_core::Diagnostic>(())
    /// ```
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Silhouette {
        /// What its sprite is called.
        pub name: Option<String>,
        /// The project's contract that it is held to.
        pub contract: Option<Word>,
        /// See [`Sprite::anchor`].
        pub anchor: Option<Point>,
        /// Where its light is.
        pub light: Option<Light>,
        /// Its own zones, over those of the style.
        pub zones: Vec<Zone>,
        /// The picture.
        pub rows: Grid<char>,
        /// Where each row starts in its file.
        pub row_origins: Vec<Origin>,
    }

    /// A silhouette with nothing left unsaid: all that shading depends on.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Drawing {
        /// See [`Sprite::anchor`]. `None` is the middle of the bottom edge.
        pub anchor: Option<Point>,
        /// The colours.
        pub palette: Palette,
        pub(super) light: Light,
        /// Of each zone, in the order that they first appear.
        pub(super) materials: Vec<Material>,
        pub(super) zones: Grid<Option<u8>>,
    }
}

impl Silhouette {
    /// The symbol for nothing.
    pub const CLEAR: char = '.';

    /// A picture that leaves everything else to the style.
    pub fn new(rows: Grid<char>) -> Self {
        let row_origins = alloc::vec![Origin::default(); rows.size().height.into()];
        Self { rows, row_origins, ..Self::default() }
    }

    /// Looks up every symbol's material.
    ///
    /// # Errors
    /// At a symbol that has no zone, so that prose never becomes pixels, and at an unknown material.
    pub fn resolve(&self, style: &Style) -> Result<Drawing, Diagnostic> {
        self.zones.iter().try_for_each(|zone| style.material(&zone.material).map(drop))?;
        let (mut symbols, mut materials) = (Vec::new(), Vec::new());
        let zones = self.rows.try_map(|cell, &symbol| {
            let refuse = |problem: &str, fix: String| {
                let row = self.row_origins.get(cell.row as usize).and_then(|origin| origin.place());
                let place = row.map(|row| Place {
                    column: row.column.saturating_add(cell.column as u32),
                    ..row
                });
                Diagnostic::new(format!("`{}` {problem}", Excerpt(&symbol.to_string())), fix)
                    .at(place.map(Origin::from).unwrap_or_default())
            };
            if symbol == Self::CLEAR {
                return Ok(None);
            } else if !symbols.contains(&symbol) {
                let zone =
                    style.zones.iter().chain(&self.zones).rfind(|zone| zone.symbol == symbol);
                let fix = || {
                    format!(
                        "add `zone {} MATERIAL`, or start the line with `;` if it is a comment",
                        Excerpt(&symbol.to_string())
                    )
                };
                let zone = zone.ok_or_else(|| refuse("has no zone", fix()))?;
                materials.push(style.material(&zone.material)?.clone());
                symbols.push(symbol);
            }
            let index = symbols
                .iter()
                .position(|&known| known == symbol)
                .and_then(|at| u8::try_from(at).ok());
            index.map(Some).ok_or_else(|| refuse("is one zone too many", "keep to 256".into()))
        })?;
        let light = self.light.unwrap_or(style.light);
        Ok(Drawing { anchor: self.anchor, palette: style.palette.clone(), light, materials, zones })
    }
}

impl Drawing {
    /// The digest of all that its sprite depends on. A comment, a renamed symbol, or a change to a
    /// material or a colour that it does not use leaves it as it is.
    pub fn digest(&self) -> Digest {
        let inks =
            self.materials.iter().flat_map(|material| material.ramp.iter().chain(&material.rim));
        digest(&Self { palette: self.palette.only(inks.chain(&shade::outline())), ..self.clone() })
    }

    /// The shaded sprite. It covers exactly the pixels that were drawn.
    ///
    /// # Errors
    /// If the picture is empty or too large, or the palette lacks a slot that a material names.
    pub fn shade(&self, name: &str) -> Result<Sprite, Diagnostic> {
        let pixels = shade::shade(self);
        let sprite = Sprite::new(name, self.palette.only(pixels.as_slice()), alloc::vec![pixels]);
        let mut sprite = sprite.map_err(|error| {
            Diagnostic::new(error.to_string(), "check the rows and the palette")
        })?;
        sprite.anchor = self.anchor.unwrap_or(sprite.anchor);
        sprite.source =
            Some(Shading { drawing: self.digest(), result: sprite.digest(), palette: None });
        Ok(sprite)
    }
}
