//! What can be measured about a drawing. Whether it looks like anything is not among it.

use alloc::{format, vec, vec::Vec};

use super::{Contract, Rule};
use crate::Problem;
use crate::art::pixels::{Bounds, around, groups};
use crate::art::{Ink, Sprite};
use crate::math::Size;
use crate::sim::{Cell, Grid};

const MOST_STRAYS_NAMED: usize = 5;

/// Facts about a sprite's first frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measures {
    /// The size of the box around its opaque pixels.
    pub figure: Size,
    /// How many groups of pixels it has that touch no other, even at a corner.
    pub masses: usize,
    /// How many of the rows in its lowest third are split by a gap that opens between its feet.
    pub rows_with_a_gap: usize,
    /// How far apart its darkest and lightest colours are, from 0 to 255.
    pub contrast: u8,
}

impl Measures {
    /// Measures `sprite`.
    pub fn of(sprite: &Sprite) -> Self {
        let frame = &sprite.frames()[0];
        let lumas =
            || frame.as_slice().iter().filter_map(|&ink| Some(sprite.palette().get(ink)?.luma()));
        let figure = Bounds::of_figure(frame);
        Self {
            figure: figure.map_or(Size::default(), |figure| figure.size()),
            masses: masses(frame).len(),
            rows_with_a_gap: figure.map_or(0, |figure| figure.rows_with_a_gap(frame)),
            contrast: lumas().max().unwrap_or(0) - lumas().min().unwrap_or(0),
        }
    }
}

impl Bounds {
    fn of_figure(frame: &Grid<Ink>) -> Option<Self> {
        Self::of(frame.iter().filter(|&(_, &ink)| ink != Ink::CLEAR).map(|(cell, _)| cell))
    }

    fn first_leg_row(&self) -> i32 {
        self.last.row - (i32::from(self.size().height) - 1) / 3
    }

    /// It follows each gap up from between the feet, so a hole or the space under a hand is none.
    fn rows_with_a_gap(&self, frame: &Grid<Ink>) -> usize {
        let highest_sole = self.last.row - i32::from(self.size().height) / 10;
        let (mut open, mut count) = (vec![true; frame.size().width.into()], 0);
        let rows: Vec<&[Ink]> = frame.rows().collect();
        for row in (self.first_leg_row()..=self.last.row).rev() {
            let (below, mut start, mut has_gap) = (open.clone(), 0, false);
            for run in rows[row as usize].chunk_by(|a, b| (*a == Ink::CLEAR) == (*b == Ink::CLEAR))
            {
                let end = start + run.len();
                let is_between = start > 0 && end < open.len();
                let is_reached =
                    below[start.saturating_sub(1)..open.len().min(end + 1)].contains(&true);
                let goes_on =
                    run[0] == Ink::CLEAR && is_reached && (is_between || row > highest_sole);
                open[start..end].fill(goes_on);
                has_gap |= goes_on && is_between;
                start = end;
            }
            count += usize::from(has_gap);
        }
        count
    }
}

/// The first pixel and the size of each mass, largest first.
fn masses(frame: &Grid<Ink>) -> Vec<(Cell, usize)> {
    groups(frame.map(|&ink| ink != Ink::CLEAR), around)
        .iter()
        .map(|mass| (mass[0], mass.len()))
        .collect()
}

/// The rules of `contract` that the first frame of `sprite` breaks.
pub fn check(sprite: &Sprite, contract: &Contract) -> Vec<Problem> {
    let problem = Problem::new;
    let (frame, size, wanted) = (&sprite.frames()[0], sprite.size(), contract.canvas);
    let Some(figure) = Bounds::of_figure(frame) else {
        return vec![problem(
            "empty",
            "no pixel is opaque".into(),
            "draw the figure with `#`, or with other zones".into(),
        )];
    };
    let (asks, name) = (|rule| contract.rules.contains(&rule), &contract.name);
    let mut problems = Vec::new();

    if asks(Rule::Canvas) && size != wanted
        || asks(Rule::Fits) && (size.width > wanted.width || size.height > wanted.height)
    {
        let bound = if asks(Rule::Canvas) { "exactly" } else { "at most" };
        let fix = format!(
            "draw {bound} {} rows of {} symbols, name another `contract`, or change `canvas` in ressort.proj",
            wanted.height, wanted.width
        );
        problems.push(problem(
            "canvas",
            format!("it is {size}, and the {name} canvas is {wanted}"),
            fix,
        ));
    } else if asks(Rule::Canvas) && sprite.anchor != contract.anchor {
        let place = format!(
            "its anchor is {}, and the {name} anchor is {}",
            sprite.anchor, contract.anchor
        );
        problems.push(problem("anchor", place, format!("set `anchor` to {}", contract.anchor)));
    }

    let anchor_row = if asks(Rule::Canvas) { contract.anchor.y } else { sprite.anchor.y };
    let short = anchor_row.saturating_sub(figure.last.row + 1);
    if asks(Rule::Feet) && short != 0 {
        let place = format!(
            "the lowest pixel is on row {}, and the anchor is at {anchor_row}",
            figure.last.row
        );
        let way = if short > 0 { "down" } else { "up" };
        let fix = format!(
            "move the figure {way} by {}, so that its feet end on row {}",
            short.unsigned_abs(),
            anchor_row.saturating_sub(1)
        );
        problems.push(problem("anchor", place, fix));
    }

    let strays = if asks(Rule::Mass) { masses(frame).split_off(1) } else { Vec::new() };
    problems.extend(strays.iter().take(MOST_STRAYS_NAMED).enumerate().map(
        |(number, (cell, count))| {
            let place = format!(
                "{count} px at column {}, row {} touch nothing else (piece {} of {})",
                cell.column,
                cell.row,
                number + 1,
                strays.len()
            );
            problem("mass", place, "join them to the figure, or replace them with `.`".into())
        },
    ));

    let needed = usize::from(figure.size().height).div_ceil(10);
    let found = figure.rows_with_a_gap(frame);
    if asks(Rule::Legs) && found < needed {
        let place = format!(
            "{found} of rows {} to {} have a gap, and {needed} must",
            figure.first_leg_row(),
            figure.last.row
        );
        let fix = "put a column of `.` between the legs so that they can move apart, or name a `contract` without `legs`";
        problems.push(problem("legs", place, fix.into()));
    }
    problems
}
