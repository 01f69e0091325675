//! One way of getting from a place to stand to the next.

use ressort_core::prelude::*;

use crate::controls::{DOWN, GRAB, JUMP, LEFT, RIGHT, UP};
use crate::rules::Body;

/// A running body is this near a place at some step as it passes, in pixels.
const NEAR: Fx = fx!(1.5);
const TIME_LIMIT: u16 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// To the next column, and down from there if it has no floor.
    Walk(Side),
    Hop(Side),
    /// A hop from the edge of the column.
    LongHop(Side),
    /// Straight up, or drifting to a side.
    Leap(Option<Side>),
    Ascend,
    Descend,
    Drop,
    /// Take a cable from the ground, or from a leap.
    Grab,
    LeapAndGrab,
}

impl Move {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let sided =
            |side| [Self::Walk(side), Self::Hop(side), Self::LongHop(side), Self::Leap(Some(side))];
        let upright = [
            Self::Leap(None),
            Self::Ascend,
            Self::Descend,
            Self::Drop,
            Self::Grab,
            Self::LeapAndGrab,
        ];
        [Side::Left, Side::Right].into_iter().flat_map(sided).chain(upright)
    }
}

/// A [`Move`] under way. It steers by where the body is, so a conveyor or a late start does not upset it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manoeuvre {
    way: Move,
    /// Where it starts, or where a walk ends.
    mark: Fx,
    age: u16,
    /// The steps since it reached the mark and acted.
    acted: Option<u16>,
    has_fallen: bool,
}

pub(super) fn toward(side: Side) -> Buttons {
    if side == Side::Left { LEFT } else { RIGHT }
}

impl Manoeuvre {
    /// `way`, from the column whose middle is `middle`.
    pub(super) fn new(way: Move, middle: Fx, tile: Fx) -> Self {
        let mark = match way {
            Move::Walk(side) => middle + tile * side.sign(),
            Move::LongHop(side) => middle + tile * side.sign() / 2,
            _ => middle,
        };
        Self { way, mark, age: 0, acted: None, has_fallen: false }
    }

    /// Whether stopping now would spoil it.
    pub(super) fn is_committed(&self) -> bool {
        self.acted.is_some() || self.has_fallen
    }

    /// The next step's buttons, or `None` once it is over.
    pub(super) fn buttons(&mut self, body: &Body) -> Option<Buttons> {
        self.age = Some(self.age + 1).filter(|&age| age < TIME_LIMIT)?;
        let stands = body.grounded() && body.stance() == Stance::Free;
        let off = self.mark - body.centre().x;
        if let Some(steps) = &mut self.acted {
            *steps += 1;
            let drift = match self.way {
                _ if stands && *steps > 1 => return None,
                Move::Leap(Some(side)) => toward(side),
                Move::Ascend => UP,
                Move::Descend => DOWN,
                Move::LeapAndGrab
                    if body.stance() == Stance::Free && *steps % 2 == 0 && *steps < 30 =>
                {
                    GRAB
                }
                _ => Buttons::NONE,
            };
            return Some(drift);
        } else if !stands {
            self.has_fallen = true;
            return Some(if body.stance() == Stance::Free { Buttons::NONE } else { DOWN | JUMP });
        } else if self.has_fallen {
            return None;
        } else if off.abs() > NEAR
            && let Some(side) = Side::of(off)
        {
            let is_blocked = body.touches(Contacts::wall(side)) && self.age > 1;
            return (!is_blocked).then_some(toward(side));
        }
        self.acted = Some(0);
        Some(match self.way {
            Move::Walk(_) => return None,
            Move::Hop(side) | Move::LongHop(side) => JUMP | toward(side),
            Move::Leap(_) | Move::LeapAndGrab => JUMP,
            Move::Ascend => UP,
            Move::Descend => DOWN,
            Move::Drop => DOWN | JUMP,
            Move::Grab => GRAB,
        })
    }
}
