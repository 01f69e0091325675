//! Saving and loading, in every game.

use proptest::prelude::*;
use ressort_core::math::{Reader, Scratch, Shared, State, Visitor};
use ressort_core::prelude::*;
use ressort_core::replay::{Driver, Random, Recorder, Save, verify};
use ressort_core::sim::{Axis, Flood, Neighbours};
use ressort_core::view::Playable;
use ressort_formats::{rr, save};
use ressort_tests::halls::Halls;
use ressort_tests::program::{Folder, run, run_app};
use ressort_tests::seeded;
use ressort_tests::toy::Toy;

/// Plays to `frame`, by the bot and then by chance, and goes on from there straight, from the text of a save, and
/// from packed bytes.
fn goes_on_the_same<G: Playable>(seed: u64, frame: u32) {
    let shipped = G::scenes().unwrap();
    let mut sim = Sim::<G>::new(&shipped[0], Seed(seed)).unwrap();
    let (mut bot, mut masher) = (G::bot(&sim), Random::new(Seed(seed)));
    let mut drive =
        |sim: &Sim<G>| if sim.frame().0 % 1000 < 900 { bot.drive(sim) } else { masher.drive(sim) };
    (0..frame).for_each(|_| _ = sim.step(&drive(&sim)));

    let text = save::write(&Save::of(&sim, &shipped).unwrap());
    let mut loaded = save::parse(&text).unwrap().load::<G>(&shipped).unwrap();
    assert_eq!(save::write(&Save::of(&loaded, &shipped).unwrap()), text);
    let mut bytes = Vec::new();
    sim.pack(&mut bytes);
    assert!(bytes.len() * 8 < sim.snapshot_bytes(), "{} bytes", bytes.len());
    let mut unpacked = sim.unpack(&bytes).unwrap();
    let mut recorder = Recorder::new(&loaded, &shipped);
    for _ in 0..200 {
        let inputs = drive(&sim);
        [&mut sim, &mut loaded, &mut unpacked].into_iter().for_each(|it| _ = it.step(&inputs));
        assert_eq!([loaded.checksum(), unpacked.checksum()], [sim.checksum(); 2]);
        recorder.record(&loaded);
    }
    let replay = rr::parse(&rr::write(recorder.finish(&loaded), &G::CONTROLS)).unwrap();
    assert!(verify::<G>(&replay, &shipped).unwrap().verified());
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn in_every_game_saving_at_any_frame_and_going_on_gives_the_straight_runs_checksum(seed: u64, frame in 0..3000_u32) {
        goes_on_the_same::<demoman::Demoman>(seed, frame);
        goes_on_the_same::<depot::Depot>(seed, frame);
        goes_on_the_same::<dusty::Dusty>(seed, frame);
        goes_on_the_same::<roam::Roam>(seed, frame);
        goes_on_the_same::<soldier::Soldier>(seed, frame);
        goes_on_the_same::<Halls>(seed, frame);
    }
}

/// It implements [`State`] by hand.
#[derive(Clone, Debug)]
struct Triple([u8; 3]);

impl State for Triple {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.leaf(self.0, "no; use\n\"at all");
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        reader.leaf().map(Self)
    }
}

state! {
    #[derive(Clone, Debug)]
    struct Odd {
        words: Vec<String>,
        letters: Vec<char>,
        numbers: (Vec<i64>, [u64; 2]),
        measures: Vec<Fx>,
        angles: Vec<Angle>,
        sets: Vec<(Behaviours, Contacts)>,
        kinds: [Behaviours; 3],
        maybe: Vec<Option<Option<u8>>>,
        nothings: Vec<()>,
        tree: Shared<Tree>,
        input: Input,
        ids: [EntityId; 1],
        flood: Flood,
        by_hand: Triple,
        scratch: Scratch<Vec<u8>>,
    }

    #[derive(Clone, Debug)]
    enum Tree { Leaf, Fork(Vec<Tree>), Fruit { weight: i16 } }
}

impl Game for Odd {
    const ID: &str = "odd one";
    const CONTROLS: Controls = Controls::new(&[]);
    type Role = ();
    type Event = ();

