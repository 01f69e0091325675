//! A sprite in colour, for a terminal.

use alloc::{format, string::String};

use ressort_core::art::{Color, Sprite};
use ressort_core::sim::Cell;

/// What shows through clear pixels. A terminal's own black would swallow the outline.
const GROUND: Color = Color::new(122, 128, 140);

/// One frame in 24-bit colour. Each character is two pixels, one over the other, so they are square.
pub fn write(sprite: &Sprite, frame: usize) -> String {
    let (mut text, end) = (String::new(), sprite.size().corner());
    for row in (0..end.y).step_by(2) {
        let mut set = None;
        for column in 0..end.x {
            let pair = [row, row + 1]
                .map(|row| sprite.color_at(frame, Cell::new(column, row)).unwrap_or(GROUND));
            if set.replace(pair) != Some(pair) {
                let [upper, lower] = pair.map(|Color { r, g, b }| format!("{r};{g};{b}"));
                text += &format!("\x1b[38;2;{upper}m\x1b[48;2;{lower}m");
            }
            text.push('▀');
        }
        text += "\x1b[0m\n";
    }
    text
}
