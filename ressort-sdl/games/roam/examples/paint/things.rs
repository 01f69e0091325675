//! Trees, rocks, fruit, the cart and the ground.

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::studio::Image;

use crate::figures::RED;
use crate::spheres::{OUTLINE, Ramp, Sphere, ball, ramp, scatter};

const BARK: Ramp = ramp([0x40282c, 0x644030, 0x8c6040]);
const LEAF: Ramp = ramp([0x245438, 0x38803c, 0x68ac48]);
const NEEDLE: Ramp = ramp([0x183c3c, 0x245c48, 0x408454]);
const STONE: Ramp = ramp([0x5c6068, 0x8c9094, 0xbcc0bc]);
const PLANK: Ramp = ramp([0x74502c, 0xa87840, 0xcca060]);
pub(crate) const GRASS: Ramp = ramp([0x5c9848, 0x70ac50, 0x8cc460]);
pub(crate) const PATH: Ramp = ramp([0xb4945c, 0xccac70, 0xe0c88c]);
pub(crate) const MUD: Ramp = ramp([0x58402c, 0x70543a, 0x8c7450]);
const WATER: Ramp = ramp([0x3468a8, 0x4484c4, 0xa0d4f0]);

/// A ground's cell: a tile of 20, and room for its edge to lap over the next.
pub(crate) const PATCH: Size = Size::new(28, 28);
pub(crate) const CART: Size = Size::new(32, 24);

fn dice(variant: i32) -> Rng {
    Rng::new(Seed(variant as u64))
}

pub(crate) fn oak(variant: i32) -> Vec<Sphere> {
    let mut rng = dice(variant);
    let mut tree: Vec<Sphere> =
        (0..8).map(|it| ball([0, 0, 18 + 22 * it], 38 - 2 * it, BARK)).collect();
    tree.push(ball([0, 0, 280], 118, LEAF).rough());
    for _ in 0..26 {
        let height = rng.int(-60..=90);
        let Point { x, y } =
            Vec2::polar(rng.angle(), Fx::int((115 * 115 - height * height).isqrt())).round();
        tree.push(ball([x, y, 280 + height], rng.int(42..=60), LEAF).rough());
    }
    tree
}

pub(crate) fn pine(variant: i32) -> Vec<Sphere> {
    let mut rng = dice(variant);
    let mut tree: Vec<Sphere> = (0..5).map(|it| ball([0, 0, 14 + 20 * it], 28, BARK)).collect();
    for tier in 0..6 {
        let (turn, reach, height) = (rng.angle(), 95 - 18 * tier, 130 + (58 + variant * 3) * tier);
        tree.push(ball([0, 0, height + 20], reach * 2 / 3 + 16, NEEDLE).rough());
        for bough in 0..9 {
            let Point { x, y } =
                Vec2::polar(turn + Angle::degrees(40 * bough), Fx::int(reach)).round();
            tree.push(ball([x, y, height], 42 - 4 * tier, NEEDLE).rough());
        }
    }
    tree
}

pub(crate) fn rock(variant: i32) -> Vec<Sphere> {
    let mut rng = dice(variant + 10);
    let lump =
        |_| ball([rng.int(-50..=50), rng.int(-40..=40), rng.int(20..=50)], rng.int(36..=52), STONE);
    (0..5).map(lump).chain([ball([0, 0, 50], 68, STONE)]).collect()
}

pub(crate) fn flowers(variant: i32) -> Vec<Sphere> {
    let (mut rng, petals) =
        (dice(variant + 20), [0xf8f4e0, 0xfce070, 0xd8a0e8][variant as usize % 3]);
    let flower = |_| {
        let [x, y] = [rng.int(-50..=50), rng.int(-60..=60)];
        [ball([x, y, 8], 9, LEAF), ball([x, y, 28], 12, ramp([petals; 3]))]
    };
    (0..4).flat_map(flower).collect()
}

pub(crate) fn apple(phase: Angle) -> Vec<Sphere> {
    let up = 70 + (phase.sin() * 16).round();
    vec![
        ball([-10, 0, up], 44, RED),
        ball([10, 0, up], 44, RED),
        ball([0, 0, up + 58], 9, BARK),
        ball([22, 0, up + 66], 15, LEAF),
    ]
}

