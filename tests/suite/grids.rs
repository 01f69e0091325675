//! Floods and sight lines.

use proptest::collection::vec;
use proptest::prelude::*;
use ressort_core::prelude::*;
use ressort_core::sim::{Flood, Neighbours, sight_line};
use ressort_tests::seeded;

/// Open cells, from nearly all of them to a tangle of dead ends and sealed rooms.
fn maze() -> impl Strategy<Value = Grid<bool>> {
    (1..24_u16, 1..24_u16, 0.45..0.95).prop_flat_map(|(width, height, open)| {
        let size = Size::new(width, height);
        vec(proptest::bool::weighted(open), size.area())
            .prop_map(move |cells| Grid::from_vec(size, cells).unwrap())
    })
}

fn cell() -> impl Strategy<Value = Cell> {
    (-1..16, -1..16).prop_map(|(column, row)| Cell::new(column, row))
}

fn is_a_step(maze: &Grid<bool>, from: Cell, to: Cell, diagonals: bool) -> bool {
    let (across, down) = ((to.column - from.column).abs(), (to.row - from.row).abs());
    let corners = [from, to, Cell::new(from.column, to.row), Cell::new(to.column, from.row)];
    across.max(down) == 1
        && (diagonals || across + down == 1)
        && corners.iter().all(|&cell| maze.get(cell) == Some(&true))
}

/// Distances by relaxing every cell until nothing changes. It has no queue.
fn relaxed(maze: &Grid<bool>, goals: &[Cell], diagonals: bool) -> Grid<Option<u32>> {
    let mut known = Grid::from_fn(maze.size(), |cell| {
        (goals.contains(&cell) && maze.get(cell) == Some(&true)).then_some(0)
    });
    loop {
        let next = Grid::from_fn(maze.size(), |cell| {
            let around = (0..9).map(|n| cell.offset(n % 3 - 1, n / 3 - 1));
            let steps = around.filter(|&to| is_a_step(maze, cell, to, diagonals));
            steps.filter_map(|to| Some((*known.get(to)?)? + 1)).chain(*known.get(cell)?).min()
        });
        if next == known {
            return known;
        }
        known = next;
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_floods_distances_equal_a_plain_search_and_every_walker_descends_to_a_goal(
        maze in maze(), goals in vec(cell(), 0..4), diagonals: bool,
    ) {
        let mut flood = Flood::new(if diagonals { Neighbours::Eight } else { Neighbours::Four });
        flood.fill(Size::new(30, 30), [Cell::new(3, 3)], |_| true);
        flood.fill(maze.size(), goals.iter().copied(), |cell| *maze.get(cell).unwrap());
        for (cell, &distance) in relaxed(&maze, &goals, diagonals).iter() {
            prop_assert_eq!(flood.distance(cell), distance);
            let walk: Vec<Cell> = std::iter::once(cell).chain(flood.route(cell)).collect();
            prop_assert_eq!(walk.len() as u32 - 1, distance.unwrap_or(0));
            prop_assert!(walk.windows(2).all(|step| is_a_step(&maze, step[0], step[1], diagonals)));
            prop_assert!(distance.is_none() || goals.contains(walk.last().unwrap()));
        }
    }

    #[test]
    fn sight_agrees_both_ways_and_in_a_mirror_and_never_crosses_a_wall(maze in maze(), pairs in vec((cell(), cell()), 60)) {
        let wall = |cell| maze.get(cell) == Some(&false);
        let flip = |cell: Cell| Cell::new(-cell.column, cell.row);
        for (a, b) in pairs {
            let clear = sight_line(a, b, wall);
            prop_assert_eq!(clear, sight_line(b, a, wall));
            prop_assert_eq!(clear, sight_line(flip(a), flip(b), |cell| wall(flip(cell))));
            prop_assert!(sight_line(a, b, |_| false));

            // An odd number of samples between centres never lands on an edge.
            let along = |from: i32, to: i32, n: i32| (from * 4002 + 2001 + (to - from) * 2 * n).div_euclid(4002);
            let mut crossed = (0..=2001).map(|n| Cell::new(along(a.column, b.column, n), along(a.row, b.row, n)));
            let meets_a_wall = crossed.any(|cell| cell != a && cell != b && wall(cell));
            let has_corners = (a.column - b.column).trailing_zeros() == (a.row - b.row).trailing_zeros();
            let agrees = if has_corners { !(clear && meets_a_wall) } else { clear != meets_a_wall };
            prop_assert!(agrees, "{} to {}", a, b);
        }
    }
}

#[test]
fn a_corner_blocks_sight_only_between_two_walls() {
    let sees = |rows| {
        let room = Grid::from_rows(rows, '.');
        sight_line(Cell::new(0, 0), Cell::new(1, 1), |cell| room.get(cell) == Some(&'#'))
    };
    assert_eq!([[".#", ".."], ["..", "#."], [".#", "#."]].map(sees), [true, true, false]);
}
