//! `audio` and `film`: a part of a recording, to hear or to see.

use ressort_core::audio::{Mixer, SampleRate};
use ressort_core::sim::Tick;
use ressort_core::view::{Playable, Soundtrack};
use ressort_formats::frontend::Content;
use ressort_formats::{Failure, Status, gif, wav};

use super::Context;
use super::headless::Steps;
use super::stored::{Stored, conclude};
use crate::args::lab::{Film, Part};
use crate::report::HearingReport;

/// That is a file of 318 MB, and about as much of pictures.
const LONGEST_SOUND: Tick = Tick::seconds(30 * 60);
const MOST_PICTURES: u32 = 3000;

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn audio(&mut self, args: &Part) -> Result<Status, Failure> {
        let stored = Stored::read::<G>(&args.file)?;
        let (mut sim, mut playback) = stored.start::<G>(&self.shipped)?;
        let (from, to) = args.frames(stored.replay.frames());
        let fits = from < to && to - from <= LONGEST_SOUND;
        args.require(fits, "nothing, or over 30 minutes", stored.replay.frames())?;
        let outputs = args.outputs(Content::WAV)?;

        let track = Soundtrack::new(&mut sim, &mut playback, from..to)?;
        let header = wav::header(SampleRate::ENGINE, 2, track.frame_count())?;
        let wrote = outputs.stream(&args.out, Content::WAV, None, |out| {
            let mut written = out.write_all(&header);
            track.play(&mut |frames| {
                let samples = frames.as_flattened().iter();
                let bytes: Vec<u8> = samples.flat_map(|sample| sample.to_le_bytes()).collect();
                if written.is_ok() {
                    written = out.write_all(&bytes);
                }
            });
            written
        })?;
        let status = stored.report(&conclude(sim, &mut playback), self.console)?;
        let heard = HearingReport::new(args.out.display(), SampleRate::ENGINE, 2, &track.hearing());
        self.console.report(&heard)?;
        self.console.report(&wrote).map(|()| status)
    }

    pub(crate) fn film(&mut self, Film { part: args, every }: &Film) -> Result<Status, Failure> {
        let stored = self.read_to_show(&args.file)?;
        let (sim, mut playback) = stored.start::<G>(&self.shipped)?;
        let (from, to) = args.frames(stored.replay.frames());
        let fits = from <= to && (to - from).0 / every < MOST_PICTURES;
        let fault = format!("nothing, or over {MOST_PICTURES} pictures");
        args.require(fits, &fault, stored.replay.frames())?;
        let outputs = args.outputs(Content::GIF)?;

        let mut run = (self.stage(sim)?, Mixer::default());
        let pictures = (from.0..=to.0).step_by(*every as usize).map(|frame| {
            while run.sim().played() < Tick(frame)
                && let Some(inputs) = playback.next_inputs(run.sim())
            {
                run.play(inputs);
            }
            self.console.progress(format_args!("frame {frame} of {to}"));
            run.0.screenshot()
        });
        let wrote = outputs.stream(&args.out, Content::GIF, Some(G::CANVAS), |out| {
            gif::write_film(out, G::CANVAS, pictures, Tick(*every))
        })?;
        let status = stored.report(&conclude(run.sim().clone(), &mut playback), self.console)?;
        self.console.report(&wrote).map(|()| status)
    }
}
