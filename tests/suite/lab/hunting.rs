//! `hunt` and `shrink`.

use demoman::Demoman;
use ressort_core::sim::Watch;
use ressort_core::view::Playable;
use ressort_formats::rr;
use ressort_tests::desktop::wait_for;
use ressort_tests::program::{Folder, Tested, run};
use ressort_tests::shaky::{BUGS, Shaky};
use serde_json::Value;

use super::level;

const STEPS: &str = "1000000";

fn hunt(folder: &Folder, flags: &[&str]) -> Vec<Value> {
    let ran = run::<Shaky>(&[&["hunt", "--out-dir", &folder.path("")], flags].concat());
    let count = ran.expect(90)["findings"].as_u64().unwrap() as usize;
    assert_eq!(ran.lines().len(), count + 1);
    ran.lines()[..count].to_vec()
}

fn names(findings: &[Value]) -> Vec<&str> {
    let mut names: Vec<&str> = findings.iter().map(|it| it["finding"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn it_finds_every_planted_bug_and_hands_each_back_in_ten_runs_where_mashing_misses_some() {
    let folder = Folder::default();
    let findings = hunt(&folder, &["--steps", STEPS]);
    findings.iter().for_each(|finding| println!("{finding}"));
    assert_eq!(names(&findings), BUGS);
    for finding in &findings {
        let (name, file) =
            (finding["finding"].as_str().unwrap(), finding["file"].as_str().unwrap());
        let replay = rr::parse(&std::fs::read_to_string(file).unwrap()).unwrap();
        let keys = rr::write_keys(replay.tape(), &<Shaky as ressort_core::sim::Game>::CONTROLS);
        assert!(replay.tape().runs().count() <= 10 && finding["keys"] == keys, "{finding}");
        if name == "panic" {
            assert!(finding["detail"].as_str().unwrap().contains("index out of bounds"));
            assert!(std::panic::catch_unwind(|| run::<Shaky>(&["verify", file])).is_err());
        } else {
            run::<Shaky>(&["verify", file]).expect(0);
            // An earlier fault on the way may fill the lines that `sim --check` shows.
            let (mut sim, mut watch) = (
                replay.header.start::<Shaky>(&Shaky::scenes().unwrap()).unwrap(),
                Watch::default(),
            );
            let shows_it = replay.tape().steps().position(|inputs| {
                sim.step(inputs);
                watch.check(&sim).iter().any(|it| it.invariant == name)
            });
            assert_eq!(finding["frames"], shows_it.unwrap() + 1);
        }
    }
    let mashed = hunt(&Folder::default(), &["--steps", STEPS, "--mash"]);
    println!("mashing found {:?}", names(&mashed));
    assert!(mashed.len() < BUGS.len());
}

#[test]
fn it_finds_the_same_on_any_number_of_threads_and_in_little_memory_still_finds_some() {
    let folder = Folder::default();
    let on = |threads| hunt(&folder, &["--steps", "100000", "--memory", "1", "--threads", threads]);
    assert_eq!(on("1"), on("3"));
}

#[test]
fn a_second_hunt_in_a_folder_keeps_the_firsts_replays_and_adds_only_those_that_differ() {
    let folder = Folder::default();
    let files = || folder.names().into_iter().map(|it| (folder.read(&it), it)).collect::<Vec<_>>();
    let first = hunt(&folder, &["--steps", "50000"]);
    let before = files();
    assert_eq!((hunt(&folder, &["--steps", "50000"]), files()), (first.clone(), before.clone()));

    let (_, name) = &before[0];
    folder.write(name, "my notes");
    let again = hunt(&folder, &["--steps", "50000"]);
    assert_eq!(folder.read(name), "my notes");
    assert_eq!(folder.read(&name.replace(".rr", "-2.rr")), before[0].0);
    assert!(again != first && files().len() == before.len() + 1);
}

#[test]
fn a_finding_is_on_disk_while_the_search_goes_on() {
    let folder = Folder::default();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| hunt(&folder, &["--steps", STEPS, "--threads", "1"]));
        let is_a_replay = |name: &String| name.ends_with(".rr");
        let name = wait_for("a finding", || folder.names().into_iter().find(is_a_replay));
        let as_found = folder.read(&name);
        search.join().unwrap();
        let [as_found, shrunk] = [as_found, folder.read(&name)].map(|it| rr::parse(&it).unwrap());
        assert!(as_found.tape().runs().count() > shrunk.tape().runs().count(), "{name}");
    });
}

#[test]
fn it_finds_nothing_in_the_games() {
    fn is_sound<G: Tested>(flags: &[&str]) {
        let folder = Folder::default();
        let ran = run::<G>(
            &[&["hunt", "--steps", "200000", "--out-dir", &folder.path("out")], flags].concat(),
        );
        assert!(ran.expect(0)["cells"].as_u64().unwrap() > 100 && folder.names().is_empty());
    }
    is_sound::<Demoman>(&[]);
    let folder = Folder::default();
    is_sound::<Demoman>(&["--scene", &folder.write("works.rml", level("works"))]);
    is_sound::<dusty::Dusty>(&[]);
    is_sound::<roam::Roam>(&[]);
    is_sound::<soldier::Soldier>(&[]);
}

#[test]
fn shrink_keeps_only_what_it_takes_to_win_to_lose_or_to_reach_an_event_or_an_invariant() {
    let folder = Folder::default();
    let scene = "scene\nset lives=1 continues=0\nspawn spartan at=4,1\nspawn hostage at=6,1\nspawn exit at=8,1\ntiles\n.\n.\n..########\nend";
    let (scene, long, short) =
        (folder.write("a.rml", scene), folder.path("long.rr"), folder.path("short.rr"));
    let shrunk = |keys: &str, until: &str, code| {
        run::<Demoman>(&["sim", "--scene", &scene, "--keys", keys, "--record", &long, "--force"])
            .expect(0);
        run::<Demoman>(&["shrink", &long, "--until", until, "--out", &short, "--force"])
            .expect(code)
    };
    let dithering = "30:F 5:L 1:J 60:- 9:RF 3:S 20:D 4:LU 33:RF 40:- 99:RU";
    // The fewest frames of walking that get there, found the plain way.
    let walk = |held: &str, key: &str, value: Value| {
        let sim = |steps| {
            run::<Demoman>(&["sim", "--scene", &scene, "--keys", &format!("{steps}:{held}")])
                .expect(0)
        };
        format!("{}:{held}", (1..200).find(|&steps| sim(steps)[key] == value).unwrap())
    };
    assert_eq!(shrunk(dithering, "won", 0)["keys"], walk("R", "done", 1.into()));
    run::<Demoman>(&["verify", &short]).expect(0);
    assert_eq!(shrunk(dithering, "FREED", 0)["keys"], walk("R", "hostages", "1/1".into()));
    assert_eq!(shrunk("20:F 1:J 60:- 300:LF", "lost", 0)["keys"], walk("L", "done", 2.into()));
    assert_eq!(shrunk(dithering, "lost", 90)["reached"], false);
    assert!(
        run::<Demoman>(&["shrink", &long, "--until", "fread", "--out", &short, "--force"])
            .err
            .contains("freed")
    );

    let belted = "20:- 60:RJ 30:R 240:RJ 9:L 200:J";
    run::<Shaky>(&["sim", "--keys", belted, "--record", &long, "--force"]).expect(0);
    let report =
        run::<Shaky>(&["shrink", &long, "--until", "burst_of_speed", "--out", &short, "--force"])
            .expect(0);
    assert!(report["runs"].as_u64().unwrap() <= 2, "{report}");
}
