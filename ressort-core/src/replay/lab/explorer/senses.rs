//! Learning, from how a game's fields change in play, which of them make somewhere new.

use alloc::{sync::Arc, vec::Vec};

use super::super::any_sim::{AnySim, Body};
use super::Landmark;
use super::hero::Hero;
use super::tables::{Map, Set};
use crate::math::{Aabb, Digest, Fx, Vec2};
use crate::replay::Tape;
use crate::sim::{Behaviours, Cell, Reading, Slot, Sort, Value, mix};

/// So many steps with no input, and what still changes does so by itself. A count that changes sooner is running down.
const LONG_IDLE: u32 = 72;
const SHORT_IDLE: u32 = 12;
/// How often it has to be seen to.
const SURE: u8 = 6;
/// A field with more values than this is a count, if it goes one way.
const FEW: usize = 8;
/// The most values and squares that are remembered of a field.
const MANY: usize = 48;

/// More of the game's fields than this that change at once are a table that it works out, such as a flood.
const BULK: usize = 64;

/// A fact that holds in every room is worth so many that hold only until their room is left.
const FOR_GOOD: u32 = 3;

crate::state! {
    /// What a field is to a search.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    enum Class {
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
struct Field {
    class: Class,
    /// What it is at the start, unless it is missing there.
    first: Option<i64>,
    /// It has been seen to come back to that.
    returns: bool,
    /// Leaving its room puts it back, as with an enemy that is there again.
    is_local: bool,
    /// Whether the hero has been beside it each time that it has left its first place, as with a crate.
    is_pushed: Option<bool>,
    is_crate: bool,
    /// The glances before its first change, and its changes.
    since: u64,
    changes: u64,
    /// How often it has changed after a long time with no input, and after a short one.
    restless: u8,
    ticks: u8,
    values: Vec<i64>,
    /// The hero's squares when it has gone down, and when it has gone up.
    squares: [Vec<u64>; 2],
    /// Those when it has come back from having run out.
    refills: Vec<u64>,
    /// Those when it has changed in bulk.
    bulks: Vec<u64>,
}

crate::state! {
    /// What one search has learned of a field, for another that starts somewhere else.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Lore {
        pub(crate) slot: Slot,
        class: Class,
        returns: bool,
    }
}

impl Field {
    fn new(first: Option<i64>, lore: Option<&Lore>) -> Self {
        Self {
            class: lore.map_or(Class::Fact, |it| it.class),
            first,
            returns: lore.is_some_and(|it| it.returns),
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
}

fn remember<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() <= MANY && !list.contains(&item) {
        list.push(item);
    }
}

/// A field that is not as it was at the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub(crate) value: Value,
    class: Class,
    /// Its slot and its value as a situation has them, or 0 if that leaves it out.
    pub(crate) atom: u64,
    /// The same in more detail, for the first time that any run has it.
    pub(super) news: u64,
    /// It is the place of something that the hero is beside.
    pub(super) is_at_hand: bool,
    /// Leaving its room undoes it.
    pub(super) is_local: bool,
}

/// Where the hero is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stand {
    pub(crate) at: Vec2,
    pub(crate) grain: Fx,
    pub(crate) room: Digest,
    pub(crate) square: Cell,
    /// A hash of the room and the square, and one of those with what the game's whereabouts add.
    pub(crate) spot: u64,
    pub(super) place: u64,
    pub(crate) is_airborne: bool,
    /// It has weight, so the engine knows whether it stands.
    pub(crate) falls: bool,
    velocity: Vec2,
    pub(super) hinted: u32,
    pub(crate) merit: i64,
}

impl Stand {
    pub(crate) fn in_square(room: Digest, square: Cell, grain: Fx) -> Self {
        Self { room, square, grain, ..Self::default() }
    }

    pub(crate) fn landmark(&self) -> Landmark {
        (self.hinted, self.room, self.square)
    }
}

