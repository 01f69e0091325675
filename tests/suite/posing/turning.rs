//! Turning and composing whole sprites.

use ressort_core::art::*;
use ressort_core::prelude::*;
use ressort_core::view::{Canvas, Look, Stamp};

use super::{groups, masses, sample, sprite, text};

fn turned(sprite: &Sprite, pivot: Vec2, angle: Angle) -> Sprite {
    Ladder::new(sprite, pivot, vec![angle]).unwrap().sprite().clone()
}

#[test]
fn four_quarter_turns_give_the_original_exactly_at_odd_and_even_sizes() {
    for original in
        [sprite("123 4.5 678"), sprite("1234 5..6"), sprite("12 34 .5"), sample("gunman").0]
    {
        let once = turned(&original, original.anchor.into(), Angle::QUARTER);
        let (before, after) = (Cel::of_sprite(&original, 0), Cel::of_sprite(&once, 0));
        assert!(
            before
                .opaque()
                .all(|(cell, ink)| after.ink(Cell::new(-1 - cell.row, cell.column)) == ink),
            "{}",
            text(&after)
        );
        let back =
            (0..3).fold(once, |sprite, _| turned(&sprite, sprite.anchor.into(), Angle::QUARTER));
        assert_eq!(Cel::of_sprite(&back, 0), before);
    }
}

#[test]
fn a_one_pixel_eye_is_there_once_at_every_angle_and_thin_lines_stay_joined() {
    let face = sprite(
        "11111111111 11111111111 11111119111 11111111111 12111111111 11211111111 11121111111 11112111111 11111111111 13333333331 11111111111",
    );
    for pivot in [Vec2::int(5, 11), Vec2::int(-20, 3), Vec2::new(fx!(5.5), fx!(5.5))] {
        let ladder = Ladder::full_circle(&face, pivot, 360).unwrap();
        for cel in (0..360).map(|frame| Cel::of_sprite(ladder.sprite(), frame)) {
            let of = |symbol| {
                groups(
                    cel.opaque()
                        .filter(|(_, ink)| ink.symbol() == symbol)
                        .map(|(cell, _)| cell)
                        .collect(),
                    true,
                )
            };
            assert!(
                of('9') == [1] && matches!(of('2')[..], [3..=7]) && matches!(of('3')[..], [6..=14]),
                "{}",
                text(&cel)
            );
        }
    }
    let aerial = Ladder::full_circle(
        &sprite("1......... .1........ ..1....... ...1111111"),
        Vec2::ZERO,
        180,
    )
    .unwrap();
    assert!((0..180).all(|frame| masses(&Cel::of_sprite(aerial.sprite(), frame)) == 1));
}

#[test]
fn a_tilt_turns_about_its_pivot_from_one_end_of_its_range_to_the_other() {
    let boat = sprite("11111911111 11111111111 11111111112");
    let ladder = Ladder::tilt(&boat, Vec2::new(fx!(5.5), fx!(0.5)), 9, Angle::degrees(40)).unwrap();
    assert_eq!(
        Vec::from_iter(ladder.angles().iter().map(|angle| angle.to_degrees().round())),
        [-40, -30, -20, -10, 0, 10, 20, 30, 40]
    );
    let cels: Vec<Cel> = (0..9).map(|frame| Cel::of_sprite(ladder.sprite(), frame)).collect();
    assert!(
        cels.iter().all(|cel| cel.ink(Cell::new(0, 0)).symbol() == '9')
            && cels[4].pixels == boat.frames()[0]
    );
    let nose = |cel: &Cel| cel.opaque().find(|(_, ink)| ink.symbol() == '2').unwrap().0.row;
    assert!(nose(&cels[0]) < nose(&cels[4]) && nose(&cels[4]) < nose(&cels[8]));
    assert_eq!([-90, 14, 90].map(|degrees| ladder.frame_at(Angle::degrees(degrees))), [0, 5, 8]);
}

#[test]
fn one_bake_is_drawn_in_any_palette() {
    let stamp = Stamp::frame(
        Ladder::full_circle(&sprite("111 111 111"), Vec2::int(1, 1), 8).unwrap().sprite(),
        1,
    );
    let (mut canvas, red) =
        (Canvas::new(Size::new(4, 4)), [Color::BLACK, Color::new(200, 0, 0)].into_iter().collect());
    canvas.draw(&stamp, Point::new(2, 2), Look::PLAIN.swapped(&red));
    assert_eq!(canvas.get(Point::new(2, 2)), Some(Color::new(200, 0, 0)));
}

#[test]
fn a_collage_merges_palettes_and_refuses_a_33rd_colour() {
    let (cart, rider) = (sprite("111 2.2"), sample("medic").0);
    let mut collage = Collage::new(Size::new(40, 50));
    collage.paste(&Cel::of_sprite(&rider, 0), rider.palette(), Point::new(20, 48));
    collage.paste(&Cel::of_sprite(&cart, 0), cart.palette(), Point::new(20, 50));
    let both = collage.finish("both").unwrap();
    assert_eq!(
        (both.opaque_count(), both.color_at(0, Cell::new(19, 49))),
        (rider.opaque_count() + 5, cart.color_at(0, Cell::new(0, 1)))
    );
    assert_eq!(both.color_at(0, Cell::new(20, 4)), rider.color_at(0, Cell::new(16, 4)));
    (0..33).for_each(|x| collage.plot(Point::new(x, 0), Some(Color::new(x as u8, 1, 1))));
    assert_eq!(collage.finish("").unwrap_err(), SpriteError::TooManyColors);
}
