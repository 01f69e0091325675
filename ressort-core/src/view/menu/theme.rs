//! How menus and dialogue look.

use crate::art::Color;
use crate::math::Point;
use crate::view::{Canvas, Rect};

/// The colours of the menus, and of a box of dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    /// Of the words.
    pub ink: Color,
    /// Of what they are on.
    pub paper: Color,
    /// Of what is chosen.
    pub accent: Color,
}

impl Theme {
    /// Cream and gold on dark blue.
    pub const DUSK: Self = Self {
        ink: Color::new(244, 236, 214),
        paper: Color::new(26, 22, 42),
        accent: Color::new(255, 196, 84),
    };

    /// Draws a framed box for words.
    pub fn draw_panel(&self, canvas: &mut Canvas, rect: Rect) {
        let (Rect { min, max }, rim) = (rect, self.paper.mix(self.ink, 110));
        canvas.blend(rect, self.paper, 236);
        for inset in [Point::new(1, 0), Point::new(0, 1)] {
            let (across, down) = (Point::new(inset.y, inset.x), rect.extent());
            for start in [
                min + inset,
                min + inset + Point::new(across.x * (down.x - 1), across.y * (down.y - 1)),
            ] {
                canvas.line(
                    start,
                    start + Point::new(inset.x * (down.x - 3), inset.y * (down.y - 3)),
                    rim,
                );
            }
        }
        for (x, y) in [
            (min.x + 2, min.y + 2),
            (max.x - 3, min.y + 2),
            (min.x + 2, max.y - 3),
            (max.x - 3, max.y - 3),
        ] {
            canvas.plot(Point::new(x, y), self.accent);
        }
    }
}
