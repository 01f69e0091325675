//! Runs as artifacts: record one, and prove on any machine that it reproduces.

mod driver;
pub mod lab;
mod recorder;
mod recording;
mod tape;
mod timeline;
mod trace;
mod verifier;

pub use driver::{Driver, Idle, Random};
pub use recorder::Recorder;
pub use recording::{Checkpoint, Header, Replay, ReplayError};
pub use tape::Tape;
pub use timeline::Timeline;
pub use trace::{Change, Difference, Label, Parting, Trace, synctest};
pub use verifier::{Divergence, Verdict, verify};
