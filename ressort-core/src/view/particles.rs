//! Sparks, dust and debris.

use alloc::vec::Vec;

use super::{Camera, Canvas, Rect};
use crate::art::Color;
use crate::math::{Angle, Fx, Rng, Seed, Vec2};

/// A handful of particles thrown from one point. Speeds are in pixels a step.
///
/// Start from [`Burst::SPARKS`] and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// How many.
    pub count: u16,
    /// The way that they fly.
    pub direction: Angle,
    /// How far to either side of that they scatter. [`Angle::HALF`] is all round.
    pub spread: Angle,
    /// The fastest of them. The slowest goes a quarter as fast.
    pub speed: Fx,
    /// What is added to their downward speed in each step.
    pub gravity: Fx,
    /// The steps that the longest-lived lasts. The shortest lasts half as long.
    pub life: u16,
    /// Their width and height on the canvas, in pixels.
    pub size: u8,
    /// Their colour at first, and as they fade out.
    pub colors: (Color, Color),
}

impl Burst {
    /// A small, hot shower.
    pub const SPARKS: Self = Self {
        count: 6,
        direction: Angle::ZERO,
        spread: Angle::HALF,
        speed: Fx::int(3),
        gravity: Fx::ratio(1, 8),
        life: 18,
        size: 2,
        colors: (Color::new(255, 240, 170), Color::new(220, 70, 30)),
    };
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    gravity: Fx,
    age: u16,
    life: u16,
    size: u8,
    colors: (Color, Color),
}

/// Every live particle of a view. It has its own generator, so it never disturbs a run, and the
/// same events give the same picture.
#[derive(Clone, Debug)]
pub struct Particles {
    rng: Rng,
    live: Vec<Particle>,
}

impl Particles {
    /// The most that can be alive. A burst is cut short there.
    pub const MOST: usize = 4096;

    /// No particles yet.
    pub fn new(seed: Seed) -> Self {
        const STREAM: u32 = 2;
        Self { rng: Rng::stream(seed, STREAM), live: Vec::new() }
    }

    /// Throws `burst` from `position`.
    pub fn burst(&mut self, position: Vec2, burst: &Burst) {
        let &Burst { gravity, size, colors, .. } = burst;
        for _ in 0..usize::from(burst.count).min(Self::MOST - self.live.len()) {
            let direction = burst.direction + burst.spread * self.rng.between(-Fx::ONE, Fx::ONE);
            let velocity = Vec2::polar(direction, self.rng.between(burst.speed / 4, burst.speed));
            let life = self.rng.int(i32::from(burst.life / 2)..=burst.life.into()).max(1) as u16;
            self.live.push(Particle { position, velocity, gravity, age: 0, life, size, colors });
        }
    }

    /// Moves them by one step, and removes those whose time is up.
    pub fn update(&mut self) {
        self.live.retain_mut(|particle| {
            particle.velocity.y += particle.gravity;
            particle.position += particle.velocity;
            particle.age += 1;
            particle.age < particle.life
        });
    }

    /// How many are alive.
    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// Draws them all.
    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera) {
        for particle in &self.live {
            let spent = (u32::from(particle.age) * 255 / u32::from(particle.life)) as u8;
            let (at, size) = (camera.to_canvas(particle.position), i32::from(particle.size));
            let rect =
                Rect::new(at.x.saturating_sub(size / 2), at.y.saturating_sub(size / 2), size, size);
            let opacity = (u8::MAX - spent).saturating_mul(2);
            canvas.blend(rect, particle.colors.0.mix(particle.colors.1, spent), opacity);
        }
    }
}
