//! The title, the pause, the save slots and the options. The run never knows of them.

mod pages;
mod preferences;
mod theme;

use alloc::{string::String, vec::Vec};

pub use preferences::Preferences;
pub use theme::Theme;

use self::pages::{Item, Page};
use super::labels::Labels;
use super::{Binding, DeviceEvent, InputSource, Key, Pad};
use crate::sim::{Controls, Game, Sim, Tick};

/// What is in one of a game's save slots.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slot {
    /// Nothing.
    Empty,
    /// A run.
    Saved {
        /// The `title` of its room, or else the room's name.
        place: String,
        /// How long it has been played.
        time: Tick,
    },
    /// A file that does not load. No game can be started in it.
    Damaged,
}

impl Slot {
    /// One that holds `sim`.
    pub fn of<G: Game>(sim: &Sim<G>) -> Self {
        let scene = sim.world().scene();
        let title = scene.settings.get("title").and_then(|it| it.text().ok());
        Self::Saved { place: title.unwrap_or(&scene.name).into(), time: sim.frame() }
    }
}

/// What a menu asks of its session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// It has only moved.
    Nothing,
    Resume,
    /// In the slot of the preferences.
    NewGame,
    Continue,
    /// Goes back to the last save, or else to the start.
    Retry,
    SaveAndLeave,
    Leave,
    Quit,
    /// The preferences have changed.
    Apply,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
}

/// These are the same whatever is bound, so that no player can lock themselves out.
fn move_of(source: InputSource) -> Option<Move> {
    use InputSource::{Key as K, Pad as P};
    Some(match source {
        K(Key::Up | Key::W) | P(Pad::Up | Pad::LeftStickUp) => Move::Up,
        K(Key::Down | Key::S) | P(Pad::Down | Pad::LeftStickDown) => Move::Down,
        K(Key::Left | Key::A) | P(Pad::Left | Pad::LeftStickLeft) => Move::Left,
        K(Key::Right | Key::D) | P(Pad::Right | Pad::LeftStickRight) => Move::Right,
        K(Key::Enter | Key::Space | Key::Z) | P(Pad::South | Pad::Start) => Move::Choose,
        K(Key::Escape | Key::Backspace | Key::X) | P(Pad::East) => Move::Back,
        _ => return None,
    })
}

/// Whether it opens the pause. Nothing else can be bound to it.
pub(super) fn is_pause(source: InputSource) -> bool {
    matches!(source, InputSource::Key(Key::Escape) | InputSource::Pad(Pad::Start))
}

pub(super) struct Menu {
    pub(super) preferences: Preferences,
    pub(super) slots: Vec<Slot>,
    pub(super) labels: Labels,
    theme: Theme,
    controls: Controls,
    switches: &'static [&'static str],
    /// The game's own.
    usual: Vec<Binding>,
    /// The last shows. Each has the row that is chosen.
    pages: Vec<(Page, usize)>,
    /// The parts of controllers that are down.
    down: Vec<Pad>,
}

