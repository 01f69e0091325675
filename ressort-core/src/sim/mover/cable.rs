//! Ropes and ziplines.
//!
//! A cable only says where a hanging body wants to go. The body is then swept there like any other,
//! so a cable can never drag it into a solid.

use super::Block;
use crate::math::{Fx, Vec2};
use crate::sim::narrow::{Narrow, NarrowPair};
use crate::sim::ray::Segment;
use crate::sim::{CableLine, Contacts, Entity, EntityId, EntityState, Scene, Stance, World};
use crate::state;

/// How far outside its box a body can catch a cable, in pixels.
const GRAB_REACH: Fx = Fx::int(4);
/// How fast a body that has just caught a zipline is drawn up to it, in pixels a step.
const HOIST_SPEED: Fx = Fx::int(4);
/// The share of its speed that a body keeps in each step on a zipline.
const PULLEY_EASE: Fx = Fx::ratio(63, 64);
/// The nearest that a body can climb to a rope's anchor, in pixels.
const SHORTEST_ROPE: Fx = Fx::int(4);

state! {
    /// How a cable holds a body.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum CableKind {
        /// Tied at one end. A body swings on it and climbs it.
        #[default]
        Rope,
        /// Tied at both ends. A body runs along it, and drops off at an end, unless that
        /// end is the higher one.
        Zipline,
    }

    /// Names one of a scene's cables.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct CableId(u32);

    /// A rope or a zipline in the world, in pixels.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Cable {
        /// A rope or a zipline.
        pub kind: CableKind,
        /// Where it is tied.
        pub from: Vec2,
        /// Its other end. A rope's is where it hangs with nobody on it.
        pub to: Vec2,
    }

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Hold {
        pub(super) body: EntityId,
        cable: CableId,
        /// The rope between the anchor and the body, in pixels.
        length: Fx,
    }
}

impl Cable {
    pub(crate) fn strung(line: &CableLine, scene: &Scene) -> Self {
        Self { kind: line.kind, from: scene.centre_of(line.from), to: scene.centre_of(line.to) }
    }

    fn length(&self) -> Fx {
        (self.to - self.from).length()
    }

    /// The part of `vector` that runs along the cable, as a length from `from` toward `to`.
    fn along(&self, vector: Vec2) -> Fx {
        vector.dot(self.to - self.from) / self.length()
    }

    /// The vector of `length` that runs along the cable.
    fn run(&self, length: Fx) -> Vec2 {
        (self.to - self.from).with_length(length)
    }

    /// If a hand at `point` that goes `along` the cable is running off an end, whether that end is
    /// the higher one.
    fn overrun(&self, point: Vec2, along: Fx) -> Option<bool> {
        let place = self.along(point - self.from);
        let (before, after) =
            (place < Fx::ZERO && along < Fx::ZERO, place > self.length() && along > Fx::ZERO);
        (before || after).then_some(if before {
            self.from.y < self.to.y
        } else {
            self.to.y < self.from.y
        })
    }

    /// The way from `point` to the nearest point of the cable's line.
    fn way_from(&self, point: Vec2) -> Vec2 {
        self.from + self.run(self.along(point - self.from)) - point
    }
}

impl<Role: EntityState> World<Role> {
    /// Every rope and zipline, in the scene's order.
    pub fn cables(&self) -> impl Iterator<Item = (CableId, &Cable)> {
        (0..).map(CableId).zip(&self.cables)
    }

    /// The first cable that the scene gives this name.
    pub fn find_cable(&self, name: &str) -> Option<CableId> {
        self.scene().cables.iter().position(|line| line.name == name).map(|at| CableId(at as u32))
    }

    /// A cable to move or to lengthen, such as a rope under a helicopter.
    pub fn cable_mut(&mut self, cable: CableId) -> Option<&mut Cable> {
        self.cables.get_mut(cable.0 as usize)
    }

    /// The cable that a body hangs from.
    pub fn held_cable(&self, id: EntityId) -> Option<CableId> {
        self.hold_of(id).map(|(hold, _)| hold.cable)
    }

    /// Takes hold of the first cable that crosses a body's box, and returns it. The body hangs by
    /// its [head](Entity::head) until it [lets go](Self::let_go) or [jumps](Self::jump).
    pub fn grab(&mut self, id: EntityId) -> Option<CableId> {
        let body = *self.get(id)?;
        let reach = Entity {
            half: NarrowPair::new(body.half() + Vec2::new(GRAB_REACH, GRAB_REACH)),
            ..body
        };
        let reach = Block::entity(&reach, true);
        let in_reach = |cable: &Cable| Segment::new(cable.from, cable.to).touch(&reach).is_some();
        let (cable, &line) = self.cables().find(|(_, cable)| in_reach(cable))?;
        self.let_go(id);
        self.holds.push(Hold { body: id, cable, length: (body.head() - line.from).length() });
        let body = self.get_mut(id)?;
        (body.stance, body.drift) = (Stance::Hanging, Narrow::ZERO);
        Some(cable)
    }

    fn hold_of(&self, id: EntityId) -> Option<(Hold, Cable)> {
        let hold = *self.holds.iter().find(|hold| hold.body == id)?;
        Some((hold, *self.cables.get(hold.cable.0 as usize)?))
    }

    /// Lets out or takes in rope. Returns whether the body is on a rope.
    pub(super) fn climb_rope(&mut self, id: EntityId, speed: Fx) -> bool {
        let Some((_, rope @ Cable { kind: CableKind::Rope, .. })) = self.hold_of(id) else {
            return false;
        };
        for hold in self.holds.iter_mut().filter(|hold| hold.body == id) {
            let (shortest, longest) =
                (SHORTEST_ROPE.min(hold.length), rope.length().max(hold.length));
            hold.length = (hold.length + speed).clamp(shortest, longest);
        }
        true
    }

    /// Turns a hanging body's velocity along its cable, and returns the shift that keeps it there.
    pub(super) fn hang_shift(&self, body: &mut Entity<Role>) -> Vec2 {
        let Some((hold, cable)) = self.hold_of(body.id) else { return Vec2::ZERO };
        let (hand, falling) = (body.head(), body.velocity + Vec2::down(self.gravity));
        match cable.kind {
            CableKind::Rope => {
                // Climbing and a moving anchor shift the body. Only the swing is its speed.
                let taut = |point: Vec2| cable.from + (point - cable.from).limited(hold.length);
                let held = taut(hand);
                body.velocity = taut(held + falling) - held;
                held - hand
            }
            CableKind::Zipline => {
                let speed = cable.along(falling) * PULLEY_EASE;
                let at_the_top = cable.overrun(hand, speed) == Some(true);
                body.velocity = if at_the_top { Vec2::ZERO } else { cable.run(speed) };
                cable.way_from(hand).limited(HOIST_SPEED)
            }
        }
    }

    /// Lets go at the end of a zipline, at a wall, or when something holds the body off its cable.
    pub(super) fn finish_hang(&mut self, id: EntityId) {
        let Some(body) = self.get(id) else { return };
        let holds_on = self.hold_of(id).is_some_and(|(hold, cable)| {
            let (hand, slack) = (body.head(), (body.half().x + body.half().y + GRAB_REACH) * 2);
            match cable.kind {
                CableKind::Rope => (hand - cable.from).length() <= hold.length + slack,
                CableKind::Zipline => {
                    let run_out = cable.overrun(hand, cable.along(body.velocity)) == Some(false);
                    !run_out
                        && !body.touches(Contacts::WALL)
                        && cable.way_from(hand).length() <= slack
                }
            }
        });
        if !holds_on {
            self.let_go(id);
        }
    }
}
