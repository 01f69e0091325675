//! The mover's short cuts give what the general way gives, on the plain ground where they are taken.

use ressort_core::prelude::*;
use ressort_formats::rml;
use ressort_tests::trial::{Trial, both_ways};

#[test]
fn a_walk_along_a_floor_meets_each_thing_at_its_end_as_the_general_way_does() {
    let ends = [
        ("", "........#...", "############"),
        ("", "............", "########...#"),
        ("", "........^...", "############"),
        ("", "........~~..", "############"),
        ("", "......../###", "############"),
        ("", "............", "########<<<<"),
        ("", "............", "####====^###"),
        ("entity at=8,1 hw=8 hh=8 beh=solid\n", "............", "############"),
    ];
    for (more, row, floor) in ends {
        for (half, speed) in [(3, fx!(0.75)), (9, fx!(2.5)), (20, fx!(1)), (9, fx!(7))] {
            let map = format!("tiles\n............\n{row}\n{floor}\n############\nend");
            both_ways(&format!("{more}spawn hero at=1,1 hw={half} hh=9\n{map}"), |trial| {
                for step in 0..(Fx::int(420) / speed).ceil() {
                    let way = if speed * step < fx!(300) { speed } else { -speed };
                    trial.throw(Vec2::new(way, trial.now().velocity.y));
                    trial.advance_both_ways();
                }
            });
        }
    }
}

#[test]
fn a_fast_fall_lands_on_the_first_floor_in_its_way_as_the_general_way_does() {
    for floor in ["=", "#"] {
        for speed in [3, 31, 32, 33, 70, 200] {
            both_ways(&format!("spawn hero at=0,0\ntiles\n.\n.\n.\n{floor}\n.\n#\nend"), |trial| {
                trial.throw(Vec2::int(0, speed));
                (0..40).for_each(|_| trial.advance_both_ways());
                assert_eq!(trial.now().feet, fx!(96));
            });
        }
    }
}

/// A wide level of hills, steps and lifts, with a few odd tiles.
fn countryside(rng: &mut Rng) -> Scene {
    const SIZE: Size = Size::new(60, 20);
    let (tile, mut tiles) = (*rng.pick(&[12, 16, 32, 32]).unwrap(), Grid::from_fn(SIZE, |_| '.'));
    let (mut column, mut row) = (0, 15);
    while column < 58 {
        let (pieces, rise) = match rng.below(12) {
            0..3 if row > 12 => ("/", 1),
            3 | 4 if row > 12 => ("ab", 1),
            5..8 if row < 18 => ("\\", -1),
            8 if row < 18 => ("cd", -1),
            9 => (*rng.pick(&["=", "<", "e"]).unwrap(), 0),
            _ => ("#", 0),
        };
        for symbol in pieces.chars() {
            let top = row - i32::from(rise > 0);
            (top..20).for_each(|it| {
                *tiles.get_mut(Cell::new(column, it)).unwrap() =
                    if it == top { symbol } else { '#' }
            });
            column += 1;
        }
        row -= rise;
    }
    for _ in 0..8 {
        *tiles.get_mut(Cell::new(rng.int(0..=59), rng.int(8..=16))).unwrap() =
            *rng.pick(&['#', '=', '^', '~']).unwrap();
    }
    let mut text = format!(
        "scene tile={tile}\nlegend a floor=0,{0}\nlegend b floor={0},{tile}\nlegend c floor={tile},{0}\nlegend d floor={0},0\nlegend e floor={tile},5\n",
        tile / 2
    );
    for lift in 0..6 {
        let (x, y) = (4 + 10 * lift, rng.int(4..=7));
        let (to_x, to_y) =
            *rng.pick(&[(x + 5, y), (x, y + 7), (x - 3, y + 2), (x + 9, y)]).unwrap();
        text +=
            &format!("path p{lift} {x},{y} {to_x},{to_y} speed={} wait=0.2\n", rng.int(20..=200));
        text += &format!(
            "entity at={x},{y} hw={tile} hh=3 beh={} path=p{lift}\n",
            rng.pick(&["solid", "ledge"]).unwrap()
        );
    }
    let mut scene = rml::parse(&text).unwrap();
    scene.tiles = tiles;
    scene
}

/// Lets a crowd loose on it, and returns how many steps its bodies have taken.
fn roam(seed: u64) -> u64 {
    let mut rng = Rng::new(Seed(seed));
    let mut trial = Trial::new(&countryside(&mut rng), false);
    let (tile, walks) =
        (trial.world.map().tile_size().pixels(), Behaviours::GRAVITY | Behaviours::COLLIDER);
    let lifts = Vec::from_iter(trial.world.entities().map(Entity::head));
    // Over 128 rows have another index.
    for number in 0..*rng.pick(&[30, 150]).unwrap() {
        let half = Vec2::new(rng.between(fx!(2), fx!(14)), Fx::int(rng.int(3..=17)));
        let at = match lifts.get(number / 2) {
            Some(&deck) => deck - Vec2::new(rng.between(fx!(-9), fx!(9)), half.y),
            None => Vec2::new(rng.between(Fx::ZERO, Fx::int(58 * tile)), Fx::int(10 * tile)),
        };
        let is_crate = number > 12 && number % 9 == 0;
        for level in 0..if is_crate { 3 } else { 1 } {
            let template = Template::new(
                Kind(is_crate.into()),
                half,
                if is_crate { walks | Behaviours::SOLID } else { walks | Behaviours::FACING },
            );
            trial
                .world
                .spawn(
                    &template,
                    at + Vec2::new(Fx::int(rng.int(0..=5) / 5), -half.y * 2 * level),
                    (),
                )
                .ok();
        }
    }
    let mut steps = 0;
    for _ in 0..240 {
        for body in Vec::from_iter(trial.world.with(Behaviours::COLLIDER).copied()) {
            let (id, odds) = (body.id(), if body.kind == Kind(1) { 4000 } else { 400 });
            match rng.below(odds) {
                0..8 => trial.world.get_mut(id).unwrap().velocity.x = rng.between(fx!(-2), fx!(2)),
                8..12 => {
                    trial.world.get_mut(id).unwrap().velocity.x = Fx::ratio(rng.int(-9..=9), 2)
                }
                12..15 => trial.world.walk(id, Fx::ZERO, fx!(9)),
                15 => trial.world.jump(id, Fx::int(rng.int(0..=4))),
                16 if rng.chance(1, 20) => _ = trial.world.despawn(id),
                17 => {
                    let cell = trial
                        .world
                        .map()
                        .cell_at(body.feet())
                        .offset(rng.int(-3..=3), rng.int(-1..=1));
                    let symbol = *rng.pick(&['.', '#', '/', '^']).unwrap();
                    rng.chance(1, 4).then(|| trial.world.set_tile(cell, symbol));
                }
                _ => {}
            }
            steps += 1;
        }
        trial.advance_both_ways();
        trial.world.sweep_incidents(|world, incident| {
            if let Incident::FellOut(id) = incident {
                world.despawn(id);
            }
        });
    }
    steps
}

#[test]
fn a_crowd_on_hills_lifts_and_changing_tiles_moves_as_the_general_way_does() {
    assert!((0..12).map(roam).sum::<u64>() > 100_000);
}

#[test]
#[ignore = "takes a minute"]
fn soak_of_crowds_on_hills_and_lifts() {
    let seed = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    println!("seed {seed}: {} body-steps", (seed..seed + 1000).map(roam).sum::<u64>());
}
