//! How far each asset of a project has got, and the one command that takes it further.

use std::path::PathBuf;

use ressort_core::Problem;
use ressort_core::art::Mismatch;
use ressort_core::studio::{Request, RigGrade, Rule, check};

use ressort_formats::files::Source;
use ressort_formats::frontend::{Asset, Saved, Workshop, operand, read_if_there, resolved};
use ressort_formats::{Failure, anm, ask};

use super::ingredients::{path_of, remake, verify};

/// The first thing that an asset lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// It has only been asked for.
    NotDrawn,
    /// One of its files is refused.
    Invalid(Failure),
    /// It breaks its contract, or its rig has a fault.
    Problems,
    /// Its silhouette has not been shaded to a file.
    NoSprite,
    /// Its silhouette, or the project, has changed since it was shaded.
    StaleSprite,
    /// Its contract has legs, and it has no rig to move them.
    NoRig,
    /// Its rig leaves pixels out.
    Uncovered,
    /// Its rig hangs nothing from the torso.
    FlatRig,
    /// A recipe that was made from it no longer verifies.
    StaleRecipe,
    /// Nothing.
    Done,
}

impl Progress {
    /// What `status` calls it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::NotDrawn => "not drawn",
            Self::Invalid(_) => "invalid",
            Self::Problems => "problems",
            Self::NoSprite => "no spr",
            Self::StaleSprite => "stale spr",
            Self::NoRig => "no rig",
            Self::Uncovered => "uncovered",
            Self::FlatRig => "flat rig",
            Self::StaleRecipe => "stale anm",
            Self::Done => "ok",
        }
    }
}

/// One asset's line of `status`.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// The stem of its files.
    pub(crate) name: String,
    /// Their extensions.
    pub(crate) files: Vec<&'static str>,
    /// The first thing that it lacks.
    pub(crate) progress: Progress,
    /// What it was asked to be.
    pub(crate) request: Option<Request>,
    /// The asset, if it could be read.
    pub(crate) asset: Option<Asset>,
    /// The marks of its rig, if it has one.
    pub(crate) rig: Option<RigGrade>,
    /// The command to run next.
    pub(crate) next: String,
}

/// How a suggested command names the asset called `name`.
pub(crate) fn reference(workshop: &Workshop, name: &str) -> String {
    match workshop.assets() {
        Ok(assets) if name.starts_with('-') => operand(assets.join(name)),
        _ => name.into(),
    }
}

/// How the asset called `name` stands. It goes by what the files hold, never by their times.
pub(crate) fn standing(workshop: &Workshop, name: &str) -> Standing {
    let file = |extension| workshop.file(name, extension).unwrap_or_default();
    let files = Workshop::EXTENSIONS
        .into_iter()
        .chain(["rig"])
        .filter(|extension| file(extension).is_file())
        .collect();
    let request =
        read_if_there(&file("ask"), ask::parse).map(|read| read.map(|(request, _)| request));
    let asset = request.clone().and_then(|_| workshop.named(name));
    let rig = asset.iter().flatten().next().map_or(Ok(None), Asset::grade_rig);
    let request = request.ok().flatten();

    let reference = reference(workshop, name);
    let check = || workshop.command("sprite check {}", &[&reference]);
    let (progress, next) = match (&asset, &rig) {
        (Err(failure), _) | (_, Err(failure)) => (Progress::Invalid(failure.clone()), check()),
        (Ok(None), _) => (
            Progress::NotDrawn,
            request.as_ref().map_or_else(check, |request| ask_again(workshop, name, request)),
        ),
        (Ok(Some(asset)), Ok(rig)) => next_for(workshop, asset, &reference)
            .unwrap_or_else(|| next_to_move(workshop, asset, rig.as_ref(), &reference)),
    };
    Standing {
        name: name.into(),
        files,
        progress,
        request,
        asset: asset.ok().flatten(),
        rig: rig.ok().flatten(),
        next,
    }
}

fn ask_again(workshop: &Workshop, name: &str, request: &Request) -> String {
    // A leading space keeps a sentence from being taken for a flag, and `ask` trims it.
    let text = if request.text.starts_with('-') {
        format!(" {}", request.text)
    } else {
        request.text.clone()
    };
    match &request.contract {
        Some(contract) => workshop
            .command("sprite ask {} --name={} --contract={}", &[&text, name, &contract.text]),
        None => workshop.command("sprite ask {} --name={}", &[&text, name]),
    }
}

