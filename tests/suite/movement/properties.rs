//! The invariant and the mirror, on random maps, boxes, speeds, platforms and inputs.

use std::cell::Cell as Counter;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, TestRunner};

use ressort_core::prelude::*;
use ressort_core::sim::PlaceError;
use ressort_formats::rml;
use ressort_tests::seeded;
use ressort_tests::trial::Trial;

/// Mostly open, with every standard tile and every legend below.
const TILES: &str = "..............................####==HT//\\\\^<>~abcdefgiwpsz";
const BEHAVIOURS: [Behaviours; 10] = {
    let (falls, collides) = (Behaviours::GRAVITY, Behaviours::COLLIDER);
    let walker = falls.union(collides);
    [
        walker,
        walker,
        walker,
        collides,
        collides.union(Behaviours::PROJECTILE),
        walker.union(Behaviours::SOLID),
        walker.union(Behaviours::SOLID),
        walker.union(Behaviours::LEDGE),
        Behaviours::SOLID,
        Behaviours::LEDGE,
    ]
};

/// Positions are in tiles, and everything else is in pixels.
#[derive(Clone, Debug)]
enum Order {
    Spawn(Vec2, Vec2, Behaviours, u8),
    Throw(Vec2),
    Run(Fx),
    Walk(Fx),
    Jump(Fx),
    Climb(Fx),
    Drop,
    Grab,
    TakePath(u8),
    Resize(Vec2),
    Teleport(Vec2),
    Become(Behaviours),
    SetTile(Vec2, char),
    Despawn,
}

#[derive(Clone, Debug)]
struct Case {
    scene: String,
    /// For so many steps, each order goes to the body with that number.
    script: Vec<(u32, Vec<(usize, Order)>)>,
}

impl Case {
    /// This case with plain tiles and few carriers, where the mover takes its short cuts.
    fn plainer(mut self) -> Self {
        let (head, map) = self.scene.split_once("tiles\n").unwrap();
        let map = map.trim_end_matches("end").replace(|it| !"#=T\n".contains(it), ".");
        self.scene = format!("{head}tiles\n{map}end");
        for (number, (_, order)) in
            self.script.iter_mut().flat_map(|(_, orders)| orders).enumerate()
        {
            match order {
                _ if number % 12 == 11 => {}
                Order::Spawn(_, _, behaviours, _) | Order::Become(behaviours) => {
                    *behaviours = *behaviours - Behaviours::SOLID - Behaviours::LEDGE;
                }
                Order::SetTile(..) => *order = Order::Walk(Fx::ZERO),
                _ => {}
            }
        }
        self
    }
}

/// A number up to `most`: any at all, or a round one, since exact touches are where movers break.
fn amount(least: i32, most: i32) -> impl Strategy<Value = Fx> + Clone {
    let bits = |whole: i32| i64::from(whole) << 16;
    prop_oneof![
        (bits(least)..=bits(most)).prop_map(Fx::from_bits),
        (2 * least..=2 * most).prop_map(|n| Fx::ratio(n, 2))
    ]
}

fn pair(part: impl Strategy<Value = Fx> + Clone) -> impl Strategy<Value = Vec2> + Clone {
    (part.clone(), part).prop_map(|(x, y)| Vec2::new(x, y))
}

