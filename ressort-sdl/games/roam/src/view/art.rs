//! A package's sheets, ready to draw.

use alloc::{string::String, vec, vec::Vec};

use ressort_core::art::{Color, Ladder, Palette, Sprite};
use ressort_core::prelude::*;
use ressort_core::sim::Word;
use ressort_core::view::{ArtLayer, Artwork, Picture, Reel, TileArt};

use crate::package::{Actor, Package, Part, eastward};
use crate::rules::{Body, Region};

/// How many ways a cart can point.
const TURNS: u16 = 32;

pub(super) struct Art {
    /// Each ground's number and sheet, in the order that they are drawn.
    pub(super) grounds: Vec<(i32, Reel)>,
    pub(super) edges: Option<TileArt>,
    /// The size of a tile that the grounds were drawn for.
    pub(super) tile: Fx,
    /// How far outside the view something can stand and still show in it, in pixels.
    pub(super) overhang: Fx,
    figures: Vec<Figure>,
}

/// How an actor looks.
pub(super) struct Figure {
    name: String,
    kind: Kind,
    /// For a cart, each is one frame for each way that it can point.
    pub(super) parts: Vec<Reel>,
    pub(super) paint: Vec<Color>,
}

/// A cart's sheet, at each way that it can point.
fn turned(sheet: &Sprite) -> Option<Sprite> {
    let frame = sheet.frames().get(eastward(sheet)?)?.clone();
    let east = Sprite::new(&*sheet.name, sheet.palette().clone(), vec![frame]).ok()?;
    Some(Ladder::full_circle(&east, sheet.anchor.into(), TURNS).ok()?.sprite().clone())
}

/// How far a sheet reaches from its anchor, however it is turned.
fn reach(sheet: &Sprite) -> Fx {
    let (anchor, size) = (Vec2::from(sheet.anchor), Vec2::from(sheet.size().corner()));
    anchor.zip(size, |anchor, size| anchor.abs().max((size - anchor).abs())).length()
}

/// What goes over the grounds where they meet others.
fn edges(package: &Package) -> Option<TileArt> {
    let side = package.catalog.tile.pixels() as u16;
    let (mut artwork, mut layer) = (Artwork::new(Size::new(side, side)), ArtLayer::new("edges"));
    // A ground's letter is a capital under what is solid.
    let symbols = |number: &i32| [b'a', b'A'].map(|first| char::from(first + *number as u8));
    for ground in &package.catalog.grounds {
        let Some(sheet) = package
            .sheets
            .iter()
            .find(|it| ground.edges.as_ref().is_some_and(|name| name.text == it.name))
        else {
            continue;
        };
        let like =
            String::from_iter([&ground.number].into_iter().chain(&ground.like).flat_map(symbols));
        for symbol in symbols(&ground.number) {
            layer.rules.extend(artwork.edges(symbol, &like, &Picture::from(sheet)));
        }
    }
    artwork.layers.push(layer);
    TileArt::new(artwork).ok()
}

impl Art {
    pub(super) fn new(package: &Package) -> Self {
        let sheet = |name: &Word| package.sheets.iter().find(|sheet| sheet.name == name.text);
        let figure = |actor: &Actor| {
            let parts = actor.parts.iter().filter_map(sheet).map(|sprite| {
                // One that is too large to turn stays as it was drawn.
                let turned = (actor.role == Part::Cart).then(|| turned(sprite)).flatten();
                Reel::new(turned.unwrap_or_else(|| sprite.clone()))
            });
            Figure {
                name: actor.name.text.clone(),
                kind: actor.role.kind(),
                parts: parts.collect(),
                paint: actor.paint.clone(),
            }
        };
        let grounds = package
            .catalog
            .grounds
            .iter()
            .filter_map(|it| Some((it.number, Reel::new(sheet(&it.sheet)?.clone()))));
        Self {
            grounds: grounds.collect(),
            edges: edges(package),
            tile: package.catalog.tile.length(),
            overhang: package.sheets.iter().map(reach).max().unwrap_or_default(),
            figures: package.catalog.actors.iter().map(figure).collect(),
        }
    }

    /// The actor of this name, or else any of its role. So a replay of another package still shows.
    pub(super) fn of(&self, world: &Region, body: &Body) -> Option<&Figure> {
        let (name, mut alike) =
            (world.name(body.id()), self.figures.iter().filter(|it| it.kind == body.kind));
        alike.clone().find(|it| Some(&*it.name) == name).or(alike.next())
    }
}

impl Figure {
    /// The frame of a cart's parts for this `heading`.
    pub(super) fn turn(heading: Angle) -> usize {
        let turns = i64::from(TURNS);
        ((i64::from(heading.to_bits()) * turns + (1 << 31)) >> 32).rem_euclid(turns) as usize
    }

    /// The colours of one `part`, with its paint changed for the `driver`'s.
    pub(super) fn repainted(&self, part: &Reel, driver: &Self) -> Palette {
        let mut palette = Palette::default();
        for (ink, color) in part.sprite().palette().iter() {
            let new = self.paint.iter().zip(&driver.paint).find(|(old, _)| **old == color);
            new.into_iter().for_each(|(_, &new)| palette.set(ink, new));
        }
        palette
    }
}
