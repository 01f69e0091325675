//! From a map's two grids to a scene.
//!
//! Ground number 0 is the tile `a`, 1 is `b`, and so on. Under an obstacle it is the capital letter,
//! which is solid.

use alloc::collections::BTreeMap;
use alloc::{format, vec, vec::Vec};

use ressort_core::Excerpt;
use ressort_core::prelude::*;
use ressort_core::sim::{Atom, Legend, Prefab, Setting, Spawn, Tile, Traits, Word};
use ressort_formats::{Failure, grid};

use super::Folder;
use super::catalog::{ACTORS, Actor, Catalog, MAPS, Map, Part};
use crate::rules::{CART, CHASER, PLAYER, PRIZE, SCENERY, tuning};

/// The most actors on one map.
const MOST_PLACED: usize = 8192;

pub(crate) fn ground_number(symbol: char) -> Option<i32> {
    symbol.is_ascii_alphabetic().then(|| symbol.to_ascii_lowercase() as i32 - 'a' as i32)
}

impl Part {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Player => PLAYER,
            Self::Chaser => CHASER,
            Self::Cart => CART,
            Self::Prize => PRIZE,
            Self::Obstacle | Self::Decor => SCENERY,
        }
    }
}

pub(super) fn scenes(folder: &Folder<'_>, catalog: &Catalog) -> Result<Vec<Scene>, Failure> {
    catalog.maps.iter().map(|map| scene(folder, catalog, map)).collect()
}

/// Reads a grid, each of whose numbers `find` knows from the `catalog`.
fn read<T>(
    folder: &Folder<'_>,
    file: &Word,
    catalog: &str,
    find: impl Fn(i32) -> Option<T>,
) -> Result<Grid<T>, Failure> {
    folder.parse(&file.text, Some((MAPS, file.origin)), |text| {
        let (numbers, most) = (grid::parse(text)?, tuning::LARGEST_REGION);
        let size = numbers.size();
        if size.width > most.width || size.height > most.height {
            return Err(Diagnostic::new(
                format!("the grid is {size}"),
                format!("keep a map within {most}"),
            ));
        }
        let known = numbers.iter().map(|(cell, &number)| {
            find(number).ok_or_else(|| {
                let problem =
                    format!("cell {cell} is {number}, and nothing in {catalog} has that number");
                Diagnostic::new(problem, "change the cell, or add a section for it")
            })
        });
        Ok(Grid::from_vec(size, known.collect::<Result<_, _>>()?).unwrap_or_default())
    })
}

fn scene(folder: &Folder<'_>, catalog: &Catalog, map: &Map) -> Result<Scene, Failure> {
    let ground = read(folder, &map.ground, MAPS, |number| {
        catalog.grounds.iter().find(|it| it.number == number)
    })?;
    let actors = read(folder, &map.actors, ACTORS, |number| {
        let actor = catalog.actors.iter().find(|it| it.number == number);
        (number == 0 || actor.is_some()).then_some(actor)
    })?;
    let refuse =
        |problem, fix| Err(folder.blame(MAPS, Diagnostic::new(problem, fix).at(map.actors.origin)));
    let mut placed: Vec<(Cell, &Actor)> =
        actors.iter().filter_map(|(cell, actor)| Some((cell, (*actor)?))).collect();
    placed.sort_by_key(|(_, actor)| actor.number);
    let stuck = placed.iter().filter(|(_, actor)| actor.role.kind() != SCENERY).find_map(
        |&(cell, actor)| Some((cell, actor, ground.get(cell).filter(|it| !it.flags.is_empty())?)),
    );
    if actors.size() != ground.size() {
        return refuse(
            format!("this grid is {}, and the ground is {}", actors.size(), ground.size()),
            "make them one size",
        );
    } else if let Some((cell, actor, ground)) = stuck {
        let (actor, ground) = (Excerpt(&actor.name.text), Excerpt(&ground.name.text));
        let problem = format!("`{actor}` in cell {cell} is on `{ground}`, which blocks it");
        return Err(Failure::new(problem, "move it").in_file(folder.path(&map.actors.text)));
    } else if placed.iter().all(|(_, actor)| actor.role != Part::Player) {
        return refuse(
            "this grid has no player".into(),
            "put in the number of an actor whose role is `player`",
        );
    } else if placed.len() > MOST_PLACED {
        return refuse(format!("the map has more than {MOST_PLACED} actors"), "remove some");
    }

    let (mut scene, mut legend) = (Scene::new(&*map.name.text), BTreeMap::new());
    (scene.tile, scene.gravity) = (catalog.tile, Fx::ZERO);
    scene.passages.clone_from(&map.passages);
    let symbols = ground.as_slice().iter().zip(actors.as_slice()).map(|(ground, actor)| {
        let is_blocked = actor.is_some_and(|it| it.role == Part::Obstacle);
        let symbol = char::from(if is_blocked { b'A' } else { b'a' } + ground.number as u8);
        let mut tile = Tile::new(if is_blocked { TileFlags::SOLID } else { ground.flags });
        tile.pace = if tile.flags.is_empty() { ground.pace } else { tile.pace };
        legend.insert(symbol, tile);
        symbol
    });
    scene.tiles = Grid::from_vec(ground.size(), symbols.collect()).unwrap_or_default();
    scene.legend = legend
        .into_iter()
        .map(|(symbol, tile)| Legend::new(symbol, tile, Default::default()))
        .collect();
    scene.prefabs = placed
        .chunk_by(|a, b| a.1.number == b.1.number)
        .map(|it| prefab(it[0].1, catalog))
        .collect();
    scene.spawns = placed
        .iter()
        .map(|(cell, actor)| Spawn::new(&actor.name.text, Vec2::int(cell.column, cell.row)))
        .collect();
    Ok(scene)
}

fn prefab(actor: &Actor, catalog: &Catalog) -> Prefab {
    let behaviours: &[&str] = match actor.role {
        Part::Player => &["collider", "camtarget"],
        Part::Chaser => &["collider"],
        _ => &[],
    };
    let size = Vec2::from(
        actor
            .size
            .map_or(Point::new(catalog.tile.pixels() / 2, catalog.tile.pixels() / 2), Size::corner),
    );
    let mut traits = Traits::default();
    (traits.kind, traits.hp) =
        (Some(actor.role.kind()), (actor.role == Part::Player).then(|| actor.hearts.unwrap_or(3)));
    (traits.half_width, traits.half_height) = (Some(size.x / 2), Some(size.y / 2));
    traits.behaviours = Some(behaviours.iter().map(|&it| it.into()).collect());
    for (key, value) in [("speed", actor.speed), ("sight", actor.sight)] {
        value.into_iter().for_each(|it| {
            _ = traits.settings.insert(Setting::new(key.into(), vec![Atom::Number(it)]))
        });
    }
    Prefab::new((&*actor.name.text).into(), traits)
}
