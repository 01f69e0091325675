//! Figures in any stance, and figures on layers.

use proptest::prelude::*;
use ressort_core::art::*;
use ressort_core::math::Rng;
use ressort_core::prelude::*;
use ressort_formats::rig;
use ressort_tests::program::Folder;
use ressort_tests::{repository, seeded};

use super::{masses, sample, text};

const NEAR: usize = 0;
const FAR: usize = 1;
/// The near leg, the far leg, the torso, the head, the arm and an eye.
const COLORS: [[u8; 3]; 6] =
    [[220, 0, 0], [0, 0, 220], [0, 220, 0], [220, 220, 0], [220, 0, 220], [0, 220, 220]];

fn count(cel: &Cel, slot: usize) -> usize {
    cel.opaque().filter(|it| it.1.slot() == Some(slot)).count()
}

/// A figure whose legs are of any length and width, splayed or crouched, with a foot that may be higher and toes that may be out.
fn stance(seed: u64) -> (Sprite, Rig) {
    let mut rng = Rng::new(Seed(seed));
    let mut within = |least: i32, most: i32| least + rng.below((most - least + 1) as u32) as i32;
    let (length, middle, hips) = (within(8, 26), 48, 26);
    let (width, apart, bend) = (within(3, 7), within(0, 2), within(-1, length / 4).max(0));
    let (mut pixels, is_near_left) =
        (Grid::filled(Size::new(96, (hips + length) as u16), Ink::CLEAR), within(0, 1) == 0);
    let mut fill = |slot: usize, columns: std::ops::Range<i32>, row: i32| {
        for column in columns {
            *pixels.get_mut(Cell::new(column, row)).unwrap() = Ink::new(slot).unwrap();
        }
    };
    let (half, raised, mut parts) = (width + apart, within(-3, 3), String::new());
    for (row, (slot, half)) in (1..hips).map(|row| (row, if row < 9 { (3, 4) } else { (2, half) }))
    {
        fill(slot, middle - half..middle + half, row);
    }
    fill(5, middle + 2..middle + 3, 4);
    for row in 11..22 {
        fill(4, middle - 2..middle + 1, row);
    }
    for side in [-1, 1] {
        let is_near = (side < 0) == is_near_left;
        let (slot, name, z) = if is_near {
            (NEAR, "leg_front", [2, 4][within(0, 1) as usize])
        } else {
            (FAR, "leg_back", 1)
        };
        let (own, splay, toe) =
            (length - (raised * side).max(0), within(bend * 2, length * 2 / 3), within(1, 4));
        let (inner, is_out, sole) =
            (middle + side * apart, within(0, 1) == 0, within(1, 1 + length / 8));
        let mut outer = 0;
        for down in 0..own {
            let along = down.min(own - sole);
            let edge = inner
                + side * (splay * along / own)
                + bend * 2 * along.min(own - sole - along) / own;
            outer = if side < 0 { edge - width } else { edge };
            let (back, ahead) = match (down >= own - sole, is_out && side < 0) {
                (false, _) => (0, 0),
                (true, true) => (toe, 0),
                (true, false) => (0, toe),
            };
            fill(
                slot,
                outer - back..(outer + width + ahead).min(if side < 0 { middle } else { 96 }),
                hips + down,
            );
        }
        assert!(outer > 8);
        let (columns, hip) = (
            if side < 0 { "0,48" } else { "48,96" },
            f64::from(inner) + f64::from(side * width) / 2.0,
        );
        parts += &format!("part {name} x={columns} y={hips},99 pivot={hip},{hips} z={z}\n");
    }
    let colors = COLORS.map(|[r, g, b]| Color::new(r, g, b));
    let sprite = Sprite::new("stance", colors.into_iter().collect(), vec![pixels]).unwrap();
    let upper = "part torso x=0,96 y=9,26 pivot=48,25 z=3\npart head x=0,96 y=0,9 pivot=48,9 z=5 parent=torso\npart arm_front x=46,49 y=11,22 pivot=47.5,12 z=6 parent=torso";
    let rig = rig::parse(&format!("rig stance {}\n{upper}\n{parts}", sprite.size())).unwrap();
    (sprite, rig)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_stance_walks_steadily_on_its_feet_and_stays_in_one_piece(seed: u64) {
        let (sprite, rig) = stance(seed);
        let (puppet, drawing) = (Puppet::new(&sprite, &rig).unwrap(), Cel::of_sprite(&sprite, 0));
        prop_assert_eq!(&puppet.draw(&puppet.skeleton().rest()).unwrap(), &drawing);
        let walk = Move::Walk.motion(&puppet, 8).unwrap();
        let (travel, cels) = (walk.travel(), puppet.animate(&walk).unwrap());
        prop_assert!(travel.iter().all(|&it| it > 0 && it <= 2 * travel.iter().min().unwrap()), "{travel:?}");
        for cel in &cels {
            let lowest = cel.opaque().max_by_key(|it| it.0.row).unwrap();
            prop_assert!(lowest.0.row == -1 && lowest.1.slot() <= Some(FAR), "on a foot:\n{}{}", text(&drawing), text(cel));
            prop_assert!(4 * count(cel, NEAR) >= 3 * count(&drawing, NEAR), "{} of {}:\n{}{}", count(cel, NEAR), count(&drawing, NEAR), text(&drawing), text(cel));
            prop_assert_eq!((count(cel, 5), count(cel, 3)), (1, count(&drawing, 3)), "the face is as it was drawn");
        }
        // The near foot is flat in the second and third frames, and the body goes by its travel between them.
        let toe = |cel: &Cel| cel.opaque().filter(|it| it.0.row == -1 && it.1.slot() == Some(NEAR)).map(|it| it.0.column).max().unwrap();
        prop_assert!((100 * (toe(&cels[1]) - toe(&cels[2])) - travel[1]).abs() <= 100, "no sliding:\n{}{}", text(&cels[1]), text(&cels[2]));
        for &(name, kind) in Move::NAMES {
            for cel in puppet.animate(&kind.motion(&puppet, 8).unwrap()).unwrap() {
                prop_assert!(masses(&cel) == 1, "{name}:\n{}", text(&cel));
            }
        }
    }
}

