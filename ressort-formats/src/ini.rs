//! `.ini`: sections of `key = value` lines, for a [sheet](crate::directional) or a game's own catalog.
//!
//! ```
//! use ressort_formats::ini;
//!
//! let sections = ini::parse("[Actor wild boar]  ; a comment\nSpeed = 70\nparts: legs, body")?;
//! let boar = &sections[0];
//! boar.only(&["speed", "parts"])?;
//! assert_eq!((&*boar.kind.text, &*boar.name.text), ("actor", "wild boar"));
//! assert_eq!(boar.need("speed", "60")?.whole(0..=600)?, 70);
//! assert_eq!(boar.need("parts", "body")?.words().count(), 2);
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::{format, string::String, vec, vec::Vec};
use core::ops::RangeInclusive;

use ressort_core::art::Color;
use ressort_core::math::{Fx, Point, Size};
use ressort_core::sim::Word;
use ressort_core::{Diagnostic, Excerpt};

use crate::text::{Directive, Format, Item, Line, Value, check_length, hex, is_blank, lines};

const MOST_SECTIONS: usize = 4096;
/// The most keys in a section, and the most items in a value.
const MOST_PARTS: usize = 64;
/// In the whole file.
const MOST_ITEMS: usize = 1 << 18;
const MOST_LINE_BYTES: usize = 64 << 10;

/// `[kind name]`, and the lines under it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section<'a> {
    /// Its first word, in lower case. It is empty for lines that come before any section.
    pub kind: Word,
    /// The rest of its heading, which may be empty.
    pub name: Word,
    entries: Vec<(Word, Value<'a>)>,
}

/// What follows a key: items with commas between them. An item can have spaces in it, and in double
/// quotes it can have anything but those.
///
/// Each reader's error points at the value, and says what to write.
#[derive(Clone, Debug)]
pub struct Entry<'a>(Value<'a>);

/// Reads the sections of a file.
///
/// # Errors
/// At a line that is no heading, entry or comment, and at a key or a heading that is repeated.
pub fn parse(text: &str) -> Result<Vec<Section<'_>>, Diagnostic> {
    check_length(text.len() as u64)?;
    let (mut sections, mut items) = (Vec::<Section<'_>>::new(), 0);
    for line in lines(text).filter(|line| !line.is_silent(Directive::COMMENTS)).map(Line::trimmed) {
        let refuse = |problem: &str, fix: &str| Diagnostic::new(problem, fix).at(line.place);
        if line.text.len() > MOST_LINE_BYTES {
            return Err(refuse("this line is longer than 64 KiB", "shorten it"));
        } else if sections.len() > MOST_SECTIONS || items > MOST_ITEMS {
            return Err(refuse("the file has too many sections or values", "split it"));
        } else if line.text.starts_with('[') {
            let section = heading(line)?;
            if sections.iter().any(|it| (&it.kind, &it.name) == (&section.kind, &section.name)) {
                return Err(refuse("this section is given twice", "join the two, or rename one"));
            }
            sections.push(section);
            continue;
        } else if sections.is_empty() {
            if Format::of(line).is_some() && !is_entry(line) {
                return Err(Format::INI.not_this(line, ""));
            }
            let nameless = Word { text: String::new(), origin: line.place.into() };
            sections.push(Section { kind: nameless.clone(), name: nameless, entries: Vec::new() });
        }
        let (key, value) = entry(line)?;
        items += value.items().len();
        let Some(Section { entries, .. }) = sections.last_mut() else { continue };
        if entries.iter().any(|(earlier, _)| *earlier == key) {
            return Err(refuse(
                &format!("`{}` is given twice", Excerpt(&key.text)),
                "keep one of them",
            ));
        } else if entries.len() == MOST_PARTS {
            return Err(refuse("this section has too many keys", "keep to 64"));
        }
        entries.push((key, value));
    }
    Ok(sections)
}

fn word(line: Line<'_>, text: &str) -> Word {
    Word { text: text.trim_matches(is_blank).into(), origin: line.place.into() }
}

