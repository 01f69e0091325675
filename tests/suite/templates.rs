//! `ressort new`. `./build.sh templates` runs those that build what it makes.

use std::process::Command;
use std::time::Instant;

use ressort_formats::frontend::argument::for_shell;
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::manual::{assert_transcript, examples};
use ressort_tests::program::{Folder, Ran, ressort, target};
use ressort_tests::repository;

const TEMPLATES: [&str; 2] = ["platformer", "topdown"];

fn new(folder: &Folder, name: &str, flags: &[&str]) -> Ran {
    ressort(&[&["new", &folder.path(name)], flags].concat())
}

#[test]
fn a_project_has_its_own_name_every_file_of_its_template_and_little_source() {
    let folder = Folder::default();
    for template in TEMPLATES {
        let name = format!("{template}/Moon Cave");
        let made =
            new(&folder, &name, &["--template", template, "--engine", "git@example.org:a/\"b.git"])
                .expect(0);
        let count = |line: String| folder.shell(&line).out.trim().parse::<u64>().unwrap();
        let own = repository("ressort-cli/templates").canonicalize().unwrap();
        assert_eq!(
            made["files"],
            count(format!(
                "cd {} && find common {template} -type f | wc -l",
                for_shell(own.to_str().unwrap())
            ))
        );
        assert!(count(format!("cat '{name}'/src/* | wc -l")) <= 250);
        assert_eq!(count(format!("grep -rIilE 'my.game|ENGINE\\(|BUTTONS ' '{name}' | wc -l")), 0);
        let manifest = folder.read(&format!("{name}/Cargo.toml"));
        assert!(
            manifest.contains("name = \"moon-cave\"")
                && manifest.contains(r#"git = "ssh://git@example.org/a/\u0022b.git""#)
        );
        assert!(folder.read(&format!("{name}/replays/win.rr")).contains(" game=moon-cave "));
        assert!(folder.read(&format!("{name}/src/screen.rs")).contains("\"Moon Cave\""));
    }
}

#[test]
fn a_folder_in_use_a_name_that_cannot_build_and_a_missing_engine_are_refused_with_nothing_written()
{
    let folder = Folder::default();
    folder.write("used/notes.txt", "mine");
    folder.write("file", "mine");
    for (name, flags, code, words) in [
        ("used", &[][..], 1, "already there"),
        ("used", &["--force"], 1, "already there"),
        ("file", &[], 1, "already there"),
        ("file/game", &[], 1, "cannot write"),
        ("3d", &[], 2, "cannot be called"),
        ("match", &[], 2, "cannot be called"),
        ("été", &[], 2, "cannot be called"),
        ("game", &["--engine", "nowhere"], 1, "engine is not here"),
    ] {
        let error = new(&folder, name, flags).error(code);
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(folder.shell("find . -mindepth 1 | sort").out, "./file\n./used\n./used/notes.txt\n");
    folder.write("cloned/.git/HEAD", "");
    new(&folder, "cloned", &[]).expect(0);
}

/// Runs a `line` in a project, with no display. They share their builds of the engine.
fn within(folder: &Folder, project: &str, line: &str) -> Ran {
    let target = for_shell(target().join("outside").to_str().unwrap()).to_string();
    folder.shell(&format!(
        "unset DISPLAY CARGO_INCREMENTAL; export CARGO_TARGET_DIR={target}; cd {project}; {line}"
    ))
}

#[test]
#[ignore = "builds another workspace"]
fn built_each_passes_its_tests_its_audit_and_the_linters_from_a_path_and_from_git() {
    let (folder, checkout) = (Folder::default(), repository("").canonicalize().unwrap());
    for (source, engine) in [
        ("path", checkout.display().to_string()),
        ("git", format!("file://{}", checkout.display())),
    ] {
        for template in TEMPLATES {
            let name = format!("{template}-by-{source}");
            new(&folder, &name, &["--template", template, "--engine", &engine]).expect(0);
            let lint = if source == "path" {
                "cargo fmt --check && cargo clippy --all-targets -- -D warnings"
            } else {
                "true"
            };
            let ran = within(
                &folder,
                &name,
                &format!("{lint} && cargo test && cargo run --release -- audit"),
            );
            assert_eq!(ran.code, 0, "{name}\n{}{}", ran.out, ran.err);
        }
    }
}

#[test]
#[ignore = "builds another workspace"]
fn built_the_tutorial_works_word_for_word() {
    let folder = Folder::default();
    for (heading, body) in examples("docs/tutorial.md") {
        match heading
            .split_once(' ')
            .map_or((&*heading, String::new()), |it| (it.0, format!("moon/{}", it.1)))
        {
            ("sh", _) => {}
            ("console", _) => assert_transcript(&body, |line| {
                within(&folder, if line.starts_with("ressort new") { "." } else { "moon" }, line)
            }),
            ("diff", file) => {
                drop(folder.write(&file, crate::outside::edited(folder.read(&file), &body)))
            }
            (_, file) => drop(folder.write(
                &file,
                std::fs::read_to_string(folder.path(&file)).unwrap_or_default() + &body,
            )),
        }
    }
}

#[test]
#[ignore = "builds another workspace, and needs Xvfb"]
fn built_an_edit_shows_in_the_running_game_and_the_hero_is_where_it_was() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    new(&folder, "live", &[]).expect(0);
    let mut rabbit = std::fs::read(repository("docs/sample/rabbit.aseprite")).unwrap();
    // Its scarf gets a colour that nothing else has.
    let scarf = rabbit.windows(3).position(|it| it == [226, 72, 72]).unwrap();
    rabbit[scarf..][..3].copy_from_slice(&[9, 8, 7]);
    folder.write("live/assets/sprites/rabbit.aseprite", &rabbit);
    assert_eq!(within(&folder, "live", "cargo build").code, 0);
    let shipped =
        within(&folder, "live", "cargo tree -e normal --no-default-features --features window").out;
    assert!(shipped.contains("ressort-sdl") && !shipped.contains("aseprite"));
    let mut run = Command::new(env!("CARGO"));
    run.args(["run", "-q", "--", "--watch"])
        .current_dir(folder.path("live"))
        .env("CARGO_TARGET_DIR", target().join("outside"));
    run.env("XDG_DATA_HOME", folder.path("data"))
        .env("SDL_AUDIODRIVER", "dummy")
        .env_remove("CARGO_INCREMENTAL");
    let (_game, _) = desktop.open(&mut run, "Live");
    let find = |[r, g, b]: [u8; 3]| {
        desktop.screen().iter().position(|it| (it.r, it.g, it.b) == (r, g, b)).map(|it| it % 1280)
    };
    let edit = |file: &str, from: &str, to: &str, color| {
        let (path, began) = (format!("live/{file}"), Instant::now());
        assert!(folder.read(&path).contains(from) && find(color).is_none());
        folder.write(&path, folder.read(&path).replace(from, to));
        wait_for("the edit to show", || find(color));
        println!("{file} took {:.2?}", began.elapsed());
    };
    let cap = [1, 2, 3];
    let start = wait_for("the hero", || find([64, 188, 188]));
    desktop.xdotool("keydown Right sleep 1.5 keyup Right sleep 1");
    edit("assets/sprites/hero.spr", "64,188,188", "1,2,3", cap);
    let place = find(cap).unwrap();
    edit(
        "assets/rooms/meadow.rml",
        "place ? sign",
        "entity at=3,3 hw=9 hh=9\nplace ? sign",
        [255, 196, 84],
    );
    edit("assets/rooms/meadow.rml", "hw=9 hh=9", "hw=9 hh=9 sprite=rabbit", [9, 8, 7]);
    rabbit[scarf..][..3].copy_from_slice(&[7, 8, 9]);
    let began = Instant::now();
    folder.write("live/assets/sprites/rabbit.aseprite", rabbit);
    wait_for("the save to show", || find([7, 8, 9]));
    println!("rabbit.aseprite took {:.2?}", began.elapsed());
    edit(
        "src/screen.rs",
        "self.0.draw(canvas, sim.world());",
        "self.0.draw(canvas, sim.world()); canvas.disc(Point::new(300, 30), 4, ressort_core::art::Color::new(4, 5, 6), 255);",
        [4, 5, 6],
    );
    assert!(
        place > start + 100 && find(cap).is_some_and(|it| it.abs_diff(place) < 60),
        "{start} {place} {:?}",
        find(cap)
    );
}
