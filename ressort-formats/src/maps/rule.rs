//! What an editor's names mean.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec, vec::Vec};
use core::fmt::{self, Display};
use core::str::FromStr;

use ressort_core::sim::Tile;
use ressort_core::{Diagnostic, Excerpt};

use crate::text::is_blank;

/// What a tile can be called in a rule.
const TILE_WORDS: [(&str, char); 7] = [
    ("solid", '#'),
    ("ledge", '='),
    ("ladder", 'H'),
    ("water", '~'),
    ("hazard", '^'),
    ("backdrop", ','),
    ("none", '.'),
];

/// Words that make a layer or a value something other than solid.
const TELLING_WORDS: [(&[&str], char); 4] = [
    (&["ladder", "vine", "climbable"], 'H'),
    (&["water"], '~'),
    (&["hazard", "lava", "spike", "lethal", "deadly"], '^'),
    (&["ledge", "oneway"], '='),
];

/// `FROM=TO`: a layer, a value or an object, and the tile or the prefab that it becomes.
/// `docs/maps.md` has the spellings. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(super) from: String,
    pub(super) to: Target,
    /// It is from a file that many levels share, so it need not name anything in this one.
    pub(super) is_kept: bool,
    written: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Tile(char),
    Prefab(String),
    /// A door to the object that it refers to.
    Door,
    /// Another key for a property, or none.
    Key(Option<String>),
    /// Whether a layer is drawn over the entities.
    InFront(bool),
}

/// How closely a rule names something. The closest rule holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Group,
    Layer,
    Name,
    NameInLayer,
}

impl FromStr for Rule {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        // The ledge's symbol is `=` too.
        let halves = text.strip_suffix("==").map(|from| (from, "=")).or(text.rsplit_once('='));
        let halves = halves.map(|(from, to)| (from.trim(), to.trim()));
        let Some((from, to)) = halves.filter(|(from, to)| !from.is_empty() && !to.is_empty())
        else {
            let fix = "write FROM=TO, as in Lava=hazard or Player=spartan";
            return Err(Diagnostic::new(format!("`{}` is no rule", Excerpt(text)), fix));
        };
        let (from, to) = (unquoted(from), unquoted(to));
        let is_symbol = |word: &str| word.parse().is_ok_and(|it: char| Tile::SYMBOLS.contains(&it));
        let word = TILE_WORDS.iter().find(|(word, _)| to.eq_ignore_ascii_case(word));
        let (kind, rest) = to
            .split_once(':')
            .map_or((String::new(), to), |it| (it.0.trim().to_lowercase(), it.1.trim()));
        let target = match (&*kind, &*rest.to_lowercase()) {
            ("spawn" | "key", "") => {
                return Err(Diagnostic::new(
                    format!("`{}` needs a name", Excerpt(to)),
                    "write it after the colon",
                ));
            }
            ("spawn", _) => Target::Prefab(rest.into()),
            ("key", "none") => Target::Key(None),
            ("key", _) => Target::Key(Some(rest.into())),
            ("room", "door") => Target::Door,
            ("art", side @ ("front" | "behind")) => Target::InFront(side == "front"),
            ("room" | "art", _) => {
                return Err(Diagnostic::unknown(
                    "target",
                    to,
                    ["room:door", "art:front", "art:behind"],
                ));
            }
            _ => to
                .chars()
                .next()
                .filter(|_| is_symbol(to))
                .or(word.map(|it| it.1))
                .map_or_else(|| Target::Prefab(to.into()), Target::Tile),
        };
        Ok(Self { from: from.into(), to: target, is_kept: false, written: format!("{from}={to}") })
    }
}

fn unquoted(text: &str) -> &str {
    let inner = text.strip_prefix(['"', '“']).and_then(|it| it.strip_suffix(['"', '”']));
    inner
        .filter(|it| !it.is_empty() && it.trim() == *it && !it.contains(['"', '“', '”', '=']))
        .unwrap_or(text)
}

