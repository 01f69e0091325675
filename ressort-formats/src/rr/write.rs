//! Writing a replay, whole or as it grows.

use alloc::string::String;

use ressort_core::replay::{Header, Replay};
use ressort_core::sim::{Controls, Tick};

use super::keys::spell;
use super::{ATTACHED, FIRST_ENGINE};
use crate::rml;
use crate::text::{Format, Quoted, Writer};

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
    closed: bool,
}

impl Scribe {
    /// A scribe that has written nothing yet.
    pub fn new(controls: Controls) -> Self {
        Self { controls, opened: false, checkpoints: 0, closed: false }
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
            out.line(checkpoint.frame).word(format_args!("{:08x}", checkpoint.check));
            for run in replay.tape().runs_in(from..checkpoint.frame) {
                out.word(spell(run, &self.controls));
            }
            from = checkpoint.frame;
        }
        self.checkpoints += new.len();
        if !self.closed
            && let Some(checksum) = replay.end
        {
            out.line("end").pair("frames", replay.frames()).pair("checksum", checksum);
            self.closed = true;
        }
        out.finish()
    }
}

fn header(out: &mut Writer, header: &Header) {
    out.line(Format::REPLAY.keyword).version(Format::REPLAY).pair("game", Quoted(&header.game));
    out.pair("rules", header.rules.game).unless("engine", header.rules.engine, FIRST_ENGINE);
    out.pair("seed", header.seed)
        .pair("scene", Quoted(&header.scene_name))
        .pair("digest", header.scene_digest);
    out.maybe("live", header.live.then_some("yes"));
    if let Some(scene) = &header.scene {
        out.line("attach scene");
        for line in rml::write(scene).lines() {
            out.line(ATTACHED).word(line);
        }
    }
}
