//! Walking and running.
//!
//! A leg is not a pendulum. In stance its foot is fixed to the ground, so it goes back under the body
//! at a constant rate; in swing it comes forward faster, with the knee bent. So the path of each foot
//! comes first, and the angles follow from it.

use super::legs::{Footing, Leg};
use super::posing::Posing;
use super::{Curve, Move, curve, wave, wrapped};
use crate::art::{BoneId, BoneRole, Limb, Poser};
use crate::fx;
use crate::math::{Fx, Vec2};

/// One way of going. Distances are shares of the leg's length, and angles are in radians.
pub(super) struct Stride {
    /// The share of the cycle that a foot is planted for.
    stance: Fx,
    /// How far the body goes in a cycle.
    distance: Fx,
    /// The phase at which the planted foot passes under the hips.
    passing: Fx,
    /// Over the cycle.
    roll: Curve,
    /// Over the swing: the share of the way from lifting to landing, and the foot's height.
    advance: Curve,
    lift: Curve,
    /// Over half a cycle: how far the body sinks. With none, it dips as far as parted legs need.
    sink: Option<Curve>,
    /// How far the hips come together, as a share of the way.
    closing: Fx,
    lean: Fx,
    /// How far an arm swings each way, and how far back the middle of that is.
    shoulder: [Fx; 2],
    /// With the arm back, and with it forward.
    elbow: [Fx; 2],
}

