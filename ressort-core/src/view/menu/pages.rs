//! What each page of the menus has, and drawing it.

use alloc::{format, string::String, vec, vec::Vec};

use super::preferences::{is_on_pad, is_same_row};
use super::{Choice, Menu, Preferences, Slot};
use crate::art::Color;
use crate::math::Point;
use crate::sim::Tick;
use crate::view::labels::Labels;
use crate::view::{Action, Align, Binding, Canvas, InputSource, Key, Pad, Rect, Text};

const ROW: i32 = 13;
const PADDING: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Page {
    Title,
    /// To start a game in, or to load one from.
    Slots {
        is_new: bool,
    },
    Replace(usize),
    Pause,
    /// The pause of a run that has been won or lost.
    Over,
    Options,
    Controls {
        on_pad: bool,
    },
    /// It waits for a press, to take the place of this one's source.
    Binding(Binding),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Do(Choice),
    InSlot(usize, Choice),
    Open(Page),
    Back,
    Volume,
    Music,
    Fullscreen,
    Jolts,
    Reset { on_pad: bool },
    Inert,
}

/// An item, what it is called, and its value.
type Row = (Item, String, String);

fn row(item: Item, name: &str) -> Row {
    (item, name.into(), String::new())
}

/// `LeftShift` as `Left Shift`.
fn spaced(name: &str) -> String {
    let space = |(at, it): (usize, char)| {
        (at > 0 && it.is_uppercase()).then_some(' ').into_iter().chain([it])
    };
    name.trim_start_matches("Num").chars().enumerate().flat_map(space).collect()
}

fn name_of(source: InputSource, labels: &Labels) -> String {
    match source {
        InputSource::Key(key) => {
            labels.of(key).map_or_else(|| spaced(&format!("{key:?}")), String::from)
        }
        InputSource::Pad(part) => spaced(&format!("{part:?}").replace("LeftStick", "Stick")),
        InputSource::Mouse(button) => format!("{button:?} Click"),
    }
}

impl Menu {
    pub(super) fn items(&self, page: Page) -> Vec<Row> {
        let (own, back, options) =
            (&self.preferences, row(Item::Back, "Back"), row(Item::Open(Page::Options), "Options"));
        let switch =
            |item, name: &str, is_on| (item, name.into(), if is_on { "On" } else { "Off" }.into());
        match page {
            Page::Title => {
                let saved = Vec::from_iter(
                    (0..self.slots.len())
                        .filter(|&it| matches!(self.slots[it], Slot::Saved { .. })),
                );
                let last = saved.iter().find(|&&it| it == own.slot).or(saved.first());
                let is_fresh = self.slots.iter().all(|it| *it == Slot::Empty);
                let new = if is_fresh {
                    Item::InSlot(0, Choice::NewGame)
                } else {
                    Item::Open(Page::Slots { is_new: true })
                };
                let rows = [
                    last.map(|&it| row(Item::InSlot(it, Choice::Continue), "Continue")),
                    Some(row(new, "New game")),
                    (!is_fresh)
                        .then(|| row(Item::Open(Page::Slots { is_new: false }), "Load game")),
                    Some(options),
                    Some(row(Item::Do(Choice::Quit), "Quit")),
                ];
                rows.into_iter().flatten().collect()
            }
            Page::Slots { is_new } => {
                (0..self.slots.len()).map(|it| self.slot_row(it, is_new)).chain([back]).collect()
            }
            Page::Replace(slot) => vec![
                row(Item::Back, "Keep it"),
                row(Item::InSlot(slot, Choice::NewGame), "Start again"),
            ],
            Page::Pause => vec![
                row(Item::Do(Choice::Resume), "Resume"),
                options,
                row(Item::Do(Choice::Retry), "Back to last save"),
                row(Item::Do(Choice::SaveAndLeave), "Save and quit"),
            ],
            Page::Over => vec![
                row(Item::Do(Choice::Leave), "Title screen"),
                row(Item::Do(Choice::Retry), "Back to last save"),
            ],
            Page::Options => vec![
                row(Item::Volume, "Volume"),
                row(Item::Music, "Music"),
                switch(Item::Fullscreen, "Full screen", own.is_fullscreen),
                switch(Item::Jolts, "Shake and flashes", own.has_jolts),
                row(Item::Open(Page::Controls { on_pad: false }), "Keyboard"),
                row(Item::Open(Page::Controls { on_pad: true }), "Controller"),
                back,
            ],
            Page::Controls { on_pad } => {
                [self.binding_rows(on_pad), vec![row(Item::Reset { on_pad }, "Reset"), back]]
                    .concat()
            }
            Page::Binding(it) => vec![row(
                Item::Inert,
                if is_on_pad(it.source) {
                    "Press a button, or Start to cancel"
                } else {
                    "Press a key, or Escape to cancel"
                },
            )],
        }
    }

