//! What a run can be asked to reach.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::any_sim::{AnySim, erased};
use crate::sim::{Game, Input, Outcome, Sim, Violation, Watch};

crate::state! {
    /// Something that a run can reach.
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Goal {
        /// It is won.
        Won,
        /// It is lost.
        Lost,
        /// An event with this name happens, or an invariant with this name breaks. An event's name is
        /// the first word that `Debug` prints for it. Letter case and `_` do not count.
        Named(String),
        /// A step panics with this message. Its numbers do not count.
        Panic(String),
    }
}

/// A run, and all that has to go with a snapshot of it.
#[derive(Clone)]
pub(super) struct Subject {
    pub(super) sim: AnySim,
    /// `None` where invariants are of no interest, since checking them takes time.
    watch: Option<Watch>,
}

impl Subject {
    pub(super) fn new(sim: &AnySim, is_watched: bool) -> Self {
        Self { sim: sim.clone(), watch: is_watched.then(Watch::default) }
    }

    pub(super) fn step(&mut self, inputs: &[Input]) -> Vec<Violation> {
        self.sim.step(inputs);
        self.watch.as_mut().map(|watch| self.sim.check(watch)).unwrap_or_default()
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&it| it != '_' && it != '-').flat_map(char::to_lowercase)
}

fn name_of(event: &str) -> String {
    event.chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect()
}

impl Goal {
    /// `won`, `lost`, or else the name of an event or an invariant.
    pub fn named(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "won" => Self::Won,
            "lost" => Self::Lost,
            _ => Self::Named(name.into()),
        }
    }

    pub(super) fn of_panic(message: &str) -> Self {
        let words =
            message.lines().next().unwrap_or_default().split(|it: char| it.is_ascii_digit());
        let kept = words.enumerate().filter(|&(at, part)| at == 0 || !part.is_empty());
        Self::Panic(kept.map(|(_, part)| part).collect::<Vec<_>>().join("N"))
    }

    pub(super) fn is_met(&self, sim: &AnySim, broken: &[Violation]) -> bool {
        match self {
            Self::Won => sim.outcome() == Outcome::Won,
            Self::Lost => sim.outcome() == Outcome::Lost,
            Self::Named(name) => {
                broken.iter().any(|it| letters(it.invariant).eq(letters(name)))
                    || sim.events().iter().any(|it| letters(&name_of(it)).eq(letters(name)))
            }
            Self::Panic(_) => false,
        }
    }

    /// The name of everything that `tape` reaches from `start`, to offer in place of a misspelt one.
    pub fn names_in<G: Game>(start: &Sim<G>, tape: &crate::replay::Tape) -> Vec<String> {
        let (mut subject, mut names) =
            (Subject::new(&erased(start), true), alloc::collections::BTreeSet::new());
        for inputs in tape.steps() {
            names.extend(subject.step(inputs).iter().map(|it| it.invariant.to_string()));
            names.extend(subject.sim.events().iter().map(|it| name_of(it).to_lowercase()));
        }
        let ends = [Self::Won, Self::Lost].into_iter().filter(|it| it.is_met(&subject.sim, &[]));
        names.extend(ends.map(|it| it.to_string()));
        names.into_iter().collect()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Named(name) => name,
            Self::Panic(_) => "panic",
        })
    }
}
