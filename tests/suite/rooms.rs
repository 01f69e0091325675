//! Doors, shared edges, and one run across many rooms.

use std::collections::BTreeSet;

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::replay::{Recorder, ReplayError, Save, Timeline, verify};
use ressort_core::sim::{Leave, PlaceError, Rules, Watch};
use ressort_core::view::Stage;
use ressort_formats::{rml, rr, save};
use ressort_tests::halls::{Halls, color_of, hall};
use ressort_tests::program::{Folder, run};

/// A scene called `name`, from its lines with `;` between them, and its rows with spaces between them.
fn room(name: &str, lines: &str, map: &str) -> String {
    format!(
        "scene name={name}\n{}\ntiles\n{}\nend",
        lines.replace(';', "\n"),
        map.replace(' ', "\n")
    )
}

fn start(rooms: &[String]) -> Sim<Halls> {
    let scenes: Vec<Scene> = rooms.iter().map(|it| rml::parse(it).unwrap()).collect();
    Sim::with_rooms(&scenes[0], &scenes[1..], Seed(1), Rules::newest::<Halls>()).unwrap()
}

fn play(sim: &mut Sim<Halls>, keys: &str) {
    let mut watch = Watch::default();
    for inputs in rr::parse_keys(keys, &Halls::CONTROLS).unwrap().steps() {
        sim.step(inputs);
        assert_eq!(watch.check(sim), []);
    }
}

/// Holds `buttons` until the run changes rooms.
#[track_caller]
fn cross(sim: &mut Sim<Halls>, buttons: &str) -> Entity<u8> {
    let has_arrived = |_| {
        play(sim, &format!("1:{buttons}"));
        sim.arrival().is_some()
    };
    assert!((0..300).any(has_arrived), "it is still in {}", sim.world().scene().name);
    hero(sim)
}

fn hero(sim: &Sim<Halls>) -> Entity<u8> {
    *sim.world().get(sim.game().hero).unwrap()
}

const FLAT: &str = "..... ..... #####";

fn pair(west: &str, east: &str) -> [String; 2] {
    [
        room("west", &format!("spawn hero at=1,1;edge right to=east;{west}"), FLAT),
        room("east", &format!("edge left to=west;{east}"), FLAT),
    ]
}

/// Runs right, and hops.
fn onward(hops: usize) -> String {
    "1:RJ 9:R ".repeat(hops)
}

#[test]
fn a_body_crosses_a_side_at_its_height_and_speed_with_its_name_keys_and_company() {
    let mut sim = start(&[
        room(
            "west",
            "spawn hero at=1,1 motto=onward hp=7;spawn pet at=0,1;edge right to=east shift=-1",
            FLAT,
        ),
        room("east", "spawn hero at=3,2;spawn pet at=4,2", "..... ..... ..... #####"),
    ]);
    let body = cross(&mut sim, "R");
    let world = sim.world();
    assert_eq!(
        (body.feet(), body.velocity.x, body.hp, body.grounded()),
        (Vec2::int(6, 96), fx!(3), 7, true)
    );
    assert_eq!(world.setting(body.id(), "motto").unwrap().text(), Ok("onward"));
    assert_eq!(world.get(sim.game().pet.unwrap()).unwrap().feet(), body.feet());
    let named = |name| world.entities().filter(|it| world.name(it.id()) == Some(name)).count();
    assert_eq!((named("hero"), named("pet")), (1, 2), "only the room's own player is left out");
}

#[test]
fn a_fall_and_a_ladder_go_on_through_the_floor_and_the_roof() {
    let shaft = format!("{}##", ".H ".repeat(20));
    let mut sim = start(&[
        room("up", "spawn hero at=0,0;edge bottom to=down", &".H ".repeat(20)),
        room("down", "edge top to=up", &shaft),
    ]);
    let body = cross(&mut sim, "-");
    assert_eq!((body.hp, body.velocity.y, body.centre().x), (3, fx!(20), fx!(16)));
    play(&mut sim, "60:- 12:R");
    assert_eq!(cross_slowly(&mut sim), (Stance::Climbing, "up".into()));
    play(&mut sim, "40:U");
    assert!(hero(&sim).feet().y < fx!(600));

    fn cross_slowly(sim: &mut Sim<Halls>) -> (Stance, String) {
        play(sim, "100:U");
        (cross(sim, "U").stance(), sim.world().scene().name.clone())
    }
}

