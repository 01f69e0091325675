//! The levels of a world are joined rooms.

use std::collections::{HashSet, VecDeque};

use ressort_core::prelude::*;
use ressort_core::replay::{Recorder, Tape, verify};
use ressort_core::sim::{Leave, Prefab, Rules};
use ressort_formats::{rml, rr};
use ressort_tests::program::{Folder, ressort};
use ressort_tests::{corpus, files_in};

use super::{map, sample};

fn ways(folder: &Folder, name: &str) -> Vec<String> {
    folder
        .read(name)
        .lines()
        .filter(|it| it.starts_with("edge") || it.starts_with("door"))
        .map(Into::into)
        .collect()
}

#[test]
fn the_maps_of_a_tiled_world_are_joined_where_they_touch_whether_listed_or_matched() {
    let folder = Folder::default();
    let stairs = r#"<objectgroup><object id="1" name="stairs" x="16" y="0" width="16" height="32"><properties><property name="to" value="x3y1"/></properties></object></objectgroup>"#;
    for (name, text) in [
        ("maps/hall.tmx", map(4, 4, stairs)),
        ("x2y1.tmx", map(2, 4, "")),
        ("x3y1.tmx", map(2, 2, "")),
    ] {
        folder.write(name, text);
    }
    let world = r#"{"maps":[{"fileName":"maps\\hall.tmx","x":0,"y":0}],"patterns":[{"regexp":"x(\\d+)y(\\d+)\\.tmx","multiplierX":32,"multiplierY":32}]}"#;
    folder.write("a.world", world);
    assert_eq!(
        folder
            .shell("ressort scene import a.world --map stairs=room:door --out out/start.rml")
            .lines()
            .len(),
        6
    );
    assert_eq!(
        ways(&folder, "out/start.rml"),
        ["door stairs at=1,0 size=1,2 to=x3y1", "edge right to=x2y1 shift=2 span=2,3"]
    );
    assert_eq!(
        ways(&folder, "out/x2y1.rml"),
        ["edge left to=hall shift=-2 span=0,1", "edge right to=x3y1 span=0,1"]
    );
}

#[test]
fn levels_meet_in_a_row_if_their_world_is_one_and_never_across_worlds_or_depths() {
    let mut project: serde_json::Value = serde_json::from_str(&sample("yard.ldtk")).unwrap();
    let yard = project["levels"][0].take();
    let level = |name: &str, depth: i32| {
        let mut level = yard.clone();
        (level["identifier"], level["worldDepth"]) = (name.into(), depth.into());
        level
    };
    project["levels"] = serde_json::json!([]);
    project["worlds"] = serde_json::json!([
        {"worldLayout": "LinearVertical", "levels": [level("A", 0), level("../B", 0), level("C", 1)]},
        {"worldLayout": "LinearHorizontal", "levels": [level("A", 0), level("D", 0)]},
    ]);
    let folder = Folder::default();
    folder.write("a.ldtk", project.to_string());
    folder.shell("ressort scene import a.ldtk --world --level D --out out/start.rml").expect(0);
    let all = ["start", "A", "___B", "C", "A-2"]
        .map(|it| ways(&folder, &format!("out/{it}.rml")).join(" "));
    assert_eq!(
        all,
        ["edge left to=A-2", "edge bottom to=___B", "edge top to=A", "", "edge right to=D"]
    );
}

const WAYS: [Buttons; 4] =
    [Buttons::letter('L'), Buttons::letter('R'), Buttons::letter('U'), Buttons::letter('D')];

state! {
    /// A light that floats through the rooms, half a cell at a step.
    #[derive(Clone)]
    struct Wisp { id: EntityId }
}

impl Game for Wisp {
    const ID: &str = "wisp";
    const CONTROLS: Controls = Controls::new(&[
        Button::new(WAYS[0], "left"),
        Button::new(WAYS[1], "right"),
        Button::new(WAYS[2], "up"),
        Button::new(WAYS[3], "down"),
    ]);
    type Role = ();
    type Event = ();

    fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
        Ok(rml::parse("scene\nprefab wisp hw=3 hh=3 beh=collider")?.prefabs)
    }

    fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
        Ok(Self { id: world.find("wisp").unwrap().id() })
    }

    fn step(&mut self, world: &mut World<()>, inputs: &[Input], _: &mut Events<()>) {
        let held = inputs[0].buttons;
        world.get_mut(self.id).unwrap().velocity =
            Vec2::int(held.direction(WAYS[0], WAYS[1]), held.direction(WAYS[2], WAYS[3])) * 8;
        world.move_bodies();
        if let Some(way) = world.way_out(self.id) {
            world.go_through(&way, [&mut self.id], Leave::Reset).ok();
        }
    }
}

/// The fewest moves from `start` to a room that is not among those `seen`.
fn way_on(start: &Sim<Wisp>, seen: &HashSet<String>) -> Option<Vec<Buttons>> {
    let (mut known, mut waiting) = (HashSet::new(), VecDeque::from([(start.clone(), Vec::new())]));
    while let Some((sim, moves)) = waiting.pop_front() {
        for way in WAYS {
            let mut next = sim.clone();
            (0..2).for_each(|_| _ = next.step(&[way.into()]));
            let (world, longer) = (next.world(), || [&moves[..], &[way]].concat());
            let cell = world.map().cell_at(world.get(next.game().id).unwrap().centre());
            if !seen.contains(&world.scene().name) {
                return Some(longer());
            } else if world.map().symbol(cell).is_some()
                && known.insert((world.scene_digest().0, cell.column, cell.row))
            {
                waiting.push_back((next, longer()));
            }
        }
    }
    None
}

#[test]
#[ignore = "needs RESSORT_CORPUS"]
fn corpus_every_level_of_gridvania_is_walked_in_one_replay() {
    let (folder, file) = (Folder::default(), corpus("maps/WorldMap_GridVania_layout.ldtk"));
    let (out, rules) = (
        folder.path("Entrance.rml"),
        [
            "--map",
            "Player=wisp",
            "--map",
            "Teleport=room:door",
            "--map",
            "Ladder=backdrop",
            "--map",
            "SecretArea=none",
        ],
    );
    ressort(&[&["scene", "import", &file, "--world", "--out", &out][..], &rules].concat())
        .expect(0);
    let rooms = Vec::from_iter(
        files_in(folder.path(""), "rml")
            .iter()
            .map(|it| rml::parse(&std::fs::read_to_string(it).unwrap()).unwrap()),
    );
    let first = rooms.iter().find(|it| it.name == "Entrance").unwrap();
    let mut sim = Sim::<Wisp>::with_rooms(first, &rooms, Seed(0), Rules::newest::<Wisp>()).unwrap();
    assert_eq!(sim.world().check_rooms(), []);
    let (mut recorder, mut seen) = (Recorder::new(&sim, &[]), HashSet::from([first.name.clone()]));
    while let Some(moves) = (seen.len() < rooms.len()).then(|| way_on(&sim, &seen)).flatten() {
        let inputs = Vec::from_iter(moves.into_iter().map(|it| [Input::from(it)]));
        recorder.play(&mut sim, &Tape::from_iter(inputs.iter().map(|it| (Tick(2), &it[..]))));
        seen.insert(sim.world().scene().name.clone());
    }
    let missed = Vec::from_iter(rooms.iter().map(|it| &*it.name).filter(|it| !seen.contains(*it)));
    assert_eq!((rooms.len(), missed), (21, vec![]));
    let replay = rr::parse(&rr::write(recorder.finish(&sim), &Wisp::CONTROLS)).unwrap();
    assert!(verify::<Wisp>(&replay, &[]).unwrap().verified());
}

#[test]
fn a_door_follows_its_to_and_what_it_leads_to_becomes_a_place_to_arrive_at() {
    let refer =
        |key: &str, id: u32| format!(r#"<property name="{key}" type="object" value="{id}"/>"#);
    let objects = format!(
        r#"<objectgroup><object id="1" name="Gate" x="0" y="0" width="16" height="16"><properties>{}{}</properties></object>
        <object id="2" name="Key" x="24" y="8"><point/></object><object id="3" name="Mark" x="40" y="8"><point/></object></objectgroup>"#,
        refer("key", 2),
        refer("to", 3)
    );
    let folder = Folder::default();
    super::import_in(&folder, map(4, 1, &objects), &["--map", "Gate=room:door"]);
    assert_eq!(
        ways(&folder, "out.rml"),
        ["door Gate at=0,0 to=map arrives=Mark", "door Mark at=2,0"]
    );
}
