//! Keyframes, tracks, fades and what code may write.

use ressort_core::art::{Bend, Channel, LiveError, Local};
use ressort_core::math::digest;
use ressort_core::prelude::*;

use super::{bone, degrees, figure, motion, wait};

const PARTS: &str = "part torso pivot=0,0\npart arm_front pivot=0,0 parent=torso\npart leg_front pivot=0,9\npart leg_front_lower pivot=0,19 tip=0,29";

#[test]
fn keyframes_are_interpolated_and_a_cycle_loops_while_a_transition_holds() {
    let mut figure = figure(PARTS);
    figure
        .play(
            &motion("walk frames=2 fps=2 track=legs\nangle leg_front 0 -6981\ny root 0 400"),
            Tick::ZERO,
        )
        .unwrap();
    figure
        .play(
            &motion("aim frames=2 fps=2 loop=no track=arms\nangle arm_front 0 -15708"),
            Tick::ZERO,
        )
        .unwrap();
    let mut at = |steps| {
        wait(&mut figure, steps);
        (
            degrees(&figure, "leg_front"),
            degrees(&figure, "arm_front"),
            figure.placement(bone(&figure, "torso")).at.y.round(),
            figure.is_playing("arms"),
        )
    };
    assert_eq!(
        [at(15), at(15), at(15), at(15)],
        [(-20, -45, 2, true), (-40, -90, 4, false), (-20, -90, 2, false), (0, -90, 0, false)]
    );
}

#[test]
fn one_track_takes_its_share_of_a_whole_body_motion_and_a_stray_row_is_refused() {
    let mut figure = figure(PARTS);
    figure
        .play_on(
            "legs",
            &motion("all frames=1\nangle leg_front 1745\nangle arm_front 1745"),
            Tick::ZERO,
        )
        .unwrap();
    wait(&mut figure, 1);
    assert_eq!((degrees(&figure, "leg_front"), degrees(&figure, "arm_front")), (10, 0));
    let stray = figure.play(&motion("m frames=1 track=arms\nangle leg_front_lower 1"), Tick::ZERO);
    assert_eq!(
        stray,
        Err(LiveError::OutsideTrack { bone: "leg_front_lower".into(), track: "arms".into() })
    );
    assert_eq!(figure.stop("tail", Tick::ZERO), Err(LiveError::UnknownTrack("tail".into())));

    let own = super::figure(&format!("{PARTS}\ntrack top torso\ntrack gun arm_front"));
    let track =
        |name| &*own.skeleton().tracks()[usize::from(own.skeleton()[bone(&own, name)].track)];
    assert_eq!(["torso", "arm_front", "leg_front_lower"].map(track), ["top", "gun", "body"]);
}

#[test]
fn a_cross_fade_is_even_and_one_that_is_cut_short_does_not_jump() {
    let (mut figure, forward, back) = (
        figure(PARTS),
        motion("a frames=1\nangle arm_front -17453"),
        motion("b frames=1\nangle arm_front 8727"),
    );
    let mut path = Vec::new();
    for step in 0..16 {
        figure.play(if step < 5 { &forward } else { &back }, Tick(10)).unwrap();
        wait(&mut figure, 1);
        path.push(degrees(&figure, "arm_front"));
    }
    assert_eq!(path, [-10, -20, -30, -40, -50, -40, -30, -20, -10, 0, 10, 20, 30, 40, 50, 50]);
}

#[test]
fn a_cycle_that_travels_goes_by_distance_in_either_direction() {
    let mut figure = figure(PARTS);
    figure
        .play(&motion("walk frames=2\ntravel 1000 3000\nangle leg_front 0 -6981"), Tick::ZERO)
        .unwrap();
    let mut at = |x| {
        figure.step(Vec2::int(x, 0), None);
        wait(&mut figure, 7);
        degrees(&figure, "leg_front")
    };
    assert_eq!([at(0), at(5), at(10), at(25), at(45), at(-15)], [0, -20, -40, -20, -20, -20]);
}

#[test]
fn code_may_write_another_channel_of_a_keyed_bone_and_another_bone_of_its_track() {
    let mut figure = figure(PARTS);
    figure.play(&motion("pump frames=1 track=legs\nscale_y leg_front 50"), Tick::ZERO).unwrap();
    let (thigh, shin) = (bone(&figure, "leg_front"), bone(&figure, "leg_front_lower"));
    figure.set_angle(thigh, Angle::degrees(25)).unwrap();
    figure
        .write(shin, &[Channel::ScaleY], Local { scale: Vec2::int(9, 3), ..Local::REST })
        .unwrap();
    wait(&mut figure, 3);
    assert_eq!(
        (degrees(&figure, "leg_front"), figure.pose()[thigh].scale.y, figure.pose()[shin].scale),
        (25, fx!(0.5), Vec2::int(1, 3))
    );
    figure.release(thigh);
    wait(&mut figure, 1);
    assert_eq!(degrees(&figure, "leg_front"), 0);
}

#[test]
fn a_conflict_is_an_error_that_changes_nothing_in_that_skeleton_or_in_its_twin() {
    let mut figure = figure(PARTS);
    figure.play(&motion("kick frames=2 fps=2\nangle leg_front 0 -6981"), Tick::ZERO).unwrap();
    let (mut twin, thigh) = (figure.clone(), bone(&figure, "leg_front"));
    let conflict = Err(LiveError::Conflict {
        motion: "kick".into(),
        bone: "leg_front".into(),
        channel: Channel::Angle,
    });
    assert_eq!(
        figure.write(
            thigh,
            &[Channel::X, Channel::Angle],
            Local { offset: Vec2::int(5, 5), ..Local::REST }
        ),
        conflict
    );
    assert_eq!(figure.reach(bone(&figure, "leg_front_lower"), Vec2::ZERO, Bend::Knee), conflict);
    wait(&mut figure, 30);
    wait(&mut twin, 30);
    assert_eq!((digest(&figure), degrees(&twin, "leg_front")), (digest(&twin), -40));
}

#[test]
fn a_motion_fades_in_from_where_code_had_put_the_bone() {
    let mut figure = figure(PARTS);
    figure.set_angle(bone(&figure, "arm_front"), Angle::degrees(-80)).unwrap();
    wait(&mut figure, 1);
    figure.play(&motion("hang frames=1 track=arms\nangle arm_front 0"), Tick(10)).unwrap();
    let angles = [1, 4, 5].map(|steps| {
        wait(&mut figure, steps);
        degrees(&figure, "arm_front")
    });
    assert_eq!(angles, [-72, -40, 0]);
}

#[test]
fn a_motion_that_has_ended_plays_again_on_restart() {
    let mut figure = figure(PARTS);
    let aim = motion("aim frames=2 fps=2 loop=no track=arms\nangle arm_front 0 -15708");
    figure.play(&aim, Tick::ZERO).unwrap();
    wait(&mut figure, 60);
    figure.restart("arms", Tick::ZERO).unwrap();
    wait(&mut figure, 15);
    assert_eq!((degrees(&figure, "arm_front"), figure.is_playing("arms")), (-45, true));
}

#[test]
fn the_longest_fade_stays_at_its_start() {
    let mut figure = figure(PARTS);
    let raise = motion("raise frames=1 track=arms\nangle arm_front -15708");
    figure.play(&raise, Tick(u32::MAX)).unwrap();
    wait(&mut figure, 30);
    assert_eq!(degrees(&figure, "arm_front"), 0);
}
