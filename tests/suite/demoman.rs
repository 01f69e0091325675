//! Demoman's mechanics, each as keys and outcomes on a small scene.

use demoman::{Demoman, Event, Role};
use ressort_core::math::Rng;
use ressort_core::prelude::*;
use ressort_core::sim::{Fact, Watch};
use ressort_core::view::{Playable, Stage};
use ressort_formats::{rml, rr};
use ressort_tests::program::{Folder, run};
use ressort_tests::repository;

const FLAT: &str = "spawn spartan at=5,5\ntiles\n.\n.\n.\n.\n.\n.\n####################\nend";

struct Run {
    sim: Sim<Demoman>,
    /// The player after each step.
    path: Vec<Entity<Role>>,
    events: Vec<Event>,
}

impl Run {
    fn last(&self) -> &Entity<Role> {
        self.path.last().unwrap()
    }

    fn says(&self, key: &str) -> Fact {
        self.sim.summary().get(key).unwrap().clone()
    }

    /// How far the player rose above where it started, in tiles.
    fn rise(&self) -> Fx {
        (self.path[0].feet().y - self.path.iter().map(|body| body.feet().y).min().unwrap()) / 32
    }
}

fn play(scene: &str, keys: &str) -> Run {
    let header = if scene.starts_with("scene") { "" } else { "scene\n" };
    let sim = Sim::new(&rml::parse(&format!("{header}{scene}")).unwrap(), Seed(1)).unwrap();
    let (mut run, mut watch) =
        (Run { sim, path: Vec::new(), events: Vec::new() }, Watch::default());
    for (count, inputs) in rr::parse_keys(keys, &Demoman::CONTROLS).unwrap().runs() {
        for _ in 0..count.0 {
            run.events.extend_from_slice(run.sim.step(inputs));
            assert_eq!(watch.check(&run.sim), []);
            run.path.push(*run.sim.world().find("spartan").unwrap());
        }
    }
    run
}

fn level(name: &str) -> String {
    repository(&format!("tests/levels/{name}.rml")).to_str().unwrap().into()
}

#[test]
fn with_no_direction_the_jump_is_a_leap_of_three_to_four_tiles_straight_up_under_any_gravity() {
    for gravity in [900, 1900, 4000] {
        for keys in ["1:- 1:J 90:-", "1:- 91:J"] {
            let run = play(&format!("scene gravity={gravity}\n{FLAT}"), keys);
            assert!((fx!(3)..fx!(4)).contains(&run.rise()) && run.last().grounded());
            assert!(run.path.iter().all(|body| body.centre().x == fx!(176)));
        }
    }
}

#[test]
fn with_a_direction_it_is_a_fixed_hop_of_one_to_two_tiles_with_almost_no_steering() {
    let length = |keys: &str| {
        let run = play(FLAT, keys);
        assert!((fx!(1)..fx!(2)).contains(&run.rise()));
        let flight: Vec<_> =
            run.path.windows(2).filter(|pair| !pair[0].grounded() || !pair[1].grounded()).collect();
        flight.last().unwrap()[1].centre().x - flight[0][0].centre().x
    };
    let standing = length("1:- 1:RJ 40:-");
    assert!((standing - fx!(96)).abs() < fx!(4));
    assert_eq!((length("20:R 1:RJ 40:-"), length("1:- 1:LJ 40:-")), (standing, -standing));
    for steered in [length("1:- 1:RJ 40:R"), length("1:- 1:RJ 40:L")] {
        assert!(steered != standing && (steered - standing).abs() < fx!(4));
    }
}

#[test]
fn a_hop_clears_a_two_tile_gap_and_walking_does_not() {
    let gap = "spawn spartan at=1,2\ntiles\n.\n.\n.\n###..####\nend";
    for run_up in [12, 17, 23] {
        let run = play(gap, &format!("{run_up}:R 1:RJ 60:R"));
        assert!(run.last().grounded() && run.last().centre().x > fx!(200));
    }
    assert_eq!(play(gap, "90:R").says("lives"), Fact::Whole(2));
}

