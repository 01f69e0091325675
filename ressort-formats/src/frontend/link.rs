//! Bytes as text, for a page or its address.

use alloc::{format, string::String};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};

/// What a page's `DecompressionStream("deflate")` makes `bytes` of again.
pub fn deflated_base64(bytes: &[u8]) -> String {
    STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 10))
}

/// The address at which the game's `page` plays a `packed` replay.
pub fn link_to(page: &str, packed: &[u8]) -> String {
    format!("{}#run={}", page.split('#').next().unwrap_or_default(), URL_SAFE_NO_PAD.encode(packed))
}
