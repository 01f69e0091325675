//! What a file holds, with its pixels still packed.
//!
//! `aseprite-loader` parses each chunk. Its reader of whole files is not used: that drops tilesets, and fails on a palette
//! that is long or that changes.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunk_type::{ChunkType, parse_chunk_type};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::old_palette::OldPaletteChunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::header::{Header, parse_header};
use ressort_core::Diagnostic;
use ressort_core::art::{Color, Direction, Sprite, Tag, Timing};
use ressort_core::math::Size;
use ressort_core::view::Rgba;

use super::{damaged, is_ase};
use crate::slices::{self, Key, Slice};
use crate::text::check_length;

/// Of each of layers, tilesets and tags.
const MOST_ITEMS: usize = 1024;
/// Each group that is drawn apart takes a picture's memory.
const DEEPEST: usize = 8;

// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_DRAWN_APART: u32 = 2;
// A layer's flags, as the specification has them. The crate's value for the last is wrong.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub(super) struct Layer<'a> {
    pub(super) name: &'a str,
    pub(super) parent: Option<usize>,
    pub(super) is_group: bool,
    pub(super) is_visible: bool,
    /// It has no transparent index.
    pub(super) is_background: bool,
    pub(super) blend: BlendMode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
}

pub(super) struct Frame<'a> {
    /// By layer.
    pub(super) cels: BTreeMap<usize, CelChunk<'a>>,
    pub(super) palette: [Rgba; 256],
}

pub(super) struct Document<'a> {
    pub(super) size: Size,
    /// The bytes of a pixel: 1 for an index, 2 for grey and 4 for colour.
    pub(super) depth: usize,
    pub(super) clear_index: u8,
    pub(super) are_groups_apart: bool,
    /// Unless they are square.
    pub(super) pixel_shape: Option<[u8; 2]>,
    /// From the bottom up. A group comes before what is in it.
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) slices: Vec<Slice>,
    pub(super) timing: Timing,
}

/// The little-endian number in these `N` bytes.
fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    Some(bytes.get(at..at + N)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

/// Takes a frame or a chunk, which starts with its length, and has a header of `least` bytes.
fn take<'a>(bytes: &mut &'a [u8], least: usize) -> Option<&'a [u8]> {
    bytes.split_off(..number::<4>(bytes, 0).filter(|&length| length >= least)?)
}

