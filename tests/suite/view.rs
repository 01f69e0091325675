//! Drawing, asserted as pictures that a reader can see.

use proptest::prelude::*;
use ressort_core::art::{Color, Palette};
use ressort_core::prelude::*;
use ressort_core::view::*;
use ressort_formats::{rml, spr};
use ressort_tests::seeded;

const RED: Color = Color::new(255, 0, 0);
const BLUE: Color = Color::new(0, 0, 255);

fn picture(canvas: &Canvas) -> Vec<String> {
    let symbol = |cell: Cell| match canvas.get(Point::new(cell.column, cell.row)).unwrap() {
        Color::BLACK => '.',
        Color::WHITE => '#',
        RED => 'r',
        BLUE => 'b',
        _ => '?',
    };
    Grid::from_fn(canvas.size(), symbol).rows().map(String::from_iter).collect()
}

fn painted(width: u16, height: u16, paint: impl FnOnce(&mut Canvas)) -> Vec<String> {
    let mut canvas = Canvas::new(Size::new(width, height));
    paint(&mut canvas);
    picture(&canvas)
}

fn stamp(size: &str, rows: &str) -> Stamp {
    let text = format!(
        "sprite s {size}\ncolor 0 255,255,255\ncolor r 255,0,0\ncolor b 0,0,255\nframe\n{rows}\nend"
    );
    Stamp::frames(&spr::parse(&text).unwrap()).remove(0)
}

fn flag() -> Stamp {
    stamp("3x2 anchor=1,2", "0rb\n0..")
}

#[test]
fn a_sprite_stands_on_its_anchor_and_turns_about_it() {
    let drawn = |look| painted(6, 4, |canvas| canvas.draw(&flag(), Point::new(3, 2), look));
    assert_eq!(drawn(Look::PLAIN), ["..#rb.", "..#...", "......", "......"]);
    assert_eq!(drawn(Look::facing(Side::Left)), [".br#..", "...#..", "......", "......"]);
    assert_eq!(drawn(Look::PLAIN.upside_down()), ["......", "......", "..#...", "..#rb."]);
    assert_eq!(drawn(Look::PLAIN.tinted(RED, 255)), ["..rrr.", "..r...", "......", "......"]);
    assert_eq!(
        drawn(Look::PLAIN.swapped(&Palette::from_iter([BLUE]))),
        ["..brb.", "..b...", "......", "......"]
    );
}

#[test]
fn enlarging_repeats_pixels_and_shrinking_averages_them() {
    let doubled = painted(6, 4, |canvas| {
        canvas.draw(&flag(), Point::new(4, 4), Look::facing(Side::Left).scaled(fx!(2)))
    });
    assert_eq!(doubled, ["bbrr##", "bbrr##", "....##", "....##"]);

    let mut canvas = Canvas::new(Size::new(2, 1));
    canvas.draw(&stamp("4x2 anchor=0,0", "rb.0\nrb.0"), Point::ZERO, Look::PLAIN.scaled(fx!(0.5)));
    let [mixed, thin] = [0, 1].map(|x| canvas.get(Point::new(x, 0)).unwrap());
    assert_eq!(
        (mixed, thin),
        (Color::new(128, 0, 128), Color::new(127, 127, 127)),
        "a thin line fades and is not dropped"
    );
}

#[test]
fn shapes_and_text_land_where_they_are_put() {
    assert_eq!(
        painted(5, 3, |canvas| canvas.outline(Rect::new(1, 0, 4, 3), RED)),
        [".rrrr", ".r..r", ".rrrr"]
    );
    for (from, to) in [(Point::ZERO, Point::new(5, 2)), (Point::new(5, 2), Point::ZERO)] {
        assert_eq!(
            painted(6, 3, |canvas| canvas.line(from, to, BLUE)),
            ["bb....", "..bb..", "....bb"]
        );
    }
    let column = painted(1, 3, |canvas| canvas.gradient(canvas.rect(), RED, BLUE));
    assert_eq!(column, ["r", "?", "b"]);
    let words = painted(17, 8, |canvas| {
        canvas.text("Ly猫", Point::new(17, 0), Text::new(Color::WHITE).aligned(Align::Right))
    });
    assert_eq!(
        words,
        [
            "#...........#####",
            "#...........#...#",
            "#.....#...#.#...#",
            "#.....#...#.#...#",
            "#.....#...#.#...#",
            "#......####.#...#",
            "#####.....#.#####",
            "......####.......",
        ]
    );
    assert_eq!(
        Color::new(255, 140, 0).scaled(150),
        Color::new(255, 210, 0),
        "fire never wraps round to green"
    );
}

