//! Reading an export: hash or array, trimmed, padded or split.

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

use super::order::{Order, Shot};
use super::{Area, Extent, Spot};
use crate::slices::{self, Slice};
use crate::text::{check_length, from_json};

/// Of a picture and its entries together, which are held at once.
const MOST_PIXELS: usize = 100_000_000;
/// Of each of entries, tags and layers.
const MOST_ITEMS: usize = 8192;
const OTHER_PICTURE: &str = "give the JSON that was exported with this picture";
const EXPORT_AGAIN: &str = "export the sheet again, with JSON data as a hash or an array";

#[derive(Deserialize)]
struct File {
    frames: Entries,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default)]
struct Entries {
    all: Vec<Entry>,
    is_hash: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    filename: Value,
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
    layers: Vec<Layer>,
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

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    name: String,
    opacity: Option<u32>,
    blend_mode: Option<String>,
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl Entries {
    fn push<E: Error>(&mut self, entry: Entry) -> Result<(), E> {
        self.all.push(entry);
        if self.all.len() > MOST_ITEMS {
            Err(E::custom("there are more than 1,024 frames"))
        } else {
            Ok(())
        }
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("frames, as a hash or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_element()? {
            self.push(entry)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((name, entry)) = entries.next_entry()? {
            self.push(Entry { filename: Value::String(name), ..entry })?;
        }
        Ok(Self { is_hash: true, ..self })
    }
}

impl Entry {
    /// How far `--inner-padding` has put its pixels from the edges of its `frame`.
    fn padding(&self) -> Point {
        let trim = self.sprite_source_size.unwrap_or(self.frame);
        let [across, down] = [(self.frame.w, trim.w), (self.frame.h, trim.h)]
            .map(|(all, own)| i32::from(all.saturating_sub(own)));
        if across == down && across % 2 == 0 && trim.w > 0 {
            Point::new(across / 2, down / 2)
        } else {
            Point::ZERO
        }
    }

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

    /// Puts its pixels of `sheet` on `frame`.
    fn draw(&self, number: usize, sheet: &Image, frame: &mut Image) -> Result<(), Diagnostic> {
        let (Area { x, y, w, h }, end) = (self.frame, sheet.size().corner());
        let (corner, size) = (Point::new(x.into(), y.into()), Size::new(w, h).corner());
        if x < 0 || y < 0 || corner.x + size.x > end.x || corner.y + size.y > end.y {
            let problem = format!(
                "frame {number} is {w}x{h} at {x},{y}, and the picture is {}",
                sheet.size()
            );
            return Err(Diagnostic::new(problem, OTHER_PICTURE));
        }
        let (trim, padding, canvas) =
            (self.sprite_source_size.unwrap_or_default(), self.padding(), frame.size().corner());
        let (first, size) = (Point::new(trim.x.into(), trim.y.into()), size - padding - padding);
        let shift = corner + padding - first;
        for row in first.y.max(0)..canvas.y.min(first.y + size.y) {
            for column in first.x.max(0)..canvas.x.min(first.x + size.x) {
                let cell = Cell::new(column, row);
                if let (Some(pixel), Some(&over)) =
                    (frame.get_mut(cell), sheet.get(cell.offset(shift.x, shift.y)))
                {
                    *pixel = over.or(*pixel);
                }
            }
        }
        Ok(())
    }
}

/// Where each frame is in a sheet, and how the frames play.
#[derive(Clone, Debug)]
pub struct Atlas {
    size: Option<Size>,
    entries: Vec<Entry>,
    order: Order,
    layers: Vec<Layer>,
    slices: Vec<Slice>,
}

/// Reads an export's JSON.
///
/// # Errors
/// If it is not such JSON, has no frames, or has a tag that does not fit them.
pub fn parse(text: &str) -> Result<Atlas, Diagnostic> {
    check_length(text.len() as u64)?;
    let File { frames: Entries { all: entries, is_hash }, meta } =
        from_json(text, Place { line: 1, column: 1 }, EXPORT_AGAIN)?;
    if entries.is_empty() {
        return Err(Diagnostic::new("`frames` is empty", EXPORT_AGAIN));
    } else if let Some(number) = entries.iter().position(|entry| entry.rotated) {
        return Err(Diagnostic::new(
            format!("frame {number} is rotated"),
            "pack the sheet again with rotation off",
        ));
    } else if meta.frame_tags.len().max(meta.layers.len()) > MOST_ITEMS {
        return Err(Diagnostic::new("there are more than 8,192 tags or layers", "export fewer"));
    }
    let tags: Vec<Tag> =
        meta.frame_tags.into_iter().map(FrameTag::read).collect::<Result<_, _>>()?;
    let names = Vec::from_iter(entries.iter().map(|it| it.filename.as_str().unwrap_or_default()));
    let order =
        Order::of(&names, is_hash, &tags, &Vec::from_iter(meta.layers.iter().map(|it| &*it.name)))?;
    Ok(Atlas {
        size: meta.size.map(|Extent { w, h }| Size::new(w, h)),
        entries,
        order,
        layers: meta.layers,
        slices: meta.slices,
    })
}

impl FrameTag {
    fn read(self) -> Result<Tag, Diagnostic> {
        let Self { name, from, to, direction, repeat } = self;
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
    pub fn cut(&self, sheet: Pictures) -> Result<Pictures, Diagnostic> {
        self.cut_layers(sheet, &[])
    }

    /// Cuts a sheet that is split by layer, and merges only the `wanted` ones, or else all.
    pub(crate) fn cut_layers(
        &self,
        mut sheet: Pictures,
        wanted: &[String],
    ) -> Result<Pictures, Diagnostic> {
        if let Some(size) = self.size.filter(|&size| size != sheet.size()) {
            let problem =
                format!("this is for a picture of {size}, and the picture is {}", sheet.size());
            return Err(Diagnostic::new(problem, OTHER_PICTURE));
        }
        sheet.layers = self.order.layers();
        self.check_layers(&sheet.layers, wanted)?;
        let shots = &self.order.shots;
        // A frame that was left out for being empty is like the one before it.
        let mut like = &self.entries[0];
        let likes = Vec::from_iter(shots.iter().map(|shot| {
            like = shot.entries.first().map_or(like, |it| &self.entries[it.0]);
            like
        }));
        let sizes = likes
            .iter()
            .map(|it| Pictures::check_size(it.canvas(), shots.len()))
            .collect::<Result<Vec<_>, _>>()?;
        if sheet.size().area() + sizes.iter().map(|it| it.area()).sum::<usize>() > MOST_PIXELS {
            return Err(Diagnostic::new(
                "the picture and its frames are too large",
                "export fewer frames, or smaller ones",
            ));
        }

        let picture = core::mem::take(&mut sheet.frames).into_iter().next().unwrap_or_default();
        for (Shot { entries, .. }, size) in shots.iter().zip(sizes) {
            let mut frame = Image::filled(size, None);
            for (entry, _) in entries.iter().filter(|it| {
                wanted.is_empty() || it.1.as_ref().is_some_and(|it| wanted.contains(it))
            }) {
                self.entries[*entry].draw(sheet.frames.len(), &picture, &mut frame)?;
            }
            sheet.frames.push(frame);
        }
        drop(picture);
        let durations = likes.iter().map(|it| it.duration).collect::<Option<_>>();
        sheet.timing = Timing::new(durations.unwrap_or_default(), self.order.tags.clone());
        let missing = shots.iter().filter(|it| it.entries.is_empty()).count();
        if missing > 0 {
            sheet
                .left_out
                .push(format!("the durations of {missing} empty frames, which the export lacks"));
        }
        if self.order.is_of_several_files && !self.slices.is_empty() {
            sheet.left_out.push("the slices, since the export does not say whose they are".into());
        } else {
            slices::mark(
                &mut sheet,
                &self.slices,
                &Vec::from_iter(shots.iter().map(|it| it.source)),
            )?;
        }
        if likes.iter().any(|it| it.anchor.is_some()) {
            sheet.drift.clear();
        }
        let anchors = Vec::from_iter(likes.iter().map(|it| it.anchor().or(sheet.anchor)));
        sheet.line_up(&anchors).map(|()| sheet)
    }

    fn check_layers(&self, split: &[String], wanted: &[String]) -> Result<(), Diagnostic> {
        const OWN_FILE: &str = "import the .aseprite file itself";
        match wanted.iter().find(|it| !split.contains(it)) {
            Some(_) if split.is_empty() => {
                return Err(Diagnostic::new("the sheet is not split by layer", OWN_FILE));
            }
            Some(name) => {
                return Err(Diagnostic::unknown("layer", name, split.iter().map(|it| &**it)));
            }
            None => {}
        }
        let merged = if wanted.is_empty() { split } else { wanted };
        let blends = |it: &&Layer| {
            it.opacity.is_some_and(|it| it < 255)
                || it.blend_mode.as_ref().is_some_and(|it| it != "normal")
        };
        match self
            .layers
            .iter()
            .filter(blends)
            .find(|it| merged.len() > 1 && merged.contains(&it.name))
        {
            Some(layer) => Err(Diagnostic::new(
                format!(
                    "the layer `{}` blends with others, and the sheet has them apart",
                    Excerpt(&layer.name)
                ),
                OWN_FILE,
            )),
            None => Ok(()),
        }
    }
}
