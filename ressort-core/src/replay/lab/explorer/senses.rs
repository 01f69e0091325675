//! Seeing which of a game's fields make somewhere new.

use alloc::{sync::Arc, vec::Vec};

use super::super::any_sim::{AnySim, Body};
use super::field::{Class, FEW, Field, MANY};
use super::hero::Hero;
use super::sight::Fact;
use super::tables::{Map, Set};
use super::{Lore, Sight, Stand, side_by_side};
use crate::math::{Aabb, Fx, Vec2};
use crate::replay::Tape;
use crate::sim::{Behaviours, Reading, Slot, Sort, Value, mix};

/// A fact that holds in every room is worth so many that hold only until their room is left.
const FOR_GOOD: u32 = 3;

#[derive(Clone, Default)]
pub(crate) struct Senses {
    pub(super) fields: Map<Slot, Field>,
    pub(super) lore: Arc<Map<Slot, Lore>>,
    hero: Hero,
    pub(super) glances: u64,
    pub(super) spots: Vec<u64>,
    pub(super) has_locals: bool,
    /// If it is there, it sees only what can open a way: no creature, no shot and none of these fields.
    pub(crate) petty: Option<Arc<Set>>,
    /// How far along a known win each of its situations or its spots comes, if a search is to go that way.
    route: Map<u64, u32>,
}

impl Senses {
    /// Takes `start` for what nothing has happened to. It plays a little, to see what the buttons move.
    pub(crate) fn new(start: &AnySim) -> Self {
        Self { hero: Hero::find(start), ..Self::default() }.anew(start)
    }

    /// Senses for the same hero and with the same lore, that take `start` for what nothing has happened to.
    pub(crate) fn anew(&self, start: &AnySim) -> Self {
        let (hero, lore) = (self.hero.clone(), self.lore.clone());
        let (mut senses, mut reading) =
            (Self { hero, lore, ..Self::default() }, Reading::default());
        start.read_into(&mut reading, senses.hero(start).map(|it| it.id()));
        let field = |it: &Value| (it.slot, Field::new(Some(it.number), self.heard(it.slot)));
        senses.fields.extend(reading.values.iter().map(field));
        if let Hero::Fields(slots, _) = senses.hero {
            let noise = |slot| Field::new(None, Lore { slot, class: Class::Noise, returns: false });
            senses.fields.extend(slots.map(|it| (it, noise(it))));
        }
        senses
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fields.is_empty()
    }

    /// The fields that are no record of something done: they run by themselves, or change all over the place.
    pub(crate) fn restless(&self) -> Vec<Slot> {
        let is_restless = |it: &Field| {
            it.class != Class::Fact || it.squares.iter().map(Vec::len).sum::<usize>() > FEW
        };
        let mut slots =
            Vec::from_iter(self.fields.iter().filter(|it| is_restless(it.1)).map(|it| *it.0));
        slots.sort_unstable();
        slots
    }

    /// Whether something that the hero pushes stays where it is once its room is left.
    pub(crate) fn keeps_crates(&self) -> bool {
        self.fields.values().any(|it| it.is_crate && it.is_pushed == Some(true) && !it.is_local)
    }

    /// Takes each situation along a `win` for more progress than those before it, where the game tells of none.
    pub(crate) fn steer_by(&mut self, start: &AnySim, win: &Tape) {
        let (mut sim, mut reading, mut route) = (start.clone(), Reading::default(), Map::default());
        for inputs in win.steps() {
            let (sight, next) = (self.see(&sim, &mut reading, None), route.len() as u32 + 1);
            if sight.stand.hinted > 0 {
                return;
            }
            route.entry(sight.situation).or_insert(next);
            sim.step(inputs);
        }
        self.route = route;
    }

    /// Takes each spot along a `way` for more progress than those before it.
    pub(crate) fn steer_along(&mut self, start: &AnySim, way: &Tape) {
        let mut sim = start.clone();
        for (frame, inputs) in (0..).zip(way.steps()) {
            self.route.insert(self.stand(&sim).spot, 1 + frame / 16);
            sim.step(inputs);
        }
    }

