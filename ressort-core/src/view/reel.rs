//! A sprite, with every frame ready to draw.

use alloc::vec::Vec;

use super::Stamp;
use crate::art::{Sprite, Tag};
use crate::math::{Aabb, Bearing};
use crate::sim::Tick;

/// A sprite and the [`Stamp`] of each of its frames.
///
/// ```
/// use ressort_core::art::{Silhouette, Style};
/// use ressort_core::prelude::*;
/// use ressort_core::view::{Canvas, Look, Reel};
///
/// let rock = Silhouette::new(Grid::from_rows(["####"; 4], '.')).resolve(&Style::default())?.shade("rock")?;
/// let (reel, mut canvas) = (Reel::new(rock), Canvas::new(Size::new(16, 16)));
/// canvas.draw(reel.after(Tick(30)), Point::new(8, 16), Look::PLAIN);
/// assert_ne!(canvas.get(Point::new(8, 14)), canvas.get(Point::ZERO));
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reel {
    sprite: Sprite,
    stamps: Vec<Stamp>,
    /// Each tag that is named for a bearing, by its position.
    rows: Vec<(Bearing, usize)>,
}

impl Reel {
    /// Prepares every frame of `sprite`.
    pub fn new(sprite: Sprite) -> Self {
        let tags = sprite.timing().tags.iter().enumerate();
        let rows = tags.filter_map(|(at, tag)| Some((Bearing::named(&tag.name)?, at))).collect();
        Self { stamps: Stamp::frames(&sprite), sprite, rows }
    }

    /// What it was made from.
    pub fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// One frame. Past the last, it counts on from the first.
    pub fn frame(&self, frame: usize) -> &Stamp {
        &self.stamps[frame % self.stamps.len()]
    }

    /// Its first frame, which for most is the only one.
    pub fn still(&self) -> &Stamp {
        self.frame(0)
    }

    /// What shows after all its frames have looped for `time`. With no durations, it is the first.
    pub fn after(&self, time: Tick) -> &Stamp {
        self.playing(&Tag::new("", 0, self.stamps.len() as u16 - 1), time)
    }

    /// The tag called `name`, or else by it in another letter case.
    fn tag(&self, name: &str) -> Option<&Tag> {
        let tags = || self.sprite.timing().tags.iter();
        tags()
            .find(|tag| tag.name == name)
            .or_else(|| tags().find(|tag| tag.name.eq_ignore_ascii_case(name)))
    }

    /// What shows after the tag called `name`, in any letter case, has played for `time`, or `None` if it has none of that name.
    pub fn tagged(&self, name: &str, time: Tick) -> Option<&Stamp> {
        Some(self.playing(self.tag(name)?, time))
    }

    /// The box called `name`, from the anchor, in the frame that shows after `tag` has played for `time`.
    pub fn box_at(&self, name: &str, tag: &str, time: Tick) -> Option<Aabb> {
        self.sprite.box_at(name, self.place(self.tag(tag)?, time).0)
    }

    /// What shows after the tag called `name` has played for `time`, until it has been through its frames.
    pub(crate) fn once(&self, name: &str, time: Tick) -> Option<&Stamp> {
        let tag = self.tag(name)?;
        let (frame, gone) = self.place(tag, time);
        (gone < tag.length().unwrap_or(tag.order().count())).then(|| self.frame(frame.into()))
    }

    /// What shows at `time` of the tag that is named for `bearing`, or else of the nearest one. A
    /// directional sheet has such tags. With none, it is [`Reel::after`].
    pub fn toward(&self, bearing: Bearing, time: Tick) -> &Stamp {
        let turn = |row: Bearing| row.angle().to(bearing.angle()).to_bits().unsigned_abs();
        // Of two that are as near, a figure reads better from the side.
        let is_end_on = |row| matches!(row, Bearing::North | Bearing::South);
        match self.rows.iter().min_by_key(|&&(row, _)| (turn(row), is_end_on(row))) {
            Some(&(_, tag)) => self.playing(&self.sprite.timing().tags[tag], time),
            None => self.after(time),
        }
    }

    fn playing(&self, tag: &Tag, time: Tick) -> &Stamp {
        self.frame(self.place(tag, time).0.into())
    }

    /// The frame that shows after `tag` has played for `time`, and how many would have gone by if it never stopped.
    fn place(&self, tag: &Tag, time: Tick) -> (u16, usize) {
        let durations = &self.sprite.timing().durations;
        let lasts = |frame: u16| durations.get(usize::from(frame)).map_or(0, |&it| u64::from(it));
        let (round, count) = (tag.order().map(lasts).sum::<u64>(), tag.order().count());
        let now = u64::from(time.0) * 1000 / u64::from(Tick::RATE);
        let Some(rounds) = now.checked_div(round) else {
            return (tag.order().next().unwrap_or(tag.from), usize::MAX);
        };
        let mut end = 0;
        let within = tag.order().take_while(|&frame| {
            end += lasts(frame);
            end <= now % round
        });
        let within = within.count();
        let gone = usize::try_from(rounds * count as u64 + within as u64).unwrap_or(usize::MAX);
        let shown = tag
            .length()
            .filter(|&length| gone >= length)
            .map_or(within, |length| (length - 1) % count);
        (tag.order().nth(shown).unwrap_or(tag.from), gone)
    }
}
