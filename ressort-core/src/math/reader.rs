//! Reading state back, from words or from bytes.

use alloc::{format, string::String, vec::Vec};
use core::any::Any;

use super::schema::{Leaf, Variant, in_tag_order};
use super::values::Cursor;
use super::{Member, State, Values, compact};
use crate::{Diagnostic, Excerpt, Origin};

const DEEPEST: u16 = 200;
const RESTORE: &str = "use the save as it was written";

/// Hands [`State::read`] what a [`Visitor`](super::Visitor) was shown, in the same order.
#[derive(Debug)]
pub struct Reader<'a> {
    /// Where the words are, if it reads words, and the path of what is being read.
    words: Option<(Cursor<'a>, String)>,
    bytes: &'a [u8],
    version: u16,
    /// Whatever a value refers to and does not hold.
    pub(crate) context: &'a dyn Any,
    /// Of the value that was taken last.
    origin: Origin,
    depth: u16,
    /// A list of nothing takes no input, so this is what bounds the work.
    parts_left: usize,
    /// It passes over words that are not asked for, and reads zeroes for those that are missing.
    pub(crate) is_loose: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn of_bytes(bytes: &'a [u8], version: u16, context: &'a dyn Any) -> Self {
        let (origin, parts_left) = (Origin::default(), Self::most_parts(bytes.len()));
        Self { words: None, bytes, version, context, origin, depth: 0, parts_left, is_loose: false }
    }

    pub(crate) fn of_values(values: &'a Values, version: u16, context: &'a dyn Any) -> Self {
        let words = Some((Cursor::new(values), String::new()));
        Self {
            words,
            parts_left: Self::most_parts(values.count()),
            ..Self::of_bytes(&[], version, context)
        }
    }

    fn most_parts(leaves: usize) -> usize {
        leaves.saturating_mul(16).saturating_add(1 << 18)
    }

    /// Reads a value that must be all there is.
    pub(crate) fn whole<T: State>(mut self) -> Result<T, Diagnostic> {
        let value = T::read(&mut self)?;
        match &self.words {
            _ if self.is_loose => Ok(value),
            Some((next, _)) if next.value.is_some() => Err(self.has_no_such(next)),
            _ if !self.bytes.is_empty() => Err(self.refuse("more follows the state", RESTORE)),
            _ => Ok(value),
        }
    }

    /// An error at the value that was read last.
    #[cold]
    pub fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        Diagnostic::new(problem, fix).at(self.origin)
    }

    /// A named part.
    ///
    /// # Errors
    /// If that is not what comes next. The other methods fail in the same way.
    #[inline(always)]
    pub fn part<T: State>(&mut self, key: Member) -> Result<T, Diagnostic> {
        let outer = self.enter(key)?;
        let value = T::read(self);
        self.leave(outer);
        value
    }

    /// The items of a list.
    pub fn items<T: State>(&mut self, count: u32) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::with_capacity(self.bytes.len().min(count as usize));
        for index in 0..count {
            items.push(self.part(Member::Index(index))?);
        }
        Ok(items)
    }

    /// The bytes of a leaf.
    pub fn leaf<const N: usize>(&mut self) -> Result<[u8; N], Diagnostic> {
        let from_hex = |words: &str| {
            let digits = words.strip_prefix('#').filter(|it| it.len() == 2 * N)?;
            let byte = |at: usize| u8::from_str_radix(digits.get(2 * at..2 * at + 2)?, 16).ok();
            (0..N).map(byte).collect::<Option<Vec<u8>>>()?.try_into().ok()
        };
        let bytes = match self.next_words()? {
            Some(words) => from_hex(words),
            None => self.bytes.split_off(..N).and_then(|it| it.try_into().ok()),
        };
        bytes.ok_or_else(|| self.cannot_be())
    }

    /// A string.
    pub fn text(&mut self) -> Result<String, Diagnostic> {
        let text = match self.next_words()? {
            Some(words) => unquoted(words),
            None => {
                let length = u32::read(self)? as usize;
                self.bytes.split_off(..length).and_then(|it| String::from_utf8(it.into()).ok())
            }
        };
        text.ok_or_else(|| self.cannot_be())
    }

    #[doc(hidden)]
    pub fn version(&self) -> u16 {
        self.version
    }

    #[doc(hidden)]
    pub fn variant(&mut self, variants: &[Variant]) -> Result<&'static str, Diagnostic> {
        let version = self.version;
        let Some(words) = self.next_words()? else {
            let at = |tag| in_tag_order(variants, version).nth(tag as usize);
            return self.typed(Leaf::Variant, 1, at, |_| None).map(|it| variants[it].0);
        };
        variants.iter().map(|it| it.0).find(|&name| name == words).ok_or_else(|| {
            let problem = format!("`{}` has no variant `{}`", self.path(), Excerpt(words));
            self.refuse(problem, format!("put it back with `[removed after {version}]` behind it"))
        })
    }

    pub(crate) fn optional<T: State>(&mut self, key: Member) -> Result<Option<T>, Diagnostic> {
        let outer = self.enter(key)?;
        let is_there = match &self.words {
            Some((next, path)) => next.is_within(path),
            None => bool::read(self)?,
        };
        let value = is_there.then(|| T::read(self)).transpose();
        self.leave(outer);
        value
    }

    #[inline]
    pub(crate) fn typed<T>(
        &mut self,
        kind: Leaf,
        width: usize,
        from_bits: impl FnOnce(u64) -> Option<T>,
        from_words: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Diagnostic> {
        let value = match self.next_words()? {
            Some(words) => from_words(words),
            None => compact::take(&mut self.bytes, kind, width).and_then(from_bits),
        };
        value.ok_or_else(|| self.cannot_be())
    }

    /// Goes into a part, and returns how long the path was.
    #[inline]
    fn enter(&mut self, key: Member) -> Result<usize, Diagnostic> {
        if self.depth == DEEPEST || self.parts_left == 0 {
            return Err(self.refuse("the state has too many parts, or is too deep", RESTORE));
        }
        (self.depth, self.parts_left) = (self.depth + 1, self.parts_left - 1);
        Ok(self.words.as_mut().map_or(0, |(_, path)| {
            let outer = path.len();
            key.extend(path);
            outer
        }))
    }

    #[inline]
    fn leave(&mut self, outer: usize) {
        self.depth -= 1;
        self.words.iter_mut().for_each(|(_, path)| path.truncate(outer));
    }

    fn path(&self) -> &str {
        self.words.as_ref().map_or("the state", |(_, path)| path)
    }

    /// The value at the path that is being read, or `None` if it reads bytes.
    #[inline]
    fn next_words(&mut self) -> Result<Option<&'a str>, Diagnostic> {
        if self.words.is_some() { self.find_words() } else { Ok(None) }
    }

    fn find_words(&mut self) -> Result<Option<&'a str>, Diagnostic> {
        let Some((next, path)) = &mut self.words else { return Ok(None) };
        if let Some(value) = next.value.filter(|_| next.path == *path) {
            self.origin = next.origin;
            next.advance();
            return Ok(Some(value));
        }
        let (here, mut later) = (next.clone(), next.clone());
        while later.value.is_some() && later.path != *path {
            later.advance();
        }
        if self.is_loose && later.value.is_some() {
            *next = later;
            return self.find_words();
        } else if self.is_loose {
            self.bytes = &[0; 64];
            return Ok(None);
        } else if later.value.is_some() {
            return Err(self.has_no_such(&here));
        }
        let next = self.version.saturating_add(1);
        let fix = format!("if the game has gained that, declare it `[added in {next}]`");
        Err(Diagnostic::new(format!("the save has no `{}`", self.path()), fix).at(here.origin))
    }

    fn has_no_such(&self, next: &Cursor<'_>) -> Diagnostic {
        let problem = format!("this build has no `{}` here", Excerpt(&next.path));
        let fix = format!("put that field back, with `[removed after {}]` behind it", self.version);
        Diagnostic::new(problem, fix).at(next.origin)
    }

    #[cold]
    fn cannot_be(&self) -> Diagnostic {
        let fix = "if its type has changed, keep the old field and add a new one";
        self.refuse(format!("`{}` cannot have this value", self.path()), fix)
    }
}

/// The text that `{:?}` printed as `words`.
pub(super) fn unquoted(words: &str) -> Option<String> {
    let (mut rest, mut text) = (words.strip_prefix('"')?.strip_suffix('"')?, String::new());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (mark, after) = escaped.split_at_checked(1)?;
        let character;
        (character, rest) = match mark {
            "u" => {
                let (digits, after) = after.strip_prefix('{')?.split_once('}')?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, after)
            }
            "n" => ('\n', after),
            "r" => ('\r', after),
            "t" => ('\t', after),
            "0" => ('\0', after),
            _ => (mark.parse().ok()?, after),
        };
        text.push_str(plain);
        text.push(character);
    }
    Some(text + rest)
}
