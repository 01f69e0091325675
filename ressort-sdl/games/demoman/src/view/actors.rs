//! Drawing people.

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Canvas, Look};

use super::Picture;
use super::art::{Arm, Foe, Hostage};
use super::effects::{Extra, Passing, age_of};
use super::figure::{AIMS, Act, LEVEL, aim_index};
use crate::rules::{Body, Enemy, Mood, Phase, Weapon, cast, muzzle, tuning};

const LASER: Color = Color::new(255, 60, 60);
const STRAP: Color = Color::new(200, 206, 220);
/// How far a figure travels for each picture of its run, its walk and its climb.
const STRIDES: [i32; 3] = [7, 3, 6];
/// How far a hanging figure is below its cable, in pixels.
const HANG: i32 = 7;

/// One figure as it is to be drawn.
struct Showing<'a> {
    act: &'a Act,
    moment: usize,
    aim: usize,
    weapon: Option<&'a Arm>,
}

fn showing(act: &Act, moment: usize) -> Showing<'_> {
    Showing { act, moment, aim: LEVEL, weapon: None }
}

/// The picture of a cycle that goes by distance, so that feet do not skate.
fn paces(along: Fx, stride: i32) -> usize {
    along.floor().div_euclid(stride).rem_euclid(24) as usize
}

