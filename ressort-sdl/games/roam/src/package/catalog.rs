//! `maps.ini` and `actors.ini`.

use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;

use ressort_core::Excerpt;
use ressort_core::art::Color;
use ressort_core::prelude::*;
use ressort_core::sim::{Border, Opening, Passage, TileSize, Word};
use ressort_formats::ini::{self, Entry, Section};

use crate::rules::tuning;

pub(super) const MAPS: &str = "maps.ini";
pub(super) const ACTORS: &str = "actors.ini";
const VERSION: u32 = 1;
/// Each ground is a letter in a scene.
const LAST_GROUND: i32 = 25;
const MOST_MAPS: usize = 64;
const MOST_ACTORS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    pub(crate) tile: TileSize,
    /// In the order that they are drawn.
    pub(crate) grounds: Vec<Ground>,
    pub(super) maps: Vec<Map>,
    pub(crate) actors: Vec<Actor>,
}

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(super) name: Word,
    pub(crate) number: i32,
    pub(crate) sheet: Word,
    /// The sheet of its edges, and the numbers of the grounds that it has none beside.
    pub(crate) edges: Option<Word>,
    pub(crate) like: Vec<i32>,
    pub(crate) flags: TileFlags,
    pub(super) pace: Fx,
}

#[derive(Clone, Debug)]
pub(super) struct Map {
    pub(super) name: Word,
    pub(super) ground: Word,
    pub(super) actors: Word,
    pub(super) passages: Vec<Passage>,
}

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub(crate) name: Word,
    pub(super) number: i32,
    pub(crate) role: Part,
    /// Its sheets, from the first that is drawn to the last.
    pub(crate) parts: Vec<Word>,
    pub(super) size: Option<Size>,
    pub(super) hearts: Option<i32>,
    pub(super) speed: Option<Fx>,
    pub(super) sight: Option<Fx>,
    /// A cart's own colours, and those that they become with this player in it.
    pub(crate) paint: Vec<Color>,
}

/// What an actor is to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Player,
    Chaser,
    Cart,
    Prize,
    Obstacle,
    Decor,
}

const PARTS: [(&str, Part); 6] = [
    ("player", Part::Player),
    ("chaser", Part::Chaser),
    ("cart", Part::Cart),
    ("prize", Part::Prize),
    ("obstacle", Part::Obstacle),
    ("decor", Part::Decor),
];

/// The keys that only some roles take.
const OWN_KEYS: [(&str, &[Part]); 5] = [
    ("size", &[Part::Player, Part::Chaser, Part::Cart, Part::Prize]),
    ("speed", &[Part::Player, Part::Chaser, Part::Cart]),
    ("sight", &[Part::Chaser]),
    ("hearts", &[Part::Player]),
    ("paint", &[Part::Player, Part::Cart]),
];

const BORDERS: [(&str, Border); 4] = [
    ("west", Border::Left),
    ("east", Border::Right),
    ("north", Border::Top),
    ("south", Border::Bottom),
];

/// The map beyond a `border`, which rules 1 know nothing of.
fn edge(entry: &Entry<'_>, border: Border) -> Result<Passage, Diagnostic> {
    let (to, most) = (entry.words().next(), i32::from(tuning::LARGEST_REGION.width));
    let numbers = entry.each().skip(1).map(|it| it.whole(-most..=most).map(Fx::int));
    let (shift, span) = match numbers.collect::<Result<Vec<_>, _>>()?[..] {
        [] => (Fx::ZERO, None),
        [shift] => (shift, None),
        [shift, first, last] if first <= last => (shift, Some([first, last])),
        _ => {
            return Err(entry.refuse(
                "this is no way to a map",
                "write MAP, or MAP, SHIFT, or MAP, SHIFT, FIRST, LAST",
            ));
        }
    };
    let origin = to.as_ref().map(|it| it.origin).unwrap_or_default();
    let mut passage = Passage::new(Opening::Edge { border, span, shift }, to, origin);
    passage.since = Some(2);
    Ok(passage)
}

