//! The files that an animation is made from.

use std::path::{Path, PathBuf};

use ressort_core::art::{
    Animation, Ingredient, Method, Mismatch, MotionSource, Move, Pacing, Recipe, Rig,
};
use ressort_core::math::Digest;
use ressort_core::{Diagnostic, Excerpt, Origin};

use ressort_formats::files::{Source, read_rig};
use ressort_formats::frontend::{Asset, Workshop, operand, path_from};
use ressort_formats::{Failure, anm, mot};

/// A drawing, its rig and some motions, each with the file that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Ingredients {
    asset: Asset,
    rig: Option<(Rig, PathBuf)>,
    /// A built-in motion has an empty path.
    actions: Vec<(MotionSource, PathBuf)>,
    pacing: Pacing,
}

impl Ingredients {
    /// Reads the rig, if there is one. It has no motions yet.
    pub(crate) fn new(asset: Asset, rig: Option<&Path>, pacing: Pacing) -> Result<Self, Failure> {
        let rig = rig.map(|path| Ok::<_, Failure>((read_rig(path)?, path.into()))).transpose()?;
        Ok(Self { asset, rig, actions: Vec::new(), pacing })
    }

    /// Adds a built-in motion.
    pub(crate) fn add_move(&mut self, kind: Move) {
        self.actions.push((MotionSource::Move(kind), PathBuf::new()));
    }

    /// Adds the motion in a file.
    pub(crate) fn add_table(&mut self, path: &Path) -> Result<(), Failure> {
        self.actions
            .push((MotionSource::Table(Source::read(path)?.parse(mot::parse)?), path.into()));
        Ok(())
    }

    /// Its rig.
    pub(crate) fn rig(&self) -> Option<&Rig> {
        self.rig.as_ref().map(|(rig, _)| rig)
    }

    /// Poses it.
    pub(crate) fn animate(&self) -> Result<Animation, Failure> {
        let actions: Vec<MotionSource> =
            self.actions.iter().map(|(action, _)| action.clone()).collect();
        Animation::new(&self.asset.sprite, self.rig(), &actions, self.pacing).map_err(|error| {
            match &self.rig {
                Some((rig, path))
                    if rig.size != self.asset.sprite.size() || rig.parts.is_empty() =>
                {
                    Failure::from(error).in_file(path.display())
                }
                _ => error.into(),
            }
        })
    }

    /// The recipe for `animation`, which it made, to be saved `at` a path.
    pub(crate) fn recipe(&self, animation: &Animation, at: &Path) -> Recipe {
        let file = |path: &Path, digest: Digest| Ingredient {
            path: path_from(at, path),
            digest,
            origin: Origin::default(),
        };
        let method = |(action, path): &(MotionSource, PathBuf)| match action {
            MotionSource::Move(kind) => Method::Move(*kind),
            MotionSource::Table(motion) => Method::Table(file(path, motion.digest())),
        };
        let mut recipe = Recipe::new(
            &*self.asset.sprite.name,
            file(&self.asset.sprite_path(), self.asset.sprite.digest()),
        );
        (recipe.rig, recipe.pacing) =
            (self.rig.as_ref().map(|(rig, path)| file(path, rig.digest())), self.pacing);
        recipe.poser = self.pacing.poser.number();
        recipe.record(self.actions.iter().map(method).collect(), animation);
        recipe
    }
}

/// Where the file is that the recipe at `recipe` names.
pub(super) fn path_of(file: &Ingredient, recipe: &Path) -> PathBuf {
    recipe.parent().unwrap_or(recipe).join(&file.path)
}

/// Makes the animation of the recipe at `path` again, and says how that differs, if it does.
pub(crate) fn verify(
    workshop: &Workshop,
    path: &Path,
) -> Result<(Recipe, Option<Mismatch>), Failure> {
    let source = Source::read(path)?;
    let recipe = source
        .parse(|text| anm::parse(text).and_then(|recipe| recipe.check_poser().map(|()| recipe)))?;
    let find = |file: &Ingredient| {
        let missing = || {
            Diagnostic::new(
                format!("there is no file `{}`", Excerpt(&file.path)),
                "keep it where it was, as seen from this file's folder",
            )
            .at(file.origin)
        };
        Some(Path::new(".").join(path_of(file, path)))
            .filter(|found| found.is_file())
            .ok_or_else(|| source.blame(missing()))
    };
    let rig = recipe.rig.as_ref().map(find).transpose()?;
    let mut ingredients = Ingredients::new(
        workshop.asset(&find(&recipe.sprite)?, None)?,
        rig.as_deref(),
        recipe.pacing,
    )?;
    for clip in &recipe.clips {
        match &clip.method {
            Method::Move(kind) => ingredients.add_move(*kind),
            Method::Table(file) => ingredients.add_table(&find(file)?)?,
        }
    }
    let divergence =
        match ingredients.rig().filter(|rig| rig.size != ingredients.asset.sprite.size()) {
            Some(rig) => Some(recipe.misfit(&ingredients.asset.sprite, rig)),
            None => recipe.compare(&ingredients.recipe(&ingredients.animate()?, path)),
        };
    Ok((recipe, divergence))
}

/// The command that writes the recipe at `path` afresh.
pub(super) fn remake(workshop: &Workshop, recipe: &Recipe, path: &Path) -> String {
    let mut words: Vec<(&str, String)> = Vec::new();
    let named = |file| operand(path_of(file, path));
    words.extend(
        [("", named(&recipe.sprite))]
            .into_iter()
            .chain(recipe.rig.iter().map(|rig| ("--rig ", named(rig)))),
    );
    words.extend(recipe.clips.iter().map(|clip| match &clip.method {
        Method::Move(kind) => ("--kind ", kind.name().into()),
        Method::Table(file) => ("--mot ", named(file)),
    }));
    words.extend(recipe.pacing.frames.map(|frames| ("--frames ", format!("{frames}"))));
    words.extend(recipe.pacing.fps.map(|fps| ("--fps ", format!("{fps}"))));
    words.push(("--out-anm ", operand(path)));
    let template =
        words.iter().fold(String::from("sprite anim"), |line, (flag, _)| line + " " + flag + "{}");
    workshop.command(&template, &Vec::from_iter(words.iter().map(|(_, word)| &**word)))
}
