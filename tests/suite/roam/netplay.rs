//! Two processes of the GGRS example, with a bad network between them. All of it is on loopback.

use std::net::{SocketAddr, UdpSocket};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ressort_core::prelude::*;
use ressort_formats::rr;
use ressort_tests::program::{Folder, Ran, built, run};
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
        dropped > 50 && [&one, &two].iter().all(|it| it["rollbacks"].as_u64() > Some(10)),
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
}
