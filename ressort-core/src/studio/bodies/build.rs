//! Proportions: where a body's landmarks are, and how it therefore runs.

use core::fmt;
use core::ops::RangeInclusive;

use crate::art::{Manner, Motion, Move, Puppet};
use crate::math::{Angle, Fx, Rng};
use crate::{Diagnostic, fx};

/// How tall a generated body is, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stature(u8);

impl Stature {
    /// Below this a limb is under a pixel wide, and above it the faces are too plain.
    pub const RANGE: RangeInclusive<u8> = 18..=64;

    /// `None` if `pixels` is outside [`Stature::RANGE`].
    pub fn new(pixels: u8) -> Option<Self> {
        Self::RANGE.contains(&pixels).then_some(Self(pixels))
    }
}

/// A kind of body: several proportions that move together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Archetype {
    /// The figure-drawing canon.
    Even,
    /// A rolled back, and a head that is low and ahead of the spine.
    Hunched,
    /// Tall and thin, with long legs and a small head.
    Lanky,
    /// The only one whose hands hang below its hips.
    LongArmed,
    /// A deep chest, a thick waist and thick arms.
    BarrelChested,
    /// Short and round, with short legs and a large head.
    Squat,
}

/// What an archetype is rolled around. Depths are in 48ths of the height.
struct Mould {
    height: RangeInclusive<i32>,
    /// In tenths of a percent of the height.
    legs: RangeInclusive<i32>,
    heads: Fx,
    chest: Fx,
    waist: Fx,
    limb: Fx,
}

impl Archetype {
    /// All six.
    pub const ALL: &'static [Self] = &[
        Self::Even,
        Self::Hunched,
        Self::Lanky,
        Self::LongArmed,
        Self::BarrelChested,
        Self::Squat,
    ];

    /// What lists call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Hunched => "hunched",
            Self::Lanky => "lanky",
            Self::LongArmed => "long-armed",
            Self::BarrelChested => "barrel-chested",
            Self::Squat => "squat",
        }
    }

    /// The depths are above the canon on purpose: an outline takes a pixel from each side, and a
    /// thigh of the true width would be left a line. The heights keep to the canon.
    fn mould(self) -> Mould {
        let (height, legs, [heads, chest, waist, limb]) = match self {
            Self::Even => (48..=54, 465..=505, [58, 100, 90, 50]),
            Self::Hunched => (44..=49, 470..=510, [55, 100, 90, 47]),
            Self::Lanky => (54..=58, 515..=550, [67, 78, 70, 43]),
            Self::LongArmed => (48..=54, 445..=480, [60, 112, 84, 50]),
            Self::BarrelChested => (50..=55, 445..=475, [61, 146, 120, 58]),
            Self::Squat => (40..=44, 440..=455, [52, 128, 146, 63]),
        };
        let [heads, chest, waist, limb] = [heads, chest, waist, limb].map(|n| Fx::ratio(n, 10));
        Mould { height, legs, heads, chest, waist, limb }
    }
}

impl fmt::Display for Archetype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A body's landmarks. Each is an edge between rows, counted from the top of its hair or hat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Build {
    /// Its kind.
    pub archetype: Archetype,
    /// The top of the skull.
    pub crown: i32,
    /// The bottom of the skull.
    pub chin: i32,
    /// The top of the trunk.
    pub shoulder: i32,
    /// From 33% to 45% of the way down.
    pub elbow: i32,
    /// Where the hands end.
    pub fingertips: i32,
    /// Where the legs begin. They are from 44% to 55% of the height.
    pub hip: i32,
    /// From 70% to 75% of the way down.
    pub knee: i32,
    /// The ground, and so its height.
    pub sole: i32,
    /// From back to front, in pixels.
    pub(super) chest: i32,
    pub(super) waist: i32,
    pub(super) arm: i32,
    pub(super) thigh: i32,
    pub(super) shin: i32,
    /// How far the head is ahead of the spine.
    pub(super) stoop: i32,
    /// From -1 to 1: how much more it throws itself about than others of its build.
    verve: Fx,
}

