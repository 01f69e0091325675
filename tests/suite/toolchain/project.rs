//! The loop from an empty folder, through a real shell.

use ressort_tests::program::{Folder, ressort};
use ressort_tests::{files_in, repository};
use serde_json::Value;

use super::{FIGURE, RIG};

pub(super) fn project() -> Folder {
    let folder = Folder::default();
    folder.shell("ressort proj init --name yard --canvas 8x10").expect(0);
    folder
}

/// The line of `status` about the project's last asset.
pub(super) fn standing(folder: &Folder) -> Value {
    folder.shell("ressort status").expect(0)
}

/// Checks the state, and runs the command that `status` suggests.
#[track_caller]
pub(super) fn follow(folder: &Folder, state: &str, code: i32) -> Value {
    let line = standing(folder);
    assert_eq!(line["state"], state, "{line}");
    folder.shell(line["next"].as_str().unwrap()).facts(code)
}

#[test]
fn following_the_suggested_commands_finishes_an_asset_whatever_it_is_called() {
    for name in ["hero", "-l'é \"$(touch x)\" v1.2"] {
        let folder = project();
        let task = ressort(&[
            "sprite",
            "ask",
            "--project",
            &folder.path(""),
            &format!("--name={name}"),
            "--",
            "-a `hero`\nof $HOME",
        ])
        .facts(0);
        assert_eq!(
            (&task["task"], &task["canvas"], &task["anchor"]),
            (&"draw".into(), &"8x10".into(), &"4,10".into())
        );
        assert_eq!(follow(&folder, "not drawn", 0)["asked"], "-a `hero`\nof $HOME");
        let file = task["write"][0].as_str().unwrap();

        std::fs::write(file, "#x").unwrap();
        assert!(
            follow(&folder, "invalid", 1)["error"]
                .as_str()
                .unwrap()
                .contains(":1:2: `x` has no zone")
        );
        std::fs::write(file, FIGURE.replace("#..#", "####")).unwrap();
        assert_eq!(follow(&folder, "problems", 90)["problems"][0]["what"], "legs");
        std::fs::write(file, FIGURE).unwrap();
        follow(&folder, "no spr", 0);
        std::fs::write(file, format!("zone # wood\n{FIGURE}")).unwrap();
        assert_eq!(standing(&folder)["state"], "stale spr");
        assert_eq!(folder.shell(task["then"].as_str().unwrap()).facts(0)["ok"], true);

        let rig = follow(&folder, "no rig", 0)["write"][0].as_str().unwrap().to_owned();
        folder.write(&rig, RIG.replace("y=0,2", "y=1,2"));
        assert_eq!(follow(&folder, "uncovered", 90)["cover"], "x=2,6 y=0,1");
        folder.write(&rig, RIG.replace(" parent=torso", ""));
        assert_eq!(follow(&folder, "flat rig", 90)["problems"][0]["what"], "flat");
        folder.write(&rig, RIG);
        follow(&folder, "ok", 0);

        let recipe = folder.path("assets/moves.anm");
        ressort(&[
            "sprite",
            "anim",
            file,
            "--rig",
            &folder.path(&rig),
            "--kind",
            "walk,aim",
            "--frames",
            "5",
            "--out-anm",
            &recipe,
        ])
        .facts(0);
        folder.write(&rig, RIG.replace("pivot=2,6", "pivot=2,5"));
        assert_eq!(
            folder.shell(task["then"].as_str().unwrap()).facts(90)["problems"][0]["what"],
            "stale anm"
        );
        follow(&folder, "stale anm", 0);
        assert_eq!(
            (
                standing(&folder)["state"].as_str(),
                &ressort(&["sprite", "verify", &recipe]).expect(0)["frames"]
            ),
            (Some("ok"), &10.into())
        );
        assert_eq!(folder.names(), ["assets", "overlay.png", "ressort.proj", "sheet.png"]);
    }
}

#[test]
fn staleness_goes_by_content_and_not_by_time_or_spelling() {
    let folder = project();
    folder.write("assets/hero.sil", FIGURE);
    folder.shell("ressort sprite shade hero --out assets/hero.spr --pal desert").facts(0);
    let desert = folder.sprite("assets/hero.spr");
    folder.write("assets/hero.sil", format!("; newer\n{FIGURE}").replace('\n', "\r\n"));
    assert_eq!(standing(&folder)["state"], "no rig");

    folder.write("ressort.proj", folder.read("ressort.proj").replace("light=-1,-1", "light=1,-1"));
    follow(&folder, "stale spr", 0);
    let relit = folder.sprite("assets/hero.spr");
    assert_eq!(
        (standing(&folder)["state"].as_str(), relit.palette()),
        (Some("no rig"), desert.palette())
    );
    assert_ne!(relit.frames(), desert.frames());
}

