//! The search that `solve`, `hunt` and `rebase` share, in the manner of Go-Explore: go back to a
//! snapshot of somewhere that is little known, and play on from there by chance.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::archive::{Archive, Entry, Key, Worth, key};
use super::goal::Subject;
use super::trail::Trail;
use crate::jobs::{Executor, Panicked};
use crate::math::{Rng, Seed, digest};
use crate::replay::Tape;
use crate::sim::{Game, Inputs, Outcome, Sim, Tick, Violation, Whereabouts};

/// The outings of one round. It is fixed, so that the number of threads changes nothing.
const ROUND: usize = 64;
/// The steps of an outing, and of one that follows a recording.
const OUTING: u32 = 160;
const GUIDED_OUTING: u32 = 600;
/// How often an outing looks where it is.
const GLANCE: u32 = 4;
/// How long an input is held. Taps matter as much as long runs.
const HOLDS: [u32; 12] = [1, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];

/// What a search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// It stops after the round in which it passes this many steps of the game.
    pub steps: u64,
    /// Roughly the most bytes that its snapshots take.
    pub memory: usize,
    /// Of its own choices. The run's seed is the run's.
    pub seed: Seed,
}

impl Budget {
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
pub(super) type Guide<'a> = (&'a Tape, BTreeMap<(u32, i32, i32), Tick>);

/// What ended an outing early, and the input from the start that leads to it.
pub(super) enum Sighting {
    Goal(Tape),
    Broken(Vec<Violation>, Tape),
    /// It is the outing from this entry with this seed.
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
struct Outing<Found> {
    tape: Tape,
    visited: Vec<usize>,
    found: Vec<Found>,
    broken: Vec<Violation>,
    is_at_goal: bool,
}

/// An entry that has no trail yet, and the steps of its outing that lead to it.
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
        // It goes by what is digested, which is the same on every machine. A row in memory is larger.
        let snapshot = 2048 + 16 * start.fields().len();
        Self {
            archive: Archive::new(budget.memory / snapshot),
            tally: Tally::default(),
            guide: None,
            is_goal,
            is_greedy: true,
            remembers: true,
            budget,
            rng: Rng::new(Seed(digest(&(budget.seed, start.world().seed())).0)),
        }
    }

    pub(super) fn plant(&mut self, subject: Subject<G>, trail: Trail) {
        let place = whereabouts(&subject.sim);
        self.admit(Entry::new(subject, trail, place));
    }

    fn admit(&mut self, entry: Entry<G>) {
        self.tally.progress = self.tally.progress.max(entry.place.progress);
        self.tally.cells += u64::from(self.archive.offer(entry));
    }

    pub(super) fn has_steps_left(&self) -> bool {
        self.tally.steps < self.budget.steps
    }

    /// Plays one round. An entry's number in what it returns holds until the next.
    pub(super) fn round(&mut self, executor: &impl Executor) -> Vec<Sighting> {
        self.archive.prune(self.is_greedy);
        let starts = self.archive.choose(ROUND, self.is_greedy, &mut self.rng);
        let seeds: Vec<Seed> = starts.iter().map(|_| Seed(self.rng.bits().into())).collect();
        let outings = executor.run(starts.len(), |job| self.go(starts[job], seeds[job], u32::MAX));
        let trails: Vec<Trail> =
            starts.iter().map(|&it| self.archive.entries()[it].trail.clone()).collect();

        let (mut sightings, mut entries) = (Vec::new(), Vec::new());
        for (job, outing) in outings.into_iter().enumerate() {
            let outing = outing.unwrap_or_else(|panic| {
                sightings.push(Sighting::Panic(panic, starts[job], seeds[job]));
                Outing::default()
            });
            self.tally.steps += u64::from(outing.tape.len().0.max(1));
            outing.visited.into_iter().for_each(|number| self.archive.note_visit(number));
            let trail = trails[job].then(outing.tape);
            if outing.is_at_goal {
                sightings.push(Sighting::Goal(trail.tape()));
            } else if !outing.broken.is_empty() {
                sightings.push(Sighting::Broken(outing.broken, trail.tape()));
            }
            let found = outing.found.into_iter().flatten();
            entries.extend(found.map(|(steps, entry)| entry.reached_by(trail.cut(steps))));
        }
        // An outing that panicked is to be played again, from an entry that is still as it was.
        for sighting in &sightings {
            if let Sighting::Panic(_, start, _) = *sighting {
                let kept = key(&self.archive.entries()[start].place);
                entries.retain(|entry| key(&entry.place) != kept);
            }
        }
        entries.into_iter().for_each(|entry| self.admit(entry));
        sightings
    }

    /// The input from the start up to the step of an outing that panics.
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
        self.archive.entries()[start].trail.then(tape).tape()
    }

    fn length(&self, is_guided: bool) -> u32 {
        if !self.remembers {
            Tick::seconds(60).0
        } else if is_guided {
            GUIDED_OUTING
        } else {
            OUTING
        }
    }

    /// One outing. After `most` steps it puts the next input on its tape, and stops.
    fn go(&self, start: usize, seed: Seed, most: u32) -> Outing<Found<G>> {
        let (entry, mut rng) = (&self.archive.entries()[start], Rng::new(Seed(digest(&seed).0)));
        let (mut subject, mut outing) = (Subject::clone(&entry.subject), Outing::default());
        let (progress, _, column, row) = key(&entry.place);
        let guide = self.guide.as_ref().filter(|_| rng.chance(1, 2)).and_then(|(tape, frames)| {
            Some((*tape, *frames.get(&(progress, column, row))? + Tick(rng.below(4 * GLANCE))))
        });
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
                outing.tape.push(Tick(1), &held[..G::CONTROLS.player_count()]);
                break;
            }
            outing.broken = subject.step(&held);
            outing.tape.push(Tick(1), subject.sim.inputs());
            outing.is_at_goal = (self.is_goal)(&subject.sim);
            let is_over = subject.sim.outcome() != Outcome::Running
                || subject.sim.frame() + Tick(GUIDED_OUTING) >= Tick::LONGEST_RUN;
            if outing.is_at_goal || is_over || !outing.broken.is_empty() {
                break;
            } else if self.remembers && step % GLANCE == GLANCE - 1 {
                self.glance(&subject, &mut seen, &mut outing);
            }
        }
        outing
    }

    /// Keeps a snapshot if the run is somewhere new, or in better shape than any that has been here.
    fn glance(
        &self,
        subject: &Subject<G>,
        seen: &mut BTreeMap<Key, (Worth, usize)>,
        outing: &mut Outing<Found<G>>,
    ) {
        let place = whereabouts(&subject.sim);
        let (key, worth) = (key(&place), (place.merit, Reverse(subject.sim.frame())));
        let (best, slot) = seen.entry(key).or_insert_with(|| {
            let known = self.archive.find(&key);
            outing.visited.extend(known.map(|it| it.0));
            outing.found.push(None);
            (known.map_or((i64::MIN, Reverse(Tick(u32::MAX))), |it| it.1), outing.found.len() - 1)
        });
        if worth > *best {
            let entry = Entry::new(subject.clone(), Trail::default(), place);
            (*best, outing.found[*slot]) = (worth, Some((outing.tape.len(), entry)));
        }
    }
}
