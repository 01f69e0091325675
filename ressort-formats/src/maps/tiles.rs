//! The map of a scene, from painted layers and from objects that stand for tiles.

use alloc::{format, vec, vec::Vec};

use ressort_core::math::{Fx, Point, Vec2};
use ressort_core::sim::{Cell, Floor, Grid, Legend, Spawn, Tile, TileFlags};
use ressort_core::view::Rect;
use ressort_core::{Diagnostic, Excerpt, Origin};

use super::convert::{Job, bounds};
use super::outline::{Fill, cover};
use super::rule::{Target, suggested};
use super::{Brush, Layer, Object, Outline, around, check_objects};

/// Where layers overlap, the symbol that is latest here stays. Any other is a floor, and is as `/`.
const FIRMNESS: &str = ".,~^=HT/\\#<>";
/// For the floors that no standard tile has.
const FLOORS: &str = "abcdfghijklmnopqrstuvwxyzABCDFGIJKLMNOPQRSUVWXYZ0123456789αβγδεζηθικλμνξπρστυφχψωБГДЖЗИЛПФЦЧШЩЭЮЯ";

fn firmness(symbol: char) -> Option<usize> {
    FIRMNESS.find(symbol).or(FIRMNESS.find('/'))
}

fn cells_of(Rect { min, max }: Rect) -> impl Iterator<Item = Cell> {
    (min.y..max.y).flat_map(move |row| (min.x..max.x).map(move |column| Cell::new(column, row)))
}

/// What a brush does.
enum Stroke<'a> {
    Nothing,
    /// In every cell that it covers.
    Plain(char),
    /// In these cells, from the top left of those that it covers.
    Shaped(Vec<(Cell, char)>),
    Prefab(&'a str),
}

