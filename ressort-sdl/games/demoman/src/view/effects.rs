//! What the view adds to a run: sparks, smoke, blasts, the fallen, and shaking.

use alloc::{format, string::String, vec::Vec};

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Burst, Particles};

use crate::rules::{Battlefield, Body, Demoman, Event, Part, Phase, Weapon, cast};

const WOUND: Burst =
    Burst { count: 5, colors: (Color::WHITE, Color::new(255, 90, 60)), ..Burst::SPARKS };
const DEBRIS: Burst = Burst {
    count: 22,
    speed: fx!(4.5),
    life: 44,
    size: 3,
    scatter: Vec2::int(8, 8),
    gravity: fx!(0.2),
    ..Burst::SPARKS
};
const SPLINTERS: Burst =
    Burst { colors: (Color::new(200, 140, 76), Color::new(90, 52, 44)), speed: fx!(3), ..DEBRIS };
const FUMES: Burst =
    Burst { count: 8, speed: fx!(1.5), scatter: Vec2::int(14, 14), size: 14, ..Burst::SMOKE };
const DUST: Burst = Burst {
    count: 4,
    life: 20,
    size: 4,
    growth: 6,
    speed: fx!(0.8),
    scatter: Vec2::int(7, 0),
    colors: (Color::new(190, 170, 180), Color::new(110, 96, 124)),
    ..Burst::SMOKE
};
const EMBER: Burst = Burst {
    count: 1,
    speed: fx!(0.9),
    gravity: fx!(-0.015),
    life: 130,
    growth: -1,
    scatter: Vec2::int(14, 4),
    ..Burst::SPARKS
};
const CASING: Burst = Burst {
    count: 1,
    direction: Angle::degrees(-90),
    spread: Angle::degrees(30),
    life: 30,
    colors: (Color::new(255, 210, 90), Color::new(180, 120, 40)),
    ..Burst::SPARKS
};
const GLITTER: Burst = Burst {
    count: 16,
    speed: fx!(1.6),
    gravity: fx!(-0.03),
    life: 40,
    colors: (Color::WHITE, Color::new(90, 230, 130)),
    ..Burst::SPARKS
};

/// Something that shows for a while.
pub(super) struct Passing<T> {
    pub(super) what: T,
    pub(super) age: u16,
    life: u16,
}

/// Somebody whom the rules have let go of: the fallen, and the freed.
pub(super) struct Extra {
    pub(super) body: Body,
    pub(super) feet: Vec2,
    velocity: Vec2,
}

pub(super) struct Effects {
    pub(super) smoke: Particles,
    pub(super) sparks: Particles,
    pub(super) hurt: Vec<Passing<EntityId>>,
    pub(super) fired: Vec<Passing<EntityId>>,
    /// For how many steps the player has been on the ground.
    pub(super) grounded: usize,
    pub(super) blasts: Vec<Passing<Vec2>>,
    pub(super) extras: Vec<Passing<Extra>>,
    pub(super) labels: Vec<Passing<(Vec2, String)>>,
    /// How far the picture is thrown, in the world's pixels.
    dice: Rng,
}

fn add<T>(list: &mut Vec<Passing<T>>, what: T, life: u16) {
    list.push(Passing { what, age: 0, life });
}

fn age<T>(list: &mut Vec<Passing<T>>) {
    list.retain_mut(|it| {
        it.age += 1;
        it.age < it.life
    });
}

pub(super) fn age_of(list: &[Passing<EntityId>], id: EntityId) -> Option<u16> {
    list.iter().rfind(|it| it.what == id).map(|it| it.age)
}

impl Extra {
    /// A freed hostage cheers for this long, and then runs.
    pub(super) const CHEER: u16 = 45;

    fn drift(&mut self, world: &Battlefield, age: u16) {
        if self.body.kind == cast::HOSTAGE && age >= Self::CHEER {
            self.velocity.x = fx!(1.8) * self.body.facing.sign();
        }
        let ahead = self.feet + Vec2::new(self.velocity.x * 8, fx!(-16));
        let step = if world.is_solid(Aabb::around(ahead, Vec2::int(2, 2)), None) { 0 } else { 1 };
        self.velocity.y += fx!(0.25);
        let from = self.feet + Vec2::new(self.velocity.x * step, fx!(-6));
        let is_falling = self.velocity.y > Fx::ZERO;
        let floor =
            if is_falling { world.floor_below(from, self.velocity.y + fx!(6)) } else { None };
        self.feet = Vec2::new(from.x, floor.unwrap_or(self.feet.y + self.velocity.y));
        if floor.is_some() {
            self.velocity = Vec2::across(self.velocity.x * fx!(0.8));
        }
    }
}

