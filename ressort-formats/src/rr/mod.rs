//! `.rr`: a replay.

mod keys;
mod read;
mod write;

pub use keys::{parse_keys, write_keys};
pub use read::{ReadError, parse, parse_for};
pub use write::{Scribe, write};

/// What stands before each line of an attached file.
const ATTACHED: char = '|';
/// The version of the engine's rules that a header with no `engine` means.
const FIRST_ENGINE: u16 = 1;
