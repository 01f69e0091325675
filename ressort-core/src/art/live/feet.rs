//! Feet that stay where they are put.
//!
//! A planted foot is a point of the world, and the leg is bent to it. A swing advances by the
//! distance that the body goes, and is as long as the other foot can stay down. So the feet
//! alternate evenly at any speed, and past a walking pace both are off the ground between steps.

use super::Space;
use crate::art::{Bend, BoneId, Limb, Pose, Skeleton};
use crate::math::{Angle, Fx, Vec2};
use crate::sim::{EntityState, Tick, World};
use crate::{fx, state};

/// A foot that the leg misses by more than this many pixels lifts, rather than be dragged.
const MISS: Fx = fx!(0.125);
/// The lowest that the hips sink, as a share of the leg's length.
const DEEPEST: Fx = fx!(0.6);
/// The fastest walk, in legs' lengths a step.
const WALKING_PACE: Fx = fx!(0.075);
/// The steps' worth of any speed past that which the body flies for between two feet.
const FLIGHT: i32 = 11;

/// What feet stand on. A [`World`] is one, and so is a function from x to y.
pub trait Ground {
    /// The y of the first floor at or below `point`, and within `depth` of it.
    fn floor_below(&self, point: Vec2, depth: Fx) -> Option<Fx>;
}

impl<BoneRole: EntityState> Ground for World<BoneRole> {
    fn floor_below(&self, point: Vec2, depth: Fx) -> Option<Fx> {
        World::floor_below(self, point, depth)
    }
}

impl<F: Fn(Fx) -> Fx> Ground for F {
    fn floor_below(&self, point: Vec2, depth: Fx) -> Option<Fx> {
        Some(self(point.x)).filter(|&floor| floor >= point.y && floor - point.y <= depth)
    }
}

state! {
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Feet {
        feet: [Foot; 2],
        /// The way that it last went, and for how many steps it has not.
        heading: i32,
        still: u16,
        /// The way that it faced in the last step.
        sign: i32,
        /// Whether each foot has made its step home. Past an edge it may not have got there.
        tried: [bool; 2],
        /// From 0 when it stands as it was drawn to 1 when it is under way.
        activity: Fx,
        /// How far the hips have sunk, in the drawing's pixels.
        sunk: Fx,
        stride: Fx,
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct Foot {
        /// The point of the sole that is under the ankle, in the world.
        sole: Vec2,
        /// Of the ground there.
        slope: Angle,
        doing: Doing,
    }

    #[derive(Clone, Copy, Debug, Default)]
    enum Doing {
        /// Something else has the leg, or there is no ground.
        #[default]
        Nothing,
        Standing,
        /// It has `done` a share of a swing during which the body goes `length`.
        Swinging { from: Vec2, done: Fx, length: Fx },
    }
}

/// What the feet have to go by in one step.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) skeleton: &'a Skeleton,
    pub(super) space: Space,
    pub(super) walked: Fx,
    pub(super) ground: Option<&'a dyn Ground>,
}

/// One step's measures, in the world's pixels.
struct Gait<'a> {
    setting: Setting<'a>,
    leg: Fx,
    /// The x of the middle of the hips.
    middle: Fx,
    /// 1 on the flat, and a half at 45°.
    level: Fx,
    trigger: Fx,
    placement: Fx,
    flight: Fx,
}

impl Setting<'_> {
    fn floor(&self, x: Fx, leg: Fx) -> Option<Fx> {
        self.ground?
            .floor_below(Vec2::new(x, self.space.origin.y - leg * DEEPEST), leg * DEEPEST * 3)
    }
}

impl<'a> Gait<'a> {
    fn new(setting: Setting<'a>, hips: Vec2) -> Self {
        let (leg, middle, rules) = (
            -hips.y * setting.space.scale,
            setting.space.outward(hips).x,
            setting.skeleton.stepping(),
        );
        // On a slope the feet keep closer together, or the lower one would pull the hips down.
        let rise = setting
            .floor(middle + leg / 4, leg)
            .zip(setting.floor(middle - leg / 4, leg))
            .map_or(Fx::ZERO, |(a, b)| (a - b).abs() * 2 / leg);
        let level = Fx::ONE / (Fx::ONE + rise.min(Fx::ONE) * rise.min(Fx::ONE));
        let flight = (setting.walked.abs() - leg * WALKING_PACE).max(Fx::ZERO) * FLIGHT;
        Self {
            setting,
            leg,
            middle,
            level,
            trigger: leg * level * rules.trigger,
            placement: leg * level * rules.placement,
            flight,
        }
    }

    /// A foot standing at `x`. Past an edge it keeps to what is nearer the body.
    fn standing(&self, x: Fx) -> Foot {
        let floor = |x| self.setting.floor(x, self.leg);
        let found = (0..=8)
            .map(|eighths| x.lerp(self.setting.space.origin.x, Fx::ratio(eighths, 8)))
            .find_map(|x| Some(Vec2::new(x, floor(x)?)));
        let sole = found.unwrap_or(Vec2::new(x, self.setting.space.origin.y));
        let rise = floor(sole.x + Fx::ONE)
            .zip(floor(sole.x - Fx::ONE))
            .map(|(right, left)| right - left)
            .filter(|rise| rise.abs() <= fx!(2.5));
        Foot { sole, slope: Angle::atan2(rise.unwrap_or_default(), fx!(2)), doing: Doing::Standing }
    }
}

