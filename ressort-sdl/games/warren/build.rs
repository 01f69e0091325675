//! Lists the files in `assets`, so that `ressort_formats::assets!` can compile them in.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn list(root: &Path, folder: &Path, lines: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let (path, whole) = (folder.join(&name), root.join(folder).join(&name));
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        } else if whole.is_dir() {
            list(root, &path, lines)?;
        } else {
            let path = path.to_string_lossy().replace('\\', "/");
            lines.push(format!("({path:?}, include_bytes!({whole:?})),\n"));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    let (out, mut lines) = (PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()), Vec::new());
    list(&env::current_dir()?.join("assets"), Path::new(""), &mut lines)?;
    lines.sort();
    fs::write(out.join("assets.rs"), format!("&[\n{}]", lines.concat()))
}
