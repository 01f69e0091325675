//! What all the text formats share: encodings, lines, directives and values.

mod art;
mod decode;
mod directive;
mod format;
#[cfg(feature = "json")]
mod json;
mod lexer;
mod lines;
mod spell;
mod value;

pub(crate) use art::{color, zone};
pub(crate) use decode::check_length;
pub use decode::{MAX_FILE_BYTES, decode, decode_unfinished};
pub(crate) use directive::Directive;
pub(crate) use format::Format;
#[cfg(feature = "json")]
pub(crate) use json::from_json;
pub(crate) use lexer::{blanks, is_blank};
pub(crate) use lines::{Line, check_indents, lines};
pub(crate) use spell::{Quoted, Writer, name_of};
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) use value::is_decimal;
pub(crate) use value::{Item, Value, hex};
#[cfg(feature = "tiled")]
pub(crate) use {json::from_plain_json, json::plain_json, lines::place_after};
