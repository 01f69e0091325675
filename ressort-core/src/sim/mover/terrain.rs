//! Gathering the blocks that matter to one body.

use alloc::vec::Vec;

use super::plain::Edges;
use super::{Block, WORLD_LIMIT};
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::chart::Class;
use crate::sim::{Behaviours, Cell, Entity, EntityId, EntityState, Stance, TileFlags, World};

/// Reaches whatever a box touches.
pub(super) const TOUCH: Vec2 = Vec2::new(Fx::EPSILON, Fx::EPSILON);

impl<Role: EntityState> World<Role> {
    /// Whether any part of `area` is in a solid tile, past a side of the map, or in a solid entity
    /// other than `except`.
    pub fn is_solid(&self, area: Aabb, except: Option<EntityId>) -> bool {
        self.is_walled(area)
            || self.entities.has_carriers()
                && self.overlapping(area, Behaviours::SOLID).any(|it| Some(it.id) != except)
    }

    /// Whether any part of `area` is in a solid tile or past a side of the map.
    pub(in crate::sim) fn is_walled(&self, area: Aabb) -> bool {
        match self.plain_classes(area) {
            Some(classes) => classes.contains(Class::SOLID),
            None => self.map_blocks(area).any(|(_, block)| block.overlaps(&area)),
        }
    }

    /// All the classes in `area`, if that is a real box on the map with only plain and level tiles.
    #[inline]
    pub(in crate::sim) fn plain_classes(&self, area: Aabb) -> Option<Class> {
        let edges = Some(Edges::around(area))
            .filter(|it| it.is_on(&self.map) && it.left < it.right && it.top < it.bottom)?;
        Some(edges.classes(&self.map)).filter(|it| !it.intersects(Class::UNEVEN))
    }

    /// The y of the first floor at or below `point` and within `depth` of it: a solid, a slope, a
    /// ledge or a carrier. It finds the ground for a foot or a shadow, and the edge of a drop.
    pub fn floor_below(&self, point: Vec2, depth: Fx) -> Option<Fx> {
        let probe = Aabb { min: point, max: point };
        let region = probe.swept(Vec2::down(depth)).grown(TOUCH);
        let mut first: Option<Fx> = None;
        let mut offer = |top: Option<Fx>| {
            let top = top.filter(|&top| top >= point.y && top - point.y <= depth);
            first = top.into_iter().chain(first).min();
        };
        match self.plain_classes(region) {
            Some(classes) if classes.is_empty() => {}
            Some(_) => {
                let (columns, rows) = self.map.span(region);
                let ends = [columns.start as usize, columns.end as usize - 1];
                let floors =
                    rows.filter(|&row| !self.map.classes(ends, [row as usize; 2]).is_empty());
                floors.for_each(|row| offer(Some(self.map.tile_size().length() * row)));
            }
            None => self.map_blocks(region).for_each(|(_, block)| offer(block.top(&probe))),
        }
        if self.entities.has_carriers() {
            self.entities.each_in(region, Behaviours::CARRIER, |it| offer(Some(it.bounds().min.y)));
        }
        first
    }

    /// The solid and ledge tiles that reach into `region`, and the map's sides if it reaches them.
    #[inline]
    fn map_blocks(&self, region: Aabb) -> impl Iterator<Item = (Option<Cell>, Block)> {
        let tiles = self.map.cells(region).filter_map(|cell| {
            let id =
                self.map.id_at(cell).filter(|&id| self.map.kind(id).has_any(TileFlags::GROUND))?;
            Some((Some(cell), Block::tile(&self.map, cell, id)))
        });
        let far = Vec2::new(WORLD_LIMIT, WORLD_LIMIT) * 2;
        let sides =
            self.map.bounds().filter(|map| region.min.x < map.min.x || region.max.x > map.max.x);
        let sides = sides.into_iter().flat_map(move |map| {
            let left = Aabb { min: -far, max: Vec2::new(map.min.x, far.y) };
            let right = Aabb { min: Vec2::new(map.max.x, -far.y), max: far };
            [left, right].map(|area| (None, Block::edge(area)))
        });
        tiles.chain(sides)
    }

