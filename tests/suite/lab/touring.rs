//! `audit` in a world of many rooms: whole, in shards, and after an edit.

use ressort_tests::keep::Keep;
use ressort_tests::program::{Folder, Ran, run};
use ressort_tests::repository;
use serde_json::{Value, json};

/// The key opens the door, and the boots get over the wall. Nothing leads to the oubliette, which only they get out of.
const CASTLE: [(&str, &str); 7] = [
    (
        "porch",
        "edge right to=hall\nspawn hero at=3,5\nspawn key at=5,5|#.......|#.......|#.......|###.....|#.......|#.......|########|########",
    ),
    (
        "hall",
        "edge left to=porch\nedge right to=armoury\nedge bottom to=oubliette\nspawn door at=6,5|......#.|......#.|......#.|......#.|........|........|########|########",
    ),
    ("oubliette", "edge top to=hall|#......#|#==....#|#......#|#......#|#......#|########"),
    (
        "armoury",
        "edge left to=hall\nedge right to=wall\nspawn boots at=4,3|........|........|........|........|...===..|........|########|########",
    ),
    (
        "wall",
        "edge left to=armoury\nedge right to=yard|........|........|....#...|....#...|....#...|....#...|########|########",
    ),
    (
        "yard",
        "edge left to=wall\nedge right to=tower|........|........|........|........|........|........|########|########",
    ),
    (
        "tower",
        "edge left to=yard\nspawn exit at=5,5|.......#|.......#|.......#|.......#|.......#|.......#|########|########",
    ),
];

