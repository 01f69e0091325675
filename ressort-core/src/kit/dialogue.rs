//! A box of words.

use alloc::{string::String, vec::Vec};

use crate::math::{Point, Size};
use crate::view::{Canvas, Rect, Text, Theme};

/// The lines of a page.
const LINES: usize = 3;
const PADDING: i32 = 7;
/// A page that has been typed stays for this many steps, and two more for each letter.
const LINGER: usize = 60;

/// A box that types its words out, a page at a time. It belongs to the view, so the run goes on meanwhile.
///
/// ```
/// use ressort_core::{kit::Dialogue, math::Size};
///
/// let mut dialogue = Dialogue::new(Size::new(384, 216));
/// dialogue.say("Où est la clé ?");
/// (0..6).for_each(|_| dialogue.update());
/// assert_eq!(dialogue.shown(), "Où est");
/// ```
#[derive(Clone, Debug)]
pub struct Dialogue {
    canvas: Size,
    /// The last is the one that shows.
    pages: Vec<String>,
    age: usize,
}

impl Dialogue {
    /// A closed box, for a canvas of this size.
    pub const fn new(canvas: Size) -> Self {
        Self { canvas, pages: Vec::new(), age: 0 }
    }

    fn width(&self) -> i32 {
        (self.canvas.corner().x - 48).clamp(2 * PADDING + Text::ADVANCE, 480)
    }

    /// Starts on these `words`, in place of any others. A line break is kept, and a blank line starts a page.
    pub fn say(&mut self, words: &str) {
        let width = self.width() - 2 * PADDING;
        let pages =
            |part| Vec::from_iter(Text::wrap(part, width).chunks(LINES).map(|it| it.join("\n")));
        (self.pages, self.age) = (words.split("\n\n").flat_map(pages).collect(), 0);
        self.pages.reverse();
    }

    /// Closes it.
    pub fn close(&mut self) {
        self.pages.clear();
    }

    /// Whether it has anything to say.
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    fn letters(&self) -> usize {
        self.pages.last().map_or(0, |it| it.chars().count())
    }

    /// Finishes typing the page, or else turns it. It is for a button.
    pub fn advance(&mut self) {
        if self.age < self.letters() {
            self.age = self.letters();
        } else {
            self.pages.pop();
            self.age = 0;
        }
    }

    /// Types a letter, and turns the page once there has been time to read it.
    pub fn update(&mut self) {
        self.age += 1;
        if self.age > LINGER + 3 * self.letters() {
            self.advance();
        }
    }

    /// What has been typed of this page.
    pub fn shown(&self) -> &str {
        let page = self.pages.last().map_or("", |it| it);
        page.char_indices().nth(self.age).map_or(page, |it| &page[..it.0])
    }

    /// Draws it at the top or at the bottom of the canvas, whichever is farther from the pixel to `avoid`. Keys in braces are
    /// [named](Canvas::name_keys).
    pub fn draw(&self, canvas: &mut Canvas, theme: &Theme, avoid: Point) {
        let Some(page) = self.pages.last() else { return };
        let (end, pitch) = (self.canvas.corner(), Text::LINE + 2);
        let height = page.lines().count() as i32 * pitch + 2 * PADDING - 4;
        let top = if avoid.y > end.y / 2 { 28 } else { end.y - height - 10 };
        let rect = Rect::new((end.x - self.width()) / 2, top, self.width(), height);
        theme.draw_panel(canvas, rect);
        let typed = String::from_iter(canvas.name_keys(page).chars().take(self.age));
        for (row, line) in (0..).zip(typed.lines()) {
            canvas.text(
                line,
                rect.min + Point::new(PADDING, PADDING + row * pitch),
                Text::new(theme.ink),
            );
        }
    }
}
