//! PNG pictures.
//!
//! `decode` needs the feature `studio` too, since what it reads goes to the importer.
//!
//! ```
//! use ressort_core::{math::Size, view::Canvas};
//!
//! let bytes = ressort_formats::png::encode(&Canvas::new(Size::new(64, 36)))?;
//! assert!(bytes.starts_with(b"\x89PNG"));
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

mod read;
mod write;

#[cfg(feature = "studio")]
pub use read::decode;
pub use read::decode_rgba;
pub use write::{encode, encode_rgba, encode_sheet};
