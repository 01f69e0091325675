//! Generated people.

use std::collections::BTreeSet;

use ressort_core::art::{BoneRole, Limb, Part, Rig, Silhouette, Style};
use ressort_core::math::{Fx, Seed};
use ressort_core::sim::Cell;
use ressort_core::studio::bodies::{Archetype, Body, Stature};
use ressort_core::studio::{Judge, RigGrade};
use ressort_formats::{mot, rig, sil};
use ressort_tests::program::{Folder, Ran, program};

fn drawn(silhouette: &Silhouette) -> BTreeSet<(i32, i32)> {
    let cells = silhouette.rows.iter().filter(|&(_, &symbol)| symbol != Silhouette::CLEAR);
    cells.map(|(cell, _)| (cell.row, cell.column)).collect()
}

fn is_one_mass(mut left: BTreeSet<(i32, i32)>) -> bool {
    let mut edge = Vec::from_iter(left.pop_first());
    while let Some((y, x)) = edge.pop() {
        let beside = [(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)];
        edge.extend(beside.into_iter().filter(|next| left.remove(next)));
    }
    left.is_empty()
}

fn part(rig: &Rig, role: BoneRole) -> &Part {
    rig.parts.iter().find(|part| part.role() == Some(role)).unwrap()
}

/// Measures the drawing and the rig, and takes the generator's word for nothing.
fn hold_to_the_canon(body: &Body) {
    let (silhouette, rig) = body.draw();
    let (cells, who) = (drawn(&silhouette), format!("{:?}\n{}", body.seed(), silhouette.rows));
    let has = |part: &Part, &(row, column): &(i32, i32)| {
        part.shape.as_ref().is_some_and(|shape| shape.contains(Cell::new(column, row)))
    };
    assert!(cells.iter().all(|cell| rig.parts.iter().any(|part| has(part, cell))), "{who}");
    let height = i32::from(rig.size.height);
    assert_eq!((cells.first().unwrap().0, cells.last().unwrap().0), (0, height - 1), "{who}");

    let [hip, knee, elbow] = [BoneRole::Leg, BoneRole::Shin, BoneRole::Forearm]
        .map(|role| part(&rig, role(Limb::Front)).pivot.y.round());
    for (rows, least, most) in [(height - hip, 44, 55), (knee, 70, 75), (elbow, 33, 45)] {
        assert!((least * height..=most * height).contains(&(rows * 100)), "{rows} rows: {who}");
    }
    let forearm = part(&rig, BoneRole::Forearm(Limb::Front));
    let reaches_below = cells.iter().any(|cell| cell.0 >= hip && has(forearm, cell));
    assert_eq!(reaches_below, body.build().archetype == Archetype::LongArmed, "{who}");
    assert!(is_one_mass(cells), "{who}");
}

#[test]
fn ten_thousand_bodies_are_whole_rigged_and_within_the_canon() {
    Body::series(Seed(0), None).take(10_000).for_each(|body| hold_to_the_canon(&body));
}

#[test]
fn a_body_is_exactly_as_tall_as_was_asked_and_still_within_the_canon() {
    for height in Stature::RANGE {
        for body in Body::series(Seed(u64::from(height) * 100), Stature::new(height)).take(60) {
            hold_to_the_canon(&body);
            assert_eq!(body.draw().1.size.height, u16::from(height));
            let (_, drawn) = body.draw();
            assert_eq!(rig::parse(&rig::write(&drawn)), Ok(drawn));
            assert_eq!(body.build().archetype, Body::new(body.seed(), None).build().archetype);
        }
    }
}

#[test]
fn every_rig_passes_the_grader_and_every_run_flies_lands_and_keeps_above_the_ground() {
    for body in Body::series(Seed(1), None).take(60) {
        let person = body.person().unwrap();
        let seed = body.seed();
        assert_eq!(RigGrade::of(&person.sprite, &person.rig).unwrap().problems, [], "{seed}");
        let cels = person.puppet.animate(&person.run).unwrap();
        let lowest = cels.iter().map(|cel| cel.opaque().last().unwrap().0.row).collect::<Vec<_>>();
        assert_eq!(lowest.iter().max(), Some(&-1), "{seed}: {lowest:?}");
        assert!(lowest.iter().any(|&row| row < -1), "{seed} never leaves the ground");
        let marks =
            Judge::new(&person.puppet, ressort_core::art::Move::Run).unwrap().mark(&person.run);
        assert!(marks.skated < Fx::ONE && marks.tread == Fx::ONE, "{seed}: {marks:?}");
    }
}

