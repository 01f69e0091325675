//! `--watch` in a game's own package: its assets are read again, and its rules are built again.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use ressort_core::replay::Save;
use ressort_core::sim::Sim;
use ressort_core::view::Playable;
use ressort_formats::files::{Source, files_in, write_whole};
use ressort_formats::{Assets, Failure, save};

use super::file_watcher::FileWatcher;

/// Names the save that the build before has left for this one.
const RESUME: &str = "RESSORT_RESUME";

/// What a look at a project has found.
pub(super) enum News {
    /// The assets have been read again.
    Assets,
    Building,
    Built,
    Fault(Failure),
}

pub(super) struct Project {
    folder: PathBuf,
    assets: &'static Assets,
    asset_files: FileWatcher,
    sources: FileWatcher,
    /// Where this program was when it started.
    program: PathBuf,
    build: Option<Child>,
    is_stale: bool,
}

impl Project {
    /// The package that `cargo run` has started this from, or else the current folder.
    pub(super) fn open(assets: &'static Assets) -> Result<Self, Failure> {
        let folder = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()));
        if !folder.join("assets").is_dir() {
            return Err(Failure::new(
                "there is no folder `assets` to watch",
                "start the game with `cargo run -- --watch`",
            )
            .usage());
        }
        let [asset_files, sources] =
            ["assets", "src"].map(|it| FileWatcher::of_folder(folder.join(it)));
        let program = std::env::current_exe().unwrap_or_default();
        let project =
            Self { folder, assets, asset_files, sources, program, build: None, is_stale: false };
        project.reload().map(|()| project)
    }

    fn reload(&self) -> Result<(), Failure> {
        self.assets.reload(&self.folder, &files_in(&self.folder.join("assets")))
    }

    /// Call it at each refresh.
    pub(super) fn look(&mut self) -> Option<News> {
        self.is_stale |= self.sources.has_changed();
        if self.asset_files.has_changed() {
            return Some(self.reload().map_or_else(News::Fault, |()| News::Assets));
        }
        let Some(build) = &mut self.build else {
            return std::mem::take(&mut self.is_stale).then(|| self.start_build());
        };
        let is_built = build.try_wait().map_or(Some(false), |it| it.map(|it| it.success()))?;
        self.build = None;
        let fault = || {
            News::Fault(Failure::new(
                "the game does not build",
                "see what cargo says in the terminal",
            ))
        };
        (!self.is_stale).then(|| if is_built { News::Built } else { fault() })
    }

    fn start_build(&mut self) -> News {
        let name =
            |path: Option<&Path>| path.and_then(Path::file_stem).unwrap_or_default().to_owned();
        let profile =
            Some(name(self.program.parent())).filter(|it| it != "debug").unwrap_or("dev".into());
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .args(["build", "--quiet", "--profile"])
            .arg(profile)
            .arg("--bin")
            .arg(name(Some(&self.program)));
        // `cargo run` has set these, and a build script that reads one would be run again.
        let is_of_run = |key: &OsString| {
            key.to_str().is_some_and(|it| {
                it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_") || it == "OUT_DIR"
            })
        };
        std::env::vars_os().filter(|it| is_of_run(&it.0)).for_each(|it| _ = cargo.env_remove(it.0));
        match cargo.current_dir(&self.folder).spawn() {
            Ok(build) => self.build = Some(build),
            Err(error) => {
                return News::Fault(Failure::new(
                    format!("cargo did not start: {error}"),
                    "start the game with `cargo run`",
                ));
            }
        }
        News::Building
    }

    /// Has the new build take this process's place, and go on from `sim`. It returns only if that fails.
    pub(super) fn hand_over<G: Playable>(&self, sim: Option<&Sim<G>>) -> Failure {
        let (path, mut next) =
            (self.program.with_extension("moment.save"), Command::new(&self.program));
        next.args(std::env::args_os().skip(1)).env_remove(RESUME);
        if let Some(sim) = sim {
            let written = Save::with_rooms(sim)
                .map_err(Failure::from)
                .and_then(|it| write_whole(&path, save::write(&it).as_bytes()));
            match written {
                Ok(()) => next.env(RESUME, &path),
                Err(failure) => return failure,
            };
        }
        #[cfg(unix)]
        let error = std::os::unix::process::CommandExt::exec(&mut next);
        #[cfg(not(unix))]
        let error = next.spawn().map_or_else(|error| error, |_| std::process::exit(0));
        Failure::new(format!("the new build did not start: {error}"), "start the game again")
    }

    /// The run that the build before has handed over, if this is not the first.
    pub(super) fn handed_over<G: Playable>() -> Option<Result<Sim<G>, Failure>> {
        let source = Source::read(std::env::var_os(RESUME)?);
        Some(source.and_then(|it| {
            it.parse(|text| {
                let mut save = save::parse(text)?;
                save.is_loose = true;
                save.load(&[])
            })
        }))
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        self.build.iter_mut().for_each(|it| _ = it.kill().and_then(|()| it.wait()));
    }
}
