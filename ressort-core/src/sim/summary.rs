//! What a game says about a run.

use alloc::{string::String, vec::Vec};

use crate::math::Fx;

/// One value in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// Yes or no.
    Flag(bool),
    /// A count.
    Whole(i64),
    /// A measure.
    Number(Fx),
    /// Words.
    Text(String),
}

impl core::fmt::Display for Fact {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

macro_rules! facts {
    ($($variant:ident: $($type:ty),+;)+) => {$($(
        impl From<$type> for Fact {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)+};
}

facts! {
    Flag: bool;
    Whole: u8, u16, u32, i8, i16, i32, i64;
    Number: Fx;
    Text: String, &str;
}

/// Named facts about a run, in the order that the game gave them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary(Vec<(&'static str, Fact)>);

impl Summary {
    /// Adds a fact, or replaces the one with this key.
    pub fn add(&mut self, key: &'static str, fact: impl Into<Fact>) {
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = fact.into(),
            None => self.0.push((key, fact.into())),
        }
    }

    /// The fact with this key.
    pub fn get(&self, key: &str) -> Option<&Fact> {
        self.iter().find(|&(known, _)| known == key).map(|(_, fact)| fact)
    }

    /// Every fact.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Fact)> {
        self.0.iter().map(|(key, fact)| (*key, fact))
    }
}
