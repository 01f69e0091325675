//! hecs, with a sweep in floats that knows only solid tiles and speeds under a tile.

use crate::course::{Course, GRAVITY, HALF, MOST_FALL, ROWS, SPEED, TILE, Work};

/// A box this much inside its edges does not catch on the tiles that it only touches.
const SKIN: f32 = 0.01;

struct Position([f32; 2]);
struct Velocity([f32; 2]);
struct Half([f32; 2]);
struct Grounded(bool);

/// A uniform grid of lists, which is filled afresh in each step. Each box is tried against those that are in it so far.
struct Grid {
    columns: usize,
    heads: Vec<u16>,
    /// Each box's middle and half, and the next in its cell.
    boxes: Vec<([f32; 2], [f32; 2], u16)>,
}

impl Grid {
    const CELL: f32 = 64.0;

    fn new(course: &Course) -> Self {
        let columns = course.columns / 2 + 1;
        Self { columns, heads: vec![u16::MAX; columns * (ROWS / 2 + 1)], boxes: Vec::new() }
    }

    /// Each pair counts twice, once for each of the two.
    fn hits(&mut self, world: &mut hecs::World) -> u64 {
        let (cell, mut hits) = (|place: f32| (place * (1.0 / Self::CELL)) as i32 as usize, 0);
        self.heads.fill(u16::MAX);
        self.boxes.clear();
        for (&Position([x, y]), &Half([w, h])) in world.query_mut::<(&Position, &Half)>() {
            for row in cell(y - h - HALF[1])..cell(y + h + HALF[1]) + 1 {
                for column in cell(x - w - HALF[0])..cell(x + w + HALF[0]) + 1 {
                    let mut next = self.heads[row * self.columns + column];
                    while let Some(&(at, half, after)) = self.boxes.get(usize::from(next)) {
                        hits += 2 * u64::from(
                            ((x - at[0]).abs() < w + half[0]) & ((y - at[1]).abs() < h + half[1]),
                        );
                        next = after;
                    }
                }
            }
            let after = std::mem::replace(
                &mut self.heads[cell(y) * self.columns + cell(x)],
                self.boxes.len() as u16,
            );
            self.boxes.push(([x, y], [w, h], after));
        }
        hits
    }
}

pub fn walk(course: &Course, steps: usize, counts_hits: bool) -> Work {
    let (mut grid, mut hits) = (counts_hits.then(|| Grid::new(course)), 0);
    let mut world = hecs::World::new();
    world.spawn_batch(course.walkers.iter().map(|&(cell, right)| {
        let velocity = [if right { SPEED } else { -SPEED }, 0.0];
        (Position(Course::centre(cell)), Velocity(velocity), Half(HALF), Grounded(false))
    }));
    let (solid, columns, mut turns) = (&course.solid[..], course.columns, 0);
    let cell = |place: f32| (place * (1.0 / TILE)) as i32 as usize;
    for _ in 0..steps {
        let bodies = world.query_mut::<(&mut Position, &mut Velocity, &Half, &mut Grounded)>();
        for (Position([x, y]), Velocity([vx, vy]), Half([w, h]), Grounded(grounded)) in bodies {
            *vy = (*vy + GRAVITY).min(MOST_FALL);
            *x += *vx;
            let ahead = cell(*x + (*w - SKIN).copysign(*vx));
            if (cell(*y - h + SKIN)..cell(*y + h - SKIN) + 1)
                .any(|row| solid[row * columns + ahead])
            {
                *x =
                    if *vx > 0.0 { ahead as f32 * TILE - w } else { (ahead + 1) as f32 * TILE + w };
                (*vx, turns) = (-*vx, turns + 1);
            }
            *y += *vy;
            let row = cell(*y + h.copysign(*vy));
            let is_stopped =
                (cell(*x - w + SKIN)..cell(*x + w - SKIN) + 1).any(|at| solid[row * columns + at]);
            *grounded = is_stopped && *vy > 0.0;
            if is_stopped {
                *y = if *vy > 0.0 { row as f32 * TILE - h } else { (row + 1) as f32 * TILE + h };
                *vy = 0.0;
            }
        }
        hits += grid.as_mut().map_or(0, |it| it.hits(&mut world));
    }
    let depth: f64 = world.query_mut::<&Position>().into_iter().map(|it| f64::from(it.0[1])).sum();
    Work { turns, depth: depth / course.walkers.len() as f64, hits }
}
