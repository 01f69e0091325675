//! What all the text formats share: encodings, lines, directives and values.

mod decode;
mod directive;
mod format;
mod lexer;
mod lines;
mod spell;
mod value;

pub(crate) use decode::check_length;
pub use decode::{MAX_FILE_BYTES, decode, decode_unfinished};
pub(crate) use directive::Directive;
pub(crate) use format::Format;
pub(crate) use lexer::{blanks, is_blank};
pub(crate) use lines::{Line, lines};
pub(crate) use spell::{Quoted, Writer};
pub(crate) use value::{Item, Value, hex};
