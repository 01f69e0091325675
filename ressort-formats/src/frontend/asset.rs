//! A sprite that a command was given, with the files beside it.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use std::path::{Path, PathBuf};

use ressort_core::art::{Move, Poser, Puppet, Silhouette, Sprite};
use ressort_core::sim::Word;
use ressort_core::studio::{Contract, Judge, Request, RigGrade};
use ressort_core::{Diagnostic, Excerpt};

use super::argument::for_shell;
use super::{Workshop, has_extension, operand};
use crate::files::{Source, read_rig};
use crate::text::Format;
use crate::{Failure, ask, sil, spr};

/// How the `.spr` beside a silhouette compares with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saved {
    /// There is none.
    Missing,
    /// It was shaded from the silhouette as that is now. A sprite with no silhouette is this too.
    Fresh,
    /// It was shaded from something else.
    Stale,
    /// It is stale, and holds work that shading again would lose.
    Edited,
    /// It does not parse.
    Unreadable(Failure),
}

/// A sprite, read from an `.spr` or shaded from a `.sil`.
#[derive(Clone, Debug)]
pub struct Asset {
    /// The project that it belongs to.
    pub workshop: Workshop,
    /// The file that was read.
    pub path: PathBuf,
    /// The sprite.
    pub sprite: Sprite,
    /// What it is held to.
    pub contract: Contract,
    /// What it was asked to be.
    pub request: Option<Request>,
    /// How its `.spr` stands.
    pub saved: Saved,
    silhouette: Option<(Silhouette, Source)>,
    by_name: bool,
}

/// The file at `path` as `parse` reads it, if there is one.
///
/// # Errors
/// If it is there and is refused.
pub fn read_if_there<T>(
    path: &Path,
    parse: fn(&str) -> Result<T, Diagnostic>,
) -> Result<Option<(T, Source)>, Failure> {
    let source = path.is_file().then(|| Source::read(path)).transpose()?;
    source.map(|source| Ok((source.parse(parse)?, source))).transpose()
}

impl Workshop {
    /// The sprite at the path `name`, or else the asset with that name. By name it is the `.spr`
    /// while that is fresh, and otherwise the `.sil`. `contract` is over any that its files name.
    ///
    /// # Errors
    /// If there is no such sprite, or one of its files is invalid.
    pub fn asset(&self, name: &Path, contract: Option<&str>) -> Result<Asset, Failure> {
        let is_an_asset =
            self.names().is_ok_and(|names| names.iter().any(|known| name.as_os_str() == &**known));
        if name.exists() && !name.is_dir() && !is_an_asset {
            return self.of(name)?.load(name, contract, false);
        }
        let with =
            |stem: &Path, extension: &str| PathBuf::from(format!("{}.{extension}", stem.display()));
        let in_assets = self.assets().map(|assets| assets.join(name)).ok();
        let stems = || in_assets.as_deref().into_iter().chain([name]);
        let find = |extensions: &[&'static str]| {
            stems()
                .flat_map(|stem| extensions.iter().map(|extension| with(stem, extension)))
                .find(|path| path.is_file())
        };
        if let Some(path) = find(&["sil", "spr"]) {
            return self.of(&path)?.load(&path, contract, true);
        } else if let Some(path) = in_assets.as_ref().filter(|path| path.is_file()) {
            return self.load(path, contract, false);
        }
        let text = name.to_string_lossy();
        Err(match (find(&["ask"]), self.names()) {
            (Some(request), _) => Failure::new(
                format!("`{}` is not drawn yet", Excerpt(&text)),
                format!("write {}", request.with_extension("sil").display()),
            ),
            (_, Ok(names))
                if !names.is_empty()
                    && name.extension().is_none()
                    && name.components().count() == 1 =>
            {
                Diagnostic::unknown("sprite", &text, names.iter().map(|name| &**name)).into()
            }
            _ => Failure::new(
                "there is no such file, and no such sprite in a project",
                "give the path of a .sil or an .spr",
            )
            .in_file(text),
        })
    }

