//! The built-in palettes and materials.
//!
//! A material names slots, not colours, so a palette that keeps each slot's job repaints them all.

use alloc::vec::Vec;

use super::{Color, Ink, Material, Palette};
use crate::Diagnostic;

/// Each ramp goes from dark to light, with cool shadows and warm lights.
#[rustfmt::skip]
const PALETTES: [(&str, [u32; Palette::SLOTS]); 3] = [
    ("default", [
        0x181220,                               // 0      outline
        0xa8624e, 0xe09c74, 0xf8cfa4,           // 1 2 3  skin
        0x454b66, 0x737f9c, 0xaebbd0, 0xf2f4f0, // 4 5 6 7  metal, then white
        0x532f2c, 0x86502f, 0xb87c42,           // 8 9 a  wood
        0x272f63, 0x3a55a0, 0x5f8fd4,           // b c d  blue
        0x701f38, 0xbe3240, 0xf0684e,           // e f g  red
        0x2c4534, 0x4f7040, 0x8aa353,           // h i j  green
        0x23607e, 0x3fa7bd, 0xa6eef0,           // k l m  glass
        0xf07a28, 0xffc53d, 0xfff5b8,           // n o p  glow
        0x574e58, 0x877c7c, 0xb8ac9c,           // q r s  stone
        0xc09a62, 0xe8cf94,                     // t u    sand
        0x2c293c,                               // v      charcoal
    ]),
    ("desert", [
        0x2a1a16,
        0x94553a, 0xc98a5a, 0xecbc86,
        0x5e5244, 0x938268, 0xc9b894, 0xfbf2d8,
        0x5a3420, 0x8f5a2e, 0xc08a4a,
        0x3c4650, 0x5f7478, 0x93aaa0,
        0x762c20, 0xb04e2c, 0xe0854a,
        0x4a4626, 0x787038, 0xaaa05c,
        0x3a6668, 0x6aa49a, 0xc4e8cc,
        0xe8702a, 0xffbe4a, 0xfff0c0,
        0x7a5c48, 0xa8866a, 0xd4b690,
        0xc89c58, 0xf0d08c,
        0x3e3028,
    ]),
    ("night", [
        0x0a0a1a,
        0x5e4460, 0x946c80, 0xc09ca8,
        0x282e52, 0x48547e, 0x7c8cb4, 0xc0d0ec,
        0x2e2038, 0x503450, 0x785268,
        0x161c48, 0x243478, 0x3c5cac,
        0x46183c, 0x7e264c, 0xb44660,
        0x162c38, 0x28484a, 0x48745e,
        0x184470, 0x2a80b0, 0x84d4ec,
        0xf07a28, 0xffc53d, 0xfff5b8,
        0x32304a, 0x524e6c, 0x7c7690,
        0x746680, 0xa498a8,
        0x1a1a30,
    ]),
];

/// The name, the ramp from dark to light, the rim, and whether it glows.
const MATERIALS: [(&str, &str, &str, bool); 23] = [
    ("metal", "456", "7", false),
    ("dark", "v4", "5", false),
    ("wood", "89a", "t", false),
    ("leather", "89", "a", false),
    ("skin", "123", "", false),
    ("tan", "812", "", false),
    ("umber", "89a", "", false),
    ("amber", "9no", "", false),
    ("cloth", "bcd", "", false),
    ("enemy", "efg", "", false),
    ("olive", "hij", "", false),
    ("sand", "atu", "", false),
    ("white", "567", "", false),
    ("stone", "qrs", "u", false),
    ("glass", "klm", "7", false),
    ("glow", "nop", "", true),
    ("ember", "fgp", "", true),
    ("hull", "hi", "j", false),
    ("camo", "tu", "", false),
    ("plate", "45", "6", false),
    ("ink", "0", "", false),
    ("red", "f", "", false),
    ("paper", "7", "", false),
];

impl Palette {
    /// The names of the built-in palettes. The first is the default.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PALETTES.iter().map(|&(name, _)| name)
    }

    /// The built-in palette with this name, in any letter case.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let found = PALETTES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (_, colors) =
            found.ok_or_else(|| Diagnostic::unknown("palette", name, Self::names()))?;
        Ok(colors
            .iter()
            .map(|rgb| rgb.to_be_bytes())
            .map(|[_, r, g, b]| Color::new(r, g, b))
            .collect())
    }
}

impl Material {
    /// The built-in materials. `hull`, `camo` and `plate` have two steps, for the broad sides of
    /// vehicles. `ink`, `red` and `paper` are flat, for eyes and markings.
    pub fn built_in() -> Vec<Self> {
        let inks = |symbols: &'static str| symbols.chars().filter_map(Ink::from_symbol);
        let material = |&(name, ramp, rim, glows): &(&str, _, _, _)| Self {
            name: name.into(),
            ramp: inks(ramp).collect(),
            rim: inks(rim).next(),
            glows,
        };
        MATERIALS.iter().map(material).collect()
    }
}
