//! A state in words that read back.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::State;
use super::fields::{Listing, each_field};
use crate::{Diagnostic, Origin};

/// Every value of a state with its path, in order, as a save holds them.
///
/// A path is kept only as far as it differs from the one before, so it takes about what its text does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values {
    /// The end of each path, and then its value.
    text: String,
    entries: Vec<Entry>,
    last_path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    /// How much of the path before it starts with, and how much it adds.
    kept: u16,
    added: u16,
    end: u32,
    origin: Origin,
}

impl Values {
    const LONGEST_PATH: usize = 1024;
    const MOST: usize = 1 << 22;
    const MOST_BYTES: usize = 128 << 20;

    pub(crate) fn of(state: &impl State, version: u16) -> Result<Self, Diagnostic> {
        let (mut values, mut result) = (Self::default(), Ok(()));
        each_field(state, version, Listing::ToReadBack, &mut |path, value| {
            if result.is_ok() {
                result = values.push(path, &value.to_string(), Origin::default());
            }
        });
        result.map(|()| values)
    }

    /// Adds one.
    ///
    /// # Errors
    /// Past 4,194,304 values or 128 MiB, or for a path of over 1,024 bytes.
    pub fn push(&mut self, path: &str, value: &str, origin: Origin) -> Result<(), Diagnostic> {
        if path.len() > Self::LONGEST_PATH
            || self.entries.len() == Self::MOST
            || self.text.len() + value.len() > Self::MOST_BYTES
        {
            let fix = "keep to 4,194,304 values and 128 MiB, with paths of up to 1,024 bytes";
            return Err(Diagnostic::new("the state is too large for a save", fix).at(origin));
        }
        let same = path.bytes().zip(self.last_path.bytes()).take_while(|(a, b)| a == b).count();
        let kept = path.floor_char_boundary(same);
        self.text.extend([&path[kept..], value]);
        let (added, end) = ((path.len() - kept) as u16, self.text.len() as u32);
        self.entries.push(Entry { kept: kept as u16, added, end, origin });
        path.clone_into(&mut self.last_path);
        Ok(())
    }

    /// Shows `see` each path and its value.
    pub fn each(&self, mut see: impl FnMut(&str, &str)) {
        let mut cursor = Cursor::new(self);
        while let Some(value) = cursor.value {
            see(&cursor.path, value);
            cursor.advance();
        }
    }

    pub(super) fn count(&self) -> usize {
        self.entries.len()
    }
}

/// One of some [`Values`], or their end.
#[derive(Clone, Debug)]
pub(super) struct Cursor<'a> {
    rest: &'a [Entry],
    text: &'a str,
    start: usize,
    pub(super) path: String,
    pub(super) value: Option<&'a str>,
    /// At the end, it is that of the last.
    pub(super) origin: Origin,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(values: &'a Values) -> Self {
        let (rest, text, origin) = (&values.entries[..], &values.text, Origin::default());
        let mut cursor = Self { rest, text, start: 0, path: String::new(), value: None, origin };
        cursor.advance();
        cursor
    }

    pub(super) fn advance(&mut self) {
        self.value = self.rest.split_off_first().map(|entry| {
            let (added, value) =
                self.text[self.start..entry.end as usize].split_at(entry.added.into());
            self.path.replace_range(usize::from(entry.kept).., added);
            (self.start, self.origin) = (entry.end as usize, entry.origin);
            value
        });
    }

    /// Whether it is at `path`, or at a part of that.
    pub(super) fn is_within(&self, path: &str) -> bool {
        let rest = self.value.and(self.path.strip_prefix(path));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }
}
