//! Learning what each field is, from how it changes in play.

use alloc::vec::Vec;

use super::field::{Class, Field, MANY};
use super::{Senses, Sight, side_by_side};
use crate::sim::{Reading, Slot, Sort, Value};

/// So many steps with no input, and what still changes does so by itself. A count that changes sooner is running down.
const LONG_IDLE: u32 = 72;
const SHORT_IDLE: u32 = 12;
/// More of the game's fields than this that change at once are a table that it works out, such as a flood.
const BULK: usize = 64;

/// What a rollout has seen one field do.
struct Change {
    /// `None` where it is as at the start.
    from: Option<Value>,
    to: Option<Value>,
    spot: u64,
    idle: u32,
    is_bulk: bool,
    is_at_hand: bool,
}

/// What a rollout has to teach.
#[derive(Default)]
pub(super) struct Lessons {
    met: Vec<Value>,
    changes: Vec<Change>,
    /// What has been undone by leaving its room.
    undone: Vec<Slot>,
    glances: u64,
}

fn remember<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() <= MANY && !list.contains(&item) {
        list.push(item);
    }
}

impl Senses {
    /// Adds to `lessons` what has changed between two sights, when there has been no input for `idle` steps.
    pub(super) fn note(
        &self,
        reading: &Reading,
        [before, now]: [&Sight; 2],
        idle: u32,
        lessons: &mut Lessons,
    ) {
        if lessons.glances == 0 || before.stand.room != now.stand.room {
            lessons.met.extend(
                reading
                    .values
                    .iter()
                    .filter(|it| it.is_spawns && !self.fields.contains_key(&it.slot)),
            );
        }
        lessons.glances += 1;
        let known = lessons.changes.len();
        for [from, to] in side_by_side(&before.facts, &now.facts) {
            let is_open = from.or(to).is_some_and(|it| {
                it.class != Class::Platform && !matches!(it.value.sort, Sort::Health | Sort::Wounds)
            });
            let is_at_hand = to.is_some_and(|it| it.is_at_hand);
            let [from, to] = [from, to].map(|it| it.map(|it| it.value));
            if before.stand.room != now.stand.room && to.is_none() {
                lessons.undone.extend(from.map(|it| it.slot));
            }
            if is_open
                && from.map(|it| it.number) != to.map(|it| it.number)
                && before.stand.room == now.stand.room
            {
                lessons.changes.push(Change {
                    from,
                    to,
                    spot: now.stand.spot,
                    idle,
                    is_bulk: false,
                    is_at_hand,
                });
            }
        }
        let is_own = |it: &&mut Change| {
            it.to.or(it.from).is_some_and(|it| !it.is_spawns && it.sort != Sort::Mark)
        };
        if lessons.changes[known..].iter_mut().filter(is_own).count() > BULK {
            lessons.changes[known..].iter_mut().filter(is_own).for_each(|it| it.is_bulk = true);
        }
    }

    /// The field in a `slot`. If that is new, `first` is what it starts as.
    fn meet(&mut self, slot: Slot, first: Option<i64>) -> &mut Field {
        let lore = self.heard(slot);
        self.fields.entry(slot).or_insert_with(|| Field::new(first, lore))
    }

    pub(super) fn learn(&mut self, lessons: Lessons, spots: impl Iterator<Item = u64>) {
        self.glances += lessons.glances;
        for spot in spots {
            if self.spots.len() < 3 * MANY && !self.spots.contains(&spot) {
                self.spots.push(spot);
            }
        }
        for value in lessons.met {
            self.meet(value.slot, Some(value.number));
        }
        for slot in lessons.undone {
            self.meet(slot, None).is_local = true;
            self.has_locals = true;
        }
        let (glances, squares) = (self.glances, self.spots.len());
        for Change { from, to, spot, idle, is_bulk, is_at_hand } in lessons.changes {
            let Some(Value { slot, sort, .. }) = to.or(from) else { continue };
            let field = self.meet(slot, None);
            if from.is_some_and(|it| it.number == 0) {
                remember(&mut field.refills, spot);
            }
            if field.class == Class::Noise {
                continue;
            }
            if is_bulk {
                remember(&mut field.bulks, spot);
                // A table that was missing starts as it first comes.
                field.first = field.first.or(to.map(|it| it.number));
            }
            if from.is_none() {
                field.is_pushed = Some(field.is_pushed != Some(false) && is_at_hand);
                field.is_crate = sort == Sort::Place { carries: true };
            }
            field.returns |= to.is_none();
            field.restless = field.restless.saturating_add((idle >= LONG_IDLE).into());
            let [from, to] = [from, to].map(|it| it.map(|it| it.number).or(field.first));
            field.ticks = field
                .ticks
                .saturating_add((idle >= SHORT_IDLE && from.is_some() && to.is_some()).into());
            // Of a timer, only starting and stopping count.
            if field.class != Class::Timer || from == field.first || to == field.first {
                field.since = if field.changes == 0 { glances } else { field.since };
                field.changes += 1;
                remember(&mut field.squares[usize::from(to > from)], spot);
            }
            to.into_iter().for_each(|it| remember(&mut field.values, it));
            field.class = field.classify(sort, glances, squares);
        }
    }
}