    /// The entity that the player steers, as far as it can tell.
    pub(crate) fn hero(&self, sim: &AnySim) -> Option<Body> {
        self.hero.entity(sim)
    }

    /// The box of the hero. One that is no entity is taken to fill a tile.
    pub(crate) fn body(&self, sim: &AnySim) -> Option<Aabb> {
        let half = sim.map().tile_size().length() / 2 - Fx::int(2);
        match self.hero {
            Hero::Fields(..) => {
                Some(Aabb::around(self.hero.whereabouts(sim).at, Vec2::new(half, half)))
            }
            _ => self.hero(sim).map(|it| it.bounds()),
        }
    }

    pub(crate) fn stand(&self, sim: &AnySim) -> Stand {
        let (place, hero) = (self.hero.whereabouts(sim), self.hero(sim));
        let (square, falls) = (
            place.square(),
            hero.is_some_and(|it| it.has(Behaviours::GRAVITY)) && sim.gravity() > Fx::ZERO,
        );
        let spot =
            mix(place.room.0, u64::from(square.column as u32) << 32 | u64::from(square.row as u32));
        let is_airborne = falls && hero.is_some_and(|it| !it.can_jump());
        Stand {
            at: place.at,
            grain: place.grain.max(Fx::ONE),
            room: place.room,
            square,
            spot,
            place: mix(spot, place.situation.0 ^ u64::from(is_airborne)),
            is_airborne,
            falls,
            velocity: hero.map_or(Vec2::ZERO, |it| it.velocity),
            hinted: place.progress,
            merit: place.merit,
        }
    }

    /// What `sim` looks like. It is steady only if it is as the sight `before`, a moment ago.
    pub(crate) fn see(&self, sim: &AnySim, reading: &mut Reading, before: Option<&Sight>) -> Sight {
        sim.read_into(reading, self.hero(sim).map(|it| it.id()));
        self.interpret(self.stand(sim), reading, before)
    }

