//! Putting feet where they should be, and reading off how far that carries the body.

use alloc::vec::Vec;

use super::posing::Posing;
use crate::art::{Bend, BoneId, Limb, Motion, Poser, Puppet};
use crate::fx;
use crate::math::{Angle, Fx, Vec2};

/// For the first poser, a far foot that was drawn up to this many pixels higher walks on a ground line of its own.
const PERSPECTIVE: Fx = fx!(2);

/// One leg, as it was drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) limb: Limb,
    pub(super) thigh: BoneId,
    pub(super) shin: BoneId,
    pub(super) foot: BoneId,
    pub(super) hip: Vec2,
    pub(super) ankle: Vec2,
    /// From the hip to the ankle, with the knee as straight as it goes.
    pub(super) span: Fx,
    /// The ends of the sole.
    pub(super) heel: Vec2,
    pub(super) toe: Vec2,
    /// The middle of the row that its sole is on when it stands.
    pub(super) ground: Fx,
    /// The middle of the row that its sole was drawn on.
    pub(super) sole: Fx,
    /// Where its hip is when it walks.
    pub(super) home: Fx,
    /// -1 once a foot that was drawn pointing back has been turned round.
    way: i32,
}

/// Where a foot is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    /// Of the ankle, when the foot is flat.
    pub(super) x: Fx,
    /// Of its lowest point above the ground.
    pub(super) lift: Fx,
    /// In radians: onto its toe if positive, and onto its heel if negative.
    pub(super) roll: Fx,
}

impl Leg {
    pub(super) fn both(puppet: &Puppet) -> Vec<Self> {
        let mut legs: Vec<Self> =
            Limb::BOTH.into_iter().filter_map(|limb| Self::of(puppet, limb)).collect();
        let lowest = legs.iter().map(|leg| leg.ground).max().unwrap_or_default();
        legs.iter_mut()
            .filter(|leg| lowest - leg.ground > PERSPECTIVE || puppet.poser() != Poser::V1)
            .for_each(|leg| leg.ground = lowest);
        legs
    }

    fn of(puppet: &Puppet, limb: Limb) -> Option<Self> {
        let skeleton = puppet.skeleton();
        let [thigh, shin, foot] =
            skeleton.leg(limb).filter(|&[thigh, shin, _]| skeleton[shin].parent == Some(thigh))?;
        let ground = puppet.corners(foot).iter().map(|corner| corner.y).max()?;
        let sole = || puppet.corners(foot).iter().copied().filter(|corner| corner.y == ground);
        let (hip, ankle, span) = (skeleton[thigh].pivot, skeleton[shin].tip, skeleton.span(shin));
        Some(Self {
            limb,
            thigh,
            shin,
            foot,
            hip,
            ankle,
            span,
            heel: sole().min_by_key(|end| end.x)?,
            toe: sole().max_by_key(|end| end.x)?,
            ground,
            sole: ground,
            home: hip.x,
            way: 1,
        })
    }

    pub(super) fn turn_round(&mut self) {
        let across = |point: Vec2| Vec2::new(self.ankle.x * 2 - point.x, point.y);
        (self.heel, self.toe, self.way) = (across(self.toe), across(self.heel), -self.way);
    }

    pub(super) fn as_drawn(&self) -> Footing {
        Footing { x: self.ankle.x, lift: self.ground - self.sole, roll: Fx::ZERO }
    }

    /// `roll`, or none if that would not lift the end of the foot clear of the ground.
    pub(super) fn visible(&self, roll: Fx) -> Fx {
        if roll.abs() * (self.toe.x - self.heel.x + Fx::ONE) > fx!(3) || roll.abs() > fx!(0.5) {
            roll
        } else {
            Fx::ZERO
        }
    }

    /// Where the ankle is. The foot rolls on the end of its sole, which stays put.
    pub(super) fn ankle_for(&self, puppet: &Puppet, Footing { x, lift, roll }: Footing) -> Vec2 {
        let (roll, contact) = (
            Angle::from_radians(roll),
            if roll < Fx::ZERO { self.heel } else { self.toe } - self.ankle,
        );
        let depth = puppet
            .corners(self.foot)
            .iter()
            .map(|&corner| {
                Vec2::new((corner.x - self.ankle.x) * self.way, corner.y - self.ankle.y)
                    .rotated(roll)
                    .y
            })
            .max()
            .unwrap_or_default();
        Vec2::new(x + contact.x - contact.rotated(roll).x, self.ground - lift - depth)
    }

