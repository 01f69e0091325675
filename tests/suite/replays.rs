//! Recording, verifying and snapshots, on the toy game.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use ressort_core::math::{State, digest, fields};
use ressort_core::prelude::*;
use ressort_core::replay::{
    Driver, Playback, Recorder, Replay, ReplayError, Tape, Verdict, verify,
};
use ressort_core::sim::{Axis, Rules};
use ressort_formats::rr::{self, ReadError};
use ressort_formats::{decode_unfinished, rml};
use ressort_tests::seeded;
use ressort_tests::toy::{self, Life, Toy};

/// Any buttons, lean and pointer, whether or not a game reads them.
pub(crate) fn any_input() -> impl Strategy<Value = Input> {
    let pointer = prop_oneof![Just([0; 2]), [-99..400, -99..400], any::<[i32; 2]>()];
    (any::<[u32; 2]>(), prop_oneof![Just([0; 2]), [-100..=100, -100..=100]], pointer).prop_map(
        |([a, b], axes, [x, y])| {
            Input::from(Buttons::from_bits(a & b))
                .with_axes(axes.map(Axis::from_percent))
                .with_pointer(Point::new(x, y))
        },
    )
}

pub(crate) fn any_tape(runs: usize) -> impl Strategy<Value = Tape> {
    vec((0..30_u32, vec(any_input(), 0..=8)), 0..runs).prop_map(|runs| {
        let mut tape = Tape::default();
        runs.iter().for_each(|(steps, inputs)| tape.push(Tick(*steps), inputs));
        tape
    })
}

fn steps(tape: &Tape) -> impl Iterator<Item = &[Input]> {
    tape.runs().flat_map(|(count, inputs)| std::iter::repeat_n(inputs, count.0 as usize))
}

fn record(mut sim: Sim<Toy>, tape: &Tape, every: u32) -> Replay {
    let mut recorder = Recorder::new(&sim, &[toy::yard()]).every(Tick(every));
    for inputs in steps(tape) {
        sim.step(inputs);
        recorder.record(&sim);
    }
    recorder.finish(&sim).clone()
}

fn keys(text: &str) -> Tape {
    rr::parse_keys(text, &Toy::CONTROLS).unwrap()
}

fn check(text: &str) -> Verdict {
    verify::<Toy>(&rr::parse(text).unwrap(), &[toy::yard()]).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_run_that_is_recorded_verifies_from_its_text(tape in any_tape(20), seed: u64, every in 1..100_u32, gravity in 1899..1902) {
        let mut scene = toy::yard();
        scene.gravity = Fx::int(gravity);
        let replay = record(Sim::new(&scene, Seed(seed)).unwrap(), &tape, every);
        prop_assert_eq!(replay.header.scene.is_some(), gravity != 1900, "only a scene that is not shipped travels");
        let verdict = check(&rr::write(&replay, &Toy::CONTROLS));
        prop_assert!(verdict.verified());
        prop_assert_eq!((verdict.frames, verdict.checkpoints), (tape.len(), tape.len().0.div_ceil(every)));
    }

    #[test]
    fn snapshot_run_restore_run_gives_the_same_state_ids_and_order(before in any_tape(8), detour in any_tape(12), after in any_tape(12)) {
        let run = |sim: &mut Sim<Toy>, tape| -> Vec<_> { steps(tape).map(|inputs| (sim.step(inputs).to_vec(), sim.checksum())).collect() };
        let (mut straight, mut rolled_back) = (toy::start(), toy::start());
        run(&mut straight, &before);
        run(&mut rolled_back, &before);
        let saved = rolled_back.clone();
        run(&mut rolled_back, &detour);
        rolled_back.restore(&saved);
        prop_assert_eq!(rolled_back.events(), straight.events());
        prop_assert_eq!(run(&mut rolled_back, &after), run(&mut straight, &after));
        prop_assert_eq!(rolled_back.fields(), straight.fields());
    }

    #[test]
    fn changing_any_one_step_of_input_shows_at_the_next_checkpoint(tape in any_tape(20), other in any_input(), at: proptest::sample::Index) {
        let honest = record(toy::start(), &tape, 60);
        let mut inputs: Vec<Inputs> = steps(honest.tape()).map(Inputs::new).collect();
        prop_assume!(!inputs.is_empty());
        let (at, other) = (at.index(inputs.len()), Toy::CONTROLS.filter(other));
        prop_assume!(std::mem::replace(&mut inputs[at][1], other) != other);

        let mut forged = Replay::new(honest.header.clone());
        for (second, checkpoint) in inputs.chunks(60).zip(honest.checkpoints()) {
            let mut tape = Tape::default();
            second.iter().for_each(|step| tape.push(Tick(1), step));
            forged.append(&tape, checkpoint.check);
        }
        let found = verify::<Toy>(&forged, &[toy::yard()]).unwrap().divergence.unwrap();
        prop_assert_eq!((found.last_good_frame.0, found.first_divergent_frame), (at as u32 / 60 * 60, honest.checkpoints()[at / 60].frame));
    }
}

