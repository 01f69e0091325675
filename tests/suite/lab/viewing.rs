//! The timeline, the viewer, the inspector and `film`.

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_core::replay::{Driver, Random, Tape, Timeline};
use ressort_core::view::{DeviceEvent, Exit, Key, MouseButton, Pilot, Stage, play};
use ressort_formats::{rml, rr};
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::program::{Folder, demoman, run};
use ressort_tests::toy::{self, Toy};

use super::level;
use crate::play_loop::{Script, tap};

fn mashed(steps: Tick) -> (Tape, Vec<ressort_core::math::Digest>) {
    let (mut sim, mut masher, mut tape) = (toy::start(), Random::new(Seed(1)), Tape::default());
    let mut checksums = vec![sim.checksum()];
    while sim.frame() < steps {
        let inputs = masher.drive(&sim);
        sim.step(&inputs);
        tape.push(Tick(1), sim.inputs());
        checksums.push(sim.checksum());
    }
    (tape, checksums)
}

fn click(at: u64, x: i32, y: i32) -> [(u64, DeviceEvent); 3] {
    let button = |is_down| (at, DeviceEvent::Mouse(MouseButton::Left, is_down));
    [(at, DeviceEvent::Pointer(Point::new(x, y))), button(true), button(false)]
}

#[test]
fn seeking_anywhere_in_an_hour_equals_playing_there() {
    let (tape, checksums) = mashed(Tick::seconds(3600));
    let (timeline, mut rng) = (Timeline::new(&toy::start(), &tape), Rng::new(Seed(1)));
    for frame in (0..200).map(|_| rng.below(216_001)).chain([0, 1, 422, 423, 424, 216_000]) {
        assert_eq!(timeline.at(Tick(frame)).checksum(), checksums[frame as usize], "frame {frame}");
    }
    assert_eq!(timeline.at(Tick(u32::MAX)).frame(), tape.len());
}

#[test]
fn the_viewers_keys_pause_step_skip_and_change_speed_and_a_click_seeks() {
    let (tape, checksums) = mashed(Tick(3000));
    // Keys are pressed at the start, and it is watched for one second.
    let after = |keys: &[Key], more: &[(u64, DeviceEvent)]| {
        let events = keys.iter().flat_map(|&key| tap(key, 0, 0)).chain(more.iter().copied());
        let mut stage = Stage::new(toy::start()).unwrap();
        let exit =
            play(&mut Script::new(60, events, 1010), &mut stage, Pilot::Tape(&tape), &mut ())
                .unwrap();
        assert_eq!(stage.sim().checksum(), checksums[stage.sim().frame().0 as usize]);
        assert_eq!(exit == Exit::TakeOver, keys.contains(&Key::T));
        stage.sim().frame().0
    };
    use Key::{Comma, Down, End, Home, Left, Period, Right, Space, T, Up};
    for (keys, frame) in [
        (&[][..], 60),
        (&[Space], 0),
        (&[Period, Period, Period, Comma], 2),
        (&[Comma], 0),
        (&[Right, Right, Left], 360),
        (&[Space, Right, Comma], 299),
        (&[End, Comma], 2999),
        (&[End, Period], 3000),
        (&[End, Home], 60),
        (&[Down; 5], 15),
        (&[Up; 9], 960),
        (&[Right, T], 300),
    ] {
        assert_eq!(after(keys, &[]), frame, "{keys:?}");
    }
    assert_eq!(
        [click(0, 53, 85), click(0, 53, 20)].map(|click| after(&[Space], &click)),
        [1000, 0]
    );
}

#[test]
fn the_inspector_draws_over_the_game_and_pauses_when_the_chosen_entity_is_hit() {
    let scene =
        rml::parse("scene\nspawn spartan at=1,1\nspawn gunner at=6,1\ntiles\n.\n.\n########\nend")
            .unwrap();
    let session = |events: &[(u64, DeviceEvent)]| {
        let mut stage = Stage::new(Sim::<Demoman>::new(&scene, Seed(1)).unwrap()).unwrap();
        let mut script = Script::new(10, events.to_vec(), 3001);
        play(&mut script, &mut stage, Pilot::Person, &mut ()).unwrap();
        let is_hit = stage.sim().events().iter().any(|it| matches!(it, demoman::Event::Hurt(..)));
        (stage.sim().frame() < Tick(170) && is_hit, script.shown == Some(stage.screenshot()))
    };
    let armed = |x| [&tap(Key::F1, 0, 0)[..], &click(0, x, 290), &tap(Key::F2, 0, 0)].concat();
    assert_eq!(
        [session(&[]), session(&armed(200)), session(&armed(300))],
        [(false, true), (true, false), (false, false)]
    );
}

