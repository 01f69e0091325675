//! `demoman verify` as a WebAssembly module. `verify.mjs` is its host.

#![allow(unsafe_code, reason = "exports need their names kept")]

use std::sync::{Mutex, MutexGuard, PoisonError};

use demoman::Demoman;
use ressort_core::Diagnostic;
use ressort_core::replay::verify;
use ressort_core::view::Playable;
use ressort_formats::report::{ErrorReport, Report, Verification};
use ressort_formats::{decode_unfinished, rr};

/// Holds a file's name, a line ending and its bytes on the way in, and the report on the way out.
fn buffer() -> MutexGuard<'static, Vec<u8>> {
    static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets the buffer's length, keeping what is in it, and returns where it is.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    let mut buffer = buffer();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Replaces the file in the buffer with its report, and returns that report's length.
#[unsafe(no_mangle)]
pub extern "C" fn verify_buffer() -> usize {
    let mut buffer = buffer();
    *buffer = report(&buffer)
        .unwrap_or_else(|error| ErrorReport::new(&error.into()).to_json())
        .into_bytes();
    buffer.len()
}

fn report(input: &[u8]) -> Result<String, Diagnostic> {
    let input = decode_unfinished(input)?;
    let (name, text) = input.split_once('\n').unwrap_or_default();
    let verdict = verify::<Demoman>(&rr::parse_for::<Demoman>(text)?, &Demoman::scenes()?)?;
    Ok(Verification::new(name, &verdict).to_json())
}