fn scene(columns: i32, rows: i32, tile: i32) -> impl Strategy<Value = String> {
    let symbols: Vec<char> = TILES.chars().collect();
    let spot =
        move || (amount(0, columns - 1), amount(0, rows - 1)).prop_map(|(x, y)| format!("{x},{y}"));
    let floor = move |most: i32| {
        (amount(-most, most), amount(1, most), any::<bool>())
            .prop_map(|(a, b, flip)| if flip { format!("{a},{b}") } else { format!("{b},{a}") })
    };
    let paths = vec(
        (vec(spot(), 1..4), prop_oneof![4 => 10..300, 1 => 300..6000], select(&["bounce", "loop"])),
        3,
    );
    let floors = (floor(tile), floor(tile), floor(3 * tile), floor(tile));
    (vec(select(symbols), (columns * rows) as usize), floors, paths, vec(spot(), 2), select(&[300, 1900, 1900, 20000]))
        .prop_map(move |(cells, (d, e, f, g), paths, spots, gravity)| {
            let half = Fx::ratio(tile, 2);
            let mut text = format!(
                "scene tile={tile} gravity={gravity}
                 legend a floor=0,{half}\n legend b floor={half},{tile}\n legend c floor={half},{half}
                 legend d floor={d}\n legend e floor={e}\n legend f floor={f}\n legend g flags=ledge floor={g}
                 legend i flags=solid grip=0.05\n legend w flags=water flow=90,-20\n legend p push=-70,-30
                 legend s flags=solid,slide floor={tile},0 push=120,0\n legend z flow=0,-700 drag=0.3
                 rope from={} to=0,-1\n zipline from={} to=-1,2\n",
                spots[0], spots[1]
            );
            for (name, (stops, speed, mode)) in paths.iter().enumerate() {
                text += &format!("path p{name} {} speed={speed} mode={mode}\n", stops.join(" "));
            }
            let map: Vec<String> = cells.chunks(columns as usize).map(String::from_iter).collect();
            text + &format!("tiles\n{}\n{}\nend", map.join("\n"), "#".repeat(columns as usize - 1))
        })
}

fn case() -> impl Strategy<Value = Case> {
    (4..16, 4..12, select(&[8, 13, 16, 32, 32])).prop_flat_map(|(columns, rows, tile)| {
        let spot = (amount(0, columns), amount(0, rows)).prop_map(|(x, y)| Vec2::new(x, y));
        let side = prop_oneof![6 => amount(1, tile / 2), 1 => amount(1, 2 * tile), 1 => Just(fx!(0.5))];
        let speed = prop_oneof![12 => amount(-6, 6), 3 => amount(-60, 60), 1 => amount(-600, 600)];
        let spawn = (spot.clone(), pair(side.clone()), select(&BEHAVIOURS), select(&[0_u8, 0, 4]))
            .prop_map(|(at, half, behaviours, corner)| Order::Spawn(at, half, behaviours, corner));
        let order = prop_oneof![
            3 => pair(speed.clone()).prop_map(Order::Throw),
            6 => speed.clone().prop_map(Order::Run),
            4 => speed.clone().prop_map(Order::Walk),
            3 => amount(0, 14).prop_map(Order::Jump),
            3 => speed.prop_map(Order::Climb),
            1 => Just(Order::Drop),
            1 => Just(Order::Grab),
            2 => (0..3_u8).prop_map(Order::TakePath),
            1 => pair(side).prop_map(Order::Resize),
            1 => spot.clone().prop_map(Order::Teleport),
            1 => select(&BEHAVIOURS).prop_map(Order::Become),
            1 => (spot, select(TILES.chars().collect::<Vec<_>>())).prop_map(|(at, symbol)| Order::SetTile(at, symbol)),
            1 => prop_oneof![Just(Order::Despawn), spawn.clone()],
        ];
        let script = vec((1..25_u32, vec((0..64_usize, order), 0..10)), 1..16);
        let parts = (scene(columns, rows, tile), vec((Just(0), spawn), 8..40), script, 0..3);
        parts.prop_map(|(scene, cast, mut script, sort)| {
            script.insert(0, (1, cast));
            let case = Case { scene, script };
            if sort == 0 { case.plainer() } else { case }
        })
    })
}