#[test]
fn a_rollback_across_spawns_and_despawns_gives_the_ids_and_order_of_the_straight_run() {
    let order = |sim: &Sim<Toy>| sim.world().entities().map(Entity::id).collect::<Vec<_>>();
    let run = |sim: &mut Sim<Toy>, text| steps(&keys(text)).for_each(|inputs| _ = sim.step(inputs));
    let mut straight = toy::start();
    run(&mut straight, "30:A");
    let (saved, mut rolled_back) = (straight.clone(), straight.clone());
    run(&mut rolled_back, "9:- 40:A/A 3:-");
    assert!(
        order(&saved)[3..].iter().all(|id| !order(&rolled_back).contains(id)),
        "the detour replaced every ball"
    );
    rolled_back.clone_from(&saved);
    for sim in [&mut straight, &mut rolled_back] {
        run(sim, "5:- 9:A");
    }
    assert!(order(&straight).len() > 6);
    assert_eq!(order(&rolled_back), order(&straight));
}

#[test]
fn changing_any_one_field_changes_the_digest_and_is_named() {
    type Change = fn(&mut World<Life>, EntityId);
    let changes: [(&str, Change); 17] = [
        ("rng.state", |world, _| _ = world.rng.bits()),
        ("gravity", |world, _| world.gravity += Fx::EPSILON),
        ("max_fall", |world, _| world.max_fall += Fx::EPSILON),
        ("velocity.x", |world, id| world.get_mut(id).unwrap().velocity.x += Fx::EPSILON),
        ("velocity.y", |world, id| world.get_mut(id).unwrap().velocity.y += Fx::EPSILON),
        ("hp", |world, id| world.get_mut(id).unwrap().hp += 1),
        ("kind", |world, id| world.get_mut(id).unwrap().kind.0 += 1),
        ("facing", |world, id| world.get_mut(id).unwrap().facing = Side::Left),
        ("corner_correction", |world, id| world.get_mut(id).unwrap().corner_correction = 1),
        ("centre.x", |world, id| world.teleport(id, Vec2::int(49, 113)).unwrap()),
        ("half.x", |world, id| world.resize(id, Vec2::int(8, 15)).unwrap()),
        ("behaviours", |world, id| world.set_behaviours(id, Behaviours::COLLIDER).unwrap()),
        ("contacts", |world, id| world.jump(id, Fx::ZERO)),
        ("some", |world, id| _ = world.despawn(id)),
        ("followers.len", |world, id| assert!(world.take_path(id, "up"))),
        ("map.edits.len", |world, _| world.set_tile(Cell::new(5, 0), '#').unwrap()),
        ("moves", |world, _| world.move_bodies()),
    ];
    let sim = toy::start();
    let (before, mut digests) = (fields(sim.world()), BTreeSet::from([digest(sim.world())]));
    for (name, change) in changes {
        let mut world = sim.world().clone();
        change(&mut world, sim.world().find("one").unwrap().id());
        assert!(digests.insert(digest(&world)), "{name}");
        assert!(
            fields(&world)
                .iter()
                .any(|field| field.path.ends_with(name) && !before.contains(field)),
            "{name}"
        );
        world.restore(sim.world());
        assert_eq!(fields(&world), before);
    }
}

