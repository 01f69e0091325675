//! Art as data: colours, palettes and sprites.

mod color;
mod palette;
mod sprite;

pub use color::Color;
pub use palette::{Ink, Palette};
pub use sprite::{Sprite, SpriteError};
