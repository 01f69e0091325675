//! Going on from notes, in rooms that may have been edited since.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::Tour;
use super::lens::Lens;
use super::record::{Deed, Depth, Leg, Record};
use crate::math::{Digest, digest};
use crate::replay::lab::any_sim::{AnySim, played};
use crate::replay::lab::audit::{Auditor, Checks, Notes};
use crate::replay::lab::explorer::Senses;
use crate::sim::Scene;

/// Whether each of the `legs` from `start` still ends on its checksum, which shows that the rules are as they were.
fn replays(start: AnySim, legs: &[Leg]) -> bool {
    let mut sims = Vec::from([start]);
    legs.iter().all(|leg| {
        let sim = sims.get(leg.after as usize).map(|it| played(it, &leg.tape));
        sim.filter(|it| it.checksum() == leg.checksum).map(|it| sims.push(it)).is_some()
    })
}

/// Of the name of each room that is in only one of the two, or is not the same in both.
fn differing(old: &[Scene], new: &[Scene]) -> BTreeSet<Digest> {
    let [old, new] = [old, new]
        .map(|all| BTreeSet::from_iter(all.iter().map(|it| (digest(&it.name), it.digest()))));
    old.symmetric_difference(&new).map(|it| it.0).collect()
}

fn barriers(start: &AnySim) -> BTreeSet<Deed> {
    Lens::new(start, Senses::default(), &[], &[]).barriers
}

impl Record {
    /// Forgets what is in the `edited` ones among `rooms`, and how the others lead into those. No run need take away what has been `removed`.
    fn forget(&mut self, edited: &BTreeSet<Digest>, rooms: &[Scene], removed: &BTreeSet<Deed>) {
        let leads_there = |room: &&Scene| {
            room.passages
                .iter()
                .filter_map(|it| it.to.as_ref())
                .any(|it| edited.contains(&digest(&it.text)))
        };
        let beside =
            BTreeSet::from_iter(rooms.iter().filter(leads_there).map(|it| digest(&it.name)));
        self.visits.retain(|it| !edited.contains(&it.from.room));
        for visit in &mut self.visits {
            let places = visit
                .exits
                .iter_mut()
                .map(|it| &mut it.to)
                .chain(&mut visit.misses)
                .chain([&mut visit.from]);
            places.for_each(|it| it.deeds.retain(|it| !removed.contains(it)));
            let lost = visit.exits.extract_if(.., |it| {
                !it.is_return && [it.next, it.to.room].iter().any(|it| edited.contains(it))
            });
            let gates = Vec::from_iter(lost.map(|it| it.gate));
            visit.misses.retain(|it| !edited.contains(&it.room));
            if visit.depth > Depth::Passing
                && (!gates.is_empty() || beside.contains(&visit.from.room))
            {
                visit.stale.get_or_insert_default().extend(gates);
            }
            // These are played from one very run, which may now come another way.
            if !visit.leads.is_empty() || !visit.faults.is_empty() {
                (visit.depth, visit.leads, visit.faults) = (Depth::Brief, Vec::new(), Vec::new());
            }
        }
        let mut places = BTreeSet::new();
        self.visits.retain(|it| it.depth == Depth::Passing || places.insert(it.from.clone()));
        self.given_up.clear();
        self.cares.retain(|it| !it.rooms.iter().any(|it| edited.contains(it)));
        self.squares.retain(|it| !edited.contains(&it.room));
    }
}

impl Tour {
    /// Goes on from the notes of these `checks`, if they are of this game and of a world that was much like this.
    pub(in super::super) fn resume(auditor: &mut Auditor<'_>, checks: &Checks) -> Option<Self> {
        let (notes, start) = (&checks.notes, auditor.survey.start.clone());
        let (mut record, now) = (notes.record.clone()?, Notes::blank(&start, checks));
        let edited = differing(&notes.rooms, &now.rooms);
        let holds = |_| {
            let then =
                if edited.is_empty() { start.clone() } else { start.started_in(&notes.rooms)? };
            let is_fresh =
                edited.is_empty() || start.started_in(&now.rooms)?.checksum() == now.start;
            let barriers = barriers(&then);
            (is_fresh && then.checksum() == notes.start && replays(then, &record.legs))
                .then_some(barriers)
        };
        let before =
            auditor.executor.run((notes.terms == now.terms).into(), holds).pop()?.ok()??;
        let mut steps = record.legs.iter().map(|it| u64::from(it.tape.len().0)).sum();
        if !edited.is_empty() {
            record.forget(&edited, &now.rooms, &(&before - &barriers(&start)));
        }
        let legs = core::mem::take(&mut record.legs);
        let (mut tour, mut numbers) = (Self::new(auditor, checks, record), Vec::from([Some(0)]));
        for leg in legs {
            let crossed = numbers[leg.after as usize].and_then(|at: usize| {
                let (lens, walk) = (&tour.lens, &tour.walks[at]);
                let (exit, walk) = auditor
                    .executor
                    .run(1, |_| walk.cross(lens, &leg.tape, &mut 0))
                    .pop()?
                    .ok()??;
                steps += u64::from(leg.tape.len().0);
                (exit.tape == leg.tape).then_some((at, exit, walk))
            });
            numbers.push(crossed.map(|(at, exit, walk)| {
                if [tour.walks[at].place.room, exit.to.room].iter().any(|it| edited.contains(it)) {
                    tour.note_exit(at, exit.clone());
                }
                tour.add_walk(at, &exit, walk)
            }));
        }
        tour.redraw();
        auditor.audit.kept = tour.count(Depth::Thorough);
        auditor.spend("reading its notes", steps);
        Some(tour)
    }
}
