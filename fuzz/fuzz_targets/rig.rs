#![no_main]

use ressort_core::art::{Animation, Cel, Marionette, MotionSource, Move, Pacing, Part, Puppet};
use ressort_core::math::{Fx, Shared, Vec2};
use ressort_core::studio::RigGrade;
use ressort_formats::rig;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut rig) = ressort_fuzz::read(bytes, rig::parse, rig::write) else { return };
    let (sprite, _) = ressort_fuzz::figure();
    drop(RigGrade::of(&sprite, &rig));
    rig.size = sprite.size();
    let Ok(puppet) = Puppet::new(&sprite, &rig) else { return };
    let is_a_cutout = |part: &Part| part.shape.is_some() && part.prop.is_none() && !part.is_virtual;
    if rig
        .parts
        .iter()
        .all(|part| is_a_cutout(part) && part.angle == Fx::ZERO && part.scale == Vec2::int(1, 1))
    {
        assert_eq!(puppet.draw(&puppet.skeleton().rest()), Ok(Cel::of_sprite(&sprite, 0)));
    }
    let mut live = Marionette::new(&Shared::new(puppet.skeleton().clone()), Vec2::ZERO);
    live.look_at("look", Vec2::int(9, -9));
    (0..20).for_each(|x| live.step(Vec2::int(x * x / 8, 0), Some(&|x: Fx| x / 3)));
    drop(puppet.draw(live.pose()));
    let mut pacing = Pacing::default();
    pacing.frames = Some(3);
    drop(Animation::new(
        &sprite,
        Some(&rig),
        &[MotionSource::Move(Move::NAMES[bytes.len() % Move::NAMES.len()].1)],
        pacing,
    ));
});