#[test]
fn the_lanky_take_longer_and_slower_steps_than_the_squat_of_their_height() {
    let runs = |archetype| {
        let kind =
            Body::series(Seed(1), Stature::new(48)).filter(|b| b.build().archetype == archetype);
        let runs = kind.take(8).map(|body| body.person().unwrap().run);
        runs.map(|run| (run.travel().iter().sum::<i32>(), run.fps())).collect::<Vec<_>>()
    };
    let squat = runs(Archetype::Squat);
    for lanky in runs(Archetype::Lanky) {
        assert!(squat.iter().all(|squat| lanky.0 > squat.0 && lanky.1 < squat.1), "{lanky:?}");
    }
}

#[test]
fn a_hundred_bodies_are_a_hundred_people_whose_sleeves_stand_out() {
    let (style, mut outlines, mut clothes) = (Style::default(), BTreeSet::new(), BTreeSet::new());
    for body in Body::series(Seed(1), Stature::new(48)).take(100) {
        let (silhouette, _) = body.draw();
        let brightness = |symbol| {
            let zone = silhouette.zones.iter().find(|zone| zone.symbol == symbol).unwrap();
            let ramp = &style.material(&zone.material).unwrap().ramp;
            style.palette.get(ramp[ramp.len() / 2]).unwrap().luma()
        };
        assert!(brightness('t').abs_diff(brightness('a')) >= 32, "{}", body.seed());
        outlines.insert(drawn(&silhouette));
        clothes.insert(format!("{:?}", silhouette.zones));
    }
    assert_eq!((outlines.len(), clothes.len()), (100, 100));
}

fn gallery(arguments: &[&str]) -> Ran {
    program("ressort-gallery").args(arguments).output().unwrap().into()
}

#[test]
fn the_list_has_a_line_for_each_and_shapes_has_one_of_each_kind() {
    let lines = gallery(&["--list", "--count", "5", "--seed", "9", "--height", "20"]).lines();
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["seed"])), [9, 10, 11, 12, 13]);
    assert!(
        lines
            .iter()
            .all(|line| line["coverage_pct"] == 100 && line["knee_pct"].as_f64().unwrap() >= 70.0)
    );
    let shapes = gallery(&["--shapes"]).lines();
    assert_eq!(
        Vec::from_iter(shapes.iter().map(|line| &line["shape"])),
        Vec::from_iter(Archetype::ALL.iter().map(|it| it.name()))
    );
    assert!(gallery(&["--height", "17"]).error(2).contains("from 18 to 64"));
    assert!(gallery(&[]).error(1).contains("--sheet"));
    assert!(gallery(&["--sheet", "a.png", "--count", "9999"]).error(1).contains("too large"));
}

#[test]
fn an_export_is_the_person_and_never_replaces_an_edit_unasked() {
    let folder = Folder::default();
    let export = ["--export", &folder.path(""), "--seed", "7", "--count", "1"];
    gallery(&export).expect(0);
    assert_eq!(folder.names(), ["7.mot", "7.rig", "7.sil", "7.spr"]);
    let person = Body::new(Seed(7), None).person().unwrap();
    let drawing = sil::parse(&folder.read("7.sil")).unwrap().resolve(&Style::default()).unwrap();
    assert_eq!(drawing.shade("7").unwrap(), folder.sprite("7.spr"));
    assert_eq!(rig::parse(&folder.read("7.rig")).unwrap(), person.rig);
    assert_eq!(mot::parse(&folder.read("7.mot")).unwrap(), person.run);

    gallery(&export).expect(0);
    let edited = folder.read("7.sil") + "; mine\n";
    folder.write("7.sil", &edited);
    assert!(gallery(&export).error(1).contains("--force"));
    assert_eq!(folder.read("7.sil"), edited);
}