#[test]
fn a_squat_figure_seen_from_the_front_parts_its_feet_and_keeps_its_arms_off_its_legs() {
    let slot = |Cell { column, row }| match (column, row) {
        (12..28, 0..10) => 3,
        (4..12, 11..28) => 4,
        (12..28, 10..24) => 2,
        (13..19, 24..33) | (10..19, 30..33) => NEAR,
        (21..27, 24..33) | (21..30, 30..33) => FAR,
        _ => usize::MAX,
    };
    let pixels = Grid::from_fn(Size::new(40, 33), |it| Ink::new(slot(it)).unwrap_or(Ink::CLEAR));
    let colors = COLORS.map(|[r, g, b]| Color::new(r, g, b));
    let sprite = Sprite::new("squat", colors.into_iter().collect(), vec![pixels]).unwrap();
    let parts = [
        "torso x=12,28 y=10,24 pivot=20,23 z=3",
        "head x=0,40 y=0,10 pivot=20,10 z=4 parent=torso",
        "arm_front x=0,12 y=10,28 pivot=10,13 z=5 parent=torso",
        "leg_front x=0,20 y=24,33 pivot=16,23 z=2",
        "leg_back x=20,40 y=24,33 pivot=24,23 z=1",
    ];
    let rig = rig::parse(&format!("rig squat 40x33\npart {}", parts.join("\npart "))).unwrap();
    let puppet = Puppet::new(&sprite, &rig).unwrap();
    let cels = puppet.animate(&Move::Walk.motion(&puppet, 8).unwrap()).unwrap();
    let columns = |cel: &Cel, slot, rows: std::ops::Range<i32>| {
        let own = cel.opaque().filter(|it| it.1.slot() == Some(slot) && rows.contains(&it.0.row));
        let all = Vec::from_iter(own.map(|it| it.0.column));
        [*all.iter().min().unwrap(), *all.iter().max().unwrap()]
    };
    for (contact, ahead, behind) in [(&cels[0], NEAR, FAR), (&cels[4], FAR, NEAR)] {
        let gap = columns(contact, ahead, -3..0)[0] - columns(contact, behind, -3..0)[1];
        assert!(gap > 2, "{}", text(contact));
    }
    for cel in &cels {
        assert!(columns(cel, 4, -99..0)[1] < 0, "the arm crosses the middle:\n{}", text(cel));
    }
}

