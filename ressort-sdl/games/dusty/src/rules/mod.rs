//! The rules: all that decides how a flight goes.

mod helo;
mod load;
mod mission;
mod terrain;
pub mod tuning;

use alloc::vec::Vec;

pub use helo::{Helo, Stick};
pub use load::Load;
use ressort_core::math::Shared;
use ressort_core::prelude::*;
use ressort_core::sim::{Prefab, Rules, Violations, Whereabouts};
use ressort_formats::rml;
pub(crate) use terrain::Terrain;
use tuning::RATE;

use crate::controls::{self, CONTROLS, HOOK};

const HELO: Kind = Kind(1);
const CRATE: Kind = Kind(2);
pub(crate) const VILLAGE: Kind = Kind(3);
pub(crate) const PAD: Kind = Kind(4);
const GROUND: Kind = Kind(5);

/// The most squares to its target that a search counts.
const LONGEST_LEG: i32 = 1000;

pub(crate) type Airspace = World<Role>;

state! {
    /// What the game keeps on each entity: nothing, unless it is a crate.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Role(Option<Cargo>);

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Cargo {
        pub(crate) load: Load,
        pub(crate) village: EntityId,
        /// The hardest that it has met the ground.
        impact: Fx,
        pub(crate) fate: Fate,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Fate {
        Waiting,
        Delivered,
        Smashed,
    }

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Sling {
        pub(crate) cargo: EntityId,
        /// Where the hook was a step ago, since a tilt swings it too.
        hook: Vec2,
        has_lifted: bool,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Phase {
        Flying,
        /// No crate is left to carry. The run ends in this many steps.
        Finished(u16),
        Wrecked(u16),
    }

    /// The game, and all of its state that belongs to no entity.
    #[derive(Clone, Debug)]
    pub struct Dusty {
        pub(crate) phase: Phase,
        /// The entity that stands for the helicopter, for the tools.
        id: EntityId,
        pub(crate) helo: Helo,
        pub(crate) sling: Option<Sling>,
        pub(crate) terrain: Shared<Terrain>,
        /// In seconds.
        par: u32,
        pub(crate) score: u32 [ignored],
        /// How long the job has taken.
        pub(crate) time: Tick [ignored],
    }
}

/// What the view hears about. A `Vec2` is the place where it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A crate is on the hook.
    Hooked(Vec2),
    /// It is off again.
    Released(Vec2),
    /// A crate or the wheels met the ground at this speed.
    Thud(Vec2, Fx),
    /// A crate came to rest in its village, for this score.
    Delivered(Vec2, u32),
    /// A crate is lost.
    Smashed(Vec2),
    /// So is the helicopter.
    Wrecked(Vec2),
}

/// Every crate, in the scene's order.
pub(crate) fn cargoes(world: &Airspace) -> impl Iterator<Item = (EntityId, Cargo)> {
    world.entities().filter_map(|body| Some((body.id(), body.role.0?)))
}

pub(crate) fn count(world: &Airspace, fate: Fate) -> u32 {
    cargoes(world).filter(|(_, cargo)| cargo.fate == fate).count() as u32
}

impl Game for Dusty {
    const ID: &str = "dusty";
    const CONTROLS: Controls = CONTROLS;
    const VOCABULARY: Vocabulary =
        Vocabulary::EMPTY.with_settings(&["par", "strict"]).with_keys(&["wander"]);
    type Role = Role;
    type Event = Event;

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(include_str!("../../assets/prefabs.rml"))?.prefabs)
    }

    fn start(scene: &Scene, world: &mut Airspace) -> Result<Self, Diagnostic> {
        mission::start(scene, world)
    }

    fn step(&mut self, world: &mut Airspace, inputs: &[Input], events: &mut Events<Event>) {
        let mut stick = Stick::default();
        match &mut self.phase {
            Phase::Finished(0) | Phase::Wrecked(0) => return,
            Phase::Finished(left) | Phase::Wrecked(left) => *left -= 1,
            Phase::Flying => (stick, self.time) = (controls::stick(inputs[0]), self.time + Tick(1)),
        }
        if self.phase == Phase::Flying && world.pressed(0).has(HOOK) {
            self.work_the_hook(world, events);
        }
        let mut pull = Vec2::ZERO;
        world.sweep(Behaviours::NONE, |world, body| {
            if let Some(cargo) = body.role.0.filter(|cargo| cargo.fate == Fate::Waiting) {
                pull += self.carry(world, body.id(), cargo, events);
            }
        });
        if !matches!(self.phase, Phase::Wrecked(_)) {
            self.fly(world, stick, pull, events);
        }
        let is_spoilt =
            count(world, Fate::Smashed) > 0 && mission::is_strict(world.scene()) == Ok(true);
        let is_done =
            is_spoilt || cargoes(world).next().is_some() && count(world, Fate::Waiting) == 0;
        if self.phase == Phase::Flying && is_done {
            let spare = self.par.saturating_sub(self.time.0 / Tick::RATE);
            self.score += spare * tuning::TIME_SCORE * u32::from(count(world, Fate::Smashed) == 0);
            self.phase = Phase::Finished(tuning::EPILOGUE);
        }
    }

    fn outcome(&self, world: &Airspace) -> Outcome {
        match self.phase {
            Phase::Finished(0) if count(world, Fate::Smashed) == 0 => Outcome::Won,
            Phase::Finished(0) | Phase::Wrecked(0) => Outcome::Lost,
            _ => Outcome::Running,
        }
    }

    fn summarise(&self, world: &Airspace, summary: &mut Summary) {
        summary.add("score", self.score);
        summary.add("delivered", count(world, Fate::Delivered));
        summary.add("smashed", count(world, Fate::Smashed));
        summary.add("crates", cargoes(world).count() as u32);
        summary.add("hooked", u8::from(self.sling.is_some()));
        summary.add("wrecked", u8::from(matches!(self.phase, Phase::Wrecked(_))));
    }

    /// A faster or a lower helicopter is somewhere else, and one that is nearer its target has got further.
    fn whereabouts(&self, world: &Airspace) -> Whereabouts {
        let pace = (self.helo.velocity / (8 * tuning::METRE)).round();
        let mut place = Whereabouts::of(world)
            .with(pace)
            .with(self.phase == Phase::Flying)
            .with(count(world, Fate::Smashed));
        place.grain = tuning::REACH;
        let legs = 2 * count(world, Fate::Delivered) + u32::from(self.sling.is_some());
        // It counts from about where it could stop.
        let squares = |it: Vec2| it / tuning::REACH;
        let stop = squares(self.helo.at) + squares(self.helo.velocity).map(|it| it * it.abs()) * 2;
        let away = self.target(world).map_or(Vec2::ZERO, |it| squares(it) - stop);
        let left = (away.x.abs() + away.y.abs()).floor().min(LONGEST_LEG - 1);
        let is_hopeful =
            count(world, Fate::Smashed) == 0 && !matches!(self.phase, Phase::Wrecked(_));
        place.progress = u32::from(is_hopeful) * ((legs + 1) * LONGEST_LEG as u32 - left as u32);
        place
    }

    fn check(&self, world: &Airspace, violations: &mut Violations) {
        for (id, cargo) in cargoes(world) {
            let depth = cargo.load.at.y + tuning::CRATE_HALF - self.terrain.at(cargo.load.at.x);
            if depth > Fx::ONE {
                violations.report("under_ground", Some(id), format_args!("it is {depth} px deep"));
            }
        }
        let length = self.slung(world).map(|it| (it.load.at - self.helo.hook()).length());
        if let Some(length) = length.filter(|&length| length > tuning::CABLE * 2) {
            violations.report(
                "cable_length",
                Some(self.id),
                format_args!("it is {length} px long"),
            );
        }
    }
}

