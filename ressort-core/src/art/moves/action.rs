//! Blows and landings. Each winds up, goes past its mark and settles, and dwells on the frames that tell.

use super::legs::Footing;
use super::posing::Posing;
use super::{Curve, curve, wave};
use crate::art::{BoneRole, Limb};
use crate::fx;
use crate::math::{Angle, Fx};

/// How long the frame at each phase is held, in percent.
pub(super) const ATTACK_HOLDS: Curve =
    &[(0, 70), (14, 90), (29, 170), (43, 50), (57, 170), (71, 100), (86, 80), (100, 70)];
pub(super) const HURT_HOLDS: Curve =
    &[(0, 40), (14, 110), (29, 190), (43, 120), (57, 90), (100, 80)];
pub(super) const LAND_HOLDS: Curve =
    &[(0, 50), (14, 70), (29, 180), (43, 120), (57, 100), (100, 90)];

/// The near arm draws back with what it holds raised, and strikes as the leading foot steps in.
pub(super) fn attack(posing: &mut Posing<'_>, phase: Fx) {
    const FORWARD: Curve =
        &[(0, 0), (14, -6), (29, -12), (43, 10), (57, 22), (71, 18), (86, 6), (100, 0)];
    const SINK: Curve = &[(0, 0), (14, 6), (29, 6), (43, 8), (57, 20), (71, 16), (86, 6), (100, 0)];
    const LEAN: Curve =
        &[(0, 0), (14, -8), (29, -20), (43, 14), (57, 36), (71, 28), (86, 10), (100, 0)];
    /// How far the arm has left the drawing's pose, and where it then points, in hundreds of degrees clockwise from ahead.
    const GRIP: Curve = &[(0, 0), (14, 70), (29, 100), (71, 100), (86, 50), (100, 0)];
    const UPPER: Curve = &[(0, 150), (14, 150), (29, 170), (43, 80), (57, 0), (71, 20), (100, 50)];
    const LOWER: Curve = &[(0, 25), (29, 25), (43, -10), (57, 0), (71, 25), (100, 30)];
    const HELD: Curve = &[(0, -60), (14, -60), (29, -85), (43, -50), (57, 0), (71, 35), (100, 30)];
    const STEP: Curve = &[(0, 0), (29, 0), (43, 22), (57, 42), (71, 42), (86, 18), (100, 0)];
    const LIFT: Curve = &[(0, 0), (29, 0), (43, 14), (57, 0), (71, 0), (86, 9), (100, 0)];
    posing.squat(curve(SINK, phase), curve(FORWARD, phase));
    if let Some(leg) = posing
        .legs
        .iter()
        .copied()
        .max_by_key(|it| it.ankle.x)
        .filter(|_| curve(STEP, phase) > Fx::ZERO)
    {
        let [step, lift] =
            [STEP, LIFT].map(|it| Fx::int((curve(it, phase) * posing.leg_length).round()));
        // A foot that was drawn well ahead has less far to go.
        let step = (step - (leg.ankle.x - leg.hip.x).max(Fx::ZERO)).max(Fx::ZERO);
        posing.plant(
            &leg,
            Footing { x: leg.ankle.x + step, lift: leg.as_drawn().lift + lift, roll: Fx::ZERO },
            Fx::ZERO,
        );
    }
    posing.lean(curve(LEAN, phase));
    posing.nod(curve(LEAN, phase) * 2);
    posing.swing_arm(Limb::Back, curve(LEAN, phase) * fx!(2.5), curve(GRIP, phase));
    let (arm, grip) = (posing.aiming_arm(), curve(GRIP, phase));
    for (number, &bone) in arm.iter().enumerate() {
        let keys = match posing.skeleton[bone].role {
            Some(BoneRole::Hand(_)) => HELD,
            _ if number == 0 => UPPER,
            _ => LOWER,
        };
        posing.skeleton.point(
            &mut posing.pose,
            bone,
            Angle::from_degrees(curve(keys, phase) * 100),
        );
    }
    for bone in arm {
        posing.pose[bone].angle = posing.pose[bone].angle * grip;
    }
}

