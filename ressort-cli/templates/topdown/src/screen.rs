//! How the game looks and sounds. Nothing here can change a run.

use ressort_core::audio::Mixer;
use ressort_core::kit::{self, Effect, Show};
use ressort_core::prelude::*;
use ressort_core::sim::Arrival;
use ressort_core::view::{Align, Binding, Canvas, Playable, Text, Theme, Transition, View};

use crate::{ASSETS, Quest};

impl Playable for Quest {
    const TITLE: &str = "My Game";
    const CANVAS: Size = Size::new(384, 216);
    const MENUS: Option<Theme> = Some(Theme::DUSK);
    type View = Screen;

    fn bindings() -> Vec<Binding> {
        kit::bindings(&Self::CONTROLS)
    }
}

pub struct Screen(Show);

impl View<Quest> for Screen {
    fn new(sim: &Sim<Quest>) -> Result<Self, Diagnostic> {
        Ok(Self(Show::new(ASSETS.media()?, Quest::CANVAS, sim.world())))
    }

    fn enter(&mut self, sim: &Sim<Quest>, arrival: Arrival) -> Transition {
        self.0.enter(sim.world(), arrival)
    }

    fn update(&mut self, sim: &Sim<Quest>, effects: &[Effect]) {
        let (world, quest) = (sim.world(), sim.game());
        self.0.update(world, effects, |body| match body.id() == quest.hero {
            true => quest.legs.pose().or((quest.swing > 0).then_some("swing")),
            false => quest.checkpoint.is_at(world, body).then_some("on"),
        });
    }

    fn hear(&mut self, sim: &Sim<Quest>, _: &[Effect], mixer: &mut Mixer) {
        self.0.hear(sim.world(), mixer);
    }

    fn draw(&self, sim: &Sim<Quest>, canvas: &mut Canvas) {
        self.0.draw(canvas, sim.world());
    }

    fn draw_overlay(&self, sim: &Sim<Quest>, canvas: &mut Canvas) {
        let (show, quest) = (&self.0, sim.game());
        let hp = sim.world().get(quest.hero).map_or(0, |hero| hero.hp);
        let at = show.draw_icons(canvas, "hud", "heart", hp, Point::new(6, 6));
        let at = show.draw_icons(canvas, "hud", "lost", quest.health.most - hp, at);
        show.draw_icons(canvas, "hud", "key", quest.bag.count("key") as i32, at);
        show.draw_overlay(canvas, sim.world());
        if sim.outcome() == Outcome::Won {
            let style = Text::new(show.theme.accent).outlined(show.theme.paper).scaled(3);
            canvas.text("You win!", Point::new(192, 76), style.aligned(Align::Centre));
        }
    }
}
