//! `ressort`, and the library under it.

mod animation;
mod checks;
mod import;
mod own_files;
mod packs;
mod project;
mod shading;
mod sheets;
mod verbs;

use ressort_core::art::{Sprite, Style};
use ressort_formats::sil;
use ressort_tests::program::{Folder, ressort};
use serde_json::Value;

/// The sprite and the report of importing a file.
pub(crate) fn import_file(path: &str, flags: &[&str]) -> (Sprite, Value) {
    let folder = Folder::default();
    let report =
        ressort(&[&["sprite", "import", path, "--spr", &folder.path("out.spr")], flags].concat())
            .facts(0);
    (folder.sprite("out.spr"), report)
}

fn shaded(text: &str) -> Sprite {
    sil::parse(text).unwrap().resolve(&Style::default()).unwrap().shade("test").unwrap()
}

/// A frame's slots, with a space between rows.
fn slots(sprite: &Sprite, frame: usize) -> String {
    sprite.frames()[frame].map(|ink| ink.symbol()).to_string().trim_end().replace('\n', " ")
}

/// It passes the `person` contract on a canvas of 8x10.
const FIGURE: &str = "..####..\n..####..\n.######.\n.######.\n.######.\n.######.\n.##..##.\n.##..##.\n.##..##.\n.##..##.\n";

const RIG: &str = "rig figure 8x10
part torso x=0,8 y=2,6 pivot=4,6 z=2
part head x=0,8 y=0,2 pivot=4,2 z=3 parent=torso
part leg_front x=0,4 y=6,10 pivot=2,6 z=1
part leg_back x=4,8 y=6,10 pivot=6,6
";
