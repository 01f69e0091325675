//! Putting a question to a person.

use alloc::{format, vec::Vec};
use core::time::Duration;

use super::{Answer, Flaw, Question, Voter};
use crate::art::{Color, Palette};
use crate::math::{Fx, Point, Size};
use crate::sim::Side;
use crate::view::{
    Align, Canvas, DeviceEvent, Key, Look, Platform, PlatformError, Rect, Stamp, Text,
};

const GROUND: i32 = 280;
const BACKDROP: Color = Color::new(124, 130, 142);
const FLOOR: Color = Color::new(62, 66, 78);
const WORDS: Text = Text::new(Color::WHITE).aligned(Align::Centre);
const MARKED: Text = Text::new(Color::new(255, 208, 80)).aligned(Align::Centre);
const FLAW_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

/// Two motions that loop side by side, at one scale on one ground line.
#[derive(Debug)]
pub struct Booth<'a> {
    question: &'a Question,
    title: &'a str,
    stamps: [Vec<Stamp>; 2],
    scale: Fx,
    flaws: Vec<Flaw>,
}

impl<'a> Booth<'a> {
    /// The size of what it draws.
    pub const CANVAS: Size = Size::new(640, 360);

    /// A booth that shows `question` under `title`.
    pub fn new(question: &'a Question, palette: &Palette, title: &'a str) -> Self {
        let stamps = question
            .frames
            .each_ref()
            .map(|frames| frames.iter().map(|cel| Stamp::of_cel(cel, palette)).collect::<Vec<_>>());
        let sizes = stamps.iter().flatten().map(|stamp| stamp.size().corner());
        let fits = Fx::ratio(240, sizes.map(|size| size.x.max(size.y)).max().unwrap_or(0).max(1));
        let scale = if fits < Fx::ONE { fits } else { Fx::int(fits.floor()) };
        Self { question, title, stamps, scale, flaws: Vec::new() }
    }

    /// Draws it as it is after `seconds`. The ground moves by each motion's travel, so skating shows.
    pub fn draw(&self, canvas: &mut Canvas, seconds: Fx) {
        canvas.clear(BACKDROP);
        canvas.fill(Rect::new(0, GROUND, 640, 360 - GROUND), FLOOR);
        for ((motion, stamps), left) in self.question.motions.iter().zip(&self.stamps).zip([0, 320])
        {
            let frame = motion.moment(seconds).frame();
            let gone = (motion.distance(seconds) * self.scale).round();
            for mark in (0..300).step_by(100) {
                let x = left + 4 + (mark - gone % 300).rem_euclid(300);
                canvas.fill(Rect::new(x, GROUND + 2, 12, 4), BACKDROP);
            }
            let look = Look::facing(Side::Right).scaled(self.scale);
            canvas.draw(&stamps[frame], Point::new(left + 160, GROUND), look);
        }
        canvas.fill(Rect::new(319, 30, 2, GROUND - 30), FLOOR);
        canvas.text(self.title, Point::new(320, 10), WORDS);
        canvas.text(
            "Before you pick, you may say what is wrong with the loser:",
            Point::new(320, 298),
            WORDS,
        );
        for (number, (name, flaw)) in (1..).zip(Flaw::NAMES) {
            let style = if self.flaws.contains(&flaw) { MARKED } else { WORDS };
            canvas.text(&format!("{number} {name}"), Point::new(80 + 80 * number, 314), style);
        }
        canvas.text(
            "LEFT or RIGHT picks     SPACE replays     S skips     ESC stops",
            Point::new(320, 340),
            WORDS,
        );
    }

    /// Shows it until the person answers, or leaves without an answer.
    ///
    /// # Errors
    /// If the window fails.
    pub fn ask(mut self, window: &mut dyn Platform) -> Result<Option<Answer>, PlatformError> {
        let (mut canvas, mut start) = (Canvas::new(Self::CANVAS), window.now());
        loop {
            let millis = window.now().saturating_sub(start).as_millis() % 3_600_000;
            self.draw(&mut canvas, Fx::ratio(millis as i32, 1000));
            window.present(&canvas)?;
            while let Some(event) = window.poll() {
                let answer = |pick, flaws| Ok(Some(Answer { by: Voter::Person, pick, flaws }));
                match event {
                    DeviceEvent::Quit | DeviceEvent::Key(Key::Escape, true) => return Ok(None),
                    DeviceEvent::Key(Key::Left, true) => {
                        return answer(Some(Side::Left), self.flaws);
                    }
                    DeviceEvent::Key(Key::Right, true) => {
                        return answer(Some(Side::Right), self.flaws);
                    }
                    DeviceEvent::Key(Key::S, true) => return answer(None, Vec::new()),
                    DeviceEvent::Key(Key::Space, true) => start = window.now(),
                    DeviceEvent::Key(key, true) => self.toggle(key),
                    _ => {}
                }
            }
            window.wait(Duration::from_millis(10));
        }
    }

    fn toggle(&mut self, pressed: Key) {
        let flaws = FLAW_KEYS.into_iter().zip(Flaw::NAMES);
        self.flaws = flaws
            .filter(|(key, (_, flaw))| self.flaws.contains(flaw) != (*key == pressed))
            .map(|(_, (_, flaw))| flaw)
            .collect();
    }
}
