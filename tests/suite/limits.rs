//! Each limit holds in a real process that may have only 512 MB.

#![cfg(target_os = "linux")]

use std::io::Write;

use ressort_tests::program::Folder;

/// The start of a PNG that says that it is this wide and high.
fn png_header(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    drop(png::Encoder::new(&mut bytes, width, height).write_header());
    bytes
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_fills_the_memory() {
    let folder = Folder::default();
    let (scene, sprite, map) = ("demoman scene", "ressort sprite show", "ressort scene import");
    let frames =
        |size: &str, count| format!("sprite big {size}\n{}", "frame\n.\nend\n".repeat(count));
    let parts = String::from_iter((0..257).map(|it| format!("part p{it} x=0,1 y=0,1 pivot=0,0\n")));
    let replay = "replay game=demoman rules=1 seed=0 scene=a digest=0000000000000000\n5184001 00000000 5184001:-\n";
    let tiled = r#"<map orientation="orthogonal" width="4096" height="4096" tilewidth="8" tileheight="8">
        <layer width="4096" height="4096"><data encoding="csv"/></layer></map>"#;
    folder.write("dot.spr", frames("1x1", 1));
    let cases: [(&str, &str, Vec<u8>, &str); 16] = [
        (
            scene,
            "wide.rml",
            format!("scene\ntiles\n{}\nend", "#".repeat(4097)).into(),
            "within 4096x4096",
        ),
        (
            scene,
            "high.rml",
            format!("scene\ntiles\n{}end", "#\n".repeat(4097)).into(),
            "within 4096x4096",
        ),
        (
            scene,
            "crowd.rml",
            format!("scene\n{}", "entity at=0,0\n".repeat(2_000_000)).into(),
            "65535",
        ),
        (
            scene,
            "wordy.rml",
            format!(
                "scene\n{}",
                format!("entity at=0,0 beh={}a\n", "a,".repeat(60)).repeat(60_000)
            )
            .into(),
            "words, keys and values",
        ),
        (
            "demoman diff a.trace",
            "a.trace",
            format!("trace\nframe 1\n{}", "game a = 1\n".repeat(4_000_000)).into(),
            "a million lines",
        ),
        (sprite, "wide.spr", frames("2049x1", 1).into(), "2048x2048"),
        (sprite, "long.spr", frames("1x1", 1025).into(), "1,024 frames"),
        (sprite, "wide.sil", "#".repeat(2049).into(), "2048"),
        (sprite, "high.sil", "#\n".repeat(8_000_000).into(), "2048"),
        ("ressort sprite rig dot.spr --rig", "a.rig", format!("rig a 1x1\n{parts}").into(), "256"),
        ("ressort sprite import", "wide.png", png_header(8193, 1), "within 8192x8192"),
        ("ressort sprite import", "vast.png", png_header(60_000, 60_000), "within 8192x8192"),
        ("ressort sprite import", "a.ini", "cell = 2049x1".into(), "2048x2048"),
        ("demoman verify", "a.rr", replay.into(), "24 hours"),
        (map, "a.tmx", tiled.into(), "4 million cells"),
        (
            map,
            "a.ldtk",
            br#"{"defs":{"layers":[]},"levels":[{"identifier":"a","pxWid":65552,"pxHei":16}]}"#
                .into(),
            "4097x1",
        ),
    ];
    let refusal = |line: String| folder.shell(&format!("ulimit -v 524288; {line}")).error(1);
    for (command, name, bytes, expected) in cases {
        folder.write(name, bytes);
        let error = refusal(format!("{command} {name}"));
        assert!(error.contains(expected), "{name}: {error}");
        std::fs::File::create(folder.path(name)).unwrap().set_len((64 << 20) + 1).unwrap();
        assert!(refusal(format!("{command} {name}")).contains("64 MiB"), "{name}");
    }
    // A picture that is within its limit can still be past a sprite's 64 million pixels.
    folder.write(
        "dot.spr",
        format!("sprite a 2048x2048\nframe\n{}end\n", (".".repeat(2048) + "\n").repeat(2048)),
    );
    assert!(refusal("ressort sprite anim dot.spr --frames 16".into()).contains("64 million"));
}

/// A level of demoman with so many gunners on its floors.
fn crowd(gunners: usize) -> String {
    let spawn = |n| format!("spawn gunner at={},{}\n", 5 + n % 990, 418 - 6 * (n / 990));
    let row = |y| if (419 - y) % 6 == 0 { "#" } else { "." }.repeat(1000) + "\n";
    let (spawns, rows) =
        (String::from_iter((0..gunners).map(spawn)), String::from_iter((0..420).map(row)));
    format!("scene name=crowd\nspawn spartan at=1,418\n{spawns}tiles\n{rows}end\n")
}

#[test]
fn a_search_in_a_crowd_takes_the_memory_that_it_is_given_or_says_what_it_needs() {
    let folder = Folder::default();
    folder.write("crowd.rml", crowd(2000));
    let hunt = "ulimit -d 49152; demoman hunt --scene crowd.rml --threads 1 --steps 1500 --memory";
    // Kept whole, the snapshots of this search would take several times the cap.
    assert!(folder.shell(&format!("{hunt} 16")).facts(0)["cells"].as_u64().unwrap() > 10);
    assert!(folder.shell(&format!("{hunt} 1")).expect(2)["fix"].to_string().contains("--memory"));
}

#[test]
fn a_long_sound_is_written_without_being_held() {
    let folder = Folder::default();
    folder.write("room.rml", "scene\nspawn spartan at=1,0\ntiles\n....\n####\nend\n");
    folder.shell("demoman sim --scene room.rml --input idle --frames 4000 --record a.rr").facts(0);
    // The game and its art take 22 MB of this.
    folder.shell("ulimit -d 28672; demoman audio a.rr --out a.wav").facts(0);
    assert!(std::fs::metadata(folder.path("a.wav")).unwrap().len() > 11 << 20);
}

/// An opaque PNG whose colours repeat after so many pixels.
fn noise(width: u32, height: u32, colors: u32) -> Vec<u8> {
    let pixels =
        (0..colors.max(width)).flat_map(|n| (n % colors * 3).to_le_bytes().into_iter().take(3));
    let (pixels, mut bytes) = (Vec::from_iter(pixels), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut out = encoder.write_header().unwrap();
    let mut rows = out.stream_writer().unwrap();
    for row in pixels.chunks_exact(3 * width as usize).cycle().take(height as usize) {
        rows.write_all(row).unwrap();
    }
    drop(rows);
    drop(out);
    bytes
}

#[test]
#[ignore = "takes minutes; `./build.sh limits` runs it"]
fn at_the_limits_every_verb_does_its_work() {
    let folder = Folder::default();
    let rows = |symbol: &str, width, height| (symbol.repeat(width) + "\n").repeat(height);
    let (air, floor) = (rows(".", 4096, 4095), rows("#", 4096, 1));
    folder.write("wide.rml", format!("scene\nspawn spartan at=1,4094\ntiles\n{air}{floor}end\n"));
    folder.write("crowd.rml", crowd(65_000));
    folder.write("square.png", noise(8192, 8192, 8191));
    folder.write("sheet.png", noise(8000, 8000, 4_000_000));
    let frames = format!("frame\n{}end\n", rows("01", 1000, 2000)).repeat(16);
    folder
        .write("big.spr", format!("sprite big 2000x2000\ncolor 0 0,0,0\ncolor 1 9,9,9\n{frames}"));
    folder.write("big.sil", rows("#", 2048, 2048));
    let fields = String::from_iter((0..999_990).map(|n| format!("gunner#{n} velocity.x = 1.5\n")));
    folder.write("a.trace", format!("trace\nframe 0\n{fields}"));
    let cells = "1,".repeat(2000 * 2000 - 1);
    folder.write(
        "a.tmx",
        format!(
            r#"<map orientation="orthogonal" width="2000" height="2000" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
            <layer name="solid" width="2000" height="2000"><data encoding="csv">{cells}1</data></layer></map>"#
        ),
    );
    folder.write("room.rml", "scene\nspawn spartan at=1,0\ntiles\n....\n####\nend\n");

    let commands = [
        (0, "demoman sim --scene wide.rml --keys 60:R --record wide.rr"),
        (0, "demoman shot wide.png --replay wide.rr"),
        (90, "demoman solve --scene wide.rml --steps 20000 --map map.png"),
        (0, "demoman sim --scene crowd.rml --keys 2:R --record right.rr"),
        (0, "demoman sim --scene crowd.rml --keys 2:L --record left.rr"),
        (90, "demoman diff right.rr left.rr"),
        (1, "demoman trace right.rr --out crowd.trace"),
        (0, "demoman shot crowd.png --replay right.rr --inspect"),
        (0, "demoman synctest right.rr --depth 2"),
        (0, "demoman hunt --scene crowd.rml --steps 100"),
        (0, "demoman diff a.trace a.trace"),
        (0, "demoman sim --scene room.rml --input random --frames 108000 --record long.rr"),
        (0, "demoman audio long.rr --out long.wav"),
        (0, "demoman audio long.rr --to 22000 --out most.wav"),
        (0, "ressort sound compare most.wav most.wav"),
        (0, "ressort sprite import square.png --key --scale 1.1 --native 64x64 --compare c.png"),
        (0, "ressort sprite import sheet.png --grid 2000x2000"),
        (0, "ressort sprite export big.spr big.png --json big.json"),
        (1, "ressort sprite sheet contact.png big.spr"),
        (0, "ressort sprite shade big.sil --out shaded.spr"),
        (0, "ressort scene import a.tmx --out tiled.rml"),
    ];
    let failures = commands.into_iter().filter_map(|(status, command)| {
        let ran = folder.shell(&format!("ulimit -v 524288; {command}"));
        (ran.code != status).then(|| format!("{command}: {} {}", ran.code, ran.err))
    });
    assert_eq!(Vec::from_iter(failures), [""; 0]);
}