/// What the drawing lacks, if anything.
fn next_for(workshop: &Workshop, asset: &Asset, reference: &str) -> Option<(Progress, String)> {
    let sprite_file = operand(asset.beside("spr"));
    let shade = || match asset.sprite.source.as_ref().and_then(|source| source.palette.as_deref()) {
        Some(palette) => workshop
            .command("sprite shade {} --out {} --pal {}", &[reference, &sprite_file, palette]),
        None => workshop.command("sprite shade {} --out {}", &[reference, &sprite_file]),
    };
    Some(match &asset.saved {
        Saved::Unreadable(failure) => (
            Progress::Invalid(failure.clone()),
            workshop.command("sprite show {}", &[&sprite_file]),
        ),
        _ if !check(&asset.sprite, &asset.contract).is_empty() => {
            (Progress::Problems, workshop.command("sprite check {}", &[reference]))
        }
        Saved::Missing => (Progress::NoSprite, shade()),
        Saved::Stale | Saved::Edited => (Progress::StaleSprite, shade()),
        Saved::Fresh => return None,
    })
}

/// What a finished drawing's rig and recipes lack.
fn next_to_move(
    workshop: &Workshop,
    asset: &Asset,
    rig: Option<&RigGrade>,
    reference: &str,
) -> (Progress, String) {
    let suggest = |template| workshop.command(template, &[reference]);
    let has_legs = asset.contract.rules.contains(&Rule::Legs);
    match rig.map(|rig| (rig.covers(), &rig.problems[..])) {
        Some((false, _)) => (Progress::Uncovered, asset.grading_command()),
        Some((_, problems)) if problems.iter().any(|problem| problem.rule == "flat") => {
            (Progress::FlatRig, suggest("sprite check {}"))
        }
        Some((_, [_, ..])) => (Progress::Problems, suggest("sprite check {}")),
        _ => stale_recipes(workshop, asset)
            .into_iter()
            .next()
            .map(|stale| stale.standing())
            .unwrap_or_else(|| match (rig, has_legs) {
                (None, true) => (Progress::NoRig, suggest("sprite brief {} --for walk")),
                (Some(_), true) => {
                    (Progress::Done, suggest("sprite anim {} --kind walk --sheet sheet.png"))
                }
                (_, false) => (Progress::Done, suggest("sprite sheet sheet.png {}")),
            }),
    }
}

/// The recipes among the assets that were made from `asset`, and no longer verify.
pub(crate) fn stale_recipes(workshop: &Workshop, asset: &Asset) -> Vec<StaleRecipe> {
    let own = [asset.beside("sil"), asset.beside("spr")].map(|path| resolved(&path));
    let stale = |path: PathBuf| {
        let read = Source::read(&path).and_then(|source| source.parse(anm::parse));
        let is_named_alike = || path.file_stem() == asset.path.file_stem();
        if !read.as_ref().map_or_else(
            |_| is_named_alike(),
            |recipe| own.contains(&resolved(&path_of(&recipe.sprite, &path))),
        ) {
            return None;
        }
        let (cause, next) = match verify(workshop, &path) {
            Ok((recipe, divergence)) => (Ok(divergence?), remake(workshop, &recipe, &path)),
            Err(failure) => {
                (Err(failure), workshop.command("sprite verify {}", &[&operand(&path)]))
            }
        };
        Some(StaleRecipe { path, cause, next })
    };
    workshop.files_with(&["anm"]).unwrap_or_default().into_iter().filter_map(stale).collect()
}

/// An `.anm` that does not verify.
#[derive(Clone, Debug)]
pub(crate) struct StaleRecipe {
    path: PathBuf,
    cause: Result<Mismatch, Failure>,
    next: String,
}

impl StaleRecipe {
    fn standing(self) -> (Progress, String) {
        (self.cause.map_or_else(Progress::Invalid, |_| Progress::StaleRecipe), self.next)
    }

    /// It, as `check` reports it.
    pub(crate) fn problem(&self) -> Problem {
        let place = match &self.cause {
            Ok(divergence) => format!(
                "{} does not verify; changed: {}",
                self.path.display(),
                divergence.changed.join(", ")
            ),
            Err(failure) => failure.headline(),
        };
        Problem::new("stale anm", place, format!("run `{}`", self.next))
    }
}
