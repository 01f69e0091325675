//! `sprite check`, `compare` and `critique`.

use std::path::Path;

use super::report::{CheckReport, CritiqueTask};
use ressort_core::Excerpt;
use ressort_core::art::Sprite;
use ressort_core::studio::{check, contact_sheet, fitting_scale, question, side_by_side, tone_map};
use ressort_formats::frontend::{Asset, Saved, Workshop};
use ressort_formats::{Failure, Status};

use super::Bench;
use super::args::{Check, Compare, Critique};
use super::standing::{StaleRecipe, stale_recipes};

impl Bench<'_, '_> {
    /// Grades every sprite, whatever became of the ones before it.
    pub(super) fn check(&mut self, args: &Check) -> Result<Status, Failure> {
        let (workshop, mut status) = (self.workshop()?, Status::Done);
        for name in &args.sprites {
            let checked = self.check_one(&workshop, name, args.contract.as_deref());
            status = status.and(checked.unwrap_or_else(|failure| self.console.fail(&failure)));
        }
        self.write()?;
        self.list_outputs().map(|_| status)
    }

    fn check_one(
        &mut self,
        workshop: &Workshop,
        name: &Path,
        contract: Option<&str>,
    ) -> Result<Status, Failure> {
        let asset = workshop.asset(name, contract)?;
        let (mut problems, rig) = (check(&asset.sprite, &asset.contract), asset.grade_rig()?);
        let is_due = matches!(asset.saved, Saved::Missing | Saved::Stale)
            && asset.workshop.holds(&asset.path);
        let file = asset.beside("spr");
        if problems.is_empty() && is_due && !self.outputs.has(&file) {
            self.add_sprite(Some(&file), &asset.sprite)?;
        }
        problems.extend(rig.iter().flat_map(|rig| rig.problems.iter().cloned()));
        problems.extend(stale_recipes(&asset.workshop, &asset).iter().map(StaleRecipe::problem));
        self.console.report(
            &CheckReport::new(&asset.sprite, &asset.contract, &problems).rigged(rig.as_ref()),
        )?;
        Ok(Status::of_check(problems.is_empty()))
    }

    pub(super) fn compare(&mut self, args: &Compare) -> Result<Status, Failure> {
        let assets: Vec<Asset> =
            args.sprites.iter().map(|name| self.asset(name)).collect::<Result<_, _>>()?;
        let sprites: Vec<Sprite> = assets.iter().map(|asset| asset.sprite.clone()).collect();
        if let Some(path) = &args.contact {
            self.outputs.add_picture(path, &contact_sheet(&sprites, fitting_scale(&sprites))?)?;
        }
        self.write()?;
        let maps: Vec<String> = sprites
            .iter()
            .map(|sprite| format!("     {}\n{}", Excerpt(&sprite.name), tone_map(sprite)))
            .collect();
        self.console.text(side_by_side(&maps).trim_end())?;
        for Asset { sprite, contract, .. } in &assets {
            self.console.report(&CheckReport::new(sprite, contract, &check(sprite, contract)))?;
        }
        self.list_outputs()
    }

    pub(super) fn critique(&mut self, args: &Critique) -> Result<Status, Failure> {
        let Asset { sprite, request, .. } = self.asset(&args.sprite)?;
        let asked = request.map(|request| request.text);
        self.console.report(&CritiqueTask::new(&sprite, asked.as_deref(), args.blind))?;
        self.console.text(question(&sprite, args.blind)).map(|()| Status::Done)
    }
}
