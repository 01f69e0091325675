//! A session that its caller steps, and saves while playing.

use std::time::Duration;

use ressort_core::prelude::*;
use ressort_core::replay::verify;
use ressort_core::view::{DeviceEvent, Exit, Key, Pilot, Recordings, Session, Spectator, Stage};
use ressort_formats::rml;
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::halls::{Halls, hall};
use ressort_tests::program::{Folder, program};

fn session(scene: &Scene, pilot: Pilot<'static>) -> Session<'static, Halls> {
    Session::new(Stage::new(Sim::new(scene, Seed(0)).unwrap()).unwrap(), pilot)
}

/// Taps `key`, and lets a tenth of a second pass. It returns the frame then.
fn tap(session: &mut Session<'_, Halls>, key: Key, spectator: &mut dyn Spectator<Halls>) -> u32 {
    let events = [true, false].map(|is_down| DeviceEvent::Key(key, is_down));
    assert_eq!(session.step(Duration::from_millis(100), events, spectator), Ok(None));
    session.stage().sim().frame().0
}

#[test]
fn a_caller_steps_the_title_the_pause_a_quick_save_and_a_restart_and_gets_a_replay_of_each_run() {
    let (mut session, mut recordings) =
        (session(&hall(0), Pilot::AfterTitle), Recordings::new(Vec::new()));
    tap(&mut session, Key::F9, &mut recordings);
    assert!(session.is_on_title() && recordings.current().is_none());
    let keys =
        [Key::Enter, Key::Right, Key::P, Key::F5, Key::P, Key::Left, Key::F9, Key::F9, Key::R];
    assert_eq!(
        keys.map(|key| tap(&mut session, key, &mut recordings)),
        [6, 12, 12, 12, 18, 24, 18, 18, 6]
    );
    assert_eq!(
        session.step(Duration::ZERO, [DeviceEvent::Quit], &mut recordings),
        Ok(Some(Exit::Quit))
    );
    session.end(&mut recordings);
    let runs = recordings.finished.iter().map(|replay| {
        assert!(verify::<Halls>(replay, &[]).unwrap().verified());
        (replay.frames().0, replay.header.save.is_some())
    });
    assert_eq!(Vec::from_iter(runs), [(24, false), (6, true), (6, true), (6, false)]);
}

#[test]
fn a_save_point_saves_the_step_that_asked() {
    struct Saves(Vec<Tick>);
    impl Spectator<Halls> for Saves {
        fn save(&mut self, sim: &Sim<Halls>) -> bool {
            self.0.push(sim.frame());
            true
        }
    }
    let scene =
        rml::parse("scene\nspawn hero at=0,0\ndoor bench at=0,0\ntiles\n.\n#\nend").unwrap();
    let (mut session, mut saves) = (session(&scene, Pilot::Person), Saves(Vec::new()));
    assert_eq!(
        [Key::A, Key::Up, Key::A, Key::F9].map(|key| tap(&mut session, key, &mut saves)),
        [6, 12, 18, 13]
    );
    assert_eq!(saves.0, [Tick(7)]);
}

#[test]
fn quitting_saves_unless_the_run_has_restarted_since_the_last_save() {
    use crate::play_loop::{Script, tap};
    let opener: ressort_cli::Opener = |_, show| {
        show(&mut Script::new(60, [tap(Key::F5, 200, 9), tap(Key::R, 300, 9)].concat(), 510));
        Ok(())
    };
    let plain: ressort_cli::Opener = |_, show| {
        show(&mut Script::new(60, tap(Key::F5, 200, 9), 510));
        Ok(())
    };
    for (opener, frame) in [(opener, 11), (plain, 30)] {
        let (folder, app) = (
            Folder::default(),
            ressort_cli::App::<ressort_tests::toy::Toy>::new("1").window(opener),
        );
        ressort_tests::program::run_app(&app, &["play", "--save", &folder.path("a.save")])
            .expect(0);
        assert!(folder.read("a.save").contains(&format!("\nworld.frame = {frame}\n")));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn under_xvfb_f5_saves_to_a_file_that_f9_loads_in_the_next_window_and_an_older_save_is_kept() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    folder.write("roam.save", "from yesterday");
    let open = || {
        desktop
            .open(
                program("roam")
                    .args(["--record", "run.rr", "--force"])
                    .current_dir(folder.path("")),
                "roam",
            )
            .0
    };
    let game = open();
    desktop.xdotool("key F5");
    wait_for("the save", || folder.read("roam.save").contains("\nend ").then_some(()));
    desktop.xdotool("key Escape");
    game.finish().expect(0);
    assert_eq!(folder.read("roam-2.save"), "from yesterday");

    let game = open();
    desktop.xdotool("key F9");
    wait_for("the second run", || folder.names().contains(&"run-2.rr".into()).then_some(()));
    desktop.xdotool("key Escape");
    let frame = game.finish().expect(0)["loaded_at"].clone();
    assert!(folder.read("roam.save").contains(&format!("\nworld.frame = {frame}\n")));
    folder.shell("rm roam.save; roam verify run.rr run-2.rr").expect(0);
}
