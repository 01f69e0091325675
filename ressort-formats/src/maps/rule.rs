//! What an editor's names mean.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec, vec::Vec};
use core::fmt::{self, Display};
use core::str::FromStr;

use ressort_core::sim::Tile;
use ressort_core::{Diagnostic, Excerpt};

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
        let symbol = to.parse().ok().filter(|symbol| Tile::SYMBOLS.contains(symbol));
        let word = TILE_WORDS.iter().find(|(word, _)| to.eq_ignore_ascii_case(word));
        let target = match to.split_once(':').map(|it| (it.0, it.1.trim())) {
            Some(("spawn", prefab)) => Target::Prefab(prefab.into()),
            Some(("key", key)) => Target::Key((key != "none").then(|| key.into())),
            Some(("room", "door")) => Target::Door,
            Some(("art", side @ ("front" | "behind"))) => Target::InFront(side == "front"),
            Some(("room" | "art", _)) => {
                return Err(Diagnostic::unknown(
                    "target",
                    to,
                    ["room:door", "art:front", "art:behind"],
                ));
            }
            _ => symbol
                .or(word.map(|it| it.1))
                .map_or_else(|| Target::Prefab(to.into()), Target::Tile),
        };
        Ok(Self { from: from.into(), to: target, is_kept: false, written: format!("{from}={to}") })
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