impl<'a> Job<'a, '_> {
    /// The part of `cells` that is in the map. Each costs so much `effort`.
    fn within(&mut self, cells: Rect, effort: usize) -> Result<Rect, Diagnostic> {
        let own = cells
            .within(Rect { min: Point::ZERO, max: self.done.scene.tiles.size().corner() })
            .unwrap_or_default();
        self.spend(own.extent().x as usize * own.extent().y as usize * effort).map(|()| own)
    }

    fn spend(&mut self, effort: usize) -> Result<(), Diagnostic> {
        let too_much = || {
            Diagnostic::new(
                "its tiles and shapes cover the map too many times over",
                "remove some, or make them smaller",
            )
        };
        self.effort = self.effort.checked_sub(effort).ok_or_else(too_much)?;
        Ok(())
    }

    /// The tile for a cell of a shape that is of this `symbol`, if it gets one. Only a solid has floors.
    fn symbol_of(&mut self, fill: Fill, symbol: char, layer: &Layer) -> Option<char> {
        let (scene, half) = (&mut self.done.scene, Fx::ratio(1, 2));
        let floor = match fill {
            Fill::Floor([left, right]) if symbol != '#' => {
                return (left + right >= half).then_some(symbol);
            }
            Fill::Floor(ends) if ends == [Fx::ZERO, Fx::ONE] => return Some('/'),
            Fill::Floor(ends) if ends == [Fx::ONE, Fx::ZERO] => return Some('\\'),
            Fill::Floor(ends) => {
                Some(ends.map(|it| Fx::ratio((it * scene.tile.length() * 2).round(), 2)))
            }
            Fill::Whole => return Some(symbol),
            Fill::Rough | Fill::Sliver => None,
        };
        if let Some([left, right]) = floor {
            let mut tile = Tile::new(TileFlags::SOLID);
            tile.floor = Some(Floor { left, right });
            let known = scene.legend.iter().find(|it| it.tile == tile).map(|it| it.symbol);
            let new = FLOORS
                .chars()
                .nth(scene.legend.len())
                .filter(|_| known.is_none() && left.max(right) > Fx::ZERO);
            scene.legend.extend(new.map(|it| Legend::new(it, tile, Origin::default())));
            if known.or(new).is_some() || left.max(right) <= Fx::ZERO {
                return known.or(new);
            }
        }
        if symbol == '#' {
            self.left_out.insert(format!(
                "in `{}`, a shape that is no block or floor is rounded to whole cells",
                Excerpt(&layer.names[0])
            ));
        }
        (fill != Fill::Sliver).then_some(symbol)
    }

    fn stroke(
        &mut self,
        layer: &'a Layer,
        brush: &'a Brush,
    ) -> Result<Option<Stroke<'a>>, Diagnostic> {
        // A group that is called `Lava Caves` has walls too.
        let names = if brush.is_solid == Some(true) { &layer.names[..1] } else { &layer.names };
        let told = brush.names.iter().chain(names).find_map(|name| suggested(name));
        let symbol = match self.rules.target(&layer.names, &brush.names) {
            Some(Target::Prefab(name)) => return Ok(Some(Stroke::Prefab(name))),
            Some(&Target::Tile(symbol)) if symbol != '.' => symbol,
            Some(_) => return Ok(Some(Stroke::Nothing)),
            None if layer.is_automatic => return Ok(Some(Stroke::Nothing)),
            None => {
                match told.or((brush.is_solid == Some(true)).then_some('#')) {
                    Some(symbol) => symbol,
                    None if brush.is_solid.is_none() && !brush.shapes.is_empty() => {
                        let name = Excerpt(&layer.names[0]);
                        self.left_out.insert(format!("in `{name}`, tiles with collision shapes are open until the rule {}=solid", Brush::SHAPED));
                        return Ok(None);
                    }
                    None => return Ok(None),
                }
            }
        };
        let (size, cell) = (
            self.lattice
                .covered(bounds(brush.area.shifted(self.lattice.origin - brush.area.min)))
                .extent(),
            Vec2::from(self.draft.cell),
        );
        let is_single = size == Point::new(1, 1);
        if brush.shapes.is_empty() || is_single && symbol != '#' {
            return Ok(Some(Stroke::Plain(symbol)));
        }
        self.spend(
            size.x as usize
                * (8 * size.y as usize + 8 * brush.shapes.iter().map(Vec::len).sum::<usize>()),
        )?;
        // It stands on the bottom of its cells.
        let down = Vec2::down(cell.y * size.y - Fx::int(brush.area.extent().y));
        let in_cells = |shape: &Vec<Vec2>| {
            Vec::from_iter(shape.iter().map(|&it| (it + down).zip(cell, |at, side| at / side)))
        };
        let shapes = Vec::from_iter(brush.shapes.iter().map(in_cells));
        let fills = cover(&shapes, Rect { min: Point::ZERO, max: size }, Fx::ratio(1, 8));
        let mut cells = Vec::from_iter(
            fills.filter_map(|(cell, fill)| Some((cell, self.symbol_of(fill, symbol, layer)?))),
        );
        if cells.is_empty() {
            let Point { x, y } = around(shapes.iter().flatten()).centre().floor();
            cells.push((Cell::new(x.clamp(0, size.x - 1), y.clamp(0, size.y - 1)), symbol));
        }
        Ok(Some(Stroke::Shaped(cells)))
    }

    fn lay(&mut self, cell: Cell, new: char) {
        if let Some(old) =
            self.done.scene.tiles.get_mut(cell).filter(|old| firmness(new) > firmness(**old))
        {
            *old = new;
        }
    }

    fn spawn_in(&mut self, prefab: &str, cell: Cell) -> Result<(), Diagnostic> {
        let scene = &mut self.done.scene;
        scene.spawns.extend(
            scene.tiles.get(cell).map(|_| Spawn::new(prefab, Vec2::int(cell.column, cell.row))),
        );
        check_objects(scene.spawns.len())
    }

    /// Paints what an `object` covers, over what is there.
    pub(super) fn fill(
        &mut self,
        layer: &Layer,
        object: &Object,
        symbol: char,
    ) -> Result<(), Diagnostic> {
        let (plain, points) = (
            self.lattice.covered(object.area()),
            Vec::from_iter(object.points.iter().map(|&it| self.lattice.in_cells(it))),
        );
        let mut cells = Vec::new();
        if object.outline == Outline::Polygon || !object.shapes.is_empty() {
            let in_cells = |shape: &Vec<Vec2>| {
                Vec::from_iter(shape.iter().map(|&it| self.lattice.in_cells(it)))
            };
            let shapes = if object.shapes.is_empty() {
                vec![points]
            } else {
                object.shapes.iter().map(in_cells).collect()
            };
            let reach = around(shapes.iter().flatten());
            let own = self.within(
                Rect { min: reach.min.floor(), max: reach.max.floor() + Point::new(1, 1) },
                8,
            )?;
            self.spend(8 * own.extent().x as usize * shapes.iter().map(Vec::len).sum::<usize>())?;
            cells.extend(
                cover(&shapes, own, Fx::ratio(1, 32))
                    .filter_map(|(cell, fill)| Some((cell, self.symbol_of(fill, symbol, layer)?))),
            );
        } else if object.outline == Outline::Line {
            for (&from, &to) in points.iter().zip(&points[1..]) {
                let steps = (to - from).length().ceil().saturating_mul(4).max(1);
                self.spend(4 * steps as usize)?;
                // A line along the top of a row is that row's.
                let along = |it| {
                    from + (to - from) * Fx::ratio(2 * it + 1, 2 * steps)
                        + Vec2::down(Fx::ratio(1, 8))
                };
                // One along the map's far edge is in the map.
                let inside = |at: Fx, end: i32| {
                    if at - Fx::int(end) <= Fx::ratio(1, 8) {
                        at.floor().min(end - 1)
                    } else {
                        at.floor()
                    }
                };
                let end = self.done.scene.tiles.size().corner();
                cells.extend(
                    (0..steps)
                        .map(along)
                        .map(|it| (Cell::new(inside(it.x, end.x), inside(it.y, end.y)), symbol)),
                );
            }
        }
        let whole = if cells.is_empty() { self.within(plain, 1)? } else { Rect::default() };
        for (cell, symbol) in cells.into_iter().chain(cells_of(whole).map(|it| (it, symbol))) {
            let is_a_floor = |it: char| firmness(it) == firmness('/');
            self.done
                .scene
                .tiles
                .get_mut(cell)
                .into_iter()
                .filter(|it| **it != '#' || !is_a_floor(symbol))
                .for_each(|it| *it = symbol);
        }
        Ok(())
    }
}

