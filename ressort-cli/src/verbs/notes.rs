//! The files that `audit` keeps its notes and its shards in. `docs/formats.md` describes them.

use std::path::Path;

use ressort_core::math::{Digest, digest};
use ressort_core::replay::lab::Notes;
use ressort_formats::Failure;
use ressort_formats::files::{Existing, read_bytes, write_whole};
use ressort_formats::frontend::{check_writable, holds_work, in_the_way};

use super::checkpoint::program_digest;

const MARK: &str = "ressort-audit ";

fn head(program: Digest) -> String {
    format!("{MARK}version=1 program={program} ")
}

/// The notes in a file, unless another version of the engine wrote them, and whether this very program did.
fn read(path: &Path) -> Result<(Option<Notes>, bool), Failure> {
    let mut bytes = read_bytes(path)?;
    if !bytes.starts_with(MARK.as_bytes()) {
        return Err(Failure::new(
            "these are no notes of an audit",
            "give a file that `audit` wrote",
        )
        .in_file(path.display()));
    }
    let body = bytes.split_off(bytes.iter().position(|&it| it == b'\n').map_or(0, |it| it + 1));
    if !bytes.ends_with(format!(" sum={}\n", digest(&body)).as_bytes()) {
        return Err(Failure::new(
            "these notes are damaged",
            "remove them, and run that audit again",
        )
        .in_file(path.display()));
    }
    Ok((Notes::read(&body), bytes.starts_with(head(program_digest()?).as_bytes())))
}

/// Refuses a `path` that notes could not be written to, or where they would replace something else.
pub(super) fn check(path: &Path, existing: Existing) -> Result<(), Failure> {
    check_writable(path)?;
    let is_ours = || read_bytes(path).is_ok_and(|it| it.starts_with(MARK.as_bytes()));
    if existing == Existing::Keep && holds_work(path) && !is_ours() {
        Err(in_the_way(path, "a file"))
    } else {
        Ok(())
    }
}

/// The notes to start from. With no file, they are empty.
pub(super) fn read_notes(path: &Path, existing: Existing) -> Result<Notes, Failure> {
    match holds_work(path).then(|| read(path)) {
        Some(Ok((Some(notes), _))) => Ok(notes),
        Some(Err(failure)) if existing == Existing::Keep => Err(failure),
        _ => Ok(Notes::default()),
    }
}

/// A shard is taken on trust, so only the program that made it can merge it.
pub(super) fn read_shard(path: &Path) -> Result<Notes, Failure> {
    match read(path)? {
        (Some(notes), true) => Ok(notes),
        _ => Err(Failure::new(
            "this shard is of another build",
            "run it again with this very program",
        )
        .in_file(path.display())),
    }
}

pub(super) fn write(path: &Path, notes: &Notes) -> Result<(), Failure> {
    let body = notes.to_bytes();
    let head = format!("{}sum={}\n", head(program_digest()?), digest(&body));
    write_whole(path, &[head.as_bytes(), &body].concat())
}
