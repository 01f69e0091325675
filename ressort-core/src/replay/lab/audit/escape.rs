//! Trying to get from one state back to where the level can be won.

use alloc::collections::BTreeMap;
use alloc::{string::String, sync::Arc, vec::Vec};

use super::super::Budget;
use super::super::any_sim::{AnySim, played};
use super::super::explorer::{Aim, Explorer, History, Quest, Set, Stand, cell_of};
use super::super::graft::{fields, graft};
use crate::jobs::{Jobs, Serial};
use crate::math::{Fx, Rng};
use crate::replay::Tape;
use crate::sim::{Inputs, Outcome, Tick};

/// A run that is lost within this long, whatever is pressed, does not go on.
const LINGERING: Tick = Tick::seconds(15);

/// How long a thorough try waits with no input, for a clock that ends a life or opens a way.
const LONG_WAIT: Tick = Tick::seconds(600);

/// How many of a state's numbers are given back, one at a time, to see what it lacks.
const MOST_COUNTS: usize = 48;

/// Whether some input keeps the run from `from` going for a while. It tries doing nothing first.
fn lasts(from: AnySim, until: Tick, rng: &mut Rng) -> bool {
    const TRIES: u32 = 150;
    const HOLD: u32 = 30;
    let (mut way, mut inputs) = (Vec::from([from]), Inputs::IDLE);
    for _ in 0..TRIES {
        let Some(mut sim) = way.last().cloned() else { break };
        for _ in 0..HOLD {
            if sim.outcome() == Outcome::Running {
                sim.step(&inputs);
            }
        }
        if sim.outcome() != Outcome::Running {
            way.truncate(way.len().saturating_sub(rng.below(3) as usize).max(1));
            inputs = sim.mash(rng);
        } else if sim.frame() >= until {
            return true;
        } else {
            way.push(sim);
        }
    }
    false
}

/// Has `search` begin from its start, and also from where a long wait there leads.
fn wait(search: &mut Explorer) {
    const MOST_PLANTED: usize = 8;
    let (mut sim, mut spots) = (search.start.clone(), Vec::new());
    let players = sim.controls().player_count();
    for steps in (0..=LONG_WAIT.0).map(Tick) {
        let (stand, idle) =
            (search.senses.stand(&sim), || Tape::from_iter([(steps, &Inputs::IDLE[..players])]));
        if sim.outcome() != Outcome::Running {
            search.loss = (sim.outcome() == Outcome::Lost).then(idle);
            search.wins.extend((sim.outcome() == Outcome::Won).then(idle));
            break;
        }
        let is_new =
            !stand.is_airborne && !spots.contains(&stand.spot) && spots.len() < MOST_PLANTED;
        if is_new || steps == Tick::ZERO || steps == LONG_WAIT {
            spots.push(stand.spot);
            search.plant(&sim, History::default().then(idle()));
        }
        sim.step(&[]);
    }
}

pub(super) struct Escape {
    pub(super) is_out: bool,
    /// It stopped because there was nothing more to find.
    pub(super) is_dry: bool,
    pub(super) steps: u64,
    /// The steady cells that lead out, or else all that it was in.
    pub(super) cells: Vec<u64>,
    /// Where the hero stood, by spot.
    pub(super) stands: BTreeMap<u64, Stand>,
    pub(super) loss: Option<Tape>,
    /// Some run from there lasts.
    pub(super) goes_on: bool,
}

/// What an escape needs.
pub(super) struct Exits<'a> {
    pub(super) survey: &'a Explorer,
    /// The steady cells from which a win is known.
    pub(super) alive: &'a Arc<Set>,
    pub(super) budget: Budget,
    pub(super) patience: u64,
    /// It tries a long wait too, and the input of a known win.
    pub(super) is_thorough: bool,
}

