//! All that goes on around a run while somebody plays it.

mod menus;

use alloc::{boxed::Box, string::String, vec::Vec};
use core::borrow::BorrowMut;
use core::time::Duration;

use super::labels::Labels;
use super::menu::Menu;
use super::viewer::{Request, Viewer};
use super::{
    Action, Binding, Canvas, Clock, DeviceEvent, Inspector, Key, Latch, MouseButton, Platform,
    Playable, Rect, Spectator, Stage, Text, View,
};
use crate::Diagnostic;
use crate::art::Color;
#[cfg(feature = "audio")]
use crate::audio::{Clip, Cue, Frame, Mixer, SampleRate};
use crate::math::Point;
use crate::replay::{Driver, Tape};
use crate::sim::{Axis, Impact, Input, Inputs, Outcome, Sim, Tick};

/// The longest that the bot plays behind a title screen before it starts again.
const ATTRACT_RUN: Tick = Tick::seconds(60);
/// For how long the end of a run shows before a jump or the like can open the menu.
const LAST_LOOK: Tick = Tick::seconds(2);
/// How long a word about a save shows.
const FLASH: Duration = Duration::from_millis(1500);

/// Who plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Pilot<'a> {
    /// The person at the window, until the run is won or lost.
    Person,
    /// The person, once they have left the title screen. The bot plays behind it, unless the game has
    /// menus, and no [`Spectator`] hears of that.
    AfterTitle,
    /// The game's bot, until the run is won or lost.
    Bot,
    /// The person, from wherever the run is. It holds still until they press something.
    TakeOver,
    /// A recording, from where the run is, with the viewer's timeline and keys.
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

/// A game as a person meets it: the title, the pause, restarts, quick saves, the inspector on F1, and the
/// steps that are due. You own the loop, and give it the time and the input. `docs/embedding.md` has an example.
///
/// It owns its [`Stage`], unless `Held` is a borrow of one.
pub struct Session<'a, G: Playable, Held = Stage<G>> {
    stage: Held,
    pilot: Pilot<'a>,
    clock: Clock,
    latch: Latch,
    viewer: Option<Viewer<'a, G>>,
    inspector: Option<Inspector>,
    menu: Option<Menu>,
    /// The steps for which a hit still holds the clock.
    held: u8,
    /// How long the run has been over.
    lingered: Tick,
    bot: Option<Box<dyn Driver<G>>>,
    /// Where a restart goes, if the session began with a run that was loaded.
    opening: Option<Sim<G>>,
    saved: Option<Sim<G>>,
    /// What the spectator has to say, and what the session has, until when.
    notice: Option<String>,
    flash: Option<(&'static str, Duration)>,
    has_begun: bool,
    /// The spectator has heard of a run, and not of its end.
    is_running: bool,
    is_paused: bool,
    /// It has paused by itself, in a game that binds nothing to that.
    resumes_at_any_press: bool,
    labels: Labels,
    /// The mouse is down on the timeline.
    is_dragging: bool,
    #[cfg(feature = "audio")]
    mixer: Mixer,
    /// Somebody takes that mixer's sound. Otherwise it is moved on, so that subtitles still come and go.
    #[cfg(feature = "audio")]
    is_heard: bool,
}

/// What a step can reach beside the session.
struct Outside<'a, 'b, 'c, G> {
    spectator: &'a mut (dyn Spectator<G> + 'b),
    /// Its mixer takes the place of the session's, if it has one.
    #[cfg_attr(not(feature = "audio"), allow(dead_code))]
    speaker: Option<&'a mut (dyn Platform + 'c)>,
}

/// What the session has to tell the mixer.
#[derive(Clone, Copy)]
enum Signal {
    Step,
    Pause,
    Mute,
    Restart,
    Volume,
    /// A menu has been worked.
    Click,
}

impl<'a, G: Playable> Session<'a, G> {
    /// A session whose first step begins the run on `stage`.
    pub fn new(stage: Stage<G>, pilot: Pilot<'a>) -> Self {
        Self::on(stage, pilot)
    }
}

