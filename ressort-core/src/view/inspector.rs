//! What the simulation sees, drawn over what the game shows.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::{Canvas, Rect, Text};
use crate::art::Color;
use crate::math::{Aabb, Point, Vec2, fields};
use crate::sim::{Behaviours, Contacts, Entity, EntityId, EntityState, TileFlags, World};

const TILES: [(TileFlags, char, Color); 6] = [
    (TileFlags::HAZARD, '!', Color::new(255, 110, 40)),
    (TileFlags::LADDER, 'H', Color::new(255, 220, 80)),
    (TileFlags::WATER, '~', Color::new(80, 160, 255)),
    (TileFlags::SLIDE, '>', Color::new(170, 230, 255)),
    (TileFlags::LEDGE, '=', Color::new(190, 140, 255)),
    (TileFlags::SOLID, '#', Color::new(170, 180, 200)),
];
const COLLIDER: Color = Color::new(80, 255, 120);
const CARRIER: Color = Color::new(80, 200, 255);
const GHOST: Color = Color::new(255, 130, 255);
const CONTACT: Color = Color::new(255, 50, 50);
const CHOSEN: Color = Color::new(255, 240, 60);
const WORDS: Text = Text::new(Color::WHITE).outlined(Color::BLACK);
const PANEL_WIDTH: i32 = 216;

/// Shows tile flags, hitboxes, contacts and one entity's fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Inspector {
    /// The entity whose fields it lists.
    pub chosen: Option<EntityId>,
    /// That entity's health, while a pause waits for it to fall.
    tripwire: Option<i32>,
}

impl Inspector {
    /// Chooses the smallest entity at a point, or else none.
    pub(crate) fn choose_at<Role: EntityState>(&mut self, world: &World<Role>, point: Vec2) {
        let near = world.overlapping(Aabb::around(point, Vec2::int(2, 2)), Behaviours::NONE);
        *self = Self {
            chosen: near.min_by_key(|it| it.half().x * it.half().y).map(Entity::id),
            tripwire: None,
        };
    }

    /// Starts or stops waiting for the chosen entity's next hit.
    pub(crate) fn arm<Role: EntityState>(&mut self, world: &World<Role>) {
        self.tripwire = if self.tripwire.is_none() { self.health(world) } else { None };
    }

    /// Whether it was waiting, and the entity has now lost health or is gone. Call it after each step.
    pub(crate) fn is_tripped<Role: EntityState>(&mut self, world: &World<Role>) -> bool {
        let now = self.health(world);
        let is_hit = self.tripwire.is_some() && now < self.tripwire;
        self.tripwire = if is_hit { None } else { self.tripwire.and(now) };
        is_hit
    }

    fn health<Role: EntityState>(&self, world: &World<Role>) -> Option<i32> {
        world.get(self.chosen?).map(|it| it.hp)
    }

    /// Draws over a picture of `world`. `to_world` says where a pixel of that picture is.
    pub fn draw<Role: EntityState>(
        &self,
        canvas: &mut Canvas,
        world: &World<Role>,
        to_world: impl Fn(Point) -> Vec2,
    ) {
        let end = canvas.rect().max;
        let view = Aabb { min: to_world(Point::ZERO), max: to_world(end) };
        let place = |it: Vec2| {
            let (from, size, end) = (it - view.min, view.size(), Vec2::from(end));
            Vec2::new(from.x.mul_div(end.x, size.x), from.y.mul_div(end.y, size.y)).round()
        };
        let rect = |it: Aabb| Rect { min: place(it.min), max: place(it.max) };

        for cell in world.map().cells(view) {
            let (tile, bounds) = (world.map().tile(cell), world.map().cell_bounds(cell));
            let flags: Vec<_> = TILES.iter().filter(|it| tile.has_any(it.0)).collect();
            let Some(&&(_, _, color)) = flags.first() else { continue };
            canvas.blend(rect(bounds), color, 40);
            canvas.outline(rect(bounds), color.scaled(60));
            if let Some(floor) = tile.floor {
                let left = Vec2::new(bounds.min.x, bounds.max.y - floor.left);
                canvas.line(place(left), place(bounds.max - Vec2::down(floor.right)), color);
            }
            if rect(bounds).extent().x >= 14 {
                let letters: String = flags.iter().map(|it| it.1).collect();
                canvas.text(&letters, place(bounds.min) + Point::new(3, 3), Text::new(color));
            }
        }
        for body in world.overlapping(view, Behaviours::NONE) {
            let (outline @ Rect { min, max }, middle) = (rect(body.bounds()), place(body.centre()));
            let color = match body.behaviours() {
                _ if Some(body.id()) == self.chosen => CHOSEN,
                all if all.carries() => CARRIER,
                all if all.has(Behaviours::COLLIDER) => COLLIDER,
                _ => GHOST,
            };
            canvas.outline(outline, color);
            canvas.line(middle, place(body.centre() + body.velocity * 8), color);
            let Point { x: width, y: height } = outline.extent();
            let sides = [
                (Contacts::FLOOR, Rect::new(min.x, max.y - 1, width, 3)),
                (Contacts::CEILING, Rect::new(min.x, min.y - 2, width, 3)),
                (Contacts::LEFT, Rect::new(min.x - 2, min.y, 3, height)),
                (Contacts::RIGHT, Rect::new(max.x - 1, min.y, 3, height)),
            ];
            sides
                .into_iter()
                .filter(|it| body.touches(it.0))
                .for_each(|it| canvas.fill(it.1, CONTACT));
        }
        self.draw_fields(canvas, world);
    }

    fn draw_fields<Role: EntityState>(&self, canvas: &mut Canvas, world: &World<Role>) {
        let mut lines = alloc::vec![format!("frame {}, {} entities", world.frame(), world.count())];
        match self.chosen.and_then(|id| world.get(id)) {
            Some(body) => {
                lines.push(world.name(body.id()).unwrap_or("an entity").into());
                lines.push(
                    if self.tripwire.is_some() {
                        "It will pause on a hit"
                    } else {
                        "F2 pauses on its next hit"
                    }
                    .into(),
                );
                let all = fields(body)
                    .into_iter()
                    .filter(|it| !it.path.ends_with("some") && !it.path.starts_with("blueprint"));
                lines.extend(all.map(|it| it.to_string()));
            }
            None => lines.push("Click an entity".into()),
        }
        let end = canvas.rect().max;
        let (left, width) =
            ((end.x - PANEL_WIDTH).max(0), (PANEL_WIDTH / Text::ADVANCE - 1) as usize);
        canvas.blend(
            Rect::new(left, 0, PANEL_WIDTH, 6 + lines.len() as i32 * Text::LINE),
            Color::BLACK,
            190,
        );
        for (row, line) in (0..).zip(lines) {
            // The end of a path says more than its start.
            let shown: String =
                line.chars().skip(line.chars().count().saturating_sub(width)).collect();
            canvas.text(&shown, Point::new(left + 4, 4 + row * Text::LINE), WORDS);
        }
    }
}