    fn slot_row(&self, slot: usize, is_new: bool) -> Row {
        let (item, name, value) = match &self.slots[slot] {
            Slot::Empty => (
                if is_new { Item::InSlot(slot, Choice::NewGame) } else { Item::Inert },
                "Empty",
                String::new(),
            ),
            Slot::Damaged => (Item::Inert, "Cannot be read", String::new()),
            Slot::Saved { place, time } => {
                let item = if is_new {
                    Item::Open(Page::Replace(slot))
                } else {
                    Item::InSlot(slot, Choice::Continue)
                };
                let seconds = time.0 / Tick::RATE;
                (
                    item,
                    &**place,
                    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
                )
            }
        };
        (item, format!("{}  {}", slot + 1, String::from_iter(name.chars().take(24))), value)
    }

    fn action_name(&self, binding: &Binding) -> Option<String> {
        let name = match binding.action {
            Action::Press(buttons) => {
                self.controls.buttons().iter().find(|it| it.button == buttons)?.name.into()
            }
            Action::Lean(way) => format!("{way:?}"),
            Action::Switch(switch) => (*self.switches.get(usize::from(switch.0))?).into(),
            _ => return None,
        };
        let mut letters = name.chars();
        let name = String::from_iter(letters.next()?.to_uppercase().chain(letters));
        let is_shared = self.controls.player_count() > 1 && !is_on_pad(binding.source);
        Some(if is_shared { format!("{name}, player {}", binding.player + 1) } else { name })
    }

    /// One for each thing that the game binds, even if it does so only on the other kind of device.
    fn binding_rows(&self, on_pad: bool) -> Vec<Row> {
        let (now, mut rows) = (self.bindings(), Vec::new());
        let source =
            if on_pad { InputSource::Pad(Pad::Start) } else { InputSource::Key(Key::Escape) };
        for usual in &self.usual {
            let binding =
                Binding { source, player: if on_pad { 0 } else { usual.player }, ..*usual };
            let item = Item::Open(Page::Binding(binding));
            let sources = now
                .iter()
                .filter(|it| is_same_row(it, &binding))
                .take(2)
                .map(|it| name_of(it.source, &self.labels));
            let name =
                self.action_name(&binding).filter(|_| rows.iter().all(|it: &Row| it.0 != item));
            rows.extend(name.map(|name| (item, name, Vec::from_iter(sources).join(", "))));
        }
        rows
    }

    fn heading(&self, page: Page) -> String {
        match page {
            Page::Title | Page::Over => String::new(),
            Page::Slots { is_new } => if is_new { "New game" } else { "Load game" }.into(),
            Page::Replace(slot) => format!("Slot {} has a game", slot + 1),
            Page::Pause => "Paused".into(),
            Page::Options => "Options".into(),
            Page::Controls { on_pad } => if on_pad { "Controller" } else { "Keyboard" }.into(),
            Page::Binding(it) => self.action_name(&it).unwrap_or_default(),
        }
    }

