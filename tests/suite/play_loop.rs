//! The play loop, on a scripted platform with its own clock.

use std::collections::VecDeque;
use std::time::Duration;

use ressort_core::prelude::*;
use ressort_core::replay::Tape;
use ressort_core::sim::Axis;
use ressort_core::view::*;
use ressort_formats::rr;
use ressort_tests::toy::{self, Toy};

/// A display that refreshes `hertz` times a second, and a person who acts at set milliseconds.
pub(crate) struct Script {
    hertz: u32,
    refreshes: u32,
    events: VecDeque<(u64, DeviceEvent)>,
    pub(crate) shown: Option<Canvas>,
}

impl Script {
    pub(crate) fn new(
        hertz: u32,
        events: impl IntoIterator<Item = (u64, DeviceEvent)>,
        quit_at: u64,
    ) -> Self {
        let mut events: Vec<_> = events.into_iter().chain([(quit_at, DeviceEvent::Quit)]).collect();
        events.sort_by_key(|&(at, _)| at);
        Self { hertz, refreshes: 0, events: events.into(), shown: None }
    }
}

impl Platform for Script {
    fn now(&mut self) -> Duration {
        Duration::from_secs(self.refreshes.into()) / self.hertz
    }

    fn poll(&mut self) -> Option<DeviceEvent> {
        let now = self.now();
        self.events
            .pop_front_if(|(at, _)| Duration::from_millis(*at) <= now)
            .map(|(_, event)| event)
    }

    fn present(&mut self, canvas: &Canvas) -> Result<(), PlatformError> {
        (self.refreshes, self.shown) = (self.refreshes + 1, Some(canvas.clone()));
        Ok(())
    }

    fn wait(&mut self, _: Duration) {}
}

pub(crate) fn tap(key: Key, at: u64, length: u64) -> [(u64, DeviceEvent); 2] {
    [(at, DeviceEvent::Key(key, true)), (at + length, DeviceEvent::Key(key, false))]
}

/// The input of each run, and whether it was ended.
#[derive(Default)]
struct Runs(Vec<(Tape, bool)>);

impl Spectator<Toy> for Runs {
    fn began(&mut self, sim: &Sim<Toy>) {
        assert_eq!(sim.checksum(), toy::start().checksum());
        self.0.push(Default::default());
    }

    fn stepped(&mut self, sim: &Sim<Toy>) {
        self.0.last_mut().unwrap().0.push(Tick(1), sim.inputs());
    }

    fn ended(&mut self, _: &Sim<Toy>) {
        assert!(!std::mem::replace(&mut self.0.last_mut().unwrap().1, true), "it ended twice");
    }
}

/// Plays a script, and returns the stage and each run's keys.
fn session(mut script: Script, pilot: Pilot<'_>) -> (Stage<Toy>, Vec<String>) {
    let (mut stage, mut runs) = (Stage::new(toy::start()).unwrap(), Runs::default());
    play(&mut script, &mut stage, pilot, &mut runs).unwrap();
    assert!(runs.0.iter().all(|&(_, ended)| ended));
    (stage, runs.0.iter().map(|(tape, _)| rr::write_keys(tape, &Toy::CONTROLS)).collect())
}

/// The keys of a second at 60 Hz. An event at a multiple of 100 ms is seen by step 6, 12, 18…
fn keys(events: impl IntoIterator<Item = (u64, DeviceEvent)>) -> String {
    session(Script::new(60, events, 1010), Pilot::Person).1.join(" | ")
}

fn pad(id: u8, part: Pad, percent: i32) -> DeviceEvent {
    DeviceEvent::Pad(PadId(id), part, Axis::from_percent(percent))
}