impl Build {
    /// `rise` is how far hair and hat stand above the skull, in skulls.
    pub(super) fn roll(rng: &mut Rng, height: Option<Stature>, rise: Fx) -> Self {
        // The canon is a little more common than each of its variations.
        let archetype = *Archetype::ALL.get(rng.below(7) as usize).unwrap_or(&Archetype::Even);
        let mould = archetype.mould();
        let own = rng.int(mould.height);
        let sole = height.map_or(own, |height| height.0.into());
        // Rounding to a row must not take a landmark out of the canon.
        let landmark = |permille: i32, [least, most]: [i32; 2]| {
            let row = Fx::ratio(sole * permille, 1000).round();
            row.clamp((sole * least + 99) / 100, sole * most / 100)
        };
        let hip = sole - landmark(rng.int(mould.legs), [44, 55]);
        let knee = landmark(470 + hip * 500 / sole + rng.int(0..=15), [70, 75]);

        let skull = (Fx::int(sole) / mould.heads).round().max(4);
        let crown = (rise * skull).round();
        let (chin, girth) = (crown + skull, rng.between(fx!(0.92), fx!(1.1)));
        let scaled = |depth: Fx| (depth * sole / 48).round();
        // The outline is two of those pixels at any height.
        let outlined = |depth: Fx| 2 + scaled(depth - fx!(2)).max(1);
        let stoop = if archetype == Archetype::Hunched { scaled(fx!(4)) } else { 0 };
        let shoulder = chin - stoop * 2 / 3;
        let is_long_armed = archetype == Archetype::LongArmed;
        let fingertips = if is_long_armed { hip + scaled(fx!(7)) } else { hip };
        let elbow = landmark((chin + fingertips) * 490 / sole + rng.int(-10..=10), [33, 45]);
        Self {
            archetype,
            crown,
            chin,
            shoulder,
            elbow,
            fingertips,
            hip,
            knee,
            sole,
            chest: outlined(mould.chest * girth),
            waist: outlined(mould.waist * girth * rng.between(fx!(0.92), fx!(1.08))),
            arm: scaled(mould.limb * girth * fx!(0.8)).max(2),
            thigh: outlined(mould.limb * girth * fx!(1.2)),
            shin: outlined(mould.limb * girth),
            stoop,
            verve: rng.between(-Fx::ONE, Fx::ONE),
        }
    }

    /// `rows` as a percent of its height.
    pub fn percent(&self, rows: i32) -> Fx {
        Fx::ratio(rows * 100, self.sole)
    }

    /// How many of its own heads tall it is.
    pub fn heads(&self) -> Fx {
        Fx::ratio(self.sole, self.chin - self.crown)
    }

    /// A length that is given in 48ths of the height, and is at least a pixel.
    pub(super) fn scaled(&self, length: i32) -> i32 {
        Fx::ratio(length * self.sole, 48).round().max(1)
    }

    /// A heavy body takes short low steps, and a light one bounds. Long legs swing more slowly.
    pub(super) fn run(&self, puppet: &Puppet) -> Result<Motion, Diagnostic> {
        let legs = Fx::ratio(self.sole - self.hip, self.sole);
        // Near 0 for the canon, -0.5 for the lanky and 1 for the squat.
        let weight = (Fx::ratio(self.chest + self.waist, self.sole) - fx!(0.4)) * 6;
        let stoop = Fx::int(self.stoop.signum());
        let spring = (self.verve / 3 - weight - stoop / 2).within(Fx::ONE);
        let manners = |phase: Fx| Manner {
            stride: spring * fx!(0.1) - fx!(0.08),
            lift: spring * fx!(0.06) - fx!(0.06),
            shoulder: Angle::from_degrees(phase * 360).cos() * (self.verve + spring) * fx!(0.16),
            elbow: if self.fingertips > self.hip { fx!(-0.7) } else { fx!(-0.35) },
            lean: stoop * fx!(0.1) - weight * fx!(0.07) + self.verve * fx!(0.04),
            ..Manner::default()
        };
        let cadence = Move::Run.fps() * fx!(0.23) / (legs * legs) - weight.max(Fx::ZERO);
        Move::Run.mannered(puppet, Move::FRAMES, &manners)?.with_fps(Fx::int(cadence.round()))
    }
}
