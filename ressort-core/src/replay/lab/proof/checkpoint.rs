//! A search as records to append to a file.
//!
//! A record has what the keys count, whether waiting is a move, the steps so far and its first node. Then comes the
//! node that each move leads to. One that is new is followed by its outcome and its key. All are little-endian.

use alloc::vec::Vec;

use super::super::graph::Node;
use super::{Prover, ROUND, Stage};
use crate::jobs::Jobs;
use crate::sim::{Counted, Key, Outcome};

const OUTCOMES: [Outcome; 3] = [Outcome::Running, Outcome::Won, Outcome::Lost];

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl Prover {
    pub(in super::super) fn next_record(&mut self) -> Option<Vec<u8>> {
        let (space, (found, expanded)) = (self.space.as_ref()?, &mut self.saved);
        let nodes = *expanded..space.expanded.min(*expanded + ROUND / space.moves.len().max(1));
        if nodes.is_empty() || space.moves.len() == 0 {
            return None;
        }
        let mut record = Vec::from([space.counted.bits(), space.moves.waits().into()]);
        record.extend(self.steps.to_le_bytes());
        record.extend((nodes.start as Node).to_le_bytes());
        for number in nodes.start * space.moves.len()..nodes.end * space.moves.len() {
            let target = space.graph.target(number);
            record.extend(target.to_le_bytes());
            if target as usize == *found {
                record.extend(
                    OUTCOMES
                        .iter()
                        .position(|&it| it == space.graph.outcome(target))
                        .map(|it| it as u8),
                );
                record.extend(space.graph.key(target).0.to_le_bytes());
                *found += 1;
            }
        }
        *expanded = nodes.end;
        Some(record)
    }

    /// It is `None` for a record that does not follow those before it.
    pub(in super::super) fn resume(
        &mut self,
        mut record: &[u8],
        memory: usize,
        executor: &dyn Jobs,
    ) -> Option<()> {
        let [counted, waits] = take(&mut record)?;
        let (steps, first) =
            (u64::from_le_bytes(take(&mut record)?), Node::from_le_bytes(take(&mut record)?));
        if self.stage != Stage::Expanding {
            return Some(());
        } else if first == 0 {
            self.begin(Counted::from_bits(counted)?, waits != 0, executor).ok()?;
        }
        let space =
            self.space.as_mut().filter(|it| it.expanded == first as usize && it.moves.len() > 0)?;
        let mut targets = Vec::new();
        while !record.is_empty() {
            let node =
                Some(space.expanded as Node).filter(|&it| (it as usize) < space.graph.len())?;
            if space.spare(memory, space.moves.len()).is_none() {
                self.stop(Self::out_of_memory());
                break;
            }
            targets.clear();
            for _ in 0..space.moves.len() {
                let target = Node::from_le_bytes(take(&mut record)?);
                if target as usize >= space.graph.len() {
                    let outcome = *OUTCOMES.get(usize::from(take::<1>(&mut record)?[0]))?;
                    let key = Key(u128::from_le_bytes(take(&mut record)?));
                    (space.add(key, outcome, node) == target).then_some(())?;
                }
                targets.push(target);
            }
            space.graph.link(node, &targets);
            space.expanded += 1;
            (self.saved, self.steps) = ((space.graph.len(), space.expanded), steps);
        }
        Some(())
    }
}
