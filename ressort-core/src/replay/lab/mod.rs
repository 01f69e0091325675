//! Searching runs, and cutting them down. `docs/replays.md` is the manual.
//!
//! Each search takes an [`Executor`](crate::jobs::Executor), and finds the same thing on any.

mod archive;
mod explorer;
mod goal;
mod hunt;
mod rebase;
mod shrink;
mod solve;
mod trail;

pub use explorer::{Budget, Tally};
pub use goal::Goal;
pub use hunt::{Finding, Hunt, Tactic, hunt};
pub use rebase::{Fit, Rebased, rebase};
pub use shrink::shrink;
pub use solve::{Solution, solve};
