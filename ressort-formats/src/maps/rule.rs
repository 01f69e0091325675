//! What an editor's names mean.

use alloc::{format, string::String, vec::Vec};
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Tile(char),
    Prefab(String),
}

/// How closely a rule names something. The closest rule holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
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
        let prefab = || Target::Prefab(to.strip_prefix("spawn:").unwrap_or(to).into());
        Ok(Self {
            from: from.into(),
            to: symbol.or(word.map(|it| it.1)).map_or_else(prefab, Target::Tile),
        })
    }
}

fn is_among(name: &str, names: &[String]) -> bool {
    let folded = |text: &str| text.trim().to_lowercase();
    names.iter().any(|known| folded(known) == folded(name))
}

impl Rule {
    /// How it names what has these `names` in a `layer`, if it does.
    pub(super) fn fit(&self, layer: &[String], names: &[String]) -> Option<Fit> {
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
