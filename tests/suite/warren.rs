//! warren: its rooms, what `audit` has found in them, and its menus in a real window.

use std::path::Path;

use ressort_core::jobs::Serial;
use ressort_core::prelude::*;
use ressort_core::replay::lab::{Budget, solve};
use ressort_core::sim::{Spawn, Watch};
use ressort_formats::rr;
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::program::{Folder, program};
use ressort_tests::repository;
use warren::{ABILITIES, ASSETS, Warren};

/// A run that starts in this cell of a `room`, on top of these `abilities`.
fn start(room: &str, (column, row): (i32, i32), abilities: &[&str]) -> Sim<Warren> {
    let mut scene = ASSETS.rooms(room).unwrap().remove(0);
    scene
        .spawns
        .extend(["hero"].iter().chain(abilities).map(|it| Spawn::new(it, Vec2::int(column, row))));
    Sim::new(&scene, Seed(0)).unwrap()
}

/// Plays `keys`, holding each step to the invariants, and returns the highest that the hero's feet have been.
fn play(sim: &mut Sim<Warren>, keys: &str) -> Fx {
    let (tape, mut watch) = (rr::parse_keys(keys, &Warren::CONTROLS).unwrap(), Watch::default());
    let feet = tape.steps().map(|inputs| {
        sim.step(inputs);
        assert_eq!(watch.check(sim), []);
        sim.world().find("hero").unwrap().feet().y
    });
    feet.min().unwrap()
}

#[test]
fn every_room_is_joined_up_and_has_its_art_its_music_and_a_sprite_for_each_thing() {
    let (rooms, media) = (Warren::rooms().unwrap(), ASSETS.media().unwrap());
    let mut seen = Vec::new();
    for room in &rooms {
        let world = World::of_room::<Warren>(room, &[]).unwrap();
        assert!(
            world.buried().count() == 0 && ressort_core::view::TileArt::of(room).is_some(),
            "{}",
            room.name
        );
        assert!(media.sounds.contains_key(room.settings.get("music").unwrap().text().unwrap()));
        for id in world.entities().map(Entity::id) {
            let prefab = world.prefab_of(id).unwrap();
            assert!(
                media.sprites.contains_key(
                    world.setting(id, "sprite").map_or(prefab, |it| it.text().unwrap())
                ),
                "{prefab}"
            );
            seen.push(prefab.to_owned());
        }
    }
    assert_eq!((rooms.len(), seen.iter().filter(|it| *it == "carrot").count()), (27, 4));
    assert_eq!(Sim::<Warren>::new(&rooms[0], Seed(0)).unwrap().world().check_rooms(), []);
    assert!(media.sounds.iter().all(|(name, clip)| {
        let is_music = ["meadow", "burrows", "mill", "battle"].contains(&&**name);
        let problems = ressort_core::audio::Hearing::of(clip, is_music).problems;
        problems.is_empty() || panic!("{name}: {problems:?}")
    }));
}

#[test]
fn the_golden_win_has_earned_each_ability() {
    let win = repository("tests/compat/2/warren.rr");
    let shot = Folder::default()
        .shell(&format!("warren shot end.png --replay '{}'", win.display()))
        .expect(0);
    assert!(shot["done"] == 1 && ABILITIES.iter().all(|it| shot[it] == 1), "{shot}");
}

#[test]
fn claws_do_not_get_over_the_top_of_the_world() {
    let mut sim = start("roof", (20, 10), &["ears", "claws"]);
    let top = play(&mut sim, &format!("3:- 22:J 1:- 22:RJ {}", "1:R 22:RJ ".repeat(20)));
    assert!(Fx::ZERO < top && top < fx!(16) && sim.world().scene().name == "roof", "{top}");
}

#[test]
fn only_a_dash_goes_through_loose_earth() {
    let rooms = [&[][..], &["dash"]].map(|abilities| {
        let mut sim = start("well", (18, 10), abilities);
        play(&mut sim, "30:R 60:RS");
        sim.world().scene().name.clone()
    });
    assert_eq!(rooms, ["well", "field"]);
}

#[test]
#[ignore = "takes a minute"]
fn at_length_no_creature_is_a_step_up_the_cliff_that_needs_ears() {
    let gets_up = |abilities: &[&str]| {
        let solution =
            solve(&start("field", (14, 10), abilities), Budget::steps(1_500_000), &Serial, |_| {
                std::ops::ControlFlow::Continue(())
            });
        solution.reached.iter().any(|it| it.min.x > fx!(400))
    };
    assert_eq!([&[][..], &["ears"]].map(gets_up), [false, true]);
}

/// Takes away the step out of the hollow behind the burrow.
fn without_a_ledge(folder: &Folder) {
    folder.write("rooms/home.tmx", folder.read("rooms/home.tmx").replace(",145,147,", ",0,0,"));
}

