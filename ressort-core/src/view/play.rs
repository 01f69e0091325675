//! The play loop.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::viewer::{Request, Viewer};
use super::{
    Action, Canvas, Clock, DeviceEvent, Inspector, Key, Latch, MouseButton, Platform,
    PlatformError, Playable, Rect, Stage, Text, View,
};
use crate::Diagnostic;
use crate::art::Color;
#[cfg(feature = "audio")]
use crate::audio::Mixer;
use crate::math::Point;
use crate::replay::{Driver, Tape};
use crate::sim::{Game, Input, Inputs, Outcome, Sim, Tick};

/// The longest that the bot plays behind a title screen before it starts again.
const ATTRACT_RUN: Tick = Tick::seconds(60);

/// Who plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Pilot<'a> {
    /// The person at the window, until the run is won or lost.
    Person,
    /// The person, once they have left the title screen. The bot plays behind it, and no
    /// [`Spectator`] hears of that.
    AfterTitle,
    /// The game's bot, until the run is won or lost.
    Bot,
    /// The person, from wherever the run is. It holds still until they press something.
    TakeOver,
    /// A recording, from frame 0, with the viewer's timeline and keys.
    Tape(&'a Tape),
}

/// Why a play loop ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// The person quit.
    Quit,
    /// They want to play on from where the recording is. [`Pilot::TakeOver`] lets them.
    TakeOver,
}

