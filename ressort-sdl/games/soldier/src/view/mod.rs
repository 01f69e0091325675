//! The picture.

mod baked;
mod figure;
mod live;
mod place;
mod sound;

use alloc::format;
use alloc::string::ToString;

pub use figure::Figure;
use ressort_core::art::{Color, Marionette, Palette};
use ressort_core::audio::{Listener, Mixer};
use ressort_core::prelude::*;
use ressort_core::view::{
    Align, Burst, Camera, Canvas, Look, Particles, Playable, Rect, Scenery, Stamp, Text, TileArt,
    View, draw_layers,
};

use self::baked::Baked;
use self::figure::shaded;
use self::live::Live;
use self::sound::Foley;
use crate::rules::{Body, CRATE, DRONE, Event, SOLDIER, SWITCH, Soldier, TARGET, Yard, tuning};

const PLATFORM: Color = Color::new(186, 120, 66);
const SCENERY: Scenery = Scenery::new(Color::new(112, 116, 128), PLATFORM, Color::new(70, 66, 64));
const TRACER: Color = Color::new(255, 240, 170);
const LABEL: Text = Text::new(Color::WHITE).shadowed(Color::new(30, 40, 60));
const SPLINTERS: Burst = Burst { count: 24, speed: Fx::int(3), life: 30, size: 3, ..Burst::SPARKS };
const HELP: &str = "{A}/{D} walk  SPACE jump  {W}/{S} climb, crouch  {J} fire  {K} aim  {E} grab  TAB baked/live  {R} reset  {M} mute";

/// How the soldier moved in one step.
#[derive(Clone, Copy)]
struct Stride {
    /// By its own doing.
    own: Vec2,
    /// With the ground under it.
    carried: Vec2,
}

/// Soldier's view.
pub struct Screen {
    figure: Figure,
    baked: Baked,
    live: Live,
    /// A crate, a target and a drone, shaded at the start.
    things: [Stamp; 3],
    /// What makes a switch of a target.
    night: Palette,
    camera: Camera,
    particles: Particles,
    foley: Foley,
    /// Where the soldier's feet were after the last step.
    feet: Vec2,
    last_shot: Vec2,
    age: u32,
}

impl Screen {
    fn with(figure: Figure, sim: &Sim<Soldier>) -> Result<Self, Diagnostic> {
        let thing = |text| shaded(text).map(|sprite| Stamp::frame(&sprite, 0));
        let things = [
            thing(include_str!("../../assets/crate.sil"))?,
            thing(include_str!("../../assets/target.sil"))?,
            thing(include_str!("../../assets/drone.sil"))?,
        ];
        let (mut camera, feet) = (
            Camera::new(Soldier::CANVAS),
            sim.world().get(sim.game().hero.id).map_or(Vec2::ZERO, Body::feet),
        );
        camera.snap(sim.world());
        let (live, particles) = (live(&figure, feet)?, Particles::new(sim.world().seed()));
        Ok(Self {
            figure,
            baked: Baked::default(),
            live,
            things,
            night: Palette::named("night")?,
            camera,
            particles,
            foley: Foley::load()?,
            feet,
            last_shot: feet,
            age: 0,
        })
    }

    /// Draws the soldier as `figure` from now on.
    ///
    /// # Errors
    /// If its skeleton cannot be driven.
    #[doc(hidden)]
    pub fn dress(&mut self, figure: Figure) -> Result<(), Diagnostic> {
        (self.live, self.baked, self.figure) =
            (live(&figure, self.feet)?, Baked::default(), figure);
        Ok(())
    }

    /// The live skeleton. It is kept going in either mode.
    #[doc(hidden)]
    pub fn marionette(&self) -> &Marionette {
        self.live.marionette()
    }

    fn draw_soldier(&self, canvas: &mut Canvas, sim: &Sim<Soldier>, body: &Body) {
        let (hero, look) = (&sim.game().hero, Look::facing(body.facing).scaled(self.figure.scale));
        if let Some((stamp, at)) = hero.live.then(|| self.live.stamp(&self.figure)).flatten() {
            canvas.draw(&stamp, self.camera.to_canvas(at), look);
            let Point { x, y } = self.camera.to_canvas(hero.pointer);
            canvas.outline(Rect::new(x - 3, y - 3, 7, 7), Color::WHITE);
        } else {
            let (stamp, lag) = self.baked.stamp(&self.figure, hero, body, self.age);
            let at = body.feet() - Vec2::across(lag * body.facing.sign());
            canvas.draw(stamp, self.camera.to_canvas(on_the_ground(sim.world(), body, at)), look);
        }
        if hero.reload + 3 > tuning::RELOAD {
            let posed = if hero.live { self.live.muzzle() } else { None };
            let muzzle = posed.unwrap_or(
                body.feet()
                    + Vec2::new(self.figure.muzzle.x * body.facing.sign(), self.figure.muzzle.y),
            );
            canvas.line(
                self.camera.to_canvas(muzzle),
                self.camera.to_canvas(self.last_shot),
                TRACER,
            );
        }
    }
}

fn live(figure: &Figure, feet: Vec2) -> Result<Live, Diagnostic> {
    Live::new(figure, feet).map_err(|error| Diagnostic::new(error.to_string(), "check the rig"))
}

