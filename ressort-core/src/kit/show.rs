//! A world as its sprites and sounds, with no code for each thing.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, sync::Arc, vec::Vec};

use super::{Dialogue, Effect};
use crate::art::Color;
#[cfg(feature = "audio")]
use crate::audio::{Clip, Listener, Mixer};
use crate::math::{Fx, Point, Size, Vec2};
use crate::sim::{
    Arrival, Behaviours, Contacts, Entity, EntityId, EntityState, Stance, Tick, World,
};
use crate::view::{
    Align, Camera, Canvas, Look, Reel, Scenery, Stamp, Text, Theme, Transition, draw_layers,
};

/// For tiles that have no art.
const PLAIN: Scenery =
    Scenery::new(Color::new(86, 78, 104), Color::new(170, 126, 84), Color::new(38, 34, 54));
/// For how many steps a room's title shows, and a body that has been hurt is tinted.
const TITLE_TIME: u32 = 180;
const SORE_TIME: u32 = 30;
/// The tag to try for one that a sprite lacks.
const STAND_INS: [(&str, &str); 8] = [
    ("wall", "fall"),
    ("fall", "jump"),
    ("swim", "run"),
    ("climb", "run"),
    ("dash", "run"),
    ("jump", "run"),
    ("run", "walk"),
    ("walk", "idle"),
];

/// A game's sprites and sounds, by name. `ressort_formats::Assets` reads them from a folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Media {
    /// The sprites.
    pub sprites: BTreeMap<String, Reel>,
    /// The sounds and the music.
    #[cfg(feature = "audio")]
    pub sounds: BTreeMap<String, Clip>,
}

/// What is remembered of an entity from step to step.
#[derive(Clone, Copy, Debug)]
struct Figure {
    pose: &'static str,
    /// How long it has had that pose.
    time: Tick,
    /// `_up` or `_down`, if it is seen from above and is turned so.
    turn: &'static str,
    hp: i32,
    sore: u32,
    contacts: Contacts,
}

/// Draws a world and plays its sounds. A game's [`View`](crate::view::View) passes each of its calls on.
///
/// An entity is drawn as the sprite of its prefab's name, or of its `sprite` key, with its anchor on its feet. The tag that plays is
/// chosen by its state: `idle`, `run`, `jump`, `fall`, `wall`, `climb` or `swim`, or the nearest that the sprite has.
#[derive(Clone, Debug)]
pub struct Show {
    /// It follows the `camtarget`, within the room.
    pub camera: Camera,
    /// It says the `say` key of what the `camtarget` comes to.
    pub dialogue: Dialogue,
    /// The colours of that.
    pub theme: Theme,
    media: Arc<Media>,
    age: u32,
    figures: BTreeMap<EntityId, Figure>,
    /// Each with the age at which it began.
    effects: Vec<(Effect, u32)>,
    speaker: Option<EntityId>,
    /// The last `title` of a room, and how long it still shows.
    title: (String, u32),
}

fn hero<Role: EntityState>(world: &World<Role>) -> Option<&Entity<Role>> {
    world.with(Behaviours::CAMTARGET).next()
}

fn scene_word<'a, Role: EntityState>(world: &'a World<Role>, key: &str) -> Option<&'a str> {
    world.scene().settings.get(key)?.text().ok()
}

/// What can be told of a body from the outside.
fn usual_pose<Role: EntityState>(world: &World<Role>, body: &Entity<Role>) -> &'static str {
    let (id, is_solid) = (body.id(), |it: &Entity<Role>| it.has(Behaviours::SOLID));
    let is_airborne = body.has(Behaviours::GRAVITY) && !body.grounded();
    if let Some(gate) = world.word_of(id, "opens").or(world.word_of(id, "holds")) {
        return if world.find(gate).is_some_and(is_solid) { "idle" } else { "on" };
    }
    let was_solid = world
        .prefab_of(id)
        .and_then(|it| world.prefab(it))
        .is_some_and(|it| it.behaviours.has(Behaviours::SOLID));
    match body.velocity {
        _ if was_solid && !is_solid(body) => "open",
        _ if body.stance() != Stance::Free => "climb",
        _ if is_airborne && body.touches(Contacts::WATER) => "swim",
        Vec2 { y, .. } if is_airborne && y < Fx::ZERO => "jump",
        _ if is_airborne && body.touches(Contacts::WALL) => "wall",
        _ if is_airborne => "fall",
        speed if speed == Vec2::ZERO => "idle",
        _ => "run",
    }
}

/// Which way a body that is seen from above is turned, unless it stands still.
fn turn_of<Role>(body: &Entity<Role>) -> Option<&'static str> {
    let Vec2 { x, y } = body.velocity;
    match () {
        () if x.abs() * 2 > y.abs() || y == Fx::ZERO && body.touches(Contacts::WALL) => Some(""),
        () if y < Fx::ZERO || body.touches(Contacts::CEILING) => Some("_up"),
        () if y > Fx::ZERO || body.touches(Contacts::FLOOR) => Some("_down"),
        () => None,
    }
}

