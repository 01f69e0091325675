//! Movement cases, run as written and in a mirror.
//!
//! A case talks about its scene as written. In the mirror, the trial turns what it is told and what
//! it reports, so the same assertions hold for both.

use std::collections::VecDeque;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ressort_core::math::{digest, fields};
use ressort_core::prelude::*;
use ressort_core::sim::{Legend, Tile, Watch};
use ressort_formats::rml;

use crate::oracle;

const FRAMES_REMEMBERED: usize = 12;

/// `scene`, seen in a mirror. Its symbols stay, and its legend turns them.
pub fn mirrored(scene: &Scene) -> Scene {
    let (mut turned, size) = (scene.clone(), scene.tiles.size());
    let last = i32::from(size.width) - 1;
    let flip = |cell: &mut Vec2| cell.x = Fx::int(last) - cell.x;
    turned.tiles = Grid::from_fn(size, |cell| {
        *scene.tiles.get(Cell::new(last - cell.column, cell.row)).unwrap()
    });
    for symbol in Tile::SYMBOLS
        .iter()
        .copied()
        .filter(|&s| scene.legend.iter().all(|legend| legend.symbol != s))
    {
        let tile = Tile::standard(symbol, scene.tile).unwrap();
        turned.legend.push(Legend::new(symbol, tile, Default::default()));
    }
    turned.legend.iter_mut().for_each(|legend| legend.tile = legend.tile.mirrored());
    turned.spawns.iter_mut().for_each(|spawn| flip(&mut spawn.at));
    turned.paths.iter_mut().flat_map(|path| &mut path.points).for_each(flip);
    turned.cables.iter_mut().flat_map(|cable| [&mut cable.from, &mut cable.to]).for_each(flip);
    turned
}

/// Runs `case` on a scene and on its mirror image. `text` needs no `scene` line, and can spawn a
/// `hero` of 18×30 px and a `crate` of 28×28.
///
/// A failure prints the map and the last frames.
#[track_caller]
pub fn both_ways(text: &str, case: impl Fn(&mut Trial)) {
    let header = if text.trim_start().starts_with("scene") { "" } else { "scene\n" };
    let prefabs = "prefab hero hw=9 hh=15 beh=gravity,collider\nprefab crate hw=14 hh=14 beh=gravity,collider,solid";
    let scene = rml::parse(&format!("{header}{text}\n{prefabs}")).unwrap();
    for mirror in [false, true] {
        let mut trial = Trial::new(&scene, mirror);
        if let Err(cause) = catch_unwind(AssertUnwindSafe(|| case(&mut trial))) {
            let said = cause
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(cause.downcast_ref::<&str>().copied());
            panic!("{}\n{}", said.unwrap_or("the case failed"), trial.story());
        }
    }
}

/// A body as its case sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    /// The x of its middle.
    pub x: Fx,
    /// The y of its bottom edge.
    pub feet: Fx,
    /// Half its size.
    pub half: Vec2,
    /// Its velocity.
    pub velocity: Vec2,
    /// Its contacts.
    pub contacts: Contacts,
    /// Its stance.
    pub stance: Stance,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Whether it could jump.
    pub can_jump: bool,
}

/// One world under test. Each step checks the invariants.
#[derive(Debug)]
pub struct Trial {
    /// The world itself, which is not turned back.
    pub world: World<()>,
    /// The entity that the case is about: at first the one named `hero`.
    pub hero: Option<EntityId>,
    mirror: bool,
    watch: Watch,
    frame: u32,
    input: String,
    history: VecDeque<String>,
}

impl Trial {
    /// Frame 0 of `scene`, or of its mirror image.
    pub fn new(scene: &Scene, mirror: bool) -> Self {
        let world =
            World::new(&if mirror { mirrored(scene) } else { scene.clone() }, Seed(0)).unwrap();
        let hero = world.find("hero").map(Entity::id);
        Self {
            world,
            hero,
            mirror,
            watch: Watch::default(),
            frame: 0,
            input: String::new(),
            history: VecDeque::new(),
        }
    }

    /// A speed or a shift, from the case's side to the world's or back.
    pub fn turn(&self, by: Vec2) -> Vec2 {
        Vec2::new(if self.mirror { -by.x } else { by.x }, by.y)
    }

    /// A position, from the case's side to the world's or back.
    pub fn place(&self, at: Vec2) -> Vec2 {
        let width = self.world.map().bounds().unwrap().max.x;
        self.turn(at) + Vec2::across(if self.mirror { width } else { Fx::ZERO })
    }

    /// A cell, from the case's side to the world's.
    pub fn cell(&self, column: i32, row: i32) -> Cell {
        let map = self.world.map();
        map.cell_at(self.place(map.cell_bounds(Cell::new(column, row)).centre()))
    }

    /// The hero's id.
    pub fn id(&self) -> EntityId {
        self.hero.expect("the scene has no hero")
    }

    /// The id of the entity with this name.
    pub fn named(&self, name: &str) -> EntityId {
        self.world.find(name).unwrap().id()
    }