impl Menu {
    pub(super) fn new(
        theme: Theme,
        controls: Controls,
        switches: &'static [&'static str],
        usual: Vec<Binding>,
    ) -> Self {
        let preferences = Preferences::default();
        Self {
            preferences,
            slots: Vec::new(),
            labels: Labels::default(),
            theme,
            controls,
            switches,
            usual,
            pages: Vec::new(),
            down: Vec::new(),
        }
    }

    pub(super) fn is_choice(source: InputSource) -> bool {
        move_of(source) == Some(Move::Choose)
    }

    /// Whether it could close a menu.
    pub(super) fn is_a_way_out(source: InputSource) -> bool {
        matches!(move_of(source), Some(Move::Choose | Move::Back))
    }

    pub(super) fn bindings(&self) -> Vec<Binding> {
        self.preferences.applied_to(self.usual.clone())
    }

    pub(super) fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    /// Whether the sound should be heard, since it is being set.
    #[cfg(feature = "audio")]
    pub(super) fn is_on_options(&self) -> bool {
        self.pages.last().is_some_and(|it| it.0 == Page::Options)
    }

    pub(super) fn open_title(&mut self, slots: Vec<Slot>) {
        (self.pages, self.slots) = ([(Page::Title, 0)].into(), slots);
    }

    pub(super) fn open_pause(&mut self, is_over: bool) {
        self.pages = [(if is_over { Page::Over } else { Page::Pause }, 0)].into();
    }

    pub(super) fn close(&mut self) {
        self.pages.clear();
    }

    /// What `event` has just pressed. It has to see every event.
    pub(super) fn pressed(&mut self, event: DeviceEvent) -> Option<InputSource> {
        match event {
            DeviceEvent::Key(key, true) => Some(InputSource::Key(key)),
            DeviceEvent::Mouse(button, true) => Some(InputSource::Mouse(button)),
            DeviceEvent::Pad(_, part, by) if by.percent() < 30 => {
                self.down.retain(|&it| it != part);
                None
            }
            DeviceEvent::Pad(_, part, by) if by.percent() >= 60 && !self.down.contains(&part) => {
                self.down.push(part);
                Some(InputSource::Pad(part))
            }
            DeviceEvent::PadRemoved(_) => {
                self.down.clear();
                None
            }
            _ => None,
        }
    }

    /// Takes in a press, while it is open.
    pub(super) fn press(&mut self, source: InputSource) -> Option<Choice> {
        let &(page, row) = self.pages.last()?;
        if let Page::Binding(old) = page {
            let is_kept = is_pause(source)
                || matches!(source, InputSource::Key(Key::F1 | Key::F2 | Key::F11));
            if !is_kept && preferences::is_on_pad(source) == preferences::is_on_pad(old.source) {
                self.preferences.bind(Binding { source, ..old }, &self.usual);
            }
            self.pages.pop();
            return Some(Choice::Apply);
        } else if page == Page::Pause && is_pause(source) {
            return Some(Choice::Resume);
        }
        let items = self.items(page);
        let item = items.get(row)?.0;
        match move_of(source)? {
            Move::Up => self.pages.last_mut()?.1 = (row + items.len() - 1) % items.len(),
            Move::Down => self.pages.last_mut()?.1 = (row + 1) % items.len(),
            Move::Back if page == Page::Pause => return Some(Choice::Resume),
            Move::Back => return self.take(Item::Back, Move::Choose),
            other => return self.take(item, other),
        }
        Some(Choice::Nothing)
    }

    fn take(&mut self, item: Item, how: Move) -> Option<Choice> {
        let own = &mut self.preferences;
        let turn = |level: &mut u8| {
            *level = match how {
                Move::Left => level.saturating_sub(1),
                Move::Right => (*level + 1).min(Preferences::LOUDEST),
                _ => (*level + 1) % (Preferences::LOUDEST + 1),
            }
        };
        match item {
            Item::Volume => turn(&mut own.volume),
            Item::Music => turn(&mut own.music),
            Item::Fullscreen => own.is_fullscreen = !own.is_fullscreen,
            Item::Jolts => own.has_jolts = !own.has_jolts,
            _ if how != Move::Choose => return None,
            Item::Reset { on_pad } => {
                own.bindings.retain(|it| preferences::is_on_pad(it.source) != on_pad)
            }
            Item::Inert => return None,
            Item::Do(choice) => return Some(choice),
            Item::InSlot(slot, choice) => {
                own.slot = slot;
                return Some(choice);
            }
            Item::Open(page) => {
                let first = self.items(page).iter().position(|it| it.0 != Item::Inert);
                self.pages.push((page, first.unwrap_or(0)));
                return Some(Choice::Nothing);
            }
            Item::Back => {
                return (self.pages.len() > 1).then(|| self.pages.pop()).map(|_| Choice::Nothing);
            }
        }
        Some(Choice::Apply)
    }
}