#[test]
fn up_climbs_a_ladder_down_descends_it_and_down_with_jump_drops_through_a_ledge() {
    let tower = "spawn spartan at=1,3\ntiles\n.\n=T==\n.H\n.H\n####\nend";
    let feet = |keys| play(tower, keys).last().feet().y.floor();
    assert_eq!(
        ["70:U", "70:U 70:D", "70:U 20:R 60:D", "70:U 20:R 1:DJ 40:-", "20:U 60:UF"].map(feet),
        [32, 128, 32, 128, 93]
    );
    assert!(play(tower, "40:U 1:DJ 9:D").last().velocity.y > fx!(4), "down with jump drops off it");
    assert!(play(tower, "20:U 1:RJ 5:-").last().velocity.x > fx!(3), "a hop leaves the ladder");
}

#[test]
fn fire_goes_eight_ways_and_the_shotgun_spreads() {
    let bullets = |keys: &str| -> Vec<i32> {
        let run = play(FLAT, keys);
        run.sim
            .world()
            .of_kind(Kind(5))
            .map(|bullet| bullet.velocity.angle().to_degrees().round())
            .collect()
    };
    for (held, degrees) in [
        ("", 0),
        ("R", 0),
        ("RD", 45),
        ("D", 90),
        ("LD", 135),
        ("L", -180),
        ("LU", -135),
        ("U", -90),
        ("RU", -45),
    ] {
        assert_eq!(bullets(&format!("1:J 9:- 2:{held}F")), [degrees]);
    }
    assert_eq!(
        (bullets("1:L 1:F"), bullets("1:S 1:F"), bullets("13:F").len()),
        (vec![-180], vec![-7, 0, 7], 2)
    );
}

#[test]
fn three_hits_kill_a_gunner_and_a_wall_stops_bullets_and_sight() {
    let duel = |wall| {
        format!("spawn spartan at=1,1\nspawn gunner at=6,1\ntiles\n.\n....{wall}\n########\nend")
    };
    assert_eq!(play(&duel('.'), "13:F 30:-").says("kills"), Fact::Whole(0));
    let won = play(&duel('.'), "25:F 30:-");
    assert_eq!(
        ["kills", "score", "spawned"].map(|key| won.says(key)),
        [1, 100, 1].map(Fact::Whole)
    );
    assert_eq!(play(&duel('.'), "90:-").last().hp, 90, "it shoots back");

    let walled = play(&duel('#'), "600:F");
    assert_eq!((walled.says("kills"), walled.last().hp), (Fact::Whole(0), 100));
    assert!(walled.events.iter().any(|event| matches!(event, Event::Ricochet(_))));
}

#[test]
fn a_gunner_patrols_its_floor_and_never_walks_off_it() {
    let scene = "spawn spartan at=0,6\nspawn gunner at=3,1\ntiles\n.\n...../\\\n..######\n.\n.\n.\n.\n##########\nend";
    let spots = [100, 300, 500, 700, 900]
        .map(|steps| play(scene, &format!("{steps}:-")).sim.world().find("gunner").unwrap().feet());
    assert!(
        spots.iter().all(|spot| spot.y <= fx!(64)) && spots.iter().any(|spot| spot.x > fx!(200)),
        "{spots:?}"
    );
}

#[test]
fn damage_comes_with_a_moment_of_safety_and_costs_lives_until_the_game_is_lost() {
    let fire = "spawn spartan at=1,0\ntiles\n.^.\n###\nend";
    assert_eq!(["60:-", "61:-"].map(|keys| play(fire, keys).last().hp), [80, 60]);
    let down = play(fire, "250:R");
    assert_eq!(down.says("lives"), Fact::Whole(3), "walking out of the fire saves it");
    let down = play(fire, "250:-");
    assert_eq!((down.says("lives"), down.says("phase")), (Fact::Whole(2), Fact::Whole(2)));
    assert_eq!(play(fire, "340:-").last().hp, 100);
    assert_eq!(
        (
            play(fire, "1300:-").sim.outcome(),
            play(&format!("set lives=9\n{fire}"), "1300:-").sim.outcome()
        ),
        (Outcome::Lost, Outcome::Running)
    );

    let touch = "spawn spartan at=0,0\nspawn gunner at=0,0 beh=touchhurt\ntiles\n.\n#\nend";
    assert_eq!(play(touch, "5:-").last().hp, 85);
}

