//! The built-in font.

use alloc::{string::String, vec::Vec};

use super::{Canvas, Rect, accents};
use crate::art::Color;
use crate::math::Point;

const GLYPH_WIDTH: usize = 5;
const GLYPH_HEIGHT: usize = 8;
const GLYPHS_IN_A_BAND: usize = 16;
/// Printable ASCII, the box that stands for any character that it lacks, and then these.
const EXTRAS: &str = "ßæÆœŒøØłŁđĐðþÞı¿¡«»€£°…·×©←→↑↓♥♪";
const BOX: usize = 95;
const GLYPH_COUNT: usize = 128;

/// A bit for each pixel, read from `font.txt` at compile time.
const GLYPHS: [[u8; GLYPH_HEIGHT]; GLYPH_COUNT] = {
    let picture = include_bytes!("font.txt");
    let mut glyphs = [[0; GLYPH_HEIGHT]; GLYPH_COUNT];
    let (mut byte, mut dot) = (0, 0);
    while byte < picture.len() {
        if !picture[byte].is_ascii_whitespace() {
            let (slice, line) = (dot / GLYPH_WIDTH, dot / (GLYPH_WIDTH * GLYPHS_IN_A_BAND));
            let glyph = line / GLYPH_HEIGHT * GLYPHS_IN_A_BAND + slice % GLYPHS_IN_A_BAND;
            glyphs[glyph][line % GLYPH_HEIGHT] |=
                ((picture[byte] == b'#') as u8) << (dot % GLYPH_WIDTH);
            dot += 1;
        }
        byte += 1;
    }
    assert!(dot == GLYPH_COUNT * GLYPH_WIDTH * GLYPH_HEIGHT, "font.txt has a dot too many or few");
    glyphs
};

/// Which part of each line of text is at the point that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left edge.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its right edge.
    Right,
}

/// How text is drawn. The font has printable ASCII and the accented letters of Europe's Latin alphabets, in cells of 6×10
/// pixels. It shows any other character as a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// The colour of the letters.
    pub color: Color,
    /// The colour of a shadow below and to the right.
    pub shadow: Option<Color>,
    /// The colour of a line round each letter.
    pub outline: Option<Color>,
    /// How many pixels make one dot.
    pub scale: u8,
    /// Which part of each line is at the point.
    pub align: Align,
}

impl Text {
    /// From one character to the next, in dots.
    pub const ADVANCE: i32 = GLYPH_WIDTH as i32 + 1;
    /// From one line to the next, in dots.
    pub const LINE: i32 = GLYPH_HEIGHT as i32 + 2;

    /// Small text in `color`, from its left edge.
    pub const fn new(color: Color) -> Self {
        Self { color, shadow: None, outline: None, scale: 1, align: Align::Left }
    }

    /// Gives the text a shadow.
    #[must_use]
    pub const fn shadowed(self, shadow: Color) -> Self {
        Self { shadow: Some(shadow), ..self }
    }

    /// Draws a line round each letter, so that it reads over anything.
    #[must_use]
    pub const fn outlined(self, outline: Color) -> Self {
        Self { outline: Some(outline), ..self }
    }

    /// Makes the text `scale` times as large.
    #[must_use]
    pub const fn scaled(self, scale: u8) -> Self {
        Self { scale, ..self }
    }

    /// Sets how the text is aligned.
    #[must_use]
    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The width of the longest line of `text`, in pixels.
    pub fn width(&self, text: &str) -> i32 {
        let longest = text.lines().map(cells).max().unwrap_or(0);
        let dots = i32::try_from(longest).unwrap_or(i32::MAX).saturating_mul(Self::ADVANCE);
        (dots - 1).max(0).saturating_mul(self.scale.into())
    }

    /// The lines of small text that `text` takes within `width` pixels. It breaks at spaces, and cuts a word that is longer.
    pub fn wrap(text: &str, width: i32) -> Vec<String> {
        let (most, mut lines) = (((width + 1) / Self::ADVANCE).max(1) as usize, Vec::new());
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split(' ').filter(|it| !it.is_empty()) {
                match cells(&line) {
                    0 => {}
                    used if used + 1 + cells(word) > most => lines.push(core::mem::take(&mut line)),
                    _ => line.push(' '),
                }
                for character in word.chars() {
                    if cells(&line) == most && accents::combining(character).is_none() {
                        lines.push(core::mem::take(&mut line));
                    }
                    line.push(character);
                }
            }
            lines.push(line);
        }
        lines
    }
}

fn cells(line: &str) -> usize {
    line.chars().filter(|&it| it.is_ascii() || accents::combining(it).is_none()).count()
}

impl Canvas {
    /// Draws `text` with the top of its first line `at` a point.
    pub fn text(&mut self, text: &str, at: Point, style: Text) {
        let scale = i32::from(style.scale);
        if let Some(color) = style.shadow {
            self.lines(text, at + Point::new(scale, scale), Text { color, ..style }, 0);
        }
        if let Some(color) = style.outline {
            self.lines(text, at, Text { color, ..style }, 1);
        }
        self.lines(text, at, style, 0);
    }

    /// Each dot has `margin` pixels added all round.
    fn lines(&mut self, text: &str, at: Point, style: Text, margin: i32) {
        let (mut start, scale) = (at, i32::from(style.scale));
        for line in text.lines() {
            let indent = match style.align {
                Align::Left => 0,
                Align::Centre => style.width(line) / 2,
                Align::Right => style.width(line),
            };
            let mut pen = start - Point::new(indent, 0);
            let mut characters = line.chars().peekable();
            while let Some((letter, mut accent)) = characters.next().map(accents::split) {
                while let Some(next) =
                    characters.next_if(|&it| !it.is_ascii() && accents::combining(it).is_some())
                {
                    accent = accents::combining(next);
                }
                let rows = glyph(if letter == 'i' && accent.is_some_and(|it| !it.1) {
                    'ı'
                } else {
                    letter
                });
                self.dots(&rows, pen, scale, margin, style.color);
                if let Some((mark, is_below)) = accent {
                    let top = rows.iter().position(|&it| it != 0).unwrap_or(0) as i32;
                    self.dots(
                        &mark,
                        pen + Point::new(0, if is_below { 7 } else { top - 3 } * scale),
                        scale,
                        margin,
                        style.color,
                    );
                }
                pen = pen + Point::new(Text::ADVANCE * scale, 0);
            }
            start = start + Point::new(0, Text::LINE * scale);
        }
    }

    fn dots(&mut self, rows: &[u8], at: Point, scale: i32, margin: i32, color: Color) {
        for (y, dots) in (0..).zip(rows) {
            for x in (0..GLYPH_WIDTH as i32).filter(|x| dots >> x & 1 == 1) {
                let dot = at + Point::new(x * scale, y * scale);
                self.fill(Rect::new(dot.x, dot.y, scale, scale).grown(margin), color);
            }
        }
    }
}

fn glyph(character: char) -> [u8; GLYPH_HEIGHT] {
    let extra = || EXTRAS.chars().position(|it| it == character).map_or(BOX, |it| BOX + 1 + it);
    GLYPHS
        [if (' '..='~').contains(&character) { character as usize - ' ' as usize } else { extra() }]
}