/// Carries out `order`. Those that happen once are skipped unless `first`.
fn obey(trial: &mut Trial, number: usize, order: &Order, first: bool) -> Result<(), PlaceError> {
    let tile = trial.world.map().tile_size().pixels();
    if let (&Order::Spawn(at, half, behaviours, corner), true) = (order, first) {
        let mut template = Template::new(Kind(0), half, behaviours);
        template.corner_correction = corner;
        return trial.world.spawn(&template, trial.place(at * tile), ()).map(drop);
    }
    let chosen = trial.world.entities().nth(number % trial.world.count().max(1));
    let Some(&body) = chosen else { return Ok(()) };
    let (id, across) = (body.id(), |speed| trial.turn(Vec2::across(speed)).x);
    match *order {
        Order::Run(speed) => trial.world.get_mut(id).unwrap().velocity.x = across(speed),
        Order::Walk(speed) => trial.world.walk(id, across(speed), fx!(0.75)),
        Order::Climb(speed) => drop(trial.world.climb(id, speed)),
        Order::Jump(speed) if first || body.can_jump() => trial.world.jump(id, speed),
        Order::Drop => drop(trial.world.drop_through(id)),
        _ if !first => {}
        Order::Throw(velocity) => trial.world.get_mut(id).unwrap().velocity = trial.turn(velocity),
        Order::TakePath(path) => assert!(trial.world.take_path(id, &format!("p{path}"))),
        Order::Resize(half) => return trial.world.resize(id, half),
        Order::Teleport(at) => return trial.world.teleport(id, trial.place(at * tile)),
        Order::Become(behaviours) => return trial.world.set_behaviours(id, behaviours),
        Order::SetTile(at, symbol) => {
            return trial.world.set_tile(trial.cell(at.x.floor(), at.y.floor()), symbol);
        }
        Order::Grab => drop(trial.world.grab(id)),
        Order::Despawn => drop(trial.world.despawn(id)),
        Order::Spawn(..) | Order::Jump(_) => {}
    }
    Ok(())
}

/// Plays a case beside its mirror image, and returns the steps that the plain colliders took.
fn play(case: &Case) -> u64 {
    let scene = rml::parse(&case.scene).unwrap();
    let [mut plain, mut mirror] = [false, true].map(|mirror| Trial::new(&scene, mirror));
    let mut body_steps = 0;
    for (steps, orders) in &case.script {
        for step in 0..*steps {
            for (number, order) in orders {
                let results =
                    [&mut plain, &mut mirror].map(|trial| obey(trial, *number, order, step == 0));
                assert_eq!(results[0], results[1], "{order:?}");
                if step == 0 {
                    assert_eq!(
                        ressort_tests::oracle::overlap(&plain.world),
                        None,
                        "after {order:?}"
                    );
                }
            }
            for trial in [&mut plain, &mut mirror] {
                trial.advance_both_ways();
                trial.world.sweep_incidents(|world, incident| {
                    if let Incident::FellOut(id) = incident {
                        world.despawn(id);
                    }
                });
            }
            assert_eq!(plain.world.incidents(), mirror.world.incidents());
            for id in plain.world.entities().map(Entity::id) {
                assert_eq!(plain.see(id), mirror.see(id), "entity {id}\n{}", plain.story());
            }
            body_steps += plain.world.with(Behaviours::COLLIDER).count() as u64;
        }
    }
    body_steps
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn no_collider_ever_overlaps_a_solid_and_a_mirror_gives_the_mirrored_path(case in case()) {
        play(&case);
    }
}

/// `./build.sh soak` runs this. It takes fresh cases each time, and prints the seed and its progress.
#[test]
#[ignore = "takes minutes"]
fn soak_of_a_hundred_million_body_steps() {
    const HALF: u64 = 50_000_000;
    let seed = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    println!("seed {seed}");
    std::thread::scope(|scope| {
        for half in 0..2 {
            scope.spawn(move || {
                let (body_steps, mut batch) = (Counter::new(0), 0);
                while body_steps.get() < HALF {
                    batch += 2;
                    let rng_seed =
                        proptest::test_runner::RngSeed::Fixed(seed * 10_000 + batch + half);
                    let count = |case| body_steps.set(body_steps.get() + play(&case));
                    let passed =
                        TestRunner::new(Config { rng_seed, ..seeded(1000) }).run(&case(), |case| {
                            count(case);
                            Ok(())
                        });
                    passed.unwrap();
                    let (done, cases) = (body_steps.get(), batch * 500);
                    println!("half {half}: {done} of {HALF} body-steps, in {cases} cases, each also mirrored");
                }
            });
        }
    });
}