/// From straight above, pointing east. Its rim is the paint that a driver's colours replace.
pub(crate) fn cart() -> Image {
    Image::from_fn(CART, |Cell { column, row }| {
        // In half pixels from the middle, so that it is the same on both sides.
        let (along, out) = (2 * column - 31, (2 * row - 23).abs());
        let depth =
            (along + 27).min(29 - along).min(17 - out).min((39 - along - out * 3 / 2) * 2 / 3) / 2;
        match depth {
            _ if out > 17 && out < 23 && [-15, 11].iter().any(|axle| (along - axle).abs() < 8) => {
                Some(if (column + 1) % 3 == 0 { BARK[1] } else { OUTLINE })
            }
            _ if along < -27 || out > 17 || along + out * 3 / 2 > 39 || along > 29 => None,
            ..=0 => Some(OUTLINE),
            1 => Some(STONE[2]),
            2 => Some(STONE[1]),
            _ if along > 13 => Some(STONE[1]),
            3 => Some(STONE[0]),
            _ => Some(PLANK[usize::from(column % 4 != 0)]),
        }
    })
}

/// A rounded patch with a ragged edge, speckled.
pub(crate) fn patch(ground: Ramp, variant: i32) -> Image {
    Image::from_fn(PATCH, |Cell { column, row }| {
        let past = |at: i32| ((2 * at - 27).abs() - 11).max(0);
        let reach = (past(column).pow(2) + past(row).pow(2)).isqrt();
        let is_tuft = |row| scatter([column, row, variant], 46) == 0;
        let shade = if is_tuft(row) {
            2
        } else {
            usize::from(!is_tuft(row - 1) && scatter([column / 2, row, variant + 9], 31) != 0)
        };
        (reach <= 13 + scatter([column / 2, row / 2, variant], 3)).then_some(ground[shade])
    })
}

fn tile(color: impl Fn(i32, i32) -> Color) -> Image {
    let inside = |at: i32| Some(at - 4).filter(|at| (0..20).contains(at));
    Image::from_fn(PATCH, |cell| Some(color(inside(cell.column)?, inside(cell.row)?)))
}

/// One of ten frames. The ripples run south, and meet those of the next tile.
pub(crate) fn water(frame: i32) -> Image {
    tile(|x, y| {
        let y = (y - 2 * frame).rem_euclid(20);
        let is_ripple = |y: i32| scatter([(x + y * 7) % 20 / 4, y, 5], 19) == 0;
        WATER[if is_ripple(y) { 2 } else { usize::from(!is_ripple((y + 19) % 20)) }]
    })
}

pub(crate) fn bridge() -> Image {
    tile(|x, y| {
        PLANK[if x % 5 == 4 || x % 5 == 2 && y % 10 == 4 { 0 } else { 1 + usize::from(x % 5 == 0) }]
    })
}

/// The edges of a ground, in 2 by 3 tiles: grass, and then the `rim`, which is a colour for each pixel further in.
fn edges(rim: &[Color]) -> Image {
    Image::from_fn(Size::new(40, 60), |Cell { column, row }| {
        // In half pixels.
        let from_ends = |at: i32, length: i32| (2 * at + 1).min(2 * (length - at) - 1);
        let depth = if row >= 20 {
            let [x, y] = [column, row - 20].map(|it| (26 - from_ends(it, 40)).max(0));
            26 - (x * x + y * y).isqrt()
        } else if column >= 20 {
            (from_ends(column - 20, 20).pow(2) + from_ends(row, 20).pow(2)).isqrt()
        } else {
            return None;
        };
        let inward = depth / 2 - 2 - scatter([column % 20 / 3, row % 20 / 3, 7], 2);
        usize::try_from(inward).map_or(Some(GRASS[1]), |it| rim.get(it).copied())
    })
}

pub(crate) fn shore() -> Image {
    edges(&[GRASS[0], PATH[1], PATH[0], WATER[2], WATER[0]])
}

pub(crate) fn verge() -> Image {
    edges(&[GRASS[0]])
}
