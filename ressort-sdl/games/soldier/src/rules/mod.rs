//! The rules. They know nothing of the figure, so a run verifies whoever was drawn in it.

mod hero;
mod targets;
pub(crate) mod tuning;

use alloc::vec::Vec;

pub(crate) use hero::Hero;
use ressort_core::math::{Scratch, Shared};
use ressort_core::prelude::*;
use ressort_core::sim::{Flood, Gait, GaitFrame, Neighbours, Prefab, Rules, Stepper};
use ressort_formats::rml;

use crate::controls::CONTROLS;

pub(crate) const SOLDIER: Kind = Kind(1);
pub(crate) const LIMPER: Kind = Kind(3);
pub(crate) const DRONE: Kind = Kind(4);
pub(crate) const SWITCH: Kind = Kind(5);
pub(crate) const CRATE: Kind = Kind(6);
/// Shooting it scores.
pub(crate) const TARGET: Behaviours = Behaviours::game(0);

pub(crate) type Yard = World<Role>;
pub(crate) type Body = Entity<Role>;

state! {
    /// What the game keeps on each entity.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Role(pub(crate) Stepper);

    /// The game, and all of its state that belongs to no entity.
    #[derive(Clone, Debug)]
    pub struct Soldier {
        pub(crate) hero: Hero,
        pub(crate) hits: u32,
        pub(crate) targets: u32,
        shots: u32 [ignored],
        deaths: u32,
        limp: Shared<Gait>,
        /// From the soldier, for the drones. It is filled afresh before each use.
flood: Scratch<Option<Flood>>,
    }
}

/// What the view hears about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A shot ended here.
    Shot(Vec2),
    /// Something broke here.
    Broke(Vec2),
}

impl Game for Soldier {
    const ID: &str = "soldier";
    const RULES: u16 = 2;
    const CONTROLS: Controls = CONTROLS;
    const VOCABULARY: Vocabulary =
        Vocabulary::EMPTY.with_behaviours(&[("target", TARGET)]).with_settings(&["live"]);
    const PERIOD: Option<Tick> = Some(Tick(targets::THINKING));
    type Role = Role;
    type Event = Event;

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(include_str!("../../assets/prefabs.rml"))?.prefabs)
    }

    fn start(scene: &Scene, world: &mut Yard) -> Result<Self, Diagnostic> {
        let missing =
            || Diagnostic::new("the scene has no soldier", "add `spawn soldier at=COLUMN,ROW`");
        let live =
            scene.settings.get("live").map(|setting| setting.whole(0..=1)).transpose()? == Some(1);
        let limp =
            Gait::new(tuning::LIMP.map(|(pixels, pause)| GaitFrame::new(Fx::int(pixels), pause)));
        let limp = Shared::new(
            limp.ok_or_else(|| Diagnostic::new("the limp goes nowhere", "give it a distance"))?,
        );
        let hero = Hero::new(world.of_kind(SOLDIER).next().ok_or_else(missing)?, live);
        Ok(Self {
            hero,
            hits: 0,
            targets: world.with(TARGET).count() as u32,
            shots: 0,
            deaths: 0,
            limp,
            flood: Scratch::default(),
        })
    }

    fn step(&mut self, world: &mut Yard, inputs: &[Input], events: &mut Events<Event>) {
        let shot = self.hero.control(world, inputs[0]);
        targets::limp(world, &self.limp);
        targets::fly(
            world,
            self.hero.id,
            self.flood.get_or_insert_with(|| Flood::new(Neighbours::Eight)),
        );
        world.move_bodies();
        if let Some(direction) = shot {
            self.shots += 1;
            self.hits += u32::from(targets::shoot(world, self.hero.id, direction, events));
        }
        world.sweep_incidents(|world, incident| match incident {
            Incident::Crushed { body: id, .. } | Incident::FellOut(id) if id == self.hero.id => {
                self.deaths += u32::from(self.hero.fall())
            }
            Incident::FellOut(id) => {
                self.hits += u32::from(world.despawn(id).is_some_and(|body| body.has(TARGET)))
            }
            _ => {}
        });
        if world.get(self.hero.id).is_some_and(|body| body.touches(Contacts::HAZARD)) {
            self.deaths += u32::from(self.hero.fall());
        }
    }

    fn summarise(&self, _: &Yard, summary: &mut Summary) {
        summary.add("mode", if self.hero.live { "live" } else { "baked" });
        summary.add("hits", self.hits);
        summary.add("targets", self.targets);
        summary.add("shots", self.shots);
        summary.add("deaths", self.deaths);
    }
}
