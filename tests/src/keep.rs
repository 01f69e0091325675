//! A platformer to audit. It tells a search nothing, and ignores no field.
//!
//! Give it `tile=16`. The hero runs 2 px a step, steers fully in the air, jumps 2.5 tiles high, and climbs with `U` and `D`.
//!
//! | prefab | does |
//! |---|---|
//! | `hero`, `exit` | touching the exit wins |
//! | `key`, `door` | a door is a solid of 1×2 tiles, which takes a key when it is touched |
//! | `crate` | falls, and is pushed by walking into it |
//! | `gate`, `plate`, `lever` | gates are solids of 1×2 tiles, open while a crate is on a plate or a lever is on; `U` turns a lever |
//! | `guard` | walks to and fro, and kills, as `^` and a fall out of the map do |
//! | `flag` | is where the hero comes back; `set lives=N` gives other than 3 |
//! | `coin`, `boots` | scores; doubles the height of a jump |
//! | `lift` | is a ledge two tiles wide, for a `path` |

use ressort_core::prelude::*;
use ressort_core::sim::{Leave, Prefab, Rules};
use ressort_core::view::{Binding, Playable};
use ressort_formats::rml;

use crate::boxes::Boxes;

const WAYS: [Buttons; 4] =
    [Buttons::letter('L'), Buttons::letter('R'), Buttons::letter('U'), Buttons::letter('D')];
const JUMP: Buttons = Buttons::letter('J');
const EXIT: Kind = Kind(1);
const KEY: Kind = Kind(2);
const DOOR: Kind = Kind(3);
const CRATE: Kind = Kind(4);
const GATE: Kind = Kind(5);
const PLATE: Kind = Kind(6);
const LEVER: Kind = Kind(7);
const GUARD: Kind = Kind(8);
const FLAG: Kind = Kind(9);
const COIN: Kind = Kind(10);
const BOOTS: Kind = Kind(11);
const PREFABS: &str = "scene
prefab hero hw=5 hh=7 beh=gravity,collider,camtarget
prefab exit kind=1 hw=6 hh=8
prefab key kind=2
prefab door kind=3 hw=8 hh=16 beh=solid
prefab crate kind=4 hw=7 hh=7 beh=gravity,collider,solid
prefab gate kind=5 hw=8 hh=16 beh=solid
prefab plate kind=6 hw=4 hh=1
prefab lever kind=7 hh=6
prefab guard kind=8 hw=5 hh=5 beh=gravity,collider,facing
prefab flag kind=9 hh=8
prefab coin kind=10
prefab boots kind=11
prefab lift hw=16 hh=2 beh=ledge";

state! {
    /// The game. An entity's role is whether it is a lever that is on.
    #[derive(Clone, Debug)]
    pub struct Keep {
        hero: EntityId,
        home: Vec2,
        lives: u8,
        /// The steps until the hero comes back.
        down: u8,
        keys: u8,
        has_boots: bool,
        has_won: bool,
        score: u32,
        jumps: u32,
        clock: u32,
    }
}

impl Keep {
    fn steer(&mut self, world: &mut World<bool>, held: Buttons, hero: &Entity<bool>) {
        let (across, down) = (held.direction(WAYS[0], WAYS[1]), held.direction(WAYS[2], WAYS[3]));
        if world.pressed(0).has(JUMP) && hero.can_jump() {
            self.jumps += 1;
            world.jump(self.hero, world.jump_speed(if self.has_boots { fx!(80) } else { fx!(40) }));
        } else if across != 0 || !world.climb(self.hero, fx!(1.5) * down) {
            world.let_go(self.hero);
        }
        world.walk(self.hero, fx!(2) * across, fx!(0.5));
        let hand = Aabb::around(hero.centre() + Vec2::int(across, 0), Vec2::int(5, 4));
        world.sweep_where(
            |it| it.kind == CRATE,
            |world, it| {
                let is_pushed = hero.grounded() && it.bounds().overlaps(&hand);
                world.walk(it.id(), Fx::int(across * i32::from(is_pushed)), fx!(2));
            },
        );
    }

    fn touch(&mut self, world: &mut World<bool>, other: Entity<bool>) {
        match other.kind {
            EXIT => self.has_won = true,
            KEY => self.keys += 1,
            DOOR if self.keys > 0 => self.keys -= 1,
            COIN => self.score += 10,
            BOOTS => self.has_boots = true,
            _ => {
                self.home = if other.kind == FLAG { other.feet() } else { self.home };
                let turns = other.kind == LEVER && world.pressed(0).has(WAYS[2]);
                world.get_mut(other.id()).into_iter().for_each(|it| it.role ^= turns);
                return;
            }
        }
        world.despawn(other.id());
    }
}