#[test]
fn an_edge_is_a_wall_outside_its_span_and_where_the_other_side_is_solid() {
    for (edge, beyond) in [("span=0,0", FLAT), ("", "#.... #.... #####")] {
        let west = room("west", &format!("spawn hero at=1,1;edge right to=east {edge}"), FLAT);
        let mut sim = start(&[west, room("east", "", beyond)]);
        play(&mut sim, "90:R");
        assert_eq!(
            (&*sim.world().scene().name, hero(&sim).centre().x, sim.game().made),
            ("west", fx!(154), 1)
        );
    }
}

#[test]
fn a_door_leads_to_the_door_that_it_names_and_back_only_after_a_step_out_of_it() {
    let mut sim = start(&[
        room("hall", "spawn hero at=0,1;door down at=2,1 to=cellar arrives=up", FLAT),
        room("cellar", "door down at=0,1;door up at=3,1 to=hall arrives=down", FLAT),
    ]);
    assert_eq!(cross(&mut sim, "R").feet(), Vec2::int(112, 64));
    play(&mut sim, "60:- 20:R");
    assert_eq!(sim.world().scene().name, "cellar");
    assert_eq!(
        (cross(&mut sim, "L").feet(), &*sim.world().scene().name),
        (Vec2::int(80, 64), "hall")
    );
}

#[test]
fn a_room_is_found_as_it_was_left_or_made_anew_and_no_id_names_two_entities() {
    for (setting, coins, made) in [("", 1, 2), ("set forget=1", 2, 3)] {
        let mut sim = start(&pair(
            &format!("spawn coin at=3,1;spawn rat at=0,1;{setting}"),
            "spawn rat at=2,1",
        ));
        let rat = sim.world().find("rat").unwrap().id();
        let mut ids = BTreeSet::from([rat, sim.game().hero]);
        let mut left_at = None;
        while sim.world().scene().name == "west" {
            left_at = sim.world().get(rat).map(|it| it.centre().x + Fx::ONE);
            play(&mut sim, "1:R");
        }
        assert!(
            sim.world().get(rat).is_none() && sim.world().entities().all(|it| ids.insert(it.id()))
        );
        play(&mut sim, "20:R");
        cross(&mut sim, "L");
        assert_eq!(
            sim.world().get(rat).map(|it| it.centre().x),
            left_at.filter(|_| setting.is_empty())
        );
        play(&mut sim, "30:L");
        assert_eq!((sim.game().coins, sim.game().made), (coins, made));
    }
}

#[test]
fn a_change_of_room_that_cannot_be_made_changes_nothing() {
    let sim = start(&pair("", "door in at=1,1;door rock at=1,2"));
    let (mut world, mut id) = (sim.world().clone(), sim.game().hero);
    for (room, door, error) in [
        ("nowhere", "in", PlaceError::NoSuchRoom),
        ("east", "out", PlaceError::NoSuchDoor),
        ("east", "rock", PlaceError::InsideSolid),
    ] {
        assert_eq!(world.go_to(room, door, [&mut id], Leave::Keep), Err(error));
        assert_eq!(
            ressort_core::math::digest(&(world.clone(), id)),
            ressort_core::math::digest(&(sim.world().clone(), sim.game().hero))
        );
    }
    assert!(world.go_to("east", "in", [&mut id], Leave::Keep).unwrap().is_new);
    assert!(world.has_been_in("west") && !world.has_been_in("hall7"));
}

