//! State in words.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::schema::Leaf;
use super::{Digest, Member, State, Visitor};

/// One value inside a [`State`], with the path that leads to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Such as `world.entities.rows[3].velocity.x`.
    pub path: String,
    /// The value as a person reads it.
    pub value: String,
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.path, self.value)
    }
}

/// Everything that the [`digest`](super::digest) of `value` covers, in the same order.
pub fn fields(value: &impl State) -> Vec<Field> {
    fields_under(value, u16::MAX)
}

pub(crate) fn fields_under(value: &impl State, version: u16) -> Vec<Field> {
    let mut fields = Vec::new();
    each_field(value, version, Listing::Whole, &mut |path, value| {
        fields.push(Field { path: path.into(), value: value.to_string() });
    });
    fields
}

/// How much a list of fields says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listing {
    /// What is [`Shared`](super::Shared) is only its digest.
    Brief,
    Whole,
    /// Every value is spelled so that a [`Reader`](super::Reader) can take it.
    ToReadBack,
}

/// Shows `see` the path and the value of each field that this `version` of the rules has.
pub(crate) fn each_field(
    value: &impl State,
    version: u16,
    listing: Listing,
    see: &mut dyn FnMut(&str, &dyn Display),
) {
    value.visit(&mut Lister { path: String::new(), version, listing, see });
}

/// How many [`fields`] `value` has, without making them. Long text counts as several.
pub(crate) fn count_fields(value: &impl State) -> usize {
    let mut counter = Counter(0);
    value.visit(&mut counter);
    counter.0
}

/// The path of each part of `value` that is declared `[ignored]`.
pub(crate) fn ignored_paths(value: &impl State, version: u16) -> Vec<String> {
    let mut finder = IgnoredFinder { path: String::new(), version, found: Vec::new() };
    value.visit(&mut finder);
    finder.found
}

struct IgnoredFinder {
    path: String,
    version: u16,
    found: Vec<String>,
}

impl super::state::Sealed for IgnoredFinder {}

impl Visitor for IgnoredFinder {
    fn version(&self) -> u16 {
        self.version
    }

    fn leaf<const N: usize>(&mut self, _: [u8; N], _: impl Display) {}

    fn text(&mut self, _: &str) {}

    fn part(&mut self, key: Member, value: &impl State) {
        let outer = self.path.len();
        key.extend(&mut self.path);
        value.visit(self);
        self.path.truncate(outer);
    }

    fn ignored(&mut self, key: Member, _: &impl State) {
        let mut path = self.path.clone();
        key.extend(&mut path);
        self.found.push(path);
    }

    fn shared(&mut self, _: Digest, content: &impl State) {
        content.visit(self);
    }
}

struct Counter(usize);

impl super::state::Sealed for Counter {}

impl Visitor for Counter {
    #[inline(always)]
    fn leaf<const N: usize>(&mut self, _: [u8; N], _: impl Display) {
        self.0 += 1;
    }

    fn text(&mut self, text: &str) {
        self.0 += 1 + text.len() / 8;
    }
}

struct Lister<'a> {
    path: String,
    version: u16,
    listing: Listing,
    see: &'a mut dyn FnMut(&str, &dyn Display),
}

impl super::state::Sealed for Lister<'_> {}

impl Visitor for Lister<'_> {
    fn version(&self) -> u16 {
        self.version
    }

    fn leaf<const N: usize>(&mut self, bytes: [u8; N], shown: impl Display) {
        if self.listing != Listing::ToReadBack {
            return (self.see)(&self.path, &shown);
        }
        let hex = fmt::from_fn(|f| bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}")));
        (self.see)(&self.path, &format_args!("#{hex}"));
    }

    fn typed<const N: usize>(&mut self, kind: Leaf, _: [u8; N], shown: impl Display) {
        if kind == Leaf::Character && self.listing == Listing::ToReadBack {
            return self.text(&shown.to_string());
        }
        (self.see)(&self.path, &shown);
    }

    fn text(&mut self, text: &str) {
        (self.see)(&self.path, &format_args!("{text:?}"));
    }

    fn part(&mut self, key: Member, value: &impl State) {
        let outer = self.path.len();
        key.extend(&mut self.path);
        value.visit(self);
        self.path.truncate(outer);
    }

    fn shared(&mut self, digest: Digest, content: &impl State) {
        if self.listing == Listing::Brief { digest.visit(self) } else { content.visit(self) }
    }
}
