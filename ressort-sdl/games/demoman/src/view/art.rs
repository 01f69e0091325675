//! Every picture in the game, made from its text at load.

use alloc::vec::Vec;

use ressort_core::art::{Ladder, Move, Rig, Sprite};
use ressort_core::prelude::*;
use ressort_core::view::Reel;
use ressort_formats::{mot, rig, sprites};

use super::figure::{AIMS, Act, Arms, Model};
use crate::rules::Weapon;

sprites!(pub(super) struct Tiles in "assets/tiles" {
    wall.spr, dado.spr, pipes.spr, fittings.spr, furniture.spr, column.spr, jamb.spr, sill.spr,
    pane.spr, block.spr, cap.spr, beam.spr, flank.spr, ledge.spr, ladder.spr, belt.spr, rooftop.spr,
    flame.spr,
});
sprites!(pub(super) struct Things in "assets/things" {
    pistol.sil, shotgun.sil, magnum.sil, grenade.sil, rifle.sil, axe.sil, drone.sil,
    wooden_crate.sil, barrel.sil, health.sil, life.sil, door.sil, nest.sil, shutter.sil, beacon.sil,
    chopper.sil, logo.spr, captive.spr, flash.spr, blast.spr,
});
sprites!(struct People in "assets/people" {
    spartan.sil, climber.sil, gunner.sil, charger.sil, phoenix.sil, clerk.sil, medic.sil,
});

/// The ankles of a figure that stands ready.
const READY: [(i32, i32); 2] = [(7, -3), (-7, -3)];

pub(super) struct Hero {
    pub(super) stand: Act,
    pub(super) run: Act,
    /// From the spring to the fall.
    pub(super) jump: Act,
    /// Taking a fall, and coming up from that.
    pub(super) land: Act,
    pub(super) duck: Act,
    pub(super) hang: Act,
    pub(super) climb: Act,
    pub(super) death: Act,
    pub(super) cheer: Act,
}

pub(super) struct Foe {
    pub(super) stand: Act,
    pub(super) walk: Act,
    pub(super) run: Act,
    /// A charger's warning, and Phoenix's laugh.
    pub(super) rage: Act,
    pub(super) death: Act,
}

pub(super) struct Hostage {
    pub(super) kneel: Act,
    pub(super) cheer: Act,
    pub(super) run: Act,
}

/// Something held, at each of [`AIMS`].
pub(super) struct Arm {
    pub(super) turned: Reel,
    /// From its anchor to its muzzle.
    pub(super) length: Fx,
}

pub(super) struct Art {
    pub(super) tiles: Tiles,
    pub(super) things: Things,
    pub(super) hero: Hero,
    pub(super) gunner: Foe,
    pub(super) charger: Foe,
    pub(super) phoenix: Foe,
    pub(super) hostages: [Hostage; 2],
    /// For each of [`Weapon::ALL`].
    pub(super) weapons: [Arm; 4],
    pub(super) rifle: Arm,
    pub(super) axe: Arm,
    pub(super) flash: Arm,
}

impl Hero {
    fn new(people: &People, rig: &Rig) -> Result<Self, Diagnostic> {
        let model = Model::new(people.spartan.sprite(), rig)?;
        let back = rig::parse(include_str!("../../assets/people/climber.rig"))?;
        let back = Model::new(people.climber.sprite(), &back)?;
        let climb = back.playing(&mot::parse(include_str!("../../assets/people/climb.mot"))?);
        // The lean, and each ankle.
        let flight = [
            (-4, [(8, -13), (-7, -1)]),
            (2, [(9, -13), (-8, -7)]),
            (14, [(6, -13), (-2, -13)]),
            (8, [(9, -7), (-7, -11)]),
            (-3, [(6, -2), (-8, -8)]),
        ];
        // The hips go down first, and the chest follows.
        let breath = [(1, 2), (2, 2), (3, 6), (3, 9), (2, 9), (1, 5)];
        let dangle = [[(6, -6), (-3, -4)], [(4, -5), (-6, -6)]];
        let cheer = model.with_hands(model.stance(1, -4, READY), [(4, -14), (4, 10)]);
        Ok(Self {
            stand: model.act(
                "stand",
                &breath.map(|(sink, lean)| model.stance(sink, lean, READY)),
                Arms::Aiming,
            )?,
            run: model.act("run", &model.running(fx!(0.08))?, Arms::Aiming)?,
            jump: model.act(
                "jump",
                &flight.map(|(lean, feet)| model.stance(0, lean, feet)),
                Arms::Aiming,
            )?,
            land: model.act(
                "land",
                &[(8, 26), (6, 24), (3, 12)].map(|(sink, lean)| model.stance(sink, lean, READY)),
                Arms::Aiming,
            )?,
            duck: model.act("duck", &[model.stance(10, 36, [(10, -3), (-4, -3)])], Arms::Aiming)?,
            hang: model.act(
                "hang",
                &dangle.map(|feet| model.stance(0, -3, feet)),
                Arms::Hanging,
            )?,
            climb: back.act("climb", &climb, Arms::Free)?,
            death: model.act("death", &model.doing(Move::Death, Move::FRAMES)?, Arms::Free)?,
            cheer: model.act("cheer", &[cheer], Arms::Free)?,
        })
    }
}

