//! Pictures in full colour, before they are sprites.

use alloc::collections::{BTreeMap, VecDeque};

use crate::art::Color;
use crate::math::Size;
use crate::sim::{Cell, Grid};

/// A picture whose pixels are opaque or not there. What colour a clear pixel hid is gone.
pub type Image = Grid<Option<Color>>;

/// An opaque background to remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backdrop {
    /// The commonest colour along the edges.
    Commonest,
    /// This colour.
    Color(Color),
}

impl Image {
    /// The part of `size` whose top left is `corner`. What lies outside this picture is clear.
    #[must_use]
    pub fn part(&self, corner: Cell, size: Size) -> Self {
        Self::from_fn(size, |cell| {
            self.get(corner.offset(cell.column, cell.row)).copied().flatten()
        })
    }

    /// Clears the backdrop from the edges inward, so the same colour inside a figure stays.
    pub(super) fn remove(&mut self, backdrop: Backdrop) {
        let last = self.size().corner();
        let across = (0..last.x).flat_map(|x| [Cell::new(x, 0), Cell::new(x, last.y - 1)]);
        let mut waiting: VecDeque<Cell> = across
            .chain((0..last.y).flat_map(|y| [Cell::new(0, y), Cell::new(last.x - 1, y)]))
            .collect();
        let key = match backdrop {
            Backdrop::Color(color) => Some(color),
            Backdrop::Commonest => {
                let mut counts = BTreeMap::new();
                waiting.iter().for_each(|&cell| {
                    *counts.entry(self.get(cell).copied().flatten()).or_insert(0) += 1
                });
                counts.into_iter().max_by_key(|&(_, count)| count).and_then(|(color, _)| color)
            }
        };
        // The flood also runs through what is already clear, to a backdrop inside a clear margin.
        let mut unseen = self.map(|&pixel| pixel.is_none() || pixel == key);
        waiting.retain(|&cell| unseen.get_mut(cell).is_some_and(core::mem::take));
        while let Some(cell) = waiting.pop_front() {
            self.get_mut(cell).into_iter().for_each(|pixel| *pixel = None);
            let around = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y));
            waiting.extend(
                around
                    .into_iter()
                    .filter(|&next| unseen.get_mut(next).is_some_and(core::mem::take)),
            );
        }
    }

    /// This picture at another size. Each new pixel is the mean of the opaque area under it, and is
    /// clear where less than half of that area is opaque.
    pub(super) fn resampled(&self, size: Size) -> Self {
        // Along one axis: the old pixels under new pixel `at`, each with how much of it is.
        let under = |at: i32, new: u16, old: u16| {
            let (new, old) = (u64::from(new), u64::from(old));
            let (from, to) = (at as u64 * old, (at as u64 + 1) * old);
            (from / new..to.div_ceil(new))
                .map(move |pixel| (pixel as i32, to.min((pixel + 1) * new) - from.max(pixel * new)))
        };
        let old = self.size();
        Self::from_fn(size, |cell| {
            let (mut sum, mut opaque) = ([0_u64; 3], 0);
            for (y, height) in under(cell.row, size.height, old.height) {
                for (x, width) in under(cell.column, size.width, old.width) {
                    let Some(&Some(Color { r, g, b })) = self.get(Cell::new(x, y)) else {
                        continue;
                    };
                    sum.iter_mut()
                        .zip([r, g, b])
                        .for_each(|(sum, value)| *sum += u64::from(value) * width * height);
                    opaque += width * height;
                }
            }
            let [r, g, b] = sum.map(|sum| ((sum + opaque / 2) / opaque.max(1)) as u8);
            (opaque > 0 && 2 * opaque >= old.area() as u64).then_some(Color::new(r, g, b))
        })
    }
}
