//! Finding the grid of art that was enlarged by nearest neighbour, and undoing it.
//!
//! Such a picture changes colour only on its grid's lines. So the columns and rows where anything
//! changes (its cuts) are all the evidence there is, and a grid must account for every one of them.

use alloc::{vec, vec::Vec};

use super::Image;
use crate::math::{Fx, Point};

/// The fewest runs between cuts, across and down together, that show a grid. A plain box has 2, and
/// a box with a border has 6. A fractional grid fits by chance more easily.
const LEAST_RUNS_WHOLE: usize = 7;
const LEAST_RUNS_FRACTIONAL: usize = 12;
/// The longest that a run may be on average, in cells. Past that it is flat art, not large pixels.
const FLATTEST: Fx = Fx::ratio(5, 2);
/// How many of an axis's best scales are tried against the other's.
const MOST_FITS: usize = 1024;

/// For each pixel of the small picture, the column and the row of the large one to read.
#[derive(Clone, Debug)]
pub(super) struct Lattice {
    pub(super) scale: Fx,
    columns: Vec<i32>,
    rows: Vec<i32>,
}

/// A scale that accounts for every cut along one axis.
struct Fit {
    scale: Fx,
    misfit: Fx,
    /// How many cells the figure then has.
    cells: i32,
}

/// The evidence along one axis.
struct Cuts {
    length: i32,
    /// Each position whose pixel differs from the one before, on some line.
    inner: Vec<i32>,
    /// Whether the first and the last line hold any of the figure.
    touches: [bool; 2],
}

impl Cuts {
    fn of(frames: &[Image]) -> [Self; 2] {
        let end = frames.first().map_or(Point::ZERO, |frame| frame.size().corner());
        let (mut columns, mut rows) = (vec![false; end.x as usize], vec![false; end.y as usize]);
        let mut touches = [[false; 2]; 2];
        for frame in frames {
            let mut above = None;
            for (y, row) in frame.rows().enumerate() {
                rows[y] |= above.replace(row).is_some_and(|above| above != row);
                (1..row.len()).for_each(|x| columns[x] |= row[x] != row[x - 1]);
                touches[0] = [
                    touches[0][0] || row[0].is_some(),
                    touches[0][1] || row[row.len() - 1].is_some(),
                ];
            }
            let filled =
                |row: Option<&[Option<_>]>| row.is_some_and(|row| row.iter().any(Option::is_some));
            touches[1] =
                [touches[1][0] || filled(frame.rows().next()), touches[1][1] || filled(above)];
        }
        [(columns, touches[0]), (rows, touches[1])].map(|(changes, touches)| Self {
            length: changes.len() as i32,
            inner: (0..).zip(changes).filter_map(|(at, changes)| changes.then_some(at)).collect(),
            touches,
        })
    }

    fn gaps(&self) -> impl Iterator<Item = i32> {
        self.inner.windows(2).map(|pair| pair[1] - pair[0])
    }

    /// The length of every run, from edge to edge.
    fn runs(&self) -> impl Iterator<Item = (i32, i32)> {
        let starts = core::iter::once(0).chain(self.inner.iter().copied());
        starts
            .zip(self.inner.iter().copied().chain([self.length]))
            .map(|(from, to)| (from, to - from))
    }

    /// The lengths of the runs that the figure is in.
    fn figure(&self) -> impl Iterator<Item = i32> {
        let is_margin = |(from, length)| {
            from == 0 && !self.touches[0] || from + length == self.length && !self.touches[1]
        };
        self.runs().filter(move |&run| !is_margin(run)).map(|(_, length)| length)
    }

    /// How far apart the earliest and the latest of `cuts` are from lines `scale` apart, if that is
    /// within the one pixel that rounding explains.
    fn misfit(mut cuts: impl Iterator<Item = i32>, scale: Fx) -> Option<Fx> {
        let first = cuts.next().unwrap_or(0);
        let (mut early, mut late) = (Fx::ZERO, Fx::ZERO);
        for distance in cuts.map(|cut| Fx::int(cut - first)) {
            let off = distance - scale * (distance / scale).round();
            (early, late) = (early.min(off), late.max(off));
            if late - early > Fx::ratio(33, 32) {
                return None;
            }
        }
        Some(late - early)
    }

