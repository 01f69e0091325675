//! `proj init`, `status` and `sprite ask`.

use std::path::{Path, PathBuf};

use super::report::{DrawingTask, ProjectReport, StandingReport};
use ressort_core::sim::Word;
use ressort_core::studio::{Project, Request, drawing_brief};
use ressort_formats::frontend::{Content, Workshop};
use ressort_formats::{Failure, Status, ask, proj};

use super::Bench;
use super::args::{Ask, Init};
use super::standing::{reference, standing};

fn report_of(workshop: &Workshop, count: usize) -> ProjectReport {
    let start = workshop.command("sprite ask {} --name hero", &["a hero, side view"]);
    ProjectReport::new(workshop.project(), count, start)
}

/// Refuses text from the command line that would not read back from its file.
fn fitting<T>(
    text: String,
    parse: fn(&str) -> Result<T, ressort_core::Diagnostic>,
) -> Result<String, Failure> {
    parse(&text).map_err(|error| Failure::new(error.problem, error.fix).usage())?;
    Ok(text)
}

impl Bench<'_, '_> {
    pub(super) fn init(&mut self, args: &Init) -> Result<Status, Failure> {
        let file = match self.project {
            Some(file) if file.extension() == Some("proj".as_ref()) && !file.is_dir() => {
                file.into()
            }
            folder => folder.map(PathBuf::from).unwrap_or_default().join(proj::FILE_NAME),
        };
        let folder = std::path::absolute(&file)
            .ok()
            .and_then(|file| Some(file.parent()?.file_name()?.to_str()?.to_owned()));
        let project = Project::new(args.name.clone().or(folder).unwrap_or_default(), args.canvas);
        self.outputs.add(&file, Content::PROJECT, fitting(proj::write(&project), proj::parse)?);
        self.write()?;

        let workshop = self.workshop()?;
        workshop.create_assets()?;
        self.console.report(&report_of(&workshop, workshop.names()?.len()))?;
        self.list_outputs()
    }

    pub(super) fn status(&mut self) -> Result<Status, Failure> {
        let workshop = self.workshop()?;
        let names = workshop.names()?;
        self.console.report(&report_of(&workshop, names.len()))?;
        for name in names {
            self.console.report(&StandingReport::from(standing(&workshop, &name)))?;
        }
        Ok(Status::Done)
    }

    pub(super) fn ask(&mut self, args: &Ask) -> Result<Status, Failure> {
        let (workshop, name) = (self.workshop()?, &args.name);
        let earlier = standing(&workshop, name);
        let kept = earlier
            .asset
            .map(|asset| Word::from(&*asset.contract.name))
            .or(earlier.request.and_then(|request| request.contract));
        let request = Request::new(
            args.request.trim().into(),
            args.contract.as_deref().map(Word::from).or(kept),
        );
        if request.text.is_empty() {
            return Err(Failure::new(
                "the request is empty",
                "say what to draw, as in \"a medic, side view\"",
            )
            .usage());
        }
        let contract = workshop.project().contract(request.contract.as_ref())?;
        self.outputs.add(
            &workshop.file(name, "ask")?,
            Content::REQUEST,
            fitting(ask::write(&request), ask::parse)?,
        );
        self.write()?;

        let shown = |path: &Path| path.display().to_string();
        let write = vec![shown(&workshop.file(name, "sil")?)];
        let then = workshop.command("sprite check {}", &[&reference(&workshop, name)]);
        self.console.report(&DrawingTask::new(name, &request.text, contract, write, then))?;
        self.console.text(drawing_brief(workshop.project(), contract))?;
        self.list_outputs()
    }
}
