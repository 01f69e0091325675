//! What a body wears, and in what.

use alloc::vec::Vec;

use super::head::Head;
use crate::art::Style;
use crate::math::Rng;

const SKINS: [&str; 5] = ["skin", "skin", "tan", "tan", "umber"];
const HAIRS: [&str; 7] = ["dark", "dark", "leather", "sand", "white", "amber", "enemy"];
/// A colour that is listed twice is twice as common. White is last, since no trim is white.
const CLOTHS: [&str; 14] = [
    "dark", "cloth", "cloth", "enemy", "enemy", "olive", "olive", "leather", "stone", "glass",
    "amber", "amber", "sand", "white",
];
const TROUSERS: [&str; 10] =
    ["dark", "cloth", "cloth", "olive", "leather", "stone", "sand", "enemy", "glass", "white"];
const SHOES: [&str; 5] = ["dark", "leather", "leather", "white", "enemy"];
/// These have the hue of skin.
const WARM: [&str; 3] = ["leather", "sand", "amber"];
/// How far apart in brightness, out of 255, two materials must be to read as two things.
const CONTRAST: u8 = 32;

/// What is on the trunk, besides the shirt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Top {
    Plain,
    Striped,
    /// Open down the front.
    Jacket,
    Overalls,
    Sash,
    Apron,
}

/// What hangs from the waist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bottom {
    Trousers,
    Shorts,
    Skirt,
    CoatTail,
}

/// What is behind the shoulders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extra {
    Pack,
    Scarf,
    Cape,
}

#[derive(Clone, Debug)]
pub(super) struct Outfit {
    pub(super) head: Head,
    pub(super) top: Top,
    pub(super) bottom: Bottom,
    pub(super) extra: Option<Extra>,
    pub(super) has_belt: bool,
    pub(super) has_boots: bool,
    pub(super) has_bare_forearms: bool,
    pub(super) materials: Materials,
}

/// Names of built-in materials.
#[derive(Clone, Copy, Debug)]
pub(super) struct Materials {
    pub(super) skin: &'static str,
    pub(super) hair: &'static str,
    pub(super) hat: &'static str,
    pub(super) trim: &'static str,
    pub(super) shirt: &'static str,
    pub(super) sleeve: &'static str,
    pub(super) trousers: &'static str,
    pub(super) shoe: &'static str,
}

impl Outfit {
    pub(super) fn roll(rng: &mut Rng) -> Self {
        use {Bottom::*, Extra::*, Top::*};
        let style = Style::default();
        let brightness = |name: &str| {
            let ramp = style.material(&name.into()).map_or(&[][..], |material| &material.ramp);
            let middle = ramp.get(ramp.len() / 2).and_then(|&ink| style.palette.get(ink));
            middle.unwrap_or_default().luma()
        };
        let contrast = |a, b| brightness(a).abs_diff(brightness(b)) >= CONTRAST;
        let skin = rng.pick(&SKINS).copied().unwrap_or("skin");
        // Each is drawn from those that stand out against what it touches, and do not pass for skin.
        let mut against = |choices: &[&'static str], other: Option<&'static str>| {
            let fits = |name: &&'static str| {
                other.is_none_or(|other| contrast(name, other))
                    && (contrast(name, skin) || !WARM.contains(name))
            };
            let fitting: Vec<&str> = choices.iter().copied().filter(fits).collect();
            rng.pick(&fitting).copied().unwrap_or("white")
        };
        let shirt = against(&CLOTHS, None);
        let (hat, trousers) = (against(&CLOTHS, Some(skin)), against(&TROUSERS, Some(shirt)));
        let materials = Materials {
            skin,
            hair: against(&HAIRS, Some(skin)),
            hat,
            trim: against(&CLOTHS[..CLOTHS.len() - 1], Some(hat)),
            shirt,
            sleeve: against(&CLOTHS, Some(shirt)),
            trousers,
            shoe: against(&SHOES, Some(trousers)),
        };
        let tops = [Plain, Plain, Striped, Jacket, Jacket, Overalls, Sash, Apron];
        let bottoms = [Trousers, Trousers, Trousers, Shorts, Skirt, CoatTail];
        Self {
            head: Head::roll(rng),
            top: rng.pick(&tops).copied().unwrap_or(Plain),
            bottom: rng.pick(&bottoms).copied().unwrap_or(Trousers),
            extra: [Pack, Scarf, Cape].get(rng.below(8) as usize).copied(),
            has_belt: rng.chance(1, 2),
            has_boots: rng.chance(2, 5),
            has_bare_forearms: rng.chance(1, 2) && contrast(skin, shirt),
            materials,
        }
    }
}
