//! Walking, chasing and driving.

use ressort_core::prelude::*;
use ressort_core::sim::{Fact, Watch};
use ressort_formats::{rml, rr};
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::program::{Folder, program, run};
use roam::{Event, Roam};

/// A run on a map of 20 px tiles, where `w` is water and `m` is mud.
struct Walk {
    sim: Sim<Roam>,
    events: Vec<Event>,
}

impl Walk {
    fn new(spawns: &str, map: &str) -> Self {
        let legend = "legend w flags=solid,backdrop\nlegend m pace=0.5";
        let text = format!(
            "scene gravity=0 tile=20\n{legend}\n{}\ntiles\n{}\nend",
            spawns.replace(';', "\n"),
            map.replace(' ', "\n")
        );
        Self { sim: Sim::new(&rml::parse(&text).unwrap(), Seed(1)).unwrap(), events: Vec::new() }
    }

    fn play(mut self, keys: &str) -> Self {
        let mut watch = Watch::default();
        for inputs in rr::parse_keys(keys, &Roam::CONTROLS).unwrap().steps() {
            self.events.extend(self.sim.step(inputs));
            assert_eq!(watch.check(&self.sim), []);
        }
        self
    }

    fn at(&self, name: &str) -> Point {
        self.sim.world().find(name).unwrap().centre().round()
    }

    fn heard(&self, name: &str) -> usize {
        self.events.iter().filter(|it| format!("{it:?}").starts_with(name)).count()
    }

    fn hearts(&self) -> Option<Fact> {
        self.sim.summary().get("hearts").cloned()
    }
}

const LANE: &str = "....................";

#[test]
fn one_click_takes_the_player_round_a_wall_to_the_middle_of_that_cell_and_a_key_calls_it_off() {
    let maze = || Walk::new("spawn player at=0,0", ".#... .#.#. ...#.");
    assert_eq!(maze().play("1:G@97,43 300:-").at("player"), Point::new(90, 50));
    assert_eq!(maze().play("1:G@97,43 5:- 1:U 300:-").at("player").x, 10);
}

#[test]
fn a_click_on_a_solid_goes_beside_it_and_one_with_no_way_is_refused() {
    let pond = || Walk::new("spawn player at=0,0", "...ww.");
    assert_eq!(pond().play("1:G@70,10 99:-").at("player"), Point::new(50, 10));
    for pointer in ["110,10", "-2147483648,2147483647"] {
        let walk = pond().play(&format!("9:G@{pointer} 99:-"));
        assert_eq!((walk.at("player").x, walk.heard("Refused")), (10, 1));
    }
}

#[test]
fn a_click_deep_in_a_solid_goes_to_the_nearest_shore_that_a_walk_can_get_to() {
    let walk = Walk::new("spawn player at=0,1", "..wwww. ...www. ..wwww.").play("1:G@110,30 200:-");
    assert_eq!((walk.at("player"), walk.heard("Refused")), (Point::new(50, 30), 0));
}

#[test]
fn a_body_as_wide_as_a_tile_turns_into_a_gap_of_one_by_click_by_key_and_through_mud() {
    for (map, keys) in [
        (".... ##.# ##.#", "1:G@50,50 99:-"),
        ("mmmm ##m# ##.#", "1:G@50,50 300:-"),
        (".... ##.# ##.#", "25:R 60:D"),
    ] {
        assert_eq!(
            Walk::new("spawn player at=0,0 hw=10 hh=10", map).play(keys).at("player"),
            Point::new(50, 50),
            "{keys}"
        );
    }
}

#[test]
fn mud_slows_a_diagonal_is_no_faster_and_no_edge_can_be_left() {
    let gone = |map: &str, keys| {
        Walk::new("spawn player at=0,0", &[map; 6].join(" ")).play(keys).at("player")
            - Point::new(10, 15)
    };
    assert_eq!(
        [gone("......", "40:R"), gone("mmmmmm", "40:R"), gone("......", "40:RD")],
        [(60, 0), (30, 0), (42, 42)].map(|(x, y)| Point::new(x, y))
    );
    assert_eq!(
        [gone("......", "200:RD"), gone("......", "200:LU")],
        [Point::new(105, 100), Point::new(-5, -10)]
    );
}

#[test]
fn a_chaser_sees_across_water_but_not_through_a_wall_nor_beyond_its_sight() {
    let spots = |map, sight| {
        Walk::new(&format!("spawn player at=0,0;spawn chaser at=4,0 speed=0 sight={sight}"), map)
            .play("30:-")
            .heard("Spotted")
    };
    assert_eq!(
        [spots(".....", 81), spots("..w..", 81), spots("..#..", 81), spots(".....", 79)],
        [1, 1, 0, 0]
    );
}

#[test]
fn a_chaser_goes_round_to_where_it_last_saw_the_player_and_no_farther() {
    let walk = Walk::new(
        "spawn player at=0,1 speed=300;spawn chaser at=2,0 speed=60 sight=50",
        "...######## .w######### .########## ...........",
    );
    let walk = walk.play("1:G@210,70 70:-");
    assert_eq!(
        (walk.at("player"), walk.at("chaser").x < 21, walk.heard("Bitten")),
        (Point::new(210, 70), true, 0)
    );
    assert!(walk.play("90:-").at("chaser").x < 60);
}

