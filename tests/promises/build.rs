//! Takes the frozen examples through the changelog's upgrade steps, as their users would.

#[path = "src/changelog.rs"]
#[allow(dead_code, unreachable_pub, reason = "the library has the other users")]
mod changelog;

use std::{env, fs, io, path::Path};

const EXAMPLES: &str = "../compat/docs-1/examples.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={EXAMPLES}\ncargo::rerun-if-changed=../../CHANGELOG.md");
    let upgraded = changelog::Changelog::read().upgrade(&fs::read_to_string(EXAMPLES)?);
    let out =
        Path::new(&env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?).join("examples.md");
    fs::write(out, upgraded)
}
