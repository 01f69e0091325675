//! Sprites: what an `.spr` file holds.

use alloc::{string::String, vec::Vec};

use super::{Ink, Palette};
use crate::math::{Digest, Point, Size, digest};
use crate::sim::{Cell, Grid};
use crate::state;

state! {
    /// Frames of one size on one palette. Every opaque pixel has a colour.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Sprite {
        /// What it is called.
        pub name: String,
        /// The point that stands on its position in the world, counted in pixel edges from the top
        /// left. The middle of the bottom edge of a 4×2 sprite is 2,2.
        pub anchor: Point,
        palette: Palette,
        frames: Vec<Grid<Ink>>,
    }
}

/// Why frames do not make a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpriteError {
    /// There are no frames, or they have no pixels.
    #[error("a sprite needs a frame of at least one pixel")]
    Empty,
    /// It is past one of the limits.
    #[error("a sprite has at most 2048x2048 pixels, 1,024 frames and 64 million pixels in all")]
    TooLarge,
    /// This frame is not the size of the first.
    #[error("frame {0} is not the size of the first")]
    UnequalFrames(usize),
    /// A pixel uses an empty slot of the palette.
    #[error("pixel {cell} of frame {frame} uses a colour that the palette does not have")]
    NoColor {
        /// The frame, from 0.
        frame: usize,
        /// The pixel.
        cell: Cell,
    },
}

impl Sprite {
    /// The largest frame.
    pub const MAX_SIZE: Size = Size::new(2048, 2048);
    /// The most frames.
    pub const MAX_FRAMES: usize = 1024;
    /// The most pixels in all frames together.
    pub const MAX_PIXELS: usize = 64_000_000;

    /// A sprite whose anchor is the middle of its bottom edge.
    ///
    /// # Errors
    /// If there is nothing in it, it is too large, its frames differ in size, or a pixel has no
    /// colour.
    pub fn new(
        name: impl Into<String>,
        palette: Palette,
        frames: Vec<Grid<Ink>>,
    ) -> Result<Self, SpriteError> {
        let size = frames.first().map(Grid::size).unwrap_or_default();
        Self::check_size(size, frames.len())?;
        for (frame, pixels) in frames.iter().enumerate() {
            if pixels.size() != size {
                return Err(SpriteError::UnequalFrames(frame));
            }
            let unpainted = |ink: Ink| ink != Ink::CLEAR && palette.get(ink).is_none();
            if let Some((cell, _)) = pixels.iter().find(|&(_, &ink)| unpainted(ink)) {
                return Err(SpriteError::NoColor { frame, cell });
            }
        }
        let anchor = Point::new(size.corner().x / 2, size.corner().y);
        Ok(Self { name: name.into(), anchor, palette, frames })
    }

    /// Checks the limits, before anything is allocated.
    ///
    /// # Errors
    /// If `frames` frames of `size` would be empty or too large.
    pub fn check_size(size: Size, frames: usize) -> Result<(), SpriteError> {
        let fits = size.width <= Self::MAX_SIZE.width
            && size.height <= Self::MAX_SIZE.height
            && frames <= Self::MAX_FRAMES;
        match size.area().saturating_mul(frames) {
            0 => Err(SpriteError::Empty),
            1..=Self::MAX_PIXELS if fits => Ok(()),
            _ => Err(SpriteError::TooLarge),
        }
    }

    /// The size of each frame.
    pub fn size(&self) -> Size {
        self.frames[0].size()
    }

    /// Its colours.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Its frames. There is at least one.
    pub fn frames(&self) -> &[Grid<Ink>] {
        &self.frames
    }

    /// The digest of all of it.
    pub fn digest(&self) -> Digest {
        digest(self)
    }
}
