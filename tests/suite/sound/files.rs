//! WAVs as other programs write them, and the commands.

use ressort_core::audio::{Hearing, Stream};
use ressort_formats::{ogg, wav};
use ressort_tests::program::{Folder, ressort, run};
use soldier::Soldier;

use super::{float, sine};

fn chunk(name: &str, body: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// A tenth of a second at half scale, with a tag of odd length before the samples.
fn foreign(tag: u16, bytes: u16, channels: u16, rate: u32, is_extensible: bool) -> Vec<u8> {
    let sample = |value: f64| match (tag, bytes) {
        (3, 4) => (value as f32).to_le_bytes().to_vec(),
        (3, _) => value.to_le_bytes().to_vec(),
        (_, 1) => vec![(value * 128.0 + 128.0).round() as u8],
        _ => ((value * 2f64.powi(31)) as i32).to_le_bytes()[4 - usize::from(bytes)..].to_vec(),
    };
    let frame =
        |n| sample(0.5 * sine(500.0, f64::from(n) / f64::from(rate))).repeat(channels.into());
    let mut format =
        [if is_extensible { 0xfffe } else { tag }, channels].map(u16::to_le_bytes).concat();
    format.extend([rate, rate * u32::from(bytes * channels)].map(u32::to_le_bytes).concat());
    format.extend([bytes * channels, bytes * 8].map(u16::to_le_bytes).concat());
    if is_extensible {
        format.extend([22, bytes * 8, 3, 0, tag].map(u16::to_le_bytes).concat());
        format.extend(b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71");
    }
    let data: Vec<u8> = (0..rate / 10).flat_map(frame).collect();
    chunk(
        "RIFF",
        &[
            b"WAVE".to_vec(),
            chunk("fmt ", &format),
            chunk("LIST", b"INFOodd"),
            chunk("data", &data),
        ]
        .concat(),
    )
}

#[test]
fn every_depth_layout_and_rate_reads_as_the_same_note() {
    for (tag, bytes) in [(1, 1), (1, 2), (1, 3), (1, 4), (3, 4), (3, 8)] {
        for (channels, rate, is_extensible) in
            [(1, 8000, false), (2, 44_100, false), (2, 96_000, true), (1, 22_050, true)]
        {
            let clip = wav::decode(&foreign(tag, bytes, channels, rate, is_extensible)).unwrap();
            let heard = Hearing::of(&clip, false);
            assert_eq!((clip.frame_count() as u32, clip.channels() as u16), (rate / 10, channels));
            assert!(
                (float(heard.pitch.unwrap()) - 500.0).abs() < 1.0
                    && (float(heard.peak) - 0.5).abs() < 0.005
            );
            assert_eq!(
                (wav::decode(&wav::encode(&clip).unwrap()), heard.problems),
                (Ok(clip), vec![])
            );
        }
    }
}

#[test]
fn a_piped_wav_reads_whole_and_a_cut_or_compressed_one_is_refused() {
    let whole = foreign(1, 2, 1, 8000, false);
    let mut piped = whole.clone();
    piped[whole.len() - 1604..][..4].fill(0xff);
    assert_eq!(wav::decode(&piped), wav::decode(&whole));
    assert!((0..whole.len()).all(|length| wav::decode(&whole[..length]).is_err()));
    for (bytes, words) in [
        (whole[..900].to_vec(), "cut short"),
        (foreign(2, 2, 1, 8000, false), "compressed"),
        (foreign(1, 2, 6, 8000, true), "6 channels"),
        (foreign(1, 2, 1, 100, false), "100 Hz"),
        (b"OggS\0\x02\0\0\0\0\0\0\0\0".to_vec(), "an Ogg file"),
    ] {
        assert!(wav::decode(&bytes).unwrap_err().problem.contains(words), "{words}");
    }
}

#[test]
fn an_unclosed_wav_reads_to_its_end_and_an_empty_one_with_a_tag_is_empty() {
    let whole = foreign(1, 2, 1, 8000, false);
    let mut unclosed = [&whole[..], &[7]].concat();
    unclosed[whole.len() - 1604..][..4].fill(0);
    for stated in [0, whole.len() as u32 - 1608, u32::MAX] {
        unclosed[4..8].copy_from_slice(&stated.to_le_bytes());
        assert_eq!(wav::decode(&unclosed), wav::decode(&whole), "{stated}");
    }
    let empty =
        chunk("RIFF", &[&whole[8..36], &chunk("data", &[]), &chunk("LIST", b"INFOnone")].concat());
    assert_eq!(wav::decode(&empty).unwrap().frame_count(), 0);
}

#[test]
fn twenty_four_bits_are_as_loud_at_either_end_of_four_bytes() {
    for (is_extensible, is_low) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut bytes = foreign(1, 4, 1, 8000, is_extensible);
        bytes[if is_extensible { 38 } else { 34 }] = 24;
        let start = bytes.len() - 3200;
        for sample in bytes[start..].as_chunks_mut().0 {
            *sample =
                (i32::from_le_bytes(*sample) >> 8 << if is_low { 0 } else { 8 }).to_le_bytes();
        }
        assert_eq!(wav::decode(&bytes), wav::decode(&foreign(1, 3, 1, 8000, false)));
    }
}

#[test]
fn an_ogg_has_its_exact_length_and_both_its_notes_and_loops_and_a_cut_one_is_refused() {
    let path = ressort_tests::repository("tests/sounds/fifth.ogg");
    let bytes = std::fs::read(&path).unwrap();
    let clip = ogg::decode(&bytes).unwrap();
    assert_eq!((clip.frame_count(), clip.rate().hertz()), (8000, 16_000));
    for at in 500..7500 {
        let (time, [left, right]) =
            (at as f64 / 16_000.0, clip.frame(at).unwrap().map(|it| f64::from(it) / 32_768.0));
        assert!(
            (left - 0.5 * sine(400.0, time)).abs() < 0.04
                && (right - 0.25 * sine(600.0, time)).abs() < 0.04,
            "{at}"
        );
    }
    let mut stream = ogg::OggStream::new(std::io::Cursor::new(&bytes)).unwrap();
    for _ in 0..2 {
        assert!(std::iter::from_fn(|| stream.read()).flatten().eq(clip.samples().iter().copied()));
        stream.rewind();
    }
    assert!((0..bytes.len()).step_by(41).all(|length| ogg::decode(&bytes[..length]).is_err()));
    assert_eq!(
        ressort(&["sound", "compare", path.to_str().unwrap(), path.to_str().unwrap()]).expect(0)["distance"],
        0
    );
}

#[test]
fn the_commands_make_render_hear_and_compare_and_lose_nothing() {
    let folder = Folder::default();
    let [recipe, rendered, picture] = ["a.sfx", "out/a.wav", "a.png"].map(|name| folder.path(name));
    let new =
        |seed| ressort(&["sound", "new", "--preset", "Pickup", "--seed", seed, "--out", &recipe]);
    new("5").expect(0);
    assert!(new("6").error(1).contains("--force"));
    ressort(&["sound", "render", &recipe, "--out", &rendered]).expect(0);
    assert!(
        ressort(&["sound", "render", &rendered, "--out", &recipe]).error(1).contains("--force")
    );
    let heard = ressort(&["sound", "ear", &rendered, "--plot", &picture]).facts(0);
    assert!(heard["peak_db"].as_f64().unwrap().round() == -8.0 && heard["size"] == "776x394");
    assert_eq!(ressort(&["sound", "compare", &recipe, &rendered]).expect(0)["distance"], 0);

    let loud = wav::encode(&super::signal(8000, 0.5, |time| 2.0 * sine(200.0, time))).unwrap();
    let heard = ressort(&["sound", "ear", &folder.write("loud.wav", loud)]).expect(90);
    assert!(heard["clipped"].as_u64().unwrap() > 1000 && heard["problems"][0]["fix"].is_string());
    let wrong = folder.write("b.sfx", "sound b\nlayer saw\n  notes C4 H4\n");
    assert!(ressort(&["sound", "ear", &wrong]).error(1).contains("b.sfx:3:12: `H4` is not a note"));
}

#[test]
fn a_replays_soundtrack_has_its_shot_at_its_frame_and_its_checksum() {
    let folder = Folder::default();
    let scene = folder.write("bare.rml", "scene\nspawn soldier at=1,0\ntiles\n....\n####\nend\n");
    let [replay, out] = ["run.rr", "run.wav"].map(|name| folder.path(name));
    let silent =
        run::<Soldier>(&["sim", "--scene", &scene, "--keys", "30:- 1:F 89:-", "--record", &replay]);
    let heard = run::<Soldier>(&["audio", &replay, "--out", &out]).facts(0);
    assert_eq!(heard["checksum"], silent.expect(0)["checksum"]);
    let clip = wav::decode(&std::fs::read(&out).unwrap()).unwrap();
    let hearing = Hearing::of(&clip, false);
    assert_eq!((clip.frame_count(), clip.channels(), hearing.problems), (120 * 735, 2, vec![]));
    assert!((0.5..0.503).contains(&float(hearing.silence[0])));
    let part =
        run::<Soldier>(&["audio", &replay, "--out", &out, "--from", "24", "--to", "84"]).facts(0);
    assert!(
        part["seconds"] == 1 && (0.1..0.103).contains(&part["silence_before"].as_f64().unwrap())
    );
    assert!(
        run::<Soldier>(&["audio", &replay, "--out", &out, "--from", "500"])
            .error(1)
            .contains("120 frames")
    );
}

#[test]
fn a_part_of_a_soundtrack_fades_in_from_its_first_sample() {
    let (folder, replay) =
        (Folder::default(), ressort_tests::repository("tests/sounds/clip-start.rr"));
    let out = folder.path("part.wav");
    for from in ["599", "600", "630"] {
        let heard = run::<dusty::Dusty>(&[
            "audio",
            replay.to_str().unwrap(),
            "--from",
            from,
            "--out",
            &out,
        ])
        .facts(0);
        let clip = wav::decode(&std::fs::read(&out).unwrap()).unwrap();
        assert!(
            heard["clicks"] == 0
                && clip.samples()[..2] == [0; 2]
                && clip.samples()[2..20] != [0; 18],
            "{heard}"
        );
    }
}
