//! What the visits add up to: where a run could go from room to room, with no need to play it.
//!
//! It takes it that a run can do all that one with fewer deeds did, unless it has spent more or is known to have missed that. Whatever
//! it says is only a guess until a walk bears it out.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::{BitAnd, BitOr, Sub};

use super::record::{Deed, Depth, Floor, Place, Visit, in_order};
use crate::math::Digest;
use crate::replay::lab::explorer::Map;

/// A spread gives up at so many nodes, and keeps no more than so many on a floor.
const MOST_NODES: usize = 50_000;
const MOST_KEPT: usize = 64;
/// Each weighty deed may double the nodes of a spread. So a blame counts once it is down to so few, and while there are no more in all.
const FEW_BLAMED: u32 = 2;
const MOST_WEIGHTY: u32 = 6;
/// What it costs to count on a death, in frames.
const RETURN: u32 = 20_000;

/// Some of up to [`Kit::MOST`] things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kit([u128; 2]);

impl Kit {
    const MOST: usize = 256;
    pub(super) const NONE: Self = Self([0; 2]);

    /// Those of `items` that have a place in `list`, once it has taken in all that it has room for.
    pub(super) fn listing<T: PartialEq>(
        list: &mut Vec<T>,
        items: impl IntoIterator<Item = T>,
    ) -> Self {
        items.into_iter().fold(Self::NONE, |all, item| {
            let at = list.iter().position(|it| *it == item).unwrap_or(list.len());
            list.extend((at == list.len() && at < Self::MOST).then_some(item));
            all | Self::one(at)
        })
    }

    pub(super) fn one(at: usize) -> Self {
        Self([0, 1].map(|half| u128::from(at / 128 == half) << (at % 128)))
    }

    pub(super) fn has(self, other: Self) -> bool {
        other - self == Self::NONE
    }

    pub(super) fn count(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }
}

macro_rules! kit_operator {
    ($name:ident::$method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $name for Kit {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self([0, 1].map(|half| {
                    let ($a, $b) = (self.0[half], other.0[half]);
                    $bits
                }))
            }
        }
    };
}

kit_operator!(BitOr::bitor, |a, b| a | b);
kit_operator!(BitAnd::bitand, |a, b| a & b);
kit_operator!(Sub::sub, |a, b| a & !b);

/// A [`Place`], in the bits of one chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    pub(super) room: Digest,
    pub(super) floor: Floor,
    pub(super) kit: Kit,
}

/// An exit of a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub(super) visit: usize,
    pub(super) exit: usize,
    from: Node,
    /// With the deeds that it adds.
    pub(super) to: Node,
    pub(super) next: Digest,
    frames: u32,
    is_return: bool,
    spends: bool,
}

