//! `soldier`.

use ressort_core::art::{BoneRole, Limb, Rig, Sprite};
use ressort_core::prelude::*;
use ressort_core::view::{Canvas, Playable, Stage};
use ressort_formats::{rig, rml, rr, spr};
use ressort_tests::picture::open;
use ressort_tests::program::{Folder, run};
use serde_json::{Value, json};
use soldier::{Figure, Soldier};

use crate::posing::{sample, sprite};

const RANGE: &str = "scene\nspawn soldier at=2,3\nspawn target at=8,3\nspawn target at=6,0\ntiles\n.\n......=\n.\n.\n####################\nend";

fn stage(scene: &str) -> Stage<Soldier> {
    Stage::new(Sim::new(&rml::parse(scene).unwrap(), Seed(0)).unwrap()).unwrap()
}

fn press(stage: &mut Stage<Soldier>, keys: &str) {
    let tape = rr::parse_keys(keys, &Soldier::CONTROLS).unwrap();
    (0..).map_while(|frame| tape.at(Tick(frame))).for_each(|inputs| stage.step(inputs));
}

fn summary(scene: &str, flags: &[&str]) -> Value {
    run::<Soldier>(
        &[&["sim", "--scene", &Folder::default().write("a.rml", scene), "--check"], flags].concat(),
    )
    .expect(0)
}

pub(crate) fn plays_and_records(sprite: &Sprite, rig: &Rig) {
    let folder = Folder::default();
    folder.write("a.spr", spr::write(sprite));
    folder.write("a.rig", rig::write(rig));
    for mode in ["", "--live"] {
        let dressed = folder.shell(&format!("soldier --spr a.spr --rig a.rig {mode} --bot --shot theirs{mode}.png --at 240 --record run{mode}.rr")).expect(0);
        let plain = folder.shell(&format!("soldier shot ours.png {mode} --at 240")).expect(0);
        assert!(
            dressed["checksum"] == plain["checksum"]
                && open(&folder.path(&format!("theirs{mode}.png")))
                    != open(&folder.path("ours.png"))
        );
    }
    assert_eq!(
        folder.shell("rm a.spr a.rig && soldier verify run.rr run--live.rr").expect(0)["verified"],
        true
    );
}

#[test]
fn another_figure_plays_in_both_modes_and_its_recording_verifies_without_its_files() {
    let (sprite, rig) = sample("medic");
    plays_and_records(&sprite, &rig);
}

#[test]
fn a_figure_that_does_not_load_is_refused_and_bench_needs_no_display() {
    let folder = Folder::default();
    folder.write("a.spr", spr::write(&sample("medic").0));
    folder.write("a.rig", "rig a 9x9\npart torso pivot=1,1");
    assert!(
        folder
            .shell("soldier sim --spr a.spr --rig a.rig")
            .error(1)
            .starts_with("a.rig: the rig is for a drawing of 9x9")
    );
    assert!(
        folder
            .shell("soldier shot a.png --mot a.rig")
            .error(1)
            .contains("this is a rig, not a motion")
    );
    let bench = folder.shell("soldier --spr a.spr --bench 24").expect(0);
    assert_eq!((&bench["sprites"], &bench["frames"]), (&json!(24), &json!(120)));
}

#[test]
fn the_bot_crosses_the_playground_in_both_modes_and_nothing_breaks_under_any_input() {
    for keys in ["", "set live=1\n"] {
        let level =
            rml::write(&Soldier::scenes().unwrap()[0]).replacen('\n', &format!("\n{keys}"), 1);
        assert!(summary(&level, &["--frames", "3000"])["hits"].as_u64().unwrap() >= 6);
        summary(&level, &["--input", "random", "--frames", "6000"]);
    }
    let far = run::<Soldier>(&["sim", "--frames", "3000", "--follow", "soldier"]).lines();
    assert!(far.iter().any(|line| line["x"].as_f64().unwrap() > 2500.0));
}

#[test]
fn baked_it_fires_level_and_live_it_fires_at_the_pointer_which_the_muzzle_follows() {
    let hits = |keys| summary(RANGE, &["--keys", keys])["hits"].clone();
    assert_eq!(
        [
            hits("40:F@208,18"),
            hits("1:S 1:F@208,90"),
            hits("1:S 20:F@208,18 1:F@272,114 40:F@272,114")
        ],
        [1, 0, 2]
    );

    let mut stage = stage(RANGE);
    for pointer in [Vec2::int(300, 20), Vec2::int(10, 40), Vec2::int(200, 160)] {
        let switch = if stage.sim().frame() == Tick::ZERO { "1:S" } else { "" };
        press(&mut stage, &format!("{switch} 40:A@{pointer}"));
        let figure = stage.view().marionette();
        let hand = figure.skeleton().with_role(BoneRole::Hand(Limb::Front)).unwrap();
        let wrist = figure.placement(hand).at;
        assert!(
            (figure.tip(hand) - wrist).angle().to((pointer - wrist).angle()).to_degrees().abs()
                < fx!(2),
            "{pointer}"
        );
    }
}