/// What a search sees of one state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    pub(crate) stand: Stand,
    /// In the order of their slots.
    pub(crate) facts: Vec<Fact>,
    pub(crate) situation: u64,
    /// What its facts that last are worth, and how many of those hold in every room.
    pub(super) lasting: u32,
    pub(crate) for_good: u32,
    /// The hero stands and no fact is changing, so any state with its cell can do about the same.
    pub(crate) is_steady: bool,
    /// Finer things that tell states of one cell apart: where exactly, how fast, and where each platform is.
    pub(super) variants: Vec<u64>,
}

impl Sight {
    /// Whether a crate is on the move, since the sight `before`.
    pub(super) fn is_shifting(&self, before: &Self) -> bool {
        let is_crate =
            |it: &&Fact| it.class == Class::Fact && it.value.sort == Sort::Place { carries: true };
        self.facts
            .iter()
            .filter(is_crate)
            .any(|it| before.facts.iter().all(|old| old.value != it.value))
    }

    pub(crate) fn cell(&self) -> u64 {
        mix(self.stand.place, self.situation) & !1 | u64::from(self.is_steady)
    }
}

/// What a rollout has seen one field do.
pub(super) struct Change {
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

#[derive(Clone, Default)]
pub(crate) struct Senses {
    fields: Map<Slot, Field>,
    lore: Arc<Map<Slot, Lore>>,
    hero: Hero,
    glances: u64,
    spots: Vec<u64>,
    has_locals: bool,
    /// If it is there, it sees only what can open a way: no creature, no shot and none of these fields.
    pub(crate) petty: Option<Arc<Set>>,
    /// How far along a known win each of its situations or its spots comes, if a search is to go that way.
    route: Map<u64, u32>,
}

/// Each slot of `a` or `b`, with what each has there.
pub(crate) fn side_by_side<'a>(
    a: &'a [Fact],
    b: &'a [Fact],
) -> impl Iterator<Item = [Option<&'a Fact>; 2]> {
    let (mut a, mut b) = (a.iter().peekable(), b.iter().peekable());
    core::iter::from_fn(move || {
        let slot = [a.peek(), b.peek()].into_iter().flatten().map(|it| it.value.slot).min()?;
        Some([a.next_if(|it| it.value.slot == slot), b.next_if(|it| it.value.slot == slot)])
    })
}

impl Senses {
    /// Takes `start` for what nothing has happened to. It plays a little, to see what the buttons move.
    pub(crate) fn new(start: &AnySim) -> Self {
        Self { hero: Hero::find(start), ..Self::default() }.anew(start)
    }

    /// Senses for the same hero and with the same lore, that take `start` for what nothing has happened to.
    pub(crate) fn anew(&self, start: &AnySim) -> Self {
        let (hero, lore) = (self.hero.clone(), self.lore.clone());
        let (mut senses, mut reading) =
            (Self { hero, lore, ..Self::default() }, Reading::default());
        start.read_into(&mut reading, senses.hero(start).map(|it| it.id()));
        let field = |it: &Value| (it.slot, Field::new(Some(it.number), self.lore.get(&it.slot)));
        senses.fields.extend(reading.values.iter().map(field));
        if let Hero::Fields(slots, _) = senses.hero {
            let noise = Field { class: Class::Noise, ..Field::new(None, None) };
            senses.fields.extend(slots.map(|it| (it, noise.clone())));
        }
        senses
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fields.is_empty()
    }

    /// What it has learned beyond its own lore, in the order of the slots.
    pub(crate) fn lore(&self) -> Vec<Lore> {
        let all = self.fields.iter().map(|(&slot, it)| Lore {
            slot,
            class: it.class,
            returns: it.returns,
        });
        let is_news = |it: &Lore| match self.lore.get(&it.slot) {
            Some(known) => known.class == Class::Fact && it.class != Class::Fact,
            None => it.class != Class::Fact || it.returns,
        };
        let mut news = Vec::from_iter(all.filter(is_news));
        news.sort_unstable_by_key(|it| it.slot);
        news
    }

