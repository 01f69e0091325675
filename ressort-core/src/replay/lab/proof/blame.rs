//! Finding the field that has made two states with one key go different ways.

use alloc::{format, string::String};

use super::super::any_sim::AnySim;
use super::super::graft::{Fields, fields, graft, span};
use super::Flaw;
use super::space::Space;
use super::trial::Slip;
use crate::sim::{Counted, Key, Keyer};
use crate::{Diagnostic, Excerpt};

const FRAME: &str = "world.frame";

/// Why the last move of `way` does not lead where the graph says.
pub(super) fn explain(space: &Space, way: &[usize]) -> Slip {
    let (&last, before) = way.split_last().unwrap_or((&0, &[]));
    let node = before.iter().fold(0, |node, &number| space.target(node, number));
    let (first, other) = (space.play(&space.way_to(node)), space.play(before));
    let after = |sim: &AnySim| -> Option<Key> {
        let mut sim = sim.clone();
        let (_, outcome) = sim.play_move(&space.moves, last).ok()?;
        Some(sim.key(&mut Keyer::new(space.counted), outcome))
    };
    let flaw =
        |problem: String, fix: &str, name| Slip::Flaw(Flaw(Diagnostic::new(problem, fix), name));
    let known = Some(space.graph.key(space.target(node, last)));
    if after(&first) != known || after(&other) == known {
        let fix = "keep all state in the game and its world; `synctest` names what is not";
        return flaw(
            format!("the same {} moves go another way when they are played again", way.len()),
            fix,
            None,
        );
    }

    let (ours, theirs, mut suspects) = (fields(&first), fields(&other), first.ignored_paths());
    suspects.extend(first.period().map(|_| FRAME.into()));
    let value = |fields: &Fields, path: &str| fields[span(fields, path)].to_vec();
    suspects.retain(|path| {
        !span(&theirs, path).is_empty() && value(&ours, path) != value(&theirs, path)
    });
    let matters = |paths: &[String]| graft(&first, &theirs, paths).map(|sim| after(&sim) != known);
    if let Some(one) = suspects.iter().find(|it| matters(core::slice::from_ref(it)) == Some(true)) {
        suspects = [one.clone()].into();
    } else if suspects.is_empty() || matters(&suspects) == Some(false) {
        if !space.counted.contains(Counted::ORDER) {
            return Slip::Needs(Counted::ORDER);
        }
        let problem = "two states that differ only in their ids' generations go on differently";
        return flaw(
            problem.into(),
            "have the rules only compare ids",
            Some("world.entities".into()),
        );
    }

    let shown = |own: &Fields, others: &Fields| {
        let (own, others) = (value(own, &suspects[0]), value(others, &suspects[0]));
        let odd = own.iter().find(|it| !others.contains(it)).or(own.first());
        odd.map(|(path, value)| format!("{path} = {}", Excerpt(value))).unwrap_or_default()
    };
    let name = suspects.join(", ");
    let problem = format!(
        "`{name}` matters: after {} moves, a state with {} goes on otherwise than one with {}",
        before.len(),
        shown(&theirs, &ours),
        shown(&ours, &theirs),
    );
    let fix = if name == FRAME {
        "give `Game::PERIOD` a multiple of each period that the rules use"
    } else {
        "remove its `[ignored]`"
    };
    flaw(problem, fix, Some(name))
}
