//! Reading a replay, which may have been cut off anywhere.

use alloc::format;
use core::iter::Peekable;

use nom::Parser;
use nom::character::complete::{alphanumeric1, digit1};
use ressort_core::Diagnostic;
use ressort_core::math::Seed;
use ressort_core::math::schema::{Fingerprint, Mark};
use ressort_core::replay::{Ending, Header, Replay, ReplayError, Tape};
use ressort_core::sim::{Cell, Controls, Game, Tick};

use super::keys::{read_runs, too_long};
use super::{MARK_DIGITS, OUTCOMES};
use crate::text::{Directive, Format, Line, Value, blanks, check_length, hex, is_blank, lines};
use crate::{attached, save};

/// Why there is no replay to play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file stops before its header and scene are whole. A file that is cut later is no error:
    /// it reads as a replay with no [`end`](Replay::end).
    #[error("the recording was cut off before its first checkpoint")]
    Cut,
    /// Something in it is wrong.
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
}

impl From<ReadError> for Diagnostic {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Cut => {
                Self::new(format!("{error}"), "copy the whole file again, or record a new one")
            }
            ReadError::Invalid(diagnostic) => diagnostic,
        }
    }
}

/// Reads a replay of any game.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Replay, ReadError> {
    read(text, |_| Ok(None))
}

/// Reads a replay of `G`.
///
/// # Errors
/// As for [`parse`], and at the place where it names another game, newer rules, or input that `G`
/// does not have.
pub fn parse_for<G: Game>(text: &str) -> Result<Replay, ReadError> {
    read(text, |header| header.check::<G>().map(|()| Some(G::CONTROLS)))
}

fn read(
    text: &str,
    controls_for: impl FnOnce(&Header) -> Result<Option<Controls>, ReplayError>,
) -> Result<Replay, ReadError> {
    check_length(text.len() as u64)?;
    let spoken = lines(text).filter(|line| !line.is_silent(Directive::COMMENTS)).map(Line::trimmed);
    if spoken.clone().next().is_none_or(|first| !first.finished && could_open(first)) {
        return Err(ReadError::Cut);
    }
    let mut lines = spoken.peekable();
    let opening = Format::REPLAY.open(&mut lines)?;
    let place = opening.place;
    let mut replay = Replay::new(header(opening)?);
    let controls =
        controls_for(&replay.header).map_err(|error| Diagnostic::from(error).at(place))?;

    let mut steps = Tape::default();
    while let Some(line) = lines.next() {
        let numbered = line.text.starts_with(|c: char| c.is_ascii_digit());
        if replay.end.is_some() {
            return Err(Diagnostic::new("the replay goes on after its `end`", "remove the rest")
                .at(line.place)
                .into());
        } else if !line.finished && !is_whole_end(line) {
            break;
        } else if numbered {
            checkpoint(line, controls.as_ref(), &mut steps, &mut replay)?;
            continue;
        }
        // It can be longer than a directive, and has nothing in quotes.
        let mut words = line.text.split(is_blank).filter(|it| !it.is_empty());
        if words.next().is_some_and(|it| it.eq_ignore_ascii_case("types")) {
            let types = words.take_while(|it| !it.starts_with(Directive::COMMENTS));
            add_types(types, &mut replay.header).map_err(|error| error.at(line.place))?;
            continue;
        }
        let directive = Directive::parse(line)?;
        match directive.keyword.as_str() {
            "attach" => attach(directive, &mut lines, &mut replay)?,
            "end" => end(directive, &mut replay)?,
            "outcome" => replay.ending = Some(ending(directive)?),
            "room" => {
                let after = replay.frames();
                attached::read_room(directive, &mut replay.header.rooms)?.after = after;
            }
            _ => {
                return Err(directive
                    .unknown(&["attach", "end", "outcome", "room", "types"])
                    .into());
            }
        }
    }
    if replay.end.is_none() {
        // What follows the last checkpoint may have been cut short, and no step needs it.
        let last = replay.frames();
        replay.header.rooms.retain(|room| room.after < last);
        replay.ending = None;
    }
    Ok(replay)
}

