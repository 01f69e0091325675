//! How an animation was made and what came out: what an `.anm` file holds.

use alloc::{format, string::String, vec::Vec};

use super::{Animation, Move, Pacing, Rig, Sprite};
use crate::math::{Digest, Fx, Point, Size};
use crate::{Diagnostic, Origin};

/// A file that an animation is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ingredient {
    /// From the recipe's folder, with `/`.
    pub path: String,
    /// Of its content, when the recipe was written.
    pub digest: Digest,
    /// Where the recipe names it.
    pub origin: Origin,
}

/// Where a clip's motion comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// A built-in motion.
    Move(Move),
    /// A `.mot` file.
    Table(Ingredient),
}

/// One clip, as it came out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// Where its motion comes from.
    pub method: Method,
    /// Its frames a second.
    pub fps: Fx,
    /// Whether it is a cycle.
    pub looped: bool,
    /// For each frame, its [`Cel::digest`](super::Cel::digest) and its milliseconds.
    pub frames: Vec<(Digest, u32)>,
}

/// All that is needed to make an animation again, and to prove that it is the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The sprite's.
    pub name: String,
    /// The [`Animation::POSER`] that made it.
    pub poser: u16,
    /// The drawing.
    pub sprite: Ingredient,
    /// Its rig.
    pub rig: Option<Ingredient>,
    /// What was asked of every clip.
    pub pacing: Pacing,
    /// The size of every frame.
    pub size: Size,
    /// The anchor of every frame.
    pub anchor: Point,
    /// There is at least one.
    pub clips: Vec<Proof>,
}

/// How a recipe compares with what its files make now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// Counted through all the clips, from 0.
    pub first_frame: Option<usize>,
    /// Which of `sprite`, `rig` and `motion` have changed. If none has and the result still differs,
    /// it is `recipe`: that was edited, or the poser is at fault.
    pub changed: Vec<&'static str>,
}

impl Recipe {
    /// A recipe with no rig and no clips yet.
    pub fn new(name: impl Into<String>, sprite: Ingredient) -> Self {
        let (size, anchor) = (Size::new(1, 1), Point::ZERO);
        Self {
            name: name.into(),
            poser: Animation::POSER,
            sprite,
            rig: None,
            pacing: Pacing::default(),
            size,
            anchor,
            clips: Vec::new(),
        }
    }

    /// Takes down how `animation` came out. Its clips came from `methods`, in order.
    pub fn record(&mut self, methods: Vec<Method>, animation: &Animation) {
        let proof = |(method, clip): (Method, &super::PosedMotion)| Proof {
            method,
            fps: clip.motion.fps(),
            looped: clip.motion.looped,
            frames: clip
                .cels
                .iter()
                .map(|cel| cel.digest(animation.sprite.palette()))
                .zip(clip.motion.durations())
                .collect(),
        };
        self.clips = methods.into_iter().zip(&animation.clips).map(proof).collect();
        (self.size, self.anchor) = (animation.sprite.size(), animation.sprite.anchor);
    }

    /// Checks that this build has the poser that made it.
    ///
    /// # Errors
    /// If that was a newer one.
    pub fn check_poser(&self) -> Result<(), Diagnostic> {
        let problem = || {
            format!(
                "this was posed by poser {}, and this build has up to {}",
                self.poser,
                Animation::POSER
            )
        };
        (self.poser <= Animation::POSER)
            .then_some(())
            .ok_or_else(|| Diagnostic::new(problem(), "verify it with a newer build"))
    }

    /// How it differs when its `sprite` and its `rig` no longer have one size, so no frame can be made.
    pub fn misfit(&self, sprite: &Sprite, rig: &Rig) -> Mismatch {
        let mut now = Self { clips: Vec::new(), ..self.clone() };
        now.sprite.digest = sprite.digest();
        now.rig.iter_mut().for_each(|file| file.digest = rig.digest());
        self.compare(&now).unwrap_or(Mismatch { first_frame: Some(0), changed: Vec::new() })
    }

    /// How `now`, which was recorded from the same files, differs from this one, if it does.
    pub fn compare(&self, now: &Self) -> Option<Mismatch> {
        let frames = |recipe: &Self| -> Vec<_> {
            recipe
                .clips
                .iter()
                .flat_map(|clip| clip.frames.iter().map(|&frame| (frame, clip.looped)))
                .collect()
        };
        let (old, new) = (frames(self), frames(now));
        let first_frame =
            (0..old.len().max(new.len())).find(|&frame| old.get(frame) != new.get(frame));
        let digest = |method: &Method| match method {
            Method::Move(_) => None,
            Method::Table(file) => Some(file.digest),
        };
        let inputs = [
            ("sprite", self.sprite.digest != now.sprite.digest),
            (
                "rig",
                self.rig.as_ref().map(|rig| rig.digest) != now.rig.as_ref().map(|rig| rig.digest),
            ),
            (
                "motion",
                self.clips
                    .iter()
                    .zip(&now.clips)
                    .any(|(old, new)| digest(&old.method) != digest(&new.method)),
            ),
        ];
        let mut changed: Vec<&str> =
            inputs.into_iter().filter_map(|(name, differs)| differs.then_some(name)).collect();
        let outcome = |recipe: &Self| {
            (recipe.size, recipe.anchor, Vec::from_iter(recipe.clips.iter().map(|clip| clip.fps)))
        };
        if changed.is_empty() && (first_frame.is_some() || outcome(self) != outcome(now)) {
            changed.push("recipe");
        }
        (!changed.is_empty()).then_some(Mismatch { first_frame, changed })
    }
}