fn heading(line: Line<'_>) -> Result<Section<'_>, Diagnostic> {
    let closed = line.text.split_once(']');
    let Some((inside, _)) =
        closed.filter(|(_, rest)| line.skip_to(rest).is_silent(Directive::COMMENTS))
    else {
        return Err(Diagnostic::new("a heading is a line of its own", "write it as [kind name]")
            .at(line.place));
    };
    line.check_decoded(inside.len())?;
    let inside = inside[1..].trim_matches(is_blank);
    let (kind, name) = inside.split_once(is_blank).unwrap_or((inside, ""));
    Ok(Section {
        kind: word(line, &kind.to_lowercase()),
        name: word(line, name),
        entries: Vec::new(),
    })
}

/// Its key, and what follows the `=` or the `:`.
fn halves(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let (key, rest) = line.text.split_once(['=', ':'])?;
    let key = key.trim_end_matches(is_blank);
    (!key.is_empty() && !key.contains(is_blank)).then(|| (key, line.skip_to(rest).trimmed()))
}

fn is_entry(line: Line<'_>) -> bool {
    halves(line).is_some()
}

fn entry(line: Line<'_>) -> Result<(Word, Value<'_>), Diagnostic> {
    line.check_decoded(line.text.find(['=', ':']).unwrap_or(line.text.len()))?;
    let (key, mut rest) = halves(line).ok_or_else(|| {
        Diagnostic::new("this line is no entry", "write key = value, or start a comment with `;`")
            .at(line.place)
    })?;
    let mut items = Vec::new();
    loop {
        let (item, after) = item(rest)?;
        rest.check_decoded(rest.text.len() - after.text.len())?;
        // Between colours, a `#` starts no comment.
        let is_listed = starts_with_color(&item.text) && starts_with_color(after.text);
        items.push(item);
        let refuse = |problem, fix| Err(Diagnostic::new(problem, fix).at(after.place));
        match after.text.strip_prefix(',').or(is_listed.then_some(after.text)) {
            Some(more) if is_over(more.trim_start_matches(is_blank)) => break,
            Some(_) if items.len() == MOST_PARTS => {
                return refuse("this list is too long", "keep to 64 items");
            }
            Some(more) => rest = after.skip_to(more).trimmed(),
            None if after.is_silent(Directive::COMMENTS) => break,
            None => {
                return refuse(
                    "text follows the closing quote",
                    "move it inside, or put a comma before it",
                );
            }
        }
    }
    Ok((word(line, &key.to_lowercase()), Value::new(items)))
}

fn starts_with_color(text: &str) -> bool {
    let word =
        text.strip_prefix('#').and_then(|it| it.split(|it: char| !it.is_alphanumeric()).next());
    word.is_some_and(|digits| hex(digits, 6).is_some())
}

/// Whether nothing but a comment is left of a list.
fn is_over(rest: &str) -> bool {
    rest.is_empty()
        || rest.starts_with(';')
        || rest.strip_prefix('#').is_some_and(|it| it.starts_with(is_blank))
}

/// The item that `line` starts with, and the rest.
fn item(line: Line<'_>) -> Result<(Item<'_>, Line<'_>), Diagnostic> {
    let refuse = |problem, fix| Diagnostic::new(problem, fix).at(line.place);
    let quoted = line.text.strip_prefix(['"', '“']);
    let (text, rest) = match quoted {
        Some(inside) => inside
            .split_once(['"', '”'])
            .ok_or_else(|| refuse("this quote is never closed", "end the text with \""))?,
        None => {
            let mut pairs =
                line.text.char_indices().zip(core::iter::once('=').chain(line.text.chars()));
            let end =
                pairs.find(|&((_, it), before)| ",;".contains(it) || it == '#' && is_blank(before));
            let (text, rest) = line.text.split_at(end.map_or(line.text.len(), |((at, _), _)| at));
            (text.trim_end_matches(is_blank), rest)
        }
    };
    if text.is_empty() && quoted.is_none() {
        return Err(refuse("a value is missing", "write one here, or remove the key or the comma"));
    }
    Ok((
        Item { text: text.into(), is_quoted: quoted.is_some(), place: line.place },
        line.skip_to(rest).trimmed(),
    ))
}

impl<'a> Section<'a> {
    /// Checks that it has no key but these, which are in lower case.
    ///
    /// # Errors
    /// At the first other one, with the key that was probably meant.
    pub fn only(&self, keys: &[&str]) -> Result<(), Diagnostic> {
        match self.entries.iter().find(|(key, _)| !keys.contains(&&*key.text)) {
            Some((key, _)) => {
                Err(Diagnostic::unknown("key", &key.text, keys.iter().copied()).at(key.origin))
            }
            None => Ok(()),
        }
    }

    /// The entry with this key.
    pub fn get(&self, key: &'static str) -> Option<Entry<'a>> {
        let (_, value) = self.entries.iter().find(|(given, _)| given.text == key)?;
        Some(Entry(value.clone().called(key)))
    }

    /// The entry of a key that must be there. `example` shows a value.
    ///
    /// # Errors
    /// If it is not.
    pub fn need(&self, key: &'static str, example: &str) -> Result<Entry<'a>, Diagnostic> {
        self.get(key).ok_or_else(|| {
            self.refuse(format!("this section needs `{key}`"), format!("add {key} = {example}"))
        })
    }

    /// What `read` makes of the entry with this key, if there is one.
    ///
    /// # Errors
    /// If `read` refuses it.
    pub fn read<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(&Entry<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// Its `version`, which is 1 if it has none.
    ///
    /// # Errors
    /// If that is past the `newest` that the caller reads.
    pub fn version(&self, newest: u32) -> Result<u32, Diagnostic> {
        let Some(Entry(value)) = self.get("version") else { return Ok(1) };
        let version = value.whole(1..=u32::MAX)?;
        let checked = Format::INI.up_to(newest).check_version(version);
        checked.map(|()| version).map_err(|error| value.refuse(error.problem, error.fix))
    }

    /// An error that points at its heading.
    pub fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        Diagnostic::new(problem, fix).at(self.kind.origin)
    }
}

#[allow(clippy::missing_errors_doc)]
impl<'a> Entry<'a> {
    /// Itself, or its items if the whole of a list is in one pair of quotes, as some writers put it.
    fn list(&self) -> Value<'a> {
        let [Item { text, is_quoted: true, place }] = self.0.items() else { return self.0.clone() };
        let item = |text: &str| Item {
            text: String::from(text.trim_matches(is_blank)).into(),
            is_quoted: false,
            place: *place,
        };
        self.0.with(text.splitn(MOST_PARTS, ',').map(item).collect())
    }

    /// Each item as an entry of its own.
    pub fn each(&self) -> impl ExactSizeIterator<Item = Entry<'a>> + use<'a> {
        let list = self.list();
        Vec::from_iter(list.items().iter().map(|item| Entry(list.with(vec![item.clone()]))))
            .into_iter()
    }

    /// Each item as it is written.
    pub fn words(&self) -> impl ExactSizeIterator<Item = Word> {
        Vec::from_iter(self.list().items().iter().map(Item::word)).into_iter()
    }

    /// Its one item as it is written.
    pub fn word(&self) -> Result<Word, Diagnostic> {
        self.0.word()
    }

    /// The one of `choices` that it names, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        self.0.choice(choices)
    }

    /// `yes`, `true` or `1`; or `no`, `false` or `0`.
    pub fn flag(&self) -> Result<bool, Diagnostic> {
        self.0.flag()
    }

    /// A whole number.
    pub fn whole(&self, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        self.0.whole(range)
    }

    /// A decimal number.
    pub fn number(&self, range: RangeInclusive<Fx>) -> Result<Fx, Diagnostic> {
        self.0.number(range)
    }

    /// `12,40`.
    pub fn point(&self) -> Result<Point, Diagnostic> {
        self.list().point()
    }

    /// `24x32`, `24 × 32` or `24,32`, up to `most`.
    pub fn size(&self, most: Size) -> Result<Size, Diagnostic> {
        let sides: Vec<String> =
            self.list().items().iter().map(|item| item.text.replace(is_blank, "")).collect();
        self.0.with(vec![Item { text: sides.join("x").into(), ..self.0.items()[0] }]).size(most)
    }

    /// `255,200,80` or `#ffc850`.
    pub fn color(&self) -> Result<Color, Diagnostic> {
        self.list().color()
    }

    /// `#ffc850, #203040`, or three numbers for each.
    pub fn colors(&self) -> Result<Vec<Color>, Diagnostic> {
        let list = self.list();
        let (mut rest, mut colors) = (list.items(), Vec::new());
        while let [first, ..] = rest {
            let count = if first.text.starts_with('#') { 1 } else { rest.len().min(3) };
            colors.push(list.with(rest[..count].to_vec()).color()?);
            rest = &rest[count..];
        }
        Ok(colors)
    }

    /// An error that points at it.
    pub fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        self.0.refuse(problem, fix)
    }
}
