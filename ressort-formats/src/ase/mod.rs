//! Aseprite's own files, `.aseprite` and `.ase`, as the editor shows them.

mod blend;
mod document;
mod paint;

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::math::Point;
use ressort_core::studio::Pictures;

use self::document::{Document, Layer};
use crate::slices;

/// Whether `bytes` start as such a file does.
pub(crate) fn is_ase(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

fn damaged(why: &str) -> Diagnostic {
    Diagnostic::new(
        format!("the Aseprite file is damaged or cut short: {why}"),
        "save or copy it again",
    )
}

/// Every frame with its duration, and the tags and slices. It draws the `layers` or groups of these names, hidden or not.
/// With none, it draws those that are visible.
///
/// # Errors
/// If it is damaged, is larger than a sprite can be, or lacks one of the `layers`.
pub fn decode(bytes: &[u8], layers: &[String]) -> Result<Pictures, Diagnostic> {
    let document = Document::read(bytes)?;
    let shown = shown(&document.layers, layers)?;
    let mut pictures = Pictures::default();
    paint::frames(&document, &shown, |pixels| pictures.push(document.size, pixels))?;

    let frames = Vec::from_iter(0..pictures.frames.len() as u32);
    slices::mark(&mut pictures, &document.slices, &frames)?;
    if !layers.is_empty() {
        // Layers that come in one by one still line up when they are cropped.
        let end = document.size.corner();
        pictures.anchor.get_or_insert(Point::new(end.x / 2, end.y));
    }
    let drawn = document.layers.iter().zip(&shown).filter(|it| !it.0.is_group);
    for (layer, &is_shown) in drawn {
        if is_shown {
            pictures.layers.push(layer.name.to_string());
        } else if layers.is_empty() {
            pictures.left_out.push(format!("the hidden layer `{}`", layer.name));
        }
    }
    if let Some([width, height]) = document.pixel_shape {
        pictures.left_out.push(format!("the pixels' shape of {width}:{height}"));
    }
    pictures.order = document.listed_colors();
    pictures.timing = document.timing;
    Ok(pictures)
}

/// Whether `name` is that of this layer, alone or after those of its groups, as in `arm/hand`.
fn is_called(layers: &[Layer<'_>], layer: usize, name: &str) -> bool {
    let Some(before) = name.strip_suffix(layers[layer].name) else { return false };
    let group = layers[layer].parent.zip(before.strip_suffix('/'));
    before.is_empty() || group.is_some_and(|(group, name)| is_called(layers, group, name))
}

/// For each layer, whether it is drawn.
fn shown(layers: &[Layer<'_>], wanted: &[String]) -> Result<Vec<bool>, Diagnostic> {
    if let Some(name) =
        wanted.iter().find(|name| !(0..layers.len()).any(|it| is_called(layers, it, name)))
    {
        return Err(Diagnostic::unknown("layer", name, layers.iter().map(|it| it.name)));
    }
    let mut shown: Vec<bool> = Vec::new();
    for (number, layer) in layers.iter().enumerate() {
        let is_within = layer.parent.map_or(wanted.is_empty(), |group| shown[group]);
        shown.push(
            is_within && layer.is_visible
                || wanted.iter().any(|name| is_called(layers, number, name)),
        );
    }
    Ok(shown)
}
