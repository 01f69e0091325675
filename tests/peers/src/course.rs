//! The walkers' map, and where they start. Every side gets the same.

pub const TILE: f32 = 32.0;
pub const ROWS: usize = 64;
pub const HALF: [f32; 2] = [9.0, 17.0];
/// In pixels and steps: 1900 px/s², 1200 px/s and 90 px/s.
pub const GRAVITY: f32 = 1900.0 / 3600.0;
pub const MOST_FALL: f32 = 20.0;
pub const SPEED: f32 = 1.5;

pub struct Course {
    pub columns: usize,
    pub solid: Vec<bool>,
    /// Each one's cell, and whether it starts to the right.
    pub walkers: Vec<([usize; 2], bool)>,
}

/// What a side's walkers did, to check that it was the same work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub turns: u64,
    /// How far down they ended, on average, in pixels.
    pub depth: f64,
    /// How many times one has overlapped another, where that is counted.
    pub hits: u64,
}

impl Work {
    pub fn assert_like(self, other: Self) {
        let is_near = |a: f64, b: f64| (a - b).abs() <= 0.05 * b;
        let is_alike = is_near(self.turns as f64, other.turns as f64)
            && is_near(self.depth, other.depth)
            && is_near(self.hits as f64, other.hits as f64);
        assert!(self.turns > 0 && is_alike, "the work differs: {self:?} and {other:?}");
    }
}

impl Course {
    /// 256 columns for each thousand: a floor every 8 rows, with 3-tile gaps and 2-tile walls.
    pub fn new(thousands: usize) -> Self {
        let columns = 256 * thousands;
        let is_solid = |x: usize, y: usize| {
            let along = (x + y / 8 * 13) % 32;
            x == 0
                || x == columns - 1
                || y == ROWS - 1
                || y % 8 == 7 && along >= 3
                || matches!(y % 8, 5 | 6) && along == 17
        };
        let solid = (0..columns * ROWS).map(|at| is_solid(at % columns, at / columns)).collect();
        let walker =
            |n: usize| ([2 + n / 8 * 37 % (columns - 4), n % 8 * 8 + 3], !n.is_multiple_of(3));
        Self { columns, solid, walkers: (0..1000 * thousands).map(walker).collect() }
    }

    pub fn symbols(&self) -> Vec<char> {
        self.solid.iter().map(|&solid| if solid { '#' } else { '.' }).collect()
    }

    /// The middle of a walker that stands in a cell.
    pub fn centre([column, row]: [usize; 2]) -> [f32; 2] {
        [(column as f32 + 0.5) * TILE, (row + 1) as f32 * TILE - HALF[1]]
    }
}
