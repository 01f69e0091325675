//! `web`: a game as one HTML file.

use std::path::{Path, PathBuf};

use clap::Args;
use ressort_formats::files::{Source, files_in, read_bytes, write_whole};
use ressort_formats::frontend::{Content, deflated_base64, holds_exactly};
use ressort_formats::{Failure, Status};

use super::Bench;
use super::package::{Package, Workspace, cargo_for_players, need_target, output_of, quoted};

const TARGET: &str = "wasm32-unknown-unknown";
/// Those of `ressort-web`, in the order in which they are joined.
const SCRIPTS: [&str; 5] = ["engine.js", "picture.js", "speaker.js", "devices.js", "main.js"];
/// A page is built for size, though less so the rasteriser. That leaves most of a frame to spare.
const PROFILES: &str = r#"
[profile.release]
panic = "abort"
strip = true
lto = true
codegen-units = 1
opt-level = "z"

[profile.release.package]
ressort-core.opt-level = "s"

[profile.dev]
panic = "abort"
strip = true
debug = false
debug-assertions = false
"#;

#[derive(Debug, Args)]
pub(crate) struct Web {
    /// The game's package
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The page to write. By default it is target/web/NAME.html
    #[arg(long, value_name = "F.html")]
    out: Option<PathBuf>,
    /// The game's type, by its path in the library. By default it is the one that implements `Playable`
    #[arg(long, value_name = "TYPE")]
    game: Option<String>,
    /// Build with no optimisation: sooner, but large and slow
    #[arg(long)]
    debug: bool,
}

/// The name of the one type for which the library of `package` implements `Playable`.
fn game_type(package: &Package) -> Result<String, Failure> {
    let library = package.targets_of("lib").next().ok_or_else(|| {
        let fix = "move the game into src/lib.rs, and leave only `main` in src/main.rs";
        Failure::new("the package has no library", fix).in_file(package.manifest_path.display())
    })?;
    let mut names = Vec::new();
    for file in files_in(library.src_path.parent().unwrap_or(package.folder())) {
        if file.extension().is_some_and(|it| it == "rs") {
            let source = Source::read(file)?;
            let lines = source.text().lines().filter(|it| it.starts_with("impl "));
            names.extend(lines.filter_map(|it| {
                Some(it.split_once("Playable for ")?.1.trim_end_matches([' ', '{']).to_owned())
            }));
        }
    }
    let [name] = names.try_into().map_err(|names: Vec<_>| {
        Failure::new(
            format!("{} types implement `Playable`", names.len()),
            "name the game's with --game",
        )
        .usage()
    })?;
    Ok(name)
}

/// What a manifest says of `ressort-web`, to have it from where the game has its `core`.
fn web_beside(core: &Package) -> String {
    let Some(source) = &core.source else {
        return format!(
            "path = {}",
            quoted(&core.folder().with_file_name("ressort-cli").join("web").to_string_lossy())
        );
    };
    let Some(url) = source.strip_prefix("git+").and_then(|it| it.split('#').next()) else {
        return format!("version = \"={}\"", core.version);
    };
    match url.split_once('?').and_then(|(url, choice)| Some((url, choice.split_once('=')?))) {
        Some((url, (key, value))) => {
            format!("git = {}, {key} = {}", quoted(url), quoted(&value.replace("%2F", "/")))
        }
        None => format!("git = {}", quoted(url)),
    }
}

/// Writes the crate that exports `game`, in `folder`.
fn write_crate(
    folder: &Path,
    workspace: &Workspace,
    package: &Package,
    game: &str,
) -> Result<(), Failure> {
    let manifest = format!(
        "[package]\nname = \"{0}-page\"\nedition = \"2024\"\n\n[lib]\npath = \"lib.rs\"\ncrate-type = [\"cdylib\"]\n\n[dependencies]\n\
         game = {{ package = \"{0}\", path = {1}, default-features = false }}\nressort-web = {{ {2} }}\n\n[workspace]\n{PROFILES}",
        package.name,
        quoted(&package.folder().to_string_lossy()),
        web_beside(workspace.package("ressort-core")?)
    );
    let files = [
        ("Cargo.toml", manifest.into_bytes()),
        ("lib.rs", format!("ressort_web::export!(game::{game});\n").into_bytes()),
        // The page gets the versions that the game is tested with.
        ("Cargo.lock", read_bytes(workspace.workspace_root.join("Cargo.lock"))?),
    ];
    for (name, bytes) in files {
        if !holds_exactly(&folder.join(name), &bytes) {
            write_whole(folder.join(name), &bytes)?;
        }
    }
    Ok(())
}

/// The page in `folder`, with `module` in it.
fn assemble(folder: &Path, module: &[u8]) -> Result<String, Failure> {
    let read = |name: &str| Source::read(folder.join(name)).map(|it| it.text().to_owned());
    let scripts = SCRIPTS.into_iter().map(read).collect::<Result<Vec<_>, _>>()?.join("\n");
    Ok(read("page.html")?
        .replacen("/* page.css */", &read("page.css")?, 1)
        .replacen("/* scripts */", &scripts, 1)
        .replacen("/* module */", &deflated_base64(module), 1))
}

impl Bench<'_, '_> {
    pub(super) fn make_page(&mut self, args: &Web) -> Result<Status, Failure> {
        let workspace = Workspace::of(&args.folder)?;
        let (package, web) =
            (workspace.package_in(&args.folder)?, workspace.target_directory.join("web"));
        let out = args.out.clone().unwrap_or_else(|| web.join(format!("{}.html", package.name)));
        self.outputs.check(&out, Content::PAGE)?;
        let game = args.game.clone().map_or_else(|| game_type(package), Ok)?;
        need_target(&args.folder, TARGET)?;

        let (own, built) = (web.join("crates").join(&package.name), web.join("build"));
        write_crate(&own, &workspace, package, &game)?;
        let (profile, profile_folder) =
            if args.debug { ("dev", "debug") } else { ("release", "release") };
        let fix = format!(
            "see what cargo says above. `{game}` must be public in the library, or else be named with --game, and ressort-cli and \
             ressort-sdl belong under [target.'cfg(any(unix, windows))'.dependencies]"
        );
        let mut build = cargo_for_players(&args.folder, "rustc");
        build
            .args(["--target", TARGET, "--profile", profile, "--manifest-path"])
            .arg(own.join("Cargo.toml"));
        // Otherwise the linker pads every index and address in the code to five bytes.
        build.arg("--target-dir").arg(&built).args(["--", "-Clink-arg=--compress-relocations"]);
        output_of(&mut build, "the game does not build for a browser", &fix)?;

        let name = format!("{}_page.wasm", package.name.replace('-', "_"));
        let module = read_bytes(built.join(TARGET).join(profile_folder).join(name))?;
        let page =
            assemble(&Workspace::of(&own)?.package("ressort-web")?.folder().join("page"), &module)?;
        self.outputs.add(&out, Content::PAGE, page);
        self.write()?;
        self.list_outputs()
    }
}
