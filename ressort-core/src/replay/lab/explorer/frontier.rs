//! Where the known ends. Each bit of floor that nobody has stood on calls the nearest place where somebody has.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::agenda::eighths;
use super::sight::Stand;
use super::tables::{Map, Set};
use crate::math::{Digest, digest};
use crate::sim::{Atlas, Cell, TileFlags, TileMap, Word, mix};

/// The most tiles of a room that one survey goes over, beside those that have been stood on.
const REACH: usize = 8000;
/// The most footholds that it chooses among.
const MOST_CALLED: usize = 48;

/// A spot that the hero has stood in.
struct Foothold {
    /// The state there that has got furthest, with its progress and its merit.
    entry: u32,
    best: (u32, i64),
    stand: Stand,
    tries: u32,
}

#[derive(Default)]
pub(super) struct Frontier {
    numbers: Map<u64, usize>,
    footholds: Vec<Foothold>,
    rooms: BTreeMap<Digest, Vec<usize>>,
    /// Some of the footholds, each with how many tiles call it.
    called: Vec<(usize, u32)>,
}

fn mark(cell: Cell) -> u64 {
    mix(cell.column as u64, cell.row as u64)
}

impl Frontier {
    pub(super) fn add(&mut self, entry: u32, stand: Stand, progress: u32) {
        let best = (progress, stand.merit);
        let number = *self.numbers.entry(stand.spot).or_insert(self.footholds.len());
        match self.footholds.get_mut(number) {
            Some(known) if best > known.best => (known.entry, known.best) = (entry, best),
            Some(_) => {}
            None => {
                self.footholds.push(Foothold { entry, best, stand, tries: 0 });
                self.rooms.entry(stand.room).or_default().push(number);
            }
        }
    }

    fn cost(&self, (number, calls): (usize, u32)) -> i64 {
        2 * eighths(4 + u64::from(self.footholds[number].tries)) - eighths(calls.into()) / 2
    }

    /// Floods the open tiles of a `map` from the footholds with these `numbers`. One that has been tried often starts late.
    fn flood(&self, numbers: &[usize], map: &TileMap, calls: &mut [u32]) {
        let (mut late, mut known, mut flooded) = (Vec::new(), Set::default(), Set::default());
        for &number in numbers {
            let Foothold { stand, tries, .. } = &self.footholds[number];
            let cell = map.cell_at(stand.at);
            late.push((tries / 3, (number, cell)));
            known.extend(
                [(0, 0), (-1, 0), (1, 0), (0, 1), (-1, 1), (1, 1)]
                    .map(|it| mark(cell.offset(it.0, it.1))),
            );
        }
        late.sort_unstable_by_key(|it| Reverse(it.0));
        let (mut far, mut wave) = (0, Vec::new());
        while let Some(now) =
            if wave.is_empty() { late.last().map(|it| it.0) } else { Some(far + 1) }
        {
            far = now;
            wave.extend(core::iter::from_fn(|| late.pop_if(|it| it.0 == far)).map(|it| it.1));
            wave.sort_unstable_by_key(|&it| Reverse(it));
            for (number, cell) in core::mem::take(&mut wave) {
                if flooded.len() >= REACH + numbers.len() {
                    return;
                } else if !flooded.insert(mark(cell)) {
                    continue;
                }
                let is_floor = !self.footholds[number].stand.falls
                    || map
                        .tile(cell.offset(0, 1))
                        .has_any(TileFlags::SOLID | TileFlags::LEDGE | TileFlags::LADDER);
                calls[number] += u32::from(
                    is_floor
                        && !known.contains(&mark(cell))
                        && !map.tile(cell).has_any(TileFlags::HAZARD),
                );
                let is_open = |it: &Cell| {
                    map.id_at(*it).is_some_and(|id| !map.kind(id).has_any(TileFlags::SOLID))
                        && !flooded.contains(&mark(*it))
                };
                let beside = [(1, 0), (0, 1), (0, -1), (-1, 0)].map(|it| cell.offset(it.0, it.1));
                wave.extend(beside.into_iter().filter(is_open).map(|it| (number, it)));
            }
        }
    }

    /// Finds the footholds that are called, with the map that `map_of` gives for an entry.
    pub(super) fn survey<'a>(&mut self, map_of: impl Fn(u32) -> Option<&'a TileMap>) {
        let mut calls = vec![0; self.footholds.len()];
        for numbers in self.rooms.values() {
            if let Some(map) = numbers.iter().rev().find_map(|&it| map_of(self.footholds[it].entry))
            {
                self.flood(numbers, map, &mut calls);
            }
        }
        let mut called = Vec::from_iter(
            calls
                .into_iter()
                .enumerate()
                .filter(|it| it.1 > 0 && map_of(self.footholds[it.0].entry).is_some()),
        );
        called.sort_by_cached_key(|&it| self.cost(it));
        called.truncate(MOST_CALLED);
        self.called = called;
    }

    pub(super) fn spot_count(&self) -> usize {
        self.footholds.len()
    }

    pub(super) fn room_count(&self) -> usize {
        self.rooms.len()
    }

    /// About how many steps of a game take ten times as long as a survey of many rooms.
    pub(super) fn effort(&self) -> u64 {
        if self.rooms.len() > 2 { 16 * self.footholds.len() as u64 } else { 0 }
    }

    /// Each room that has been stood in and has a way to one that has not, with its spots that are nearest to that way.
    pub(super) fn outposts(&self, atlas: &Atlas) -> Vec<(Digest, Vec<u64>)> {
        const NEAREST: usize = 6;
        let mut outposts = Vec::new();
        for scene in atlas.sites().map(|it| &it.level.scene).filter(|_| self.rooms.len() > 2) {
            let Some(numbers) = self.rooms.get(&digest(&scene.name)) else { continue };
            let is_unknown =
                |to: &Word| atlas.has(&to.text) && !self.rooms.contains_key(&digest(&to.text));
            for way in scene.passages.iter().filter(|it| it.to.as_ref().is_some_and(is_unknown)) {
                let mut stands = Vec::from_iter(numbers.iter().map(|&it| self.footholds[it].stand));
                stands.sort_by_cached_key(|it| (way.area(scene).nearest(it.at) - it.at).length());
                outposts.push((
                    stands[0].room,
                    stands.iter().take(NEAREST).map(|it| it.spot).collect(),
                ));
            }
        }
        outposts
    }

    /// The spots that the runs with the most progress have stood in.
    pub(super) fn leaders(&self) -> impl Iterator<Item = u64> {
        let most = self.footholds.iter().map(|it| it.best.0).max();
        self.footholds.iter().filter(move |it| Some(it.best.0) == most).map(|it| it.stand.spot)
    }

    /// The entry to go on from and how often its spot has been tried, if `is_worth` so many tries.
    pub(super) fn choose(&mut self, is_worth: impl FnOnce(u32) -> bool) -> Option<(u32, u32)> {
        let (number, _) = self.called.iter().copied().min_by_key(|&it| self.cost(it))?;
        let own = Some(&mut self.footholds[number]).filter(|it| is_worth(it.tries))?;
        own.tries += 1;
        Some((own.entry, own.tries - 1))
    }
}