impl Show {
    /// Shows `world` on a canvas of this size.
    pub fn new<Role: EntityState>(media: Arc<Media>, canvas: Size, world: &World<Role>) -> Self {
        let mut show = Self {
            camera: Camera::new(canvas),
            dialogue: Dialogue::new(canvas),
            theme: Theme::DUSK,
            media,
            age: 0,
            figures: BTreeMap::new(),
            effects: Vec::new(),
            speaker: None,
            title: (String::new(), 0),
        };
        show.take_up(world);
        show
    }

    fn take_up<Role: EntityState>(&mut self, world: &World<Role>) {
        self.camera.snap(world);
        self.effects.clear();
        if self.speaker.take().is_some() {
            self.dialogue.close();
        }
        if let Some(title) = scene_word(world, "title").filter(|it| *it != self.title.0) {
            self.title = (title.into(), TITLE_TIME);
        }
    }

    /// Takes up the room that the run has come into. It is for [`View::enter`](crate::view::View::enter).
    pub fn enter<Role: EntityState>(
        &mut self,
        world: &World<Role>,
        arrival: Arrival,
    ) -> Transition {
        self.take_up(world);
        arrival.into()
    }

    /// For how many steps it has been shown.
    pub fn age(&self) -> Tick {
        Tick(self.age)
    }

    /// Lets a step pass. `pose` names the tag of each body that is doing something of the game's own.
    /// It adds the effects `land` and `splash` for the `camtarget`.
    pub fn update<Role: EntityState>(
        &mut self,
        world: &World<Role>,
        effects: &[Effect],
        pose: impl Fn(&Entity<Role>) -> Option<&'static str>,
    ) {
        (self.age, self.title.1) = (self.age.wrapping_add(1), self.title.1.saturating_sub(1));
        self.camera.track(world);
        self.effects.retain(|it| self.age.wrapping_sub(it.1) < 4 * Tick::RATE);
        self.effects.extend(effects.iter().map(|&it| (it, self.age)));
        let before = core::mem::take(&mut self.figures);
        for body in world.entities() {
            let (pose, contacts) =
                (pose(body).unwrap_or_else(|| usual_pose(world, body)), body.contacts());
            let mut figure =
                Figure { pose, time: Tick::ZERO, turn: "_down", hp: body.hp, sore: 0, contacts };
            if let Some(old) = before.get(&body.id()) {
                let is_held = body.stance() == Stance::Climbing && body.velocity == Vec2::ZERO;
                figure.time =
                    if old.pose == pose { old.time + Tick((!is_held).into()) } else { Tick::ZERO };
                figure.sore = if body.hp < old.hp { SORE_TIME } else { old.sore.saturating_sub(1) };
                figure.turn = old.turn;
                let is_hero = body.has(Behaviours::CAMTARGET | Behaviours::GRAVITY);
                for (contact, name) in [(Contacts::FLOOR, "land"), (Contacts::WATER, "splash")] {
                    if is_hero && (contacts - old.contacts).contains(contact) && old.time > Tick(3)
                    {
                        self.effects.push((Effect { name, at: body.feet() }, self.age));
                    }
                }
            }
            figure.turn = turn_of(body).filter(|_| pose != "hurt").unwrap_or(figure.turn);
            self.figures.insert(body.id(), figure);
        }
        self.listen(world);
        self.dialogue.update();
    }

    /// What speaks is heard until the hero walks off, or to the end if it is picked up.
    fn listen<Role: EntityState>(&mut self, world: &World<Role>) {
        let Some(hero) = hero(world) else { return };
        let is_near =
            |it: &Entity<Role>, by| it.bounds().overlaps(&hero.bounds().grown(Vec2::int(by, by)));
        let speaks = |it: &&Entity<Role>| {
            is_near(it, if it.has(Behaviours::SOLID) { 1 } else { 7 })
                && world.word_of(it.id(), "say").is_some()
        };
        match self.speaker.map(|it| world.get(it)) {
            Some(Some(speaker)) if is_near(speaker, 40) => {}
            Some(gone) => {
                gone.into_iter().for_each(|_| self.dialogue.close());
                self.speaker = None;
            }
            None => {
                self.speaker = world.entities().find(speaks).map(Entity::id);
                self.speaker
                    .and_then(|it| world.word_of(it, "say"))
                    .into_iter()
                    .for_each(|it| self.dialogue.say(it));
            }
        }
    }

    /// Plays the sound of each effect of the last step, and the room's `music`, or else the sound of that name.
    #[cfg(feature = "audio")]
    pub fn hear<Role: EntityState>(&self, world: &World<Role>, mixer: &mut Mixer) {
        self.hear_with(scene_word(world, "music").unwrap_or("music"), mixer);
    }

    /// Plays the sound of each effect of the last step, over this `music`.
    #[cfg(feature = "audio")]
    pub fn hear_with(&self, music: &str, mixer: &mut Mixer) {
        mixer.play_music(self.media.sounds.get(music));
        for (effect, _) in self.effects.iter().filter(|it| it.1 == self.age) {
            if let Some(clip) = self.media.sounds.get(effect.name) {
                mixer.play(clip, Listener::of(&self.camera).cue(effect.at));
            }
        }
    }

