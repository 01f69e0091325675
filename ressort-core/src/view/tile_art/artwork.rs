//! A level's pictures and where they go: what an `.art` file holds.

use alloc::{format, string::String, vec, vec::Vec};

use crate::art::{Color, Ink, Sprite};
use crate::math::{Fx, Point, Size, Vec2};
use crate::sim::Grid;
use crate::view::Rect;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// How a level looks. Places are in its own pixels, from the top left of the scene's map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Artwork {
    /// The size of one of the scene's cells. The art is scaled if the scene's tile is another.
    pub cell: Size,
    /// What a picture of the whole level shows, if that is not just the map.
    pub area: Option<Rect>,
    /// What is behind all the layers, if that is not left to the game.
    pub background: Option<Color>,
    /// What the layers draw.
    pub pictures: Vec<Picture>,
    /// The farthest first.
    pub layers: Vec<ArtLayer>,
}

/// A tile or a larger picture, in any colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// What a file calls it.
    pub name: String,
    /// At least one, all of one size.
    pub frames: Vec<Grid<Rgba>>,
    /// How long each shows, in milliseconds. A still picture has none.
    pub millis: Vec<u32>,
}

bitflags::bitflags! {
    /// The eight ways that a picture can lie. It is flipped about its diagonal first.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Flip: u8 {
        /// Left and right change places.
        const HORIZONTAL = 1;
        /// Top and bottom do.
        const VERTICAL = 1 << 1;
        /// Rows and columns do.
        const DIAGONAL = 1 << 2;
    }

    /// Some of the eight cells around one. North is up.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Around: u8 {
        /// Above.
        const N = 1;
        /// To the right.
        const E = 1 << 1;
        /// Below.
        const S = 1 << 2;
        /// To the left.
        const W = 1 << 3;
        /// Above, to the right.
        const NE = 1 << 4;
        /// Below, to the right.
        const SE = 1 << 5;
        /// Below, to the left.
        const SW = 1 << 6;
        /// Above, to the left.
        const NW = 1 << 7;
    }
}

/// One picture in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// Its position in [`Artwork::pictures`].
    pub picture: u32,
    /// How it lies.
    pub flip: Flip,
    /// Its bottom left corner, as x and y. Large tiles stand on their row, and reach up from it.
    pub at: [i32; 2],
}

/// What to draw in each cell that has a symbol and the right neighbours. A neighbour is alike if it has that symbol too, or is
/// outside the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileRule {
    /// The cell's symbol.
    pub symbol: char,
    /// Other symbols that count as alike.
    pub like: String,
    /// The neighbours that have to be alike.
    pub with: Around,
    /// Those that must not be.
    pub without: Around,
    /// Each cell gets one of these, by its place. They are placed from its bottom left corner.
    pub choices: Vec<Mark>,
}

/// Pictures that move and are coloured together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArtLayer {
    /// What the editor calls it.
    pub name: String,
    /// It is drawn over the entities.
    pub is_in_front: bool,
    /// It is not drawn.
    pub is_hidden: bool,
    /// From 0 to 1.
    pub opacity: Fx,
    /// Multiplies its colours and its opacity.
    pub tint: Rgba,
    /// How far it moves when the world moves by 1.
    pub parallax: Vec2,
    /// With this in the middle of the view, the parallax leaves it where it is drawn.
    pub anchor: Vec2,
    /// Its size in a game, where 1 is as drawn.
    pub scale: Fx,
    /// After how many pixels it comes again, across and down. 0 is never.
    pub repeat: [u16; 2],
    /// In the order that they are drawn.
    pub marks: Vec<Mark>,
    /// Each that fits is drawn, in order. In a layer with marks they are only for the cells that have changed in play, where they
    /// take the place of the marks.
    pub rules: Vec<TileRule>,
}

impl Artwork {
    /// No pictures yet, for cells of this size.
    pub const fn new(cell: Size) -> Self {
        Self { cell, area: None, background: None, pictures: Vec::new(), layers: Vec::new() }
    }

