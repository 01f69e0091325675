//! The words that a game adds to scenes.

use alloc::collections::BTreeSet;

use super::{Settings, Traits, Word};
use crate::Diagnostic;
use crate::sim::Behaviours;

/// The behaviours, settings and entity keys that a game understands. A scene that uses any other
/// word is refused when it is loaded, unless it calls that [optional](super::Scene::optional).
///
/// ```
/// use ressort_core::sim::{Behaviours, Vocabulary};
///
/// const SHY: Behaviours = Behaviours::game(0);
/// const WORDS: Vocabulary = Vocabulary::EMPTY.with_behaviours(&[("shy", SHY)]).with_keys(&["loot"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vocabulary {
    /// What `beh=` takes beside [`Behaviours::ENGINE`].
    pub behaviours: &'static [(&'static str, Behaviours)],
    /// The keys of `set`.
    pub settings: &'static [&'static str],
    /// The keys of `prefab`, `spawn` and `entity` beside [`Vocabulary::ENGINE_KEYS`].
    pub keys: &'static [&'static str],
}

impl Vocabulary {
    /// Only the engine's words.
    pub const EMPTY: Self = Self { behaviours: &[], settings: &[], keys: &[] };

    /// The keys of an entity that every game has.
    pub const ENGINE_KEYS: &'static [&'static str] =
        &["name", "at", "kind", "hw", "hh", "hp", "beh", "face", "corner", "path"];

    /// Declares these behaviours. Give the names in lower case.
    #[must_use]
    pub const fn with_behaviours(self, behaviours: &'static [(&'static str, Behaviours)]) -> Self {
        Self { behaviours, ..self }
    }

    /// Declares these keys for `set`. Give them in lower case.
    #[must_use]
    pub const fn with_settings(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    /// Declares these keys for entities. Give them in lower case.
    #[must_use]
    pub const fn with_keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    /// Every behaviour that a scene can name: the engine's, then the game's.
    pub fn all_behaviours(&self) -> impl Iterator<Item = (&'static str, Behaviours)> + use<> {
        Behaviours::ENGINE.iter().copied().chain(self.behaviours.iter().copied())
    }

    pub(super) fn resolve(&self, names: &[Word]) -> Result<Behaviours, Diagnostic> {
        names.iter().try_fold(Behaviours::NONE, |all, word| {
            match self.all_behaviours().find(|&(name, _)| name == word.text) {
                Some((_, behaviour)) => Ok(all | behaviour),
                None => {
                    Err(unknown("behaviour", word, self.all_behaviours().map(|(name, _)| name)))
                }
            }
        })
    }

    pub(super) fn check_settings(
        &self,
        settings: &Settings,
        optional: &BTreeSet<&str>,
    ) -> Result<(), Diagnostic> {
        check_keys("setting", settings, self.settings, &[], optional)
    }

    pub(super) fn check_keys(
        &self,
        traits: &Traits,
        optional: &BTreeSet<&str>,
    ) -> Result<(), Diagnostic> {
        check_keys("key", &traits.settings, self.keys, Self::ENGINE_KEYS, optional)
    }
}

fn check_keys(
    what: &str,
    given: &Settings,
    known: &[&str],
    also: &[&str],
    optional: &BTreeSet<&str>,
) -> Result<(), Diagnostic> {
    match given
        .iter()
        .find(|it| !known.contains(&&*it.key.text) && !optional.contains(&*it.key.text))
    {
        Some(setting) => Err(unknown(what, &setting.key, known.iter().chain(also).copied())),
        None => Ok(()),
    }
}

pub(super) fn unknown<'a>(
    what: &str,
    word: &Word,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    Diagnostic::unknown(what, &word.text, known).at(word.origin)
}