impl<'a, G: Playable, Held: BorrowMut<Stage<G>>> Session<'a, G, Held> {
    pub(super) fn on(stage: Held, pilot: Pilot<'a>) -> Self {
        let (sim, mut bindings) = (stage.borrow().sim(), G::bindings());
        for quick in [Binding::key(Key::F5, Action::Save), Binding::key(Key::F9, Action::Load)] {
            if bindings.iter().all(|it| it.source != quick.source) {
                bindings.push(quick);
            }
        }
        if G::MENUS.is_some() && matches!(pilot, Pilot::Tape(_) | Pilot::Bot) {
            bindings.push(Binding::key(Key::Escape, Action::Quit));
        }
        Self {
            viewer: if let Pilot::Tape(tape) = pilot {
                Some(Viewer::new(stage.borrow(), tape))
            } else {
                None
            },
            menu: G::MENUS
                .filter(|_| !matches!(pilot, Pilot::Tape(_) | Pilot::Bot))
                .map(|it| Menu::new(it, G::CONTROLS, G::SWITCHES, bindings.clone())),
            held: 0,
            lingered: Tick::ZERO,
            opening: (sim.loaded_at() == Some(sim.frame())).then(|| sim.clone()),
            stage,
            pilot,
            clock: Clock::new(Duration::ZERO),
            latch: Latch::new(bindings, G::CONTROLS.player_count()),
            inspector: None,
            bot: None,
            saved: None,
            notice: None,
            flash: None,
            has_begun: false,
            is_running: false,
            is_paused: false,
            resumes_at_any_press: false,
            labels: Labels::default(),
            is_dragging: false,
            #[cfg(feature = "audio")]
            mixer: Mixer::default(),
            #[cfg(feature = "audio")]
            is_heard: false,
        }
    }

    /// The run and its view.
    pub fn stage(&self) -> &Stage<G> {
        self.stage.borrow()
    }

    fn sim(&self) -> &Sim<G> {
        self.stage().sim()
    }

    /// Whether the title screen shows.
    pub fn is_on_title(&self) -> bool {
        matches!(self.pilot, Pilot::AfterTitle)
    }

    /// Whether the clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Takes in the `events` since the last call, and plays the steps that `elapsed` has made due. Call it once
    /// for each picture. If it gives an [`Exit`], call [`end`](Self::end).
    ///
    /// # Errors
    /// If the game or its view refuses to restart.
    pub fn step(
        &mut self,
        elapsed: Duration,
        events: impl IntoIterator<Item = DeviceEvent>,
        spectator: &mut dyn Spectator<G>,
    ) -> Result<Option<Exit>, Diagnostic> {
        self.step_in(elapsed, events, &mut Outside { spectator, speaker: None })
    }

