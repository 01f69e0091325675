//! The stage, the bot, other people's levels, and what is around the game.

use std::collections::BTreeSet;

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::view::{Key, Pilot, Playable, Stage};
use ressort_formats::{rml, spr};
use ressort_tests::program::{Folder, Ran, demoman, run};

use super::{FLAT, level, play};
use crate::play_loop::{Script, tap};

fn stage(seed: u64) -> Sim<Demoman> {
    Sim::new(&Demoman::scenes().unwrap()[0], Seed(seed)).unwrap()
}

#[test]
fn the_bot_fights_for_over_a_minute_and_wins_where_idling_and_mashing_never_do() {
    for seed in (1..=20).map(|seed: u32| seed.to_string()) {
        let sim = |who| {
            run::<Demoman>(&["sim", "--frames", "30000", "--seed", &seed, "--input", who]).expect(0)
        };
        let won = sim("bot");
        assert!(won["done"] == 1 && won["hostages"] == "4/4", "{seed}: {won}");
        assert!(
            won["frames"].as_u64().unwrap() > 3600 && won["kills"].as_u64().unwrap() > 20,
            "{won}"
        );
        assert!(sim("idle")["done"] != 1 && sim("random")["done"] != 1, "{seed}");
    }
    for name in ["first", "hills"] {
        assert_eq!(
            run::<Demoman>(&["sim", "--scene", &level(name), "--check"]).expect(0)["done"],
            1
        );
    }
}

#[test]
fn the_seed_chooses_the_enemies() {
    let cast = |seed| stage(seed).world().entities().map(|it| it.kind).collect::<Vec<_>>();
    assert!((1..=10).map(cast).collect::<BTreeSet<_>>().len() > 5);
}

/// The bot goes for hostages, so one is put where it should be able to get to.
#[test]
fn the_1up_can_be_reached_and_a_hostage_who_was_left_across_the_pit_can_be_fetched() {
    let text = rml::write(&Demoman::scenes().unwrap()[0]);
    let start = text.lines().find(|line| line.starts_with("spawn spartan")).unwrap();
    for edited in
        [text.replace("spawn life", "spawn hostage"), text.replace(start, "spawn spartan at=73,31")]
    {
        assert_ne!(edited, text);
        let folder = Folder::default();
        let scene = folder.write("edited.rml", edited);
        assert_eq!(
            run::<Demoman>(&["sim", "--frames", "30000", "--scene", &scene]).expect(0)["done"],
            1
        );
    }
}

#[test]
fn the_title_has_the_bot_behind_it_until_enter_starts_a_run_from_frame_0() {
    let session = |events: &[_]| {
        let (mut script, mut stage) =
            (Script::new(10, events.to_vec(), 5001), Stage::new(stage(1)).unwrap());
        ressort_core::view::play(&mut script, &mut stage, Pilot::AfterTitle, &mut ()).unwrap();
        let is_on_the_rope =
            stage.sim().world().find("spartan").unwrap().stance() == Stance::Hanging;
        (stage.sim().frame(), is_on_the_rope, script.shown == Some(stage.screenshot()))
    };
    assert_eq!(session(&[]), (Tick(300), false, false));
    assert_eq!(session(&tap(Key::Enter, 450, 9)), (Tick(276), true, true));
}

#[test]
fn art_lists_shows_and_pictures_the_sprites_and_scanlines_can_be_turned_off() {
    let (folder, game) =
        (Folder::default(), |words: &[&str]| Ran::from(demoman().args(words).output().unwrap()));
    assert!(game(&["art", "list"]).lines().iter().any(|line| line["name"] == "spartan_run"));
    let shown = game(&["art", "show", "barrel"]).out;
    assert_eq!(spr::parse(shown.split_once('\n').unwrap().1).unwrap().name, "barrel");
    assert!(game(&["art", "show", "barel"]).err.contains("barrel"));
    game(&["art", "sheet", &folder.path("art.png"), "drone"]).expect(0);

    let shot = |flags: &[&str]| {
        game(&[&["shot", &folder.path("shot.png")], flags].concat()).expect(0);
        std::fs::read(folder.path("shot.png")).unwrap()
    };
    assert_ne!(shot(&[]), shot(&["--no-scanlines"]));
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
        refusal("scene\nspawn exit at=0,0\nspawn spartan at=1,0\ntiles\n#.\nend")
            .starts_with("2:1: the exit starts inside a solid")
    );
    assert!(refusal("scene").starts_with("the scene has no player"));
    assert!(
        refusal("scene\nspawn spartan at=0,0\nspawn spartan at=2,0")
            .starts_with("3:1: this is a second player")
    );
    for (spawn, problem) in [
        ("crate at=2,0 loot=cake", "`cake` is no prefab that can appear"),
        ("nest at=2,0 spawns=spartan", "`spartan` is no prefab that can appear"),
        ("nest at=2,0 cap=0", "`cap`"),
        ("chopper at=2,0 rope=none", "rope `none`"),
    ] {
        let said = refusal(&format!("scene\nspawn spartan at=0,0\nspawn {spawn}"));
        assert!(said.starts_with("3:") && said.contains(problem), "{said}");
    }
    let run = play(&format!("prefab spartan hp=7\n{FLAT}"), "9:R");
    assert_eq!((run.last().hp, run.last().half()), (7, Vec2::int(9, 15)));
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

/// A checkpoint that falls inside a run splits it in two.
#[test]
fn key_changes_at_uneven_times_cost_at_most_one_more_run_on_each_line() {
    let mut rng = Rng::new(Seed(1));
    let (even, uneven) = (size_of_five_minutes(|| 20), size_of_five_minutes(|| 4 + rng.below(33)));
    println!("{even} bytes with even gaps, and {uneven} with uneven ones");
    assert!(uneven <= even + 300 * " 20:R".len());
}
