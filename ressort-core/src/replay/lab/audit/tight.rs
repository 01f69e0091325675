//! Finding that no win is forgiving.
//!
//! A careful search keeps a place only if the way there still works with each change of input moved by a few frames. Where it
//! runs dry and a less careful one wins, the level is tight.

use alloc::format;
use core::ops::Range;

use super::super::any_sim::AnySim;
use super::super::explorer::{Explorer, Quest, Stretch};
use super::super::goal::Subject;
use super::super::shrink::shrink_for;
use super::{Auditor, Doubt, Trouble, TroubleKind};
use crate::replay::Tape;
use crate::sim::{Input, Reading, Tick};

pub(super) const STAGE: &str = "looking for a forgiving win";

/// The part of a `tape` from `start` by which it gets beyond all that a `careful` search could: from its last footing within that, to its next.
pub(super) fn barrier(start: &AnySim, tape: &Tape, careful: &Explorer) -> Range<Tick> {
    let (mut sim, mut frames) = (start.clone(), Tick::ZERO..tape.len());
    for (frame, inputs) in (1..).map(Tick).zip(tape.steps()) {
        sim.step(inputs);
        let stand = careful.senses.stand(&sim);
        if !stand.is_airborne && careful.squares.contains_key(&(stand.room, stand.square)) {
            frames = frame..tape.len();
        } else if !stand.is_airborne {
            frames.end = frames.end.min(frame);
        }
    }
    frames
}

impl Auditor<'_> {
    fn try_carefully(&mut self, tolerance: u32, patience: u64) -> Explorer {
        self.attempt(STAGE, self.search(Quest { tolerance, ..Quest::default() }, 4), patience)
    }

    pub(super) fn find_tight_input(&mut self, tolerance: u32) {
        let start = &self.survey.start;
        // A game of turns waits for its player.
        if tolerance <= 1 || !start.moves().is_empty() {
            return;
        }
        // In a puzzle, most of the work is to know what to do.
        let mut steered = self.search(Quest { tolerance, ..Quest::default() }, 8);
        steered.senses.steer_by(start, &self.survey.wins[0]);
        if !self.attempt(STAGE, steered, self.patience).wins.is_empty() {
            return;
        }
        let patience = 6 * self.patience;
        let careful = self.try_carefully(tolerance, patience);
        if !careful.wins.is_empty() {
            return;
        } else if !careful.is_dry(patience) {
            return self.audit.unsettled.push(Doubt::Forgiveness);
        }
        let (mut best, mut window, mut too_wide) = (self.survey.wins[0].clone(), 1, tolerance);
        while too_wide - window > 1 {
            let middle = window.midpoint(too_wide);
            match self.try_carefully(middle, patience / 2).wins.first() {
                Some(win) => (best, window) = (win.clone(), middle),
                None => too_wide = middle,
            }
        }
        let judge = |subject: &mut Subject, inputs: &[Input]| {
            subject.step(inputs);
            self.survey.is_won(&subject.sim).then_some(true)
        };
        let tape = shrink_for(&self.survey.start, &best, &judge, self.executor);
        let detail = format!(
            "the most forgiving win has a window of {window} here, in frames, where {tolerance} are wanted"
        );
        let frame = self.tight_frame(&tape, &careful, tolerance);
        self.report(Trouble {
            is_proved: false,
            ..self.trouble(TroubleKind::TightInput(window), detail, tape, frame)
        });
    }

    /// The frame of the tight change of input by which `tape` gets beyond all that a `careful` search could.
    fn tight_frame(&self, tape: &Tape, careful: &Explorer, tolerance: u32) -> Tick {
        let (senses, Range { start: footing, end }) =
            (&self.survey.senses, barrier(&self.survey.start, tape, careful));
        let until = |frame: Tick| self.survey.at(tape, frame);
        let (first, sight) =
            (footing - Tick(30), senses.see(&until(end), &mut Reading::default(), None));
        let mut stretch = Stretch::new(
            senses,
            until(first),
            tape.runs_in(first..end),
            (end < tape.len()).then_some(&sight),
        );
        stretch.tightest(tolerance).map_or(footing, |it| first + it.0)
    }
}
