//! One game as its source was on five days, and on some days when its author forgot to say what had changed.

use ressort_core::math::Shared;
use ressort_core::prelude::*;
use ressort_core::replay::{Driver, Random, Recorder, ReplayError, Save, verify};
use ressort_core::sim::{Leave, Prefab, Rules};
use ressort_formats::{rml, rr, save};
use ressort_tests::halls::Halls;
use ressort_tests::program::{Folder, run};
use serde_json::json;

const RIGHT: Buttons = Buttons::letter('R');
const LEFT: Buttons = Buttons::letter('L');
const PREFABS: &str = "scene\nprefab hero beh=collider\nprefab slime hp=2 beh=collider\n";
const YARD: &str =
    "scene name=yard\nspawn hero at=1,0\nspawn slime at=0,0\nedge right to=shed\ntiles\n...\nend\n";
const SHED: &str = "scene name=shed\nspawn slime at=2,0\nedge left to=yard\ntiles\n...\nend\n";

/// A day's source. What is in brackets is what the days differ in.
macro_rules! day {
    ($module:ident, rules $rules:literal, [$($fields:tt)*] [$($values:tt)*], [$($variants:tt)*], [$($tuning:tt)*] [$($tuned:tt)*],
     $prefabs:expr, $yard:expr, |$game:ident, $world:ident| $more:expr) => {
        mod $module {
            use super::*;

            state! {
                #[derive(Clone, Debug)]
                pub(super) struct Pet { pub(super) hero: EntityId, $($fields)* pub(super) mood: Mood, tuning: Shared<Tuning> }
                #[derive(Clone, Debug, PartialEq)]
                pub(super) enum Mood { Calm, $($variants)* Cross { since: Tick } }
                #[derive(Clone, Debug)]
                struct Tuning { speed: Fx, $($tuning)* }
            }

            impl Game for Pet {
                const ID: &str = "pet";
                const RULES: u16 = $rules;
                const CONTROLS: Controls = Controls::new(&[Button::new(LEFT, "left"), Button::new(RIGHT, "right")]);
                type Role = ();
                type Event = ();

                fn prefabs(_: Rules) -> Result<Vec<Prefab>, Diagnostic> {
                    Ok(rml::parse(&format!("{PREFABS}{}", $prefabs))?.prefabs)
                }

                fn rooms() -> Result<Vec<Scene>, Diagnostic> {
                    Ok(vec![rml::parse(&format!("{YARD}{}", $yard))?, rml::parse(SHED)?])
                }

                fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
                    let (hero, tuning) = (world.find("hero").unwrap().id(), Shared::new(Tuning { speed: fx!(4), $($tuned)* }));
                    Ok(Self { hero, $($values)* mood: Mood::Calm, tuning })
                }

                fn step(&mut self, $world: &mut World<()>, inputs: &[Input], _: &mut Events<()>) {
                    let way = inputs[0].buttons.direction(LEFT, RIGHT);
                    $world.walk(self.hero, self.tuning.speed * way, Fx::ONE);
                    $world.move_bodies();
                    self.mood = if way < 0 { Mood::Cross { since: $world.frame() } } else { Mood::Calm };
                    if $world.frame().0 % 100 == 0 {
                        $world.spawn(&$world.prefab("slime").unwrap(), Vec2::int(40, 16), ()).unwrap();
                    }
                    if let Some(way) = $world.way_out(self.hero) {
                        $world.go_through(&way, [&mut self.hero], Leave::Keep).unwrap();
                    }
                    let $game = self;
                    $more;
                }
            }
        }
    };
}

day!(first, rules 1, [steps: u32,] [steps: 0,], [], [] [], "", "", |game, world| game.steps += 1);
day!(field_added, rules 2, [steps: u32, hunger: u16 [added in 2, else 7],] [steps: 0, hunger: 0,], [],
    [appetite: u16 [added in 2, else 1],] [appetite: 2,], "", "",
    |game, world| (game.steps, game.hunger) = (game.steps + 1, game.hunger + game.tuning.appetite));
day!(field_removed, rules 3, [steps: u32 [removed after 2], hunger: u16 [added in 2, else 7],] [steps: 0, hunger: 0,], [],
    [appetite: u16 [added in 2, else 1],] [appetite: 2,], "", "",
    |game, world| (game.steps, game.hunger) = (game.steps + 1, game.hunger + game.tuning.appetite));
