//! The choice of which known state to go on from.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::bearings::Taken;
use super::novelty::{Novelty, Rank};
use crate::math::{Digest, Rng};

/// What the choice goes by.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub(crate) rank: Rank,
    pub(super) place: u64,
    pub(super) spot: u64,
    pub(super) room: Digest,
    pub(super) taken: Taken,
    pub(super) progress: u32,
    /// How many rollouts have started here.
    pub(super) tries: u32,
    /// It has no snapshot, so none can.
    pub(super) is_dropped: bool,
}

/// The queues. What is first or ahead is in three: one by progress, which goes far, one with little of that, which gets out of the dead
/// ends that progress leads to, and one by how near it is to its target.
pub(super) const GREEDY: usize = 0;
const FAIR: usize = 1;
const AIMED: usize = 5;
/// By progress too, but only in the rooms that have a way out that nobody has taken.
const OUTPOST: usize = 6;
const QUEUES: usize = 7;
/// How the rollouts are shared among them, when it is after a win and when it is after everything.
const SHARES: [[u32; QUEUES]; 2] = [[3, 4, 3, 2, 2, 20, 20], [4, 8, 8, 5, 2, 0, 0]];
/// The most states of a queue that may wait for their first try. Past that, no more are kept.
const BACKLOGS: [u32; QUEUES] = [u32::MAX, u32::MAX, 1024, 256, 128, u32::MAX, u32::MAX];
/// What a step of progress is worth: in eighths of a doubling to the greedy queue, and in frames to the aimed one.
const STRIDE: i64 = 24;
const DETOUR: i64 = 4000;

/// Eight times the logarithm to base 2.
pub(super) fn eighths(number: u64) -> i64 {
    let whole = number.max(1).ilog2();
    i64::from(whole) * 8 + (number << (63 - whole) >> 60 & 7) as i64
}

#[derive(Default)]
pub(super) struct Agenda {
    pub(super) standings: Vec<Standing>,
    /// A cost only grows, so one that is out of date is put right when it comes to the top.
    queues: [BinaryHeap<(Reverse<i64>, u32)>; QUEUES],
    untried: [u32; QUEUES],
    outposts: Vec<Digest>,
}

fn queue_of(rank: Rank) -> usize {
    match rank {
        Rank::First | Rank::Ahead => FAIR,
        Rank::Pair => 2,
        Rank::Cell => 3,
        Rank::Variant | Rank::Sooner => 4,
    }
}

impl Agenda {
    pub(super) fn wants(&self, rank: Rank) -> bool {
        self.untried[queue_of(rank)] < BACKLOGS[queue_of(rank)]
    }

    /// Whether every state of this `rank` or a newer one has been tried.
    pub(super) fn has_tried(&self, rank: Rank) -> bool {
        self.untried[..=queue_of(rank)].iter().all(|&it| it == 0)
    }

    /// The edge of what is known is where few rollouts have started, and few have come by.
    pub(super) fn cost(&self, number: u32, queue: usize, novelty: &Novelty) -> i64 {
        let Standing { tries, place, progress, spot, taken, .. } = self.standings[number as usize];
        let visits = novelty.places.get(&place).map_or(0, |it| it.visits);
        let (tried, seen, progress) = (
            2 * eighths(2 + u64::from(tries)),
            eighths(3 + u64::from(visits)),
            i64::from(progress),
        );
        match queue {
            GREEDY => tried + seen - STRIDE * progress,
            OUTPOST => tried + seen - STRIDE / 6 * progress,
            FAIR => tried + seen - STRIDE / 3 * progress.min(3),
            AIMED => novelty.bearings.ahead(spot, taken).map_or(i64::MAX, |steps| {
                i64::from(steps) + 3 * i64::from(tries) + 4 * i64::from(visits) - DETOUR * progress
            }),
            _ => 2 * tried + seen / 2,
        }
    }

    pub(super) fn add(&mut self, standing: Standing, novelty: &Novelty) {
        let (number, own) = (self.standings.len() as u32, queue_of(standing.rank));
        self.standings.push(standing);
        self.untried[own] += 1;
        let outpost = self.is_outpost(&standing).then_some(OUTPOST);
        for queue in [GREEDY, AIMED].into_iter().filter(|_| own == FAIR).chain([own]).chain(outpost)
        {
            let cost = self.cost(number, queue, novelty);
            self.queues[queue].extend((cost < i64::MAX).then_some((Reverse(cost), number)));
        }
    }

    fn is_outpost(&self, standing: &Standing) -> bool {
        standing.rank <= Rank::Pair
            && !standing.is_dropped
            && self.outposts.contains(&standing.room)
    }

    /// Orders the aimed queue again, since the ways have been measured, and takes these rooms for the `outposts`.
    pub(super) fn aim(&mut self, novelty: &Novelty, outposts: Vec<Digest>) {
        self.outposts = outposts;
        let there = (0..).zip(&self.standings).filter(|it| self.is_outpost(it.1));
        self.queues[OUTPOST] =
            there.map(|it| (Reverse(self.cost(it.0, OUTPOST, novelty)), it.0)).collect();
        let all =
            (0..).zip(&self.standings).filter(|it| it.1.rank <= Rank::Ahead && !it.1.is_dropped);
        let costs = all.map(|it| (Reverse(self.cost(it.0, AIMED, novelty)), it.0));
        self.queues[AIMED] = costs.filter(|it| it.0.0 < i64::MAX).collect();
    }

    fn count_try(&mut self, number: u32) {
        let standing = &mut self.standings[number as usize];
        self.untried[queue_of(standing.rank)] -= u32::from(standing.tries == 0);
        standing.tries = standing.tries.saturating_add(1);
    }

    pub(super) fn drop(&mut self, number: u32) {
        self.count_try(number);
        self.standings[number as usize].is_dropped = true;
    }

    fn top(&mut self, queue: usize, novelty: &Novelty) -> Option<u32> {
        loop {
            let &(Reverse(known), number) = self.queues[queue].peek()?;
            let (cost, is_dropped) =
                (self.cost(number, queue, novelty), self.standings[number as usize].is_dropped);
            if cost <= known && !is_dropped {
                return Some(number);
            }
            self.queues[queue].pop();
            self.queues[queue].extend((!is_dropped).then_some((Reverse(cost), number)));
        }
    }

    /// The entry, how often it has been tried, and whether it is aimed. A queue whose best has been tried often gives way to the others.
    pub(super) fn choose(
        &mut self,
        is_broad: bool,
        novelty: &Novelty,
        rng: &mut Rng,
    ) -> Option<(u32, u32, bool)> {
        let tops: [_; QUEUES] = core::array::from_fn(|queue| self.top(queue, novelty));
        let weights: [u32; QUEUES] = core::array::from_fn(|queue| {
            let share = 4096 * SHARES[usize::from(is_broad)][queue];
            tops[queue]
                .map_or(0, |it| 1 + share / self.standings[it as usize].tries.saturating_add(2))
        });
        let mut roll = rng.below(weights.iter().sum());
        let queue = weights
            .iter()
            .position(|&it| roll.checked_sub(it).map(|left| roll = left).is_none())?;
        tops[queue]
            .inspect(|&number| self.count_try(number))
            .map(|it| (it, self.standings[it as usize].tries - 1, queue == AIMED))
    }
}
