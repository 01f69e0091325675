//! Joining the levels of a world where they touch.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec::Vec};

use ressort_core::Origin;
use ressort_core::math::{Fx, Point};
use ressort_core::sim::{Border, Opening, Passage};
use ressort_core::view::Rect;

use super::{Converted, Draft};

/// What each level is called as a room. In a world, each name can be a file's, and no two are alike.
pub(super) fn names(drafts: &[Draft]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name = |draft: &Draft| {
        if drafts.len() == 1 {
            return draft.name.clone();
        }
        let plain = draft.name.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
        let mut all = (1..).map(|number| {
            if number == 1 && !plain.is_empty() {
                plain.clone()
            } else {
                format!("{plain}-{number}")
            }
        });
        all.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default()
    };
    drafts.iter().map(name).collect()
}

/// Gives each scene an edge to each that lies beside it.
pub(super) fn join(drafts: &[Draft], all: &mut [Converted]) {
    let rooms = Vec::from_iter(drafts.iter().zip(&*all).map(|(draft, it)| {
        let (site, cells) = (draft.site?, it.scene.tiles.size().corner());
        let rect =
            Rect::new(it.origin.x, it.origin.y, cells.x * draft.cell.x, cells.y * draft.cell.y)
                .shifted(site.at);
        // A level of LDtk's may end part of the way through a cell.
        let rect = if draft.is_endless { rect } else { rect.within(draft.area.shifted(site.at))? };
        Some((site.plane, rect, it.scene.name.clone()))
    }));
    for ((draft, converted), own) in drafts.iter().zip(all).zip(&rooms) {
        let Some((plane, own, _)) = own else { continue };
        for (_, other, name) in rooms.iter().flatten().filter(|it| it.0 == *plane) {
            let sides = [
                (Border::Left, own.min.x == other.max.x),
                (Border::Right, own.max.x == other.min.x),
                (Border::Top, own.min.y == other.max.y),
                (Border::Bottom, own.max.y == other.min.y),
            ];
            let Some((border, _)) = sides.into_iter().find(|it| it.1) else { continue };
            let along = |it: Point| {
                if matches!(border, Border::Left | Border::Right) { it.y } else { it.x }
            };
            let cells =
                |pixels: i32| Fx::ratio(pixels.saturating_sub(along(own.min)), along(draft.cell));
            let (first, end) = (
                cells(along(own.min).max(along(other.min))),
                cells(along(own.max).min(along(other.max))),
            );
            if end - first >= Fx::ONE {
                let is_all = first == Fx::ZERO && end == cells(along(own.max));
                let opening = Opening::Edge {
                    border,
                    span: (!is_all).then_some([first, end - Fx::ONE]),
                    shift: cells(along(other.min)),
                };
                converted.scene.passages.push(Passage::new(
                    opening,
                    Some((**name).into()),
                    Origin::default(),
                ));
            }
        }
    }
}
