//! Animated GIF pictures. `decode` needs the feature `studio` too.

#[cfg(feature = "studio")]
mod read;
mod write;

#[cfg(feature = "studio")]
pub use read::decode;
pub use write::{encode, film, write_film};
