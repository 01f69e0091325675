//! The picture and the sound.

mod actors;
mod art;
mod building;
mod cards;
mod effects;
mod figure;
mod hud;
mod picture;
mod props;
mod sound;

use alloc::string::String;

use art::Art;
pub use art::art;
use building::{Building, Slopes};
use effects::Effects;
use picture::Picture;
use ressort_core::art::Color;
use ressort_core::audio::{Listener, Mixer};
use ressort_core::prelude::*;
use ressort_core::view::{Camera, Canvas, Playable, Switch, TileArt, View};
use sound::{Loops, Sounds};

use crate::controls::SCANLINES;
use crate::rules::{Demoman, Event, Phase};

const INK: Color = Color::new(14, 8, 24);
const ZOOM: Fx = fx!(1.5);
/// The camera looks this far ahead of the player's feet, and this far above them.
const LEAD: Vec2 = Vec2::int(20, -28);
/// On a zipline it shows what is below, and at the end it leaves room for the tally.
const ZIPLINE_HEIGHT: Fx = fx!(20);
const ENDING_HEIGHT: Fx = fx!(-56);
const SCANLINE_DEPTH: u8 = 30;

/// Demoman's view.
pub struct Screen {
    /// Whether every second row is darker.
    pub has_scanlines: bool,
    art: Art,
    sounds: Sounds,
    slopes: Slopes,
    take: Take,
}

/// What belongs to one run.
struct Take {
    camera: Camera,
    lead: Fx,
    effects: Effects,
    loops: Loops,
    subtitle: Option<String>,
    age: usize,
}

impl Take {
    fn new(sim: &Sim<Demoman>) -> Self {
        let mut camera = Camera::new(Demoman::CANVAS);
        (camera.zoom, camera.slack, camera.ease) = (ZOOM, Vec2::ZERO, Fx::ONE);
        let effects = Effects::new(sim.world().seed());
        let (loops, lead) = (Loops::default(), LEAD.x);
        let mut take =
            Self { camera, lead, effects, loops, subtitle: None, age: sim.frame().0 as usize };
        take.follow(sim);
        (take.camera.slack, take.camera.ease) = (Vec2::int(4, 12), fx!(0.2));
        take
    }

    fn follow(&mut self, sim: &Sim<Demoman>) {
        let (game, world) = (sim.game(), sim.world());
        let Some(player) = world.get(game.player.id) else { return };
        self.lead = self.lead.approach(LEAD.x * player.facing.sign(), fx!(0.75));
        let height = match (game.phase, player.stance()) {
            (Phase::Clear | Phase::GameOver, _) => ENDING_HEIGHT,
            (_, Stance::Hanging) if !game.is_on_fast_rope(world) => ZIPLINE_HEIGHT,
            _ => LEAD.y,
        };
        self.camera.follow(player.feet() + Vec2::new(self.lead, height));
        world.map().bounds().into_iter().for_each(|map| self.camera.keep_within(map));
    }
}

impl Screen {
    /// What a frame is drawn from, with lighting for so much of it.
    fn picture<'a>(&'a self, sim: &'a Sim<Demoman>, lit: Size) -> Picture<'a> {
        let Take { camera, effects, age, .. } = &self.take;
        Picture { sim, art: &self.art, effects, camera, lighting: Picture::unlit(lit), age: *age }
    }
}

impl View<Demoman> for Screen {
    fn new(sim: &Sim<Demoman>) -> Result<Self, Diagnostic> {
        let art = Art::load()?;
        let slopes = Slopes::new(sim.world(), &art.tiles)?;
        Ok(Self { has_scanlines: true, art, slopes, sounds: Sounds::load()?, take: Take::new(sim) })
    }

    fn restart(&mut self, sim: &Sim<Demoman>) -> Result<(), Diagnostic> {
        (self.slopes, self.take) = (Slopes::new(sim.world(), &self.art.tiles)?, Take::new(sim));
        Ok(())
    }

    fn update(&mut self, sim: &Sim<Demoman>, events: &[Event]) {
        let take = &mut self.take;
        take.age += 1;
        take.follow(sim);
        take.effects.update(sim, events, take.camera.visible());
    }

    fn hear(&mut self, sim: &Sim<Demoman>, events: &[Event], mixer: &mut Mixer) {
        let ears = Listener::of(&self.take.camera);
        self.sounds.sustain(&mut self.take.loops, sim, ears, mixer);
        events.iter().for_each(|&event| self.sounds.play(sim, event, ears, mixer));
        self.take.subtitle = mixer.subtitle().map(Into::into);
    }

    fn draw(&self, sim: &Sim<Demoman>, canvas: &mut Canvas) {
        let own = TileArt::of(sim.world().scene());
        let building = Building {
            tiles: &self.art.tiles,
            slopes: &self.slopes,
            map: sim.world().map(),
            has_art: &|cell| own.is_some_and(|it| it.shows(sim.world(), cell)),
            camera: &self.take.camera,
            age: self.take.age,
        };
        self.picture(sim, canvas.size()).draw(canvas, &building);
        if self.has_scanlines {
            canvas.scanlines(SCANLINE_DEPTH);
        }
    }

    fn draw_overlay(&self, sim: &Sim<Demoman>, canvas: &mut Canvas) {
        let picture = self.picture(sim, Size::default());
        picture.hud(canvas, self.take.subtitle.as_deref());
        picture.verdict(canvas);
    }

    fn draw_title(&self, sim: &Sim<Demoman>, canvas: &mut Canvas) {
        self.draw(sim, canvas);
        self.picture(sim, Size::default()).title(canvas);
    }

    fn draw_paused(&self, sim: &Sim<Demoman>, canvas: &mut Canvas) {
        self.draw(sim, canvas);
        self.picture(sim, Size::default()).hud(canvas, None);
        cards::pause(canvas);
    }

    fn switch(&mut self, switch: Switch) {
        self.has_scanlines ^= switch == SCANLINES;
    }

    fn to_world(&self, pixel: Point) -> Vec2 {
        self.take.camera.to_world(pixel)
    }
}
