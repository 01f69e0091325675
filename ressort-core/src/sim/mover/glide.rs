//! The short way for a platform that moves in the open, with nothing near it but its riders.
//!
//! Nothing can stop any of them, so all move alike. Each rider also gets a lane for its own move, which comes next.

use super::plain::{Edges, MARGIN, is_unhindered};
use crate::math::{Fx, Vec2};
use crate::sim::move_cache::MoveCache;
use crate::sim::narrow::Narrow;
use crate::sim::{Behaviours, Contacts, Entity, EntityState, Stance, World};

const MOST_RIDERS: usize = 8;
/// The fastest that it goes this way, and how far a rider's lane reaches. These are in the bits of an [`Fx`].
const FASTEST: i64 = 8 << 16;
const LANE: i64 = 4 << 16;
/// It looks for other carriers as far around as a rider needs that sticks out so far, to the side and up.
const USUAL_RIDER: [i64; 2] = [24 << 16, 48 << 16];

fn is_plain_rider<Role>(body: &Entity<Role>, carrier: &Entity<Role>) -> bool {
    let (own, under) = (Edges::of(body), Edges::of(carrier));
    body.carrier == Some(carrier.id)
        && (own.bottom == under.top) & (own.left < under.right) & (under.left < own.right)
        && (body.stance == Stance::Free) & (body.velocity.y >= Fx::ZERO)
        && !body.has(Behaviours::PROJECTILE)
}

impl<Role: EntityState> World<Role> {
    /// Moves the carrier in this row, or else changes nothing.
    #[inline(never)]
    pub(super) fn glide(&mut self, index: u16) -> Option<()> {
        let carrier = self.entities.row(index)?;
        let (by, is_free) = (carrier.velocity, carrier.stance == Stance::Free);
        let drifts =
            is_unhindered(carrier) && !carrier.has(Behaviours::GRAVITY) && by != Vec2::ZERO;
        let far = by.x.abs().max(by.y.abs()).to_bits();
        if carrier.has(Behaviours::COLLIDER)
            || !(carrier.on_path && is_free || drifts)
            || far > FASTEST
        {
            return None;
        }
        let (way, berth) =
            (Edges::of(carrier).grown(far + MARGIN), LANE + MoveCache::BERTH.to_bits());
        let around = Edges {
            left: way.left - USUAL_RIDER[0],
            top: way.top - USUAL_RIDER[1],
            right: way.right + USUAL_RIDER[0],
            ..way
        }
        .grown(berth);
        let (mut riders, mut count, mut is_clear) = ([0; MOST_RIDERS], 0, way.is_on(&self.map));
        self.entities.each_in(around.area(), Behaviours::COLLIDER | Behaviours::CARRIER, |other| {
            if other.behaviours.carries() {
                is_clear &= other.id == carrier.id;
            } else if other.bounds().overlaps(&way.area())
                && !riders[..count].contains(&other.id.index)
            {
                let own = Edges::of(other).grown(far + LANE + MARGIN);
                let near = own.grown(MoveCache::BERTH.to_bits());
                let is_usual = (around.left <= near.left)
                    & (near.right <= around.right)
                    & (around.top <= near.top);
                is_clear &= count < MOST_RIDERS
                    && is_usual
                    && is_plain_rider(other, carrier)
                    && own.is_on(&self.map)
                    && own.classes(&self.map).is_empty();
                if is_clear {
                    (riders[count], count) = (other.id.index, count + 1);
                }
            }
        });
        is_clear.then_some(())?;

        let carrier = self.entities.shift(index, by)?;
        carrier.face_ahead();
        carrier.contacts = Contacts::empty();
        let (deck, holds_down) = (Edges::of(carrier), self.gravity > Fx::ZERO);
        for &index in &riders[..count] {
            let rider = self.entities.shift(index, by)?;
            if by != Vec2::ZERO {
                rider.contacts = rider.contacts
                    & (Contacts::WALL | Contacts::CEILING | Contacts::HAZARD)
                    | Contacts::FLOOR;
                (rider.velocity.y, rider.drift) = (Fx::ZERO, Narrow::ZERO);
            }
            let (x, half) = (rider.centre.x.to_bits(), rider.half().x.to_bits());
            let from = Fx::from_bits((x - LANE).max(deck.left - half + 1));
            let to = Fx::from_bits((x + LANE).min(deck.right + half - 1));
            if holds_down {
                self.entities.move_cache.open_lane(index, from..=to, None);
            }
        }
        Some(())
    }
}
