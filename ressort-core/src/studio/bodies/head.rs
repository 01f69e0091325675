//! Heads: a skull, a face, hair and a hat, each from a pattern in `heads.txt`.

use alloc::vec::Vec;

use crate::math::{Fx, Rng};
use crate::sim::Cell;

/// Bands of patterns side by side. A band starts with its kind and a name for each pattern.
const PATTERNS: &str = include_str!("heads.txt");
/// Of a pattern, each way.
const SIDE: i32 = 16;
/// The skull is this square in a pattern, and starts this far from its top and its left.
const SKULL: i32 = 8;
const MARGIN: i32 = 4;
/// A hat hides any hair above this row of a pattern.
const HAT_LINE: i32 = 6;

#[derive(Clone, Debug, Default)]
struct Pattern(Vec<&'static [u8]>);

impl Pattern {
    fn all(kind: &str) -> Vec<Self> {
        let mut lines = PATTERNS.lines();
        let mut found = Vec::new();
        while let Some(heading) = lines.find(|line| line.split(' ').next() == Some(kind)) {
            let rows: Vec<&str> = lines.by_ref().take(SIDE as usize).collect();
            let column = |number| {
                let row = |row: &&'static str| Some(row.split(' ').nth(number)?.as_bytes());
                Self(rows.iter().filter_map(row).collect())
            };
            found.extend((0..heading.split_whitespace().count() - 1).map(column));
        }
        found
    }

    fn pick(kind: &str, rng: &mut Rng) -> Self {
        rng.pick(&Self::all(kind)).cloned().unwrap_or_default()
    }

    fn at(&self, Cell { column, row }: Cell) -> Option<char> {
        let symbol = self.0.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?;
        (*symbol != b'.').then_some((*symbol).into())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Head {
    skull: Pattern,
    face: Pattern,
    hair: Pattern,
    hat: Option<Pattern>,
    is_wide_eyed: bool,
}

impl Head {
    pub(super) fn roll(rng: &mut Rng) -> Self {
        let [skull, face, hair, hat] =
            ["skull", "face", "hair", "hat"].map(|kind| Pattern::pick(kind, rng));
        Self {
            skull,
            face,
            hair,
            hat: rng.chance(1, 2).then_some(hat),
            is_wide_eyed: rng.chance(1, 3),
        }
    }

    fn at(&self, cell: Cell) -> Option<char> {
        let hair =
            || if self.hat.is_none() || cell.row >= HAT_LINE { self.hair.at(cell) } else { None };
        let hat = self.hat.as_ref().and_then(|hat| hat.at(cell));
        hat.or_else(hair).or_else(|| self.face.at(cell)).or_else(|| self.skull.at(cell))
    }

    fn top(&self) -> i32 {
        let is_drawn = |&row: &i32| (0..SIDE).any(|x| self.at(Cell::new(x, row)).is_some());
        (0..MARGIN).find(is_drawn).unwrap_or(MARGIN)
    }

    /// How far it stands above its skull, in skulls.
    pub(super) fn rise(&self) -> Fx {
        Fx::ratio(MARGIN - self.top(), SKULL)
    }

    /// Its pixels, from the top left of a skull that is `size` each way.
    pub(super) fn pixels(&self, size: i32) -> Vec<(Cell, char)> {
        let source = |at: i32| ((2 * at + 1) * SKULL).div_euclid(2 * size) + MARGIN;
        let (rise, reach) = ((self.rise() * size).round(), size / 2 + 1);
        let cells = (-rise..size + reach)
            .flat_map(|row| (-reach..size + reach).map(move |column| Cell::new(column, row)));
        let mut pixels: Vec<(Cell, char)> = cells
            .filter_map(|cell| {
                let from = Cell::new(source(cell.column), source(cell.row).max(self.top()));
                // Shrinking can miss a spike, so the middle of a small head is filled to the top.
                let is_peak = size < SKULL && cell.column == size / 2 && cell.row <= 0;
                let peak = || (0..SIDE).find_map(|x| self.at(Cell::new(x, self.top())));
                Some((cell, self.at(from).or_else(|| if is_peak { peak() } else { None })?))
            })
            .collect();
        // The eye is placed and not scaled, so that it is one pixel wide at every size.
        let eye = Cell::new(size - 2 - i32::from(size > 8), size / 2);
        let rows = eye.row - i32::from(size > 7)..=eye.row;
        let is_bare = |pixel: &&mut (Cell, char)| size > 5 && pixel.1 == 's';
        for (cell, symbol) in pixels.iter_mut().filter(is_bare) {
            match eye.column - cell.column {
                0 if rows.contains(&cell.row) => *symbol = 'e',
                1 if cell.row == eye.row && self.is_wide_eyed => *symbol = 'w',
                _ => {}
            }
        }
        pixels
    }
}