/// Takes the ladder out of the shaft's floor, and puts a kerb round the hole. What is under it is in the shrine.
fn without_a_ladder(folder: &Folder) {
    let text = folder.read("rooms/shaft.tmx");
    let (head, rest) = text.split_at(text.find("name=\"Ground\"").unwrap());
    let mut rows = Vec::from_iter(rest.lines().map(|it| Vec::from_iter(it.split(','))));
    let (map, rock) = (&mut rows[2..], "95");
    (25..28).for_each(|row| map[row][10] = "0");
    (23..25).for_each(|row| (map[row][9], map[row][11]) = (rock, rock));
    folder.write(
        "rooms/shaft.tmx",
        String::from(head) + &Vec::from_iter(rows.iter().map(|it| it.join(","))).join("\n"),
    );
}

#[test]
#[ignore = "takes a quarter of an hour, and needs GNU parallel"]
fn at_length_it_needs_each_ability_and_planted_traps_are_named_from_notes_and_by_shards() {
    const AUDIT: &str = "warren audit --scene rooms/warren.world#home --requires dash --requires ears --requires claws";
    let (folder, rooms) = (Folder::default(), repository("ressort-sdl/games/warren/assets/rooms"));
    let fresh = || folder.shell(&format!("rm -rf rooms && cp -R '{}' rooms", rooms.display()));
    let traps = |line: &str| {
        let mut lines = folder.shell(line).lines();
        let steps = lines.pop().unwrap()["covered"]["steps"].as_u64().unwrap();
        let mut found = Vec::from_iter(lines.iter().filter_map(|it| {
            Some(format!("{} {}", it["finding"].as_str()?, it["room"].as_str()?))
        }));
        found.sort();
        (found, steps)
    };
    fresh();
    let clean = folder.shell(&format!("{AUDIT} --notes clean.audit")).expect(0);
    assert!(!clean["unsettled"].to_string().contains("a win without"), "{clean}");
    for (edit, room) in [(without_a_ledge as fn(&Folder), "home"), (without_a_ladder, "shrine")] {
        fresh();
        edit(&folder);
        let (found, steps) = traps(&format!("cp clean.audit a.audit && {AUDIT} --notes a.audit"));
        assert!(
            found == [format!("dead_end {room}")]
                && 5 * steps < clean["covered"]["steps"].as_u64().unwrap(),
            "{found:?} in {steps}"
        );
    }
    without_a_ledge(&folder);
    let shards = format!(
        "seq 8 | parallel {AUDIT} --notes plan.audit --shard {{}}/8 --shard-out {{}}.audit --threads 1"
    );
    let (found, _) = traps(&format!(
        "{AUDIT} --notes plan.audit --plan && {shards} && {AUDIT} --merge [1-8].audit"
    ));
    assert_eq!(found, ["dead_end home", "dead_end shrine"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn under_xvfb_real_keys_rebind_save_and_continue_and_damaged_files_stop_nothing_and_are_kept() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let damaged = [
        ("warren/slot1.save", "save version=1 game=warren\nscratched"),
        ("warren/player.settings", "settings volume=loud"),
    ];
    damaged.iter().for_each(|it| drop(folder.write(it.0, it.1)));
    let open = || {
        desktop
            .open(
                program("warren")
                    .env("XDG_DATA_HOME", folder.path(""))
                    .current_dir(folder.path("")),
                "warren",
            )
            .0
    };
    let keys = |names: &str| desktop.xdotool(&format!("key --delay 40 {names}"));
    let last = || {
        std::fs::read_to_string(folder.path("warren/last.rr"))
            .ok()
            .and_then(|it| rr::parse(&it).ok())
    };
    let hold = |key: &str, letter: char| {
        desktop.xdotool(&format!("keydown {key}"));
        wait_for("the press to be recorded", || {
            last().filter(|it| rr::write_keys(it.tape(), &Warren::CONTROLS).contains(letter))
        });
        desktop.xdotool(&format!("keyup {key}"));
    };

    let game = open();
    keys(
        "Up Up Return Up Up Up Return Up Up Up Up Up Return q Escape Escape Down Down Return Return",
    );
    hold("q", 'J');
    keys("Escape Up Return Up Return");
    let first = game.finish();
    let frames = first.lines()[0]["frames"].clone();
    assert!(
        first.code == 0
            && first.err.contains("slot1.save")
            && first.err.contains("player.settings:1"),
        "{}",
        first.err
    );

    let game = open();
    keys("Return");
    wait_for("another recording", || {
        Path::new(&folder.path("warren/previous.rr")).exists().then_some(())
    });
    hold("q", 'J');
    keys("Escape Up Return Up Return");
    assert_eq!(game.finish().lines()[0]["loaded_at"], frames);
    assert_eq!(
        [folder.read(damaged[0].0), folder.read("warren/player-2.settings")],
        damaged.map(|it| it.1)
    );
    folder.shell("warren verify warren/last.rr warren/previous.rr && warren sim --frames 1 --load warren/slot2.save").expect(0);
}
