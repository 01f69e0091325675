//! What a tile is and does.

use core::ops::RangeInclusive;

use crate::math::{Fx, Vec2, flags_state};
use crate::{fx, state};

bitflags::bitflags! {
    /// What sort of tile this is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TileFlags: u32 {
        /// Blocks on every side.
        const SOLID = 1;
        /// Can be stood on, jumped up through and dropped through.
        const LEDGE = 1 << 1;
        /// Can be climbed.
        const LADDER = 1 << 2;
        /// Sets [`Contacts::HAZARD`](super::Contacts::HAZARD) on what touches it.
        const HAZARD = 1 << 3;
        /// Sets [`Contacts::WATER`](super::Contacts::WATER), which a body can jump from.
        const WATER = 1 << 4;
        /// A floor that cannot be jumped from, nor walked along against its push.
        const SLIDE = 1 << 5;
        /// Is only drawn.
        const BACKDROP = 1 << 6;
    }
}

flags_state!(TileFlags);

impl TileFlags {
    /// Tiles that have a floor.
    pub const GROUND: Self = Self::SOLID.union(Self::LEDGE);
}

state! {
    /// The width and height of a map's tiles, in pixels.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct TileSize(u16);

    /// A tile's top surface: a line, given by its height in pixels above the tile's bottom edge at
    /// either side.
    ///
    /// The line may leave the tile. Where it is below, the tile is empty, and where it is above,
    /// the tile is full. That is how a slope crosses from one row to the next.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Floor {
        /// The height at the left edge.
        pub left: Fx,
        /// The height at the right edge.
        pub right: Fx,
    }

    /// One kind of tile. Speeds are in pixels a second, as a scene gives them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Tile {
        /// What sort of tile it is.
        pub flags: TileFlags,
        /// The top of a solid or a ledge. `None` is the tile's top edge.
        pub floor: Option<Floor>,
        /// Shifts the bodies that stand on this floor, or that are in this open tile. It leaves
        /// their speed alone.
        pub push: Vec2,
        /// The speed that `drag` pulls the bodies in this tile toward.
        pub flow: Vec2,
        /// The share of the difference from `flow` that a body loses in each step, from 0 to 1.
        pub drag: Fx,
        /// Scales gravity for the bodies in this tile. Below 0, they float up.
        pub weight: Fx,
        /// Scales the speed of [`World::walk`](super::World::walk) on or in this tile.
        pub pace: Fx,
        /// Scales the acceleration of [`World::walk`](super::World::walk) on this floor. Ice is
        /// about 0.05.
        pub grip: Fx,
    }
}

impl TileSize {
    /// The sizes that a tile can have.
    pub const RANGE: RangeInclusive<u16> = 4..=256;

    /// A size of `pixels`, if that is in [`TileSize::RANGE`].
    pub fn new(pixels: u16) -> Option<Self> {
        Self::RANGE.contains(&pixels).then_some(Self(pixels))
    }

    /// The size as a whole number.
    #[inline]
    pub const fn pixels(self) -> i32 {
        self.0 as i32
    }

    /// The size as a length in the world.
    #[inline]
    pub const fn length(self) -> Fx {
        Fx::int(self.pixels())
    }
}

impl Default for TileSize {
    /// 32 pixels.
    fn default() -> Self {
        Self(32)
    }
}

impl Floor {
    /// The heights that either end can have, in pixels.
    pub const HEIGHT: RangeInclusive<Fx> = fx!(-2048)..=fx!(2048);
}

impl Tile {
    /// Nothing at all.
    pub const EMPTY: Self = Self::new(TileFlags::empty());

    /// A plain tile with these flags. Water also gets its usual drag, weight and pace.
    pub const fn new(flags: TileFlags) -> Self {
        let (drag, weight, pace) = if flags.contains(TileFlags::WATER) {
            (fx!(0.0625), fx!(0.5), fx!(0.625))
        } else {
            (Fx::ZERO, Fx::ONE, Fx::ONE)
        };
        let (push, flow) = (Vec2::ZERO, Vec2::ZERO);
        Self { flags, floor: None, push, flow, drag, weight, pace, grip: Fx::ONE }
    }

    /// The symbols that every scene has, unless its legend says otherwise.
    pub const SYMBOLS: &'static [char] =
        &['.', ',', '#', '=', 'H', 'T', '/', '\\', '^', '<', '>', '~'];

    /// The tile that one of [`Tile::SYMBOLS`] stands for.
    pub fn standard(symbol: char, size: TileSize) -> Option<Self> {
        const CONVEYOR_SPEED: i32 = 60;
        let solid = Self::new(TileFlags::SOLID);
        let slope = |left, right| Self { floor: Some(Floor { left, right }), ..solid };
        Some(match symbol {
            '.' => Self::EMPTY,
            ',' => Self::new(TileFlags::BACKDROP),
            '#' => solid,
            '=' => Self::new(TileFlags::LEDGE),
            'H' => Self::new(TileFlags::LADDER),
            'T' => Self::new(TileFlags::LADDER | TileFlags::LEDGE),
            '/' => slope(Fx::ZERO, size.length()),
            '\\' => slope(size.length(), Fx::ZERO),
            '^' => Self::new(TileFlags::HAZARD),
            '<' => Self { push: Vec2::int(-CONVEYOR_SPEED, 0), ..solid },
            '>' => Self { push: Vec2::int(CONVEYOR_SPEED, 0), ..solid },
            '~' => Self::new(TileFlags::WATER),
            _ => return None,
        })
    }

    /// Whether it has any of `flags`.
    #[inline]
    pub const fn has_any(&self, flags: TileFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// This tile, seen in a mirror that stands upright.
    #[must_use]
    pub fn mirrored(self) -> Self {
        let flip = |speed: Vec2| Vec2::new(-speed.x, speed.y);
        let floor = self.floor.map(|floor| Floor { left: floor.right, right: floor.left });
        Self { floor, push: flip(self.push), flow: flip(self.flow), ..self }
    }
}
