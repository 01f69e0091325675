//! The folder `package/`, compiled in so that the program runs from anywhere. It is read as any other is.

use alloc::{format, vec::Vec};

use ressort_core::prelude::*;
use ressort_formats::Failure;

use super::{Folder, Package, region};

macro_rules! files {
    (maps $($map:literal)*; sheets $($sheet:literal)*) => {
        files!["maps.ini", "actors.ini",
            $(concat!("maps/", $map, ".ground.jsonl"), concat!("maps/", $map, ".actors.jsonl"),)*
            $(concat!("art/", $sheet, ".ini"), concat!("art/", $sheet, ".png"),)*]
    };
    ($($name:expr,)*) => { &[$(($name, include_bytes!(concat!("../../package/", $name))),)*] };
}

const FILES: &[(&str, &[u8])] = files! {
    maps "meadow" "woods";
    sheets "water" "mud" "path" "grass" "bridge" "shore" "verge" "legs" "red-coat" "blue-coat" "cap" "braids" "trotters" "bristles"
        "snout" "cart" "apple" "oak" "pine" "rock" "flowers"
};

fn read(path: &str) -> Result<Vec<u8>, Failure> {
    let missing = || {
        Failure::new("the game's own package has no such file", "list it in built_in.rs")
            .in_file(path)
    };
    FILES
        .iter()
        .find(|(name, _)| *name == path)
        .map(|(_, bytes)| bytes.to_vec())
        .ok_or_else(missing)
}

fn own_fault(failure: Failure) -> Diagnostic {
    Diagnostic::new(format!("in {}", failure.headline()), &*failure.diagnostic().fix)
}

/// Its scenes alone, so that no picture is decoded for a run that nobody sees.
pub(crate) fn scenes() -> Result<Vec<Scene>, Diagnostic> {
    let folder = Folder { root: "", read: &read };
    folder.catalog().and_then(|catalog| region::scenes(&folder, &catalog)).map_err(own_fault)
}

pub(crate) fn package() -> Result<Package, Diagnostic> {
    Package::load("", read).map_err(own_fault)
}
