//! What every program does around its verbs: help, and mistakes in usage.

use std::ffi::OsString;

use clap::{ArgMatches, Command};
use ressort_formats::{Console, Failure, Status, frontend};

/// Parses `arguments`, which lack the program's name, and has `dispatch` do what they ask.
pub(crate) fn run(
    command: Command,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    console: &mut Console<'_>,
    dispatch: impl FnOnce(&ArgMatches, &mut Console<'_>) -> Result<Status, Failure>,
) -> Status {
    let name = command.get_name().to_owned();
    let arguments =
        std::iter::once(OsString::from(&name)).chain(arguments.into_iter().map(Into::into));
    match command.try_get_matches_from(arguments) {
        Ok(matches) => {
            let result = dispatch(&matches, console);
            console.finish(result)
        }
        Err(words) => frontend::explain(console, &name, &words.to_string(), words.use_stderr()),
    }
}

pub(crate) fn misuse(program: &str, mistake: &clap::Error) -> Failure {
    frontend::misuse(program, &mistake.to_string())
}
