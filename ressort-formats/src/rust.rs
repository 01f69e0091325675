//! A sprite as Rust source.

use alloc::{format, string::String, vec::Vec};

use ressort_core::art::Sprite;

use crate::spr;

/// A constant that holds the text of `sprite`. It compiles with no dependency, whatever the name.
pub fn write(sprite: &Sprite) -> String {
    let words: Vec<&str> = sprite
        .name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name = match words.join("_").to_ascii_uppercase() {
        name if name.starts_with(|c: char| c.is_ascii_alphabetic()) => name,
        name if name.is_empty() => "SPRITE".into(),
        name => format!("SPRITE_{name}"),
    };
    let mut source = format!(
        "// A ressort sprite. The text is that of an .spr file, and is yours to edit.\n\n/// Read it with `ressort_formats::spr::parse`.\npub const {name}: &str = concat!(\n"
    );
    source.extend(spr::write(sprite).split_inclusive('\n').map(|line| format!("    {line:?},\n")));
    source + ");\n"
}
