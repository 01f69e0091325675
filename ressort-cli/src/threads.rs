//! An executor on real threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use ressort_core::jobs::{Executor, Panicked};

/// Runs each batch on this many threads. A job that panics spoils only its own result.
#[derive(Clone, Copy, Debug)]
pub struct Threads(pub NonZeroUsize);

impl Default for Threads {
    /// One for each core.
    fn default() -> Self {
        Self(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

/// Runs `work`, and catches a panic without the message that it prints. A search may meet one panic a
/// million times, and has its own way to report it. Panics elsewhere print as before.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
    thread_local!(static IS_HUSHED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !IS_HUSHED.get() {
                print(panic);
            }
        }));
    });
    let before = IS_HUSHED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_HUSHED.set(before);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Panicked::new(text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message"))
    })
}

impl Executor for Threads {
    fn run<T: Send>(
        &self,
        count: usize,
        job: impl Fn(usize) -> T + Sync,
    ) -> Vec<Result<T, Panicked>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(count)));
        let work = || {
            for number in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&number| number < count)
            {
                let result = catch(|| job(number));
                results.lock().unwrap_or_else(PoisonError::into_inner).push((number, result));
            }
        };
        std::thread::scope(|scope| {
            // If the system gives no more threads, those that there are do all the work.
            (1..self.0.get().min(count))
                .for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