/// An edit: in this room, one text gives way to another.
type Edit = (&'static str, &'static str, &'static str);

const TRAPDOOR: Edit = ("hall", "########|########", "##.#####|##.#####");
const LOW_WALL: Edit = ("wall", "....#...|....#...|....#...|", "........|........|....#...|");
const CLOSET: Edit = ("porch", "spawn key", "spawn door at=2,5\nspawn key");
const WELL: Edit =
    ("yard", "########|########", "###.####|###.####|###.####|###.####|###.####|###.####|########");

fn build(folder: &Folder, edits: &[Edit]) {
    for (name, text) in CASTLE {
        let text = edits
            .iter()
            .filter(|it| it.0 == name)
            .fold(text.to_owned(), |text, it| text.replace(it.1, it.2));
        let (lines, map) = text.split_once('|').unwrap();
        folder.write(
            &format!("{name}.rml"),
            format!("scene name={name} tile=16\n{lines}\ntiles\n{}\nend", map.replace('|', "\n")),
        );
    }
}

/// Each word of `flags` that names a file is one in the `folder`.
fn audit(folder: &Folder, flags: &str) -> Ran {
    let words =
        format!("audit --scene porch.rml --out-dir found.d --force --requires boots {flags}");
    let words = Vec::from_iter(
        words
            .split_whitespace()
            .map(|it| if it.contains('.') { folder.path(it) } else { it.into() }),
    );
    run::<Keep>(&Vec::from_iter(words.iter().map(String::as_str)))
}

/// The kind and the room of each finding, each of which verifies; and the last line.
fn verdict(ran: &Ran) -> (Vec<String>, Value) {
    let mut lines = ran.lines();
    let last = lines.pop().unwrap();
    assert_eq!(
        (&last["winnable"], ran.code),
        (&json!("yes"), if lines.is_empty() { 0 } else { 90 })
    );
    let name = |it: &Value| {
        let played = run::<Keep>(&["verify", it["file"].as_str().unwrap()]).expect(0);
        assert_eq!(played["frames"], it["frames"]);
        format!("{} {}", it["finding"].as_str().unwrap(), it["room"].as_str().unwrap())
    };
    (lines.iter().map(name).collect(), last)
}

#[test]
fn shards_merge_into_one_verdict_and_an_edit_keeps_the_other_rooms_but_finds_a_trap_in_one() {
    let folder = Folder::default();
    let audit = |flags: &str| audit(&folder, &format!("--steps 3000000 --tolerance 1 {flags}"));
    build(&folder, &[]);
    audit("--notes all.audit --plan").expect(0);
    for shard in 1..=2 {
        audit(&format!("--notes all.audit --shard {shard}/2 --shard-out {shard}.audit")).expect(0);
    }
    let (found, part) = verdict(&audit("--merge 2.audit"));
    assert!(
        found.is_empty()
            && part["covered"]["shards"] == json!([2])
            && part["unsettled"].to_string().contains("only 1 of the 2 shards"),
        "{part}"
    );
    let (found, whole) = verdict(&audit("--merge 2.audit 1.audit 2.audit --notes all.audit"));
    let visits = |last: &Value, key: &str| last["covered"][key].as_u64().unwrap();
    assert!(
        found.is_empty()
            && whole["covered"]["shards"] == json!([1, 2])
            && visits(&whole, "visits") > visits(&part, "visits"),
        "{whole}"
    );
    assert_eq!(whole["unreached"], json!(["room oubliette"]));

    build(&folder, &[TRAPDOOR]);
    assert!(audit("--merge 1.audit").error(1).contains("another level"));
    let (found, edited) = verdict(&audit("--notes all.audit"));
    assert!(
        found == ["dead_end oubliette"] && 2 * visits(&edited, "kept") > visits(&whole, "visits"),
        "{found:?} {edited}"
    );
}

#[test]
fn a_small_level_is_split_by_seed_and_what_is_not_its_shard_is_refused_and_kept() {
    let (folder, scene) = (Folder::default(), repository("tests/levels/audit/keep/pantry.rml"));
    let audit = |flags: &str| {
        let words = format!("audit --steps 2000000 --tolerance 1 --out-dir found.d {flags}");
        let words = Vec::from_iter(
            words.split(' ').map(|it| if it.contains('.') { folder.path(it) } else { it.into() }),
        );
        run::<Keep>(&Vec::from_iter(
            words.iter().map(String::as_str).chain(["--scene", scene.to_str().unwrap()]),
        ))
    };
    for (shard, name) in [("1/2", 1), ("2/2", 2), ("1/3", 3)] {
        assert_eq!(audit(&format!("--shard {shard} --shard-out {name}.audit")).lines().len(), 1);
    }
    assert_eq!(verdict(&audit("--merge 1.audit 2.audit")).0, ["dead_end pantry"]);

    let shard = std::fs::read(folder.path("1.audit")).unwrap();
    folder.write("cut.audit", &shard[..shard.len() - 9]);
    folder.write("old.audit", std::fs::read(repository("tests/compat/2/demoman.audit")).unwrap());
    folder.write("mine.txt", "my own");
    for (flags, code, words) in [
        ("--merge 1.audit 3.audit", 1, "one of 3"),
        ("--merge 1.audit --search-seed 4", 1, "other checks"),
        ("--merge old.audit", 1, "another build"),
        ("--merge cut.audit", 1, "damaged"),
        ("--notes cut.audit", 1, "damaged"),
        ("--notes mine.txt", 1, "already there"),
        ("--shard 1/2 --shard-out mine.txt", 1, "already there"),
        ("--shard 3/2 --shard-out 4.audit", 2, "3/8"),
    ] {
        assert!(audit(flags).error(code).contains(words), "{flags}");
    }
    assert_eq!(folder.read("mine.txt"), "my own");
    assert_eq!(verdict(&audit("--notes old.audit")).0, ["dead_end pantry"]);
}

#[test]
#[ignore = "takes minutes"]
fn at_length_each_fault_of_a_wide_world_is_found_afresh_in_shards_and_from_notes() {
    let folder = Folder::default();
    build(&folder, &[]);
    let (found, clean) = verdict(&audit(&folder, "--notes clean.audit"));
    assert!(found.is_empty() && clean["unsettled"] == json!([]), "{clean}");
    for (edit, expected) in [
        (TRAPDOOR, "dead_end oubliette"),
        (LOW_WALL, "sequence_break tower"),
        (CLOSET, "dead_end hall"),
        (WELL, "dead_end yard"),
    ] {
        build(&folder, &[edit]);
        std::fs::copy(folder.path("clean.audit"), folder.path("edited.audit")).unwrap();
        (1..=2).for_each(|it| {
            _ = audit(&folder, &format!("--shard {it}/2 --shard-out {it}.audit")).expect(0)
        });
        for flags in ["", "--notes edited.audit", "--merge 1.audit 2.audit"] {
            assert_eq!(verdict(&audit(&folder, flags)).0, [expected], "{edit:?} {flags}");
        }
    }
}
