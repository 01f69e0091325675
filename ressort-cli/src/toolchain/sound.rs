//! `sound new`, `render`, `ear` and `compare`.

use std::path::Path;

use super::report::DistanceReport;
use crate::report::HearingReport;
use ressort_core::audio::{Clip, Hearing};
use ressort_core::math::Seed;
use ressort_core::view::plot_sound;
use ressort_formats::frontend::Content;
use ressort_formats::{Failure, Status, sfx, wav};

use super::args::SoundVerb;
use super::sound_file::SoundFile;
use super::{Bench, stem};

fn report(file: &Path, clip: &Clip, hearing: &Hearing) -> HearingReport {
    HearingReport::new(file.display(), clip.rate(), clip.channels(), hearing)
}

impl Bench<'_, '_> {
    pub(super) fn sound(&mut self, verb: &SoundVerb) -> Result<Status, Failure> {
        match verb {
            SoundVerb::New { preset, seed, out } => {
                let text = sfx::write(&preset.sound(Seed(*seed)));
                let Some(path) = out else {
                    return self.console.text(text.trim_end()).map(|()| Status::Done);
                };
                self.outputs.add(path, Content::SOUND, text);
                self.write()?;
                self.list_outputs()
            }
            SoundVerb::Render { file, out } => {
                let SoundFile { clip, looped } = SoundFile::read(file)?;
                let clip = clip.levelled();
                self.outputs.spare(Some(file));
                self.outputs.add(out, Content::WAV, wav::encode(&clip)?);
                self.finish(&report(file, &clip, &Hearing::of(&clip, looped)))
            }
            SoundVerb::Ear { files, plot: Some(_), .. } if files.len() > 1 => {
                Err(Failure::new("--plot draws one sound", "give one file at a time").usage())
            }
            SoundVerb::Ear { files, plot, looped } => {
                let mut status = Status::Done;
                for file in files {
                    let heard = self.hear(file, *looped, plot.as_deref()).map(|(_, status)| status);
                    status =
                        status.and(heard.unwrap_or_else(|failure| self.console.fail(&failure)));
                }
                Ok(status)
            }
            SoundVerb::Compare { first, second } => {
                let clips = [self.hear(first, false, None)?.0, self.hear(second, false, None)?.0];
                self.finish(&DistanceReport::new(&clips[0], &clips[1]))
            }
        }
    }

    fn hear(
        &mut self,
        file: &Path,
        looped: bool,
        picture: Option<&Path>,
    ) -> Result<(Clip, Status), Failure> {
        let sound = SoundFile::read(file)?;
        let hearing = Hearing::of(&sound.clip, looped || sound.looped);
        if let Some(path) = picture {
            self.outputs.add_picture(path, &plot_sound(&stem(file), &sound.clip, &hearing))?;
        }
        self.finish(&report(file, &sound.clip, &hearing))?;
        Ok((sound.clip, Status::of_check(hearing.problems.is_empty())))
    }
}
