//! Knowing the way. What one run has walked, another that has done other things can probably walk too.

use alloc::collections::BinaryHeap;
use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, ops::Range};

use super::sight::Sight;
use super::tables::Map;
use crate::math::Rng;
use crate::replay::Tape;
use crate::sim::{Input, Sort, Tick};

const MOST_SPOTS: usize = 20_000;
const MOST_LEGS: usize = 32;
/// A hero that is so many squares further on after one glance has not walked there.
const LEAP: i32 = 4;
const NO_WAY: u32 = u32::MAX;

/// Which of the known prizes a state has. A prize is something that went when progress was made.
#[derive(Clone, Copy, Default)]
pub(super) struct Taken(u128);

/// Input that has once led from one spot to another, or to a prize.
struct Leg {
    to: usize,
    tape: Tape,
    /// How often it has done so again, and how often not.
    kept: u32,
    missed: u32,
}

impl Leg {
    fn cost(&self) -> u32 {
        self.tape.len().0 + (60 * self.missed / (1 + self.kept)).min(1000)
    }
}

/// For each spot, those that it is joined to and the cost.
struct Ways {
    /// Where those of each spot start in `all`, and where the last end.
    starts: Vec<usize>,
    all: Vec<(usize, u32)>,
}

impl Ways {
    /// Of so many `spots`, and the ways from one to another with their costs.
    fn new(spots: usize, ways: impl Iterator<Item = (usize, usize, u32)> + Clone) -> Self {
        let mut starts = vec![0; spots + 1];
        ways.clone().for_each(|(from, ..)| starts[from] += 1);
        (1..=spots).for_each(|spot| starts[spot] += starts[spot - 1]);
        let mut all = vec![(0, 0); starts[spots]];
        ways.for_each(|(from, to, cost)| {
            starts[from] -= 1;
            all[starts[from]] = (to, cost);
        });
        Self { starts, all }
    }

    /// The least cost between each spot and any of the `ends`.
    fn distances(&self, ends: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut least = vec![NO_WAY; self.starts.len() - 1];
        let ends = ends.into_iter().filter(|&it| it < least.len());
        let mut open = BinaryHeap::from_iter(ends.map(|it| (Reverse(0), it)));
        open.iter().for_each(|it| least[it.1] = 0);
        while let Some((Reverse(cost), next)) = open.pop() {
            for &(to, more) in &self.all[self.starts[next]..self.starts[next + 1]] {
                if cost + more < least[to] {
                    least[to] = cost + more;
                    open.push((Reverse(cost + more), to));
                }
            }
        }
        least
    }
}

fn marks(sight: &Sight) -> impl Iterator<Item = u64> {
    sight.facts.iter().filter(|it| it.value.sort == Sort::Mark && !it.is_local).map(|it| it.atom)
}

/// What a rollout adds to the [`Bearings`].
#[derive(Default)]
pub(super) struct Trail {
    /// Where the hero last stood, and after how many steps.
    last: Option<(u64, Tick)>,
    /// From one spot to another or to a prize, in these steps of the rollout.
    legs: Vec<(u64, u64, Range<Tick>)>,
    prizes: Vec<u64>,
    /// Those that have turned out to come back.
    voided: Vec<u64>,
    /// Each leg that it has followed, by its spot and its number there, and whether that has got it nearer.
    tried: Vec<(usize, usize, bool)>,
}

impl Trail {
    pub(super) fn new(start: &Sight) -> Self {
        Self {
            last: (!start.stand.is_airborne).then_some((start.stand.spot, Tick::ZERO)),
            ..Self::default()
        }
    }

    /// Notes the glance after so many `steps`. It `is_ahead` if it has made progress.
    pub(super) fn note(&mut self, [before, now]: [&Sight; 2], steps: Tick, is_ahead: bool) {
        let (was, is) = (before.stand, now.stand);
        if let Some((spot, since)) = self.last.filter(|_| is_ahead)
            && let Some(prize) = marks(now).find(|&it| marks(before).all(|old| old != it))
        {
            self.legs.push((spot, prize, since..steps));
            self.prizes.push(prize);
        }
        if is.room != was.room {
            self.voided.extend(marks(before).filter(|&it| marks(now).all(|new| new != it)));
        }
        let far = (is.at - was.at).map(|it| it.abs());
        if is.room == was.room && far.x.max(far.y) > is.grain * LEAP {
            self.last = None;
        }
        if !is.is_airborne && self.last.is_none_or(|it| it.0 != is.spot) {
            self.legs.extend(self.last.map(|(from, since)| (from, is.spot, since..steps)));
            self.last = Some((is.spot, steps));
        }
    }
}

/// A leg that a rollout is on.
#[derive(Clone, Copy)]
pub(super) struct Following<'a> {
    tape: &'a Tape,
    since: Tick,
    /// The distances to its target, and that of the spot that it began in.
    distances: &'a [u32],
    left: u32,
}

impl<'a> Following<'a> {
    /// Its input after so many `steps` of the rollout, until it runs out.
    pub(super) fn at(self, steps: Tick) -> Option<&'a [Input]> {
        self.tape.at(steps - self.since)
    }
}

#[derive(Default)]
pub(super) struct Bearings {
    numbers: Map<u64, usize>,
    /// By the number of the spot that they start in.
    legs: Vec<Vec<Leg>>,
    count: usize,
    prizes: Vec<u64>,
    voided: Taken,
    /// The distances from each spot to each prize, and to the far end of what is known.
    to_prizes: Vec<Vec<u32>>,
    to_end: Vec<u32>,
    surveys: u32,
}

impl Bearings {
    pub(super) fn bytes(&self) -> usize {
        self.legs.len() * (100 + 4 * self.prizes.len()) + 250 * self.count
    }

