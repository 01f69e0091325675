//! What the poser does with parts.

use proptest::collection::vec;
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use ressort_core::art::*;
use ressort_core::prelude::*;
use ressort_formats::{mot, rig};
use ressort_tests::seeded;

use super::{holes, masses, sample, sprite, text};

/// The frames of a table, whose header is left out.
fn frames(rows: &str, parts: &str, table: &str) -> Vec<Cel> {
    let (sprite, count) = (sprite(rows), table.lines().next().unwrap().split(' ').count() - 2);
    let puppet =
        Puppet::new(&sprite, &rig::parse(&format!("rig r {}\n{parts}", sprite.size())).unwrap())
            .unwrap();
    puppet.animate(&mot::parse(&format!("motion m frames={count}\n{table}")).unwrap()).unwrap()
}

fn posed(rows: &str, parts: &str, table: &str) -> String {
    text(&frames(rows, parts, table)[0]).trim_end().replace('\n', " ")
}

#[test]
fn what_an_arm_uncovers_is_filled_from_the_body_and_a_gun_leaves_no_ghost() {
    let parts = "part torso x=0,9 y=0,6 pivot=2,5\npart arm_front x=1,3 y=1,4 pivot=2,1 z=1 parent=torso\npart arm_front_gun x=3,9 y=3,4 pivot=2,1 z=1";
    assert_eq!(
        posed(
            "11111.... 12211.... 12211.... 122333333 11111.... 44444....",
            parts,
            "y arm_front -100"
        ),
        "12211.... 12211.... 122333333 11111.... 11111.... 44444...."
    );
}

#[test]
fn a_polygon_claims_a_diagonal_and_minus_gives_way_to_a_lower_part() {
    let diagonal =
        "part torso x=0,4 y=0,4 pivot=2,4\npart rifle poly=0,4,0,3,3,0,4,0 pivot=0,4 z=1";
    let claims = Claims::new(
        &sprite("1112 1121 1211 2111"),
        &rig::parse(&format!("rig r 4x4\n{diagonal}")).unwrap(),
    )
    .unwrap();
    assert_eq!(
        Grid::from_fn(Size::new(4, 4), |cell| if claims.owner(cell) == Some(1) {
            'r'
        } else {
            '.'
        })
        .to_string(),
        "..r.\n.r..\nr...\n....\n"
    );

    let parts = |minus| {
        format!("part torso x=0,5 y=0,2 pivot=2,2 z=1 {minus}\npart far x=3,5 y=0,2 pivot=4,0")
    };
    assert_eq!(posed("11122 11122", &parts(""), "y far 100"), "11122 11122");
    assert_eq!(posed("11122 11122", &parts("minus=far"), "y far 100"), "111.. 11122 ...22");
}

#[test]
fn a_child_inherits_and_boxes_of_one_role_and_pivot_are_one_bone() {
    let parts = "part torso x=0,1 y=0,2 pivot=0,2\npart arm_front_a x=1,2 y=0,1 pivot=1,0 parent=torso\npart arm_front_b x=2,3 y=0,1 pivot=1,0";
    assert_eq!(posed("123 1..", parts, "angle root 15708"), "11 .2 .3");
    assert_eq!(posed("123 1..", parts, "angle arm_front -15708"), ".3 .2 1. 1.");
    assert_eq!(frames("123 1..", parts, "x torso 300")[0].anchor, Point::new(-2, 2));
}

#[test]
fn a_knee_is_limited_to_one_way_and_bends_with_no_seam() {
    let (leg, parts) = (
        "11111 ".repeat(8) + &"22222 ".repeat(8),
        "part leg_front x=0,5 y=0,8 pivot=2.5,0\npart leg_front_lower x=0,5 y=8,16 pivot=2.5,8 parent=leg_front",
    );
    let cels = frames(&leg, parts, "angle leg_front_lower 0 -9000 7000 15708 30000 31000");
    assert!(cels[1] == cels[0] && cels[4] == cels[5] && cels[4] != cels[3]);
    for cel in &cels[2..4] {
        let knee = [(0, -8), (1, -8), (0, -7)].map(|(x, y)| cel.ink(Cell::new(x, y)));
        assert!(!knee.contains(&Ink::CLEAR) && holes(cel).is_empty(), "{}", text(cel));
    }
    assert_ne!(
        frames(&leg, &format!("{parts} limit=-60,0"), "angle leg_front_lower -9000")[0],
        cels[0]
    );
}

