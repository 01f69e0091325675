//! Which runs a room has yet to be visited with.
//!
//! A run can do at least what the visits with fewer deeds did, and at most what those with more did. Where those two differ it is
//! *open*, and a visit with it settles others too. So a room takes a few visits, however many sets of deeds there are.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::chart::{Chart, Greed, Kit, Node};
use super::record::{Depth, Floor, Visit, in_order};
use crate::math::Digest;

/// For so many deeds, it looks at the runs that have done all but that.
const MOST_BANNED: usize = 24;

/// Why a run needs a visit. The first is the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// No run with as few deeds has been there.
    Least,
    /// None with as many has.
    Most,
    /// It has done all that can be done without something required, and may or may not get anywhere new.
    Break,
    /// It may or may not get to some room, or do some deed.
    Way,
    /// It may or may not get to some floor.
    Floor,
}

impl Need {
    /// A room that has had so many visits gets no more for it.
    fn most_visits(self) -> usize {
        match self {
            Self::Least | Self::Most | Self::Break => 64,
            Self::Way => 20,
            Self::Floor => 10,
        }
    }
}

/// What a run gets to from a room.
#[derive(Clone, Copy, Default)]
struct Reach {
    rooms: Kit,
    deeds: Kit,
    floors: Kit,
}

/// The visits to one room, each with its number.
pub(super) struct Bracket<'a> {
    chart: &'a Chart,
    visits: Vec<(usize, &'a Visit, Reach)>,
    /// Those that have been done there.
    deeds: Kit,
    rooms: Vec<Digest>,
}

impl<'a> Bracket<'a> {
    pub(super) fn new(chart: &'a Chart, all: &'a [Visit], room: Digest) -> Self {
        let (mut bracket, mut floors) =
            (Self { chart, visits: Vec::new(), deeds: Kit::NONE, rooms: Vec::new() }, Vec::new());
        for (number, visit) in all.iter().enumerate().filter(|it| it.1.from.room == room) {
            let exits = || visit.exits.iter().filter(|it| !it.is_return);
            let ends = || exits().map(|it| &it.to);
            let stood = ends()
                .map(|it| it.floor)
                .chain(visit.floors.iter().copied())
                .filter(|it| it.is_firm());
            let reach = Reach {
                rooms: Kit::listing(&mut bracket.rooms, exits().map(|it| it.next)),
                deeds: chart.kit(ends().flat_map(|it| &it.deeds)),
                floors: Kit::listing(&mut floors, stood),
            };
            bracket.deeds = bracket.deeds | reach.deeds;
            bracket.visits.push((number, visit, reach));
        }
        bracket
    }

    fn searches(&self) -> impl Iterator<Item = &(usize, &'a Visit, Reach)> {
        self.visits.iter().filter(|it| it.1.depth > Depth::Passing)
    }

    pub(super) fn need(&self, node: Node) -> Option<Need> {
        let (chart, kits) = (self.chart, &self.chart.kits);
        let is_poorer = |number: usize, visit: &Visit| {
            node.kit.has(kits[number]) && visit.home.binary_search(&node.floor).is_ok()
        };
        let poorer = || self.searches().filter(|it| is_poorer(it.0, it.1));
        if poorer().next().is_none() {
            return Some(Need::Least);
        } else if poorer().any(|it| kits[it.0] == node.kit) {
            return None;
        }
        let richer = self.searches().filter(|(number, visit, _)| {
            let is_richer = if visit.is_locked {
                chart.betters(kits[*number], node.kit)
            } else {
                kits[*number].has(node.kit)
            };
            is_richer && visit.floors.binary_search(&node.floor).is_ok()
        });
        // One that had done a deed already does not tell whether that can be done.
        let reaches = richer
            .map(|&(number, _, it)| Reach { deeds: it.deeds | kits[number] & self.deeds, ..it });
        let Some(mut open) = reaches.reduce(|a, b| Reach {
            rooms: a.rooms & b.rooms,
            deeds: a.deeds & b.deeds,
            floors: a.floors & b.floors,
        }) else {
            return Some(Need::Most);
        };
        for edge in chart.edges(node).filter(|it| it.is_sure_for(node)) {
            open.deeds = open.deeds - edge.to.kit;
            open.rooms = open.rooms
                - self.rooms.iter().position(|&it| it == edge.next).map_or(Kit::NONE, Kit::one);
        }
        let is_suspect = |&(number, ..): &(usize, &Visit, Reach)| {
            let blame = chart.blames[number] & node.kit;
            blame != Kit::NONE && !poorer().any(|it| kits[it.0].has(blame))
        };
        if open.rooms != Kit::NONE || !node.kit.has(open.deeds) || self.searches().any(is_suspect) {
            return Some(Need::Way);
        }
        (poorer().fold(open.floors, |open, it| open - it.2.floors) != Kit::NONE)
            .then_some(Need::Floor)
    }