/// Keeps an entity where its model is.
fn mirror(world: &mut Airspace, id: EntityId, centre: Vec2, velocity: Vec2) {
    if world.teleport(id, centre).is_ok() {
        world.get_mut(id).into_iter().for_each(|body| body.velocity = velocity / RATE);
    }
}

impl Dusty {
    /// The helicopter.
    pub fn helo(&self) -> &Helo {
        &self.helo
    }

    /// The y of the ground at `x`.
    pub fn ground(&self, x: Fx) -> Fx {
        self.terrain.at(x)
    }

    /// From its wheels to the ground.
    pub fn height(&self) -> Fx {
        (self.ground(self.helo.at.x) - self.helo.at.y - tuning::WHEELS).max(Fx::ZERO)
    }

    pub(crate) fn slung(&self, world: &Airspace) -> Option<Cargo> {
        world.get(self.sling?.cargo)?.role.0
    }

    /// The crate that the hook would take.
    pub(crate) fn within_reach(&self, world: &Airspace) -> Option<EntityId> {
        let away = |cargo: &Cargo| (cargo.load.at - self.helo.hook()).length();
        let near =
            cargoes(world).filter(|(_, it)| it.fate == Fate::Waiting && away(it) <= tuning::CABLE);
        near.min_by_key(|(_, cargo)| away(cargo)).map(|(id, _)| id)
    }

