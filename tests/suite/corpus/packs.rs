//! Artists' working files, against the pictures that Aseprite made of them.

use ressort_formats::ase;
use ressort_tests::corpus;
use ressort_tests::picture::{frame, open};

use crate::toolchain::import_file;

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn each_working_file_is_its_pictures_and_so_is_its_sprite_if_32_colours_will_do() {
    for (name, pictures, fits) in [
        ("grayscale", &[""][..], false),
        ("tilemap", &[""], false),
        ("indexed", &["_01"], true),
        ("linked_cels", &["_01", "_02", "_03"], true),
        ("layers_and_tags", &["_01", "_02", "_03", "_04"], true),
    ] {
        let path = corpus(&format!("aseprite/asefile/{name}.aseprite"));
        let (drawn, (sprite, report)) = (
            ase::decode(&std::fs::read(&path).unwrap(), &[]).unwrap(),
            import_file(&path, &["--keep-canvas"]),
        );
        assert_eq!(report["recolored_px"] == 0, fits);
        for (number, end) in pictures.iter().enumerate() {
            let picture = open(&corpus(&format!("aseprite/asefile/{name}{end}.png")));
            assert!(
                drawn.frames[number] == picture && (frame(&sprite, number) == picture) == fits,
                "{name}{end}"
            );
        }
    }
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn a_gif_is_its_source_or_its_sheet_and_a_folder_is_its_frames() {
    let kept = |path: &str, flags: &[&str]| {
        let sprite = import_file(&corpus(path), &[&["--keep-canvas"], flags].concat()).0;
        Vec::from_iter((0..sprite.frames().len()).map(|it| frame(&sprite, it)))
    };
    assert!(
        kept("aseprite/swamp/spider-preview.gif", &[]) == kept("aseprite/swamp/spider.ase", &[])
    );
    assert!(
        kept("art/frames/hat-man-walk.gif", &[])
            == kept("art/sheet_hatman_walk.png", &["--grid", "39x52"])
    );
    let names = ["idle-1".into()].into_iter().chain((1..=12).map(|it| format!("walk-{it}")));
    assert!(
        kept("art/frames", &[])
            .into_iter()
            .eq(names.map(|it: String| open(&corpus(&format!("art/frames/oldman-{it}.png")))))
    );
}
