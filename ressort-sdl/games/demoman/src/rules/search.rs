//! What `solve` and `hunt` are told. It holds for any level, and says nothing of where to go.

use ressort_core::prelude::*;
use ressort_core::sim::Whereabouts;

use super::cast::HOSTAGE;
use super::{Battlefield, Demoman, Phase};
use crate::controls::{AIM, DOWN, FIRE, GRAB, JUMP, LEFT, RIGHT, SWITCH, UP};

pub(super) fn whereabouts(game: &Demoman, world: &Battlefield) -> Whereabouts {
    let is_fighting = game.phase == Phase::Fighting;
    let captives = world
        .of_kind(HOSTAGE)
        .fold(0_u64, |all, it| all.rotate_left(7) ^ u64::from(it.id().generation()));
    let mut place =
        Whereabouts::of(world).with(captives).with(matches!(game.phase, Phase::Continue(_)));
    place.progress = if is_fighting { 1 + game.freed } else { 0 };
    place.merit += 1000 * (i64::from(game.lives) + 100 * i64::from(game.continues));
    place
}

pub(super) fn experiment(rng: &mut Rng) -> Buttons {
    let ways = [LEFT, LEFT, LEFT, RIGHT, RIGHT, RIGHT, UP, DOWN, Buttons::NONE];
    let way = rng.pick(&ways).copied().unwrap_or_default();
    let extras = [(FIRE, 10), (JUMP, 5), (GRAB, 2), (UP, 1), (DOWN, 1), (SWITCH, 1), (AIM, 1)];
    extras
        .into_iter()
        .filter(|&(_, sixteenths)| rng.chance(sixteenths, 16))
        .fold(way, |all, it| all | it.0)
}
