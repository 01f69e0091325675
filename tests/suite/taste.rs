//! Styles, the choice of pairs, and the fit.

use ressort_core::art::{Motion, Move, Puppet};
use ressort_core::prelude::*;
use ressort_core::studio::taste::{
    Answer, Confidence, Features, Flaw, Judgements, Question, Style, Survey, Taste, Trait, Voter,
    Warning,
};
use ressort_core::studio::{Evolution, Judge};
use ressort_formats::{pref, rig, spr, taste};
use ressort_tests::program::Folder;

use crate::posing::sample;

fn with_gunman<T>(then: impl FnOnce(&Judge<'_>, &[Motion]) -> T) -> T {
    let (sprite, rig) = sample("gunman");
    let puppet = Puppet::new(&sprite, &rig).unwrap();
    then(&Judge::new(&puppet, Move::Walk).unwrap(), &[Move::Walk.motion(&puppet, 8).unwrap()])
}

/// A folder with the gunman as `a.spr` and `a.rig`.
pub(crate) fn studio() -> Folder {
    let (folder, (sprite, rig)) = (Folder::default(), sample("gunman"));
    folder.write("a.spr", spr::write(&sprite));
    folder.write("a.rig", rig::write(&rig));
    folder
}

fn judged(
    survey: &Survey<'_>,
    pairs: usize,
    mut is_left: impl FnMut(&Question) -> bool,
) -> Judgements {
    let mut all = Judgements::default();
    for _ in 0..pairs {
        let question = survey.next(&all).unwrap().unwrap();
        let pick = Some(if is_left(&question) { Side::Left } else { Side::Right });
        all.0.push(question.answered(Answer { by: Voter::Auto, pick, flaws: Vec::new() }));
    }
    all
}

fn only(axis: Trait, level: u8) -> Style {
    let mut digits = *b"111111";
    digits[axis as usize] = b'0' + level;
    Style::parse(str::from_utf8(&digits).unwrap()).unwrap()
}

#[test]
fn each_level_of_an_axis_measures_more_than_the_last_and_still_walks() {
    with_gunman(|judge, bases| {
        for axis in Trait::ALL {
            let motions = [0, 1, 2].map(|level| only(axis, level).apply(judge, &bases[0]).unwrap());
            let levels = motions.each_ref().map(|one| Features::of(judge, one).0[axis as usize]);
            assert!(levels[0] < levels[1] && levels[1] < levels[2], "{axis:?}: {levels:?}");
            for marks in motions.map(|motion| judge.mark(&motion)) {
                assert!(marks.tread == Fx::ONE && marks.slide > fx!(0.85), "{axis:?}: {marks:?}");
            }
        }
        let plain = Style::PLAIN.apply(judge, &bases[0]).unwrap();
        assert_eq!(Features::of(judge, &plain), Features::of(judge, &bases[0]));
    });
}

#[test]
fn pairs_pass_the_floor_differ_in_one_axis_spread_and_take_either_side() {
    let all = with_gunman(|judge, bases| judged(&Survey::new(judge, bases, Seed(1)), 40, |_| true));
    let mut more_on_the_left = 0;
    for judgement in &all.0 {
        let [left, right] = judgement.pair.map(|one| one.style);
        let leads = Trait::ALL.map(|axis| left.level(axis) - right.level(axis));
        assert_eq!(leads.iter().filter(|&&lead| lead != 0).count(), 1);
        assert!(judgement.difference >= Survey::LEAST_DIFFERENCE);
        more_on_the_left += i32::from(leads.iter().sum::<i32>() > 0);
    }
    assert!((12..=28).contains(&more_on_the_left));
    assert!(Trait::ALL.iter().all(|&axis| all.tally(axis).count() >= 2));
    assert_eq!(all.warnings(), [Warning::Side(40, 0), Warning::Auto(40)]);

    let repeated = Judgements(vec![all.0[0].clone(); 3]);
    assert_eq!(repeated.warnings()[..2], [Warning::Spread(3), Warning::Thin(3, 1)]);
    assert_eq!(repeated.fit().len(), 1, "only the axis that varied is fitted");
}

/// With `RESSORT_SEEDS=100` and `--nocapture`, this prints the rates in `docs/motion.md`.
#[test]
fn a_hidden_taste_is_recovered_and_a_coin_confirms_little() {
    let seeds: u64 = std::env::var("RESSORT_SEEDS").map_or(20, |seeds| seeds.parse().unwrap());
    let (mut signs, mut confirmed, mut wrong, mut by_coin) = (0, 0, 0, 0);
    with_gunman(|judge, bases| {
        for seed in 0..seeds {
            let (survey, mut rng) = (Survey::new(judge, bases, Seed(seed)), Rng::new(Seed(!seed)));
            let first = rng.below(6) as usize;
            let strong = [first, (first + 1 + rng.below(5) as usize) % 6]
                .map(|axis| (Trait::ALL[axis], if rng.chance(1, 2) { 1 } else { -1 }));
            let fit = judged(&survey, 40, |question| {
                let [left, right] = question.pair.map(|one| {
                    strong.iter().map(|&(axis, sign)| one.style.level(axis) * sign).sum::<i32>()
                });
                if left == right { rng.chance(1, 2) } else { (left > right) != rng.chance(1, 10) }
            })
            .fit();
            for (axis, sign) in strong {
                let reading = fit.iter().find(|reading| reading.axis == axis).unwrap();
                let is_right = reading.weight.signum() == sign;
                let is_confirmed = reading.confidence == Confidence::Confirmed;
                signs += u64::from(is_right);
                confirmed += u64::from(is_right && is_confirmed);
                wrong += u64::from(!is_right && is_confirmed);
            }
            let coin = judged(&survey, 40, |_| rng.chance(1, 2)).fit();
            by_coin += u64::from(coin.iter().any(|one| one.confidence == Confidence::Confirmed));
        }
    });
    println!("{signs} right, {confirmed} confirmed, {wrong} wrongly; {by_coin} coins confirmed");
    assert!(signs * 5 >= seeds * 8 && confirmed >= seeds && wrong == 0 && by_coin * 8 <= seeds);
}

#[test]
fn a_taste_moves_the_champion_its_way_and_its_share_is_bounded() {
    with_gunman(|judge, bases| {
        let knee = |sign: i32| {
            let mut evolution = Evolution::default();
            (evolution.generations, evolution.population) = (8, 16);
            evolution.taste = Some(Taste([0, 90 * sign, 0, 0, 0, 0].map(Fx::int)));
            let best =
                evolution.run(judge, &ressort_core::jobs::Serial, |_, _| ()).unwrap().champion;
            assert!((best.score - best.fitness.total() / 2).abs() <= Fx::int(Taste::SHARE));
            assert!(best.fitness.upright > fx!(0.9) && best.fitness.slide == Fx::ONE);
            Features::of(judge, &best.motion).0[Trait::Knee as usize]
        };
        let usual = Features::of(judge, &bases[0]).0[Trait::Knee as usize];
        let [less, more] = [-1, 1].map(knee);
        assert!(less < usual && usual < more, "{less}, {usual}, {more}");
    });
}

#[test]
fn judgements_and_tastes_read_back_and_mistakes_are_named() {
    let mut all =
        with_gunman(|judge, bases| judged(&Survey::new(judge, bases, Seed(2)), 9, |_| true));
    all.0[0].answer =
        Answer { by: Voter::Person, pick: None, flaws: vec![Flaw::Legs, Flaw::Stiff] };
    let text = pref::write(&all);
    assert_eq!(pref::parse(&text).unwrap(), all);
    let error = pref::parse(&text.replacen(" left=", " left=3", 1)).unwrap_err().to_string();
    assert!(error.starts_with("2:") && error.ends_with("write six digits from 0 to 2"), "{error}");

    let read = taste::parse(&taste::write(&all)).unwrap();
    assert!(read != Taste::default());
    assert!(
        read.0.iter().zip(all.taste().0).all(|(&read, fitted)| (read - fitted).abs() < fx!(0.001))
    );
    let error = taste::parse(r#"{"version":1,"weights":{"bounce":1}}"#).unwrap_err();
    assert_eq!(error.problem, "`bounce` is no axis");
}

#[test]
fn a_later_run_goes_on_as_if_it_had_never_stopped_and_says_who_answered() {
    let folder = studio();
    let ask = |pairs, file| {
        let line = format!("ressort-taste a.spr --auto --pairs {pairs} --out {file}");
        folder.shell(&line).expect(0)
    };
    ask(9, "whole.pref");
    ask(4, "parts.pref");
    folder.write("parts.pref", folder.read("parts.pref").trim_end());
    let last = ask(5, "parts.pref");
    assert_eq!(folder.read("parts.pref"), folder.read("whole.pref"));
    assert_eq!(folder.read("whole.pref").matches("by=auto").count(), 9);
    assert_eq!(last["warning"], "9 of the answers are a program's, not a person's");
    assert!(folder.shell("ressort-taste a.spr --auto --out a.rig").error(1).contains("is a rig"));
}

#[test]
fn the_whole_loop_runs_from_lineages_to_a_champion_under_a_taste() {
    let folder = studio();
    let bases = "--bases all/walk-1.mot,all/walk-2.mot";
    for line in [
        "ressort-evolve walk a.spr --gens 4 --pop 12 --runs 2 --out-dir all",
        &format!("ressort-taste a.spr a.rig --auto --pairs 12 --min-diff 0.01 {bases}"),
        "ressort-taste report taste.pref",
        &format!("ressort-taste winner taste.pref a.spr a.rig --out picked.mot {bases}"),
        "ressort sprite anim a.spr --rig a.rig --mot picked.mot --sheet a.png",
        "ressort-evolve fit taste.pref --out taste.json",
        "ressort-evolve walk a.spr --gens 2 --pop 8 --taste taste.json",
    ] {
        folder.shell(line).expect(0);
    }
    let all = pref::parse(&folder.read("taste.pref")).unwrap();
    assert_eq!(all.0.iter().filter(|old| old.pair[0].base != old.pair[1].base).count(), 3);
    assert!(folder.read("taste.json").contains("\"auto\":12"));
    let error = folder.shell("ressort-taste winner taste.pref a.spr --out b.mot").error(1);
    assert!(error.contains("a style of another motion"), "{error}");
    let error = folder.shell("env -u DISPLAY -u WAYLAND_DISPLAY ressort-taste a.spr").error(1);
    assert!(error.contains("--auto"), "{error}");
}