impl Picture<'_> {
    /// A box stands on a slope by one corner, so its figure is drawn lower, on the ground under it.
    pub(super) fn feet(&self, body: &Body) -> Point {
        if !body.grounded() {
            return self.camera.to_canvas(body.feet());
        }
        let floor = self.sim.world().floor_below(body.feet(), body.half().x);
        self.camera.to_canvas(Vec2::new(body.feet().x, floor.unwrap_or(body.feet().y)))
    }

    /// White for a moment after a hit, and otherwise warmed by the light where it is.
    pub(super) fn look(&self, body: &Body, at: Point) -> Look<'static> {
        let look = Look::facing(body.facing);
        match age_of(&self.effects.hurt, body.id()) {
            Some(_) => look.tinted(Color::WHITE, 210),
            None => look.tinted(self.lighting.at(at - Point::new(0, 16)).scaled(110), 22),
        }
    }

    fn figure(&self, canvas: &mut Canvas, body: &Body, feet: Point, showing: &Showing<'_>) {
        let since_firing = age_of(&self.effects.fired, body.id());
        let (stamp, grip) = showing.act.frame(showing.moment, showing.aim, since_firing.is_some());
        let (look, sign) = (self.look(body, feet), body.facing.sign());
        canvas.draw(stamp, feet, look);
        let Some(weapon) = showing.weapon else { return };
        let beside = |offset: Point| feet + Point::new(offset.x * sign, offset.y);
        let is_thrown = core::ptr::eq(weapon, self.art.weapon(Weapon::Grenade));
        if !is_thrown || since_firing.is_none() {
            canvas.draw(weapon.turned.frame(showing.aim), beside(grip), look);
        }
        if !is_thrown && since_firing.is_some_and(|age| age < 3) {
            let tip = beside(
                grip + Vec2::polar(Angle::degrees(AIMS[showing.aim]), weapon.length).round(),
            );
            canvas.draw(self.art.flash.turned.frame(showing.aim), tip, Look::facing(body.facing));
        }
    }

    pub(super) fn player(&self, canvas: &mut Canvas, body: &Body) {
        let (game, hero, mut feet) = (self.sim.game(), &self.art.hero, self.feet(body));
        let weapon = Some(self.art.weapon(game.player.arsenal.weapon));
        let aiming = |act, moment| Showing { act, moment, aim: aim_index(game.player.aim), weapon };
        let is_aiming = self.sim.inputs()[0].buttons.has(crate::controls::FIRE)
            || self.sim.inputs()[0].buttons.has(crate::controls::AIM);
        let showing = match (game.phase, body.stance()) {
            (Phase::Down(left @ 1..), _) => {
                showing(&hero.death, (usize::from(tuning::TIME_DOWN - left) / 5).min(7))
            }
            (Phase::Clear, _) => Showing { aim: 0, weapon, ..showing(&hero.cheer, 0) },
            (Phase::Down(_) | Phase::Continue(_) | Phase::GameOver, _) => showing(&hero.death, 7),
            _ if game.player.safe % 6 >= 4 && age_of(&self.effects.hurt, body.id()).is_none() => {
                return;
            }
            (_, Stance::Climbing) if !is_aiming => {
                showing(&hero.climb, paces(-body.centre().y, STRIDES[2]))
            }
            (_, Stance::Climbing) => aiming(&hero.hang, 0),
            (_, Stance::Hanging) => {
                let pulley = self.camera.to_canvas(body.head());
                feet.y += HANG;
                canvas.line(pulley, pulley + Point::new(0, HANG), STRAP);
                canvas.disc(pulley, 2, STRAP, u8::MAX);
                aiming(&hero.hang, self.age / 12)
            }
            _ if !body.grounded() => {
                aiming(&hero.jump, ((body.velocity.y / 3).round().clamp(-2, 2) + 2) as usize)
            }
            _ if game.player.is_ducking(body) => aiming(&hero.duck, 0),
            _ if body.velocity.x == Fx::ZERO => match self.effects.grounded {
                since @ ..12 => aiming(&hero.land, since / 4),
                _ => aiming(&hero.stand, self.age / 11),
            },
            _ => aiming(&hero.run, paces(body.centre().x * body.facing.sign(), STRIDES[0])),
        };
        self.figure(canvas, body, feet, &showing);
    }

    fn foe(&self, kind: Kind) -> (&Foe, &Arm) {
        match kind {
            cast::CHARGER => (&self.art.charger, &self.art.axe),
            cast::PHOENIX => (&self.art.phoenix, self.art.weapon(Weapon::Shotgun)),
            _ => (&self.art.gunner, &self.art.rifle),
        }
    }

    pub(super) fn enemy(&self, canvas: &mut Canvas, body: &Body, enemy: Option<Enemy>) {
        let ((foe, weapon), mut feet) = (self.foe(body.kind), self.feet(body));
        let (mood, along) =
            (enemy.map_or(Mood::Unaware, |it| it.mood), body.centre().x * body.facing.sign());
        let held = |act, moment, aim| Showing { act, moment, aim, weapon: Some(weapon) };
        let carried = if body.kind == cast::CHARGER { 1 } else { LEVEL };
        let is_laughing = body.kind == cast::PHOENIX
            && enemy.is_some_and(|it| it.left > 2 * tuning::PHOENIX.rest);
        let showing = match mood {
            // The run is over, so he cannot get any farther.
            Mood::Fleeing | Mood::Diving if self.sim.outcome() != Outcome::Running => return,
            Mood::Fleeing => showing(&foe.run, paces(along, STRIDES[0])),
            Mood::Diving => showing(&foe.rage, self.age / 6),
            Mood::Charging => held(&foe.run, paces(along, STRIDES[0] + 2), 1),
            Mood::Stunned => showing(&foe.death, 1),
            Mood::Warning if body.kind == cast::CHARGER => held(&foe.rage, self.age / 4, 0),
            Mood::Resting if is_laughing => held(&foe.rage, self.age / 6, 0),
            _ if body.velocity.x != Fx::ZERO => held(&foe.walk, paces(along, STRIDES[1]), carried),
            _ if body.kind == cast::CHARGER => held(&foe.stand, self.age / 10, carried),
            _ => held(&foe.stand, self.age / 30, enemy.map_or(LEVEL, |it| aim_index(it.aim))),
        };
        feet.x +=
            i32::from(mood == Mood::Warning && body.kind == cast::CHARGER && self.age % 4 < 2);
        self.figure(canvas, body, feet, &showing);
    }

    /// A mark over its head, and for a gun the line that the shot will take.
    pub(super) fn warning(&self, canvas: &mut Canvas, body: &Body, enemy: Enemy) {
        self.shout(canvas, "!", body.head() - Vec2::int(0, 16), LASER, 2);
        if body.kind == cast::CHARGER {
            return;
        }
        let (from, way) = (muzzle(body), Vec2::polar(enemy.aim, Fx::ONE));
        let wall = self.sim.world().ray(from, from + way * 184, |it| it.has(Behaviours::SOLID));
        let length = wall.map_or(184, |hit| (hit.point - from).length().floor());
        for along in (20 + (self.age % 8) as i32..length - 3).step_by(8) {
            let [start, end] = [along, along + 3].map(|it| self.camera.to_canvas(from + way * it));
            canvas.line(start, end, LASER);
        }
    }

    fn hostage_art(&self, body: &Body) -> &Hostage {
        &self.art.hostages[(body.centre().x / 32).floor().rem_euclid(2) as usize]
    }

    pub(super) fn hostage(&self, canvas: &mut Canvas, body: &Body) {
        self.figure(
            canvas,
            body,
            self.feet(body),
            &showing(&self.hostage_art(body).kneel, self.age / 30),
        );
        if self.age % 60 >= 20 {
            self.shout(canvas, "HELP!", body.head() - Vec2::int(0, 12), Color::WHITE, 1);
        }
    }

    pub(super) fn extra(&self, canvas: &mut Canvas, extra: &Passing<Extra>) {
        let (body, age) = (&extra.what.body, usize::from(extra.age));
        let (showing, fades_at) = match body.kind {
            cast::HOSTAGE if extra.age < Extra::CHEER => {
                (showing(&self.hostage_art(body).cheer, age / 8), 90)
            }
            cast::HOSTAGE => (showing(&self.hostage_art(body).run, age / 4), 90),
            kind => (showing(&self.foe(kind).0.death, (1 + age / 4).min(7)), 60),
        };
        if age < fades_at || age % 4 < 2 {
            self.figure(canvas, body, self.camera.to_canvas(extra.what.feet), &showing);
        }
    }
}
