//! Pads, villages, and the people who come out to meet a crate.

use alloc::vec::Vec;

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Camera, Canvas, Look, Rect};

use super::art::{ART_SCALE, Art};
use super::desert::{HAZE, stand};
use crate::rules::{Dusty, Fate, PAD, VILLAGE, cargoes, tuning};

const CROWD: i32 = 6;
/// In pixels a step: about 4 m/s.
const RUN: Fx = fx!(0.66);
/// They come out when their crate is this near.
const IN_SIGHT: Fx = fx!(900);
/// Until it is down, they keep this far from the mark.
const RESPECT: Fx = fx!(75);
const CONCRETE: Color = Color::new(150, 142, 136);
const PAINT: Color = Color::new(236, 84, 44);
const POLE: Color = Color::new(70, 52, 48);

struct Person {
    village: EntityId,
    /// Which of the crowd it is, from `-CROWD / 2`, and never 0.
    place: i32,
    x: Fx,
    facing: Side,
    has_run: Fx,
    is_running: bool,
    is_glad: bool,
}

pub(super) struct People(Vec<Person>);

fn home(middle: Fx, place: i32) -> Fx {
    middle + Fx::int(place.signum() * 150 + place * 28)
}

impl People {
    pub(super) fn new(sim: &Sim<Dusty>) -> Self {
        let crowd = |village: &Entity<_>| {
            let (id, middle) = (village.id(), village.centre().x);
            (-CROWD / 2..=CROWD / 2).filter(|&place| place != 0).map(move |place| Person {
                village: id,
                place,
                x: home(middle, place),
                facing: -Side::of(place).unwrap_or_default(),
                has_run: Fx::ZERO,
                is_running: false,
                is_glad: false,
            })
        };
        Self(sim.world().of_kind(VILLAGE).flat_map(crowd).collect())
    }

    pub(super) fn update(&mut self, sim: &Sim<Dusty>) {
        for person in &mut self.0 {
            let Some(middle) = sim.world().get(person.village).map(|it| it.centre().x) else {
                continue;
            };
            let mut theirs =
                cargoes(sim.world()).map(|it| it.1).filter(|it| it.village == person.village);
            let near = theirs
                .find(|it| (it.load.at.x - middle).abs() < IN_SIGHT && it.fate != Fate::Smashed);
            let aside = Fx::int(person.place * 9 + person.place.signum() * 5);
            let (goal, watched) = match near {
                Some(cargo) if cargo.fate == Fate::Delivered => {
                    (cargo.load.at.x + aside, cargo.load.at.x)
                }
                Some(_) => (middle + RESPECT * person.place.signum() + aside, middle),
                None => (home(middle, person.place), middle),
            };
            let next = person.x.approach(goal, RUN + Fx::ratio(person.place, 40));
            (person.is_running, person.is_glad) = (next != person.x, near.is_some());
            let way = if person.is_running { goal } else { watched };
            person.facing = Side::of(way - person.x).unwrap_or(person.facing);
            (person.has_run, person.x) = (person.has_run + (next - person.x).abs(), next);
        }
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        sim: &Sim<Dusty>,
        art: &Art,
        age: usize,
    ) {
        for (number, person) in self.0.iter().enumerate() {
            let figure = &art.people[number % art.people.len()];
            let frames = figure.run.sprite().frames().len() as i32;
            let stamp = match (person.is_running, person.is_glad) {
                (true, _) => {
                    figure.run.frame((person.has_run * frames / figure.stride).floor() as usize)
                }
                (false, true) => figure.wait.frame(1 + (age + number * 5) / 12 % 2),
                (false, false) => figure.wait.still(),
            };
            let feet = camera.to_canvas(Vec2::new(person.x, sim.game().ground(person.x)));
            canvas.draw(stamp, feet, Look::facing(person.facing).scaled(camera.zoom / ART_SCALE));
        }
    }
}

/// The buildings, which go behind the ground so that a slope buries their feet.
pub(super) fn draw_buildings(canvas: &mut Canvas, camera: &Camera, sim: &Sim<Dusty>, art: &Art) {
    let things = &art.things;
    let village = [
        (-262, &things.hut),
        (-215, &things.tower),
        (-160, &things.hut),
        (-98, &things.tent),
        (105, &things.hut),
        (170, &things.tree),
        (222, &things.hut),
        (285, &things.tent),
    ];
    let depot = [(-150, &things.tent), (-108, &things.tower), (125, &things.tent)];
    for site in sim.world().entities() {
        let plan: &[_] = match site.kind {
            VILLAGE => &village,
            PAD => &depot,
            _ => &[],
        };
        for &(aside, reel) in plan {
            let x = site.centre().x + Fx::int(aside);
            let look = Look::facing(if aside % 2 == 0 { Side::Right } else { Side::Left })
                .tinted(HAZE, 30);
            stand(canvas, camera, reel, Vec2::new(x, sim.game().ground(x) + Fx::ONE), look);
        }
    }
}

/// A pad's slab, and a village's mark between two flags.
pub(super) fn draw_marks(canvas: &mut Canvas, camera: &Camera, sim: &Sim<Dusty>, age: usize) {
    let on_ground = |x: Fx, up: Fx| camera.to_canvas(Vec2::new(x, sim.game().ground(x) - up));
    let thickness = (camera.zoom * 2).ceil();
    for site in sim.world().entities().filter(|it| [PAD, VILLAGE].contains(&it.kind)) {
        let (middle, half) =
            (site.centre().x, if site.kind == PAD { site.half().x } else { fx!(30) });
        for (number, left) in (-6..6).map(|it| (it, middle + half * it / 6)) {
            let is_painted =
                if site.kind == PAD { [-6, -4, 3, 5].contains(&number) } else { number % 2 == 0 };
            let plain = if site.kind == PAD { CONCRETE } else { Color::WHITE };
            let (from, to) = (on_ground(left, Fx::ZERO), on_ground(left + half / 6, Fx::ZERO));
            canvas.fill(
                Rect::new(from.x, from.y, to.x - from.x, thickness),
                if is_painted { PAINT } else { plain },
            );
        }
        let sides: &[i32] = if site.kind == VILLAGE { &[-1, 1] } else { &[] };
        for x in sides.iter().map(|&side| middle + tuning::REACH * side) {
            let (foot, top) = (on_ground(x, Fx::ZERO), on_ground(x, fx!(42)));
            canvas.line(foot, top, POLE);
            let length = (camera.zoom * 12).ceil();
            for along in 1..=length {
                let flutter = Angle::degrees(along * 400 / length - (age % 360) as i32 * 12).sin()
                    * camera.zoom;
                let height = (camera.zoom * 7 * (length + 1 - along) / length).ceil();
                canvas.fill(Rect::new(top.x + along, top.y + flutter.round(), 1, height), PAINT);
            }
        }
    }
}