#[test]
fn a_room_that_is_as_its_scene_has_it_takes_no_room_and_comes_back_with_the_same_ids() {
    let coins = "spawn coin at=3,1;".to_owned() + &"spawn coin at=0,0;".repeat(50);
    let mut sim = start(&pair(&coins, ""));
    let ids = |sim: &Sim<Halls>| Vec::from_iter(sim.world().of_kind(Kind(1)).map(Entity::id));
    let before = ids(&sim);
    cross(&mut sim, "R");
    assert!(
        save::write(&Save::of(&sim, &[]).unwrap()).lines().filter(|it| it.contains(" = ")).count()
            < 120
    );
    cross(&mut sim, "L");
    assert_eq!(ids(&sim), before[1..]);

    let mut sim = Sim::<Halls>::new(&hall(0), Seed(0)).unwrap();
    play(&mut sim, &onward(20));
    let early = sim.snapshot_bytes();
    play(&mut sim, &onward(400));
    assert!(sim.game().made > 40 && sim.snapshot_bytes() < early * 11 / 10);
}

#[test]
fn one_replay_spans_the_rooms_that_it_entered_and_depends_on_no_other() {
    let [west, east] = pair("edge left to=north", "");
    let shipped = |east: &str, north: &str| [&west, east, north].map(|it| rml::parse(it).unwrap());
    let (north, edited) = (room("north", "", FLAT), room("north", "spawn nobody at=1,1", "#"));
    let first = start(&[west.clone(), east.clone(), north.clone()]);
    let tape = rr::parse_keys("100:R 100:L", &Halls::CONTROLS).unwrap();
    let tape = tape.runs_in(Tick::ZERO..Tick(160)).collect();
    let record = |shipped: &[Scene]| {
        let (mut sim, mut recorder) =
            (first.clone(), Recorder::new(&first, shipped).every(Tick(20)));
        recorder.play(&mut sim, &tape);
        assert_eq!(Timeline::new(&first, &tape).at(Tick(160)).checksum(), sim.checksum());
        rr::write(recorder.finish(&sim), &Halls::CONTROLS)
    };

    let replay = rr::parse(&record(&shipped(&east, &north))).unwrap();
    assert!(verify::<Halls>(&replay, &shipped(&east, &edited)).unwrap().verified());
    let refusal = verify::<Halls>(&replay, &shipped(&east.replace("#####", "####."), &north));
    assert!(matches!(refusal, Err(ReplayError::SceneDiffers { name, .. }) if name == "east"));

    let alone = record(&[]);
    assert!(!alone.contains("name=north"));
    assert_eq!(rr::write(&rr::parse(&alone).unwrap(), &Halls::CONTROLS), alone);
    for length in (alone.find("\n20 ").unwrap() + 1..=alone.len()).step_by(7).chain([alone.len()]) {
        let verdict = verify::<Halls>(&rr::parse(&alone[..length]).unwrap(), &[]).unwrap();
        assert_eq!(
            (verdict.divergence, verdict.complete),
            (None, length + 1 >= alone.len()),
            "{length}"
        );
    }
}

#[test]
fn a_replay_that_found_no_room_finds_none_later_and_a_save_keeps_those_that_it_was_given() {
    let folder = Folder::default();
    folder.write("hall1.rml", room("hall1", "spawn nobody at=0,0", FLAT));
    let west = folder
        .write("west.rml", room("west", "spawn hero at=1,1;edge right to=hall1 shift=-3", FLAT));
    let ran = run::<Halls>(&[
        "sim",
        "--scene",
        &west,
        "--keys",
        "90:R",
        "--record",
        &folder.path("a.rr"),
    ]);
    assert!(ran.expect(0)["room"] == "west" && ran.err.contains("unknown prefab `nobody`"));
    run::<Halls>(&["verify", &folder.path("a.rr")]).expect(0);

    let shipped = pair("", "").map(|it| rml::parse(&it).unwrap());
    let mut loaded =
        Save::of(&start(&pair("", "")), &shipped).unwrap().load::<Halls>(&shipped).unwrap();
    cross(&mut loaded, "R");
}

