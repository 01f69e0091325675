//! The `roam` program.

use std::path::PathBuf;

use ressort_cli::clap::{Arg, ArgMatches, value_parser};
use ressort_cli::{App, Failure};
use ressort_formats::files::{in_any_case, read_bytes};
use roam::{Package, Roam};

fn package(flags: &ArgMatches) -> Result<Package, Failure> {
    let folder = flags.get_one::<PathBuf>("package").cloned().unwrap_or_default();
    Package::load(&folder.to_string_lossy(), |path| read_bytes(in_any_case(path)))
}

fn main() -> std::process::ExitCode {
    let folder = Arg::new("package")
        .long("package")
        .value_name("DIR")
        .value_parser(value_parser!(PathBuf))
        .help("A package folder to play, instead of the game's own. --scene names its maps");
    let players = Arg::new("players")
        .long("players")
        .value_name("N")
        .value_parser(value_parser!(u8).range(1..=2));
    let app = App::<Roam>::new(env!("CARGO_PKG_VERSION"))
        .scenes_flag(folder.clone(), |flags| Ok(package(flags)?.scenes().to_vec()))
        .view_flags(&[folder], |flags, screen| package(flags).map(|package| screen.dress(package)))
        .flag(players.help("How many play: 1 or 2"), |flags, scene| {
            flags.get_one("players").into_iter().for_each(|&count| Roam::seat(scene, count));
            Ok(())
        });
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
