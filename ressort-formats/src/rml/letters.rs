//! Reading `place` and `letters`, by which a letter in the map stands for a spawn.

use alloc::{format, string::String, vec::Vec};

use ressort_core::math::Vec2;
use ressort_core::sim::{Legend, MAX_ENTITIES, Scene, Spawn, Tile};
use ressort_core::{Diagnostic, Excerpt, Origin};

use super::{entities, tiles};
use crate::text::{Directive, Line};

/// Gives the text of the file that a scene names with `letters`.
pub type OpenLetters<'a> = &'a mut dyn FnMut(&str) -> Result<String, Diagnostic>;

#[derive(Clone)]
struct Letter {
    symbol: char,
    /// The tile that is in its cell.
    on: char,
    spawn: Spawn,
}

/// A scene's own letters, and then those of the file that it names.
#[derive(Default)]
pub(super) struct Letters {
    all: Vec<Letter>,
    own: usize,
    /// That file's. Only those that the map uses become the scene's, so that a new one changes no digest.
    legend: Vec<Legend>,
}

impl Letters {
    pub(super) fn place(&mut self, mut directive: Directive<'_>) -> Result<(), Diagnostic> {
        const USAGE: &str = "place s slime";
        let word = directive.word("letter", USAGE)?;
        let symbol = tiles::symbol(&word)?;
        if Tile::SYMBOLS.contains(&symbol)
            || self.all[..self.own].iter().any(|it| it.symbol == symbol)
        {
            return Err(word
                .refuse(format!("`{symbol}` already stands for something"), "use another letter"));
        } else if self.own == usize::from(u8::MAX) {
            return Err(word.refuse("a scene has at most 255 letters", "remove some"));
        } else if let Some(at) = directive.take("at") {
            return Err(at.refuse("`place` has no `at`", "put the letter in the map"));
        }
        let on = directive.read("on", tiles::symbol)?.unwrap_or('.');
        self.all.insert(
            self.own,
            Letter { symbol, on, spawn: entities::unplaced(directive, Some(USAGE))? },
        );
        self.own += 1;
        Ok(())
    }

    /// Adds those of another file, which a `scene` has named at `origin`.
    pub(super) fn adopt(&mut self, (scene, other): (Scene, Self), origin: Origin) {
        for mut letter in other.all {
            // An error in it must point into this file.
            let Spawn { prefab, traits, .. } = &mut letter.spawn;
            let mut settings = Vec::from_iter(traits.settings.iter().cloned());
            let words = prefab
                .iter_mut()
                .chain(&mut traits.path)
                .chain(traits.behaviours.iter_mut().flatten());
            words
                .chain(settings.iter_mut().map(|it| &mut it.key))
                .for_each(|it| it.origin = origin);
            settings.into_iter().for_each(|it| drop(traits.settings.insert(it)));
            self.all.push(letter);
        }
        self.legend
            .extend(scene.legend.into_iter().map(|it| Legend::new(it.symbol, it.tile, origin)));
    }

    /// Gives `scene` the map in these `rows`, and a spawn for each letter there, in reading order.
    pub(super) fn fill(mut self, scene: &mut Scene, rows: &[Line<'_>]) -> Result<(), Diagnostic> {
        let is_a_tile = |symbol| scene.legend.iter().any(|it| it.symbol == symbol);
        if let Some(twice) = self.all[..self.own].iter().find(|it| is_a_tile(it.symbol)) {
            let problem = format!("`{}` is both a tile and a letter", twice.symbol);
            return Err(
                Diagnostic::new(problem, "give one of them another symbol").at(twice.spawn.origin)
            );
        }
        self.all.retain(|it| !is_a_tile(it.symbol));
        self.legend.retain(|it| !is_a_tile(it.symbol));
        let letters = self.all.iter().map(|it| it.symbol);
        let tiles = || {
            scene
                .legend
                .iter()
                .chain(&self.legend)
                .map(|it| it.symbol)
                .chain(Tile::SYMBOLS.iter().copied())
        };
        if let Some(letter) = self.all.iter().find(|letter| tiles().all(|it| it != letter.on)) {
            let problem = format!(
                "`{}` is placed on `{}`, which is no tile",
                letter.symbol,
                Excerpt(&String::from(letter.on))
            );
            return Err(Diagnostic::new(problem, "give `on` a tile's symbol, such as ~"));
        }
        scene.tiles = tiles::picture(rows, tiles().chain(letters).collect())?;

        self.all.sort_by_key(|it| it.symbol);
        self.all.dedup_by_key(|it| it.symbol);
        for (row, line) in (0..).zip(rows).filter(|_| !self.all.is_empty()) {
            for (column, symbol) in (0..).zip(line.text.chars()) {
                let Ok(found) = self.all.binary_search_by_key(&symbol, |it| it.symbol) else {
                    continue;
                };
                let (Letter { on, mut spawn, .. }, place) =
                    (self.all[found].clone(), line.place_of(column as usize));
                if scene.spawns.len() == MAX_ENTITIES {
                    return Err(Diagnostic::new(
                        format!("a scene has at most {MAX_ENTITIES} entities"),
                        "remove some",
                    )
                    .at(place));
                }
                (spawn.at, spawn.origin) = (Vec2::int(column, row), place.into());
                scene.spawns.push(spawn);
                scene
                    .tiles
                    .get_mut(ressort_core::sim::Cell::new(column, row))
                    .into_iter()
                    .for_each(|it| *it = on);
            }
        }
        scene.legend.extend(
            self.legend.into_iter().filter(|it| scene.tiles.as_slice().contains(&it.symbol)),
        );
        Ok(())
    }
}