    /// How an entity is now.
    pub fn see(&self, id: EntityId) -> Seen {
        let body = self.world.get(id).unwrap();
        let mut contacts = body.contacts();
        if self.mirror {
            contacts.set(Contacts::LEFT, body.touches(Contacts::RIGHT));
            contacts.set(Contacts::RIGHT, body.touches(Contacts::LEFT));
        }
        Seen {
            x: self.place(body.centre()).x,
            feet: body.feet().y,
            half: body.half(),
            velocity: self.turn(body.velocity),
            contacts,
            stance: body.stance(),
            grounded: body.grounded(),
            can_jump: body.can_jump(),
        }
    }

    /// How the hero is now.
    pub fn now(&self) -> Seen {
        self.see(self.id())
    }

    /// Advances, and checks that the mover's short cuts change nothing.
    pub fn advance_both_ways(&mut self) {
        let mut in_full = self.world.clone();
        in_full.move_bodies_in_full();
        self.advance();
        if digest(&self.world) != digest(&in_full) {
            let both = fields(&self.world).into_iter().zip(fields(&in_full));
            panic!("a short cut differs: {:?}", both.filter(|(a, b)| a != b).collect::<Vec<_>>());
        }
    }

    /// Notes what the case did in this frame, for the story.
    pub fn note(&mut self, input: impl std::fmt::Display) {
        write!(self.input, " {input};").unwrap();
    }

    /// Puts the hero's feet somewhere, at rest.
    pub fn put(&mut self, x: Fx, feet: Fx) {
        let centre = self.place(Vec2::new(x, feet - self.now().half.y));
        self.throw(Vec2::ZERO);
        self.world.teleport(self.id(), centre).unwrap();
        self.note(format_args!("put at {x},{feet}"));
    }

    /// Sets the hero's velocity.
    pub fn throw(&mut self, velocity: Vec2) {
        let (id, turned) = (self.id(), self.turn(velocity));
        self.world.get_mut(id).unwrap().velocity = turned;
        self.note(format_args!("velocity {velocity}"));
    }

    /// Makes the hero jump.
    pub fn jump(&mut self, speed: Fx) {
        self.world.jump(self.id(), speed);
        self.note(format_args!("jump {speed}"));
    }

    /// Steps with the hero's horizontal velocity set to `speed`.
    pub fn run(&mut self, speed: Fx) -> Seen {
        self.throw(Vec2::new(speed, self.now().velocity.y));
        self.step()
    }

    /// Steps with the hero walking toward `speed`, as the tiles allow.
    pub fn walk(&mut self, speed: Fx, acceleration: Fx) -> Seen {
        self.world.walk(self.id(), self.turn(Vec2::across(speed)).x, acceleration);
        self.note(format_args!("walk {speed}"));
        self.step()
    }

    /// Steps with the hero climbing at `speed`, if it can.
    pub fn climb(&mut self, speed: Fx) -> Seen {
        self.world.climb(self.id(), speed);
        self.note(format_args!("climb {speed}"));
        self.step()
    }

    /// Steps `count` times, and returns how the hero ends up.
    pub fn wait(&mut self, count: u32) -> Seen {
        (0..count).for_each(|_| self.advance());
        self.now()
    }

    /// Steps once, and returns how the hero ends up.
    pub fn step(&mut self) -> Seen {
        self.wait(1)
    }

    /// Moves the bodies, and checks the invariants by the oracle and by the engine's own watch.
    pub fn advance(&mut self) {
        self.world.move_bodies();
        self.frame += 1;
        let input = std::mem::take(&mut self.input);
        if let Some(body) = self.hero.and_then(|id| self.world.get(id)) {
            let (frame, at, speed, contacts) =
                (self.frame, body.centre(), body.velocity, body.contacts());
            let input = if input.is_empty() { " none" } else { &input };
            self.history.truncate(FRAMES_REMEMBERED - 1);
            self.history.push_front(format!(
                "frame {frame}: at {at}, speed {speed}, {:?}, contacts {contacts}, input{input}",
                body.stance()
            ));
        }
        assert_eq!(oracle::overlap(&self.world), None);
        assert_eq!(self.watch.check_world(&self.world), []);
    }

    /// The map with the hero as `@` and the others as `o`, and the last frames in words.
    pub fn story(&self) -> String {
        let map = self.world.map();
        let mut picture = Grid::from_fn(map.size(), |cell| map.symbol(cell).unwrap());
        let hero = self.hero.and_then(|id| self.world.get(id)).map(|body| (body, '@'));
        for (body, mark) in self.world.entities().map(|body| (body, 'o')).chain(hero) {
            picture
                .get_mut(map.cell_at(body.centre()))
                .into_iter()
                .for_each(|symbol| *symbol = mark);
        }
        let side = if self.mirror {
            "mirrored (its symbols and inputs are as written)"
        } else {
            "as written"
        };
        let frames: Vec<&str> = self.history.iter().rev().map(String::as_str).collect();
        format!("The scene {side}:\n{picture}{}", frames.join("\n"))
    }
}
