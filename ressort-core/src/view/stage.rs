//! A run together with its picture.

use alloc::{boxed::Box, vec::Vec};

use super::jolt::Jolt;
use super::transition::Passing;
use super::{Align, Binding, Canvas, Switch, Text, Theme, Transition};
use crate::Diagnostic;
use crate::art::Color;
#[cfg(feature = "audio")]
use crate::audio::Mixer;
use crate::math::{Point, Size, Vec2};
use crate::replay::{Driver, Random};
use crate::sim::{Arrival, Game, Impact, Input, Scene, Sim};

/// A game's picture. It may remember what it likes, since nothing here can reach the run.
pub trait View<G: Game>: Sized {
    /// The view of a run, which is at frame 0 unless a viewer has jumped.
    ///
    /// # Errors
    /// If its art does not load.
    fn new(sim: &Sim<G>) -> Result<Self, Diagnostic>;

    /// Forgets what it has seen, and takes up `sim` where it is: after a restart, a jump in a
    /// recording, or an edit to the scene. Keep the art here, and jumps will be quick.
    ///
    /// # Errors
    /// As for [`View::new`].
    fn restart(&mut self, sim: &Sim<G>) -> Result<(), Diagnostic> {
        Self::new(sim).map(|view| *self = view)
    }

    /// Takes up the room that the last step has come into, before [`View::update`], and says how to get
    /// there from the last picture. By default it restarts, and then scrolls over an edge or fades through a door.
    fn enter(&mut self, sim: &Sim<G>, arrival: Arrival) -> Transition {
        // Its art has loaded once already.
        self.restart(sim).ok();
        arrival.into()
    }

    /// Lets 1/60 s pass. It is called after every step, drawn or not, with that step's `events`, and
    /// with none once the run is over.
    fn update(&mut self, sim: &Sim<G>, events: &[G::Event]) {
        let _ = (sim, events);
    }

    /// Starts and steers the sounds of a step. It follows [`View::update`], with the same `events`.
    /// A window holds its audio thread meanwhile, so load clips in [`View::new`] and not here.
    #[cfg(feature = "audio")]
    fn hear(&mut self, sim: &Sim<G>, events: &[G::Event], mixer: &mut Mixer) {
        let _ = (sim, events, mixer);
    }

    /// Paints the whole canvas.
    fn draw(&self, sim: &Sim<G>, canvas: &mut Canvas);

    /// Paints what stays put over a [`Transition`], such as the score. It follows [`View::draw`].
    fn draw_overlay(&self, sim: &Sim<G>, canvas: &mut Canvas) {
        let _ = (sim, canvas);
    }

    /// Paints the whole title screen. The bot is playing `sim`, to be shown behind it.
    fn draw_title(&self, sim: &Sim<G>, canvas: &mut Canvas) {
        self.draw(sim, canvas);
        caption(canvas, "PRESS ENTER");
    }

    /// Paints the whole canvas during a pause.
    fn draw_paused(&self, sim: &Sim<G>, canvas: &mut Canvas) {
        self.draw(sim, canvas);
        self.draw_overlay(sim, canvas);
        caption(canvas, "PAUSED");
    }

    /// Turns something of its own on or off, such as an effect.
    fn switch(&mut self, switch: Switch) {
        let _ = switch;
    }

    /// The position in the world that a pixel shows. A game that reads the pointer and scrolls
    /// answers with [`Camera::to_world`](super::Camera::to_world).
    fn to_world(&self, pixel: Point) -> Vec2 {
        pixel.into()
    }
}

fn caption(canvas: &mut Canvas, words: &str) {
    canvas.blend(canvas.rect(), Color::BLACK, 128);
    let middle = Point::new(canvas.rect().max.x / 2, canvas.rect().max.y / 2 - Text::LINE);
    canvas.text(words, middle, Text::new(Color::WHITE).scaled(2).aligned(Align::Centre));
}

/// What a [`Game`] adds so that people can play it and tools can show it.
pub trait Playable: Game + 'static {
    /// Its name for people.
    const TITLE: &'static str;

    /// The size of its picture.
    const CANVAS: Size = Size::new(640, 360);

    /// Whether it opens on [`View::draw_title`]. Bind [`Action::Start`](super::Action::Start) to leave that, unless it has
    /// [menus](Playable::MENUS), which go over it.
    const HAS_TITLE: bool = false;

    /// With a theme, it has the menus that players expect: a title, save slots, a pause, and options for sound, screen and controls.
    /// Escape and a controller's Start then pause. `docs/kit.md` describes them.
    const MENUS: Option<Theme> = None;

    /// What the menus call each [`Switch`], by its number. A player can bind those that have a name.
    const SWITCHES: &'static [&'static str] = &[];

    /// Its picture.
    type View: View<Self>;

    /// What each key and button does.
    fn bindings() -> Vec<Binding>;

    /// The scenes that it ships, the default one first. Replays name these instead of holding them,
    /// so once released, a scene stays in this list, and gains only what a new version of the rules adds.
    /// By default they are its [rooms](Game::rooms).
    ///
    /// # Errors
    /// If one of its own scene files does not parse.
    fn scenes() -> Result<Vec<Scene>, Diagnostic> {
        Self::rooms()
    }

    /// A bot for the run that starts with `sim`. The default mashes buttons.
    fn bot(sim: &Sim<Self>) -> Box<dyn Driver<Self>> {
        Box::new(Random::new(sim.world().seed()))
    }
}

