//! Running the batches of a search. Core has no threads, so whoever calls a search lends it some.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::Any;

/// A job panicked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a job panicked: {message}")]
#[non_exhaustive]
pub struct Panicked {
    /// What the panic said.
    pub message: String,
}

impl Panicked {
    /// A panic that said this.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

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

type Output = Box<dyn Any + Send>;

/// Any [`Executor`]. With it, neither a search nor the executor is compiled again for each of the other.
pub(crate) trait Jobs {
    fn run_boxed(
        &self,
        count: usize,
        job: &(dyn Fn(usize) -> Output + Sync),
    ) -> Vec<Result<Output, Panicked>>;
}

impl<E: Executor> Jobs for E {
    fn run_boxed(
        &self,
        count: usize,
        job: &(dyn Fn(usize) -> Output + Sync),
    ) -> Vec<Result<Output, Panicked>> {
        Executor::run(self, count, job)
    }
}

impl dyn Jobs + '_ {
    /// What [`Executor::run`] gives.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        count: usize,
        job: impl Fn(usize) -> T + Sync,
    ) -> Vec<Result<T, Panicked>> {
        let typed = |it: Output| *it.downcast().expect("an executor gives back what its jobs made");
        self.run_boxed(count, &|number| Box::new(job(number)))
            .into_iter()
            .map(|it| it.map(typed))
            .collect()
    }
}
