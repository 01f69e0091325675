//! Exhausting Sokoban levels: the real game, beside a model of it in Stateright and a search that knows only Sokoban.

use depot::{Depot, xsb};
use ressort_cli::Threads;
use ressort_core::prelude::*;
use ressort_core::replay::lab::{Budget, Search};
use stateright::{Checker, Model, Property};

use crate::race::{Row, race};

const LEVELS: &str = include_str!("../levels.xsb");
const WIDTH: u8 = 16;
const STEPS: [i8; 4] = [-1, 1, -(WIDTH as i8), WIDTH as i8];

/// A bit for each cell. It allocates nothing.
#[derive(Clone, Copy)]
struct Sokoban {
    walls: u128,
    goals: u128,
    start: Position,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
struct Position {
    player: u8,
    boxes: u128,
}

impl Sokoban {
    fn new(scene: &Scene) -> Self {
        let all = |symbols: &str| {
            let cells = scene.tiles.iter().filter(|it| symbols.contains(*it.1));
            cells.fold(0, |all: u128, (cell, _)| {
                all | 1 << (cell.row * i32::from(WIDTH) + cell.column)
            })
        };
        let start = Position { player: all("@+").trailing_zeros() as u8, boxes: all("$*") };
        Self { walls: all("#"), goals: all("o*+"), start }
    }
}

impl Model for Sokoban {
    type State = Position;
    type Action = i8;

    fn init_states(&self) -> Vec<Position> {
        vec![self.start]
    }

    fn actions(&self, state: &Position, actions: &mut Vec<i8>) {
        if state.boxes != self.goals {
            actions.extend(STEPS);
        }
    }

    fn next_state(&self, state: &Position, step: i8) -> Option<Position> {
        let (player, has) =
            (state.player.wrapping_add_signed(step), |set: u128, cell: u8| set >> cell & 1 == 1);
        if !has(state.boxes, player) {
            return (!has(self.walls, player)).then_some(Position { player, ..*state });
        }
        let beyond = player.wrapping_add_signed(step);
        let boxes = state.boxes ^ (1 << player | 1 << beyond);
        (!has(self.walls | state.boxes, beyond)).then_some(Position { player, boxes })
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![
            Property::sometimes("won", |model: &Self, state: &Position| state.boxes == model.goals),
            // A checker stops once it has settled every property.
            Property::always("clear of walls", |model: &Self, state: &Position| {
                state.boxes & model.walls == 0
            }),
        ]
    }
}

impl Sokoban {
    /// A breadth-first search that keeps each state in one word, in a list and in an open table. It gives their count, and whether one wins.
    fn exhaust(&self) -> (usize, bool) {
        // The cells that a crate can be in are numbered, so that they fit beside the keeper's.
        let (mut open, mut cells) = (vec![self.start.player], Vec::new());
        while let Some(cell) = open.pop() {
            if self.walls >> cell & 1 == 0 && !cells.contains(&cell) {
                cells.push(cell);
                open.extend(STEPS.map(|it| cell.wrapping_add_signed(it)));
            }
        }
        assert!(cells.len() <= 57);
        let number = |cell: u8| cells.iter().position(|&it| it == cell).map(|it| it as u8);
        let beside = Vec::from_iter(
            cells.iter().map(|cell| STEPS.map(|it| number(cell.wrapping_add_signed(it)))),
        );
        let pack = |set: u128| {
            cells
                .iter()
                .enumerate()
                .fold(0, |all, (at, cell)| all | ((set >> cell) as u64 & 1) << (at + 6))
        };
        let (goals, mut states, mut table) =
            (pack(self.goals), vec![pack(self.start.boxes)], vec![0_u64; 1 << 10]);
        let is_new = |table: &mut [u64], state: u64| {
            let mut at =
                (state.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - table.len().ilog2())) as usize;
            while table[at] != 0 && table[at] != state {
                at = (at + 1) & (table.len() - 1);
            }
            std::mem::replace(&mut table[at], state) == 0
        };
        is_new(&mut table, states[0]);
        let (mut next, mut is_won) = (0, false);
        while let Some(&state) = states.get(next) {
            let (boxes, bit) = (state & !63, |cell: u8| 64 << cell);
            (next, is_won) = (next + 1, is_won | (boxes == goals));
            for (way, to) in
                beside[(state & 63) as usize].iter().enumerate().filter(|_| boxes != goals)
            {
                let Some(to) = *to else { continue };
                let boxes = match beside[usize::from(to)][way] {
                    _ if boxes & bit(to) == 0 => boxes,
                    Some(beyond) if boxes & bit(beyond) == 0 => boxes ^ bit(to) ^ bit(beyond),
                    _ => continue,
                };
                states.extend(Some(boxes | u64::from(to)).filter(|&it| is_new(&mut table, it)));
            }
            if 2 * states.len() > table.len() {
                table = vec![0; 4 * table.len()];
                states.iter().for_each(|&it| _ = is_new(&mut table, it));
            }
        }
        (states.len(), is_won)
    }
}

/// `check` gives a level's count of states, and whether it can be won.
fn prove_vs(threads: Threads, check: impl Fn(Sokoban) -> (usize, bool)) -> Row {
    let scenes =
        (1..=xsb::parse(LEVELS).count()).map(|it| xsb::scene(LEVELS, &it.to_string()).unwrap());
    let (scenes, mut budget) = (Vec::from_iter(scenes), Budget::steps(u64::MAX));
    budget.memory = 2000 << 20;
    let prove = |scene: &Scene| {
        let start = Sim::<Depot>::new(scene, Seed(0)).unwrap();
        let proof = Search::to_prove(&start).within(budget).finish(&threads).proof();
        (proof.states.unwrap() as usize, proof.win.is_some())
    };
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    let times = race(
        3,
        || ours = scenes.iter().map(prove).collect(),
        || peers = scenes.iter().map(Sokoban::new).map(&check).collect(),
    );
    assert_eq!(ours, peers, "they found different things");
    Row::each(times, ours.iter().map(|it| it.0).sum(), "ns a state")
}

pub fn prove_vs_stateright() -> Row {
    let threads = Threads::default();
    prove_vs(threads, |model| {
        let checker = model.checker().threads(threads.0.get()).spawn_bfs().join();
        (checker.unique_state_count(), checker.discovery("won").is_some())
    })
}

/// Each side has one thread.
pub fn prove_vs_handwritten() -> Row {
    prove_vs(Threads(std::num::NonZeroUsize::MIN), |model| model.exhaust())
}
