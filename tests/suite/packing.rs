//! Packed replays.

use demoman::Demoman;
use proptest::prelude::*;
use ressort_core::math::Rng;
use ressort_core::prelude::*;
use ressort_formats::rr;
use ressort_formats::rrz::{Packed, pack};
use ressort_tests::program::{Folder, run};
use ressort_tests::toy::Toy;
use ressort_tests::{repository, seeded};

/// Packs and unpacks the file `run.rr`, which must come back as it was, and returns the packed bytes.
fn round_trip(folder: &Folder, game: &str, code: i32) -> Vec<u8> {
    for line in ["pack run.rr --out run.rrz --force", "unpack run.rrz --out back.rr --force"] {
        assert_eq!(folder.shell(&format!("{game} {line}")).code, code, "{line}");
    }
    let [file, back, packed] =
        ["run.rr", "back.rr", "run.rrz"].map(|it| std::fs::read(folder.path(it)).unwrap());
    assert!(file == back);
    packed
}

fn holding(golden: &str) -> Folder {
    let folder = Folder::default();
    folder.write("run.rr", std::fs::read(repository(golden)).unwrap());
    folder
}

#[test]
fn five_minutes_with_900_uneven_key_changes_fit_in_2048_bytes() {
    let letters = Vec::from_iter(Demoman::CONTROLS.buttons().iter().map(|it| it.button));
    let usual = ["R", "RJ", "RF", "-", "F", "L", "LJ", "LF", "U", "D", "RJF", "UF"];
    for manner in ["usual", "one key at a time"] {
        let (mut rng, mut held, folder) = (Rng::new(Seed(1)), Buttons::NONE, Folder::default());
        let mut changes = std::collections::BTreeSet::from([0, 18_000]);
        while changes.len() < 902 {
            changes.insert(rng.below(18_000));
        }
        let runs = changes.iter().zip(changes.iter().skip(1)).map(|(from, to)| {
            let before = held;
            while held == before {
                held = match manner {
                    "usual" => rng
                        .pick(&usual)
                        .unwrap()
                        .chars()
                        .filter_map(Buttons::from_letter)
                        .fold(Buttons::NONE, Buttons::union),
                    _ => Buttons::from_bits(held.bits() ^ rng.pick(&letters).unwrap().bits()),
                };
            }
            format!("{}:{held} ", to - from)
        });
        let (keys, file) = (String::from_iter(runs), folder.path("run.rr"));
        let played =
            run::<Demoman>(&["sim", "--frames", "18000", "--keys", &keys, "--record", &file])
                .expect(0);
        let size = round_trip(&folder, "demoman", 0).len();
        println!("{manner}: {size} bytes, from {}", folder.read("run.rr").len());
        assert!(size <= 2048 && played["frames"] == 18_000, "{manner}: {size}");
    }
}

