//! `.rrz`: a replay, packed small enough for a link.
//!
//! It leaves out most checkpoints, since playing the run gives them back. What it keeps is a replay too.
//!
//! ```
//! use ressort_core::sim::{Button, Buttons, Controls, Tick};
//! use ressort_formats::rrz::{Packed, pack};
//!
//! const CONTROLS: Controls = Controls::new(&[Button::new(Buttons::letter('R'), "right")]);
//! let head = "replay version=1 game=dash rules=1 seed=0 scene=track digest=0000000000000000\n";
//! let file = format!("{head}60 0000aaaa 60:R\n90 0000bbbb 20:R 10:-\n");
//!
//! let packed = Packed::decode(&pack(file.as_bytes(), &CONTROLS, Tick(90))?)?;
//! assert_eq!(packed.abridged()?, format!("{head}90 0000bbbb 80:R 10:-\n").as_bytes());
//! assert_eq!(packed.unpack(&mut |_frame| 0xaaaa)?, file.as_bytes());
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

mod input;
mod streams;

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::fmt::Write;
use core::ops::Range;

use ressort_core::Diagnostic;
use ressort_core::replay::{Checkpoint, Tape};
use ressort_core::sim::{Buttons, Controls, Tick};

use self::streams::{Stream, damaged, push_number};
use crate::text::check_length;
use crate::{decode_unfinished, rr};

/// The first byte is no text in any encoding that a replay can have.
const MAGIC: &[u8] = b"\x89RZ";
const VERSION: u8 = 1;
/// One checkpoint is kept in each such stretch, so that a run that no longer reproduces still says about where.
const KEPT_EVERY: Tick = Tick::seconds(15);

/// One line of the file.
#[derive(Clone, Copy, Debug)]
enum Line {
    /// The next of [`Packed::text`].
    Text,
    /// A checkpoint, so many steps after the one before.
    Steps { count: Tick, is_kept: bool, has_return: bool },
}

/// What is in an `.rrz`.
#[derive(Clone, Debug, Default)]
pub struct Packed {
    /// The CRC-32 of the file that it was made from.
    original: u32,
    lines: Vec<Line>,
    /// All that is not a checkpoint.
    text: Vec<u8>,
    /// Those of the checkpoints that are kept.
    checks: Vec<u32>,
    /// The buttons that are pressed, in the order in which their letters are written.
    buttons: Vec<Buttons>,
    tape: Tape,
}

/// Whether `bytes` begin as a packed replay does.
pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The text of a replay's file, whether it is packed or not. That of a packed one is [abridged](Packed::abridged).
///
/// # Errors
/// As for [`Packed::decode`] and [`decode_unfinished`].
pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    if !is_packed(bytes) {
        return decode_unfinished(bytes);
    }
    Ok(decode_unfinished(&Packed::decode(bytes)?.abridged()?)?.into_owned().into())
}

/// Packs the bytes of an `.rr` `file`, of a game with these `controls`. The run is known to reproduce as far as the frame `good`,
/// and every checkpoint from there on is kept.
///
/// # Errors
/// If it is no replay.
pub fn pack(file: &[u8], controls: &Controls, good: Tick) -> Result<Vec<u8>, Diagnostic> {
    let replay = rr::parse(&decode_unfinished(file)?)?;
    let inputs = replay.tape().runs().flat_map(|it| it.1);
    let pressed = inputs.fold(Buttons::NONE, |all, it| all | it.buttons);
    let mut packed = Packed {
        original: crc32fast::hash(file),
        buttons: controls.spell(pressed).filter_map(Buttons::from_letter).collect(),
        tape: replay.tape().clone(),
        ..Packed::default()
    };
    if !packed.take_apart(file, replay.checkpoints(), good.min(replay.frames())) {
        packed = Packed { original: packed.original, text: file.into(), ..Packed::default() };
    }
    Ok(packed.encode())
}

impl Packed {
    /// Sorts the lines of `file`. It fails if a checkpoint is not spelled as we would, as after an edit by hand.
    fn take_apart(&mut self, file: &[u8], checkpoints: &[Checkpoint], good: Tick) -> bool {
        let (mut checkpoints, mut from) = (checkpoints.iter().peekable(), Tick::ZERO);
        for line in lines_of(file) {
            let Some(&Checkpoint { frame, check, .. }) =
                checkpoints.next_if(|_| line[0].is_ascii_digit())
            else {
                self.lines.push(Line::Text);
                self.text.extend(line);
                continue;
            };
            let has_return = line.ends_with(b"\r\n");
            if line != self.checkpoint(from..frame, check, has_return).as_bytes() {
                return false;
            }
            let is_kept = frame >= good || frame.0 / KEPT_EVERY.0 > from.0 / KEPT_EVERY.0;
            self.lines.push(Line::Steps { count: frame - from, is_kept, has_return });
            self.checks.extend(is_kept.then_some(check));
            from = frame;
        }
        checkpoints.next().is_none()
    }

