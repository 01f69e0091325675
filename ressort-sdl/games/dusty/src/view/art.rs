//! Every picture in the game, made at load.

use alloc::{format, vec::Vec};

use ressort_core::art::{BoneRole, Ladder, Limb, Sprite};
use ressort_core::prelude::*;
use ressort_core::studio::bodies::{Body, Stature};
use ressort_core::view::{Reel, Stamp};

use super::yaw::yawed;
use crate::rules::tuning;

/// The pixels of the art for each of the world's: 24 to the metre.
pub(super) const ART_SCALE: Fx = fx!(2.4);
/// 1.8 m.
const STATURE: u8 = 43;
const TILTS: u16 = 41;
/// How many steps a quarter of a swing round is drawn in, and how many tilts each has.
const YAWS: i32 = 4;
const YAWED_TILTS: u16 = 15;
const PEOPLE: usize = 9;

ressort_formats::sprites!(pub(super) struct Things in "assets/art" {
    helo.sil, pallet.sil, hut.sil, tent.sil, tower.sil, wreck.sil, tree.sil, rocks.sil, ruin.sil, pylon.sil,
});

pub(super) struct Villager {
    pub(super) run: Reel,
    /// How far a whole cycle of that goes, in the world.
    pub(super) stride: Fx,
    /// Standing, and then two frames of waving.
    pub(super) wait: Reel,
}

pub(super) struct Art {
    pub(super) things: Things,
    /// From the side, and then turned more and more toward the viewer.
    helo: Vec<(Ladder, Reel)>,
    pub(super) people: Vec<Villager>,
}

impl Villager {
    fn new(body: &Body) -> Result<Self, Diagnostic> {
        let person = body.person()?;
        let (puppet, skeleton) = (&person.puppet, person.puppet.skeleton());
        let waving = |degrees: Option<i32>| {
            let mut pose = skeleton.rest();
            for (arm, degrees) in
                skeleton.with_role(BoneRole::Arm(Limb::Front)).zip(degrees).into_iter()
            {
                skeleton.point(&mut pose, arm, Angle::degrees(degrees));
            }
            puppet.draw(&pose)
        };
        let reel = |name: &str, cels: Vec<_>| {
            let name = format!("person{}_{name}", body.seed());
            Sprite::of_cels(name, puppet.palette().clone(), &cels).map(Reel::new)
        };
        let wait =
            [None, Some(-40), Some(-70)].map(waving).into_iter().collect::<Result<_, _>>()?;
        Ok(Self {
            run: reel("run", puppet.animate(&person.run)?)?,
            stride: Fx::ratio(person.run.travel().iter().sum(), 100) / ART_SCALE,
            wait: reel("wait", wait)?,
        })
    }
}

impl Art {
    pub(super) fn load() -> Result<Self, Diagnostic> {
        let things = Things::load()?;
        let helo = things.helo.sprite();
        let tilted = |step: i32| {
            let drawing = if step == 0 {
                helo.clone()
            } else {
                yawed(helo, Angle::degrees(90 * step / YAWS))?
            };
            let tilts = if step == 0 { TILTS } else { YAWED_TILTS };
            let ladder = Ladder::tilt(
                &drawing,
                helo.anchor.into(),
                tilts,
                Angle::degrees(tuning::MOST_TILT),
            )?;
            Ok::<_, Diagnostic>((ladder.clone(), Reel::new(ladder.sprite().clone())))
        };
        let bodies = Body::series(Seed(1), Stature::new(STATURE)).take(PEOPLE);
        Ok(Self {
            helo: (0..=YAWS).map(tilted).collect::<Result<_, _>>()?,
            people: bodies.map(|body| Villager::new(&body)).collect::<Result<_, _>>()?,
            things,
        })
    }

    /// The helicopter at a `tilt`, with its nose so many `degrees` from the right toward the viewer, up to 90.
    pub(super) fn helo(&self, degrees: i32, tilt: Angle) -> &Stamp {
        let (ladder, reel) = &self.helo[((degrees * YAWS + 45) / 90).clamp(0, YAWS) as usize];
        reel.frame(ladder.frame_at(tilt))
    }
}

/// Every sprite of the game, with its people posed.
///
/// # Errors
/// If one of its own files does not load.
pub fn art() -> Result<Vec<Sprite>, Diagnostic> {
    let art = Art::load()?;
    let people = art.people.iter().flat_map(|it| [it.run.sprite(), it.wait.sprite()]);
    Ok(art.things.sprites().chain(people).cloned().collect())
}
