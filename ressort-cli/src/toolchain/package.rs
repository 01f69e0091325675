//! A game's package, as cargo knows it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ressort_formats::Failure;
use ressort_formats::frontend::serde::{self, Deserialize};
use ressort_formats::frontend::{resolved, serde_json};

/// What `cargo metadata` says.
#[derive(Deserialize)]
#[serde(crate = "self::serde")]
pub(super) struct Workspace {
    packages: Vec<Package>,
    pub(super) workspace_root: PathBuf,
    pub(super) target_directory: PathBuf,
}

#[derive(Deserialize)]
#[serde(crate = "self::serde")]
pub(super) struct Package {
    pub(super) name: String,
    pub(super) version: String,
    /// `None` for one that is named by its path.
    pub(super) source: Option<String>,
    pub(super) manifest_path: PathBuf,
    pub(super) default_run: Option<String>,
    pub(super) features: BTreeMap<String, Vec<String>>,
    pub(super) targets: Vec<Target>,
}

#[derive(Deserialize)]
#[serde(crate = "self::serde")]
pub(super) struct Target {
    pub(super) name: String,
    pub(super) kind: Vec<String>,
    pub(super) src_path: PathBuf,
}

/// Cargo, in the `folder` of a package. What it says goes to the terminal.
pub(super) fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stderr(Stdio::inherit());
    cargo
}

/// `cargo VERB`, for something that players get. A panic's message then does not name the author's home folder.
pub(super) fn cargo_for_players(folder: &Path, verb: &str) -> Command {
    let mut cargo = cargo(folder);
    cargo.arg(verb);
    if let Some(home) = std::env::home_dir() {
        let flag = quoted(&format!("--remap-path-prefix={}=~", home.display()));
        cargo.args(["--config", &format!("build.rustflags=[{flag}]")]);
    }
    cargo
}

/// What `command` prints. If it fails, so does this, with that `problem` and that `fix`.
pub(super) fn output_of(
    command: &mut Command,
    problem: &str,
    fix: &str,
) -> Result<Vec<u8>, Failure> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| {
        Failure::new(format!("`{program}` did not start: {error}"), "install it")
    })?;
    if output.status.success() { Ok(output.stdout) } else { Err(Failure::new(problem, fix)) }
}

/// Refuses to go on unless Rust has its standard library for `target`.
pub(super) fn need_target(folder: &Path, target: &str) -> Result<(), Failure> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(folder).args(["--print", "target-libdir", "--target", target]);
    let missing = (
        format!("Rust's target {target} is not installed"),
        format!("run `rustup target add {target}`"),
    );
    let library = output_of(&mut rustc, &missing.0, &missing.1)?;
    let is_built_from_source = std::env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some();
    if is_built_from_source || Path::new(String::from_utf8_lossy(&library).trim_end()).is_dir() {
        return Ok(());
    }
    Err(Failure::new(missing.0, missing.1))
}

impl Workspace {
    /// That of the package in `folder`.
    pub(super) fn of(folder: &Path) -> Result<Self, Failure> {
        if !folder.join("Cargo.toml").is_file() {
            return Err(Failure::new(
                "there is no Cargo.toml here",
                "give the folder of the game's package",
            )
            .in_file(folder.display()));
        }
        let (problem, fix) = ("cargo cannot read the package", "see what it says above");
        let json = output_of(
            cargo(folder).args(["metadata", "--quiet", "--format-version", "1"]),
            problem,
            fix,
        )?;
        serde_json::from_slice(&json)
            .map_err(|error| Failure::new(format!("{problem}: {error}"), "use a newer cargo"))
    }

    pub(super) fn package_in(&self, folder: &Path) -> Result<&Package, Failure> {
        let found = self.packages.iter().find(|it| resolved(it.folder()) == resolved(folder));
        found.ok_or_else(|| {
            Failure::new("this is a workspace, and no package", "give the folder of one game")
                .in_file(folder.display())
        })
    }

    /// A package that the game depends on.
    pub(super) fn package(&self, name: &str) -> Result<&Package, Failure> {
        let found = self.packages.iter().find(|it| it.name == name);
        found.ok_or_else(|| {
            Failure::new(
                format!("the game does not depend on {name}"),
                "add that to its Cargo.toml, as `ressort new` does",
            )
        })
    }
}

impl Package {
    pub(super) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(Path::new("."))
    }

    /// Each of its targets of this `kind`, such as `bin`.
    pub(super) fn targets_of(&self, kind: &str) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(move |it| it.kind.iter().any(|it| it.ends_with(kind)))
    }
}

/// `text` as a string of TOML.
pub(super) fn quoted(text: &str) -> String {
    let escape = |it: char| {
        if it.is_control() || "\"\\".contains(it) {
            format!("\\u{:04x}", it as u32)
        } else {
            it.into()
        }
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}
