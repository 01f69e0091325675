//! Aseprite's slices, from its own files or its JSON, as a pivot and named boxes.

use alloc::{format, string::String, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::art::{NamedBox, Sprite};
use ressort_core::math::{Point, Size};
use ressort_core::studio::Pictures;

/// A slice of one of these names that has a pivot is nothing else.
const PIVOTS: [&str; 3] = ["anchor", "origin", "pivot"];

#[derive(Clone, Debug)]
#[cfg_attr(feature = "json", derive(serde::Deserialize))]
pub(crate) struct Slice {
    #[cfg_attr(feature = "json", serde(default))]
    pub(crate) name: String,
    #[cfg_attr(feature = "json", serde(default))]
    pub(crate) keys: Vec<Key>,
}

/// It holds from its frame until the next key's.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "json", derive(serde::Deserialize))]
pub(crate) struct Key {
    #[cfg_attr(feature = "json", serde(default))]
    pub(crate) frame: u32,
    /// With no width, the slice is absent.
    pub(crate) bounds: Bounds,
    /// The middle of a nine-patch.
    pub(crate) center: Option<Bounds>,
    /// From the corner of `bounds`.
    pub(crate) pivot: Option<Pivot>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "json", derive(serde::Deserialize))]
pub(crate) struct Bounds {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) w: u32,
    pub(crate) h: u32,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "json", derive(serde::Deserialize))]
pub(crate) struct Pivot {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

pub(crate) fn check_count(slices: usize) -> Result<(), Diagnostic> {
    match slices {
        0..=256 => Ok(()),
        _ => Err(Diagnostic::new("it has more than 256 slices", "remove some, or split it")),
    }
}

fn within_reach(x: i32, y: i32) -> Point {
    let reach = Sprite::ANCHOR_REACH / 4;
    Point::new(x.clamp(-reach, reach), y.clamp(-reach, reach))
}

impl Key {
    fn corner(&self) -> Point {
        within_reach(self.bounds.x, self.bounds.y)
    }

    fn size(&self) -> Size {
        let side = |pixels: u32| pixels.min(NamedBox::MAX_SIZE.width.into()) as u16;
        Size::new(side(self.bounds.w), side(self.bounds.h))
    }

    fn pivot(&self) -> Option<Point> {
        self.pivot
            .filter(|_| self.size().area() > 0)
            .map(|it| self.corner() + within_reach(it.x, it.y))
    }
}

impl Slice {
    fn keys(&self) -> impl Iterator<Item = &Key> {
        self.keys.iter().take(Sprite::MAX_FRAMES)
    }

    fn at(&self, frame: u32, has: fn(&Key) -> bool) -> Option<&Key> {
        self.keys().filter(|key| key.frame <= frame && has(key)).max_by_key(|key| key.frame)
    }

    fn first_pivot(&self) -> Option<Point> {
        self.keys().find_map(Key::pivot)
    }

    fn is_only_pivot(&self) -> bool {
        PIVOTS.iter().any(|it| self.name.eq_ignore_ascii_case(it)) && self.first_pivot().is_some()
    }
}

/// Gives `pictures` their anchor and their boxes. `frames` has the number of each in Aseprite.
pub(crate) fn mark(
    pictures: &mut Pictures,
    slices: &[Slice],
    frames: &[u32],
) -> Result<(), Diagnostic> {
    check_count(slices.len())?;
    let with_pivots = slices.iter().filter_map(|it| Some((it, it.first_pivot()?)));
    if let Some((slice, first)) = with_pivots.min_by_key(|it| !it.0.is_only_pivot()) {
        let pivot = |&frame: &u32| {
            slice.at(frame, |key| key.pivot().is_some()).and_then(Key::pivot).unwrap_or(first)
        };
        let anchor = frames.first().map_or(first, pivot);
        pictures.anchor = Some(anchor);
        pictures.drift = frames.iter().map(|it| pivot(it) - anchor).collect();
    }
    for slice in slices.iter().filter(|it| !it.is_only_pivot() && !it.name.is_empty()) {
        for (number, &frame) in (0..).zip(frames) {
            if let Some(key) = slice.at(frame, |_| true).filter(|key| key.size().area() > 0) {
                let name: String = slice.name.chars().take(64).collect();
                pictures.boxes.push(NamedBox::new(name, key.corner(), key.size(), number..=number));
            }
        }
        if slice.keys().any(|key| key.center.is_some()) {
            pictures.left_out.push(format!("the nine patches of the slice `{}`", slice.name));
        }
    }
    Ok(())
}
