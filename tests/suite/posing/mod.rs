//! The poser and the built-in motions.

pub(crate) mod figures;
mod poser;
mod stances;
mod turning;

use std::collections::BTreeSet;

use ressort_core::art::{Cel, Ink, Rig, Sprite};
use ressort_core::sim::Cell;
use ressort_formats::{rig, spr};
use ressort_tests::repository;

pub(crate) fn sample(name: &str) -> (Sprite, Rig) {
    let read = |extension| {
        std::fs::read_to_string(repository(&format!("docs/sample/assets/{name}.{extension}")))
            .unwrap()
    };
    (spr::parse(&read("spr")).unwrap(), rig::parse(&read("rig")).unwrap())
}

/// A sprite of these rows of slots. The colours are far apart, and 0 is the darkest.
pub(crate) fn sprite(rows: &str) -> Sprite {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let colors = (0..10)
        .map(|slot| format!("color {slot} {},{},{}\n", slot * 25, slot * 77 % 256, slot * 25));
    spr::parse(&format!(
        "sprite s {}x{}\n{}frame\n{}\nend",
        rows[0].len(),
        rows.len(),
        String::from_iter(colors),
        rows.join("\n")
    ))
    .unwrap()
}

pub(crate) fn text(cel: &Cel) -> String {
    cel.pixels.map(|ink| ink.symbol()).to_string()
}

/// The sizes of the groups that `cells` form, with or without their corners touching.
fn groups(mut cells: BTreeSet<Cell>, corners: bool) -> Vec<usize> {
    let mut sizes = Vec::new();
    while let Some(start) = cells.pop_first() {
        let mut group = vec![start];
        let mut done = 0;
        while let Some(&cell) = group.get(done) {
            let steps =
                (0..9).map(|n| (n % 3 - 1, n / 3 - 1)).filter(|(x, y)| corners || x * y == 0);
            group.extend(steps.filter_map(|(x, y)| cells.take(&cell.offset(x, y))));
            done += 1;
        }
        sizes.push(group.len());
    }
    sizes
}

fn masses(cel: &Cel) -> usize {
    groups(cel.opaque().map(|(cell, _)| cell).collect(), true).len()
}

/// The sizes of the clear areas that are closed all round.
fn holes(cel: &Cel) -> Vec<usize> {
    let end = cel.pixels.size().corner();
    let cells = (-1..=end.x).flat_map(|x| (-1..=end.y).map(move |y| Cell::new(x, y)));
    groups(
        cells.filter(|&cell| cel.pixels.get(cell).is_none_or(|&ink| ink == Ink::CLEAR)).collect(),
        false,
    )
    .split_off(1)
}
