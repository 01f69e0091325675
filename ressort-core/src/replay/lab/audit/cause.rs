//! Saying what a dead end comes of.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{format, vec::Vec};

use super::super::any_sim::AnySim;
use super::super::explorer::{Explorer, Senses};
use super::super::milestone::Near;
use crate::replay::Tape;
use crate::sim::{Cell, Outcome, Reading, Tick};

/// How long before the last safe moment a fatal change may have begun.
const LEAD: Tick = Tick(30);

pub(super) struct Cause {
    /// Dead ends with the same one are one trap.
    pub(super) subject: String,
    pub(super) words: String,
    /// It is of a spawn or a tile, and not only of a number.
    pub(super) is_thing: bool,
}

impl Cause {
    fn new(subject: String, fate: &str, is_thing: bool) -> Self {
        Self { words: format!("{subject} {fate}"), subject, is_thing }
    }

    pub(super) fn of_lack(count: String) -> Self {
        Self::new(format!("`{count}`"), "is this low", false)
    }
}

/// The first thing that `tape` does to the world after the frame that is `safe`, and that would not have happened anyway.
pub(super) fn of_change(survey: &Explorer, tape: &Tape, safe: Tick) -> Option<Cause> {
    let (senses, at) = (&survey.senses, |frame| survey.at(tape, frame));
    let since = |frame: Tick, differs: fn(&AnySim, &AnySim, &Senses) -> Option<Cause>| {
        let mut own = at(frame);
        let mut idle = own.clone();
        tape.steps().skip(frame.0 as usize).zip(frame.0 + 1..).find_map(|(inputs, now)| {
            own.step(inputs);
            if idle.outcome() == Outcome::Running {
                idle.step(&[]);
            }
            (Tick(now) > safe).then(|| differs(&idle, &own, senses))?
        })
    };
    let touch = || {
        let near = Near::of(&at(safe), senses, |_| true);
        near.touched(&at(tape.len()), senses)
            .next()
            .map(|name| Cause::new(format!("`{name}`"), "is touched", false))
    };
    let either = |differs| since(safe, differs).or_else(|| since(safe - LEAD, differs));
    either(of_things).or_else(|| either(of_summary)).or_else(touch)
}

fn of_summary(other: &AnySim, own: &AnySim, _: &Senses) -> Option<Cause> {
    let (was, summary) = (other.summary(), own.summary());
    let (key, fact) = summary.iter().find(|it| was.get(it.0) != Some(it.1))?;
    Some(Cause::new(format!("`{key}`"), &format!("is {fact}"), false))
}

fn of_things(old: &AnySim, new: &AnySim, senses: &Senses) -> Option<Cause> {
    let hero = senses.hero(old).map(|it| it.id());
    if old.level().digest != new.level().digest {
        return None;
    }
    let (tile, facts) =
        (|at| new.map().cell_at(at), senses.see(new, &mut Reading::default(), None).facts);
    let moved = Vec::from_iter(
        facts.iter().filter(|it| it.atom != 0).filter_map(|it| it.value.at().map(tile)),
    );
    let of_spawn = old.bodies().into_iter().filter(|it| Some(it.id()) != hero).find_map(|body| {
        let spawn = old.level().scene.spawns.get(old.level().spawn_number(body.blueprint)?)?;
        let fate = match new.body(body.id()).map(|it| it.centre()) {
            None => "is gone".into(),
            Some(at) if at != body.centre() && moved.contains(&tile(at)) => {
                format!("is at {}", tile(at))
            }
            _ => return None,
        };
        let name = old.name(body.id()).unwrap_or("spawn");
        Some(Cause::new(format!("`{name}` of {},{}", spawn.at.x, spawn.at.y), &fate, true))
    });
    of_spawn.or_else(|| {
        let tiles = &new.level().scene.tiles;
        let (cell, symbol) =
            tiles.iter().find(|it| old.map().symbol(it.0) != new.map().symbol(it.0))?;
        // A bridge or a door of many tiles is one thing.
        let (mut like, mut part) = (
            BTreeSet::from_iter(tiles.iter().filter(|it| it.1 == symbol).map(|it| it.0)),
            Vec::from([cell]),
        );
        let mut first = cell;
        while let Some(at) = part.pop() {
            first = first.min(at);
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .map(|(x, y)| Cell::new(at.column + x, at.row + y));
            part.extend(beside.into_iter().filter(|it| like.remove(it)));
        }
        Some(Cause {
            subject: format!("{first}"),
            ..Cause::new(format!("the tile at {cell}"), "has changed", true)
        })
    })
}
