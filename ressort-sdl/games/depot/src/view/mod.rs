//! The picture and the sound.

mod board;
mod hud;

use board::{Art, Board};
use ressort_core::audio::{Cue, Mixer};
use ressort_core::prelude::*;
use ressort_core::view::{Canvas, Switch, View};

use crate::advice::Advice;
use crate::controls::HINT;
use crate::{Depot, Event};

ressort_formats::sounds!(struct Sounds in "assets/sounds" { step, push, placed, undo, hint, lost, cleared });

/// Depot's view.
pub struct Screen {
    art: Art,
    sounds: Sounds,
    board: Board,
    /// A hint has been asked for since the last step.
    is_asked: bool,
    advice: Option<Advice>,
    /// The advice has come in this step.
    is_news: bool,
}

impl Screen {
    /// Keeps a hint for as long as it is followed, and bad news for as long as nothing is taken back.
    fn follow(&mut self, sim: &Sim<Depot>, events: &[Event]) {
        let last = sim.game().history.chars().next_back().and_then(Buttons::from_letter);
        if events.contains(&Event::Undone)
            && matches!(self.advice, Some(Advice::Lost | Advice::Thinking(_)))
        {
            self.advice = Some(Advice::on(sim));
        } else if events
            .iter()
            .any(|it| matches!(it, Event::Undone | Event::Began | Event::Cleared))
        {
            self.advice = None;
        } else if events.iter().any(|it| matches!(it, Event::Walked(_))) {
            self.advice.take_if(|advice| match advice {
                Advice::Way(presses) => presses.pop() != last,
                other => !matches!(other, Advice::Lost),
            });
        }
        if core::mem::take(&mut self.is_asked) {
            self.advice = (self.advice.is_none() && sim.game().astray > 0).then(|| Advice::on(sim));
        }
        self.is_news = self.advice.as_mut().is_some_and(Advice::think);
    }
}

impl View<Depot> for Screen {
    fn new(sim: &Sim<Depot>) -> Result<Self, Diagnostic> {
        let (art, sounds) = (Art::load()?, Sounds::load()?);
        Ok(Self {
            art,
            sounds,
            board: Board::new(sim),
            is_asked: false,
            advice: None,
            is_news: false,
        })
    }

    fn restart(&mut self, sim: &Sim<Depot>) -> Result<(), Diagnostic> {
        (self.board, self.advice) = (Board::new(sim), None);
        Ok(())
    }

    fn update(&mut self, sim: &Sim<Depot>, events: &[Event]) {
        if events.contains(&Event::Began) {
            self.board = Board::new(sim);
        }
        self.board.update(sim, events);
        self.follow(sim, events);
    }

    fn hear(&mut self, _: &Sim<Depot>, events: &[Event], mixer: &mut Mixer) {
        let (sounds, is_undone) = (&self.sounds, events.contains(&Event::Undone));
        let heard = events.iter().filter_map(|event| match event {
            Event::Undone | Event::Began => Some(&sounds.undo),
            Event::Walked(_) if !is_undone => Some(&sounds.step),
            Event::Pushed(..) if !is_undone => Some(&sounds.push),
            Event::Placed(_) => Some(&sounds.placed),
            Event::Cleared => Some(&sounds.cleared),
            _ => None,
        });
        let news =
            if matches!(self.advice, Some(Advice::Way(_))) { &sounds.hint } else { &sounds.lost };
        for clip in heard.chain(self.is_news.then_some(news)) {
            mixer.play(clip, Cue::PLAIN.scaled(fx!(0.7)));
        }
    }

    fn draw(&self, sim: &Sim<Depot>, canvas: &mut Canvas) {
        let hint = if let Some(Advice::Way(presses)) = &self.advice {
            presses.last().copied()
        } else {
            None
        };
        self.board.draw(sim, &self.art, hint, canvas);
        hud::draw(sim, &self.board, self.advice.as_ref(), canvas);
    }

    fn draw_title(&self, sim: &Sim<Depot>, canvas: &mut Canvas) {
        self.board.draw(sim, &self.art, None, canvas);
        hud::draw_title(canvas);
    }

    fn switch(&mut self, switch: Switch) {
        self.is_asked |= switch == HINT;
    }
}
