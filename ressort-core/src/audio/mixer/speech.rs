//! Spoken lines, one after another.

use alloc::{collections::VecDeque, string::String};

use super::Cue;
use super::voice::{Source, Voice};
use crate::audio::{Clip, SampleRate};

/// The breath after a line, in frames. Its subtitle stays up for that long too.
const BREATH: usize = SampleRate::ENGINE.hertz() as usize / 3;
/// A line that waited behind more than this would be about something long past.
const MOST_WAITING: usize = 8;

/// The first line is being spoken, and the rest wait.
#[derive(Default)]
pub(super) struct Speech {
    lines: VecDeque<(Voice, String)>,
    /// How long it is since the first one ended.
    breathed: usize,
}

impl Speech {
    pub(super) fn say(&mut self, clip: &Clip, subtitle: String) -> bool {
        let has_room = self.lines.len() <= MOST_WAITING;
        self.lines.extend(
            has_room.then(|| (Voice::new(Source::Clip(clip.clone()), Cue::PLAIN), subtitle)),
        );
        has_room
    }

    pub(super) fn subtitle(&self) -> Option<&str> {
        self.lines.front().filter(|(voice, _)| !voice.is_stopping).map(|(_, subtitle)| &**subtitle)
    }

    pub(super) fn stop(&mut self) {
        self.lines.truncate(1);
        self.lines.iter_mut().for_each(|(voice, _)| voice.is_stopping = true);
    }

    /// Lets `frames` pass, and gives the voice that speaks in them.
    pub(super) fn advance(&mut self, frames: usize) -> Option<&mut Voice> {
        let (voice, _) = self.lines.front()?;
        self.breathed += if voice.is_over() { frames } else { 0 };
        if self.breathed > BREATH || voice.is_over() && voice.is_stopping {
            self.lines.pop_front();
            self.breathed = 0;
        }
        self.lines.front_mut().map(|(voice, _)| voice).filter(|voice| !voice.is_over())
    }
}
