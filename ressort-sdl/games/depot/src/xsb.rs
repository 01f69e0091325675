//! Collections of levels, as people publish them. `docs/formats.md` says what is read.

use alloc::{format, string::String, vec::Vec};

use ressort_core::prelude::*;
use ressort_core::{Excerpt, Place};

use crate::Level;
use crate::level::{BAYS, FLOOR, FLOORS, OUTSIDE, WALL};

const LONGEST_TITLE: usize = 48;

/// The symbol in a scene for one in a collection.
fn symbol(written: char) -> Option<char> {
    Some(match written {
        '#' => WALL,
        ' ' | '-' | '_' | '\u{a0}' => FLOOR,
        '$' | 'b' => FLOORS[1],
        '@' | 'p' => FLOORS[2],
        '.' => BAYS[0],
        '*' | 'B' => BAYS[1],
        '+' | 'P' => BAYS[2],
        _ => return None,
    })
}

/// The rows on a line, where `3#` is `###` and `|` starts another. The error is the column of anything else.
fn rows(line: &str) -> Result<Vec<String>, usize> {
    let (mut rows, mut row, mut count) = (Vec::new(), String::new(), 0);
    for (column, written) in line.chars().enumerate() {
        match (written, written.to_digit(10)) {
            (_, Some(digit)) => count = (count * 10 + digit as usize).min(Level::LARGEST + 1),
            ('|', _) if rows.len() <= Level::LARGEST => rows.push(core::mem::take(&mut row)),
            _ => {
                let (symbol, times) = match written {
                    '\t' => (FLOOR, 8 - row.len() % 8),
                    _ => (symbol(written).ok_or(column)?, core::mem::take(&mut count).max(1)),
                };
                // One too many is enough to refuse it by.
                row.extend(core::iter::repeat_n(
                    symbol,
                    times.min((Level::LARGEST + 1).saturating_sub(row.len())),
                ));
            }
        }
    }
    rows.extend((!row.is_empty()).then_some(row));
    if count == 0 { Ok(rows) } else { Err(line.chars().count() - 1) }
}

/// A line, without its comment.
fn drawn(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim_end()
}

fn bare(line: &str) -> &str {
    drawn(line).trim_matches(|it: char| it.is_whitespace() || symbol(it) == Some(FLOOR))
}

/// Whether it looks like a row, with a slip in it or not. One of `###` and words is a heading.
fn is_row(line: &str) -> bool {
    let (line, is_end) = (bare(line), |it: char| "#*".contains(it));
    let slips = line.chars().filter(|&it| symbol(it).is_none() && !it.is_whitespace()).count();
    line.contains(is_end) && rows(line).is_ok()
        || line.starts_with(is_end) && line.ends_with(is_end) && slips == 1
}

/// What follows `key` at the start of `line`, in any letter case.
fn after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start_matches([';', ' ', '\t']).split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then_some(rest.trim())
}

/// The title that goes with the level between these lines. A `Title:` that touches the level before is that one's.
fn title(before: &[&str], later: &[&str], is_first: bool) -> String {
    let own =
        later.iter().take_while(|it| !it.trim().is_empty()).find_map(|it| after(it, "title:"));
    let mut above =
        before.iter().skip_while(|it| !is_first && !it.trim().is_empty()).map(|it| it.trim());
    let named = above.clone().filter_map(|it| after(it, "title:")).last();
    let last = above.by_ref().filter(|it| !it.is_empty() && !it.contains(':')).last();
    let words =
        own.or(named).or(last).unwrap_or_default().trim_matches([';', '#', ' ', '\t', '\'', '"']);
    let is_number = words.chars().all(|it| it.is_ascii_digit());
    words.chars().filter(|it| !is_number && !it.is_control()).take(LONGEST_TITLE).collect()
}

