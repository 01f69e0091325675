//! The ways from one room to another.

use super::{Scene, Word};
use crate::math::{Aabb, Fx, Vec2};
use crate::{Origin, state};

state! {
    /// A door of a room, or an edge that it shares with another.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Passage {
        /// Where it is.
        pub opening: Opening,
        /// The room that it leads to. A door with none is only a place to arrive at.
        pub to: Option<Word>,
        /// Where it was declared.
        pub origin: Origin,
        /// The first version of the game's rules that has it, unless all do.
        pub since: Option<u16> [unless is_none],
    }

    /// Where a [`Passage`] is, in cells.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Opening {
        /// Some cells of the room.
        Door {
            /// What the game and other doors call it.
            name: Word,
            /// Its top left cell.
            at: Vec2,
            /// How many columns and rows it takes.
            size: Vec2,
            /// The door of the other room that it comes out at.
            arrives: Word,
        },
        /// A side of the map.
        Edge {
            /// Which.
            border: Border,
            /// The first and the last row or column that are shared, unless all are.
            span: Option<[Fx; 2]>,
            /// The row or column of this room that the other's first one lies beside.
            shift: Fx,
        },
    }

    /// One of the four sides of a map.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum Border { Left, Right, Top, Bottom }
}

impl Border {
    /// One pixel, out of the map.
    pub fn outward(self) -> Vec2 {
        match self {
            Self::Left => Vec2::int(-1, 0),
            Self::Right => Vec2::int(1, 0),
            Self::Top => Vec2::int(0, -1),
            Self::Bottom => Vec2::int(0, 1),
        }
    }

    /// How a scene spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Top => "top",
            Self::Bottom => "bottom",
        }
    }

    /// The part of `point` that runs along this side.
    pub(crate) fn along(self, point: Vec2) -> Fx {
        if matches!(self, Self::Left | Self::Right) { point.y } else { point.x }
    }
}

impl Passage {
    /// A passage that every version of the rules has.
    pub const fn new(opening: Opening, to: Option<Word>, origin: Origin) -> Self {
        Self { opening, to, origin, since: None }
    }

    /// A door's name, or else its edge's: `left`, `right`, `top` or `bottom`.
    pub fn name(&self) -> &str {
        match &self.opening {
            Opening::Door { name, .. } => &name.text,
            Opening::Edge { border, .. } => border.name(),
        }
    }

    /// The side of the map that it is on, unless it is a door.
    pub fn border(&self) -> Option<Border> {
        match self.opening {
            Opening::Door { .. } => None,
            Opening::Edge { border, .. } => Some(border),
        }
    }

    /// The pixels of `scene` that it covers. Those of an edge are the last row or column before it.
    pub fn area(&self, scene: &Scene) -> Aabb {
        let end = Vec2::from(scene.tiles.size().corner());
        let (at, size) = match self.opening {
            Opening::Door { at, size, .. } => (at, size),
            Opening::Edge { border, span, .. } => {
                let [first, last] = span.unwrap_or([Fx::ZERO, border.along(end) - Fx::ONE]);
                let length = last - first + Fx::ONE;
                let (upright, level) = (Vec2::new(Fx::ONE, length), Vec2::new(length, Fx::ONE));
                match border {
                    Border::Left => (Vec2::down(first), upright),
                    Border::Right => (Vec2::new(end.x - Fx::ONE, first), upright),
                    Border::Top => (Vec2::across(first), level),
                    Border::Bottom => (Vec2::new(first, end.y - Fx::ONE), level),
                }
            }
        };
        Aabb { min: at * scene.tile.pixels(), max: (at + size) * scene.tile.pixels() }
    }

    /// Whether it is a shared stretch of `border` that has `point` beside it.
    pub(crate) fn shares(&self, scene: &Scene, border: Border, point: Vec2) -> bool {
        let Opening::Edge { border: own, span, .. } = self.opening else { return false };
        let cell = border.along(point) / scene.tile.pixels();
        own == border && span.is_none_or(|[first, last]| first <= cell && cell < last + Fx::ONE)
    }
}

impl Scene {
    /// The door with this name.
    pub(crate) fn door(&self, name: &str) -> Option<&Passage> {
        self.doors().find(|it| it.name() == name)
    }

    pub(crate) fn doors(&self) -> impl Iterator<Item = &Passage> {
        self.passages.iter().filter(|it| it.border().is_none())
    }
}
