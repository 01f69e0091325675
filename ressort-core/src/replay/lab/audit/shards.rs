//! Splitting an audit, and putting its parts together.

use alloc::{format, vec::Vec};

use super::super::Answer;
use super::super::any_sim::erased;
use super::notes::Square;
use super::{Auditor, Checks, Doubt, Notes, Trouble};
use crate::replay::Tape;
use crate::sim::{Game, Sim};
use crate::{Diagnostic, state};

/// Which part of its work an [`audit`](super::audit) does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Share {
    /// All of it.
    #[default]
    All,
    /// What every shard would otherwise do for itself. It gives [`Notes`] for them to start from, and no verdict.
    Plan,
    /// One part in so many. It gives [`Notes`] to [merge](Checks::merge), and no verdict.
    Shard {
        /// Which, from 1.
        number: u32,
        /// How many there are.
        of: u32,
    },
    /// What is left once the shards have been [merged](Checks::merge).
    Merge,
}

state! {
    /// All that an audit with one seed has found.
    #[derive(Clone, Debug)]
    pub(super) struct Seeded {
        winnable: Answer,
        wins: Vec<Tape>,
        troubles: Vec<Trouble>,
        squares: Vec<Square>,
        cells: u64,
        unsettled: Vec<Doubt>,
    }
}

impl Seeded {
    pub(super) fn of(Auditor { survey, audit, .. }: &Auditor<'_>) -> Self {
        Self {
            winnable: audit.winnable,
            wins: survey.wins.clone(),
            troubles: audit.troubles.clone(),
            squares: survey.squares.values().map(Square::of).collect(),
            cells: survey.tally.cells,
            unsettled: audit.unsettled.clone(),
        }
    }
}

impl Checks {
    /// Adds the notes of one `shard` of the audit from `start`, and has the audit do only what is then left. One that it has already
    /// changes nothing. Set all else first. The caller has to see that the same program made them.
    ///
    /// # Errors
    /// If they are no shard's, or are of another level, other checks or another split.
    pub fn merge<G: Game>(&mut self, start: &Sim<G>, shard: Notes) -> Result<(), Diagnostic> {
        let (own, again) =
            (Notes::blank(&erased(start), self), "run it again, as the others were run");
        if shard.shards.is_empty() {
            return Err(Diagnostic::new("these notes are no shard's", "give what `--shard` wrote"));
        } else if shard.start != own.start || shard.rooms != own.rooms {
            return Err(Diagnostic::new("this shard is of another level", again));
        } else if shard.terms != own.terms {
            let fix = "give the shards and the merge the same --requires, --tolerance and seeds";
            return Err(Diagnostic::new("this shard was held to other checks", fix));
        } else if self.share != Share::Merge {
            (self.notes, self.share) = (shard, Share::Merge);
            return Ok(());
        }
        let (all, plan) = (&mut self.notes, |it: &Notes| it.record.as_ref().map(|it| it.plan));
        if shard.shard_count != all.shard_count {
            let problem = format!(
                "this shard is one of {}, and not of {}",
                shard.shard_count, all.shard_count
            );
            return Err(Diagnostic::new(problem, again));
        } else if plan(&shard) != plan(all) {
            return Err(Diagnostic::new(
                "this shard started from other notes, or had other limits",
                again,
            ));
        }
        if let Err(gap) = all.shards.binary_search(&shard.shards[0]) {
            all.shards.insert(gap, shard.shards[0]);
            all.steps = all.steps.saturating_add(shard.steps);
            let gap = gap.min(all.seeded.len());
            all.seeded.splice(gap..gap, shard.seeded);
            all.record.iter_mut().zip(shard.record).for_each(|(all, own)| all.take_in(own));
        }
        Ok(())
    }
}

impl Auditor<'_> {
    /// Reports what audits with different seeds have found, each thing once.
    pub(super) fn gather(&mut self, all: &[Seeded]) {
        self.survey.senses = self.new_senses();
        for own in all {
            let known = self.audit.troubles.clone();
            let news = own.troubles.iter().filter(|it| !known.iter().any(|old| old.is_like(it)));
            news.for_each(|it| self.report(it.clone()));
            self.cover(&own.squares);
            self.survey.wins.extend(own.wins.iter().cloned());
            self.survey.tally.cells = self.survey.tally.cells.max(own.cells);
            if own.winnable != Answer::Unknown {
                self.audit.winnable = own.winnable;
            }
        }
        // What one has settled is settled.
        let won = Vec::from_iter(all.iter().filter(|it| it.winnable == Answer::Yes));
        let is_open =
            |doubt: &&Doubt| won.iter().all(|own| own.unsettled.iter().any(|it| it.is_like(doubt)));
        self.audit
            .unsettled
            .extend(won.first().into_iter().flat_map(|it| &it.unsettled).filter(is_open).cloned());
        self.survey.wins.sort_by_key(Tape::len);
        self.find_order(0);
    }

    /// Says which shards have been `merged`, and counts their steps.
    pub(super) fn count_shards(&mut self, merged: &Notes) {
        let (count, had) = (merged.shard_count, merged.shards.len() as u32);
        if had < count {
            self.audit.unsettled.push(Doubt::Shards { had, of: count });
        }
        self.audit.shards.clone_from(&merged.shards);
        self.spend("merging", merged.steps);
    }
}