impl Foe {
    fn new(drawing: &Reel, rig: &Rig, has_gun: bool) -> Result<Self, Diagnostic> {
        let model = Model::new(drawing.sprite(), rig)?;
        let [aiming, carrying] =
            if has_gun { [Arms::Aiming, Arms::Carrying] } else { [Arms::Free; 2] };
        let rage = [(2, -12), (4, -6)].map(|(sink, lean)| {
            model.with_hands(model.stance(sink, lean, READY), [(1, -9 - sink), (9, -6 - sink)])
        });
        Ok(Self {
            stand: model.act("stand", &[1, 2].map(|sink| model.stance(sink, 3, READY)), aiming)?,
            walk: model.act("walk", &model.doing(Move::Walk, Move::FRAMES)?, carrying)?,
            run: model.act("run", &model.running(fx!(0.35))?, Arms::Free)?,
            rage: model.act("rage", &rage, Arms::Free)?,
            death: model.act("death", &model.doing(Move::Death, Move::FRAMES)?, Arms::Free)?,
        })
    }
}

impl Hostage {
    fn new(drawing: &Reel, rig: &Rig) -> Result<Self, Diagnostic> {
        let model = Model::new(drawing.sprite(), rig)?;
        let bound = |lean| {
            model.with_hands(model.stance(7, lean, [(-3, -6), (-9, -6)]), [(-7, 9), (-10, 9)])
        };
        let cheer =
            |x: i32| model.with_hands(model.stance(0, -5, READY), [(x - 4, -14), (x + 6, -12)]);
        Ok(Self {
            kneel: model.act("kneel", &[14, 4].map(bound), Arms::Free)?,
            cheer: model.act("cheer", &[9, 5].map(cheer), Arms::Free)?,
            run: model.act("run", &model.running(Fx::ZERO)?, Arms::Free)?,
        })
    }
}

impl Arm {
    fn new(drawing: &Reel) -> Result<Self, Diagnostic> {
        let sprite = drawing.sprite();
        let ladder = Ladder::new(sprite, sprite.anchor.into(), AIMS.map(Angle::degrees).into())?;
        let length = Fx::int(sprite.size().corner().x - sprite.anchor.x);
        Ok(Self { turned: Reel::new(ladder.sprite().clone()), length })
    }
}

impl Art {
    pub(super) fn load() -> Result<Self, Diagnostic> {
        let (people, things) = (People::load()?, Things::load()?);
        let rig = rig::parse(include_str!("../../assets/people/person.rig"))?;
        let Things { pistol, shotgun, magnum, grenade, .. } = &things;
        Ok(Self {
            hero: Hero::new(&people, &rig)?,
            gunner: Foe::new(&people.gunner, &rig, true)?,
            charger: Foe::new(&people.charger, &rig, false)?,
            phoenix: Foe::new(&people.phoenix, &rig, true)?,
            hostages: [Hostage::new(&people.clerk, &rig)?, Hostage::new(&people.medic, &rig)?],
            weapons: [Arm::new(pistol)?, Arm::new(shotgun)?, Arm::new(magnum)?, Arm::new(grenade)?],
            rifle: Arm::new(&things.rifle)?,
            axe: Arm::new(&things.axe)?,
            flash: Arm::new(&things.flash)?,
            tiles: Tiles::load()?,
            things,
        })
    }

    pub(super) fn weapon(&self, weapon: Weapon) -> &Arm {
        &self.weapons[weapon as usize]
    }
}

/// Every sprite of the game, with its figures posed.
///
/// # Errors
/// If one of its own files does not load.
pub fn art() -> Result<Vec<Sprite>, Diagnostic> {
    let art = Art::load()?;
    let Hero { stand, run, jump, land, duck, hang, climb, death, cheer } = &art.hero;
    let foes = [&art.gunner, &art.charger, &art.phoenix].into_iter();
    let acts = [stand, run, jump, land, duck, hang, climb, death, cheer]
        .into_iter()
        .chain(foes.flat_map(|foe| [&foe.stand, &foe.walk, &foe.run, &foe.rage, &foe.death]))
        .chain(art.hostages.iter().flat_map(|it| [&it.kneel, &it.cheer, &it.run]));
    let all =
        acts.map(|act| act.reel.sprite()).chain(art.things.sprites()).chain(art.tiles.sprites());
    Ok(all.cloned().collect())
}