    /// Paints the whole canvas: the room, its entities and the effects.
    pub fn draw<Role: EntityState>(&self, canvas: &mut Canvas, world: &World<Role>) {
        canvas.clear(self.theme.paper);
        draw_layers(canvas, &world.scene().layers, &self.camera);
        PLAIN.draw(canvas, &self.camera, world, self.age);
        let mut bodies = Vec::from_iter(world.entities());
        match world.map().is_top_down() {
            true => bodies.sort_by_key(|it| {
                (it.behaviours().has_any(Behaviours::COLLIDER | Behaviours::SOLID), it.feet().y)
            }),
            false => bodies
                .sort_by_key(|it| (it.has(Behaviours::CAMTARGET), it.has(Behaviours::COLLIDER))),
        }
        bodies.into_iter().for_each(|body| self.draw_body(canvas, world, body));
        for &(Effect { name, at }, began) in &self.effects {
            let stamp = self
                .media
                .sprites
                .get("effects")
                .and_then(|it| it.once(name, Tick(self.age.wrapping_sub(began))));
            stamp
                .into_iter()
                .for_each(|it| canvas.draw(it, self.camera.to_canvas(at), Look::PLAIN));
        }
        Scenery::draw_front(canvas, &self.camera, world, self.age);
    }

    /// One with no sprite is a box, so that nothing is hidden by mistake.
    fn draw_body<Role: EntityState>(
        &self,
        canvas: &mut Canvas,
        world: &World<Role>,
        body: &Entity<Role>,
    ) {
        let name = world
            .word_of(body.id(), "sprite")
            .or(world.prefab_of(body.id()))
            .or(world.name(body.id()));
        let Some(reel) = name.and_then(|it| self.media.sprites.get(it)) else {
            if name != Some("none") {
                canvas.fill(self.camera.rect(body.bounds()), self.theme.accent);
                canvas.outline(self.camera.rect(body.bounds()), self.theme.paper);
            }
            return;
        };
        let figure = self.figures.get(&body.id());
        let (pose, time) = figure.map_or(("idle", Tick::ZERO), |it| (it.pose, it.time));
        let turn = figure.map_or("_down", |it| it.turn);
        let stand_in = |pose: &&str| STAND_INS.iter().find(|it| it.0 == *pose).map(|it| it.1);
        let usual = usual_pose(world, body);
        let mut poses =
            [pose].into_iter().chain(core::iter::successors(Some(usual), stand_in)).chain(["idle"]);
        let stamp = poses.find_map(|pose| {
            let turned =
                world.map().is_top_down().then(|| reel.tagged(&format!("{pose}{turn}"), time));
            turned.flatten().or(reel.tagged(pose, time))
        });
        if pose == "open" && reel.tagged(pose, time).is_none() {
            return;
        }
        let mut feet = body.feet();
        if body.grounded()
            && !body.behaviours().has_any(Behaviours::SOLID)
            && body.has(Behaviours::GRAVITY)
        {
            feet.y = world.floor_below(feet, body.half().x + Fx::ONE).unwrap_or(feet.y);
        }
        let sore = figure.map_or(0, |it| it.sore * 255 / SORE_TIME) as u8;
        let look = Look::facing(body.facing).tinted(Color::WHITE, sore).scaled(self.camera.zoom);
        canvas.draw(stamp.unwrap_or(reel.after(time)), self.camera.to_canvas(feet), look);
    }

    /// Paints the room's `title` and the dialogue. It is for [`View::draw_overlay`](crate::view::View::draw_overlay).
    pub fn draw_overlay<Role: EntityState>(&self, canvas: &mut Canvas, world: &World<Role>) {
        if self.title.1 > 0 {
            // It slides in from the top, and out again.
            let top = (self.title.1.min(TITLE_TIME - self.title.1) as i32 - 12).min(8);
            let style = Text::new(self.theme.ink).outlined(self.theme.paper).aligned(Align::Centre);
            canvas.text(&self.title.0, Point::new(canvas.rect().max.x / 2, top), style);
        }
        let hero = hero(world).map_or(Point::ZERO, |it| self.camera.to_canvas(it.centre()));
        self.dialogue.draw(canvas, &self.theme, hero);
    }

    /// What shows now of a `sprite`'s `tag`, or of all its frames if it has no such tag.
    pub fn stamp(&self, sprite: &str, tag: &str) -> Option<&Stamp> {
        let reel = self.media.sprites.get(sprite)?;
        Some(reel.tagged(tag, self.age()).unwrap_or(reel.after(self.age())))
    }

    /// Draws a row of `count` of that, such as hearts, with its top left corner `at` a point. It returns where the next would go.
    pub fn draw_icons(
        &self,
        canvas: &mut Canvas,
        sprite: &str,
        tag: &str,
        count: i32,
        mut at: Point,
    ) -> Point {
        let Some(stamp) = self.stamp(sprite, tag) else { return at };
        for _ in 0..count.min(64) {
            canvas.draw(stamp, at - stamp.rect(Point::ZERO, Look::PLAIN).min, Look::PLAIN);
            at.x += stamp.size().corner().x + 1;
        }
        at
    }
}
