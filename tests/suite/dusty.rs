//! Dusty: the flight, the load, the view and the job.

use dusty::tuning::{CABLE, GRAVITY, MASS_RATIO, METRE, STIFFNESS};
use dusty::{Dusty, Event, Helo, Load, Stick};
use ressort_core::prelude::*;
use ressort_core::sim::{Fact, Watch};
use ressort_core::view::{Playable, Stage};
use ressort_formats::{rml, rr};
use ressort_tests::program::run;

const JOB: &str = "spawn crate at=1,0\nspawn village at=99,0";

fn start(spawns: &str) -> Sim<Dusty> {
    let scene = rml::parse(&format!("scene tile=10\nspawn helo at=0,0\n{spawns}")).unwrap();
    Sim::new(&scene, Seed(1)).unwrap()
}

fn fly(sim: &mut Sim<Dusty>, keys: &str) -> Vec<Event> {
    let (mut events, mut watch) = (Vec::new(), Watch::default());
    for (count, inputs) in rr::parse_keys(keys, &Dusty::CONTROLS).unwrap().runs() {
        for _ in 0..count.0 {
            events.extend_from_slice(sim.step(inputs));
            assert_eq!(watch.check(sim), []);
        }
    }
    events
}

fn flown(spawns: &str, keys: &str) -> Sim<Dusty> {
    let mut sim = start(spawns);
    fly(&mut sim, keys);
    sim
}

fn says(sim: &Sim<Dusty>, key: &str) -> i64 {
    let Some(&Fact::Whole(number)) = sim.summary().get(key) else { panic!("no {key}") };
    number
}

fn metres(pixels: Fx) -> f64 {
    pixels.to_bits() as f64 / 65_536.0 / f64::from(METRE)
}

#[test]
fn with_hands_off_a_full_climb_dies_away_within_three_seconds_and_the_height_holds_laden_or_not() {
    for hook in ["-", "H"] {
        let mut sim = flown(JOB, &format!("1:{hook} 400:U"));
        assert!(metres(sim.game().helo().velocity.y) < -6.0);
        fly(&mut sim, "180:-");
        assert!(metres(sim.game().helo().velocity.y).abs() < 0.25, "{hook}");
        let height = sim.game().height();
        fly(&mut sim, "600:-");
        assert!(metres(sim.game().height() - height).abs() < 0.5, "{hook}");
    }
}

#[test]
fn tilting_is_the_only_way_along_and_loses_height_and_left_mirrors_right() {
    let [level, right, left, half] = ["-", "R", "L", "-~50,0"]
        .map(|held| *flown("", &format!("600:U 300:- 240:{held}")).game().helo());
    assert_eq!((level.velocity.x, level.tilt), (Fx::ZERO, Angle::ZERO));
    assert!(metres(right.at.y - level.at.y) > 3.0 && metres(right.velocity.x) > 15.0);
    assert_eq!((left.at.y, left.velocity.x), (right.at.y, -right.velocity.x));
    assert_eq!([half, right].map(|it| it.tilt.to_degrees().round()), [20, 40]);
    assert!(right.hook().x < right.at.x, "with the nose down, the belly swings aft");
}

#[test]
fn a_hard_landing_wrecks_it_and_a_gentle_one_does_not() {
    let ends = |keys| {
        let sim = flown("", &format!("200:U {keys}"));
        (sim.outcome(), sim.game().height().round())
    };
    assert_eq!(ends("900:D"), (Outcome::Lost, 0));
    assert_eq!(ends("900:-~0,50"), (Outcome::Running, 0));
    assert_eq!(ends("1500:R").0, Outcome::Lost);
}

#[test]
fn a_slack_cable_pulls_nothing_and_a_taut_one_never_pushes() {
    let pull = |below: Fx, closing: i32| {
        let mut load = Load { at: Vec2::down(below), velocity: Vec2::int(0, -closing) };
        let mut free = load;
        free.step(None);
        (load.step(Some((Vec2::ZERO, Vec2::ZERO))), load == free)
    };
    for (below, closing) in [(CABLE / 2, 0), (CABLE, -500), (CABLE + Fx::ONE, 500)] {
        assert_eq!(pull(below, closing), (Vec2::ZERO, true));
    }
    assert!(pull(CABLE + Fx::ONE, 0).0.y > Fx::ZERO, "it pulls the helicopter down");
}

