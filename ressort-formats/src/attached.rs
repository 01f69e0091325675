//! What replays and saves share: their rules, their rooms, and files inside them.

use alloc::vec::Vec;
use core::iter::Peekable;

use ressort_core::Diagnostic;
use ressort_core::replay::RoomRecord;
use ressort_core::sim::{Rules, Scene};

use crate::rml;
use crate::text::{Directive, Line, Quoted, Value, Writer};

/// What stands before each line of an attached file.
const MARK: char = '|';
/// The version of the engine's rules that a header with no `engine` means.
const FIRST_ENGINE: u16 = 1;

pub(crate) fn write_rules(out: &mut Writer, rules: Rules) {
    out.pair("rules", rules.game).unless("engine", rules.engine, FIRST_ENGINE);
}

pub(crate) fn read_rules(header: &mut Directive<'_>) -> Result<Rules, Diagnostic> {
    let version = |value: &Value<'_>| value.whole(1..=u16::MAX);
    let game = version(&header.need("rules", "1")?)?;
    Ok(Rules { game, engine: header.read("engine", version)?.unwrap_or(FIRST_ENGINE) })
}

pub(crate) fn write_file(out: &mut Writer, kind: &str, text: &str) {
    out.line("attach").word(kind);
    for line in text.lines() {
        out.line(MARK).word(line);
    }
}

/// Has `read` take the lines of the attached file that comes next, and passes over what it leaves.
pub(crate) fn read_file<'a, T>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    read: impl FnOnce(&mut &mut dyn Iterator<Item = Line<'a>>) -> T,
) -> T {
    let mut attached = core::iter::from_fn(|| {
        let line = lines.next_if(|line| line.finished && line.text.starts_with(MARK))?;
        Some(line.skip_to(&line.text[MARK.len_utf8()..]))
    });
    let file = read(&mut (&mut attached as &mut dyn Iterator<Item = Line<'a>>));
    attached.for_each(drop);
    file
}

pub(crate) fn read_scene<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<Scene, Diagnostic> {
    read_file(lines, |lines| rml::parse_lines(lines))
}

pub(crate) fn write_room(out: &mut Writer, room: &RoomRecord) {
    out.line("room")
        .pair("name", Quoted(&room.name))
        .maybe("digest", (!room.is_missing).then_some(room.digest));
    out.maybe("missing", room.is_missing.then_some("yes"));
    if let Some(scene) = &room.scene {
        write_file(out, "scene", &rml::write_bare(scene));
    }
}

/// Adds the room that `directive` names to `rooms`.
pub(crate) fn read_room<'r>(
    mut directive: Directive<'_>,
    rooms: &'r mut Vec<RoomRecord>,
) -> Result<&'r mut RoomRecord, Diagnostic> {
    const MOST_ROOMS: usize = 4096;
    let count = rooms.len();
    if count == MOST_ROOMS {
        return Err(
            directive.refuse("a run has at most 4,096 rooms", "use the file as it was written")
        );
    }
    directive.only(&["name", "digest", "missing"])?;
    let name = directive.need("name", "NAME")?.text()?;
    rooms.push(match directive.read("missing", Value::flag)? {
        Some(true) => RoomRecord::missing(name),
        _ => RoomRecord::new(name, directive.need("digest", "DIGEST")?.digest()?),
    });
    Ok(&mut rooms[count])
}
