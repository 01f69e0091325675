//! The play loop.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::{
    Action, Canvas, Clock, Latch, Platform, PlatformError, Playable, Rect, Stage, Text, View,
};
use crate::Diagnostic;
use crate::art::Color;
#[cfg(feature = "audio")]
use crate::audio::Mixer;
use crate::math::Point;
use crate::replay::{Driver, Tape};
use crate::sim::{Game, Inputs, Outcome, Sim, Tick};

/// The longest that the bot plays behind a title screen before it starts again.
const ATTRACT_RUN: Tick = Tick::seconds(60);

/// Who plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Pilot<'a> {
    /// The person at the window, until the run is won or lost.
    Person,
    /// The same, once they have left the title screen. The bot plays behind it, and no
    /// [`Spectator`] hears of that.
    AfterTitle,
    /// The game's bot, until the run is won or lost.
    Bot,
    /// A recording, until it runs out.
    Tape(&'a Tape),
}

/// Follows the runs of a play loop, to record or to check them. `()` does nothing.
pub trait Spectator<G: Game> {
    /// A run is at frame 0.
    fn began(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// It has played a step.
    fn stepped(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// It will play no more. This comes once for each run, however the run or the loop ends.
    fn ended(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// Something that the person should read, shown along the bottom of the picture.
    fn notice(&self) -> Option<&str> {
        None
    }
}

impl<G: Game> Spectator<G> for () {}

/// Why a play loop stopped before the person quit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The window failed.
    #[error(transparent)]
    Platform(#[from] PlatformError),
    /// The game refused to restart.
    #[error(transparent)]
    Restart(#[from] Diagnostic),
}

/// Plays `stage` in real time until the person quits.
///
/// # Errors
/// If the window fails, or the game refuses to restart.
pub fn play<G: Playable>(
    platform: &mut dyn Platform,
    stage: &mut Stage<G>,
    pilot: Pilot<'_>,
    spectator: &mut dyn Spectator<G>,
) -> Result<(), PlayError> {
    let latch = Latch::new(G::BINDINGS, G::CONTROLS.player_count());
    let mut session = Session {
        stage,
        pilot,
        spectator,
        latch,
        bot: None,
        running: false,
        paused: false,
        #[cfg(feature = "audio")]
        unheard: Mixer::default(),
    };
    session.begin();
    let result = session.run(platform);
    session.end();
    result
}

struct Session<'a, G: Playable> {
    stage: &'a mut Stage<G>,
    pilot: Pilot<'a>,
    spectator: &'a mut dyn Spectator<G>,
    latch: Latch,
    bot: Option<Box<dyn Driver<G>>>,
    running: bool,
    paused: bool,
    /// Stands in for a missing audio device, so that subtitles still come and go.
    #[cfg(feature = "audio")]
    unheard: Mixer,
}

/// What the loop has to tell the mixer.
#[derive(Clone, Copy)]
enum Signal {
    Step,
    Pause,
    Mute,
    Restart,
}

impl<G: Playable> Session<'_, G> {
    fn run(&mut self, platform: &mut dyn Platform) -> Result<(), PlayError> {
        let mut canvas = Canvas::new(G::CANVAS);
        let mut clock = Clock::new(platform.now());
        loop {
            while let Some(event) = platform.poll() {
                match self.latch.feed(event) {
                    Some(Action::Quit) => return Ok(()),
                    Some(Action::Start | Action::Pause) if self.is_on_title() => {
                        self.pilot = Pilot::Person;
                        self.restart(platform)?;
                    }
                    Some(Action::Start) if !self.running => self.restart(platform)?,
                    Some(Action::Pause) => {
                        self.paused = !self.paused;
                        self.latch.forget_taps();
                        self.signal(platform, Signal::Pause);
                    }
                    Some(Action::Mute) => self.signal(platform, Signal::Mute),
                    Some(Action::Switch(switch)) => self.stage.view_mut().switch(switch),
                    Some(Action::Restart) => self.restart(platform)?,
                    _ => {}
                }
            }
            for _ in 0..clock.due(platform.now()) {
                if !self.paused {
                    self.tick();
                    self.signal(platform, Signal::Step);
                }
            }
            let sim = self.stage.sim();
            if self.is_on_title()
                && (sim.outcome() != Outcome::Running || sim.frame() > ATTRACT_RUN)
            {
                self.restart(platform)?;
            }
            self.draw(&mut canvas);
            platform.present(&canvas)?;
            let idle = clock.until_due(platform.now());
            platform.wait(idle);
        }
    }

    fn is_on_title(&self) -> bool {
        matches!(self.pilot, Pilot::AfterTitle)
    }

    fn restart(&mut self, platform: &mut dyn Platform) -> Result<(), PlayError> {
        self.end();
        self.stage.restart()?;
        self.begin();
        self.signal(platform, Signal::Restart);
        Ok(())
    }

    fn begin(&mut self) {
        let has_bot = matches!(self.pilot, Pilot::Bot | Pilot::AfterTitle);
        self.bot = has_bot.then(|| G::bot(self.stage.sim()));
        (self.running, self.paused) = (!self.is_on_title(), false);
        self.latch.forget_taps();
        if self.running {
            self.spectator.began(self.stage.sim());
        }
    }

    fn end(&mut self) {
        if core::mem::take(&mut self.running) {
            self.spectator.ended(self.stage.sim());
        }
    }

    fn tick(&mut self) {
        if let Some(inputs) = self.next_inputs() {
            self.stage.step(&inputs);
            if self.running {
                self.spectator.stepped(self.stage.sim());
            }
        } else {
            self.end();
            self.stage.linger();
        }
    }

    #[cfg(feature = "audio")]
    fn signal(&mut self, platform: &mut dyn Platform, signal: Signal) {
        let mut steer = |mixer: &mut Mixer| {
            mixer.set_paused(self.paused);
            match signal {
                Signal::Step => self.stage.sound(mixer),
                Signal::Mute => mixer.set_muted(!mixer.is_muted()),
                Signal::Restart => mixer.stop_all(),
                Signal::Pause => {}
            }
        };
        if platform.speaker(&mut steer).is_err() {
            steer(&mut self.unheard);
            if matches!(signal, Signal::Step) {
                self.unheard.skip_step();
            }
        }
    }

    #[cfg(not(feature = "audio"))]
    fn signal(&mut self, _: &mut dyn Platform, _: Signal) {}

    fn next_inputs(&mut self) -> Option<Inputs> {
        let sim = self.stage.sim();
        let pressed = self.latch.take(|pixel| self.stage.view().to_world(pixel).floor());
        match (self.pilot, &mut self.bot) {
            (Pilot::Tape(tape), _) => tape.at(sim.frame()).map(Inputs::new),
            _ if sim.outcome() != Outcome::Running => None,
            (_, Some(bot)) => Some(bot.drive(sim)),
            (_, None) => Some(pressed),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (view, sim) = (self.stage.view(), self.stage.sim());
        if self.is_on_title() {
            view.draw_title(sim, canvas);
        } else if self.paused {
            view.draw_paused(sim, canvas);
        } else {
            view.draw(sim, canvas);
        }
        if let Some(notice) = self.spectator.notice() {
            draw_notice(canvas, notice);
        }
    }
}

fn draw_notice(canvas: &mut Canvas, notice: &str) {
    const MARGIN: i32 = 4;
    let end = canvas.rect().max;
    let characters: Vec<char> = notice.chars().collect();
    let lines = characters.chunks(((end.x - 2 * MARGIN) / Text::ADVANCE).max(1) as usize).take(3);
    let top = end.y - lines.len() as i32 * Text::LINE - MARGIN;
    canvas.blend(Rect { min: Point::new(0, top - MARGIN), max: end }, Color::BLACK, 210);
    for (row, line) in (0..).zip(lines) {
        let at = Point::new(MARGIN, top + row * Text::LINE);
        canvas.text(&String::from_iter(line), at, Text::new(Color::new(255, 220, 120)));
    }
}
