//! People and boars. Each is three parts, at one moment of a walk: `swing` goes from -1 to 1.

use ressort_core::prelude::*;

use crate::spheres::{Ramp, Sphere, ball, ramp};

pub(crate) const RED: Ramp = ramp([0x8c2434, 0xc83c3c, 0xf0705a]);
pub(crate) const BLUE: Ramp = ramp([0x28408c, 0x3c6cc8, 0x6ca8f0]);
const SKIN: Ramp = ramp([0xc07c5c, 0xeeb088, 0xfcd8b0]);
const TROUSERS: Ramp = ramp([0x30304c, 0x484c6c, 0x687090]);
const LEATHER: Ramp = ramp([0x4c3024, 0x7c5030, 0xa87844]);
const STRAW: Ramp = ramp([0xb07820, 0xe4b038, 0xfce070]);
const EYE: Ramp = ramp([0x221a26; 3]);
const HIDE: Ramp = ramp([0x483030, 0x70483c, 0x986c50]);
const MANE: Ramp = ramp([0x2c2028, 0x40302e, 0x5c4438]);
const PINK: Ramp = ramp([0xa85c60, 0xd88c84, 0xf0b4a4]);
const IVORY: Ramp = ramp([0xd8d0b8, 0xf8f4e0, 0xffffff]);

pub(crate) type Model = [Vec<Sphere>; 3];

#[derive(Clone, Copy)]
pub(crate) enum Hair {
    Cap,
    Braids,
}

pub(crate) fn person(phase: Angle, coat: Ramp, hair: Hair) -> Model {
    let by = |share: Fx, tenths: i32| (share * tenths).round();
    let (bob, mut legs) = (-by(phase.sin().abs(), 9), Vec::new());
    let mut body = vec![
        ball([0, 0, 105 + bob], 42, coat),
        ball([0, 0, 135 + bob], 43, coat),
        ball([-42, 0, 132 + bob], 30, LEATHER),
    ];
    let mut head = vec![ball([3, 0, 215 + bob], 52, SKIN), ball([53, 0, 205 + bob], 10, SKIN)];
    for side in [-1, 1] {
        // The foot that is coming forward is the one off the ground.
        let (swing, lift) = (
            phase.sin() * side,
            (phase.cos() * side).max(Fx::ZERO) * phase.sin().abs().min(fx!(0.7)),
        );
        legs.push(ball([by(swing, 14), 22 * side, 66], 21, TROUSERS));
        legs.push(ball([by(swing, 30), 22 * side, 42 + by(lift, 20)], 18, TROUSERS));
        legs.push(ball([by(swing, 44) + 7, 22 * side, 16 + by(lift, 34)], 21, LEATHER));
        body.push(ball([-by(swing, 8), 48 * side, 145 + bob], 20, coat));
        body.push(ball([-by(swing, 22), 57 * side, 120 + bob], 18, coat));
        body.push(ball([-by(swing, 38), 60 * side, 96 + bob], 16, SKIN));
        head.push(ball([44, 22 * side, 224 + bob], 10, EYE));
        if matches!(hair, Hair::Braids) {
            head.extend([
                ball([-18, 52 * side, 200 + bob], 19, STRAW),
                ball([-22, 58 * side, 174 + bob], 15, STRAW),
            ]);
        }
    }
    head.extend(match hair {
        Hair::Cap => [
            ball([-12, 0, 214 + bob], 47, LEATHER),
            ball([-10, 0, 246 + bob], 46, coat),
            ball([-22, 0, 296 + bob], 15, IVORY),
        ],
        Hair::Braids => [
            ball([-12, 0, 216 + bob], 50, STRAW),
            ball([-9, 0, 238 + bob], 48, STRAW),
            ball([-40, 0, 262 + bob], 20, coat),
        ],
    });
    [legs, body, head]
}

pub(crate) fn boar(phase: Angle) -> Model {
    let (swing, bob) = ((phase.sin() * 26).round(), (phase.sin().abs() * 9).round());
    let mut legs = Vec::new();
    let mut body: Vec<Sphere> = [(-48, 50), (-14, 56), (20, 58)]
        .map(|(at, size)| ball([at, 0, 84 + bob], size, HIDE).rough())
        .into();
    body.extend((0..5).map(|it| ball([36 - 20 * it, 0, 138 - 3 * it + bob], 19, MANE).rough()));
    body.push(ball([-104, 0, 104 + bob], 13, MANE));
    let mut head = vec![
        ball([68, 0, 80], 44, HIDE),
        ball([102, 0, 66], 26, HIDE),
        ball([122, 0, 62], 19, PINK),
    ];
    for side in [-1, 1] {
        for (hip, sign) in [(30, side), (-52, -side)] {
            legs.extend([
                ball([hip + swing * sign / 2, 32 * side, 40], 19, HIDE),
                ball([hip + swing * sign, 32 * side, 14], 15, MANE),
            ]);
        }
        head.extend([ball([58, 34 * side, 122], 17, MANE), ball([96, 24 * side, 102], 10, RED)]);
        head.extend([ball([110, 30 * side, 60], 11, IVORY), ball([116, 36 * side, 76], 10, IVORY)]);
    }
    [legs, body, head]
}