#[test]
fn a_file_comes_back_as_it_was_however_it_was_saved_and_a_broken_one_is_packed_and_says_so() {
    let folder = holding("tests/golden/first.rr");
    let text = folder.read("run.rr");
    let plain = round_trip(&folder, "demoman", 0).len();
    folder.write("run.rr", format!("\u{feff}; mine\n{text}").replace('\n', "\r\n"));
    assert!(round_trip(&folder, "demoman", 0).len() < plain + 40);
    folder.write("run.rr", text.replace("\n120 ", "\n120   "));
    round_trip(&folder, "demoman", 0);
    folder.write(
        "run.rr",
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    round_trip(&folder, "demoman", 0);

    folder.write("run.rr", &text[..text.find("\n300 ").unwrap() + 9]);
    round_trip(&folder, "demoman", 90);
    let check = text.find("\n240 ").unwrap() + 5;
    folder.write("run.rr", [&text[..check], "00000000", &text[check + 8..]].concat());
    round_trip(&folder, "demoman", 90);
    let verdict = folder.shell("demoman verify run.rrz").expect(90);
    assert!(
        verdict["last_good_frame"] == 180 && verdict["first_divergent_frame"] == 240,
        "{verdict}"
    );
}

#[test]
fn every_verb_takes_a_packed_replay_and_can_write_one() {
    let folder = holding("tests/golden/first.rr");
    round_trip(&folder, "demoman", 0);
    for line in [
        "diff run.rr run.rrz",
        "shot a.png --replay run.rrz --at 9",
        "film run.rrz --out a.gif --to 4",
        "audio run.rrz --out a.wav --to 4",
        "trace run.rrz --out a.trace --to 4",
        "synctest run.rrz --frames 9",
        "sim --frames 70 --record again.rrz",
        "unpack again.rrz --out again.rr",
        "verify run.rrz again.rr",
    ] {
        let ran = folder.shell(&format!("demoman {line}"));
        assert_eq!(ran.code, 0, "{line}: {ran:?}");
    }
    assert_eq!(folder.shell("demoman recheck .").lines().len(), 6);
    for (line, code) in [
        ("pack run.rrz --out twice.rrz", 1),
        ("unpack run.rr --out plain.rr", 1),
        ("pack run.rr --out named.rr", 2),
        ("play --record live.rrz", 2),
    ] {
        assert_eq!(folder.shell(&format!("demoman {line}")).code, code, "{line}");
    }
    folder.write("mine.rr", "mine");
    assert_eq!(folder.shell("demoman unpack run.rrz --out mine.rr").code, 1);
    assert_eq!(folder.read("mine.rr"), "mine");
    assert!(folder.shell("depot verify run.rrz").err.contains("a replay of `demoman`"));
}

#[test]
fn any_flipped_bit_and_any_cut_is_caught() {
    let packed = std::fs::read(repository("tests/compat/2/demoman.rrz")).unwrap();
    assert!(Packed::decode(&packed).is_ok());
    for at in 0..packed.len() {
        assert!(Packed::decode(&packed[..at]).is_err());
        for bit in 0..8 {
            let mut flipped = packed.clone();
            flipped[at] ^= 1 << bit;
            assert!(Packed::decode(&flipped).is_err(), "{at} {bit}");
        }
    }
}

#[test]
fn a_small_file_cannot_claim_more_than_a_day() {
    // A stream of one stored block.
    let stream = |bytes: &[u8]| {
        [&[bytes.len() as u8 + 5, 1, bytes.len() as u8, 0, !(bytes.len() as u8), 255], bytes]
            .concat()
    };
    let claiming = |line: &[u8], run: &[u8]| {
        let parts = [
            b"\x89RZ\x01\0\0\0\0".to_vec(),
            stream(line),
            stream(b""),
            stream(b"sums"),
            vec![0; 3],
            stream(run),
            stream(b""),
            stream(b""),
        ];
        Packed::decode(
            &[parts.concat(), crc32fast::hash(&parts.concat()).to_le_bytes().into()].concat(),
        )
    };
    assert_eq!(claiming(&[9 << 2 | 2], &[9]).unwrap().abridged().unwrap(), b"9 736d7573 9:-\n");
    let ages = [0xff, 0xff, 0xff, 0x7f];
    for claim in [claiming(&ages, &[9]), claiming(&[9 << 2 | 2], &ages)] {
        assert!(claim.unwrap_err().problem.contains("24 hours"));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_players_sticks_and_pointers_come_back(seed: u64, runs in 0..40_u32) {
        let (mut rng, mut replay) = (Rng::new(Seed(seed)), rr::parse("replay game=toy rules=1 seed=0 scene=a digest=0000000000000000\n").unwrap());
        let controls = Toy::CONTROLS.with_players(8).with_axes().with_pointer();
        for _ in 0..runs {
            let mut inputs = controls.mash(None, &mut rng);
            inputs[0].pointer.x = *rng.pick(&[i32::MIN, 0, 7, i32::MAX]).unwrap();
            let (count, players) = (Tick(1 + rng.below(300)), rng.below(9) as usize);
            replay.append(&[(count, &inputs[..players])].into_iter().collect(), (replay.frames() + count).0);
        }
        let text = rr::write(&replay, &controls);
        let packed = Packed::decode(&pack(text.as_bytes(), &controls, replay.frames()).unwrap()).unwrap();
        prop_assert_eq!(packed.unpack(&mut |frame| frame.0).unwrap(), text.as_bytes());
        let abridged = rr::parse(str::from_utf8(&packed.abridged().unwrap()).unwrap()).unwrap();
        prop_assert_eq!(abridged.tape(), replay.tape());
    }
}