    fn start(_: &Scene, world: &mut World<()>) -> Result<Self, Diagnostic> {
        let awkward = " a = b, c; \"d\\\" #\n\r\t\0\u{feff}\u{a0}\u{1a}é“|\\";
        let mut bits = || {
            (i64::from(world.rng.bits()) << 32 | i64::from(world.rng.bits())) >> world.rng.below(64)
        };
        let mut flood = Flood::new(Neighbours::Four);
        flood.fill(Size::new(40, 3), [Cell::new(0, 0)], |cell| cell.column != 30);
        Ok(Self {
            words: vec![awkward.into(), String::new(), "end checksum=0000000000000000".into()],
            letters: awkward.chars().collect(),
            numbers: (
                [i64::MIN, i64::MAX, 0].into_iter().chain((0..70).map(|_| bits())).collect(),
                [0, u64::MAX],
            ),
            measures: [Fx::MIN, Fx::MAX, Fx::EPSILON]
                .into_iter()
                .chain((0..500).map(|_| Fx::from_bits(bits())))
                .collect(),
            angles: (0..50).map(|_| Angle::from_bits(bits() as i32)).collect(),
            sets: vec![
                Default::default(),
                (Behaviours::SOLID | Behaviours::game(19), Contacts::all()),
            ],
            kinds: [Behaviours::NONE, Behaviours::GRAVITY | Behaviours::game(0), Behaviours::LEDGE],
            maybe: vec![None, Some(None), Some(Some(255))],
            nothings: vec![(); 3],
            tree: Shared::new(Tree::Fork(vec![
                Tree::Leaf,
                Tree::Fork(vec![Tree::Fruit { weight: -1 }]),
            ])),
            input: Input::from(Buttons::from_bits(u32::MAX))
                .with_axes([Axis::from_percent(-100); 2]),
            ids: [EntityId::NONE],
            flood,
            by_hand: Triple([0, 0xab, 255]),
            scratch: Scratch(vec![1]),
        })
    }

    fn step(&mut self, _: &mut World<()>, _: &[Input], _: &mut Events<()>) {}
}

#[test]
fn every_kind_of_value_reads_back_from_text_and_from_bytes_and_no_bytes_cause_a_panic() {
    let sim = Sim::<Odd>::new(&Scene::new("void"), Seed(5)).unwrap();
    let (text, mut bytes) = (save::write(&Save::of(&sim, &[]).unwrap()), Vec::new());
    sim.pack(&mut bytes);
    for back in [save::parse(&text).unwrap().load::<Odd>(&[]).unwrap(), sim.unpack(&bytes).unwrap()]
    {
        assert_eq!((back.fields(), back.checksum()), (sim.fields(), sim.checksum()));
        assert!(back.game().scratch.is_empty());
    }
    assert!(
        sim.fields().iter().any(|it| it.to_string() == "game.tree.Fork[1].Fork[0].weight = -1")
    );
    for at in (0..bytes.len()).step_by(41) {
        assert!(sim.unpack(&bytes[..at]).is_err());
        let mut changed = bytes.clone();
        changed[at] ^= 0x81;
        assert!(sim.unpack(&changed).map(|it| it.checksum()) != Ok(sim.checksum()));
    }
}

#[test]
fn a_run_goes_on_from_a_save_and_its_recording_verifies_alone_in_every_verb() {
    let folder = Folder::default();
    let ran = |line: &str| folder.shell(&format!("roam {line}")).expect(0);
    let straight = ran("sim --input random --frames 300");
    ran("sim --input random --frames 130 --save one.save");
    let rest =
        ran("sim --input random --frames 170 --load one.save --record rest.rr --save one.save");
    assert_eq!(
        (&rest["checksum"], &rest["frames"], &rest["loaded_at"]),
        (&straight["checksum"], &170.into(), &130.into())
    );
    assert_eq!(ran("sim --load one.save --frames 0")["checksum"], straight["checksum"]);
    folder.shell("rm one.save");
    assert_eq!(ran("verify rest.rr")["checksum"], straight["checksum"]);
    assert_eq!(ran("shot end.png --replay rest.rr")["checksum"], straight["checksum"]);
    assert_eq!(ran("synctest rest.rr")["frames"], 170);
    assert_eq!(ran("rebase rest.rr --out again.rr")["result"], "identical");
    ran("diff rest.rr again.rr");
    ran("film rest.rr --from 160 --out end.gif");
    ran("audio rest.rr --from 160 --out end.wav");
    ran("trace rest.rr --from 169 --out end.trace");
    assert!(folder.read("end.trace").contains("\nframe 170\n"));
}