#[test]
fn a_guessed_rig_covers_the_drawing_finds_its_legs_and_is_never_written_over_another() {
    for seed in 0..20 {
        let (sprite, _) = stance(seed);
        let (rig, claims) =
            (Rig::guess(&sprite), Claims::new(&sprite, &Rig::guess(&sprite)).unwrap());
        let role = |cell| claims.owner(cell).and_then(|it| rig.parts[it].role());
        let of = |slot| {
            sprite.frames()[0]
                .iter()
                .filter(move |it| it.1.slot() == Some(slot))
                .map(|it| role(it.0))
        };
        assert!(
            of(3).all(|it| it == Some(BoneRole::Head)) && of(2).all(|it| it.is_some()),
            "{seed}"
        );
        let soles = [NEAR, FAR].map(|slot| of(slot).last().unwrap());
        assert!(
            soles[0] != soles[1] && soles.iter().all(|it| matches!(it, Some(BoneRole::Leg(_)))),
            "{seed}"
        );
    }
    let folder = Folder::default();
    folder.write("a.spr", ressort_formats::spr::write(&sample("medic").0));
    assert_eq!(folder.shell("ressort sprite rig a.spr --guess").facts(0)["coverage_pct"], 100);
    folder.write("a.rig", folder.read("a.rig") + "; mine\n");
    assert!(folder.shell("ressort sprite rig a.spr --guess").error(1).contains("--force"));
}

#[test]
fn layers_are_a_rig_whose_far_leg_is_whole_behind_the_near_one() {
    use ressort_tests::ase::{cel, file, layer, words};
    let parts = [
        ("Leg R", [8, 16, 4, 14], FAR),
        ("Body", [6, 7, 8, 10], 2),
        ("Leg L", [8, 16, 4, 14], NEAR),
        ("Head", [7, 1, 6, 7], 3),
        ("Cape", [4, 8, 3, 10], 4),
    ];
    let mut chunks = Vec::from(parts.map(|it| layer(it.0, [1, 0, 0, 0, 255])));
    for (number, (_, [x, y, width, height], slot)) in (0..).zip(parts) {
        let [r, g, b] = COLORS[slot];
        chunks.push(cel(
            [number, x, y, 255, 0, 0],
            &[&words(&[width, height]), &[r, g, b, 255].repeat((width * height) as usize)],
        ));
    }
    // The far leg shows by a pixel, so that the palette has its colour.
    chunks[5] = cel([0, 9, 16, 255, 0, 0], &[&words(&[4, 14]), &[0, 0, 220, 255].repeat(56)]);
    let folder = Folder::default();
    folder.write("fox.ase", file([20, 32, 32, 1], &[chunks]));
    folder.shell("ressort sprite import fox.ase --spr fox.spr --rig fox.rig").expect(0);
    let graded = folder.shell("ressort sprite rig fox.spr").expect(0);
    assert!(
        graded["coverage_pct"] == 100 && graded["warnings"] == serde_json::json!([]),
        "{graded}"
    );

    let (sprite, rig) = (
        folder.sprite("fox.spr"),
        ressort_formats::files::read_rig(folder.path("fox.rig")).unwrap(),
    );
    assert!(rig.parts.iter().map(|it| &*it.name.text).eq([
        "leg_back",
        "torso",
        "leg_front",
        "head",
        "on4_cape"
    ]));
    let puppet = Puppet::new(&sprite, &rig).unwrap();
    assert_eq!(puppet.draw(&puppet.skeleton().rest()).unwrap(), Cel::of_sprite(&sprite, 0));
    assert!(puppet.skeleton()[puppet.skeleton().named("on4_cape").unwrap()].lag > Fx::ZERO);
    let cels = puppet.animate(&Move::Walk.motion(&puppet, 8).unwrap()).unwrap();
    let blue = cels[0]
        .opaque()
        .filter(|it| puppet.palette().get(it.1) == Some(Color::new(0, 0, 220)))
        .count();
    assert!(
        blue > 35 && cels.iter().all(|it| masses(it) == 1 && it.opaque().any(|it| it.0.row == -1)),
        "{}",
        text(&cels[0])
    );
}