/// A file of the package, with `/` between its folders.
fn path(entry: &Entry<'_>) -> Result<Word, Diagnostic> {
    let mut word = entry.word()?;
    let parts: Vec<&str> = word.text.split(['/', '\\']).collect();
    if parts[0].is_empty() || parts.iter().any(|&part| part == ".." || part.contains(':')) {
        return Err(entry.refuse(
            "this path leaves the package",
            "give it from the package's folder, as in art/hero",
        ));
    }
    word.text =
        Vec::from_iter(parts.into_iter().filter(|part| !["", "."].contains(part))).join("/");
    Ok(word)
}

/// The path of a sheet, which can be named by either of its files.
fn sheet(entry: &Entry<'_>) -> Result<Word, Diagnostic> {
    let mut word = path(entry)?;
    if [".png", ".ini"].iter().any(|extension| word.text.to_ascii_lowercase().ends_with(extension))
    {
        word.text.truncate(word.text.len() - ".png".len());
    }
    Ok(word)
}

/// The sections after `[catalog]`, which can have the `own` keys. Each has a name and is of a `known` kind.
fn sections<'a>(
    text: &'a str,
    own: &[&str],
    known: &[&str],
) -> Result<(Option<Section<'a>>, Vec<Section<'a>>), Diagnostic> {
    let mut sections = ini::parse(text)?;
    let has_head = sections.first().is_some_and(|it| ["", "catalog"].contains(&&*it.kind.text));
    let head = has_head.then(|| sections.remove(0));
    head.iter().try_for_each(|head| head.version(VERSION).and_then(|_| head.only(own)))?;
    for section in &sections {
        let kind = &section.kind;
        if !known.contains(&&*kind.text) {
            return Err(
                Diagnostic::unknown("section", &kind.text, known.iter().copied()).at(kind.origin)
            );
        } else if section.name.text.is_empty() {
            return Err(section
                .refuse("this section has no name", format!("write it as [{} NAME]", kind.text)));
        }
    }
    Ok((head, sections))
}

/// A section's `number`, which none of the `others` has.
fn number<'a>(
    section: &Section<'_>,
    range: RangeInclusive<i32>,
    mut others: impl Iterator<Item = (&'a Word, i32)> + Clone,
) -> Result<i32, Diagnostic> {
    let free = range.clone().find(|&it| others.clone().all(|(_, taken)| taken != it));
    let entry = section.need("number", &format!("{}", free.unwrap_or(*range.end())))?;
    let number = entry.whole(range)?;
    match others.find(|&(_, taken)| taken == number) {
        Some((name, _)) => Err(entry.refuse(
            format!("`{}` has the number {number} too", Excerpt(&name.text)),
            "give each its own",
        )),
        None => Ok(number),
    }
}

impl Catalog {
    pub(super) fn of_maps(text: &str) -> Result<Self, Diagnostic> {
        let (head, sections) = sections(text, &["version", "tile"], &["ground", "map"])?;
        let tile = head.and_then(|it| it.get("tile")).map(|it| it.whole(8..=64)).transpose()?;
        let mut catalog = Self {
            tile: tile.and_then(|it| TileSize::new(it as u16)).unwrap_or_default(),
            ..Self::default()
        };
        for section in &sections {
            if section.kind.text == "ground" {
                catalog.grounds.push(catalog.ground(section)?);
                continue;
            } else if catalog.maps.len() == MOST_MAPS {
                return Err(
                    section.refuse("the package has too many maps", format!("keep to {MOST_MAPS}"))
                );
            }
            section.only(&["ground", "actors", "west", "east", "north", "south"])?;
            let ways =
                BORDERS.iter().filter_map(|&(key, border)| Some(edge(&section.get(key)?, border)));
            let grid = |key| path(&section.need(key, &format!("maps/NAME.{key}.jsonl"))?);
            catalog.maps.push(Map {
                name: section.name.clone(),
                ground: grid("ground")?,
                actors: grid("actors")?,
                passages: ways.collect::<Result<_, _>>()?,
            });
        }
        let names = || catalog.maps.iter().map(|it| it.name.text.as_str());
        let mut ends =
            catalog.maps.iter().flat_map(|it| &it.passages).filter_map(|it| it.to.as_ref());
        if let Some(lost) = ends.find(|to| names().all(|name| name != to.text)) {
            return Err(Diagnostic::unknown("map", &lost.text, names()).at(lost.origin));
        } else if catalog.maps.is_empty() {
            return Err(Diagnostic::new(
                "the package has no map",
                "add a [map NAME] with `ground` and `actors`",
            ));
        }
        Ok(catalog)
    }

