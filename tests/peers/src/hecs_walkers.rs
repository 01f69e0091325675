//! hecs, with a sweep in floats that knows only solid tiles and speeds under a tile.

use crate::course::{Course, GRAVITY, HALF, MOST_FALL, SPEED, TILE, Work};

/// A box this much inside its edges does not catch on the tiles that it only touches.
const SKIN: f32 = 0.01;

struct Position([f32; 2]);
struct Velocity([f32; 2]);
struct Half([f32; 2]);
struct Grounded(bool);

pub fn walk(course: &Course, steps: usize) -> Work {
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
            let ahead = cell(*x + w.copysign(*vx));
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
    }
    let depth: f64 = world.query_mut::<&Position>().into_iter().map(|it| f64::from(it.0[1])).sum();
    Work { turns, depth: depth / course.walkers.len() as f64 }
}
