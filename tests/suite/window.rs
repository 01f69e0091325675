//! The real program in a real window, driven by real keys.

use demoman::Demoman;
use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::view::{self, Canvas, DeviceEvent, Key, Pilot, Playable, Stage, View};
use ressort_formats::{rml, rr};
use ressort_tests::desktop::{Desktop, Running, wait_for};
use ressort_tests::program::{Folder, Ran, demoman, program};
use ressort_tests::repository;

struct Session {
    game: Running,
    window: String,
    folder: Folder,
    desktop: Desktop,
}

impl Session {
    /// Plays `first.rml` and records it. The scene's file is gone by the time that this returns.
    fn start(desktop: Desktop, flags: &[&str]) -> Self {
        let folder = Folder::default();
        let scene =
            folder.write("first.rml", std::fs::read(repository("tests/levels/first.rml")).unwrap());
        let mut play = demoman();
        play.args(["play", "--scene", &scene, "--record", &folder.path("run.rr")]).args(flags);
        let (game, window) = desktop.open(&mut play, "demoman");
        std::fs::remove_file(scene).unwrap();
        Self { game, window, folder, desktop }
    }

    /// The buttons of each run of input that is on disk so far.
    fn recorded(&self) -> Vec<String> {
        let replay = rr::parse(&self.folder.read("run.rr")).unwrap();
        let keys = rr::write_keys(replay.tape(), &Demoman::CONTROLS);
        keys.split(' ').filter_map(|run| Some(run.split_once(':')?.1.into())).collect()
    }

    /// Does something, and waits until the recording shows exactly `held` as the result.
    fn act(&self, xdotool: &str, held: &str) {
        self.desktop.xdotool(xdotool);
        wait_for(&format!("{held} after {xdotool}"), || {
            self.recorded().pop().filter(|last| last == held)
        });
    }

    fn quit(self) -> (Ran, Folder) {
        self.desktop.xdotool("key Escape");
        (self.game.finish(), self.folder)
    }
}

fn verify(folder: &Folder) -> Ran {
    demoman().args(["verify", &folder.path("run.rr")]).output().unwrap().into()
}

/// Whether the screen shows `canvas` at `corner`, enlarged by `scale`.
fn shows(screen: &[Color], canvas: &Canvas, corner: Point, scale: i32) -> bool {
    let end = canvas.size().corner();
    (0..end.y * scale).all(|y| {
        let on_screen = |x: i32| screen[((corner.y + y) * 1280 + corner.x + x) as usize];
        (0..end.x * scale)
            .all(|x| canvas.get(Point::new(x / scale, y / scale)) == Some(on_screen(x)))
    })
}

