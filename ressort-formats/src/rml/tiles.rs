//! Reading `legend` and the map.

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use ressort_core::math::{Fx, Vec2};
use ressort_core::sim::{Floor, Grid, Legend, Scene, Tile, TileFlags};
use ressort_core::{Diagnostic, Excerpt, fx};

use super::{SPEEDS, TILE_FLAGS};
use crate::text::{Directive, Line, Value, check_indents, is_blank};

const FACTORS: RangeInclusive<Fx> = fx!(0)..=fx!(16);

pub(super) fn symbol(word: &Value<'_>) -> Result<char, Diagnostic> {
    let symbol = word
        .item()?
        .text
        .parse::<char>()
        .ok()
        .filter(|&c| !is_blank(c) && !c.is_control() && c != ';');
    symbol.ok_or_else(|| {
        word.refuse("a tile's symbol is one visible character, and not `;`", "use another one")
    })
}

pub(super) fn legend(
    mut directive: Directive<'_>,
    earlier: &[Legend],
) -> Result<Legend, Diagnostic> {
    let word = directive.word("symbol", "legend a flags=solid floor=0,16")?;
    let symbol = symbol(&word)?;
    if earlier.iter().any(|legend| legend.symbol == symbol) {
        return Err(
            word.refuse(format!("the tile `{symbol}` is defined twice"), "keep one of them")
        );
    }
    directive.only(&["flags", "floor", "push", "flow", "drag", "weight", "pace", "grip"])?;

    let floor = directive.read("floor", floor)?;
    let implied = if floor.is_some() { TileFlags::SOLID } else { TileFlags::empty() };
    let mut tile = Tile::new(directive.read("flags", flags)?.unwrap_or(implied));
    tile.floor = floor;
    directive.set("push", &mut tile.push, |value| value.pair(SPEEDS))?;
    directive.set("flow", &mut tile.flow, |value| value.pair(SPEEDS))?;
    directive.set("drag", &mut tile.drag, |value| value.number(Fx::ZERO..=Fx::ONE))?;
    directive
        .set("weight", &mut tile.weight, |value| value.number(-*FACTORS.end()..=*FACTORS.end()))?;
    directive.set("pace", &mut tile.pace, |value| value.number(FACTORS))?;
    directive.set("grip", &mut tile.grip, |value| value.number(FACTORS))?;
    match idle_key(&tile) {
        Some((problem, fix)) => Err(directive.refuse(problem, fix)),
        None => Ok(Legend::new(symbol, tile, directive.place.into())),
    }
}

/// A key that would silently do nothing on this tile, and what to do about it.
fn idle_key(tile: &Tile) -> Option<(&'static str, &'static str)> {
    let (ground, plain) = (tile.has_any(TileFlags::GROUND), Tile::new(tile.flags));
    let needs_ground =
        tile.floor.is_some() || tile.grip != plain.grip || tile.has_any(TileFlags::SLIDE);
    let needs_room = (tile.flow, tile.drag, tile.weight) != (plain.flow, plain.drag, plain.weight);
    if needs_ground && !ground {
        Some((
            "`floor`, `grip` and `slide` are for tiles that can be stood on",
            "add solid or ledge to `flags`",
        ))
    } else if needs_room && ground {
        Some((
            "`flow`, `drag` and `weight` are for tiles that a body is inside",
            "use `push` on a floor",
        ))
    } else if ground && tile.push.y != Fx::ZERO {
        Some(("a floor pushes only sideways", "make the second number of `push` 0"))
    } else if tile.flow != Vec2::ZERO && tile.drag == Fx::ZERO {
        Some(("`flow` acts through `drag`, which is 0", "add drag=0.1, or water to `flags`"))
    } else {
        None
    }
}

fn flags(value: &Value<'_>) -> Result<TileFlags, Diagnostic> {
    let flags = value.items().iter().map(|item| item.choice("flag", &TILE_FLAGS));
    let flags: TileFlags = flags.collect::<Result<_, _>>()?;
    if flags.contains(TileFlags::GROUND) {
        return Err(value.refuse("a tile cannot be both solid and a ledge", "keep one of them"));
    }
    Ok(flags)
}

fn floor(value: &Value<'_>) -> Result<Floor, Diagnostic> {
    let Vec2 { x: left, y: right } = value.pair(Floor::HEIGHT)?;
    if left.max(right) <= Fx::ZERO {
        return Err(value.refuse(
            "this floor is wholly below its tile",
            "give a height above 0 pixels on one side",
        ));
    }
    Ok(Floor { left, right })
}

/// The rows between `tiles` and its `end`.
pub(super) fn rows<'a>(
    directive: &mut Directive<'a>,
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<Vec<Line<'a>>, Diagnostic> {
    let most = Scene::MAX_MAP;
    let too_large = |line: Line<'_>| {
        Diagnostic::new("the map is too large", format!("keep it within {most} tiles"))
            .at(line.place)
    };
    directive.only(&["rows"])?;
    let counted = directive.read("rows", |value| value.whole(0..=usize::from(most.height)))?;
    let mut rows = Vec::new();
    for line in lines.filter(|line| !line.is_silent(&[';'])).map(Line::trimmed) {
        if rows.len() >= counted.unwrap_or(0) && is_end(line) {
            return Ok(rows);
        } else if rows.len() == usize::from(most.height)
            || line.text.chars().nth(most.width.into()).is_some()
        {
            return Err(too_large(line));
        }
        rows.push(line);
    }
    Err(directive.refuse("`tiles` has no `end`", "add a line with `end` after the map's last row"))
}

fn is_end(line: Line<'_>) -> bool {
    let Some((word, rest)) = line.text.split_at_checked("end".len()) else { return false };
    let commented = rest.starts_with(is_blank) && line.skip_to(rest).is_silent(Directive::COMMENTS);
    word.eq_ignore_ascii_case("end") && (rest.is_empty() || rest.starts_with(';') || commented)
}

/// The map, once every symbol is `known`.
pub(super) fn picture(rows: &[Line<'_>], mut known: Vec<char>) -> Result<Grid<char>, Diagnostic> {
    known.sort_unstable();
    known.dedup();
    check_indents(rows, "tile")?;
    for row in rows {
        let unknown =
            row.text.chars().enumerate().find(|(_, symbol)| known.binary_search(symbol).is_err());
        let Some((index, symbol)) = unknown else { continue };
        let refusal = if is_blank(symbol) || symbol == ';' {
            let fix = "write an empty tile as `.`, and a comment on a line of its own after `;`";
            Diagnostic::new("a row of tiles has no spaces and no comments", fix)
        } else {
            let (symbol, known) = (String::from(symbol), String::from_iter(&known));
            let symbol = Excerpt(&symbol);
            let fix = format!(
                "use one of {} or define it with `legend {symbol} flags=…` or `place {symbol} PREFAB`",
                Excerpt(&known)
            );
            Diagnostic::new(format!("unknown tile `{symbol}`"), fix)
        };
        return Err(refusal.at(row.place_of(index)));
    }
    Ok(Grid::from_rows(rows.iter().map(|row| row.text), '.'))
}