#[test]
fn a_far_leg_is_a_shade_darker_in_motion_and_a_thick_outline_stays_closed() {
    let text_of = "..0000000000..\n".repeat(2)
        + &"..0099999900..\n".repeat(6)
        + &"009900..009900\n".repeat(16);
    let sprite = ressort_formats::spr::parse(&format!("sprite a 14x24\ncolor 0 0,0,0\ncolor 8 150,120,90\ncolor 9 200,160,120\nframe\n{text_of}end")).unwrap();
    let rig = rig::parse("rig a 14x24\npart torso x=0,14 y=0,8 pivot=7,8 z=3\npart leg_front x=0,7 y=8,24 pivot=3,8 z=2\npart leg_back x=7,14 y=8,24 pivot=11,8").unwrap();
    let puppet = Puppet::new(&sprite, &rig).unwrap();
    assert_eq!(count(&puppet.draw(&puppet.skeleton().rest()).unwrap(), 8), 0);
    let cels = puppet.animate(&Move::Walk.motion(&puppet, 8).unwrap()).unwrap();
    assert!(count(&cels[0], 8) > 12 && count(&cels[4], 8) > 12);
    for cel in &cels {
        let is_bare = |cell: Cell| {
            [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .any(|&(x, y)| cell.row + y < 0 && cel.ink(cell.offset(x, y)) == Ink::CLEAR)
        };
        assert!(
            cel.opaque()
                .all(|(cell, ink)| ink.slot() == Some(0) || cell.row == -1 || !is_bare(cell)),
            "{}",
            text(cel)
        );
    }
}

#[test]
fn the_five_actions_do_what_they_are_called() {
    let (sprite, rig) = sample("gunman");
    let (puppet, drawing) = (Puppet::new(&sprite, &rig).unwrap(), Cel::of_sprite(&sprite, 0));
    let play = |kind: Move| puppet.animate(&kind.motion(&puppet, 8).unwrap()).unwrap();
    let (top, front) =
        (|cel: &Cel| -cel.anchor.y, |cel: &Cel| cel.pixels.size().corner().x - cel.anchor.x);
    let hat = |cel: &Cel| cel.opaque().next().unwrap().0.column;
    let [attack, hurt, crouch, fall, land] =
        [Move::Attack, Move::Hurt, Move::Crouch, Move::Fall, Move::Land].map(play);
    assert!(
        hat(&attack[2]) < hat(&drawing) && front(&attack[4]) > front(&drawing) + 8,
        "it winds up and strikes"
    );
    assert!(
        hat(&hurt[2]) < hat(&drawing) - 5
            && top(&crouch[7]) > top(&drawing) + 7
            && top(&land[2]) > top(&drawing) + 6
    );
    assert!(fall.iter().all(|it| it.opaque().all(|it| it.0.row < -1)));
    assert!(
        [&attack[0], &attack[7], &hurt[0], &hurt[7], &crouch[0], &land[7]]
            .iter()
            .all(|it| **it == drawing)
    );
    let holds = Move::Attack.motion(&puppet, 8).unwrap().durations();
    assert!(holds[2] > 2 * holds[3] && holds[4] > 2 * holds[3], "{holds:?}");
}

#[test]
fn a_new_recipe_is_the_second_posers_and_the_first_can_be_asked_for() {
    let (folder, figure) =
        (Folder::default(), repository("tests/golden/figure/gunman").display().to_string());
    let make = |name: &str, flags: &str| {
        let made = folder
            .shell(&format!(
                "ressort sprite anim '{figure}.spr' --rig '{figure}.rig' --out-anm {name} {flags}"
            ))
            .facts(0);
        folder.shell(&format!("ressort sprite verify {name}")).expect(0);
        made["sums"].clone()
    };
    assert_ne!(make("new.anm", ""), make("old.anm", "--poser 1"));
    assert!(
        folder.read("new.anm").contains("poser=2") && folder.read("old.anm").contains("poser=1")
    );
}