fn anywhere() -> impl Strategy<Value = Point> {
    let part = || prop_oneof![6 => -12..20, 1 => any::<i32>(), 1 => proptest::sample::select(&[i32::MIN, i32::MAX])];
    (part(), part()).prop_map(|(x, y)| Point::new(x, y))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn what_is_cut_off_at_an_edge_is_the_same_picture(
        a in anywhere(), b in anywhere(), mirrored: bool, upside_down: bool,
        scale in proptest::sample::select(&[fx!(1), fx!(1), fx!(0.6), fx!(2.5), fx!(0), fx!(-1), Fx::MAX]),
    ) {
        let mut look = Look::PLAIN.scaled(scale);
        (look.mirrored, look.upside_down) = (mirrored, upside_down);
        let scene = |canvas: &mut Canvas, origin: Point| {
            canvas.gradient(Rect { min: a + origin, max: b + origin }, RED, RED);
            canvas.outline(Rect { min: b + origin, max: a + origin }, BLUE);
            canvas.line(a + origin, b + origin, Color::WHITE);
            canvas.text("g\nW", b + origin, Text::new(BLUE).shadowed(RED));
            canvas.draw(&stamp("5x3", "0r.bb\n.0rr.\nb.0.r"), a + origin, look);
        };
        let small = painted(8, 8, |canvas| scene(canvas, Point::ZERO));
        let large = painted(48, 48, |canvas| scene(canvas, Point::new(20, 20)));
        if scale != Fx::MAX && [a.x, a.y, b.x, b.y].iter().all(|part| part.unsigned_abs() < 99) {
            prop_assert_eq!(small, large[20..28].iter().map(|row| &row[20..28]).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_camera_follows_past_its_slack_stays_on_the_map_and_maps_both_ways() {
    let mut camera = Camera::new(Size::new(640, 360));
    camera.follow(Vec2::int(330, 190));
    assert_eq!(camera.scroll(), Point::ZERO);
    (0..200).for_each(|_| camera.follow(Vec2::int(1000, 190)));
    assert_eq!(camera.to_canvas(Vec2::int(1000, 180)), Point::new(336, 180));

    camera.keep_within(Aabb::between(Vec2::ZERO, Vec2::int(800, 100)));
    assert_eq!(camera.visible(), Aabb::between(Vec2::int(160, -260), Vec2::int(800, 100)));
    camera.zoom = fx!(4);
    assert_eq!(
        (camera.visible().size(), camera.to_canvas(camera.to_world(Point::new(77, 5)))),
        (Vec2::int(160, 90), Point::new(77, 5))
    );
}

#[test]
fn a_layer_scrolls_by_what_its_depth_leaves() {
    for kind in ["skyline", "hills", "stars"] {
        for (depth, shift) in [("0", 40), ("0.75", 10), ("1", 0)] {
            let scene = rml::parse(&format!(
                "scene\nlayer name=far depth={depth} color=255,255,255 y=8 h=50 kind={kind}"
            ))
            .unwrap();
            let from = |x| {
                let mut camera = Camera::new(Size::new(200, 64));
                camera.centre.x += Fx::int(x);
                painted(200, 64, |canvas| draw_layers(canvas, &scene.layers, &camera))
            };
            let (before, after) = (from(-20), from(20));
            assert!(
                before
                    .iter()
                    .zip(&after)
                    .all(|(before, after)| before[shift..] == after[..200 - shift]),
                "{kind} {depth}"
            );
            assert_eq!(before == after, shift == 0);
            assert!(
                before[..8].iter().chain(&before[58..]).all(|row| *row == ".".repeat(200)),
                "it keeps to its band"
            );
        }
    }
}

#[test]
fn particles_fly_their_way_die_out_and_are_bounded() {
    let (mut particles, camera) = (Particles::new(Seed(1)), Camera::new(Size::new(40, 9)));
    let jet = Burst { count: 50, spread: Angle::ZERO, gravity: Fx::ZERO, size: 1, ..Burst::SPARKS };
    particles.burst(Vec2::int(20, 4), &jet);
    (0..4).for_each(|_| particles.update());
    let shown = painted(40, 9, |canvas| particles.draw(canvas, &camera));
    let lit: Vec<(usize, usize)> = shown
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.match_indices('?').map(move |(x, _)| (x, y)))
        .collect();
    assert!(
        lit.len() > 5 && lit.iter().all(|&(x, y)| (23..=32).contains(&x) && y == 4),
        "{shown:#?}"
    );

    (0..jet.life).for_each(|_| particles.update());
    assert_eq!(particles.count(), 0);
    (0..100).for_each(|_| particles.burst(Vec2::ZERO, &jet));
    assert_eq!(particles.count(), Particles::MAX);
}

#[test]
fn a_window_shows_the_canvas_at_a_whole_scale_and_maps_the_mouse_back() {
    let view = Viewport::fit(Size::new(640, 360), Size::new(1920, 1000));
    assert_eq!((view.scale, view.rect), (2, Rect::new(320, 140, 1280, 720)));
    let under = [(323, 141), (0, 0), (1919, 999)].map(|(x, y)| view.to_canvas(Point::new(x, y)));
    assert_eq!(under, [Point::new(1, 0), Point::ZERO, Point::new(639, 359)]);
}

/// Odd sizes leave a few pixels over after each loop's wide steps.
#[test]
fn lights_add_up_in_their_own_hue_until_a_channel_is_full() {
    let (middle, ambient) = (Point::new(32, 32), Color::new(10, 20, 255));
    let mut lighting = Lighting::new(Size::new(64, 64), ambient);
    lighting.add(middle, 32, Color::new(100, 40, 0));
    // Half way out, (1 - 1/4)² of it is left.
    let seen = [0, 16, 32].map(|across| lighting.at(middle + Point::new(across, 0)));
    assert_eq!(seen, [Color::new(110, 60, 255), Color::new(66, 42, 255), ambient]);
    (0..50).for_each(|_| lighting.add(middle, 32, Color::new(100, 40, 0)));
    assert_eq!(lighting.at(middle), Color::new(254, 117, 255));
}

#[test]
fn a_disc_and_a_fill_of_any_width_are_cut_at_the_edges() {
    let far = [i32::MIN, i32::MAX];
    for (x, radius) in (-9..20).chain(far).flat_map(|x| (0..9).map(move |radius| (x, radius))) {
        let mut canvas = Canvas::new(Size::new(13, 7));
        canvas.fill(Rect::new(x, -1, radius.into(), 4), Color::WHITE);
        canvas.disc(Point::new(x, 2), radius, BLUE, 90);
        for at in (0..13 * 7).map(|at| Point::new(at % 13, at / 13)) {
            let (across, down) = (i128::from(at.x) - i128::from(x), i128::from(at.y - 2));
            let radius = i128::from(radius);
            let under =
                if (0..radius).contains(&across) && at.y < 3 { Color::WHITE } else { Color::BLACK };
            let is_inside = across.pow(2) + down.pow(2) <= radius * (radius + 1);
            assert_eq!(canvas.get(at), Some(under.mix(BLUE, if is_inside { 90 } else { 0 })));
        }
    }
}

#[test]
fn light_blends_and_scanlines_give_each_pixel_what_their_formulas_do() {
    let (size, paint) = (Size::new(37, 21), Color::new(250, 128, 7));
    let mut lighting = Lighting::new(Size::new(48, 32), Color::new(20, 64, 128));
    lighting.add(Point::new(11, 6), 30, Color::new(200, 90, 10));
    let mut canvas = Canvas::new(size);
    canvas.clear(paint);
    canvas.light(&lighting);
    canvas.blend(canvas.rect(), BLUE, 77);
    canvas.scanlines(30);

    let channels = |Color { r, g, b }| [r, g, b].map(i32::from);
    for (at, pixel) in (0..).zip(canvas.rgba().chunks(4)) {
        let (x, y) = (at % 37, at / 37);
        let [r, g, b] = [0, 1, 2].map(|channel| {
            let light = |dx, dy| channels(lighting.at(Point::new(x + dx, y + dy)))[channel];
            let across = |dy| light(0, dy) * (8 - x % 8) + light(8, dy) * (x % 8);
            let light = (across(0) * (8 - y % 8) + across(8) * (y % 8)) / 64;
            (channels(paint)[channel] * light / 128).min(255) as u8
        });
        let kept = if y % 2 == 1 { 226 } else { 256 };
        let [r, g, b] =
            channels(Color::new(r, g, b).mix(BLUE, 77)).map(|it| (it * kept / 256) as u8);
        assert_eq!(pixel, [r, g, b, 255], "at {x},{y}");
    }
}