day!(variant_added, rules 4, [steps: u32 [removed after 2], hunger: u16 [added in 2, else 7],] [steps: 0, hunger: 0,],
[Hungry [added in 4, else Self::Calm],], [appetite: u16 [added in 2, else 1],] [appetite: 2,], "", "",
|game, world| {
    (game.steps, game.hunger) = (game.steps + 1, game.hunger + game.tuning.appetite);
    if game.mood == Mood::Calm && game.hunger > 5 { game.mood = Mood::Hungry; }
});
day!(last, rules 5, [pub(super) steps: u32 [removed after 2], pub(super) hunger: u16 [added in 2, else 7],] [steps: 0, hunger: 0,],
[Hungry [added in 4, else Self::Calm],], [appetite: u16 [added in 2, else 1],] [appetite: 2,],
"prefab aardvark hp=9\nrules 5\nprefab slime hp=5\nprefab bat", "rules 5\nspawn bat at=2,0\ndoor bench at=0,0",
|game, world| {
    (game.steps, game.hunger) = (game.steps + 1, game.hunger + game.tuning.appetite);
    if game.mood == Mood::Calm && game.hunger > 5 { game.mood = Mood::Hungry; }
});

day!(forgot_field, rules 1, [steps: u32, hunger: u16,] [steps: 0, hunger: 0,], [], [] [], "", "", |game, world| game.steps += 1);
day!(forgot_removal, rules 2, [] [], [Hungry,], [] [], "", "", |_game, world| world.frame());
day!(forgot_prefab, rules 1, [paces: u32,] [paces: 0,], [], [] [], "rules 1\nprefab zebra", "", |game, world| game.paces += 1);
day!(forgot_rules, rules 1, [steps: u32 [added in 2],] [steps: 0,], [], [] [], "", "", |_game, world| world.frame());

/// A replay of 600 steps, and a save from the middle of it that is in the second room, as text.
fn stored<G: Game>() -> [String; 2] {
    let mut sim = Sim::<G>::new(&G::rooms().unwrap()[0], Seed(3)).unwrap();
    let (mut recorder, mut masher, mut saved) =
        (Recorder::new(&sim, &[]), Random::new(Seed(3)), None);
    for frame in 0..600 {
        sim.step(&if (250..300).contains(&frame) { RIGHT.into() } else { masher.drive(&sim) });
        recorder.record(&sim);
        saved =
            saved.or_else(|| (frame == 299).then(|| save::write(&Save::of(&sim, &[]).unwrap())));
    }
    [rr::write(recorder.finish(&sim), &G::CONTROLS), saved.unwrap()]
}

#[test]
fn the_replays_and_saves_of_five_versions_verify_and_open_on_the_last() {
    use last::Pet;
    let days = [
        stored::<first::Pet>(),
        stored::<field_added::Pet>(),
        stored::<field_removed::Pet>(),
        stored::<variant_added::Pet>(),
        stored::<Pet>(),
    ];
    for (version, [replay, text]) in (1..).zip(days) {
        let (replay, saved) = (rr::parse(&replay).unwrap(), save::parse(&text).unwrap());
        assert!(verify::<Pet>(&replay, &[]).unwrap().verified(), "{version}");
        assert_eq!(
            [text.contains("game.hunger"), text.contains("game.steps")],
            [version >= 2, version <= 2]
        );

        let mut same = saved.load_under::<Pet>(&[], saved.rules).unwrap();
        replay.tape().steps().skip(300).for_each(|inputs| _ = same.step(inputs));
        assert_eq!(Some(same.checksum()), replay.end, "{version}");

        let mut newest = saved.load::<Pet>(&[]).unwrap();
        let (game, world) = (newest.game(), newest.world());
        assert_eq!(
            (world.rules().game, game.hunger, game.steps),
            (5, if version < 2 { 7 } else { 600 }, 0)
        );
        assert_eq!(
            (&*world.scene().name, world.name(game.hero), world.prefab("slime").unwrap().hp),
            ("shed", Some("hero"), 5)
        );
        let mut recorder = Recorder::new(&newest, &[]);
        recorder.play(&mut newest, &rr::parse_keys("40:L 1:-", &Pet::CONTROLS).unwrap());
        let world = newest.world();
        assert_eq!(
            (
                world.entities().filter(|it| world.name(it.id()) == Some("bat")).count(),
                world.scene().passages.len()
            ),
            (1, 2)
        );
        assert_eq!(newest.game().mood, last::Mood::Hungry);
        assert!(verify::<Pet>(recorder.finish(&newest), &[]).unwrap().verified());
    }
    let mut upgraded =
        save::parse(&stored::<first::Pet>()[1]).unwrap().load::<field_added::Pet>(&[]).unwrap();
    let mut recorder = Recorder::new(&upgraded, &[]);
    recorder.play(&mut upgraded, &rr::parse_keys("9:L", &Pet::CONTROLS).unwrap());
    assert!(verify::<field_added::Pet>(recorder.finish(&upgraded), &[]).unwrap().verified());
    let [_, newer] = stored::<Pet>();
    assert!(
        save::parse(&newer)
            .unwrap()
            .load::<first::Pet>(&[])
            .unwrap_err()
            .problem
            .contains("needs rules 5")
    );
}

