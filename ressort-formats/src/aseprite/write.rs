//! Writing the shape that the most readers take: an untrimmed array of frames named "0", "1", …

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use ressort_core::art::{Direction, Sheet, Sprite};
use ressort_core::math::Point;
use serde::Serialize;

use super::{Area, Extent, Spot};
use crate::text::name_of;

/// What Aseprite gives a frame until somebody changes it, in milliseconds.
const USUAL_DURATION: u32 = 100;

#[derive(Serialize)]
struct File<'a> {
    frames: Vec<Frame>,
    /// PixiJS reads this, and not the tags.
    animations: BTreeMap<&'a str, Vec<String>>,
    meta: Meta<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: String,
    frame: Area,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Area,
    source_size: Extent,
    duration: u32,
    anchor: Spot<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Meta<'a> {
    app: &'a str,
    version: &'a str,
    image: &'a str,
    format: &'a str,
    size: Extent,
    scale: &'a str,
    frame_tags: Vec<FrameTag<'a>>,
    slices: [Slice<'a>; 1],
}

#[derive(Serialize)]
struct FrameTag<'a> {
    name: &'a str,
    from: u16,
    to: u16,
    direction: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<String>,
}

#[derive(Serialize)]
struct Slice<'a> {
    name: &'a str,
    color: &'a str,
    keys: [SliceKey; 1],
}

#[derive(Serialize)]
struct SliceKey {
    frame: u16,
    bounds: Area,
    pivot: Spot<i32>,
}

/// The JSON for the [`Sheet`] of `sprite`. `image` is the path of its picture, from the JSON's folder.
pub fn write(sprite: &Sprite, image: &str) -> String {
    let (sheet, timing, anchor) = (Sheet::of(sprite), sprite.timing(), sprite.anchor);
    let (w, h) = (sprite.size().width, sprite.size().height);
    let at = |corner: Point| Area { x: corner.x as i16, y: corner.y as i16, w, h };
    let frame = |number: usize| Frame {
        filename: number.to_string(),
        frame: at(sheet.corner(number)),
        rotated: false,
        trimmed: false,
        sprite_source_size: at(Point::ZERO),
        source_size: Extent { w, h },
        duration: timing.durations.get(number).copied().unwrap_or(USUAL_DURATION),
        anchor: Spot {
            x: f64::from(anchor.x) / f64::from(w),
            y: f64::from(anchor.y) / f64::from(h),
        },
    };
    let frame_tags = timing.tags.iter().map(|tag| FrameTag {
        name: &tag.name,
        from: tag.from,
        to: tag.to,
        direction: name_of(&Direction::NAMES, tag.direction),
        repeat: (tag.repeat > 0).then(|| tag.repeat.to_string()),
    });
    // Some readers refuse a negative pivot, so such an anchor is exact only on the frames.
    let key = SliceKey {
        frame: 0,
        bounds: at(Point::ZERO),
        pivot: Spot { x: anchor.x.max(0), y: anchor.y.max(0) },
    };
    let file = File {
        frames: (0..sprite.frames().len()).map(frame).collect(),
        animations: timing
            .tags
            .iter()
            .map(|tag| (&*tag.name, tag.order().map(|frame| frame.to_string()).collect()))
            .collect(),
        meta: Meta {
            app: "ressort",
            version: env!("CARGO_PKG_VERSION"),
            image,
            format: "RGBA8888",
            size: Extent { w: sheet.size().width, h: sheet.size().height },
            scale: "1",
            frame_tags: frame_tags.collect(),
            slices: [Slice { name: "anchor", color: "#0000ffff", keys: [key] }],
        },
    };
    serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
}