    /// [Steps](Self::step) on the events of a `platform`, and uses its speaker and its full screen. It is for a
    /// platform that owns the loop, as a browser does.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn step_on(
        &mut self,
        platform: &mut dyn Platform,
        elapsed: Duration,
        spectator: &mut dyn Spectator<G>,
    ) -> Result<Option<Exit>, Diagnostic> {
        let events = Vec::from_iter(core::iter::from_fn(|| platform.poll()));
        self.step_in(elapsed, events, &mut Outside { spectator, speaker: Some(platform) })
    }

    fn step_in(
        &mut self,
        elapsed: Duration,
        events: impl IntoIterator<Item = DeviceEvent>,
        outside: &mut Outside<'_, '_, '_, G>,
    ) -> Result<Option<Exit>, Diagnostic> {
        if !core::mem::replace(&mut self.has_begun, true) {
            self.begin(outside);
            self.load_preferences(outside);
        }
        for event in events {
            self.notice_device(outside, event);
            let exit = match self.intercept(event) {
                Some(request) => self.grant(outside, request)?,
                None => match self.offer(outside, event) {
                    Some(choice) => self.choose(outside, choice)?,
                    None => self.act(outside, event)?,
                },
            };
            if exit.is_some() {
                return Ok(exit);
            }
        }
        if let Some(sim) = outside.spectator.replacement() {
            (self.opening, self.saved) = (None, None);
            if !self.is_on_title() {
                self.close_menu();
            }
            self.take_up(outside, Some(sim))?;
        }
        for _ in 0..self.clock.due(self.clock.now().saturating_add(elapsed)) {
            for _ in 0..self.viewer.as_mut().map_or(1, Viewer::due) {
                if self.held > 0 {
                    self.held -= 1;
                    self.stage.borrow_mut().jolt.update(Impact::default());
                } else if !self.is_paused {
                    self.tick(outside);
                    self.signal(outside, Signal::Step);
                }
            }
        }
        if self.is_on_title()
            && self.menu.is_none()
            && (self.sim().outcome() != Outcome::Running || self.sim().played() > ATTRACT_RUN)
        {
            self.take_up(outside, self.opening.clone())?;
        }
        self.notice = outside.spectator.notice().map(Into::into);
        Ok(None)
    }

    /// How long after the last call of [`step`](Self::step) the next step of the run is due.
    pub fn until_due(&self) -> Duration {
        self.clock.until_due(self.clock.now())
    }

    /// Fills `frames` with the game's sound.
    #[cfg(feature = "audio")]
    pub fn mix(&mut self, frames: &mut [Frame]) {
        self.is_heard = true;
        self.mixer.mix(frames);
    }

    /// Tells `spectator` that the run is over, if it has not heard that.
    pub fn end(&mut self, spectator: &mut dyn Spectator<G>) {
        if core::mem::take(&mut self.is_running) {
            spectator.ended(self.sim());
        }
    }

    /// Follows the keyboard's layout and the window's focus.
    fn notice_device(&mut self, outside: &mut Outside<'_, '_, '_, G>, event: DeviceEvent) {
        let is_press = match event {
            DeviceEvent::FocusLost => return self.step_away(outside),
            DeviceEvent::Label(key, label) => {
                self.labels.set(key, label);
                return self.menu.iter_mut().for_each(|it| it.labels.set(key, label));
            }
            DeviceEvent::Key(_, is_down) | DeviceEvent::Mouse(_, is_down) => is_down,
            DeviceEvent::Pad(_, _, by) => by.percent() > Axis::FULL / 2,
            _ => false,
        };
        if is_press && core::mem::take(&mut self.resumes_at_any_press) && self.is_paused {
            self.toggle_pause(outside);
        }
    }

    /// Takes what is meant for the viewer or the inspector, so that the game never hears of it.
    fn intercept(&mut self, event: DeviceEvent) -> Option<Request> {
        let stage: &Stage<G> = self.stage.borrow();
        let (world, pointer) = (stage.sim().world(), self.latch.pointer());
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
                self.inspector.as_mut()?.choose_at(world, stage.view().to_world(pointer));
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
        outside: &mut Outside<'_, '_, '_, G>,
        request: Request,
    ) -> Result<Option<Exit>, Diagnostic> {
        match (request, &self.viewer) {
            (Request::TakeOver, _) => return Ok(Some(Exit::TakeOver)),
            (Request::Pause, _) => self.toggle_pause(outside),
            (Request::Seek(frame) | Request::Step(frame), Some(viewer)) => {
                let stays = self.is_paused || matches!(request, Request::Step(_));
                viewer.seek(self.stage.borrow_mut(), frame)?;
                self.end(outside.spectator);
                self.begin(outside);
                self.is_paused = stays;
                self.signal(outside, Signal::Restart);
            }
            _ => {}
        }
        Ok(None)
    }

    /// Does what the game's bindings say.
    fn act(
        &mut self,
        outside: &mut Outside<'_, '_, '_, G>,
        event: DeviceEvent,
    ) -> Result<Option<Exit>, Diagnostic> {
        match self.latch.feed(event) {
            Some(Action::Quit) => return Ok(Some(Exit::Quit)),
            Some(Action::Pause) if self.menu.is_some() => self.open_pause(outside),
            Some(Action::Start | Action::Pause) if self.is_on_title() => {
                self.pilot = Pilot::Person;
                self.restart(outside)?;
            }
            Some(Action::Start) if !self.is_running => self.restart(outside)?,
            Some(Action::Pause) => self.toggle_pause(outside),
            Some(Action::Mute) => self.signal(outside, Signal::Mute),
            Some(Action::Switch(switch)) => self.stage.borrow_mut().view_mut().switch(switch),
            Some(Action::Restart) => self.restart(outside)?,
            Some(Action::Save) => _ = self.save(outside),
            Some(Action::Load) if self.viewer.is_none() => self.load(outside)?,
            _ => {}
        }
        Ok(None)
    }

    fn toggle_pause(&mut self, outside: &mut Outside<'_, '_, '_, G>) {
        self.is_paused = !self.is_paused;
        self.latch.forget_taps();
        self.signal(outside, Signal::Pause);
    }

    /// A run that is over, or that is not the person's, must not take the place of their save.
    fn save(&mut self, outside: &mut Outside<'_, '_, '_, G>) -> bool {
        let is_saved = matches!(self.pilot, Pilot::Person | Pilot::TakeOver)
            && self.sim().outcome() == Outcome::Running
            && outside.spectator.save(self.sim());
        if is_saved {
            self.saved = Some(self.sim().as_loaded());
            self.say("Saved.");
        }
        is_saved
    }

    fn load(&mut self, outside: &mut Outside<'_, '_, '_, G>) -> Result<(), Diagnostic> {
        let saved = self
            .saved
            .clone()
            .or_else(|| self.opening.clone())
            .or_else(|| outside.spectator.load());
        self.say(if saved.is_some() { "Loaded." } else { "Nothing has been saved." });
        if saved.is_some() {
            self.pilot = Pilot::Person;
            self.take_up(outside, saved)?;
        }
        Ok(())
    }

    fn say(&mut self, words: &'static str) {
        self.flash = Some((words, self.clock.now().saturating_add(FLASH)));
    }

    fn restart(&mut self, outside: &mut Outside<'_, '_, '_, G>) -> Result<(), Diagnostic> {
        match self.viewer {
            Some(_) => self.grant(outside, Request::Seek(Tick::ZERO)).map(drop),
            None => self.take_up(outside, self.opening.clone()),
        }
    }

    /// Ends the run, and begins `sim`, or else a new one.
    fn take_up(
        &mut self,
        outside: &mut Outside<'_, '_, '_, G>,
        sim: Option<Sim<G>>,
    ) -> Result<(), Diagnostic> {
        self.end(outside.spectator);
        match sim {
            Some(sim) => self.stage.borrow_mut().jump_to(sim)?,
            None => self.stage.borrow_mut().restart()?,
        }
        self.begin(outside);
        self.signal(outside, Signal::Restart);
        Ok(())
    }

    fn begin(&mut self, outside: &mut Outside<'_, '_, '_, G>) {
        let has_bot = self.menu.is_none() && matches!(self.pilot, Pilot::Bot | Pilot::AfterTitle);
        (self.held, self.lingered) = (0, Tick::ZERO);
        self.bot = has_bot.then(|| G::bot(self.sim()));
        (self.is_running, self.is_paused) = (!self.is_on_title(), false);
        self.latch.forget_taps();
        if self.is_running {
            outside.spectator.began(self.sim());
        }
    }

    fn tick(&mut self, outside: &mut Outside<'_, '_, '_, G>) {
        let Some(inputs) = self.next_inputs() else {
            self.end(outside.spectator);
            self.lingered = self.lingered + Tick(1);
            return self.stage.borrow_mut().linger();
        };
        if matches!(self.pilot, Pilot::TakeOver) {
            if inputs.iter().all(|it| it.buttons.is_empty() && it.axes == Input::IDLE.axes) {
                return;
            }
            self.pilot = Pilot::Person;
        }
        if self.is_running {
            outside.spectator.stepping(&inputs);
        }
        let stage: &mut Stage<G> = self.stage.borrow_mut();
        stage.step(&inputs);
        self.held = stage.sim().impact().pause;
        self.is_paused |=
            self.inspector.as_mut().is_some_and(|it| it.is_tripped(stage.sim().world()));
        if self.is_running {
            outside.spectator.stepped(self.sim());
        }
        if self.sim().is_at_save_point() {
            self.save(outside);
        }
    }

    #[cfg(feature = "audio")]
    fn signal(&mut self, outside: &mut Outside<'_, '_, '_, G>, signal: Signal) {
        let mut steer = |mixer: &mut Mixer| {
            let is_heard = self.menu.as_ref().is_some_and(Menu::is_on_options);
            mixer.set_paused(self.is_paused && !is_heard);
            match signal {
                Signal::Step => self.stage.borrow_mut().sound(mixer),
                Signal::Mute => mixer.set_muted(!mixer.is_muted()),
                Signal::Restart => mixer.stop_all(),
                Signal::Volume => self.menu.iter().for_each(|it| {
                    // The ear hears the square of a gain as about even steps.
                    let gain = |level: u8| {
                        crate::math::Fx::ratio(
                            i32::from(level).pow(2),
                            i32::from(super::Preferences::LOUDEST).pow(2),
                        )
                    };
                    mixer.set_volume(gain(it.preferences.volume));
                    mixer.set_music_volume(gain(it.preferences.music));
                }),
                Signal::Click if is_heard || !self.is_paused => {
                    _ = mixer.play(&click(), Cue::PLAIN)
                }
                Signal::Pause | Signal::Click => {}
            }
        };
        if outside.speaker.as_mut().is_none_or(|it| it.speaker(&mut steer).is_err()) {
            steer(&mut self.mixer);
            if matches!(signal, Signal::Step) && !self.is_heard {
                self.mixer.skip_step();
            }
        }
    }

    #[cfg(not(feature = "audio"))]
    fn signal(&mut self, _: &mut Outside<'_, '_, '_, G>, _: Signal) {}

    fn next_inputs(&mut self) -> Option<Inputs> {
        let stage: &Stage<G> = self.stage.borrow();
        let (sim, pressed) =
            (stage.sim(), self.latch.take(|pixel| stage.view().to_world(pixel).floor()));
        match (self.pilot, &self.viewer, &mut self.bot) {
            (Pilot::Tape(tape), Some(viewer), _) => {
                tape.at(viewer.place(sim.frame())).map(Inputs::new)
            }
            _ if sim.outcome() != Outcome::Running
                || self.menu.as_ref().is_some_and(Menu::is_open) =>
            {
                None
            }
            (_, _, Some(bot)) => Some(bot.drive(sim)),
            (_, _, None) => Some(pressed),
        }
    }

    /// Paints all that the person should see, on a canvas of [the game's size](Playable::CANVAS).
    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, sim) = (self.stage().view(), self.sim());
        canvas.labels.clone_from(&self.labels);
        if let Some(menu) = self.menu.as_ref().filter(|_| self.is_on_title() && !G::HAS_TITLE) {
            view.draw(sim, canvas);
            menu.draw_name(canvas, G::TITLE);
        } else if self.is_on_title() {
            view.draw_title(sim, canvas);
        } else if self.is_paused
            && self.viewer.is_none()
            && self.inspector.is_none()
            && !self.is_in_menu()
        {
            view.draw_paused(sim, canvas);
        } else {
            self.stage().draw(canvas);
        }
        self.menu.iter().for_each(|it| it.draw(canvas));
        self.inspector
            .iter()
            .for_each(|it| it.draw(canvas, sim.world(), |pixel| view.to_world(pixel)));
        let bottom = self
            .viewer
            .as_ref()
            .map_or(canvas.rect().max.y, |it| it.draw(canvas, sim.frame(), self.is_paused));
        let flash = self.flash.filter(|it| self.clock.now() < it.1).map(|it| it.0);
        let waiting = matches!(self.pilot, Pilot::TakeOver)
            .then_some("It is yours. Press something to play on.");
        if let Some(notice) = self.notice.as_deref().or(flash).or(waiting) {
            draw_notice(canvas, notice, bottom);
        }
    }
}

impl<G: Playable, Held: BorrowMut<Stage<G>>> core::fmt::Debug for Session<'_, G, Held> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Session").field("stage", self.stage()).finish_non_exhaustive()
    }
}

/// A short, soft tick.
#[cfg(feature = "audio")]
fn click() -> Clip {
    const LENGTH: i32 = 1500;
    let sample = |at: i32| (((at % 50 - 25).abs() - 12) * (LENGTH - at) / 3) as i16;
    Clip::mono(SampleRate::ENGINE, (0..LENGTH).map(sample).collect())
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
