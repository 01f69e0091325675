//! The rules: all that decides how a run goes.

mod arsenal;
pub(crate) mod cast;
mod enemies;
mod event;
mod fast_rope;
mod nest;
mod phoenix;
mod player;
mod search;
mod shots;
mod start;
pub(crate) mod tuning;

use alloc::{format, vec::Vec};

pub(crate) use arsenal::Arsenal;
pub use arsenal::Weapon;
pub use cast::Role;
use cast::{ACTOR, AI, HOSTAGE, HURTBOX, TOUCHHURT};
pub(crate) use cast::{Battlefield, Body, Part};
pub(crate) use enemies::{Enemy, Mood};
pub use event::Event;
use fast_rope::FastRope;
use nest::Nest;
pub(crate) use player::Player;
use ressort_core::prelude::*;
use ressort_core::sim::{Prefab, Rules, Violations, Whereabouts};
use ressort_formats::rml;
pub(crate) use shots::muzzle;

use crate::controls::{CONTROLS, FIRE, JUMP};

state! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Phase {
        Fighting,
        /// The player has lost a life, and comes back in this many steps.
        Down(u16),
        /// The lives are gone, and a continue is on offer for this many more steps.
        Continue(u16),
        Clear,
        GameOver,
    }

    /// The game, and all of its state that belongs to no entity.
    #[derive(Clone, Debug)]
    pub struct Demoman {
        pub(crate) phase: Phase,
        pub(crate) player: Player,
        pub(crate) rope: Option<FastRope>,
        pub(crate) lives: u8,
        full_lives: u8,
        pub(crate) continues: u8,
        pub(crate) score: u32 [ignored],
        pub(crate) kills: u32 [ignored],
        /// How many enemies have entered the stage.
        spawned: u32 [ignored],
        pub(crate) freed: u32,
        /// How many hostages must be free for the exit to open.
        pub(crate) needed: u32,
    }
}

impl Game for Demoman {
    const ID: &str = "demoman";
    const RULES: u16 = 2;
    const CONTROLS: Controls = CONTROLS;
    const VOCABULARY: Vocabulary = cast::VOCABULARY;
    type Role = Role;
    type Event = Event;

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(include_str!("../../assets/prefabs.rml"))?.prefabs)
    }

    fn start(scene: &Scene, world: &mut Battlefield) -> Result<Self, Diagnostic> {
        start::start(scene, world)
    }

    fn step(&mut self, world: &mut Battlefield, inputs: &[Input], events: &mut Events<Event>) {
        let id = self.player.id;
        match self.phase {
            Phase::Fighting => {
                let on_fast_rope = self.is_on_fast_rope(world);
                self.player.control(world, inputs[0].buttons, on_fast_rope, events);
            }
            Phase::Down(_) | Phase::Continue(_) => self.lie_down(world, events),
            Phase::Clear | Phase::GameOver => return,
        }
        let Some(&player) = world.get(id) else { return };
        self.rope = self.rope.filter(|rope| rope.fly(world, id));
        self.rouse_enemies(world, &player, events);
        world.move_bodies();
        if player.velocity.y > tuning::HARD_LANDING
            && let Some(landed) = world.get(id).filter(|body| body.grounded())
        {
            events.push(Event::Landed(landed.feet()));
        }
        world.sweep_incidents(|world, incident| self.suffer(world, incident));
        shots::resolve(world, (self.phase == Phase::Fighting).then_some(&mut self.player), events);
        let is_dead = |body: &Body| body.hp <= 0 && body.has(HURTBOX) && body.id() != id;
        world.sweep_where(is_dead, |world, body| self.destroy(world, &body, events));
        if self.phase == Phase::Fighting {
            self.touch_things(world, events);
        }
    }

    fn outcome(&self, _: &Battlefield) -> Outcome {
        match self.phase {
            Phase::Fighting | Phase::Down(_) | Phase::Continue(_) => Outcome::Running,
            Phase::Clear => Outcome::Won,
            Phase::GameOver => Outcome::Lost,
        }
    }

    fn summarise(&self, _: &Battlefield, summary: &mut Summary) {
        let phase: u8 = match self.phase {
            Phase::Fighting => 1,
            Phase::Down(_) => 2,
            Phase::Clear => 3,
            Phase::GameOver => 4,
            Phase::Continue(_) => 5,
        };
        summary.add("score", self.score);
        summary.add("kills", self.kills);
        summary.add("hostages", format!("{}/{}", self.freed, self.needed));
        summary.add("lives", self.lives);
        summary.add("continues", self.continues);
        summary.add("weapon", self.player.arsenal.weapon.name());
        summary.add("phase", phase);
        summary.add("spawned", self.spawned);
    }

    fn whereabouts(&self, world: &Battlefield) -> Whereabouts {
        search::whereabouts(self, world)
    }

    fn experiment(&self, _: &Battlefield, rng: &mut Rng) -> Inputs {
        search::experiment(rng).into()
    }

    fn check(&self, world: &Battlefield, violations: &mut Violations) {
        let hp = world.get(self.player.id).map(|body| body.hp);
        if self.phase == Phase::Fighting
            && hp.is_none_or(|hp| !(1..=self.player.full_hp).contains(&hp))
        {
            let detail = format_args!("fighting with {hp:?} health");
            violations.report("player_health", Some(self.player.id), detail);
        }
        let within_reach = self.freed + world.of_kind(HOSTAGE).count() as u32;
        if within_reach < self.needed {
            let detail = format_args!("it needs {} hostages of {within_reach}", self.needed);
            violations.report("exit_can_open", None, detail);
        }
    }
}

