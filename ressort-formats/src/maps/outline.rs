//! What a shape makes of each cell that it covers.

use alloc::vec::Vec;

use ressort_core::math::{Fx, Vec2};
use ressort_core::sim::Cell;
use ressort_core::view::Rect;

/// A cell is measured along so many upright lines.
const LINES: usize = 8;
/// The steepest floor, in cells a cell.
const STEEPEST: Fx = Fx::int(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fill {
    Whole,
    /// All that is under a straight line, whose heights at the left and the right are shares of a cell.
    Floor([Fx; 2]),
    /// No tile has its shape, and it is too much to leave out.
    Rough,
    /// No tile has its shape, and it is little.
    Sliver,
}

/// The stretches of the upright line at `x` that are inside any of the `shapes`, from the top.
fn crossings(shapes: &[Vec<Vec2>], x: Fx) -> Vec<[Fx; 2]> {
    let mut all = Vec::new();
    for points in shapes {
        let sides = points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .filter(|(a, b)| (a.x <= x) != (b.x <= x));
        let mut heights =
            Vec::from_iter(sides.map(|(a, b)| a.y + (b.y - a.y).mul_div(x - a.x, b.x - a.x)));
        heights.sort_unstable();
        all.extend_from_slice(heights.as_chunks::<2>().0);
    }
    all.sort_unstable();
    all.dedup_by(|next, last| {
        let is_joined = next[0] <= last[1];
        last[1] = if is_joined { last[1].max(next[1]) } else { last[1] };
        is_joined
    });
    all
}

fn line_at(number: usize) -> Fx {
    Fx::ratio(2 * number as i32 + 1, 2 * LINES as i32)
}

/// What the `shapes`, which are in cells, make of each of these `cells` that they reach into. What is within `slack` of a corner is at it.
pub(super) fn cover(
    shapes: &[Vec<Vec2>],
    cells: Rect,
    slack: Fx,
) -> impl Iterator<Item = (Cell, Fill)> {
    (cells.min.x..cells.max.x).flat_map(move |column| {
        let lines: [_; LINES] =
            core::array::from_fn(|it| crossings(shapes, Fx::int(column) + line_at(it)));
        (cells.min.y..cells.max.y).filter_map(move |row| {
            Some((Cell::new(column, row), fill(&lines, Fx::int(row), slack)?))
        })
    })
}

fn fill(lines: &[Vec<[Fx; 2]>; LINES], top: Fx, slack: Fx) -> Option<Fill> {
    let (bottom, mut is_ground, mut has_top) = (top + Fx::ONE, true, true);
    let heights = lines.each_ref().map(|line| {
        let own =
            line[line.partition_point(|it| it[1] <= top)..].iter().take_while(|it| it[0] < bottom);
        let (inside, first) = (
            own.clone().map(|it| it[1].min(bottom) - it[0].max(top)).sum::<Fx>(),
            own.clone().next(),
        );
        let height = first.map_or(Fx::ZERO, |it| bottom - it[0].max(top));
        is_ground &= height - inside <= slack;
        has_top &= first.is_some_and(|it| it[0] >= top - slack);
        if height - inside <= slack { height } else { inside }
    });
    let (mean, tiny) = (heights.iter().copied().sum::<Fx>() / LINES as i32, Fx::ratio(1, 256));
    if heights.iter().all(|&it| it >= Fx::ONE - slack) {
        return Some(Fill::Whole);
    } else if mean <= tiny {
        return None;
    }
    let rough = if mean >= Fx::ratio(1, 2) - tiny || has_top { Fill::Rough } else { Fill::Sliver };
    let mut partial = (0..LINES).filter(|&it| heights[it] > tiny && heights[it] < Fx::ONE - tiny);
    let Some((first, last)) = partial.next().zip(partial.next_back()).filter(|_| is_ground) else {
        return Some(rough);
    };
    let rise = (heights[last] - heights[first]) / (line_at(last) - line_at(first));
    let height = |x: Fx| heights[first] + rise * (x - line_at(first));
    let fits = (0..LINES)
        .all(|it| (height(line_at(it)).clamp(Fx::ZERO, Fx::ONE) - heights[it]).abs() <= slack);
    let ends = [Fx::ZERO, Fx::ONE].map(height);
    let corners = ends.map(|it| Fx::int(it.round().clamp(0, 1)));
    Some(match corners {
        _ if !fits || rise.abs() > STEEPEST => rough,
        [left, right]
            if left != right && (0..2).all(|it| (ends[it] - corners[it]).abs() <= slack) =>
        {
            Fill::Floor(corners)
        }
        _ => Fill::Floor(ends),
    })
}