#[test]
fn a_tap_counts_once_at_30_60_and_144_hz_whether_it_falls_between_steps_or_spans_several() {
    for hertz in [30, 60, 144] {
        for length in [0, 1, 5, 16, 17, 40, 130] {
            // 137 ms apart, the taps fall at every phase of the steps and of the refreshes.
            let taps = (0..100).flat_map(|n| tap(Key::Space, 50 + n * 137, length));
            let (stage, _) = session(Script::new(hertz, taps, 15_001), Pilot::Person);
            assert_eq!(stage.sim().game().jumps, 100, "taps of {length} ms at {hertz} Hz");
            assert_eq!(
                (stage.sim().frame(), stage.view().0),
                (Tick(900), 900),
                "the view hears of every step"
            );
        }
    }
}

#[test]
fn two_taps_inside_one_refresh_count_twice() {
    assert_eq!(
        keys([tap(Key::Space, 90, 2), tap(Key::Space, 95, 2)].concat()),
        "5:- 1:J 1:- 1:J 52:-"
    );
}

#[test]
fn losing_the_focus_pauses_and_releases_a_key_and_pulling_out_a_pad_releases_its_buttons() {
    let away = [(100, DeviceEvent::Key(Key::Right, true)), (200, DeviceEvent::FocusLost)];
    assert_eq!(keys(away), "5:- 6:R");
    assert_eq!(keys(away.into_iter().chain(tap(Key::P, 500, 9))), "5:- 6:R 31:-");
    let held = [
        (100, pad(0, Pad::South, 100)),
        (100, pad(0, Pad::LeftStickUp, 100)),
        (100, pad(1, Pad::South, 100)),
    ];
    assert_eq!(
        keys(held.into_iter().chain([(200, DeviceEvent::PadRemoved(PadId(0)))])),
        "5:- 6:J~0,-100/J 49:-/J"
    );
}

#[test]
fn sticks_have_a_dead_zone_and_a_trembling_trigger_is_one_press() {
    assert_eq!(
        keys([(100, pad(0, Pad::LeftStickUp, 15)), (200, pad(0, Pad::LeftStickUp, 60))]),
        "11:- 49:-~0,-50"
    );
    let trembling = [30, 52, 47, 53, 45, 10]
        .into_iter()
        .zip(1..)
        .map(|(percent, n)| (n * 100, pad(0, Pad::RightTrigger, percent)));
    assert_eq!(keys(trembling), "11:- 24:W 25:-");
}

#[test]
fn keys_go_to_their_players_and_the_pointer_is_recorded_in_the_world() {
    let mouse = [
        (100, DeviceEvent::Pointer(Point::new(7, 9))),
        (100, DeviceEvent::Mouse(MouseButton::Left, true)),
    ];
    assert_eq!(
        keys([mouse, tap(Key::D, 100, 100), tap(Key::Left, 200, 1)].concat()),
        "5:- 6:A@14,18/R 1:A~-100,0@14,18 48:A@14,18"
    );
}

#[test]
fn a_pause_stops_the_run_and_swallows_taps_and_a_restart_begins_another() {
    assert_eq!(
        keys([tap(Key::P, 100, 9), tap(Key::Space, 200, 9), tap(Key::P, 600, 9)].concat()),
        "30:-"
    );
    assert_eq!(
        keys([tap(Key::Right, 100, 500), tap(Key::R, 300, 9)].concat()),
        "5:- 12:R | 18:R 25:-"
    );
}

#[test]
fn a_tape_plays_to_its_end_whatever_is_pressed_and_then_only_the_view_goes_on() {
    let tape = rr::parse_keys("10:R 5:J", &Toy::CONTROLS).unwrap();
    let (stage, runs) = session(Script::new(60, tap(Key::D, 0, 900), 1010), Pilot::Tape(&tape));
    assert_eq!((runs, stage.view().0), (vec!["10:R 5:J".into()], 60));
}

#[test]
fn after_a_stall_the_game_slows_down_instead_of_racing() {
    let mut clock = Clock::new(Duration::ZERO);
    assert_eq!(
        [clock.due(Duration::from_secs(5)), clock.due(Duration::from_millis(5017))],
        [Clock::MAX_DUE, 1]
    );
    let next = Duration::from_millis(5017) + clock.until_due(Duration::from_millis(5017));
    assert_eq!([clock.due(next - Duration::from_micros(1)), clock.due(next)], [0, 1]);
}
