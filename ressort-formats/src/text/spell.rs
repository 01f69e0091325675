//! Writing directives.

use alloc::string::String;
use core::fmt::{self, Display, Write};

use super::Format;
use super::lexer::ends_bare_item;
use super::value::is_decimal;

/// Text as an item: bare where that reads back as the same text, and otherwise in quotes.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let special = |c: char| ends_bare_item(c) || c == '#' || c.is_control();
        if !self.0.is_empty() && !self.0.contains(special) && !is_decimal(self.0) {
            return f.write_str(self.0);
        }
        f.write_char('"')?;
        self.0.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            '\n' => f.write_str("\\n"),
            '\r' => f.write_str("\\r"),
            _ => f.write_char(character),
        })?;
        f.write_char('"')
    }
}

/// What `value` is called among `names`.
pub(crate) fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|(_, named)| *named == value).map_or("", |&(name, _)| name)
}

/// Builds a file, one directive at a time.
#[derive(Default)]
pub(crate) struct Writer(String);

impl Writer {
    pub(crate) fn put(&mut self, text: impl Display) -> &mut Self {
        // Writing to a `String` cannot fail.
        let _ = write!(self.0, "{text}");
        self
    }

    /// Starts a new line.
    pub(crate) fn line(&mut self, start: impl Display) -> &mut Self {
        self.end_line().put(start)
    }

    pub(crate) fn word(&mut self, word: impl Display) -> &mut Self {
        self.put(' ').put(word)
    }

    pub(crate) fn pair(&mut self, key: impl Display, value: impl Display) -> &mut Self {
        self.word(key).put('=').put(value)
    }

    pub(crate) fn version(&mut self, format: Format) -> &mut Self {
        self.pair("version", format.version)
    }

    pub(crate) fn flag(&mut self, key: &str, value: bool) -> &mut Self {
        self.pair(key, if value { "yes" } else { "no" })
    }

    /// A pair, if there is a value.
    pub(crate) fn maybe(&mut self, key: &str, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.pair(key, value),
            None => self,
        }
    }

    /// A pair, unless the value is the one that a reader assumes.
    pub(crate) fn unless<T: Display + PartialEq>(
        &mut self,
        key: &str,
        value: T,
        usual: T,
    ) -> &mut Self {
        self.maybe(key, Some(value).filter(|value| *value != usual))
    }

    /// A pair whose value is a list. An empty list is `none`.
    pub(crate) fn list(
        &mut self,
        key: impl Display,
        items: impl IntoIterator<Item = impl Display>,
    ) -> &mut Self {
        let mut items = items.into_iter();
        match items.next() {
            Some(first) => {
                items.fold(self.pair(key, first), |writer, item| writer.put(',').put(item))
            }
            None => self.pair(key, "none"),
        }
    }

    fn end_line(&mut self) -> &mut Self {
        if self.0.is_empty() || self.0.ends_with('\n') { self } else { self.put('\n') }
    }

    pub(crate) fn finish(mut self) -> String {
        self.end_line();
        self.0
    }
}
