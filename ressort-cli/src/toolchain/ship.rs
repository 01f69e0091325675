//! `ship`: a folder that a player can run.

use std::path::PathBuf;
use std::process::Command;

use clap::{Args, ValueEnum};
use ressort_formats::files::{read_bytes, write_whole};
use ressort_formats::frontend::io_failure;
use ressort_formats::report::Wrote;
use ressort_formats::{Failure, Status};

use super::Bench;
use super::package::{Workspace, cargo_for_players, need_target, output_of};

const MINGW: &str = "x86_64-pc-windows-gnu";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum System {
    Windows,
    Linux,
}

#[derive(Debug, Args)]
pub(crate) struct Ship {
    /// The game's package
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// What the player has
    #[arg(long = "for", value_name = "SYSTEM", value_enum, ignore_case = true)]
    system: System,
}

fn need_program(program: &str, fix: &str) -> Result<(), Failure> {
    let missing = || Failure::new(format!("`{program}` is not installed"), fix);
    Command::new(program).arg("--version").output().map(drop).map_err(|_| missing())
}

impl Bench<'_, '_> {
    /// SDL is built from source and linked in, and the assets are in the game, so the folder has one file.
    pub(super) fn ship(&mut self, args: &Ship) -> Result<Status, Failure> {
        let workspace = Workspace::of(&args.folder)?;
        let (package, ship) =
            (workspace.package_in(&args.folder)?, workspace.target_directory.join("ship"));
        workspace.package("ressort-sdl")?;
        let first = package.targets_of("bin").next().map(|it| &it.name);
        let program = package
            .default_run
            .as_ref()
            .or(first)
            .ok_or_else(|| Failure::new("the package has no program", "add a src/main.rs"))?;
        need_program("cmake", "install it, since SDL2 is built from source")?;

        let (mut build, mut built) = (cargo_for_players(&args.folder, "rustc"), ship.join("build"));
        let defaults = package
            .features
            .get("default")
            .into_iter()
            .flatten()
            .map(|it| it.trim_start_matches("dep:"));
        let features =
            Vec::from_iter(defaults.filter(|&it| it != "watch").chain(["ressort-sdl/bundled"]));
        build.args(["--release", "--no-default-features", "--features", &features.join(",")]);
        build.args(["--bin", program, "--target-dir"]).arg(&built);
        // CMake 4 would refuse SDL2's build files.
        build.env("CMAKE_POLICY_VERSION_MINIMUM", "3.5");
        // With the first of these, Windows opens no console beside the game.
        let (name, extension, flags): (_, _, &[&str]) = match args.system {
            System::Windows if cfg!(target_env = "msvc") => {
                ("windows", "exe", &["-Clink-args=/SUBSYSTEM:WINDOWS /ENTRY:mainCRTStartup"])
            }
            System::Windows => {
                need_target(&args.folder, MINGW)?;
                need_program(
                    "x86_64-w64-mingw32-gcc",
                    "install MinGW, such as Debian's gcc-mingw-w64-x86-64",
                )?;
                build.args(["--target", MINGW]);
                built.push(MINGW);
                ("windows", "exe", &["-Clink-arg=-mwindows"])
            }
            System::Linux if cfg!(target_os = "linux") => ("linux", "", &[]),
            System::Linux => {
                return Err(Failure::new(
                    "a game for Linux is built only on Linux",
                    "run this there",
                ));
            }
        };
        output_of(
            build.arg("--").args(flags).arg("-Cstrip=symbols"),
            "the game does not build",
            "mend what it names",
        )?;

        let from = built.join("release").join(program).with_extension(extension);
        let to =
            ship.join(format!("{}-{name}", package.name)).join(program).with_extension(extension);
        let bytes = read_bytes(&from)?;
        write_whole(&to, &bytes)?;
        let permitted =
            from.metadata().and_then(|it| std::fs::set_permissions(&to, it.permissions()));
        permitted.map_err(|error| io_failure(&to, "write", &error))?;
        self.console.report(&Wrote::new(to.display(), bytes.len(), None)).map(|()| Status::Done)
    }
}
