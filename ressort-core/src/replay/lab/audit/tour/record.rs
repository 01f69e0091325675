//! What a tour knows. All of it is kept in the audit's notes.

use alloc::vec::Vec;

use crate::math::Digest;
use crate::replay::Tape;
use crate::replay::lab::Finding;
use crate::replay::lab::audit::notes::Square;
use crate::replay::lab::explorer::Lore;
use crate::sim::{Slot, Tick};
use crate::state;

state! {
    /// Something that stays done once its room is left: a spawn that is gone, a tile or a flag that has changed, or a
    /// milestone that has been met.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) struct Deed(pub(super) u64);

    /// A piece of level ground with nothing across it. It is odd if the map itself holds the hero up there.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) struct Floor(pub(super) u64);

    /// About where a run leaves a room, and for which.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) struct Gate(pub(super) u64);

    /// Where a run first stands in a room, and all that it has done before.
    #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) struct Place {
        /// Of its name.
        pub(super) room: Digest,
        pub(super) floor: Floor,
        /// In order.
        pub(super) deeds: Vec<Deed>,
    }

    /// A spot that a way through a room stands in, with a hash of what it has changed there so far.
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Footprint {
        pub(super) spot: u32,
        pub(super) phase: u16,
        pub(super) frame: Tick,
    }

    /// A way through a room, to another or to the win.
    #[derive(Clone, Debug, Default)]
    pub(super) struct Exit {
        /// Its deeds are only those that are done on the way.
        pub(super) to: Place,
        pub(super) gate: Gate,
        /// The room that it goes into first. It may fall or jump right through that.
        pub(super) next: Digest,
        /// The game has put the hero back in an earlier room, as after a death. Where that is depends on more than deeds.
        pub(super) is_return: bool,
        /// Its deeds have cost something, as a door costs a key.
        pub(super) spends: bool,
        /// It wounds something that takes a fight.
        pub(super) is_fight: bool,
        pub(super) tape: Tape,
        pub(super) trail: Vec<Footprint>,
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) enum Depth {
        /// It is no search, only a note of one way or of one miss.
        #[default]
        Passing,
        /// A short search has found its exits.
        Brief,
        /// A long one has, and has looked for pits and faults.
        Thorough,
    }

    /// What one run can do in one room.
    #[derive(Clone, Debug, Default)]
    pub(super) struct Visit {
        pub(super) from: Place,
        pub(super) depth: Depth,
        /// The room had something solid in it, which a deed may yet take away.
        pub(super) is_locked: bool,
        /// It ran out of steps while it was still finding things.
        pub(super) is_cut: bool,
        /// Those that it has stood on, and those of them that lead back to where it began. Both are in order.
        pub(super) floors: Vec<Floor>,
        pub(super) home: Vec<Floor>,
        pub(super) exits: Vec<Exit>,
        /// Where a run with fewer deeds gets to from here, and this one does not.
        pub(super) misses: Vec<Place>,
        /// If a room beside it has been edited since, the gates that it had to there.
        pub(super) stale: Option<Vec<Gate>>,
        /// Ways to where a first try did not get out.
        pub(super) leads: Vec<Tape>,
        pub(super) faults: Vec<Finding>,
    }

    /// One room's part of a real run.
    #[derive(Clone, Debug)]
    pub(super) struct Leg {
        /// The number of the walk that it goes on from.
        pub(super) after: u32,
        pub(super) tape: Tape,
        pub(super) checksum: Digest,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) enum Timing {
        Forgiving,
        /// A short search has stopped at one plain jump.
        Hard,
        /// It has stopped at something else, or a long one has run out of steps.
        Unsettled,
        /// A long one has run dry at such a jump.
        Tight,
    }

    /// What a careful search has made of getting from a floor to a room, with some deeds on the way.
    #[derive(Clone, Debug)]
    pub(super) struct Care {
        pub(super) key: Digest,
        pub(super) rooms: [Digest; 2],
        pub(super) verdict: Timing,
    }

    #[derive(Clone, Debug, Default)]
    pub(in super::super) struct Record {
        /// A digest of the visits as they were before any shard had its turn.
        pub(in super::super) plan: Digest,
        /// The steps that the first win took.
        pub(super) effort: u64,
        pub(super) lore: Vec<Lore>,
        pub(super) restless: Vec<Slot>,
        pub(super) keeps_crates: bool,
        pub(super) visits: Vec<Visit>,
        /// The last leg of each walk but the start.
        pub(super) legs: Vec<Leg>,
        /// What it has failed to walk to.
        pub(super) given_up: Vec<Place>,
        pub(super) cares: Vec<Care>,
        /// Each fight of the first win: where it began, and how it ended. Only a long search wins one.
        pub(super) fights: Vec<(Place, Exit)>,
        /// In order.
        pub(super) squares: Vec<Square>,
    }
}

impl Floor {
    /// Where a run is that has won.
    pub(super) const WON: Self = Self(0);

    pub(super) fn is_firm(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Place {
    pub(super) fn has(&self, deed: Deed) -> bool {
        self.deeds.binary_search(&deed).is_ok()
    }

    pub(super) fn has_all(&self, other: &Self) -> bool {
        other.deeds.iter().all(|&it| self.has(it))
    }

    /// The same place, without what `other` has done.
    pub(super) fn beyond(&self, other: &Self) -> Self {
        let deeds = self.deeds.iter().copied().filter(|&it| !other.has(it)).collect();
        Self { deeds, ..*self }
    }

    /// The same place, with what `other` has done too.
    pub(super) fn after(&self, other: &Self) -> Self {
        Self { deeds: in_order(self.deeds.iter().chain(&other.deeds).copied()), ..*self }
    }
}

/// Each of `items` once.
pub(super) fn in_order<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::from_iter(items);
    all.sort_unstable();
    all.dedup();
    all
}

impl Visit {
    /// A note that a run has been at a place.
    pub(super) fn passing(from: &Place) -> Self {
        Self { from: from.clone(), home: [from.floor].into(), ..Self::default() }
    }

    /// Whether a run at `place` can be taken to do all that this one did.
    pub(super) fn holds_for(&self, place: &Place) -> bool {
        self.home.binary_search(&place.floor).is_ok() && place.has_all(&self.from)
    }
}

impl Record {
    pub(super) fn cover(&mut self, squares: impl IntoIterator<Item = Square>) {
        self.squares = in_order(self.squares.drain(..).chain(squares));
    }

    /// Adds what another shard of the same plan has done.
    pub(in super::super) fn take_in(&mut self, other: Self) {
        for (own, other) in
            self.visits.iter_mut().zip(other.visits).filter(|it| it.0.depth < it.1.depth)
        {
            *own = other;
        }
        self.cover(other.squares);
    }
}
