//! Two processes of the GGRS example, with a bad network between them. All of it is on loopback.

use std::net::{SocketAddr, UdpSocket};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::replay::Replay;
use ressort_formats::rr;
use ressort_tests::desktop::{Desktop, wait_for};
use ressort_tests::program::{Folder, Ran, built, program, run};
use roam::Roam;

fn socket() -> UdpSocket {
    UdpSocket::bind("127.0.0.1:0").unwrap()
}

/// Passes what comes in on each of `doors` out of the other to its side, 40 to 90 ms later and so out of
/// order. It drops one in five, and returns how many that was.
fn relay(doors: &[UdpSocket; 2], sides: [SocketAddr; 2], is_over: &AtomicBool) -> u32 {
    let (mut rng, mut waiting, mut dropped, mut buffer) =
        (Rng::new(Seed(3)), Vec::new(), 0, [0; 4096]);
    doors.iter().for_each(|door| door.set_nonblocking(true).unwrap());
    while !is_over.load(Ordering::Relaxed) {
        for (from, door) in doors.iter().enumerate() {
            while let Ok(length) = door.recv(&mut buffer) {
                if rng.chance(1, 5) {
                    dropped += 1;
                } else {
                    let due = Instant::now() + Duration::from_millis(40 + u64::from(rng.below(50)));
                    waiting.push((due, 1 - from, buffer[..length].to_vec()));
                }
            }
        }
        for (_, to, bytes) in waiting.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            doors[to].send_to(&bytes, sides[to]).unwrap();
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    dropped
}

#[test]
fn two_processes_end_on_one_checksum_through_loss_and_delay_and_save_one_replay_that_verifies() {
    let (folder, example, is_over) = (Folder::default(), built("netplay"), AtomicBool::new(false));
    let (doors, sides) =
        ([socket(), socket()], [socket(), socket()].map(|it| it.local_addr().unwrap()));
    let start = |side: usize| {
        let (port, peer) = (sides[side].port(), doors[side].local_addr().unwrap());
        let flags = format!(
            "--bot --frames 480 --player {} --port {port} --peer {peer} --record {side}.rr",
            side + 1
        );
        let mut command = Command::new(&example);
        command
            .args(flags.split(' '))
            .current_dir(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let (ran, dropped) = std::thread::scope(|scope| {
        let children = [0, 1].map(start);
        let network = scope.spawn(|| relay(&doors, sides, &is_over));
        let ran = children.map(|child| child.wait_with_output());
        is_over.store(true, Ordering::Relaxed);
        (ran, network.join().unwrap())
    });
    let [one, two] = ran.map(|it| Ran::from(it.unwrap()).expect(0));
    assert_eq!((&one["frames"], &one["checksum"]), (&480.into(), &two["checksum"]));
    assert!(
        dropped > 50 && [&one, &two].iter().all(|it| it["rollbacks"].as_u64().unwrap() > 10),
        "{dropped} {one} {two}"
    );

    assert_eq!(folder.read("0.rr"), folder.read("1.rr"));
    assert_eq!(
        run::<Roam>(&["verify", &folder.path("0.rr")]).expect(0)["checksum"],
        one["checksum"]
    );
    let replay = rr::parse(&folder.read("0.rr")).unwrap();
    assert!(
        replay.tape().steps().any(|it| it.len() == 2 && it.iter().all(|it| !it.buttons.is_empty())),
        "both played"
    );
    let mut sim = replay.header.start::<Roam>(&[]).unwrap();
    let events: usize = replay.tape().steps().map(|inputs| sim.step(inputs).len()).sum();
    assert!(
        events > 0 && one["events"] == events && two["events"] == events,
        "{events} {one} {two}"
    );
}

/// The command for one of two sides that talk directly.
fn side(folder: &Folder, player: usize, ports: [u16; 2]) -> Command {
    let (port, peer) = (ports[player - 1], ports[2 - player]);
    let flags =
        format!("--player {player} --port {port} --peer 127.0.0.1:{peer} --record {player}.rr");
    let mut command = program("netplay");
    command.args(flags.split(' ')).current_dir(folder.path(""));
    command
}

#[test]
#[ignore = "needs Xvfb"]
fn under_xvfb_a_tap_in_a_stall_is_played_and_a_side_that_is_gone_is_told_of() {
    let (desktop, folder) = (Desktop::default(), Folder::default());
    let ports = [socket(), socket()].map(|it| it.local_addr().unwrap().port());
    let (person, _) = desktop.open(&mut side(&folder, 1, ports), "roam netplay");
    // One that listened everywhere would have this address too.
    UdpSocket::bind(("127.0.0.2", ports[0])).unwrap();
    let bot = desktop.start(side(&folder, 2, ports).arg("--bot"));
    let recorded = || rr::parse(&folder.read("1.rr")).ok();
    wait_for("play to begin", || recorded().filter(|it| it.frames() > Tick::ZERO));

    // The notice is white, and nothing else in that corner is.
    let notice = || {
        let screen = desktop.screen();
        let corner = screen.chunks(1280).take(62).skip(48).flat_map(|row| &row[16..376]);
        corner.filter(|&&color| color == Color::WHITE).count() > 600
    };
    assert!(!notice());
    bot.signal("STOP");
    wait_for("word of the stall", || notice().then_some(()));
    desktop.xdotool("key Left");
    // Steps come due after the tap, and none of them can be played.
    std::thread::sleep(Duration::from_millis(200));
    bot.signal("CONT");
    let has_tap = |it: &Replay| {
        it.tape().steps().any(|step| step.first().is_some_and(|own| !own.buttons.is_empty()))
    };
    wait_for("the tap", || recorded().filter(has_tap));

    drop(bot);
    assert!(person.finish().error(1).contains("the other side has gone"));
    run::<Roam>(&["verify", &folder.path("1.rr")]).expect(0);
}

#[test]
fn an_address_that_cannot_be_reached_is_refused_before_anything_is_sent_or_written() {
    let folder = Folder::default();
    for (flags, why) in [
        ("--peer 192.0.2.1:7002", "only on loopback"),
        ("--peer 127.0.0.1:0", "no other side"),
        ("--peer 127.0.0.1:7001", "no other side"),
        ("--peer [::1]:7002 --listen 127.0.0.1", "another kind"),
    ] {
        let flags = format!("--bot --player 1 --port 7001 --record a.rr {flags}");
        let mut command = program("netplay");
        let ran = Ran::from(
            command.args(flags.split(' ')).current_dir(folder.path("")).output().unwrap(),
        );
        assert!(ran.error(1).contains(why) && folder.names().is_empty(), "{ran:?}");
    }
}
