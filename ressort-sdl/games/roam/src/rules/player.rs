//! A player, on foot and in a cart.

use ressort_core::math::Bearing;
use ressort_core::prelude::*;

use super::route::{Route, border_at, go};
use super::{Body, CART, CHASER, Event, Mood, PRIZE, Region, tuning};
use crate::controls::{self, GO};

state! {
    #[derive(Clone, Debug)]
    pub(crate) struct Player {
        pub(crate) id: EntityId,
        pub(crate) cart: Option<EntityId>,
        /// How fast that cart is rolling, in pixels a step.
        rolling: Fx,
        /// Until when nothing can hurt them.
        pub(crate) safe_until: Tick,
        /// To where they clicked.
        pub(crate) errand: Route,
        /// To where a chaser last saw them.
        pub(super) scent: Route,
    }
}

impl Player {
    pub(super) fn new(id: EntityId) -> Self {
        Self {
            id,
            cart: None,
            rolling: Fx::ZERO,
            safe_until: Tick::ZERO,
            errand: Route::new(),
            scent: Route::new(),
        }
    }

    /// Gives them back the hearts of their prefab, even if they were down.
    pub(super) fn heal(&self, world: &mut Region) {
        let full = world.name(self.id).and_then(|name| world.prefab(name)).map_or(0, |it| it.hp);
        world.get_mut(self.id).into_iter().for_each(|body| body.hp = body.hp.max(full));
    }

    /// Forgets the ways of the region before.
    pub(super) fn arrive(&mut self) {
        (self.errand, self.scent) = (Route::new(), Route::new());
    }

    pub(crate) fn hearts(&self, world: &Region) -> i32 {
        world.get(self.id).map_or(0, |body| body.hp.max(0))
    }

    /// `taken` is the other player's cart.
    pub(super) fn control(
        &mut self,
        world: &mut Region,
        input: Input,
        pressed: Buttons,
        taken: Option<EntityId>,
        events: &mut Events<Event>,
    ) {
        let Some(&body) = world.get(self.id) else { return };
        if body.hp <= 0 {
            (self.cart, self.errand.goal) = (None, None);
            return go(world, &body, Vec2::ZERO);
        }
        if pressed.has(controls::CART) {
            let free = world.nearest(body.centre(), tuning::REACH, |it| {
                it.kind == CART && Some(it.id()) != taken
            });
            let next = if self.cart.is_none() { free.map(Body::id) } else { None };
            if core::mem::replace(&mut self.cart, next) != next {
                self.rolling = Fx::ZERO;
                events.push(Event::Boarded(body.centre()));
            }
        }
        let way = self.way(world, &body, input, pressed, events);
        let velocity = match self.cart {
            Some(cart) => self.drive(world, cart, way),
            None => way.limited(body.role.speed),
        };
        go(world, &body, velocity);
    }

    /// Where they want to be, from where they are. A key ends an errand.
    fn way(
        &mut self,
        world: &Region,
        body: &Body,
        input: Input,
        pressed: Buttons,
        events: &mut Events<Event>,
    ) -> Vec2 {
        let (map, steered) = (world.map(), controls::way(input.buttons));
        let here = map.cell_at(body.centre());
        if steered != Vec2::ZERO {
            self.errand.goal = None;
            return steered * map.tile_size().length();
        } else if input.buttons.has(GO) {
            self.errand.follow_click(world, here, map.cell_at(input.pointer.into()));
        }
        // An errand to the end of a path goes on into the next region.
        if self.errand.goal == Some(here)
            && let Some(border) = border_at(world, here)
        {
            return border.outward() * map.tile_size().length();
        }
        let ahead = self.errand.ahead(map, body.centre());
        if ahead.is_none() && pressed.has(GO) {
            events.push(Event::Refused(input.pointer.into()));
        }
        // A cart is too clumsy to find the very middle of a cell.
        let slack = if self.cart.is_some() { map.tile_size().length() / 3 } else { fx!(0.5) };
        let ahead = ahead.filter(|it| it.length() > slack);
        self.errand.goal = ahead.and(self.errand.goal);
        ahead.unwrap_or_default()
    }

    /// Turns the cart toward `way`, and returns its velocity. It slows for a sharp turn.
    fn drive(&mut self, world: &mut Region, cart: EntityId, way: Vec2) -> Vec2 {
        let Some(role) = world.get_mut(cart).map(|cart| &mut cart.role) else { return Vec2::ZERO };
        let mut wanted = Fx::ZERO;
        if way != Vec2::ZERO {
            role.heading = role.heading.approach(way.angle(), tuning::CART_TURN);
            wanted = role.speed * (role.heading.to(way.angle()).cos() * 2 - Fx::ONE).max(Fx::ZERO);
        }
        let change = tuning::CART_ACCELERATION * if wanted < self.rolling { 3 } else { 1 };
        self.rolling = self.rolling.approach(wanted, change);
        Vec2::polar(role.heading, self.rolling)
    }

    /// Deals with what they touch after the move, and returns how many prizes that was.
    pub(super) fn meet(&mut self, world: &mut Region, events: &mut Events<Event>) -> u32 {
        let Some(&body) = world.get(self.id).filter(|body| body.hp > 0) else { return 0 };
        // A scene can make a cart that does not fit where its driver does.
        self.cart = self.cart.filter(|&cart| world.teleport(cart, body.centre()).is_ok());
        let cart = self.cart.and_then(|cart| world.get(cart)).copied();
        if let Some((cart, driver)) = cart.zip(world.get_mut(self.id)) {
            driver.role.bearing = Bearing::nearest(cart.role.heading);
        }

        let (area, mut gathered) = (cart.as_ref().unwrap_or(&body).bounds(), 0);
        let touched = |world: &Region, wanted: &dyn Fn(&Body) -> bool| {
            world.overlapping(area, Behaviours::NONE).find(|it| wanted(it)).copied()
        };
        while let Some(prize) = touched(world, &|it| it.kind == PRIZE) {
            world.despawn(prize.id());
            events.push(Event::Gathered(prize.centre()));
            gathered += 1;
        }
        let Some(chaser) = touched(world, &|it| {
            it.kind == CHASER && !matches!(it.role.mood, Mood::Resting { .. })
        }) else {
            return gathered;
        };
        let (now, is_rammed) =
            (world.frame(), cart.is_some() && body.velocity.length() >= tuning::RAMMING);
        if is_rammed {
            events.push(Event::Rammed(chaser.centre()));
        } else if now >= self.safe_until
            && let Some(body) = world.get_mut(self.id)
        {
            (body.hp, self.safe_until) = (body.hp - 1, now + tuning::MERCY);
            events.push(Event::Bitten(body.centre()));
        } else {
            return gathered;
        }
        let until = now + if is_rammed { tuning::DAZE } else { tuning::GLOAT };
        world
            .get_mut(chaser.id())
            .into_iter()
            .for_each(|it| it.role.mood = Mood::Resting { until });
        gathered
    }
}
