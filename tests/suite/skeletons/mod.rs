//! Live skeletons.

mod bones;
mod feet;
mod gazes;
mod tracks;

pub(crate) use feet::feet_hold_at_any_speed;
use ressort_core::art::{BoneId, Marionette, Motion, Skeleton};
use ressort_core::math::Shared;
use ressort_core::prelude::*;
use ressort_formats::{mot, rig};

/// A figure at the origin, whose rig has its anchor at its top left.
fn figure(parts: &str) -> Marionette {
    let rig = rig::parse(&format!("rig r 64x64\n{parts}")).unwrap();
    Marionette::new(&Shared::new(Skeleton::new(&rig, Vec2::ZERO).unwrap()), Vec2::ZERO)
}

fn motion(text: &str) -> Shared<Motion> {
    Shared::new(mot::parse(&format!("motion {text}")).unwrap())
}

fn bone(figure: &Marionette, name: &str) -> BoneId {
    figure.skeleton().named(name).unwrap()
}

fn wait(figure: &mut Marionette, steps: u32) {
    (0..steps).for_each(|_| figure.step(figure.position(), None));
}

/// A bone's own angle, in whole degrees.
fn degrees(figure: &Marionette, name: &str) -> i32 {
    figure.pose()[bone(figure, name)].angle.to_degrees().round()
}
