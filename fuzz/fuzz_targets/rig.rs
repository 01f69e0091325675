#![no_main]

use ressort_core::art::{Action, Animation, Cel, Move, Pacing, Puppet};
use ressort_core::studio::RigGrade;
use ressort_formats::rig;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut rig) = ressort_fuzz::read(bytes, rig::parse, rig::write) else { return };
    let (sprite, _) = ressort_fuzz::figure();
    drop(RigGrade::of(&sprite, &rig));
    rig.size = sprite.size();
    let Ok(puppet) = Puppet::new(&sprite, &rig) else { return };
    assert_eq!(puppet.draw(&puppet.skeleton().rest()), Ok(Cel::of_sprite(&sprite, 0)));
    let mut pacing = Pacing::default();
    pacing.frames = Some(3);
    drop(Animation::new(
        &sprite,
        Some(&rig),
        &[Action::Move(Move::NAMES[bytes.len() % 8].1)],
        pacing,
    ));
});