#[test]
fn touching_a_hostage_frees_them_and_the_exit_opens_only_when_all_are_free() {
    let rescue = "spawn spartan at=3,0\nspawn hostage at=0,0\nspawn hostage at=1,0\nspawn exit at=5,0\ntiles\n.\n######\nend";
    let ends = |scene: &str, keys| {
        let run = play(scene, keys);
        (run.says("hostages"), run.sim.outcome())
    };
    assert_eq!(ends(rescue, "90:R"), ("0/2".into(), Outcome::Running));
    assert_eq!(ends(rescue, "25:L 90:R"), ("1/2".into(), Outcome::Running));
    assert_eq!(ends(rescue, "60:L 90:R"), ("2/2".into(), Outcome::Won));
    assert_eq!(
        ends(&format!("set hostages=1\n{rescue}"), "25:L 90:R"),
        ("1/1".into(), Outcome::Won)
    );
}

#[test]
fn grab_rides_a_zipline_and_being_crushed_costs_a_life() {
    let pit =
        "zipline from=1,1 to=9,2\nspawn spartan at=1,1\ntiles\n.\n.\n##\n.\n##......######\nend";
    let run = play(pit, "1:G 240:-");
    assert!(
        run.last().grounded()
            && run.last().centre().x > fx!(300)
            && run.says("lives") == Fact::Whole(3)
    );

    let press = "path down 1,0 1,3 speed=90\nspawn block at=1,0 path=down\nspawn spartan at=1,2\ntiles\n.\n.\n.\n###\nend";
    assert_eq!(play(press, "40:-").says("lives"), Fact::Whole(2));
}

#[test]
fn the_player_comes_back_on_top_of_what_has_taken_its_place_and_never_into_fire() {
    let buried = play(
        "spawn spartan at=0,9\nspawn crate at=0,0\ntiles\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n#..\nend",
        "30:R 400:-",
    );
    assert_eq!(
        (buried.says("lives"), buried.says("phase"), buried.last().feet().y),
        (Fact::Whole(2), Fact::Whole(1), fx!(292))
    );

    let burnt =
        play("spawn spartan at=0,0\nspawn hostage at=3,0\ntiles\n...^.\n#####\nend", "38:R 900:-");
    assert_eq!(
        (burnt.says("hostages"), burnt.says("lives"), burnt.last().centre().x),
        ("1/1".into(), Fact::Whole(2), fx!(16))
    );
}

#[test]
fn a_hop_out_of_a_current_has_no_burst_of_speed_and_the_exit_stays_where_it_is() {
    let river = "legend w flags=water flow=-200,0\nspawn spartan at=9,2\nspawn exit at=19,2\ntiles\n.\n.\nwwwwwwwwwwwwwwwwwwww\n####################\nend";
    let run = play(river, "20:R 1:RJ 40:R");
    let gains = run.path.windows(2).map(|pair| pair[1].velocity.x - pair[0].velocity.x);
    assert_eq!(gains.max(), Some(fx!(0.625)), "it gains no faster than a run does");
    assert_eq!(run.sim.world().find("exit").unwrap().feet(), Vec2::int(624, 96));
}

#[test]
fn a_scene_needs_exactly_one_player_and_may_change_the_games_prefabs() {
    let refusal = |text: &str| {
        Sim::<Demoman>::new(&rml::parse(text).unwrap(), Seed(0)).unwrap_err().to_string()
    };
    assert!(
        refusal("scene gravity=0\nspawn spartan at=0,0").starts_with("there is too little gravity")
    );
    assert!(
        refusal("scene\nspawn exit at=0,0\ntiles\n#\nend")
            .starts_with("2:1: the exit starts inside a solid")
    );
    assert!(refusal("scene").starts_with("the scene has no player"));
    assert!(
        refusal("scene\nspawn spartan at=0,0\nspawn spartan at=2,0")
            .starts_with("3:1: this is a second player")
    );
    let run = play(&format!("prefab spartan hp=7\n{FLAT}"), "9:R");
    assert_eq!((run.last().hp, run.last().half()), (7, Vec2::int(9, 15)));
}

