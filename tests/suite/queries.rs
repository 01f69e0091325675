//! Queries, against looking at every entity and every cell.

use proptest::collection::vec;
use proptest::prelude::*;
use ressort_core::math::Rng;
use ressort_core::prelude::*;
use ressort_core::sim::Struck;
use ressort_formats::rml;
use ressort_tests::seeded;

const MARKED: Behaviours = Behaviours::game(0);

fn spot(reach: i32) -> impl Strategy<Value = Vec2> + Clone {
    (-2 * reach..=2 * reach, -2 * reach..=2 * reach).prop_map(|(x, y)| Vec2::int(x, y) / 2)
}

fn half() -> impl Strategy<Value = Vec2> {
    let side = || prop_oneof![20 => 1..40, 1 => 40..=1024];
    (side(), side()).prop_map(|(x, y)| Vec2::int(x, y))
}

/// A world whose entities have moved, and some of whose rows have been emptied.
fn crowd() -> impl Strategy<Value = World<()>> {
    let reach = prop_oneof![Just(100), Just(3000), Just(2_000_000)];
    reach.prop_flat_map(|reach| vec((spot(reach), half(), spot(90), 0..8), 0..400)).prop_map(
        |cast| {
            let mut world = World::new(&Scene::new("void"), Seed(0)).unwrap();
            for &(centre, half, velocity, kind) in &cast {
                let behaviours = if kind < 4 { MARKED } else { Behaviours::NONE };
                world
                    .spawn(
                        &Template::new(Kind(kind as u16), half, behaviours).moving(velocity),
                        centre,
                        (),
                    )
                    .unwrap();
            }
            world.move_bodies();
            world.sweep(Behaviours::NONE, |world, entity| {
                if entity.kind == Kind(7) {
                    world.despawn(entity.id());
                }
            });
            world
        },
    )
}

fn ids<'a>(entities: impl Iterator<Item = &'a Entity<()>>) -> Vec<EntityId> {
    entities.map(Entity::id).collect()
}

fn cave() -> impl Strategy<Value = World<()>> {
    vec(proptest::sample::select(&['.', '.', '.', '.', '.', '.', '.', '=', '#', '/', '\\']), 400)
        .prop_map(|cells| {
            let mut scene = Scene::new("cave");
            scene.tiles = Grid::from_vec(Size::new(20, 20), cells).unwrap();
            World::new(&scene, Seed(0)).unwrap()
        })
}

