//! Readers and writers for ressort's files. `docs/formats.md` is their reference.
//!
//! A game needs [`rml`] for its scenes, [`art`] for their pictures, [`rr`] for replays, [`save`] for saves, and [`sprites!`] and `sounds!` to embed its art.
//!
//! Each format is a module. A text format has `parse` and `write`, and a binary one `decode` and `encode`;
//! a few go only one way. Readers take ordinary spellings and refuse the rest with a
//! [`Diagnostic`](ressort_core::Diagnostic). Writers are canonical, and `parse(write(x)) == x`.
//!
//! ```
//! use ressort_formats::rml;
//!
//! let scene = rml::parse("SCENE name = yard   ; spelled loosely\r\ntiles\r\n#..#\r\nend")?;
//! assert_eq!(rml::parse(&rml::write(&scene))?, scene);
//!
//! let error = rml::parse("scene gravty=1900").unwrap_err();
//! assert_eq!(error.to_string(), "1:7: unknown key `gravty`; did you mean `gravity`?");
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```
//!
//! The text formats and [`rrz`] need only `alloc`. Features add the rest:
//!
//! | feature | adds | needs std |
//! |---|---|---|
//! | `ase` | `ase`, for Aseprite's own files, and `embed_assets`, for a `build.rs` | yes |
//! | `assets` | `Assets`, a game's whole folder of rooms, sprites and sounds | yes |
//! | `audio`, `ogg`, `wav` | `sfx` and `sounds!`; `ogg`; `wav` | the last two do |
//! | `files` | `files`; with `json`, `Console` | yes |
//! | `gif`, `png` | `gif`; `png` and `palette` | yes |
//! | `json` | `grid` and `report` | no |
//! | `ldtk`, `tiled` | `maps` | `tiled` does |
//! | `studio` | with `png` or `gif`, its `decode`; with `json`, `aseprite` | no |

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]
#![cfg_attr(not(feature = "frontend"), allow(unreachable_pub, reason = "`frontend` exports them"))]

extern crate alloc;
#[cfg(any(
    feature = "files",
    feature = "gif",
    feature = "ogg",
    feature = "png",
    feature = "tiled",
    feature = "wav"
))]
extern crate std;

pub mod art;
#[cfg(feature = "ase")]
pub mod ase;
#[cfg(all(feature = "json", feature = "studio"))]
pub mod aseprite;
#[cfg(feature = "assets")]
mod assets;
mod attached;
#[cfg(feature = "ase")]
mod build_script;
#[cfg(all(feature = "files", feature = "json"))]
mod console;
pub mod directional;
pub mod embedded;
mod failure;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "gif")]
pub mod gif;
#[cfg(feature = "json")]
pub mod grid;
pub mod ini;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub mod maps;
pub mod mot;
#[cfg(feature = "ogg")]
pub mod ogg;
#[cfg(feature = "png")]
pub mod palette;
#[cfg(feature = "png")]
pub mod png;
#[cfg(feature = "json")]
pub mod report;
pub mod rig;
pub mod rml;
pub mod rr;
pub mod rrz;
pub mod rust;
pub mod save;
pub mod settings;
#[cfg(feature = "audio")]
pub mod sfx;
pub mod sil;
#[cfg(any(feature = "ase", all(feature = "json", feature = "studio")))]
mod slices;
pub mod spr;
mod text;
pub mod trace;
#[cfg(feature = "wav")]
pub mod wav;

// What only our own programs need. It is no part of the API.
#[doc(hidden)]
pub mod anm;
#[doc(hidden)]
pub mod ansi;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod ask;
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub mod frontend;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod pref;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod proj;
#[cfg(all(feature = "json", feature = "studio"))]
#[doc(hidden)]
pub mod taste;

#[cfg(feature = "assets")]
pub use assets::Assets;
#[cfg(feature = "ase")]
pub use build_script::embed_assets;
#[cfg(all(feature = "files", feature = "json"))]
pub use console::Console;
pub use failure::{Failure, Status};
pub use ressort_core;
pub use text::{MAX_FILE_BYTES, decode, decode_unfinished};
