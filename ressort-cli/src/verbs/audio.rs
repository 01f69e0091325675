//! `audio`.

use ressort_core::audio::Hearing;
use ressort_core::sim::Tick;
use ressort_core::view::{Playable, soundtrack};
use ressort_formats::files::{Content, Existing, Outputs};
use ressort_formats::report::{HearingReport, Verification, Wrote};
use ressort_formats::{Failure, Status, wav};

use super::Context;
use crate::args::Audio;

/// That is 318 MB of samples.
const LONGEST: Tick = Tick::seconds(30 * 60);

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn audio(&mut self, args: &Audio) -> Result<Status, Failure> {
        let (replay, verdict, mut stage) = self.open_replay(&args.file)?;
        let (from, to) =
            (Tick(args.from), args.to.map_or(replay.frames(), Tick).min(replay.frames()));
        if from >= to || to - from > LONGEST {
            let problem = format!("frames {from} to {to} are nothing, or over 30 minutes");
            let fix =
                format!("choose a part of its {} frames with --from and --to", replay.frames());
            return Err(Failure::new(problem, fix).in_file(args.file.display()));
        }
        let clip = soundtrack(&mut stage, replay.tape(), from..to);
        let bytes = wav::encode(&clip)?;
        let wrote = Wrote::new(args.out.display(), bytes.len(), None);
        Outputs::new(Existing::forced(args.force)).add(&args.out, Content::Wav, bytes).write()?;
        self.console.report(&Verification::new(args.file.display(), &verdict))?;
        self.console.report(&HearingReport::new(
            args.out.display(),
            &clip,
            &Hearing::of(&clip, false),
        ))?;
        self.console.report(&wrote).map(|()| Status::of_check(verdict.verified()))
    }
}
