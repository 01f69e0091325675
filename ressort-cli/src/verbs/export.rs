//! `audio` and `film`: a part of a recording, to hear or to see.

use ressort_core::audio::{Hearing, Mixer};
use ressort_core::math::Size;
use ressort_core::sim::Tick;
use ressort_core::view::{Playable, soundtrack};
use ressort_formats::files::{Content, Existing, Outputs};
use ressort_formats::report::{HearingReport, Verification, Wrote};
use ressort_formats::{Failure, Status, gif, wav};

use super::Context;
use super::headless::Steps;
use crate::args::lab::{Film, Part};

/// That is 318 MB of samples, and about as much of pictures.
const LONGEST_SOUND: Tick = Tick::seconds(30 * 60);
const MOST_PICTURES: u32 = 3000;

impl<G: Playable> Context<'_, '_, G> {
    pub(super) fn check_part(
        args: &Part,
        is_fine: bool,
        fault: &str,
        length: Tick,
    ) -> Result<(), Failure> {
        let (from, to) = args.frames(length);
        let fix = format!("choose a part of its {length} frames with --from and --to");
        let refusal = Failure::new(format!("frames {from} to {to} are {fault}"), fix);
        is_fine.then_some(()).ok_or_else(|| refusal.in_file(args.file.display()))
    }

    pub(super) fn write_part(
        &mut self,
        args: &Part,
        content: Content,
        bytes: Vec<u8>,
        size: Option<Size>,
    ) -> Result<(), Failure> {
        let wrote = Wrote::new(args.out.display(), bytes.len(), size);
        let mut outputs = Outputs::new(Existing::forced(args.force));
        outputs.spare(Some(&args.file));
        outputs.add(&args.out, content, bytes).write()?;
        self.console.report(&wrote)
    }

    pub(crate) fn audio(&mut self, args: &Part) -> Result<Status, Failure> {
        let (replay, verdict, mut stage) = self.open_replay(&args.file)?;
        let (from, to) = args.frames(replay.frames());
        Self::check_part(
            args,
            from < to && to - from <= LONGEST_SOUND,
            "nothing, or over 30 minutes",
            replay.frames(),
        )?;
        let clip = soundtrack(&mut stage, replay.tape(), from..to);
        self.console.report(&Verification::new(args.file.display(), &verdict))?;
        self.console.report(&HearingReport::new(
            args.out.display(),
            &clip,
            &Hearing::of(&clip, false),
        ))?;
        self.write_part(args, Content::Wav, wav::encode(&clip)?, None)?;
        Ok(Status::of_check(verdict.verified()))
    }

    pub(crate) fn film(&mut self, Film { part: args, every }: &Film) -> Result<Status, Failure> {
        let (replay, verdict, stage) = self.open_replay(&args.file)?;
        let (from, to) = args.frames(replay.frames());
        let fault = format!("nothing, or over {MOST_PICTURES} pictures");
        Self::check_part(
            args,
            from <= to && (to - from).0 / every < MOST_PICTURES,
            &fault,
            replay.frames(),
        )?;
        let (mut run, mut steps) = ((stage, Mixer::default()), replay.tape().steps());
        let pictures = (from.0..=to.0).step_by(*every as usize).map(|frame| {
            let due = frame - run.sim().frame().0;
            steps.by_ref().take(due as usize).for_each(|inputs| run.play(inputs));
            self.console.progress(format_args!("frame {frame} of {to}"));
            run.0.screenshot()
        });
        let bytes = gif::film(G::CANVAS, pictures, Tick(*every))?;
        self.console.report(&Verification::new(args.file.display(), &verdict))?;
        self.write_part(args, Content::Gif, bytes, Some(G::CANVAS))?;
        Ok(Status::of_check(verdict.verified()))
    }
}
