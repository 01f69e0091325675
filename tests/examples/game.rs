//! The verbs of a game that only the tests have: `cargo run --example game -- keep audit --scene pit.rml`.

use std::io::{Write, stderr, stdout};
use std::process::ExitCode;

fn main() -> std::io::Result<ExitCode> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
    let ran = arguments
        .split_first()
        .and_then(|(game, rest)| ressort_tests::program::run_named(game, rest));
    let ran = ran.ok_or_else(|| {
        std::io::Error::other("name a game first: keep, vault, halls, shaky or toy")
    })?;
    stderr().write_all(ran.err.as_bytes())?;
    stdout().write_all(ran.out.as_bytes())?;
    Ok((ran.code as u8).into())
}
