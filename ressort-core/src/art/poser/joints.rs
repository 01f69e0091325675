//! What a rig leaves unsaid and its pixels tell: knees, ankles, tips and laden arms.

use alloc::vec::Vec;

use super::affine::centre;
use super::sheet::Sheet;
use crate::art::{BoneRole, Limb, Part, Rig};
use crate::math::{Fx, Vec2};
use crate::sim::Cell;

/// A rig and its pixels, being completed together.
pub(super) struct Joints<'a> {
    pub(super) rig: &'a mut Rig,
    pub(super) sheets: &'a mut [Sheet],
}

pub(super) fn mean(cells: impl Iterator<Item = Cell> + Clone) -> Option<Vec2> {
    let count = Some(cells.clone().count() as i32).filter(|&count| count > 0)?;
    Some(cells.map(centre).fold(Vec2::ZERO, |sum, point| sum + point) / count)
}

impl Joints<'_> {
    /// The first poser's way to give each leg a knee and an ankle: by rows, as if it stood straight.
    pub(super) fn cut_by_rows(&mut self) {
        for limb in Limb::BOTH {
            let Some(thigh) = self.first(BoneRole::Leg(limb)) else { continue };
            let lowest = [BoneRole::Leg(limb), BoneRole::Shin(limb), BoneRole::Foot(limb)]
                .into_iter()
                .filter_map(|role| self.first(role));
            let sole = lowest
                .flat_map(|leader| self.cells(leader))
                .map(|cell| cell.row + 1)
                .max()
                .unwrap_or(0);
            let hip = self.rig.parts[thigh].pivot.y.round();
            let foot = self.first(BoneRole::Foot(limb));
            let ankle = foot.map_or(sole - ((sole - hip + 3) / 7).max(1), |foot| {
                self.rig.parts[foot].pivot.y.round()
            });
            let shin = self
                .first(BoneRole::Shin(limb))
                .or_else(|| self.split(thigh, (hip + ankle + 1) / 2, BoneRole::Shin(limb)));
            if let (Some(shin), None) = (shin, foot) {
                self.split(shin, ankle, BoneRole::Foot(limb));
            }
        }
    }

    /// Gives each bone a tip, and calms the arms that carry something.
    pub(super) fn finish(&mut self) {
        let parts = Sheet::by_part(self.sheets, self.rig.parts.len());
        for leader in
            (0..parts.len()).filter(|&part| self.rig.leader(part) == part).collect::<Vec<_>>()
        {
            let own = &self.rig.parts[leader];
            let leads_on = |other: &Part| {
                core::iter::successors(other.role().and_then(BoneRole::upper), |role| role.upper())
                    .any(|upper| Some(upper) == own.role())
            };
            if self.rig.group(leader).all(|part| part.tip.is_none())
                && !self.rig.parts.iter().any(leads_on)
            {
                let model = self
                    .rig
                    .group(leader)
                    .find_map(|part| self.rig.find(part.like.as_ref()?).ok())
                    .unwrap_or(leader);
                let cells: Vec<Cell> = (0..parts.len())
                    .filter(|&part| self.rig.leader(part) == model)
                    .flat_map(|part| parts[part].iter().copied())
                    .collect();
                let from = self.rig.parts[model].pivot;
                self.rig.parts[leader].tip =
                    far_end(from, &cells).map(|tip| tip - from + own.pivot);
            }
        }
        Limb::BOTH.into_iter().for_each(|limb| self.calm_if_laden(limb));
    }

    /// An arm whose far end is more ahead of its shoulder than below it is carrying something.
    fn calm_if_laden(&mut self, limb: Limb) {
        let Some(arm) = self
            .first(BoneRole::Arm(limb))
            .filter(|&arm| self.rig.group(arm).all(|part| part.gain.is_none()))
        else {
            return;
        };
        let last = [BoneRole::Hand(limb), BoneRole::Forearm(limb)]
            .into_iter()
            .find_map(|role| self.first(role))
            .unwrap_or(arm);
        let reach = self
            .rig
            .group(last)
            .find_map(|part| part.tip)
            .map(|tip| tip - self.rig.parts[arm].pivot);
        self.rig.parts[arm].gain = reach
            .filter(|reach| reach.x * self.rig.face.sign() > reach.y.max(Fx::ZERO) * 3 / 2)
            .map(|_| Fx::ratio(3, 10));
    }

    pub(super) fn first(&self, role: BoneRole) -> Option<usize> {
        self.rig.parts.iter().position(|part| part.role() == Some(role))
    }

    pub(super) fn cells(&self, leader: usize) -> Vec<Cell> {
        let parts = Sheet::by_part(self.sheets, self.rig.parts.len()).into_iter().enumerate();
        parts
            .filter(|&(part, _)| self.rig.leader(part) == leader)
            .flat_map(|(_, cells)| cells)
            .collect()
    }

    /// Makes a new part of all that `leader` has from `row` down.
    fn split(&mut self, leader: usize, row: i32, role: BoneRole) -> Option<usize> {
        let (cells, line) = (self.cells(leader), Fx::int(row));
        let joint = mean(cells.iter().copied().filter(|cell| cell.row == row - 1))
            .filter(|_| line > self.rig.parts[leader].pivot.y)?;
        self.cut(leader, Vec2::new(joint.x, line), role, |point| point.y >= line)
    }

    /// Makes a new part about `joint`, of all that `leader` has where `is_lower`.
    pub(super) fn cut(
        &mut self,
        leader: usize,
        joint: Vec2,
        role: BoneRole,
        is_lower: impl Fn(Vec2) -> bool,
    ) -> Option<usize> {
        let (upper, new) = (&self.rig.parts[leader], self.rig.parts.len());
        if new >= Rig::MAX_PARTS || !self.cells(leader).into_iter().map(centre).any(&is_lower) {
            return None;
        }
        let mut part = Part::new(role.name(), None, joint);
        (part.z, part.parent) = (upper.z, Some(upper.name.clone()));
        // What hung from the old part below the cut now hangs from the new one.
        let hangs = |&other: &usize| {
            self.rig.parent(self.rig.leader(other)) == Some(leader)
                && is_lower(self.rig.parts[other].pivot)
        };
        for other in Vec::from_iter((0..new).filter(hangs)) {
            self.rig.parts[other].parent = Some(part.name.clone());
        }
        for Sheet { claims, corner, .. } in &mut *self.sheets {
            let own = claims
                .by_part(new)
                .into_iter()
                .enumerate()
                .filter(|it| self.rig.leader(it.0) == leader)
                .flat_map(|it| it.1);
            for cell in own.filter(|it| is_lower(centre(it.offset(corner.x, corner.y)))) {
                claims.give(cell, new);
            }
        }
        self.rig.parts.push(part);
        Some(new)
    }
}

/// The middle of the pixels that are farthest from `pivot`.
pub(super) fn far_end(pivot: Vec2, cells: &[Cell]) -> Option<Vec2> {
    let distance = |cell: Cell| (centre(cell) - pivot).length();
    let farthest = cells.iter().map(|&cell| distance(cell)).max()?;
    mean(cells.iter().copied().filter(|&cell| distance(cell) > farthest - Fx::ratio(3, 2)))
}
