//! Doing what a player chooses in the menus.

use core::borrow::BorrowMut;

use super::{Exit, Outside, Pilot, Session, Signal};
use crate::Diagnostic;
use crate::sim::Outcome;
use crate::view::menu::{Choice, Menu, is_pause};
use crate::view::{Action, DeviceEvent, Latch, Playable, Stage};

impl<G: Playable, Held: BorrowMut<Stage<G>>> Session<'_, G, Held> {
    pub(super) fn is_in_menu(&self) -> bool {
        self.menu.as_ref().is_some_and(Menu::is_open)
    }

    /// Takes up what the player chose last time.
    pub(super) fn load_preferences(&mut self, outside: &mut Outside<'_, '_, '_, G>) {
        let Some(menu) = &mut self.menu else { return };
        menu.preferences = outside.spectator.preferences();
        menu.preferences.is_fullscreen |=
            outside.speaker.as_mut().is_some_and(|it| it.is_fullscreen());
        if matches!(self.pilot, Pilot::AfterTitle) {
            menu.open_title(outside.spectator.slots());
        }
        self.apply_preferences(outside);
    }

    fn apply_preferences(&mut self, outside: &mut Outside<'_, '_, '_, G>) {
        let Some(menu) = &self.menu else { return };
        self.latch = Latch::new(menu.bindings(), G::CONTROLS.player_count());
        self.stage.borrow_mut().has_jolts = menu.preferences.has_jolts;
        outside.speaker.iter_mut().for_each(|it| it.set_fullscreen(menu.preferences.is_fullscreen));
        self.signal(outside, Signal::Volume);
    }

    pub(super) fn open_pause(&mut self, outside: &mut Outside<'_, '_, '_, G>) {
        let is_over = self.sim().outcome() != Outcome::Running;
        self.menu.iter_mut().for_each(|it| it.open_pause(is_over));
        self.is_paused = !is_over;
        self.signal(outside, Signal::Pause);
    }

    /// Stops a person's run, since they have gone to another window.
    pub(super) fn step_away(&mut self, outside: &mut Outside<'_, '_, '_, G>) {
        if !matches!(self.pilot, Pilot::Person) || !self.is_running || self.is_paused {
        } else if self.menu.is_some() {
            self.open_pause(outside);
        } else {
            self.toggle_pause(outside);
            self.resumes_at_any_press = G::bindings().iter().all(|it| it.action != Action::Pause);
        }
    }

    /// Gives `event` to the menus. Unless that gives `None`, the game is not to act on it.
    pub(super) fn offer(
        &mut self,
        outside: &mut Outside<'_, '_, '_, G>,
        event: DeviceEvent,
    ) -> Option<Choice> {
        let menu = self.menu.as_mut().filter(|_| event != DeviceEvent::Quit)?;
        let pressed = menu.pressed(event);
        if menu.is_open() {
            // What is held as it closes goes on working, but the key that closes it must not make the hero jump too.
            if !pressed.is_some_and(Menu::is_a_way_out) {
                self.latch.feed(event);
            }
            // The window has keys of its own for that.
            outside
                .speaker
                .iter_mut()
                .for_each(|it| menu.preferences.is_fullscreen = it.is_fullscreen());
            let choice = pressed.and_then(|it| menu.press(it));
            choice.iter().for_each(|_| self.signal(outside, Signal::Click));
            return choice.or(Some(Choice::Nothing));
        }
        let is_over = !self.is_running
            && pressed.is_some_and(Menu::is_choice)
            && self.lingered > super::LAST_LOOK;
        (is_over || pressed.is_some_and(is_pause) || matches!(event, DeviceEvent::PadRemoved(_)))
            .then(|| {
                self.open_pause(outside);
                Choice::Nothing
            })
    }

    pub(super) fn choose(
        &mut self,
        outside: &mut Outside<'_, '_, '_, G>,
        choice: Choice,
    ) -> Result<Option<Exit>, Diagnostic> {
        let Some(menu) = &mut self.menu else { return Ok(None) };
        match choice {
            Choice::Nothing => {}
            Choice::Quit => return Ok(Some(Exit::Quit)),
            Choice::Apply => {
                outside.spectator.keep(&menu.preferences);
                self.apply_preferences(outside);
            }
            Choice::Resume => {
                self.close_menu();
                self.toggle_pause(outside);
            }
            Choice::NewGame | Choice::Continue => {
                outside.spectator.keep(&menu.preferences);
                outside.spectator.use_slot(menu.preferences.slot);
                (self.opening, self.saved) = (None, None);
                if choice == Choice::Continue {
                    self.saved = outside.spectator.load();
                }
                if choice == Choice::NewGame || self.saved.is_some() {
                    self.go_back(outside)?;
                }
            }
            Choice::Retry => self.go_back(outside)?,
            Choice::SaveAndLeave if !self.save(outside) => {}
            Choice::SaveAndLeave | Choice::Leave => {
                self.pilot = Pilot::AfterTitle;
                self.take_up(outside, None)?;
                self.menu.iter_mut().for_each(|it| it.open_title(outside.spectator.slots()));
            }
        }
        Ok(None)
    }

    /// Plays on from this session's last save, or else from the start.
    fn go_back(&mut self, outside: &mut Outside<'_, '_, '_, G>) -> Result<(), Diagnostic> {
        self.close_menu();
        self.pilot = Pilot::Person;
        self.take_up(outside, self.saved.clone().or_else(|| self.opening.clone()))
    }

    pub(super) fn close_menu(&mut self) {
        self.menu.iter_mut().for_each(Menu::close);
        self.latch.forget_taps();
    }
}