    /// The one of `nodes` to visit with next. `usual` has the kits that other rooms have been visited with.
    fn choose(
        &self,
        nodes: &[(Node, bool)],
        usual: &BTreeSet<Kit>,
        latest: Need,
    ) -> Option<(Need, Node)> {
        let count = self.searches().count();
        let needs = nodes.iter().filter_map(|&(node, is_vital)| {
            let need = self.need(node).map(|it| if is_vital { it.min(Need::Break) } else { it })?;
            (need <= latest && count < need.most_visits()).then_some((need, node))
        });
        let mut open = Vec::from_iter(needs);
        let need = open.iter().map(|it| it.0).min()?;
        open.retain(|it| it.0 == need);
        let kits = in_order(open.iter().map(|it| it.1.kit));
        // Whichever way it turns out, that settles either all the poorer or all the richer.
        let worth = |kit: Kit| {
            let [poorer, richer] = [false, true].map(|up| {
                kits.iter().filter(|&&it| if up { it.has(kit) } else { kit.has(it) }).count()
            });
            poorer * richer * if usual.contains(&kit) { 2 } else { 1 }
        };
        let kit = match need {
            Need::Least => kits.iter().copied().min_by_key(|it| it.count()),
            Need::Most | Need::Break => kits.iter().copied().max_by_key(|it| it.count()),
            Need::Way | Need::Floor => {
                kits.iter().copied().max_by_key(|&it| (worth(it), Reverse(it.count())))
            }
        };
        open.into_iter().find(|it| Some(it.1.kit) == kit)
    }
}

/// The runs that are worth a look: those that have done least, and those that have done most, at all and without each deed. Each comes with
/// whether it has done most without one of the `required`.
pub(super) fn candidates(chart: &Chart, start: Node, required: &[Kit]) -> Vec<(Node, bool)> {
    let mut nodes =
        Vec::from_iter(chart.flood(start, Greed::Frugal, Kit::NONE).best().map(|it| (it, false)));
    let others =
        (0..chart.deeds.len().min(MOST_BANNED)).map(Kit::one).filter(|it| !required.contains(it));
    for banned in required.iter().copied().chain([Kit::NONE]).chain(others) {
        let is_vital = banned != Kit::NONE && required.contains(&banned);
        nodes.extend(chart.flood(start, Greed::Greedy, banned).best().map(|it| (it, is_vital)));
    }
    let mut seen = BTreeSet::new();
    nodes.retain(|it| seen.insert(*it));
    nodes
}

/// The next runs to visit with, one for each room at most, of those that it `may` get to.
pub(super) fn next_visits(
    chart: &Chart,
    visits: &[Visit],
    start: Node,
    required: &[Kit],
    may: impl Fn(Node) -> bool,
) -> Vec<Node> {
    let usual = BTreeSet::from_iter(
        visits.iter().zip(&chart.kits).filter(|it| it.0.depth > Depth::Passing).map(|it| *it.1),
    );
    let choose = |nodes: Vec<(Node, bool)>, latest: Need| {
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        for it in nodes.into_iter().filter(|it| it.0.floor != Floor::WON && may(it.0)) {
            rooms.entry(it.0.room).or_default().push(it);
        }
        let all = rooms.iter().filter_map(|(&room, nodes)| {
            Bracket::new(chart, visits, room).choose(nodes, &usual, latest)
        });
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|it| (it.0, it.1.kit.count()));
        let Some(&(need, _)) = all.first() else { return Vec::new() };
        all.retain(|it| it.0 == need);
        // A poorer run may yet get to the rooms where only a rich one has been.
        let most =
            if need == Need::Least { all[1.min(all.len() - 1)].1.kit.count() } else { u32::MAX };
        Vec::from_iter(all.into_iter().filter(|it| it.1.kit.count() <= most).map(|it| it.1))
    };
    let frugal =
        chart.flood(start, Greed::Frugal, Kit::NONE).best().map(|it| (it, false)).collect();
    let first = choose(frugal, Need::Least);
    if first.is_empty() { choose(candidates(chart, start, required), Need::Floor) } else { first }
}
