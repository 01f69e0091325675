//! What a walk or a run is worth. Each term closes a way of scoring well and looking wrong.

use alloc::vec::Vec;

use crate::art::{BoneId, BoneRole, Cel, Limb, Motion, Move, Placement, Puppet};
use crate::math::{Fx, Vec2};
use crate::sim::Cell;
use crate::{Diagnostic, fx};

/// A cycle's marks, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fitness {
    /// The emptiest frame still shows most of the drawing, and nothing tears.
    pub keep: Fx,
    /// A walk is on the ground in every frame, a run in most, and neither goes into it.
    pub ground: Fx,
    /// The steps are long, the swinging foot clears the ground, the knees take the weight, and the arms swing against the legs.
    pub stride: Fx,
    /// No joint jerks from frame to frame more than in a drawn cycle.
    pub flow: Fx,
    /// The upper body rocks about the pose that was drawn. It is not rigid, and has not taken another.
    pub poise: Fx,
    /// The planted foot goes backward. Every other term scores a reversed walk the same.
    pub tread: Fx,
    /// The figure leans forward a little, and never back.
    pub upright: Fx,
    /// The planted foot stays still against the ground as the body travels.
    pub slide: Fx,
    /// How far it skates in a cycle, in pixels. This is the measure behind `slide`.
    pub skated: Fx,
}

impl Fitness {
    /// Each term's name, its mark and its weight.
    pub fn terms(&self) -> impl Iterator<Item = (&'static str, Fx, i32)> + Clone + use<> {
        [
            ("keep", self.keep, 1),
            ("ground", self.ground, 2),
            ("stride", self.stride, 3),
            ("flow", self.flow, 2),
            ("poise", self.poise, 1),
            ("tread", self.tread, 2),
            ("upright", self.upright, 2),
            ("slide", self.slide, 3),
        ]
        .into_iter()
    }

    /// The weighted sum, up to 16.
    pub fn total(&self) -> Fx {
        self.terms().map(|(_, mark, weight)| mark * weight).sum()
    }
}

/// 1 from `low` to `high`, falling to 0 over `slack` on either side.
fn band(value: Fx, [low, high]: [Fx; 2], slack: Fx) -> Fx {
    (Fx::ONE - (low - value).max(value - high).max(Fx::ZERO) / slack).max(Fx::ZERO)
}

fn mean(values: impl Iterator<Item = Fx>) -> Option<Fx> {
    let (sum, count) = values.fold((Fx::ZERO, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count)
}

/// What a good cycle of one kind measures. Each band takes in the motions that were fitted to artists' cycles. Lengths
/// are in legs' lengths, and angles in radians.
struct Ideal {
    distance: [Fx; 2],
    clearance: [Fx; 2],
    arm_swing: [Fx; 2],
    /// How far a knee is bent, over the whole cycle.
    knee: [Fx; 2],
    lean: [Fx; 2],
    grounded: [Fx; 2],
    /// The most that a drawn cycle has. Artists snap from pose to pose, so less is no better.
    jerk: Fx,
}

const WALK: Ideal = Ideal {
    distance: [fx!(1.65), fx!(2.1)],
    clearance: [fx!(0.11), fx!(0.21)],
    arm_swing: [fx!(0.65), fx!(0.85)],
    knee: [fx!(0.54), fx!(1.3)],
    lean: [fx!(-0.09), fx!(0.08)],
    grounded: [Fx::ONE; 2],
    jerk: fx!(0.25),
};
const RUN: Ideal = Ideal {
    distance: [fx!(2.6), fx!(3.4)],
    clearance: [fx!(0.35), fx!(0.51)],
    arm_swing: [fx!(0.5), fx!(1.15)],
    knee: [fx!(1), fx!(1.6)],
    lean: [fx!(0.04), fx!(0.28)],
    grounded: [fx!(0.5), fx!(0.8)],
    jerk: fx!(0.42),
};
/// The least that a drawn torso rocks in a cycle, in radians, and what is left of `poise` for one that does not.
const ROCK: Fx = fx!(0.025);
const RIGID: Fx = fx!(0.7);

/// Marks the cycles of one figure.
pub struct Judge<'a> {
    puppet: &'a Puppet,
    kind: Move,
    ideal: &'static Ideal,
    drawing: Cel,
    /// Of the near leg and the far one.
    legs: [[BoneId; 3]; 2],
    leg_length: Fx,
    /// The length that its steps go by. Stubby legs take longer ones.
    pace: Fx,
}