#[test]
fn an_arm_that_swings_out_of_an_outlined_body_gets_an_outline() {
    let parts =
        "part torso x=0,7 y=0,7 pivot=3,7\npart arm_front x=2,5 y=2,5 pivot=3,2 z=1 parent=torso";
    let cel = &frames(
        "0000000 0111110 0122210 0122210 0122210 0111110 0000000",
        parts,
        "x arm_front 400",
    )[0];
    // Its shoulder goes with it, in the second row.
    assert_eq!(
        text(cel),
        "000000000.\n0111110110\n0111112220\n0111112220\n0111112220\n011111000.\n0000000...\n"
    );
}

#[test]
fn a_hidden_arm_borrows_the_near_one_and_an_unclaimed_pixel_goes_with_its_neighbour() {
    let parts = "part torso x=0,5 y=0,5 pivot=2,5 z=1\npart arm_front x=1,3 y=1,4 pivot=2,1 z=2\npart arm_back like=arm_front pivot=3,1";
    assert_eq!(
        frames("33333 12211 12211 12211 44444", parts, "x arm_back 300")[0].opaque().count(),
        25 + 6
    );
    assert_eq!(
        posed(
            "1 1 2 2",
            "part head x=0,1 y=0,1 pivot=0,2\npart torso x=0,1 y=2,4 pivot=0,4",
            "x head 100"
        ),
        ".1 .1 2. 2."
    );
}

#[test]
fn a_coat_trails_behind_a_walk_and_swings_late_after_its_parent() {
    let (sprite, rig) = sample("gunman");
    let puppet = Puppet::new(&sprite, &rig).unwrap();
    let coat = puppet.skeleton().driven_by("coat").next().unwrap();
    let swing =
        |motion: &Motion, frame| puppet.pose(motion, frame)[coat].angle.to_degrees().round();
    let [walk, run] = [Move::Walk, Move::Run].map(|kind| kind.motion(&puppet, 8).unwrap());
    assert!(swing(&walk, 2) > 3 && swing(&run, 2) > swing(&walk, 2));
    let shove =
        mot::parse("motion m frames=6 fps=12 loop=no\nx torso 0 400 400 400 400 400").unwrap();
    let swings: Vec<i32> = (0..6).map(|frame| swing(&shove, frame)).collect();
    assert!(swings[0] == 0 && swings[1] > 10 && swings[4..] == [0, 0], "{swings:?}");
}

prop_compose! {
    fn any_figure()(
        pixels in vec(select(&['0', '0', '1', '2', '3', '.'][..]), 12 * 14), left: bool,
        parts in vec((select(Vec::from_iter(BoneRole::all().map(BoneRole::name).chain(["coat"]))), [0..12, 0..14, 1..9, 1..9, -2..14, -2..16, 0..3], maybe(any::<Index>())), 1..8),
    ) -> (Sprite, Rig) {
        let sprite = sprite(&Vec::from_iter(pixels.chunks(12).map(String::from_iter)).join(" "));
        let mut rig = Rig::new("r", sprite.size());
        rig.face = if left { Side::Left } else { Side::Right };
        for (number, (role, [x, y, w, h, across, down, z], parent)) in parts.into_iter().enumerate() {
            let shape = Shape::Box { min: Point::new(x, y), max: Point::new(x + w, y + h) };
            let mut part = Part::new(&format!("{role}{number}"), Some(shape), Vec2::int(across, down) + Vec2::across(Fx::ratio(number as i32, 8)));
            (part.z, part.parent) = (z, if number == 0 { None } else { parent.map(|parent| parent.get(&rig.parts).name.clone()) });
            rig.parts.push(part);
        }
        (sprite, rig)
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn whatever_the_rig_the_rest_pose_is_the_drawing_and_no_pose_adds_a_mass((sprite, rig) in any_figure(), (_, kind) in select(Move::NAMES)) {
        let (puppet, drawing) = (Puppet::new(&sprite, &rig).unwrap(), Cel::of_sprite(&sprite, 0));
        prop_assert_eq!(&puppet.draw(&puppet.skeleton().rest()).unwrap(), &drawing);
        for cel in puppet.animate(&kind.motion(&puppet, 5).unwrap()).unwrap() {
            prop_assert!(masses(&cel) <= masses(&drawing), "{}", text(&cel));
        }
    }
}