/// The level on these `lines`, which start at the line with this `number`.
fn level(lines: &[&str], number: usize, title: String) -> Result<Level, Diagnostic> {
    let place = |line: usize, column: usize| Place {
        line: (number + line) as u32,
        column: column as u32 + 1,
    };
    let mut all = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        all.extend(rows(drawn(line)).map_err(|column| {
            let slip = line.chars().nth(column).unwrap_or_default();
            Diagnostic::new(
                format!("`{}` is no part of a level", slip.escape_debug()),
                "use `#@+$*.`, and a space, `-` or `_` for floor",
            )
            .at(place(at, column))
        })?);
        if all.len() > Level::LARGEST {
            break;
        }
    }
    // A row that was cut short has to stay too long.
    let indents = all.iter().filter_map(|row| {
        if row.len() > Level::LARGEST { Some(0) } else { row.find(|it| it != FLOOR) }
    });
    let margin = indents.min().unwrap_or_default();
    let rows = all.iter().map(|row| row.get(margin..).unwrap_or_default());
    let drawn = Level { title, cells: Grid::from_rows(rows, FLOOR) };
    drawn.check().map_err(|error| error.at(place(0, 0)))?;
    let inside = drawn.inside();
    let cells = Grid::from_fn(inside.size(), |cell| match drawn.cells.get(cell) {
        Some(&symbol) if symbol != FLOOR || inside.get(cell) == Some(&true) => symbol,
        _ => OUTSIDE,
    });
    Ok(Level { cells, ..drawn })
}

/// The lines of `text`, and those that each level is on.
fn split(text: &str) -> (Vec<&str>, Vec<core::ops::Range<usize>>) {
    let lines =
        Vec::from_iter(text.trim_start_matches('\u{feff}').lines().flat_map(|it| it.split('\r')));
    let (mut levels, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at) {
        let rest = &lines[at..];
        if after(line, "comment:") == Some("") {
            let is_end =
                |it: &&str| after(it, "comment-end").or(after(it, "comment_end")).is_some();
            let length =
                rest[1..].iter().take_while(|it| after(it, "comment:").is_none()).position(is_end);
            at += 1 + length.unwrap_or_default();
        } else if is_row(line) {
            // A row inside a level can be all floor, if that is written out.
            let is_inner = |it: &&&str| is_row(it) || bare(it).is_empty() && !drawn(it).is_empty();
            let block = &rest[..rest.iter().take_while(is_inner).count()];
            let length = block.iter().rposition(|it| is_row(it)).unwrap_or_default() + 1;
            // Fewer rows, or nothing but walls, only decorate.
            let has_things =
                block.iter().any(|it| drawn(it).contains(['@', '+', '$', '.', 'p', 'P']));
            if has_things && (length >= 3 || drawn(line).contains('|')) {
                levels.push(at..at + length);
            }
            at += block.len();
        } else {
            at += 1;
        }
    }
    (lines, levels)
}

fn read(
    lines: &[&str],
    levels: &[core::ops::Range<usize>],
    at: usize,
) -> Result<Level, Diagnostic> {
    let (own, from) = (levels[at].clone(), at.checked_sub(1).map_or(0, |it| levels[it].end));
    let to = levels.get(at + 1).map_or(lines.len(), |it| it.start);
    let title = title(&lines[from..own.start], &lines[own.end..to], at == 0);
    level(&lines[own.clone()], own.start + 1, title)
}

/// Each level of a collection, or what is wrong with it.
pub fn parse(text: &str) -> impl Iterator<Item = Result<Level, Diagnostic>> {
    let (lines, levels) = split(text);
    (0..levels.len()).map(move |at| read(&lines, &levels, at))
}

/// The scene of the level whose number is `name`, from 1, or of `all`.
///
/// # Errors
/// If there is no such level, or it cannot be played. What is wrong with any other does not count.
pub fn scene(text: &str, name: &str) -> Result<Scene, Diagnostic> {
    let (lines, levels) = split(text);
    let wanted = match name.parse::<usize>() {
        _ if levels.is_empty() => {
            return Err(Diagnostic::new(
                "this file has no Sokoban level",
                "give one that is drawn in `#@+$*.`",
            ));
        }
        Ok(number) if (1..=levels.len()).contains(&number) => number - 1..number,
        _ if name == "all" => 0..levels.len().min(Scene::MAX_MAP.height.into()),
        _ => {
            let fix = format!("give --scene a number from 1 to {}, or `all`", levels.len());
            return Err(Diagnostic::new(
                format!("this collection has no level `{}`", Excerpt(name)),
                fix,
            ));
        }
    };
    let (mut all, mut rows) = (Vec::new(), 0);
    for at in wanted {
        if rows <= usize::from(Scene::MAX_MAP.height) {
            let level = read(&lines, &levels, at)?;
            rows += usize::from(level.cells.size().height);
            all.push(level);
        }
    }
    Level::scene(name, &all)
}
