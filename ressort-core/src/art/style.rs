//! What a set of silhouettes shares: materials, colours and the light.

use alloc::{string::String, vec, vec::Vec};

use super::{Ink, Palette, Zone};
use crate::Diagnostic;
use crate::math::Point;
use crate::sim::Word;
use crate::state;

state! {
    /// What a surface is made of, as slots of a palette.
    #[derive(Clone, Debug, PartialEq, Eq)]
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

    /// The swaps for [`Sprite::recoloured`](super::Sprite::recoloured) that turn `from` into `to`.
    /// Each is a material's name, or else slots such as `bcd`. Between two materials, ramps of
    /// unequal length are stretched.
    ///
    /// # Errors
    /// If either is neither, or two lists of slots differ in length.
    pub fn swaps(&self, from: &str, to: &str) -> Result<Vec<(Ink, Ink)>, Diagnostic> {
        let read = |text: &str| match self.material(&text.into()) {
            Ok(material) => Ok((material.ramp.clone(), Some(material))),
            Err(unknown) => {
                let inks: Option<Vec<Ink>> =
                    text.chars().filter(|&c| c != ',').map(Ink::from_symbol).collect();
                inks.filter(|inks| !inks.is_empty()).map(|inks| (inks, None)).ok_or(unknown)
            }
        };
        let ((old, was), (new, becomes)) = (read(from)?, read(to)?);
        if old.len() != new.len() && was.and(becomes).is_none() {
            let problem = alloc::format!("{} slots cannot become {}", old.len(), new.len());
            return Err(Diagnostic::new(
                problem,
                "give as many on each side, as in bcd and efg, or two materials",
            ));
        }
        let last = |inks: &[Ink]| inks.len().saturating_sub(1);
        let stretched = |(step, &ink): (usize, &Ink)| {
            Some((ink, *new.get(step * last(&new) / last(&old).max(1))?))
        };
        let rim = was
            .and_then(|was| was.rim)
            .zip(becomes.and_then(|new| new.rim.or(new.ramp.last().copied())));
        Ok(old.iter().enumerate().filter_map(stretched).chain(rim).collect())
    }
}
