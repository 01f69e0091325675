//! What is refused gets its line, its column and a fix.

use ressort_formats::{Failure, rml};

use super::canonical;

const REPLAY: &str = "replay game=toy rules=1 seed=5 scene=yard digest=5be1a90c44d2f871\n";
const GRID: &str = "{\"format\":\"grid\",\"width\":3,\"height\":1}\n";

#[track_caller]
pub(super) fn refuses(extension: &str, cases: &[(&str, &str, &str)]) {
    for &(text, start, fix) in cases {
        let error = canonical(extension, text).expect_err(start);
        assert!(
            error.to_string().starts_with(start) && error.fix.contains(fix),
            "wanted {start}: {fix}\n   got {error}"
        );
    }
}

#[test]
fn a_faulty_directive_is_refused() {
    refuses(
        "rml",
        &[
            ("", "the file is empty", "start it with `scene`"),
            ("spawn a at=1,1", "1:1: this is not a scene", "start it with `scene`"),
            ("\n rig scout 24x40", "2:2: this is a rig, not a scene", "give a scene"),
            (GRID, "1:1: this is a grid, not a scene", "give a scene"),
            (
                "scene version=3 new=thing",
                "1:15: this is a scene of version 3, and this build reads up to version 2",
                "newer",
            ),
            ("scene\nspwan a at=1,1", "2:1: unknown keyword `spwan`", "did you mean `spawn`?"),
            ("scene\nlayer colr=1,2,3", "2:7: unknown key `colr`", "did you mean `color`?"),
            ("scene seed=1 SEED=2", "1:14: `seed` is given twice", "keep one"),
            ("scene\nset a=1\nset a=2", "3:5: `a` is given twice", "keep one"),
            ("scene\nprefab a\nprefab a", "3:8: the prefab `a` is declared twice", "rename"),
            ("scene tile=3", "1:12: `tile` cannot be `3`", "from 4 to 256"),
            ("scene tile=32.5", "1:12: `tile` cannot be `32.5`", "a whole number"),
            (
                "scene seed=18446744073709551616",
                "1:12: `seed` cannot be",
                "from 0 to 18446744073709551615",
            ),
            ("scene gravity=1e3", "1:15: `gravity` cannot be `1e3`", "from 0 to 100000"),
            ("scene name=é gravity=9,81", "1:22: `gravity` takes one number", "as in 9.81"),
            ("scene\nentity at=2,5,3", "2:11: `at` takes two numbers", "with a point"),
            ("scene\nentity at=2", "2:11: `at` takes two numbers", "commas"),
            ("scene\nentity at=2,", "2:13: a value is missing", "remove the `,`"),
            ("scene\nspawn a", "2:1: `spawn` needs `at`", "at=COLUMN,ROW"),
            ("scene\nspawn at=1,1", "2:1: `spawn` needs a prefab", "spawn sentry at=9,2"),
            ("scene name=my level", "1:15: unexpected `level`", "double quotes"),
            ("scene name= tile=32", "1:7: `name` has no value", "name=…"),
            ("scene seed=1, tile=32", "1:15: a comma stands before this key", "spaces"),
            ("scene name=\"open", "1:12: this quote is never closed", "\""),
            ("scene name=\"C:\\temp\"", "1:15: unknown escape", "\\\\"),
            ("scene\nlayer color=0,256,0 h=1", "2:15: `color` cannot be `256`", "from 0 to 255"),
        ],
    );
}

#[test]
fn a_faulty_map_or_legend_is_refused() {
    refuses(
        "rml",
        &[
            ("scene\ntiles\n##\n", "2:1: `tiles` has no `end`", "add a line with `end`"),
            ("scene\ntiles\n  #X#\nend", "3:4: unknown tile `X`", "legend X"),
            ("scene\ntiles\n   #\n####\nend", "3:4: this short row is indented", "as `.`"),
            ("scene\ntiles\n#  #\nend", "3:2: a row of tiles has no spaces", "as `.`"),
            (
                "scene\ntiles\n#..;.#\nend",
                "3:4: a row of tiles has no spaces and no comments",
                "a line of its own",
            ),
            (
                "scene\nlegend a flags=sollid",
                "2:16: unknown flag `sollid`",
                "did you mean `solid`?",
            ),
            ("scene\nlegend ab", "2:8: a tile's symbol is one visible character", "another"),
            (
                "scene\nlegend a flags=ladder floor=0,9",
                "2:1: `floor`, `grip` and `slide` are for",
                "add solid or ledge",
            ),
            ("scene\nlegend a flow=9,0", "2:1: `flow` acts through `drag`", "add drag"),
        ],
    );
}

