//! Finding the states from which the game goes on and cannot be won.
//!
//! The survey's graph says from which cells a win is known. Each move out of those is a suspect, and a search of its own tries
//! to get back from there. Only when a long one fails is there a finding.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{sync::Arc, vec::Vec};

use super::super::any_sim::{AnySim, played};
use super::super::explorer::{Explorer, Map, Quest, Set, Sight, cell_of, side_by_side};
use super::super::proof::Prover;
use super::super::{Answer, Budget};
use super::cause::Cause;
use super::escape::{Escape, Exits};
use super::trap::{Trap, TrapSort};
use super::{Auditor, Doubt, PROOF, Trouble};
use crate::jobs::Serial;
use crate::replay::Tape;
use crate::sim::{Reading, Sort};

/// How many suspects are tried at once, and how long a first try goes on without finding anything.
const BATCH: usize = 8;
pub(super) const FIRST_TRY: u64 = 6000;
/// Once every sort of move has been tried in so many situations, no more are.
const ENOUGH: u32 = 12;
pub(super) const MOST_TRAPS: usize = 16;

/// A move out of a cell that leads to a win, and into one that is not known to.
struct Suspect {
    entry: u32,
    /// It is the same for the same change, or for a move to the same place, in any situation.
    sort: u64,
}

#[derive(Default)]
pub(super) struct Hunt {
    alive: Arc<Set>,
    /// The spots that some cell of those is in.
    spots: Set,
    /// The cells that are not to be tried again.
    closed: Set,
    tried: Map<u64, u32>,
    pub(super) traps: Vec<Trap>,
    /// If it is there, the way to each suspect that a first try does not get out of goes here, and is not examined.
    pub(super) leads: Option<Vec<Tape>>,
    /// The cell that each of those was found by, and all the cells in them. Of leads, it has the spots.
    entrances: Set,
    trapped: Set,
    /// What each that has been reported comes of.
    causes: BTreeSet<String>,
    pub(super) unsettled: u32,
}

