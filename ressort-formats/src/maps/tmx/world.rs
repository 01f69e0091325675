//! Tiled's `.world` files, which lay maps side by side.

use alloc::{format, string::String, vec::Vec};

use regex_lite::Regex;
use ressort_core::math::Point;
use ressort_core::{Diagnostic, Excerpt, Place};
use serde::Deserialize;

use super::FIX;
use crate::text::from_json;

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    #[serde(default)]
    offset_x: i32,
    #[serde(default)]
    offset_y: i32,
}

/// The file of each map, and where its top left corner is in pixels. `files` is the names in the world's folder, for its patterns.
pub(crate) fn parse(text: &str, files: &[String]) -> Result<Vec<(String, Point)>, Diagnostic> {
    let World { maps, patterns } = from_json(text, Place { line: 1, column: 1 }, FIX)?;
    let mut all = Vec::from_iter(maps.into_iter().map(|it| (it.file_name, Point::new(it.x, it.y))));
    for pattern in patterns {
        let regex = Regex::new(&pattern.regexp)
            .ok()
            .filter(|it| it.captures_len() == 3)
            .ok_or_else(|| {
                Diagnostic::new(
                    format!("the pattern `{}` cannot be used", Excerpt(&pattern.regexp)),
                    "give it two groups, for x and y",
                )
            })?;
        all.extend(files.iter().filter_map(|name| {
            let found = regex.captures(name)?;
            let at = |group: usize, times: Option<i32>, more: i32| {
                Some(
                    found
                        .get(group)?
                        .as_str()
                        .parse::<i32>()
                        .ok()?
                        .saturating_mul(times.unwrap_or(1))
                        .saturating_add(more),
                )
            };
            Some((
                name.clone(),
                Point::new(
                    at(1, pattern.multiplier_x, pattern.offset_x)?,
                    at(2, pattern.multiplier_y, pattern.offset_y)?,
                ),
            ))
        }));
    }
    if all.is_empty() {
        return Err(Diagnostic::new("the world has no maps", "add one to it in Tiled"));
    }
    Ok(all)
}
