//! What a program says when its command line asks for help, or is wrong.

use alloc::{format, vec::Vec};

use crate::{Console, Failure, Status};

/// Ends a command whose argument parser had `words` to say: help, or a mistake in usage.
pub fn explain(console: &mut Console<'_>, program: &str, words: &str, is_mistake: bool) -> Status {
    if is_mistake {
        return console.fail_saying(&misuse(program, words), words.trim_end());
    }
    let said = console.text(words.trim_end());
    console.finish(said.map(|()| Status::Done))
}

/// An argument parser's `message` as a failure of one line.
pub fn misuse(program: &str, message: &str) -> Failure {
    let problem = match message.strip_prefix("error:") {
        Some(message) => message.split("\n\n").next().unwrap_or_default(),
        None => "a command is missing",
    };
    let problem = problem.split_whitespace().collect::<Vec<_>>().join(" ");
    Failure::new(problem, format!("see `{program} --help`")).usage()
}
