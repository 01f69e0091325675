//! Finding the joints of a limb along its own line, however it was drawn.

use alloc::vec::Vec;

use super::affine::centre;
use super::joints::{Joints, far_end, mean};
use crate::art::{BoneRole, Limb, Part, Rig};
use crate::fx;
use crate::math::{Angle, Fx, Vec2};
use crate::sim::Cell;

/// A part whose name has one of these trails behind, unless it says how far.
const LOOSE: [&str; 9] =
    ["braid", "cape", "cloak", "coat", "hair", "ponytail", "scarf", "skirt", "tail"];

/// How far `point` is from the line between two `ends`, squared.
fn off(point: Vec2, [from, to]: [Vec2; 2]) -> Fx {
    let (line, point) = (to - from, point - from);
    let away =
        point - line * (point.dot(line) / line.dot(line).max(Fx::EPSILON)).clamp(Fx::ZERO, Fx::ONE);
    away.dot(away)
}

/// Where a limb of these `cells` folds between its ends: half way, unless it was drawn bent.
fn fold(cells: &[Cell], [from, to]: [Vec2; 2]) -> Vec2 {
    let points = Vec::from_iter(cells.iter().step_by(cells.len() / 200 + 1).map(|&it| centre(it)));
    let misfit = |joint: Vec2| {
        points.iter().map(|&it| off(it, [from, joint]).min(off(it, [joint, to]))).sum::<Fx>()
    };
    let is_even = |joint: &Vec2| {
        let [upper, lower] = [from, to].map(|end| (*joint - end).length());
        upper * 3 > lower * 2
            && lower * 3 > upper * 2
            && upper + lower < (to - from).length() * fx!(1.7)
    };
    let middle = (from + to) / 2;
    let bent = points.iter().copied().filter(is_even).min_by_key(|&it| misfit(it));
    let is_slender = (to - from).dot(to - from) > Fx::int(cells.len() as i32);
    bent.filter(|&it| is_slender && misfit(it) < misfit(middle) * fx!(0.7)).unwrap_or(middle)
}

/// Where a leg of these `cells` widens into its foot.
fn ankle(cells: &[Cell], hip: Vec2) -> Option<Vec2> {
    let sole = cells.iter().map(|it| it.row + 1).max()?;
    let row = |row: i32| cells.iter().copied().filter(move |it| it.row == row);
    let length = sole - hip.y.round();
    let widening =
        |height: i32| row(sole - height).count() as i32 - row(sole - height - 1).count() as i32;
    let drawn = (1..=(length / 3).min(32))
        .rev()
        .filter(|&it| widening(it) >= 2)
        .max_by_key(|&it| widening(it));
    // A thin sole takes the instep with it, or it would turn as a bare line.
    let top = sole - drawn.unwrap_or(1).max((length + 3) / 7);
    Some(Vec2::new(mean(row(top - 1))?.x, Fx::int(top))).filter(|it| it.y > hip.y)
}

