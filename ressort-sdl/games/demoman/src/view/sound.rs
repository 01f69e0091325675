//! What each event sounds like.

use ressort_core::audio::{Cue, Listener, Mixer, Priority, VoiceId};
use ressort_core::prelude::*;

use crate::rules::{Demoman, Event, Phase, Weapon, cast};

ressort_formats::sounds!(pub(super) struct Sounds in "assets/sounds" {
    pistol, shotgun, magnum, rifle, throw, blast, ricochet, hit, hurt, death, smash, warn, jump, land,
    pickup, switch, freed, clear, over, rotor, fire, zip, taunt, thanks, radio, theme,
});

/// The sounds that go on.
#[derive(Default)]
pub(super) struct Loops {
    rotor: Option<VoiceId>,
    fire: Option<VoiceId>,
    zip: Option<VoiceId>,
}

impl Sounds {
    pub(super) fn sustain(
        &self,
        loops: &mut Loops,
        sim: &Sim<Demoman>,
        ears: Listener,
        mixer: &mut Mixer,
    ) {
        let (game, world, map) = (sim.game(), sim.world(), sim.world().map());
        let silent = Cue::LOOP.scaled(Fx::ZERO);
        let is_over = matches!(game.phase, Phase::Clear | Phase::GameOver);
        mixer.set_music_volume(fx!(0.4));
        mixer.play_music((!is_over).then_some(&self.theme));

        let chopper = world.of_kind(cast::CHOPPER).next();
        mixer.sustain(
            &mut loops.rotor,
            &self.rotor,
            chopper.map_or(silent, |it| ears.cue(it.centre())).scaled(fx!(0.7)),
        );
        let cells = map.cells(Aabb::around(ears.at, Vec2::new(ears.near, ears.near / 2)));
        let fires = cells.filter(|&cell| map.tile(cell).has_any(TileFlags::HAZARD)).take(4).count();
        mixer.sustain(&mut loops.fire, &self.fire, Cue::LOOP.scaled(Fx::ratio(fires as i32, 12)));

        let rider = world.get(game.player.id).filter(|it| it.stance() == Stance::Hanging);
        let speed = match rider {
            Some(rider) if !game.is_on_fast_rope(world) => rider.velocity.length(),
            _ => Fx::ZERO,
        };
        let whine = Cue::LOOP.scaled((speed / 8).min(fx!(0.5))).pitched(fx!(0.6) + speed / 8);
        mixer.sustain(&mut loops.zip, &self.zip, whine);
        if sim.frame() == Tick(1) && game.is_on_fast_rope(world) {
            mixer.say(&self.radio, "PILOT: Four hostages inside. Jump when you're over the roof!");
        }
    }

    pub(super) fn play(&self, sim: &Sim<Demoman>, event: Event, ears: Listener, mixer: &mut Mixer) {
        let is_player = |id| id == sim.game().player.id;
        let (clip, at, gain) = match event {
            Event::Fired(at, _, _, None) => (&self.rifle, at, fx!(0.7)),
            Event::Fired(at, _, _, Some(Weapon::Pistol)) => (&self.pistol, at, fx!(0.6)),
            Event::Fired(at, _, _, Some(Weapon::Shotgun)) => (&self.shotgun, at, fx!(0.9)),
            Event::Fired(at, _, _, Some(Weapon::Magnum)) => (&self.magnum, at, fx!(0.9)),
            Event::Fired(at, _, _, Some(Weapon::Grenade)) => (&self.throw, at, fx!(0.6)),
            Event::Ricochet(at) => (&self.ricochet, at, fx!(0.2)),
            Event::Blast(at) => (&self.blast, at, Fx::ONE),
            Event::Hurt(at, id) if is_player(id) => (&self.hurt, at, Fx::ONE),
            Event::Hurt(at, _) => (&self.hit, at, fx!(0.4)),
            Event::Killed(body) => match body.kind {
                cast::DRONE | cast::NEST => (&self.blast, body.centre(), fx!(0.7)),
                cast::CRATE | cast::BARREL => (&self.smash, body.centre(), fx!(0.8)),
                _ => (&self.death, body.centre(), fx!(0.8)),
            },
            Event::Freed(body) => {
                let is_last = sim.game().exit_is_open();
                let words = if is_last {
                    "That's all of us. Get to the roof!"
                } else {
                    "Thank you! Find the others!"
                };
                mixer.say(&self.thanks, words);
                (&self.freed, body.centre(), Fx::ONE)
            }
            Event::Warned(at) => (&self.warn, at, fx!(0.45)),
            Event::Took(at, _) | Event::Checkpoint(at) => (&self.pickup, at, fx!(0.7)),
            Event::Jumped(at) => (&self.jump, at, fx!(0.3)),
            Event::Landed(at) => (&self.land, at, fx!(0.5)),
            Event::Switched => (&self.switch, ears.at, fx!(0.5)),
            Event::Taunted => {
                mixer.say(&self.taunt, "PHOENIX: You took the stairs? I lit those.");
                return;
            }
            Event::Fled => {
                mixer.say(&self.taunt, "PHOENIX: Keep the roof. I'm done with it!");
                return;
            }
            Event::Won => {
                mixer.play(&self.clear, Cue::PLAIN.ranked(Priority::HIGH));
                return;
            }
            Event::Lost => {
                mixer.play(&self.over, Cue::PLAIN.ranked(Priority::HIGH));
                return;
            }
        };
        mixer.play(clip, ears.cue(at).scaled(gain));
    }
}