#[test]
fn every_part_of_a_games_own_state_is_digested() {
    state! {
        #[derive(Clone, Default)]
        struct Everything { number: i16, flag: bool, text: String, list: Vec<u8>, maybe: Option<u8>, mood: Mood, pair: [Angle; 2] }

        #[derive(Clone, Default)]
        enum Mood { #[default] Calm, Bored, Keen(u8), Cross { with: u8, since: u8 } }
    }
    let changes: [fn(&mut Everything); 13] = [
        |_| {},
        |all| all.number = 256,
        |all| all.flag = true,
        |all| all.text.push('\0'),
        |all| all.list.push(0),
        |all| all.maybe = Some(0),
        |all| all.pair[0] = Angle::from_bits(1),
        |all| all.pair[1] = Angle::from_bits(1),
        |all| all.mood = Mood::Bored,
        |all| all.mood = Mood::Keen(0),
        |all| all.mood = Mood::Keen(1),
        |all| all.mood = Mood::Cross { with: 0, since: 1 },
        |all| all.mood = Mood::Cross { with: 1, since: 0 },
    ];
    let changed = changes.map(|change| {
        let mut all = Everything::default();
        change(&mut all);
        all
    });
    assert_eq!(BTreeSet::from(changed.each_ref().map(digest)).len(), changes.len());
    assert_eq!(
        BTreeSet::from(changed.each_ref().map(|all| format!("{:?}", fields(all)))).len(),
        changes.len()
    );
}

#[test]
fn a_restarted_run_equals_a_fresh_one() {
    let mut sim = toy::start();
    steps(&keys("20:RA 1:J 40:A/RJA")).for_each(|inputs| _ = sim.step(inputs));
    assert!(sim.game().jumps > 0 && sim.world().spawned() > 3);
    sim.restart().unwrap();
    assert_eq!((sim.fields(), sim.events()), (toy::start().fields(), &[][..]));
}

#[test]
fn an_edited_level_is_named_with_both_digests_before_any_step_and_a_new_comment_is_no_edit() {
    let replay = record(toy::start(), &keys("90:R"), 60);
    let commented = rml::parse(&format!("; new\n{}", toy::YARD.replace('\n', "\r\n"))).unwrap();
    assert!(verify::<Toy>(&replay, &[commented]).unwrap().verified());

    let edited = rml::parse(&toy::YARD.replace("#..==", "#..=.")).unwrap();
    let (recorded, found) = (toy::yard().digest(), edited.digest());
    let error = verify::<Toy>(&replay, std::slice::from_ref(&edited)).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!(
            "the scene differs: `yard` was recorded with digest {recorded} and now has {found}"
        )
    );
    assert!(
        verify::<Toy>(&replay, &[edited, toy::yard()]).unwrap().verified(),
        "a game may ship both"
    );
    assert_eq!(verify::<Toy>(&replay, &[]), Err(ReplayError::SceneMissing("yard".into())));
}

