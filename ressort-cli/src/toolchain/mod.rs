//! `ressort`, the toolchain for sprites, sounds and maps. It measures, states a task, and grades the answer.

mod args;
pub mod evolve;
mod ingredients;
mod judge;
mod layers;
mod motion;
mod new;
mod package;
mod paint;
mod pictures;
mod pose;
mod project;
mod report;
mod scene;
mod ship;
mod sound;
mod sound_file;
mod standing;
mod web;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use ressort_core::Diagnostic;
use ressort_core::art::Sprite;
use ressort_formats::files::Existing;
use ressort_formats::frontend::Guide;
use ressort_formats::frontend::{Asset, Content, Outputs, Workshop};
use ressort_formats::report::{Report, Wrote};
use ressort_formats::{Failure, Status, spr};

use self::args::{Line, ProjectVerb, SceneVerb, SpriteVerb, Verb};
use crate::{Console, guide, program};

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    Console::main(run_with)
}

/// Does what `arguments` ask, without the program's name. A test can call this directly.
pub fn run_with(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    console: &mut Console<'_>,
) -> Status {
    program::run(Line::command(), arguments, console, dispatch)
}

fn dispatch(matches: &ArgMatches, console: &mut Console<'_>) -> Result<Status, Failure> {
    let line =
        Line::from_arg_matches(matches).map_err(|mistake| program::misuse("ressort", &mistake))?;
    let outputs = Outputs::new(Existing::forced(line.force));
    let mut bench = Bench { console, project: line.project.as_deref(), outputs, wrote: Vec::new() };
    match &line.verb {
        Verb::New(args) => bench.start_game(args),
        Verb::Web(args) => bench.make_page(args),
        Verb::Ship(args) => bench.ship(args),
        Verb::Proj(ProjectVerb::Init(args)) => bench.init(args),
        Verb::Motion(verb) => bench.motion(verb),
        Verb::Scene(SceneVerb::Import(args)) => bench.import_map(args),
        Verb::Scene(SceneVerb::Draw(args)) => bench.draw_scene(args),
        Verb::Sound(verb) => bench.sound(verb),
        Verb::Status => bench.status(),
        Verb::Guide => bench.finish(&Guide::new(guide::of(Line::command()))),
        Verb::Sprite(verb) => match &**verb {
            SpriteVerb::Ask(args) => bench.ask(args),
            SpriteVerb::Check(args) => bench.check(args),
            SpriteVerb::Compare(args) => bench.compare(args),
            SpriteVerb::Critique(args) => bench.critique(args),
            SpriteVerb::Shade(args) => bench.shade(args),
            SpriteVerb::Variant(args) => bench.variant(args),
            SpriteVerb::Reshade(args) => bench.reshade(args),
            SpriteVerb::Show(args) => bench.show(args),
            SpriteVerb::Sheet(args) => bench.sheet(args),
            SpriteVerb::Import(args) => bench.import(args),
            SpriteVerb::Palette(args) => bench.palette(args),
            SpriteVerb::Export(args) => bench.export(args),
            SpriteVerb::Brief(args) => bench.brief(args),
            SpriteVerb::Rig(args) => bench.grade(args),
            SpriteVerb::Anim(args) => bench.animate(args),
            SpriteVerb::Verify(args) => bench.verify(args),
            SpriteVerb::Tilt(args) => bench.tilt(args),
        },
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// What a verb works with.
struct Bench<'a, 'console> {
    console: &'a mut Console<'console>,
    project: Option<&'a Path>,
    outputs: Outputs,
    /// The outputs that are written, and not yet listed.
    wrote: Vec<Wrote>,
}

impl Bench<'_, '_> {
    fn workshop(&self) -> Result<Workshop, Failure> {
        Workshop::open(self.project)
    }

    fn asset(&self, name: &Path) -> Result<Asset, Failure> {
        self.workshop()?.asset(name, None)
    }

    fn write(&mut self) -> Result<(), Failure> {
        self.wrote.extend(self.outputs.write()?);
        Ok(())
    }

    /// A name or a size that no file can hold is refused now, not when the file is next read.
    fn add_text<T>(
        &mut self,
        path: &Path,
        content: Content,
        text: String,
        parse: fn(&str) -> Result<T, Diagnostic>,
    ) -> Result<(), Failure> {
        parse(&text)
            .map_err(|error| Failure::new(error.problem, error.fix).in_file(path.display()))?;
        self.outputs.add(path, content, text);
        Ok(())
    }

    fn add_sprite(&mut self, path: Option<&Path>, sprite: &Sprite) -> Result<(), Failure> {
        path.map_or(Ok(()), |path| {
            self.add_text(path, Content::SPRITE, spr::write(sprite), spr::parse)
        })
    }

    /// Writes the outputs, and only then prints `report` and a line for each of them.
    fn finish(&mut self, report: &impl Report) -> Result<Status, Failure> {
        self.write()?;
        self.console.report(report)?;
        self.list_outputs()
    }

    fn list_outputs(&mut self) -> Result<Status, Failure> {
        self.console.reports(&std::mem::take(&mut self.wrote)).map(|()| Status::Done)
    }
}
