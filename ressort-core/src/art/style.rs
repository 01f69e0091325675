//! What a set of silhouettes shares: materials, colours and the light.

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use super::{Ink, Palette, Sprite, Zone};
use crate::math::Point;
use crate::sim::Word;
use crate::state;
use crate::{Diagnostic, Excerpt};

state! {
    /// What a surface is made of, as slots of a palette.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Material {
        /// What a `zone` calls it, in lower case.
        pub name: String,
        /// From dark to light. With one step it is flat, and is painted on what is around it.
        pub ramp: Vec<Ink>,
        /// For the edge that faces the light.
        pub rim: Option<Ink>,
        /// It is its own light: brightest in the middle, with no outline and no shadow.
        pub glows: bool,
    }

    /// The way to the light. -1,-1 is up and to the left, and 0,0 is from the front.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Light(pub Point);

    /// All that a silhouette leaves unsaid.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Style {
        /// Where the light is.
        pub light: Light,
        /// The colours. Slot 0 is the outline.
        pub palette: Palette,
        /// Where two have one name, the later counts.
        pub materials: Vec<Material>,
        /// Where two have one symbol, the later counts.
        pub zones: Vec<Zone>,
    }
}

impl Default for Light {
    fn default() -> Self {
        Self(Point::new(-1, -1))
    }
}

impl Default for Style {
    /// The built-in materials and the default palette, lit from the top left, with `#` as `metal`.
    fn default() -> Self {
        Self {
            light: Light::default(),
            palette: Palette::named("default").unwrap_or_default(),
            materials: Material::built_in(),
            zones: vec![Zone { symbol: '#', material: "metal".into() }],
        }
    }
}

impl Style {
    /// The material that `name` refers to.
    ///
    /// # Errors
    /// If there is none. The error points at the name.
    pub fn material(&self, name: &Word) -> Result<&Material, Diagnostic> {
        let found =
            self.materials.iter().rfind(|material| material.name == name.text.to_lowercase());
        let names = self.materials.iter().map(|material| material.name.as_str());
        found.ok_or_else(|| Diagnostic::unknown("material", &name.text, names).at(name.origin))
    }

    /// `sprite` with the colours `from` turned into `to`. Both name a material, or else both are
    /// slots such as `bcd`. Between materials, ramps of unequal length are stretched.
    ///
    /// # Errors
    /// If they are neither, two lists of slots differ in length, or the sprite has no such material.
    pub fn variant(&self, sprite: &Sprite, from: &str, to: &str) -> Result<Sprite, Diagnostic> {
        let slots = |text: &str| {
            text.chars().filter(|&c| c != ',').map(Ink::from_symbol).collect::<Option<Vec<Ink>>>()
        };
        let materials = (self.material(&from.into()), self.material(&to.into()));
        let swaps: Vec<(Ink, Ink)> = match (materials, slots(from).zip(slots(to))) {
            ((Ok(old), Ok(new)), _) => {
                let is_used = |&ink: &Ink| {
                    sprite
                        .palette()
                        .get(ink)
                        .is_some_and(|color| self.palette.get(ink) == Some(color))
                };
                if !old.ramp.iter().any(is_used) {
                    let fix =
                        "name one that it was shaded in, or give slots, which `sprite show` prints";
                    return Err(Diagnostic::new(
                        format!("the sprite has no `{}`", Excerpt(from)),
                        fix,
                    ));
                }
                old.swaps_to(new)
            }
            ((Err(_), Err(_)), Some((old, new))) if old.len() == new.len() => {
                old.into_iter().zip(new).collect()
            }
            ((Err(_), Err(_)), Some((old, new))) => {
                let problem = format!("{} slots cannot become {}", old.len(), new.len());
                return Err(Diagnostic::new(
                    problem,
                    "give as many on each side, as in bcd and efg, or two materials",
                ));
            }
            ((Err(unknown), _) | (_, Err(unknown)), _) => return Err(unknown),
        };
        sprite
            .recolored(&swaps, &self.palette)
            .map_err(|error| Diagnostic::new(error.to_string(), "choose other colours"))
    }
}

impl Material {
    /// A material from its parts.
    pub const fn new(name: String, ramp: Vec<Ink>, rim: Option<Ink>, glows: bool) -> Self {
        Self { name, ramp, rim, glows }
    }

    fn swaps_to(&self, new: &Self) -> Vec<(Ink, Ink)> {
        let last = |material: &Self| material.ramp.len().saturating_sub(1);
        let stretched = |(step, &ink): (usize, &Ink)| {
            Some((ink, *new.ramp.get(step * last(new) / last(self).max(1))?))
        };
        let rim = self.rim.zip(new.rim.or(new.ramp.last().copied()));
        self.ramp.iter().enumerate().filter_map(stretched).chain(rim).collect()
    }
}
