//! A sprite, with every frame ready to draw.

use alloc::vec::Vec;

use super::Stamp;
use crate::art::Sprite;

/// A sprite and the [`Stamp`] of each of its frames.
#[derive(Clone, Debug)]
pub struct Reel {
    sprite: Sprite,
    stamps: Vec<Stamp>,
}

impl Reel {
    /// Prepares every frame of `sprite`.
    pub fn new(sprite: Sprite) -> Self {
        Self { stamps: Stamp::frames(&sprite), sprite }
    }

    /// What it was made from.
    pub fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// One frame. Past the last, it counts on from the first.
    pub fn frame(&self, frame: usize) -> &Stamp {
        &self.stamps[frame % self.stamps.len()]
    }

    /// Its first frame, which for most is the only one.
    pub fn still(&self) -> &Stamp {
        self.frame(0)
    }
}