/// Whether `line` is a header, or what a cut has left of one.
fn could_open(line: Line<'_>) -> bool {
    let word = line.text.split(is_blank).next().unwrap_or_default();
    Format::REPLAY.keyword.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

fn is_whole_end(line: Line<'_>) -> bool {
    Directive::parse(line).is_ok_and(|mut end| {
        end.keyword == "end"
            && end.take("frames").is_some()
            && end.take("checksum").is_some_and(|sum| sum.digest().is_ok())
    })
}

fn header(mut directive: Directive<'_>) -> Result<Header, Diagnostic> {
    directive.only(&["version", "game", "rules", "engine", "seed", "scene", "digest", "live"])?;
    let game = directive.need("game", "NAME")?.text()?;
    let rules = attached::read_rules(&mut directive)?;
    let seed = Seed(directive.need("seed", "NUMBER")?.whole(0..=u64::MAX)?);
    let scene = directive.need("scene", "NAME")?.text()?;
    let digest = directive.need("digest", "DIGEST, which the `scene` command prints")?.digest()?;
    let mut header = Header::new(&game, rules, seed, &scene, digest);
    directive.set("live", &mut header.live, Value::flag)?;
    Ok(header)
}

fn attach<'a>(
    mut directive: Directive<'a>,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    replay: &mut Replay,
) -> Result<(), ReadError> {
    let is_save =
        directive.word("kind", "attach scene")?.choice(&[("scene", false), ("save", true)])?;
    directive.only(&[])?;
    let (frames, header) = (replay.frames(), &mut replay.header);
    let is_cut = |lines: &mut Peekable<_>| {
        lines.peek().is_none_or(|&next: &Line<'_>| !next.finished && !is_whole_end(next))
    };
    if let Some(room) =
        header.rooms.last_mut().filter(|it| !is_save && it.after == frames && it.scene.is_none())
    {
        let scene = attached::read_scene(lines);
        room.scene = if is_cut(lines) { None } else { Some(scene?) };
    } else if header.scene.is_some() || header.save.is_some() || frames > Tick::ZERO {
        let problem = "a replay starts from one scene or one save, before its checkpoints";
        return Err(directive.refuse(problem, "remove this one").into());
    } else if is_save {
        let save = attached::read_file(lines, |lines| save::parse_lines(lines));
        header.save =
            Some(save.map_err(|error| if is_cut(lines) { ReadError::Cut } else { error.into() })?);
    } else {
        let scene = attached::read_scene(lines);
        if is_cut(lines) && !scene.as_ref().is_ok_and(|scene| scene.digest() == header.scene_digest)
        {
            return Err(ReadError::Cut);
        }
        header.scene = Some(scene?);
    }
    Ok(())
}

fn add_types<'a>(
    words: impl Iterator<Item = &'a str>,
    header: &mut Header,
) -> Result<(), Diagnostic> {
    const MOST_TYPES: usize = 4096;
    const MOST_MEMBERS: usize = 65_536;
    for word in words {
        let read = word.rsplit_once(':').and_then(|(name, digits)| {
            let mark = |it: &[u8]| Some(Mark(hex(str::from_utf8(it).ok()?, MARK_DIGITS)? as u32));
            let members = digits.as_bytes().chunks(MARK_DIGITS).take(MOST_MEMBERS).map(mark);
            Some(Fingerprint { name: name.into(), members: members.collect::<Option<_>>()? })
        });
        let read = read.filter(|_| header.types.len() < MOST_TYPES);
        let wrong = || {
            Diagnostic::new(
                "this is not a list of types",
                "restore it as it was written, or remove it",
            )
        };
        header.types.push(read.ok_or_else(wrong)?);
    }
    Ok(())
}

fn ending(mut directive: Directive<'_>) -> Result<Ending, Diagnostic> {
    let outcome = directive.word("result", "outcome won")?.choice(&OUTCOMES)?;
    directive.only(&["room", "square", "progress"])?;
    let room = directive.need("room", "NAME")?.text()?;
    let [column, row] = directive.need("square", "COLUMN,ROW")?.whole_pair(i32::MIN..=i32::MAX)?;
    let progress = directive.need("progress", "0")?.whole(0..=u32::MAX)?;
    Ok(Ending { outcome, room, square: Cell::new(column, row), progress })
}

fn checkpoint(
    line: Line<'_>,
    controls: Option<&Controls>,
    steps: &mut Tape,
    replay: &mut Replay,
) -> Result<(), Diagnostic> {
    let start = (digit1, blanks, alphanumeric1).parse(line.text).ok();
    let start =
        start.and_then(|(rest, (frame, _, check))| Some((rest, frame, hex(check, 8)? as u32)));
    let Some((runs, frame, check)) = start else {
        let fix = "write the frame, 8 hex digits and the input, as in `60 8c1f02aa 20:- 40:R`";
        return Err(Diagnostic::new("this is not a checkpoint", fix).at(line.place));
    };
    let frame = frame.parse().ok().map(Tick).filter(|&frame| frame <= Tick::LONGEST_RUN);
    let frame = frame.ok_or_else(|| too_long().at(line.place))?;
    steps.clear();
    read_runs(line.skip_to(runs), controls, steps)?;
    let (before, count) = (replay.frames(), steps.len());
    if steps.is_empty() || before + count != frame {
        let problem = format!(
            "this checkpoint is at frame {frame}, but its runs add {count} steps to frame {before}"
        );
        return Err(Diagnostic::new(problem, "make the counts add up, or restore a missing line")
            .at(line.place));
    }
    replay.append(steps, check);
    Ok(())
}

fn end(mut directive: Directive<'_>, replay: &mut Replay) -> Result<(), Diagnostic> {
    directive.only(&["frames", "checksum"])?;
    let last = replay.frames();
    let frames = directive.need("frames", &format!("{last}"))?;
    if frames.whole(0..=Tick::LONGEST_RUN.0)? != last.0 {
        let problem = format!("the checkpoints end at frame {last}, and `end` says otherwise");
        return Err(frames
            .refuse(problem, "restore the missing lines, or remove `end` to play what is here"));
    }
    replay.end = Some(directive.need("checksum", "CHECKSUM")?.digest()?);
    Ok(())
}
