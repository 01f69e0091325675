//! The soldier: walking, crouching, climbing, aiming and falling.

use ressort_core::prelude::*;
use ressort_core::sim::Jump;

use super::{Body, Yard, tuning};
use crate::controls::{AIM, DOWN, FIRE, GRAB, JUMP, LEFT, RIGHT, SWITCH, UP};

state! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Hero {
        pub(crate) id: EntityId,
        /// It aims at the pointer, and is drawn by the live skeleton.
        pub(crate) live: bool,
        pub(crate) pointer: Vec2,
        /// For how many steps the weapon has been coming up.
        pub(crate) aiming: u16,
        /// The steps until it can fire again. The recoil is drawn from this.
        pub(crate) reload: u16,
        /// For how many steps it has been down.
        pub(crate) down: Option<u16>,
        jump: Jump,
        start: Vec2,
        standing: Vec2,
    }
}

impl Hero {
    pub(super) fn new(body: &Body, live: bool) -> Self {
        let (start, standing) = (body.centre(), body.half());
        Self {
            id: body.id(),
            live,
            pointer: start + Vec2::int(100, 0),
            aiming: 0,
            reload: 0,
            down: None,
            jump: Jump::default(),
            start,
            standing,
        }
    }

    pub(crate) fn is_crouching(&self, body: &Body) -> bool {
        body.half().y < self.standing.y
    }

    /// Knocks it down. Returns whether it was up.
    pub(super) fn fall(&mut self) -> bool {
        let was_up = self.down.is_none();
        self.down.get_or_insert(0);
        was_up
    }

    /// Does what the player asks. Returns the direction of a shot, if there is one.
    pub(super) fn control(&mut self, world: &mut Yard, input: Input) -> Option<Angle> {
        let (held, pressed) = (input.buttons, world.pressed(0));
        (self.live, self.reload) =
            (self.live != pressed.has(SWITCH), self.reload.saturating_sub(1));
        if let Some(steps) = self.down {
            self.lie(world, steps);
            return None;
        }
        let body = *world.get(self.id)?;
        let (across, down) = (held.direction(LEFT, RIGHT), held.direction(UP, DOWN));
        // Until the mouse first moves, the pointer is at the world's corner.
        let ahead = body.centre()
            + Vec2::int(100 * Side::of(across).unwrap_or(body.facing).sign(), 0)
            - Vec2::down(tuning::GUN_HEIGHT);
        self.pointer =
            if self.live && input.pointer != Point::ZERO { input.pointer.into() } else { ahead };
        world.get_mut(self.id)?.facing =
            Side::of(self.pointer.x - body.centre().x).unwrap_or(body.facing);

        let is_armed = held.has(AIM) || held.has(FIRE) || self.reload > 0;
        self.aiming = if is_armed {
            (self.aiming + 1).min(tuning::TIME_TO_AIM)
        } else {
            self.aiming.saturating_sub(1)
        };
        if pressed.has(GRAB) && body.stance() == Stance::Hanging {
            world.let_go(self.id);
        } else if pressed.has(GRAB) {
            world.grab(self.id);
        }
        if self.jump.update(tuning::JUMP_RULES, body.can_jump(), pressed.has(JUMP)) {
            if !(down > 0 && world.drop_through(self.id)) {
                world.jump(self.id, world.jump_speed(tuning::JUMP_HEIGHT));
            }
        } else if !self.hold_on(world, &body, Point::new(across, down)) {
            // A baked pose cannot aim and walk at once, so it stands to shoot.
            let stands = is_armed && !self.live && body.grounded();
            self.walk(world, &body, if stands { 0 } else { across }, down > 0);
        }

        let fires = (held.has(FIRE) || pressed.has(FIRE)) && self.reload == 0;
        if fires {
            (self.reload, self.aiming) = (tuning::RELOAD, tuning::TIME_TO_AIM);
        }
        fires.then(|| (self.pointer - body.centre() + Vec2::down(tuning::GUN_HEIGHT)).angle())
    }

    /// Climbs or swings, and returns whether it is on a ladder or a cable.
    fn hold_on(&self, world: &mut Yard, body: &Body, stick: Point) -> bool {
        match body.stance() {
            Stance::Climbing if stick.x != 0 && stick.y == 0 => world.let_go(self.id),
            Stance::Free if stick.y == 0 || body.velocity.y < -tuning::CLIMB_SPEED => {}
            stance => {
                if stance == Stance::Hanging
                    && let Some(body) = world.get_mut(self.id)
                {
                    body.velocity.x += tuning::SWING_ACCELERATION * stick.x;
                }
                return world.climb(self.id, tuning::CLIMB_SPEED * stick.y)
                    || stance == Stance::Hanging;
            }
        }
        false
    }

    fn walk(&self, world: &mut Yard, body: &Body, direction: i32, crouches: bool) {
        let height = if crouches && body.grounded() {
            tuning::CROUCH_HALF.min(self.standing.y)
        } else {
            self.standing.y
        };
        // Under a low roof it cannot stand up, and tries again in the next step.
        let is_low = world.resize(self.id, Vec2::new(self.standing.x, height)).is_err()
            || height < self.standing.y;
        world.walk(
            self.id,
            if is_low { tuning::CROUCH_SPEED } else { tuning::WALK_SPEED } * direction,
            tuning::ACCELERATION,
        );
    }

    fn lie(&mut self, world: &mut Yard, steps: u16) {
        world.let_go(self.id);
        world.walk(self.id, Fx::ZERO, tuning::ACCELERATION);
        (self.down, self.aiming) = (Some(steps.saturating_add(1)), 0);
        let mut comes_back = || match world.rules().game {
            1 => world.teleport(self.id, self.start),
            _ => world.bring_back(self.id, [self.start + Vec2::down(self.standing.y)]),
        };
        if steps >= tuning::TIME_DOWN && comes_back().is_ok() {
            world
                .get_mut(self.id)
                .into_iter()
                .for_each(|body| (body.velocity, body.hp) = (Vec2::ZERO, 1));
            self.down = None;
        }
    }
}
