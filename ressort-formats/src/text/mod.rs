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
#[cfg(feature = "tiled")]
pub(crate) use lines::place_after;
pub(crate) use lines::{Line, check_indents, lines};
pub(crate) use spell::{Quoted, Writer, name_of};
pub(crate) use value::{Item, Value, hex};