    fn interpret(&self, stand: Stand, reading: &mut Reading, before: Option<&Sight>) -> Sight {
        let mut sight = Sight { stand, ..Sight::default() };
        sight.facts.reserve(before.map_or(0, |it| it.facts.len() + 4));
        let half = (stand.grain.floor() / 2).max(1);
        reading.dull.resize(reading.values.len(), (Slot(0), 0));
        for (&value, dull) in reading.values.iter().zip(&mut reading.dull) {
            // Most of a state is scenery, which need not be looked up again.
            if *dull == (value.slot, value.number) {
                continue;
            }
            let is_petty = |petty: &Set| match value.sort {
                Sort::Place { carries } => !carries,
                Sort::Health | Sort::Measure => true,
                _ => value.is_spawns || petty.contains(&value.slot.0),
            };
            if self.petty.as_deref().is_some_and(is_petty) {
                *dull = (value.slot, value.number);
                continue;
            } else if value.sort == Sort::Wounds {
                // A fight goes in rounds, and most of a round is waiting, so each new place of the boss is news.
                let [atom, news] =
                    [value.number & 255, value.number].map(|it| mix(value.slot.0, it as u64));
                (sight.situation, sight.lasting) = (
                    sight.situation.wrapping_add(atom),
                    sight.lasting + (value.number as u32 & 255).min(5),
                );
                sight.facts.push(Fact {
                    value,
                    class: Class::Count,
                    atom,
                    news,
                    is_at_hand: false,
                    is_local: true,
                });
                continue;
            }
            let field = self.fields.get(&value.slot);
            let (class, first, returns, is_varied) = match field {
                Some(field) => (field.class, field.first, field.returns, field.values.len() > MANY),
                None => {
                    let Lore { class, returns, .. } = self.heard(value.slot);
                    (class, value.is_spawns.then_some(value.number), returns, false)
                }
            };
            let is_spent = value.number == 0 && field.is_some_and(|it| it.is_supply(value.sort));
            if class == Class::Noise && !is_spent
                || first == Some(value.number) && class != Class::Platform
            {
                *dull = (value.slot, value.number);
                continue;
            }
            let coarse = |number: i64| match value.sort {
                Sort::Place { .. } => Value { number, ..value }.square(half),
                Sort::Measure => (number >> 19 << 1) + i64::from(number != 0),
                _ => number,
            };
            let atom_of = |number: i64| mix(value.slot.0, number as u64);
            let (atom, news) = match (class, value.sort) {
                (Class::Platform, _) => (0, 0),
                (_, Sort::Health) => (0, atom_of(value.number)),
                (Class::Timer | Class::Noise, _) => {
                    (atom_of(is_spent.into()), atom_of(is_spent.into()))
                }
                (Class::Count, _) => {
                    let is_other = first.unwrap_or(0).signum() != value.number.signum();
                    (
                        if is_other { atom_of(0) } else { 0 },
                        atom_of(if is_varied { value.number.signum() } else { value.number }),
                    )
                }
                _ if first.map(coarse) == Some(coarse(value.number)) => (0, 0),
                _ => (atom_of(coarse(value.number)), atom_of(coarse(value.number))),
            };
            sight.situation = sight.situation.wrapping_add(atom);
            let is_local = field.is_some_and(|it| it.is_local);

            if atom != 0 && !matches!(class, Class::Timer | Class::Noise) && !returns {
                sight.lasting += if self.has_locals && !is_local { FOR_GOOD } else { 1 };
                sight.for_good +=
                    u32::from(!is_local && !value.is_spawns && value.sort != Sort::Gap);
            } else if atom != 0
                && (value.sort == Sort::Gap || value.sort == Sort::Place { carries: true })
            {
                // A crate or a gate that can be put back has still been moved.
                sight.lasting += 1;
            }
            let is_at_hand = value.at().is_some_and(|at| {
                (at - stand.at).x.abs().max((at - stand.at).y.abs()) <= stand.grain * 3 / 2
            });
            sight.facts.push(Fact { value, class, atom, news, is_at_hand, is_local });
        }
        sight.facts.sort_unstable_by_key(|it| it.value.slot);
        sight.stand.hinted = [sight.situation, stand.spot]
            .iter()
            .find_map(|it| self.route.get(it))
            .copied()
            .unwrap_or(stand.hinted);

        let (mut is_settled, was) = (true, before.map_or(&sight.facts[..], |it| &it.facts));
        let mut variants = Vec::new();
        for [old, new] in side_by_side(was, &sight.facts) {
            let Some(any) = new.or(old) else { continue };
            let [from, to] = [old, new].map(|it| it.map(|it| it.value.number));
            is_settled &= from == to
                || any.class != Class::Fact
                    && (any.class != Class::Noise && to != Some(0) || new.is_none());
            if any.class == Class::Platform
                && new.is_some()
                && !stand.is_airborne
                && variants.len() < 8
            {
                variants.push(mix(
                    any.value.slot.0 ^ from.cmp(&to) as u64,
                    any.value.square(2 * half) as u64,
                ));
            }
        }
        let (exact, way) = (
            (stand.at * 4 / stand.grain).floor(),
            stand.velocity.map(|it| Fx::int(it.signum())).floor(),
        );
        let bits = |x: i32, y: i32| u64::from(x as u32) << 32 | u64::from(y as u32);
        variants
            .extend((!stand.is_airborne).then(|| mix(bits(exact.x, exact.y), bits(way.x, way.y))));
        // A game with a physics of its own may be in the air, for all that the engine knows.
        let is_level = stand.falls || before.is_none_or(|it| it.stand.at.y == stand.at.y);
        Sight { is_steady: is_settled && is_level && !stand.is_airborne, variants, ..sight }
    }
}