#[test]
fn a_switch_opens_the_door_a_crawlway_needs_a_crouch_and_the_press_kills() {
    let x = |scene: &str, keys| {
        run::<Soldier>(&[
            "sim",
            "--scene",
            &Folder::default().write("a.rml", scene),
            "--keys",
            keys,
            "--follow",
            "soldier",
        ])
        .lines()
        .iter()
        .rev()
        .nth(1)
        .unwrap()["x"]
            .clone()
    };
    let door = "scene\nlegend D flags=solid\nspawn soldier at=0,1\nspawn switch at=2,1\ntiles\n...D.\n...D.\n#####\nend";
    assert_eq!([x(door, "200:R"), x(door, "1:F 200:R")], [89, 153]);
    let low = "scene\nspawn soldier at=0,1\ntiles\n..##.\n.....\n#####\nend";
    assert_eq!([x(low, "300:R"), x(low, "100:RD 200:R")], [57, 153]);
    let press = "scene\npath down 0,0 0,3 speed=60\nspawn press at=0,0 path=down\nspawn soldier at=0,3\ntiles\n.\n.\n.\n.\n#\nend";
    assert_eq!(summary(press, &["--keys", "90:-"])["deaths"], 1);
}

/// The rows of the canvas in which `stage` differs from `empty`.
fn rows_drawn(stage: &Stage<Soldier>, empty: &Canvas) -> usize {
    let shot = stage.screenshot();
    (0..360)
        .filter(|&y| (0..640).any(|x| shot.get(Point::new(x, y)) != empty.get(Point::new(x, y))))
        .count()
}

#[test]
fn any_figure_stands_at_one_height_and_is_kept_over_a_restart() {
    let mut stage =
        stage("scene\nspawn soldier at=2,3\ntiles\n.\n.\n.\n.\n####################\nend");
    let mut dress = |sprite: &Sprite| {
        stage.view_mut().dress(Figure::new(sprite, &Rig::guess(sprite), None).unwrap()).unwrap();
        stage.restart().unwrap();
        stage.screenshot()
    };
    let empty = dress(&sprite("."));
    for height in [16, 30, 47, 140] {
        let pole = sprite(&"999999 ".repeat(height));
        stage.view_mut().dress(Figure::new(&pole, &Rig::guess(&pole), None).unwrap()).unwrap();
        stage.restart().unwrap();
        assert!((46..=48).contains(&rows_drawn(&stage, &empty)), "{height}");
    }
}

/// Where the soldier is after `keys`, from a cell of the playground.
fn from_the_playground(cell: &str, keys: &str) -> (f64, f64) {
    let scene = include_str!("../../ressort-sdl/games/soldier/assets/playground.rml")
        .replace("soldier at=2,10", &format!("soldier at={cell}"));
    let folder = Folder::default();
    let scene = folder.write("a.rml", scene);
    let lines =
        run::<Soldier>(&["sim", "--scene", &scene, "--keys", keys, "--follow", "soldier"]).lines();
    let last = &lines[lines.len() - 2];
    (last["x"].as_f64().unwrap() / 32.0, last["y"].as_f64().unwrap() / 32.0)
}

#[test]
fn the_playgrounds_rope_can_be_reached_and_its_end_can_be_left() {
    let (_, row) = from_the_playground("42,10", "20:J 5:JG 150:U");
    assert!(row < 6.0, "{row}");
    let (column, _) = from_the_playground("77,10", "600:LD");
    assert!(column < 66.0, "{column}");
}

#[test]
fn the_soldier_comes_back_when_a_crate_has_taken_his_start() {
    let folder = ressort_tests::program::Folder::default();
    folder.write(
        "a.rml",
        "scene\nspawn soldier at=1,4\nspawn crate at=1,0\ntiles\n......\n.\n.\n.\n.\n###..#\nend",
    );
    let end = folder
        .shell("soldier sim --scene a.rml --keys '183:RJ 600:-' --check --follow soldier")
        .facts(0);
    assert_eq!((&end["deaths"], &end["grounded"]), (&1.into(), &true.into()));
}