impl Auditor<'_> {
    /// Up to a batch, of the sorts that have been tried least.
    fn suspects(&self, hunt: &mut Hunt) -> Vec<Suspect> {
        let (survey, graph) = (&self.survey, &self.survey.graph);
        let cell = |node: u32| cell_of(graph.key(node));
        let known = (0..graph.len() as u32).filter(|&it| it == 0 || hunt.alive.contains(&cell(it)));
        let is_alive = graph.reaching(known.chain(graph.wins()));
        let mut suspects = Vec::new();
        for (entry, it) in survey
            .owners
            .iter()
            .flatten()
            .map(|&it| (it, &survey.entries[it as usize]))
            .filter(|it| it.1.is_steady)
        {
            if is_alive[it.node as usize] {
                Arc::make_mut(&mut hunt.alive).insert(cell(it.node));
                hunt.spots.insert(it.stand.spot);
            } else if is_alive[it.before as usize] && !hunt.closed.contains(&cell(it.node)) {
                let before = survey.owners[it.before as usize]
                    .map_or(0, |it| survey.entries[it as usize].situation);
                let sort = Some(it.situation.wrapping_sub(before))
                    .filter(|&it| it != 0)
                    .unwrap_or(it.stand.spot);
                suspects.push((hunt.tried.get(&sort).copied().unwrap_or(0), it.frame, entry, sort));
            }
        }
        suspects.sort_unstable();
        let mut sorts = Set::default();
        suspects.retain(|it| it.0 < ENOUGH && sorts.insert(it.3));
        suspects
            .into_iter()
            .take(BATCH)
            .map(|(_, _, entry, sort)| Suspect { entry, sort })
            .collect()
    }

    pub(super) fn exits<'a>(&'a self, hunt: &'a Hunt, is_thorough: bool) -> Exits<'a> {
        let (patience, steps, memory) = match is_thorough {
            true => (self.patience, 16 * self.patience, self.share(1).memory),
            false => (FIRST_TRY, self.patience, self.share(1).memory / BATCH),
        };
        Exits {
            survey: &self.survey,
            alive: &hunt.alive,
            budget: Budget { steps, memory, ..self.budget },
            patience,
            is_thorough,
        }
    }

    pub(super) fn find_dead_ends(&mut self) {
        let mut hunt = Hunt::default();
        self.try_suspects(&mut hunt, self.share(4).steps.min(48 * self.patience));
        if hunt.traps.is_empty() {
            self.ask_a_proof(&hunt);
        }
        self.audit.unsettled.extend(Doubt::of_suspects(hunt.unsettled));
    }

    /// Tries them for about so many `steps`.
    pub(super) fn try_suspects(&mut self, hunt: &mut Hunt, steps: u64) {
        let end = self.audit.coverage.tally.steps + steps;
        loop {
            let suspects = self.suspects(hunt);
            let is_untried = |it: &Suspect| !hunt.tried.contains_key(&it.sort);
            if suspects.is_empty()
                || self.audit.coverage.tally.steps >= end
                || hunt.traps.len() >= MOST_TRAPS
            {
                hunt.unsettled += suspects.iter().filter(|it| is_untried(it)).count() as u32;
                break;
            }
            let (exits, survey) = (self.exits(hunt, false), &self.survey);
            let tries = self.executor.run(suspects.len(), |job| {
                exits.escape(&survey.recall(suspects[job].entry), &Serial)
            });
            for (suspect, first) in suspects.iter().zip(tries) {
                let cell = cell_of(
                    self.survey.graph.key(self.survey.entries[suspect.entry as usize].node),
                );
                *hunt.tried.entry(suspect.sort).or_default() += 1;
                hunt.closed.insert(cell);
                let Ok(first) = first else {
                    hunt.unsettled += 1;
                    continue;
                };
                self.spend("looking for dead ends", first.steps + 1000);
                let last = if first.is_out {
                    first
                } else if let Some(leads) = &mut hunt.leads {
                    let own = &self.survey.entries[suspect.entry as usize];
                    if (first.goes_on || !first.is_dry) && !hunt.trapped.contains(&own.stand.spot) {
                        leads.push(own.history.tape());
                        hunt.trapped.extend(first.stands.keys());
                    }
                    first
                } else {
                    let (survey, own) =
                        (&self.survey, &self.survey.entries[suspect.entry as usize]);
                    let states =
                        [survey.owners[own.before as usize].unwrap_or_default(), suspect.entry]
                            .map(|it| survey.recall(it));
                    self.examine(hunt, states.each_ref(), &own.history.tape(), first)
                };
                match last.is_out {
                    true => {
                        Arc::make_mut(&mut hunt.alive).extend(last.cells.into_iter().chain([cell]))
                    }
                    false => hunt.closed.extend(last.cells),
                }
            }
        }
    }

    /// A survey takes states that look alike for one, and so can miss a trap. In a small level a proof finds that.
    fn ask_a_proof(&mut self, hunt: &Hunt) {
        let budget = Budget { steps: PROOF, ..self.share(1) };
        let proof = Prover::finished(&self.survey.start, budget, self.executor);
        self.spend("proving", proof.steps);
        // It takes no cell to lead to a win.
        let strict = Hunt::default();
        for tape in proof.pitfalls(ENOUGH as usize) {
            let sim = played(&self.survey.start, &tape);
            let lacks_lives =
                |loss: &Tape| self.exits(hunt, false).lacks_only_lives(&sim, loss, self.executor);
            let stuck = |is_thorough| {
                let escape = self.exits(&strict, is_thorough).escape(&sim, self.executor);
                (escape.goes_on && !escape.loss.as_ref().is_some_and(lacks_lives)).then_some(escape)
            };
            if let Some(escape) = stuck(false).and_then(|_| stuck(true)) {
                let (trouble, _) =
                    self.dead_end(&strict, tape, &TrapSort::State(Vec::new()), &escape);
                return self.report(trouble);
            }
        }
    }

    /// A way back may be harder to find than a win, which has been found once.
    pub(super) fn wins_from(&mut self, sim: &AnySim) -> bool {
        let budget = Budget { steps: self.share(4).steps.min(3 * self.effort), ..self.share(1) };
        let quest = Quest { bounds: self.survey.quest.bounds.clone(), ..Quest::default() };
        let mut search = Explorer::new(sim, quest, budget);
        search.run(self.executor, |_| false);
        self.spend("trying to win from there", search.tally.steps);
        !search.wins.is_empty()
    }

    fn sight(&self, sim: &AnySim) -> Sight {
        self.survey.senses.see(sim, &mut Reading::default(), None)
    }

    /// Tries hard to get out of what a `first` try could not, and reports it if it is a new trap. `tape` leads to `sim`, by way of
    /// `parent`. It returns the last try.
    pub(super) fn examine(
        &mut self,
        hunt: &mut Hunt,
        [parent, sim]: [&AnySim; 2],
        tape: &Tape,
        first: Escape,
    ) -> Escape {
        let (before, now, survey) = (self.sight(parent), self.sight(sim), &self.survey);
        let (cell, home) = (now.cell(), survey.senses.stand(&survey.start).spot);
        let changes = side_by_side(&before.facts, &now.facts)
            .filter(|it| it[0].map_or(0, |it| it.atom) != it[1].map_or(0, |it| it.atom));
        let mut changes = Vec::from_iter(
            changes
                .filter_map(|[old, new]| Some((new.or(old)?.value, new.map_or(0, |it| it.atom)))),
        );
        // Two doors that each take a key are two traps.
        let is_thing = |sort: Sort| matches!(sort, Sort::Mark | Sort::Place { .. });
        if changes.iter().any(|it| is_thing(it.0.sort)) {
            changes.retain(|it| is_thing(it.0.sort));
        }
        let slots = Vec::from_iter(changes.iter().map(|it| it.0.slot));
        let trap_of = |escape: &Escape, alive: &Set| {
            Trap::of(escape, alive, [home, before.stand.spot], &slots)
        };
        let is_settled = |auditor: &Self, hunt: &Hunt, escape: &Escape| {
            let lacks_lives =
                |loss| auditor.exits(hunt, false).lacks_only_lives(sim, loss, auditor.executor);
            let trap = trap_of(escape, &hunt.spots);
            let is_known = hunt.traps.iter().any(|it| it.is(&trap))
                || hunt.trapped.contains(&cell)
                || escape.cells.iter().any(|it| hunt.entrances.contains(it));
            escape.is_dry && !escape.goes_on
                || is_known
                || escape.loss.as_ref().is_some_and(lacks_lives)
        };
        if is_settled(self, hunt, &first) {
            return first;
        }
        let last = self.exits(hunt, true).escape(sim, self.executor);
        self.spend("trying to get out", last.steps);
        if last.is_out || is_settled(self, hunt, &last) {
            return last;
        } else if !last.is_dry {
            hunt.unsettled += 1;
            return last;
        }
        if self.wins_from(sim) {
            return Escape { is_out: true, cells: Vec::new(), ..last };
        }

        let trap = trap_of(&last, &hunt.spots);
        let atoms = Vec::from_iter(
            changes
                .iter()
                .filter(|_| matches!(trap.sort, TrapSort::State(_)))
                .map(|it| (it.0.slot, it.1)),
        );
        let tape = self.shortest_way_in(hunt, tape, &now, &atoms);
        let budget = Budget { steps: PROOF, ..self.share(1) };
        let proof =
            Prover::finished(&played(&self.survey.start, &tape), budget, self.executor).winnable();
        if proof != Answer::Yes {
            let (trouble, cause) = self.dead_end(hunt, tape, &trap.sort, &last);
            // A changed number is often only what a known trap leads to.
            let is_new = |it: Cause| {
                (it.is_thing || !hunt.traps.iter().any(|it| it.is_where(&trap)))
                    && hunt.causes.insert(it.subject)
            };
            if cause.is_none_or(is_new) {
                self.report(Trouble { is_proved: proof == Answer::No, ..trouble });
            }
            hunt.traps.push(trap);
            hunt.entrances.insert(cell);
            hunt.trapped.extend(&last.cells);
        }
        last
    }
}
