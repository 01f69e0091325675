//! The rules: all that decides how a run goes.

use alloc::{string::String, vec::Vec};

use ressort_core::prelude::*;
use ressort_core::sim::Violations;

use crate::Level;
use crate::controls::{CONTROLS, RESET, UNDO, WAYS};
use crate::level::{BAYS, FLOORS, TITLES, WALL};

/// A button that is held acts again after this many steps, and then after each of that many.
const DELAY: u8 = 16;
const REPEAT: u8 = 7;
/// For each of the [`WAYS`], its letter in a solution and its step.
const STEPS: [(char, i16); 4] = [('l', -1), ('r', 1), ('u', -256), ('d', 256)];

state! {
    /// A cell of one level: 256 times its row, and its column. A search goes as fast as a state is small.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Spot(u16);

    /// The game. Its world has only the map.
    #[derive(Clone, Debug)]
    pub struct Depot {
        /// The first row of the level that is being played.
        pub(crate) top: i32,
        keeper: Spot,
        /// In order, so that two that have changed places are the same state.
        crates: Vec<Spot>,
        /// How many of those are not in a bay.
        pub(crate) astray: u16,
        is_last: bool,
        /// For how many steps the buttons have been as they are.
        held: u8,
        /// A letter for each move in this level, and a capital for a push. Only undo reads it, which is no move.
        pub(crate) history: String [ignored],
        /// The moves of the levels before.
        pub(crate) earlier: u32 [ignored],
    }
}

/// What the view hears about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The keeper has come from a cell, by a move or by undoing one.
    Walked(Cell),
    /// A crate has gone from one cell to another.
    Pushed(Cell, Cell),
    /// That has put it in a bay.
    Placed(Cell),
    /// A move has been taken back.
    Undone,
    /// The keeper has tried to go to a cell, and could not.
    Blocked(Cell),
    /// Every crate is in a bay.
    Cleared,
    /// A level has begun, or begun again.
    Began,
}

pub(crate) fn is_bay(scene: &Scene, cell: Cell) -> bool {
    scene.tiles.get(cell).is_some_and(|it| BAYS.contains(it))
}

impl Spot {
    fn of(cell: Cell) -> Self {
        Self(u16::from_be_bytes([cell.row as u8, cell.column as u8]))
    }

    fn after(self, step: i16) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }
}

impl Depot {
    fn at(scene: &Scene, top: i32, earlier: u32) -> Self {
        let level = Level::at(scene, top);
        let mut crates = Vec::from_iter(level.crates().into_iter().map(Spot::of));
        crates.sort();
        Self {
            top,
            keeper: Spot::of(level.keepers().first().copied().unwrap_or_default()),
            astray: level.cells.as_slice().iter().filter(|&&it| it == FLOORS[1]).count() as u16,
            crates,
            is_last: Level::tops(scene).all(|it| it <= top),
            held: 0,
            history: String::new(),
            earlier,
        }
    }

    /// Where a spot is in the scene.
    fn cell(&self, spot: Spot) -> Cell {
        let [row, column] = spot.0.to_be_bytes();
        Cell::new(column.into(), self.top.saturating_add(row.into()))
    }

    pub(crate) fn keeper(&self) -> Cell {
        self.cell(self.keeper)
    }

    /// Row by row.
    pub(crate) fn crates(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.crates.iter().map(|&it| self.cell(it))
    }

    /// The level as it stands now, alone.
    pub(crate) fn position(&self, scene: &Scene) -> Level {
        let level = Level::at(scene, self.top);
        let cells = Grid::from_fn(level.cells.size(), |own| {
            let (spot, symbol) = (Spot::of(own), level.cells.get(own).copied().unwrap_or(WALL));
            let holds = if spot == self.keeper {
                2
            } else {
                self.crates.binary_search(&spot).is_ok().into()
            };
            match symbol {
                _ if BAYS.contains(&symbol) => BAYS[holds],
                _ if holds > 0 || FLOORS.contains(&symbol) => FLOORS[holds],
                _ => symbol,
            }
        });
        Level { cells, ..level }
    }

    /// The moves that have been made in this level, and not taken back.
    pub(crate) fn moves(&self) -> u32 {
        self.history.len() as u32
    }

    pub(crate) fn pushes(&self) -> u32 {
        self.history.bytes().filter(u8::is_ascii_uppercase).count() as u32
    }

    /// The buttons that act in this step.
    fn acting(&mut self, held: Buttons, pressed: Buttons) -> Buttons {
        self.held =
            if held.is_empty() || !pressed.is_empty() { 0 } else { self.held.saturating_add(1) };
        if self.held < DELAY {
            return pressed;
        }
        self.held = DELAY - REPEAT;
        held
    }

