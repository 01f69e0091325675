//! One line of a file: a keyword, words, then `key=value` pairs.

use alloc::collections::VecDeque;
use alloc::{format, string::String, vec, vec::Vec};

use ressort_core::{Diagnostic, Excerpt, Place};

use super::lexer::Lexer;
use super::{Item, Line, Value};

/// A parsed line. A reader takes its words and keys, and then checks that none is left.
#[derive(Debug)]
pub(crate) struct Directive<'a> {
    /// In lower case, as the keys are.
    pub(crate) keyword: String,
    pub(crate) place: Place,
    words: VecDeque<Value<'a>>,
    pairs: Vec<(Item<'a>, Value<'a>)>,
}

impl<'a> Directive<'a> {
    /// What starts a comment where a directive could stand.
    pub(crate) const COMMENTS: &'static [char] = &[';', '#'];
    /// Directives whose first word is any one character, even `#` or `=`.
    const WITH_SYMBOL: [&'static str; 5] = ["legend", "place", "zone", "tile", "edges"];

    /// Reads the next line that is neither blank nor a comment.
    pub(crate) fn next(
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<Option<Self>, Diagnostic> {
        lines.find(|line| !line.is_silent(Self::COMMENTS)).map(Self::parse).transpose()
    }

    pub(crate) fn parse(line: Line<'a>) -> Result<Self, Diagnostic> {
        let mut lexer = Lexer::new(line)?;
        let Item { text, place, .. } = lexer.item()?;
        let mut directive =
            Self { keyword: text.to_lowercase(), place, words: VecDeque::new(), pairs: Vec::new() };
        if Self::WITH_SYMBOL.contains(&directive.keyword.as_str()) {
            directive.words.extend(lexer.symbol().map(|symbol| Value::new(vec![symbol])));
        }
        let is_color = matches!(directive.keyword.as_str(), "color" | "colour");
        for (key, value) in lexer.parts(if is_color { 2 } else { 0 })? {
            let Some(key) = key else {
                if !directive.pairs.is_empty() {
                    return Err(stray(
                        &value,
                        "write key=value, with double quotes around a value that has spaces",
                    ));
                }
                directive.words.push_back(value);
                continue;
            };
            let key = Item { text: key.text.to_lowercase().into(), ..key };
            if directive.pairs.iter().any(|(earlier, _)| earlier.text == key.text) {
                return Err(key.refuse(
                    format!("`{}` is given twice", Excerpt(&key.text)),
                    "keep one of them",
                ));
            }
            directive.pairs.push((key, value));
        }
        Ok(directive)
    }

    pub(crate) fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        Diagnostic::new(problem, fix).at(self.place)
    }

    /// The error for a keyword that is not one of `known`.
    pub(crate) fn unknown(&self, known: &[&str]) -> Diagnostic {
        Diagnostic::unknown("keyword", &self.keyword, known.iter().copied()).at(self.place)
    }

    /// Puts this directive's one word in `target`, as `read` understands it. It may be given once.
    pub(crate) fn once<T>(
        mut self,
        target: &mut Option<T>,
        usage: &'static str,
        read: impl FnOnce(&Value<'a>) -> Result<T, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if target.is_some() {
            return Err(
                self.refuse(format!("`{}` is given twice", self.keyword), "keep one of them")
            );
        }
        *target = Some(read(
            &self.word("value", usage)?.called(usage.split(' ').next().unwrap_or(usage)),
        )?);
        self.only(&[])
    }

    /// How many words, keys and items it has left.
    pub(crate) fn size(&self) -> usize {
        let values = self.words.iter().chain(self.pairs.iter().map(|(_, value)| value));
        self.pairs.len() + values.map(|value| value.items().len()).sum::<usize>()
    }

    /// The next word, if there is one.
    pub(crate) fn next_word(&mut self, what: &'static str) -> Option<Value<'a>> {
        self.words.pop_front().map(|word| word.called(what))
    }

    /// The next word. `usage` shows the whole directive.
    pub(crate) fn word(
        &mut self,
        what: &'static str,
        usage: &str,
    ) -> Result<Value<'a>, Diagnostic> {
        let word = self.next_word(what);
        word.ok_or_else(|| {
            self.refuse(
                format!("`{}` needs a {what}", self.keyword),
                format!("write it as `{usage}`"),
            )
        })
    }

    pub(crate) fn take(&mut self, key: &'static str) -> Option<Value<'a>> {
        let found = self.pairs.iter().position(|(given, _)| given.text == key)?;
        Some(self.pairs.remove(found).1.called(key))
    }

    /// The value of a key that must be there. `example` shows one.
    pub(crate) fn need(
        &mut self,
        key: &'static str,
        example: &str,
    ) -> Result<Value<'a>, Diagnostic> {
        let value = self.take(key);
        value.ok_or_else(|| {
            self.refuse(format!("`{}` needs `{key}`", self.keyword), format!("add {key}={example}"))
        })
    }

    /// The value of `key` as `read` understands it, if the key is there.
    pub(crate) fn read<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Value<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.take(key).as_ref().map(read).transpose()
    }

    /// Puts the value of `key` in `target`, if the key is there.
    pub(crate) fn set<T>(
        &mut self,
        key: &'static str,
        target: &mut T,
        read: impl FnOnce(&Value<'a>) -> Result<T, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if let Some(value) = self.read(key, read)? {
            *target = value;
        }
        Ok(())
    }

    /// Checks that no word is left, and no key but these. Call it before taking the keys, so that a
    /// misspelt key is reported as that and not as a missing one.
    pub(crate) fn only(&self, keys: &[&str]) -> Result<(), Diagnostic> {
        self.no_more_words()?;
        match self.pairs.iter().find(|(key, _)| !keys.contains(&&*key.text)) {
            Some((key, _)) => {
                Err(Diagnostic::unknown("key", &key.text, keys.iter().copied()).at(key.place))
            }
            None => Ok(()),
        }
    }

    fn no_more_words(&self) -> Result<(), Diagnostic> {
        self.words
            .front()
            .map_or(Ok(()), |word| Err(stray(word, "write it as key=value, or remove it")))
    }

    /// The pairs that nobody has taken.
    pub(crate) fn into_pairs(self) -> Result<Vec<(Item<'a>, Value<'a>)>, Diagnostic> {
        self.no_more_words().map(|()| self.pairs)
    }
}

fn stray(word: &Value<'_>, fix: &str) -> Diagnostic {
    word.refuse(format!("unexpected `{}`", Excerpt(&word.items()[0].text)), fix)
}
