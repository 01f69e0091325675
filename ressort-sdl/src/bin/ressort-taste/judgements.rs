//! A file of judgements that grows by a line at a time.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use ressort_core::studio::taste::{Judgement, Judgements};
use ressort_formats::files::{Source, read_bytes, write_whole};
use ressort_formats::frontend::{check_writable, holds_work, io_failure};
use ressort_formats::{Failure, pref};

/// A `.pref` file that is being added to.
#[derive(Debug)]
pub(crate) struct JudgementFile {
    path: PathBuf,
    judgements: Judgements,
    /// What the file must be made to hold before a line can be appended, if it does not yet.
    start: Option<String>,
}

impl JudgementFile {
    /// Goes on from what `path` holds, if anything. It writes nothing yet.
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        check_writable(path)?;
        let (mut judgements, mut start) =
            (Judgements::default(), Some(pref::write(&Judgements::default())));
        if holds_work(path) {
            let source = Source::read(path)?;
            judgements = source.parse(pref::parse)?;
            // An editor may have saved it in another encoding, or with no last line ending.
            let text = String::from(source.text().trim_end()) + "\n";
            start = (read_bytes(path)? != text.as_bytes()).then_some(text);
        }
        Ok(Self { path: path.into(), judgements, start })
    }

    /// All that it holds.
    pub(crate) fn judgements(&self) -> &Judgements {
        &self.judgements
    }

    /// Appends `judgement` at once.
    pub(crate) fn add(&mut self, judgement: Judgement) -> Result<(), Failure> {
        self.start.iter().try_for_each(|text| write_whole(&self.path, text.as_bytes()))?;
        self.start = None;
        let appended = OpenOptions::new().append(true).open(&self.path).and_then(|mut file| {
            let length = file.metadata()?.len();
            file.write_all(pref::line(&judgement).as_bytes())
                .inspect_err(|_| drop(file.set_len(length)))
        });
        appended.map_err(|error| io_failure(&self.path, "write", &error))?;
        self.judgements.0.push(judgement);
        Ok(())
    }
}
