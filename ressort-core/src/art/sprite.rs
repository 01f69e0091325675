//! Sprites: what an `.spr` file holds.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Color, Ink, Palette};
use crate::math::{Aabb, Digest, Point, Size, digest};
use crate::sim::{Cell, Grid, Word};
use crate::{Diagnostic, state};

state! {
    /// Frames of one size on one palette. Every opaque pixel has a colour.
    ///
    /// ```
    /// use ressort_core::art::{Color, Ink, Sprite};
    /// use ressort_core::prelude::*;
    ///
    /// let red = Color::new(200, 0, 0);
    /// let pixels = Grid::from_rows(["0.", "00"], '.').map(|&it| Ink::from_symbol(it).unwrap_or(Ink::CLEAR));
    /// let boot = Sprite::new("boot", [red].into_iter().collect(), vec![pixels])?;
    /// assert_eq!((boot.opaque_count(), boot.anchor), (3, Point::new(1, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Sprite {
        /// What it is called.
        pub name: String,
        /// The point that stands on its position in the world, counted in pixel edges from the top
        /// left. The middle of the bottom edge of a 4×2 sprite is 2,2.
        pub anchor: Point,
        /// The project's contract that it is held to, when it has no silhouette to say so.
        pub contract: Option<Word>,
        /// What it was shaded from.
        pub source: Option<Shading>,
        /// Parts of its frames that have names.
        pub boxes: Vec<NamedBox>,
        palette: Palette,
        frames: Vec<Grid<Ink>>,
        timing: Timing,
    }

    /// What a sprite was when it was shaded, which tells whether it is stale or has been edited.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Shading {
        /// The [`Drawing::digest`](super::Drawing::digest).
        pub drawing: Digest,
        /// The [`Sprite::digest`].
        pub result: Digest,
        /// The built-in palette that was asked for instead of the project's.
        pub palette: Option<String>,
    }

    /// A part of some frames, such as where a blow lands. Aseprite calls it a slice.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct NamedBox {
        /// What it is called. A box that moves is several of one name.
        pub name: String,
        /// Its top left, from the sprite's.
        pub corner: Point,
        /// In pixels.
        pub size: Size,
        /// The first frame that has it, from 0.
        pub from: u16,
        /// The last.
        pub to: u16,
    }

    /// How a sprite's frames play.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Timing {
        /// How long each frame shows, in milliseconds. It is empty if the sprite does not say.
        pub durations: Vec<u32>,
        /// Named runs of frames.
        pub tags: Vec<Tag>,
    }

    /// A named run of frames, such as a walk.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Tag {
        /// What it is called.
        pub name: String,
        /// Its first frame, from 0.
        pub from: u16,
        /// Its last frame.
        pub to: u16,
        /// The order that they play in.
        pub direction: Direction,
        /// How many times it plays, where each way of a ping-pong is one. 0 is for ever.
        pub repeat: u16,
    }

    /// The order that a [`Tag`]'s frames play in.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Direction {
        /// First to last.
        #[default]
        Forward,
        /// Last to first.
        Reverse,
        /// First to last, and back.
        PingPong,
        /// Last to first, and back.
        PingPongReverse,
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
    /// There are more colours than a palette has slots.
    #[error("a sprite has at most 32 colours")]
    TooManyColors,
    /// Some frames have a duration and some do not.
    #[error("either every frame has a duration, or none has")]
    Durations,
    /// The tag at this position reaches past the frames, or ends before it starts.
    #[error("a tag's range is not within the frames")]
    TagRange(usize),
}

impl From<SpriteError> for Diagnostic {
    fn from(error: SpriteError) -> Self {
        let fix = if error == SpriteError::TooLarge {
            "use fewer frames, or smaller ones"
        } else {
            "check its frames and its colours"
        };
        Self::new(error.to_string(), fix)
    }
}

impl Sprite {
    /// The largest frame.
    pub const MAX_SIZE: Size = Size::new(2048, 2048);
    /// How far from its top left the anchor can be in a file, in pixels.
    pub const ANCHOR_REACH: i32 = 1 << 15;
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
        Ok(Self {
            name: name.into(),
            anchor,
            contract: None,
            source: None,
            boxes: Vec::new(),
            palette,
            frames,
            timing: Timing::default(),
        })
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

    /// How its frames play.
    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// Has the sprite play by `timing`.
    ///
    /// # Errors
    /// If the durations or a tag do not fit its frames.
    pub fn with_timing(self, timing: Timing) -> Result<Self, SpriteError> {
        let count = self.frames.len();
        if let Some(tag) =
            timing.tags.iter().position(|tag| tag.from > tag.to || usize::from(tag.to) >= count)
        {
            return Err(SpriteError::TagRange(tag));
        } else if ![0, count].contains(&timing.durations.len()) {
            return Err(SpriteError::Durations);
        }
        Ok(Self { timing, ..self })
    }

