//! Ladders, and dropping through ledges.

use super::sweep::{Slopes, Style};
use super::travel::{Cause, Effort};
use crate::math::{Aabb, Fx, Vec2};
use crate::sim::narrow::Narrow;
use crate::sim::{Behaviours, Cell, Entity, EntityId, EntityState, Stance, TileFlags, World};

/// A pixel down: enough to be past a ledge's top, or into the ladder under it.
const DIP: Vec2 = Vec2::int(0, 1);

impl<Role: EntityState> World<Role> {
    /// Climbs at `speed` pixels a step, negative for up, and returns whether the body is on a ladder
    /// or a rope. Call it in each step while it is, with 0 to hold still.
    ///
    /// A free body gets on if any part of its box is on a ladder, or if it goes down from a ladder's
    /// top and its whole box fits. It is drawn to the ladder's middle as it climbs, and gets off by
    /// itself onto the top, onto the floor, or where the ladder ends.
    pub fn climb(&mut self, id: EntityId, speed: Fx) -> bool {
        let Some(&body) = self.get(id) else { return false };
        match body.stance {
            Stance::Hanging => return self.climb_rope(id, speed),
            Stance::Free if !self.can_mount(&body, speed) => return false,
            Stance::Free | Stance::Climbing => {}
        }
        if let Some(body) = self.get_mut(id) {
            (body.stance, body.velocity, body.drift) =
                (Stance::Climbing, Vec2::down(speed), Narrow::ZERO);
        }
        true
    }

    /// Drops a body through the ledge that it stands on, and returns whether it went. It stays up if
    /// any part of it is on something solid.
    pub fn drop_through(&mut self, id: EntityId) -> bool {
        let Some(&body) = self.get(id).filter(|body| body.grounded()) else { return false };
        if self.is_solid(body.bounds().swept(DIP), Some(id)) {
            return false;
        }
        self.let_go(id);
        self.travel(id, DIP, Effort { cause: Cause::Nudged, depth: 0 });
        self.sense(id);
        self.get(id).is_some_and(|moved| moved.centre != body.centre)
    }

    fn can_mount(&mut self, body: &Entity<Role>, speed: Fx) -> bool {
        let area = body.bounds();
        if speed == Fx::ZERO || !body.has(Behaviours::COLLIDER) {
            return false;
        } else if speed < Fx::ZERO || !body.grounded() {
            return self.ladder_offset(area).is_some();
        }
        let Some(offset) = self.ladder_under(area) else { return false };
        let style = Style { slopes: Slopes::Stop, corner: Fx::ZERO };
        let (aside, _) = self.try_stride(body, Vec2::across(offset), style, Effort::OWN, |_| false);
        !self.is_solid(area.shifted(aside + DIP), Some(body.id))
    }

    /// How far sideways it is to the middle of the nearest ladder that `area` is on. With one as
    /// near on each side it is 0, so that left mirrors right.
    fn ladder_offset(&self, area: Aabb) -> Option<Fx> {
        let offsets = || {
            let rungs =
                self.map.cells(area).filter(|&cell| self.map.tile(cell).has_any(TileFlags::LADDER));
            rungs.map(|cell| self.map.cell_bounds(cell).centre().x - area.centre().x)
        };
        let nearest = offsets().min_by_key(|offset| offset.abs())?;
        Some(if offsets().any(|offset| offset == -nearest) { Fx::ZERO } else { nearest })
    }

    /// How far aside the middle is of a ladder that goes on below the feet.
    fn ladder_under(&self, area: Aabb) -> Option<Fx> {
        self.ladder_in_row(area, self.map.cell_at(area.max).row)
    }

    pub(super) fn ladder_in_row(&self, area: Aabb, row: i32) -> Option<Fx> {
        let band = self.map.cell_bounds(Cell::new(0, row));
        let corner = |x, y| Vec2::new(x, y);
        self.ladder_offset(Aabb {
            min: corner(area.min.x, band.min.y),
            max: corner(area.max.x, band.max.y),
        })
    }

    /// The ladder that a climbing body is on, or is about to go down.
    pub(crate) fn ladder_at(&self, body: &Entity<Role>) -> Option<Fx> {
        self.ladder_offset(body.bounds().swept(DIP))
    }

    /// The shift that draws a climber to the ladder's middle and keeps it below the top.
    pub(super) fn climb_shift(&self, body: &mut Entity<Role>) -> Vec2 {
        let (area, speed) = (body.bounds(), body.velocity.y);
        let offset = self.ladder_at(body).unwrap_or_default();
        let mut shift = Vec2::across(offset.within(speed * 2));
        if speed < Fx::ZERO {
            // Only unbroken rungs count, however far one step reaches.
            let on = |row: &i32| self.ladder_in_row(area, *row).is_some();
            let rows = || self.map.span(area.swept(Vec2::down(speed))).1.rev();
            if let Some(top) = rows().skip_while(|row| !on(row)).take_while(on).last() {
                let (columns, _) = self.map.span(area);
                let landing = columns
                    .into_iter()
                    .any(|column| self.map.tile(Cell::new(column, top)).has_any(TileFlags::LEDGE));
                let rim = self.map.cell_bounds(Cell::new(0, top)).min.y;
                let highest = if landing { rim } else { rim + DIP.y };
                shift.y = ((highest - area.max.y).min(Fx::ZERO) - speed).max(Fx::ZERO);
            }
        }
        shift
    }

    /// Takes a climber off the ladder if the move at `speed` has brought it to an end.
    pub(super) fn finish_climb(&mut self, id: EntityId, speed: Fx) {
        let Some(body) = self.get(id) else { return };
        let area = body.bounds();
        let going_down = speed > Fx::ZERO;
        let ladder_goes_on = going_down && self.ladder_under(area).is_some();
        let off_the_end = self.ladder_offset(area).is_none();
        if !ladder_goes_on && (off_the_end || going_down && body.grounded()) {
            if let Some(body) = self.get_mut(id) {
                (body.stance, body.velocity.y) = (Stance::Free, body.velocity.y.max(Fx::ZERO));
            }
            self.sense(id);
        }
    }
}