impl Demoman {
    pub(crate) fn exit_is_open(&self) -> bool {
        self.freed >= self.needed
    }

    pub(crate) fn is_on_fast_rope(&self, world: &Battlefield) -> bool {
        self.rope.is_some_and(|rope| rope.carries(world, self.player.id))
    }

    fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    fn rouse_enemies(
        &mut self,
        world: &mut Battlefield,
        player: &Body,
        events: &mut Events<Event>,
    ) {
        let target = (self.phase == Phase::Fighting).then_some(player);
        let awake = Aabb::around(player.centre(), tuning::AWAKE);
        let is_up = |body: &Body| match body.role.0 {
            Part::Enemy(Enemy { mood: Mood::Unaware | Mood::Watching, .. }) | Part::Nest(_) => {
                awake.contains(body.centre())
            }
            Part::Enemy(_) => true,
            _ => false,
        };
        let is_due = |body: &Body| {
            (body.has(AI) || body.kind == cast::NEST)
                && (body.velocity != Vec2::ZERO || is_up(body))
        };
        world.sweep_where(is_due, |world, body| match (body.role.0, target) {
            (Part::Enemy(enemy), _) if is_up(&body) => enemy.think(world, body, target, events),
            (Part::Enemy(_), _) if body.grounded() || body.kind == cast::DRONE => {
                world.get_mut(body.id()).into_iter().for_each(|it| it.velocity = Vec2::ZERO);
            }
            (Part::Nest(nest), Some(target)) => {
                self.spawned += u32::from(nest.hatch(world, &body, target, events));
            }
            _ => {}
        });
    }

    fn suffer(&mut self, world: &mut Battlefield, incident: Incident) {
        let (Incident::Crushed { body: id, .. } | Incident::FellOut(id)) = incident else { return };
        let has_fallen = incident == Incident::FellOut(id);
        let Some(body) = world.get_mut(id) else { return };
        if id == self.player.id && self.player.safe > 0 && !has_fallen {
            // There is time to walk out from under whatever has come to stand where it came back.
        } else if id == self.player.id || body.has(HURTBOX) {
            body.hp = 0;
        } else if body.kind == HOSTAGE || body.has(cast::SHOT) || has_fallen {
            world.despawn(id);
            self.count_hostages(world);
        }
    }

    /// Losing one must not lock the exit for good.
    fn count_hostages(&mut self, world: &Battlefield) {
        self.needed = self.needed.min(self.freed + world.of_kind(HOSTAGE).count() as u32);
    }

    fn destroy(&mut self, world: &mut Battlefield, body: &Body, events: &mut Events<Event>) {
        if body.kind == cast::PHOENIX {
            self.earn(tuning::PHOENIX_SCORE);
            events.push(Event::Fled);
            return phoenix::give_up(world, body);
        }
        let loot = cast::prefab_in(world, body.id(), "loot");
        world.despawn(body.id());
        events.push(Event::Killed(*body));
        if matches!(body.kind, cast::DRONE | cast::NEST) {
            events.shake(4);
        }
        self.kills += u32::from(body.has(AI));
        self.earn(if body.kind == cast::NEST { tuning::NEST_SCORE } else { tuning::KILL_SCORE });
        let dropped = loot.and_then(|loot| cast::enter(world, loot, body.feet(), None));
        self.spawned +=
            u32::from(dropped.and_then(|id| world.get(id)).is_some_and(|it| it.has(AI)));
        if body.kind == HOSTAGE {
            self.count_hostages(world);
        } else if body.kind == cast::BARREL {
            shots::blast(world, body.centre(), events);
            if world.get(self.player.id).is_some_and(|it| shots::is_in_blast(body.centre(), it)) {
                self.player.hurt(world, tuning::BARREL_DAMAGE, events);
            }
        }
    }

