//! What the bot knows of a level. It learns where each move leads by trying it, with the game's own
//! rules, in a copy of the world that has nobody else in it.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use ressort_core::prelude::*;

use super::manoeuvre::{Manoeuvre, Move};
use crate::rules::cast::HURTBOX;
use crate::rules::{Battlefield, Body, Demoman, Player};

/// What touching fire is worth avoiding, and what a jump is, in steps.
const BURN: u32 = 900;
const EFFORT: u32 = 12;
const MOST_PLACES: usize = 20_000;

/// A column and a row where a body can stand.
pub(super) type Place = (i32, i32);

#[derive(Clone, Copy)]
struct Road {
    way: Move,
    to: Place,
    /// The y of the feet on arriving.
    feet: Fx,
    cost: u32,
}

pub(super) struct Atlas {
    empty: Battlefield,
    player: Player,
    roads: BTreeMap<Place, Vec<Road>>,
}

impl Atlas {
    pub(super) fn new(sim: &Sim<Demoman>) -> Self {
        let (mut empty, player) = (sim.world().clone(), sim.game().player);
        empty.let_go(player.id);
        empty.sweep(Behaviours::NONE, |world, body| {
            let is_fixed = body.has(Behaviours::SOLID) || body.has(Behaviours::LEDGE);
            if body.id() != player.id && (!is_fixed || body.has(HURTBOX) || body.is_on_path()) {
                world.despawn(body.id());
            }
        });
        // The rope will have left with its helicopter.
        if let Some(rope) = sim.game().rope.and_then(|rope| empty.cable_mut(rope.cable)) {
            (rope.from, rope.to) = (Vec2::int(0, -9000), Vec2::int(0, -8999));
        }
        Self { empty, player, roads: BTreeMap::new() }
    }

    fn tile(&self) -> Fx {
        self.empty.map().tile_size().length()
    }

    fn middle(&self, column: i32) -> Fx {
        self.tile() * column + self.tile() / 2
    }

    /// Where `body` stands, and the y of the floor there. On a brink, it is the column that holds it up.
    fn locate(&self, body: &Body) -> Option<(Place, Fx)> {
        let (map, half) = (self.empty.map(), body.half());
        [Fx::ZERO, -half.x, half.x].into_iter().find_map(|aside| {
            let column = map.cell_at(body.centre() + Vec2::across(aside)).column;
            let above = Vec2::new(self.middle(column), body.feet().y - self.tile() / 2);
            let floor = self.empty.floor_below(above, self.tile() + half.x)?;
            Some(((column, map.cell_at(Vec2::down(floor - Fx::ONE)).row), floor))
        })
    }

    fn try_out(&mut self, from: Place, floor: Fx, way: Move) -> Option<Road> {
        let (mut player, id, middle) = (self.player, self.player.id, self.middle(from.0));
        let mut manoeuvre = Manoeuvre::new(way, middle, self.tile());
        let world = &mut self.empty;
        world.let_go(id);
        let half = world.get(id)?.half();
        // On a slope, a box stands on its corner.
        let mut spots = [Fx::ZERO, half.x / 2, half.x].into_iter();
        spots.find(|&up| world.teleport(id, Vec2::new(middle, floor - half.y - up)).is_ok())?;
        let body = world.get_mut(id)?;
        (body.velocity, body.hp) = (Vec2::ZERO, 1);
        (0..8).find(|_| {
            player.steer(world, Buttons::NONE, Buttons::NONE);
            world.move_bodies();
            world.get(id).is_some_and(Body::grounded)
        })?;

        let (mut before, mut cost, mut burn) = (Buttons::NONE, 0, 0);
        while let Some(held) = manoeuvre.buttons(world.get(id).filter(|body| body.hp > 0)?) {
            player.steer(world, held, held - core::mem::replace(&mut before, held));
            world.move_bodies();
            cost += 1;
            burn = if world.get(id)?.touches(Contacts::HAZARD) { BURN } else { burn };
        }
        let body = *world.get(id).filter(|body| body.grounded())?;
        player.steer(world, Buttons::NONE, Buttons::NONE);
        let (to, feet) = self.locate(&body).filter(|&(to, _)| to != from)?;
        let effort = if matches!(way, Move::Walk(_)) { 0 } else { EFFORT + cost / 2 };
        let aside = ((body.centre().x - self.middle(to.0)).abs() / 2).round() as u32;
        Some(Road { way, to, feet, cost: cost + burn + effort + aside })
    }

    /// The first manoeuvre on the way from `body` to the nearest of `wishes`, if that is within
    /// `most` steps.
    pub(super) fn lead(&mut self, body: &Body, wishes: &[Body], most: u32) -> Option<Manoeuvre> {
        let (start, floor) = self.locate(body)?;
        let goals: Vec<(Place, Fx)> =
            wishes.iter().filter_map(|it| Some((self.locate(it)?.0, it.centre().x))).collect();
        let mut reached = BTreeSet::new();
        let mut queue = BinaryHeap::from([Reverse((0, start, floor, 0))]);
        let ways: Vec<Option<Move>> = [None].into_iter().chain(Move::all().map(Some)).collect();
        while let Some(Reverse((cost, place, floor, first))) = queue.pop() {
            if cost > most || goals.is_empty() || reached.len() >= MOST_PLACES {
                break;
            } else if !reached.insert(place) {
                continue;
            }
            if let Some(&(_, x)) = goals.iter().find(|goal| goal.0 == place) {
                return Some(match ways[first] {
                    Some(way) => Manoeuvre::new(way, self.middle(start.0), self.tile()),
                    None => Manoeuvre::new(Move::Walk(Side::Right), x, Fx::ZERO),
                });
            }
            if !self.roads.contains_key(&place) {
                let roads = Move::all().filter_map(|way| self.try_out(place, floor, way)).collect();
                self.roads.insert(place, roads);
            }
            for road in &self.roads[&place] {
                let own = || ways.iter().position(|&way| way == Some(road.way)).unwrap_or(0);
                let first = if place == start { own() } else { first };
                queue.push(Reverse((cost + road.cost, road.to, road.feet, first)));
            }
        }
        None
    }
}