#[test]
fn a_replay_of_another_game_or_of_newer_rules_names_both_and_one_of_older_rules_plays_by_them() {
    let text = rr::write(&record(toy::start(), &keys("90:R"), 60), &Toy::CONTROLS);
    let refusal = |from, to| {
        verify::<Toy>(&rr::parse(&text.replace(from, to)).unwrap(), &[toy::yard()])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal("game=toy", "game=dusty"), "this is a replay of `dusty`, not of `toy`");
    assert_eq!(
        refusal("rules=2", "rules=3"),
        "the replay needs rules 3 on engine 2, and this build has rules 2 on engine 2"
    );
    assert_eq!(
        refusal("engine=2", "engine=9"),
        "the replay needs rules 2 on engine 9, and this build has rules 2 on engine 2"
    );
    assert!(refusal("60:R", "60:X").starts_with("this game has no button `X`"));

    let old = record(
        Sim::with_rules(&toy::yard(), Seed(7), Rules { game: 1, engine: 1 }).unwrap(),
        &keys("90:R"),
        60,
    );
    let old = rr::write(&old, &Toy::CONTROLS);
    assert!(old.contains("rules=1") && check(&old).verified());
    assert!(!check(&old.replace("rules=1", "rules=2")).verified());
}

#[test]
fn a_file_that_is_cut_at_any_byte_plays_all_its_whole_lines_and_is_incomplete() {
    let mut scene = toy::yard();
    scene.name = "двор №1".into();
    let text = rr::write(
        &record(Sim::new(&scene, Seed(1)).unwrap(), &keys("100:R~5,-5@10,20/J 100:A"), 60),
        &Toy::CONTROLS,
    );
    let utf16: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(text.replace('\n', "\r\n").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [text.as_bytes(), &utf16] {
        for length in (0..=bytes.len()).filter(|&length| length != 1 || bytes[0] != 0xff) {
            let cut = decode_unfinished(&bytes[..length]).unwrap();
            let whole_lines =
                cut.split_inclusive(['\n', '\r']).filter(|line| line.ends_with(['\n', '\r']));
            let frames =
                whole_lines.filter_map(|line| line.split(' ').next()?.parse().ok()).next_back();
            match (rr::parse_for::<Toy>(&cut), frames) {
                (Ok(replay), Some(frames)) => {
                    let verdict = verify::<Toy>(&replay, &[]).unwrap();
                    let has_its_end =
                        cut.trim_end().ends_with(text.trim_end().lines().last().unwrap());
                    assert_eq!(
                        (verdict.frames, verdict.divergence, verdict.complete),
                        (Tick(frames), None, has_its_end)
                    );
                }
                (Ok(replay), None) => assert_eq!((replay.frames(), replay.end), (Tick::ZERO, None)),
                (read, _) => assert_eq!(
                    (read.unwrap_err(), frames),
                    (ReadError::Cut, None),
                    "cut at {length}"
                ),
            }
        }
    }
}

#[test]
fn a_changed_end_is_a_mismatch_even_in_its_high_digits_and_even_with_no_frames() {
    for (input, last) in [("90:R", 90), ("", 0)] {
        let mut replay = record(toy::start(), &keys(input), 60);
        replay.end.as_mut().unwrap().0 ^= 1 << 63;
        let found = verify::<Toy>(&replay, &[toy::yard()]).unwrap().divergence.unwrap();
        assert_eq!((found.mismatched, found.first_divergent_frame), (1, Tick(last)));
    }
}

#[test]
fn a_playback_hands_out_each_step_once_and_a_run_that_stops_short_has_diverged() {
    let replay = record(toy::start(), &keys("70:R 20:J"), 60);
    let mut sim = toy::start();
    let (mut playback, mut played) = (Playback::new(&replay, &sim).unwrap(), Tape::default());
    for frame in 0..90 {
        if frame == 61 || frame == 89 {
            let found = playback.verdict().divergence.unwrap();
            assert_eq!((found.last_good_frame, found.first_divergent_frame), (Tick(60), Tick(90)));
        }
        sim.step(&playback.drive(&sim));
        played.push(Tick(1), sim.inputs());
    }
    assert!(!playback.verdict().verified(), "nobody has seen the last step end");
    assert_eq!((playback.next_inputs(&sim), &played), (None, replay.tape()));
    assert!(playback.verdict().verified());
}
