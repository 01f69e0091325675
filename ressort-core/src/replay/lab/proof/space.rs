//! A graph in which each node's moves have all been tried, or none has.

use alloc::vec::Vec;

use super::super::any_sim::AnySim;
use super::super::column::Column;
use super::super::graph::{Graph, Node};
use super::moves::{Moves, Restless};
use crate::replay::Tape;
use crate::sim::{Counted, Key, Keyer, Outcome, Tick};

/// It holds no state but the start. Any other is made again by playing the way to it.
pub(super) struct Space {
    /// The start, once that has come to rest, and how long that took.
    pub(super) root: AnySim,
    lead: Tick,
    pub(super) snapshot_bytes: usize,
    pub(super) moves: Moves,
    pub(super) counted: Counted,
    pub(super) graph: Graph,
    /// The node that each was found from.
    parents: Column<Node>,
    /// The nodes before this one have their moves.
    pub(super) expanded: usize,
    pub(super) first_win: Option<Node>,
}

impl Space {
    pub(super) fn new(start: &AnySim, moves: Moves, counted: Counted) -> Result<Self, Restless> {
        let mut root = start.clone();
        let (lead, outcome) = moves.settle(&mut *root)?;
        root.take_reads();
        let (key, snapshot_bytes) =
            (root.key(&mut Keyer::new(counted), outcome), root.snapshot_bytes());
        let (graph, parents) = Default::default();
        let mut space = Self {
            root,
            lead,
            snapshot_bytes,
            moves,
            counted,
            graph,
            parents,
            expanded: 0,
            first_win: None,
        };
        space.add(key, outcome, 0);
        Ok(space)
    }

    #[inline]
    pub(super) fn add(&mut self, key: Key, outcome: Outcome, parent: Node) -> Node {
        let (node, is_new) = self.graph.add(key, outcome);
        if is_new {
            self.parents.push(parent);
            self.first_win = self.first_win.or((outcome == Outcome::Won).then_some(node));
        }
        node
    }

    /// The memory that is left for shelves if it takes so many `more` moves, unless those would not fit.
    pub(super) fn spare(&self, memory: usize, more: usize) -> Option<usize> {
        let (own, at_the_end) = self.graph.bytes(more);
        // A sixteenth is for a round's own work, and as much for the tests.
        let left = (memory - memory / 8).checked_sub(own + 4 * (self.graph.len() + more))?;
        (at_the_end <= left && self.graph.move_count() + more < Graph::MOST / 2).then_some(left)
    }

    /// What the keys lack, of all that the rules have been seen to read.
    pub(super) fn missing(&self, mut reads: Counted) -> Counted {
        reads.set(Counted::FRAME, reads.contains(Counted::FRAME) && self.root.period().is_none());
        // Each of a game's own moves ends with nothing held.
        reads.set(Counted::HELD, reads.contains(Counted::HELD) && !self.moves.are_declared);
        reads - self.counted
    }

    #[inline]
    pub(super) fn parent(&self, node: Node) -> Node {
        self.parents[node as usize]
    }

    #[inline]
    pub(super) fn target(&self, node: Node, number: usize) -> Node {
        self.graph.target(node as usize * self.moves.len() + number)
    }

    /// The move that `node` was found by.
    #[inline]
    pub(super) fn move_into(&self, node: Node) -> usize {
        let parent = self.parent(node);
        (0..self.moves.len()).find(|&it| self.target(parent, it) == node).unwrap_or_default()
    }

    /// The fewest moves that lead to `node`.
    pub(super) fn way_to(&self, node: Node) -> Vec<usize> {
        let nodes = core::iter::successors(Some(node), |&it| Some(self.parent(it)));
        let mut way = Vec::from_iter(nodes.take_while(|&it| it != 0).map(|it| self.move_into(it)));
        way.reverse();
        way
    }

    /// The state that a `way` leads to.
    pub(super) fn play(&self, way: &[usize]) -> AnySim {
        let mut sim = self.root.clone();
        way.iter().for_each(|&number| drop(sim.play_move(&self.moves, number)));
        sim
    }

    /// The input of a `way`, and how the run then stands.
    pub(super) fn tape(&self, way: &[usize]) -> (Tape, Outcome) {
        let (mut sim, mut tape) = (self.root.clone(), Tape::default());
        tape.push(self.lead, &[]);
        for &number in way {
            let steps = sim.play_move(&self.moves, number).map_or(Tick(1), |it| it.0);
            tape.push(Tick(1), &self.moves.inputs[number]);
            tape.push(steps - Tick(1), &[]);
        }
        (tape, sim.outcome())
    }
}