    /// Adds to the lore of the senses that are made [`anew`](Self::anew) from it.
    pub(crate) fn hear(&mut self, lore: &[Lore]) {
        Arc::make_mut(&mut self.lore).extend(lore.iter().map(|it| (it.slot, *it)));
    }

    /// The fields that are no record of something done: they run by themselves, or change all over the place.
    pub(crate) fn restless(&self) -> Vec<Slot> {
        let is_restless = |it: &Field| {
            it.class != Class::Fact || it.squares.iter().map(Vec::len).sum::<usize>() > FEW
        };
        let mut slots =
            Vec::from_iter(self.fields.iter().filter(|it| is_restless(it.1)).map(|it| *it.0));
        slots.sort_unstable();
        slots
    }

    /// Whether something that the hero pushes stays where it is once its room is left.
    pub(crate) fn keeps_crates(&self) -> bool {
        self.fields.values().any(|it| it.is_crate && it.is_pushed == Some(true) && !it.is_local)
    }

    /// Takes each situation along a `win` for more progress than those before it, where the game tells of none.
    pub(crate) fn steer_by(&mut self, start: &AnySim, win: &Tape) {
        let (mut sim, mut reading, mut route) = (start.clone(), Reading::default(), Map::default());
        for inputs in win.steps() {
            let (sight, next) = (self.see(&sim, &mut reading, None), route.len() as u32 + 1);
            if sight.stand.hinted > 0 {
                return;
            }
            route.entry(sight.situation).or_insert(next);
            sim.step(inputs);
        }
        self.route = route;
    }

    /// Takes each spot along a `way` for more progress than those before it.
    pub(crate) fn steer_along(&mut self, start: &AnySim, way: &Tape) {
        let mut sim = start.clone();
        for (frame, inputs) in (0..).zip(way.steps()) {
            self.route.insert(self.stand(&sim).spot, 1 + frame / 16);
            sim.step(inputs);
        }
    }

    /// The entity that the player steers, as far as it can tell.
    pub(crate) fn hero(&self, sim: &AnySim) -> Option<Body> {
        self.hero.entity(sim)
    }

    /// The box of the hero. One that is no entity is taken to fill a tile.
    pub(crate) fn body(&self, sim: &AnySim) -> Option<Aabb> {
        let half = sim.map().tile_size().length() / 2 - Fx::int(2);
        match self.hero {
            Hero::Fields(..) => {
                Some(Aabb::around(self.hero.whereabouts(sim).at, Vec2::new(half, half)))
            }
            _ => self.hero(sim).map(|it| it.bounds()),
        }
    }

    pub(crate) fn stand(&self, sim: &AnySim) -> Stand {
        let (place, hero) = (self.hero.whereabouts(sim), self.hero(sim));
        let (square, falls) = (
            place.square(),
            hero.is_some_and(|it| it.has(Behaviours::GRAVITY)) && sim.gravity() > Fx::ZERO,
        );
        let spot =
            mix(place.room.0, u64::from(square.column as u32) << 32 | u64::from(square.row as u32));
        let is_airborne = falls && hero.is_some_and(|it| !it.can_jump());
        Stand {
            at: place.at,
            grain: place.grain.max(Fx::ONE),
            room: place.room,
            square,
            spot,
            place: mix(spot, place.situation.0 ^ u64::from(is_airborne)),
            is_airborne,
            falls,
            velocity: hero.map_or(Vec2::ZERO, |it| it.velocity),
            hinted: place.progress,
            merit: place.merit,
        }
    }

    /// What `sim` looks like. It is steady only if it is as the sight `before`, a moment ago.
    pub(crate) fn see(&self, sim: &AnySim, reading: &mut Reading, before: Option<&Sight>) -> Sight {
        sim.read_into(reading, self.hero(sim).map(|it| it.id()));
        self.interpret(self.stand(sim), reading, before)
    }