#[test]
fn an_author_who_forgets_is_told_which_type_changed_and_what_to_write() {
    let [replay, saved] = stored::<first::Pet>();
    let (mut replay, saved) = (rr::parse(&replay).unwrap(), save::parse(&saved).unwrap());
    let told = |result: Result<_, ReplayError>, words: &[&str]| {
        let message =
            Diagnostic::from(result.map(drop::<ressort_core::replay::Verdict>).unwrap_err())
                .to_string();
        assert!(words.iter().all(|it| message.contains(it)), "{message}");
    };
    told(
        verify::<forgot_field::Pet>(&replay, &[]),
        &[
            "`Pet` has a new field, `hunger`",
            "raise `Game::RULES` to 2",
            "`hunger: u16 [added in 2, else VALUE]`",
        ],
    );
    told(
        verify::<forgot_removal::Pet>(&replay, &[]),
        &[
            "`Pet` has lost the field that followed `hero`",
            "[removed after 1]",
            "`Hungry [added in 2]`",
        ],
    );
    told(
        verify::<forgot_rules::Pet>(&replay, &[]),
        &["`steps` of `Pet` changes in rules 2", "const RULES: u16 = 2;"],
    );
    let error = saved.load::<forgot_field::Pet>(&[]).unwrap_err().to_string();
    assert!(
        error.contains("the save has no `game.hunger`") && error.contains("[added in 2]"),
        "{error}"
    );
    let error = saved.load::<forgot_removal::Pet>(&[]).unwrap_err().to_string();
    assert!(
        error.contains("this build has no `game.steps`") && error.contains("[removed after 1]"),
        "{error}"
    );

    assert!(
        verify::<forgot_prefab::Pet>(&replay, &[]).unwrap().verified(),
        "a new name and an unused prefab do no harm"
    );
    replay.end.as_mut().unwrap().0 ^= 1;
    assert!(
        verify::<forgot_prefab::Pet>(&replay, &[]).unwrap().divergence.is_some(),
        "and are not blamed"
    );
    replay.header.types.last_mut().unwrap().members[1].0 ^= 1;
    told(
        verify::<forgot_prefab::Pet>(&replay, &[]),
        &["the prefab `slime` has changed", "`rules 2`"],
    );
}

#[test]
fn recheck_keeps_what_verifies_remakes_what_ends_as_it_did_repairs_what_it_can_and_lists_the_rest()
{
    let folder = Folder::default();
    // Each is recorded on open ground, and then given other ground, as if the rules had changed.
    let record = |name: &str, keys: &str, row: &str| {
        let scene = folder.write(
            "a.rml",
            "scene\nspawn hero at=0,1\nspawn flag at=5,1\ntiles\n......\n......\n######\nend",
        );
        let file = folder.path(&format!("replays/{name}.rr"));
        run::<Halls>(&["sim", "--scene", &scene, "--keys", keys, "--record", &file]).expect(0);
        let mut replay = rr::parse(&folder.read(&format!("replays/{name}.rr"))).unwrap();
        let scene = replay.header.scene.as_mut().unwrap();
        scene.tiles = Grid::from_rows(row.split(' '), '.');
        replay.header.scene_digest = scene.digest();
        folder.write(&format!("replays/{name}.rr"), rr::write(&replay, &Halls::CONTROLS));
    };
    record("a", "90:R", "...... ...... ######");
    record("b", "90:R", "#..... ...... ######");
    record("deep/c", "90:R", "...... ..#... ######");
    record("d", "40:R", "...... ..#... ######");
    record("e", "90:R", "..#... ..#... ######");
    let before = folder.read("replays/deep/c.rr");
    let recheck = |more: &[&str]| {
        let ran = run::<Halls>(
            &[&["recheck", &folder.path("replays"), "--steps", "30000"], more].concat(),
        );
        assert_eq!(ran.code, 90, "{ran:?}");
        (
            Vec::from_iter(
                ran.lines().iter().filter_map(|it| Some(it["result"].as_str()?.to_owned())),
            ),
            ran.expect(90),
        )
    };
    let (results, totals) = recheck(&["--out-dir", &folder.path("new")]);
    assert_eq!(results, ["verified", "same outcome", "repaired", "repaired", "broken"]);
    assert_eq!(
        totals,
        json!({"replays": 5, "verified": 1, "same_outcome": 1, "repaired": 2, "broken": 1})
    );
    assert_eq!(folder.read("replays/deep/c.rr"), before);
    assert!(folder.read("new/deep/c.rr").contains("\noutcome won "));
    run::<Halls>(&["verify", &folder.path("new/deep/c.rr"), &folder.path("new/d.rr")]).expect(0);
    recheck(&["--in-place"]);
    assert_eq!(
        recheck(&["--in-place"]).0,
        ["verified", "verified", "verified", "verified", "broken"]
    );
}
