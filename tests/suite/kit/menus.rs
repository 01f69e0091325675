//! The menus, in a session that the test steps.

use std::collections::BTreeMap;
use std::time::Duration;

use ressort_core::sim::Axis;
use ressort_core::view::{
    DeviceEvent, Exit, Pad, PadId, Pilot, Preferences, Session, Slot, Spectator, Stage,
};
use ressort_formats::settings;

use super::*;

#[derive(Default)]
struct Disk {
    settings: String,
    slot: usize,
    saves: BTreeMap<usize, Sim<Quest>>,
}

impl Spectator<Quest> for Disk {
    fn slots(&mut self) -> Vec<Slot> {
        let slot = |it| {
            self.saves
                .get(&it)
                .map_or(Slot::Empty, |it| Slot::Saved { place: "room".into(), time: it.frame() })
        };
        (0..3).map(slot).collect()
    }

    fn use_slot(&mut self, slot: usize) {
        self.slot = slot;
    }

    fn save(&mut self, sim: &Sim<Quest>) -> bool {
        self.saves.insert(self.slot, sim.clone());
        true
    }

    fn load(&mut self) -> Option<Sim<Quest>> {
        self.saves.get(&self.slot).cloned()
    }

    fn preferences(&mut self) -> Preferences {
        settings::parse(&self.settings).unwrap_or_default()
    }

    fn keep(&mut self, preferences: &Preferences) {
        self.settings = settings::write(preferences);
    }
}

