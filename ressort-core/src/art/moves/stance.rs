//! Bringing a figure out of the stance that it was drawn in, so that it can go somewhere.

use super::legs::{Footing, Leg};
use super::posing::Posing;
use crate::art::{BoneId, BoneRole, Limb, Pose, Poser};
use crate::fx;
use crate::math::{Angle, Fx, Vec2};

/// The most that a leg is lengthened to match the other.
const MOST_STRETCH: Fx = fx!(1.5);
/// How much of a drawn crouch is given up. The rest is the figure's character.
const UNBENDING: Fx = fx!(0.25);

/// A table holds a scale in whole percents.
fn in_percent(share: Fx) -> Fx {
    Fx::ratio((share * 100).round(), 100)
}

impl Leg {
    /// How much higher than it was drawn its hip could be, if it were this long and stood upright.
    fn slack(&self, length: Fx) -> Fx {
        length + self.sole - self.ankle.y - (self.ground - self.hip.y)
    }
}

impl Posing<'_> {
    /// Turns both feet forward, makes the legs of one length, and stands the body on them.
    pub(super) fn stand_up(&mut self) {
        if self.puppet.poser() == Poser::V1 {
            return;
        }
        let most = self.legs.iter().map(|leg| leg.slack(leg.span)).max().unwrap_or_default();
        let easy = self
            .legs
            .iter()
            .map(|leg| leg.slack((leg.ankle - leg.hip).length().lerp(leg.span, UNBENDING)))
            .max();
        for leg in &mut self.legs {
            if (leg.ankle.x - leg.heel.x) - (leg.toe.x - leg.ankle.x) > fx!(1.5) {
                self.pose[leg.foot].scale.x = -Fx::ONE;
                leg.turn_round();
            }
            let short = most - leg.slack(leg.span);
            if short > Fx::ONE && !self.puppet.is_stubby() {
                let stretch =
                    in_percent((Fx::ONE + short / leg.span.max(Fx::ONE)).min(MOST_STRETCH));
                let line = leg.ankle - leg.hip;
                let scale =
                    Vec2::new(if line.x.abs() * 3 > line.y { stretch } else { Fx::ONE }, stretch);
                self.pose[leg.thigh].scale = scale;
                self.pose[leg.foot].scale =
                    self.pose[leg.foot].scale.zip(scale, |own, above| in_percent(own / above));
                leg.span *= stretch - fx!(0.02);
            }
        }
        let reach = self
            .legs
            .iter()
            .map(|leg| leg.slack(leg.span))
            .min()
            .filter(|_| !self.puppet.is_stubby());
        let rise = Fx::int((reach.min(easy).unwrap_or_default() + fx!(0.3)).floor());
        self.pose[BoneId::ROOT].offset.y -= rise;
        self.leg_length = (self.leg_length + rise).max(Fx::ONE);
    }

    /// Where the ankle of a stubby leg is, if the leg can turn with its foot and stay under its `hip`.
    fn tipped(&self, leg: &Leg, hip: Vec2, footing: Footing) -> Option<Vec2> {
        let roll = Some(Angle::from_radians(footing.roll)).filter(|&it| it != Angle::ZERO)?;
        // On the ground, its corner is drawn rounded and has to dig in to touch. In the air, tipping is some of its lift.
        let lower = match footing.lift > Fx::ZERO {
            true => ((leg.toe.x - leg.heel.x) * roll.sin().abs() / 2).min(footing.lift - Fx::ONE),
            false => fx!(0.75),
        };
        let ankle = leg.ankle_for(self.puppet, footing) + Vec2::down(lower);
        let slid = (ankle - (leg.ankle - leg.hip).rotated(roll) - hip) / self.leg_length;
        (slid.x.abs() <= fx!(0.75) && slid.y >= fx!(-0.25)).then_some(ankle)
    }

    /// Puts the foot of a stubby leg at `footing` with no bend. Over a flat foot the leg slants and stretches, and with one that
    /// rolls it turns as one piece. Either way it slides in the body.
    pub(super) fn prop(&mut self, leg: &Leg, footing: Footing) {
        let (hip, drawn) = (self.skeleton.placement(&self.pose, leg.thigh).at, leg.ankle - leg.hip);
        let roll = self.crisp(leg, footing.roll);
        let (ankle, roll) = match self.tipped(leg, hip, Footing { roll, ..footing }) {
            Some(ankle) => (ankle, Angle::from_radians(roll)),
            None => {
                (leg.ankle_for(self.puppet, Footing { roll: Fx::ZERO, ..footing }), Angle::ZERO)
            }
        };
        let (thigh, foot) = (leg.thigh, leg.foot);
        if roll == Angle::ZERO {
            let wanted = (ankle - hip).length() / drawn.length().max(Fx::ONE);
            let stretch = in_percent(wanted.clamp(fx!(0.5), fx!(2)));
            self.pose[thigh].scale = Vec2::new(stretch, stretch);
            self.pose[foot].scale =
                Vec2::int(self.pose[foot].scale.x.signum(), 1) * in_percent(Fx::ONE / stretch);
            let line = Vec2::new(ankle.x - hip.x, (ankle.y - hip.y).max(drawn.y / 2));
            self.skeleton.turn(&mut self.pose, thigh, drawn.angle().to(line.angle()));
        } else {
            self.skeleton.turn(&mut self.pose, thigh, roll);
        }
        let missed = ankle - self.skeleton.placement(&self.pose, foot).at;
        self.pose[thigh].offset += missed;
        self.skeleton.level(&mut self.pose, foot, roll);
    }

    /// The nearest to `roll` of the few that a foot is drawn at: flat, upright, and one in two from either.
    /// A foot that is long for its leg stays flatter, or the leg would have to fold away to make room. A stubby leg tips a
    /// little with it, if it was drawn upright.
    pub(super) fn crisp(&self, leg: &Leg, roll: Fx) -> Fx {
        let length = (leg.toe.x - leg.heel.x).abs() + Fx::ONE;
        let (line, is_stubby) = (leg.ankle - leg.hip, self.puppet.is_stubby());
        let tips = line.x.abs() * 3 <= line.y && length < self.leg_length;
        let has_room = |&roll: &Fx| match is_stubby {
            true => roll == Fx::ZERO || tips && roll.abs() < fx!(0.5),
            false => Angle::from_radians(roll).sin().abs() * length * 2 <= self.leg_length,
        };
        let (slant, quarter) = (fx!(0.4636), Angle::QUARTER.to_radians());
        let rolls = [-slant, Fx::ZERO, slant, quarter - slant, quarter, quarter + slant];
        rolls
            .into_iter()
            .filter(has_room)
            .min_by_key(|&it| (it - roll).abs())
            .filter(|_| self.puppet.poser() != Poser::V1)
            .unwrap_or(roll)
    }

    /// Lets a free arm hang, in a figure that was drawn with it held out.
    pub(super) fn drop_arm(&mut self, limb: Limb) {
        let Some(arm) = self.free_arm(limb) else { return };
        let drawn = self.skeleton[arm].reach();
        if drawn.y > Fx::ZERO && !self.puppet.is_stubby() {
            self.skeleton.turn(
                &mut self.pose,
                arm,
                drawn.angle().to(Angle::QUARTER) * fx!(0.6) * self.skeleton[arm].gain,
            );
        }
    }

    /// Spreads an arm that is longer than the legs until it is out of the ground.
    pub(super) fn lift_hands(&mut self) {
        for arm in Limb::BOTH.map(|it| self.skeleton.arm(it)) {
            let Some(&top) = arm.first().filter(|_| self.puppet.poser() != Poser::V1) else {
                continue;
            };
            let lowest = |pose: &Pose| {
                let placed = self.skeleton.place(pose);
                let points = arm
                    .iter()
                    .flat_map(|&bone| self.puppet.corners(bone).iter().map(move |&it| (bone, it)));
                points.map(|(bone, it)| placed[bone.index()].apply(it)).max_by_key(|it| it.y)
            };
            let Some(drawn) = lowest(&self.skeleton.rest()) else { continue };
            let shoulder = self.skeleton.placement(&self.pose, top).at;
            let is_ahead = lowest(&self.pose).is_some_and(|it| it.x > shoulder.x);
            let outward = Angle::from_radians(if is_ahead { fx!(-0.15) } else { fx!(0.15) });
            for _ in 0..10 {
                if lowest(&self.pose).is_some_and(|it| it.y > self.ground.max(drawn.y)) {
                    self.skeleton.turn(&mut self.pose, top, outward);
                }
            }
        }
    }

    fn free_arm(&self, limb: Limb) -> Option<BoneId> {
        let arm = self.skeleton.arm(limb);
        arm.first().copied().filter(|_| arm.iter().all(|&it| self.skeleton[it].holds.is_none()))
    }

    /// Whether an arm hangs beside a broad body, as in a figure that is seen from the front. Swung inward, it would hide the legs.
    pub(super) fn is_beside(&self, limb: Limb) -> bool {
        let is_wide = |arm: BoneId| {
            (self.skeleton[arm].pivot.x - self.middle()).abs() * 3 > self.leg_length * 2
        };
        self.puppet.poser() != Poser::V1 && self.free_arm(limb).is_some_and(is_wide)
    }

    /// Turns the shoulders against the hips. `ahead` is 1 when that side's leg is foremost, and -1 when it is hindmost.
    pub(super) fn twist(&mut self, limb: Limb, ahead: Fx) {
        let (middle, reach) = (self.middle(), self.leg_length / 20);
        if let Some(leg) = self.legs.iter().find(|it| it.limb == limb) {
            self.pose[leg.thigh].offset.x += Fx::int((ahead * reach / 2).round());
        }
        if let Some(arm) = self.free_arm(limb) {
            // A shoulder that was drawn at the body's edge comes round toward its middle.
            let inward = middle - self.skeleton[arm].pivot.x;
            let share = if inward * ahead < Fx::ZERO { ahead.abs() * fx!(0.5) } else { Fx::ZERO };
            let share = if limb == Limb::Back { share.max(fx!(0.4)) } else { share };
            let round = inward * if self.is_beside(limb) { share / 3 } else { share };
            self.pose[arm].offset.x += Fx::int((round * self.skeleton[arm].gain).round());
        }
    }

    /// Sinks the hips by a share of the legs' length and moves them forward by another, over feet that stay where they were drawn.
    pub(super) fn squat(&mut self, sink: Fx, forward: Fx) {
        let by = Vec2::from((Vec2::new(forward, sink) * self.leg_length).round());
        if by == Vec2::ZERO {
            return;
        } else if self.legs.is_empty() {
            return self.shift_upper_body((by / 2).round().into());
        }
        self.pose[BoneId::ROOT].offset += by;
        for leg in self.legs.clone() {
            self.plant(&leg, leg.as_drawn(), fx!(1.5));
        }
    }

    /// Drops the head forward, or throws it back. It is moved and not turned, so the face stays as it was drawn.
    pub(super) fn nod(&mut self, share: Fx) {
        let pixels = Fx::int(share.round()) * self.pixel();
        self.shift(BoneRole::Head, Vec2::new(pixels, pixels.max(Fx::ZERO)));
    }
}
