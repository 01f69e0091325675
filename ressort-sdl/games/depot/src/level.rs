//! A level, and how a scene holds one or several.

use alloc::{format, string::String, vec::Vec};

use ressort_core::Origin;
use ressort_core::prelude::*;
use ressort_core::sim::{Atom, Flood, Legend, Neighbours, Setting, Tile, TileSize};

pub(crate) const WALL: char = '#';
pub(crate) const FLOOR: char = ',';
pub(crate) const OUTSIDE: char = '.';
/// A row that starts with this parts two levels.
const DIVIDER: char = '=';
/// Each of these is empty, and then has a crate, and then has the keeper.
pub(crate) const FLOORS: [char; 3] = [FLOOR, '$', '@'];
pub(crate) const BAYS: [char; 3] = ['o', '*', '+'];
pub(crate) const TITLES: &str = "titles";
/// The most items that a setting can have.
const MOST_TITLES: usize = 64;

/// One warehouse as it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) title: String,
    pub(crate) cells: Grid<char>,
}

impl Level {
    pub(crate) const LARGEST: usize = 256;

    /// The cells that have one of `symbols`.
    pub(crate) fn find(&self, symbols: [char; 2]) -> Vec<Cell> {
        self.cells.iter().filter(|it| symbols.contains(it.1)).map(|it| it.0).collect()
    }

    pub(crate) fn crates(&self) -> Vec<Cell> {
        self.find([FLOORS[1], BAYS[1]])
    }

    pub(crate) fn keepers(&self) -> Vec<Cell> {
        self.find([FLOORS[2], BAYS[2]])
    }

    /// Whether each cell can be walked to if the crates are taken away.
    pub(crate) fn inside(&self) -> Grid<bool> {
        let mut flood = Flood::new(Neighbours::Four);
        flood.fill(self.cells.size(), self.keepers(), |cell| self.cells.get(cell) != Some(&WALL));
        Grid::from_fn(self.cells.size(), |cell| flood.distance(cell).is_some())
    }

    /// Refuses a level that cannot be played.
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let (keepers, crates) = (self.keepers().len(), self.crates().len());
        let bays = self.cells.as_slice().iter().filter(|it| BAYS.contains(it)).count();
        let last = self.cells.size().corner() - Point::new(1, 1);
        let is_edge = |it: Cell| [0, last.x].contains(&it.column) || [0, last.y].contains(&it.row);
        if last.x.max(last.y) >= Self::LARGEST as i32 {
            Err(Diagnostic::new(
                "this level is too large",
                format!("keep to {} rows and columns", Self::LARGEST),
            ))
        } else if keepers != 1 {
            Err(Diagnostic::new(
                format!("this level has {keepers} players"),
                "give it one `@` or `+`",
            ))
        } else if crates != bays || crates == 0 {
            Err(Diagnostic::new(
                format!("this level has {crates} boxes and {bays} goals"),
                "give it as many of each, and at least one",
            ))
        } else if let Some((gap, _)) =
            self.inside().iter().find(|&(cell, &is_inside)| is_inside && is_edge(cell))
        {
            let problem = format!(
                "the player can walk out of this level, in its row {} and column {}",
                gap.row + 1,
                gap.column + 1
            );
            Err(Diagnostic::new(problem, "close the gap with `#`"))
        } else {
            Ok(())
        }
    }

    /// The scene in which these `levels` are played in turn.
    ///
    /// # Errors
    /// If they do not fit in one map.
    pub fn scene(name: &str, levels: &[Self]) -> Result<Scene, Diagnostic> {
        let mut rows = Vec::new();
        for level in levels {
            rows.extend((!rows.is_empty()).then(|| String::from(DIVIDER)));
            rows.extend(level.cells.rows().map(String::from_iter));
        }
        if rows.len() > usize::from(Scene::MAX_MAP.height) {
            let problem = format!("these levels have over {} rows in all", Scene::MAX_MAP.height);
            return Err(Diagnostic::new(problem, "play them one at a time, with --scene N"));
        }
        let mut scene = Scene::new(name);
        scene.tile = TileSize::new(16).unwrap_or_default();
        scene.tiles = Grid::from_rows(rows.iter().map(String::as_str), OUTSIDE);
        let marks = FLOORS[1..].iter().chain(&BAYS);
        scene.legend.extend(
            marks.map(|&symbol| {
                Legend::new(symbol, Tile::new(TileFlags::BACKDROP), Origin::default())
            }),
        );
        if levels.iter().take(MOST_TITLES).any(|it| !it.title.is_empty()) {
            let titles = levels.iter().take(MOST_TITLES).map(|it| Atom::Text(it.title.clone()));
            scene.settings.insert(Setting::new(TITLES.into(), titles.collect()));
        }
        Ok(scene)
    }

    /// The first row of each level of `scene`.
    pub(crate) fn tops(scene: &Scene) -> impl Iterator<Item = i32> {
        let dividers = (1..).zip(scene.tiles.rows()).filter(|it| it.1.first() == Some(&DIVIDER));
        [0].into_iter().chain(dividers.map(|it| it.0))
    }

    /// The level of `scene` that starts in the row `top`.
    pub(crate) fn at(scene: &Scene, top: i32) -> Self {
        let rows =
            scene.tiles.rows().skip(top as usize).take_while(|row| row.first() != Some(&DIVIDER));
        let rows = Vec::from_iter(rows.map(String::from_iter));
        let titles = scene.settings.get(TITLES).map_or(&[][..], |it| &it.value);
        let title = match titles.get(Self::tops(scene).take_while(|&it| it < top).count()) {
            Some(Atom::Text(title)) => title.clone(),
            _ => String::new(),
        };
        Self {
            title,
            cells: Grid::from_rows(rows.iter().map(|it| it.trim_end_matches(OUTSIDE)), OUTSIDE),
        }
    }
}
