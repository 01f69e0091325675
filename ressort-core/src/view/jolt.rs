//! Shaking and flashing the picture, as a step has [asked](crate::sim::Events::shake).

use super::Canvas;
use crate::art::Color;
use crate::math::{Fx, Point};
use crate::sim::Impact;

/// A flash starts this solid, out of 255, and loses so much in each step.
const FLASH: u8 = 110;
const FADE: u8 = 11;

#[derive(Clone, Copy, Default)]
pub(super) struct Jolt {
    /// In pixels.
    shake: Fx,
    age: u8,
    flash: (Color, u8),
}

impl Jolt {
    /// Lets a step pass, which had this `impact`.
    pub(super) fn update(&mut self, impact: Impact) {
        self.shake =
            self.shake.approach(Fx::ZERO, Fx::ratio(1, 4)).max(Fx::int(impact.shake.into()));
        self.flash = impact
            .flash
            .map_or((self.flash.0, self.flash.1.saturating_sub(FADE)), |it| (it, FLASH));
        self.age = if self.shake > Fx::ZERO { self.age.wrapping_add(1) } else { 0 };
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        const WAYS: [(i32, i32); 8] =
            [(0, 1), (1, -1), (-1, 0), (1, 1), (0, -1), (-1, 1), (1, 0), (-1, -1)];
        let ((x, y), far) = (WAYS[usize::from(self.age / 2) % WAYS.len()], self.shake.ceil());
        if far > 0 {
            canvas.paste(&canvas.clone(), Point::new(x * far, y * far));
        }
        canvas.blend(canvas.rect(), self.flash.0, self.flash.1);
    }
}
