//! What the two programs do around their verbs: help, the guide, and a window.

use std::ffi::OsString;
use std::fmt::Display;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use ressort_core::view::{Platform, WindowSpec};
use ressort_formats::frontend::{Guide, explain};
use ressort_formats::{Console, Failure, Status};

ressort_formats::guide_from_clap!(fn guide_of);

/// A whole `main`, for a program whose command line is a `Line`.
pub(crate) fn main<Line: Parser>(
    run: fn(&Line, &mut Console<'_>) -> Result<(), Failure>,
) -> ExitCode {
    let name = Line::command().get_name().to_owned();
    Console::main(|arguments, console| {
        match Line::try_parse_from([OsString::from(&name)].into_iter().chain(arguments)) {
            Ok(line) => {
                let done = run(&line, console);
                console.finish(done.map(|()| Status::Done))
            }
            Err(words) => explain(console, &name, &words.to_string(), words.use_stderr()),
        }
    })
}

/// What `guide` prints.
pub(crate) fn guide<Line: CommandFactory>() -> Guide {
    Guide::new(guide_of(Line::command()))
}

/// Runs `show` in a window. `instead` is what to do where there can be none, and `show` is given the
/// failure that says so.
pub(crate) fn in_window(
    spec: &WindowSpec<'_>,
    instead: &str,
    mut show: impl FnMut(&mut dyn Platform, &dyn Fn(&dyn Display) -> Failure) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let failed = |error: &dyn Display| Failure::new(error.to_string(), instead);
    let mut shown = Ok(());
    ressort_sdl::with_window(spec, &mut |window| shown = show(window, &failed))
        .map_err(|error| failed(&error))?;
    shown
}
