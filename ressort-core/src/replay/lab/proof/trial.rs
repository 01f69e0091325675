//! Testing that states which were taken for the same go on in the same way.
//!
//! The graph has each state only as it was first found. A trial comes to it by another way, with
//! another score or at another frame, and holds each move to what the graph says.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::{format, string::String, vec, vec::Vec};

use super::super::Budget;
use super::super::any_sim::AnySim;
use super::super::graph::Node;
use super::Flaw;
use super::moves::Restless;
use super::space::Space;
use crate::Diagnostic;
use crate::math::{Rng, Seed, digest};
use crate::sim::{Counted, Keyer, Outcome};

/// The moves of a walk, and how often in a row it makes each. Some are long, since a timer shows late.
const LENGTHS: [u32; 8] = [32, 32, 64, 64, 128, 256, 1024, 4096];
const HOLDS: [u32; 12] = [1, 1, 1, 1, 1, 1, 2, 2, 4, 8, 32, 128];
/// How many times a walk plays loosely, and for how many presses.
const LOOSE_PLAYS: u32 = 4;
const LOOSE_PRESSES: u32 = 4;

/// Where play and the graph part.
pub(super) enum Slip {
    /// At the last move of this way.
    Differs(Vec<usize>),
    /// The keys leave this out, and it matters.
    Needs(Counted),
    /// Waiting changes something, and is not among the moves.
    Waiting,
    Flaw(Flaw),
}

impl From<Restless> for Slip {
    fn from(restless: Restless) -> Self {
        Self::Flaw(restless.into())
    }
}

/// A small graph is gone over many times, and a large one takes a small part of the time that it took.
pub(super) fn moves_due(space: &Space) -> u64 {
    let moves = space.graph.move_count() as u64;
    if moves == 0 { 0 } else { (moves * 16).clamp(20_000, 100_000).max(moves / 32) }
}

/// One `job` of the round that follows so many moves `played`. It returns how many it made.
pub(super) fn run(space: &Space, played: u64, job: usize, budget: Budget) -> Result<u64, Slip> {
    let rng = Rng::new(Seed(digest(&(budget.seed, (played, job as u32))).0));
    let mut trial = Trial { space, keyer: Keyer::new(space.counted), rng, moves: 0 };
    if played == 0 && job == 1 {
        trial.sweep(budget.memory / 16)?;
        return Ok(0);
    }
    while trial.moves < (moves_due(space) / 30).min(1 << 16) {
        trial.walk()?;
    }
    Ok(trial.moves)
}

struct Trial<'a> {
    space: &'a Space,
    keyer: Keyer,
    rng: Rng,
    moves: u64,
}