    fn checkpoint(&self, frames: Range<Tick>, check: u32, has_return: bool) -> String {
        let letters = |held: Buttons| {
            self.buttons.iter().filter(move |it| held.has(**it)).flat_map(|it| it.letters())
        };
        let mut line = format!("{} {check:08x}", frames.end);
        for run in self.tape.runs_in(frames) {
            let _ = write!(line, " {}", rr::spell(run, letters));
        }
        line + if has_return { "\r\n" } else { "\n" }
    }

    fn encode(&self) -> Vec<u8> {
        let mut lines = Vec::new();
        for &line in &self.lines {
            let number = match line {
                Line::Text => 0,
                Line::Steps { count, is_kept, has_return } => {
                    count.0 << 2 | u32::from(is_kept) << 1 | u32::from(has_return)
                }
            };
            push_number(&mut lines, number);
        }
        let checks = Vec::from_iter(self.checks.iter().flat_map(|it| it.to_le_bytes()));
        let mut out = [MAGIC, &[VERSION], &self.original.to_le_bytes()].concat();
        for stream in [&lines, &self.text, &checks] {
            streams::push(&mut out, stream);
        }
        out.extend(input::encode(&self.tape, &self.buttons));
        out.extend(crc32fast::hash(&out).to_le_bytes());
        out
    }

    /// Reads a packed replay. It plays nothing.
    ///
    /// # Errors
    /// If any bit has changed, if it is cut off or of a newer version, or if it claims more than a replay can hold.
    pub fn decode(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (body, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        if !is_packed(body) || crc32fast::hash(body) != u32::from_le_bytes(*sum) {
            return Err(damaged());
        }
        let mut file = Stream(&body[MAGIC.len()..]);
        let [version] = file.array()?;
        if version != VERSION {
            let problem = format!(
                "this replay is packed in version {version}, and this build reads {VERSION}"
            );
            return Err(Diagnostic::new(problem, "open it with a newer build of the game"));
        }
        let original = u32::from_le_bytes(file.array()?);
        let (numbers, text, checks) = (file.inflate()?, file.inflate()?, file.inflate()?);
        let (mut numbers, mut lines) = (Stream(&numbers), Vec::new());
        let mut steps = Tick::ZERO;
        // Each line stands for a step, or for a byte of the text.
        while !numbers.0.is_empty() && lines.len() <= steps.0 as usize + text.len() {
            let number = numbers.number()?;
            let (count, is_kept, has_return) =
                (Tick(number >> 2), number & 2 != 0, number & 1 != 0);
            steps = steps + count;
            if steps > Tick::LONGEST_RUN {
                return Err(rr::too_long());
            }
            lines.push(if count == Tick::ZERO {
                Line::Text
            } else {
                Line::Steps { count, is_kept, has_return }
            });
        }
        let (tape, buttons) = input::decode(&mut file)?;
        if tape.len() != steps || !numbers.0.is_empty() || !file.0.is_empty() {
            return Err(damaged());
        }
        let checks = checks.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        Ok(Self { original, lines, text, checks, buttons, tape })
    }

    /// The `.rr` with only the checkpoints that are kept. It plays and verifies as the whole one does.
    ///
    /// # Errors
    /// If it would be larger than a file can be.
    pub fn abridged(&self) -> Result<Vec<u8>, Diagnostic> {
        self.write(&mut |_| None)
    }

    /// The file that it was made from. `check_at` plays the [abridged](Self::abridged) run on to a frame, and gives the
    /// short checksum there.
    ///
    /// # Errors
    /// If that does not give the same bytes.
    pub fn unpack(&self, check_at: &mut dyn FnMut(Tick) -> u32) -> Result<Vec<u8>, Diagnostic> {
        let file = self.write(&mut |frame| Some(check_at(frame)))?;
        if crc32fast::hash(&file) != self.original {
            let problem = "this build does not play the run as the one that packed it did";
            return Err(Diagnostic::new(
                problem,
                "unpack it with that build; every other verb takes it as it is",
            ));
        }
        Ok(file)
    }

    /// A checkpoint that has no check is joined to the next.
    fn write(&self, missing: &mut dyn FnMut(Tick) -> Option<u32>) -> Result<Vec<u8>, Diagnostic> {
        let (mut text, mut kept) = (lines_of(&self.text), self.checks.iter().copied());
        let (mut out, mut frames) = (Vec::new(), Tick::ZERO..Tick::ZERO);
        for &line in &self.lines {
            let Line::Steps { count, is_kept, has_return } = line else {
                out.extend(text.next().ok_or_else(damaged)?);
                continue;
            };
            frames.end = frames.end + count;
            let check =
                if is_kept { Some(kept.next().ok_or_else(damaged)?) } else { missing(frames.end) };
            if let Some(check) = check {
                out.extend(self.checkpoint(frames.clone(), check, has_return).bytes());
                check_length(out.len() as u64)?;
                frames.start = frames.end;
            }
        }
        out.extend(text.flatten());
        Ok(out)
    }
}

/// Each with its line ending.
fn lines_of(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&it| it == b'\n')
}