impl Game for Keep {
    const ID: &str = "keep";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(WAYS[0], "left"),
        Button::new(WAYS[1], "right"),
        Button::new(WAYS[2], "up"),
        Button::new(WAYS[3], "down"),
        Button::new(JUMP, "jump"),
    ]);
    const VOCABULARY: Vocabulary = Vocabulary::EMPTY.with_settings(&["lives"]);
    type Role = bool;
    type Event = ();

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(PREFABS)?.prefabs)
    }

    fn start(scene: &Scene, world: &mut World<bool>) -> Result<Self, Diagnostic> {
        let hero = world.find("hero").ok_or_else(|| Diagnostic::new("no hero", "add one"))?;
        Ok(Self {
            hero: hero.id(),
            home: hero.feet(),
            lives: scene.settings.get("lives").map_or(Ok(3), |it| it.whole(1..=99))? as u8,
            down: 0,
            keys: 0,
            has_boots: false,
            has_won: false,
            score: 0,
            jumps: 0,
            clock: 0,
        })
    }

    fn step(&mut self, world: &mut World<bool>, inputs: &[Input], _: &mut Events<()>) {
        let Some(&hero) = world.get(self.hero) else { return };
        self.clock += 1;
        if self.down > 0 {
            self.down -=
                u8::from(self.down > 1 || world.bring_back(self.hero, [self.home]).is_ok());
            world
                .get_mut(self.hero)
                .into_iter()
                .for_each(|it| (it.hp, it.velocity) = (1, Vec2::ZERO));
            return;
        }
        self.steer(world, inputs[0].buttons, &hero);
        let is_on_a_plate = |it: &Entity<bool>| {
            world.of_kind(PLATE).any(|plate| plate.bounds().overlaps(&it.bounds()))
        };
        let is_open = world.entities().any(|it| it.role || it.kind == CRATE && is_on_a_plate(it));
        world.sweep_where(
            |it| it.kind == GUARD || it.kind == GATE && it.has(Behaviours::SOLID) == is_open,
            |world, it| {
                if it.kind == GATE {
                    world
                        .set_behaviours(
                            it.id(),
                            if is_open { Behaviours::NONE } else { Behaviours::SOLID },
                        )
                        .ok();
                } else {
                    let ahead = it.feet() + Vec2::int(it.facing.sign() * 6, -1);
                    let turns =
                        it.touches(Contacts::WALL) || world.floor_below(ahead, fx!(4)).is_none();
                    world.walk(
                        it.id(),
                        fx!(0.75) * if turns { -it.facing } else { it.facing }.sign(),
                        fx!(2),
                    );
                }
            },
        );
        world.move_bodies();

        let Some(&hero) = world.get(self.hero) else { return };
        let reach = hero.bounds().grown(Vec2::int(1, 0));
        world.sweep_where(|it| it.bounds().overlaps(&reach), |world, it| self.touch(world, it));
        if hero.hp <= 0
            || hero.touches(Contacts::HAZARD)
            || world.of_kind(GUARD).any(|it| it.bounds().overlaps(&reach))
        {
            (self.lives, self.down) = (self.lives.saturating_sub(1), 30);
        } else if let Some(way) = world.way_out(self.hero)
            && world.go_through(&way, [&mut self.hero], Leave::Keep).is_ok()
        {
            self.home = world.get(self.hero).map_or(self.home, Entity::feet);
        }
    }

    fn outcome(&self, _: &World<bool>) -> Outcome {
        match (self.has_won, self.lives) {
            (true, _) => Outcome::Won,
            (_, 0) => Outcome::Lost,
            _ => Outcome::Running,
        }
    }

    fn summarise(&self, _: &World<bool>, summary: &mut Summary) {
        summary.add("score", self.score);
        summary.add("lives", self.lives);
        summary.add("keys", self.keys);
        summary.add("boots", self.has_boots);
    }
}

impl Playable for Keep {
    const TITLE: &str = "Keep";
    const CANVAS: Size = Boxes::SIZE;
    type View = Boxes;

    fn bindings() -> Vec<Binding> {
        Vec::new()
    }
}
