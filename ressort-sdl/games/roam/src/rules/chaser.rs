//! What hunts the players. It knows only what it has seen.

use ressort_core::math::Bearing;
use ressort_core::prelude::*;

use super::route::{can_see, go};
use super::{Body, Event, Player, Region, tuning};

state! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) enum Mood {
        #[default]
        Grazing,
        Wandering(Bearing),
        /// Going to where that player was last seen.
        Hunting(u8),
        Resting { until: Tick },
    }
}

pub(super) fn think(
    world: &mut Region,
    body: &Body,
    players: &mut [Player],
    events: &mut Events<Event>,
) {
    let (at, mut mood) = (body.centre(), body.role.mood);
    let is_awake = !matches!(mood, Mood::Resting { until } if world.frame() < until);
    let seen = if is_awake { nearest_seen(world, body, players) } else { None };
    if let Some((number, there)) = seen {
        if !matches!(mood, Mood::Hunting(_)) {
            events.push(Event::Spotted(at));
        }
        mood = Mood::Hunting(number);
        players[usize::from(number)].scent.lead_to(world.map(), world.map().cell_at(there));
    } else if is_awake && !matches!(mood, Mood::Hunting(_)) {
        let is_bored = world.rng.chance(1, tuning::WHIM)
            || body.touches(Contacts::BLOCKED) && mood != Mood::Grazing;
        if is_bored || matches!(mood, Mood::Resting { .. }) {
            let bearing = Bearing::ALL.get(world.rng.below(14) as usize);
            mood = bearing.copied().map_or(Mood::Grazing, Mood::Wandering);
        }
    }

    let velocity = match mood {
        Mood::Wandering(bearing) => Vec2::polar(bearing.angle(), body.role.speed * tuning::AMBLE),
        Mood::Hunting(number) => {
            let (map, scent) = (world.map(), &players[usize::from(number)].scent);
            let is_close = scent.flood.distance(map.cell_at(at)).is_some_and(|cells| cells <= 1);
            let lunge = if is_close { seen.map(|(_, there)| there - at) } else { None };
            let way = lunge.or(scent.ahead(map, at)).filter(|way| way.length() > Fx::ONE);
            if way.is_none() && seen.is_none() {
                mood = Mood::Grazing;
            }
            way.unwrap_or_default().limited(body.role.speed)
        }
        Mood::Grazing | Mood::Resting { .. } => Vec2::ZERO,
    };
    world.get_mut(body.id()).into_iter().for_each(|body| body.role.mood = mood);
    go(world, body, velocity);
}

/// The nearest player who is on their feet, in range and in plain sight, and where they are.
fn nearest_seen(world: &Region, chaser: &Body, players: &[Player]) -> Option<(u8, Vec2)> {
    let (at, range) = (chaser.centre(), chaser.role.sight);
    let standing = (0..).zip(players).filter_map(|(number, player)| {
        world.get(player.id).filter(|body| body.hp > 0).map(|body| (number, body.centre()))
    });
    let seen = standing
        .filter(|&(_, there)| (there - at).length() <= range && can_see(world.map(), at, there));
    seen.min_by_key(|&(_, there)| (there - at).length())
}
