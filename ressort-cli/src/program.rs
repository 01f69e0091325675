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
    let program = OsString::from(command.get_name());
    let arguments =
        Vec::from_iter([program].into_iter().chain(arguments.into_iter().map(Into::into)));
    let name = name_with_verbs(&command, &arguments[1..]);
    match command.try_get_matches_from(arguments) {
        Ok(matches) => {
            let result = dispatch(&matches, console);
            console.finish(result)
        }
        Err(words) => frontend::explain(console, &name, &words.to_string(), words.use_stderr()),
    }
}

/// Such as `ressort sprite import`, whose help is the one to read.
fn name_with_verbs(command: &Command, arguments: &[OsString]) -> String {
    match arguments.first().and_then(|it| command.find_subcommand(it)) {
        Some(verb) => format!("{} {}", command.get_name(), name_with_verbs(verb, &arguments[1..])),
        None => command.get_name().into(),
    }
}

pub(crate) fn misuse(program: &str, mistake: &clap::Error) -> Failure {
    frontend::misuse(program, &mistake.to_string())
}
