//! What a rig leaves unsaid and its pixels tell: knees, ankles, tips and laden arms.

use alloc::vec::Vec;

use super::affine::centre;
use super::claims::Claims;
use crate::art::pixels::Bounds;
use crate::art::{BoneRole, Limb, Part, Rig};
use crate::math::{Fx, Vec2};
use crate::sim::Cell;

/// A rig and its pixels, being completed together.
pub(super) struct Joints<'a> {
    pub(super) rig: &'a mut Rig,
    pub(super) claims: &'a mut Claims,
}

fn mean(cells: impl Iterator<Item = Cell> + Clone) -> Option<Vec2> {
    let count = Some(cells.clone().count() as i32).filter(|&count| count > 0)?;
    Some(cells.map(centre).fold(Vec2::ZERO, |sum, point| sum + point) / count)
}

impl Joints<'_> {
    /// Gives each leg a knee and an ankle if it has none, and each bone a tip.
    pub(super) fn complete(&mut self) {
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
        let parts = self.claims.by_part(self.rig.parts.len());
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

    fn first(&self, role: BoneRole) -> Option<usize> {
        self.rig.parts.iter().position(|part| part.role() == Some(role))
    }

    fn cells(&self, leader: usize) -> Vec<Cell> {
        let parts = self.claims.by_part(self.rig.parts.len()).into_iter().enumerate();
        parts
            .filter(|&(part, _)| self.rig.leader(part) == leader)
            .flat_map(|(_, cells)| cells)
            .collect()
    }

    /// Makes a new part of all that `leader` has from `row` down.
    fn split(&mut self, leader: usize, row: i32, role: BoneRole) -> Option<usize> {
        let (cells, upper, new) =
            (self.cells(leader), &self.rig.parts[leader], self.rig.parts.len());
        let Bounds { last, .. } = Bounds::of(cells.iter().copied())?;
        if new >= Rig::MAX_PARTS || Fx::int(row) <= upper.pivot.y || row > last.row {
            return None;
        }
        let joint = mean(cells.iter().copied().filter(|cell| cell.row == row - 1))?;
        let mut part = Part::new(role.name(), None, Vec2::new(joint.x, Fx::int(row)));
        (part.z, part.parent) = (upper.z, Some(upper.name.clone()));
        // What hung from the old part below the cut now hangs from the new one.
        let lower: Vec<usize> = (0..new)
            .filter(|&other| {
                self.rig.parent(self.rig.leader(other)) == Some(leader)
                    && self.rig.parts[other].pivot.y >= Fx::int(row)
            })
            .collect();
        lower.into_iter().for_each(|other| self.rig.parts[other].parent = Some(part.name.clone()));
        self.rig.parts.push(part);
        cells
            .into_iter()
            .filter(|cell| cell.row >= row)
            .for_each(|cell| self.claims.give(cell, new));
        Some(new)
    }
}

/// The middle of the pixels that are farthest from `pivot`.
fn far_end(pivot: Vec2, cells: &[Cell]) -> Option<Vec2> {
    let distance = |cell: Cell| (centre(cell) - pivot).length();
    let farthest = cells.iter().map(|&cell| distance(cell)).max()?;
    mean(cells.iter().copied().filter(|&cell| distance(cell) > farthest - Fx::ratio(3, 2)))
}
