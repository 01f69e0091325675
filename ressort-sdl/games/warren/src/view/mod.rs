//! How warren looks and sounds.

mod cards;
mod map;

use ressort_core::art::Color;
use ressort_core::audio::Mixer;
use ressort_core::kit::{Effect, Show};
use ressort_core::prelude::*;
use ressort_core::sim::Arrival;
use ressort_core::view::{Align, Canvas, Lighting, Playable, Rect, Switch, Text, Transition, View};

use self::map::Map;
use crate::rules::{ABILITIES, Body, Mood, OWL, Room, Warren};
use crate::{ASSETS, THEME};

/// The light that each of these prefabs gives in a dark room: how far, and of what colour.
const LIGHTS: [(&str, i32, Color); 8] = [
    ("hero", 120, Color::new(64, 56, 32)),
    ("lantern", 96, Color::new(110, 70, 10)),
    ("puffcap", 48, Color::new(60, 24, 60)),
    ("spore", 32, Color::new(40, 70, 60)),
    ("carrot", 56, Color::new(80, 50, 10)),
    ("dash", 90, Color::new(110, 70, 20)),
    ("ears", 90, Color::new(80, 60, 100)),
    ("claws", 90, Color::new(40, 80, 110)),
];

/// warren's picture.
pub struct Screen {
    show: Show,
    map: Map,
    /// What is behind the title.
    dusk: Canvas,
    is_map_open: bool,
    /// For how many steps the run has been won.
    ending: u32,
}

fn pose(warren: &Warren, world: &Room, body: &Body) -> Option<&'static str> {
    match body.role.mood {
        _ if body.id() == warren.hero => warren.legs.pose(),
        Mood::Tense => Some("crouch"),
        Mood::Dazed => Some("dazed"),
        Mood::Rushing => (body.kind == OWL).then_some("dive"),
        Mood::Rising | Mood::Circling => Some("run"),
        Mood::Calm => warren.checkpoint.is_at(world, body).then_some("on"),
    }
}

/// The owl, once it has woken.
fn owl(world: &Room) -> Option<&Body> {
    world.of_kind(OWL).find(|it| it.role.mood != Mood::Calm)
}

impl Screen {
    /// Pollen, or fireflies, that drift a little nearer than the room.
    fn draw_motes(&self, canvas: &mut Canvas, color: Color) {
        let (mut dice, age, scroll) =
            (Rng::new(Seed(1)), (self.show.age().0 % 36_000) as i32, self.show.camera.scroll());
        for _ in 0..22 {
            let wave = Angle::degrees(dice.int(0..=359) + age * dice.int(1..=2)).sin();
            let x = dice.int(0..=383) - age / dice.int(5..=12) - scroll.x * 5 / 4;
            let y = dice.int(0..=215) + (wave * 7).round() - scroll.y * 5 / 4;
            let (at, glow) = (
                Point::new(x.rem_euclid(384), y.rem_euclid(216)),
                ((wave + Fx::ONE) * 100).round() as u8,
            );
            canvas.disc(at, 2, color, glow / 6);
            canvas.disc(at, 0, color, glow);
        }
    }
}

impl View<Warren> for Screen {
    fn new(sim: &Sim<Warren>) -> Result<Self, Diagnostic> {
        let mut show = Show::new(ASSETS.media()?, Warren::CANVAS, sim.world());
        show.theme = THEME;
        Ok(Self {
            dusk: cards::dusk()?,
            show,
            map: Map::new(Warren::rooms()?),
            is_map_open: false,
            ending: 0,
        })
    }

    fn enter(&mut self, sim: &Sim<Warren>, arrival: Arrival) -> Transition {
        self.show.enter(sim.world(), arrival)
    }

    fn update(&mut self, sim: &Sim<Warren>, effects: &[Effect]) {
        let is_won = sim.outcome() == Outcome::Won;
        self.show.update(sim.world(), effects, |body| {
            pose(sim.game(), sim.world(), body).or(is_won.then_some("idle"))
        });
        self.ending += u32::from(is_won);
    }

    fn hear(&mut self, sim: &Sim<Warren>, _: &[Effect], mixer: &mut Mixer) {
        match owl(sim.world()) {
            Some(_) => self.show.hear_with("battle", mixer),
            None => self.show.hear(sim.world(), mixer),
        }
    }

    fn draw(&self, sim: &Sim<Warren>, canvas: &mut Canvas) {
        let world = sim.world();
        self.show.draw(canvas, world);
        let is_dark = world.scene().settings.get("dark").is_some_and(|it| it.flag() == Ok(true));
        if is_dark {
            let mut lighting = Lighting::new(canvas.size(), Color::new(104, 106, 124));
            for body in world.entities() {
                if let Some(&(_, radius, color)) =
                    LIGHTS.iter().find(|it| Some(it.0) == world.prefab_of(body.id()))
                {
                    lighting.add(self.show.camera.to_canvas(body.centre()), radius, color);
                }
            }
            canvas.light(&lighting);
        }
        self.draw_motes(
            canvas,
            if is_dark { Color::new(150, 255, 220) } else { Color::new(255, 250, 210) },
        );
    }

    fn draw_overlay(&self, sim: &Sim<Warren>, canvas: &mut Canvas) {
        let (show, warren, world) = (&self.show, sim.game(), sim.world());
        if self.ending > 0 {
            return cards::ending(canvas, show, sim, self.ending);
        }
        let hp = world.get(warren.hero).map_or(0, |it| it.hp);
        let things =
            ABILITIES.into_iter().chain(["key"]).map(|it| (it, warren.bag.count(it) as i32));
        let carried: i32 = things.clone().map(|it| it.1).sum();
        THEME.draw_panel(
            canvas,
            Rect::new(3, 3, (warren.health.most + carried) * 10 + 11 + 4 * carried.signum(), 17),
        );
        let at = show.draw_icons(canvas, "hud", "heart", hp, Point::new(9, 7));
        let at =
            show.draw_icons(canvas, "hud", "lost", warren.health.most - hp, at) + Point::new(4, 0);
        things.fold(at, |at, (name, count)| show.draw_icons(canvas, "hud", name, count, at));
        if let Some((owl, whole)) = owl(world).zip(world.prefab("owl")) {
            let (left, top) = (192 - whole.hp * 12, 200);
            THEME.draw_panel(canvas, Rect::new(left - 8, top - 16, whole.hp * 24 + 14, 26));
            canvas.text(
                "Old Hollowbeak",
                Point::new(192, top - 11),
                Text::new(THEME.ink).aligned(Align::Centre),
            );
            for notch in 0..whole.hp {
                let color =
                    if notch < owl.hp { Color::new(226, 72, 72) } else { Color::new(68, 72, 102) };
                canvas.fill(Rect::new(left + notch * 24, top, 22, 4), color);
            }
        }
        match self.is_map_open {
            true => self.map.draw(canvas, sim, show.age()),
            false => show.draw_overlay(canvas, world),
        }
    }

    fn draw_title(&self, _: &Sim<Warren>, canvas: &mut Canvas) {
        cards::title(canvas, &self.show, &self.dusk);
        self.draw_motes(canvas, Color::new(255, 230, 150));
    }

    fn switch(&mut self, _: Switch) {
        self.is_map_open = !self.is_map_open;
    }
}