    fn interpret(&self, stand: Stand, reading: &mut Reading, before: Option<&Sight>) -> Sight {
        let mut sight = Sight { stand, ..Sight::default() };
        sight.facts.reserve(before.map_or(0, |it| it.facts.len() + 4));
        let half = (stand.grain.floor() / 2).max(1);
        reading.dull.resize(reading.values.len(), (Slot(0), 0));
        for (&value, dull) in reading.values.iter().zip(&mut reading.dull) {
            // Most of a state is scenery, which need not be looked up again.
            if *dull == (value.slot, value.number) {
                continue;
            }
            let is_petty = |petty: &Set| match value.sort {
                Sort::Place { carries } => !carries,
                Sort::Health | Sort::Measure => true,
                _ => value.is_spawns || petty.contains(&value.slot.0),
            };
            if self.petty.as_deref().is_some_and(is_petty) {
                *dull = (value.slot, value.number);
                continue;
            } else if value.sort == Sort::Wounds {
                // A fight goes in rounds, and most of a round is waiting, so each new place of the boss is news.
                let [atom, news] =
                    [value.number & 255, value.number].map(|it| mix(value.slot.0, it as u64));
                (sight.situation, sight.lasting) = (
                    sight.situation.wrapping_add(atom),
                    sight.lasting + (value.number as u32 & 255).min(5),
                );
                sight.facts.push(Fact {
                    value,
                    class: Class::Count,
                    atom,
                    news,
                    is_at_hand: false,
                    is_local: true,
                });
                continue;
            }
            let field = self.fields.get(&value.slot);
            let (class, first, returns, is_varied) = match field {
                Some(field) => (field.class, field.first, field.returns, field.values.len() > MANY),
                None => {
                    let lore = self.lore.get(&value.slot);
                    let (class, returns) =
                        lore.map_or((Class::Fact, false), |it| (it.class, it.returns));
                    (class, value.is_spawns.then_some(value.number), returns, false)
                }
            };
            let is_spent = value.number == 0 && field.is_some_and(|it| it.is_supply(value.sort));
            if class == Class::Noise && !is_spent
                || first == Some(value.number) && class != Class::Platform
            {
                *dull = (value.slot, value.number);
                continue;
            }
            let coarse = |number: i64| match value.sort {
                Sort::Place { .. } => Value { number, ..value }.square(half),
                Sort::Measure => (number >> 19 << 1) + i64::from(number != 0),
                _ => number,
            };
            let atom_of = |number: i64| mix(value.slot.0, number as u64);
            let (atom, news) = match (class, value.sort) {
                (Class::Platform, _) => (0, 0),
                (_, Sort::Health) => (0, atom_of(value.number)),
                (Class::Timer | Class::Noise, _) => {
                    (atom_of(is_spent.into()), atom_of(is_spent.into()))
                }
                (Class::Count, _) => {
                    let is_other = first.unwrap_or(0).signum() != value.number.signum();
                    (
                        if is_other { atom_of(0) } else { 0 },
                        atom_of(if is_varied { value.number.signum() } else { value.number }),
                    )
                }
                _ if first.map(coarse) == Some(coarse(value.number)) => (0, 0),
                _ => (atom_of(coarse(value.number)), atom_of(coarse(value.number))),
            };
            sight.situation = sight.situation.wrapping_add(atom);
            let is_local = field.is_some_and(|it| it.is_local);

            if atom != 0 && !matches!(class, Class::Timer | Class::Noise) && !returns {
                sight.lasting += if self.has_locals && !is_local { FOR_GOOD } else { 1 };
                sight.for_good +=
                    u32::from(!is_local && !value.is_spawns && value.sort != Sort::Gap);
            } else if atom != 0
                && (value.sort == Sort::Gap || value.sort == Sort::Place { carries: true })
            {
                // A crate or a gate that can be put back has still been moved.
                sight.lasting += 1;
            }
            let is_at_hand = value.at().is_some_and(|at| {
                (at - stand.at).x.abs().max((at - stand.at).y.abs()) <= stand.grain * 3 / 2
            });
            sight.facts.push(Fact { value, class, atom, news, is_at_hand, is_local });
        }
        sight.facts.sort_unstable_by_key(|it| it.value.slot);
        sight.stand.hinted = [sight.situation, stand.spot]
            .iter()
            .find_map(|it| self.route.get(it))
            .copied()
            .unwrap_or(stand.hinted);

        let (mut is_settled, was) = (true, before.map_or(&sight.facts[..], |it| &it.facts));
        let mut variants = Vec::new();
        for [old, new] in side_by_side(was, &sight.facts) {
            let Some(any) = new.or(old) else { continue };
            let [from, to] = [old, new].map(|it| it.map(|it| it.value.number));
            is_settled &= from == to
                || any.class != Class::Fact
                    && (any.class != Class::Noise && to != Some(0) || new.is_none());
            if any.class == Class::Platform
                && new.is_some()
                && !stand.is_airborne
                && variants.len() < 8
            {
                variants.push(mix(
                    any.value.slot.0 ^ from.cmp(&to) as u64,
                    any.value.square(2 * half) as u64,
                ));
            }
        }
        let (exact, way) = (
            (stand.at * 4 / stand.grain).floor(),
            stand.velocity.map(|it| Fx::int(it.signum())).floor(),
        );
        let bits = |x: i32, y: i32| u64::from(x as u32) << 32 | u64::from(y as u32);
        variants
            .extend((!stand.is_airborne).then(|| mix(bits(exact.x, exact.y), bits(way.x, way.y))));
        // A game with a physics of its own may be in the air, for all that the engine knows.
        let is_level = stand.falls || before.is_none_or(|it| it.stand.at.y == stand.at.y);
        Sight { is_steady: is_settled && is_level && !stand.is_airborne, variants, ..sight }
    }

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

