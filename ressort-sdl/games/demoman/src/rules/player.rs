//! The player: running, ducking, the stiff jump, ladders and cables.

use ressort_core::prelude::*;
use ressort_core::sim::Jump;

use super::{Arsenal, Battlefield, Body, Event, tuning};
use crate::controls::{AIM, DOWN, FIRE, GRAB, JUMP, LEFT, RIGHT, SWITCH, UP};

state! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Player {
        pub(crate) id: EntityId,
        pub(crate) full_hp: i32,
        /// Half its box, standing.
        half: Vec2,
        pub(crate) arsenal: Arsenal,
        pub(crate) aim: Angle [ignored],
        /// For how many more steps nothing can hurt.
        pub(crate) safe: u16,
        jump: Jump,
        /// The horizontal speed that it left the ground with, and keeps.
        launch: Fx,
        /// Where its feet come back to: its last checkpoint or hostage, or else where it started.
        returns: [Vec2; 2],
    }
}

fn stick(held: Buttons) -> Point {
    Point::new(held.direction(LEFT, RIGHT), held.direction(UP, DOWN))
}

impl Player {
    pub(super) fn new(body: &Body) -> Self {
        Self {
            id: body.id(),
            full_hp: body.hp,
            half: body.half(),
            arsenal: Arsenal::PISTOL,
            aim: Vec2::int(body.facing.sign(), 0).angle(),
            safe: 0,
            jump: Jump::default(),
            launch: Fx::ZERO,
            returns: [body.feet(); 2],
        }
    }

    pub(crate) fn is_ducking(&self, body: &Body) -> bool {
        body.half().y < self.half.y
    }

    pub(super) fn control(
        &mut self,
        world: &mut Battlefield,
        held: Buttons,
        on_fast_rope: bool,
        events: &mut Events<Event>,
    ) {
        let pressed = world.pressed(0);
        self.safe = self.safe.saturating_sub(1);
        let mut has_jumped = false;
        if !on_fast_rope {
            has_jumped = self.steer(world, held, pressed);
        } else if pressed.has(JUMP) || pressed.has(GRAB) {
            world.let_go(self.id);
        } else {
            world.climb(self.id, tuning::ROPE_SLIDE);
        }
        let Some(body) = world.get_mut(self.id) else { return };
        body.facing = Side::of(stick(held).x).unwrap_or(body.facing);
        let body = body.copied();
        if has_jumped {
            events.push(Event::Jumped(body.feet()));
        }

        let is_level = stick(held) == Point::ZERO || self.is_ducking(&body);
        let aim = if is_level { Point::new(body.facing.sign(), 0) } else { stick(held) };
        self.aim = Vec2::from(aim).angle();
        if pressed.has(SWITCH) {
            self.arsenal.switch(events);
        }
        self.arsenal.work(world, &body, held.has(FIRE).then_some(self.aim), events);
    }

    /// Moves as the buttons say, and returns whether it jumped.
    pub(crate) fn steer(
        &mut self,
        world: &mut Battlefield,
        held: Buttons,
        pressed: Buttons,
    ) -> bool {
        let Some(&body) = world.get(self.id) else { return false };
        let stick = stick(held);
        if pressed.has(GRAB) && body.stance() == Stance::Hanging {
            world.let_go(self.id);
        } else if pressed.has(GRAB) {
            world.grab(self.id);
        }
        let (jumps, mut ducks) =
            (self.jump.update(tuning::JUMP_RULES, body.can_jump(), pressed.has(JUMP)), false);
        if jumps {
            self.take_off(world, &body, stick);
        } else if !self.hold_on(world, stick, held.has(FIRE) || held.has(AIM)) {
            let stands_still = held.has(AIM) && body.grounded();
            self.run(world, &body, if stands_still { 0 } else { stick.x });
            ducks = body.grounded() && !stands_still && stick == Point::new(0, 1);
        }
        if ducks != self.is_ducking(&body) {
            let share = if ducks { tuning::DUCKED } else { Fx::ONE };
            // Under something low it stays as it is, and tries again.
            world.resize(self.id, Vec2::new(self.half.x, self.half.y * share)).ok();
        }
        jumps
    }

    /// Down drops through a ledge, a direction hops, and no direction leaps.
    fn take_off(&mut self, world: &mut Battlefield, body: &Body, stick: Point) {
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

    /// Climbs or swings, and returns whether it is on a ladder or a cable. Firing or aiming keeps
    /// it still, so that up and down aim instead.
    fn hold_on(&mut self, world: &mut Battlefield, stick: Point, firing: bool) -> bool {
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

    fn run(&mut self, world: &mut Battlefield, body: &Body, direction: i32) {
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

    pub(super) fn hurt(
        &mut self,
        world: &mut Battlefield,
        damage: i32,
        events: &mut Events<Event>,
    ) {
        if self.safe == 0
            && let Some(body) = world.get_mut(self.id)
        {
            body.hp = (body.hp - damage).max(0);
            self.safe = tuning::SAFE_AFTER_HIT;
            events.push(Event::Hurt(body.centre(), self.id));
            events.shake(3);
        }
    }

    /// Makes the spot where `mark` stands the place to come back to, if it is firm and safe.
    pub(super) fn return_to(&mut self, mark: &Body) {
        let risky = mark.touches(Contacts::HAZARD | Contacts::SLIDING) || mark.carrier().is_some();
        if (mark.grounded() || !mark.has(Behaviours::COLLIDER)) && !risky {
            self.returns[0] = mark.feet();
        }
    }

    /// Starts a new life. Returns whether there was room to.
    pub(super) fn come_back(&mut self, world: &mut Battlefield) -> bool {
        let is_back = match world.rules().game {
            1 => self.stack_on_return(world),
            _ => world.bring_back(self.id, self.returns).is_ok(),
        };
        let Some(body) = world.get_mut(self.id).filter(|_| is_back) else { return false };
        (body.hp, body.velocity) = (self.full_hp, Vec2::ZERO);
        (self.safe, self.jump, self.launch) =
            (tuning::SAFE_AFTER_RETURN, Jump::default(), Fx::ZERO);
        true
    }

    /// Under rules 1 it comes back at the first free spot above its place, even through a roof.
    fn stack_on_return(&self, world: &mut Battlefield) -> bool {
        let tile = world.map().tile_size().length();
        let Some(half) = world.get(self.id).map(Body::half) else { return false };
        let mut spots = (0..tuning::RETURN_HEADROOM)
            .flat_map(|tiles| self.returns.map(|feet| feet - Vec2::down(half.y + tile * tiles)));
        spots.any(|centre| world.teleport(self.id, centre).is_ok())
    }
}