impl Edge {
    /// Whether a run at `node` is likely to take it as the visit did.
    pub(super) fn is_sure_for(&self, node: Node) -> bool {
        !self.is_return || self.from == node
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Greed {
    /// It does all that it can, as soon as it can.
    Greedy,
    /// It gets to each floor with the least: at all, and with each deed.
    Frugal,
}

/// The nodes that a search of the chart has been in, each with the number of the one before and the edge from that.
#[derive(Default)]
pub(super) struct Spread {
    pub(super) nodes: Vec<(Node, Option<(usize, Edge)>)>,
    /// The last is its goal.
    pub(super) is_at_goal: bool,
    /// It has left some out.
    pub(super) is_cut: bool,
    /// By floor, the numbers of those that no later one has bettered.
    kept: Map<u64, Vec<usize>>,
}

impl Spread {
    /// The way to its goal: each node on it, and the edge that leaves that.
    pub(super) fn route(&self) -> Option<Vec<(Node, Edge)>> {
        let last = self.nodes.last().filter(|_| self.is_at_goal)?.1;
        let steps = core::iter::successors(last, |it| self.nodes[it.0].1);
        let mut route = Vec::from_iter(steps.map(|(before, edge)| (self.nodes[before].0, edge)));
        route.reverse();
        Some(route)
    }

    pub(super) fn best(&self) -> impl Iterator<Item = Node> {
        let all = self.nodes.iter().map(|it| it.0).enumerate();
        all.filter(|(number, it)| self.kept[&it.floor.0].contains(number)).map(|it| it.1)
    }
}

#[derive(Clone, Default)]
pub(super) struct Chart {
    /// In the order of their bits.
    pub(super) deeds: Vec<Deed>,
    /// That of each visit.
    pub(super) kits: Vec<Kit>,
    /// By the floor that they leave.
    edges: Map<u64, Vec<Edge>>,
    /// By floor, each run that has missed something from there, and what.
    misses: Map<u64, Vec<(Node, Node)>>,
    /// For each visit, the deeds that may be why it has missed something.
    pub(super) blames: Vec<Kit>,
    pub(super) spent: Kit,
    /// The deeds that a run may be the worse for.
    pub(super) weighty: Kit,
}

impl Chart {
    pub(super) fn new(visits: &[Visit]) -> Self {
        let mut chart = Self::default();
        let places = visits
            .iter()
            .flat_map(|it| [&it.from].into_iter().chain(it.exits.iter().map(|it| &it.to)));
        Kit::listing(&mut chart.deeds, places.flat_map(|it| it.deeds.iter().copied()));
        chart.kits = visits.iter().map(|it| chart.node(&it.from).kit).collect();
        let (mut edges, mut cheapest) = (Vec::new(), BTreeMap::new());
        for (number, visit) in visits.iter().enumerate() {
            let from = chart.node(&visit.from);
            for (exit, it) in visit.exits.iter().enumerate() {
                let (to, frames) =
                    (chart.node(&it.to), it.tape.len().0 + RETURN * u32::from(it.is_return));
                edges.push(Edge {
                    visit: number,
                    exit,
                    from,
                    to,
                    next: it.next,
                    frames,
                    is_return: it.is_return,
                    spends: it.spends,
                });
                // A deed has a cost if the way that does least beside it has.
                for deed in &it.to.deeds {
                    let own = (it.to.deeds.len(), !it.spends);
                    cheapest.entry(deed).and_modify(|it| *it = own.min(*it)).or_insert(own);
                }
            }
            let missed = Vec::from_iter(visit.misses.iter().map(|it| (from, chart.node(it))));
            for floor in visit.home.iter().filter(|_| !missed.is_empty()) {
                chart.misses.entry(floor.0).or_default().extend(&missed);
            }
            let is_excuse = |it: &Visit, miss: &Place| {
                it.holds_for(&visit.from)
                    && it.exits.iter().any(|it| it.to.beyond(&visit.from) == *miss)
            };
            let blames = visit.misses.iter().filter(|_| visit.depth > Depth::Passing).map(|miss| {
                let excuses = visits.iter().zip(&chart.kits).filter(|it| is_excuse(it.0, miss));
                excuses.fold(from.kit, |blame, it| blame - *it.1)
            });
            chart.blames.push(blames.fold(Kit::NONE, Kit::bitor));
        }
        chart.spent = chart.kit(cheapest.into_iter().filter(|it| !it.1.1).map(|it| it.0));
        // Of two visits that miss something, the one with fewer deeds tells why.
        let is_least = |number: usize| {
            let is_poorer = |other: usize| {
                visits[other].holds_for(&visits[number].from)
                    && chart.kits[other] != chart.kits[number]
            };
            !(0..visits.len()).any(|it| chart.blames[it] != Kit::NONE && is_poorer(it))
        };
        let blames =
            chart.blames.iter().enumerate().filter(|it| *it.1 != Kit::NONE && is_least(it.0));
        let blames = blames.map(|it| *it.1).filter(|it| it.count() <= FEW_BLAMED);
        chart.weighty = blames.fold(chart.spent, |all, it| {
            if (all | it).count() <= MOST_WEIGHTY { all | it } else { all }
        });

        edges.sort_by_key(|it| (it.from.kit.count(), it.frames));
        for edge in edges {
            for floor in &visits[edge.visit].home {
                let (known, is_plain) =
                    (chart.edges.entry(floor.0).or_default(), !chart.misses.contains_key(&floor.0));
                let does_as_well = |it: &Edge| {
                    (it.to, it.next) == (edge.to, edge.next)
                        && edge.from.kit.has(it.from.kit)
                        && !it.is_return
                        && !it.spends
                };
                if !is_plain || !known.iter().any(does_as_well) {
                    known.push(edge);
                }
            }
        }
        chart
    }

    pub(super) fn kit<'a>(&self, deeds: impl IntoIterator<Item = &'a Deed>) -> Kit {
        let bits = deeds.into_iter().filter_map(|deed| self.deeds.iter().position(|it| it == deed));
        bits.map(Kit::one).fold(Kit::NONE, Kit::bitor)
    }

    pub(super) fn node(&self, place: &Place) -> Node {
        Node { room: place.room, floor: place.floor, kit: self.kit(&place.deeds) }
    }

    pub(super) fn place(&self, node: Node) -> Place {
        let deeds = self.deeds.iter().enumerate().filter(|it| node.kit.has(Kit::one(it.0)));
        Place { room: node.room, floor: node.floor, deeds: in_order(deeds.map(|it| *it.1)) }
    }

    /// Whether a run with one `kit` can be taken to do all that one with the `other` can.
    pub(super) fn betters(&self, kit: Kit, other: Kit) -> bool {
        kit.has(other) && (kit - other) & self.weighty == Kit::NONE
    }

    pub(super) fn edges(&self, node: Node) -> impl Iterator<Item = &Edge> {
        let misses = self.misses.get(&node.floor.0).map_or(&[][..], |it| it);
        let is_missed = move |edge: &Edge| {
            misses.iter().any(|(from, to)| {
                let is_newer = edge.from.floor == from.floor && edge.from.kit.has(from.kit);
                node.kit.has(from.kit)
                    && !is_newer
                    && (to.floor, to.kit) == (edge.to.floor, edge.to.kit - from.kit)
            })
        };
        let can_pay = move |edge: &Edge| {
            !edge.spends
                || node.kit.has(edge.to.kit & self.spent)
                || edge.from.kit.has(node.kit & self.spent)
        };
        let all = self.edges.get(&node.floor.0).into_iter().flatten();
        all.filter(move |it| node.kit.has(it.from.kit) && can_pay(it) && !is_missed(it))
    }

    /// Goes from `seeds`, each of which has taken some frames, by the edges that it `may`, until it is at a goal.
    pub(super) fn spread(
        &self,
        seeds: impl IntoIterator<Item = (Node, u32)>,
        greed: Greed,
        may: impl Fn(Node, &Edge) -> bool,
        is_goal: impl Fn(Node) -> bool,
    ) -> Spread {
        let rank =
            |node: Node| i64::from(node.kit.count()) * if greed == Greed::Greedy { 1 } else { -1 };
        let (mut spread, mut waiting) = (Spread::default(), Vec::new());
        let mut open = BinaryHeap::new();
        let offer =
            |open: &mut BinaryHeap<_>, waiting: &mut Vec<_>, node: Node, frames: u32, way| {
                open.push((rank(node), Reverse(frames), Reverse(waiting.len())));
                waiting.push((node, way));
            };
        seeds
            .into_iter()
            .for_each(|(node, frames)| offer(&mut open, &mut waiting, node, frames, None));
        let is_new = |spread: &Spread, node: Node| {
            let kept = spread.kept.get(&node.floor.0).map_or(&[][..], |it| it);
            let mut kits = kept.iter().map(|&it| spread.nodes[it].0.kit);
            match greed {
                Greed::Greedy => !kits.any(|it| self.betters(it, node.kit)),
                Greed::Frugal => {
                    let had = kits.filter(|&it| node.kit.has(it)).reduce(Kit::bitor);
                    had.is_none_or(|it| it != node.kit) && kept.len() < MOST_KEPT
                }
            }
        };
        while let Some((_, Reverse(frames), Reverse(next))) = open.pop() {
            let (node, way) = waiting[next];
            if !is_new(&spread, node) {
                continue;
            }
            let (number, kept) = (spread.nodes.len(), spread.kept.entry(node.floor.0).or_default());
            kept.retain(|&it| {
                greed == Greed::Frugal || !self.betters(node.kit, spread.nodes[it].0.kit)
            });
            if kept.len() == MOST_KEPT {
                spread.is_cut = true;
                continue;
            }
            kept.push(number);
            spread.nodes.push((node, way));
            (spread.is_at_goal, spread.is_cut) =
                (is_goal(node), spread.is_cut || number == MOST_NODES);
            if spread.is_at_goal || number == MOST_NODES {
                break;
            }
            for edge in self.edges(node).filter(|it| may(node, it)) {
                let next = Node { kit: node.kit | edge.to.kit, ..edge.to };
                if is_new(&spread, next) {
                    offer(
                        &mut open,
                        &mut waiting,
                        next,
                        frames.saturating_add(edge.frames),
                        Some((number, *edge)),
                    );
                }
            }
        }
        spread
    }

    /// All that a run from `start` can get to without the `banned` deeds.
    pub(super) fn flood(&self, start: Node, greed: Greed, banned: Kit) -> Spread {
        let may = |node, edge: &Edge| edge.is_sure_for(node) && edge.to.kit & banned == Kit::NONE;
        self.spread([(start, 0)], greed, may, |_| false)
    }
}
