//! A level with some of everything: hills, moving platforms and plain floors. Every side gets the same.

use crate::course::{Course, HALF, ROWS, TILE};

/// Each band of eight rows has hills, platforms or the plain course.
const HILLS: usize = 3;
const PLATFORMS: usize = 2;
/// A hill is twice as wide as it is high, in tiles, and a wall follows so many of them.
pub const HILL: usize = 3;
const RANGE: usize = 1 + 5 * 2 * HILL + 1;
/// Half a platform, in pixels.
pub const DECK: [f32; 2] = [48.0, 4.0];
/// A rider turns round after so many steps, so that it stays on.
pub const PACE: usize = 32;

/// It goes a pixel a step, from a cell to another and back.
pub struct Platform {
    pub from: [usize; 2],
    pub to: [usize; 2],
}

impl Platform {
    /// Its middle, after so many steps.
    pub fn centre(&self, steps: usize) -> [f32; 2] {
        let way = [0, 1].map(|it| self.to[it] as f32 - self.from[it] as f32);
        let (tiles, [column, row]) = (way[0].abs() + way[1].abs(), self.from.map(|it| it as f32));
        let gone = tiles * TILE - (steps as f32 % (2.0 * tiles * TILE) - tiles * TILE).abs();
        [
            (column + 0.5) * TILE + gone * way[0] / tiles,
            (row + 1.0) * TILE - DECK[1] + gone * way[1] / tiles,
        ]
    }
}

pub struct Mixed {
    /// Its tiles but for the hills, and the walkers on plain floors.
    pub course: Course,
    /// The cell at the left foot of each.
    pub hills: Vec<[usize; 2]>,
    /// The cell that each starts in, on the top of a hill, and whether it goes right.
    pub climbers: Vec<([usize; 2], bool)>,
    /// Each has two riders, which start so far from its middle and walk toward each other.
    pub platforms: Vec<Platform>,
}

impl Mixed {
    pub const RIDERS: [f32; 2] = [-24.0, 24.0];

    /// Of its 1,000 walkers, 333 are on hills and 100 on platforms.
    pub fn new() -> Self {
        let mut course = Course::new(1);
        let (columns, plain) = (course.columns, 8 * (HILLS + PLATFORMS));
        for (at, solid) in course.solid.iter_mut().enumerate().take(plain * columns) {
            let (x, y) = (at % columns, at / columns);
            *solid = y % 8 == 7 || y < 8 * HILLS && [0, RANGE - 1].contains(&(x % RANGE));
        }
        let bands = (ROWS - plain) / 8;
        let walker = |n: usize| {
            ([2 + n / bands * 37 % (columns - 4), plain + n % bands * 8 + 3], !n.is_multiple_of(3))
        };
        course.walkers = (0..567).map(walker).collect();
        let feet = (0..columns).filter(|x| x % RANGE % (2 * HILL) == 1 && x % RANGE < RANGE - 1);
        let hills =
            Vec::from_iter(feet.flat_map(|x| (0..HILLS).map(move |band| [x, 8 * band + 6])));
        let climber = |n: usize| {
            hills
                .get(n % hills.len())
                .map(|[x, y]| ([x + HILL - n / hills.len() % 2, y - HILL], n.is_multiple_of(2)))
        };
        let platform = |n: usize| {
            let [x, y] = [3 + n / PLATFORMS * 10, 8 * (HILLS + n % PLATFORMS) + 5];
            Platform { from: [x, y], to: if n % 4 < 2 { [x + 3, y] } else { [x, y - 2] } }
        };
        Self {
            course,
            climbers: (0..333).filter_map(climber).collect(),
            hills,
            platforms: (0..50).map(platform).collect(),
        }
    }

    /// How far down a walker on the hills goes for each pixel to the right, with its `feet` at this `x`. It is 0 on a top and in the air.
    pub fn gradient(x: f32, feet: f32) -> f32 {
        let rise = HILL as f32 * TILE;
        let from_top = (x % (RANGE as f32 * TILE) - TILE) % (2.0 * rise) - rise;
        let ground = 7.0 * TILE - rise + from_top.abs() - HALF[0];
        if from_top.abs() > HALF[0] && feet % (8.0 * TILE) > ground - 2.0 {
            from_top.signum()
        } else {
            0.0
        }
    }

    /// The map in the standard symbols.
    pub fn symbols(&self) -> Vec<char> {
        let (mut all, columns) = (self.course.symbols(), self.course.columns);
        for ([x, y], up) in self.hills.iter().flat_map(|it| (0..HILL).map(move |up| (it, up))) {
            let row = &mut all[(y - up) * columns..][x + up..x + 2 * HILL - up];
            row.fill('#');
            (row[0], row[row.len() - 1]) = ('/', '\\');
        }
        all
    }
}
