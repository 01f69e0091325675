//! depot: its rules, its levels, its advice and the collections that it reads.

use depot::{Depot, xsb};
use ressort_core::art::Color;
use ressort_core::jobs::Serial;
use ressort_core::prelude::*;
use ressort_core::replay::lab::{Answer, Search};
use ressort_core::view::{Playable, Stage, Switch, View};
use ressort_formats::rr;
use ressort_tests::corpus;
use ressort_tests::program::{Folder, run};
use serde_json::{Value, json};

const ROOM: &str = "  #####\n###   #\n# $@ .#\n#     #\n#######";

fn played(level: &str, keys: &str) -> Value {
    let folder = Folder::default();
    run::<Depot>(&["sim", "--xsb", &folder.write("one.xsb", level), "--keys", keys, "--check"])
        .expect(0)
}

fn taps(letters: &str) -> String {
    letters.chars().map(|it| format!("1:{it} 1:- ")).collect()
}

#[test]
fn a_crate_is_pushed_and_never_pulled_or_pushed_into_another_or_a_wall() {
    let counts = |level, letters| {
        let end = played(level, &taps(letters));
        ["moves", "pushes", "astray", "done"].map(|key| end[key].as_u64().unwrap())
    };
    assert_eq!(counts(ROOM, "LLL"), [1, 1, 1, 0]);
    assert_eq!(counts(ROOM, "DLLURRR"), [7, 3, 0, 1]);
    assert_eq!(counts("#######\n#@$$..#\n#######", "RR"), [0, 0, 2, 0]);
    assert_eq!(counts(ROOM, "LZ"), [0, 0, 1, 0]);
    assert_eq!(counts(ROOM, "LZDLLURRZZZZZZZZLRXDLLURRR"), [7, 3, 0, 1]);
}

#[test]
fn a_button_that_is_held_repeats_after_a_pause() {
    let moves = |keys| played("##########\n#@     $.#\n##########", keys)["moves"].clone();
    assert_eq!([moves("16:R"), moves("17:R"), moves("31:R"), moves("31:R 17:Z")], [1, 2, 4, 2]);
}

#[test]
fn each_of_the_twelve_levels_is_winnable_and_longer_than_the_one_before() {
    let shortest = |level: u32| {
        run::<Depot>(&["prove", "--scene", &level.to_string()]).expect(0)["shortest"]
            .as_u64()
            .unwrap()
    };
    let lengths = Vec::from_iter((1..=12).map(shortest));
    assert!(lengths.is_sorted_by(|a, b| a < b) && Depot::scenes().unwrap().len() == 13);
    let tour = run::<Depot>(&["sim", "--frames", "20000"]).expect(0);
    assert_eq!(
        (&tour["level"], &tour["done"], &tour["moves"]),
        (&json!(12), &json!(1), &json!(lengths[11]))
    );
}

#[test]
fn a_test_can_say_that_a_level_is_winnable_and_has_no_dead_state() {
    let start =
        Sim::<Depot>::new(&xsb::scene("######\n#@ $.#\n######", "1").unwrap(), Seed(0)).unwrap();
    let proof = Search::to_prove(&start).finish(&Serial).proof();
    assert_eq!((proof.winnable, proof.dead_states), (Answer::Yes, Some(0)));

    let mut sim = Sim::<Depot>::new(&xsb::scene(ROOM, "1").unwrap(), Seed(0)).unwrap();
    let search = Search::to_prove(&sim).finish(&Serial);
    let answers = ['R', 'D', 'L', 'U', 'L', 'Z'].map(|letter| {
        sim.step(&[Buttons::letter(letter).into()]);
        search.winnable_from(&sim)
    });
    assert_eq!(
        answers,
        [Answer::Yes, Answer::Yes, Answer::Yes, Answer::Yes, Answer::No, Answer::Yes]
    );
}

#[test]
fn when_it_is_asked_it_points_the_way_or_says_that_there_is_none() {
    const BLUE: Color = Color::new(120, 240, 255);
    const RED: Color = Color::new(255, 120, 104);
    let mut stage =
        Stage::new(Sim::<Depot>::new(&xsb::scene(ROOM, "1").unwrap(), Seed(0)).unwrap()).unwrap();
    let mut after = |asks: bool, keys: &str| {
        if asks {
            stage.view_mut().switch(Switch(0));
        }
        rr::parse_keys(keys, &Depot::CONTROLS)
            .unwrap()
            .steps()
            .for_each(|inputs| stage.step(inputs));
        let picture = stage.screenshot();
        let has = |color, rows: std::ops::Range<i32>| {
            rows.into_iter().any(|y| (0..640).any(|x| picture.get(Point::new(x, y)) == Some(color)))
        };
        (has(BLUE, 20..340), has(RED, 340..360))
    };
    assert_eq!(after(false, "9:-"), (false, false));
    assert_eq!(after(true, "9:-"), (true, false));
    assert_eq!(after(false, "1:D 9:-"), (true, false), "a hint that is followed stays");
    assert_eq!(after(false, "1:U 1:- 1:L 9:-"), (false, false));
    assert_eq!(after(true, "9:-"), (false, true));
    assert_eq!(after(false, "1:Z 9:-"), (true, false), "it says when enough has been taken back");
}