    pub(super) fn learn(&mut self, lessons: Lessons, spots: impl Iterator<Item = u64>) {
        self.glances += lessons.glances;
        for spot in spots {
            if self.spots.len() < 3 * MANY && !self.spots.contains(&spot) {
                self.spots.push(spot);
            }
        }
        let new = |slot, first| Field::new(first, self.lore.get(&slot));
        for value in lessons.met {
            self.fields.entry(value.slot).or_insert_with(|| new(value.slot, Some(value.number)));
        }
        for slot in lessons.undone {
            self.fields.entry(slot).or_insert_with(|| new(slot, None)).is_local = true;
            self.has_locals = true;
        }
        for Change { from, to, spot, idle, is_bulk, is_at_hand } in lessons.changes {
            let Some(Value { slot, sort, .. }) = to.or(from) else { continue };
            let field = self.fields.entry(slot).or_insert_with(|| new(slot, None));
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
                field.since = if field.changes == 0 { self.glances } else { field.since };
                field.changes += 1;
                remember(&mut field.squares[usize::from(to > from)], spot);
            }
            to.into_iter().for_each(|it| remember(&mut field.values, it));
            field.class = field.classify(sort, self.glances, self.spots.len());
        }
    }
}

impl Field {
    /// It is like fuel, which matters when it has run out, however it comes and goes. It does not come back just anywhere.
    fn is_supply(&self, sort: Sort) -> bool {
        self.first > Some(FEW as i64)
            && matches!(sort, Sort::Whole | Sort::Measure)
            && self.refills.len() <= FEW
            && self.bulks.is_empty()
    }

    /// What it has turned out to be, after so many `glances` at a hero that has been in so many squares.
    fn classify(&self, sort: Sort, glances: u64, squares: usize) -> Class {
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
