//! Driving the live skeleton.

use alloc::vec::Vec;

use ressort_core::art::{
    Bend, BoneId, BoneRole, Channel, Gaze, Ground, Limb, LiveError, Local, Marionette, Move, Turn,
};
use ressort_core::prelude::*;
use ressort_core::view::Stamp;

use super::{Figure, Stride};
use crate::rules::{Body, Hero, Yard, tuning};

const POINTER: &str = "pointer";
/// Where the weapon points, which is above the pointer while it kicks.
const MUZZLE: &str = "muzzle";
const FADE: Tick = Tick(5);

pub(super) struct Live {
    marionette: Marionette,
    /// The near arm, from the shoulder down.
    arm: Vec<BoneId>,
    /// How far down it has crouched, in the drawing's pixels.
    crouch: Fx,
}

impl Live {
    pub(super) fn new(figure: &Figure, feet: Vec2) -> Result<Self, LiveError> {
        let (mut marionette, arm) =
            (Marionette::new(&figure.skeleton, feet), figure.skeleton.arm(Limb::Front));
        marionette.scale = figure.scale;
        let gazes = [
            (figure.skeleton.with_role(BoneRole::Head), POINTER, fx!(0.2)),
            (arm.last().copied(), MUZZLE, fx!(0.6)),
        ];
        for (bone, target, ease) in
            gazes.into_iter().filter_map(|(bone, target, ease)| Some((bone?, target, ease)))
        {
            marionette.set_gaze(bone, Some(Gaze::new(target.into(), Turn::Ease(ease))))?;
        }
        Ok(Self { marionette, arm, crouch: Fx::ZERO })
    }

    pub(super) fn marionette(&self) -> &Marionette {
        &self.marionette
    }

    pub(super) fn muzzle(&self) -> Option<Vec2> {
        self.arm.last().map(|&bone| self.marionette.tip(bone))
    }

    pub(super) fn update(
        &mut self,
        figure: &Figure,
        world: &Yard,
        hero: &Hero,
        body: &Body,
        stride: Stride,
    ) {
        let whole = match body.stance() {
            _ if hero.down.is_some() => Some(Move::Death),
            Stance::Free => None,
            _ => Some(Move::Climb),
        };
        self.marionette.facing = body.facing;
        self.marionette.carry(stride.carried);
        // A rig that lacks a track or a bone just does without that part of the pose.
        let _ = match whole {
            Some(kind) => self.marionette.play(&figure.clip(kind).motion, FADE),
            None => self.stand_and_aim(figure, hero, body),
        };
        self.marionette.step(
            body.feet(),
            (body.grounded() && whole.is_none()).then_some(world as &dyn Ground),
        );
    }

    fn stand_and_aim(
        &mut self,
        figure: &Figure,
        hero: &Hero,
        body: &Body,
    ) -> Result<(), LiveError> {
        let (skeleton, puppet) = (&figure.skeleton, &mut self.marionette);
        skeleton.tracks().iter().try_for_each(|track| puppet.stop(track, FADE))?;
        let hips = skeleton
            .with_role(BoneRole::Leg(Limb::Front))
            .map_or(Fx::ZERO, |leg| -skeleton[leg].pivot.y);
        self.crouch = self
            .crouch
            .approach(if hero.is_crouching(body) { hips * fx!(0.62) } else { Fx::ZERO }, hips / 12);
        puppet.write(
            BoneId::ROOT,
            &[Channel::Y],
            Local { offset: Vec2::down(self.crouch), ..Local::REST },
        )?;

        let kick = Fx::ratio(hero.reload.into(), tuning::RELOAD.into());
        let shoulder = self.arm.first().map_or(body.centre(), |&arm| puppet.placement(arm).at);
        let line = (hero.pointer - shoulder)
            .rotated(Angle::degrees(-22 * body.facing.sign()) * (kick * kick));
        puppet.look_at(MUZZLE, shoulder + line.with_length(line.length().max(fx!(60))));
        // The head turns half as far as the weapon does.
        puppet.look_at(
            POINTER,
            Vec2::new(shoulder.x + fx!(90) * body.facing.sign(), shoulder.y - fx!(8))
                + line.with_length(fx!(90)),
        );
        if let [upper, lower, _] = self.arm[..] {
            let is_two_handed = skeleton.ids().any(|bone| skeleton[bone].holds.is_some());
            let raised = Fx::ratio(hero.aiming.into(), tuning::TIME_TO_AIM.into());
            let length = (skeleton[upper].reach().length() + skeleton[lower].reach().length())
                * figure.scale;
            let out = if is_two_handed { fx!(0.3) } else { fx!(0.55) } + raised / 4 - kick / 5;
            puppet.reach(
                lower,
                shoulder
                    + line.with_length(length * out)
                    + Vec2::down(length * (fx!(0.6) - raised / 3)),
                Bend::Elbow,
            )?;
        }

        let tuck = Angle::degrees(if body.grounded() { 0 } else { 30 });
        let lean = Angle::from_radians(self.crouch / hips.max(Fx::ONE) - kick / 10);
        let swing = Angle::degrees(-30) * puppet.stride();
        let turns = [
            (BoneRole::Torso, lean),
            (BoneRole::Arm(Limb::Back), swing),
            (BoneRole::Leg(Limb::Front), -tuck),
            (BoneRole::Shin(Limb::Front), tuck + tuck),
            (BoneRole::Shin(Limb::Back), tuck),
        ];
        turns
            .into_iter()
            .filter_map(|(role, angle)| Some((skeleton.with_role(role)?, angle)))
            .try_for_each(|(bone, angle)| puppet.set_angle(bone, angle))
    }

    /// The pose, facing right, and where its anchor goes. The fraction of a pixel that the body is
    /// past that goes into the pose, so that a planted foot is rounded once and not twice.
    pub(super) fn stamp(&self, figure: &Figure) -> Option<(Stamp, Vec2)> {
        let (exact, mut pose) = (self.marionette.position(), self.marionette.pose().clone());
        let rest = (exact - exact.round().into()) / figure.scale;
        pose[BoneId::ROOT].offset += Vec2::new(rest.x * self.marionette.facing.sign(), rest.y);
        let cel = figure.puppet.draw(&pose).ok()?;
        let cel = if figure.puppet.face() == Side::Left { cel.mirrored() } else { cel };
        Some((Stamp::of_cel(&cel, figure.puppet.palette()), exact.round().into()))
    }
}