impl Foot {
    fn lift(&mut self, length: Fx) {
        self.doing = Doing::Swinging { from: self.sole, done: Fx::ZERO, length };
    }

    fn is_standing(&self) -> bool {
        matches!(self.doing, Doing::Standing)
    }
}

impl Feet {
    pub(super) fn is_planted(&self, limb: Limb) -> bool {
        self.feet[usize::from(limb == Limb::Back)].is_standing()
    }

    pub(super) fn stride(&self) -> Fx {
        self.stride
    }

    pub(super) fn carry(&mut self, by: Vec2) {
        for foot in &mut self.feet {
            foot.sole += by;
            if let Doing::Swinging { from, .. } = &mut foot.doing {
                *from += by;
            }
        }
    }

    /// Moves the feet, and bends to them each leg of which no bone `is_taken`.
    pub(super) fn step(
        &mut self,
        setting: Setting<'_>,
        is_taken: &dyn Fn(BoneId) -> bool,
        pose: &mut Pose,
    ) {
        let Setting { skeleton, space, walked, ground } = setting;
        let is_ours = |&[thigh, shin, foot]: &[BoneId; 3]| {
            ground.is_some()
                && [skeleton[shin].parent, skeleton[foot].parent] == [Some(thigh), Some(shin)]
                && ![thigh, shin, foot].into_iter().any(is_taken)
        };
        let legs = Limb::BOTH.map(|limb| skeleton.leg(limb).filter(is_ours));
        let count = legs.iter().flatten().count() as i32;
        let hips = legs.iter().flatten().fold(Vec2::ZERO, |sum, leg| sum + skeleton[leg[0]].pivot)
            / count.max(1);
        if hips.y >= Fx::ZERO {
            *self = Self { sunk: self.sunk / 2, stride: self.stride * fx!(0.8), ..Self::default() };
            pose[BoneId::ROOT].offset.y += self.sunk;
            return;
        }
        let (gait, settle) = (
            Gait::new(setting, hips),
            (skeleton.stepping().settle * Tick::RATE as i32).max(Fx::ONE),
        );
        (self.heading, self.still) = if walked == Fx::ZERO {
            (self.heading, self.still.saturating_add(1))
        } else {
            (walked.signum(), 0)
        };
        if walked != Fx::ZERO || core::mem::replace(&mut self.sign, space.sign) != space.sign {
            self.tried = [false; 2];
        }
        let is_idle = Fx::int(self.still.into()) >= settle || self.heading == 0;
        self.activity = self.activity.approach(Fx::int((!is_idle).into()), Fx::ONE / settle);

        let homes = legs.map(|leg| {
            leg.map(|[.., foot]| {
                gait.middle.lerp(space.outward(skeleton[foot].pivot).x, gait.level * gait.level)
            })
        });
        for (foot, home) in self.feet.iter_mut().zip(homes) {
            *foot = match (home, foot.doing) {
                (None, _) => Foot::default(),
                (Some(home), Doing::Nothing) => gait.standing(home),
                _ => *foot,
            };
        }
        self.swing(&gait, homes, is_idle, settle);
        if is_idle {
            self.come_home(homes)
        } else {
            self.lift_trailing(&gait)
        }
        self.bend_legs(&gait, legs, hips, pose);
        let apart = (self.feet[0].sole.x - self.feet[1].sole.x) * space.sign
            / (gait.trigger + gait.placement);
        self.stride = if count == 2 { apart.within(Fx::ONE) * self.activity } else { Fx::ZERO };
    }

    /// Takes each foot that is in the air along its arc, and sets it down at the end.
    fn swing(&mut self, gait: &Gait<'_>, homes: [Option<Fx>; 2], is_idle: bool, settle: Fx) {
        let walked = gait.setting.walked.abs();
        for (foot, home) in self.feet.iter_mut().zip(homes) {
            let (Doing::Swinging { from, done, length }, Some(home)) = (foot.doing, home) else {
                continue;
            };
            let done = (done + if walked == Fx::ZERO { Fx::ONE / settle } else { walked / length })
                .min(Fx::ONE);
            let ahead = gait.middle
                + (gait.placement
                    + if walked == Fx::ZERO { Fx::ZERO } else { length * (Fx::ONE - done) })
                    * self.heading;
            let landing = gait.standing(if is_idle { home } else { ahead });
            let eased = done * done * (fx!(3) - done * 2);
            // The way ahead is read from the ground near the body, since the far end may be out of sight.
            let x = from
                .x
                .lerp(if is_idle { home } else { ahead }, eased)
                .clamp(gait.middle - gait.leg, gait.middle + gait.leg);
            let height = gait.leg
                * gait.setting.skeleton.stepping().height
                * (Fx::ONE + gait.flight.min(gait.leg) / gait.leg)
                / if is_idle { 2 } else { 1 };
            let over = gait.standing(x);
            let sole = Vec2::new(x, over.sole.y - height * done * (Fx::ONE - done) * 4);
            let toes_down = Angle::degrees(50 * gait.setting.space.sign)
                * (Angle::from_degrees(done * 180).sin() * (Fx::ONE - done) * self.activity);
            *foot = if done == Fx::ONE {
                landing
            } else {
                Foot {
                    sole,
                    slope: over.slope + toes_down,
                    doing: Doing::Swinging { from, done, length },
                }
            };
        }
    }

