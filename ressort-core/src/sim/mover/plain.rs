//! The short way to move a body that has only plain tiles around it.
//!
//! It must give exactly what the general way gives, and declines whenever it cannot be sure of that.
//! A property test holds the two together.

use core::ops::RangeInclusive;

use crate::math::{Aabb, Fx, Vec2};
use crate::sim::chart::Class;
use crate::sim::move_cache::MoveCache;
use crate::sim::narrow::Narrow;
use crate::sim::{
    Behaviours, Contacts, Entity, EntityId, EntityState, Side, Stance, TileMap, World,
};

/// How far around its way a body is affected by what is there: a pixel, in the bits of an [`Fx`].
pub(super) const MARGIN: i64 = 1 << 16;

/// A box, in the bits of an [`Fx`]. It is inside the map, so no sum overflows.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    pub(super) left: i64,
    pub(super) top: i64,
    pub(super) right: i64,
    pub(super) bottom: i64,
}

/// What a column of tiles is to a body that stands beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Floor,
    Gap,
    Wall,
    Unknown,
}

/// What the short way makes of a body.
pub(super) struct Moved {
    pub(super) centre: Vec2,
    pub(super) velocity: Vec2,
    pub(super) contacts: Contacts,
}

/// Whether only its velocity and gravity move it.
#[inline]
pub(super) fn is_unhindered<Role>(body: &Entity<Role>) -> bool {
    (body.stance == Stance::Free) & !body.on_path & (body.drift == Narrow::ZERO)
}

/// Moves a body along its `lane`, and returns whether its step kept to that.
#[inline]
pub(super) fn coast<Role>(body: &mut Entity<Role>, lane: RangeInclusive<Fx>) -> bool {
    let Vec2 { x: speed, y: rise } = body.velocity;
    // A sum that wraps is far from any lane.
    let to = body.centre.x.to_bits().wrapping_add(speed.to_bits());
    let is_in_lane = (lane.start().to_bits()..=lane.end().to_bits()).contains(&to);
    let keeps = (rise == Fx::ZERO) & is_unhindered(body)
        && (speed != Fx::ZERO || body.carrier.is_some())
        && is_in_lane;
    if keeps {
        (body.centre.x, body.contacts) = (body.centre.x.plus_small(speed), Contacts::FLOOR);
        body.face_ahead();
    }
    keeps
}

impl<Role: EntityState> World<Role> {
    #[inline]
    pub(super) fn move_plainly(&self, body: &Entity<Role>) -> Option<Moved> {
        if !is_unhindered(body) || !body.has(Behaviours::COLLIDER) || body.behaviours.carries() {
            return None;
        }
        let (across, mut down) = (body.velocity.x.to_bits(), body.velocity.y.to_bits());
        if body.has(Behaviours::GRAVITY) {
            let pull = Some(self.gravity.to_bits()).filter(|&pull| pull > 0)?;
            down = down.saturating_add(pull).min(self.max_fall.abs().to_bits().max(down));
        }
        let (map, chart) = (&self.map, self.map.chart());
        let ([x, y], [half_x, half_y]) = (body.centre.to_bits(), body.half().to_bits());
        let (shorter, longer) = (across.abs().min(down.abs()), across.abs().max(down.abs()));
        if longer > chart.tile || shorter > half_x.min(half_y) {
            return None;
        }
        let mut edges =
            Edges { left: x - half_x, top: y - half_y, right: x + half_x, bottom: y + half_y };
        let reach = Edges {
            left: edges.left + across.min(0) - MARGIN,
            top: edges.top + down.min(0) - MARGIN,
            right: edges.right + across.max(0) + MARGIN,
            bottom: edges.bottom + down.max(0) + MARGIN,
        };
        if !reach.is_on(map)
            || map.may_have(Class::UNEVEN) && reach.classes(map).intersects(Class::UNEVEN)
            || self.entities.has_carrier_in(reach.area())
        {
            return None;
        }

        let is_projectile = body.has(Behaviours::PROJECTILE);
        let floors = if is_projectile { Class::SOLID } else { Class::SOLID | Class::LEDGE };
        let (mut contacts, mut velocity) = (Contacts::empty(), [across, down]);
        if down < 0 && !edges.rise(map, -down) {
            (body.corner_correction == 0).then_some(())?;
            (contacts, velocity[1]) = (Contacts::CEILING, 0);
        }
        if across != 0 && !edges.go(map, across) {
            contacts |= Contacts::wall(if across < 0 { Side::Left } else { Side::Right });
            velocity[0] = 0;
        }
        let has_landed = velocity[1] >= 0 && edges.fall(map, down.max(0), floors);
        if is_projectile && (has_landed || !contacts.is_empty()) {
            return None;
        } else if has_landed {
            (contacts, velocity[1]) = (contacts | Contacts::FLOOR, 0);
        }
        Some(Moved {
            centre: Vec2::from_bits([edges.left + half_x, edges.top + half_y]),
            velocity: Vec2::from_bits(velocity),
            contacts,
        })
    }

