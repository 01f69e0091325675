//! Trying each move from a stretch of nodes.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use super::super::graph::{BATCH, Node};
use super::moves::Restless;
use super::space::Space;
use crate::sim::{Counted, Key, Keyer, Outcome};

/// The packed states of a stretch of nodes.
#[derive(Default)]
struct Shelf {
    first: Node,
    ends: Vec<u32>,
    bytes: Vec<u8>,
}

impl Shelf {
    fn end(&self) -> Node {
        self.first + self.ends.len() as Node
    }

    fn size(&self) -> usize {
        size_of::<Self>() + 4 * self.ends.capacity() + self.bytes.capacity()
    }
}

/// The states whose children are still to be tried. They only save time, so any can be dropped.
#[derive(Default)]
pub(super) struct Shelves {
    shelves: VecDeque<Shelf>,
    size: usize,
}

impl Shelves {
    /// Drops what comes before `first`, and then the latest until the rest fit in `memory`.
    pub(super) fn keep(&mut self, first: Node, memory: usize) {
        while let Some(old) = self.shelves.pop_front_if(|it| it.end() <= first) {
            self.size -= old.size();
        }
        while let Some(late) = self.shelves.pop_back_if(|_| self.size > memory) {
            self.size -= late.size();
        }
    }

    /// The packed state of `node`. `last` is the shelf that was asked before, which is seldom another.
    #[inline]
    fn get(&self, node: Node, last: &mut usize) -> Option<&[u8]> {
        if self.shelves.get(*last)?.end() <= node {
            *last = self.shelves.partition_point(|it| it.end() <= node);
        }
        let shelf = self.shelves.get(*last)?;
        let at = node.checked_sub(shelf.first)? as usize;
        let start = at.checked_sub(1).map_or(0, |before| shelf.ends[before]);
        Some(&shelf.bytes[start as usize..shelf.ends[at] as usize])
    }
}

/// A move whose state was not in the graph when it was played.
struct Fresh {
    key: Key,
    outcome: Outcome,
    from: Node,
    /// Its place in [`Expansion::targets`].
    number: u32,
}

#[derive(Default)]
pub(super) struct Expansion {
    /// Where each move leads, unless it is fresh.
    targets: Vec<Node>,
    fresh: Vec<Fresh>,
    shelf: Shelf,
    pub(super) reads: Counted,
    pub(super) steps: u64,
}

impl Expansion {
    pub(super) fn of(
        space: &Space,
        shelves: &Shelves,
        nodes: Range<Node>,
    ) -> Result<Self, Restless> {
        let (graph, moves, mut keyer) = (&space.graph, &space.moves, Keyer::new(space.counted));
        let mut done = Self::default();
        done.shelf.first = nodes.start;
        done.targets.reserve_exact(nodes.len() * moves.len());
        done.fresh.reserve_exact(nodes.len() * moves.len());
        let [mut before, mut here, mut next] = [(); 3].map(|()| space.root.clone());
        let (mut recalled, mut shelf, mut ends) = (0, 0, Vec::new());
        for node in nodes {
            let parent = space.parent(node);
            if graph.outcome(node) != Outcome::Running {
                done.targets.extend(core::iter::repeat_n(node, moves.len()));
                done.shelf.ends.push(done.shelf.bytes.len() as u32);
                continue;
            }
            if parent != core::mem::replace(&mut recalled, parent)
                && shelves
                    .get(parent, &mut shelf)
                    .is_none_or(|bytes| before.take_up(bytes, &space.root).is_err())
            {
                before = space.play(&space.way_to(parent));
            }
            here.rewind(&before);
            if node != 0 {
                here.play_move(moves, space.move_into(node))?;
            }
            here.shelve(&space.root, &mut done.shelf.bytes);
            done.shelf.ends.push(done.shelf.bytes.len() as u32);

            let (own, parents) = (graph.key(node), graph.key(parent));
            ends.clear();
            done.steps += next.try_each(moves, &here, &mut keyer, &mut ends)?;
            for &(key, outcome) in &ends {
                if key != own && key != parents {
                    done.fresh.push(Fresh {
                        key,
                        outcome,
                        from: node,
                        number: done.targets.len() as u32,
                    });
                }
                done.targets.push(if key == own { node } else { parent });
            }
        }
        done.reads = next.take_reads();
        done.look_up(space);
        done.shelf.bytes.shrink_to_fit();
        Ok(done)
    }

    /// Leaves to the one thread that files a round only what is not in the graph already.
    fn look_up(&mut self, space: &Space) {
        let mut kept = 0;
        for first in (0..self.fresh.len()).step_by(BATCH) {
            let batch = first..self.fresh.len().min(first + BATCH);
            space.graph.warm(self.fresh[batch.clone()].iter().map(|it| it.key));
            space.graph.warm_keys(self.fresh[batch.clone()].iter().map(|it| it.key));
            for at in batch {
                match space.graph.find(self.fresh[at].key) {
                    Some(known) => self.targets[self.fresh[at].number as usize] = known,
                    None => {
                        self.fresh.swap(kept, at);
                        kept += 1;
                    }
                }
            }
        }
        self.fresh.truncate(kept);
    }

    pub(super) fn file(mut self, space: &mut Space, shelves: &mut Shelves) {
        let (first, each) = (self.shelf.first, space.moves.len().max(1) as u32);
        for batch in self.fresh.chunks(BATCH) {
            space.graph.warm(batch.iter().map(|it| it.key));
            for it in batch {
                self.targets[it.number as usize] = space.add(it.key, it.outcome, it.from);
            }
        }
        for (node, targets) in (first..).zip(self.targets.chunks(each as usize)) {
            space.graph.link(node, targets);
        }
        space.expanded = self.shelf.end() as usize;
        shelves.size += self.shelf.size();
        shelves.shelves.push_back(self.shelf);
    }
}
