//! `.save`: the whole state of a run at one frame.
//!
//! `Dash` is a game whose `x` grows while `RIGHT` is down.
//!
//! ```
//! # use ressort_core::prelude::*;
//! # const RIGHT: Buttons = Buttons::letter('R');
//! # state! { #[derive(Clone)] struct Dash { x: i32 } }
//! # impl Game for Dash {
//! #     const ID: &str = "dash";
//! #     const CONTROLS: Controls = Controls::new(&[Button::new(RIGHT, "right")]);
//! #     type Role = ();
//! #     type Event = ();
//! #     fn start(_: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> { Ok(Self { x: 0 }) }
//! #     fn step(&mut self, _: &mut World<()>, inputs: &[Input], _: &mut Events<()>) { self.x += i32::from(inputs[0].buttons.has(RIGHT)); }
//! #     fn outcome(&self, _: &World<()>) -> Outcome { if self.x < 20 { Outcome::Running } else { Outcome::Won } }
//! # }
//! use ressort_core::replay::Save;
//! use ressort_formats::save;
//!
//! let mut sim = Sim::<Dash>::new(&Scene::new("track"), Seed(0))?;
//! sim.step(&[RIGHT.into()]);
//! let text = save::write(&Save::of(&sim, &[])?);
//! assert!(text.contains("\ngame.x = 1\n"));
//! assert_eq!(save::parse(&text)?.load::<Dash>(&[])?.checksum(), sim.checksum());
//! # Ok::<(), Diagnostic>(())
//! ```

use alloc::{format, string::String};

use ressort_core::Diagnostic;
use ressort_core::math::{Digest, Values, digest};
use ressort_core::replay::Save;
use ressort_core::sim::{Game, Scene, Sim};

use crate::attached;
use crate::text::{Directive, Format, Line, Quoted, Writer, check_length, is_blank, lines};

/// The most plain items of a list that share a line.
const ITEMS_IN_A_LINE: usize = 32;
const RESTORE: &str = "use the save as it was written";

/// The canonical text of a save.
pub fn write(save: &Save) -> String {
    let text = content(save);
    format!("{text}end checksum={}\n", digest(&text))
}

/// All that the checksum covers.
fn content(save: &Save) -> String {
    let mut out = Writer::default();
    out.line(Format::SAVE.keyword).version(Format::SAVE).pair("game", Quoted(&save.game));
    attached::write_rules(&mut out, save.rules);
    out.pair("start", Quoted(&save.first_room));
    save.rooms.iter().for_each(|room| attached::write_room(&mut out, room));
    out.line("state");

    // The item whose fields are being written, the path that can join the last line, and how many have.
    let (mut heading, mut next, mut joined) = (String::new(), String::new(), 0);
    save.values.each(|path, value| {
        let is_plain = !value.contains([',', '"']);
        if is_plain && path == next && joined < ITEMS_IN_A_LINE {
            out.put(", ").put(value);
        } else {
            let (item, rest) = path.rfind("].").map_or(("", path), |end| path.split_at(end + 1));
            if item != heading && !item.is_empty() {
                out.line(item);
            }
            out.line(if item.is_empty() { "" } else { "  " }).put(rest).put(" = ").put(value);
            (heading, joined) = (item.into(), 0);
        }
        (next, joined) = (next_item(path).filter(|_| is_plain).unwrap_or_default(), joined + 1);
    });
    out.finish()
}

/// The path after that of an item of a list.
fn next_item(path: &str) -> Option<String> {
    let (list, index) = path.strip_suffix(']')?.rsplit_once('[')?;
    Some(format!("{list}[{}]", index.parse::<u32>().ok()?.checked_add(1)?))
}

/// Reads a save of any game.
///
/// # Errors
/// If it is cut off, has been edited, or is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Save, Diagnostic> {
    check_length(text.len() as u64)?;
    parse_lines(&mut lines(text))
}

