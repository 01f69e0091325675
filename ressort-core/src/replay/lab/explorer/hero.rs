//! Finding what the player steers, where no camera follows it and the game does not say.

use alloc::collections::BTreeSet;
use alloc::{string::String, vec::Vec};

use super::super::any_sim::{AnySim, Body};
use crate::math::{Fx, Rng, Seed, Vec2};
use crate::sim::{Inputs, Kind, Outcome, Reading, Slot, Sort, Value, Whereabouts};

/// It plays so many runs by chance, and looks at each after these steps. The hero is what is soonest in the most places.
const RUNS: u64 = 12;
const LOOKS: [u32; 5] = [3, 8, 16, 60, 240];
/// How the names of a place's two fields end.
const AXES: [[&str; 2]; 4] = [["x", "y"], ["column", "row"], ["col", "row"], ["0", "1"]];

#[derive(Clone, Default)]
pub(super) enum Hero {
    /// The game's whereabouts have it.
    #[default]
    Told,
    /// An entity of this kind and name.
    Entity(Kind, Option<String>),
    /// Two fields of the game's own.
    Fields([Slot; 2], Unit),
}

/// What those count in.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Tiles,
    /// Pixels, halved so many times.
    Pixels(u32),
}

/// The values in these `slots`, with 16 bits of fraction.
fn pair(values: &[Value], slots: [Slot; 2]) -> Option<[i64; 2]> {
    let of = |slot| {
        let value = values.iter().find(|it| it.slot == slot)?;
        Some(if value.sort == Sort::Whole {
            value.number.saturating_mul(1 << 16)
        } else {
            value.number
        })
    };
    Some([of(slots[0])?, of(slots[1])?])
}

/// The pairs of the game's fields that are named as a place's are.
fn places(sim: &AnySim) -> Vec<[Slot; 2]> {
    const APART: usize = 3;
    let named = sim.read_game(Reading::with_names()).named();
    let partner = |at: usize| {
        let (name, x) = named[at];
        let (stem, end) = AXES.iter().find_map(|[x, y]| Some((name.strip_suffix(x)?, *y)))?;
        let mut near =
            named[at..].iter().take(1 + APART).chain(named[..at].iter().rev().take(APART));
        let (_, y) =
            near.find(|(other, y)| other.strip_suffix(end) == Some(stem) && y.sort == x.sort)?;
        matches!(x.sort, Sort::Whole | Sort::Measure).then_some([x.slot, y.slot])
    };
    (0..named.len()).filter_map(partner).take(64).collect()
}

impl Unit {
    /// The largest that keeps each of these `places` on the map.
    fn of(start: &AnySim, places: &[[i64; 2]]) -> Self {
        let map = start.map();
        let (size, tile) = (map.size(), i64::from(map.tile_size().pixels()));
        let fits = |scale: i64| {
            let is_within = |at: i64, cells: u16| at >> 16 <= (i64::from(cells) + 1) * scale;
            places.iter().all(|it| is_within(it[0], size.width) && is_within(it[1], size.height))
        };
        match (0..=16).find(|shift| fits(tile << shift)) {
            _ if size.area() == 0 => Self::Pixels(0),
            _ if fits(1) => Self::Tiles,
            shift => Self::Pixels(shift.unwrap_or(0)),
        }
    }
}

fn whereabouts_of(sim: &AnySim, hero: Option<Body>) -> Whereabouts {
    Whereabouts::of_hero(sim.map(), &sim.level().scene, hero.as_ref())
}

impl Hero {
    pub(super) fn find(start: &AnySim) -> Self {
        if start.followed().is_some()
            || start.whereabouts().at != whereabouts_of(start, Self::Told.entity(start)).at
        {
            return Self::Told;
        }
        let (bodies, places) =
            (Vec::from_iter(start.bodies().into_iter().take(256)), places(start));
        // Each has which look it was, and where.
        let (mut seen, mut early) = (Vec::new(), Vec::from_iter(places.iter().map(|_| Vec::new())));
        seen.resize(bodies.len() + places.len(), BTreeSet::new());
        for run in 0..RUNS {
            let (mut sim, mut rng, mut inputs) = (start.clone(), Rng::new(Seed(run)), Inputs::IDLE);
            for step in 0..=LOOKS[LOOKS.len() - 1] {
                if let Some(look) = LOOKS.iter().position(|&it| it == step) {
                    let (values, centre) =
                        (sim.own_values(), |id| sim.body(id).map(|it| it.centre()));
                    let bits = |at: Vec2| [at.x, at.y].map(Fx::to_bits);
                    let own = Vec::from_iter(places.iter().map(|&it| pair(&values, it)));
                    early
                        .iter_mut()
                        .zip(&own)
                        .filter(|_| step <= 60)
                        .for_each(|(all, at)| all.extend(*at));
                    let all = bodies.iter().map(|it| centre(it.id()).map(bits)).chain(own);
                    seen.iter_mut()
                        .zip(all)
                        .for_each(|(seen, at)| seen.extend(at.map(|it| (look, it))));
                }
                if step % 12 == 0 {
                    inputs = sim.experiment(&mut rng);
                }
                if sim.outcome() == Outcome::Running {
                    sim.step(&if step % 12 < 10 { inputs } else { Inputs::IDLE });
                }
            }
        }
        let best = (0..seen.len())
            .rev()
            .max_by_key(|&it| seen[it].len())
            .filter(|&it| seen[it].len() > LOOKS.len() + 1);
        match best.map(|it| (bodies.get(it), it.saturating_sub(bodies.len()))) {
            None => Self::Told,
            Some((Some(body), _)) => Self::Entity(body.kind, start.name(body.id()).map(Into::into)),
            Some((None, place)) => Self::Fields(places[place], Unit::of(start, &early[place])),
        }
    }

    pub(super) fn entity(&self, sim: &AnySim) -> Option<Body> {
        match self {
            Self::Told => sim.followed().or_else(|| sim.first_body()),
            Self::Entity(kind, name) => sim.first_of(*kind, name.as_deref()),
            Self::Fields(..) => None,
        }
    }

    /// The game's whereabouts, with the hero in place of what the default takes for it.
    pub(super) fn whereabouts(&self, sim: &AnySim) -> Whereabouts {
        let mut told = sim.whereabouts();
        if matches!(self, Self::Told) {
            return told;
        }
        let (usual, own) =
            (whereabouts_of(sim, Self::Told.entity(sim)), whereabouts_of(sim, self.entity(sim)));
        told.at = own.at;
        told.merit += own.merit - usual.merit;
        told.situation =
            if told.situation == usual.situation { own.situation } else { told.situation };
        if let Self::Fields(slots, unit) = *self {
            let (tile, at) =
                (i64::from(sim.map().tile_size().pixels()), pair(&sim.own_values(), slots));
            let [x, y] = at.unwrap_or_default().map(|it| {
                Fx::from_bits(match unit {
                    // A whole number is the middle of its tile.
                    Unit::Tiles if it.trailing_zeros() >= 16 => {
                        it.saturating_add(1 << 15).saturating_mul(tile)
                    }
                    Unit::Tiles => it.saturating_mul(tile),
                    Unit::Pixels(shift) => it >> shift,
                })
            });
            told.at = Vec2::new(x, y);
        }
        told
    }
}
