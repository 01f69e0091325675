//! The search that `solve`, `hunt` and `rebase` share, in the manner of Go-Explore: go back to a
//! snapshot of somewhere that is little known, and play on from there by chance.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::archive::{Archive, Entry, Key, Worth, key};
use super::goal::Subject;
use super::history::History;
use crate::jobs::{Executor, Panicked};
use crate::math::{Digest, Rng, Seed, digest};
use crate::replay::Tape;
use crate::sim::{Cell, Game, Inputs, Outcome, Sim, Tick, Violation, Whereabouts};

/// The rollouts of one round, unless memory is short. The number of threads never changes it.
const ROUND: usize = 64;
/// A round has one part in this many of the memory, and the archive has the rest.
const ROUND_SHARE: usize = 4;
/// A round gets fewer rollouts before any has room for fewer snapshots than this.
const LEAST_FINDS: usize = 4;
/// The steps of a rollout, and of one that follows a recording.
const ROLLOUT: u32 = 160;
const GUIDED_ROLLOUT: u32 = 600;
/// How often a rollout looks where it is.
const GLANCE: u32 = 4;
/// How long an input is held. Taps matter as much as long runs.
const HOLDS: [u32; 12] = [1, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];

/// What a search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// It stops after the round in which it passes this many steps of the game.
    pub steps: u64,
    /// Roughly the most bytes that its snapshots take. It needs room for [`Budget::LEAST_SNAPSHOTS`].
    pub memory: usize,
    /// Of its own choices. The run's seed is the run's.
    pub seed: Seed,
}

impl Budget {
    /// A search holds this many snapshots, however little memory it is given.
    pub const LEAST_SNAPSHOTS: usize = 4;

    /// So many steps, in 256 MB.
    pub const fn steps(steps: u64) -> Self {
        Self { steps, memory: 256 << 20, seed: Seed(0) }
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The steps that it has played.
    pub steps: u64,
    /// How often it has found somewhere new.
    pub cells: u64,
    /// The highest [`Whereabouts::progress`] that it has seen.
    pub progress: u32,
}

/// A recording to follow, and the frame at which it was in each place.
pub(super) type Guide<'a> = (&'a Tape, BTreeMap<Landmark, Tick>);

/// A place, whatever the situation: its progress, its room and its square.
pub(super) type Landmark = (u32, Digest, Cell);

pub(super) fn landmark(place: &Whereabouts) -> Landmark {
    (place.progress, place.room, place.square())
}

/// What ended a rollout early, and the input from the start that leads to it.
pub(super) enum Sighting {
    Goal(Tape),
    Broken(Vec<Violation>, Tape),
    /// It is the rollout from this entry with this seed.
    Panic(Panicked, usize, Seed),
}

pub(super) struct Explorer<'a, G: Game> {
    pub(super) archive: Archive<G>,
    pub(super) tally: Tally,
    pub(super) guide: Option<Guide<'a>>,
    pub(super) is_goal: &'a (dyn Fn(&Sim<G>) -> bool + Sync),
    pub(super) is_greedy: bool,
    /// Whether it keeps snapshots at all. Without them it is plain random play.
    pub(super) remembers: bool,
    budget: Budget,
    rng: Rng,
}

#[derive(Default)]
struct Rollout<Found> {
    tape: Tape,
    visited: Vec<usize>,
    found: Vec<Found>,
    broken: Vec<Violation>,
    is_at_goal: bool,
}

/// An entry that has no history yet, and the steps of its rollout that lead to it.
type Found<G> = Option<(Tick, Entry<G>)>;

pub(super) fn whereabouts<G: Game>(sim: &Sim<G>) -> Whereabouts {
    sim.game().whereabouts(sim.world())
}

impl<'a, G: Game> Explorer<'a, G> {
    pub(super) fn new(
        start: &Sim<G>,
        budget: Budget,
        is_goal: &'a (dyn Fn(&Sim<G>) -> bool + Sync),
    ) -> Self {
        Self {
            archive: Archive::new(budget.memory - budget.memory / ROUND_SHARE),
            tally: Tally::default(),
            guide: None,
            is_goal,
            is_greedy: true,
            remembers: true,
            budget,
            rng: Rng::new(Seed(digest(&(budget.seed, start.world().seed())).0)),
        }
    }

    pub(super) fn plant(&mut self, subject: Subject<G>, history: History) {
        let place = whereabouts(&subject.sim);
        self.admit(Entry::new(subject, history, place));
    }

    fn admit(&mut self, entry: Entry<G>) {
        self.tally.progress = self.tally.progress.max(entry.place.progress);
        self.tally.cells += u64::from(self.archive.offer(entry));
    }

    pub(super) fn has_steps_left(&self) -> bool {
        self.tally.steps < self.budget.steps
    }

    fn round_size(&self) -> usize {
        (self.budget.memory / ROUND_SHARE / LEAST_FINDS / self.archive.largest).clamp(1, ROUND)
    }

