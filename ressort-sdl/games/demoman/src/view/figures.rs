//! Entities.

use alloc::vec::Vec;

use ressort_core::art::{Color, Sprite};
use ressort_core::prelude::*;
use ressort_core::view::{Camera, Canvas, Look, Rect, Stamp};
use ressort_formats::spr;

use crate::rules::{self, Body, Demoman, Part, Phase, tuning};

pub(super) const GUN_LENGTH: Fx = Fx::int(16);
/// The art is drawn at half size.
const ART_SCALE: Fx = Fx::int(2);
/// How far a figure travels for each picture of its run or its climb, in pixels.
const STRIDE: i32 = 10;

const STEEL: Color = Color::new(206, 212, 224);
const WARNING: Color = Color::new(255, 70, 50);
const TRACER: Color = Color::new(255, 236, 150);
const PLATFORM: Color = Color::new(176, 132, 60);

/// The frames of `trooper.spr`.
const STAND: usize = 0;
const RUN: [usize; 4] = [1, 2, 3, 2];
const AIR: usize = 4;
const CLIMB: usize = 5;
const FALLEN: usize = 6;

pub(super) struct Figures {
    trooper: Vec<Stamp>,
    /// Only its palette is used, on the trooper's frames.
    gunner: Sprite,
    hostage: Vec<Stamp>,
    exit: Vec<Stamp>,
}

impl Figures {
    pub(super) fn load() -> Result<Self, Diagnostic> {
        let stamps = |text| spr::parse(text).map(|sprite| Stamp::frames(&sprite));
        Ok(Self {
            trooper: stamps(include_str!("../../assets/trooper.spr"))?,
            gunner: spr::parse(include_str!("../../assets/gunner.spr"))?,
            hostage: stamps(include_str!("../../assets/hostage.spr"))?,
            exit: stamps(include_str!("../../assets/exit.spr"))?,
        })
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        sim: &Sim<Demoman>,
        body: &Body,
        flashing: bool,
    ) {
        let (game, frame) = (sim.game(), sim.frame().0);
        let sink = Vec2::down(slope_gap(sim.world(), body));
        let feet = camera.to_canvas(body.feet() + sink);
        let look = Look::facing(body.facing)
            .scaled(ART_SCALE)
            .tinted(Color::WHITE, if flashing { 220 } else { 0 });
        let gun = |canvas: &mut Canvas, aim: Angle, color: Color| {
            let grip = body.centre() + sink - Vec2::down(tuning::GUN_HEIGHT);
            let [from, to] = [GUN_LENGTH / 3, GUN_LENGTH]
                .map(|along| camera.to_canvas(grip + Vec2::polar(aim, along)));
            for thickness in [Point::ZERO, Point::new(-1, 0), Point::new(0, -1), Point::new(-1, -1)]
            {
                canvas.line(from + thickness, to + thickness, color);
            }
        };

        match (body.kind, body.role.0) {
            (_, Part::Bullet(bullet)) => {
                let rect = camera.rect(body.bounds());
                canvas.fill(
                    rect.grown(bullet.hostile.into()),
                    if bullet.hostile { WARNING } else { TRACER },
                );
            }
            _ if body.id() == game.player.id => {
                if matches!(game.phase, Phase::Down(_) | Phase::GameOver) {
                    canvas.draw(&self.trooper[FALLEN], feet, look);
                } else if flashing || game.phase == Phase::Clear || game.player.safe % 8 < 5 {
                    self.draw_trooper(canvas, body, feet, look);
                    if body.stance() != Stance::Climbing {
                        gun(canvas, game.player.aim, STEEL);
                    }
                }
            }
            (rules::HOSTAGE, _) => canvas.draw(&self.hostage[frame as usize / 30 % 2], feet, look),
            (rules::EXIT, _) => {
                canvas.draw(
                    &self.exit[usize::from(game.exit_is_open())],
                    feet,
                    Look::PLAIN.scaled(ART_SCALE),
                );
            }
            (rules::SPARTAN | rules::GUNNER, part) | (_, part @ Part::Gunner(_)) => {
                self.draw_trooper(canvas, body, feet, look.swapped(self.gunner.palette()));
                let about_to_fire = matches!(part, Part::Gunner(gunner) if gunner.aiming % 8 > 3);
                gun(
                    canvas,
                    Vec2::int(body.facing.sign(), 0).angle(),
                    if about_to_fire { WARNING } else { STEEL },
                );
            }
            _ => draw_box(canvas, camera.rect(body.bounds()), flashing),
        }
    }

    fn draw_trooper(&self, canvas: &mut Canvas, body: &Body, feet: Point, mut look: Look<'_>) {
        let strides = |position: Fx| position.floor().div_euclid(STRIDE).rem_euclid(4) as usize;
        let frame = if body.stance() != Stance::Free {
            look.mirrored = body.stance() == Stance::Climbing && strides(body.centre().y) % 2 == 1;
            CLIMB
        } else if !body.grounded() {
            AIR
        } else if body.velocity.x == Fx::ZERO {
            STAND
        } else {
            RUN[strides(body.centre().x)]
        };
        canvas.draw(&self.trooper[frame], feet, look);
    }
}

/// A box stands on a slope by one corner, so its figure is drawn lower, on the ground under it.
fn slope_gap(world: &rules::Stage, body: &Body) -> Fx {
    let floor = world.floor_below(body.feet(), body.half().x).filter(|_| body.grounded());
    floor.map_or(Fx::ZERO, |floor| floor - body.feet().y)
}

/// A platform, a crate, or anything else that has no art.
fn draw_box(canvas: &mut Canvas, rect: Rect, flashing: bool) {
    canvas.fill(rect, if flashing { Color::WHITE } else { PLATFORM });
    canvas.outline(rect, PLATFORM.scaled(50));
    canvas.fill(Rect::new(rect.min.x, rect.min.y, rect.extent().x, 2), PLATFORM.scaled(135));
}
