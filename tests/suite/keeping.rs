//! No command loses somebody's work, or its own.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Stdio;

use ressort_formats::{mot, rr};
use ressort_tests::desktop::{Running, wait_for};
use ressort_tests::program::{Folder, program};
use ressort_tests::repository;

/// A folder with a figure, a sound and a short replay.
fn workshop() -> Folder {
    let folder = Folder::default();
    for name in ["gunman.spr", "gunman.rig", "shot.sfx", "auto.pref", "jump.mot"] {
        fs::copy(repository("tests/compat/1").join(name), folder.path(name)).unwrap();
    }
    folder.shell("demoman sim --frames 30 --record run.rr").expect(0);
    folder
}

/// A command for each kind of output. With `#` as 2 and as 3, it writes different bytes.
const WRITERS: [(&str, &str); 14] = [
    ("a.png", "ressort sprite anim gunman.spr --frames # --out-png"),
    ("a.gif", "ressort sprite anim gunman.spr --frames # --out-gif"),
    ("a.spr", "ressort sprite anim gunman.spr --frames # --out-spr"),
    ("a.json", "ressort sprite anim gunman.spr --frames # --out-json"),
    ("a.anm", "ressort sprite anim gunman.spr --frames # --out-anm"),
    ("a.rs", "ressort sprite anim gunman.spr --frames # --out-src"),
    ("b.ini", "ressort sprite anim gunman.spr --frames # --out-ini"),
    ("a.mot", "ressort motion retime jump.mot --by # --out"),
    ("c.png", "demoman shot --at #0"),
    ("b.gif", "demoman film run.rr --to # --every 3 --out"),
    ("a.wav", "demoman audio run.rr --to # --out"),
    ("a.trace", "demoman trace run.rr --to # --out"),
    ("d.png", "ressort-gallery --count # --sheet"),
    ("b.mot", "ressort-evolve walk gunman.spr --gens 1 --pop 2 --frames #0 --out"),
];

#[test]
fn a_command_replaces_what_it_wrote_and_keeps_that_once_any_byte_has_changed() {
    let folder = workshop();
    for (name, command) in WRITERS {
        let write = |variant: &str, more: &str| {
            folder.shell(&format!("{} {name} {more}", command.replace('#', variant)))
        };
        let bytes = || fs::read(folder.path(name)).unwrap();
        write("2", "").facts(0);
        let first = bytes();
        write("3", "").facts(0);
        let second = bytes();
        assert_ne!(first, second, "{name}");

        let mut flipped = second.clone();
        flipped[second.len() / 2] ^= 1;
        for edited in [flipped, [&second[..], b"\n"].concat(), b"my own".to_vec()] {
            folder.write(name, &edited);
            assert!(write("2", "").error(1).contains("--force"), "{name}");
            assert_eq!(bytes(), edited, "{name}");
        }
        write("2", "--force").facts(0);
        assert_eq!(bytes(), first, "{name}");
        if let Ok(text) = String::from_utf8(first) {
            folder.write(name, text.replace('\n', "\r\n"));
            write("3", "").facts(0);
        }
    }
}

#[test]
fn a_sealed_file_still_opens_in_its_formats_own_reader() {
    let folder = workshop();
    for (name, command) in WRITERS {
        let wrote = folder.shell(&format!("{} {name}", command.replace('#', "2"))).lines();
        let length = fs::metadata(folder.path(name)).unwrap().len();
        assert!(
            name == "c.png" || wrote.iter().any(|it| it["wrote"] == name && it["bytes"] == length)
        );
    }
    let open = |name| std::io::BufReader::new(fs::File::open(folder.path(name)).unwrap());
    let mut picture = png::Decoder::new(open("a.png")).read_info().unwrap();
    picture.finish().unwrap();
    assert!(picture.info().uncompressed_latin1_text[0].text.starts_with("written by ressort"));
    assert_eq!(gif::Decoder::new(open("a.gif")).unwrap().into_iter().flatten().count(), 2);
    let wav = fs::read(folder.path("a.wav")).unwrap();
    assert_eq!(wav[4..8], (wav.len() as u32 - 8).to_le_bytes());
    assert_eq!(ressort_formats::wav::decode(&wav).unwrap().frame_count(), 2 * 735);
    folder.shell("ressort-evolve fit auto.pref --out taste.json").facts(0);
    for line in [
        "ressort sprite import a.png --json",
        "ressort sprite import b.ini",
        "ressort sprite show a.spr",
        "ressort sprite verify a.anm",
        "ressort motion show a.mot",
        "demoman diff a.trace a.trace",
        "ressort-evolve walk gunman.spr --gens 1 --pop 2 --taste taste.json",
    ] {
        folder.shell(line).facts(0);
    }
}