    /// Where to go next: the slung crate's village, or else the nearest crate that waits.
    pub(crate) fn target(&self, world: &Airspace) -> Option<Vec2> {
        let waiting =
            cargoes(world).filter(|(_, it)| it.fate == Fate::Waiting).map(|(_, it)| it.load.at);
        match self.slung(world) {
            Some(cargo) => world.get(cargo.village).map(Entity::feet),
            None => waiting.min_by_key(|at| (at.x - self.helo.at.x).abs()),
        }
    }

    fn work_the_hook(&mut self, world: &Airspace, events: &mut Events<Event>) {
        let hook = self.helo.hook();
        if self.sling.take().is_some() {
            events.push(Event::Released(hook));
        } else if let Some(cargo) = self.within_reach(world) {
            self.sling = Some(Sling { cargo, hook, has_lifted: false });
            events.push(Event::Hooked(hook));
        }
    }

    /// Moves one crate, and returns its pull on the helicopter.
    fn carry(
        &mut self,
        world: &mut Airspace,
        id: EntityId,
        mut cargo: Cargo,
        events: &mut Events<Event>,
    ) -> Vec2 {
        let hook = self.helo.hook();
        let mut sling = self.sling.as_mut().filter(|sling| sling.cargo == id);
        let moved = sling.as_mut().map(|sling| hook - core::mem::replace(&mut sling.hook, hook));
        let pull = cargo.load.step(moved.map(|moved| (hook, moved * RATE)));
        let ground = self.terrain.at(cargo.load.at.x);
        let (contact, foot) = (cargo.load.land(ground), Vec2::new(cargo.load.at.x, ground));
        let height = ground - cargo.load.at.y - tuning::CRATE_HALF;

        if let Some(speed) = contact.filter(|&speed| speed > cargo.impact.max(tuning::SET_DOWN / 4))
        {
            cargo.impact = speed;
            events.push(Event::Thud(foot, speed));
        }
        if cargo.impact > tuning::SMASH {
            cargo.fate = Fate::Smashed;
            events.push(Event::Smashed(foot));
        }
        if let Some(sling) = sling {
            sling.has_lifted |= height >= tuning::LIFTED;
            let is_set_down =
                sling.has_lifted && contact.is_some_and(|speed| speed < tuning::SET_DOWN);
            if is_set_down || cargo.fate == Fate::Smashed {
                self.sling = None;
                events.push(Event::Released(hook));
            }
        } else if contact.is_some()
            && cargo.load.velocity == Vec2::ZERO
            && cargo.fate == Fate::Waiting
        {
            let miss =
                world.get(cargo.village).map_or(Fx::MAX, |it| (it.centre().x - foot.x).abs());
            if miss <= tuning::REACH {
                let share = |lost: Fx, most: Fx, points: i32| {
                    ((Fx::ONE - lost / most) * points).round() as u32
                };
                let earned = share(miss, tuning::REACH, tuning::ACCURACY_SCORE)
                    + share(cargo.impact, tuning::SMASH, tuning::CARE_SCORE);
                (cargo.fate, self.score) = (Fate::Delivered, self.score + earned);
                events.push(Event::Delivered(foot, earned));
            }
        }
        world.get_mut(id).into_iter().for_each(|body| body.role = Role(Some(cargo)));
        mirror(world, id, cargo.load.at, cargo.load.velocity);
        pull
    }

    fn fly(
        &mut self,
        world: &mut Airspace,
        mut stick: Stick,
        pull: Vec2,
        events: &mut Events<Event>,
    ) {
        let is_aloft =
            |it: Cargo| it.load.at.y + tuning::CRATE_HALF < self.terrain.at(it.load.at.x);
        self.helo.govern(self.slung(world).is_some_and(is_aloft));
        let height = self.height();
        if height <= tuning::LIFTED && stick.collective <= Fx::ZERO {
            // On its wheels, it only rocks.
            stick.cyclic /= 4;
        }
        self.helo.fly(stick, height, pull);
        let (sink, wheels) = (self.helo.velocity.y, self.helo.at + Vec2::down(tuning::WHEELS));
        match self.helo.land(|x| self.terrain.at(x)) {
            // The job is done by then, and nobody is at the controls.
            Some(false) if self.phase == Phase::Flying => {
                (self.phase, self.sling) = (Phase::Wrecked(tuning::EPILOGUE / 2), None);
                self.helo.velocity = Vec2::ZERO;
                events.push(Event::Wrecked(self.helo.hook()));
            }
            Some(_) if sink > tuning::SET_DOWN / 4 => events.push(Event::Thud(wheels, sink)),
            _ => {}
        }
        mirror(world, self.id, self.helo.at + Vec2::down(tuning::WHEELS / 2), self.helo.velocity);
    }
}
