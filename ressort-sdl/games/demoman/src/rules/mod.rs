//! The rules: all that decides how a run goes.

mod gunner;
mod player;
mod shots;
pub(crate) mod tuning;

use alloc::{format, vec::Vec};

pub(crate) use gunner::Gunner;
pub(crate) use player::{Player, Weapon};
use ressort_core::prelude::*;
use ressort_core::sim::{Prefab, Rules, Violations};
use ressort_formats::rml;
pub(crate) use shots::Bullet;

use crate::controls::CONTROLS;

pub(crate) const SPARTAN: Kind = Kind(1);
pub(crate) const GUNNER: Kind = Kind(2);
pub(crate) const HOSTAGE: Kind = Kind(3);
pub(crate) const EXIT: Kind = Kind(4);
pub(crate) const BULLET: Kind = Kind(5);

/// The player controls it.
const ACTOR: Behaviours = Behaviours::game(0);
/// It patrols, and shoots at the player.
pub(crate) const AI: Behaviours = Behaviours::game(1);
/// The player's bullets hurt it.
pub(crate) const HURTBOX: Behaviours = Behaviours::game(2);
/// Touching it hurts the player.
const TOUCHHURT: Behaviours = Behaviours::game(3);

pub(crate) type Stage = World<Role>;
pub(crate) type Body = Entity<Role>;

state! {
    /// What the game keeps on each entity. The player's own state is in [`Demoman`].
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Role(pub(crate) Part);

    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) enum Part {
        #[default]
        Prop,
        Gunner(Gunner),
        Bullet(Bullet),
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Phase {
        Fighting,
        /// The player has lost a life, and comes back in this many steps.
        Down(u16),
        Clear,
        GameOver,
    }

    /// The game, and all of its state that belongs to no entity.
    #[derive(Clone, Debug)]
    pub struct Demoman {
        pub(crate) phase: Phase,
        pub(crate) player: Player,
        pub(crate) lives: u8,
        pub(crate) score: u32,
        kills: u32,
        /// How many enemies have entered the stage.
        spawned: u32,
        pub(crate) freed: u32,
        /// How many hostages must be free for the exit to open.
        pub(crate) needed: u32,
    }
}

/// What the view hears about. Each has the place where it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A gun went off, pointing this way.
    Fired(Vec2, Angle),
    /// A bullet met a wall.
    Ricochet(Vec2),
    /// This entity lost health.
    Hurt(Vec2, EntityId),
    /// An enemy or the player has no health left.
    Killed(Vec2),
    /// A hostage is free.
    Freed(Vec2),
}

impl Game for Demoman {
    const ID: &str = "demoman";
    const CONTROLS: Controls = CONTROLS;
    const VOCABULARY: Vocabulary = Vocabulary::EMPTY
        .with_behaviours(&[
            ("actor", ACTOR),
            ("ai", AI),
            ("hurtbox", HURTBOX),
            ("touchhurt", TOUCHHURT),
        ])
        .with_settings(&["hostages", "lives"]);
    type Role = Role;
    type Event = Event;

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(include_str!("../../assets/prefabs.rml"))?.prefabs)
    }

    fn start(scene: &Scene, world: &mut Stage) -> Result<Self, Diagnostic> {
        let setting =
            |key, range| scene.settings.get(key).map(|setting| setting.whole(range)).transpose();
        if scene.gravity < tuning::LEAST_GRAVITY {
            let fix = format!("give `scene` a gravity of {} or more", tuning::LEAST_GRAVITY);
            return Err(Diagnostic::new("there is too little gravity to jump in", fix));
        } else if let Some(exit) =
            world.of_kind(EXIT).find(|exit| world.is_solid(exit.bounds(), Some(exit.id())))
        {
            let refusal =
                Diagnostic::new("the exit starts inside a solid", "move `at` to an open cell");
            return Err(refusal.at(world.origin(exit.id())));
        }
        let present = world.of_kind(HOSTAGE).count() as u32;
        let needed =
            setting("hostages", 0..=65_535)?.map_or(present, |count| present.min(count as u32));
        let lives = setting("lives", 1..=99)?.map_or(tuning::LIVES, |lives| lives as u8);
        for enemy in world.entities_mut().filter(|entity| entity.has(AI)) {
            enemy.role = Role(Part::Gunner(Gunner::default()));
        }
        let (player, spawned) = (Player::new(the_actor(world)?), world.with(AI).count() as u32);
        Ok(Self {
            phase: Phase::Fighting,
            player,
            lives,
            score: 0,
            kills: 0,
            spawned,
            freed: 0,
            needed,
        })
    }

    fn step(&mut self, world: &mut Stage, inputs: &[Input], events: &mut Events<Event>) {
        match self.phase {
            Phase::Fighting => self.player.control(world, inputs[0].buttons, events),
            Phase::Down(wait) => self.lie_down(world, wait),
            Phase::Clear | Phase::GameOver => return,
        }
        let target = world.get(self.player.id).copied().filter(|_| self.phase == Phase::Fighting);
        world.sweep(AI, |world, body| gunner::think(world, body, target.as_ref(), events));
        world.move_bodies();
        world.sweep_incidents(|world, incident| self.suffer(world, incident));
        shots::resolve(world, target.map(|_| &mut self.player), events);
        self.bury_enemies(world, events);
        if self.phase == Phase::Fighting {
            self.touch_things(world, events);
        }
    }

    fn outcome(&self, _: &Stage) -> Outcome {
        match self.phase {
            Phase::Fighting | Phase::Down(_) => Outcome::Running,
            Phase::Clear => Outcome::Won,
            Phase::GameOver => Outcome::Lost,
        }
    }

    fn summarise(&self, _: &Stage, summary: &mut Summary) {
        let phase: u8 = match self.phase {
            Phase::Fighting => 1,
            Phase::Down(_) => 2,
            Phase::Clear => 3,
            Phase::GameOver => 4,
        };
        summary.add("score", self.score);
        summary.add("kills", self.kills);
        summary.add("hostages", format!("{}/{}", self.freed, self.needed));
        summary.add("lives", self.lives);
        summary.add("phase", phase);
        summary.add("spawned", self.spawned);
    }

    fn check(&self, world: &Stage, violations: &mut Violations) {
        let hp = world.get(self.player.id).map(|body| body.hp);
        if self.phase == Phase::Fighting
            && hp.is_none_or(|hp| !(1..=self.player.full_hp).contains(&hp))
        {
            violations.report(
                "player_health",
                Some(self.player.id),
                format_args!("fighting with {hp:?} health"),
            );
        }
    }
}

