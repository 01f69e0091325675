//! Sparks, dust and debris.

use alloc::vec::Vec;

use super::{Camera, Canvas, Rect};
use crate::art::Color;
use crate::math::{Angle, Fx, Point, Rng, Seed, Vec2};

/// A handful of particles thrown from one point. Speeds are in pixels a step.
///
/// Start from [`Burst::SPARKS`] and change what differs.
/// It will gain fields, so write one as `Burst { count: 24, ..Burst::SPARKS }`.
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
    /// The share of their speed that they lose in each step.
    pub drag: Fx,
    /// How far from the point they can start, each way.
    pub scatter: Vec2,
    /// Their width on the canvas at first, in pixels. Past 3 they are round.
    pub size: u8,
    /// How many pixels wider they are at the end.
    pub growth: i8,
    /// How solid they are until they fade, out of 255.
    pub opacity: u8,
    /// Their colour at first, and as they fade out.
    pub colors: (Color, Color),
    #[doc(hidden)]
    pub rest: (),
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
        drag: Fx::ZERO,
        scatter: Vec2::ZERO,
        size: 2,
        growth: 0,
        opacity: u8::MAX,
        colors: (Color::new(255, 240, 170), Color::new(220, 70, 30)),
        rest: (),
    };

    /// One puff that rises, spreads and thins.
    pub const SMOKE: Self = Self {
        count: 1,
        speed: Fx::ratio(1, 2),
        gravity: Fx::ratio(-1, 48),
        life: 80,
        drag: Fx::ratio(1, 32),
        size: 8,
        growth: 20,
        opacity: 110,
        colors: (Color::new(92, 76, 88), Color::new(34, 26, 44)),
        ..Self::SPARKS
    };
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    age: u16,
    life: u16,
    burst: Burst,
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
    pub const MAX: usize = 4096;

    /// No particles yet.
    pub fn new(seed: Seed) -> Self {
        const STREAM: u32 = 2;
        Self { rng: Rng::stream(seed, STREAM), live: Vec::new() }
    }

    /// Throws `burst` from `position`.
    pub fn burst(&mut self, position: Vec2, burst: &Burst) {
        for _ in 0..usize::from(burst.count).min(Self::MAX - self.live.len()) {
            let direction = burst.direction + burst.spread * self.rng.between(-Fx::ONE, Fx::ONE);
            let velocity = Vec2::polar(direction, self.rng.between(burst.speed / 4, burst.speed));
            let life = self.rng.int(i32::from(burst.life / 2)..=burst.life.into()).max(1) as u16;
            let aside = [burst.scatter.x, burst.scatter.y].map(|it| self.rng.between(-it, it));
            let position = position + Vec2::new(aside[0], aside[1]);
            self.live.push(Particle { position, velocity, age: 0, life, burst: *burst });
        }
    }

    /// Moves them by one step, and removes those whose time is up.
    pub fn update(&mut self) {
        self.live.retain_mut(|particle| {
            particle.velocity +=
                Vec2::down(particle.burst.gravity) - particle.velocity * particle.burst.drag;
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
            let Burst { size, growth, opacity, colors, .. } = particle.burst;
            let size = (i32::from(size) + i32::from(growth) * i32::from(spent) / 255).max(1);
            let (at, paint) = (camera.to_canvas(particle.position), colors.0.mix(colors.1, spent));
            let left = u16::from((u8::MAX - spent).saturating_mul(2));
            let opacity = (left * u16::from(opacity) / 255) as u8;
            if size > 3 {
                canvas.disc(at, (size / 2) as u8, paint, opacity);
            } else {
                let corner = at - Point::new(size / 2, size / 2);
                canvas.blend(Rect::new(corner.x, corner.y, size, size), paint, opacity);
            }
        }
    }
}
