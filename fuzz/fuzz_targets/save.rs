#![no_main]

use std::sync::LazyLock;

use demoman::Demoman;
use ressort_core::math::digest;
use ressort_core::replay::Save;
use ressort_core::sim::{Game, Scene};
use ressort_core::view::Playable;
use ressort_formats::save;

static SHIPPED: LazyLock<Vec<Scene>> = LazyLock::new(|| Demoman::scenes().unwrap());

/// Whatever loads can be saved again, and the engine can move its bodies.
fn load<G: Game>(saved: &Save, shipped: &[Scene]) {
    let Ok(sim) = saved.load::<G>(shipped) else { return };
    let again = save::parse(&save::write(&Save::of(&sim, shipped).unwrap())).unwrap();
    assert_eq!(again.load::<G>(shipped).unwrap().checksum(), sim.checksum());
    let mut world = sim.world().clone();
    (0..3).for_each(|_| world.move_bodies());
}

// It tries the input as it is, and then with the right checksum, so as to get past that.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ressort_fuzz::read(bytes, save::parse, save::write);
    let Some((content, _)) =
        str::from_utf8(bytes).ok().and_then(|it| it.rsplit_once("end checksum="))
    else {
        return;
    };
    let forged = format!("{content}end checksum={}\n", digest(&content.to_owned()));
    if let Some(saved) = ressort_fuzz::read(forged.as_bytes(), save::parse, save::write) {
        load::<Demoman>(&saved, &SHIPPED);
        load::<dusty::Dusty>(&saved, &[]);
        load::<soldier::Soldier>(&saved, &[]);
    }
});