impl Rule {
    /// The rule on a line of a file, which may end in a comment.
    pub(super) fn of_line(line: &str) -> Result<Self, Diagnostic> {
        let words = line.split(';').next().unwrap_or_default();
        // `#` is also a tile, where it is the first thing after the `=`.
        let is_comment = |&(at, _): &(usize, &str)| {
            words[..at].ends_with(is_blank)
                && words[..at].contains('=')
                && !words[..at].trim_end_matches(is_blank).trim_end_matches("==").ends_with('=')
        };
        let words = words.match_indices('#').find(is_comment).map_or(words, |it| &words[..it.0]);
        let rule: Self = words.trim_matches(is_blank).parse()?;

        let is_number = matches!(&rule.to, Target::Prefab(name) if name.parse::<u32>().is_ok());
        if rule.from.eq_ignore_ascii_case("tile") && is_number
            || rule.from.to_lowercase().starts_with("rules ")
        {
            return Err(Diagnostic::new(
                "this is no rule, but a key of `rules`",
                "make the first line `rules tile=32`",
            ));
        } else if rule.from.contains('=') {
            return Err(Diagnostic::new(
                "this line has more than one `=`",
                "put each rule on a line of its own, and an object's keys in the editor",
            ));
        }
        Ok(Self { is_kept: true, ..rule })
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// The rules, and which of them have named something so far.
pub(super) struct Matcher<'a> {
    rules: &'a [Rule],
    is_used: Vec<bool>,
    names: BTreeSet<&'a str>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(rules: &'a [Rule]) -> Self {
        Self { rules, is_used: vec![false; rules.len()], names: BTreeSet::new() }
    }

    /// What `read` makes of the closest rule that it takes, among those for these `names` in a `layer`.
    pub(super) fn find<T>(
        &mut self,
        layer: &'a [String],
        names: &'a [String],
        read: impl Fn(&'a Target) -> Option<T>,
    ) -> Option<T> {
        self.names.extend(layer.iter().chain(names).map(String::as_str));
        let fitting = self.rules.iter().zip(&mut self.is_used).filter_map(|(rule, is_used)| {
            let (target, fit) = (read(&rule.to)?, rule.fit(layer, names)?);
            *is_used = true;
            Some((fit, target))
        });
        fitting.max_by_key(|it| it.0).map(|it| it.1)
    }

    /// What a value or an object becomes.
    pub(super) fn target(
        &mut self,
        layer: &'a [String],
        names: &'a [String],
    ) -> Option<&'a Target> {
        self.find(layer, names, |it| {
            matches!(it, Target::Tile(_) | Target::Prefab(_) | Target::Door).then_some(it)
        })
    }

    pub(super) fn finish(self) -> Result<(), Diagnostic> {
        let Some((rule, _)) =
            self.rules.iter().zip(self.is_used).find(|(rule, is_used)| !is_used && !rule.is_kept)
        else {
            return Ok(());
        };
        let words = self.names.into_iter().filter(|name| name.parse::<i64>().is_err());
        Err(Diagnostic::unknown("layer, value or object", &rule.from, words))
    }
}

fn is_among(name: &str, names: &[String]) -> bool {
    fn folded(text: &str) -> impl Iterator<Item = char> {
        text.trim().chars().flat_map(char::to_lowercase)
    }
    names.iter().any(|known| folded(known).eq(folded(name)))
}

impl Rule {
    /// How it names what has these `names` in a `layer`, if it does.
    fn fit(&self, layer: &[String], names: &[String]) -> Option<Fit> {
        let is_both = |(at, _): (usize, &str)| {
            is_among(&self.from[..at], layer) && is_among(&self.from[at + 1..], names)
        };
        let fits = [
            (Fit::NameInLayer, self.from.match_indices(':').any(is_both)),
            (Fit::Name, is_among(&self.from, names)),
            (Fit::Layer, is_among(&self.from, layer.get(..1).unwrap_or_default())),
            (Fit::Group, is_among(&self.from, layer)),
        ];
        fits.into_iter().find_map(|(fit, holds)| holds.then_some(fit))
    }
}

/// The tile that a name such as `Ladders`, `deep_water` or `isLethal` suggests.
pub(super) fn suggested(name: &str) -> Option<char> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((letter.is_uppercase() && was_lower).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        was_lower = letter.is_lowercase();
    }
    let spaced = spaced.replace("one way", "oneway");
    let words: Vec<&str> =
        spaced.split(' ').map(|word| word.strip_suffix('s').unwrap_or(word)).collect();
    let told =
        TELLING_WORDS.iter().find(|(telling, _)| telling.iter().any(|word| words.contains(word)));
    told.map(|&(_, symbol)| symbol)
}
