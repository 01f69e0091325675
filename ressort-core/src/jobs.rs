//! Running the batches of a search. Core has no threads, so whoever calls a search lends it some.

use alloc::{string::String, vec::Vec};

/// A job panicked, with this message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a job panicked: {0}")]
pub struct Panicked(pub String);

/// Something that runs pure jobs. Results come in job order, so a search finds the same thing
/// however many threads it has.
pub trait Executor {
    /// The results of `job(0)` to `job(count - 1)`.
    fn run<T: Send>(
        &self,
        count: usize,
        job: impl Fn(usize) -> T + Sync,
    ) -> Vec<Result<T, Panicked>>;
}

/// Runs jobs one after the other. A panic is not caught.
#[derive(Clone, Copy, Debug, Default)]
pub struct Serial;

impl Executor for Serial {
    fn run<T: Send>(
        &self,
        count: usize,
        job: impl Fn(usize) -> T + Sync,
    ) -> Vec<Result<T, Panicked>> {
        (0..count).map(|number| Ok(job(number))).collect()
    }
}