    /// How far a hip at `hip` must sink for the straight leg to end at `ankle`.
    pub(super) fn sinking(&self, hip: Vec2, ankle: Vec2) -> Fx {
        let across = (ankle.x - hip.x).within(self.span * fx!(0.8));
        ankle.y - hip.y - ((self.span - across) * (self.span + across)).sqrt()
    }
}

impl Posing<'_> {
    /// Puts a foot at `footing`. The leg first slides up to `give` pixels into the body, because
    /// even half a pixel of slack would show as a bent knee.
    pub(super) fn plant(&mut self, leg: &Leg, footing: Footing, give: Fx) {
        if self.puppet.is_stubby() {
            return self.prop(leg, footing);
        }
        let ankle = leg.ankle_for(self.puppet, footing);
        let sinking = leg.sinking(self.skeleton.placement(&self.pose, leg.thigh).at, ankle);
        let most_up = if self.puppet.poser() == Poser::V1 { give } else { give.min(leg.span / 10) };
        self.pose[leg.thigh].offset.y += sinking.clamp(-most_up, give);
        self.skeleton.reach(&mut self.pose, leg.shin, ankle, Bend::Knee);
        self.skeleton.level(&mut self.pose, leg.foot, Angle::from_radians(footing.roll));
    }

    /// The middle of the hips, as they were drawn.
    pub(super) fn middle(&self) -> Fx {
        self.legs.iter().map(|leg| leg.hip.x).sum::<Fx>() / self.legs.len() as i32
    }

    /// Brings each hip a `share` of the way to the middle. Legs that were drawn side by side would
    /// otherwise never pass each other, and the figure would limp.
    pub(super) fn close_hips(&mut self, share: Fx) {
        let middle = self.middle();
        for leg in &mut self.legs {
            self.pose[leg.thigh].offset.x += Fx::int(((middle - leg.hip.x) * share).round());
            leg.home = leg.hip.x + self.pose[leg.thigh].offset.x;
        }
    }
}

impl Puppet {
    /// What its steps go by, if its legs are this long. Stubby legs with long feet take longer ones, for the two to be seen apart.
    pub(crate) fn pace(&self, leg_length: Fx) -> Fx {
        if !self.is_stubby() {
            return leg_length;
        }
        let foot = Leg::both(self).iter().map(|it| it.toe.x - it.heel.x + Fx::ONE).max();
        (foot.unwrap_or_default() * fx!(1.7)).clamp(leg_length, leg_length * fx!(1.6))
    }

    /// For each frame of a cycle, how far a point of a planted foot moves back before the next, in
    /// hundredths of a pixel. It is `None` where no point stays on the ground.
    pub(crate) fn treads(&self, motion: &Motion) -> Vec<Option<i32>> {
        let (skeleton, legs) = (self.skeleton(), Leg::both(self));
        let placed: Vec<_> = (0..motion.frame_count())
            .map(|frame| skeleton.place(&motion.pose(skeleton, motion.frame(frame))))
            .collect();
        let tread = |frame: usize| {
            let points = legs.iter().flat_map(|leg| [leg.heel, leg.toe].map(|point| (leg, point)));
            let paths = points.map(|(leg, point)| {
                let [from, to] = [frame, (frame + 1) % placed.len()]
                    .map(|frame| placed[frame][leg.foot.index()].apply(point));
                (leg.ground - from.y.min(to.y), from.x - to.x)
            });
            paths
                .filter(|&(height, _)| height < fx!(0.25))
                .min()
                .map(|(_, back)| (back * 100).round())
        };
        (0..placed.len()).map(tread).collect()
    }

    /// The travel that keeps the planted foot of a cycle still. Where no foot is planted, or the
    /// difference is only rounding, it is the `pace` that the cycle was made for.
    pub(crate) fn travel(&self, motion: &Motion, pace: i32) -> Vec<i32> {
        if self.poser() != Poser::V1 {
            return alloc::vec![pace; motion.frame_count()];
        }
        // With fewer frames, a foot can leave the ground and come back between two of them.
        let is_telling = |tread: &i32| {
            motion.frame_count() >= 4
                && tread.abs_diff(pace) > 2
                && Motion::DISTANCES.contains(tread)
        };
        self.treads(motion)
            .into_iter()
            .map(|tread| tread.filter(is_telling).unwrap_or(pace))
            .collect()
    }
}