    fn touch_things(&mut self, world: &mut Battlefield, events: &mut Events<Event>) {
        let mut at_the_exit = false;
        world.sweep_hits(ACTOR, Behaviours::NONE, |world, player, other| {
            at_the_exit |= other.kind == cast::EXIT;
            if player.hp > 0 {
                self.touch(world, &player, &other, events);
            }
        });
        if world.get(self.player.id).is_some_and(|body| body.touches(Contacts::HAZARD)) {
            self.player.hurt(world, tuning::HAZARD_DAMAGE, events);
        }

        if let Some(&body) = world.get(self.player.id).filter(|body| body.hp <= 0) {
            events.push(Event::Killed(body));
            events.shake(5);
            world.let_go(self.player.id);
            self.lives -= 1;
            self.phase = Phase::Down(tuning::TIME_DOWN);
        } else if at_the_exit && self.exit_is_open() {
            self.earn(u32::from(self.lives) * tuning::SCORE_FOR_EACH_LIFE);
            self.phase = Phase::Clear;
            events.push(Event::Won);
        }
    }

    fn touch(
        &mut self,
        world: &mut Battlefield,
        player: &Body,
        other: &Body,
        events: &mut Events<Event>,
    ) {
        match other.kind {
            HOSTAGE => {
                world.despawn(other.id());
                events.push(Event::Freed(*other));
                self.freed += 1;
                self.needed = self.needed.max(self.freed);
                self.earn(tuning::HOSTAGE_SCORE);
                self.player.return_to(other);
            }
            cast::CHECKPOINT => {
                self.player.return_to(other);
                if !matches!(other.role.0, Part::Lit) {
                    cast::recast(world, other.id(), Part::Lit);
                    events.push(Event::Checkpoint(other.centre()));
                }
            }
            // It is left for when it is needed.
            cast::HEALTH if player.hp >= self.player.full_hp => {}
            kind if cast::PICKUPS.contains(&kind) => {
                world.despawn(other.id());
                events.push(Event::Took(other.centre(), kind));
                if let Some((weapon, count)) = Weapon::of_pickup(kind) {
                    self.player.arsenal.stock(weapon, count);
                } else if kind == cast::LIFE {
                    self.lives = (self.lives + 1).min(tuning::MOST_LIVES);
                } else if let Some(body) = world.get_mut(player.id()) {
                    body.hp = body.hp.saturating_add(tuning::MEDKIT).min(self.player.full_hp);
                }
            }
            _ if other.has(TOUCHHURT) => self.player.hurt(world, tuning::TOUCH_DAMAGE, events),
            _ => {}
        }
    }

    /// A continue gives the lives back, and costs the score.
    fn lie_down(&mut self, world: &mut Battlefield, events: &mut Events<Event>) {
        world.walk(self.player.id, Fx::ZERO, tuning::RUN_ACCELERATION);
        let accepts = world.pressed(0).has(JUMP) || world.pressed(0).has(FIRE);
        // A body does not wait out the offer below the map.
        let has_fallen = world.incidents().contains(&Incident::FellOut(self.player.id));
        self.phase = match self.phase {
            Phase::Down(wait @ 1..) => Phase::Down(wait - 1),
            Phase::Down(0) if self.lives > 0 && self.player.come_back(world) => Phase::Fighting,
            Phase::Down(0) if self.lives == 0 && self.continues > 0 => {
                if has_fallen {
                    self.player.come_back(world);
                }
                Phase::Continue(tuning::OFFER)
            }
            Phase::Continue(left) if accepts && left + tuning::OFFER_PAUSE <= tuning::OFFER => {
                (self.lives, self.score) = (self.full_lives, 0);
                self.continues -= 1;
                Phase::Down(0)
            }
            Phase::Continue(left @ 1..) => Phase::Continue(left - 1),
            _ => {
                events.push(Event::Lost);
                Phase::GameOver
            }
        };
    }
}