#[test]
fn on_the_hills_the_player_is_grounded_to_the_end_of_the_conveyor_and_falls_off_it() {
    let lines = run::<Demoman>(&[
        "sim",
        "--scene",
        &level("hills"),
        "--keys",
        "600:R",
        "--follow",
        "spartan",
    ])
    .lines();
    let number = |frame: usize, key: &str| lines[frame][key].as_f64().unwrap();
    let falls_at = lines.iter().position(|line| line["grounded"] == false).unwrap();
    let end_of_conveyor = 24.0 * 32.0;
    assert!(
        number(falls_at - 1, "x") - 9.0 < end_of_conveyor
            && number(falls_at, "x") - 9.0 >= end_of_conveyor
    );
    assert_eq!((lines.len(), number(599, "y") + 15.0), (601, 10.0 * 32.0));
    assert_eq!(
        (0..falls_at).map(|frame| number(frame, "y") + 15.0).reduce(f64::min),
        Some(5.0 * 32.0),
        "it went over the hills"
    );
}

#[test]
fn the_bot_plays_the_stage_for_over_a_minute_and_wins_it_and_the_small_levels() {
    let report = run::<Demoman>(&["sim", "--frames", "20000", "--check"]).expect(0);
    assert!(
        report["frames"].as_u64() > Some(3600)
            && report["done"] == 1
            && report["hostages"] == "4/4",
        "{report}"
    );
    for name in ["first", "hills"] {
        assert_eq!(
            run::<Demoman>(&["sim", "--scene", &level(name), "--check"]).expect(0)["done"],
            1
        );
    }
}

#[test]
fn mashing_buttons_breaks_no_invariant_and_no_frame_fails_to_draw() {
    for scene in [level("works"), level("first"), "level1".into()] {
        for seed in ["1", "2", "3"] {
            let ran = run::<Demoman>(&[
                "sim", "--scene", &scene, "--input", "random", "--seed", seed, "--check",
            ]);
            assert_eq!(ran.expect(0)["violations"], 0);
        }
    }
    let mut stage =
        Stage::new(Sim::<Demoman>::new(&Demoman::scenes().unwrap()[0], Seed(1)).unwrap()).unwrap();
    let (mut bot, mut before) = (Demoman::bot(stage.sim()), stage.screenshot());
    while stage.sim().outcome() == Outcome::Running {
        (0..97).for_each(|_| stage.step(&bot.drive(stage.sim())));
        assert!(std::mem::replace(&mut before, stage.screenshot()) != before);
    }
}

/// The bytes in a replay of five minutes, in which one key changes after each `gap`.
fn size_of_five_minutes(mut gap: impl FnMut() -> u32) -> usize {
    let play = ["R", "RJ", "R", "RF", "R", "-", "F", "-", "L", "LJ", "L", "-"].iter().cycle();
    let keys: String = play.take(1000).map(|held| format!("{}:{held} ", gap())).collect();
    let folder = Folder::default();
    let report = run::<Demoman>(&[
        "sim",
        "--frames",
        "18000",
        "--keys",
        &keys,
        "--record",
        &folder.path("run.rr"),
    ])
    .expect(0);
    assert_eq!(report["frames"], 18_000);
    folder.read("run.rr").len()
}

#[test]
fn five_minutes_at_three_key_changes_a_second_take_under_10_kb() {
    let size = size_of_five_minutes(|| 20);
    assert!(size < 10_000, "{size}");
}

/// A checkpoint that falls inside a run splits it in two. `docs/formats.md` gives both figures.
#[test]
fn key_changes_at_uneven_times_cost_at_most_one_more_run_on_each_line() {
    let mut rng = Rng::new(Seed(1));
    let (even, uneven) = (size_of_five_minutes(|| 20), size_of_five_minutes(|| 4 + rng.below(33)));
    println!("{even} bytes with even gaps, and {uneven} with uneven ones");
    assert!(uneven <= even + 300 * " 20:R".len());
}
