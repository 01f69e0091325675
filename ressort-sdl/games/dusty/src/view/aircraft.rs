//! The helicopter, its rotors, its cable and the crates.

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Camera, Canvas, Look, Rect};

use super::art::{ART_SCALE, Art};
use super::desert::stand;
use crate::rules::{Dusty, Fate, Phase, cargoes, tuning};

const BLADE: Color = Color::new(44, 36, 44);
const SHADOW: Color = Color::new(96, 56, 44);
const SOOT: Color = Color::new(36, 26, 28);
const ROTOR: i32 = 54;
const TAIL_ROTOR: (Vec2, Fx) = (Vec2::int(-66, 4), fx!(11));

pub(super) struct Aircraft<'a> {
    pub(super) sim: &'a Sim<Dusty>,
    pub(super) art: &'a Art,
    pub(super) camera: &'a Camera,
    /// In degrees from the right, by way of the viewer.
    pub(super) heading: i32,
    /// How far the rotor has turned.
    pub(super) spin: Angle,
}

impl Aircraft<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (game, camera, helo) = (self.sim.game(), self.camera, self.sim.game().helo);
        self.shadow(
            canvas,
            helo.at.x - self.length() * 12,
            fx!(40) + self.length().abs() * 16,
            game.height(),
        );
        for (_, cargo) in cargoes(self.sim.world()).filter(|(_, it)| it.fate != Fate::Smashed) {
            let at = cargo.load.at;
            self.shadow(canvas, at.x, fx!(10), game.ground(at.x) - at.y);
            stand(canvas, camera, &self.art.things.pallet, at, Look::PLAIN);
        }
        if let Some(cargo) = game.slung(self.sim.world()) {
            self.cable(canvas, helo.hook(), cargo.load.at);
        }

        let is_wrecked = matches!(game.phase, Phase::Wrecked(_));
        let (side, stamp) = match self.heading {
            ..=90 => (Side::Right, self.art.helo(self.heading, helo.tilt)),
            _ => (Side::Left, self.art.helo(180 - self.heading, -helo.tilt)),
        };
        let look = Look::facing(side).scaled(camera.zoom / ART_SCALE);
        // A small shape is darkened, or it would be lost against the sand.
        let dark =
            if is_wrecked { 170 } else { (fx!(90) - camera.zoom * 120).round().max(0) as u8 };
        canvas.draw(stamp, camera.to_canvas(helo.at), look.tinted(SOOT, dark));
        if !is_wrecked {
            self.rotors(canvas);
        }
    }

    /// How much of its length is seen: 1 facing right, and -1 facing left.
    fn length(&self) -> Fx {
        Angle::degrees(self.heading).cos()
    }

    fn shadow(&self, canvas: &mut Canvas, x: Fx, half: Fx, height: Fx) {
        let opacity = (fx!(110) - height / 14).round().clamp(30, 110) as u8;
        let [left, right] = [x - half, x + half].map(|x| self.camera.to_canvas(Vec2::across(x)).x);
        for column in left.max(0)..=right.min(canvas.rect().max.x) {
            let along = self.camera.to_world(Point::new(column, 0)).x;
            let (top, off) = (self.sim.game().ground(along), (along - x) / half);
            let depth = ((Fx::ONE - off * off).sqrt() * self.camera.zoom * 3).ceil();
            canvas.blend(
                Rect::new(column, self.camera.to_canvas(Vec2::down(top)).y, 1, depth),
                SHADOW,
                opacity,
            );
        }
    }

    /// It sags by as much as it is slack, and ends in two slings.
    fn cable(&self, canvas: &mut Canvas, hook: Vec2, load: Vec2) {
        const PIECES: i32 = 10;
        let slack = (tuning::CABLE - (load - hook).length()).max(Fx::ZERO);
        let ring = load + (hook - load).limited(tuning::CRATE_HALF * 2);
        let point = |piece: i32| {
            let share = Fx::ratio(piece, PIECES);
            let at = hook
                + (ring - hook) * share
                + Vec2::new(slack / 2, slack) * (share * (Fx::ONE - share) * 2);
            self.camera.to_canvas(Vec2::new(at.x, at.y.min(self.sim.game().ground(at.x))))
        };
        (0..PIECES).for_each(|piece| canvas.line(point(piece), point(piece + 1), BLADE));
        for side in [-1, 1] {
            let corner = load + Vec2::new(fx!(4.5) * side, fx!(-7));
            canvas.line(point(PIECES), self.camera.to_canvas(corner), BLADE);
        }
    }

    fn rotors(&self, canvas: &mut Canvas) {
        let (helo, camera) = (self.sim.game().helo, self.camera);
        let place = |it: Vec2| camera.to_canvas(helo.point(it));
        // The disc is a thin blur, seen from a little below.
        let reach = (camera.zoom * ROTOR).ceil();
        for step in -reach..=reach {
            let along = Fx::ratio(step, reach);
            let (at, half) = (
                place(Vec2::across(along * ROTOR)),
                (Fx::ONE - along * along).sqrt() * camera.zoom * 2,
            );
            canvas.blend(Rect::new(at.x, at.y - half.round(), 1, 2 * half.round() + 1), BLADE, 44);
        }
        for blade in (0..5).map(|it| self.spin + Angle::degrees(72 * it)) {
            let tip = place(Vec2::new(blade.cos() * ROTOR, blade.sin() * 2));
            let thickness = if camera.zoom > Fx::ONE { 2 } else { 1 };
            for down in (0..thickness).map(|it| Point::new(0, it)) {
                canvas.line(place(Vec2::ZERO) + down, tip + down, BLADE);
            }
        }
        let ((hub, radius), length) = (TAIL_ROTOR, self.length());
        // From ahead, the body hides it.
        if length.abs() < fx!(0.5) {
            return;
        }
        let place = |it: Vec2| place(Vec2::new(it.x * length, it.y));
        canvas.disc(place(hub), (radius * length.abs() * camera.zoom).round() as u8, BLADE, 40);
        for blade in (0..3).map(|it| self.spin + self.spin + Angle::degrees(120 * it)) {
            canvas.line(place(hub), place(hub + Vec2::polar(blade, radius)), BLADE);
        }
    }
}
