//! A sprite, with every frame ready to draw.

use alloc::vec::Vec;

use super::Stamp;
use crate::art::{Sprite, Tag};
use crate::math::Bearing;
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

    /// What shows after the tag called `name` has played for `time`, or `None` if it has none of that name.
    pub fn tagged(&self, name: &str, time: Tick) -> Option<&Stamp> {
        let tag = self.sprite.timing().tags.iter().find(|tag| tag.name == name)?;
        Some(self.playing(tag, time))
    }

    /// What shows after the tag called `name` has played for `time`, until it has been through its frames.
    pub(crate) fn once(&self, name: &str, time: Tick) -> Option<&Stamp> {
        let (timing, now) =
            (self.sprite.timing(), u64::from(time.0) * 1000 / u64::from(Tick::RATE));
        let tag = timing.tags.iter().find(|tag| tag.name == name)?;
        let round = tag
            .order()
            .filter_map(|it| timing.durations.get(usize::from(it)))
            .map(|&it| u64::from(it));
        (now < round.sum::<u64>() * u64::from(tag.repeat.max(1))).then(|| self.playing(tag, time))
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
        let durations = &self.sprite.timing().durations;
        let lasts = |frame: u16| durations.get(usize::from(frame)).map_or(0, |&it| u64::from(it));
        let (round, now) =
            (tag.order().map(lasts).sum::<u64>(), u64::from(time.0) * 1000 / u64::from(Tick::RATE));
        let is_over = tag.repeat > 0 && now >= round * u64::from(tag.repeat);
        let mut left = if is_over { round.saturating_sub(1) } else { now % round.max(1) };
        let shown = tag.order().find(|&frame| {
            left.checked_sub(lasts(frame)).map(|rest| left = rest).is_none() || round == 0
        });
        self.frame(shown.unwrap_or(tag.from).into())
    }
}
