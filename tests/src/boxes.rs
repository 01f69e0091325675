//! A view for any game with a map: its tiles, and each entity as a box with its name.

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{Align, Camera, Canvas, Scenery, Text, View};

const SCENERY: Scenery =
    Scenery::new(Color::new(110, 112, 134), Color::new(170, 130, 80), Color::new(44, 42, 62));

/// The view, of a canvas of [`Boxes::SIZE`].
#[derive(Debug)]
pub struct Boxes;

impl Boxes {
    /// The size of its picture.
    pub const SIZE: Size = Size::new(400, 224);
}

impl<G: Game> View<G> for Boxes {
    fn new(_: &Sim<G>) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn draw(&self, sim: &Sim<G>, canvas: &mut Canvas) {
        let (world, mut camera) = (sim.world(), Camera::new(Self::SIZE));
        camera.centre = world.find("hero").map_or(Vec2::ZERO, Entity::centre);
        world.map().bounds().into_iter().for_each(|it| camera.keep_within(it));
        canvas.clear(Color::new(24, 22, 34));
        SCENERY.draw(canvas, &camera, world, sim.frame().0);
        for body in world.entities() {
            let name = world.name(body.id()).unwrap_or_default();
            let color = crate::halls::color_of(name);
            canvas.fill(camera.rect(body.bounds()), color);
            let above = camera.to_canvas(body.head()) - Point::new(0, Text::LINE);
            canvas.text(name, above, Text::new(color).aligned(Align::Centre));
        }
        Scenery::draw_front(canvas, &camera, world, sim.frame().0);
    }
}
