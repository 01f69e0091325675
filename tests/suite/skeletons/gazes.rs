//! Looking at things.

use ressort_core::prelude::*;

use super::{bone, degrees, figure, motion, wait};

#[test]
fn a_rate_limit_adds_up_from_step_to_step_and_smoothing_closes_a_share() {
    let mut figure = figure(
        "part a pivot=0,0 tip=9,0 look=it look_rate=120\npart b pivot=0,0 tip=9,0 look=it look_ease=0.5\npart c pivot=0,0 tip=9,0 look=other",
    );
    figure.look_at("it", Vec2::int(0, 50));
    figure.look_at("other", Vec2::int(50, -50));
    let mut seen = Vec::new();
    for steps in [1, 1, 28, 60] {
        wait(&mut figure, steps);
        seen.push(["a", "b", "c"].map(|name| degrees(&figure, name)));
    }
    assert_eq!(seen, [[2, 45, -45], [4, 68, -45], [60, 90, -45], [90, 90, -45]]);

    figure.look_away("it");
    wait(&mut figure, 10);
    assert_eq!(
        ["a", "b", "c"].map(|name| degrees(&figure, name)),
        [70, 0, -45],
        "it turns back as it turned there"
    );
}

#[test]
fn a_head_does_not_flick_as_its_body_turns_through_half_a_circle() {
    for turn in ["", "look_rate=600", "look_ease=0.3"] {
        let mut figure = figure(&format!(
            "part body pivot=0,0\npart head pivot=0,0 parent=body limit=-60,60 look=it {turn}"
        ));
        for body in 90..=450 {
            figure.set_angle(bone(&figure, "body"), Angle::degrees(body)).unwrap();
            figure.look_at("it", Vec2::polar(Angle::degrees(body + 20), fx!(100)));
            wait(&mut figure, 1);
            assert!(body < 110 || degrees(&figure, "head") == 20, "{turn} at {body}");
        }
    }
}

#[test]
fn a_free_bone_goes_the_short_way_across_half_a_circle_and_a_limited_one_goes_round_the_front() {
    let mut figure = figure(
        "part free pivot=0,0 tip=9,0 look=it look_rate=300\npart held pivot=0,0 tip=9,0 look=it look_rate=300 limit=-150,150",
    );
    figure.look_at("it", Vec2::polar(Angle::degrees(170), fx!(100)));
    wait(&mut figure, 60);
    figure.look_at("it", Vec2::polar(Angle::degrees(-170), fx!(100)));
    let step = |_| {
        wait(&mut figure, 1);
        [degrees(&figure, "free"), degrees(&figure, "held")]
    };
    let path: Vec<[i32; 2]> = (0..60).map(step).collect();
    assert_eq!(
        [path[0], path[2], path[3], path[29], path[59]],
        [[175, 145], [-175, 135], [-170, 130], [-170, 0], [-170, -150]]
    );
}

#[test]
fn a_gaze_yields_to_keyframes_and_goes_on_from_where_they_left_it() {
    let mut figure = figure("part head pivot=0,0 look=it look_rate=60");
    figure.look_at("it", Vec2::int(100, 0));
    figure.play(&motion("nod frames=1\nangle head 5236"), Tick::ZERO).unwrap();
    wait(&mut figure, 5);
    assert_eq!(degrees(&figure, "head"), 30);
    figure.stop("body", Tick::ZERO).unwrap();
    wait(&mut figure, 5);
    assert_eq!(degrees(&figure, "head"), 25);
}
