//! The two controllers, and what they say that they can do.

use super::*;

const OPEN: &str = ".......... .......... .......... .......... .......... .......... .......... ....@..... ##########";
const WALLS: Platformer = Platformer {
    wall_slide: Some(fx!(1)),
    wall_jump: Some(Shove { speed: fx!(1.75), steps: 7 }),
    ..Platformer::USUAL
};

fn rise(path: &[Entity<()>]) -> Fx {
    path[0].feet().y - path.iter().map(|it| it.feet().y).min().unwrap()
}

#[test]
fn a_jump_has_its_height_at_its_time_under_any_gravity_and_a_tap_is_lower() {
    for (height, time, gravity) in [(54, 23, 1900), (20, 8, 300), (90, 40, 5000)] {
        MOVES.set(Platformer {
            jump_height: Fx::int(height),
            jump_time: time,
            ..Platformer::USUAL
        });
        let mut scene = room("room", "", OPEN);
        scene.gravity = Fx::int(gravity);
        let mut sim = Sim::<Quest>::new(&scene, Seed(0)).unwrap();
        let (path, effects) = play(&mut sim.clone(), "1:- 100:J");
        assert_eq!(
            (rise(&path).floor(), rise(&path[..=time.into()]).floor(), effects),
            (height, height, vec!["jump"])
        );
        assert!(rise(&path[..time.into()]) < Fx::int(height) && path[100].grounded());
        assert!(rise(&play(&mut sim, "1:- 1:J 60:-").0) < Fx::int(height) / 2);
    }
}

#[test]
fn it_runs_up_to_its_speed_stops_by_friction_and_falls_no_faster_than_it_says() {
    let (path, _) = play(&mut start::<Quest>("", OPEN), "1:- 10:R 6:-");
    assert_eq!(
        [1, 7, 10, 11, 15].map(|it| path[it].velocity.x),
        [fx!(0.25), fx!(1.75), fx!(1.75), fx!(1.375), fx!(0)]
    );
    let (path, _) = play(&mut start::<Quest>("", &format!("@ {}#", ". ".repeat(30))), "90:-");
    assert_eq!(path.iter().map(|it| it.velocity.y).max(), Some(fx!(5)));
}

#[test]
fn coyote_time_and_the_buffer_last_as_long_as_they_say_and_are_optional() {
    for steps in [0, 6] {
        MOVES.set(Platformer { coyote_time: steps, jump_buffer: steps, ..Platformer::USUAL });
        let sim = start::<Quest>(
            "",
            "........ ........ @....... #....... ........ ........ ........ ########",
        );
        let path = play(&mut sim.clone(), "90:R").0;
        let left = path.iter().position(|it| !it.grounded()).unwrap();
        let landed = left + path[left..].iter().position(|it| it.grounded()).unwrap();
        let jumps = Vec::from_iter(
            (left..=landed + 1)
                .filter(|it| play(&mut sim.clone(), &format!("{it}:R 30:RJ")).1 == ["jump"]),
        );
        assert_eq!(
            jumps,
            Vec::from_iter(
                (left..=left + usize::from(steps))
                    .chain(landed + 1 - usize::from(steps)..=landed + 1)
            )
        );
    }
}

#[test]
fn a_rising_body_slips_past_a_corner_only_if_it_has_that() {
    let sim = start::<Quest>("spawn hero at=0.875,4", ".... .... #... .... .... ####");
    let nudged = Sim::<Quest>::new(
        &room("room", "spawn hero at=0.625,4", ".... .... #... .... .... ####"),
        Seed(0),
    )
    .unwrap();
    assert_eq!(
        [&sim, &nudged].map(|it| rise(&play(&mut it.clone(), "1:- 30:J").0).floor()),
        [54, 54]
    );
    MOVES.set(Platformer { corner: 0, ..Platformer::USUAL });
    assert_eq!(rise(&play(&mut nudged.clone(), "1:- 30:J").0).floor(), 18);
}

#[test]
fn it_slides_down_a_wall_and_kicks_off_it_but_the_side_of_the_map_is_none() {
    MOVES.set(WALLS);
    let mut sim = start::<Quest>("", &format!("..@# {}####", "...# ".repeat(12)));
    assert_eq!(play(&mut sim, "40:R").0[39].velocity.y, fx!(1));
    let (path, effects) = play(&mut sim, "7:RJ");
    assert_eq!(
        (effects, path[6].velocity.x, path[6].facing),
        (vec!["wall_jump"], fx!(-1.75), Side::Left)
    );
    assert!(path[6].velocity.y < Fx::ZERO);
    assert!(
        play(&mut start::<Quest>("", &format!("@. {}##", ".. ".repeat(12))), "20:L 5:LJ")
            .1
            .is_empty()
    );
}

#[test]
fn a_dash_is_level_and_it_and_a_second_jump_come_once_for_each_footing() {
    MOVES.set(Platformer { dash: DASH, air_jumps: 1, ..Platformer::USUAL });
    let mut sim = start::<Quest>("", OPEN);
    let (path, effects) = play(&mut sim, "1:- 15:J 10:S 11:- 1:S 1:- 1:J 1:- 1:J");
    assert_eq!(
        ((path[25].centre() - path[15].centre()).round(), effects),
        (Point::new(40, 0), vec!["jump", "dash", "air_jump"])
    );
    assert_eq!(play(&mut sim, "60:- 1:LS").1, ["dash"]);
}

