//! The controls of a recording that is being watched.

use alloc::format;

use super::{Align, Canvas, Key, Playable, Rect, Stage, Text};
use crate::Diagnostic;
use crate::art::Color;
use crate::math::Point;
use crate::replay::{Tape, Timeline};
use crate::sim::Tick;

/// Each in quarters of real time.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const REAL_TIME: usize = 2;
const SKIP: Tick = Tick::seconds(5);
/// After a jump the view is shown this much of what led there, so that its smoke and its camera are in place.
const RUN_UP: Tick = Tick(45);
const HEIGHT: i32 = 21;
const PLAYED: Color = Color::new(255, 220, 120);
const HELP: &str =
    "Space pause  {,} {.} step  Left Right skip  Up Down speed  {T} take over  F1 inspect";

/// What a key asks of the play loop.
#[derive(Clone, Copy)]
pub(super) enum Request {
    Nothing,
    Pause,
    Seek(Tick),
    /// Pause, and go there.
    Step(Tick),
    TakeOver,
}

pub(super) struct Viewer<'a, G: Playable> {
    timeline: Timeline<'a, G>,
    /// The run's frame at the start of the tape.
    start: Tick,
    speed: usize,
    /// The quarters of a step that are due.
    owed: u32,
}

impl<'a, G: Playable> Viewer<'a, G> {
    pub(super) fn new(stage: &Stage<G>, tape: &'a Tape) -> Self {
        Self {
            timeline: Timeline::new(stage.sim(), tape),
            start: stage.sim().frame(),
            speed: REAL_TIME,
            owed: 0,
        }
    }

    /// Where on the tape a run is that has come to `frame`.
    pub(super) fn place(&self, frame: Tick) -> Tick {
        frame - self.start
    }

    fn end(&self) -> Tick {
        self.timeline.tape().len()
    }

    /// `None` for a key that is not the viewer's.
    pub(super) fn press(&mut self, key: Key, frame: Tick) -> Option<Request> {
        let now = self.place(frame);
        Some(match key {
            Key::Space => Request::Pause,
            Key::Comma => Request::Step(now - Tick(1)),
            Key::Period => Request::Step(now + Tick(1)),
            Key::Left => Request::Seek(now - SKIP),
            Key::Right => Request::Seek(now + SKIP),
            Key::Home => Request::Seek(Tick::ZERO),
            Key::End => Request::Seek(self.end()),
            Key::T => Request::TakeOver,
            Key::Up | Key::Down => {
                let wanted =
                    if key == Key::Up { self.speed + 1 } else { self.speed.saturating_sub(1) };
                self.speed = wanted.min(SPEEDS.len() - 1);
                Request::Nothing
            }
            _ => return None,
        })
    }

    /// The frame that a pixel of the timeline stands for.
    pub(super) fn frame_at(&self, pixel: Point) -> Option<Tick> {
        let end = G::CANVAS.corner();
        let frame = u64::from(self.end().0) * pixel.x.clamp(0, end.x - 1) as u64
            / (end.x - 1).max(1) as u64;
        (pixel.y >= end.y - HEIGHT).then_some(Tick(frame as u32))
    }

    /// How many steps to play for one of real time.
    pub(super) fn due(&mut self) -> u32 {
        let owed = self.owed + SPEEDS[self.speed];
        self.owed = owed % 4;
        owed / 4
    }

    pub(super) fn seek(&self, stage: &mut Stage<G>, frame: Tick) -> Result<(), Diagnostic> {
        let (frame, now) = (frame.min(self.end()), self.place(stage.sim().frame()));
        if frame < now || frame > now + RUN_UP {
            stage.jump_to(self.timeline.at(frame - RUN_UP))?;
        }
        for (steps, inputs) in self.timeline.tape().runs_in(self.place(stage.sim().frame())..frame)
        {
            (0..steps.0).for_each(|_| stage.step(inputs));
        }
        Ok(())
    }

    /// Draws along the bottom, and returns the row where it starts.
    pub(super) fn draw(&self, canvas: &mut Canvas, frame: Tick, is_paused: bool) -> i32 {
        let now = self.place(frame);
        let (end, words) = (canvas.rect().max, Text::new(Color::WHITE));
        let top = end.y - HEIGHT;
        canvas.blend(Rect::new(0, top, end.x, HEIGHT), Color::BLACK, 200);
        let played = (i64::from(end.x) * i64::from(now.0) / i64::from(self.end().0.max(1))) as i32;
        canvas.fill(Rect::new(0, end.y - 6, end.x, 4), PLAYED.scaled(30));
        canvas.fill(Rect::new(0, end.y - 6, played, 4), PLAYED);
        canvas.fill(Rect::new(played - 1, end.y - 8, 3, 8), Color::WHITE);
        let speed = match SPEEDS[self.speed] {
            _ if is_paused => "paused".into(),
            quarters @ ..4 => format!("x1/{}", 4 / quarters),
            quarters => format!("x{}", quarters / 4),
        };
        let place = format!("{now}/{} {speed}", self.end());
        canvas.text(&place, Point::new(4, top + 3), words);
        let help = canvas.name_keys(HELP);
        if words.width(&place) + words.width(&help) + 16 < end.x {
            canvas.text(
                &help,
                Point::new(end.x - 4, top + 3),
                Text::new(PLAYED.scaled(75)).aligned(Align::Right),
            );
        }
        top
    }
}