#[test]
fn a_recording_is_replaced_only_by_the_same_bytes_or_by_force() {
    let folder = Folder::default();
    fs::copy(repository("tests/levels/first.rml"), folder.path("first.rml")).unwrap();
    folder.shell("demoman sim --scene first.rml --keys 200:RF --record long.rr").expect(0);
    for command in [
        "sim --scene first.rml --frames # --record",
        "solve --scene first.rml --search-seed # --out",
        "shrink long.rr --until fired --steps #000 --out",
        "rebase long.rr --scene first.rml --search-seed # --out",
    ] {
        let write = |more: &str| {
            folder.shell(&format!("demoman {} a.rr {more}", command.replace('#', "5")))
        };
        folder.shell("demoman sim --scene first.rml --frames 1 --record a.rr --force").expect(0);
        let kept = folder.read("a.rr");
        assert!(write("").error(1).contains("--force"), "{command}");
        assert_eq!(folder.read("a.rr"), kept);
        write("--force").expect(0);
        assert_ne!(folder.read("a.rr"), kept);
        write("").expect(0);
    }
}

#[test]
fn a_link_stays_a_link_a_read_only_file_stays_as_it_is_and_a_pipe_is_written_to() {
    for (extension, command) in [
        ("png", "ressort sprite export gunman.spr"),
        ("wav", "demoman audio run.rr --out"),
        ("rr", "demoman sim --frames 9 --record"),
    ] {
        let folder = workshop();
        let path = |stem: &str| folder.path(&format!("{stem}.{extension}"));
        let write = |stem: &str| folder.shell(&format!("{command} {stem}.{extension} --force"));
        symlink(format!("far/real.{extension}"), path("middle")).unwrap();
        symlink(path("middle"), path("link")).unwrap();
        for _ in 0..2 {
            write("link").facts(0);
            assert!(["link", "middle"].iter().all(|it| fs::read_link(path(it)).is_ok()));
        }
        let written = fs::read(path("far/real")).unwrap();
        let mode = |path| fs::metadata(path).unwrap().permissions().mode();
        assert_eq!(mode(path("far/real")), mode(folder.write("plain", "")));

        fs::write(path("kept"), "mine").unwrap();
        fs::set_permissions(path("kept"), fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write("kept").error(1).contains("read-only"));
        assert_eq!(fs::read(path("kept")).unwrap(), b"mine");

        let pipe = format!("pipe.{extension}");
        folder
            .shell(&format!("mkfifo {pipe}; cat {pipe} >got & {command} {pipe} && wait"))
            .facts(0);
        assert!(fs::metadata(path("pipe")).unwrap().file_type().is_fifo());
        // It lacks only the seal.
        let got = fs::read(folder.path("got")).unwrap();
        assert!(
            got.len() + 64 > written.len() && got[8..got.len() - 12] == written[8..got.len() - 12]
        );
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_work_that_would_take_hours() {
    let folder = workshop();
    fs::create_dir(folder.path("folder")).unwrap();
    folder.write(
        "stuck.rml",
        "scene\nspawn spartan at=1,1\nspawn exit at=5,1\ntiles\n#######\n...#...\n#######\nend",
    );
    let endless = "--scene stuck.rml --steps 99999999999";
    for bad in ["folder", "run.rr/below", "missing/"] {
        for command in [
            format!("demoman solve {endless} --out"),
            format!("demoman solve {endless} --map"),
            "demoman shot --input idle --at 5000000".into(),
            "ressort-evolve walk gunman.spr --gens 1000000 --out".into(),
            "ressort-taste gunman.spr --auto --pairs 60000 --out".into(),
        ] {
            let error = folder.shell(&format!("timeout 60 {command} {bad}")).error(1);
            assert!(error.contains("cannot write it"), "{command} {bad}: {error}");
        }
    }
    for command in [
        format!("demoman hunt {endless} --out-dir run.rr"),
        "ressort-evolve walk gunman.spr --gens 1000000 --out-dir run.rr".into(),
    ] {
        assert!(
            folder.shell(&format!("timeout 60 {command}")).error(1).contains("cannot write it")
        );
    }
}

#[test]
fn a_search_that_is_killed_has_saved_what_it_had_found() {
    let folder = workshop();
    let killed_after = |name: &str, line: &str, file: &str| {
        let mut command = program(name);
        command.args(line.split(' ')).current_dir(folder.path("")).stdout(Stdio::null());
        let search = Running::from(command.spawn().unwrap());
        wait_for(file, || fs::metadata(folder.path(file)).ok());
        drop(search);
        folder.read(file)
    };
    for (flag, file) in [("--out best.mot", "best.mot"), ("--out-dir runs", "runs/walk-1.mot")] {
        let line = format!("walk gunman.spr --pop 4 --gens 1000000 {flag}");
        mot::parse(&killed_after("ressort-evolve", &line, file)).unwrap();
    }
    folder.shell("demoman sim --frames 9000 --record won.rr").expect(0);
    let line = "shrink won.rr --until won --steps 99999999999 --out short.rr";
    let short = rr::parse(&killed_after("demoman", line, "short.rr")).unwrap();
    assert_ne!(short, rr::parse(&folder.read("won.rr")).unwrap());
    assert_eq!(folder.shell("demoman shot a.png --replay short.rr").expect(0)["done"], 1);
}
