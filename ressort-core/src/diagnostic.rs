//! What is wrong with a user's text, where, and how to fix it.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use textdistance::{Algorithm, Levenshtein};

use crate::math::{Reader, State, Visitor};

/// A position in a text file. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line, from 1.
    pub line: u32,
    /// The character on that line, from 1.
    pub column: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Where a value was read from, if it came from a file.
///
/// All origins are equal and none is digested, so a new comment changes no scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin(Option<Place>);

impl Origin {
    /// Its line and column, if it came from a file.
    pub const fn place(self) -> Option<Place> {
        self.0
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}

impl State for Origin {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn read(_: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Self(None))
    }
}

impl From<Place> for Origin {
    fn from(place: Place) -> Self {
        Self(Some(place))
    }
}

/// A refused input: the place, the problem, and the fix in the format's own words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Where the problem is. `None` for the input as a whole, or for one built in code.
    pub place: Option<Place>,
    /// What is wrong.
    pub problem: String,
    /// What to write instead.
    pub fix: String,
}

impl Diagnostic {
    /// A problem that has no place yet.
    pub fn new(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { place: None, problem: problem.into(), fix: fix.into() }
    }

    /// Points the problem at the place that a value was read from.
    #[must_use]
    pub fn at(self, origin: impl Into<Origin>) -> Self {
        Self { place: origin.into().0, ..self }
    }

    /// `word` is not one of the `known` names for `what`. The fix offers the closest one, or
    /// lists them.
    pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 24;
        let mut known: Vec<&str> = known.into_iter().collect();
        let fix = if let Some(closest) = closest(word, &known) {
            format!("did you mean `{}`?", Excerpt(closest))
        } else if known.is_empty() {
            format!("remove it: no {what} is known here")
        } else {
            known.sort_unstable();
            known.dedup();
            let listed = known.iter().take(MOST_LISTED).map(|name| format!("{}", Excerpt(name)));
            let more = if known.len() > MOST_LISTED { ", …" } else { "" };
            format!("use one of: {}{more}", listed.collect::<Vec<_>>().join(", "))
        };
        Self::new(format!("unknown {what} `{}`", Excerpt(word)), fix)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}; {}", self.problem, self.fix)
    }
}

/// A user's word as a message shows it: at most 40 characters, with control codes escaped.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt<'a>(pub &'a str);

impl Excerpt<'_> {
    const LENGTH: usize = 40;
}

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = self.0.chars();
        for character in characters.by_ref().take(Self::LENGTH) {
            if character.is_control() {
                write!(f, "{}", character.escape_default())?;
            } else {
                write!(f, "{character}")?;
            }
        }
        characters.next().map_or(Ok(()), |_| f.write_str("…"))
    }
}

/// The known name that `word` is most likely a slip for.
fn closest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let folded = |text: &str| -> Vec<char> {
        text.chars().take(Excerpt::LENGTH).flat_map(char::to_lowercase).collect()
    };
    let word = folded(word);
    let edits = |name: &str| Levenshtein::default().for_vec(&word, &folded(name)).val();
    let distances = known.iter().map(|&name| (edits(name), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= word.len().div_ceil(3) && distance < word.len().max(1)).then_some(name)
}

/// A rule that a drawing or a sound breaks, with the fix in the format's own words. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// One word for the rule, such as `canvas` or `legs`.
    pub rule: &'static str,
    /// What was measured, and where.
    pub detail: String,
    /// What to change.
    pub fix: String,
}

impl Problem {
    /// A broken rule.
    pub fn new(rule: &'static str, detail: String, fix: String) -> Self {
        Self { rule, detail, fix }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_closest_name_and_anything_else_gets_the_list() {
        let fix = |word| Diagnostic::unknown("key", word, ["gravity", "tile", "hp"]).fix;
        assert_eq!(fix("gravty"), "did you mean `gravity`?");
        assert_eq!(fix("TLIE"), "did you mean `tile`?");
        assert_eq!(fix("colour"), "use one of: gravity, hp, tile");
    }

    #[test]
    fn a_long_or_unprintable_word_is_tamed() {
        assert_eq!(format!("{}", Excerpt(&"é".repeat(99))), "é".repeat(40) + "…");
        assert_eq!(format!("{}", Excerpt("a\u{1b}b")), "a\\u{1b}b");
    }
}
