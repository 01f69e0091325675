//! How far each asset of a project has got, and the one command that takes it further.

use alloc::{format, string::String, vec::Vec};

use ressort_core::studio::{Request, check};

use super::asset::read_if_there;
use super::workshop::{EXTENSIONS, operand};
use super::{Asset, Saved, Workshop};
use crate::{Failure, ask};

/// The first thing that an asset lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has only been asked for.
    NotDrawn,
    /// One of its files is refused.
    Invalid(Failure),
    /// It breaks its contract.
    Problems,
    /// Its silhouette has not been shaded to a file.
    NoSprite,
    /// Its silhouette, or the project, has changed since it was shaded.
    StaleSprite,
    /// Nothing.
    Done,
}

impl Progress {
    /// What `status` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::NotDrawn => "not drawn",
            Self::Invalid(_) => "invalid",
            Self::Problems => "problems",
            Self::NoSprite => "no spr",
            Self::StaleSprite => "stale spr",
            Self::Done => "ok",
        }
    }
}

/// One asset's line of `status`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The stem of its files.
    pub name: String,
    /// Their extensions.
    pub files: Vec<&'static str>,
    /// The first thing that it lacks.
    pub progress: Progress,
    /// What it was asked to be.
    pub request: Option<Request>,
    /// The asset, if it could be read.
    pub asset: Option<Asset>,
    /// The command to run next.
    pub next: String,
}

impl Workshop {
    /// How a suggested command names the asset called `name`.
    pub fn reference(&self, name: &str) -> String {
        self.assets()
            .ok()
            .filter(|_| name.starts_with('-'))
            .map_or(name.into(), |assets| operand(assets.join(name)))
    }

    /// How the asset called `name` stands. It goes by what the files hold, never by their times.
    pub fn standing(&self, name: &str) -> Standing {
        let file = |extension| self.file(name, extension).unwrap_or_default();
        let files = EXTENSIONS.into_iter().filter(|extension| file(extension).is_file()).collect();
        let request =
            read_if_there(&file("ask"), ask::parse).map(|read| read.map(|(request, _)| request));
        let asset = request.clone().and_then(|_| self.named(name));
        let request = request.ok().flatten();

        let reference = self.reference(name);
        let check = || self.command("sprite check {}", &[&reference]);
        let (progress, next) = match &asset {
            Err(failure) => (Progress::Invalid(failure.clone()), check()),
            Ok(None) => (
                Progress::NotDrawn,
                request.as_ref().map_or_else(check, |request| self.ask_again(name, request)),
            ),
            Ok(Some(asset)) => self.next_for(asset, &reference),
        };
        Standing { name: name.into(), files, progress, request, asset: asset.ok().flatten(), next }
    }

    fn ask_again(&self, name: &str, request: &Request) -> String {
        // A leading space keeps a sentence from being taken for a flag, and `ask` trims it.
        let text = if request.text.starts_with('-') {
            format!(" {}", request.text)
        } else {
            request.text.clone()
        };
        match &request.contract {
            Some(contract) => self
                .command("sprite ask {} --name={} --contract={}", &[&text, name, &contract.text]),
            None => self.command("sprite ask {} --name={}", &[&text, name]),
        }
    }

    fn next_for(&self, asset: &Asset, reference: &str) -> (Progress, String) {
        let sprite_file = operand(asset.beside("spr"));
        let shade =
            || match asset.sprite.source.as_ref().and_then(|source| source.palette.as_deref()) {
                Some(palette) => self.command(
                    "sprite shade {} --out {} --pal {}",
                    &[reference, &sprite_file, palette],
                ),
                None => self.command("sprite shade {} --out {}", &[reference, &sprite_file]),
            };
        match &asset.saved {
            Saved::Unreadable(failure) => (
                Progress::Invalid(failure.clone()),
                self.command("sprite show {}", &[&sprite_file]),
            ),
            _ if !check(&asset.sprite, &asset.contract).is_empty() => {
                (Progress::Problems, self.command("sprite check {}", &[reference]))
            }
            Saved::Missing => (Progress::NoSprite, shade()),
            Saved::Stale | Saved::Edited => (Progress::StaleSprite, shade()),
            Saved::Fresh => {
                (Progress::Done, self.command("sprite sheet sheet.png {}", &[reference]))
            }
        }
    }
}
