//! What the mover tells a game about a body.

use core::ops::Neg;

use super::EntityId;
use crate::math::{Fx, flags_state};
use crate::state;

bitflags::bitflags! {
    /// What a collider met in its last move.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Contacts: u16 {
        /// It stands on something.
        const FLOOR = 1;
        /// Something stopped it on the way up.
        const CEILING = 1 << 1;
        /// Something stopped it on the way left.
        const LEFT = 1 << 2;
        /// Something stopped it on the way right.
        const RIGHT = 1 << 3;
        /// It is on a slide, or on a floor too steep to stand on.
        const SLIDING = 1 << 4;
        /// Some part of it is on a ladder tile.
        const LADDER = 1 << 5;
        /// Some part of it is in water.
        const WATER = 1 << 6;
        /// It touched a hazard anywhere along the way.
        const HAZARD = 1 << 7;
    }
}

flags_state!(Contacts);

impl Contacts {
    /// A wall on either side.
    pub const WALL: Self = Self::LEFT.union(Self::RIGHT);
    /// Anything that stops a body.
    pub const BLOCKED: Self = Self::WALL.union(Self::FLOOR).union(Self::CEILING);

    /// The wall on `side`.
    pub const fn wall(side: Side) -> Self {
        match side {
            Side::Left => Self::LEFT,
            Side::Right => Self::RIGHT,
        }
    }
}

state! {
    /// Left or right.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Side {
        /// Toward smaller x.
        Left,
        /// Toward larger x.
        #[default]
        Right,
    }

    /// How a body holds itself up.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Stance {
        /// It stands, falls or flies.
        #[default]
        Free,
        /// It is on a ladder.
        Climbing,
        /// It hangs from a rope or a zipline.
        Hanging,
    }

    /// Something that happened to a body as it moved, for the game to act on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Incident {
        /// A solid entity pinned a body against another solid, and had to stop short.
        Crushed {
            /// The one that is pinned.
            body: EntityId,
            /// The one that pressed on it.
            by: EntityId,
        },
        /// A body is wholly below the map. That is fatal: its `hp` is now 0.
        FellOut(EntityId),
    }
}

impl Side {
    /// The side that `x` points to, or `None` for 0.
    #[inline]
    pub fn of(x: impl Into<Fx>) -> Option<Self> {
        match x.into().signum() {
            0 => None,
            1 => Some(Self::Right),
            _ => Some(Self::Left),
        }
    }

    /// -1 or 1.
    #[inline]
    pub const fn sign(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}

impl Neg for Side {
    type Output = Self;
    fn neg(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
