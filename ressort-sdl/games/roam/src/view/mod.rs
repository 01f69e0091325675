//! The picture and the sound.

mod art;
mod field;
mod hud;

use ressort_core::art::Color;
use ressort_core::audio::{Cue, Listener, Mixer};
use ressort_core::prelude::*;
use ressort_core::sim::TileMap;
use ressort_core::view::{Burst, Camera, Canvas, Particles, Playable, TileArt, View};

use self::art::Art;
use self::field::Field;
use crate::package::{Package, built_in};
use crate::rules::{Event, Roam};

const GLITTER: Burst = Burst { count: 18, speed: fx!(1.6), gravity: Fx::ZERO, ..Burst::SPARKS };
const BRUISE: Burst = Burst { colors: (Color::WHITE, Color::new(220, 50, 60)), ..GLITTER };
const DUST: Burst = Burst { count: 5, life: 16, size: 2, ..Burst::SMOKE };

ressort_formats::sounds!(struct Sounds in "assets/sounds" { pick, snort, bite, thump, creak, won });

/// Roam's view.
pub struct Screen {
    art: Art,
    sounds: Sounds,
    camera: Camera,
    /// The one player that the camera follows, instead of all.
    followed: Option<usize>,
    particles: Particles,
    age: Tick,
}

impl Screen {
    /// Draws with the art of `package` from now on.
    pub fn dress(&mut self, package: Package) {
        self.art = Art::new(&package);
    }

    /// Keeps the camera on one player, from 0, as each screen of a networked game should.
    pub fn follow(&mut self, player: usize) {
        self.followed = Some(player);
    }

    /// A map that is smaller than the view goes in its middle.
    fn keep_on(&mut self, map: &TileMap) {
        if let Some(map) = map.bounds() {
            let view = Aabb::around(map.centre(), self.camera.visible().size() / 2);
            self.camera.keep_within(map.union(&view));
        }
    }
}

impl View<Roam> for Screen {
    fn new(sim: &Sim<Roam>) -> Result<Self, Diagnostic> {
        let mut screen = Self {
            art: Art::new(&built_in::package()?),
            sounds: Sounds::load()?,
            camera: Camera::new(Roam::CANVAS),
            followed: None,
            particles: Particles::new(sim.world().seed()),
            age: Tick::ZERO,
        };
        screen.restart(sim).map(|()| screen)
    }

    fn restart(&mut self, sim: &Sim<Roam>) -> Result<(), Diagnostic> {
        (self.particles, self.age) = (Particles::new(sim.world().seed()), sim.frame());
        self.camera.snap(sim.world());
        self.keep_on(sim.world().map());
        Ok(())
    }

    fn update(&mut self, sim: &Sim<Roam>, events: &[Event]) {
        let (world, players) = (sim.world(), sim.game().players.iter().enumerate());
        let followed = players.filter(|&(number, _)| self.followed.is_none_or(|it| it == number));
        let standing = followed.filter_map(|(_, it)| world.get(it.id)).filter(|body| body.hp > 0);
        if let Some(all) = standing.map(|body| body.bounds()).reduce(|all, next| all.union(&next)) {
            self.camera.follow(all.centre());
        }
        self.keep_on(world.map());
        self.age = self.age + Tick(1);
        self.particles.update();
        for &event in events {
            match event {
                Event::Gathered(at) => self.particles.burst(at, &GLITTER),
                Event::Bitten(at) | Event::Rammed(at) => self.particles.burst(at, &BRUISE),
                Event::Boarded(at) | Event::Refused(at) => self.particles.burst(at, &DUST),
                Event::Spotted(_) => {}
            }
        }
    }

    fn hear(&mut self, sim: &Sim<Roam>, events: &[Event], mixer: &mut Mixer) {
        let (ears, sounds) = (Listener::of(&self.camera), &self.sounds);
        for &event in events {
            let (clip, at) = match event {
                Event::Gathered(_) if sim.outcome() == Outcome::Won => {
                    mixer.play(&sounds.won, Cue::PLAIN);
                    continue;
                }
                Event::Gathered(at) => (&sounds.pick, at),
                Event::Spotted(at) => (&sounds.snort, at),
                Event::Bitten(at) => (&sounds.bite, at),
                Event::Rammed(at) => (&sounds.thump, at),
                Event::Boarded(at) | Event::Refused(at) => (&sounds.creak, at),
            };
            mixer.play(clip, ears.cue(at));
        }
    }

    fn draw(&self, sim: &Sim<Roam>, canvas: &mut Canvas) {
        let field = Field { art: &self.art, sim, camera: &self.camera, age: self.age };
        field.draw_ground(canvas);
        field.draw_errands(canvas);
        field.draw_actors(canvas);
        if let Some(art) = TileArt::of(sim.world().scene()) {
            art.draw_in_front(canvas, &self.camera, sim.world(), self.age);
        }
        self.particles.draw(canvas, &self.camera);
    }

    fn draw_overlay(&self, sim: &Sim<Roam>, canvas: &mut Canvas) {
        let field = Field { art: &self.art, sim, camera: &self.camera, age: self.age };
        field.draw_hud(canvas, sim.game().players.len() > 1 && self.followed.is_none());
    }

    fn to_world(&self, pixel: Point) -> Vec2 {
        self.camera.to_world(pixel)
    }
}