#[test]
fn the_cable_gives_the_helicopter_the_momentum_that_it_takes_from_the_load() {
    let mut rng = Rng::new(Seed(1));
    for _ in 0..1000 {
        let mut moving = || Vec2::polar(rng.angle(), rng.between(Fx::ZERO, fx!(200)));
        let helo = Helo { velocity: moving(), ..Helo::default() };
        let velocity = helo.velocity;
        let load = Load { at: helo.hook() + moving().with_length(CABLE + fx!(40)), velocity };
        let momentum = |is_hooked: bool| {
            let (mut helo, mut load) = (helo, load);
            let pull = load.step(is_hooked.then_some((helo.hook(), helo.velocity)));
            helo.fly(Stick::default(), Fx::ZERO, pull);
            (helo.velocity * MASS_RATIO + load.velocity, load.velocity)
        };
        let ((coupled, pulled), (apart, free)) = (momentum(true), momentum(false));
        assert!((coupled - apart).length() < fx!(0.001) && (pulled - free).length() > fx!(50));
    }
}

#[test]
fn a_free_swing_never_gains_energy() {
    for degrees in [5, 30, 60, 85, 140] {
        let at = Vec2::down(CABLE).rotated(Angle::degrees(degrees));
        let mut load = Load { at, velocity: Vec2::ZERO };
        let energy = |load: &Load| {
            let (speed, stretch) =
                (load.velocity.length(), (load.at.length() - CABLE).max(Fx::ZERO));
            (metres(speed).powi(2) + f64::from(STIFFNESS) * metres(stretch).powi(2)) / 2.0
                - metres(GRAVITY) * metres(load.at.y)
        };
        let mut most = energy(&load);
        // Within a swing, stepping trades a little between height and speed. So each swing's most counts.
        for swing in 0..12 {
            let energies =
                (0..360).map(|_| (load.step(Some((Vec2::ZERO, Vec2::ZERO))), energy(&load)).1);
            let peak = energies.fold(f64::MIN, f64::max);
            assert!(peak <= most, "swing {swing} from {degrees}° rose from {most} to {peak}");
            most = peak;
        }
        assert!(load.swing(Vec2::ZERO).abs() < fx!(0.15));
    }
}

#[test]
fn a_flight_10_km_out_is_the_same_as_one_at_the_origin() {
    let keys = "1:H 300:U 200:RU 150:L 77:-~-30,20 1:H 200:-";
    let [near, far] = [0, 10_000].map(|at| {
        let text = format!(
            "scene tile=10\nspawn helo at={at},0\nspawn crate at={},0\nspawn village at=5000,0",
            at + 2
        );
        let mut sim = Sim::<Dusty>::new(&rml::parse(&text).unwrap(), Seed(1)).unwrap();
        fly(&mut sim, keys);
        let origin = Vec2::int(at * METRE, 0);
        let helo = *sim.game().helo();
        (
            Helo { at: helo.at - origin, ..helo },
            sim.world().find("crate").unwrap().centre() - origin,
        )
    });
    assert!(near == far && metres(near.1.x) > 50.0, "{near:?} {far:?}");
}

#[test]
fn a_crate_that_is_set_down_unhooks_itself_and_one_that_is_dropped_is_judged_on_impact() {
    let carried = "1:H 200:U 80:R 200:- 50:L 900:-";
    let reached = metres(flown(JOB, carried).game().helo().at.x).round();
    let away = &format!("spawn crate at=1,0\nspawn village at={reached},0");
    let ends = |keys: &str| {
        let sim = flown(away, &format!("{carried} {keys} 500:-"));
        (
            ["hooked", "delivered", "smashed"].map(|key| says(&sim, key)),
            sim.outcome(),
            says(&sim, "score"),
        )
    };
    let (set_down, dropped, smashed) = (ends("750:-~0,30"), ends("480:-~0,30 1:H"), ends("1:H"));
    assert_eq!((set_down.0, set_down.1), ([0, 1, 0], Outcome::Won));
    assert_eq!((dropped.0, dropped.1), ([0, 1, 0], Outcome::Won));
    assert_eq!(smashed, ([0, 0, 1], Outcome::Lost, 0));
    assert!(set_down.2 > dropped.2 + 100, "{set_down:?} {dropped:?}");
}

