//! A game's sounds, by name.

use alloc::{format, string::String, vec::Vec};

use super::Clip;
use crate::{Diagnostic, Excerpt};

/// Named clips. It loads whole or not at all, so a game never finds out in play that one is missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bank(Vec<(String, Clip)>);

impl Bank {
    /// Makes a clip of each source with `load`.
    ///
    /// # Errors
    /// At the first that fails, or that repeats a name. The error names the sound.
    pub fn load<'a, Source>(
        sources: impl IntoIterator<Item = (&'a str, Source)>,
        mut load: impl FnMut(Source) -> Result<Clip, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut bank = Self::default();
        for (name, source) in sources {
            let clip = match bank.get(name) {
                Ok(_) => Err(Diagnostic::new("it is given twice", "rename one")),
                Err(_) => load(source),
            };
            let clip = clip.map_err(|mut error| {
                error.problem = format!("in the sound `{}`, {}", Excerpt(name), error.problem);
                error
            })?;
            bank.0.push((name.into(), clip));
        }
        Ok(bank)
    }

    /// The clip called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn get(&self, name: &str) -> Result<Clip, Diagnostic> {
        let found = self.iter().find(|&(known, _)| known == name).map(|(_, clip)| clip.clone());
        found.ok_or_else(|| Diagnostic::unknown("sound", name, self.iter().map(|(name, _)| name)))
    }

    /// Each clip with its name, in the order that they were given.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Clip)> {
        self.0.iter().map(|(name, clip)| (&**name, clip))
    }
}
