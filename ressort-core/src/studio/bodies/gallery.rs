//! Showing generated people: on a sheet, and running in a window.

use alloc::{format, vec::Vec};
use core::time::Duration;

use super::{Body, Person, Stature};
use crate::Diagnostic;
use crate::art::{Color, Motion};
use crate::math::{Fx, Point, Seed, Size};
use crate::studio::contact::{GROUND, LABEL, MARGIN, canvas};
use crate::view::{Canvas, DeviceEvent, Key, Look, Platform, PlayError, Rect, Stamp, Text};

const FLOOR: Color = Color::new(62, 66, 78);
/// The frame of a run in which a foot lands, with the other flung back.
const LANDING: usize = 4;

/// A body's pictures.
#[derive(Debug)]
struct Sitter {
    body: Body,
    standing: Stamp,
    running: Vec<Stamp>,
    run: Motion,
}

impl Sitter {
    fn new(body: Body) -> Result<Self, Diagnostic> {
        let Person { sprite, puppet, run, .. } = body.person()?;
        let cels = puppet.animate(&run)?;
        let running = cels.iter().map(|cel| Stamp::of_cel(cel, puppet.palette())).collect();
        Ok(Self { body, standing: Stamp::frame(&sprite, 0), running, run })
    }

    fn caption(&self) -> alloc::string::String {
        format!("{} {}", self.body.seed(), self.body.build().archetype)
    }
}

/// A sheet with each of `bodies` standing and in the same frame of its run, over its seed.
///
/// # Errors
/// If the picture would be too large.
pub fn line_up(bodies: &[Body], scale: u8) -> Result<Canvas, Diagnostic> {
    let (count, scale) = (bodies.len().min(1 << 20) as i32, i32::from(scale.max(1)));
    let tallest = bodies.iter().map(|body| body.build().sole).max().unwrap_or(0) * scale;
    let columns = count.isqrt().max(6).min(count).max(1);
    let cell = Point::new((tallest * 5 / 4).max(120), tallest + 2 * MARGIN + Text::LINE);
    let rows = (count + columns - 1) / columns;
    let mut sheet = canvas(columns * cell.x + MARGIN, rows.saturating_mul(cell.y) + MARGIN)?;
    for (number, body) in (0..).zip(bodies) {
        let (sitter, look) = (Sitter::new(body.clone())?, Look::PLAIN.scaled(Fx::int(scale)));
        let (left, floor) =
            (number % columns * cell.x, number / columns * cell.y + MARGIN + tallest);
        sheet.fill(Rect::new(left, floor, cell.x + MARGIN, 1), GROUND.scaled(75));
        sheet.draw(&sitter.standing, Point::new(left + cell.x / 4, floor), look);
        sheet.draw(&sitter.running[LANDING], Point::new(left + cell.x * 7 / 10, floor), look);
        sheet.text(&sitter.caption(), Point::new(left + cell.x / 2, floor + MARGIN / 2), LABEL);
    }
    Ok(sheet)
}

/// One person running on the spot, between those of the seeds before and after.
#[derive(Debug)]
pub struct Gallery {
    height: Option<Stature>,
    /// The one that is shown is in the middle.
    sitters: Vec<Sitter>,
}

impl Gallery {
    /// The size of what it draws.
    pub const CANVAS: Size = Size::new(640, 360);
    const NEIGHBOURS: usize = 2;
    const GROUND_LINE: i32 = 290;

    /// A gallery that shows the body of `seed`.
    ///
    /// # Errors
    /// As for [`Body::person`].
    pub fn new(seed: Seed, height: Option<Stature>) -> Result<Self, Diagnostic> {
        let bodies = Body::series(Seed(seed.0.wrapping_sub(Self::NEIGHBOURS as u64)), height);
        let sitters = bodies.take(2 * Self::NEIGHBOURS + 1).map(Sitter::new);
        Ok(Self { height, sitters: sitters.collect::<Result<_, _>>()? })
    }

    /// The body that it shows.
    pub fn body(&self) -> &Body {
        &self.sitters[Self::NEIGHBOURS].body
    }

    /// Draws it as it is after `seconds`. The ground moves by the run's travel.
    pub fn draw(&self, canvas: &mut Canvas, seconds: Fx) {
        let (shown, ground) = (&self.sitters[Self::NEIGHBOURS], Self::GROUND_LINE);
        let (build, scale) =
            (shown.body.build(), self.height.map_or(4, |_| 240 / shown.body.build().sole));
        canvas.clear(GROUND);
        canvas.fill(Rect::new(0, ground, 640, 360 - ground), FLOOR);
        let gone = (shown.run.distance(seconds) * scale).round();
        for mark in (0..720).step_by(120) {
            canvas.fill(
                Rect::new((mark - gone % 720).rem_euclid(720) - 16, ground + 2, 16, 4),
                GROUND,
            );
        }
        for (sitter, x) in self.sitters.iter().zip([56, 150, 320, 490, 584]) {
            if x == 320 {
                let frame = &sitter.running[sitter.run.moment(seconds).frame()];
                canvas.draw(frame, Point::new(x, ground), Look::PLAIN.scaled(Fx::int(scale)));
            } else {
                let look = Look::PLAIN.scaled(Fx::int(scale / 2));
                canvas.draw(&sitter.standing, Point::new(x, ground), look);
            }
        }
        let tenths = (build.heads() * 10).round();
        let numbers = format!(
            "{} px     {}.{} heads     legs {}%",
            build.sole,
            tenths / 10,
            tenths % 10,
            build.percent(build.sole - build.hip).round()
        );
        canvas.text(&shown.caption(), Point::new(320, 12), LABEL.scaled(2));
        canvas.text(&numbers, Point::new(320, 312), LABEL);
        canvas.text(
            "A and D by one     W and S by ten     ESC leaves",
            Point::new(320, 338),
            LABEL,
        );
    }

    /// Shows it until the person leaves.
    ///
    /// # Errors
    /// If the window fails.
    pub fn browse(&mut self, window: &mut dyn Platform) -> Result<(), PlayError> {
        let mut canvas = Canvas::new(Self::CANVAS);
        loop {
            self.draw(&mut canvas, Fx::ratio((window.now().as_millis() % 3_600_000) as i32, 1000));
            window.present(&canvas)?;
            while let Some(event) = window.poll() {
                let step = match event {
                    DeviceEvent::Quit | DeviceEvent::Key(Key::Escape, true) => return Ok(()),
                    DeviceEvent::Key(Key::A | Key::Left, true) => -1,
                    DeviceEvent::Key(Key::D | Key::Right, true) => 1,
                    DeviceEvent::Key(Key::S | Key::Down, true) => -10,
                    DeviceEvent::Key(Key::W | Key::Up, true) => 10,
                    _ => continue,
                };
                *self =
                    Self::new(Seed(self.body().seed().0.saturating_add_signed(step)), self.height)?;
            }
            window.wait(Duration::from_millis(10));
        }
    }
}