#[test]
#[ignore = "needs Xvfb"]
fn a_run_played_with_real_keys_verifies_with_no_display_and_no_scene_file() {
    let session = Session::start(Desktop::default(), &["--checkpoint-every", "6"]);
    session.act("keydown Right", "R");
    session.act("keydown space", "RJ");
    session.act("keyup space keydown j", "RF");
    session.act("keyup Right keyup j key Tab", "-");
    assert_eq!(
        session.recorded().iter().filter(|held| held.contains('S')).count(),
        1,
        "a tap counts once"
    );

    let (played, folder) = session.quit();
    let (played, verified) = (played.expect(0), verify(&folder).expect(0));
    assert_eq!(folder.names(), ["run.rr"]);
    assert_eq!(
        (&verified["checksum"], &verified["frames"]),
        (&played["checksum"], &played["frames"])
    );

    let replay = rr::parse(&folder.read("run.rr")).unwrap();
    let mut sim = replay.header.start::<Demoman>(&[]).unwrap();
    (0..replay.frames().0).for_each(|frame| _ = sim.step(replay.tape().at(Tick(frame)).unwrap()));
    assert!(
        sim.world().find("spartan").unwrap().centre().x > fx!(100),
        "the keys moved the player"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn killing_the_game_loses_at_most_the_second_that_it_was_in() {
    let session = Session::start(Desktop::default(), &[]);
    session.act("keydown Left", "L");
    // Each second is on disk as soon as it has been played, long before any buffer would be full.
    let seconds = || rr::parse(&session.folder.read("run.rr")).unwrap().checkpoints().len();
    let first = seconds();
    let next = wait_for("another second", || Some(seconds()).filter(|&count| count > first));
    assert!(next <= first + 2, "{first} seconds were on disk, and then {next}");

    drop(session.game);
    let report = verify(&session.folder).expect(90);
    assert!(report["complete"] == false && report.get("mismatched").is_none(), "{report}");
    assert!(report["frames"].as_u64().unwrap() >= next as u64 * 60);
}

#[test]
#[ignore = "needs Xvfb"]
fn wasd_goes_by_position_on_azerty_and_losing_focus_pauses_and_releases_a_key() {
    let desktop = Desktop::default();
    desktop.tool("setxkbmap", &["fr"]);
    let session = Session::start(desktop, &["--checkpoint-every", "6"]);
    session.act("keydown q", "L");
    session.act("keyup q keydown z", "U");
    session.desktop.xdotool("windowfocus 0");
    wait_for("the run to stand still", || {
        let before = session.folder.read("run.rr");
        session.desktop.xdotool("sleep 0.5");
        (session.folder.read("run.rr") == before).then_some(())
    });
    session.desktop.xdotool(&format!("keyup z windowfocus --sync {}", session.window));
    session.act("sleep 0.2 key p", "-");
    session.act("keydown d", "R");
    verify(&session.quit().1).expect(0);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_dvorak_the_card_of_keys_names_them_as_they_are_printed() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    desktop.tool("setxkbmap", &["us", "-variant", "dvorak"]);
    let scene = "scene\nspawn spartan at=2,1\ntiles\n.\n.\n#####\nend";
    let (path, recording) = (folder.write("small.rml", scene), folder.path("run.rr"));
    let flags =
        ["--scene", &path, "--record", &recording, "--checkpoint-every", "1", "--fullscreen"];
    let _game = desktop.open(demoman().args(flags), "demoman");
    // It is where a US keyboard has P.
    desktop.xdotool("key l");
    wait_for("the card", || {
        let stage =
            Stage::new(Sim::<Demoman>::new(&rml::parse(scene).unwrap(), Seed(0)).unwrap()).unwrap();
        let (mut own, mut card) =
            (view::Session::new(stage, Pilot::Person), Canvas::new(Demoman::CANVAS));
        for _ in 0..rr::parse(&folder.read("run.rr")).ok()?.frames().0 {
            own.step(own.until_due(), [], &mut ()).unwrap();
        }
        let keys = [
            Key::W,
            Key::A,
            Key::S,
            Key::D,
            Key::J,
            Key::K,
            Key::E,
            Key::P,
            Key::R,
            Key::M,
            Key::L,
        ];
        let labels =
            keys.into_iter().zip(",aoeht.lpmn".chars()).map(|it| DeviceEvent::Label(it.0, it.1));
        own.step(Default::default(), labels.chain([DeviceEvent::FocusLost]), &mut ()).unwrap();
        own.draw(&mut card);
        assert_eq!(card.name_keys("{P} pause, {R} restart, {WASD}"), "L pause, P restart, ,AOE");
        shows(
            &desktop.screen(),
            &card,
            Point::new(0, (desktop.screen().len() as i32 / 1280 - 720) / 2),
            2,
        )
        .then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn sound_comes_back_with_a_device_that_had_gone() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    // SDL takes a file that it cannot write for a device that has been pulled out.
    folder.shell("ln -s /dev/full out.raw");
    let mut play = demoman();
    play.arg("--bot")
        .env("SDL_AUDIODRIVER", "disk")
        .env("SDL_DISKAUDIOFILE", folder.path("out.raw"));
    let _game = desktop.open(&mut play, "demoman");
    desktop.xdotool("sleep 1");
    std::fs::remove_file(folder.path("out.raw")).unwrap();
    wait_for("sound", || {
        std::fs::read(folder.path("out.raw")).ok()?.into_iter().find(|&it| it != 0)
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_shows_exactly_the_screenshot_at_a_whole_scale_when_resized_and_in_fullscreen() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let scene = "scene\nspawn spartan at=2,1\ntiles\n.\n....#\n#####\nend";
    let (path, recording) = (folder.write("small.rml", scene), folder.path("run.rr"));
    let open = || {
        let flags =
            ["--scene", &path, "--record", &recording, "--force", "--checkpoint-every", "1"];
        desktop.open(demoman().args(flags), "demoman")
    };
    // A pause holds the picture still, and the recording says at which frame.
    let is_at = |x, y, scale| {
        let sim = Sim::<Demoman>::new(&rml::parse(scene).unwrap(), Seed(0)).unwrap();
        let mut stage = Stage::new(sim).unwrap();
        (0..rr::parse(&folder.read("run.rr")).unwrap().frames().0).for_each(|_| stage.step(&[]));
        let mut expected = stage.screenshot();
        stage.view().draw_paused(stage.sim(), &mut expected);
        shows(&desktop.screen(), &expected, Point::new(x, y), scale)
    };
    let wait_until_at = |x, y, scale| {
        wait_for(&format!("the picture at {x},{y} × {scale}"), || is_at(x, y, scale).then_some(()))
    };
    let pause = || {
        wait_for("a step", || rr::parse(&std::fs::read_to_string(&recording).ok()?).ok());
        desktop.xdotool("key p");
    };
    let (game, window) = open();
    pause();
    wait_until_at(0, 0, 2);
    desktop.xdotool(&format!("windowsize {window} 1000 700 windowmove {window} 0 0"));
    wait_until_at(180, 170, 1);
    drop(game);

    // Only a window manager can grant the full screen. It loses keys while it starts, so it goes first.
    let ready = folder.path("ready");
    let _manager = desktop.start(
        std::process::Command::new("openbox").args(["--startup", &format!("touch '{ready}'")]),
    );
    wait_for("the window manager", || std::fs::metadata(&ready).ok());
    wait_for("an empty screen", || {
        desktop.screen().iter().all(|&color| color == Color::BLACK).then_some(())
    });
    let (game, window) = open();
    desktop.xdotool(&format!("windowsize --sync {window} 1000 600 windowactivate --sync {window}"));
    pause();
    assert!(!is_at(0, 0, 2));
    desktop.xdotool("key F11");
    wait_until_at(0, 0, 2);
    desktop.xdotool("key Escape");
    game.finish().expect(0);
}

#[test]
#[ignore = "needs Xvfb"]
fn nothing_is_recorded_on_the_title_screen_and_enter_starts_the_stage() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let open = || desktop.open(demoman().args(["--record", &folder.path("run.rr")]), "demoman").0;
    let game = open();
    desktop.xdotool("key space key Escape");
    assert_eq!((game.finish().code, folder.names().len()), (0, 0));

    let game = open();
    desktop.xdotool("key Return");
    wait_for("a recording", || folder.names().pop());
    desktop.xdotool("key space");
    wait_for("the jump", || folder.read("run.rr").contains(":J").then_some(()));
    desktop.xdotool("key Escape");
    assert_eq!(game.finish().expect(0)["checksum"], verify(&folder).expect(0)["checksum"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn dusty_hooks_up_lifts_and_tilts_on_real_keys() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let scene = folder.write(
        "job.rml",
        "scene tile=10\nspawn helo at=0,0\nspawn crate at=6,0\nspawn village at=90,0",
    );
    let flags = ["--scene", &scene, "--record", &folder.path("run.rr"), "--checkpoint-every", "6"];
    let (game, _) = desktop.open(program("dusty").args(flags), "dusty");
    for (keys, held, lines) in [
        ("key Return keydown space", ":U\n", 30),
        ("keydown d", ":RU\n", 10),
        ("keyup d keyup space keydown ctrl", ":D\n", 1),
    ] {
        desktop.xdotool(keys);
        wait_for(keys, || (folder.read("run.rr").matches(held).count() >= lines).then_some(()));
    }
    desktop.xdotool("keyup ctrl key Escape");
    assert_eq!(game.finish().expect(0)["hooked"], 1);
    let replay = rr::parse(&folder.read("run.rr")).unwrap();
    let mut sim = replay.header.start::<dusty::Dusty>(&[]).unwrap();
    (0..replay.frames().0).for_each(|frame| _ = sim.step(replay.tape().at(Tick(frame)).unwrap()));
    assert!(sim.game().height() > fx!(100) && sim.game().helo().velocity.x > fx!(30));
}

#[test]
#[ignore = "needs Xvfb"]
fn depot_pushes_undoes_and_wins_on_real_keys() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let flags = ["--scene", "1", "--record", &folder.path("run.rr"), "--checkpoint-every", "6"];
    let (game, _) = desktop.open(program("depot").args(flags), "depot");
    for (key, letter) in [("Up", ":U"), ("z", ":Z"), ("d", ":R"), ("r", ":X")] {
        desktop.xdotool(&format!("key {key}"));
        wait_for(key, || folder.read("run.rr").contains(letter).then_some(()));
    }
    desktop.xdotool("key h keydown Right");
    wait_for("the win", || folder.read("run.rr").contains("\nend").then_some(()));
    desktop.xdotool("keyup Right key Escape");
    let end = game.finish().expect(0);
    assert!(end["done"] == 1 && end["moves"] == 2, "{end}");
}

#[test]
#[ignore = "needs Xvfb"]
fn soldier_switches_to_the_live_skeleton_and_fires_where_the_real_mouse_clicks() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let range = folder.write("range.rml", "scene\nspawn soldier at=2,1\nspawn target at=12,0\ntiles\n.\n............=\n####################\nend");
    let (game, _) = desktop.open(
        program("soldier").args([
            "--scene",
            &range,
            "--record",
            &folder.path("run.rr"),
            "--checkpoint-every",
            "6",
        ]),
        "soldier",
    );
    let wait_until_recorded =
        |what: &str| wait_for(what, || folder.read("run.rr").contains(what).then_some(()));
    // The map's bottom left is the canvas's, and the window is twice the canvas.
    desktop.xdotool("key Tab mousemove 800 564");
    wait_until_recorded("@400,18");
    desktop.xdotool("click 1");
    wait_until_recorded(":F@400,18");
    desktop.xdotool("key Escape");
    let played = game.finish().expect(0);
    assert_eq!((&played["mode"], &played["hits"]), (&"live".into(), &1.into()));
    Ran::from(program("soldier").args(["verify", &folder.path("run.rr")]).output().unwrap())
        .expect(0);
}

#[test]
#[ignore = "needs Xvfb"]
fn each_judgement_made_with_real_keys_is_on_disk_at_once() {
    let (desktop, folder) = (Desktop::default(), crate::taste::studio());
    let (mut taste, file) = (program("ressort-taste"), folder.path("a.pref"));
    taste.args([&folder.path("a.spr"), "--out", &file]);
    let (running, _) = desktop.open(&mut taste, "ressort-taste");
    for (keys, count, ending) in [
        ("key space key Left", 1, "pick=left seed"),
        ("key 3 key 1 key 2 key 2 key Right", 2, "pick=right tags=legs,bouncy seed"),
        ("key s", 3, "pick=none seed"),
    ] {
        desktop.xdotool(keys);
        let line = wait_for(keys, || {
            Some(std::fs::read_to_string(&file).ok()?.lines().nth(count)?.to_owned())
        });
        assert!(line.starts_with(&format!("pair by=person {ending}")), "{line}");
    }
    desktop.xdotool("key Escape");
    let first = running.finish().lines().remove(0);
    assert_eq!([&first["judgements"], &first["skipped"], &first["auto"]], [2, 1, 0]);
}

#[test]
#[ignore = "needs Xvfb"]
fn real_keys_step_through_the_gallery_by_one_and_by_ten() {
    let desktop = Desktop::default();
    let (running, _) = desktop.open(&mut program("ressort-gallery"), "ressort-gallery");
    let caption = || desktop.screen()[..1280 * 60].to_vec();
    let first = caption();
    desktop.xdotool("key w key w key d key Right key Up key s key a key d key d");
    wait_for("another caption", || (caption() != first).then_some(()));
    desktop.xdotool("key Escape");
    assert_eq!(running.finish().expect(0)["seed"], 24);
}

/// Fires `soldier` twice in a window, with `between` pressed between the shots, and gives what SDL
/// sent to the speaker, how the program ended, and its recording.
fn overhear(flags: &[&str], between: &str) -> (Vec<i16>, Ran, Folder) {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let scene = folder.write("bare.rml", "scene\nspawn soldier at=1,0\ntiles\n....\n####\nend\n");
    let mut soldier = program("soldier");
    soldier.args([
        "--scene",
        &scene,
        "--record",
        &folder.path("run.rr"),
        "--checkpoint-every",
        "6",
    ]);
    soldier
        .args(flags)
        .env("SDL_AUDIODRIVER", "disk")
        .env("SDL_DISKAUDIOFILE", folder.path("out.raw"));
    let (game, _) = desktop.open(&mut soldier, "soldier");
    let sent = || std::fs::read(folder.path("out.raw")).unwrap();
    for (keys, shots) in [("key j", 1), (between, 1), ("key j", 2)] {
        desktop.xdotool(keys);
        wait_for("a shot", || (folder.read("run.rr").matches(":F").count() >= shots).then_some(()));
        let so_far = sent().len();
        wait_for("more sound", || (sent().len() > so_far + 3 * 44_100).then_some(()));
    }
    desktop.xdotool("key Escape");
    let ran = game.finish();
    let left =
        sent().chunks_exact(4).map(|frame| i16::from_ne_bytes([frame[0], frame[1]])).collect();
    (left, ran, folder)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_shot_reaches_the_speaker_unless_it_is_muted_and_the_run_is_the_same_in_silence() {
    use ressort_core::audio::{Clip, SampleRate, distance};
    let shot = crate::sound::shipped("soldier", "shot");
    for (flags, between, audible) in [
        (&[][..], "key k", 2),
        (&[], "key m", 1),
        (&["--mute"], "key m", 1),
        (&["--mute"], "key k", 0),
    ] {
        let (heard, played, folder) = overhear(flags, between);
        let is_onset = |&at: &usize| {
            heard[at] != 0 && heard[at.saturating_sub(4000)..at].iter().rev().all(|&it| it == 0)
        };
        let onsets: Vec<usize> = (0..heard.len()).filter(is_onset).collect();
        assert_eq!(onsets.len(), audible, "{flags:?} {between}");
        for onset in onsets {
            let heard =
                Clip::mono(SampleRate::ENGINE, heard[onset..][..shot.frame_count()].to_vec());
            assert!(distance(&heard, &shot).0 < 4.into(), "{:?}", distance(&heard, &shot));
        }
        let verified =
            ressort_tests::program::run::<soldier::Soldier>(&["verify", &folder.path("run.rr")]);
        assert_eq!(verified.expect(0)["checksum"], played.expect(0)["checksum"]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_audio_device_the_game_runs_and_says_so_once() {
    let desktop = Desktop::default();
    let (game, _) = desktop.open(program("soldier").env("SDL_AUDIODRIVER", "none"), "soldier");
    desktop.xdotool("key j key m key r key j key Escape");
    let ran = game.finish();
    assert_eq!((ran.code, ran.err.matches("no audio device").count()), (0, 1), "{ran:?}");
}
