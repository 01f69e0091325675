//! Grading the shader against a sprite that somebody drew.

use alloc::vec::Vec;

use crate::Diagnostic;
use crate::art::{Ink, Silhouette, Sprite, Style, Zone};
use crate::math::Fx;

/// The outline of the first frame of `sprite`, shaded afresh in one material, and a score.
///
/// The score is the correlation of the two pictures' lightness, or 0 if that is negative. At 1,
/// light and dark fall in just the same places, whatever the colours.
///
/// # Errors
/// If there is no such material.
pub fn reshade(sprite: &Sprite, material: &str, style: &Style) -> Result<(Sprite, Fx), Diagnostic> {
    let frame = &sprite.frames()[0];
    let mut silhouette =
        Silhouette::new(frame.map(|&ink| if ink == Ink::CLEAR { Silhouette::CLEAR } else { '#' }));
    silhouette.anchor = Some(sprite.anchor);
    silhouette.zones.push(Zone { symbol: '#', material: material.into() });
    let mut shaded = silhouette.resolve(style)?.shade(&sprite.name)?;
    shaded.source = None;

    let luma =
        |sprite: &Sprite, cell| sprite.color_at(0, cell).map(|color| i128::from(color.luma()));
    let pairs: Vec<(i128, i128)> =
        frame.iter().filter_map(|(cell, _)| luma(sprite, cell).zip(luma(&shaded, cell))).collect();
    let sum = |term: fn(&(i128, i128)) -> i128| pairs.iter().map(term).sum::<i128>();
    let (count, old, new) = (pairs.len() as i128, sum(|pair| pair.0), sum(|pair| pair.1));
    let together = count * sum(|pair| pair.0 * pair.1) - old * new;
    let apart = (count * sum(|pair| pair.0 * pair.0) - old * old)
        * (count * sum(|pair| pair.1 * pair.1) - new * new);
    let score = (together.max(0) << 16).checked_div(apart.isqrt()).unwrap_or(0);
    Ok((shaded, Fx::from_bits(score as i64).min(Fx::ONE)))
}