/// The one entity that the player controls.
fn the_actor(world: &Stage) -> Result<&Body, Diagnostic> {
    let mut actors = world.with(ACTOR);
    let refuse =
        |body: &Body, problem, fix| Err(Diagnostic::new(problem, fix).at(world.origin(body.id())));
    match (actors.next(), actors.next()) {
        (None, _) => {
            Err(Diagnostic::new("the scene has no player", "add `spawn spartan at=COLUMN,ROW`"))
        }
        (_, Some(second)) => {
            refuse(second, "this is a second player", "keep one entity with `actor`")
        }
        (Some(actor), None) if actor.hp == 0 => {
            refuse(actor, "the player has no health", "give it hp=100")
        }
        (Some(actor), None) => Ok(actor),
    }
}

impl Demoman {
    pub(crate) fn exit_is_open(&self) -> bool {
        self.freed >= self.needed
    }

    fn suffer(&mut self, world: &mut Stage, incident: Incident) {
        let (Incident::Crushed { body: id, .. } | Incident::FellOut(id)) = incident else { return };
        let Some(body) = world.get_mut(id) else { return };
        if id == self.player.id && self.player.safe > 0 && incident != Incident::FellOut(id) {
            // There is time to walk out from under whatever has come to stand where it came back.
        } else if id == self.player.id || body.has(HURTBOX) {
            body.hp = 0;
        } else if body.kind == HOSTAGE {
            // Losing one must not lock the exit for good.
            world.despawn(id);
            self.needed = self.needed.min(self.freed + world.of_kind(HOSTAGE).count() as u32);
        } else if body.kind == BULLET || incident == Incident::FellOut(id) {
            world.despawn(id);
        }
    }

    fn bury_enemies(&mut self, world: &mut Stage, events: &mut Events<Event>) {
        world.sweep(HURTBOX, |world, body| {
            if body.hp <= 0 && body.id() != self.player.id {
                world.despawn(body.id());
                events.push(Event::Killed(body.centre()));
                self.kills += u32::from(body.has(AI));
                self.score += tuning::KILL_SCORE;
            }
        });
    }

    fn touch_things(&mut self, world: &mut Stage, events: &mut Events<Event>) {
        let mut at_the_exit = false;
        world.sweep_hits(ACTOR, Behaviours::NONE, |world, player, other| {
            at_the_exit |= other.kind == EXIT;
            if other.kind == HOSTAGE {
                world.despawn(other.id());
                events.push(Event::Freed(other.centre()));
                self.freed += 1;
                self.needed = self.needed.max(self.freed);
                self.score += tuning::HOSTAGE_SCORE;
                self.player.return_to(&other, player.half());
            } else if other.has(TOUCHHURT) {
                self.player.hurt(world, tuning::TOUCH_DAMAGE, events);
            }
        });
        if world.get(self.player.id).is_some_and(|body| body.touches(Contacts::HAZARD)) {
            self.player.hurt(world, tuning::HAZARD_DAMAGE, events);
        }

        if let Some(body) = world.get(self.player.id).filter(|body| body.hp <= 0) {
            events.push(Event::Killed(body.centre()));
            world.let_go(self.player.id);
            self.lives -= 1;
            self.phase = Phase::Down(tuning::TIME_DOWN);
        } else if at_the_exit && self.exit_is_open() {
            self.score += u32::from(self.lives) * tuning::SCORE_FOR_EACH_LIFE;
            self.phase = Phase::Clear;
        }
    }

    fn lie_down(&mut self, world: &mut Stage, wait: u16) {
        world.walk(self.player.id, Fx::ZERO, tuning::RUN_ACCELERATION);
        self.phase = match (wait, self.lives) {
            (1.., _) => Phase::Down(wait - 1),
            (0, 1..) if self.player.come_back(world) => Phase::Fighting,
            (0, _) => Phase::GameOver,
        };
    }
}