#[test]
fn a_save_that_is_cut_edited_or_another_games_is_refused_by_name_and_other_spellings_are_not() {
    let folder = Folder::default();
    let file = folder.path("toy.save");
    let made = run::<Toy>(&["sim", "--keys", "20:RA 1:J", "--save", &file]).expect(0);
    let text = folder.read("toy.save");
    let load =
        |text: &str| run::<Toy>(&["sim", "--frames", "0", "--load", &folder.write("x.save", text)]);
    let commented = text.replace("game.jumps = 1\n", "\n; mine\n\tgame.jumps=1 ; one\n");
    for same in
        [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.trim_end().into(), commented]
    {
        assert_eq!(load(&same).expect(0)["checksum"], made["checksum"]);
    }
    for length in (4..text.len() - 1).step_by(197).chain([text.len() - 2]) {
        assert!(load(&text[..length]).error(1).contains("cut off"), "{length}");
    }
    for (from, to) in [
        ("jumps = 1", "jumps = 2"),
        ("game.jumps = 1\n", ""),
        ("rules=2", "rules=1"),
        ("\nstate", "\nstale"),
    ] {
        assert!(load(&text.replace(from, to)).error(1).contains("edited"), "{to}");
    }
    assert!(
        run::<Halls>(&["sim", "--load", &file])
            .error(1)
            .contains("a save of `toy`, not of `halls`")
    );
    assert!(load(ressort_tests::toy::YARD).error(1).contains("this is a scene, not a save"));
}

#[test]
fn a_save_replaces_only_itself_or_the_save_that_the_run_came_from() {
    let folder = Folder::default();
    let (file, notes) = (folder.path("a.save"), folder.write("notes", "mine"));
    let sim = |frames, more: &[&str]| {
        run::<Toy>(&[&["sim", "--frames", frames, "--save"], more].concat())
    };
    sim("9", &[&file]).expect(0);
    let first = folder.read("a.save");
    sim("9", &[&file]).expect(0);
    for path in [&file, &notes] {
        assert!(sim("10", &[path]).error(1).contains("already there"));
    }
    assert_eq!([folder.read("a.save"), folder.read("notes")], [first, "mine".into()]);
    sim("10", &[&file, "--force"]).expect(0);
    assert!(folder.read("a.save").contains("\nworld.frame = 10\n"));
}

#[test]
fn a_games_own_flags_called_save_and_load_win() {
    use ressort_cli::clap::Arg;
    let flag = |name| Arg::new(name).long(name).num_args(0);
    let app = ressort_cli::App::<Toy>::new("1")
        .flag(flag("save"), |_, _| Ok(()))
        .flag(flag("load"), |_, _| Ok(()));
    let folder = Folder::default();
    let file = folder.path("a.save");
    run_app(&app, &["sim", "--frames", "5", "--save", "--load", "--engine-save", &file]).expect(0);
    assert_eq!(
        run_app(&app, &["sim", "--frames", "5", "--engine-load", &file]).expect(0)["loaded_at"],
        5
    );
}

#[test]
fn a_run_of_the_first_release_can_be_saved_and_goes_on_as_it_was_or_under_the_newest_rules() {
    let text =
        std::fs::read_to_string(ressort_tests::repository("tests/golden/roam/woods.rr")).unwrap();
    let (replay, shipped) = (rr::parse(&text).unwrap(), roam::Roam::scenes().unwrap());
    let mut sim: Sim<roam::Roam> = replay.header.start(&shipped).unwrap();
    let mut steps = replay.tape().steps();
    steps.by_ref().take(200).for_each(|inputs| _ = sim.step(inputs));
    let saved = Save::of(&sim, &shipped).unwrap();
    let names = |sim: &Sim<roam::Roam>| {
        Vec::from_iter(
            sim.world().entities().map(|it| sim.world().name(it.id()).unwrap().to_owned()),
        )
    };
    let newest = saved.load::<roam::Roam>(&shipped).unwrap();
    assert_eq!((names(&newest), newest.world().scene().passages.len()), (names(&sim), 1));
    let mut same = saved.load_under::<roam::Roam>(&shipped, saved.rules).unwrap();
    steps.for_each(|inputs| _ = same.step(inputs));
    assert_eq!(Some(same.checksum()), replay.end);
}
