//! Planted feet.

use proptest::collection::vec;
use proptest::prelude::*;
use ressort_core::art::*;
use ressort_core::math::Shared;
use ressort_core::prelude::*;
use ressort_tests::seeded;

use super::motion;
use crate::posing::sample;

/// Flat, up and down at three gradients, with a join at each end.
fn hills(x: Fx) -> Fx {
    let slopes = [(100, fx!(-0.25)), (300, fx!(1)), (500, fx!(-1)), (700, fx!(0.5))];
    slopes
        .into_iter()
        .map(|(start, gradient)| (x - Fx::int(start)).clamp(Fx::ZERO, fx!(120)) * gradient)
        .sum()
}

fn flat(_: Fx) -> Fx {
    Fx::ZERO
}

fn walker(sprite: &Sprite, rig: &Rig) -> Marionette {
    Marionette::new(&Shared::new(Puppet::new(sprite, rig).unwrap().skeleton().clone()), Vec2::ZERO)
}

fn humanoid() -> Marionette {
    walker(&Rig::humanoid(48).blank().unwrap(), &Rig::humanoid(48))
}

/// The point of a foot's sole that is under its ankle, by way of every bone above it.
fn sole(figure: &Marionette, limb: Limb) -> Vec2 {
    let foot = figure.skeleton().with_role(BoneRole::Foot(limb)).unwrap();
    figure.placement(foot).apply(Vec2::across(figure.skeleton()[foot].pivot.x))
}

/// Moves it by each of `speeds`, checks each planted foot, and returns which were planted in each step.
fn walk(
    figure: &mut Marionette,
    ground: fn(Fx) -> Fx,
    speeds: impl IntoIterator<Item = Fx>,
) -> Vec<[bool; 2]> {
    let mut planted = [None; 2];
    let step = |speed: Fx| {
        let x = figure.position().x + speed;
        figure.step(Vec2::new(x, ground(x)), Some(&ground));
        for (limb, first) in Limb::BOTH.into_iter().zip(&mut planted) {
            let foot = figure.skeleton().with_role(BoneRole::Foot(limb)).unwrap();
            let (ankle, sole) = (figure.placement(foot).at, sole(figure, limb));
            *first = figure.is_planted(limb).then(|| first.unwrap_or([ankle, sole]));
            let Some([ankle_was, sole_was]) = *first else { continue };
            let moved = (ankle - ankle_was).length().max((sole - sole_was).length());
            assert!(
                moved < fx!(0.5) && (sole.y - ground(sole.x)).abs() < fx!(0.5),
                "{limb:?} moved {moved} to {sole}, at x = {x} and speed {speed}"
            );
        }
        planted.map(|first| first.is_some())
    };
    speeds.into_iter().map(step).collect()
}

fn share(steps: &[[bool; 2]], counts: impl Fn(&[bool; 2]) -> bool) -> usize {
    steps.iter().filter(|step| counts(step)).count() * 100 / steps.len()
}

pub(crate) fn feet_hold_at_any_speed(sprite: &Sprite, rig: &Rig) {
    for (speed, ground) in [fx!(0.05), fx!(0.4), fx!(1.25), fx!(2.5), fx!(6), fx!(40)]
        .into_iter()
        .flat_map(|speed| [(speed, flat as fn(Fx) -> Fx), (speed, hills)])
    {
        for facing in [Side::Right, Side::Left] {
            let mut figure = walker(sprite, rig);
            figure.facing = facing;
            let steps = walk(&mut figure, ground, (0..(fx!(900) / speed).floor()).map(|_| speed));
            let (front, back, neither) = (
                share(&steps, |feet| feet[0]),
                share(&steps, |feet| feet[1]),
                share(&steps, |feet| *feet == [false; 2]),
            );
            let said = format!("{} at {speed}: {front}%, {back}%, neither {neither}%", rig.name);
            assert!(
                speed > fx!(1.25) || front.min(back) >= 40 && neither <= 6,
                "a walk keeps a foot down; {said}"
            );
            assert!(
                !(fx!(2)..fx!(9)).contains(&speed)
                    || front.min(back) >= 5 && neither > 10 && front.abs_diff(back) <= 8,
                "a run has flights; {said}"
            );
        }
    }
}

