//! What an audit keeps for a later one.

use alloc::{string::String, vec::Vec};

use super::super::any_sim::AnySim;
use super::super::explorer::{Senses, Stand};
use super::tour::Record;
use super::{Auditor, Checks, Seeded, Share};
use crate::math::{Digest, Fx, Reader, digest, write_compact};
use crate::sim::{Cell, Scene};
use crate::state;

state! {
    /// What an [`audit`](super::audit) knows at its end. `docs/audit.md` says what is kept after an edit, and how shards use them.
    #[derive(Clone, Debug, Default)]
    pub struct Notes {
        /// Of all that its results depend on, but for the rules and the rooms.
        pub(super) terms: Digest,
        /// The checksum of the start.
        pub(super) start: Digest,
        pub(super) rooms: Vec<Scene>,
        /// The shards that they come from, and how many there are in all.
        pub(super) shards: Vec<u32>,
        pub(super) shard_count: u32,
        pub(super) steps: u64,
        /// Of a world of many rooms.
        pub(super) record: Option<Record>,
        /// Of a level of a few, one for each shard.
        pub(super) seeded: Vec<Seeded>,
    }

    /// A square that the hero has been in.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) struct Square {
        pub(super) room: Digest,
        cell: Cell,
        grain: Fx,
    }
}

impl Square {
    pub(super) fn of(stand: &Stand) -> Self {
        Self { room: stand.room, cell: stand.square, grain: stand.grain }
    }
}

impl Notes {
    /// Those of an audit from `start` that has done nothing yet.
    pub(super) fn blank(start: &AnySim, checks: &Checks) -> Self {
        let atlas = start.atlas();
        let build = (String::from(env!("CARGO_PKG_VERSION")), (atlas.rules, atlas.prefabs.clone()));
        let asked =
            ((checks.requires.clone(), checks.tolerance), (checks.budget.seed, start.seed()));
        let (shards, shard_count) = match checks.share {
            Share::Shard { number, of } => ([number].into(), of),
            _ => Default::default(),
        };
        Self {
            terms: digest(&(build, asked)),
            start: start.checksum(),
            rooms: atlas.sites().map(|it| it.level.scene.clone()).collect(),
            shards,
            shard_count,
            ..Self::default()
        }
    }

    /// Bytes for [`Notes::read`]. They are for this version of the engine alone.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_compact(self, u16::MAX, &mut bytes);
        bytes
    }

    /// The notes that gave these `bytes`, if this version of the engine made them.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        Reader::of_bytes(bytes, u16::MAX, &()).whole().ok()
    }
}

impl Auditor<'_> {
    /// Making them plays the game, which may panic.
    pub(super) fn new_senses(&self) -> Senses {
        let start = &self.survey.start;
        self.executor.run(1, |_| Senses::new(start)).pop().and_then(Result::ok).unwrap_or_default()
    }

    pub(super) fn cover(&mut self, squares: &[Square]) {
        let stand =
            |it: &Square| ((it.room, it.cell), Stand::in_square(it.room, it.cell, it.grain));
        self.survey.squares.extend(squares.iter().map(stand));
    }
}
