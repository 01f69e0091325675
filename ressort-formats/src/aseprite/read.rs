//! Reading an export: hash or array, trimmed or not.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;

use ressort_core::art::{Direction, Sprite, Tag, Timing};
use ressort_core::math::{Point, Size};
use ressort_core::sim::Cell;
use ressort_core::studio::{Image, Pictures};
use ressort_core::{Diagnostic, Excerpt, Place};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{Area, Extent, Spot};
use crate::text::{check_length, from_json};

/// Of a picture and its frames together, which are held at once.
const MOST_PIXELS: usize = 100_000_000;
const OTHER_PICTURE: &str = "give the JSON that was exported with this picture";
const EXPORT_AGAIN: &str = "export the sheet again, with JSON data as a hash or an array";

#[derive(Deserialize)]
struct File {
    frames: Frames,
    #[serde(default)]
    meta: Meta,
}

struct Frames(Vec<Frame>);

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Extent>,
    duration: Option<u32>,
    anchor: Option<Spot<f64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    size: Option<Extent>,
    frame_tags: Vec<FrameTag>,
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: u16,
    to: u16,
    direction: Option<String>,
    /// Aseprite writes a number in quotes.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
struct Slice {
    #[serde(default)]
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    bounds: Area,
    pivot: Option<Spot<i16>>,
}

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl Frames {
    fn push<E: Error>(&mut self, frame: Frame) -> Result<(), E> {
        self.0.push(frame);
        if self.0.len() > Sprite::MAX_FRAMES {
            Err(E::custom("there are more than 1,024 frames"))
        } else {
            Ok(())
        }
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("frames, as a hash or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(frame) = frames.next_element()? {
            self.push(frame)?;
        }
        Ok(self)
    }

    /// A tool that sorts keys puts `hero 10` before `hero 2`. So names that differ only in a number
    /// go by that number, and any others go by the file.
    fn visit_map<A: MapAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        let mut names: Vec<String> = Vec::new();
        while let Some((name, frame)) = frames.next_entry()? {
            names.push(name);
            self.push(frame)?;
        }
        let numbered: Option<Vec<_>> = names.iter().map(|name| around_last_number(name)).collect();
        let Some(numbered) = numbered.filter(|all| all.iter().all(|name| name.0 == all[0].0))
        else {
            return Ok(self);
        };
        let mut frames: Vec<_> =
            numbered.into_iter().map(|(_, number)| number).zip(self.0).collect();
        frames.sort_by_key(|&(number, _)| number);
        Ok(Self(frames.into_iter().map(|(_, frame)| frame).collect()))
    }
}

/// What stands before and after the last number in `name`, and that number.
fn around_last_number(name: &str) -> Option<((&str, &str), u32)> {
    let (start, after) = name.split_at(name.rfind(|c: char| c.is_ascii_digit())? + 1);
    let before = start.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(((before, after), start[before.len()..].parse().ok()?))
}

impl Frame {
    fn canvas(&self) -> Point {
        let Extent { w, h } =
            self.source_size.unwrap_or(Extent { w: self.frame.w, h: self.frame.h });
        Size::new(w, h).corner()
    }

    fn anchor(&self) -> Option<Point> {
        let reach = f64::from(Sprite::ANCHOR_REACH / 2);
        let pixels = |share: f64, side: i32| {
            ((share * f64::from(side)).clamp(-reach, reach) + reach + 0.5) as i32 - reach as i32
        };
        self.anchor.map(|share| {
            Point::new(pixels(share.x, self.canvas().x), pixels(share.y, self.canvas().y))
        })
    }
}

/// Where each frame is in a sheet, and how the frames play.
#[derive(Clone, Debug)]
pub struct Atlas {
    size: Option<Size>,
    frames: Vec<Frame>,
    /// The pivot of the first slice that has one.
    pivot: Option<Point>,
    timing: Timing,
}

/// Reads an export's JSON.
///
/// # Errors
/// If it is not such JSON, has no frames, or has a tag that does not fit them.
pub fn parse(text: &str) -> Result<Atlas, Diagnostic> {
    check_length(text.len() as u64)?;
    let File { frames: Frames(frames), meta } =
        from_json(text, Place { line: 1, column: 1 }, EXPORT_AGAIN)?;
    if frames.is_empty() {
        return Err(Diagnostic::new("`frames` is empty", EXPORT_AGAIN));
    } else if let Some(number) = frames.iter().position(|frame| frame.rotated) {
        return Err(Diagnostic::new(
            format!("frame {number} is rotated"),
            "pack the sheet again with rotation off",
        ));
    }
    let timing = Timing::new(
        frames.iter().map(|frame| frame.duration).collect::<Option<_>>().unwrap_or_default(),
        meta.frame_tags
            .into_iter()
            .map(|tag| tag.checked(frames.len()))
            .collect::<Result<_, _>>()?,
    );
    let pivot = meta.slices.iter().flat_map(|slice| &slice.keys).find_map(|key| {
        let along = |corner: i16, pivot: i16| i32::from(corner.saturating_add(pivot));
        key.pivot
            .map(|pivot| Point::new(along(key.bounds.x, pivot.x), along(key.bounds.y, pivot.y)))
    });
    Ok(Atlas { size: meta.size.map(|Extent { w, h }| Size::new(w, h)), frames, pivot, timing })
}