impl Joints<'_> {
    /// Gives each limb the joints that it lacks, the room to hang straight, and each loose part its lag.
    pub(super) fn find(&mut self) {
        for limb in Limb::BOTH {
            self.copy_near_joints(limb);
            self.joint_leg(limb);
            self.joint_arm(limb);
            self.loosen_leg(limb);
        }
        for leader in 0..self.rig.parts.len() {
            let part = &self.rig.parts[leader];
            let is_loose = part
                .name
                .text
                .to_lowercase()
                .split(|c: char| !c.is_alphabetic())
                .any(|word| LOOSE.contains(&word));
            if is_loose
                && part.role().is_none()
                && self.rig.leader(leader) == leader
                && self.rig.group(leader).all(|it| it.lag.is_none())
            {
                self.rig.parts[leader].lag = Some(fx!(0.1));
            }
        }
    }

    /// A far limb that is `like` the near one is jointed like it too.
    fn copy_near_joints(&mut self, limb: Limb) {
        let lowers: [fn(Limb) -> BoneRole; 3] = [BoneRole::Forearm, BoneRole::Shin, BoneRole::Foot];
        for lower in lowers.into_iter().filter(|_| limb == Limb::Back) {
            let [near, far] =
                Limb::BOTH.map(|it| lower(it).upper().and_then(|role| self.first(role)));
            let (Some(near), Some(far), Some(model), None) =
                (near, far, self.first(lower(Limb::Front)), self.first(lower(limb)))
            else {
                continue;
            };
            let (parts, is_like) =
                (&self.rig.parts, self.rig.group(far).any(|it| it.like.is_some()));
            if is_like && parts.len() < Rig::MAX_PARTS {
                let mut part = Part::new(
                    lower(limb).name(),
                    None,
                    parts[model].pivot + parts[far].pivot - parts[near].pivot,
                );
                (part.z, part.parent, part.like) =
                    (parts[far].z, Some(parts[far].name.clone()), Some(parts[model].name.clone()));
                self.rig.parts.push(part);
            }
        }
    }

    fn joint_leg(&mut self, limb: Limb) {
        let Some(thigh) = self.first(BoneRole::Leg(limb)) else { return };
        let (shin, foot, hip) = (
            self.first(BoneRole::Shin(limb)),
            self.first(BoneRole::Foot(limb)),
            self.rig.parts[thigh].pivot,
        );
        let mut cells = self.cells(thigh);
        cells.extend(shin.into_iter().flat_map(|it| self.cells(it)));
        let Some(ankle) = foot.map(|it| self.rig.parts[it].pivot).or(ankle(&cells, hip)) else {
            return;
        };
        let is_foot = |point: Vec2| point.y >= ankle.y;
        cells.retain(|&it| !is_foot(centre(it)));
        let shin = shin
            .or_else(|| self.fold(thigh, fold(&cells, [hip, ankle]), ankle, BoneRole::Shin(limb)));
        if let (Some(shin), None) = (shin, foot) {
            self.cut(shin, ankle, BoneRole::Foot(limb), is_foot);
        }
    }

    /// Only a slender arm that hangs is given an elbow.
    fn joint_arm(&mut self, limb: Limb) {
        let (Some(arm), None) =
            (self.first(BoneRole::Arm(limb)), self.first(BoneRole::Forearm(limb)))
        else {
            return;
        };
        let (cells, shoulder) = (self.cells(arm), self.rig.parts[arm].pivot);
        let wrist = self
            .first(BoneRole::Hand(limb))
            .map(|it| self.rig.parts[it].pivot)
            .or(far_end(shoulder, &cells));
        let is_plain = self.rig.group(arm).all(|it| {
            it.tip.is_none() && it.holds.is_none() && it.gain.is_none() && it.gaze.is_none()
        });
        let hangs = |&wrist: &Vec2| {
            let line = wrist - shoulder;
            line.y > line.x.abs()
                && line.length() >= fx!(6)
                && line.dot(line) >= Fx::int(cells.len() as i32) * fx!(2.2)
        };
        if let Some(wrist) = wrist.filter(hangs).filter(|_| is_plain) {
            self.fold(arm, fold(&cells, [shoulder, wrist]), wrist, BoneRole::Forearm(limb));
        }
    }

    /// Cuts the limb of `leader` across at `joint`, on its way to `end`.
    fn fold(&mut self, leader: usize, joint: Vec2, end: Vec2, role: BoneRole) -> Option<usize> {
        let along = (joint - self.rig.parts[leader].pivot).with_length(Fx::ONE)
            + (end - joint).with_length(Fx::ONE);
        self.cut(leader, joint, role, |point| {
            (point - joint).dot(along) > Fx::ZERO || point.y >= end.y.max(joint.y)
        })
    }

    /// A role's limits count from a leg that stands straight.
    fn loosen_leg(&mut self, limb: Limb) {
        let roles = [BoneRole::Leg(limb), BoneRole::Shin(limb), BoneRole::Foot(limb)];
        let [Some(thigh), Some(shin), Some(foot)] = roles.map(|it| self.first(it)) else { return };
        for (part, role, [from, to]) in
            [(thigh, roles[0], [thigh, shin]), (foot, roles[2], [shin, foot])]
        {
            let slant = Angle::QUARTER
                .to((self.rig.parts[to].pivot - self.rig.parts[from].pivot).angle())
                .to_degrees()
                .abs();
            let [least, most] = role.limits().map(Angle::to_degrees);
            if self.rig.group(part).all(|it| it.limit.is_none()) {
                let [least, most] =
                    [least - slant, most + slant].map(|it| it * self.rig.face.sign());
                self.rig.parts[part].limit = Some([least.min(most), least.max(most)]);
            }
        }
    }
}
