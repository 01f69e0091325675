//! Numbers that give the same bits on every CPU and in every build profile.

mod aabb;
mod angle;
mod bearing;
pub(crate) mod color;
mod compact;
mod declare;
mod digest;
mod fields;
mod fx;
mod reader;
mod rng;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod schema;
mod shared;
mod state;
mod values;
mod vector;

pub use aabb::Aabb;
pub use angle::Angle;
pub use bearing::Bearing;
pub use digest::{Digest, digest};
pub use fields::{Field, fields};
pub use fx::{Fx, ParseFxError};
pub use reader::Reader;
pub use rng::{Rng, Seed};
pub use shared::{Scratch, Shared};
pub use state::{Member, State, Visitor};
#[doc(hidden)]
pub use values::Values;
pub use vector::{Point, Size, Vec2};

pub(crate) use compact::write_compact;
pub(crate) use digest::digest_under;
pub(crate) use fields::{Listing, count_fields, each_field, fields_under, ignored_paths};
pub(crate) use shared::share;
pub(crate) use state::{Sealed, flags_state, leaf_state, parsed};