#[test]
fn a_planted_foot_stays_put_on_the_flat_and_on_slopes_at_any_speed() {
    let humanoid = (Rig::humanoid(48).blank().unwrap(), Rig::humanoid(48));
    for (sprite, rig) in [humanoid, sample("gunman"), soldier::Figure::own().unwrap()] {
        feet_hold_at_any_speed(&sprite, &rig);
    }
}

#[test]
fn a_step_is_an_arc_and_the_feet_alternate_by_distance_whatever_the_pace() {
    let landings = |speed: Fx| {
        let (mut figure, mut landed, mut highest) = (humanoid(), Vec::new(), Fx::ZERO);
        for _ in 0..(fx!(200) / speed).floor() {
            let before = Limb::BOTH.map(|limb| figure.is_planted(limb));
            walk(&mut figure, flat, [speed]);
            highest = highest.max(-sole(&figure, Limb::Front).y);
            landed.extend(
                Limb::BOTH
                    .into_iter()
                    .zip(before)
                    .filter(|&(limb, was)| !was && figure.is_planted(limb))
                    .map(|(limb, _)| limb),
            );
        }
        assert!(
            (fx!(4)..fx!(6)).contains(&highest)
                && landed[2..].windows(2).all(|pair| pair[0] != pair[1]),
            "{highest} {landed:?}"
        );
        landed.len()
    };
    assert!(landings(fx!(0.125)).abs_diff(landings(fx!(1))) <= 1 && landings(fx!(1)) >= 10);
}

#[test]
fn when_it_stops_the_feet_come_home_one_at_a_time() {
    for distance in 20..60 {
        let mut figure = humanoid();
        walk(&mut figure, flat, (0..distance).map(|_| Fx::ONE));
        let idle = walk(&mut figure, flat, [Fx::ZERO; 60]);
        assert!(!idle.contains(&[false; 2]) && idle[45..] == [[true; 2]; 15]);
        assert!(
            Limb::BOTH
                .iter()
                .all(|&limb| (sole(&figure, limb) - figure.position()).length() <= fx!(1.1)),
            "after {distance}"
        );
    }
}

#[test]
fn keyframes_take_a_leg_from_the_ground_and_a_lift_carries_the_feet() {
    let mut figure = humanoid();
    walk(&mut figure, flat, [Fx::ZERO; 5]);
    figure.play(&motion("kick frames=1\nangle leg_front -15708"), Tick::ZERO).unwrap();
    assert_eq!(walk(&mut figure, flat, [Fx::ZERO; 3]), [[false, true]; 3]);
    assert!(sole(&figure, Limb::Front).y < fx!(-20));

    let mut rider = humanoid();
    for step in 1..50 {
        rider.carry(Vec2::int(2, -1));
        rider.step(Vec2::int(2 * step, -step), Some(&|_| Fx::int(-step)));
        assert!(Limb::BOTH.iter().all(|&limb| rider.is_planted(limb)
            && (sole(&rider, limb) - rider.position()).length() < fx!(0.5)));
    }
}

#[test]
fn at_an_edge_no_foot_stands_on_air() {
    let (mut figure, cliff) = (humanoid(), |x: Fx| if x < fx!(50) { Fx::ZERO } else { fx!(500) });
    for x in (0..49).chain([49; 60]) {
        figure.step(Vec2::int(x, 0), Some(&cliff));
        assert!(
            Limb::BOTH
                .iter()
                .all(|&limb| !figure.is_planted(limb) || sole(&figure, limb).x < fx!(50.2))
        );
    }
    assert!(Limb::BOTH.iter().all(|&limb| figure.is_planted(limb)));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_planted_foot_stays_put_through_any_starts_stops_and_reversals(start in 0..900, runs in vec((-400..400, 1..40_usize), 1..12), scale in 5..30) {
        let mut figure = humanoid();
        figure.scale = Fx::ratio(scale, 10);
        figure.carry(Vec2::new(Fx::int(start), hills(Fx::int(start))));
        walk(&mut figure, hills, runs.into_iter().flat_map(|(speed, steps)| std::iter::repeat_n(Fx::ratio(speed / 20 * 20, 100), steps)));
    }
}
