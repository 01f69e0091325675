//! Numbers that give the same bits on every CPU and in every build profile.

mod aabb;
mod angle;
mod bearing;
pub(crate) mod color;
mod digest;
mod fields;
mod fx;
mod rng;
mod state;
mod vector;

pub use aabb::Aabb;
pub use angle::Angle;
pub use bearing::Bearing;
pub use digest::{Digest, digest};
pub use fields::{Field, fields};
pub use fx::{Fx, ParseFxError};
pub use rng::{Rng, Seed};
pub use state::{Member, Shared, State, Visitor};
pub use vector::{Point, Size, Vec2};

pub(crate) use fields::{count_fields, each_field};
pub(crate) use state::flags_state;
