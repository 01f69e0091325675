//! How the picture goes from one room to the next.

use super::Canvas;
use crate::art::Color;
use crate::math::Point;
use crate::sim::{Arrival, Border};

/// How the picture changes rooms. The run goes on meanwhile, and never knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transition {
    /// At once.
    Cut,
    /// Through black, in a third of a second.
    Fade,
    /// The new room comes in from this side, and pushes the old one out, in as long.
    Scroll(Border),
}

impl From<Arrival> for Transition {
    /// A scroll over an edge, and a fade through a door.
    fn from(arrival: Arrival) -> Self {
        arrival.over.map_or(Self::Fade, Self::Scroll)
    }
}

const STEPS: i32 = 20;
/// Of a fade's steps, those that still show the old room. The player is already in the new one.
const FADING_OUT: i32 = 7;

/// A transition that is under way.
pub(super) struct Passing {
    transition: Transition,
    /// The last picture of the room before.
    old: Canvas,
    age: i32,
}

impl Passing {
    pub(super) fn new(transition: Transition, old: Canvas) -> Option<Self> {
        (transition != Transition::Cut).then_some(Self { transition, old, age: 0 })
    }

    /// Lets a step pass, and returns whether it is over.
    pub(super) fn update(&mut self) -> bool {
        self.age += 1;
        self.age >= STEPS
    }

    /// Turns a picture of the new room into what shows now.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (age, left) = (self.age, STEPS - self.age);
        let Transition::Scroll(border) = self.transition else {
            let darkness = if age < FADING_OUT {
                canvas.paste(&self.old, Point::ZERO);
                255 * age / FADING_OUT
            } else {
                255 * left / (STEPS - FADING_OUT)
            };
            return canvas.blend(canvas.rect(), Color::BLACK, darkness as u8);
        };
        let (size, way, new) = (canvas.size().corner(), border.outward().round(), canvas.clone());
        let whole = Point::new(way.x * size.x, way.y * size.y);
        // It starts fast, so that the player soon sees where they are.
        let eased = |length: i32| length * left * left / (STEPS * STEPS);
        let at = Point::new(eased(whole.x), eased(whole.y));
        canvas.paste(&self.old, at - whole);
        canvas.paste(&new, at);
    }
}