impl Exits<'_> {
    pub(super) fn escape(&self, from: &AnySim, executor: &dyn Jobs) -> Escape {
        let quest = Quest { aim: Aim::Cells(self.alive.clone()), ..Quest::default() };
        let mut search = self.survey.sibling(from, quest, self.budget);
        if self.is_thorough {
            wait(&mut search);
            self.survey
                .wins
                .first()
                .into_iter()
                .for_each(|win| search.guide_by(&self.survey.start, win));
        }
        // A larger place takes longer to go over.
        let is_dry = |it: &Explorer| it.is_dry(self.patience + 20 * it.squares.len() as u64);
        search.run(executor, is_dry);
        let is_out = !search.wins.is_empty();

        let leads_out = if is_out { search.alive() } else { Vec::new() };
        let steady = search
            .entries
            .iter()
            .filter(|it| it.is_steady && (!is_out || leads_out[it.node as usize]));
        let (until, mut rng) = (from.frame() + LINGERING, Rng::new(self.budget.seed));
        let lasts = |entry: usize| lasts(search.recall(entry as u32), until, &mut rng);
        let count = search.entries.len();
        Escape {
            is_out,
            is_dry: is_dry(&search),
            steps: search.tally.steps,
            cells: steady.map(|it| cell_of(search.graph.key(it.node))).collect(),
            stands: search
                .entries
                .iter()
                .filter(|it| !it.stand.is_airborne)
                .map(|it| (it.stand.spot, it.stand))
                .collect(),
            goes_on: !is_out && (0..count).step_by(count / 24 + 1).any(lasts),
            loss: search.loss,
        }
    }

    /// `sim` with these counts given back, unless that moves the hero.
    fn refilled(&self, sim: &AnySim, counts: &[(String, String)]) -> Option<AnySim> {
        let (paths, at) = (Vec::from_iter(counts.iter().map(|it| it.0.clone())), |sim: &AnySim| {
            self.survey.senses.stand(sim).at
        });
        graft(sim, counts, &paths).filter(|it| at(it) == at(sim))
    }

    /// Whether `sim` would get out with all the lives, the health or the time that the run began with. Those are the counts
    /// that, once they are given back, have the input of its `loss` go the same way and not lose.
    pub(super) fn lacks_only_lives(&self, sim: &AnySim, loss: &Tape, executor: &dyn Jobs) -> bool {
        let (first, own) = (fields(&self.survey.start), BTreeMap::from_iter(fields(sim)));
        let changed = Vec::from_iter(
            first
                .into_iter()
                .filter(|(path, was)| {
                    is_count(path, was) && own.get(path).is_some_and(|it| it != was)
                })
                .take(MOST_COUNTS),
        );
        let way: Tape = loss.runs_in(Tick::ZERO..Tick(loss.len().0 / 2)).collect();
        let place = |sim: &AnySim| self.survey.senses.stand(&played(sim, &way)).spot;
        // Where no hero shows which way a run goes, each button has to do to the count what it did.
        let (has_hero, buttons) = (self.survey.squares.len() > 1, sim.controls().buttons());
        let tries = Vec::from_iter(
            buttons
                .iter()
                .map(|it| Tape::from_iter([(Tick(1), &[it.button.into()][..])]))
                .chain([loss.clone()]),
        );
        let falls = |sim: &AnySim, path: &str| {
            Vec::from_iter(
                tries.iter().map(|it| Some(count(sim, path)? - count(&played(sim, it), path)?)),
            )
        };
        // A state that no run has may make the game panic, which says nothing.
        let verdicts = executor.run(changed.len(), |job| {
            self.refilled(sim, &changed[job..=job]).is_some_and(|it| {
                let path = &changed[job].0;
                let is_alike = if has_hero {
                    place(&it) == place(sim)
                } else {
                    falls(&it, path) == falls(sim, path)
                };
                is_alike && played(&it, loss).outcome() != Outcome::Lost
            })
        });
        let vital = Vec::from_iter(
            changed.into_iter().zip(verdicts).filter(|it| it.1 == Ok(true)).map(|it| it.0),
        );
        !vital.is_empty()
            && executor.run(1, |_| self.gets_out_with(sim, &vital)).contains(&Ok(true))
    }

    fn gets_out_with(&self, sim: &AnySim, counts: &[(String, String)]) -> bool {
        self.refilled(sim, counts).is_some_and(|it| self.escape(&it, &Serial).is_out)
    }

    /// The name of a count, such as fuel, with which `sim` would get out if it had as much as in one of the `earlier` states.
    pub(super) fn lack(
        &self,
        sim: &AnySim,
        earlier: [&AnySim; 2],
        executor: &dyn Jobs,
    ) -> Option<String> {
        let (own, number) =
            (BTreeMap::from_iter(fields(sim)), |words: &String| words.parse::<Fx>().ok());
        let is_spent = |(path, was): &(String, String)| {
            is_count(path, was) && own.get(path).is_some_and(|it| number(it) < number(was))
        };
        let spent =
            Vec::from_iter(earlier.into_iter().flat_map(fields).filter(is_spent).take(MOST_COUNTS));
        let verdicts = executor.run(spent.len(), |job| self.gets_out_with(sim, &spent[job..=job]));
        let (path, _) = &spent[verdicts.iter().position(|it| *it == Ok(true))?];
        path.rsplit('.').next().map(Into::into)
    }
}

fn count(sim: &AnySim, path: &str) -> Option<Fx> {
    fields(sim).into_iter().find(|it| it.0 == path)?.1.parse().ok()
}

/// Whether a field is a number that the game's own rules keep.
fn is_count(path: &str, value: &str) -> bool {
    (path.starts_with("game") || path.ends_with(".hp") || path.contains("].role"))
        && value.parse::<Fx>().is_ok()
}
