//! `sprite brief`, `rig`, `anim`, `verify` and `tilt`.

use super::report::{ClipReport, LadderReport, RecipeReport, RigReport, RiggingTask};
use ressort_core::art::{Ladder, Move, Pacing, Rig, Sprite};
use ressort_core::math::{Angle, Fx, Vec2};
use ressort_core::sim::Side;
use ressort_core::studio::{RigGrade, contact_sheet, fitting_scale, rig_overlay, rigging_brief};
use ressort_formats::files::{Source, read_rig};
use ressort_formats::frontend::Content;
use ressort_formats::{Failure, Status, anm, gif, mot, rig, rust};

use super::Bench;
use super::args::{Animate, Brief, Exports, Grade, Tilt, Verify};
use super::ingredients::{Ingredients, verify};

impl Bench<'_, '_> {
    pub(super) fn brief(&mut self, args: &Brief) -> Result<Status, Failure> {
        let asset = self.asset(&args.sprite)?;
        let task = RiggingTask::new(
            &asset.sprite,
            args.purpose.map_or("tilt", Move::name),
            asset.beside("rig").display(),
            asset.grading_command(),
        );
        self.console.report(&task)?;
        self.console.text(rigging_brief(&asset.sprite, args.purpose)).map(|()| Status::Done)
    }

    pub(super) fn grade(&mut self, args: &Grade) -> Result<Status, Failure> {
        let asset = self.asset(&args.sprite)?;
        let path = args.rig.clone().unwrap_or_else(|| asset.beside("rig"));
        let rig = if args.guess { Rig::guess(&asset.sprite) } else { read_rig(&path)? };
        if args.guess {
            self.add_text(&path, Content::RIG, rig::write(&rig), rig::parse)?;
        }
        let grade = RigGrade::of(&asset.sprite, &rig)?;
        if let Some(path) = &args.overlay {
            self.outputs.add_picture(path, &rig_overlay(&asset.sprite, &rig)?)?;
        }
        self.finish(&RigReport::new(&grade)).map(|_| Status::of_check(grade.covers()))
    }

    fn add_exports(
        &mut self,
        sprite: &Sprite,
        to_look_at: &[Sprite],
        exports: &Exports,
    ) -> Result<(), Failure> {
        if let Some(path) = &exports.sheet {
            self.outputs.add_picture(
                path,
                &contact_sheet(to_look_at, exports.scale.unwrap_or(fitting_scale(to_look_at)))?,
            )?;
        }
        self.add_sheet(sprite, exports.out_png.as_deref(), exports.out_json.as_deref())?;
        self.add_sprite(exports.out_spr.as_deref(), sprite)?;
        if let Some(path) = &exports.out_src {
            self.outputs.add(path, Content::RUST, rust::write(sprite));
        }
        if let Some(path) = &exports.out_gif {
            self.outputs.add(path, Content::GIF, gif::encode(sprite, exports.scale.unwrap_or(1))?);
        }
        Ok(())
    }

    pub(super) fn animate(&mut self, args: &Animate) -> Result<Status, Failure> {
        let (asset, mut pacing) = (self.asset(&args.sprite)?, Pacing::default());
        (pacing.frames, pacing.fps, pacing.poser) =
            (args.frames, args.fps, args.poser.unwrap_or_default());
        let rig = args.rig.clone().or(asset.own_rig());
        self.outputs.spare(Some(&asset.sprite_path()));
        let mut ingredients = Ingredients::new(asset, rig.as_deref(), pacing)?;
        let unnamed = (args.kind.is_empty() && args.mot.is_empty()).then_some(Move::Walk);
        args.kind
            .iter()
            .flatten()
            .copied()
            .chain(unnamed)
            .for_each(|kind| ingredients.add_move(kind));
        args.mot.iter().try_for_each(|path| ingredients.add_table(path))?;

        let animation = ingredients.animate()?;
        if let Some(path) = &args.out_anm {
            args.mot.iter().for_each(|table| self.outputs.spare(Some(table)));
            self.outputs.add(
                path,
                Content::RECIPE,
                anm::write(&ingredients.recipe(&animation, path)),
            );
        }
        match (&args.out_mot, &animation.clips[..]) {
            (None, _) => {}
            (Some(path), [clip]) if rig.is_some() => {
                self.outputs.add(path, Content::MOTION, mot::write(&clip.motion));
            }
            (Some(_), _) => {
                return Err(Failure::new(
                    "a table holds one motion of one rig",
                    "give --rig and one motion with --out-mot",
                )
                .usage());
            }
        }
        let mut exports = args.exports.clone();
        if let Some(path) = &args.out_ini {
            let path = &path.with_extension(path.extension().unwrap_or("ini".as_ref()));
            let picture = path.with_extension("png");
            // Naming the sheet's own picture asks for nothing more.
            exports.out_png.take_if(|strip| *strip == picture && exports.out_json.is_none());
            let sheet = animation.both_ways(ingredients.rig().map_or(Side::Right, |rig| rig.face));
            self.add_directional(&sheet?, path, &picture)?;
        }
        self.add_exports(&animation.sprite, &animation.apart(), &exports)?;
        self.write()?;
        ClipReport::all(&animation, rig.is_some())
            .try_for_each(|report| self.console.report(&report))?;
        self.list_outputs()
    }

    /// Checks every recipe, whatever became of the ones before it.
    pub(super) fn verify(&mut self, args: &Verify) -> Result<Status, Failure> {
        let (workshop, mut status) = (self.workshop()?, Status::Done);
        for path in &args.recipes {
            status = status.and(match verify(&workshop, path) {
                Ok((recipe, divergence)) => {
                    let status = Status::of_check(divergence.is_none());
                    self.console
                        .report(&RecipeReport::new(path.display(), &recipe, divergence))
                        .map(|()| status)?
                }
                Err(failure) => self.console.fail(&failure),
            });
        }
        Ok(status)
    }

    pub(super) fn tilt(&mut self, args: &Tilt) -> Result<Status, Failure> {
        let asset = self.asset(&args.sprite)?;
        let (sprite, rig) = (&asset.sprite, args.rig.clone().or(asset.own_rig()));
        let rigged = rig
            .map(|path| Source::read(path)?.parse(|text| rig::parse(text)?.main_pivot(sprite)))
            .transpose()?;
        let pivot = args.pivot.map(Vec2::from).or(rigged).unwrap_or(sprite.anchor.into());
        let ladder = match args.range == Fx::int(180) {
            true => Ladder::full_circle(sprite, pivot, args.steps),
            false => Ladder::tilt(sprite, pivot, args.steps, Angle::from_degrees(args.range)),
        };
        let ladder = ladder.map_err(ressort_core::Diagnostic::from)?;
        self.outputs.spare(Some(&asset.sprite_path()));
        self.add_exports(ladder.sprite(), std::slice::from_ref(ladder.sprite()), &args.exports)?;
        self.finish(&LadderReport::new(&ladder, pivot))
    }
}
