//! Asking the engine whether a position can still be won, and how.

use alloc::{boxed::Box, vec::Vec};

use ressort_core::jobs::Serial;
use ressort_core::prelude::*;
use ressort_core::replay::Driver;
use ressort_core::replay::lab::{Answer, Search};

use crate::controls::WAYS;
use crate::{Depot, Level};

/// The steps that it searches in one frame, which take a few milliseconds.
const SLICE: u64 = 40_000;

/// What is known of one position.
pub(crate) enum Advice {
    Thinking(Box<Search<Depot>>),
    /// The presses of a shortest win, the last one first.
    Way(Vec<Buttons>),
    Lost,
    /// It has too many states.
    Unknown,
}

impl Advice {
    /// It looks no further than the level that is being played.
    pub(crate) fn on(sim: &Sim<Depot>) -> Self {
        let scene = Level::scene("position", &[sim.game().position(sim.world().scene())]);
        let start = scene.and_then(|scene| Sim::new(&scene, Seed(0)));
        start.map_or(Self::Unknown, |start| Self::Thinking(Box::new(Search::to_prove(&start))))
    }

    /// Does a frame's worth of work, and returns whether that has settled it.
    pub(crate) fn think(&mut self) -> bool {
        let Self::Thinking(search) = self else { return false };
        let (enough, mut goes_on) = (search.tally().steps + SLICE, true);
        for _ in 0..16 {
            goes_on = search.run(enough.saturating_sub(search.tally().steps), &Serial);
            if !goes_on || search.tally().steps >= enough {
                break;
            }
        }
        *self = match (search.win(), search.winnable()) {
            (Some(tape), _) => {
                let mut presses =
                    Vec::from_iter(tape.steps().filter_map(|it| Some(it.first()?.buttons)));
                presses.reverse();
                Self::Way(presses)
            }
            (_, Answer::No) => Self::Lost,
            _ if goes_on => return false,
            _ => Self::Unknown,
        };
        true
    }
}

/// Plays each level by a shortest way, at a pace to watch.
#[derive(Default)]
pub(crate) struct Bot(Option<Advice>);

impl Driver<Depot> for Bot {
    fn drive(&mut self, sim: &Sim<Depot>) -> Inputs {
        const PACE: u32 = 10;
        const PAUSE: u32 = 90;
        if sim.game().astray == 0 {
            self.0 = None;
            return if sim.played().0.is_multiple_of(PAUSE) {
                WAYS[0].into()
            } else {
                Inputs::IDLE
            };
        }
        let advice = self.0.get_or_insert_with(|| Advice::on(sim));
        advice.think();
        match advice {
            Advice::Way(presses) if sim.played().0 % PACE == PACE / 2 => {
                presses.pop().map_or(Inputs::IDLE, Inputs::from)
            }
            _ => Inputs::IDLE,
        }
    }
}