    fn number(&mut self, spot: u64) -> Option<usize> {
        if self.legs.len() < MOST_SPOTS && !self.numbers.contains_key(&spot) {
            self.numbers.insert(spot, self.legs.len());
            self.legs.push(Vec::new());
        }
        self.numbers.get(&spot).copied()
    }

    /// Takes in the `trail` of a rollout with this `tape`.
    pub(super) fn learn(&mut self, trail: &Trail, tape: &Tape) {
        for &(spot, number, is_kept) in &trail.tried {
            let leg = &mut self.legs[spot][number];
            let count = if is_kept { &mut leg.kept } else { &mut leg.missed };
            *count = (*count + 1).min(1000);
        }
        for (from, to, frames) in &trail.legs {
            let Some((from, to)) = self.number(*from).zip(self.number(*to)) else { continue };
            let (legs, own) = (&mut self.legs[from], || tape.runs_in(frames.clone()).collect());
            let is_full = legs.len() == MOST_LEGS;
            match legs.iter_mut().find(|it| it.to == to) {
                Some(leg)
                    if leg.missed > leg.kept
                        || leg.kept == 0 && frames.end - frames.start < leg.tape.len() =>
                {
                    leg.tape = own()
                }
                None if !is_full => {
                    legs.push(Leg { to, tape: own(), kept: 0, missed: 0 });
                    self.count += 1;
                }
                _ => {}
            }
        }
        for prize in &trail.prizes {
            if self.prizes.len() < u128::BITS as usize && !self.prizes.contains(prize) {
                self.prizes.push(*prize);
            }
        }
        self.voided.0 |= self.among(trail.voided.iter().copied()).0;
    }

    fn among(&self, marks: impl Iterator<Item = u64>) -> Taken {
        let bit = |atom| self.prizes.iter().position(|&it| it == atom).map_or(0, |it| 1 << it);
        Taken(marks.fold(0, |all, atom| all | bit(atom)))
    }

    pub(super) fn taken(&self, sight: &Sight) -> Taken {
        self.among(marks(sight))
    }

    /// Measures the ways again. The far end is by turns the farthest from the first spot, and from those of the `leaders`.
    /// If some rooms have a way out that nobody has taken, it is instead the `outposts` of one of those.
    pub(super) fn survey(&mut self, leaders: impl Iterator<Item = u64>, outposts: &[Vec<u64>]) {
        let legs = self.legs.iter().enumerate();
        let legs = legs.flat_map(|(from, legs)| legs.iter().map(move |leg| (from, leg)));
        let spots = self.legs.len();
        let forth = Ways::new(spots, legs.clone().map(|(from, it)| (from, it.to, it.tape.len().0)));
        let back = Ways::new(spots, legs.map(|(from, it)| (it.to, from, it.cost())));
        self.surveys += 1;
        let depths = match self.surveys % 4 < 2 {
            true => forth.distances([0]),
            false => forth.distances(leaders.filter_map(|it| self.numbers.get(&it).copied())),
        };
        let end = (0..spots)
            .filter(|&it| depths[it] != NO_WAY && !self.legs[it].is_empty())
            .max_by_key(|&it| depths[it]);
        self.to_end = match outposts.get(self.surveys as usize / 2 % outposts.len().max(1)) {
            Some(spots) => {
                back.distances(spots.iter().filter_map(|it| self.numbers.get(it).copied()))
            }
            None => back.distances(end),
        };
        self.to_prizes = (0..)
            .zip(&self.prizes)
            .map(|(bit, it)| {
                if self.voided.0 >> bit & 1 == 1 {
                    Vec::new()
                } else {
                    back.distances(self.numbers.get(it).copied())
                }
            })
            .collect();
    }

    /// The number of `spot`, and the distances to the nearest prize that is not `taken`. With none left, they are to the far end.
    fn target(&self, spot: u64, taken: Taken) -> Option<(usize, &[u32])> {
        let number = *self.numbers.get(&spot)?;
        let left = self.to_prizes.iter().enumerate().filter(|it| taken.0 >> it.0 & 1 == 0);
        let all = left
            .map(|it| it.1)
            .filter(|it| !it.is_empty())
            .min_by_key(|it| it.get(number).copied().unwrap_or(NO_WAY))
            .unwrap_or(&self.to_end);
        all.get(number).is_some_and(|&it| it != NO_WAY).then_some((number, all))
    }

    /// About how many steps a state at `spot` is from its target.
    pub(super) fn ahead(&self, spot: u64, taken: Taken) -> Option<u32> {
        self.target(spot, taken).map(|(number, all)| all[number])
    }

    /// Has a rollout that has come to `sight` after so many `steps` take a leg toward its target. `was` is the one that it was on.
    pub(super) fn follow<'a>(
        &'a self,
        sight: &Sight,
        steps: Tick,
        was: Option<Following<'_>>,
        trail: &mut Trail,
        rng: &mut Rng,
    ) -> Option<Following<'a>> {
        if let Some((was, last)) = was.zip(trail.tried.last_mut()) {
            let now = self.numbers.get(&sight.stand.spot).and_then(|&it| was.distances.get(it));
            last.2 = now.is_some_and(|&it| it < was.left) || !trail.prizes.is_empty();
        }
        let (spot, distances) = self.target(sight.stand.spot, self.taken(sight))?;
        let left = |leg: &Leg| distances.get(leg.to).copied().unwrap_or(NO_WAY);
        let nearer = self.legs[spot].iter().enumerate().filter(|it| left(it.1) < distances[spot]);
        let (number, leg) = nearer.min_by_key(|it| left(it.1) + it.1.cost() + rng.below(16))?;
        trail.tried.push((spot, number, false));
        Some(Following { tape: &leg.tape, since: steps, distances, left: distances[spot] })
    }
}
