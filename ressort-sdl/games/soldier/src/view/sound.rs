//! What the playground sounds like.

use ressort_core::audio::{Listener, Mixer, Priority, VoiceId};
use ressort_core::prelude::*;

use crate::rules::{DRONE, Event, Soldier};

/// A foot comes down once in this many pixels.
const PACE: Fx = fx!(22);

ressort_formats::sounds!(struct Sounds in "assets/sounds" {
    shot, ricochet, smash, step, jump, land, splash, fall, drone,
});

/// How the soldier was a step ago. Its own sounds come from what has changed since.
#[derive(Clone, Copy)]
struct Was {
    is_grounded: bool,
    is_wet: bool,
    is_down: bool,
}

pub(super) struct Foley {
    sounds: Sounds,
    was: Option<Was>,
    /// Since the last footstep.
    walked: Fx,
    hum: Option<VoiceId>,
}

impl Foley {
    pub(super) fn load() -> Result<Self, Diagnostic> {
        Ok(Self { sounds: Sounds::load()?, was: None, walked: Fx::ZERO, hum: None })
    }

    pub(super) fn hear(
        &mut self,
        sim: &Sim<Soldier>,
        events: &[Event],
        ears: &Listener,
        mixer: &mut Mixer,
    ) {
        let (world, hero, sounds) = (sim.world(), &sim.game().hero, &self.sounds);
        let Some(body) = world.get(hero.id) else { return };
        let here = ears.cue(body.centre());
        for &event in events {
            match event {
                Event::Shot(at) => {
                    mixer.play(&sounds.shot, here.scaled(fx!(0.7)));
                    mixer
                        .play(&sounds.ricochet, ears.cue(at).scaled(fx!(0.4)).ranked(Priority::LOW))
                }
                Event::Broke(at) => mixer.play(&sounds.smash, ears.cue(at)),
            };
        }

        let is = Was {
            is_grounded: body.grounded(),
            is_wet: body.touches(Contacts::WATER),
            is_down: hero.down.is_some(),
        };
        let was = self.was.replace(is).unwrap_or(is);
        self.walked += if is.is_grounded { body.velocity.x.abs() } else { Fx::ZERO };
        let steps = self.walked >= PACE;
        self.walked -= if steps { PACE } else { Fx::ZERO };
        for (clip, happened) in [
            (&sounds.step, steps),
            (&sounds.jump, was.is_grounded && !is.is_grounded && body.velocity.y < fx!(-2)),
            (&sounds.land, is.is_grounded && !was.is_grounded && sim.frame().0 > 2),
            (&sounds.splash, is.is_wet && !was.is_wet),
            (&sounds.fall, is.is_down && !was.is_down),
        ] {
            if happened {
                mixer.play(clip, here.scaled(fx!(0.6)));
            }
        }

        let drones = world.of_kind(DRONE).map(|drone| ears.cue(drone.centre()));
        let nearest = drones.max_by_key(|cue| cue.gain).unwrap_or(here.scaled(Fx::ZERO));
        mixer.sustain(&mut self.hum, &sounds.drone, nearest.scaled(fx!(0.2)));
    }
}
