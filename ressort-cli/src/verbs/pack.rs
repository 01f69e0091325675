//! `pack` and `unpack`.

use ressort_core::view::Playable;
use ressort_formats::files::{Existing, RecordingFile, Source, read_bytes, write_whole};
use ressort_formats::frontend::{has_extension, holds_exactly};
use ressort_formats::report::Wrote;
use ressort_formats::rrz::{self, Packed};
use ressort_formats::{Failure, Status};

use super::Context;
use super::stored::{Stored, conclude};
use crate::args::lab::Repack;
use crate::threads::catch;

impl<G: Playable> Context<'_, '_, G> {
    /// A replay that does not reproduce is packed too, since it may be a bug report.
    pub(crate) fn pack(&mut self, args: &Repack) -> Result<Status, Failure> {
        let (bytes, stored) = read::<G>(args, false)?;
        let (sim, mut playback) = stored.start::<G>(&self.shipped)?;
        let verdict = conclude(sim, &mut playback);
        let good = verdict.divergence.map_or(verdict.frames, |it| it.last_good_frame);
        let packed = rrz::pack(&bytes, &G::CONTROLS, good).map_err(|it| stored.source.blame(it))?;
        let wrote = write(args, &packed)?;
        let status = stored.report_if_broken(&verdict, self.console)?;
        self.console.report(&wrote).map(|()| status)
    }

    pub(crate) fn unpack(&mut self, args: &Repack) -> Result<Status, Failure> {
        let (bytes, stored) = read::<G>(args, true)?;
        let packed = Packed::decode(&bytes).map_err(|it| stored.source.blame(it))?;
        let (mut sim, mut playback) = stored.start::<G>(&self.shipped)?;
        let unpacked = catch(|| {
            packed.unpack(&mut |frame| {
                playback.play_to(&mut sim, frame);
                sim.checksum().short()
            })
        });
        let verdict =
            if unpacked.is_ok() { conclude(sim, &mut playback) } else { playback.verdict() };
        let status = stored.report_if_broken(&verdict, self.console)?;
        match unpacked {
            Ok(Ok(text)) => self.console.report(&write(args, &text)?).map(|()| status),
            Ok(Err(error)) if verdict.divergence.is_none() => Err(stored.source.blame(error)),
            _ => Ok(status),
        }
    }
}

/// The bytes of the file, which must be packed or not as `is_packed` says, and the replay in them.
fn read<G: Playable>(args: &Repack, is_packed: bool) -> Result<(Vec<u8>, Stored), Failure> {
    let [own, other] = if is_packed { ["rr", "rrz"] } else { ["rrz", "rr"] };
    if has_extension(&args.out, other) {
        let problem = format!("this output is a .{own} file, not a .{other} file");
        return Err(Failure::new(problem, format!("end its name in .{own}"))
            .in_file(args.out.display())
            .usage());
    }
    let bytes = read_bytes(&args.file)?;
    let stored = Stored::parse::<G>(&args.file, Source::of_recording(&args.file, &bytes)?)?;
    if rrz::is_packed(&bytes) != is_packed {
        let problem =
            if is_packed { "this replay is not packed" } else { "this replay is packed already" };
        return Err(Failure::new(problem, "use it as it is").in_file(args.file.display()));
    }
    Ok((bytes, stored))
}

fn write(args: &Repack, bytes: &[u8]) -> Result<Wrote, Failure> {
    if !holds_exactly(&args.out, bytes) {
        RecordingFile::check(&args.out, Existing::forced(args.force))?;
        write_whole(&args.out, bytes)?;
    }
    Ok(Wrote::new(args.out.display(), bytes.len(), None))
}
