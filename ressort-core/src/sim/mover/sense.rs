//! What a body stands on and touches where it is.

use super::Block;
use super::block::Owner;
use super::medium::Pull;
use super::sweep::{Footing, Sweep};
use super::terrain::TOUCH;
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::narrow::Narrow;
use crate::sim::{Behaviours, Contacts, Entity, EntityId, EntityState, Tick, TileFlags, World};

/// The tiles under a body, taken together. Any part of the box counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub(super) push: Pull,
    /// The best grip, so one foot off the ice is enough.
    pub(super) grip: Fx,
    pub(super) pace: Fx,
    pub(super) slide: bool,
}

impl<Role: EntityState> World<Role> {
    /// Brings a collider's contacts and carrier up to date with where it is.
    pub(super) fn sense(&mut self, id: EntityId) {
        self.sense_keeping(id, None);
    }

    /// Senses as [`Self::sense`] does, but keeps `carrier` if that is still under it. A rider that changed
    /// carriers while they were moving would be carried by both.
    pub(super) fn sense_keeping(&mut self, id: EntityId, carrier: Option<EntityId>) {
        let Some(&body) = self.get(id).filter(|body| body.has(Behaviours::COLLIDER)) else {
            return;
        };
        let area = body.bounds();
        let (footing, ground, carrier) = self.among_obstacles(
            &body,
            area.grown(Vec2::int(1, 1)),
            true,
            |_| false,
            |world, blocks| {
                let under = || blocks.iter().filter(|block| block.supports(&area));
                let footing = Sweep { body: area, blocks }.footing();
                let kept =
                    carrier.filter(|&id| under().any(|block| block.owner == Owner::Entity(id)));
                (
                    footing,
                    world.ground_of(under().copied()),
                    kept.or_else(|| world.carrier_among(&area, under())),
                )
            },
        );
        let touching = self.tile_contacts(&body);
        let Some(body) = self.get_mut(id) else { return };

        // A slide that has just been shifted sideways hangs a rounding error above its slope.
        let kept = Contacts::WALL | Contacts::CEILING | Contacts::HAZARD;
        let was_sliding = body.contacts & Contacts::SLIDING;
        let struck_floor = body.has(Behaviours::PROJECTILE) && body.grounded();
        body.contacts = body.contacts & kept | touching;
        body.contacts.set(Contacts::FLOOR, struck_floor);
        body.carrier = None;
        match footing {
            _ if body.velocity.y < Fx::ZERO => {}
            Footing::Air => body.contacts |= was_sliding,
            Footing::Steep(..) => body.contacts |= Contacts::SLIDING,
            Footing::Firm => {
                body.contacts |= Contacts::FLOOR;
                body.contacts.set(Contacts::SLIDING, ground.slide);
                body.velocity.y = Fx::ZERO;
                body.drift = Narrow::new(Tick::speed(ground.push.sum()));
                body.carrier = carrier;
            }
        }
    }

    /// Senses a body that has just appeared or changed shape, and those that it may now carry.
    pub(crate) fn settle(&mut self, id: EntityId) {
        self.sense(id);
        if let Some(carrier) = self.get(id).filter(|body| body.behaviours.carries()) {
            self.settle_around(carrier.bounds());
        }
    }

    /// Senses the bodies that touch `area`, after something there has changed.
    pub(crate) fn settle_around(&mut self, area: Aabb) {
        self.for_each_near(area.grown(TOUCH), |body| body.has(Behaviours::COLLIDER), Self::sense);
    }

    /// The tiles that a body stands on. In the air, they change nothing.
    pub(super) fn ground(&self, body: &Entity<Role>) -> Ground {
        let area = body.bounds();
        let mut ground = None;
        if body.grounded() {
            self.obstacles(
                body,
                area.grown(TOUCH),
                true,
                |_| false,
                |block| {
                    if block.supports(&area) {
                        ground = Some(self.with_block(ground, block));
                    }
                },
            );
        }
        ground.unwrap_or(Ground::PLAIN)
    }

