//! The grammar of a directive.
//!
//! ```text
//! directive = keyword { value | key "=" value } [ comment ]
//! value     = item { "," item }
//! item      = bare | quoted
//! ```
//!
//! Blanks may stand between any two parts.

use alloc::borrow::Cow;
use alloc::{format, string::String, vec, vec::Vec};

use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{cut, eof, recognize, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use ressort_core::{Diagnostic, Excerpt};

use super::decode::UNDECODED;
use super::value::is_decimal;
use super::{Item, Line, Value};

const MOST_LINE_BYTES: usize = 64 << 10;
/// The most keys in a directive, and the most items in a value.
const MOST_PARTS: usize = 64;
/// Straight quotes, and the curly ones that word processors turn them into.
const OPENING_QUOTES: &str = "\"“";

/// Spaces of every kind, and the invisible characters that editors leave among them.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

pub(super) fn ends_bare_item(character: char) -> bool {
    is_blank(character) || ",=;".contains(character) || OPENING_QUOTES.contains(character)
}

pub(crate) fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(is_blank).parse(input)
}

fn bare(input: &str) -> IResult<&str, Cow<'_, str>> {
    let (_, word) = take_till1(ends_bare_item).parse(input)?;
    // `room#2` is a name, but nothing else can follow a number.
    let word =
        word.split_once('#').map(|(number, _)| number).filter(|n| is_decimal(n)).unwrap_or(word);
    Ok((&input[word.len()..], word.into()))
}

fn quoted(input: &str) -> IResult<&str, Cow<'_, str>> {
    let (inside, opening) = one_of(OPENING_QUOTES).parse(input)?;
    let closing = if opening == '"' { '"' } else { '”' };
    let escaped = alt((recognize(one_of("\"\\")), value("\n", char('n')), value("\r", char('r'))));
    let piece =
        alt((take_till1(|c| c == closing || c == '\\'), preceded(char('\\'), cut(escaped))));
    let text = fold_many0(piece, String::new, |text, piece| text + piece);
    (text, cut(char(closing))).map(|(text, _)| text.into()).parse(inside)
}

fn mark(input: &str, mark: char) -> Option<&str> {
    delimited(blanks, char(mark), blanks).parse(input).ok().map(|(rest, _)| rest)
}

fn at_end(input: &str) -> bool {
    preceded(blanks, alt((eof, recognize(one_of(";#"))))).parse(input).is_ok()
}

/// A key and its value, or just a value.
pub(super) type Part<'a> = (Option<Item<'a>>, Value<'a>);

/// Reads along a line, keeping count of the column.
pub(super) struct Lexer<'a>(Line<'a>);

impl<'a> Lexer<'a> {
    pub(super) fn new(line: Line<'a>) -> Result<Self, Diagnostic> {
        if line.text.len() > MOST_LINE_BYTES {
            return Err(
                Diagnostic::new("this line is longer than 64 KiB", "shorten it").at(line.place)
            );
        }
        Ok(Self(line.trimmed()))
    }

    fn skip_to(&mut self, rest: &'a str) {
        self.0 = self.0.skip_to(rest).trimmed();
    }

    fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        Diagnostic::new(problem, fix).at(self.0.place)
    }

    pub(super) fn item(&mut self) -> Result<Item<'a>, Diagnostic> {
        let Line { text: input, place, .. } = self.0;
        let is_quoted = input.starts_with(|c| OPENING_QUOTES.contains(c));
        match alt((quoted, bare)).parse(input) {
            Ok((rest, text)) => {
                self.0.check_decoded(input.len() - rest.len())?;
                self.skip_to(rest);
                Ok(Item { text, is_quoted, place })
            }
            Err(nom::Err::Failure(error)) if !error.input.is_empty() => {
                let backslash = self.0.skip_to(&input[input.len() - error.input.len() - 1..]);
                let fix = r#"the escapes are \", \\, \n and \r; write a backslash as \\"#;
                Err(Diagnostic::new("unknown escape", fix).at(backslash.place))
            }
            Err(_) if is_quoted => {
                Err(self.refuse("this quote is never closed", "end the text with \""))
            }
            Err(_) => Err(match input.chars().next().filter(|&stray| stray != ';') {
                Some(stray) => self.refuse(
                    format!("unexpected `{stray}`"),
                    "remove it, or put the text in double quotes",
                ),
                None => {
                    self.refuse("a value is missing", "write one here, or remove the `,` before it")
                }
            }),
        }
    }

    /// A lone character of any kind, as a legend names its tile, if that is what comes next.
    pub(super) fn symbol(&mut self) -> Option<Item<'a>> {
        let lone = recognize(anychar::<_, ()>).parse(self.0.text).ok();
        let (rest, text) = lone.filter(|&(rest, text)| {
            ![";", UNDECODED].contains(&text) && rest.chars().next().is_none_or(is_blank)
        })?;
        let item = Item { text: text.into(), is_quoted: false, place: self.0.place };
        self.skip_to(rest);
        Some(item)
    }

    #[cfg(feature = "frontend")]
    pub(super) fn is_done(&self) -> bool {
        self.0.text.is_empty()
    }

    pub(super) fn value(&mut self) -> Result<Vec<Item<'a>>, Diagnostic> {
        let mut items = vec![self.item()?];
        while let Some(rest) = mark(self.0.text, ',') {
            self.skip_to(rest);
            items.push(self.item()?);
            if items.len() > MOST_PARTS {
                return Err(
                    self.refuse("this list is too long", format!("keep to {MOST_PARTS} items"))
                );
            }
        }
        Ok(items)
    }

    /// Everything up to the end of the line or its comment. The directive has at least
    /// `least_words` words.
    pub(super) fn parts(&mut self, least_words: usize) -> Result<Vec<Part<'a>>, Diagnostic> {
        let (mut parts, mut keys) = (Vec::new(), 0);
        // A colour such as `#0c0a14` is no comment where a word is still to come.
        while !at_end(self.0.text) || parts.len() < least_words && self.0.text.starts_with('#') {
            let mut items = self.value()?;
            let Some(rest) = mark(self.0.text, '=') else {
                parts.push((None, Value::new(items)));
                continue;
            };
            let key = items.remove(0);
            let name = Excerpt(&key.text);
            if !items.is_empty() {
                return Err(
                    key.refuse("a key cannot be a list", "put spaces between keys, not commas")
                );
            }
            let missing = || {
                key.refuse(
                    format!("`{name}` has no value"),
                    format!("write {name}=…, or remove it"),
                )
            };
            self.skip_to(rest);
            if rest.is_empty() || rest.starts_with(';') {
                return Err(missing());
            }
            let items = self.value()?;
            if mark(self.0.text, '=').is_some() {
                let next_key = &items[items.len() - 1];
                let stray_comma = || {
                    next_key
                        .refuse("a comma stands before this key", "put only spaces between keys")
                };
                return Err(if items.len() > 1 { stray_comma() } else { missing() });
            }
            keys += 1;
            if keys > MOST_PARTS {
                return Err(
                    key.refuse("this line has too many keys", format!("keep to {MOST_PARTS}"))
                );
            }
            parts.push((Some(key), Value::new(items)));
        }
        Ok(parts)
    }
}
