//! State in words.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::{self, Display};

use super::{Member, State, Visitor};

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
    let mut fields = Vec::new();
    each_field(value, &mut |path, value| {
        fields.push(Field { path: path.into(), value: value.to_string() });
    });
    fields
}

/// Shows `see` the path and the value of each of the [`fields`], without keeping them.
pub(crate) fn each_field(value: &impl State, see: &mut dyn FnMut(&str, &dyn Display)) {
    value.visit(&mut Lister { path: String::new(), see });
}

/// How many [`fields`] `value` has, without making them. Long text counts as several.
pub(crate) fn count_fields(value: &impl State) -> usize {
    let mut counter = Counter(0);
    value.visit(&mut counter);
    counter.0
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
    see: &'a mut dyn FnMut(&str, &dyn Display),
}

impl super::state::Sealed for Lister<'_> {}

impl Visitor for Lister<'_> {
    fn leaf<const N: usize>(&mut self, _: [u8; N], shown: impl Display) {
        (self.see)(&self.path, &shown);
    }

    fn text(&mut self, text: &str) {
        self.leaf([], format_args!("{text:?}"));
    }

    fn part(&mut self, key: Member, value: &impl State) {
        let outer = self.path.len();
        self.path += &match key {
            Member::Field(name) if outer == 0 => name.to_string(),
            Member::Field(name) => format!(".{name}"),
            Member::Index(index) => format!("[{index}]"),
        };
        value.visit(self);
        self.path.truncate(outer);
    }
}
