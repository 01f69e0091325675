//! `trace`, `diff` and `synctest`.

use ressort_core::replay::{self, Driver, Parting, Trace};
use ressort_core::sim::Tick;
use ressort_core::view::Playable;
use ressort_formats::files::{Content, Source};
use ressort_formats::report::DiffReport;
use ressort_formats::{Failure, Status, trace};

use super::Context;
use super::headless::{DEFAULT_LENGTH, hands};
use crate::args::lab::{Diff, Part, Synctest};

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn trace(&mut self, args: &Part) -> Result<Status, Failure> {
        let (replay, start) = self.read_replay(&args.file)?;
        let (from, to) = args.frames(replay.frames());
        Self::check_part(args, from <= to, "nothing", replay.frames())?;
        let frames = Trace::frames(start, replay.tape(), from..=to);
        let text = trace::write(frames.inspect(|(frame, _)| {
            if frame.0.is_multiple_of(Tick::RATE) {
                self.console.progress(format_args!("frame {frame} of {to}"));
            }
        }));
        self.write_part(args, Content::Trace, text?.into(), None).map(|()| Status::Done)
    }

    pub(crate) fn diff(&mut self, args: &Diff) -> Result<Status, Failure> {
        let sources = [Source::read_unfinished(&args.a)?, Source::read_unfinished(&args.b)?];
        let (parting, frames) = if sources.iter().any(|it| trace::is_one(it.text())) {
            let [a, b] = [sources[0].parse(trace::parse)?, sources[1].parse(trace::parse)?];
            let shared = a
                .span()
                .zip(b.span())
                .map(|(a, b)| *a.start().max(b.start())..=*a.end().min(b.end()));
            let shared = shared.filter(|it| !it.is_empty()).ok_or_else(|| {
                Failure::new(
                    "the traces have no frame in common",
                    "trace both with the same --from and --to",
                )
            })?;
            (Parting::of_traces([&a, &b]), *shared.end() - *shared.start() + Tick(1))
        } else {
            let [(a, first), (b, second)] =
                [self.replay_in(&sources[0])?, self.replay_in(&sources[1])?];
            (Parting::of_runs([(first, a.tape()), (second, b.tape())]), a.frames())
        };
        self.report_parting(parting.as_ref(), frames)
    }

    pub(crate) fn synctest(&mut self, args: &Synctest) -> Result<Status, Failure> {
        let (mut sim, mut driver, end): (_, Box<dyn Driver<G>>, _) = if let Some(path) = &args.file
        {
            let (replay, start) = self.read_replay(path)?;
            (start, Box::new(replay.tape().clone()), replay.frames())
        } else {
            let start = self.start(&args.setting)?;
            let driver = hands(&start, args.input);
            (start, driver, DEFAULT_LENGTH)
        };
        let parting = replay::synctest(
            &mut sim,
            &mut *driver,
            args.frames.map_or(end, Tick),
            args.depth.into(),
        );
        self.report_parting(parting.as_ref(), sim.frame())
    }

    fn report_parting(
        &mut self,
        parting: Option<&Parting>,
        frames: Tick,
    ) -> Result<Status, Failure> {
        self.console
            .report(&DiffReport::new(parting, frames))
            .map(|()| Status::of_check(parting.is_none()))
    }
}
