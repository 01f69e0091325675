//! A layer's cells, in each of the ways that Tiled stores them.

use alloc::{format, string::String, vec::Vec};
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ressort_core::{Diagnostic, Excerpt};
use ruzstd::decoding::StreamingDecoder;

use super::FIX;

/// What Tiled calls the Tile Layer Format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Elements,
    Csv,
    Base64,
    Gzip,
    Zlib,
    Zstandard,
}

impl Storage {
    pub(super) fn new(encoding: &str, compression: &str) -> Result<Self, Diagnostic> {
        let unknown = |name| {
            Diagnostic::new(
                format!("this layer is stored as `{}`", Excerpt(name)),
                "in the map's properties, set Tile Layer Format to CSV",
            )
        };
        match (encoding, compression) {
            ("", _) => Ok(Self::Elements),
            ("csv", _) => Ok(Self::Csv),
            ("base64", "") => Ok(Self::Base64),
            ("base64", "gzip") => Ok(Self::Gzip),
            ("base64", "zlib") => Ok(Self::Zlib),
            ("base64", "zstd") => Ok(Self::Zstandard),
            ("base64", other) | (other, _) => Err(unknown(other)),
        }
    }
}

/// The cells of a layer or of a chunk, as they are read. It never holds more than one too many.
#[derive(Debug)]
pub(super) struct Cells {
    storage: Storage,
    expected: usize,
    /// With no white space.
    text: Vec<u8>,
    /// Four for each cell, in little-endian.
    bytes: Vec<u8>,
}

fn damaged() -> Diagnostic {
    Diagnostic::new("this layer's cells are damaged", FIX)
}

impl Cells {
    pub(super) fn new(storage: Storage, expected: usize) -> Self {
        Self { storage, expected, text: Vec::new(), bytes: Vec::new() }
    }

    pub(super) fn push_text(&mut self, text: &[u8]) {
        self.text.extend(text.iter().filter(|byte| !byte.is_ascii_whitespace()));
    }

    /// Adds one cell, from the number of its tile.
    pub(super) fn push(&mut self, number: &[u8]) -> Result<(), Diagnostic> {
        // Some writers print a flipped tile, whose top bit is set, as negative.
        let number = str::from_utf8(number).ok().and_then(|text| text.parse::<i64>().ok());
        let fitting = number.filter(|it| (i64::from(i32::MIN)..=u32::MAX.into()).contains(it));
        self.bytes.extend((fitting.ok_or_else(damaged)? as u32).to_le_bytes());
        if self.bytes.len() > 4 * self.expected { Err(self.miscounted("more")) } else { Ok(()) }
    }

    /// All of them in plain Base64. A layer with none is empty, as it is in Tiled.
    pub(super) fn finish(mut self) -> Result<String, Diagnostic> {
        let (text, length) = (core::mem::take(&mut self.text), 4 * self.expected);
        match self.storage {
            _ if text.is_empty() && self.bytes.is_empty() => self.bytes.resize(length, 0),
            Storage::Elements => {}
            Storage::Csv => {
                let text = text.strip_suffix(b",").unwrap_or(&text);
                text.split(|&byte| byte == b',').try_for_each(|number| self.push(number))?;
            }
            _ => self.unpack(&text).ok_or_else(damaged)?,
        }
        match self.bytes.len() {
            found if found < length => Err(self.miscounted("fewer")),
            found if found > length => Err(self.miscounted("more")),
            _ => Ok(STANDARD.encode(&self.bytes)),
        }
    }

    fn unpack(&mut self, text: &[u8]) -> Option<()> {
        let digits = text.iter().rposition(|&byte| byte != b'=').map_or(0, |last| last + 1);
        let packed = STANDARD_NO_PAD.decode(&text[..digits]).ok()?;
        let mut read = |from: &mut dyn Read| {
            from.take(4 * self.expected as u64 + 1).read_to_end(&mut self.bytes).ok().map(drop)
        };
        match self.storage {
            Storage::Gzip => read(&mut GzDecoder::new(&*packed)),
            Storage::Zlib => read(&mut ZlibDecoder::new(&*packed)),
            Storage::Zstandard => {
                read(&mut StreamingDecoder::new_with_max_window_size(&*packed, 1 << 24).ok()?)
            }
            _ => read(&mut &*packed),
        }
    }

    fn miscounted(&self, how: &str) -> Diagnostic {
        Diagnostic::new(format!("this layer has {how} than its {} cells", self.expected), FIX)
    }
}
