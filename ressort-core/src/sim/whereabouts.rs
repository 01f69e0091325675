//! What a game tells a search.

use super::{Behaviours, Cell, Entity, EntityState, Scene, TileMap, World};
use crate::math::{Digest, Fx, State, Vec2, digest};

/// Where a run has got to, coarsely. A search works out by itself what else makes somewhere new, so this only speeds it up.
///
/// It keeps a run for each square of the world in each `situation`, and goes on from those that it has tried least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Whereabouts {
    /// Where the player is.
    pub at: Vec2,
    /// The side of a square, in pixels. A tile is typical.
    pub grain: Fx,
    /// Whatever else makes it somewhere new, such as the keys that are held.
    pub situation: Digest,
    /// How near it is to winning, in a few large steps. `solve` favours the highest.
    pub progress: u32,
    /// Of two runs in one place, the one with more is kept, and then the shorter. Health is typical.
    pub merit: i64,
    /// Of the name of the room that it is in.
    pub(crate) room: Digest,
}

impl Whereabouts {
    /// The tile of what the camera follows, or else of the first entity, and whether it stands.
    pub fn of<Role: EntityState>(world: &World<Role>) -> Self {
        let hero = world.with(Behaviours::CAMTARGET).next().or_else(|| world.entities().next());
        Self::of_hero(world.map(), world.scene(), hero)
    }

    pub(crate) fn of_hero<Role>(map: &TileMap, scene: &Scene, hero: Option<&Entity<Role>>) -> Self {
        Self {
            at: hero.map_or(Vec2::ZERO, |hero| hero.centre()),
            grain: map.tile_size().length(),
            situation: digest(&hero.map(|hero| (hero.grounded(), hero.stance()))),
            progress: 0,
            merit: hero.map_or(0, |hero| hero.hp.into()),
            room: digest(&scene.name),
        }
    }

    /// Makes each value of `fact` somewhere new too.
    #[must_use]
    pub fn with(self, fact: impl State) -> Self {
        Self { situation: digest(&(self.situation, fact)), ..self }
    }

    /// Where it is, whatever the situation.
    pub(crate) fn landmark(&self) -> (u32, Digest, Cell) {
        (self.progress, self.room, self.square())
    }

    /// The square that it is in.
    pub(crate) fn square(&self) -> Cell {
        (self.at / self.grain.max(Fx::ONE)).floor().into()
    }
}
