//! Art as data: colours, sprites, and the silhouettes that sprites are shaded from.

mod color;
mod house;
mod palette;
mod shade;
mod sheet;
mod silhouette;
mod sprite;
mod style;

pub use color::Color;
pub use palette::{Ink, Palette};
pub use sheet::Sheet;
pub use silhouette::{Drawing, Silhouette, Zone};
pub use sprite::{Direction, Shading, Sprite, SpriteError, Tag, Timing};
pub use style::{Light, Material, Style};
