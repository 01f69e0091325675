//! Where bones go, how they are drawn, and reaching.

use proptest::prelude::*;
use ressort_core::art::*;
use ressort_core::prelude::*;
use ressort_formats::{rig, spr};
use ressort_tests::program::Folder;
use ressort_tests::seeded;

use super::{bone, figure, motion, wait};
use crate::posing::{sprite, text};

#[test]
fn a_foot_follows_its_legs_stretch_and_neither_collapses_nor_flips_with_it() {
    let mut figure = figure(
        "part leg pivot=0,0\npart foot pivot=0,10 parent=leg inherit_scale=no\npart sock pivot=0,10 parent=leg",
    );
    figure
        .play(&motion("swing frames=3 fps=1 loop=no\nscale_y leg 100 0 -100"), Tick::ZERO)
        .unwrap();
    for (ankle, stretch) in [(0, 0), (-10, -1)] {
        wait(&mut figure, 60);
        let [foot, sock] = ["foot", "sock"].map(|name| figure.placement(bone(&figure, name)));
        assert_eq!((foot.at, foot.scale), (Vec2::int(0, ankle), Vec2::int(1, 1)));
        assert_eq!((sock.at, sock.scale), (Vec2::int(0, ankle), Vec2::int(1, stretch)));
    }
}

#[test]
fn a_rest_pose_a_negative_scale_and_facing_left_carry_down_the_chain() {
    let parts = |root: &str| {
        format!("part a pivot=0,0 {root}\npart b pivot=10,0 tip=14,0 parent=a angle=90")
    };
    let tip = |figure: &Marionette| figure.tip(bone(figure, "b")).round();
    assert_eq!(
        ["", "angle=90", "scale=-1,1", "scale=2,2"].map(|root| tip(&figure(&parts(root)))),
        [(10, 4), (-4, 10), (-10, 4), (20, 8)].map(|(x, y)| Point::new(x, y))
    );
    let mut turned = figure(&parts(""));
    (turned.facing, turned.scale) = (Side::Left, fx!(3));
    turned.step(Vec2::int(100, 0), None);
    assert_eq!(tip(&turned), Point::new(70, 12));
}

fn drawn(parts: &str) -> String {
    let mut rig = rig::parse(&format!("rig r 8x8\n{parts}")).unwrap();
    rig.props.push(sprite("3 2 1"));
    let puppet = Puppet::new(&rig.blank().unwrap(), &rig).unwrap();
    let cel = puppet.draw(&puppet.skeleton().rest()).unwrap();
    let slot = |&ink: &Ink| {
        puppet
            .palette()
            .get(ink)
            .map_or('.', |color| char::from_digit((color.r / 25).into(), 10).unwrap())
    };
    cel.pixels.map(slot).to_string().trim_end().replace('\n', " ")
}

#[test]
fn a_bone_is_a_sprite_a_bar_or_nothing_in_the_order_of_z() {
    assert_eq!(drawn("part a sprite=s pivot=4,4"), "3 2 1");
    assert_eq!(drawn("part a sprite=s pivot=4,4 sprite_rot=90"), "123");
    assert_eq!(drawn("part a sprite=s pivot=4,4 scale=1,-1"), "1 2 3");
    let crossed = |z| {
        drawn(&format!(
            "part a sprite=s anchor=0,1 pivot=4,4\npart b bar=1 color=225,0,0 pivot=3.5,4.5 tip=5.5,4.5 z={z}"
        ))
    };
    assert_eq!([crossed(1), crossed(-1)], [".3. 999 .1.", ".3. 929 .1."]);
    assert_eq!(
        drawn("part v virtual=yes pivot=4,4 angle=90\npart a sprite=s pivot=4,4 parent=v"),
        "123"
    );
    assert_eq!(
        drawn("part plain pivot=0,4").split(' ').map(str::len).collect::<Vec<_>>(),
        [18, 20, 20, 18].map(|_| 20)
    );
}

#[test]
fn a_rigs_sprites_are_read_from_beside_it_and_a_recipe_notices_when_one_changes() {
    let folder = Folder::default();
    folder.write("body.spr", spr::write(&sprite("11 11")));
    folder.write(
        "art/a.rig",
        "rig a 2x2\npart torso x=0,2 y=0,2 pivot=1,2\npart hat sprite=hat pivot=1,0 parent=torso",
    );
    let anim = "ressort sprite anim body.spr --rig art/a.rig --kind idle --out-spr out.spr --out-anm a.anm";
    assert!(
        folder
            .shell(anim)
            .error(1)
            .contains("a.rig:3:17: there is no file `hat.spr` beside the rig")
    );
    folder.write("art/hat.spr", spr::write(&sprite("22")));
    folder.shell(anim).facts(0);
    assert_eq!(text(&Cel::of_sprite(&folder.sprite("out.spr"), 0)), "22\n11\n11\n");
    folder.write("art/hat.spr", spr::write(&sprite("33")));
    assert_eq!(folder.shell("ressort sprite verify a.anm").expect(90)["changed"][0], "rig");
}

#[test]
fn the_ready_made_humanoid_has_16_joints_stands_on_its_anchor_and_takes_the_built_in_motions() {
    for height in [24, 48, 200] {
        let rig = Rig::humanoid(height);
        let puppet = Puppet::new(&rig.blank().unwrap(), &rig).unwrap();
        let standing = puppet.draw(&puppet.skeleton().rest()).unwrap();
        assert_eq!(
            (rig.parts.len(), puppet.skeleton().ids().count(), rig::parse(&rig::write(&rig))),
            (16, 17, Ok(rig.clone()))
        );
        assert!(
            standing.anchor.y == standing.pixels.size().corner().y
                && standing.pixels.size().height.abs_diff(height) <= height / 16,
            "{}",
            text(&standing)
        );
        assert!(Move::Walk.motion(&puppet, 8).unwrap().travel().iter().all(|&travel| travel > 0));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn two_bones_reach_any_reachable_point_and_point_at_any_other(
        lengths in [1..120, 1..120], rest in [-180..180, -180..180], target in [-2500..2500, -2500..2500], knee: bool, left: bool, mirrored: bool,
    ) {
        let [upper, lower] = [0, 1].map(|bone| Vec2::polar(Angle::degrees(rest[bone]), Fx::int(lengths[bone])));
        let scale = if mirrored { "-1,1" } else { "1,1" };
        let mut figure = figure(&format!("part base pivot=0,0 angle=40 scale={scale}\npart upper pivot=0,0 parent=base\npart lower pivot={upper} tip={} parent=upper", upper + lower));
        let (lower, target) = (bone(&figure, "lower"), Vec2::int(target[0], target[1]) / 10);
        figure.facing = if left { Side::Left } else { Side::Right };
        figure.reach(lower, target, if knee { Bend::Knee } else { Bend::Elbow }).unwrap();
        wait(&mut figure, 1);

        let nearest = target.length().clamp(Fx::int((lengths[0] - lengths[1]).abs()), Fx::int(lengths[0] + lengths[1]));
        let (joint, tip) = (figure.placement(lower).at, figure.tip(lower));
        prop_assert!((tip - target).length() - (nearest - target.length()).abs() < fx!(0.125), "{tip} for {target}");
        let is_clockwise = joint.cross(tip - joint) > Fx::ZERO;
        prop_assert!(nearest != target.length() || joint.cross(tip - joint).abs() < Fx::ONE || is_clockwise == (knee != (left != mirrored)));
    }
}