/// Where every bone is in each frame.
struct Frames(Vec<Vec<Placement>>);

impl Frames {
    /// Counting round.
    fn at(&self, frame: usize, bone: BoneId) -> &Placement {
        &self.0[frame % self.0.len()][bone.index()]
    }
}

impl<'a> Judge<'a> {
    /// A judge of the runs of `puppet` if `kind` is [`Move::Run`], and otherwise of its walks.
    ///
    /// # Errors
    /// If it lacks a leg.
    pub fn new(puppet: &'a Puppet, kind: Move) -> Result<Self, Diagnostic> {
        let (skeleton, legless) = (puppet.skeleton(), || {
            Diagnostic::new(
                "the rig does not have two legs to walk on",
                "give it `leg_front` and `leg_back`, each with pixels",
            )
        });
        let leg = |limb| {
            skeleton
                .leg(limb)
                .filter(|&[.., foot]| !puppet.corners(foot).is_empty())
                .ok_or_else(legless)
        };
        let (legs, (kind, ideal)) = (
            [leg(Limb::Front)?, leg(Limb::Back)?],
            if kind == Move::Run { (kind, &RUN) } else { (Move::Walk, &WALK) },
        );
        let sole =
            puppet.corners(legs[0][2]).iter().map(|corner| corner.y).max().unwrap_or_default();
        let leg_length = (sole - skeleton[legs[0][0]].pivot.y).max(Fx::ONE);
        let (drawing, pace) = (puppet.draw(&skeleton.rest())?, puppet.pace(leg_length));
        Ok(Self { puppet, kind, ideal, drawing, legs, leg_length, pace })
    }

