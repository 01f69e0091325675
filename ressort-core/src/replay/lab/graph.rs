//! The states that a search has found, and the moves between them.

use alloc::{vec, vec::Vec};
use core::hint::black_box;

use super::column::Column;
use crate::sim::{Key, Outcome};

/// A state's number, in the order of finding. The start is 0.
pub(super) type Node = u32;

/// How many keys are looked up at once.
pub(super) const BATCH: usize = 64;

pub(super) struct Graph {
    keys: Column<Key>,
    outcomes: Column<Outcome>,
    /// A hash table of each node plus one. The bits that no node needs hold some more of its key.
    slots: Vec<u32>,
    /// Where each move leads. Those of one node are together, and end where `sources` says.
    targets: Column<Node>,
    sources: Column<(Node, u32)>,
}

impl Default for Graph {
    fn default() -> Self {
        let (keys, outcomes, targets, sources) = Default::default();
        Self { keys, outcomes, slots: vec![0; 64], targets, sources }
    }
}

impl Graph {
    /// The most nodes, and the most moves.
    pub(super) const MOST: usize = 1 << 30;

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn move_count(&self) -> usize {
        self.targets.len()
    }

    /// The most memory that it would take with so many `more` nodes, sources and moves, and what [`Graph::reaching`] would add.
    pub(super) fn bytes(&self, more: usize) -> (usize, usize) {
        let (nodes, moves) = (self.len() + more, self.targets.len() + more);
        let table = (nodes * 8 / 5).next_power_of_two().max(self.slots.len()) * 4;
        (nodes * 17 + table + moves * 4 + (self.sources.len() + more) * 8, nodes * 9 + moves * 4)
    }

    #[inline]
    pub(super) fn key(&self, node: Node) -> Key {
        self.keys[node as usize]
    }

    #[inline]
    pub(super) fn outcome(&self, node: Node) -> Outcome {
        self.outcomes[node as usize]
    }

    pub(super) fn wins(&self) -> impl Iterator<Item = Node> {
        (0..).zip(self.outcomes.iter()).filter(|it| *it.1 == Outcome::Won).map(|it| it.0)
    }

    /// The slot where `key` belongs, its tag, and the bits of a slot that are not a tag's.
    #[inline]
    fn home(&self, key: Key) -> (usize, u32, u32) {
        let mask = (self.slots.len() - 1) as u32;
        ((key.0 as u32 & mask) as usize, (key.0 >> 32) as u32 & !mask, mask)
    }

    /// The node of `key`, or else the slot for it.
    #[inline]
    fn probe(&self, key: Key) -> Result<Node, usize> {
        let (mut at, tag, mask) = self.home(key);
        loop {
            match self.slots[at] {
                0 => return Err(at),
                slot if slot & !mask == tag && self.key((slot & mask) - 1) == key => {
                    return Ok((slot & mask) - 1);
                }
                _ => at = (at + 1) & mask as usize,
            }
        }
    }

    #[inline]
    pub(super) fn find(&self, key: Key) -> Option<Node> {
        self.probe(key).ok()
    }

    /// Has the memory fetch the slots of a batch of keys together, where one by one each would be waited for.
    #[inline]
    pub(super) fn warm(&self, keys: impl Iterator<Item = Key>) {
        black_box(keys.fold(0, |all, key| all ^ self.slots[self.home(key).0]));
    }

    /// Does the same for the keys that those slots stand for.
    #[inline]
    pub(super) fn warm_keys(&self, keys: impl Iterator<Item = Key>) {
        let likely = |key| {
            let (at, tag, mask) = self.home(key);
            let node =
                |slot: u32| if slot & !mask == tag { (slot & mask).saturating_sub(1) } else { 0 };
            node(self.slots[at]).max(node(self.slots[(at + 1) & mask as usize]))
        };
        black_box(keys.fold(0, |all, key| all ^ self.key(likely(key)).0 as u32));
    }

    /// The node of `key`, and whether it is new.
    #[inline]
    pub(super) fn add(&mut self, key: Key, outcome: Outcome) -> (Node, bool) {
        let at = match self.probe(key) {
            Ok(known) => return (known, false),
            Err(at) => at,
        };
        self.keys.push(key);
        self.outcomes.push(outcome);
        self.slots[at] = self.home(key).1 | self.len() as u32;
        if self.len() * 8 > self.slots.len() * 5 {
            self.grow();
        }
        (self.len() as Node - 1, true)
    }

    #[cold]
    fn grow(&mut self) {
        let size = core::mem::take(&mut self.slots).len() * 2;
        self.slots = vec![0; size];
        for first in (0..self.len()).step_by(BATCH) {
            let batch = first..self.len().min(first + BATCH);
            self.warm(batch.clone().map(|node| self.keys[node]));
            for node in batch {
                let (mut at, tag, mask) = self.home(self.keys[node]);
                while self.slots[at] != 0 {
                    at = (at + 1) & mask as usize;
                }
                self.slots[at] = tag | (node as u32 + 1);
            }
        }
    }

    /// Adds moves from one node.
    #[inline]
    pub(super) fn link(&mut self, from: Node, targets: &[Node]) {
        targets.iter().for_each(|&to| self.targets.push(to));
        self.sources.push((from, self.targets.len() as u32));
    }

    /// Where the move with this number leads, counting all in the order that they were added.
    #[inline]
    pub(super) fn target(&self, number: usize) -> Node {
        self.targets[number]
    }

    /// Shows `see` both ends of each move that leads somewhere else.
    pub(super) fn each_move(&self, mut see: impl FnMut(Node, Node)) {
        let (mut targets, mut start) = (self.targets.iter(), 0);
        for &(from, end) in self.sources.iter() {
            let own = targets.by_ref().take((end - core::mem::replace(&mut start, end)) as usize);
            own.filter(|&&to| to != from).for_each(|&to| see(from, to));
        }
    }

    /// For each node, whether some moves lead from it to one of `goals`.
    pub(super) fn reaching(&self, goals: impl Iterator<Item = Node>) -> Vec<bool> {
        let (mut reaches, mut waiting) = (vec![false; self.len()], Vec::with_capacity(self.len()));
        waiting.extend(goals.filter(|&it| !core::mem::replace(&mut reaches[it as usize], true)));
        if waiting.is_empty() {
            return reaches;
        }
        // The moves into each node, together. Each count becomes an end, and then a start.
        let (mut starts, mut sum) = (vec![0_u32; self.len() + 1], 0);
        self.each_move(|_, to| starts[to as usize] += 1);
        for start in &mut starts {
            sum += *start;
            *start = sum;
        }
        let mut sources = vec![0; sum as usize];
        self.each_move(|from, to| {
            starts[to as usize] -= 1;
            sources[starts[to as usize] as usize] = from;
        });
        while let Some(node) = waiting.pop().map(|it| it as usize) {
            let before = &sources[starts[node] as usize..starts[node + 1] as usize];
            waiting.extend(
                before.iter().filter(|&&it| !core::mem::replace(&mut reaches[it as usize], true)),
            );
        }
        reaches
    }
}
