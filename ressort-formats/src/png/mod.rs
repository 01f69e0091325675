//! PNG pictures.

#[cfg(feature = "studio")]
mod read;
mod write;

#[cfg(feature = "studio")]
pub use read::decode;
pub use write::{encode, encode_sheet};
