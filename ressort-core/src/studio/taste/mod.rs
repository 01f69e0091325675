//! Asking a person which of two motions is better, and learning from the answers.
//! `docs/motion.md` explains the loop.

mod ask;
mod booth;
mod fit;
mod judgement;
mod style;

pub use ask::{Question, Survey};
pub use booth::Booth;
pub use fit::{Confidence, Reading, Taste, Warning};
pub use judgement::{Answer, Candidate, Flaw, Judgement, Judgements, Tally, Voter};
pub use style::{Features, Style, Trait};