struct Player(Session<'static, Quest>, Disk);

impl Player {
    fn new(map: &str, disk: Disk) -> Self {
        Self(
            Session::new(
                Stage::new(start("place * key gives=star", map)).unwrap(),
                Pilot::AfterTitle,
            ),
            disk,
        )
    }

    fn feed(&mut self, steps: u32, events: &[DeviceEvent]) -> Option<Exit> {
        let exit = self.0.step(Duration::ZERO, events.iter().copied(), &mut self.1).unwrap();
        (0..steps).for_each(|_| _ = self.0.step(Duration::from_nanos(16_666_667), [], &mut self.1));
        exit
    }

    /// Holds each of these keys or parts of a pad for five steps. A pad's start with `@`.
    fn tap(&mut self, names: &str) -> Option<Exit> {
        names.split(' ').fold(None, |exit, name| {
            let [down, up] = [true, false].map(|is_down| match name.strip_prefix('@') {
                Some(part) => DeviceEvent::Pad(
                    PadId(0),
                    *Pad::ALL.iter().find(|it| format!("{it:?}") == part).unwrap(),
                    Axis::from_percent(100 * i32::from(is_down)),
                ),
                None => DeviceEvent::Key(
                    *Key::ALL.iter().find(|it| format!("{it:?}") == name).unwrap(),
                    is_down,
                ),
            });
            exit.or(self.feed(5, &[down])).or(self.feed(0, &[up]))
        })
    }

    fn sim(&self) -> &Sim<Quest> {
        self.0.stage().sim()
    }

    fn presses(&mut self, name: &str) -> String {
        self.feed(1, &[]);
        self.tap(name);
        self.sim().inputs()[0].buttons.to_string()
    }
}

const HALL: &str = ".......... .......... .......... .......... @......... ##########";

#[test]
fn a_game_is_started_paused_saved_and_continued_by_keys_alone_or_by_a_pad_alone() {
    for [up, down, right, choose, pause] in [
        ["Up", "Down", "Right", "Space", "Escape"],
        ["@Up", "@LeftStickDown", "@Right", "@South", "@Start"],
    ] {
        let mut player = Player::new(HALL, Disk::default());
        player.tap(&format!("{right} {down} {up}"));
        assert!(player.0.is_on_title() && player.sim().frame() == Tick::ZERO);
        player.tap(&format!("{choose} {right} {pause} {down} {up} {choose}"));
        assert!(
            hero(player.sim()).grounded() && player.sim().frame() == Tick(15),
            "the button that chooses is also jump"
        );
        let at = hero(player.sim()).centre();
        assert_eq!(player.tap(&format!("{pause} {up} {choose} {up} {choose}")), Some(Exit::Quit));

        let mut again = Player::new(HALL, player.1);
        again.tap(choose);
        assert_eq!((hero(again.sim()).centre(), again.sim().frame()), (at, Tick(20)));
        again.tap(&format!("{pause} {up} {choose} {down} {choose} {choose} {choose}"));
        assert!(again.0.is_on_title(), "a slot that has a game is not replaced by pressing on");
        again.tap(&format!("{down} {choose} {pause} {up} {choose}"));
        assert_eq!(Vec::from_iter(again.1.saves.values().map(|it| it.frame().0)), [20, 5]);
    }
}

#[test]
fn a_rebound_key_or_button_is_kept_swaps_with_what_had_it_and_can_be_reset() {
    let mut player = Player::new(HALL, Disk::default());
    player.tap("Down Enter Up Up Up Enter Up Up Up Up Up Enter Q Down Enter Q Enter Escape Escape");
    player.tap("@Down @South @Up @Up @Up @Up @South @South @East @East");
    let mut again = Player::new(HALL, player.1);
    again.tap("Enter");
    assert_eq!(
        ["Q", "C", "Space", "@East", "@South", "Left"].map(|it| again.presses(it)),
        ["S", "-", "J", "J", "S", "L"]
    );
    again.tap("Escape Down Enter Up Up Up Enter Up Up Enter Escape Escape Escape");
    assert_eq!(["Q", "C", "@East"].map(|it| again.presses(it)), ["-", "S", "J"]);
}

#[test]
fn a_hit_pause_loses_no_press_and_shake_and_flashes_can_be_turned_off() {
    let pictures = ["", "Down Enter Down Down Down Right Escape Up "].map(|keys| {
        let mut player = Player::new("@^ ##", Disk::default());
        player.tap(&format!("{keys}Enter"));
        player.feed(0, &[DeviceEvent::Key(Key::Right, true)]);
        while hero(player.sim()).hp == 3 {
            player.feed(1, &[]);
        }
        let (mut shown, mut plain, frame) =
            (Canvas::new(Quest::CANVAS), Canvas::new(Quest::CANVAS), player.sim().frame());
        player.0.draw(&mut shown);
        player.0.stage().view().draw(player.sim(), &mut plain);
        player.tap("Up");
        assert_eq!(player.sim().frame(), frame);
        player.feed(1, &[]);
        assert!(player.sim().inputs()[0].buttons.has(kit::UP));
        shown == plain
    });
    assert_eq!(pictures, [false, true]);
}

#[test]
fn the_end_is_not_skipped_by_a_jump_and_then_leads_to_the_title() {
    let mut player = Player::new("@* ##", Disk::default());
    player.tap("Enter Right Right Space Space");
    assert!(player.sim().outcome() == Outcome::Won && !player.0.is_on_title());
    player.feed(130, &[]);
    player.tap("Space Space");
    assert!(player.0.is_on_title());
}

#[test]
fn settings_read_back_and_refuse_what_is_wrong() {
    let text = std::fs::read_to_string(ressort_tests::repository("tests/compat/2/player.settings"))
        .unwrap();
    let own = settings::parse(&text).unwrap();
    assert_eq!(
        (own.volume, own.has_jolts, own.slot, own.bindings.len(), settings::write(&own)),
        (3, false, 1, 4, text)
    );
    for wrong in [
        "volume=11",
        "slot=0",
        "\nbind key=q",
        "\nbind press=J",
        "\nbind press=J key=q pad=north",
        "\nbind press=7 key=q",
        "\nbind press=J key=qq",
    ] {
        assert!(
            settings::parse(&format!("settings {wrong}")).unwrap_err().place.is_some(),
            "{wrong}"
        );
    }
}

#[test]
fn a_switch_that_has_a_name_is_bound_as_a_button_is() {
    let mut player = Player::new(HALL, Disk::default());
    player.tap("Down Enter Up Up Up Enter Up Up Up Enter Q");
    let kept = settings::parse(&player.1.settings).unwrap().bindings;
    assert_eq!(kept, [Binding::key(Key::Q, Action::Switch(Switch(0)))]);
}

#[test]
fn losing_the_focus_opens_the_pause_and_what_is_held_as_that_closes_works() {
    let mut player = Player::new(HALL, Disk::default());
    player.tap("Enter");
    let held = |part| DeviceEvent::Pad(PadId(0), part, Axis::from_percent(100));
    player.feed(2, &[held(Pad::South), held(Pad::Right), held(Pad::LeftStickUp)]);
    let frame = player.sim().frame();
    player.feed(9, &[DeviceEvent::FocusLost]);
    // A window says again what is still held when it has the focus back.
    player.feed(9, &[held(Pad::South), held(Pad::Right)]);
    assert_eq!(player.sim().frame(), frame);
    assert_eq!(player.presses("Escape"), "JR");
}
