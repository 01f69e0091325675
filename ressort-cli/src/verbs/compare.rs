//! `trace`, `diff` and `synctest`.

use ressort_core::replay::{self, RunDiff, Trace};
use ressort_core::sim::{Sim, Tick};
use ressort_core::view::Playable;
use ressort_formats::files::Source;
use ressort_formats::frontend::{Content, is_trace};
use ressort_formats::{Failure, Status, trace};

use super::Context;
use super::headless::{DEFAULT_LENGTH, hands};
use super::stored::{Stored, conclude};
use crate::args::lab::{Diff, Part, Synctest};
use crate::report::DiffReport;

/// What the snapshots of `synctest` may take.
const MOST_BYTES: usize = 256 << 20;
/// A snapshot of this size has half a million fields.
const MOST_TRACED: usize = 8 << 20;

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn trace(&mut self, args: &Part) -> Result<Status, Failure> {
        let stored = Stored::read::<G>(&args.file)?;
        let (mut sim, mut playback) = stored.start::<G>(&self.shipped)?;
        let (from, to) = args.frames(stored.replay.frames());
        args.require(from <= to, "nothing", stored.replay.frames())?;
        if sim.snapshot_bytes() > MOST_TRACED {
            let fix = "trace a scene with fewer than about 15,000 entities, or use `diff`";
            let failure = Failure::new("this run has too many fields to trace", fix);
            return Err(failure.in_file(args.file.display()));
        }
        let outputs = args.outputs(Content::TRACE)?;
        let frames = Trace::frames(&mut sim, &mut playback, from..=to);
        let text = trace::write(frames.inspect(|(frame, _)| {
            if frame.0.is_multiple_of(Tick::RATE) {
                self.console.progress(format_args!("frame {frame} of {to}"));
            }
        }))?;
        let wrote = outputs
            .stream(&args.out, Content::TRACE, None, |out| out.write_all(text.as_bytes()))?;
        let status = stored.report_if_broken(&conclude(sim, &mut playback), self.console)?;
        self.console.report(&wrote).map(|()| status)
    }

    pub(crate) fn diff(&mut self, args: &Diff) -> Result<Status, Failure> {
        let [a, b] = [Source::read_unfinished(&args.a)?, Source::read_unfinished(&args.b)?];
        if is_trace(a.text()) || is_trace(b.text()) {
            return self.diff_traces([&a.parse(trace::parse)?, &b.parse(trace::parse)?]);
        }
        let [a, b] = [Stored::parse::<G>(&args.a, a)?, Stored::parse::<G>(&args.b, b)?];
        let mut runs = [a.start::<G>(&self.shipped)?, b.start::<G>(&self.shipped)?];
        let diff = RunDiff::of_runs(runs.each_mut().map(|(sim, playback)| (sim, playback)));
        let mut status = Status::Done;
        for (stored, (sim, mut playback)) in [&a, &b].into_iter().zip(runs) {
            let verdict = conclude(sim, &mut playback);
            status = status.and(stored.report_if_broken(&verdict, self.console)?);
        }
        Ok(status.and(self.report_diff(diff.as_ref(), a.replay.frames())?))
    }

    fn diff_traces(&mut self, [a, b]: [&Trace; 2]) -> Result<Status, Failure> {
        let shared =
            a.span().zip(b.span()).map(|(a, b)| *a.start().max(b.start())..=*a.end().min(b.end()));
        let shared = shared.filter(|it| !it.is_empty()).ok_or_else(|| {
            let fix = "trace both with the same --from and --to";
            Failure::new("the traces have no frame in common", fix)
        })?;
        let frames = *shared.end() - *shared.start() + Tick(1);
        self.report_diff(RunDiff::of_traces([a, b]).as_ref(), frames)
    }

    pub(crate) fn synctest(&mut self, args: &Synctest) -> Result<Status, Failure> {
        let until = |end| args.frames.map_or(end, Tick);
        let Some(path) = &args.file else {
            let mut sim = self.start(&args.setting)?;
            let (mut driver, depth) = (hands(&sim, args.input), depth_for(&sim, args.depth)?);
            let diff = replay::synctest(&mut sim, &mut *driver, until(DEFAULT_LENGTH), depth);
            return self.report_diff(diff.as_ref(), sim.played());
        };
        let stored = Stored::read::<G>(path)?;
        let (mut sim, mut playback) = stored.start::<G>(&self.shipped)?;
        let (end, depth) = (until(stored.replay.frames()), depth_for(&sim, args.depth)?);
        let diff = replay::synctest(&mut sim, &mut playback, end, depth);
        let frames = sim.played();
        let status = stored.report_if_broken(&conclude(sim, &mut playback), self.console)?;
        Ok(status.and(self.report_diff(diff.as_ref(), frames)?))
    }

    fn report_diff(&mut self, diff: Option<&RunDiff>, frames: Tick) -> Result<Status, Failure> {
        self.console.report(&DiffReport::new(diff, frames))?;
        Ok(Status::of_check(diff.is_none()))
    }
}

/// `depth`, unless so many snapshots of `sim` would not fit in memory.
fn depth_for<G: Playable>(sim: &Sim<G>, depth: u16) -> Result<usize, Failure> {
    let most = (MOST_BYTES / sim.snapshot_bytes()).max(1);
    if usize::from(depth) > most {
        let problem = format!("{depth} snapshots of this scene take over 256 MB of memory");
        return Err(Failure::new(problem, format!("give --depth {most} or less")).usage());
    }
    Ok(depth.into())
}