#[test]
fn a_bite_takes_one_heart_with_a_pause_after_it_and_three_lose_the_game() {
    let walk = Walk::new("spawn player at=0,0;spawn chaser at=2,0", "...").play("110:-");
    assert_eq!((walk.hearts(), walk.sim.outcome()), (Some(2.into()), Outcome::Running));
    let walk = walk.play("400:-");
    assert_eq!((walk.heard("Bitten"), walk.sim.outcome()), (3, Outcome::Lost));
}

#[test]
fn a_cart_is_faster_turns_round_slowly_bowls_a_chaser_over_and_stays_where_it_is_left() {
    let start = |more: &str| {
        Walk::new(&format!("spawn player at=0,0;spawn cart at=1,0 speed=180;{more}"), LANE)
    };
    let walk = start("").play("1:C 80:R");
    assert!(walk.at("player").x > 200 && walk.at("cart") == walk.at("player"));
    let (there, walk) = (walk.at("player").x, walk.play("20:L"));
    assert!(walk.at("player").x > there);
    let (there, walk) = (walk.at("cart"), walk.play("1:C 20:R"));
    assert_eq!((walk.at("cart"), walk.at("player").x), (there, there.x + 30));

    let walk = start("spawn chaser at=9,0").play("1:C 100:R");
    assert_eq!((walk.heard("Rammed"), walk.hearts()), (1, Some(3.into())));
}

#[test]
fn two_players_share_the_prizes_but_not_a_cart_and_one_player_has_both_sets_of_keys() {
    let spawns =
        "spawn player at=0,0;spawn player name=second at=2,0;spawn cart at=1,0;spawn prize at=6,0";
    let walk = Walk::new(&format!("set players=2;{spawns}"), LANE).play("1:C/C 60:-/R");
    assert_eq!(
        (walk.heard("Boarded"), walk.at("player").x, walk.sim.outcome()),
        (1, 10, Outcome::Won)
    );
    let walk = Walk::new(spawns, LANE).play("20:-/R");
    assert_eq!((walk.sim.world().find("second").is_none(), walk.at("player").x), (true, 40));
}

#[test]
fn the_bot_wins_the_joined_maps_from_either_rollbacks_change_nothing_and_the_search_wins_too() {
    for map in ["meadow", "woods"] {
        let end = run::<Roam>(&["sim", "--scene", map, "--frames", "12000", "--check"]).expect(0);
        assert_eq!((&end["done"], &end["gathered"]), (&1.into(), &22.into()), "{end}");
    }
    run::<Roam>(&["synctest", "--input", "random", "--frames", "600"]).expect(0);
    let (folder, mut meadow) = (Folder::default(), Roam::rooms().unwrap().remove(0));
    meadow.passages.clear();
    run::<Roam>(&["solve", "--scene", &folder.write("meadow.rml", rml::write(&meadow))]).expect(0);
}

#[test]
#[ignore = "needs Xvfb"]
fn under_xvfb_a_real_click_fetches_the_apple_under_it() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let scene = folder.write(
        "a.rml",
        format!(
            "scene gravity=0 tile=20\nspawn player at=1,1\nspawn prize at=9,4\ntiles\n{}end",
            format!("{LANE}............\n").repeat(18)
        ),
    );
    let (game, _) = desktop.open(
        program("roam").args(["--scene", &scene, "--record", &folder.path("run.rr")]),
        "roam",
    );
    desktop.xdotool("mousemove 380 180 click 1");
    wait_for("the win", || folder.read("run.rr").contains("\nend ").then_some(()));
    desktop.xdotool("key Escape");
    assert_eq!(game.finish().expect(0)["done"], 1);
    assert!(folder.read("run.rr").contains(":G@190,90"));
    run::<Roam>(&["verify", &folder.path("run.rr")]).expect(0);
}

#[test]
fn both_players_and_a_cart_go_over_each_border_and_the_game_is_won_only_when_every_map_is_cleared()
{
    for (there, back, keys, home) in [("right", "left", "R", "L"), ("bottom", "top", "D", "U")] {
        let (folder, map) = (Folder::default(), "tiles\n...\n...\n...\nend");
        let spawns = "set players=2\nspawn player at=1,1\nspawn player at=0,0\nspawn cart at=1,1";
        folder.write("a.rml", format!("scene name=a gravity=0 tile=20\n{spawns}\nspawn prize at=1,1\nedge {there} to=b\n{map}"));
        folder.write("b.rml", format!("scene name=b gravity=0 tile=20\nspawn player at=1,1\nspawn prize at=2,2\nedge {back} to=a\n{map}"));
        let sim = |keys: String| {
            folder.shell(&format!("roam sim --scene a.rml --check --keys '{keys}'")).expect(0)
        };
        let end = sim(format!("1:C 70:{keys}"));
        assert_eq!(
            [&end["gathered"], &end["prizes"], &end["entities"], &end["done"]],
            [1, 2, 4, 0],
            "{end}"
        );
        assert_eq!(sim(format!("40:{keys} 50:{home}"))["room"], "a");
        assert_eq!(sim("1:G@50,50 99:- 1:G@50,50 99:-".into())["done"], 1);
    }
}
