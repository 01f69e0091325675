//! The rules: gather every prize, and keep away from the chasers.

mod chaser;
mod player;
mod route;
pub(crate) mod tuning;

use alloc::{format, string::String, vec, vec::Vec};

pub(crate) use chaser::Mood;
pub(crate) use player::Player;
use ressort_core::math::Bearing;
use ressort_core::prelude::*;
use ressort_core::sim::{Atom, Leave, Prefab, Rules, Setting, Violations, Whereabouts};
use ressort_formats::rml;
pub(crate) use route::is_open;

use crate::controls::{CONTROLS, GO};

pub(crate) const PLAYER: Kind = Kind(1);
pub(crate) const CHASER: Kind = Kind(2);
pub(crate) const CART: Kind = Kind(3);
pub(crate) const PRIZE: Kind = Kind(4);
/// Trees, rocks and flowers. What blocks the way is the tile under them.
pub(crate) const SCENERY: Kind = Kind(5);

pub(crate) type Region = World<Role>;
pub(crate) type Body = Entity<Role>;

state! {
    /// What the game keeps on each entity.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Role {
        pub(crate) bearing: Bearing,
        /// In pixels a step.
        speed: Fx,
        /// In pixels.
        sight: Fx,
        pub(crate) mood: Mood,
        /// Where a cart points.
        pub(crate) heading: Angle,
    }

    /// The game, and all of its state that belongs to no entity.
    #[derive(Clone, Debug)]
    pub struct Roam {
        pub(crate) players: Vec<Player>,
        pub(crate) gathered: u32,
        /// In the regions that they have been to.
        pub(crate) prizes: u32,
        /// Those of them that are still lying in other regions.
        left_behind: u32 [added in 2],
        /// The regions that they have seen a way to, and not been to.
        pub(crate) unexplored: Vec<String> [added in 2],
    }
}

/// What the view hears about, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A prize was picked up.
    Gathered(Vec2),
    /// A chaser saw a player.
    Spotted(Vec2),
    /// It caught one.
    Bitten(Vec2),
    /// A cart bowled one over.
    Rammed(Vec2),
    /// A player got in or out of a cart.
    Boarded(Vec2),
    /// A click was on somewhere that there is no way to.
    Refused(Vec2),
}

impl Roam {
    /// Makes `scene` one for this many players.
    pub fn seat(scene: &mut Scene, players: u8) {
        if players > 1 || scene.settings.get("players").is_some() {
            scene.settings.insert(Setting::new(
                "players".into(),
                vec![Atom::Number(Fx::int(players.into()))],
            ));
        }
    }

    /// Adds a region that has just been made to what there is to do.
    fn discover(&mut self, world: &Region) {
        self.prizes += world.of_kind(PRIZE).count() as u32;
        self.note_ways(world);
    }

    fn note_ways(&mut self, world: &Region) {
        self.unexplored.extend(
            world.scene().passages.iter().filter_map(|it| Some(it.to.as_ref()?.text.clone())),
        );
        self.unexplored.retain(|name| !world.has_been_in(name));
        self.unexplored.sort();
        self.unexplored.dedup();
    }

    /// Takes everybody to the next region, with their carts, once one of them gets to its border.
    fn travel(&mut self, world: &mut Region) {
        let mut standing = self.players.iter().enumerate().filter(|(_, it)| it.hearts(world) > 0);
        let Some((first, way)) =
            standing.find_map(|(number, it)| Some((number, world.way_out(it.id)?)))
        else {
            return;
        };
        let lying = world.of_kind(PRIZE).count() as u32;
        self.players.swap(0, first);
        let travellers =
            self.players.iter_mut().flat_map(|it| [Some(&mut it.id), it.cart.as_mut()]).flatten();
        let arrival = world.go_through(&way, travellers, Leave::Keep);
        self.players.swap(0, first);
        let Ok(arrival) = arrival else { return };
        self.players.iter_mut().for_each(Player::arrive);
        self.left_behind += lying;
        if !arrival.is_new {
            self.left_behind = self.left_behind.saturating_sub(world.of_kind(PRIZE).count() as u32);
            return;
        }
        let has_come = |id| self.players.iter().any(|it| it.id == id || it.cart == Some(id));
        for body in Vec::from_iter(world.entities().filter(|it| !has_come(it.id())).copied()) {
            // One whose keys are out of range stands still. `scene` reports it if a run can start there.
            if body.kind == PLAYER {
                world.despawn(body.id());
            } else {
                set_up(world, body.id()).ok();
            }
        }
        self.discover(world);
        self.players.iter().for_each(|player| player.heal(world));
    }
}

/// Gives each entity what its keys say.
fn set_up(world: &mut Region, id: EntityId) -> Result<(), Diagnostic> {
    let key = |key, most, usual| {
        world.setting(id, key).map_or(Ok(usual), |it| it.number(Fx::ZERO..=most))
    };
    let speed = Tick::speed(key("speed", tuning::MOST_SPEED, tuning::SPEED)?);
    let role =
        Role { speed, sight: key("sight", tuning::MOST_SIGHT, tuning::SIGHT)?, ..Role::default() };
    world.get_mut(id).into_iter().for_each(|body| body.role = role);
    Ok(())
}