    /// How far the body will go before foot `index` next has to lift.
    fn time_left(&self, gait: &Gait<'_>, index: usize) -> Fx {
        match self.feet[index].doing {
            Doing::Standing => {
                (self.feet[index].sole.x - gait.middle) * self.heading + gait.trigger
            }
            Doing::Swinging { done, length, .. } => {
                length * (Fx::ONE - done) + gait.placement + gait.trigger
            }
            Doing::Nothing => gait.placement + gait.trigger,
        }
    }

    fn lift(&mut self, gait: &Gait<'_>, index: usize) {
        let stance = gait.trigger + gait.placement;
        let length =
            self.time_left(gait, 1 - index).clamp(stance / 3, stance + gait.flight) + gait.flight;
        self.feet[index].lift(length);
    }

    fn lift_trailing(&mut self, gait: &Gait<'_>) {
        let trailing = usize::from(self.time_left(gait, 1) < self.time_left(gait, 0));
        let (own, other) = (self.time_left(gait, trailing), self.time_left(gait, 1 - trailing));
        // From a stand neither foot is far behind, but one must go before both are.
        let is_due = match self.feet[1 - trailing].doing {
            Doing::Standing => own <= Fx::ZERO || other < gait.trigger,
            _ => own <= if gait.flight > Fx::ZERO { Fx::ZERO } else { -gait.trigger / 3 },
        };
        if is_due && self.feet[trailing].is_standing() && gait.setting.walked != Fx::ZERO {
            self.lift(gait, trailing);
        }
    }

    /// Sends the foot that is farther from its place there, once the other is down.
    fn come_home(&mut self, homes: [Option<Fx>; 2]) {
        let away = |index: usize| {
            homes[index].map_or(Fx::ZERO, |home| (self.feet[index].sole.x - home).abs())
        };
        let next = usize::from(self.tried[0] || !self.tried[1] && away(1) > away(0));
        if away(next) > Fx::ONE
            && !self.tried[next]
            && !self.feet.iter().any(|foot| matches!(foot.doing, Doing::Swinging { .. }))
        {
            let length = away(next);
            self.tried[next] = true;
            self.feet[next].lift(length);
        }
    }

    fn bend_legs(
        &mut self,
        gait: &Gait<'_>,
        legs: [Option<[BoneId; 3]>; 2],
        hips: Vec2,
        pose: &mut Pose,
    ) {
        let Setting { skeleton, space, .. } = gait.setting;
        let own = |slope: Angle| if space.sign < 0 { -slope } else { slope };
        let ankle = |foot: &Foot, bone: BoneId| {
            space.inward(foot.sole) + Vec2::down(skeleton[bone].pivot.y).rotated(own(foot.slope))
        };
        let (mut needed, mut wanted) = (Fx::MIN, Fx::MIN);
        for (foot, [thigh, shin, last]) in
            self.feet.iter().zip(legs).filter_map(|(foot, leg)| Some((foot, leg?)))
        {
            pose[thigh].offset.x += (hips.x - skeleton[thigh].pivot.x) * self.activity * fx!(0.75);
            let (span, line) =
                (skeleton.span(shin), ankle(foot, last) - skeleton.placement(pose, thigh).at);
            let sinking = line.y - ((span - line.x) * (span + line.x)).max(span * span / 4).sqrt();
            (needed, wanted) = (
                if foot.is_standing() { needed.max(sinking) } else { needed },
                wanted.max(sinking + pose[BoneId::ROOT].offset.y),
            );
        }
        // The hips drop as fast as a planted foot needs, and rise gently. A crouch comes on top of that.
        let deepest =
            -hips.y * DEEPEST + (space.inward(gait.standing(gait.middle).sole).y).max(Fx::ZERO);
        self.sunk = self.sunk.approach(wanted.max(Fx::ZERO), -hips.y / 40).max(needed).min(deepest);
        pose[BoneId::ROOT].offset.y += self.sunk;

        for (index, [_, shin, last]) in
            legs.into_iter().enumerate().filter_map(|(index, leg)| Some((index, leg?)))
        {
            let target = ankle(&self.feet[index], last);
            skeleton.reach(pose, shin, target, Bend::Knee);
            skeleton.level(pose, last, own(self.feet[index].slope));
            if self.feet[index].is_standing() {
                // The ground has the last word on a sole, over the ankle's limit.
                let short = skeleton.placement(pose, last).angle.to(own(self.feet[index].slope));
                pose[last].angle += short;
            }
            if self.feet[index].is_standing()
                && (skeleton.placement(pose, last).at - target).length() * space.scale > MISS
            {
                self.lift(gait, index);
            }
        }
    }
}
