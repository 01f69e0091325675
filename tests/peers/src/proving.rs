//! Exhausting Sokoban levels: the real game, beside a model of it in Stateright.

use depot::{Depot, xsb};
use ressort_cli::Threads;
use ressort_core::prelude::*;
use ressort_core::replay::lab::{Budget, Search};
use stateright::{Checker, Model, Property};

use crate::race::{Row, race};

const LEVELS: &str = include_str!("../levels.xsb");
const WIDTH: u8 = 16;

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
            actions.extend([-1, 1, -(WIDTH as i8), WIDTH as i8]);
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

pub fn prove_vs_stateright() -> Row {
    let scenes =
        (1..=xsb::parse(LEVELS).count()).map(|it| xsb::scene(LEVELS, &it.to_string()).unwrap());
    let (scenes, threads, mut budget) =
        (Vec::from_iter(scenes), Threads::default(), Budget::steps(u64::MAX));
    budget.memory = 2000 << 20;
    let prove = |scene: &Scene| {
        let start = Sim::<Depot>::new(scene, Seed(0)).unwrap();
        let proof = Search::to_prove(&start).within(budget).finish(&threads).proof();
        (proof.states.unwrap() as usize, proof.win.is_some())
    };
    let check = |scene: &Scene| {
        let checker = Sokoban::new(scene).checker().threads(threads.0.get()).spawn_bfs().join();
        (checker.unique_state_count(), checker.discovery("won").is_some())
    };
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    let times = race(
        3,
        || ours = scenes.iter().map(prove).collect(),
        || peers = scenes.iter().map(check).collect(),
    );
    assert_eq!(ours, peers, "they found different things");
    Row::each(times, ours.iter().map(|it| it.0).sum(), "ns a state")
}
