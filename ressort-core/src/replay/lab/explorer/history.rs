//! The input that led to a snapshot.

use alloc::{sync::Arc, vec::Vec};

use crate::replay::Tape;
use crate::sim::Tick;

/// Snapshots share the input that they have in common, and what none leads from is freed.
#[derive(Clone, Default)]
pub(crate) struct History(Option<(Arc<Leg>, Tick)>);

struct Leg {
    before: History,
    tape: Tape,
}

impl History {
    /// This history, and then all of `tape`.
    pub(crate) fn then(&self, tape: Tape) -> Self {
        let steps = tape.len();
        Self(Some((Arc::new(Leg { before: self.clone(), tape }), steps)))
    }

    /// This history, with only so many steps of its last tape.
    pub(crate) fn cut(&self, steps: Tick) -> Self {
        Self(self.0.as_ref().map(|(leg, _)| (leg.clone(), steps)))
    }

    pub(crate) fn tape(&self) -> Tape {
        let legs: Vec<_> =
            core::iter::successors(self.0.as_ref(), |(leg, _)| leg.before.0.as_ref()).collect();
        legs.iter().rev().flat_map(|(leg, steps)| leg.tape.runs_in(Tick::ZERO..*steps)).collect()
    }
}

impl Drop for Leg {
    /// A long history would overflow the stack if each leg dropped the one before.
    fn drop(&mut self) {
        let mut before = self.before.0.take();
        while let Some(mut leg) = before.and_then(|(leg, _)| Arc::into_inner(leg)) {
            before = leg.before.0.take();
        }
    }
}
