//! What is printed about a sprite.

use ressort_core::art::Sprite;
use ressort_formats::frontend::Rounded;
use ressort_formats::frontend::serde::{self, Serialize};

/// A sprite in brief.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct SpriteReport {
    name: String,
    w: u16,
    h: u16,
    anchor: String,
    frames: usize,
    /// The slots that it uses.
    palette: Vec<usize>,
    opaque_px: usize,
    sum: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) changed_px: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<Rounded>,
}

impl SpriteReport {
    /// The report of `sprite`.
    pub(crate) fn new(sprite: &Sprite) -> Self {
        Self {
            name: sprite.name.clone(),
            w: sprite.size().width,
            h: sprite.size().height,
            anchor: sprite.anchor.to_string(),
            frames: sprite.frames().len(),
            palette: sprite.palette().iter().filter_map(|(ink, _)| ink.slot()).collect(),
            opaque_px: sprite.opaque_count(),
            sum: sprite.digest().to_string(),
            changed_px: None,
            score: None,
        }
    }
}
