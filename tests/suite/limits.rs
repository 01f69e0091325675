//! Each limit refuses in a real process that may have only 512 MB.

#![cfg(target_os = "linux")]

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
        <layer width="4096" height="4096"><data encoding="csv">"#;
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