    /// The scales from `least` to `most` that fit.
    fn fitting(&self, least: Fx, most: Fx) -> Vec<Fit> {
        // A step of this much moves the farthest line by a thirty-second of a pixel.
        let length = Fx::int(self.length) * 32;
        let counts = (length / most).ceil().max(1)..=(length / least).floor();
        let fit = |scale: Fx| {
            let misfit = Self::misfit(self.inner.iter().copied(), scale)?;
            Some(Fit { scale, misfit, cells: self.figure().map(|run| cells_in(run, scale)).sum() })
        };
        let mut fits: Vec<Fit> = counts.filter_map(|count| fit(length / count)).collect();
        fits.sort_by_key(|fit| (fit.cells, fit.misfit));
        fits.truncate(MOST_FITS);
        fits
    }

    /// One position in each cell. A run at an edge may be less than a cell, and still counts as one.
    fn cells(&self, scale: Fx) -> Vec<i32> {
        self.runs().flat_map(|(from, length)| from..from + cells_in(length, scale)).collect()
    }

    /// The middle of each cell of a grid of `scale`, laid where it meets the most cuts.
    fn forced(&self, scale: Fx) -> Vec<i32> {
        let met = |&(whole, phase): &(i32, i32)| {
            self.inner.iter().filter(|&&cut| cut % whole == phase).count()
        };
        let phases = scale
            .whole()
            .into_iter()
            .flat_map(|whole| (0..whole).rev().map(move |phase| (whole, phase)));
        let start = phases
            .max_by_key(met)
            .map_or(0, |(whole, phase)| if phase == 0 { 0 } else { phase - whole });
        let count = Fx::int(self.length - start) / scale;
        let count = if scale.whole().is_some() { count.ceil() } else { count.round().max(1) };
        (0..count)
            .map(|cell| {
                (start + (scale * cell + scale / 2).floor()).clamp(0, (self.length - 1).max(0))
            })
            .collect()
    }
}

/// Halves round down, since a factor just over a whole one leaves a single spare line at an edge.
fn cells_in(run: i32, scale: Fx) -> i32 {
    (Fx::int(run) / scale - Fx::EPSILON).round().max(1)
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl Lattice {
    /// The grid that all of `frames` were enlarged by, if the factor was 2 or more.
    pub(super) fn detect(frames: &[Image]) -> Option<Self> {
        let axes = Cuts::of(frames);
        let gaps = || axes.iter().flat_map(Cuts::gaps);
        let shortest = gaps().min().filter(|&shortest| shortest >= 2)?;
        let runs: Vec<i32> = axes.iter().flat_map(Cuts::figure).collect();
        let mean_run = Fx::int(runs.iter().sum()) / runs.len() as i32;

        let whole = Fx::int(gaps().fold(0, common_divisor));
        let [across, down] = if whole > Fx::ONE && runs.len() >= LEAST_RUNS_WHOLE {
            [whole; 2]
        } else if runs.len() >= LEAST_RUNS_FRACTIONAL {
            // The shortest run is one cell, rounded up or down.
            let (least, most) = (Fx::int(shortest - 1).max(Fx::int(2)), Fx::int(shortest + 1));
            Self::best_pair(&axes, least, most)?
        } else {
            return None;
        };
        let scale = (across + down) / 2;
        (mean_run <= scale * FLATTEST).then(|| Self {
            scale,
            columns: axes[0].cells(across),
            rows: axes[1].cells(down),
        })
    }

    /// The scales across and down that fit. They differ only as far as rounding the enlarged
    /// picture's size can make them. A fine grid fits by chance, so the fewest cells win.
    fn best_pair(axes: &[Cuts; 2], least: Fx, most: Fx) -> Option<[Fx; 2]> {
        let leeway: Fx = axes.iter().map(|axis| most / axis.figure().sum::<i32>().max(1)).sum();
        let [across, down] = axes.each_ref().map(|axis| axis.fitting(least, most));
        let pairs = across.iter().flat_map(|a| down.iter().map(move |b| (a, b)));
        let alike = pairs.filter(|(a, b)| (a.scale - b.scale).abs() <= leeway);
        let best = alike.min_by_key(|(a, b)| {
            (a.cells + b.cells, a.misfit + b.misfit + (a.scale - b.scale).abs())
        });
        best.map(|(a, b)| [a.scale, b.scale])
    }

    /// A grid of `scale`, whatever the evidence says.
    pub(super) fn forced(frames: &[Image], scale: Fx) -> Self {
        let [columns, rows] = Cuts::of(frames).map(|axis| axis.forced(scale));
        Self { scale, columns, rows }
    }

    pub(super) fn reduce(&self, image: &mut Image) {
        image.keep(self.columns.iter().copied(), self.rows.iter().copied());
    }
}
