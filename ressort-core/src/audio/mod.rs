//! Sound: a synthesiser, a mixer, and an ear that measures what nobody here can hear.
//!
//! It is all in integers, so a sound has the same samples on every CPU. It is unsynced: a view
//! [hears](crate::view::View::hear) each step's events, and nothing here can reach the run.
//!
//! ```
//! use ressort_core::audio::{Cue, Hearing, Mixer, Preset, Synth};
//! use ressort_core::math::Seed;
//!
//! let shot = Synth::default().render(&Preset::Shot.sound(Seed(1)))?;
//! assert_eq!(Hearing::of(&shot, false).problems, []);
//!
//! let (mut mixer, mut speaker) = (Mixer::default(), [[0; 2]; 512]);
//! mixer.play(&shot, Cue::PLAIN);
//! mixer.mix(&mut speaker);
//! assert!(speaker.iter().any(|&[left, _]| left != 0));
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

mod bank;
mod clip;
mod ear;
mod mixer;
mod scale;
mod synth;

pub use bank::Bank;
pub use clip::{Clip, Frame, SampleRate};
pub(crate) use clip::{level, peak};
pub use ear::{Hearing, distance};
pub(crate) use ear::{Prism, loudest_mix, short};
pub use mixer::{Cue, Listener, Mixer, Priority, Stream, VoiceId};
pub use scale::{Decibels, Note};
pub(crate) use scale::{exp2, log2};
pub use synth::{Echo, Envelope, Layer, Leap, Preset, Sound, Step, Sweep, Synth, Wave, Wobble};
