//! Recording a person's runs, and keeping their saves and settings in the files that the script stores.

use std::collections::BTreeMap;

use ressort_core::Diagnostic;
use ressort_core::replay::Recorder;
use ressort_core::sim::{Input, Scene, Sim};
use ressort_core::view::{Playable, Preferences, Slot, Spectator};
use ressort_formats::{save, settings};

use crate::black_box::{BlackBox, Played, Run};
use crate::messages::send;

/// How many slots can hold a game. Damaged ones are not counted.
const SLOTS: usize = 3;
const SETTINGS: &str = "player.settings";
const QUICK_SAVE: &str = "quick.save";

fn slot_name(slot: usize) -> String {
    format!("slot{}.save", slot + 1)
}

pub(crate) struct Keeper<G: Playable> {
    pub(crate) shipped: Vec<Scene>,
    pub(crate) black_box: BlackBox<G>,
    /// What is stored, by name.
    pub(crate) files: BTreeMap<String, String>,
    /// Where saves go. A run that came from somebody else has no such file.
    save_name: Option<String>,
    /// This run came from that file or has written it, and so may replace it.
    is_claimed: bool,
    /// The next run is recorded so far already.
    so_far: Option<Recorder>,
    pub(crate) notice: Option<String>,
}

impl<G: Playable> Keeper<G> {
    pub(crate) fn new() -> Result<Self, Diagnostic> {
        Ok(Self {
            black_box: BlackBox::install(),
            shipped: G::scenes()?,
            files: BTreeMap::new(),
            save_name: None,
            is_claimed: false,
            so_far: None,
            notice: None,
        })
    }

    /// The next run is the person's own.
    pub(crate) fn expect_own(&mut self) {
        (self.save_name, self.is_claimed, self.so_far) = (Some(QUICK_SAVE.into()), false, None);
    }

    /// The next run goes on from somebody else's, so it leaves the person's saves alone.
    pub(crate) fn expect_guest(&mut self, so_far: Recorder) {
        (self.save_name, self.so_far) = (None, Some(so_far));
    }

    pub(crate) fn read_save(&self, text: &str) -> Result<Sim<G>, Diagnostic> {
        let sim: Sim<G> = save::parse(text)?.load(&self.shipped)?;
        Ok(if G::MENUS.is_some() { sim.in_edition(&self.shipped).unwrap_or(sim) } else { sim })
    }

    fn store(&mut self, name: &str, text: String) {
        send(format_args!("store {name}"), &text);
        self.files.insert(name.into(), text);
    }

    /// Copies what is stored as `name` to `NAME-2`, `NAME-3` and so on. Storage is small, so the first takes each
    /// file that `is_sound`, and the rest are for those that are not.
    fn set_aside(&mut self, name: &str, is_sound: bool) {
        let (stem, extension) = name.split_once('.').unwrap_or_default();
        let mut names = (3 - u64::from(is_sound)..).map(|it| format!("{stem}-{it}.{extension}"));
        let free = names.find(|it| is_sound || !self.files.contains_key(it));
        if let Some((free, old)) = free.zip(self.files.get(name).cloned()) {
            self.store(&free, old);
        }
    }

    fn with_run(&self, change: impl FnOnce(&mut Played<G>)) {
        if let Run::Played(run) = &mut *self.black_box.open() {
            change(run);
        }
    }
}

impl<G: Playable> Spectator<G> for Keeper<G> {
    fn began(&mut self, sim: &Sim<G>) {
        let recorder =
            self.so_far.take().unwrap_or_else(|| Recorder::new(sim, &self.shipped).live());
        *self.black_box.open() =
            Run::Played(Box::new(Played { recorder, sim: sim.clone(), stepping: None }));
        self.notice = None;
    }

    fn stepping(&mut self, inputs: &[Input]) {
        let read = inputs.iter().take(G::CONTROLS.player_count()).map(|&it| G::CONTROLS.filter(it));
        self.with_run(|run| run.stepping = Some(read.collect()));
    }

    fn stepped(&mut self, sim: &Sim<G>) {
        self.with_run(|run| {
            run.stepping = None;
            run.sim.restore(sim);
            run.recorder.record(sim);
        });
    }

    fn save(&mut self, sim: &Sim<G>) -> bool {
        let Some(name) = self.save_name.clone() else { return true };
        match save::write_checked(sim, &self.shipped, G::MENUS.is_some()) {
            Ok(text) => {
                if !std::mem::replace(&mut self.is_claimed, true) {
                    let is_sound =
                        self.files.get(&name).is_some_and(|it| self.read_save(it).is_ok());
                    self.set_aside(&name, is_sound);
                }
                self.store(&name, text);
                true
            }
            Err(error) => {
                self.notice = Some(format!("Not saved: {}", error.problem));
                false
            }
        }
    }

    fn load(&mut self) -> Option<Sim<G>> {
        let loaded = self.read_save(self.files.get(self.save_name.as_ref()?)?);
        self.is_claimed = loaded.is_ok();
        loaded
            .inspect_err(|error| self.notice = Some(format!("Not loaded: {}", error.problem)))
            .ok()
    }

    fn slots(&mut self) -> Vec<Slot> {
        let mut slots = Vec::new();
        while slots.iter().filter(|it| **it != Slot::Damaged).count() < SLOTS {
            slots.push(match self.files.get(&slot_name(slots.len())) {
                Some(text) => self.read_save(text).map_or(Slot::Damaged, |it| Slot::of(&it)),
                None => Slot::Empty,
            });
        }
        slots
    }

    fn use_slot(&mut self, slot: usize) {
        (self.save_name, self.is_claimed) = (Some(slot_name(slot)), false);
    }

    fn preferences(&mut self) -> Preferences {
        self.files.get(SETTINGS).and_then(|it| settings::parse(it).ok()).unwrap_or_default()
    }

    fn keep(&mut self, preferences: &Preferences) {
        if self.files.get(SETTINGS).is_some_and(|it| settings::parse(it).is_err()) {
            self.set_aside(SETTINGS, false);
        }
        self.store(SETTINGS, settings::write(preferences));
    }

    fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }
}