#[test]
fn the_hook_reaches_a_cables_length_and_a_crate_that_is_put_down_short_can_be_taken_again() {
    assert_eq!(says(&flown("spawn crate at=9,0\nspawn village at=99,0", "1:H"), "hooked"), 0);
    let mut sim = flown("spawn crate at=1,0\nspawn village at=99,0", "1:H 100:U 600:-~0,30");
    assert_eq!(["hooked", "delivered"].map(|key| says(&sim, key)), [0, 0]);
    assert!(matches!(fly(&mut sim, "1:H")[..], [Event::Hooked(_)]));
}

#[test]
fn the_ground_and_the_aircraft_are_in_the_picture_at_every_height_and_the_camera_is_above_ground() {
    let cliffs = "spawn ground at=200,0\nspawn ground at=260,-150\nspawn ground at=400,-150\nspawn ground at=410,100";
    let (mut stage, mut zooms) = (Stage::new(start(cliffs)).unwrap(), Vec::new());
    for (count, inputs) in
        rr::parse_keys("1:- 2400:U 600:RU 900:- 4000:-~0,60", &Dusty::CONTROLS).unwrap().runs()
    {
        for _ in 0..count.0 {
            stage.step(inputs);
            let (camera, game) = (stage.view().camera(), stage.sim().game());
            let ground = Vec2::new(game.helo().at.x, game.ground(game.helo().at.x));
            assert!(camera.visible().contains(ground) && camera.visible().contains(game.helo().at));
            assert!(camera.centre.y < ground.y);
            zooms.push((metres(game.height()).round() as i32, (camera.zoom * METRE).round()));
        }
    }
    assert!(zooms[0] == (0, 24) && zooms.contains(&(110, 2)) && zooms.iter().any(|it| it.0 > 300));
}

#[test]
fn the_autopilot_delivers_each_crate_once_wherever_the_seed_puts_the_villages() {
    let mut places = Vec::new();
    for seed in 1..=20 {
        let mut sim = Sim::<Dusty>::new(&Dusty::scenes().unwrap()[0], Seed(seed)).unwrap();
        let (mut pilot, mut hooks) = (Dusty::bot(&sim), 0);
        let last_leg = sim.world().find("Farwell").unwrap().centre().x
            - sim.world().of_kind(Kind(2)).last().unwrap().centre().x;
        assert!(metres(last_leg) >= 10_000.0 && !places.contains(&last_leg));
        places.push(last_leg);
        while sim.outcome() == Outcome::Running && sim.frame() < Tick(60_000) {
            let inputs = pilot.drive(&sim);
            hooks += sim.step(&inputs).iter().filter(|it| matches!(it, Event::Hooked(_))).count();
        }
        assert_eq!(
            (sim.outcome(), says(&sim, "delivered"), hooks),
            (Outcome::Won, 3, 3),
            "seed {seed}"
        );
    }
    assert_eq!(run::<Dusty>(&["sim", "--input", "random", "--check"]).expect(0)["delivered"], 0);
}

#[test]
fn a_mission_that_cannot_be_flown_is_refused_at_its_line() {
    for (text, refusal) in [
        ("", "the scene has no helicopter"),
        ("spawn helo at=0,0\nspawn helo at=9,0", "3:1: this is a second helicopter"),
        ("spawn helo at=0,0\nspawn crate at=9,0", "3:1: this crate has nowhere to go"),
        ("spawn helo at=0,0 beh=gravity", "2:1: this cannot be stood on the ground"),
    ] {
        let error = Sim::<Dusty>::new(&rml::parse(&format!("scene\n{text}")).unwrap(), Seed(0))
            .unwrap_err();
        assert!(error.to_string().starts_with(refusal), "{error}");
    }
}
