//! Starting points: a kind of sound, and a seed for which one.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::{Layer, Sound, Sweep, Wave, Wobble};
use crate::audio::Decibels;
use crate::math::{Fx, Rng, Seed};

/// A kind of sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// A crack over a falling thump.
    Shot,
    /// A long, darkening roar.
    Explosion,
    /// Two bright notes, the second higher.
    Pickup,
    /// A short, dull blow.
    Hit,
    /// A note that slides up.
    Jump,
    /// A loop of beating blades over a turbine's whine.
    Rotor,
}

/// Draws round numbers, which are easier to edit.
struct Dice(Rng);

impl Dice {
    fn whole(&mut self, least: i32, most: i32) -> Fx {
        Fx::int(self.0.int(least..=most))
    }

    fn hundredths(&mut self, least: i32, most: i32) -> Fx {
        // As a file's decimal reads, which is to the nearest step.
        Fx::from_bits(((i64::from(self.0.int(least..=most)) << 16) + 50) / 100)
    }

    fn sweep(&mut self, [least, most]: [i32; 2], down_by: i32) -> Option<Sweep> {
        let from = self.whole(least / 100, most / 100) * 100;
        Some(Sweep { from, to: Fx::int((from / down_by).round()) })
    }

    /// A layer with a pitch in hertz, and a decay in hundredths of a second.
    fn layer(&mut self, waves: &[Wave], pitch: [i32; 2], decay: [i32; 2]) -> Layer {
        let mut layer = Layer::new(self.0.pick(waves).copied().unwrap_or(Wave::Sine));
        layer.pitch = self.whole(pitch[0], pitch[1]);
        layer.envelope.decay = self.hundredths(decay[0], decay[1]);
        layer
    }

    /// A low note that falls, which gives a noise its weight.
    fn thump(&mut self, pitch: [i32; 2], decay: [i32; 2], fall: i32) -> Layer {
        let layer = self.layer(&[Wave::Sine, Wave::Triangle], pitch, decay);
        Layer { slide: -self.whole(fall, 2 * fall), gain: self.hundredths(60, 100), ..layer }
    }
}

impl Preset {
    /// Each with its name.
    pub const NAMES: &'static [(&'static str, Self)] = &[
        ("shot", Self::Shot),
        ("explosion", Self::Explosion),
        ("pickup", Self::Pickup),
        ("hit", Self::Hit),
        ("jump", Self::Jump),
        ("rotor", Self::Rotor),
    ];

    /// What it is called.
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().copied().find(|&(_, preset)| preset == self).map_or("", |(name, _)| name)
    }

    /// The sound of this kind that `seed` gives.
    pub fn sound(self, seed: Seed) -> Sound {
        let mut dice = Dice(Rng::new(Seed(crate::math::digest(&seed).0)));
        let level = match self {
            Self::Explosion => -2,
            Self::Shot | Self::Hit => -3,
            Self::Pickup | Self::Jump | Self::Rotor => -8,
        };
        Sound {
            level: Decibels(Fx::int(level)),
            seed,
            looped: self == Self::Rotor,
            layers: self.layers(&mut dice),
            ..Sound::new(self.name())
        }
    }

    fn layers(self, dice: &mut Dice) -> Vec<Layer> {
        use Wave::{Noise, Saw, Square, Triangle};
        match self {
            Self::Shot => {
                let mut crack = dice.layer(&[Noise], [200, 440], [14, 30]);
                (crack.lowpass, crack.envelope.punch) =
                    (dice.sweep([6000, 12_000], 12), dice.whole(1, 3));
                vec![crack, dice.thump([160, 320], [8, 14], 120)]
            }
            Self::Explosion => {
                let mut roar = dice.layer(&[Noise], [30, 120], [80, 150]);
                (roar.lowpass, roar.envelope.punch) =
                    (dice.sweep([900, 1800], 12), dice.whole(1, 2));
                (roar.envelope.hold, roar.drive) = (Some(dice.hundredths(4, 14)), dice.whole(1, 3));
                vec![roar, dice.thump([70, 110], [40, 70], 14)]
            }
            Self::Pickup => {
                let mut chime = dice.layer(&[Square, Triangle], [660, 1320], [16, 34]);
                let (interval, after) =
                    (dice.0.pick(&[4, 5, 7, 12]).copied(), dice.hundredths(5, 9));
                (chime.leap, chime.envelope.hold) = (
                    Some(super::Leap { semitones: Fx::int(interval.unwrap_or(5)), after }),
                    Some(after),
                );
                vec![Layer { lowpass: dice.sweep([6000, 9000], 1), ..chime }]
            }
            Self::Hit => {
                let slap = dice.layer(&[Noise], [60, 200], [7, 13]);
                let mut blow = dice.layer(&[Saw, Square], [150, 420], [8, 16]);
                (blow.slide, blow.lowpass) = (-dice.whole(100, 220), dice.sweep([1500, 4000], 4));
                vec![Layer { lowpass: dice.sweep([2500, 6000], 6), ..slap }, blow]
            }
            Self::Jump => {
                let mut spring = dice.layer(&[Square, Triangle], [170, 380], [12, 20]);
                (spring.slide, spring.envelope.hold) =
                    (dice.whole(50, 110), Some(dice.hundredths(3, 8)));
                vec![Layer { lowpass: dice.sweep([2000, 5000], 1), ..spring }]
            }
            Self::Rotor => {
                let tremolo =
                    Some(Wobble { depth: dice.hundredths(85, 100), rate: dice.whole(9, 16) });
                let (wash, body) = (
                    dice.layer(&[Noise], [100, 300], [20, 20]),
                    dice.layer(&[Saw], [44, 70], [20, 20]),
                );
                let whine = dice.layer(&[Triangle], [1400, 2600], [20, 20]);
                vec![
                    Layer {
                        tremolo,
                        lowpass: dice.sweep([600, 1400], 1),
                        gain: Fx::int(2),
                        ..wash
                    },
                    Layer { tremolo, lowpass: dice.sweep([200, 400], 1), ..body },
                    Layer { gain: dice.hundredths(2, 4), ..whine },
                ]
            }
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
