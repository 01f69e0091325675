//! A game's own `key=value` pairs.

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use crate::math::Fx;
use crate::{Diagnostic, Origin, state};

state! {
    /// A name that remembers where it was written.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Word {
        /// The name.
        pub text: String,
        /// Where it was written.
        pub origin: Origin,
    }

    /// One item of a value. `3,fast` has two.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Atom {
        /// A decimal number.
        Number(Fx),
        /// Anything else, or anything in quotes.
        Text(String),
    }

    /// A key that the game gives meaning to, with its value.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Setting {
        /// The key, in lower case.
        pub key: Word,
        /// The items between its commas. There is at least one.
        pub value: Vec<Atom>,
    }

    /// Settings in the order of their keys, each key once.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Settings(Vec<Setting>);
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self { text: text.into(), origin: Origin::default() }
    }
}

impl Setting {
    /// A key with the items of its value.
    pub const fn new(key: Word, value: Vec<Atom>) -> Self {
        Self { key, value }
    }

    /// The value as one number in `range`.
    ///
    /// # Errors
    /// If it is anything else. The error points at the setting.
    pub fn number(&self, range: RangeInclusive<Fx>) -> Result<Fx, Diagnostic> {
        let wanted = || format!("one number from {} to {}", range.start(), range.end());
        match self.value[..] {
            [Atom::Number(number)] if range.contains(&number) => Ok(number),
            [Atom::Number(_), Atom::Number(_)] => {
                Err(self.refuse(&wanted(), "write a decimal with a point, not a comma"))
            }
            _ => Err(self.refuse(&wanted(), &format!("write {}={}", self.key.text, range.start()))),
        }
    }

    /// The value as one whole number in `range`.
    ///
    /// # Errors
    /// If it is anything else. The error points at the setting.
    pub fn whole(&self, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        let number = self.number(Fx::int(*range.start())..=Fx::int(*range.end()))?;
        let rounded = || format!("write {}={}", self.key.text, number.round());
        number.whole().ok_or_else(|| self.refuse("a whole number", &rounded()))
    }

    /// The value as `true` or `false`, which is how an editor's tick box comes. `yes`, `no`, 1 and 0 do too.
    ///
    /// # Errors
    /// If it is anything else. The error points at the setting.
    pub fn flag(&self) -> Result<bool, Diagnostic> {
        match &self.value[..] {
            [Atom::Number(number)] if [Fx::ZERO, Fx::ONE].contains(number) => {
                Ok(*number == Fx::ONE)
            }
            [Atom::Text(text)]
                if ["true", "yes"].iter().any(|it| text.eq_ignore_ascii_case(it)) =>
            {
                Ok(true)
            }
            [Atom::Text(text)]
                if ["false", "no"].iter().any(|it| text.eq_ignore_ascii_case(it)) =>
            {
                Ok(false)
            }
            _ => Err(self.refuse("`true` or `false`", &format!("write {}=true", self.key.text))),
        }
    }

    /// The value as one word or quoted text.
    ///
    /// # Errors
    /// If it is a number or a list. The error points at the setting.
    pub fn text(&self) -> Result<&str, Diagnostic> {
        match &self.value[..] {
            [Atom::Text(text)] => Ok(text),
            _ => Err(self.refuse("text", "put the value in double quotes")),
        }
    }

    fn refuse(&self, wanted: &str, fix: &str) -> Diagnostic {
        Diagnostic::new(format!("`{}` takes {wanted}", self.key.text), fix).at(self.key.origin)
    }
}

impl Settings {
    /// The setting with this key.
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.find(key).ok().map(|found| &self.0[found])
    }

    /// Adds a setting, and returns the one that had its key.
    pub fn insert(&mut self, setting: Setting) -> Option<Setting> {
        match self.find(&setting.key.text) {
            Ok(found) => Some(core::mem::replace(&mut self.0[found], setting)),
            Err(gap) => {
                self.0.insert(gap, setting);
                None
            }
        }
    }

    /// Every setting, by key.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Setting> {
        self.0.iter()
    }

    fn find(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|setting| setting.key.text.as_str().cmp(key))
    }
}