impl Effects {
    pub(super) fn new(seed: Seed) -> Self {
        const STREAM: u32 = 4;
        Self {
            smoke: Particles::new(seed),
            sparks: Particles::new(seed),
            hurt: Vec::new(),
            fired: Vec::new(),
            grounded: usize::MAX,
            blasts: Vec::new(),
            extras: Vec::new(),
            labels: Vec::new(),
            dice: Rng::stream(seed, STREAM),
        }
    }

    /// Lets a step pass.
    pub(super) fn update(&mut self, sim: &Sim<Demoman>, events: &[Event], in_view: Aabb) {
        self.smoke.update();
        self.sparks.update();
        [&mut self.hurt, &mut self.fired].into_iter().for_each(age);
        let is_grounded = sim.world().get(sim.game().player.id).is_some_and(|it| it.grounded());
        self.grounded = if is_grounded { self.grounded.saturating_add(1) } else { 0 };
        age(&mut self.blasts);
        age(&mut self.extras);
        age(&mut self.labels);
        self.extras.iter_mut().for_each(|it| it.what.drift(sim.world(), it.age));
        events.iter().for_each(|&event| self.show(sim, event));
        self.smoulder(sim, in_view);
    }

    fn smoulder(&mut self, sim: &Sim<Demoman>, in_view: Aabb) {
        let map = sim.world().map();
        let cells = map.cells(in_view.grown(Vec2::int(32, 96)));
        for cell in cells.filter(|&cell| map.tile(cell).has_any(TileFlags::HAZARD)) {
            let top = map.cell_bounds(cell).centre() - Vec2::int(0, 12);
            match self.dice.below(24) {
                0 | 1 => self.sparks.burst(top, &EMBER),
                2 => self.smoke.burst(top, &Burst { scatter: EMBER.scatter, ..Burst::SMOKE }),
                _ => {}
            }
        }
        // The floors below are burning too.
        let below = Vec2::new(self.dice.between(in_view.min.x, in_view.max.x), in_view.max.y);
        if self.dice.chance(1, 7) {
            self.sparks.burst(below, &EMBER);
        }
        if sim.game().phase == Phase::Clear && self.dice.chance(1, 20) {
            let height = Vec2::down(self.dice.between(Fx::ZERO, fx!(70)));
            self.explode(below - height);
        }
    }

    fn explode(&mut self, at: Vec2) {
        add(&mut self.blasts, at, 27);
        self.sparks.burst(at, &DEBRIS);
        self.smoke.burst(at, &FUMES);
    }

    fn label(&mut self, at: Vec2, words: String) {
        self.sparks.burst(at, &GLITTER);
        add(&mut self.labels, (at, words), 70);
    }

    fn show(&mut self, sim: &Sim<Demoman>, event: Event) {
        let player = sim.world().get(sim.game().player.id);
        let is_player = |id| id == sim.game().player.id;
        match event {
            Event::Fired(at, _, id, weapon) => {
                add(&mut self.fired, id, 7);
                if weapon != Some(Weapon::Grenade) {
                    self.sparks.burst(at, &CASING);
                }
            }
            Event::Ricochet(at) => self.sparks.burst(at, &Burst::SPARKS),
            Event::Blast(at) => self.explode(at),
            Event::Hurt(at, id) => {
                self.sparks.burst(at, &WOUND);
                add(&mut self.hurt, id, 5);
            }
            Event::Killed(body) if is_player(body.id()) => {}
            Event::Killed(body) => match (body.kind, body.role.0) {
                (cast::DRONE | cast::NEST, _) => self.explode(body.centre()),
                (_, Part::Enemy(_)) => {
                    let to_player = player.and_then(|it| Side::of(it.centre().x - body.centre().x));
                    let mut body = body;
                    body.facing = to_player.unwrap_or(body.facing);
                    let velocity = Vec2::new(fx!(-1.2) * body.facing.sign(), fx!(-2.2));
                    add(&mut self.extras, Extra { body, feet: body.feet(), velocity }, 90);
                }
                _ => self.sparks.burst(body.centre(), &SPLINTERS),
            },
            Event::Freed(body) => {
                let mut body = body;
                body.facing = player.map_or(body.facing, |it| -it.facing);
                add(&mut self.extras, Extra { body, feet: body.feet(), velocity: Vec2::ZERO }, 120);
                self.label(body.head(), format!("{} OF {}", sim.game().freed, sim.game().needed));
            }
            Event::Took(at, kind) => {
                let other = if kind == cast::LIFE { "1UP" } else { "health" };
                self.label(
                    at,
                    Weapon::of_pickup(kind).map_or(other, |it| it.0.name()).to_uppercase(),
                );
            }
            Event::Checkpoint(at) => self.label(at, "CHECKPOINT".into()),
            Event::Jumped(at) | Event::Landed(at) => self.smoke.burst(at, &DUST),
            _ => {}
        }
    }
}
