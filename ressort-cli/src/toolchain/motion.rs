//! `motion show`, `split`, `retime` and `mirror`.

use super::report::MotionReport;
use ressort_core::Diagnostic;
use ressort_core::art::Motion;
use ressort_core::math::Fx;
use ressort_core::studio::motion_in_words;
use ressort_formats::files::Source;
use ressort_formats::frontend::Content;
use ressort_formats::{Failure, Status, mot};

use super::Bench;
use super::args::{Edit, MotionVerb};

impl Bench<'_, '_> {
    pub(super) fn motion(&mut self, verb: &MotionVerb) -> Result<Status, Failure> {
        match verb {
            MotionVerb::Show { table } => {
                let motion = Source::read(table)?.parse(mot::parse)?;
                self.console.text(motion_in_words(&motion).trim_end())?;
                self.finish(&MotionReport::new(&motion))
            }
            MotionVerb::Split { edit, at } => self.edit(edit, |motion| motion.split(*at)),
            MotionVerb::Retime { edit, ms: Some(ms), .. } => {
                self.edit(edit, |motion| motion.lasting(*ms))
            }
            MotionVerb::Retime { edit, by, .. } => {
                self.edit(edit, |motion| motion.retimed(by.unwrap_or(Fx::ONE)))
            }
            MotionVerb::Mirror(edit) => self.edit(edit, |motion| Ok(motion.flipped())),
        }
    }

    fn edit(
        &mut self,
        edit: &Edit,
        change: impl FnOnce(&Motion) -> Result<Motion, Diagnostic>,
    ) -> Result<Status, Failure> {
        let motion = Source::read(&edit.table)?.parse(|text| change(&mot::parse(text)?))?;
        let Some(path) = &edit.out else {
            return self.console.text(mot::write(&motion).trim_end()).map(|()| Status::Done);
        };
        self.outputs.add(path, Content::MOTION, mot::write(&motion));
        self.finish(&MotionReport::new(&motion))
    }
}