    /// Moves the crate with this number.
    fn shift(&mut self, scene: &Scene, mut at: usize, to: Spot, events: &mut Events<Event>) {
        let from = core::mem::replace(&mut self.crates[at], to);
        while at > 0 && self.crates[at - 1] > to {
            self.crates.swap(at - 1, at);
            at -= 1;
        }
        while self.crates.get(at + 1).is_some_and(|&next| next < to) {
            self.crates.swap(at, at + 1);
            at += 1;
        }
        let (from, to) = (self.cell(from), self.cell(to));
        self.astray = self
            .astray
            .wrapping_add(is_bay(scene, from).into())
            .wrapping_sub(is_bay(scene, to).into());
        events.push(Event::Pushed(from, to));
    }

    #[inline]
    fn walk(&mut self, scene: &Scene, (letter, step): (char, i16), events: &mut Events<Event>) {
        let is_wall = |spot| scene.tiles.get(self.cell(spot)).is_none_or(|&it| it == WALL);
        let (to, beyond) = (self.keeper.after(step), self.keeper.after(2 * step));
        let pushed = self.crates.binary_search(&to).ok();
        if is_wall(to)
            || pushed.is_some() && (is_wall(beyond) || self.crates.binary_search(&beyond).is_ok())
        {
            return events.push(Event::Blocked(self.cell(to)));
        }
        events.push(Event::Walked(self.keeper()));
        self.keeper = to;
        self.history.push(if pushed.is_some() { letter.to_ascii_uppercase() } else { letter });
        if let Some(at) = pushed {
            self.shift(scene, at, beyond, events);
            if is_bay(scene, self.cell(beyond)) {
                events.push(Event::Placed(self.cell(beyond)));
            }
            if self.astray == 0 {
                events.push(Event::Cleared);
            }
        }
    }

    fn undo(&mut self, scene: &Scene, events: &mut Events<Event>) {
        let Some(last) = self.history.pop() else { return };
        let Some((letter, step)) = STEPS.into_iter().find(|it| it.0.eq_ignore_ascii_case(&last))
        else {
            return;
        };
        let from = self.keeper;
        self.keeper = from.after(-step);
        events.push(Event::Undone);
        events.push(Event::Walked(self.cell(from)));
        if let (true, Ok(at)) = (letter != last, self.crates.binary_search(&from.after(step))) {
            self.shift(scene, at, from, events);
        }
    }

    fn begin(&mut self, scene: &Scene, top: i32, earlier: u32, events: &mut Events<Event>) {
        *self = Self::at(scene, top, earlier);
        events.push(Event::Began);
    }
}

impl Game for Depot {
    const ID: &str = "depot";
    const CONTROLS: Controls = CONTROLS;
    const VOCABULARY: Vocabulary = Vocabulary::EMPTY.with_settings(&[TITLES]);
    type Role = ();
    type Event = Event;

    fn start(scene: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> {
        Level::tops(scene).try_for_each(|top| Level::at(scene, top).check())?;
        Ok(Self::at(scene, 0, 0))
    }

    #[inline]
    fn step(&mut self, world: &mut World<()>, inputs: &[Input], events: &mut Events<Event>) {
        let (scene, pressed) = (world.scene(), world.pressed(0));
        let acting = self.acting(inputs[0].buttons, pressed);
        if acting.is_empty() || self.astray == 0 && self.is_last {
        } else if acting.has(UNDO) {
            self.undo(scene, events);
        } else if pressed.has(RESET) {
            self.begin(scene, self.top, self.earlier, events);
        } else if self.astray > 0 {
            let way = WAYS.iter().position(|&way| acting.has(way));
            way.into_iter().for_each(|way| self.walk(scene, STEPS[way], events));
        } else if let Some(next) =
            Level::tops(scene).find(|&it| it > self.top && !pressed.is_empty())
        {
            self.begin(scene, next, self.earlier.saturating_add(self.moves()), events);
        }
    }

    #[inline]
    fn outcome(&self, _: &World<()>) -> Outcome {
        if self.astray == 0 && self.is_last { Outcome::Won } else { Outcome::Running }
    }

    fn summarise(&self, world: &World<()>, summary: &mut Summary) {
        summary
            .add("level", Level::tops(world.scene()).filter(|&it| it <= self.top).count() as u32);
        summary.add("moves", self.moves());
        summary.add("pushes", self.pushes());
        summary.add("astray", self.astray);
    }

    fn check(&self, world: &World<()>, violations: &mut Violations) {
        let (scene, crates) = (world.scene(), &self.crates);
        let is_buried = crates
            .iter()
            .chain([&self.keeper])
            .any(|&it| scene.tiles.get(self.cell(it)) == Some(&WALL));
        if is_buried || crates.contains(&self.keeper) || !crates.is_sorted_by(|a, b| a < b) {
            violations.report(
                "one_thing_a_cell",
                None,
                format_args!("the keeper is at {}", self.keeper()),
            );
        }
    }

    fn moves(&self, _: &World<()>) -> Vec<Inputs> {
        WAYS.map(Inputs::from).into()
    }
}
