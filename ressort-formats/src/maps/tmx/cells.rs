//! A layer's cells, in each of the ways that Tiled stores them.

use alloc::{format, vec::Vec};
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ressort_core::Excerpt;
use ruzstd::decoding::StreamingDecoder;

use super::FIX;
use super::node::Node;
use crate::Failure;

/// What Zstandard states for a stream at its highest level.
const WIDEST_WINDOW: u64 = 1 << 27;

/// The number in each of the `count` cells of a `data` or a `chunk`. The first of the `nodes` is that, and the rest are around it. One
/// that has none is empty, as it is in Tiled.
pub(super) fn read(nodes: &[&Node], count: usize) -> Result<Vec<u32>, Failure> {
    let (node, said) =
        (nodes[0], |key| nodes.iter().find_map(|it| it.get(key)).unwrap_or_default());
    let (text, compression) = (node.text.trim(), said("compression"));
    let unknown = |name| {
        node.refuse(
            format!("this layer is stored as `{}`", Excerpt(name)),
            "in the map's properties, set Tile Layer Format to CSV",
        )
    };
    let cells = match said("encoding") {
        _ if text.is_empty() => return Ok(Vec::new()),
        "csv" => {
            text.strip_suffix(',').unwrap_or(text).split(',').take(count + 1).map(gid).collect()
        }
        "base64" if ["", "gzip", "zlib", "zstd"].contains(&compression) => {
            unpack(text, compression, count)
        }
        "base64" => return Err(unknown(compression)),
        "" => {
            return Err(node.refuse(
                "this layer does not say how it is stored",
                r#"give its `data` an encoding, such as "csv""#,
            ));
        }
        other => return Err(unknown(other)),
    };
    let cells: Vec<u32> =
        cells.ok_or_else(|| node.refuse("this layer's cells are damaged", FIX))?;
    if cells.len() == count {
        return Ok(cells);
    }
    Err(node.refuse(
        format!(
            "this layer has {} than its {count} cells",
            if cells.len() < count { "fewer" } else { "more" }
        ),
        FIX,
    ))
}

/// Some writers print a flipped tile, whose top bit is set, as negative.
fn gid(text: &str) -> Option<u32> {
    let text = text.trim();
    text.parse().ok().or_else(|| text.parse().ok().map(i32::cast_unsigned))
}

/// It stops at one cell more than `count`.
fn unpack(text: &str, compression: &str, count: usize) -> Option<Vec<u32>> {
    let digits = Vec::from_iter(text.bytes().filter(|it| !it.is_ascii_whitespace() && *it != b'='));
    let (packed, mut bytes) = (STANDARD_NO_PAD.decode(digits).ok()?, Vec::new());
    let mut read =
        |from: &mut dyn Read| from.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).ok();
    match compression {
        "gzip" => read(&mut GzDecoder::new(&*packed)),
        "zlib" => read(&mut ZlibDecoder::new(&*packed)),
        "zstd" => {
            read(&mut StreamingDecoder::new_with_max_window_size(&*packed, WIDEST_WINDOW).ok()?)
        }
        _ => read(&mut &*packed),
    }?;
    let (cells, rest) = bytes.as_chunks();
    rest.is_empty().then(|| cells.iter().map(|&it| u32::from_le_bytes(it)).collect())
}
