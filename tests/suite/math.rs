//! Numbers, against wide integers and against the machine's own floats.

use std::f64::consts::TAU;

use proptest::prelude::*;
use ressort_core::math::Rng;
use ressort_core::prelude::*;
use ressort_tests::seeded;

/// Numbers of every size, and the ends of the range.
fn any_fx() -> impl Strategy<Value = Fx> {
    let sized = (any::<i64>(), 0..64).prop_map(|(bits, shift)| Fx::from_bits(bits >> shift));
    prop_oneof![8 => sized, 1 => proptest::sample::select(&[Fx::MIN, Fx::MAX, Fx::ZERO, Fx::ONE])]
}

fn real(number: Fx) -> f64 {
    number.to_bits() as f64 / 65536.0
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn arithmetic_rounds_toward_zero_and_saturates(a in any_fx(), b in any_fx(), n in any::<i32>()) {
        let saturated = |bits: i128| Fx::from_bits(bits.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64);
        let quotient = |top: i128, bottom: i128| saturated(top.checked_div(bottom).unwrap_or(top.signum() << 100));
        let (x, y) = (i128::from(a.to_bits()), i128::from(b.to_bits()));
        prop_assert_eq!(a + b, saturated(x + y));
        prop_assert_eq!(a - b, saturated(x - y));
        prop_assert_eq!(a * b, saturated(x * y / 65536));
        prop_assert_eq!(a / b, quotient(x * 65536, y));
        prop_assert_eq!(a * n, saturated(x * i128::from(n)));
        prop_assert_eq!(a / n, quotient(x, n.into()));
    }

    #[test]
    fn left_mirrors_right(a in any_fx(), b in any_fx()) {
        prop_assert_eq!([-a * b, -a / b, -a + -b, (-a).within(b)], [a * b, a / b, a + b, a.within(b)].map(|n| -n));
        prop_assert_eq!(((-a).round(), (-a).floor()), (-a.round(), -a.ceil()));
        prop_assert_eq!(Angle::atan2(-a, b), -Angle::atan2(a, b));
    }

    #[test]
    fn a_root_is_the_greatest_whose_square_fits(a in any_fx()) {
        let (root, square) = (i128::from(a.sqrt().to_bits()), i128::from(a.to_bits().max(0)) << 16);
        prop_assert!(root * root <= square && (root + 1) * (root + 1) > square);
    }

    #[test]
    fn both_printed_forms_read_back_as_the_same_number(a in any_fx()) {
        prop_assert_eq!(a.to_string().parse(), Ok(a));
        prop_assert_eq!(a.exact().to_string().parse(), Ok(a));
        let small = a.within(fx!(1000000));
        prop_assert_eq!(small.exact().to_string().parse(), Ok(real(small)));
    }

    #[test]
    fn sine_and_cosine_are_within_one_epsilon_and_exactly_symmetric(bits in any::<i32>()) {
        let (angle, radians) = (Angle::from_bits(bits), f64::from(bits) / 2_f64.powi(32) * TAU);
        prop_assert!((real(angle.sin()) - radians.sin()).abs() <= real(Fx::EPSILON));
        prop_assert!((real(angle.cos()) - radians.cos()).abs() <= real(Fx::EPSILON));
        prop_assert_eq!(((-angle).sin(), (-angle).cos(), (Angle::HALF - angle).cos()), (-angle.sin(), angle.cos(), -angle.cos()));
        prop_assert!((real(angle.to_radians()) - radians).abs() <= real(Fx::EPSILON));
    }

    #[test]
    fn atan2_and_length_agree_with_floats_in_every_quadrant(x in any_fx(), y in any_fx()) {
        let found = f64::from(Angle::atan2(y, x).to_bits()) / 2_f64.powi(32) * TAU;
        let apart = (found - real(y).atan2(real(x))).abs();
        prop_assert!(apart.min(TAU - apart) < 1e-7);
        let length = real(x).hypot(real(y)).min(real(Fx::MAX));
        prop_assert!((real(Vec2::new(x, y).length()) - length).abs() <= real(Fx::EPSILON) + length * 1e-15);
    }
}

#[test]
fn quarter_turns_and_diagonals_are_exact() {
    let turns = [0, 90, 180, 270].map(|degrees| Vec2::int(3, 0).rotated(Angle::degrees(degrees)));
    assert_eq!(turns, [Vec2::int(3, 0), Vec2::int(0, 3), Vec2::int(-3, 0), Vec2::int(0, -3)]);
    assert_eq!(
        [(5, 5), (-5, 5), (0, -5)].map(|(x, y)| Vec2::int(x, y).angle()),
        [45, 135, -90].map(Angle::degrees)
    );
    assert_eq!(Angle::from_radians(fx!(1)).to_degrees().round(), 57);
}

#[test]
fn a_chase_takes_the_short_way_across_the_seam() {
    let chase = std::iter::successors(Some(Angle::degrees(170)), |now| {
        Some(now.approach(Angle::degrees(-165), Angle::degrees(10)))
    });
    let degrees: Vec<i32> =
        chase.take(5).map(|angle| angle.to_degrees().round().rem_euclid(360)).collect();
    assert_eq!(degrees, [170, 180, 190, 195, 195]);
}

#[test]
fn the_generator_gives_pcg32s_published_numbers() {
    let mut rng = Rng::stream(Seed(42), 54);
    assert_eq!([(); 4].map(|()| rng.bits()), [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293]);
}

#[test]
fn draws_cover_their_range_evenly_and_empty_ranges_do_not_panic() {
    let (mut rng, mut counts) = (Rng::new(Seed(1)), [0; 7]);
    for _ in 0..70_000 {
        counts[(rng.int(-3..=3) + 3) as usize] += 1;
        assert!((fx!(-1)..fx!(2)).contains(&rng.between(fx!(-1), fx!(2))));
    }
    assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    let backward = std::ops::RangeInclusive::new(5, 1);
    assert_eq!((rng.below(0), rng.int(backward), rng.pick::<u8>(&[])), (0, 5, None));
    assert_ne!(rng.int(i32::MIN..=i32::MAX), rng.int(i32::MIN..=i32::MAX));
}

#[test]
fn every_fraction_prints_in_a_form_that_reads_back() {
    assert!((0..=65_536).map(Fx::from_bits).all(|number| number.to_string().parse() == Ok(number)));
    assert_eq!(
        [fx!(0.86), fx!(-0.05), fx!(12)].map(|number| number.to_string()),
        ["0.86", "-0.05", "12"]
    );
}

#[test]
fn a_number_takes_a_width_and_a_precision() {
    let shown = format!(
        "{:.1}|{:>6}|{:.0}|{:+.2}|{:.1}",
        fx!(9.96),
        fx!(-1.5),
        fx!(2.5),
        fx!(3),
        fx!(-0.01)
    );
    assert_eq!(shown, "10.0|  -1.5|3|+3.00|0.0");
}