impl FrameTag {
    fn checked(self, frames: usize) -> Result<Tag, Diagnostic> {
        let Self { name, from, to, direction, repeat } = self;
        if from > to || usize::from(to) >= frames {
            let problem =
                format!("the tag `{}` goes from frame {from} to {to}, of {frames}", Excerpt(&name));
            return Err(Diagnostic::new(problem, "export the sheet again with all its frames"));
        }
        let direction = direction.unwrap_or_else(|| "forward".into());
        let known =
            Direction::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&direction));
        let &(_, direction) = known.ok_or_else(|| {
            Diagnostic::unknown("direction", &direction, Direction::NAMES.map(|(name, _)| name))
        })?;
        let repeat =
            repeat.as_str().map_or_else(|| repeat.to_string().parse(), str::parse).unwrap_or(0);
        Ok(Tag::new(name, from, to).played(direction, repeat))
    }
}

impl Atlas {
    /// The frames that this atlas finds in the first picture of `sheet`, untrimmed. Frames of
    /// unequal size are lined up by their anchors, or else by the middles of their bottom edges.
    ///
    /// # Errors
    /// If it is for another picture, or they are too large together.
    pub fn cut(&self, mut sheet: Pictures) -> Result<Pictures, Diagnostic> {
        if let Some(size) = self.size.filter(|&size| size != sheet.size()) {
            return Err(Diagnostic::new(
                format!("this is for a picture of {size}, and the picture is {}", sheet.size()),
                OTHER_PICTURE,
            ));
        }
        let given = |frame: &Frame| frame.anchor().or(self.pivot);
        let anchor = |frame: &Frame| {
            given(frame).unwrap_or(Point::new(frame.canvas().x / 2, frame.canvas().y))
        };
        let most = |length: &dyn Fn(&Frame) -> Point| {
            self.frames
                .iter()
                .map(length)
                .reduce(|a, b| Point::new(a.x.max(b.x), a.y.max(b.y)))
                .unwrap_or_default()
        };
        let shared = most(&anchor);
        let extent = shared + most(&|frame| frame.canvas() - anchor(frame));
        let side = |pixels: i32| {
            u16::try_from(pixels).ok().filter(|side| (1..=Pictures::MAX_SIZE.width).contains(side))
        };
        let size =
            side(extent.x).zip(side(extent.y)).map(|(width, height)| Size::new(width, height));
        let room =
            Pictures::MAX_SIZE.area().min(MOST_PIXELS - sheet.size().area().min(MOST_PIXELS));
        let size =
            size.filter(|size| size.area() <= room / self.frames.len()).ok_or_else(|| {
                Diagnostic::new(
                    format!(
                        "{} frames of {}x{} are empty or too large",
                        self.frames.len(),
                        extent.x,
                        extent.y
                    ),
                    "export fewer frames, or smaller ones",
                )
            })?;

        let end = sheet.size().corner();
        let picture = core::mem::take(&mut sheet.frames).into_iter().next().unwrap_or_default();
        let cut = |(number, frame): (usize, &Frame)| {
            let [x, y, w, h]: [i32; 4] = [
                frame.frame.x.into(),
                frame.frame.y.into(),
                frame.frame.w.into(),
                frame.frame.h.into(),
            ];
            if x < 0 || y < 0 || x + w > end.x || y + h > end.y {
                let problem = format!(
                    "frame {number} is {w}x{h} at {x},{y}, and the picture is {}",
                    picture.size()
                );
                return Err(Diagnostic::new(problem, OTHER_PICTURE));
            }
            let trim = frame.sprite_source_size.unwrap_or_default();
            let corner = shared - anchor(frame) + Point::new(trim.x.into(), trim.y.into());
            Ok(Image::from_fn(size, |cell| {
                let inside = Cell::new(cell.column - corner.x, cell.row - corner.y);
                let covered = (0..w).contains(&inside.column) && (0..h).contains(&inside.row);
                if covered { *picture.get(inside.offset(x, y))? } else { None }
            }))
        };
        sheet.frames = self.frames.iter().enumerate().map(cut).collect::<Result<_, _>>()?;
        sheet.anchor = self.frames.iter().find_map(given).map(|_| shared);
        sheet.timing = self.timing.clone();
        Ok(sheet)
    }
}