#[test]
fn a_collection_reads_the_same_however_it_is_published() {
    let tiles =
        |text: &str| xsb::scene(text, "2").unwrap_or_else(|error| panic!("{error}\n{text}")).tiles;
    let small = "#####\n#@$.#\n#####";
    for text in [
        format!("; A set\n\n; 1\n\n{small}\n\n; 2\n'Two'\n\n{ROOM}\n"),
        format!(
            "{small}\nTitle: One\nAuthor: A. Nobody\nComment:\n{small}\nComment-End:\n\n{ROOM}\nTitle: Two"
        ),
        format!(
            "##########\n## A set ##\n##########\n\n#1\n{small}\n------\n# 2\n{}\n-----",
            ROOM.replace(' ', "-")
        ),
        format!("Level 1\n{small}\nLevel 2\n{}", ROOM.replace(' ', "_")),
        format!("\u{feff}{small}\n\n{ROOM}").replace('\n', "  \r\n\t"),
        format!("{small}\n\n{ROOM} ; the end").replace('\n', "\r"),
        format!("{small}\n\n2-5#|3#3-#|#-bp-.#|#5-#|7#"),
    ] {
        assert_eq!(tiles(&text), xsb::scene(ROOM, "1").unwrap().tiles, "{text}");
        assert_eq!(xsb::parse(&text).count(), 2, "{text}");
    }
}

#[test]
fn a_level_that_cannot_be_played_is_refused_at_its_line_and_spoils_no_other() {
    let folder = Folder::default();
    for (level, place, problem) in [
        (ROOM.replace("$@", "$x@"), ":8:4", "`x` is no part"),
        (ROOM.replace('@', " "), ":6:1", "0 players"),
        (ROOM.replace('.', " "), ":6:1", "1 boxes and 0 goals"),
        (ROOM.replace(".#", ". "), ":6:1", "walk out"),
        ("300#\n#@$.295-#\n300#".into(), ":6:1", "too large"),
    ] {
        let file = folder.write("set.xsb", format!("#####\n#@$.#\n#####\n\n\n{level}\n\n{ROOM}"));
        let prove = |number| run::<Depot>(&["prove", "--xsb", &file, "--scene", number]);
        let error = prove("2").error(1);
        assert!(error.contains(&format!("set.xsb{place}")) && error.contains(problem), "{error}");
        assert!(
            prove("3").expect(0)["shortest"] == 7 && prove("4").error(1).contains("from 1 to 3")
        );
    }
}

#[test]
fn a_replay_carries_its_level_and_its_undoing() {
    let folder = Folder::default();
    let (file, run_file) =
        (folder.write("set.xsb", format!("; \"A\", b; \\ c\n{ROOM}")), folder.path("run.rr"));
    run::<Depot>(&["sim", "--xsb", &file, "--keys", &taps("LZDLLURRR"), "--record", &run_file])
        .expect(0);
    std::fs::remove_file(file).unwrap();
    assert_eq!(
        run::<Depot>(&["shot", &folder.path("end.png"), "--replay", &run_file]).expect(0)["done"],
        1
    );
}

fn microban_has_the_figures_of(is_wanted: fn(&str) -> bool) {
    let answers = std::fs::read_to_string(corpus("puzzles/answers.tsv")).unwrap();
    let mut rows = answers.lines().map(|line| Vec::from_iter(line.split('\t')));
    let keys = rows.next().unwrap();
    for row in rows.filter(|row| is_wanted(row[0])) {
        let report = run::<Depot>(&[
            "prove",
            "--xsb",
            &corpus("puzzles/microban_155.xsb"),
            "--scene",
            row[0],
        ])
        .expect(0);
        assert_eq!(Vec::from_iter(keys[1..].iter().map(|key| report[key].to_string())), row[1..]);
    }
}

mod corpus {
    use super::*;

    #[test]
    #[ignore = "needs RESSORT_CORPUS"]
    fn every_level_of_microban_reads_and_the_first_have_their_known_figures() {
        let text = std::fs::read_to_string(corpus("puzzles/microban_155.xsb")).unwrap();
        assert_eq!(xsb::parse(&text).collect::<Result<Vec<_>, _>>().unwrap().len(), 155);
        microban_has_the_figures_of(|level| level != "7");
    }
}

#[test]
#[ignore = "takes minutes, and needs RESSORT_CORPUS"]
fn soak_microban_7_has_its_known_figures() {
    microban_has_the_figures_of(|level| level == "7");
}