    /// Where a body that has just moved the short way onto a floor can go along it.
    pub(super) fn lane(&self, id: EntityId) -> Option<RangeInclusive<Fx>> {
        let (body, map, chart) = (self.get(id)?, &self.map, self.map.chart());
        let ([x, y], [half_x, half_y]) = (body.centre.to_bits(), body.half().to_bits());
        let (top, bottom, reach) = (y - half_y, y + half_y, half_x + MARGIN);
        let column = |left: i64| {
            let across = left..left + chart.tile;
            let is_odd = || {
                map.within(across.clone(), top - MARGIN..bottom + MARGIN).intersects(Class::UNEVEN)
            };
            if left < 0 || across.end > chart.right || map.may_have(Class::UNEVEN) && is_odd() {
                Column::Unknown
            } else if map.within(across.clone(), top..bottom).contains(Class::SOLID) {
                Column::Wall
            } else if map.within(across, bottom..bottom + 1).intersects(Class::SOLID | Class::LEDGE)
            {
                Column::Floor
            } else {
                Column::Gap
            }
        };
        // How far the centre can go past the line where the floor ends.
        let past = |next: Column| match next {
            Column::Wall => -half_x,
            Column::Gap => (half_x - 1).min(chart.tile - reach),
            Column::Floor | Column::Unknown => -reach,
        };
        let (own, far) = (chart.line_at_or_before(x), MoveCache::LANE_REACH.to_bits());
        if column(own) != Column::Floor {
            return None;
        }
        // It looks only ahead, since a body seldom turns.
        let (mut from, mut to) = (x, x);
        if body.velocity.x < Fx::ZERO {
            let mut lines = (0..)
                .map(|passed| own - passed * chart.tile)
                .map(|line| (line, column(line - chart.tile)));
            let (line, next) =
                lines.find(|&(line, next)| next != Column::Floor || line <= x - far)?;
            from = (line - past(next)).max(x - far);
        } else {
            let mut lines =
                (1..).map(|passed| own + passed * chart.tile).map(|line| (line, column(line)));
            let (line, next) =
                lines.find(|&(line, next)| next != Column::Floor || line >= x + far)?;
            to = (line + past(next)).min(x + far);
        }
        let around = Edges {
            left: from - reach,
            top: top - MARGIN,
            right: to + reach,
            bottom: bottom + MARGIN,
        };
        (from < to && self.has_berth(around)).then(|| Fx::from_bits(from)..=Fx::from_bits(to))
    }

    /// Whether no carrier is near enough to an `area` to get there before it next closes lanes.
    #[inline]
    pub(super) fn has_berth(&self, area: Edges) -> bool {
        !self.entities.has_carrier_in(area.grown(MoveCache::BERTH.to_bits()).area())
    }
}

impl Edges {
    #[inline]
    pub(super) fn of<Role>(body: &Entity<Role>) -> Self {
        Self::around(body.bounds())
    }

    #[inline]
    pub(super) fn around(Aabb { min, max }: Aabb) -> Self {
        let ([left, top], [right, bottom]) = (min.to_bits(), max.to_bits());
        Self { left, top, right, bottom }
    }

    #[inline]
    pub(super) fn area(self) -> Aabb {
        Aabb {
            min: Vec2::from_bits([self.left, self.top]),
            max: Vec2::from_bits([self.right, self.bottom]),
        }
    }

    #[inline]
    pub(super) fn grown(self, by: i64) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    #[inline]
    pub(super) fn is_on(self, map: &TileMap) -> bool {
        (self.left >= 0)
            & (self.top >= 0)
            & (self.right <= map.chart().right)
            & (self.bottom <= map.chart().bottom)
    }

    /// All that it reaches into. It has to be on the map.
    #[inline]
    pub(super) fn classes(self, map: &TileMap) -> Class {
        map.within(self.left..self.right, self.top..self.bottom)
    }
}

/// No move is longer than a tile, so each crosses one line of the grid at most.
impl Edges {
    /// Returns whether it got all the way.
    #[inline]
    fn rise(&mut self, map: &TileMap, distance: i64) -> bool {
        let chart = map.chart();
        let line = chart.line_at_or_before(self.top);
        let is_stopped = self.top - distance < line
            && map.within(self.left..self.right, line - 1..line).contains(Class::SOLID);
        let risen = if is_stopped { self.top - line } else { distance };
        (self.top, self.bottom) = (self.top - risen, self.bottom - risen);
        !is_stopped
    }

    /// Returns whether it got all the way.
    #[inline]
    fn go(&mut self, map: &TileMap, by: i64) -> bool {
        let chart = map.chart();
        let (room, beyond) = if by < 0 {
            let line = chart.line_at_or_before(self.left);
            (line - self.left, line - 1)
        } else {
            let line = chart.line_at_or_before(self.right - 1) + chart.tile;
            (line - self.right, line)
        };
        let is_stopped = by.abs() > room.abs()
            && map.within(beyond..beyond + 1, self.top..self.bottom).contains(Class::SOLID);
        let gone = if is_stopped { room } else { by };
        (self.left, self.right) = (self.left + gone, self.right + gone);
        !is_stopped
    }

    /// Returns whether it ends up standing on one of `floors`.
    #[inline]
    fn fall(&mut self, map: &TileMap, distance: i64, floors: Class) -> bool {
        let chart = map.chart();
        let mut line = chart.line_at_or_before(self.bottom - 1) + chart.tile;
        let is_floor =
            |line: i64| map.within(self.left..self.right, line..line + 1).intersects(floors);
        let mut lands = self.bottom + distance >= line && is_floor(line);
        // A fall of a whole tile from one line ends on the next.
        if !lands && self.bottom + distance == line + chart.tile {
            line += chart.tile;
            lands = is_floor(line);
        }
        let fallen = if lands { line - self.bottom } else { distance };
        (self.top, self.bottom) = (self.top + fallen, self.bottom + fallen);
        lands
    }
}
