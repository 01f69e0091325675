//! Writing a replay, whole or as it grows.

use alloc::string::String;

use ressort_core::replay::{Ending, Header, Replay};
use ressort_core::sim::{Controls, Tick};

use super::keys::spell;
use super::{MARK_DIGITS, OUTCOMES};
use crate::text::{Format, Quoted, Writer, name_of};
use crate::{attached, rml, save};

/// The canonical text of a replay, with letters in the order of `controls`.
pub fn write(replay: &Replay, controls: &Controls) -> String {
    Scribe::new(*controls).catch_up(replay)
}

/// Writes a replay in pieces while it is being recorded. Each piece is whole lines, and together
/// they are what [`write()`] gives.
#[derive(Clone, Debug)]
pub struct Scribe {
    controls: Controls,
    opened: bool,
    checkpoints: usize,
    rooms: usize,
    closed: bool,
}

impl Scribe {
    /// A scribe that has written nothing yet.
    pub fn new(controls: Controls) -> Self {
        Self { controls, opened: false, checkpoints: 0, rooms: 0, closed: false }
    }

    /// The lines that `replay` has gained since the last call. Usually there are none.
    pub fn catch_up(&mut self, replay: &Replay) -> String {
        let mut out = Writer::default();
        if !core::mem::replace(&mut self.opened, true) {
            header(&mut out, &replay.header);
        }
        let (written, new) =
            replay.checkpoints().split_at(self.checkpoints.min(replay.checkpoints().len()));
        let mut from = written.last().map_or(Tick::ZERO, |checkpoint| checkpoint.frame);
        for checkpoint in new {
            self.add_rooms(&mut out, replay, from);
            out.line(checkpoint.frame).word(format_args!("{:08x}", checkpoint.check));
            for run in replay.tape().runs_in(from..checkpoint.frame) {
                out.word(spell(run, |it| self.controls.spell(it)));
            }
            from = checkpoint.frame;
        }
        self.checkpoints += new.len();
        if !self.closed
            && let Some(checksum) = replay.end
        {
            self.add_rooms(&mut out, replay, from);
            if let Some(Ending { outcome, room, square, progress }) = &replay.ending {
                out.line("outcome").word(name_of(&OUTCOMES, *outcome)).pair("room", Quoted(room));
                out.pair("square", square).pair("progress", progress);
            }
            out.line("end").pair("frames", replay.frames()).pair("checksum", checksum);
            self.closed = true;
        }
        out.finish()
    }

    /// Writes the rooms that are first needed after the checkpoint at `frame`.
    fn add_rooms(&mut self, out: &mut Writer, replay: &Replay, frame: Tick) {
        for room in replay.header.rooms.iter().skip(self.rooms).take_while(|it| it.after <= frame) {
            attached::write_room(out, room);
            self.rooms += 1;
        }
    }
}

fn header(out: &mut Writer, header: &Header) {
    const TYPES_IN_A_LINE: usize = 32;
    // Every run that is recorded now has types, and none of version 1 has.
    let format = if header.types.is_empty() { Format::REPLAY.up_to(1) } else { Format::REPLAY };
    attached::write_rules(
        out.line(format.keyword).version(format).pair("game", Quoted(&header.game)),
        header.rules,
    );
    out.pair("seed", header.seed)
        .pair("scene", Quoted(&header.scene_name))
        .pair("digest", header.scene_digest);
    out.maybe("live", header.live.then_some("yes"));
    for types in header.types.chunks(TYPES_IN_A_LINE) {
        out.line("types");
        for fingerprint in types {
            out.word(&fingerprint.name).put(':');
            fingerprint
                .members
                .iter()
                .for_each(|it| _ = out.put(format_args!("{:0MARK_DIGITS$x}", it.0)));
        }
    }
    if let Some(scene) = &header.scene {
        attached::write_file(out, "scene", &rml::write_bare(scene));
    }
    if let Some(save) = &header.save {
        attached::write_file(out, "save", &save::write(save));
    }
}
