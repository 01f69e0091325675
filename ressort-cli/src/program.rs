//! What every program does around its verbs: streams, help, and mistakes in usage.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use ressort_formats::{Failure, Status};

use crate::Console;

/// Gives `run` the process's arguments and streams.
pub(crate) fn main(run: impl FnOnce(Vec<OsString>, &mut Console<'_>) -> Status) -> ExitCode {
    let (mut out, mut err) = (io::stdout().lock(), io::stderr());
    let in_color =
        out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut console =
        Console::new(&mut out, &mut err).on_terminal(io::stderr().is_terminal()).in_color(in_color);
    run(std::env::args_os().skip(1).collect(), &mut console).code().into()
}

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
    let result = match command.try_get_matches_from(arguments) {
        Ok(matches) => dispatch(&matches, console),
        Err(help) if !help.use_stderr() => {
            console.text(help.to_string().trim_end()).map(|()| Status::Done)
        }
        Err(mistake) => {
            return console.fail_saying(&misuse(&name, &mistake), mistake.to_string().trim_end());
        }
    };
    result
        .and_then(|status| console.flush().map(|()| status))
        .unwrap_or_else(|failure| console.fail(&failure))
}

pub(crate) fn misuse(program: &str, mistake: &clap::Error) -> Failure {
    let message = mistake.to_string();
    let problem = match message.strip_prefix("error:") {
        Some(message) => message.split("\n\n").next().unwrap_or_default(),
        None => "a command is missing",
    };
    let problem = problem.split_whitespace().collect::<Vec<_>>().join(" ");
    Failure::new(problem, format!("see `{program} --help`")).usage()
}