/// Lays every layer on the scene.
pub(super) fn paint(job: &mut Job<'_, '_>) -> Result<(), Diagnostic> {
    for (number, layer) in job.draft.layers.iter().enumerate().filter(|it| !it.1.is_derived) {
        let is_named = job.rules.target(&layer.names, &[]).is_some();
        let (mut strokes, mut is_used) = (vec![], is_named || layer.dabs.is_empty());
        for (position, brush) in layer.brushes.iter().enumerate() {
            let stroke = job.stroke(layer, brush)?;
            is_used |= stroke.is_some();
            match stroke {
                Some(Stroke::Prefab(_)) => {
                    _ = job.done.uses[number].spawned_brushes.insert(position)
                }
                Some(Stroke::Plain(symbol)) => job.done.uses[number].gave_tiles |= symbol != ',',
                Some(Stroke::Shaped(_)) => job.done.uses[number].gave_tiles = true,
                _ => {}
            }
            strokes.push(stroke.unwrap_or(Stroke::Nothing));
        }
        for dab in &layer.dabs {
            let brush = &layer.brushes[dab.brush as usize];
            let area = bounds(brush.area.shifted(dab.at));
            match &strokes[dab.brush as usize] {
                Stroke::Nothing => {}
                Stroke::Plain(symbol) => cells_of(job.within(job.lattice.covered(area), 1)?)
                    .for_each(|it| job.lay(it, *symbol)),
                Stroke::Shaped(cells) => {
                    let corner = job.lattice.covered(area).min;
                    job.spend(cells.len())?;
                    cells.iter().for_each(|&(cell, symbol)| {
                        job.lay(cell.offset(corner.x, corner.y), symbol)
                    });
                }
                Stroke::Prefab(name) if brush.image.is_some() => {
                    job.spawn_in(name, job.lattice.footing(area))?
                }
                Stroke::Prefab(name) => cells_of(job.within(job.lattice.covered(area), 1)?)
                    .try_for_each(|it| job.spawn_in(name, it))?,
            }
        }
        job.done.unused_layers.extend((!is_used).then(|| layer.names[0].clone()));
    }
    Ok(())
}

/// Lets a ladder be stood on where it ends, and where it passes through a floor.
pub(super) fn top_ladders(tiles: &mut Grid<char>) {
    let is = |cell: Cell, symbols: &str| tiles.get(cell).is_some_and(|&it| symbols.contains(it));
    let is_floor = |cell: Cell| is(cell, "#<>=") && is(cell.offset(0, -1), ".,~");
    *tiles = Grid::from_fn(tiles.size(), |cell| match tiles.get(cell).copied().unwrap_or('.') {
        'H' if is(cell.offset(0, -1), ".,~")
            || is_floor(cell.offset(-1, 0))
            || is_floor(cell.offset(1, 0)) =>
        {
            'T'
        }
        other => other,
    });
}