    /// The colour of one pixel of a frame, or `None` where there is none.
    pub fn color_at(&self, frame: usize, pixel: Cell) -> Option<Color> {
        self.palette.get(*self.frames.get(frame)?.get(pixel)?)
    }

    /// How many pixels of all its frames are opaque.
    pub fn opaque_count(&self) -> usize {
        self.frames.iter().flat_map(Grid::as_slice).filter(|&&ink| ink != Ink::CLEAR).count()
    }

    /// A variant in which each first ink of `swaps` becomes the second, all at once. An ink keeps the
    /// colour that this sprite gives it, or else takes the one in `spare`.
    ///
    /// # Errors
    /// If neither has a colour for an ink that the variant uses.
    pub fn recolored(&self, swaps: &[(Ink, Ink)], spare: &Palette) -> Result<Self, SpriteError> {
        let swap =
            |&ink: &Ink| swaps.iter().find(|&&(from, _)| from == ink).map_or(ink, |&(_, to)| to);
        let frames: Vec<Grid<Ink>> = self.frames.iter().map(|frame| frame.map(swap)).collect();
        let palette = self.palette.over(spare).only(frames.iter().flat_map(Grid::as_slice));
        let plain = Self::new(self.name.clone(), palette, frames)?;
        Ok(Self {
            anchor: self.anchor,
            contract: self.contract.clone(),
            timing: self.timing.clone(),
            boxes: self.boxes.clone(),
            ..plain
        })
    }

    /// Whether it was shaded, and has been changed since.
    pub fn is_edited(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.result != self.digest())
    }

    /// The digest of how it looks and plays. Its name, contract and source are no part of that.
    pub fn digest(&self) -> Digest {
        let plain = digest(&(
            (self.anchor, digest(&self.palette)),
            (digest(&self.frames), digest(&self.timing)),
        ));
        if self.boxes.is_empty() { plain } else { digest(&(plain, digest(&self.boxes))) }
    }

    /// The box called `name` in one frame, from the anchor.
    pub fn box_at(&self, name: &str, frame: u16) -> Option<Aabb> {
        let found =
            self.boxes.iter().find(|it| it.name == name && (it.from..=it.to).contains(&frame))?;
        let corner = found.corner - self.anchor;
        Some(Aabb::between(corner.into(), (corner + found.size.corner()).into()))
    }
}

impl Direction {
    /// Each with its name in a file, which is also Aseprite's.
    pub const NAMES: [(&'static str, Self); 4] = [
        ("forward", Self::Forward),
        ("reverse", Self::Reverse),
        ("pingpong", Self::PingPong),
        ("pingpong_reverse", Self::PingPongReverse),
    ];
}

impl NamedBox {
    /// The largest.
    pub const MAX_SIZE: Size = Size::new(8192, 8192);

    /// A box that these `frames` have.
    pub fn new(
        name: impl Into<String>,
        corner: Point,
        size: Size,
        frames: RangeInclusive<u16>,
    ) -> Self {
        Self { name: name.into(), corner, size, from: *frames.start(), to: *frames.end() }
    }
}

impl Timing {
    /// How long a frame shows if nothing says, in milliseconds, as in Aseprite.
    pub const USUAL_DURATION: u32 = 100;

    /// Timing from its parts.
    pub const fn new(durations: Vec<u32>, tags: Vec<Tag>) -> Self {
        Self { durations, tags }
    }
}

impl Tag {
    /// These frames, played forward for ever.
    pub fn new(name: impl Into<String>, from: u16, to: u16) -> Self {
        Self { name: name.into(), from, to, direction: Direction::Forward, repeat: 0 }
    }

    /// Has the tag play in this `direction` so many times, where 0 is for ever.
    #[must_use]
    pub fn played(self, direction: Direction, repeat: u16) -> Self {
        Self { direction, repeat, ..self }
    }

    fn returns(&self) -> bool {
        matches!(self.direction, Direction::PingPong | Direction::PingPongReverse)
            && self.from < self.to
    }

    /// How many frames it shows as it goes round its [`order`](Tag::order), or `None` if it never stops.
    pub fn length(&self) -> Option<usize> {
        let (steps, times) =
            (usize::from(self.to.saturating_sub(self.from)), usize::from(self.repeat));
        (times > 0).then_some(if self.returns() { steps * times + 1 } else { (steps + 1) * times })
    }

    /// Its frames, in the order of one round.
    pub fn order(&self) -> impl Iterator<Item = u16> {
        let (from, to, returns) = (self.from, self.to, self.returns());
        let backward = matches!(self.direction, Direction::Reverse | Direction::PingPongReverse);
        let round = (from..=to).chain((from.saturating_add(1)..to).rev().filter(move |_| returns));
        round.map(move |frame| if backward { to - (frame - from) } else { frame })
    }
}