#[test]
fn a_film_and_a_shot_of_a_recording_show_the_frames_that_were_played() {
    let folder = Folder::default();
    let (replay, film) = (folder.path("run.rr"), folder.path("run.gif"));
    run::<Toy>(&["sim", "--input", "random", "--frames", "100", "--record", &replay]).expect(0);
    run::<Toy>(&["film", &replay, "--from", "10", "--to", "22", "--every", "4", "--out", &film])
        .expect(0);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(std::fs::File::open(&film).unwrap()).unwrap().into_iter();
    // The toy paints a white pixel for each step.
    let seen = frames
        .map(Result::unwrap)
        .map(|it| (it.buffer.chunks(4).filter(|dot| dot[0] == 255).count(), it.delay));
    assert_eq!(seen.collect::<Vec<_>>(), [(10, 7), (14, 6), (18, 7), (22, 7)]);
    assert!(
        run::<Toy>(&["film", &replay, "--from", "200", "--out", &film])
            .error(1)
            .contains("nothing")
    );

    let shot = |flags: &[&str]| {
        let report =
            run::<Toy>(&[&["shot", &folder.path("a.png"), "--at", "70"], flags].concat()).expect(0);
        (report["checksum"].clone(), std::fs::read(folder.path("a.png")).unwrap())
    };
    assert_eq!(shot(&["--replay", &replay]), shot(&["--input", "random"]));
    assert_ne!(shot(&["--inspect", "one"]), shot(&["--inspect", "two"]));
    assert!(
        run::<Toy>(&["shot", &folder.path("a.png"), "--inspect", "tow"]).error(2).contains("two")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn under_xvfb_real_keys_step_to_a_frame_and_take_over_to_make_a_recording_that_verifies() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let scene = folder.write("first.rml", level("first"));
    run::<Demoman>(&[
        "sim",
        "--scene",
        &scene,
        "--keys",
        "20:R 900:-",
        "--record",
        &folder.path("run.rr"),
    ])
    .expect(0);
    let (game, _) = desktop.open(demoman().args(["replay", &folder.path("run.rr")]), "demoman");
    desktop.xdotool("key F1 key space key Home key Right key period key period key comma key t");
    wait_for("a new recording", || std::fs::metadata(folder.path("run-2.rr")).ok());
    desktop.xdotool("keydown Left");
    wait_for("a step left", || folder.read("run-2.rr").contains(":L").then_some(()));
    desktop.xdotool("keyup Left key Escape");
    game.finish().expect(0);
    run::<Demoman>(&["verify", &folder.path("run-2.rr")]).expect(0);
    let keys =
        rr::write_keys(rr::parse(&folder.read("run-2.rr")).unwrap().tape(), &Demoman::CONTROLS);
    assert!(
        keys.starts_with("20:R 281:- ") && keys.split(' ').nth(2).unwrap().ends_with(":L"),
        "{keys}"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn under_xvfb_a_saved_scene_is_played_at_once_and_a_broken_one_stops_nothing() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let scene = folder.write("level.rml", level("first"));
    let flags = ["play", "--scene", &scene, "--watch", "--record", &folder.path("run.rr")];
    let (game, _) = desktop.open(demoman().args(flags), "demoman");
    let seconds = |name| {
        Some(rr::parse(&std::fs::read_to_string(folder.path(name)).ok()?).ok()?.checkpoints().len())
    };
    let before = wait_for("the first run", || seconds("run.rr"));
    folder.write("level.rml", level("first").replace("spawn gunner", "spawn guner"));
    wait_for("play to go on", || seconds("run.rr").filter(|&now| now > before + 2));
    folder.write("level.rml", level("hills"));
    wait_for("the second run", || seconds("run-2.rr"));
    desktop.xdotool("key Escape");
    let ran = game.finish();
    assert!(
        ran.code == 0 && ran.err.contains("level.rml:4:7") && ran.lines().len() == 2,
        "{ran:?}"
    );
    assert!(folder.read("run-2.rr").contains("scene=hills"));
    run::<Demoman>(&["verify", &folder.path("run.rr"), &folder.path("run-2.rr")]).expect(0);
}