/// A simulation and the view that follows it, stepped together.
pub struct Stage<G: Playable> {
    sim: Sim<G>,
    view: G::View,
    /// The last step was the view's alone, so the run's events are old.
    is_lingering: bool,
    /// The run before its last step, if it can change rooms.
    before: Option<Sim<G>>,
    passing: Option<Passing>,
    pub(super) jolt: Jolt,
    pub(super) has_jolts: bool,
}

impl<G: Playable> Stage<G> {
    /// Gives `sim` its view.
    ///
    /// # Errors
    /// If the view's art does not load.
    pub fn new(sim: Sim<G>) -> Result<Self, Diagnostic> {
        Ok(Self {
            view: G::View::new(&sim)?,
            sim,
            is_lingering: false,
            before: None,
            passing: None,
            jolt: Jolt::default(),
            has_jolts: true,
        })
    }

    /// The run.
    pub fn sim(&self) -> &Sim<G> {
        &self.sim
    }

    /// The view.
    pub fn view(&self) -> &G::View {
        &self.view
    }

    /// The view, to give it other art. Nothing there can reach the run.
    pub fn view_mut(&mut self) -> &mut G::View {
        &mut self.view
    }

    /// Plays one step, and tells the view.
    pub fn step(&mut self, inputs: &[Input]) {
        let world = self.sim.world();
        if !world.scene().passages.is_empty() || world.atlas.sites().nth(1).is_some() {
            self.before.get_or_insert_with(|| self.sim.clone()).restore(&self.sim);
        }
        self.sim.step(inputs);
        if let Some((arrival, before)) = self.sim.arrival().zip(self.before.as_mut()) {
            before.see_off(&self.sim);
            let mut old = Canvas::new(G::CANVAS);
            self.view.draw(before, &mut old);
            self.passing = Passing::new(self.view.enter(&self.sim, arrival), old);
        }
        self.update(false);
    }

    /// Lets a step's time pass for the view alone, so that smoke still drifts after the end.
    pub fn linger(&mut self) {
        self.update(true);
    }

    fn update(&mut self, is_lingering: bool) {
        self.is_lingering = is_lingering;
        self.passing.take_if(Passing::update);
        self.jolt.update(if is_lingering { Impact::default() } else { self.sim.impact() });
        self.view.update(&self.sim, if self.is_lingering { &[] } else { self.sim.events() });
    }

    /// Has the view play the last step on `mixer`. Call it once after each step or linger.
    #[cfg(feature = "audio")]
    pub fn sound(&mut self, mixer: &mut Mixer) {
        self.view.hear(&self.sim, if self.is_lingering { &[] } else { self.sim.events() }, mixer);
    }

    /// Goes back to frame 0.
    ///
    /// # Errors
    /// As for [`Sim::restart`] and [`View::restart`].
    pub fn restart(&mut self) -> Result<(), Diagnostic> {
        self.sim.restart()?;
        (self.passing, self.jolt) = (None, Jolt::default());
        self.view.restart(&self.sim)
    }

    /// Takes up another run, or this one at another frame.
    ///
    /// # Errors
    /// As for [`View::restart`].
    pub fn jump_to(&mut self, sim: Sim<G>) -> Result<(), Diagnostic> {
        (self.sim, self.passing, self.jolt) = (sim, None, Jolt::default());
        self.view.restart(&self.sim)
    }

    /// Paints the present frame.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(&self.sim, canvas);
        self.passing.iter().for_each(|it| it.draw(canvas));
        if self.has_jolts {
            self.jolt.draw(canvas);
        }
        self.view.draw_overlay(&self.sim, canvas);
    }

    /// The present frame on a new canvas: exactly what a window would show.
    pub fn screenshot(&self) -> Canvas {
        let mut canvas = Canvas::new(G::CANVAS);
        self.draw(&mut canvas);
        canvas
    }
}

impl<G: Playable> core::fmt::Debug for Stage<G> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Stage").field("sim", &self.sim).finish_non_exhaustive()
    }
}
