#![no_main]

use ressort_core::prelude::*;
use ressort_core::replay::{Recorder, verify};
use ressort_core::sim::{Axis, Violation, Watch};
use ressort_formats::{rml, rr};

/// Each six bytes are one input, held for up to 16 steps.
fn play<G: Game>(scene: &Scene, bytes: &[u8]) {
    let Ok(mut sim) = Sim::<G>::new(scene, scene.seed) else { return };
    let (mut recorder, mut watch) = (Recorder::new(&sim, &[]), Watch::default());
    for &[hold, low, high, x, y, far] in bytes.as_chunks().0.iter().take(24) {
        let mut inputs = Inputs::IDLE;
        let buttons = G::CONTROLS
            .buttons()
            .iter()
            .enumerate()
            .filter(|(bit, _)| u16::from_le_bytes([low, high]) >> bit & 1 == 1);
        let [x, y] = [x, y].map(|it| i32::from(it as i8));
        inputs[usize::from(hold >> 7)] =
            Input::from(buttons.fold(Buttons::NONE, |all, (_, it)| all | it.button))
                .with_axes([x, y].map(Axis::from_percent))
                .with_pointer(Point::new(x << (far % 25), y << (far % 25)));
        for _ in 0..=hold % 16 {
            sim.step(&inputs);
            recorder.record(&sim);
            assert!(
                watch.check(&sim).iter().all(|found| found.invariant != Violation::INSIDE_SOLID)
            );
        }
    }
    let text = rr::write(recorder.finish(&sim), &G::CONTROLS);
    assert!(verify::<G>(&rr::parse_for::<G>(&text).unwrap(), &[]).unwrap().verified());
}

// Any scene, a form feed, and any input. Each game that accepts the scene plays it, and verifies the replay.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(split) = bytes.iter().position(|&byte| byte == 0x0c) else { return };
    let Some(scene) = str::from_utf8(&bytes[..split]).ok().and_then(|text| rml::parse(text).ok())
    else {
        return;
    };
    play::<demoman::Demoman>(&scene, &bytes[split + 1..]);
    play::<dusty::Dusty>(&scene, &bytes[split + 1..]);
    play::<roam::Roam>(&scene, &bytes[split + 1..]);
    play::<soldier::Soldier>(&scene, &bytes[split + 1..]);
});