/// How far inside a solid tile a point is, roughly, in pixels. Negative is outside.
fn depth(world: &World<()>, point: Vec2) -> Fx {
    let near = world.map().cells(Aabb::around(point, Vec2::int(2, 2)));
    let depths = near.filter_map(|cell| {
        let area = world.map().cell_bounds(cell);
        let (from, to) = (point - area.min, area.max - point);
        let in_the_square = from.x.min(from.y).min(to.x).min(to.y);
        match world.map().symbol(cell)? {
            '#' => Some(in_the_square),
            '/' => Some(in_the_square.min(from.x - to.y)),
            '\\' => Some(in_the_square.min(to.x - to.y)),
            _ => None,
        }
    });
    depths.max().unwrap_or(Fx::MIN)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn overlap_and_nearest_equal_a_scan_in_index_order(world in crowd(), probes in vec((spot(3000), half(), 0..5000), 20)) {
        let around_each = world.entities().map(|entity| (entity.centre(), entity.half(), 50));
        for (centre, half, range) in around_each.chain(probes) {
            let area = Aabb::around(centre, half);
            let scanned = world.with(MARKED).filter(|entity| entity.bounds().overlaps(&area));
            prop_assert_eq!(ids(world.overlapping(area, MARKED)), ids(scanned));

            let centre = centre + Vec2::int(20, 0);
            let square = |way: Vec2| way.dot(way);
            let closest = world.with(MARKED).min_by_key(|entity| square(entity.centre() - centre));
            prop_assert_eq!(world.nearest(centre, Fx::MAX, |entity| entity.has(MARKED)), closest);
            let within = closest.filter(|entity| square(entity.centre() - centre) <= Fx::int(range * range));
            prop_assert_eq!(world.nearest(centre, Fx::int(range), |entity| entity.has(MARKED)), within);
        }
    }

    #[test]
    fn the_cells_of_a_box_are_those_that_it_overlaps(tile in 4..=256, at in spot(7), half in half(), nudge in -1..=1) {
        let scene = rml::parse(&format!("scene tile={tile}\ntiles\n.....\n.....\n.....\nend")).unwrap();
        let world = World::<()>::new(&scene, Seed(0)).unwrap();
        let corner = at * tile + Vec2::new(Fx::EPSILON, Fx::EPSILON) * nudge;
        let everywhere = Aabb::around(Vec2::ZERO, Vec2::new(Fx::MAX, Fx::MAX));
        for area in [Aabb::between(corner, corner + half), Aabb::between(corner, corner - half), everywhere] {
            let all = (0..15).map(|at| Cell::new(at % 5, at / 5));
            let overlapped = all.filter(|&cell| world.map().cell_bounds(cell).overlaps(&area));
            prop_assert_eq!(world.map().cells(area).collect::<Vec<_>>(), overlapped.collect::<Vec<_>>());
        }
    }

    #[test]
    fn hits_are_every_overlapping_pair_in_index_order(mut world in crowd()) {
        let pairs = world.with(MARKED).flat_map(|one| world.entities().map(move |other| (one, other)));
        let touching = pairs.filter(|(one, other)| one.id() != other.id() && one.bounds().overlaps(&other.bounds()));
        let expected: Vec<_> = touching.map(|(one, other)| (one.id(), other.id())).collect();
        let mut found = Vec::new();
        world.sweep_hits(MARKED, Behaviours::NONE, |_, one, other| found.push((one.id(), other.id())));
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_ray_stops_on_the_first_surface_and_sight_agrees_both_ways(world in cave(), ends in vec((spot(40), spot(40), spot(1)), 40)) {
        for (a, b, nudge) in ends {
            // Ends on a coarse lattice graze corners and run along seams all the time.
            let (a, b) = (a * 8 + Vec2::int(320, 320), b * 8 + Vec2::int(320, 320) + nudge);
            prop_assert_eq!(world.line_of_sight(a, b), world.line_of_sight(b, a));
            let hit = world.ray(a, b, |_| false);
            prop_assert_eq!(hit.is_none(), world.line_of_sight(a, b));
            prop_assert!(hit.is_none_or(|hit| depth(&world, hit.point) > fx!(-0.001)));
            let end = hit.map_or(b, |hit| hit.point);
            for step in 1..if end == a { 0 } else { 200 } {
                prop_assert!(depth(&world, a + (end - a) * step / 200) < fx!(0.001), "{a} to {b} went through a solid");
            }
        }
    }
}

#[test]
fn the_hits_of_a_crowd_are_those_of_a_search_for_each_whatever_they_change() {
    for seed in 0..24 {
        let (mut rng, mut world) =
            (Rng::new(Seed(seed)), World::<()>::new(&Scene::new("void"), Seed(0)).unwrap());
        let size = *rng.pick(&[(2000, 300), (40, 4000), (300, 300)]).unwrap();
        let spot = |rng: &mut Rng| Vec2::int(rng.int(0..=size.0), rng.int(0..=size.1));
        let thing = |rng: &mut Rng| {
            Template::new(
                Kind(0),
                Vec2::int(rng.int(1..=12), rng.int(1..=12)),
                *rng.pick(&[MARKED, Behaviours::FACING, MARKED | Behaviours::FACING]).unwrap(),
            )
        };
        (0..300).for_each(|_| {
            _ = world
                .spawn(&thing(&mut rng).moving(spot(&mut rng) / 500), spot(&mut rng), ())
                .unwrap()
        });
        for round in 0..6 {
            let meddle =
                |world: &mut World<()>, [one, other]: [EntityId; 2], rng: &mut Rng| match rng
                    .below(40 << round)
                {
                    0..8 => _ = world.despawn(*rng.pick(&[one, other]).unwrap()),
                    8 => world.teleport(other, spot(rng)).unwrap(),
                    9 => _ = world.spawn(&thing(rng), world.get(one).unwrap().centre(), ()),
                    10 => world.set_behaviours(other, MARKED).unwrap(),
                    _ => {}
                };
            let (mut slow, mut own, [mut found, mut expected]) =
                (world.clone(), rng.clone(), [Vec::new(), Vec::new()]);
            slow.sweep(MARKED, |world, one| {
                for other in Vec::from_iter(
                    world.overlapping(one.bounds(), Behaviours::FACING).map(Entity::id),
                ) {
                    if other != one.id() && world.get(one.id()).and(world.get(other)).is_some() {
                        expected.push([one.id(), other]);
                        meddle(world, [one.id(), other], &mut own);
                    }
                }
            });
            world.sweep_hits(MARKED, Behaviours::FACING, |world, one, other| {
                found.push([one.id(), other.id()]);
                meddle(world, [one.id(), other.id()], &mut rng);
            });
            assert!(found == expected && !found.is_empty(), "seed {seed}, round {round}");
            world.move_bodies();
        }
    }
}

#[test]
fn a_bullet_that_is_despawned_on_its_first_hit_has_no_second() {
    let mut world = World::<()>::new(&Scene::new("void"), Seed(0)).unwrap();
    let mut add = |behaviours| {
        world.spawn(&Template::new(Kind(0), Vec2::int(4, 4), behaviours), Vec2::ZERO, ()).unwrap()
    };
    let [first, _, bullet] = [Behaviours::FACING, Behaviours::FACING, MARKED].map(&mut add);
    let mut hits = Vec::new();
    world.sweep_hits(MARKED, Behaviours::FACING, |world, one, other| {
        hits.push((world.despawn(one.id()).unwrap().id(), other.id()))
    });
    assert_eq!(hits, [(bullet, first)]);
}

#[test]
fn a_ray_slips_through_no_seam_and_names_what_it_struck() {
    let text = "scene\nentity name=box at=5,0 hw=16 hh=16 beh=solid\ntiles\n..#....\n.##./..\n#......\nend";
    let world = World::<()>::new(&rml::parse(text).unwrap(), Seed(0)).unwrap();
    let ray = |from: (i32, i32), to: (i32, i32)| {
        world
            .ray(Vec2::int(from.0, from.1), Vec2::int(to.0, to.1), |_| true)
            .map(|hit| (hit.struck, hit.point))
    };
    let tile = |column, row, x, y| Some((Struck::Tile(Cell::new(column, row)), Vec2::int(x, y)));
    assert_eq!(ray((128, 32), (0, 32)), tile(2, 0, 96, 32), "along the seam between two tiles");
    assert_eq!(ray((16, 48), (48, 80)), tile(0, 2, 32, 64), "between two corners");
    assert_eq!(ray((136, 0), (136, 128)), tile(4, 1, 136, 56), "onto a slope");
    assert_eq!(ray((48, 32), (48, 0)), None, "away from a surface");
    assert_eq!(
        ray((224, 8), (96, 8)),
        Some((Struck::Entity(world.find("box").unwrap().id()), Vec2::int(192, 8)))
    );
    assert!(!world.line_of_sight(Vec2::int(224, 8), Vec2::int(100, 8)));
    assert!(
        world.line_of_sight(Vec2::int(176, 8), Vec2::int(100, 8)),
        "a solid sees out of itself"
    );
    assert!(!world.line_of_sight(Vec2::new(Fx::MIN, fx!(40)), Vec2::new(Fx::MAX, fx!(40))));
    assert_eq!(
        [40, 10].map(|depth| world.floor_below(Vec2::int(136, 20), Fx::int(depth))),
        [Some(fx!(56)), None]
    );
}