    fn ground(&self, section: &Section<'_>) -> Result<Ground, Diagnostic> {
        let low = TileFlags::SOLID | TileFlags::BACKDROP;
        let barriers =
            [("nothing", TileFlags::empty()), ("feet", low), ("sight", TileFlags::SOLID)];
        section.only(&["number", "sheet", "edges", "like", "blocks", "pace"])?;
        let blocks: Option<Vec<TileFlags>> =
            section.read("blocks", |list| list.each().map(|it| it.choice(&barriers)).collect())?;
        // What blocks sight blocks feet too.
        let flags =
            blocks.into_iter().flatten().filter(|it| !it.is_empty()).reduce(|all, it| all & it);
        Ok(Ground {
            name: section.name.clone(),
            number: number(
                section,
                0..=LAST_GROUND,
                self.grounds.iter().map(|it| (&it.name, it.number)),
            )?,
            sheet: sheet(&section.need("sheet", "art/grass")?)?,
            edges: section.read("edges", sheet)?,
            like: section
                .read("like", |list| list.each().map(|it| it.whole(0..=LAST_GROUND)).collect())?
                .unwrap_or_default(),
            flags: flags.unwrap_or_default(),
            pace: section.read("pace", |it| it.number(fx!(0.1)..=Fx::ONE))?.unwrap_or(Fx::ONE),
        })
    }

    pub(super) fn actors_in(&self, text: &str) -> Result<Vec<Actor>, Diagnostic> {
        let (mut actors, cell) = (Vec::<Actor>::new(), self.tile.pixels() as u16);
        for section in sections(text, &["version"], &["actor"])?.1 {
            if actors.len() == MOST_ACTORS {
                return Err(section
                    .refuse("the package has too many actors", format!("keep to {MOST_ACTORS}")));
            }
            section
                .only(&["number", "role", "parts", "size", "hearts", "speed", "sight", "paint"])?;
            let role = section.need("role", "chaser")?.choice(&PARTS)?;
            let mut idle = OWN_KEYS.iter().filter(|(_, roles)| !roles.contains(&role));
            if let Some((key, entry)) = idle.find_map(|&(key, _)| Some((key, section.get(key)?))) {
                return Err(entry.refuse(
                    format!("`{key}` does nothing in this role"),
                    "remove it, or change `role`",
                ));
            }
            actors.push(Actor {
                name: section.name.clone(),
                number: number(
                    &section,
                    1..=i32::MAX,
                    actors.iter().map(|it| (&it.name, it.number)),
                )?,
                role,
                parts: section
                    .need("parts", "art/legs, art/body")?
                    .each()
                    .map(|it| sheet(&it))
                    .collect::<Result<_, _>>()?,
                size: section.read("size", |it| it.size(Size::new(cell, cell)))?,
                hearts: section.read("hearts", |it| it.whole(1..=20))?,
                speed: section.read("speed", |it| it.number(Fx::ZERO..=tuning::MOST_SPEED))?,
                sight: section.read("sight", |it| it.number(Fx::ZERO..=tuning::MOST_SIGHT))?,
                paint: section.read("paint", Entry::colors)?.unwrap_or_default(),
            });
        }
        Ok(actors)
    }
}