/// A box on a slope rests on one corner, so its picture is lowered to the ground under `at`.
fn on_the_ground(world: &Yard, body: &Body, at: Vec2) -> Vec2 {
    if !body.grounded() {
        return at;
    }
    let floor = world.floor_below(at - Vec2::down(body.half().x), body.half().x * 4);
    Vec2::new(at.x, floor.unwrap_or(at.y))
}

impl View<Soldier> for Screen {
    fn new(sim: &Sim<Soldier>) -> Result<Self, Diagnostic> {
        let (sprite, rig) = Figure::own()?;
        Self::with(Figure::new(&sprite, &rig, None)?, sim)
    }

    fn restart(&mut self, sim: &Sim<Soldier>) -> Result<(), Diagnostic> {
        Self::with(self.figure.clone(), sim).map(|view| *self = view)
    }

    fn update(&mut self, sim: &Sim<Soldier>, events: &[Event]) {
        let (world, hero) = (sim.world(), &sim.game().hero);
        self.age = self.age.wrapping_add(1);
        self.camera.track(world);
        self.particles.update();
        for &event in events {
            match event {
                Event::Shot(at) => {
                    self.particles.burst(at, &Burst::SPARKS);
                    self.last_shot = at;
                }
                Event::Broke(at) => self.particles.burst(at, &SPLINTERS),
            }
        }
        let Some(body) = world.get(hero.id) else { return };
        let moved = body.feet() - core::mem::replace(&mut self.feet, body.feet());
        // On the ground, whatever its own speed does not explain came from a lift or a conveyor.
        let carried = Vec2::new(
            moved.x - body.velocity.x,
            if body.carrier().is_some() { moved.y } else { Fx::ZERO },
        );
        let is_carried = body.grounded() && !body.touches(Contacts::WALL);
        let carried = if moved.length() > fx!(32) {
            moved
        } else if is_carried {
            carried
        } else {
            Vec2::ZERO
        };
        let stride = Stride { own: moved - carried, carried };
        self.baked.update(&self.figure, stride);
        self.live.update(&self.figure, world, hero, body, stride);
    }

    fn hear(&mut self, sim: &Sim<Soldier>, events: &[Event], mixer: &mut Mixer) {
        self.foley.hear(sim, events, &Listener::of(&self.camera), mixer);
    }

    fn draw(&self, sim: &Sim<Soldier>, canvas: &mut Canvas) {
        let (world, game, [wooden, target, drone]) = (sim.world(), sim.game(), &self.things);
        place::draw_distance(canvas, &self.camera, world.map(), self.age);
        // The mountains stand in for the playground's own hills.
        if world.scene().name != "playground" {
            draw_layers(canvas, &world.scene().layers, &self.camera);
        }
        SCENERY.draw(canvas, &self.camera, world, self.age);
        if TileArt::of(world.scene()).is_none() {
            place::draw_ground(canvas, &self.camera, world.map());
        }
        for body in world.overlapping(self.camera.visible(), Behaviours::GRAVITY) {
            if let Some(floor) = world.floor_below(body.feet(), fx!(96)) {
                let (width, height) =
                    ((body.half().x * 2).round(), (floor - body.feet().y).round());
                place::draw_shadow(canvas, self.camera.to_canvas(body.feet()), width, height);
            }
        }
        for body in
            world.overlapping(self.camera.visible().grown(Vec2::int(64, 64)), Behaviours::NONE)
        {
            let (feet, look) = (
                self.camera.to_canvas(on_the_ground(world, body, body.feet())),
                Look::facing(body.facing),
            );
            match body.kind {
                SOLDIER => {}
                CRATE => canvas.draw(wooden, self.camera.to_canvas(body.feet()), Look::PLAIN),
                DRONE => canvas.draw(drone, self.camera.to_canvas(body.centre()), look),
                SWITCH => canvas.draw(target, feet, Look::PLAIN.swapped(&self.night)),
                _ if body.has(TARGET) => canvas.draw(
                    target,
                    feet - Point::new(0, (body.role.0.frame() % 2) as i32),
                    look,
                ),
                _ => {
                    canvas.fill(self.camera.rect(body.bounds()), PLATFORM);
                    canvas.outline(self.camera.rect(body.bounds()), PLATFORM.scaled(55));
                }
            }
        }
        world.get(game.hero.id).into_iter().for_each(|body| self.draw_soldier(canvas, sim, body));
        Scenery::draw_front(canvas, &self.camera, world, self.age);
        self.particles.draw(canvas, &self.camera);

        let end = canvas.rect().max;
        canvas.text(
            if game.hero.live { "LIVE SKELETON" } else { "BAKED FRAMES" },
            Point::new(6, 6),
            LABEL,
        );
        canvas.text(
            &format!("TARGETS {}/{}", game.hits, game.targets),
            Point::new(end.x - 6, 6),
            LABEL.aligned(Align::Right),
        );
        canvas.text(
            &canvas.name_keys(HELP),
            Point::new(end.x / 2, end.y - Text::LINE - 3),
            LABEL.aligned(Align::Centre),
        );
    }

    fn to_world(&self, pixel: Point) -> Vec2 {
        self.camera.to_world(pixel)
    }
}