#[test]
fn a_faulty_sprite_is_refused() {
    refuses(
        "spr",
        &[
            ("rig scout 24x40", "1:1: this is a rig, not a sprite", "give a sprite"),
            ("sprite s 2x1", "1:1: a sprite needs a frame", "add `frame`"),
            ("sprite s 2x1\nframe\n.a\nend", "3:2: `a` has no colour", "color a"),
            ("sprite s 2x1\nframe\n.x\nend", "3:2: `x` is not a pixel", "a to v"),
            (
                "sprite s 2x1\nframe\n...\nend",
                "3:3: this row has 3 pixels, and the sprite is 2 wide",
                "shorten",
            ),
            (
                "sprite s 2x2\nframe\n..\nend",
                "4:1: this frame has 1 rows, and the sprite is 2 high",
                "add rows",
            ),
            ("sprite s 2x1\nframe\n..\n..\nend", "4:1: `end` is missing", "add `end`"),
            ("sprite s 2x1\nframe\n..", "2:1: `end` is missing", "add `end`"),
            ("sprite s 2x1\ncolor w 0,0,0", "2:7: a colour's name", "a to v"),
            (
                "sprite s 2x1\ncolor a 0,0,0\ncolor A 1,1,1",
                "3:7: the colour `a` is given twice",
                "keep one",
            ),
        ],
    );
}

#[test]
fn a_faulty_replay_or_grid_is_refused() {
    let replay = |rest: &str| format!("{REPLAY}{rest}\n");
    refuses(
        "rr",
        &[
            ("scene name=yard", "1:1: this is a scene, not a replay", "give a replay"),
            ("replay game=toy\n", "1:1: `replay` needs `rules`", "rules=1"),
            (&replay("60 8c1f02a 60:R"), "2:1: this is not a checkpoint", "8 hex digits"),
            (
                &replay("60 8c1f02aa 30:R 30-J"),
                "2:18: `30-J` is not a run of input",
                "COUNT:BUTTONS",
            ),
            (&replay("60 8c1f02aa 60:R~101,0"), "2:13: `60:R~101,0` is not a run", "-100 to 100"),
            (&replay("60 8c1f02aa 60:-/-/-/-/-/-/-/-/R"), "2:13: ", "up to eight"),
            (
                &replay("120 8c1f02aa 60:R"),
                "2:1: this checkpoint is at frame 120, but its runs add 60 steps to frame 0",
                "missing line",
            ),
            (
                &replay("end frames=60 checksum=7899bb1ad171ac0f"),
                "2:12: the checkpoints end at frame 0",
                "restore",
            ),
            (
                &replay("end frames=0 checksum=7899bb1ad171ac0f\n60 8c1f02aa 60:R"),
                "3:1: the replay goes on after its `end`",
                "remove",
            ),
            (
                &replay("attach scene\n| scene\n| spwan\n1 8c1f02aa 1:R"),
                "4:3: unknown keyword `spwan`",
                "spawn",
            ),
        ],
    );
    let grid = |rest: &str| format!("{GRID}{rest}");
    refuses(
        "jsonl",
        &[
            ("scene", "1:1: this is a scene, not a grid", "give a grid"),
            (
                r#"{"format":"grid","version":2,"depth":1}"#,
                "1:1: this is a grid of version 2, and this build reads up to version 1",
                "newer",
            ),
            (GRID, "1:1: the grid has 0 rows", "add the rest"),
            (&grid("[[2,0]]"), "2:1: this row has 2 cells, and `width` is 3", "add up"),
            (&grid("[[3,0.5]]"), "2:7: invalid type", "[count,value]"),
            (&grid("[[3,0]]\n[[3,0]]"), "3:1: the grid has more rows", "remove"),
        ],
    );
}

