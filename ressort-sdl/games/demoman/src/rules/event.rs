//! What the rules tell the view.

use ressort_core::prelude::*;

use super::{Role, Weapon};

/// What the view hears about. A `Vec2` is the place where it happened.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event {
    /// This entity fired, this way. An enemy has no [`Weapon`].
    Fired(Vec2, Angle, EntityId, Option<Weapon>),
    /// A bullet met a wall, or a grenade bounced.
    Ricochet(Vec2),
    /// A grenade or a barrel went off.
    Blast(Vec2),
    /// This entity lost health.
    Hurt(Vec2, EntityId),
    /// This entity, as it last was, has no health left.
    Killed(Entity<Role>),
    /// This hostage is free.
    Freed(Entity<Role>),
    /// An enemy or a nest shows that it is about to act.
    Warned(Vec2),
    /// The player took a pickup of this kind.
    Took(Vec2, Kind),
    /// The player reached a new checkpoint.
    Checkpoint(Vec2),
    /// The player left the ground.
    Jumped(Vec2),
    /// The player came down hard.
    Landed(Vec2),
    /// The player has another weapon in hand.
    Switched,
    /// Phoenix has seen the player.
    Taunted,
    /// Phoenix has had enough.
    Fled,
    /// The stage is clear.
    Won,
    /// The game is over.
    Lost,
}