#[test]
fn a_game_of_a_hundred_rooms_is_won_by_solve_and_passes_synctest_and_hunt() {
    let folder = Folder::default();
    let win = folder.path("win.rr");
    run::<Halls>(&["solve", "--out", &win]).expect(0);
    assert_eq!(folder.read("win.rr").matches("\nroom ").count(), 99);
    assert_eq!(run::<Halls>(&["synctest", &win, "--depth", "3"]).expect(0)["same"], true);
    run::<Halls>(&["hunt", "--steps", "60000", "--out-dir", &folder.path("")]).expect(0);
    let short = run::<Halls>(&["solve", "--steps", "1"]).expect(90);
    assert!(short["unreached"].as_array().unwrap().contains(&"room hall99".into()));
}

#[test]
fn diff_names_a_field_of_a_room_that_was_left() {
    let mut sims = [0, 1].map(|_| start(&pair("spawn rat at=0,1", "")));
    play(&mut sims[0], "5:- 120:R");
    play(&mut sims[1], "125:R");
    let diff = ressort_core::replay::RunDiff::between(&sims[0], &sims[1]).unwrap();
    let is_it =
        |field: &str| field.starts_with("rooms.elsewhere.left[0]") && field.ends_with("centre.x");
    assert!(diff.differences.iter().any(|it| is_it(&it.label.field)), "{diff:?}");
}

#[test]
fn scene_finds_rooms_beside_a_file_and_reports_each_way_that_leads_nowhere() {
    let folder = Folder::default();
    let [west, east] = pair("", "door in at=1,1");
    let (west, east) = (folder.write("west.rml", west), folder.write("east.rml", east));
    assert_eq!(run::<Halls>(&["scene", &west]).expect(0)["ways"][0]["to"], "east");
    assert_eq!(run::<Halls>(&["scene", &east]).expect(0)["starts"], false);
    let out = folder.path("run.rr");
    assert_eq!(
        run::<Halls>(&["sim", "--scene", &west, "--keys", "90:R", "--record", &out]).expect(0)["room"],
        "east"
    );
    for (line, error) in [
        ("door a at=0,0 to=eats", "the door `a` leads nowhere: there is no room `eats`"),
        ("door a at=0,0 to=east", "the door `a` leads nowhere: `east` has no door `a`"),
        ("door in at=9,0 to=east", "the door `in` is outside the map"),
        ("door a at=0,2", "the door `a` is inside a solid"),
        ("edge top to=east shift=5", "the edge `top` leads nowhere: `east` does not lie beside it"),
    ] {
        folder.write("west.rml", &pair(line, "")[0]);
        let ran = run::<Halls>(&["scene", &west]);
        assert!(ran.error(1).contains(error) && ran.expect(1)["line"] == 4, "{ran:?}");
    }
    folder.write("west.rml", &pair("", "")[0]);
    folder.write("east.rml", &pair("", "spawn rat at=1,2")[1]);
    assert_eq!(run::<Halls>(&["scene", &west]).expect(1)["file"], east);
    run::<Halls>(&["verify", &out]).expect(0);
}

#[test]
fn the_picture_scrolls_over_an_edge_and_fades_through_a_door_under_an_overlay_that_stays() {
    let mut stage = Stage::new(Sim::<Halls>::new(&hall(0), Seed(0)).unwrap()).unwrap();
    let tape = rr::parse_keys(&onward(30), &Halls::CONTROLS).unwrap();
    let mut steps = tape.steps();
    let mut ends_after_next_arrival = || {
        steps.find(|inputs| {
            stage.step(inputs);
            stage.sim().arrival().is_some()
        });
        Vec::from_iter((0..20).map(|_| {
            let picture = stage.screenshot();
            stage.linger();
            assert_eq!(picture.get(Point::ZERO), Some(Color::WHITE));
            [0, 159].map(|x| picture.get(Point::new(x, 50)).unwrap())
        }))
    };
    let [first, second, third] = ["hall0", "hall1", "hall2"].map(color_of);
    let scroll = ends_after_next_arrival();
    assert_eq!([scroll[0], scroll[9], scroll[19]], [[first, second], [first, second], [second; 2]]);
    let fade = ends_after_next_arrival();
    assert_eq!([fade[6], fade[19]], [[Color::BLACK; 2], [third; 2]]);
    assert!(fade[0][0].r < second.r && fade[0][0].r > second.r / 2);
}
