//! What the player's keyboard prints on each key.

use alloc::{string::String, vec::Vec};

use super::{Canvas, Key, accents};

/// What a US keyboard prints on the keys that other layouts move.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MARKS: [(Key, char); 11] = [
    (Key::Minus, '-'),
    (Key::Equals, '='),
    (Key::LeftBracket, '['),
    (Key::RightBracket, ']'),
    (Key::Backslash, '\\'),
    (Key::Semicolon, ';'),
    (Key::Apostrophe, '\''),
    (Key::Grave, '`'),
    (Key::Comma, ','),
    (Key::Period, '.'),
    (Key::Slash, '/'),
];

fn usual_labels() -> impl Iterator<Item = (Key, char)> {
    Key::ALL.iter().copied().zip(LETTERS.chars()).chain(MARKS)
}

/// The keys whose label is not the US one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Labels(Vec<(Key, char)>);

impl Labels {
    /// A label that the font cannot draw is not taken, since such keyboards print the US one too.
    pub(super) fn set(&mut self, key: Key, label: char) {
        let label = label.to_uppercase().next().unwrap_or(label);
        let has_moved = usual_labels().any(|it| it.0 == key && it.1 != label);
        self.0.retain(|it| it.0 != key);
        if has_moved && accents::split(label).0.is_ascii_graphic() {
            self.0.push((key, label));
        }
    }

    pub(super) fn of(&self, key: Key) -> Option<char> {
        self.0.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    /// What is printed where a US keyboard has `usual`, if that names a key.
    fn in_place_of(&self, usual: char) -> Option<char> {
        let (key, _) = usual_labels().find(|it| it.1 == usual)?;
        Some(self.of(key).unwrap_or(usual))
    }
}

impl Canvas {
    /// Spells the keys in `text` as the player's keyboard prints them. Put them in braces, in a US keyboard's capitals.
    /// Keys go by position, so on AZERTY `{WASD} walk` becomes `ZQSD walk`.
    ///
    /// ```
    /// # use ressort_core::{math::Size, view::Canvas};
    /// assert_eq!(Canvas::new(Size::new(1, 1)).name_keys("{P} pause {sic}"), "P pause {sic}");
    /// ```
    pub fn name_keys(&self, text: &str) -> String {
        let mut parts = text.split('{');
        let mut named = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let (keys, rest) = part.split_once('}').unwrap_or_default();
            match keys.chars().map(|it| self.labels.in_place_of(it)).collect::<Option<String>>() {
                Some(labels) if !labels.is_empty() => named.extend([&*labels, rest]),
                _ => named.extend(["{", part]),
            }
        }
        named
    }
}
