//! People made from a seed.
//!
//! The proportions come first. Each limb is then one polygon, which is both filled into the
//! silhouette and given to the rig, so a joint always lands on its limb.
//!
//! ```
//! use ressort_core::math::Seed;
//! use ressort_core::studio::bodies::{Body, Stature};
//!
//! let villager = Body::new(Seed(7), Stature::new(24)).person()?;
//! assert_eq!(villager.sprite.size().height, 24);
//! let frames = villager.puppet.animate(&villager.run)?;
//! assert_eq!(frames.len(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod gallery;
mod head;
mod outfit;
mod pattern;

use alloc::string::ToString;

pub use build::{Archetype, Build, Stature};
#[doc(hidden)]
pub use gallery::{Gallery, line_up};

use self::outfit::Outfit;
use crate::Diagnostic;
use crate::art::{Claims, Ink, Motion, Puppet, Rig, Silhouette, Sprite, Style};
use crate::math::{Rng, Seed};

/// The numbers that a person is made of. A seed is the same person at any height.
#[derive(Clone, Debug)]
pub struct Body {
    seed: Seed,
    build: Build,
    outfit: Outfit,
}

/// A [`Body`], drawn, rigged and ready to run. It faces right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Person {
    /// The flat drawing, in built-in materials.
    pub silhouette: Silhouette,
    /// That drawing, shaded in the default style.
    pub sprite: Sprite,
    /// Its parts.
    pub rig: Rig,
    /// The sprite, cut along the rig.
    pub puppet: Puppet,
    /// The run that its proportions give it.
    pub run: Motion,
}

impl Body {
    /// The body of `seed`, exactly `height` tall with its hat on. With none, the seed chooses.
    pub fn new(seed: Seed, height: Option<Stature>) -> Self {
        // Neighbouring seeds start a generator in neighbouring states, so they are scattered first.
        let mut rng = Rng::new(Seed(crate::math::digest(&seed).0));
        let outfit = Outfit::roll(&mut rng);
        Self { seed, build: Build::roll(&mut rng, height, outfit.head.rise()), outfit }
    }

    /// The first body of each archetype from `seed` on.
    pub fn one_of_each(seed: Seed, height: Option<Stature>) -> impl Iterator<Item = Self> {
        Archetype::ALL.iter().copied().filter_map(move |archetype| {
            Self::series(seed, height).find(|body| body.build.archetype == archetype)
        })
    }

    /// The bodies of `seed` and of each seed after it.
    pub fn series(seed: Seed, height: Option<Stature>) -> impl Iterator<Item = Self> {
        (0..=u64::MAX).map(move |step| Self::new(Seed(seed.0.wrapping_add(step)), height))
    }

    /// What it was made from.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Its proportions.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// Its flat drawing and its rig, both named by its seed.
    pub fn draw(&self) -> (Silhouette, Rig) {
        pattern::cut(&self.seed.to_string(), &self.build, &self.outfit)
    }

    /// The percent of its shaded pixels that its rig claims.
    ///
    /// # Errors
    /// As for [`Body::person`].
    pub fn coverage(&self) -> Result<usize, Diagnostic> {
        let (silhouette, rig) = self.draw();
        let sprite = shaded(&silhouette, &rig)?;
        let claims = Claims::new(&sprite, &rig)?;
        let opaque = sprite.frames()[0].iter().filter(|&(_, &ink)| ink != Ink::CLEAR);
        let covered = opaque.filter(|&(cell, _)| claims.owner(cell).is_some()).count();
        Ok(covered * 100 / sprite.opaque_count().max(1))
    }

    /// Draws, shades and rigs it, and works out its run.
    ///
    /// # Errors
    /// Only on a fault in the generator: no seed is known to give one.
    pub fn person(&self) -> Result<Person, Diagnostic> {
        let (silhouette, rig) = self.draw();
        let sprite = shaded(&silhouette, &rig)?;
        let puppet = Puppet::new(&sprite, &rig)?;
        Ok(Person { run: self.build.run(&puppet)?, silhouette, sprite, rig, puppet })
    }
}

fn shaded(silhouette: &Silhouette, rig: &Rig) -> Result<Sprite, Diagnostic> {
    silhouette.resolve(&Style::default())?.shade(&rig.name)
}