    /// Draws a game's name, for one that has no title screen of its own.
    pub(in crate::view) fn draw_name(&self, canvas: &mut Canvas, name: &str) {
        let (end, style) = (canvas.size().corner(), Text::new(self.theme.accent));
        let scale = ((end.x - 40) / style.width(name).max(1)).clamp(1, (end.y / 54).max(1));
        let style = style
            .scaled(scale as u8)
            .aligned(Align::Centre)
            .outlined(self.theme.paper)
            .shadowed(self.theme.paper);
        canvas.blend(canvas.rect(), self.theme.paper, 60);
        canvas.text(name, Point::new(end.x / 2, end.y / 4 - 4 * scale), style);
    }

    pub(in crate::view) fn draw(&self, canvas: &mut Canvas) {
        let Some(&(page, chosen)) = self.pages.last() else { return };
        let (rows, heading, theme, end) =
            (self.items(page), self.heading(page), &self.theme, canvas.size().corner());
        let ink = Text::new(theme.ink);
        let bar = if page == Page::Options { 5 * i32::from(Preferences::LOUDEST) } else { 0 };
        let widest = rows.iter().map(|it| {
            ink.width(&it.1) + if it.2.is_empty() { 0 } else { ink.width(&it.2).max(bar) + 18 }
        });
        let width = widest.fold(ink.width(&heading), i32::max) + 2 * PADDING + 20;
        let above = if heading.is_empty() { 0 } else { ROW + 5 };
        let shown = rows.len().min(((end.y - above - 3 * PADDING) / ROW).max(1) as usize);
        let height = shown as i32 * ROW + above + 2 * PADDING - 5;
        let is_low = matches!(page, Page::Title | Page::Over);
        let top = if is_low {
            (end.y * 7 / 10 - height / 2).min(end.y - height - 6)
        } else {
            (end.y - height) / 2
        };
        let rect = Rect::new((end.x - width) / 2, top, width, height);
        canvas.blend(canvas.rect(), Color::BLACK, if is_low { 0 } else { 130 });
        theme.draw_panel(canvas, rect);
        canvas.text(
            &heading,
            Point::new(end.x / 2, top + PADDING),
            Text::new(theme.accent).aligned(Align::Centre),
        );

        let first = chosen.saturating_sub(shown / 2).min(rows.len() - shown);
        for (line, (number, (item, name, value))) in
            (0..shown as i32).zip(rows.iter().enumerate().skip(first))
        {
            let (y, is_chosen) = (
                top + PADDING + above + line * ROW,
                number == chosen && !matches!(page, Page::Binding(_)),
            );
            let color = match item {
                Item::Inert if rows.len() > 1 => theme.paper.mix(theme.ink, 120),
                _ if is_chosen => theme.accent,
                _ => theme.ink,
            };
            if is_chosen {
                canvas.blend(Rect::new(rect.min.x + 4, y - 3, width - 8, ROW), theme.accent, 36);
                (0..4).for_each(|it| {
                    canvas.fill(
                        Rect::new(rect.min.x + PADDING + it, y + it, 1, 7 - 2 * it),
                        theme.accent,
                    )
                });
            }
            let right = rect.max.x - PADDING - 2;
            canvas.text(name, Point::new(rect.min.x + PADDING + 10, y), Text::new(color));
            canvas.text(value, Point::new(right, y), Text::new(color).aligned(Align::Right));
            let level = match item {
                Item::Volume => self.preferences.volume,
                Item::Music => self.preferences.music,
                _ => continue,
            };
            for notch in 0..Preferences::LOUDEST {
                let paint = if notch < level { color } else { theme.paper.mix(theme.ink, 60) };
                canvas.fill(Rect::new(right - bar + 2 + 5 * i32::from(notch), y, 3, 7), paint);
            }
        }
    }
}
