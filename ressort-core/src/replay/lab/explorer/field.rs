//! What is known of one field of a game's state.

use alloc::vec::Vec;

use super::Lore;
use crate::sim::Sort;

/// How often it has to be seen to.
const SURE: u8 = 6;
/// A field with more values than this is a count, if it goes one way.
pub(super) const FEW: usize = 8;
/// The most values and squares that are remembered of a field.
pub(super) const MANY: usize = 48;

crate::state! {
    /// What a field is to a search.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) enum Class {
        /// It changes seldom, as a key, a door or a crate's place does. Each value is another situation.
        Fact,
        /// It counts up or down, as a score or a magazine does. A situation has only whether it is 0.
        Count,
        /// It runs by itself. A situation has only whether it is running.
        Timer,
        /// It is the place of a platform that moves by itself.
        Platform,
        /// It follows the input, or never rests.
        Noise,
    }
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) class: Class,
    /// What it is at the start, unless it is missing there.
    pub(super) first: Option<i64>,
    /// It has been seen to come back to that.
    pub(super) returns: bool,
    /// Leaving its room puts it back, as with an enemy that is there again.
    pub(super) is_local: bool,
    /// Whether the hero has been beside it each time that it has left its first place, as with a crate.
    pub(super) is_pushed: Option<bool>,
    pub(super) is_crate: bool,
    /// The glances before its first change, and its changes.
    pub(super) since: u64,
    pub(super) changes: u64,
    /// How often it has changed after a long time with no input, and after a short one.
    pub(super) restless: u8,
    pub(super) ticks: u8,
    pub(super) values: Vec<i64>,
    /// The hero's squares when it has gone down, and when it has gone up.
    pub(super) squares: [Vec<u64>; 2],
    /// Those when it has come back from having run out.
    pub(super) refills: Vec<u64>,
    /// Those when it has changed in bulk.
    pub(super) bulks: Vec<u64>,
}

impl Field {
    pub(super) fn new(first: Option<i64>, lore: Lore) -> Self {
        Self {
            class: lore.class,
            first,
            returns: lore.returns,
            is_local: false,
            is_pushed: None,
            is_crate: false,
            since: 0,
            changes: 0,
            restless: 0,
            ticks: 0,
            values: Vec::new(),
            squares: Default::default(),
            refills: Vec::new(),
            bulks: Vec::new(),
        }
    }

    /// It is like fuel, which matters when it has run out, however it comes and goes. It does not come back just anywhere.
    pub(super) fn is_supply(&self, sort: Sort) -> bool {
        self.first > Some(FEW as i64)
            && matches!(sort, Sort::Whole | Sort::Measure)
            && self.refills.len() <= FEW
            && self.bulks.is_empty()
    }

    /// What it has turned out to be, after so many `glances` at a hero that has been in so many squares.
    pub(super) fn classify(&self, sort: Sort, glances: u64, squares: usize) -> Class {
        let [fewer, more] = {
            let [a, b] = self.squares.each_ref().map(Vec::len);
            [a.min(b), a.max(b)]
        };
        let is_anywhere = fewer >= (squares / 4).clamp(4, 16);
        let is_often = self.changes >= 24 && self.changes * 14 > glances - self.since;
        let (is_restless, is_varied, has_hero) =
            (self.restless >= SURE, self.values.len() > FEW, squares > 1);
        match sort {
            Sort::Place { carries: true } if self.is_pushed == Some(true) => Class::Fact,
            Sort::Place { carries: true } if is_restless => Class::Platform,
            Sort::Place { .. }
                if is_restless || is_anywhere && is_often && self.first.is_none() =>
            {
                Class::Noise
            }
            Sort::Place { .. } => self.class,
            _ if self.bulks.len() > FEW => Class::Noise,
            _ if is_anywhere && (is_often || is_restless) => Class::Noise,
            _ if self.class == Class::Timer || is_varied && is_restless => Class::Timer,
            Sort::Whole if is_varied && has_hero && self.ticks >= 2 * SURE => Class::Timer,
            Sort::Whole if is_varied && (fewer == 0 || fewer <= 3 && more >= 8) => Class::Count,
            Sort::Label | Sort::Measure if self.values.len() > MANY && has_hero && is_often => {
                Class::Noise
            }
            _ => Class::Fact,
        }
    }
}