    pub(super) fn ground_of(&self, under: impl Iterator<Item = Block>) -> Ground {
        under
            .fold(None, |ground, block| Some(self.with_block(ground, block)))
            .unwrap_or(Ground::PLAIN)
    }

    fn with_block(&self, so_far: Option<Ground>, block: Block) -> Ground {
        let mut ground = Ground::PLAIN;
        if let Owner::Tile(id) = block.owner {
            let tile = self.map.kind(id);
            let (push, slide) = (Pull::NONE.with(tile.push.x), tile.has_any(TileFlags::SLIDE));
            ground = Ground { push, grip: tile.grip, pace: tile.pace, slide };
        }
        so_far.map_or(ground, |other| Ground {
            push: other.push.with(ground.push.sum()),
            grip: other.grip.max(ground.grip),
            pace: other.pace.min(ground.pace),
            slide: other.slide || ground.slide,
        })
    }

    /// The carrier under the widest part of a body, unless more of it is on the map. A body rides
    /// one carrier at most, or it would be carried twice.
    ///
    /// From the engine's rules 2, one that is mostly on something that stays put is not taken by what passes
    /// under it too.
    pub(super) fn carrier_among<'b>(
        &self,
        body: &Aabb,
        under: impl Iterator<Item = &'b Block>,
    ) -> Option<EntityId> {
        let wider = |known: Option<(Fx, EntityId)>, next: (Fx, EntityId)| {
            known.filter(|it| it.0 >= next.0).or(Some(next))
        };
        let (mut on_the_map, mut on_the_still) = (Fx::ZERO, Fx::ZERO);
        let (mut widest, mut widest_still) = (None, None);
        for block in under {
            let width = block.shared_width(body);
            let owner = if let Owner::Entity(id) = block.owner { self.get(id) } else { None };
            let Some(carrier) = owner.filter(|it| it.behaviours.carries()) else {
                on_the_map += width;
                continue;
            };
            widest = wider(widest, (width, carrier.id));
            if !carrier.is_travelling() {
                on_the_still += width;
                widest_still = wider(widest_still, (width, carrier.id));
            }
        }
        let is_most = |width: Fx| self.rules.engine >= 2 && width * 2 > body.size().x;
        let (_, id) = widest.filter(|&(width, _)| width >= on_the_map && !is_most(on_the_map))?;
        Some(widest_still.filter(|_| is_most(on_the_map + on_the_still)).map_or(id, |it| it.1))
    }

    /// The ladders, water and hazards that a collider is in. A hazard that is also a floor or a wall
    /// counts when it is touched.
    pub(super) fn tile_contacts(&self, body: &Entity<Role>) -> Contacts {
        const FELT: [(TileFlags, Contacts); 2] =
            [(TileFlags::LADDER, Contacts::LADDER), (TileFlags::WATER, Contacts::WATER)];
        let (area, mut contacts) = (body.bounds(), Contacts::empty());
        let reach = area.grown(TOUCH);
        if !body.has(Behaviours::COLLIDER) || self.map.is_plain(|| reach) {
            return contacts;
        }
        for cell in self.map.cells(reach) {
            let Some(id) = self.map.id_at(cell) else { continue };
            let tile = self.map.kind(id);
            if !tile.has_any(TileFlags::LADDER | TileFlags::WATER | TileFlags::HAZARD) {
                continue;
            }
            let block = Block::tile(&self.map, cell, id);
            let inside = block.area.overlaps(&area);
            for (flag, contact) in FELT {
                contacts.set(contact, contacts.contains(contact) || inside && tile.has_any(flag));
            }
            let hurts = if tile.has_any(TileFlags::GROUND) {
                block.overlaps(&reach) || block.supports(&area)
            } else {
                inside
            };
            if hurts && tile.has_any(TileFlags::HAZARD) {
                contacts |= Contacts::HAZARD;
            }
        }
        contacts
    }
}

impl Ground {
    const PLAIN: Self = Self { push: Pull::NONE, grip: Fx::ONE, pace: Fx::ONE, slide: false };
}
