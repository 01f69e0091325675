//! Art as data: sprites, the silhouettes that they are shaded from, and the rigs that pose them.
//!
//! A [`Sprite`] and a [`Rig`] make a [`Puppet`], which draws any [`Pose`] as a [`Cel`]. A [`Motion`] is a table
//! of poses, an [`Animation`] bakes some into one sprite, and a [`Marionette`] poses a [`Skeleton`] live.
//!
//! ```
//! use ressort_core::art::{Animation, MotionSource, Move, Pacing, Puppet, Rig};
//!
//! let rig = Rig::humanoid(48); // Its parts are bars. Any sprite and its rig would do.
//! let drawing = rig.blank()?;
//! let puppet = Puppet::new(&drawing, &rig)?;
//! let walk = Move::Walk.motion(&puppet, 8)?;
//! assert_eq!(puppet.animate(&walk)?.len(), 8);
//!
//! let both = [Move::Walk, Move::Run].map(MotionSource::Move);
//! let sheet = Animation::new(&drawing, Some(&rig), &both, Pacing::default())?.sprite;
//! assert_eq!((sheet.frames().len(), &*sheet.timing().tags[1].name), (16, "run"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod bake;
mod bone;
mod cel;
mod fittings;
mod guess;
mod house;
mod humanoid;
mod layered;
mod live;
mod motion;
mod moves;
mod palette;
pub(crate) mod pixels;
mod pose;
mod poser;
mod reach;
mod recipe;
mod retime;
mod rig;
mod role;
mod shade;
mod sheet;
mod silhouette;
mod skeleton;
mod sprite;
mod style;

pub use animation::{Animation, MotionSource, Pacing, PosedMotion};
pub use bake::{Collage, Ladder};
pub use bone::{Bone, BoneId};
pub use cel::Cel;
pub use fittings::{Gaze, Prop, Stepping, Track, Turn};
pub use live::{Ground, LiveError, Marionette};
pub use motion::{Channel, Moment, Motion, Row};
pub use moves::{Manner, MannerField, Manners, Move};
pub use palette::{Ink, Palette};
pub use pose::{Local, Placement, Pose};
pub use poser::{Poser, Puppet};
pub use reach::{Bend, two_bone};
pub use rig::{Part, Rig, Shape};
pub use role::{BoneRole, Limb};
pub use sheet::Sheet;
pub use silhouette::{Drawing, Silhouette, Zone};
pub use skeleton::Skeleton;
pub use sprite::{Direction, NamedBox, Shading, Sprite, SpriteError, Tag, Timing};
pub use style::{Light, Material, Style};

pub use crate::math::color::Color;

// What only the toolchain's own commands need. It is no part of the API.
#[doc(hidden)]
pub use self::{
    poser::Claims,
    recipe::{Ingredient, Method, Mismatch, Proof, Recipe},
};