/// Follows the runs of a play loop, to record or to check them. `()` does nothing.
pub trait Spectator<G: Game> {
    /// A run starts, or a recording has jumped.
    fn began(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// It is about to play a step. If [`Spectator::stepped`] does not follow, that step panicked.
    fn stepping(&mut self) {}

    /// It has played a step.
    fn stepped(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// It will play no more. This comes once for each run, however the run or the loop ends.
    fn ended(&mut self, sim: &Sim<G>) {
        let _ = sim;
    }

    /// A run to play in place of this one, such as that of a scene that has been edited. It is
    /// asked at each refresh.
    fn replacement(&mut self) -> Option<Sim<G>> {
        None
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

/// Plays `stage` in real time until the person quits. F1 shows an [`Inspector`].
///
/// # Errors
/// If the window fails, or the game refuses to restart.
pub fn play<G: Playable>(
    platform: &mut dyn Platform,
    stage: &mut Stage<G>,
    pilot: Pilot<'_>,
    spectator: &mut dyn Spectator<G>,
) -> Result<Exit, PlayError> {
    let viewer = if let Pilot::Tape(tape) = pilot { Some(Viewer::new(stage, tape)) } else { None };
    let latch = Latch::new(G::bindings(), G::CONTROLS.player_count());
    let mut session = Session {
        stage,
        pilot,
        spectator,
        latch,
        viewer,
        inspector: None,
        is_dragging: false,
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
    viewer: Option<Viewer<'a, G>>,
    inspector: Option<Inspector>,
    /// The mouse is down on the timeline.
    is_dragging: bool,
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
    fn run(&mut self, platform: &mut dyn Platform) -> Result<Exit, PlayError> {
        let mut canvas = Canvas::new(G::CANVAS);
        let mut clock = Clock::new(platform.now());
        loop {
            while let Some(event) = platform.poll() {
                let exit = match self.intercept(event) {
                    Some(request) => self.grant(platform, request)?,
                    None => self.act(platform, event)?,
                };
                if let Some(exit) = exit {
                    return Ok(exit);
                }
            }
            if let Some(sim) = self.spectator.replacement() {
                self.end();
                self.stage.jump_to(sim)?;
                self.begin();
                self.signal(platform, Signal::Restart);
            }
            for _ in 0..clock.due(platform.now()) {
                for _ in 0..self.viewer.as_mut().map_or(1, Viewer::due) {
                    if !self.paused {
                        self.tick();
                        self.signal(platform, Signal::Step);
                    }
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

    /// Takes what is meant for the viewer or the inspector, so that the game never hears of it.
    fn intercept(&mut self, event: DeviceEvent) -> Option<Request> {
        let (world, pointer) = (self.stage.sim().world(), self.latch.pointer());
        let on_timeline = |pixel| self.viewer.as_ref()?.frame_at(pixel);
        match event {
            DeviceEvent::Key(Key::F1, true) => {
                self.inspector = self.inspector.xor(Some(Inspector::default()))
            }
            DeviceEvent::Key(Key::F2, true) => self.inspector.as_mut()?.arm(world),
            DeviceEvent::Key(key, true) => return self.viewer.as_mut()?.press(key, world.frame()),
            DeviceEvent::Mouse(MouseButton::Left, is_down) => {
                self.is_dragging = is_down && on_timeline(pointer).is_some();
                if self.is_dragging {
                    return on_timeline(pointer).map(Request::Seek);
                }
                if !is_down {
                    return None;
                }
                self.inspector.as_mut()?.choose_at(world, self.stage.view().to_world(pointer));
            }
            DeviceEvent::Pointer(pixel) if self.is_dragging => {
                return on_timeline(Point::new(pixel.x, i32::MAX)).map(Request::Seek);
            }
            _ => return None,
        }
        Some(Request::Nothing)
    }

    fn grant(
        &mut self,
        platform: &mut dyn Platform,
        request: Request,
    ) -> Result<Option<Exit>, PlayError> {
        match (request, &self.viewer) {
            (Request::TakeOver, _) => return Ok(Some(Exit::TakeOver)),
            (Request::Pause, _) => self.pause(platform, !self.paused),
            (Request::Seek(frame) | Request::Step(frame), Some(viewer)) => {
                let stays = self.paused || matches!(request, Request::Step(_));
                viewer.seek(self.stage, frame)?;
                self.end();
                self.begin();
                self.paused = stays;
                self.signal(platform, Signal::Restart);
            }
            _ => {}
        }
        Ok(None)
    }

    /// Does what the game's bindings say.
    fn act(
        &mut self,
        platform: &mut dyn Platform,
        event: DeviceEvent,
    ) -> Result<Option<Exit>, PlayError> {
        match self.latch.feed(event) {
            Some(Action::Quit) => return Ok(Some(Exit::Quit)),
            Some(Action::Start | Action::Pause) if self.is_on_title() => {
                self.pilot = Pilot::Person;
                self.restart(platform)?;
            }
            Some(Action::Start) if !self.running => self.restart(platform)?,
            Some(Action::Pause) => self.pause(platform, !self.paused),
            Some(Action::Mute) => self.signal(platform, Signal::Mute),
            Some(Action::Switch(switch)) => self.stage.view_mut().switch(switch),
            Some(Action::Restart) => self.restart(platform)?,
            _ => {}
        }
        Ok(None)
    }

    fn pause(&mut self, platform: &mut dyn Platform, is_paused: bool) {
        self.paused = is_paused;
        self.latch.forget_taps();
        self.signal(platform, Signal::Pause);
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
            if matches!(self.pilot, Pilot::TakeOver) {
                if inputs.iter().all(|it| it.buttons.is_empty() && it.axes == Input::IDLE.axes) {
                    return;
                }
                self.pilot = Pilot::Person;
            }
            if self.running {
                self.spectator.stepping();
            }
            self.stage.step(&inputs);
            self.paused |=
                self.inspector.as_mut().is_some_and(|it| it.is_tripped(self.stage.sim().world()));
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
        } else if self.paused && self.viewer.is_none() && self.inspector.is_none() {
            view.draw_paused(sim, canvas);
        } else {
            view.draw(sim, canvas);
        }
        self.inspector
            .iter()
            .for_each(|it| it.draw(canvas, sim.world(), |pixel| view.to_world(pixel)));
        let bottom = self
            .viewer
            .as_ref()
            .map_or(canvas.rect().max.y, |it| it.draw(canvas, sim.frame(), self.paused));
        let waiting = matches!(self.pilot, Pilot::TakeOver)
            .then_some("It is yours. Press something to play on.");
        if let Some(notice) = self.spectator.notice().or(waiting) {
            draw_notice(canvas, notice, bottom);
        }
    }
}

fn draw_notice(canvas: &mut Canvas, notice: &str, bottom: i32) {
    const MARGIN: i32 = 4;
    let end = Point::new(canvas.rect().max.x, bottom);
    let characters: Vec<char> = notice.chars().collect();
    let lines = characters.chunks(((end.x - 2 * MARGIN) / Text::ADVANCE).max(1) as usize).take(3);
    let top = end.y - lines.len() as i32 * Text::LINE - MARGIN;
    canvas.blend(Rect { min: Point::new(0, top - MARGIN), max: end }, Color::BLACK, 210);
    for (row, line) in (0..).zip(lines) {
        let at = Point::new(MARGIN, top + row * Text::LINE);
        canvas.text(&String::from_iter(line), at, Text::new(Color::new(255, 220, 120)));
    }
}