    /// Gives `then` a judge of the drawing called `name`, with `rig` or else the rig beside it.
    ///
    /// # Errors
    /// If either cannot be read, they do not fit, or the figure lacks a leg.
    pub fn with_judge<T>(
        &self,
        name: &Path,
        rig: Option<&Path>,
        kind: Move,
        poser: Poser,
        then: impl FnOnce(&Judge<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let asset = self.asset(name, None)?;
        let rig = rig.map_or_else(|| asset.beside("rig"), Path::to_path_buf);
        let blame = |error| Failure::from(error).in_file(rig.display());
        let puppet = Puppet::with_poser(&asset.sprite, &read_rig(&rig)?, poser).map_err(blame)?;
        then(&Judge::new(&puppet, kind).map_err(blame)?)
    }

    /// Every asset that has been drawn, in the order of their names.
    ///
    /// # Errors
    /// If there is no project, or one of them is invalid.
    pub fn drawn(&self) -> Result<Vec<Asset>, Failure> {
        self.names()?.iter().filter_map(|name| self.named(name).transpose()).collect()
    }

    /// The asset called `name`, if it has been drawn.
    pub fn named(&self, name: &str) -> Result<Option<Asset>, Failure> {
        let path = [self.file(name, "sil")?, self.file(name, "spr")?]
            .into_iter()
            .find(|path| path.is_file());
        path.map(|path| self.load(&path, None, true)).transpose()
    }

    fn load(&self, path: &Path, contract: Option<&str>, by_name: bool) -> Result<Asset, Failure> {
        if has_extension(path, "png") {
            return Err(suggest_import(path));
        }
        let source = Source::read(path)?;
        let called = |extension| has_extension(path, extension);
        let is_sprite = called("spr")
            || !called("sil") && Format::of_text(source.text()) == Some(Format::SPRITE);
        let request = read_if_there(&path.with_extension("ask"), ask::parse)?;
        // The first of these that names a contract counts, and is blamed if there is no such one.
        let held_to = |own: Option<(&Option<Word>, &Source)>| {
            let asked = request.as_ref().map(|(request, source)| (&request.contract, source));
            let named = own
                .into_iter()
                .chain(asked)
                .find_map(|(name, source)| Some((name.as_ref()?, source)));
            match named {
                Some((name, source)) if contract.is_none() => {
                    self.project().contract(Some(name)).map_err(|error| source.blame(error))
                }
                _ => self
                    .project()
                    .contract(contract.map(Word::from).as_ref())
                    .map_err(Failure::from),
            }
        };
        let (sprite, contract, saved, silhouette) = if is_sprite {
            let sprite = source.parse(spr::parse)?;
            let beside = match sprite.contract {
                Some(_) => None,
                None => read_if_there(&path.with_extension("sil"), sil::parse).ok().flatten(),
            };
            let contract = held_to(
                beside
                    .as_ref()
                    .map(|(silhouette, source)| (&silhouette.contract, source))
                    .or(Some((&sprite.contract, &source))),
            )?;
            (sprite, contract, Saved::Fresh, None)
        } else {
            let silhouette = source.parse(sil::parse)?;
            let contract = held_to(Some((&silhouette.contract, &source)))?;
            let old = read_if_there(&path.with_extension("spr"), spr::parse)
                .map(|old| old.map(|(sprite, _)| sprite));
            let palette =
                old.iter().flatten().find_map(|old| old.source.as_ref()?.palette.as_deref());
            let shaded = self
                .project()
                .shade(&silhouette, &stem(path), contract, palette)
                .map_err(|error| source.blame(error))?;
            let drawing = |sprite: &Sprite| sprite.source.as_ref().map(|source| source.drawing);
            let (sprite, saved) = match old {
                Ok(Some(old)) if drawing(&old) == drawing(&shaded) => {
                    (if by_name { old } else { shaded }, Saved::Fresh)
                }
                Ok(Some(old)) if old.source.is_none() || old.is_edited() => (shaded, Saved::Edited),
                Ok(Some(_)) => (shaded, Saved::Stale),
                Ok(None) => (shaded, Saved::Missing),
                Err(failure) => (shaded, Saved::Unreadable(failure)),
            };
            (sprite, contract, saved, Some((silhouette, source.clone())))
        };
        let (contract, request) = (contract.clone(), request.map(|(request, _)| request));
        Ok(Asset {
            workshop: self.clone(),
            path: path.into(),
            sprite,
            contract,
            request,
            saved,
            silhouette,
            by_name,
        })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_string()
}

fn suggest_import(picture: &Path) -> Failure {
    let [from, to] =
        [picture, &picture.with_extension("spr")].map(|path| for_shell(&operand(path)));
    let fix = format!("run `ressort sprite import {from} --spr {to}`");
    Failure::new("this is a PNG image, not a sprite", fix).in_file(picture.display())
}

impl Asset {
    /// Its silhouette, unless it was read from an `.spr`.
    pub fn silhouette(&self) -> Option<&Silhouette> {
        self.silhouette.as_ref().map(|(silhouette, _)| silhouette)
    }

    /// Its silhouette shaded afresh, in the project's colours or in the built-in `palette`.
    ///
    /// # Errors
    /// If it has no silhouette, or there is no such palette.
    pub fn shade(&self, palette: Option<&str>) -> Result<Sprite, Failure> {
        let shaded = || {
            Failure::new(
                "this is a sprite, not a silhouette",
                "give a .sil, or shade this one's outline with `sprite reshade`",
            )
            .in_file(self.path.display())
        };
        let (silhouette, source) = self.silhouette.as_ref().ok_or_else(shaded)?;
        self.workshop
            .project()
            .shade(silhouette, &stem(&self.path), &self.contract, palette)
            .map_err(|error| source.blame(error))
    }

    /// `sprite`, which was made from this one, held to the same contract.
    pub fn pass_on(&self, mut sprite: Sprite) -> Sprite {
        let is_usual = self.workshop.project().contracts.first() == Some(&self.contract);
        sprite.contract = (!is_usual).then(|| self.contract.name.as_str().into());
        sprite
    }

    /// The file that has its pixels.
    pub fn sprite_path(&self) -> PathBuf {
        if self.by_name && self.saved == Saved::Fresh {
            self.beside("spr")
        } else {
            self.path.clone()
        }
    }

    /// The path of the rig beside it, if it has one and was asked for by name.
    pub fn own_rig(&self) -> Option<PathBuf> {
        Some(self.beside("rig")).filter(|rig| self.by_name && rig.is_file())
    }

    /// The marks of the rig beside it, if it has one.
    ///
    /// # Errors
    /// If that is invalid.
    pub fn grade_rig(&self) -> Result<Option<RigGrade>, Failure> {
        let path = Some(self.beside("rig")).filter(|path| path.is_file());
        let grade = |path: PathBuf| {
            RigGrade::of(&self.sprite, &read_rig(&path)?)
                .map_err(|error| Failure::from(error).in_file(path.display()))
        };
        path.map(grade).transpose()
    }

    /// The command that grades the rig beside it, and draws that.
    pub fn grading_command(&self) -> String {
        let [sprite, rig] = [self.sprite_path(), self.beside("rig")].map(operand);
        self.workshop.command("sprite rig {} --rig {} --overlay overlay.png", &[&sprite, &rig])
    }

    /// The path of its file with this extension, whether or not it exists.
    pub fn beside(&self, extension: &str) -> PathBuf {
        self.path.with_extension(extension)
    }
}