pub(crate) fn parse_lines<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<Save, Diagnostic> {
    let mut lines =
        lines.filter(|line| !line.is_silent(Directive::COMMENTS)).map(Line::trimmed).peekable();
    let is_a_save = lines.peek().is_some_and(|&first| Format::of(first) == Some(Format::SAVE));
    let mut end = None;
    let read = {
        let mut before_the_end = lines.by_ref().take_while(|&line| {
            end = checksum_on(line).map(|checksum| (checksum, line.place));
            end.is_none()
        });
        let read = read(&mut before_the_end);
        before_the_end.for_each(drop);
        read
    };
    let Some((checksum, place)) = end else {
        let cut = Diagnostic::new(
            "the save is cut off: it has no whole `end` line",
            "copy the whole file again",
        );
        return Err(read.err().filter(|_| !is_a_save).unwrap_or(cut));
    };
    let save = read?;
    if let Some(more) = lines.next() {
        Err(Diagnostic::new("the save goes on after its `end`", "remove the rest").at(more.place))
    } else if digest(&content(&save)) != checksum {
        Err(Diagnostic::new(
            "the save has been edited or damaged: its checksum does not match",
            RESTORE,
        )
        .at(place))
    } else {
        Ok(save)
    }
}

fn checksum_on(line: Line<'_>) -> Option<Digest> {
    let is_end = line.text.get(.."end".len()).is_some_and(|it| it.eq_ignore_ascii_case("end"));
    let mut end = is_end.then(|| Directive::parse(line))?.ok().filter(|it| it.keyword == "end")?;
    end.only(&["checksum"]).ok().and(end.take("checksum")?.digest().ok())
}

fn read<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Save, Diagnostic> {
    let mut header = Format::SAVE.open(lines)?;
    header.only(&["game", "rules", "engine", "start"])?;
    let (game, rules) = (header.need("game", "NAME")?.text()?, attached::read_rules(&mut header)?);
    let mut save = Save::empty(&game, rules, &header.need("start", "ROOM")?.text()?);
    let mut lines = lines.peekable();
    let edited = |mut error: Diagnostic| {
        (error.problem, error.fix) =
            (format!("the save has been edited or damaged: {}", error.problem), RESTORE.into());
        error
    };
    while let Some(directive) = Directive::next(&mut lines).map_err(edited)? {
        match (directive.keyword.as_str(), save.rooms.last_mut()) {
            ("state", _) => break,
            ("attach", Some(room)) => {
                room.scene = Some(attached::read_scene(&mut lines).map_err(edited)?)
            }
            ("room", _) => drop(attached::read_room(directive, &mut save.rooms).map_err(edited)?),
            _ => return Err(edited(directive.unknown(&["room", "state"]))),
        }
    }
    let mut heading = "";
    lines.try_for_each(|line| add_values(line, &mut heading, &mut save.values))?;
    Ok(save)
}

/// Reads a line of the state, which is a `heading` or has values.
fn add_values<'a>(
    line: Line<'a>,
    heading: &mut &'a str,
    values: &mut Values,
) -> Result<(), Diagnostic> {
    let spoken = without_comment(line.text);
    line.check_decoded(spoken.len())?;
    let Some((path, value)) = spoken.split_once('=') else {
        *heading = spoken;
        return Ok(());
    };
    let (path, value) = (path.trim_matches(is_blank), value.trim_matches(is_blank));
    let mut path = format!("{}{path}", if path.starts_with('.') { heading } else { "" });
    if value.starts_with('"') || !path.ends_with(']') {
        return values.push(&path, value, line.place.into());
    }
    for item in value.split(", ") {
        values.push(&path, item.trim_matches(is_blank), line.place.into())?;
        path = next_item(&path).unwrap_or_default();
    }
    Ok(())
}

/// A line up to any `;` that is not in quotes.
fn without_comment(text: &str) -> &str {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let comment = text.find(|character| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        character == ';' && !is_quoted
    });
    text[..comment.unwrap_or(text.len())].trim_end_matches(is_blank)
}

/// The text of a save of `sim`, once it has been seen to load. A player's own has every room in it, to outlast an update of the game.
///
/// # Errors
/// If it would not load.
#[doc(hidden)]
pub fn write_checked<G: Game>(
    sim: &Sim<G>,
    shipped: &[Scene],
    is_a_players: bool,
) -> Result<String, Diagnostic> {
    let made = if is_a_players { Save::with_rooms(sim) } else { Save::of(sim, shipped) };
    let text = made.and_then(|made| {
        let text = write(&made);
        parse(&text)?.load_under::<G>(shipped, made.rules).map(|_| text)
    });
    text.map_err(|error| {
        Diagnostic::new(format!("this run cannot be saved: {}", error.problem), error.fix)
    })
}