    /// The figure.
    pub fn puppet(&self) -> &'a Puppet {
        self.puppet
    }

    /// The thigh, the shin and the foot of the near leg and of the far one.
    pub(super) fn legs(&self) -> [[BoneId; 3]; 2] {
        self.legs
    }

    pub(super) fn leg_length(&self) -> Fx {
        self.leg_length
    }

    /// How low a foot reaches when it is `placed`.
    pub(super) fn sole(&self, foot: BoneId, placed: &Placement) -> Fx {
        let rows = self.puppet.corners(foot).iter().map(|&corner| placed.apply(corner).y);
        rows.max().unwrap_or_default()
    }

    /// What it judges: a walk or a run.
    pub fn kind(&self) -> Move {
        self.kind
    }

    /// The marks of `motion`, taken as a cycle. One that is too large to draw gets none.
    pub fn mark(&self, motion: &Motion) -> Fitness {
        let motion = &self.puppet.adapt(motion);
        let poses: Vec<_> =
            (0..motion.frame_count()).map(|frame| self.puppet.pose(motion, frame)).collect();
        let Ok(drawn) =
            poses.iter().map(|pose| self.puppet.draw_torn(pose)).collect::<Result<Vec<_>, _>>()
        else {
            return Fitness::default();
        };
        let frames = Frames(poses.iter().map(|pose| self.puppet.skeleton().place(pose)).collect());
        let share = |part: usize, whole: usize| Fx::ratio(part as i32, whole.max(1) as i32);
        let bottom = |cel: &Cel| cel.pixels.size().corner().y - cel.anchor.y;

        let emptiest = drawn.iter().map(|(cel, _)| cel.opaque().count()).min().unwrap_or(0);
        let torn = drawn.iter().filter_map(|(_, tear)| Some(tear.as_ref()?.gap)).max().unwrap_or(0);
        let grounded = share(
            drawn.iter().filter(|(cel, _)| bottom(cel) >= bottom(&self.drawing)).count(),
            drawn.len(),
        );
        let buried = share(
            drawn.iter().filter(|(cel, _)| bottom(cel) > bottom(&self.drawing)).count(),
            drawn.len(),
        );
        let upper: Vec<Cell> = self
            .drawing
            .opaque()
            .map(|(cell, _)| cell)
            .filter(|cell| Fx::int(cell.row) < -self.leg_length)
            .collect();
        let overlaps = drawn.iter().map(|(cel, _)| {
            share(upper.iter().filter(|&&cell| cel.ink(cell).slot().is_some()).count(), upper.len())
        });
        let ((back, skated), (lean, rock)) = (self.footwork(motion, &frames), self.lean(&frames));
        let distance = Fx::ratio(motion.travel().iter().map(|travel| travel.abs()).sum(), 100);
        Fitness {
            keep: band(
                share(emptiest, self.drawing.opaque().count()),
                [fx!(0.85), Fx::MAX],
                fx!(0.5),
            ) * band(share(torn, 1), [Fx::ZERO, Fx::ONE], fx!(4)),
            ground: band(grounded, self.ideal.grounded, fx!(0.5)) * (Fx::ONE - buried),
            stride: self.stride(&frames, back),
            flow: self.flow(&frames),
            poise: band(
                mean(overlaps).unwrap_or(Fx::ONE),
                [if self.kind == Move::Run { fx!(0.6) } else { fx!(0.8) }, Fx::ONE],
                fx!(0.4),
            ) * RIGID.lerp(Fx::ONE, (rock / ROCK).min(Fx::ONE)),
            tread: (back / self.leg_length).clamp(Fx::ZERO, Fx::ONE),
            upright: band(lean, self.ideal.lean, fx!(0.25)),
            slide: band(skated / distance.max(self.leg_length), [Fx::ZERO; 2], fx!(0.5)),
            skated,
        }
    }

    /// How far the ground goes back under the lower foot in a cycle, and how far that foot skates.
    fn footwork(&self, motion: &Motion, frames: &Frames) -> (Fx, Fx) {
        let corners = || {
            self.legs.iter().flat_map(|&[.., foot]| {
                self.puppet.corners(foot).iter().map(move |&corner| (foot, corner))
            })
        };
        let ground = corners().map(|(_, corner)| corner.y).max().unwrap_or_default();
        let forward = if motion.is_mirrored() { -1 } else { 1 };
        let step = |frame: usize| {
            let path = |(foot, corner): (BoneId, Vec2)| {
                [frame, frame + 1].map(|frame| frames.at(frame, foot).apply(corner))
            };
            // To an eighth of a pixel, so that rounding does not choose among the points of a flat sole.
            let (height, back) = corners()
                .map(path)
                .map(|[from, to]| (((ground - from.y.min(to.y)) * 8).round(), from.x - to.x))
                .min()?;
            (self.kind == Move::Walk || height <= 4)
                .then(|| (back, (back - Fx::ratio(motion.travel()[frame] * forward, 100)).abs()))
        };
        let steps: Vec<(Fx, Fx)> = (0..motion.frame_count()).filter_map(step).collect();
        let skated =
            steps.iter().map(|&(_, skated)| skated).filter(|&skated| skated > fx!(0.05)).sum();
        (
            mean(steps.iter().map(|&(back, _)| back)).unwrap_or_default()
                * motion.frame_count() as i32,
            skated,
        )
    }

    fn stride(&self, frames: &Frames, back: Fx) -> Fx {
        let (skeleton, ideal, all) = (self.puppet.skeleton(), self.ideal, || 0..frames.0.len());
        let clearance = self.legs.iter().map(|&[.., foot]| {
            let heights = || all().map(|frame| self.sole(foot, frames.at(frame, foot)));
            (heights().max().unwrap_or_default() - heights().min().unwrap_or_default()) / self.pace
        });
        // How much farther back an arm is when its own leg is foremost than when it is hindmost.
        let arm_swing = Limb::BOTH.into_iter().zip(self.legs).filter_map(|(limb, [.., foot])| {
            let arm = skeleton.with_role(BoneRole::Arm(limb)).filter(|&arm| {
                skeleton[arm].gain > Fx::ZERO
                    && skeleton.arm(limb).iter().all(|&bone| skeleton[bone].holds.is_none())
            })?;
            let swing = |frame: Option<usize>| {
                Some(frames.at(frame?, arm).angle.to_radians() / skeleton[arm].gain)
            };
            let ahead = |&frame: &usize| frames.at(frame, foot).at.x;
            Some((swing(all().max_by_key(ahead))? - swing(all().min_by_key(ahead))?) / 2)
        });
        let bends = self.legs.iter().flat_map(|&leg| {
            all().map(move |frame| {
                let [hip, knee, ankle] = leg.map(|bone| frames.at(frame, bone).at);
                (knee - hip).angle().to((ankle - knee).angle()).to_radians()
            })
        });
        let marks = [
            mean(bends)
                .filter(|_| !self.puppet.is_stubby())
                .map_or(Fx::ONE, |bend| band(bend, ideal.knee, ideal.knee[0])),
            band(back.abs() / self.pace, ideal.distance, ideal.distance[0]) * 2,
            band(clearance.min().unwrap_or_default(), ideal.clearance, ideal.clearance[0]),
            mean(arm_swing)
                .filter(|_| !self.puppet.is_stubby())
                .map_or(Fx::ONE, |swing| band(swing, ideal.arm_swing, ideal.arm_swing[0])),
        ];
        marks.into_iter().sum::<Fx>() / 5
    }

    fn flow(&self, frames: &Frames) -> Fx {
        let (skeleton, count) = (self.puppet.skeleton(), frames.0.len());
        let jerks = skeleton.ids().filter(|&bone| skeleton[bone].role.is_some()).flat_map(|bone| {
            let tip = move |frame| frames.at(frame, bone).apply(skeleton[bone].tip);
            (0..count).map(move |frame| (tip(frame) - tip(frame + 1) * 2 + tip(frame + 2)).length())
        });
        // A change of speed shrinks with the square of the frame count, so it is scaled to eight frames.
        let jerk = mean(jerks).unwrap_or_default() * (count * count) as i32 / 64 / self.pace;
        band(jerk, [Fx::ZERO, self.ideal.jerk], self.ideal.jerk * 2)
    }

    /// The worst lean, signed so that one backward is not taken for one forward, and how far the torso rocks.
    fn lean(&self, frames: &Frames) -> (Fx, Fx) {
        let torso = self.puppet.skeleton().with_role(BoneRole::Torso).unwrap_or(BoneId::ROOT);
        let leans = (0..frames.0.len()).map(|frame| frames.at(frame, torso).angle.to_radians());
        let middle = (self.ideal.lean[0] + self.ideal.lean[1]) / 2;
        // A drawn torso rocks, so a frame may stray a little from the rest.
        let usual = mean(leans.clone()).unwrap_or_default();
        let rock =
            leans.clone().max().unwrap_or_default() - leans.clone().min().unwrap_or_default();
        let worst = leans
            .map(|lean| lean.approach(usual, fx!(0.12)))
            .max_by_key(|&lean| (lean - middle).abs());
        (worst.unwrap_or_default(), rock)
    }
}

impl core::fmt::Debug for Judge<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Judge").field("kind", &self.kind).finish_non_exhaustive()
    }
}
