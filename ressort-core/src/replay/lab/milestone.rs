//! Something that a run can have done on its way.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;

use super::any_sim::{AnySim, erased};
use super::explorer::Senses;
use crate::Diagnostic;
use crate::math::{Aabb, Vec2};
use crate::sim::{EntityId, Fact, Game, Sim};

crate::state! {
    /// A spawn that has been touched, or a value that the summary has had.
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Milestone {
        name: String,
        /// With one, the name is a key of the summary.
        value: Option<String>,
    }
}

/// What is near the hero before a step, since a thing that is picked up is gone after it.
pub(super) struct Near(Vec<(EntityId, Aabb, String)>);

impl Near {
    pub(super) fn of(sim: &AnySim, senses: &Senses, is_wanted: impl Fn(&str) -> bool) -> Self {
        let hero = senses.hero(sim);
        let reach = |speed: Vec2| speed.map(|it| it.abs() + sim.map().tile_size().length() * 2);
        let area =
            senses.body(sim).map(|it| it.grown(reach(hero.map_or(Vec2::ZERO, |it| it.velocity))));
        let near = area
            .into_iter()
            .flat_map(|area| sim.overlapping(area))
            .filter(|it| Some(it.id()) != hero.map(|it| it.id()));
        Self(
            near.filter_map(|it| {
                Some((
                    it.id(),
                    it.bounds(),
                    sim.name(it.id()).filter(|name| is_wanted(name))?.into(),
                ))
            })
            .collect(),
        )
    }

    /// The names of those that the hero touches after the step, or that have gone while it was within half a tile.
    pub(super) fn touched(&self, sim: &AnySim, senses: &Senses) -> impl Iterator<Item = &str> {
        let hero = senses.body(sim).filter(|_| sim.arrival().is_none());
        let half = sim.map().tile_size().pixels() / 2;
        let is_touched = move |(id, was, _): &&(EntityId, Aabb, String)| {
            let (area, reach) = sim.body(*id).map_or((*was, half), |it| (it.bounds(), 1));
            hero.is_some_and(|hero| hero.grown(Vec2::int(reach, reach)).overlaps(&area))
        };
        self.0.iter().filter(is_touched).map(|it| &*it.2)
    }
}

fn is_spelled(fact: &Fact, words: &str) -> bool {
    match fact {
        Fact::Flag(flag) => [flag.to_string(), u8::from(*flag).to_string()]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(words)),
        Fact::Whole(number) => words.parse() == Ok(*number),
        Fact::Number(number) => words.parse().is_ok_and(|it| *number == it),
        Fact::Text(text) => text == words,
    }
}

impl Milestone {
    /// The name of a spawn in any of the rooms of `start`, or `KEY=VALUE` of its summary.
    ///
    /// # Errors
    /// If it has no such spawn or key, or the value is not of that key's kind.
    pub fn new<G: Game>(words: &str, start: &Sim<G>) -> Result<Self, Diagnostic> {
        Self::parse(words, &erased(start))
    }

    fn parse(words: &str, start: &AnySim) -> Result<Self, Diagnostic> {
        let levels = || start.atlas().sites().map(|it| &it.level);
        let spawns =
            || levels().flat_map(|it| it.placements()).filter_map(|it| it.1.name.as_deref());
        let (summary, is_spawn) = (start.summary(), spawns().any(|it| it == words));
        let Some((key, value)) =
            words.split_once('=').filter(|_| !is_spawn).map(|it| (it.0.trim(), it.1.trim()))
        else {
            let is_known = is_spawn || levels().any(|it| it.prefab(words).is_some());
            return if is_known {
                Ok(Self::touching(words))
            } else {
                Err(Diagnostic::unknown("spawn", words, spawns()))
            };
        };
        let (fits, kind) = match summary.get(key) {
            None => {
                return Err(Diagnostic::unknown(
                    "key of the summary",
                    key,
                    summary.iter().map(|it| it.0),
                ));
            }
            Some(Fact::Flag(_)) => {
                ([true, false].iter().any(|&it| is_spelled(&it.into(), value)), "`true` or `false`")
            }
            Some(Fact::Whole(_)) => (value.parse::<i64>().is_ok(), "a whole number"),
            Some(Fact::Number(_)) => (value.parse::<crate::math::Fx>().is_ok(), "a number"),
            Some(Fact::Text(_)) => (true, ""),
        };
        let unfit = || {
            Diagnostic::new(
                format!("`{key}` cannot be `{}`", crate::Excerpt(value)),
                format!("give {kind}"),
            )
        };
        fits.then(|| Self { name: key.into(), value: Some(value.into()) }).ok_or_else(unfit)
    }

    pub(super) fn touching(name: &str) -> Self {
        Self { name: name.into(), value: None }
    }

    pub(super) fn near(&self, sim: &AnySim, senses: &Senses) -> Near {
        if self.value.is_some() {
            Near(Vec::new())
        } else {
            Near::of(sim, senses, |it| it == self.name)
        }
    }

    /// Whether the step that has led to `sim` does it, with this `near` before that step.
    pub(super) fn is_met(&self, sim: &AnySim, senses: &Senses, near: &Near) -> bool {
        match &self.value {
            Some(value) => sim.summary().get(&self.name).is_some_and(|it| is_spelled(it, value)),
            None => near.touched(sim, senses).next().is_some(),
        }
    }
}

impl fmt::Display for Milestone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.value.iter().try_for_each(|value| write!(f, "={value}"))
    }
}
