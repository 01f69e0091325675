//! What an audit can leave open.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::super::Milestone;

crate::state! {
    /// Something that an audit could not settle within its budget. It prints as a sentence.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Doubt {
        /// Whether the level can be won, and so all that depends on a win.
        Win,
        /// What lies beyond where its memory ran out.
        Memory,
        /// Whether so many moves, or more, lead to a dead end.
        DeadEnds(u32),
        /// Whether a win can skip this.
        Skip(Milestone),
        /// Whether some win is forgiving.
        Forgiveness,
        /// Whether there is a forgiving way through these rooms.
        Rooms(Vec<String>),
        /// What some visits to a room would have found.
        Visits {
            /// How many were cut short.
            short: u32,
            /// How many there are.
            of: u32,
        },
        /// What the shards that are missing would have found.
        Shards {
            /// How many it has.
            had: u32,
            /// How many there are.
            of: u32,
        },
    }
}

impl Doubt {
    /// Of so many suspects that are left.
    pub(super) fn of_suspects(count: u32) -> Option<Self> {
        (count > 0).then_some(Self::DeadEnds(count))
    }

    /// Whether two audits have left the same question open.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::DeadEnds(_), Self::DeadEnds(_))) || self == other
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win => f.write_str(
                "it found no win, so it has looked only for broken invariants and panics",
            ),
            Self::Memory => f.write_str("it ran out of memory before it had been everywhere"),
            Self::DeadEnds(count) => {
                write!(f, "{count} or more moves may or may not lead to a dead end")
            }
            Self::Skip(required) => {
                write!(f, "the search for a win without `{required}` ran out of steps")
            }
            Self::Forgiveness => f.write_str("the search for a forgiving win ran out of steps"),
            Self::Rooms(names) => {
                let names = Vec::from_iter(names.iter().map(|it| format!("`{it}`"))).join(", ");
                write!(
                    f,
                    "it found no forgiving way through {names}, nor any plain jump there that is too tight"
                )
            }
            Self::Visits { short, of } => {
                write!(f, "{short} of its {of} visits to a room were cut short")
            }
            Self::Shards { had, of } => write!(f, "it has only {had} of the {of} shards"),
        }
    }
}