impl Game for Roam {
    const ID: &str = "roam";
    const RULES: u16 = 2;
    const CONTROLS: Controls = CONTROLS;
    const VOCABULARY: Vocabulary =
        Vocabulary::EMPTY.with_settings(&["players"]).with_keys(&["speed", "sight"]);
    type Role = Role;
    type Event = Event;

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(include_str!("../../assets/prefabs.rml"))?.prefabs)
    }

    fn rooms() -> Result<Vec<Scene>, Diagnostic> {
        crate::package::built_in::scenes()
    }

    fn start(scene: &Scene, world: &mut Region) -> Result<Self, Diagnostic> {
        let (size, most) = (world.map().size(), tuning::LARGEST_REGION);
        if size.area() == 0 || size.width > most.width || size.height > most.height {
            return Err(Diagnostic::new(
                format!("the map is {size}"),
                format!("keep it from 1x1 to {most}"),
            ));
        }
        let ids: Vec<EntityId> = world.entities().map(Body::id).collect();
        ids.into_iter().try_for_each(|id| set_up(world, id))?;

        let count = scene.settings.get("players").map_or(Ok(1), |it| it.whole(1..=2))? as usize;
        let places: Vec<EntityId> = world.of_kind(PLAYER).map(Body::id).collect();
        let Some((taken, spare)) = places.split_at_checked(count) else {
            let problem = format!("the map has a place for {} of {count} players", places.len());
            return Err(Diagnostic::new(
                problem,
                "give it an actor whose role is `player` for each",
            ));
        };
        spare.iter().for_each(|&id| _ = world.despawn(id));
        let players = taken.iter().copied().map(Player::new).collect();
        let mut game =
            Self { players, gathered: 0, prizes: 0, left_behind: 0, unexplored: Vec::new() };
        game.discover(world);
        Ok(game)
    }

    fn loaded(&mut self, world: &mut Region, from: Rules) {
        if from.game < 2 {
            self.note_ways(world);
        }
    }

    fn step(&mut self, world: &mut Region, inputs: &[Input], events: &mut Events<Event>) {
        let alone = self.players.len() == 1;
        for number in 0..self.players.len() {
            let (mut input, mut pressed) = (inputs[number], world.pressed(number));
            // One player has both sides of the keyboard.
            if alone {
                input.buttons |= inputs[1].buttons - GO;
                pressed |= world.pressed(1);
            }
            let taken = self.players[self.players.len() - 1 - number].cart;
            self.players[number].control(world, input, pressed, taken, events);
        }
        world.sweep_where(
            |body| body.kind == CHASER,
            |world, body| {
                chaser::think(world, &body, &mut self.players, events);
            },
        );
        world.move_bodies();
        for player in &mut self.players {
            self.gathered += player.meet(world, events);
        }
        self.travel(world);
    }

    fn outcome(&self, world: &Region) -> Outcome {
        if self.prizes > 0 && self.gathered == self.prizes && self.unexplored.is_empty() {
            Outcome::Won
        } else if self.players.iter().all(|player| player.hearts(world) == 0) {
            Outcome::Lost
        } else {
            Outcome::Running
        }
    }

    fn summarise(&self, world: &Region, summary: &mut Summary) {
        summary.add("players", self.players.len() as u32);
        summary.add("gathered", self.gathered);
        summary.add("prizes", self.prizes);
        summary
            .add("hearts", self.players.iter().map(|it| i64::from(it.hearts(world))).sum::<i64>());
    }

    fn check(&self, world: &Region, violations: &mut Violations) {
        if self.gathered + self.left_behind + world.of_kind(PRIZE).count() as u32 != self.prizes {
            violations.report(
                "prizes_add_up",
                None,
                format_args!("{} are gathered", self.gathered),
            );
        }
    }

    fn whereabouts(&self, world: &Region) -> Whereabouts {
        let left =
            world.of_kind(PRIZE).fold(Whereabouts::of(world), |all, prize| all.with(prize.id()));
        let mut place = left.with(self.players[0].cart.is_some());
        place.progress = self.gathered;
        place
    }

    fn experiment(&self, world: &Region, rng: &mut Rng) -> Inputs {
        let mut inputs = CONTROLS.mash(world.map().bounds(), rng);
        for input in inputs.iter_mut().take(CONTROLS.player_count()) {
            let prize = world
                .of_kind(PRIZE)
                .nth(rng.below(2 * (self.prizes - self.gathered).max(1)) as usize);
            let (scene, is_done) = (world.scene(), world.of_kind(PRIZE).next().is_none());
            let way = if is_done && rng.chance(1, 2) { rng.pick(&scene.passages) } else { None };
            let goal = prize.map(|it| it.centre()).or(way.map(|it| it.area(scene).centre()));
            *input = goal.map_or(*input, |it| Input::from(GO).with_pointer(it.floor()));
        }
        inputs[self.players.len()..].fill(Input::IDLE);
        inputs
    }
}
