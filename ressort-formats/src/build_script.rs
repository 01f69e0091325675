//! What a game's `build.rs` does, so that the game itself needs no decoder for Aseprite's files.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use std::io::Write;
use std::path::{Path, PathBuf};

use ressort_core::math::Fx;
use ressort_core::studio::Import;

use crate::files::{files_in, is_ase_name, read_bytes, write_whole};
use crate::{Failure, ase, spr};

/// The text of the sprite in an Aseprite file, and a warning if that lacks some of its colours or its opacity.
pub(crate) fn transcribe(path: &Path) -> Result<(String, Option<String>), Failure> {
    let (mut import, name) =
        (Import::default(), path.file_stem().unwrap_or_default().to_string_lossy());
    import.scale = Some(Fx::ONE);
    let imported = ase::decode(&read_bytes(path)?, &[]).and_then(|it| import.run(&name, it));
    let imported = imported.map_err(|error| Failure::from(error).in_file(path.display()))?;
    let warning = (imported.recolored + imported.sheer > 0).then(|| {
        format!(
            "{}: {} pixels were partly transparent, and {} were recoloured to fit 32 colours",
            path.display(),
            imported.sheer,
            imported.recolored
        )
    });
    Ok((spr::write(&imported.sprite), warning))
}

/// Writes `assets.rs` in `out`, and returns the warnings.
fn list(assets: &Path, out: &Path) -> Result<Vec<String>, Failure> {
    let (mut files, mut lines, mut warnings) = (files_in(assets), String::new(), Vec::new());
    files.sort();
    for mut file in files {
        let within = PathBuf::from(file.strip_prefix(assets).unwrap_or(&file));
        if is_ase_name(&file) {
            let (text, warning) = transcribe(&file)?;
            file = out.join("sprites").join(&within);
            write_whole(&file, text.as_bytes())?;
            warnings.extend(warning);
        }
        lines += &format!(
            "({:?}, include_bytes!({:?})),\n",
            within.to_string_lossy().replace('\\', "/"),
            file.to_string_lossy()
        );
    }
    write_whole(out.join("assets.rs"), format!("&[\n{lines}]").as_bytes()).map(|()| warnings)
}

/// Lists the files in the package's `assets` for `assets!`, with each `.aseprite` and `.ase` made into a sprite.
/// It is all of a `build.rs`. A file that is refused fails the build.
pub fn embed_assets() {
    let folder = |key| PathBuf::from(std::env::var_os(key).unwrap_or_default());
    let (kind, messages) =
        match list(&folder("CARGO_MANIFEST_DIR").join("assets"), &folder("OUT_DIR")) {
            Ok(warnings) => ("warning", warnings),
            Err(failure) => ("error", [failure.to_string()].into()),
        };
    let said =
        messages.iter().flat_map(|it| it.lines()).map(|line| format!("cargo::{kind}={line}\n"));
    _ = writeln!(std::io::stdout(), "{}cargo::rerun-if-changed=assets", String::from_iter(said));
}