    /// Plays one round. An entry's number in what it returns holds until the next.
    pub(super) fn round(&mut self, executor: &impl Executor) -> Vec<Sighting> {
        self.archive.prune(self.is_greedy);
        let starts = self.archive.choose(self.round_size(), self.is_greedy, &mut self.rng);
        let seeds: Vec<Seed> = starts.iter().map(|_| Seed(self.rng.bits().into())).collect();
        let rollouts = executor.run(starts.len(), |job| self.go(starts[job], seeds[job], u32::MAX));
        let histories: Vec<History> =
            starts.iter().map(|&it| self.archive.entries()[it].history.clone()).collect();

        let (mut sightings, mut entries) = (Vec::new(), Vec::new());
        for (job, rollout) in rollouts.into_iter().enumerate() {
            let rollout = rollout.unwrap_or_else(|panic| {
                sightings.push(Sighting::Panic(panic, starts[job], seeds[job]));
                Rollout::default()
            });
            self.tally.steps += u64::from(rollout.tape.len().0.max(1));
            rollout.visited.into_iter().for_each(|number| self.archive.note_visit(number));
            let history = histories[job].then(rollout.tape);
            if rollout.is_at_goal {
                sightings.push(Sighting::Goal(history.tape()));
            } else if !rollout.broken.is_empty() {
                sightings.push(Sighting::Broken(rollout.broken, history.tape()));
            }
            let found = rollout.found.into_iter().flatten();
            entries.extend(found.map(|(steps, entry)| entry.reached_by(history.cut(steps))));
        }
        // A rollout that panicked is to be played again, from an entry that is still as it was.
        for sighting in &sightings {
            if let Sighting::Panic(_, start, _) = *sighting {
                let kept = key(&self.archive.entries()[start].place);
                entries.retain(|entry| key(&entry.place) != kept);
            }
        }
        entries.into_iter().for_each(|entry| self.admit(entry));
        sightings
    }

    /// The input from the start up to the step of a rollout that panics.
    pub(super) fn retrace(&self, start: usize, seed: Seed, executor: &impl Executor) -> Tape {
        let attempt = |steps| {
            executor.run(1, |_| self.go(start, seed, steps).tape).pop().and_then(Result::ok)
        };
        let (mut tape, mut safe, mut fatal) =
            (attempt(0).unwrap_or_default(), 0, self.length(true) + 1);
        while fatal - safe > 1 {
            let middle = safe.midpoint(fatal);
            match attempt(middle) {
                Some(played) => (tape, safe) = (played, middle),
                None => fatal = middle,
            }
        }
        self.archive.entries()[start].history.then(tape).tape()
    }

    fn length(&self, is_guided: bool) -> u32 {
        if !self.remembers {
            Tick::seconds(60).0
        } else if is_guided {
            GUIDED_ROLLOUT
        } else {
            ROLLOUT
        }
    }

    /// One rollout. After `most` steps it puts the next input on its tape, and stops.
    fn go(&self, start: usize, seed: Seed, most: u32) -> Rollout<Found<G>> {
        let (entry, mut rng) = (&self.archive.entries()[start], Rng::new(Seed(digest(&seed).0)));
        let (mut subject, mut rollout) = (Subject::clone(&entry.subject), Rollout::default());

        let guide = match &self.guide {
            Some((tape, frames)) if rng.chance(1, 2) => frames
                .get(&landmark(&entry.place))
                .map(|&frame| (*tape, frame + Tick(rng.below(4 * GLANCE)))),
            _ => None,
        };
        let (mut held, mut until) = (Inputs::IDLE, 0);
        let mut seen: BTreeMap<Key, (Worth, usize)> = BTreeMap::new();
        for step in 0..self.length(guide.is_some()) {
            if let Some(inputs) = guide.and_then(|(tape, from)| tape.at(from + Tick(step))) {
                held = Inputs::new(inputs);
            } else if step >= until {
                held = subject.sim.game().experiment(subject.sim.world(), &mut rng);
                until = step + rng.pick(&HOLDS).copied().unwrap_or(1);
            }
            if step == most {
                held.iter_mut().for_each(|input| *input = G::CONTROLS.filter(*input));
                rollout.tape.push(Tick(1), &held[..G::CONTROLS.player_count()]);
                break;
            }
            rollout.broken = subject.step(&held);
            rollout.tape.push(Tick(1), subject.sim.inputs());
            rollout.is_at_goal = (self.is_goal)(&subject.sim);
            let is_over = subject.sim.outcome() != Outcome::Running
                || subject.sim.played() + Tick(GUIDED_ROLLOUT) >= Tick::LONGEST_RUN;
            if rollout.is_at_goal || is_over || !rollout.broken.is_empty() {
                break;
            } else if self.remembers && step % GLANCE == GLANCE - 1 {
                self.glance(&subject, &mut seen, &mut rollout);
            }
        }
        rollout
    }

    /// Keeps a snapshot if the run is somewhere new, or in better shape than any that has been here.
    fn glance(
        &self,
        subject: &Subject<G>,
        seen: &mut BTreeMap<Key, (Worth, usize)>,
        rollout: &mut Rollout<Found<G>>,
    ) {
        let place = whereabouts(&subject.sim);
        let (key, worth) = (key(&place), (place.merit, Reverse(subject.sim.frame())));
        let (best, slot) = seen.entry(key).or_insert_with(|| {
            let known = self.archive.find(&key);
            rollout.visited.extend(known.map(|it| it.0));
            rollout.found.push(None);
            (known.map_or((i64::MIN, Reverse(Tick(u32::MAX))), |it| it.1), rollout.found.len() - 1)
        });
        if worth > *best {
            let entry = Entry::new(subject.clone(), History::default(), place);
            (*best, rollout.found[*slot]) = (worth, None);
            // The rollout's own run takes room too. Its earliest finds give way to its latest.
            let room = self.budget.memory / ROUND_SHARE / self.round_size();
            let kept = rollout.found.iter().flatten().map(|(_, kept)| kept.bytes);
            let mut bytes = kept.sum::<usize>() + 2 * entry.bytes;
            for earlier in &mut rollout.found {
                if bytes > room {
                    bytes -= earlier.take().map_or(0, |(_, kept)| kept.bytes);
                }
            }
            rollout.found[*slot] = Some((rollout.tape.len(), entry));
        }
    }
}