impl Stride {
    pub(super) fn of(kind: Move, poser: Poser) -> &'static Self {
        match (kind, poser) {
            (Move::Run, Poser::V1) => &Self::FIRST_RUN,
            (_, Poser::V1) => &Self::FIRST_WALK,
            (Move::Run, _) => &Self::RUN,
            _ => &Self::WALK,
        }
    }

    /// In eight frames, each step is a contact, a down, a passing and an up.
    const WALK: Self = Self {
        stance: fx!(0.62),
        distance: fx!(1.95),
        passing: fx!(0.23),
        roll: &[(0, -55), (11, 0), (36, 0), (50, 55), (62, 140), (75, 150), (88, 60), (100, -55)],
        advance: &[(0, 0), (34, 14), (67, 60), (90, 99), (100, 100)],
        lift: &[(0, 0), (10, 4), (34, 7), (67, 11), (100, 0)],
        sink: Some(&[(0, 4), (25, 12), (50, 7), (75, 2), (100, 4)]),
        closing: Fx::ONE,
        lean: Fx::ZERO,
        shoulder: [fx!(0.68), fx!(0.1)],
        elbow: [fx!(0.45), fx!(1)],
    };

    const RUN: Self = Self {
        distance: fx!(3),
        lift: &[(0, 0), (6, 18), (24, 42), (43, 36), (62, 38), (81, 30), (100, 0)],
        sink: Some(&[(0, 5), (25, 11), (50, 2), (75, -10), (100, 5)]),
        closing: Fx::ONE,
        shoulder: [fx!(0.9), fx!(0.15)],
        elbow: [fx!(1.1), fx!(1.75)],
        ..Self::FIRST_RUN
    };

    const FIRST_WALK: Self = Self {
        stance: fx!(0.62),
        distance: fx!(1.7),
        passing: fx!(0.25),
        roll: &[(0, -25), (10, 0), (40, 0), (50, 30), (62, 85), (75, 65), (88, 0), (100, -25)],
        advance: &[(0, 0), (34, 42), (67, 94), (90, 106), (100, 100)],
        lift: &[(0, 0), (10, 5), (34, 9), (67, 9), (100, 0)],
        sink: None,
        closing: fx!(0.75),
        lean: fx!(0),
        shoulder: [fx!(0.5), Fx::ZERO],
        elbow: [fx!(0.1), fx!(0.75)],
    };

    const FIRST_RUN: Self = Self {
        stance: fx!(0.34),
        distance: fx!(2.8),
        passing: fx!(0.125),
        roll: &[
            (0, -10),
            (5, 0),
            (15, 0),
            (25, 30),
            (34, 90),
            (50, 150),
            (63, 130),
            (75, 60),
            (88, 0),
            (100, -10),
        ],
        advance: &[(0, 0), (6, -6), (24, -6), (43, 35), (62, 90), (81, 122), (100, 100)],
        lift: &[(0, 0), (6, 16), (24, 34), (43, 30), (62, 32), (81, 22), (100, 0)],
        sink: Some(&[(0, 9), (25, 13), (50, 6), (75, -4), (100, 9)]),
        closing: fx!(0.75),
        lean: fx!(0.2),
        shoulder: [fx!(0.8), Fx::ZERO],
        elbow: [fx!(1.1), fx!(1.6)],
    };

    /// How far this figure goes in a cycle. It is a whole number of pixels in each of eight frames,
    /// so a planted foot stays on exactly the same pixels.
    pub(super) fn length(&self, posing: &Posing<'_>) -> Fx {
        let length = self.distance
            * (Fx::ONE + (posing.manners)(Fx::ZERO).stride).max(Fx::ZERO)
            * posing.puppet.pace(posing.leg_length);
        if length < fx!(12) { length } else { Fx::int((length / 8).round() * 8) }
    }

    fn footing(&self, posing: &Posing<'_>, leg: &Leg, phase: Fx) -> Footing {
        let length = self.length(posing);
        let mut under = leg.ankle.x + Fx::int((leg.home - leg.ankle.x).round());
        // A foot that has been turned round is put back on whole pixels.
        under += Fx::int(leg.toe.x.floor()) + fx!(0.5) - leg.toe.x;
        let planted = |phase: Fx| under + length * (self.passing - phase);
        let roll = posing.crisp(leg, leg.visible(curve(self.roll, phase)));
        if phase <= self.stance {
            return Footing { x: planted(phase), lift: Fx::ZERO, roll };
        }
        let swung = (phase - self.stance) / (Fx::ONE - self.stance);
        // A manner fades out toward both ends of the swing, where the foot meets the ground.
        let (manner, free) =
            ((posing.manners)(phase), (swung * (Fx::ONE - swung) * 6).min(Fx::ONE));
        let x = planted(self.stance).lerp(planted(Fx::ZERO), curve(self.advance, swung));
        let lift = curve(self.lift, swung) + manner.lift * free;
        // A stubby leg cannot fold, so its foot has to show, and not to go into the body.
        let lift = if posing.puppet.is_stubby() { (lift * fx!(1.6)).min(fx!(0.35)) } else { lift };
        Footing {
            x: x + manner.advance * free * posing.leg_length,
            lift: (lift * posing.leg_length).max(Fx::ONE),
            roll: posing.crisp(leg, leg.visible(curve(self.roll, phase) + manner.roll * free)),
        }
    }

    /// How far the hips must sink for every planted foot to be within reach. Each leg is tried in both
    /// halves of the cycle, so that unequal legs do not make a limp.
    fn sinking(&self, posing: &Posing<'_>, phase: Fx) -> Option<Fx> {
        let planted =
            [phase, wrapped(phase + fx!(0.5))].into_iter().filter(|&phase| phase <= self.stance);
        let needed = planted.flat_map(|phase| posing.legs.iter().map(move |leg| (leg, phase))).map(
            |(leg, phase)| {
                let hip = posing.skeleton.placement(&posing.pose, leg.thigh).at;
                leg.sinking(hip, leg.ankle_for(posing.puppet, self.footing(posing, leg, phase)))
            },
        );
        needed.max().filter(|_| !posing.puppet.is_stubby())
    }

    pub(super) fn pose(&self, posing: &mut Posing<'_>, phase: Fx) {
        let phase_of = |limb| wrapped(if limb == Limb::Back { phase + fx!(0.5) } else { phase });
        let is_first = posing.puppet.poser() == Poser::V1;
        posing.stand_up();
        let [near, far] = Limb::BOTH.map(|limb| (posing.manners)(phase_of(limb)));
        posing.lean(self.lean + (near.lean + far.lean) / 2);
        posing.close_hips(self.closing);
        let legs = posing.legs.clone();

        let whole = |pixels: Fx| (pixels + fx!(0.2)).floor();
        let sink = match self.sink {
            Some(sink) => whole(
                curve(sink, wrapped(phase * 2)) * posing.leg_length
                    + if is_first { Fx::ZERO } else { fx!(0.3) },
            ),
            None => ((Fx::ONE + wave(phase * 2)) / 2
                * self.sinking(posing, Fx::ZERO).map_or(1, whole))
            .round(),
        };
        let sink = sink + ((near.sink + far.sink) / 2 * posing.leg_length).round();
        let sink = self.sinking(posing, phase).map_or(sink, |needed| whole(needed).max(sink));
        // Stubby legs cannot fold, so the body bobs up from where it was drawn.
        let sink = if posing.puppet.is_stubby() { 2 * sink.min(1) - 2 } else { sink };
        posing.pose[BoneId::ROOT].offset += Vec2::int(0, sink);

        if !is_first {
            // The head comes down a moment after the hips.
            let late = self.sink.map_or(Fx::ZERO, |it| {
                curve(it, wrapped(phase * 2 - fx!(0.25))) - curve(it, wrapped(phase * 2))
            });
            posing.shift(BoneRole::Head, Vec2::down(posing.pixel() * i32::from(late > fx!(0.06))));
            for limb in Limb::BOTH {
                posing.drop_arm(limb);
                posing.twist(limb, wave(phase_of(limb)));
            }
        }
        for leg in &legs {
            let phase = phase_of(leg.limb);
            let give = if phase <= self.stance { fx!(1.5) } else { Fx::ZERO };
            posing.plant(leg, self.footing(posing, leg, phase), give);
        }
        for (limb, manner) in Limb::BOTH.into_iter().zip([near, far]) {
            // An arm goes back as its own side's leg goes forward, and the forearm comes a little late.
            let forward = (Fx::ONE - wave(phase_of(limb) - fx!(0.06))) / 2;
            // Artists stress the ends of a swing, and hurry over the rest.
            let swing = wave(phase_of(limb));
            let swing = if is_first { swing } else { swing * (Fx::ONE + swing.abs()) / 2 };
            let (mut shoulder, mut elbow) = (
                self.shoulder[0] * swing + self.shoulder[1],
                self.elbow[0].lerp(self.elbow[1], forward),
            );
            if posing.is_beside(limb) && self.stance > fx!(0.5) {
                let is_inward = (shoulder < Fx::ZERO) == (limb == Limb::Front);
                shoulder *= if is_inward { fx!(0.15) } else { fx!(0.7) };
                elbow /= 3;
            }
            posing.swing_arm(limb, shoulder + manner.shoulder, elbow + manner.elbow);
        }
    }
}