#[test]
fn each_limit_holds_at_its_edge_and_refuses_one_past_it() {
    let map = |width, height: usize| {
        format!("scene\ntiles\n{}\n{}end", ".".repeat(width), ".\n".repeat(height - 1))
    };
    let crowd = |count| format!("scene\n{}", "entity at=0,0\n".repeat(count));
    let film = |count| format!("sprite s 1x1\n{}", "frame\n.\nend\n".repeat(count));
    let day = |frames| format!("{REPLAY}{frames} 00000000 {frames}:R\n");
    for (extension, text) in [
        ("rml", map(4096, 2)),
        ("rml", map(2, 4096)),
        ("rml", crowd(65_535)),
        ("spr", film(1024)),
        ("rr", day(5_184_000)),
    ] {
        assert_eq!(canonical(extension, text).err(), None);
    }
    refuses(
        "rml",
        &[
            (&map(4097, 1), "3:1: the map is too large", "4096x4096"),
            (&map(1, 4097), "4099:1: the map is too large", "4096x4096"),
            (&crowd(65_536), "65537:1: a scene has at most 65535 entities", "remove"),
            (
                &format!("scene name={}", "n".repeat(70_000)),
                "1:1: this line is longer than 64 KiB",
                "shorten",
            ),
            (&" ".repeat((64 << 20) + 1), "the file is larger than 64 MiB", "split"),
        ],
    );
    let wall = format!("frame\n{}end\n", format!("{}\n", ".".repeat(2048)).repeat(2048));
    refuses(
        "spr",
        &[
            ("sprite s 2049x1", "1:10: `size` cannot be `2049x1`", "to 2048x2048"),
            (&film(1025), "3074:1: a sprite has at most", "split"),
            (
                &format!("sprite s 2048x2048\n{}frame", wall.repeat(15)),
                "30752:1: a sprite has at most",
                "split",
            ),
        ],
    );
    refuses(
        "rr",
        &[
            (&day(5_184_001), "2:1: a run lasts at most 24 hours", "5184000"),
            (
                &format!("{REPLAY}1 00000000 99999999999999999999:R\n"),
                "2:12: a run lasts at most 24 hours",
                "5184000",
            ),
        ],
    );
    refuses("jsonl", &[(&GRID.replace(":3", ":4097"), "1:1: the grid is 4097x1", "4096x4096")]);
}

#[test]
fn bytes_that_are_not_text_are_refused_where_they_stand_unless_that_is_in_a_comment() {
    let refusal = |bytes: &[u8]| canonical("rml", bytes).unwrap_err().to_string();
    assert!(refusal(b"scene\nset caf\xe9=1\n").starts_with("2:8: this is not UTF-8"));
    assert!(refusal(b"; \xe9\nscene name=\"\\\";\xe9\"").starts_with("2:16: this is not UTF-8"));
    let commented = ressort_formats::decode(b" # caf\xe9\nscene name=\"a\" ; \x93\xe9").unwrap();
    assert_eq!(ressort_formats::rml::parse(&commented).unwrap().name, "a");
    assert!(refusal(b"s\0c\0e\0n\0e\0").ends_with("save it as UTF-8"));
    assert!(refusal(b"\x89PNG\r\n").starts_with("1:1: this is not UTF-8"));
    assert!(refusal(b"scene\nlegend \xe9 solid").starts_with("2:8: this is not UTF-8"));
    assert!(canonical("rml", "scene name=\u{fffd}").is_ok());
    for text in [&b"[caf\xe9]"[..], b"caf\xe9 = 1", b"a = 1, caf\xe9"] {
        let text = ressort_formats::decode(text).unwrap();
        assert!(ressort_formats::ini::parse(&text).unwrap_err().problem.contains("not UTF-8"));
    }
    assert!(
        ressort_formats::ini::parse(&ressort_formats::decode(b"a = 1 ; caf\xe9").unwrap()).is_ok()
    );
}

#[test]
fn an_error_shows_at_most_120_characters_of_its_line_with_a_mark_under_the_place() {
    let text = format!("scene name={} tiel=3 seed={}", "ж".repeat(500), "1".repeat(500));
    let shown =
        Failure::from(rml::parse(&text).unwrap_err()).in_text("long.rml", &text).to_string();
    let lines: Vec<Vec<char>> = shown.lines().map(|line| line.chars().collect()).collect();
    assert!(shown.starts_with("long.rml:1:513: unknown key `tiel`"));
    assert_eq!(lines[1].len(), "  | ".len() + 120);
    assert_eq!(lines[1][lines[2].len() - 1..][..4], ['t', 'i', 'e', 'l']);
}