    /// Calls `found` with each block in `region` that can stop `body`.
    ///
    /// A collider is stopped by the map and by carriers, and a solid is stopped by colliders. The
    /// entities that `gives_way` are left out, and so is anything that the body is already inside.
    #[inline]
    pub(super) fn obstacles(
        &self,
        body: &Entity<Role>,
        region: Aabb,
        ledges: bool,
        gives_way: impl Fn(&Entity<Role>) -> bool,
        mut found: impl FnMut(Block),
    ) {
        let area = body.bounds();
        let collides = body.has(Behaviours::COLLIDER);
        let ledges = ledges && !body.has(Behaviours::PROJECTILE);
        let mut offer = |block: Block| {
            if if block.solid { !block.overlaps(&area) } else { ledges } {
                found(block);
            }
        };
        if collides {
            let climbing = body.stance == Stance::Climbing;
            self.map_blocks(region).for_each(|(cell, block)| {
                let crossed = |cell: Cell| self.ladder_in_row(area, cell.row).is_some();
                if block.solid || !climbing || !cell.is_some_and(crossed) {
                    offer(block);
                }
            });
        }
        if self.entities.has_carriers() {
            let walls_in = |other: &Entity<Role>| {
                collides && other.has(Behaviours::SOLID)
                    || body.has(Behaviours::SOLID) && other.has(Behaviours::COLLIDER)
            };
            let stops = |other: &Entity<Role>| {
                let stops = walls_in(other) || collides && other.has(Behaviours::LEDGE);
                stops && other.id != body.id && !gives_way(other)
            };
            let any = if body.has(Behaviours::SOLID) {
                Behaviours::CARRIER | Behaviours::COLLIDER
            } else {
                Behaviours::CARRIER
            };
            for other in self.entities.overlapping_any(region, any).filter(|it| stops(it)) {
                offer(Block::entity(other, walls_in(other)));
            }
        }
    }

    /// Runs `work` on the [`obstacles`](Self::obstacles), gathered in the scratch list.
    #[inline]
    pub(super) fn among_obstacles<T>(
        &mut self,
        body: &Entity<Role>,
        region: Aabb,
        ledges: bool,
        gives_way: impl Fn(&Entity<Role>) -> bool,
        work: impl FnOnce(&Self, &[Block]) -> T,
    ) -> T {
        let mut blocks: Vec<Block> = core::mem::take(&mut self.scratch.blocks);
        blocks.clear();
        self.obstacles(body, region, ledges, gives_way, |block| blocks.push(block));
        let result = work(self, &blocks);
        self.scratch.blocks = blocks;
        result
    }

    /// Whether a body's feet are on the top of a plain tile.
    pub(crate) fn is_on_a_plain_floor(&self, body: &Entity<Role>) -> bool {
        let area = body.bounds();
        let soles = Aabb {
            min: Vec2::new(area.min.x, area.max.y),
            max: area.max + Vec2::down(Fx::EPSILON),
        };
        let floors = if body.has(Behaviours::PROJECTILE) || body.stance == Stance::Climbing {
            Class::SOLID
        } else {
            Class::SOLID | Class::LEDGE
        };
        self.plain_classes(soles).is_some_and(|it| it.intersects(floors))
            && self.map.chart().line_at_or_before(area.max.y.to_bits()) == area.max.y.to_bits()
    }

    /// Whether anything, however steep, is within a pixel under a body's feet, or was on the way
    /// that it has just come.
    pub(crate) fn has_something_under(&self, body: &Entity<Role>) -> bool {
        let area = body.bounds();
        let way = area.swept(Vec2::across(-body.velocity.x));
        let mut held = false;
        self.obstacles(
            body,
            way.swept(Vec2::int(0, 1)),
            true,
            |_| false,
            |block| {
                let near = |top: Fx| top >= area.max.y && top < area.max.y + Fx::ONE;
                held |= block.spans(&way) && block.top(&area).is_some_and(near);
            },
        );
        // A rider can be taken under a crate and walk out again, all in one step.
        let came_by = |other: &Entity<Role>| {
            let by = other.carrier.and_then(|id| self.get(id)).map(|it| it.velocity.x);
            let passed = by.map(|by| other.bounds().swept(Vec2::new(by, -Fx::EPSILON)));
            other.head().y == area.max.y && passed.is_some_and(|passed| passed.overlaps(&way))
        };
        held || body.has(Behaviours::SOLID) && self.entities.iter().any(came_by)
    }
}
