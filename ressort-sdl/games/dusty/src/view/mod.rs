//! The picture and the sound.

mod aircraft;
mod art;
mod desert;
mod hud;
mod villages;
mod yaw;

use alloc::{format, string::String};

use aircraft::Aircraft;
pub use art::art;
use art::{ART_SCALE, Art};
use desert::Desert;
use ressort_core::art::Color;
use ressort_core::audio::{Cue, Mixer, VoiceId};
use ressort_core::prelude::*;
use ressort_core::view::{Burst, Camera, Canvas, Particles, Playable, Rect, View};
use villages::People;

use crate::rules::tuning::{self, METRE};
use crate::rules::{Dusty, Event, Phase};

/// The rows between the instruments and the ground that the aircraft is kept within.
const FRAME: Rect = Rect::new(0, 84, 640, 226);
/// The wash raises dust from this height down.
const WASH: Fx = Fx::int(22 * METRE);
/// It turns round once it is going backward this fast.
const TURNING_SPEED: Fx = Fx::int(16 * METRE);
const NEWS_TIME: u16 = 240;

const DUST: Burst = Burst {
    spread: Angle::degrees(14),
    speed: fx!(2.6),
    gravity: fx!(-0.008),
    life: 70,
    scatter: Vec2::int(20, 0),
    opacity: 120,
    colors: (Color::new(255, 232, 186), Color::new(206, 160, 112)),
    ..Burst::SMOKE
};
const FIRE: Burst = Burst {
    speed: fx!(0.8),
    life: 34,
    size: 16,
    growth: -12,
    scatter: Vec2::int(24, 8),
    opacity: 230,
    colors: Burst::SPARKS.colors,
    ..Burst::SMOKE
};
const SPLINTERS: Burst = Burst {
    count: 40,
    size: 3,
    life: 50,
    speed: fx!(2),
    gravity: fx!(0.04),
    colors: (Color::new(96, 116, 64), Color::new(130, 86, 50)),
    ..Burst::SPARKS
};

ressort_formats::sounds!(struct Sounds in "assets/sounds" { rotor, wind, latch, thud, crash, chime });

/// Dusty's view.
pub struct Screen {
    art: Art,
    sounds: Sounds,
    take: Take,
}

/// What belongs to one flight.
struct Take {
    camera: Camera,
    dust: Particles,
    people: People,
    /// The way that it is turning to face, and how far its nose is from the right, up to 180 degrees.
    facing: Side,
    heading: i32,
    /// The collective, as the rotor has caught up with it.
    effort: Fx,
    spin: Angle,
    news: Option<(String, u16)>,
    rotor: Option<VoiceId>,
    wind: Option<VoiceId>,
    age: usize,
}

impl Take {
    fn new(sim: &Sim<Dusty>) -> Self {
        let mut camera = Camera::new(Dusty::CANVAS);
        camera.zoom = ART_SCALE;
        let mut take = Self {
            camera,
            dust: Particles::new(sim.world().seed()),
            people: People::new(sim),
            facing: Side::Right,
            heading: 0,
            effort: Fx::ZERO,
            spin: Angle::degrees(20),
            news: None,
            rotor: None,
            wind: None,
            age: sim.frame().0 as usize,
        };
        take.frame(sim.game());
        take.camera.ease = fx!(0.05);
        take
    }

    /// From the rotor to the ground under it, with more room ahead the faster it goes.
    fn frame(&mut self, game: &Dusty) {
        let helo = game.helo;
        let lead = (helo.velocity.x / 5).within(fx!(150)) / self.camera.zoom;
        let area = Aabb::between(helo.at, Vec2::new(helo.at.x, game.ground(helo.at.x)));
        self.camera.frame(area.shifted(Vec2::across(lead)), FRAME, ART_SCALE);
    }

    fn raise_dust(&mut self, at: Vec2, count: u16) {
        let size = (self.camera.zoom * 5).ceil() as u8;
        for direction in [-8, -172].map(Angle::degrees) {
            self.dust.burst(at, &Burst { count, direction, size, growth: 3 * size as i8, ..DUST });
        }
    }
}

impl Screen {
    /// What it is looking at.
    pub fn camera(&self) -> &Camera {
        &self.take.camera
    }
}

impl View<Dusty> for Screen {
    fn new(sim: &Sim<Dusty>) -> Result<Self, Diagnostic> {
        Ok(Self { art: Art::load()?, sounds: Sounds::load()?, take: Take::new(sim) })
    }