#[test]
fn an_edit_to_a_shaded_sprite_is_used_and_is_never_shaded_over_unasked() {
    let folder = project();
    folder.write("assets/hero.sil", FIGURE);
    folder.shell("ressort sprite check hero").facts(0);
    let edited = folder.read("assets/hero.spr").replacen("..0000..", "..0550..", 1);
    folder.write("assets/hero.spr", &edited);
    assert!(folder.shell("ressort sprite show hero").out.starts_with("..0550.."));

    folder.write("assets/hero.sil", format!("zone # wood\n{FIGURE}"));
    folder.shell("ressort sprite check hero").facts(0);
    assert!(
        follow(&folder, "stale spr", 1)["error"]
            .as_str()
            .unwrap()
            .contains("somebody made or changed")
    );
    assert_eq!(
        (folder.read("assets/hero.spr"), &standing(&folder)["edited"]),
        (edited, &true.into())
    );
}

#[test]
fn a_project_is_found_from_below_and_from_a_path_and_is_never_replaced_unasked() {
    let folder = project();
    folder.write("assets/hero.sil", FIGURE.replace('\n', ".\n"));
    assert_eq!(
        folder.shell("cd assets && ressort sprite check hero").facts(90)["problems"][0]["what"],
        "canvas"
    );
    assert_eq!(
        ressort(&["sprite", "check", &folder.path("assets/hero.sil")]).facts(90)["problems"][0]["what"],
        "canvas"
    );
    assert!(folder.shell("ressort sprite show herp").error(1).contains("did you mean `hero`?"));
    assert!(
        folder
            .shell("ressort sprite check hero --contract prp")
            .error(1)
            .contains("did you mean `prop`?")
    );
    assert!(folder.shell("ressort sprite ask x --name ../out").error(2).contains("no slash"));

    assert!(folder.shell("ressort proj init --name other").error(1).contains("--force"));
    assert!(folder.read("ressort.proj").contains("name=yard"));
    folder.shell("ressort proj init --name other --force").expect(0);
    assert!(folder.read("ressort.proj").contains("name=other"));
    assert!(Folder::default().shell("ressort status").error(1).contains("ressort proj init"));
}

#[test]
fn a_contract_stays_with_a_sprite_that_is_asked_for_again_or_varied() {
    let folder = project();
    folder.shell("ressort sprite ask 'a truck' --name truck --contract vehicle").facts(0);
    assert_eq!(
        folder.shell("ressort sprite ask 'a red truck' --name truck").facts(0)["contract"],
        "vehicle"
    );
    folder.write("assets/truck.sil", "############");
    folder
        .shell("ressort sprite variant truck --from metal --to enemy --out assets/red.spr")
        .facts(0);
    assert_eq!(folder.shell("ressort sprite check red").facts(0)["contract"], "vehicle");
}

#[test]
fn a_blind_critique_withholds_the_name_the_request_and_the_colours() {
    let folder = project();
    folder.shell("ressort sprite ask 'a gunslinger' --name bandit").facts(0);
    folder.write("assets/bandit.sil", FIGURE);
    let (blind, open) = (
        folder.shell("ressort sprite critique bandit --blind"),
        folder.shell("ressort sprite critique bandit"),
    );
    assert!(
        blind.out.contains("five words")
            && blind.out.contains("   0   ....")
            && blind.facts(0)["blind"] == true,
        "{}",
        blind.out
    );
    assert!(
        ["bandit", "gunslinger", "metal", "palette"]
            .iter()
            .all(|secret| !blind.out.contains(secret))
    );
    assert_eq!(open.facts(0)["asked"], "a gunslinger");
}

#[test]
fn the_sample_project_is_finished_and_the_manual_shows_it_as_it_is() {
    let (sample, folder) = (repository("docs/sample").display().to_string(), Folder::default());
    let lines = ressort(&["status", "--project", &sample]).lines();
    assert_eq!(lines.len(), 1 + files_in(format!("{sample}/assets"), "sil").len());
    assert!(
        lines[1..].iter().all(|line| line["state"] == "ok" && line["edited"].is_null()),
        "{lines:#?}"
    );
    ressort(&["sprite", "sheet", &folder.path("sheet.png"), "--project", &sample]).expect(0);
    let shown =
        ressort_tests::picture::open(repository("docs/pictures/sample.png").to_str().unwrap());
    assert!(ressort_tests::picture::open(&folder.path("sheet.png")) == shown);
}
