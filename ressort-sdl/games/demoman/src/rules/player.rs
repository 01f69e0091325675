//! The player: running, the stiff jump, ladders, cables and firing.

use ressort_core::prelude::*;
use ressort_core::sim::Jump;

use super::tuning::{self, Gun};
use super::{Body, Event, Stage, shots};
use crate::controls::{DOWN, FIRE, GRAB, JUMP, LEFT, RIGHT, SWITCH, UP};

state! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Weapon {
        Pistol,
        Shotgun,
    }

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Player {
        pub(crate) id: EntityId,
        pub(crate) full_hp: i32,
        pub(crate) weapon: Weapon,
        pub(crate) aim: Angle,
        /// For how many more steps nothing can hurt.
        pub(crate) safe: u16,
        reload: u16,
        jump: Jump,
        /// The horizontal speed that it left the ground with, and keeps.
        launch: Fx,
        /// Where it comes back: by the last hostage that it freed, or else where it started.
        returns: [Vec2; 2],
    }
}

impl Weapon {
    fn gun(self) -> &'static Gun {
        match self {
            Self::Pistol => &tuning::PISTOL,
            Self::Shotgun => &tuning::SHOTGUN,
        }
    }
}

impl Player {
    pub(super) fn new(body: &Body) -> Self {
        Self {
            id: body.id(),
            full_hp: body.hp,
            weapon: Weapon::Pistol,
            aim: Vec2::int(body.facing.sign(), 0).angle(),
            safe: 0,
            reload: 0,
            jump: Jump::default(),
            launch: Fx::ZERO,
            returns: [body.centre(); 2],
        }
    }

    pub(super) fn control(&mut self, world: &mut Stage, held: Buttons, events: &mut Events<Event>) {
        let pressed = world.pressed(0);
        let stick = Point::new(held.direction(LEFT, RIGHT), held.direction(UP, DOWN));
        let Some(body) = world.get_mut(self.id) else { return };
        body.facing = Side::of(stick.x).unwrap_or(body.facing);
        let body = *body;
        self.safe = self.safe.saturating_sub(1);

        if pressed.has(GRAB) && body.stance() == Stance::Hanging {
            world.let_go(self.id);
        } else if pressed.has(GRAB) {
            world.grab(self.id);
        }
        if self.jump.update(tuning::JUMP_RULES, body.can_jump(), pressed.has(JUMP)) {
            self.take_off(world, &body, stick);
        } else if !self.hold_on(world, stick, held.has(FIRE)) {
            self.run(world, &body, stick.x);
        }

        let aim = if stick == Point::ZERO { Point::new(body.facing.sign(), 0) } else { stick };
        self.aim = Vec2::from(aim).angle();
        if pressed.has(SWITCH) {
            self.weapon =
                if self.weapon == Weapon::Pistol { Weapon::Shotgun } else { Weapon::Pistol };
        }
        self.reload = self.reload.saturating_sub(1);
        if held.has(FIRE) && self.reload == 0 {
            self.reload = self.weapon.gun().reload;
            shots::fire(world, &body, self.weapon.gun(), self.aim, events);
        }
    }

    /// Down drops through a ledge, a direction hops, and no direction leaps.
    fn take_off(&mut self, world: &mut Stage, body: &Body, stick: Point) {
        if stick.y > 0 && (body.stance() != Stance::Free || world.drop_through(self.id)) {
            world.let_go(self.id);
            self.launch = Fx::ZERO;
            if let Some(body) = world.get_mut(self.id) {
                body.velocity.y = body.velocity.y.max(Fx::ZERO);
            }
            return;
        }
        let tile = world.map().tile_size().length();
        let rise = world
            .jump_speed(tile * if stick.x == 0 { tuning::LEAP_HEIGHT } else { tuning::HOP_HEIGHT });
        let steps_in_the_air = rise * 2 / world.gravity - Fx::ONE;
        let hop = tile * tuning::HOP_LENGTH / steps_in_the_air.max(Fx::ONE);
        // A swing or a zipline that is faster than a hop keeps its speed.
        let carried =
            if body.stance() == Stance::Hanging { body.velocity.x * stick.x } else { Fx::ZERO };
        self.launch = hop.max(carried) * stick.x;
        world.jump(self.id, rise);
        // In water the speed has to build up against the current.
        if let Some(body) = world.get_mut(self.id).filter(|body| !body.touches(Contacts::WATER)) {
            body.velocity.x = self.launch;
        }
    }