    fn restart(&mut self, sim: &Sim<Dusty>) -> Result<(), Diagnostic> {
        self.take = Take::new(sim);
        Ok(())
    }

    fn update(&mut self, sim: &Sim<Dusty>, events: &[Event]) {
        let (take, game, helo) = (&mut self.take, sim.game(), sim.game().helo);
        take.age += 1;
        take.frame(game);
        take.dust.update();
        take.people.update(sim);
        take.effort =
            take.effort.approach(crate::controls::stick(sim.inputs()[0]).collective, fx!(0.04));
        take.spin += Angle::from_degrees(fx!(23) + take.effort * 4);
        if helo.velocity.x * take.facing.sign() < -TURNING_SPEED {
            take.facing = -take.facing;
        }
        // It swings slowly at either end.
        let pace = 2 + take.heading.min(180 - take.heading) / 16;
        take.heading = (take.heading - pace * take.facing.sign()).clamp(0, 180);
        take.news = take.news.take().and_then(|(text, left)| Some((text, left.checked_sub(1)?)));

        let every = 2 + (game.height() * 8 / WASH - take.effort).round().max(0) as usize;
        if matches!(game.phase, Phase::Wrecked(_)) {
            take.dust.burst(helo.hook(), &FIRE);
            take.dust.burst(helo.at, &Burst { scatter: FIRE.scatter, size: 14, ..Burst::SMOKE });
        } else if game.height() < WASH && take.age % every == 0 {
            take.raise_dust(Vec2::new(helo.at.x, game.ground(helo.at.x)), 1);
        }
        for &event in events {
            match event {
                Event::Thud(at, _) => take.raise_dust(at, 5),
                Event::Delivered(_, score) => {
                    take.news = Some((format!("Delivered, for {score} points"), NEWS_TIME))
                }
                Event::Smashed(at) => {
                    take.dust.burst(at, &SPLINTERS);
                    let limit = (tuning::SMASH / METRE).round();
                    take.news =
                        Some((format!("Smashed. A crate takes {limit} m/s at most"), NEWS_TIME));
                }
                Event::Wrecked(at) => {
                    take.dust.burst(at, &Burst { count: 60, speed: fx!(3), ..FIRE })
                }
                Event::Hooked(_) | Event::Released(_) => {}
            }
        }
    }

    fn hear(&mut self, sim: &Sim<Dusty>, events: &[Event], mixer: &mut Mixer) {
        let (take, sounds, game) = (&mut self.take, &self.sounds, sim.game());
        let running = i32::from(!matches!(game.phase, Phase::Wrecked(_)));
        let rotor = Cue::LOOP
            .pitched(Fx::ONE + take.effort / 6)
            .scaled((fx!(0.55) + take.effort / 5) * running);
        mixer.sustain(&mut take.rotor, &sounds.rotor, rotor);
        let rush = game.helo.velocity.length() / (100 * METRE);
        mixer.sustain(
            &mut take.wind,
            &sounds.wind,
            Cue::LOOP.scaled(fx!(0.1) + rush).pitched(fx!(0.7) + rush),
        );
        for &event in events {
            let (clip, gain) = match event {
                Event::Hooked(_) | Event::Released(_) => (&sounds.latch, Fx::ONE),
                Event::Thud(_, speed) => (&sounds.thud, (speed / tuning::SET_DOWN).min(Fx::ONE)),
                Event::Delivered(..) => (&sounds.chime, Fx::ONE),
                Event::Smashed(_) => (&sounds.crash, fx!(0.4)),
                Event::Wrecked(_) => (&sounds.crash, Fx::ONE),
            };
            mixer.play(clip, Cue::PLAIN.scaled(gain));
        }
    }

    fn draw(&self, sim: &Sim<Dusty>, canvas: &mut Canvas) {
        let (art, Take { camera, heading, spin, age, .. }) = (&self.art, &self.take);
        let desert = Desert { sim, things: &art.things, camera };
        desert.draw_distance(canvas);
        villages::draw_buildings(canvas, camera, sim, art);
        desert.draw_ground(canvas);
        villages::draw_marks(canvas, camera, sim, *age);
        self.take.people.draw(canvas, camera, sim, art, *age);
        self.take.dust.draw(canvas, camera);
        Aircraft { sim, art, camera, heading: *heading, spin: *spin }.draw(canvas);
        hud::draw(canvas, camera, sim, self.take.news.as_ref().map(|(text, _)| text.as_str()));
    }

    fn to_world(&self, pixel: Point) -> Vec2 {
        self.take.camera.to_world(pixel)
    }
}
