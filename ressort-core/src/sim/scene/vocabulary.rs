//! The words that a game adds to scenes.

use alloc::{collections::BTreeSet, format, vec::Vec};

use super::{Atom, Setting, Settings, Traits, Word};
use crate::Diagnostic;
use crate::math::Fx;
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
    /// The kit's keys and settings, whose values are checked too.
    pub(super) typed_keys: &'static [(&'static str, Takes)],
    text_settings: &'static [&'static str],
}

/// What a key's value has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Flag,
    Count,
    Text,
    /// The name of a spawn in the same room.
    Spawn,
    /// A name, and perhaps a count.
    Amount,
    /// One across, and perhaps one down.
    Speeds,
}

impl Takes {
    fn check(self, setting: &Setting) -> Result<(), Diagnostic> {
        let is_small = |it: &Atom| matches!(it, Atom::Number(it) if (Fx::ZERO..=Fx::int(1_000_000)).contains(it));
        let (key, value) = (&setting.key.text, &setting.value[..]);
        let (is_right, wanted, example) = match self {
            Self::Flag => return setting.flag().map(drop),
            Self::Count => return setting.whole(0..=1_000_000).map(drop),
            Self::Text | Self::Spawn => return setting.text().map(drop),
            Self::Amount => {
                let is_count = |it: &Atom| {
                    is_small(it) && matches!(it, Atom::Number(it) if it.whole() > Some(0))
                };
                (
                    matches!(value, [Atom::Text(_), rest @ ..] if rest.iter().all(is_count)),
                    "a name, and perhaps how many",
                    "coin,3",
                )
            }
            Self::Speeds => {
                (value.iter().all(is_small), "a speed across, and perhaps one down", "30")
            }
        };
        let refusal = || {
            Diagnostic::new(format!("`{key}` takes {wanted}"), format!("write {key}={example}"))
                .at(setting.key.origin)
        };
        if is_right && value.len() <= 2 { Ok(()) } else { Err(refusal()) }
    }
}

impl Vocabulary {
    /// Only the engine's words.
    pub const EMPTY: Self = Self::typed(&[], &[]);

    pub(crate) const fn typed(
        typed_keys: &'static [(&'static str, Takes)],
        text_settings: &'static [&'static str],
    ) -> Self {
        Self { behaviours: &[], settings: &[], keys: &[], typed_keys, text_settings }
    }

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

    /// Every key that an entity can have: the engine's, the kit's if it is used, and then the game's.
    pub fn all_keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        let typed = self.typed_keys.iter().map(|it| it.0);
        Self::ENGINE_KEYS.iter().copied().chain(typed).chain(self.keys.iter().copied())
    }

    /// Every key of `set`: the kit's if it is used, and then the game's.
    pub fn all_settings(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.text_settings.iter().chain(self.settings).copied()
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
        self.text_settings
            .iter()
            .filter_map(|it| settings.get(it))
            .try_for_each(|it| Takes::Text.check(it))?;
        check_keys("setting", settings, &Vec::from_iter(self.all_settings()), &[], optional)
    }

    pub(super) fn check_keys(
        &self,
        traits: &Traits,
        optional: &BTreeSet<&str>,
    ) -> Result<(), Diagnostic> {
        self.typed_keys.iter().try_for_each(|(key, takes)| {
            traits.settings.get(key).map_or(Ok(()), |it| takes.check(it))
        })?;
        let own = Vec::from_iter(self.all_keys().skip(Self::ENGINE_KEYS.len()));
        check_keys("key", &traits.settings, &own, Self::ENGINE_KEYS, optional)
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