impl<'a> Document<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        check_length(bytes.len() as u64)?;
        if !is_ase(bytes) {
            return Err(Diagnostic::new(
                "this is not an Aseprite file",
                "give one that Aseprite saved",
            ));
        }
        let (mut rest, header) =
            parse_header(bytes).map_err(|_| damaged("its header is not whole"))?;
        let (size, count) = (Size::new(header.width, header.height), usize::from(header.frames));
        Sprite::check_size(size, count).map_err(|error| {
            Diagnostic::new(
                format!("it has {count} frames of {size}, and {error}"),
                "change its canvas, or split it",
            )
        })?;
        let shape = [header.pixel_width, header.pixel_height];
        let mut document = Self {
            size,
            depth: header
                .color_depth
                .pixel_size()
                .ok_or_else(|| damaged("its colour mode is unknown"))?,
            clear_index: header.transparent_index,
            are_groups_apart: header.flags & GROUPS_ARE_DRAWN_APART != 0,
            pixel_shape: (shape[0] != shape[1] && !shape.contains(&0)).then_some(shape),
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            frames: Vec::new(),
            slices: Vec::new(),
            timing: Timing::default(),
        };
        for frame in 1..=count {
            let bytes = take(&mut rest, 16).filter(|it| it[4..6] == [0xfa, 0xf1]);
            document.read_frame(
                &header,
                bytes.ok_or_else(|| damaged(&format!("frame {frame} of {count} is not whole")))?,
            )?;
        }
        // Aseprite keeps a tag whose frames are gone.
        document.timing.tags.retain_mut(|tag| {
            tag.to = tag.to.min(header.frames - 1);
            tag.from <= tag.to
        });
        Ok(document)
    }

    fn read_frame(&mut self, header: &Header, bytes: &'a [u8]) -> Result<(), Diagnostic> {
        let broken = damaged(&format!("frame {} cannot be read", self.frames.len() + 1));
        #[allow(deprecated, reason = "the oldest files have only this")]
        let duration = number::<2>(bytes, 8).filter(|&it| it > 0).unwrap_or(header.speed.into());
        self.timing.durations.push(duration as u32);
        let palette = self.frames.last().map_or([[0; 4]; 256], |it| it.palette);
        let (mut frame, mut rest) = (Frame { cels: BTreeMap::new(), palette }, &bytes[16..]);
        let mut has_new_palette = false;
        let count = number::<4>(bytes, 12).filter(|&it| it > 0).or(number::<2>(bytes, 6));
        for _ in 0..count.unwrap_or(0) {
            let chunk = take(&mut rest, 6).ok_or_else(|| broken.clone())?;
            match parse_chunk_type(&chunk[4..]).map(|it| it.1) {
                Ok(Ok(ChunkType::Palette)) => {
                    has_new_palette = true;
                    read_palette(&chunk[6..], &mut frame.palette).ok_or_else(|| broken.clone())?;
                    continue;
                }
                Ok(Ok(
                    ChunkType::UserData
                    | ChunkType::ExternalFile
                    | ChunkType::ColorProfile
                    | ChunkType::Mask,
                )) => continue,
                _ => {}
            }
            match parse_chunk(chunk).map_err(|_| broken.clone())?.1 {
                Chunk::Palette0004(old) if !has_new_palette => {
                    read_old_palette(&old, |it| it, &mut frame.palette)
                }
                Chunk::Palette0011(old) if !has_new_palette => {
                    read_old_palette(&old, |it| it << 2 | it >> 4, &mut frame.palette)
                }
                Chunk::Layer(layer) => self.add_layer(header, &layer)?,
                Chunk::Cel(cel) if usize::from(cel.layer_index) >= self.layers.len() => {
                    return Err(broken);
                }
                Chunk::Cel(cel) => _ = frame.cels.insert(cel.layer_index.into(), cel),
                Chunk::Tileset(tileset) => _ = self.tilesets.insert(tileset.id, tileset),
                Chunk::Tags(chunk) => self.timing.tags.extend(chunk.tags.iter().map(tag)),
                Chunk::Slice(chunk) => self.slices.push(slice(&chunk)),
                _ => {}
            }
            slices::check_count(self.slices.len())?;
            if self.layers.len().max(self.tilesets.len()).max(self.timing.tags.len()) > MOST_ITEMS {
                return Err(Diagnostic::new(
                    "it has more than 1,024 layers, tilesets or tags",
                    "split it",
                ));
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn add_layer(&mut self, header: &Header, layer: &LayerChunk<'a>) -> Result<(), Diagnostic> {
        let last = self.layers.len().checked_sub(1);
        let above = Vec::from_iter(core::iter::successors(last, |&it| self.layers[it].parent));
        let level = usize::from(layer.child_level);
        if level > DEEPEST && self.are_groups_apart {
            return Err(Diagnostic::new("its groups are more than 8 deep", "flatten some"));
        }
        let parent = level.checked_sub(1).and_then(|it| above.iter().rev().nth(it).copied());
        if level > 0 && !parent.is_some_and(|it| self.layers[it].is_group) {
            return Err(damaged("a layer is in no group that it has"));
        }
        let flags = layer.flags.bits();
        let is_background = flags & BACKGROUND != 0;
        let has_opacity = header.flags & LAYERS_HAVE_OPACITY != 0 && !is_background;
        self.layers.push(Layer {
            name: layer.name,
            parent,
            is_group: layer.layer_type == LayerType::Group,
            is_visible: flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background,
            blend: layer.blend_mode,
            opacity: if has_opacity { layer.opacity } else { u8::MAX },
            tileset: layer.tileset_index,
        });
        Ok(())
    }

    /// What the cel of this layer and frame shows, which for a linked one is in an earlier frame.
    pub(super) fn content(
        &self,
        layer: usize,
        mut frame: usize,
    ) -> Result<&CelContent<'a>, Diagnostic> {
        loop {
            match self.frames[frame].cels.get(&layer).map(|cel| &cel.content) {
                Some(&CelContent::LinkedCel { frame_position })
                    if usize::from(frame_position) < frame =>
                {
                    frame = frame_position.into()
                }
                Some(CelContent::LinkedCel { .. }) | None => {
                    return Err(damaged("a cel is linked to nothing"));
                }
                Some(content) => return Ok(content),
            }
        }
    }

    /// The first frame's palette, in its order.
    pub(super) fn listed_colors(&self) -> Vec<Color> {
        let listed = self.frames.iter().take(1).flat_map(|it| it.palette).filter(|it| it[3] > 0);
        listed.map(|[r, g, b, _]| Color::new(r, g, b)).collect()
    }
}

fn read_palette(chunk: &[u8], palette: &mut [Rgba; 256]) -> Option<()> {
    let mut rest = chunk.get(20..)?;
    for slot in palette
        .iter_mut()
        .take(number::<4>(chunk, 8)?.saturating_add(1))
        .skip(number::<4>(chunk, 4)?)
    {
        let (after, entry) = parse_palette_entry(rest).ok()?;
        (rest, *slot) =
            (after, [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha]);
    }
    Some(())
}

fn read_old_palette(chunk: &OldPaletteChunk, widen: fn(u8) -> u8, palette: &mut [Rgba; 256]) {
    let mut slots = palette.iter_mut();
    for packet in &chunk.packets {
        for (color, slot) in
            packet.colors.iter().zip(slots.by_ref().skip(packet.entries_to_skip.into()))
        {
            *slot = [widen(color.red), widen(color.green), widen(color.blue), u8::MAX];
        }
    }
}

fn tag(tag: &tags::Tag<'_>) -> Tag {
    let direction = match tag.animation_direction {
        AnimationDirection::Reverse => Direction::Reverse,
        AnimationDirection::PingPong => Direction::PingPong,
        AnimationDirection::PingPongReverse => Direction::PingPongReverse,
        AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
    };
    Tag::new(tag.name, *tag.frames.start(), *tag.frames.end())
        .played(direction, tag.animation_repeat)
}

fn slice(chunk: &SliceChunk<'_>) -> Slice {
    let keys = chunk.slice_keys.iter().take(Sprite::MAX_FRAMES).map(|key| Key {
        frame: key.frame_number,
        bounds: slices::Bounds { x: key.x, y: key.y, w: key.width, h: key.height },
        center: key.nine_patch.map(|it| slices::Bounds {
            x: it.x,
            y: it.y,
            w: it.width,
            h: it.height,
        }),
        pivot: key.pivot.map(|it| slices::Pivot { x: it.x, y: it.y }),
    });
    Slice { name: String::from(chunk.name), keys: keys.collect() }
}