impl Trial<'_> {
    /// Makes a move from `node`, and returns where it leads unless the graph says otherwise.
    fn play(&mut self, sim: &mut AnySim, node: Node, number: usize) -> Result<Option<Node>, Slip> {
        let (_, outcome) = sim.play_move(&self.space.moves, number)?;
        let (target, missing) =
            (self.space.target(node, number), self.space.missing(sim.take_reads()));
        self.moves += 1;
        if !missing.is_empty() {
            return Err(Slip::Needs(missing));
        }
        Ok((sim.key(&mut self.keyer, outcome) == self.space.graph.key(target)).then_some(target))
    }

    fn has_moves(&self, node: Node) -> bool {
        (node as usize) < self.space.expanded && self.space.graph.outcome(node) == Outcome::Running
    }

    /// Searches from the start with the ignored fields counted, as far as its share and its `memory` go.
    fn sweep(&mut self, memory: usize) -> Result<(), Slip> {
        const BYTES_A_STATE: usize = 64;
        let (space, mut keyer) = (self.space, Keyer::new(self.space.counted | Counted::IGNORED));
        let (mut seen, mut next) = (BTreeSet::new(), space.root.clone());
        // Each state has the one that it came from, and the move.
        let mut found = vec![(0, 0)];
        let mut waiting =
            VecDeque::from_iter(self.has_moves(0).then(|| (space.root.clone(), 0, 0)));
        while let Some((sim, node, own)) =
            waiting.pop_front().filter(|_| self.moves < moves_due(space).min(1 << 18) / 2)
        {
            for number in 0..space.moves.len() {
                next.rewind(&sim);
                let Some(target) = self.play(&mut next, node, number)? else {
                    let back = core::iter::successors(Some(own), |&it: &usize| Some(found[it].0));
                    let mut way =
                        Vec::from_iter(back.take_while(|&it| it != 0).map(|it| found[it].1));
                    way.reverse();
                    way.push(number);
                    return Err(Slip::Differs(way));
                };
                let fits =
                    waiting.len() * space.snapshot_bytes + found.len() * BYTES_A_STATE < memory;
                if fits
                    && self.has_moves(target)
                    && seen.insert(next.key(&mut keyer, Outcome::Running))
                {
                    waiting.push_back((next.clone(), target, found.len()));
                    found.push((own, number));
                }
            }
        }
        Ok(())
    }

    /// Goes to some node, and on from there by chance.
    fn walk(&mut self) -> Result<(), Slip> {
        let space = self.space;
        let mut way = space.way_to(self.rng.below(space.expanded as u32));
        let (known, length) = (way.len(), self.rng.pick(&LENGTHS).copied().unwrap_or(1));
        let (mut sim, mut aside, mut node) = (space.root.clone(), space.root.clone(), 0);
        let (mut planned, mut held, mut left) = (core::mem::take(&mut way).into_iter(), 0, 0);
        self.moves += 1;
        for _ in 0..known + length as usize {
            if !self.has_moves(node) {
                break;
            }
            if left == 0 {
                held = self.rng.below(space.moves.len() as u32) as usize;
                left = self.rng.pick(&HOLDS).copied().unwrap_or(1);
            }
            let number = planned.next().unwrap_or(held);
            left -= 1;
            way.push(number);
            // A move that would end the walk is made on a copy.
            let goes_on = self.has_moves(space.target(node, number));
            if !goes_on {
                aside.rewind(&sim);
            }
            match self.play(if goes_on { &mut sim } else { &mut aside }, node, number)? {
                None => return Err(Slip::Differs(way)),
                Some(target) if goes_on => node = target,
                Some(_) => (_, left) = (way.pop(), 0),
            }
        }
        if space.moves.are_declared && self.has_moves(node) {
            self.wait(&sim, node)?;
            (0..LOOSE_PLAYS).try_for_each(|_| self.play_loosely(&sim, way.len()))?;
        }
        Ok(())
    }

    fn wait(&mut self, from: &AnySim, node: Node) -> Result<(), Slip> {
        let mut sim = from.clone();
        for _ in
            0..self.rng.pick(&HOLDS).copied().filter(|_| !self.space.moves.waits()).unwrap_or(0)
        {
            sim.step(&[]);
            if sim.key(&mut self.keyer, sim.outcome()) != self.space.graph.key(node) {
                return Err(Slip::Waiting);
            }
        }
        Ok(())
    }

    /// Holds and mixes the presses of a game's own moves, at any time. That must come to rest where some moves do.
    fn play_loosely(&mut self, from: &AnySim, after: usize) -> Result<(), Slip> {
        let (space, mut sim, mut keys) = (self.space, from.clone(), String::new());
        for _ in 0..=self.rng.below(LOOSE_PRESSES) {
            let [Some(&(mut inputs)), Some(other)] =
                [(); 2].map(|()| self.rng.pick(&space.moves.inputs))
            else {
                break;
            };
            if self.rng.chance(1, 3) {
                inputs
                    .iter_mut()
                    .zip(other.iter())
                    .for_each(|(it, other)| it.buttons |= other.buttons);
            }
            let steps = self.rng.pick(&HOLDS).copied().unwrap_or(1);
            keys += &format!(" {steps}:{}", inputs[0].buttons);
            for _ in 0..steps {
                if sim.outcome() == Outcome::Running {
                    sim.step(&inputs);
                }
            }
        }
        let (_, outcome) = space.moves.settle(&mut *sim)?;
        // A run that is decided has had no time to come to rest.
        let is_known = match outcome {
            Outcome::Running => space.graph.find(sim.key(&mut self.keyer, outcome)).is_some(),
            Outcome::Won => space.first_win.is_some(),
            Outcome::Lost => true,
        };
        if is_known || space.expanded < space.graph.len() {
            return Ok(());
        }
        let problem = format!("after {after} moves, the keys{keys} come to rest where no moves do");
        let fix = "add to `Game::moves`, or have the rules ignore input until all is at rest";
        Err(Slip::Flaw(Flaw(Diagnostic::new(problem, fix), Some("moves".into()))))
    }
}
