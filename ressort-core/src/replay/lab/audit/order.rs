//! What a win has to do, and in which order.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{format, vec::Vec};

use super::super::Milestone;
use super::super::explorer::Quest;
use super::super::goal::Subject;
use super::super::milestone::Near;
use super::super::shrink::shrink_for;
use super::{Auditor, Doubt, TroubleKind};
use crate::replay::Tape;
use crate::sim::{Input, Outcome};

/// The most things that it tries to win without, unasked.
pub(super) const MOST_SHUNNED: usize = 8;

impl Auditor<'_> {
    /// Looks for a win that skips `required`.
    pub(super) fn find_break(&mut self, required: &Milestone) {
        let (start, senses) = (&self.survey.start, &self.survey.senses);
        if required.is_met(start, senses, &required.near(start, senses)) {
            return;
        }
        let (quest, patience) =
            (Quest { shunned: [required.clone()].into(), ..Quest::default() }, 4 * self.patience);
        let search = self.attempt("looking for a sequence break", self.search(quest, 8), patience);
        let Some(win) = search.wins.first() else {
            let doubt = Doubt::Skip(required.clone());
            return self.audit.unsettled.extend((!search.is_dry(patience / 4)).then_some(doubt));
        };
        let senses = &self.survey.senses;
        let judge = |subject: &mut Subject, inputs: &[Input]| {
            let near = required.near(&subject.sim, senses);
            subject.step(inputs);
            let is_spoilt = required.is_met(&subject.sim, senses, &near);
            (is_spoilt || subject.sim.outcome() == Outcome::Won).then_some(!is_spoilt)
        };
        let tape = shrink_for(&self.survey.start, win, &judge, self.executor);
        let (kind, frame) = (TroubleKind::SequenceBreak(required.clone()), tape.len());
        self.survey.wins.push(tape.clone());
        self.report(self.trouble(kind, format!("this wins without `{required}`"), tape, frame));
    }

    /// The names of the spawns that `tape` touches, as it first does.
    fn touched(&self, tape: &Tape) -> Vec<String> {
        let (mut sim, senses, mut names) =
            (self.survey.start.clone(), &self.survey.senses, Vec::new());
        for inputs in tape.steps() {
            let level = sim.level().clone();
            let near = Near::of(&sim, senses, |name| !names.iter().any(|it| it == name));
            sim.step(inputs);
            for name in near.touched(&sim, senses) {
                if !names.iter().any(|it| it == name)
                    && level.placements().any(|it| it.1.name.as_deref() == Some(name))
                {
                    names.push(String::from(name));
                }
            }
        }
        names
    }

    /// Tries to win without each of the first so many things that a win touches, and compares all the wins.
    pub(super) fn find_order(&mut self, shunned: usize) {
        let mut wins = Vec::from_iter(self.survey.wins.iter().map(|it| self.touched(it)));
        for name in wins.first().cloned().unwrap_or_default().iter().take(shunned) {
            if wins.iter().all(|it| it.contains(name)) {
                let quest =
                    Quest { shunned: [Milestone::touching(name)].into(), ..Quest::default() };
                let search = self.attempt(
                    "looking for what is optional",
                    self.search(quest, 200),
                    self.patience / 4,
                );
                wins.extend(search.wins.first().map(|it| self.touched(it)));
            }
        }
        let all = BTreeSet::from_iter(wins.iter().flatten().cloned());
        let (needed, optional): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|name| wins.iter().all(|it| it.contains(name)));
        wins.iter_mut().for_each(|it| it.retain(|name| needed.contains(name)));
        let mut from = 0;
        for end in 1..=needed.len() {
            // A group ends where every win has done the same things.
            let group = |win: &Vec<String>| BTreeSet::from_iter(win[from..end].iter().cloned());
            if wins.iter().all(|it| group(it) == group(&wins[0])) {
                self.audit.order.push(group(&wins[0]).into_iter().collect());
                from = end;
            }
        }
        self.audit.optional = optional;
    }
}
