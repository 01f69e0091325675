//! The picture.

mod figures;
mod hud;

use alloc::vec::Vec;

use figures::Figures;
use ressort_core::art::Color;
use ressort_core::audio::{Cue, Listener, Mixer, VoiceId};
use ressort_core::prelude::*;
use ressort_core::view::{Burst, Camera, Canvas, Particles, Playable, Scenery, View, draw_layers};

use crate::rules::{Demoman, Event};

const SKY: (Color, Color) = (Color::new(16, 10, 30), Color::new(74, 34, 70));
const SCENERY: Scenery =
    Scenery::new(Color::new(72, 62, 92), Color::new(170, 104, 62), Color::new(40, 30, 56));
/// For how many steps a hurt figure shows white.
const FLASH_TIME: u8 = 5;

const MUZZLE: Burst =
    Burst { count: 3, spread: Angle::degrees(20), life: 6, gravity: Fx::ZERO, ..Burst::SPARKS };
const WOUND: Burst =
    Burst { colors: (Color::new(255, 90, 70), Color::new(110, 20, 30)), ..Burst::SPARKS };
const BLAST: Burst = Burst { count: 28, speed: Fx::int(4), life: 36, size: 3, ..Burst::SPARKS };
const CHEER: Burst = Burst {
    gravity: Fx::ratio(-1, 32),
    colors: (Color::WHITE, Color::new(90, 230, 130)),
    speed: Fx::int(2),
    ..BLAST
};

ressort_formats::sounds!(struct Sounds in "assets/sounds" { pistol, ricochet, hit, death, freed, thanks, theme });

/// Demoman's view.
pub struct Screen {
    camera: Camera,
    particles: Particles,
    figures: Figures,
    sounds: Sounds,
    music: Option<VoiceId>,
    /// Who has just been hurt, and for how many more steps that shows.
    flashes: Vec<(EntityId, u8)>,
    /// Steps since the start. It goes on after the run has ended.
    age: u32,
}

impl View<Demoman> for Screen {
    fn new(sim: &Sim<Demoman>) -> Result<Self, Diagnostic> {
        let mut camera = Camera::new(Demoman::CANVAS);
        camera.snap(sim.world());
        let particles = Particles::new(sim.world().seed());
        Ok(Self {
            camera,
            particles,
            figures: Figures::load()?,
            sounds: Sounds::load()?,
            music: None,
            flashes: Vec::new(),
            age: 0,
        })
    }

    fn update(&mut self, sim: &Sim<Demoman>, events: &[Event]) {
        self.age = self.age.wrapping_add(1);
        self.camera.track(sim.world());
        self.particles.update();
        self.flashes.retain_mut(|(_, left)| {
            *left -= 1;
            *left > 0
        });
        for &event in events {
            match event {
                Event::Fired(at, direction) => {
                    self.particles.burst(
                        at + Vec2::polar(direction, figures::GUN_LENGTH),
                        &Burst { direction, ..MUZZLE },
                    );
                }
                Event::Ricochet(at) => self.particles.burst(at, &Burst::SPARKS),
                Event::Hurt(at, id) => {
                    self.particles.burst(at, &WOUND);
                    self.flashes.push((id, FLASH_TIME));
                }
                Event::Killed(at) => self.particles.burst(at, &BLAST),
                Event::Freed(at) => self.particles.burst(at, &CHEER),
            }
        }
    }

    fn hear(&mut self, _: &Sim<Demoman>, events: &[Event], mixer: &mut Mixer) {
        let (ears, sounds) = (Listener::of(&self.camera), &self.sounds);
        mixer.sustain(&mut self.music, &sounds.theme, Cue::LOOP.scaled(fx!(0.4)));
        for &event in events {
            let (clip, at) = match event {
                Event::Fired(at, _) => (&sounds.pistol, at),
                Event::Ricochet(at) => (&sounds.ricochet, at),
                Event::Hurt(at, _) => (&sounds.hit, at),
                Event::Killed(at) => (&sounds.death, at),
                Event::Freed(at) => {
                    mixer.say(&sounds.thanks, "Thank you!");
                    (&sounds.freed, at)
                }
            };
            mixer.play(clip, ears.cue(at));
        }
    }

    fn draw(&self, sim: &Sim<Demoman>, canvas: &mut Canvas) {
        let world = sim.world();
        canvas.gradient(canvas.rect(), SKY.0, SKY.1);
        draw_layers(canvas, &world.scene().layers, &self.camera);
        SCENERY.draw(canvas, &self.camera, world, self.age);

        let player = world.get(sim.game().player.id);
        let in_view =
            world.overlapping(self.camera.visible().grown(Vec2::int(64, 64)), Behaviours::NONE);
        for body in in_view.filter(|body| body.id() != sim.game().player.id).chain(player) {
            let flashing = self.flashes.iter().any(|&(id, _)| id == body.id());
            self.figures.draw(canvas, &self.camera, sim, body, flashing);
        }
        SCENERY.draw_water(canvas, &self.camera, world.map());
        self.particles.draw(canvas, &self.camera);
        hud::draw(canvas, sim);
    }

    fn to_world(&self, pixel: Point) -> Vec2 {
        self.camera.to_world(pixel)
    }
}
