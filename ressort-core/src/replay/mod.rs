//! Runs as artifacts: record one, and prove on any machine that it reproduces.

mod driver;
mod recorder;
mod recording;
mod tape;
mod verifier;

pub use driver::{Driver, Idle, Random};
pub use recorder::Recorder;
pub use recording::{Checkpoint, Header, Replay, ReplayError};
pub use tape::Tape;
pub use verifier::{Divergence, Verdict, verify};
