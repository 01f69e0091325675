//! Writing the shape that the most readers take: an untrimmed array of frames named "0", "1", …

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use ressort_core::art::{Direction, NamedBox, Sheet, Sprite, Tag, Timing};
use ressort_core::math::Point;
use serde::Serialize;

use super::{Area, Extent, Spot};
use crate::text::name_of;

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
    slices: Vec<Slice<'a>>,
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
    keys: Vec<SliceKey>,
}

#[derive(Serialize)]
struct SliceKey {
    frame: u16,
    bounds: Area,
    #[serde(skip_serializing_if = "Option::is_none")]
    pivot: Option<Spot<i32>>,
}

/// A slice for each name of a box. A key with no size ends one.
fn slices(sprite: &Sprite) -> impl Iterator<Item = Slice<'_>> {
    let mut named: BTreeMap<&str, BTreeMap<u16, Area>> = BTreeMap::new();
    for NamedBox { name, corner, size, from, to, .. } in &sprite.boxes {
        let keys = named.entry(name).or_default();
        keys.insert(
            *from,
            Area { x: corner.x as i16, y: corner.y as i16, w: size.width, h: size.height },
        );
        if usize::from(*to) + 1 < sprite.frames().len() {
            keys.entry(to + 1).or_default();
        }
    }
    let key = |(frame, bounds)| SliceKey { frame, bounds, pivot: None };
    named.into_iter().map(move |(name, keys)| Slice {
        name,
        color: "#0000ffff",
        keys: keys.into_iter().map(key).collect(),
    })
}

/// The names of the frames of one round of `tag`, or of all that it shows if it stops.
fn played(tag: &Tag) -> Vec<String> {
    let length =
        tag.length().filter(|&it| it <= 2 * Sprite::MAX_FRAMES).unwrap_or(tag.order().count());
    core::iter::repeat_with(|| tag.order())
        .take(length)
        .flatten()
        .take(length)
        .map(|frame| frame.to_string())
        .collect()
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
        duration: timing.durations.get(number).copied().unwrap_or(Timing::USUAL_DURATION),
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
        pivot: Some(Spot { x: anchor.x.max(0), y: anchor.y.max(0) }),
    };
    let file = File {
        frames: (0..sprite.frames().len()).map(frame).collect(),
        animations: timing.tags.iter().map(|tag| (&*tag.name, played(tag))).collect(),
        meta: Meta {
            app: "ressort",
            version: env!("CARGO_PKG_VERSION"),
            image,
            format: "RGBA8888",
            size: Extent { w: sheet.size().width, h: sheet.size().height },
            scale: "1",
            frame_tags: frame_tags.collect(),
            slices: [Slice { name: "anchor", color: "#0000ffff", keys: [key].into() }]
                .into_iter()
                .chain(slices(sprite))
                .collect(),
        },
    };
    serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
}