    /// Climbs or swings, and returns whether it is on a ladder or a cable. Firing keeps it still,
    /// so that up and down aim instead.
    fn hold_on(&mut self, world: &mut Stage, stick: Point, firing: bool) -> bool {
        let Some(&body) = world.get(self.id) else { return false };
        let climb = if firing { Fx::ZERO } else { tuning::CLIMB_SPEED * stick.y };
        match body.stance() {
            Stance::Hanging => {
                world.climb(self.id, climb);
                self.launch = body.velocity.x;
                if let Some(body) = world.get_mut(self.id) {
                    body.velocity.x += tuning::SWING_ACCELERATION * stick.x;
                }
                true
            }
            Stance::Climbing if stick.x != 0 && stick.y == 0 && !firing => {
                world.let_go(self.id);
                self.launch = tuning::RUN_SPEED * stick.x;
                false
            }
            // It does not catch the ladder that it has just jumped or dropped from.
            Stance::Free if stick.y > 0 && !body.grounded() => false,
            Stance::Free if body.velocity.y < -tuning::CLIMB_SPEED => false,
            _ if world.climb(self.id, climb) => {
                self.launch = Fx::ZERO;
                true
            }
            _ => false,
        }
    }

    fn run(&mut self, world: &mut Stage, body: &Body, direction: i32) {
        let swimming = body.touches(Contacts::WATER) && body.velocity.y >= Fx::ZERO;
        if body.grounded() || swimming {
            world.walk(self.id, tuning::RUN_SPEED * direction, tuning::RUN_ACCELERATION);
            self.launch = world.get(self.id).map_or(Fx::ZERO, |body| body.velocity.x);
        } else {
            let steering =
                if self.launch == Fx::ZERO { tuning::LEAP_STEERING } else { tuning::HOP_STEERING };
            world.walk(self.id, self.launch + steering * direction, tuning::RUN_ACCELERATION);
        }
    }

    pub(super) fn hurt(&mut self, world: &mut Stage, damage: i32, events: &mut Events<Event>) {
        if let Some(body) = world.get_mut(self.id).filter(|_| self.safe == 0) {
            body.hp = (body.hp - damage).max(0);
            self.safe = tuning::SAFE_AFTER_HIT;
            events.push(Event::Hurt(body.centre(), self.id));
        }
    }

    /// Makes the spot where `hostage` stands the place to come back to, if it is firm and safe.
    pub(super) fn return_to(&mut self, hostage: &Body, half: Vec2) {
        let risky =
            hostage.touches(Contacts::HAZARD | Contacts::SLIDING) || hostage.carrier().is_some();
        if hostage.grounded() && !risky {
            self.returns[0] = hostage.feet() - Vec2::down(half.y);
        }
    }

    /// Starts a new life, on top of anything that has come to stand there. Returns whether there
    /// was room to.
    pub(super) fn come_back(&mut self, world: &mut Stage) -> bool {
        let tile = world.map().tile_size().length();
        let mut spots = (0..tuning::RETURN_HEADROOM)
            .flat_map(|tiles| self.returns.map(|centre| centre - Vec2::down(tile * tiles)));
        let placed = spots.any(|centre| world.teleport(self.id, centre).is_ok());
        let Some(body) = world.get_mut(self.id).filter(|_| placed) else { return false };
        (body.hp, body.velocity) = (self.full_hp, Vec2::ZERO);
        *self = Self { safe: tuning::SAFE_AFTER_RETURN, returns: self.returns, ..Self::new(body) };
        true
    }
}
