//! The synced half: everything that decides how a run goes.
//!
//! A [`Scene`] describes a level. A [`Game`] holds the rules. A [`Sim`] joins the two with a
//! [`World`] and steps them on [`Input`], sixty times to the second.
//!
//! | for | see |
//! |---|---|
//! | things in the world | [`Entity`], [`Template`], [`Behaviours`], [`Contacts`] |
//! | what a player can press | [`Controls`], [`Buttons`] |
//! | the map | [`TileMap`], [`Tile`], and [`Flood`] to find a way |
//! | a character's feel | [`Jump`], [`Gait`], [`Cable`] |
//! | more than one room | [`World::go_through`], [`Passage`], [`Leave`] |
//! | a scene's own words | [`Vocabulary`], [`Prefab`], [`Setting`] |
//! | what the tools ask a game | [`Summary`], [`Violations`], [`Whereabouts`] |

mod behaviours;
mod broad_phase;
mod chart;
mod contacts;
mod controls;
mod entity;
mod gait;
mod game;
mod grid;
mod input;
mod invariant;
mod jump;
mod key;
mod move_cache;
mod mover;
mod narrow;
mod pairs;
mod query;
mod ray;
mod reading;
mod rooms;
mod rows;
mod scene;
mod simulation;
mod strips;
mod summary;
mod table;
mod tick;
mod tile;
mod tile_map;
mod whereabouts;
mod world;

pub use behaviours::Behaviours;
pub use contacts::{Contacts, Incident, Side, Stance};
pub use controls::{Button, Controls};
pub use entity::{Entity, EntityId, EntityMut, EntityState, Kind, Template};
pub use gait::{Gait, GaitFrame, Glide, Stepper};
pub(crate) use game::Impact;
pub use game::{Events, Game, Outcome, Rules};
pub use grid::{Cell, Flood, Grid, Neighbours, sight_line};
pub use input::{Axis, Buttons, Input, Inputs, MAX_PLAYERS};
pub use invariant::{Violation, Violations, Watch};
pub use jump::{Jump, JumpRules};
pub(crate) use key::{Counted, Key, Keyer};
pub use mover::{Cable, CableId, CableKind, MAX_SPEED, PlaceError, WORLD_LIMIT};
pub use ray::{RayHit, Struck};
pub(crate) use reading::{Reading, STURDY, Slot, Sort, Value, mix};
pub use rooms::{Arrival, Leave, Way};
pub(crate) use scene::{Atlas, Level, Takes};
pub use scene::{
    Atom, Border, CableLine, Layer, LayerKind, Legend, Opening, Passage, Path, PathMode, Prefab,
    Scene, SceneArt, Setting, Settings, Spawn, Traits, Vocabulary, Word,
};
pub use simulation::Sim;
pub use summary::{Fact, Summary};
pub use table::MAX_ENTITIES;
pub use tick::Tick;
pub use tile::{Floor, Tile, TileFlags, TileSize};
pub use tile_map::TileMap;
pub use whereabouts::Whereabouts;
pub use world::World;