    /// Adds the pictures for the edges of a ground, and returns the rules that choose among them for each quarter of a cell.
    ///
    /// `block` is two cells wide and three high. Its lower four are an island. Its top right has an inner corner in each quarter.
    pub fn edges(&mut self, symbol: char, like: &str, block: &Picture) -> Vec<TileRule> {
        let (cell, mut rules) = (self.cell.corner(), Vec::new());
        for (right, lower) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let (across, down) = ([Around::W, Around::E][right], [Around::N, Around::S][lower]);
            let corner = [[Around::NW, Around::NE], [Around::SW, Around::SE]][lower][right];
            let (right, lower) = (right as i32, lower as i32);
            let half = |side: i32, is_second: i32| (side + is_second) / 2;
            let own = Point::new(right * (cell.x / 2), lower * (cell.y / 2));
            let size = Size::new(half(cell.x, right) as u16, half(cell.y, lower) as u16);
            // A quarter comes from the same quarter of one of the block's cells.
            let sources = [
                (Around::empty(), across | down, (right, 1 + lower)),
                (across, down, (1 - right, 1 + lower)),
                (down, across, (right, 2 - lower)),
                (across | down, corner, (1, 0)),
                (across | down | corner, Around::empty(), (1 - right, 2 - lower)),
            ];
            for (with, without, (column, row)) in sources {
                let from = Point::new(column * cell.x, row * cell.y) + own;
                let (picture, at) =
                    (self.pictures.len() as u32, [own.x, own.y + size.corner().y - cell.y]);
                self.pictures.push(Picture {
                    name: format!("{}.{picture}", block.name),
                    ..block.cut(from, size)
                });
                let choices = vec![Mark { picture, flip: Flip::empty(), at }];
                rules.push(TileRule { symbol, like: like.into(), with, without, choices });
            }
        }
        rules
    }
}

impl Picture {
    /// The size of each frame.
    pub fn size(&self) -> Size {
        self.frames.first().map(Grid::size).unwrap_or_default()
    }

    /// A part of each frame. What is outside is clear.
    #[must_use]
    pub fn cut(&self, from: Point, size: Size) -> Self {
        let part = |frame: &Grid<Rgba>| {
            Grid::from_fn(size, |it| {
                frame.get(it.offset(from.x, from.y)).copied().unwrap_or_default()
            })
        };
        Self {
            name: self.name.clone(),
            frames: self.frames.iter().map(part).collect(),
            millis: self.millis.clone(),
        }
    }
}

impl From<&Sprite> for Picture {
    fn from(sprite: &Sprite) -> Self {
        let color =
            |ink: &Ink| sprite.palette().get(*ink).map_or([0; 4], |it| [it.r, it.g, it.b, u8::MAX]);
        let frames = sprite.frames().iter().map(|it| it.map(color)).collect();
        Self { name: sprite.name.clone(), frames, millis: sprite.timing().durations.clone() }
    }
}

impl Flip {
    /// What a picture of this `size` measures when it lies so.
    pub fn size_of(self, size: Size) -> Size {
        if self.contains(Self::DIAGONAL) { Size::new(size.height, size.width) } else { size }
    }

    /// `pixels`, lying so.
    pub fn apply<T: Copy + Default>(self, pixels: &Grid<T>) -> Grid<T> {
        let size = self.size_of(pixels.size());
        Grid::from_fn(size, |mut at| {
            if self.contains(Self::HORIZONTAL) {
                at.column = size.corner().x - 1 - at.column;
            }
            if self.contains(Self::VERTICAL) {
                at.row = size.corner().y - 1 - at.row;
            }
            if self.contains(Self::DIAGONAL) {
                (at.column, at.row) = (at.row, at.column);
            }
            pixels.get(at).copied().unwrap_or_default()
        })
    }
}

impl Around {
    /// Those for which `is_alike` holds. It is given the columns and the rows to each.
    pub fn of(is_alike: impl Fn(i32, i32) -> bool) -> Self {
        let steps = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        Self::all()
            .iter()
            .zip(steps)
            .filter(|(_, (x, y))| is_alike(*x, *y))
            .map(|it| it.0)
            .collect()
    }
}

impl ArtLayer {
    /// An empty one that is behind the entities, and moves with them.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            is_in_front: false,
            is_hidden: false,
            opacity: Fx::ONE,
            tint: [u8::MAX; 4],
            parallax: Vec2::int(1, 1),
            anchor: Vec2::ZERO,
            scale: Fx::ONE,
            repeat: [0; 2],
            marks: Vec::new(),
            rules: Vec::new(),
        }
    }
}
