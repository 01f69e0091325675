//! A game that is seen from above, to audit. It tells a search nothing, and no camera follows its hero.
//!
//! Give it `tile=16 gravity=0`. The hero walks 2 px a step in eight ways, and has one life. Most of its things are tiles, which
//! need a `legend`:
//!
//! | | does |
//! |---|---|
//! | `spawn hero`, `spawn exit` | touching the exit wins |
//! | `spawn block` | goes a whole tile when it is walked into for 8 steps, if that tile has no solid and no other block |
//! | `k`, `D` | a key; a solid door, which takes a key when it is walked into |
//! | `b`, `C` | a bomb; a solid, cracked wall. `A` spends a bomb anywhere, and clears the cracked walls next to the hero |
//! | `p`, `G` | a plate; a solid gate, which goes for good once every plate has a block |
//! | `o` | a solid hole, which a block fills |
//! | `c` | a floor that becomes a hole once the hero has left it |
//! | `^` | kills. A tile that pushes by over 120 px a second is a one-way street |

use ressort_core::prelude::*;
use ressort_core::sim::{Prefab, Rules};
use ressort_core::view::{Binding, Playable};
use ressort_formats::rml;

use crate::boxes::Boxes;

const WAYS: [Buttons; 4] =
    [Buttons::letter('L'), Buttons::letter('R'), Buttons::letter('U'), Buttons::letter('D')];
const BOMB: Buttons = Buttons::letter('A');
const BLOCK: Kind = Kind(1);
const EXIT: Kind = Kind(2);
const PREFABS: &str = "scene
prefab hero hw=5 hh=5 beh=collider
prefab block kind=1 hw=8 hh=8 beh=solid
prefab exit kind=2 hw=6 hh=6";

state! {
    /// The game.
    #[derive(Clone, Debug)]
    pub struct Vault {
        hero: EntityId,
        outcome: Outcome,
        keys: u8,
        bombs: u8,
        /// For how many steps the hero has pushed a block.
        leaning: u8,
        crumbling: Vec<Cell>,
        paces: u32,
    }
}

impl Vault {
    fn push(&mut self, world: &mut World<()>, ahead: Cell, way: Point) {
        let block_in = |world: &World<()>, cell| {
            world.of_kind(BLOCK).find(|it| world.map().cell_at(it.centre()) == cell).map(Entity::id)
        };
        let (block, beyond) = (block_in(world, ahead), ahead.offset(way.x, way.y));
        self.leaning =
            if block.is_some() && (way.x == 0) != (way.y == 0) { self.leaning % 8 + 1 } else { 0 };
        let Some(block) = block.filter(|_| self.leaning == 8 && block_in(world, beyond).is_none())
        else {
            return;
        };
        if world.map().symbol(beyond) == Some('o') {
            world.despawn(block);
            world.set_tile(beyond, '.').ok();
        } else if world.map().symbol(beyond).is_some()
            && !world.map().tile(beyond).has_any(TileFlags::SOLID)
        {
            world.teleport(block, world.map().cell_bounds(beyond).centre()).ok();
        }
        let tiles = world.scene().tiles.clone();
        if tiles.iter().all(|(cell, &symbol)| symbol != 'p' || block_in(world, cell).is_some()) {
            tiles.iter().filter(|it| *it.1 == 'G').for_each(|it| _ = world.set_tile(it.0, '.'));
        }
    }
}

impl Game for Vault {
    const ID: &str = "vault";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(WAYS[0], "left"),
        Button::new(WAYS[1], "right"),
        Button::new(WAYS[2], "up"),
        Button::new(WAYS[3], "down"),
        Button::new(BOMB, "bomb"),
    ]);
    type Role = ();
    type Event = ();

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse(PREFABS)?.prefabs)
    }

    fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
        let hero = world.find("hero").ok_or_else(|| Diagnostic::new("no hero", "add one"))?.id();
        Ok(Self {
            hero,
            outcome: Outcome::Running,
            keys: 0,
            bombs: 0,
            leaning: 0,
            crumbling: Vec::new(),
            paces: 0,
        })
    }

    fn step(&mut self, world: &mut World<()>, inputs: &[Input], _: &mut Events<()>) {
        let held = inputs[0].buttons;
        let way = Point::new(held.direction(WAYS[0], WAYS[1]), held.direction(WAYS[2], WAYS[3]));
        self.paces += u32::from(way != Point::ZERO);
        world.get_mut(self.hero).into_iter().for_each(|it| it.velocity = Vec2::from(way) * 2);
        world.move_bodies();

        let Some(&hero) = world.get(self.hero) else { return };
        let (here, ahead) = (
            world.map().cell_at(hero.centre()),
            world.map().cell_at(hero.centre() + Vec2::from(way) * 6),
        );
        match world.map().symbol(here) {
            Some('k') => self.keys += u8::from(world.set_tile(here, '.').is_ok()),
            Some('b') => self.bombs += u8::from(world.set_tile(here, '.').is_ok()),
            Some('c') if !self.crumbling.contains(&here) => self.crumbling.push(here),
            _ => {}
        }
        self.crumbling.retain(|&cell| world.set_tile(cell, 'o').is_err());
        if world.map().symbol(ahead) == Some('D') && self.keys > 0 {
            self.keys -= u8::from(world.set_tile(ahead, '.').is_ok());
        }
        if world.pressed(0).has(BOMB) && self.bombs > 0 {
            self.bombs -= 1;
            for cell in [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| here.offset(x, y)) {
                if world.map().symbol(cell) == Some('C') {
                    world.set_tile(cell, '.').ok();
                }
            }
        }
        self.push(world, ahead, way);
        if hero.touches(Contacts::HAZARD) {
            self.outcome = Outcome::Lost;
        } else if world.of_kind(EXIT).any(|it| it.bounds().overlaps(&hero.bounds())) {
            self.outcome = Outcome::Won;
        }
    }

    fn outcome(&self, _: &World<()>) -> Outcome {
        self.outcome
    }

    fn summarise(&self, _: &World<()>, summary: &mut Summary) {
        summary.add("keys", self.keys);
        summary.add("bombs", self.bombs);
    }
}

impl Playable for Vault {
    const TITLE: &str = "Vault";
    const CANVAS: Size = Boxes::SIZE;
    type View = Boxes;

    fn bindings() -> Vec<Binding> {
        Vec::new()
    }
}