#[test]
fn it_climbs_ladders_drops_through_ledges_and_swims_unless_it_cannot() {
    let (ladder, pool) = ("... .T. .H. .H@ ###", ".... .... #~~# #~~# #~~# #~~# ####");
    let tops = || {
        let climbed = play(&mut start::<Quest>("", ladder), "10:L 60:U").0[69].feet().y;
        (
            climbed,
            play(&mut start::<Quest>("spawn hero at=1,5", pool), "70:U").0[69].feet().y < fx!(50),
        )
    };
    assert_eq!(tops(), (fx!(16), true));
    assert_eq!(play(&mut start::<Quest>("", "@ = . #"), "1:- 30:DJ").0[30].feet().y, fx!(48));
    let (path, effects) = play(&mut start::<Quest>("spawn hero at=1,5", pool), "2:- 1:J 70:U 30:J");
    assert!(effects == ["stroke", "jump"] && path.iter().any(|it| it.feet().y < fx!(24)));
    MOVES.set(Platformer { climb: None, swim: None, ..Platformer::USUAL });
    assert_eq!(tops(), (fx!(64), false));
}

/// Whether any timing of its presses gets the hero onto a block whose near top corner is `across` from the end of its floor, and so far `up`.
fn gets_onto(across: i32, up: i32) -> bool {
    let mut scene = room(
        "room",
        "spawn hero at=0,9\nentity name=goal at=20,9 hw=100 hh=100 beh=solid",
        &format!("{0} ####{1}", vec![".".repeat(40); 10].join(" "), ".".repeat(36)),
    );
    scene.spawns[1].at = Vec2::new(
        (Fx::int(64 + across + 100) - fx!(8)) / 16,
        Fx::int(160 - up + 200) / 16 - Fx::ONE,
    )
    .zip(Vec2::int(99, 99), Fx::min);
    scene.tiles =
        Grid::from_fn(
            Size::new(40, 30),
            |it| if it.row == 10 && it.column < 4 { '#' } else { '.' },
        );
    let (sim, moves) = (Sim::<Quest>::new(&scene, Seed(0)).unwrap(), MOVES.get());
    let seconds = if moves.air_jumps > 0 || moves.dash.is_some() { 15..52 } else { 50..51 };
    let next = if moves.dash.is_some() { "RS" } else { "RJ" };
    // The run-up starts from each half pixel, as a player's may.
    (30..46).flat_map(|first| seconds.clone().map(move |second| (first, second))).any(
        |(first, second)| {
            let keys = format!("{first}:R {second}:RJ 1:R 70:{next}");
            play(&mut sim.clone(), &keys).0.iter().any(|it| it.carrier().is_some())
        },
    )
}

#[test]
fn what_it_says_that_it_reaches_is_what_a_game_lets_it_reach() {
    let half = Vec2::int(5, 7);
    for moves in [
        Platformer::USUAL,
        Platformer { air_jumps: 1, ..Platformer::USUAL },
        Platformer { dash: DASH, ..Platformer::USUAL },
    ] {
        MOVES.set(moves);
        let reach = moves.reach(half);
        // Where a step falls is worth up to one step's run.
        assert!(gets_onto(reach.gap - 2, 0) && !gets_onto(reach.gap + 3, 0), "{reach:?}");
        assert!(gets_onto(24, reach.ledge - 1) && !gets_onto(24, reach.ledge + 1), "{reach:?}");
    }
    let far = Platformer { wall_jump: Some(Shove { speed: fx!(3), steps: 24 }), ..WALLS };
    assert_eq!(
        [Platformer::USUAL, WALLS, far].map(|it| it.reach(half).climbs_walls),
        [false, true, false]
    );
    assert_eq!(
        Platformer { jump_height: Fx::ZERO, run: Fx::ZERO, jump_time: 0, ..WALLS }
            .reach(half)
            .ledge,
        0
    );
}

#[test]
fn from_above_it_starts_in_the_middle_is_no_faster_on_a_diagonal_and_slides_into_a_doorway() {
    let mut sim = start::<Above>("", OPEN);
    assert_eq!(hero(&sim).centre(), Vec2::int(72, 120));
    assert_eq!((play(&mut sim, "20:UR").0[19].velocity.length() * 100).round(), 150);
    let (path, effects) = play(&mut sim, "10:- 1:U 10:S");
    assert_eq!(
        ((path[20].centre() - path[10].centre()).round(), effects),
        (Point::new(0, -40), vec!["dash"])
    );
    for (row, gets_in) in [("1.3", true), ("0.7", true), ("1.6", false)] {
        let (path, _) =
            play(&mut start::<Above>(&format!("spawn hero at=0,{row}"), ".#. ... .#."), "60:R");
        assert_eq!(path[59].centre().x > fx!(32), gets_in, "{row}");
    }
}

#[test]
fn a_long_dash_is_not_taken_for_hanging_in_the_air() {
    MOVES.set(Platformer { dash: Some(Shove { speed: fx!(1), steps: 40 }), ..Platformer::USUAL });
    let (mut sim, mut watch) = (start::<Quest>("", OPEN), ressort_core::sim::Watch::default());
    play(&mut sim, "1:- 20:J");
    assert!(
        (0..40).all(
            |_| play(&mut sim, "1:S").0[0].velocity.x == fx!(1) && watch.check(&sim).is_empty()
        )
    );
}