/// The chest is knocked back and the limbs are left behind. Then it doubles up a little, and recovers.
pub(super) fn hurt(posing: &mut Posing<'_>, phase: Fx) {
    const BLOW: Curve =
        &[(0, 0), (14, 85), (29, 100), (43, 55), (57, 0), (71, -35), (86, -15), (100, 0)];
    const SINK: Curve =
        &[(0, 0), (14, 3), (29, 8), (43, 15), (57, 17), (71, 12), (86, 5), (100, 0)];
    const FLING: Curve =
        &[(0, 0), (14, 70), (29, 100), (43, 90), (57, 45), (71, 5), (86, -10), (100, 0)];
    let (blow, fling) = (curve(BLOW, phase), curve(FLING, phase));
    posing.squat(curve(SINK, phase), curve(FLING, phase) * fx!(-0.14));
    posing.lean(blow * fx!(-0.38));
    posing.nod(blow * fx!(-1.4));
    for (limb, share) in Limb::BOTH.into_iter().zip([fx!(0.5), fx!(1)]) {
        posing.swing_arm(limb, -fling * share, fling.max(Fx::ZERO) * fx!(0.9));
    }
}

pub(super) fn crouch(posing: &mut Posing<'_>, phase: Fx) {
    const DEPTH: Curve =
        &[(0, 0), (14, 12), (29, 45), (43, 85), (57, 110), (71, 108), (86, 100), (100, 100)];
    huddle(posing, curve(DEPTH, phase), curve(DEPTH, (phase - fx!(0.12)).max(Fx::ZERO)));
}

/// The knees take the fall, and the head and the arms come down after them.
pub(super) fn land(posing: &mut Posing<'_>, phase: Fx) {
    const DEPTH: Curve =
        &[(0, 12), (14, 70), (29, 100), (43, 88), (57, 55), (71, 22), (86, 0), (100, 0)];
    const LATE: Curve =
        &[(0, -120), (14, -40), (29, 80), (43, 110), (57, 80), (71, 45), (86, 15), (100, 0)];
    huddle(posing, curve(DEPTH, phase) * fx!(0.85), curve(LATE, phase));
}

/// Goes down by `depth`, with the arms and the head as far as `late`. Below 0 the arms are up.
fn huddle(posing: &mut Posing<'_>, depth: Fx, late: Fx) {
    posing.squat(depth * fx!(0.42), depth * fx!(-0.1));
    posing.lean(depth * fx!(0.42));
    posing.nod(late.max(Fx::ZERO));
    for (limb, share) in Limb::BOTH.into_iter().zip([fx!(0.35), fx!(0.7)]) {
        let shoulder = if late < Fx::ZERO {
            late * fx!(1.3) * if limb == Limb::Front { -1 } else { 1 }
        } else {
            -late * share
        };
        posing.swing_arm(limb, shoulder - depth * fx!(0.2), late.abs() * fx!(0.8));
    }
}

/// The legs reach for the ground, one after the other, and the air holds the arms up.
pub(super) fn fall(posing: &mut Posing<'_>, phase: Fx) {
    posing.stand_up();
    posing.close_hips(fx!(0.6));
    posing.lean(fx!(-0.08) + wave(phase) * fx!(0.06));
    for leg in posing.legs.clone() {
        let (way, sway) = (if leg.limb == Limb::Front { 1 } else { -1 }, wave(phase) * fx!(0.07));
        let lift = (fx!(0.12) + (fx!(0.05) + sway) * way) * posing.leg_length;
        let x = leg.home + (fx!(0.3) + sway) * way * posing.leg_length;
        posing.plant(
            &leg,
            Footing {
                x,
                lift: lift + Fx::ONE,
                roll: posing.crisp(&leg, fx!(0.8) - fx!(0.3) * way),
            },
            Fx::ZERO,
        );
    }
    for (limb, shoulder) in Limb::BOTH.into_iter().zip([fx!(1.45), fx!(-1.7)]) {
        posing.drop_arm(limb);
        posing.swing_arm(
            limb,
            shoulder + wave(phase - fx!(0.25)) * fx!(0.3),
            fx!(0.5) + wave(phase - fx!(0.4)) * fx!(0.25),
        );
    }
    if posing.legs.is_empty() {
        posing.shift(BoneRole::Torso, crate::math::Vec2::down(Fx::int(wave(phase).round().max(0))));
    }
}
