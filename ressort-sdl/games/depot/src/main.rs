//! The `depot` program.

use std::path::PathBuf;

use depot::{Depot, xsb};
use ressort_cli::App;
use ressort_cli::clap::{Arg, value_parser};
use ressort_formats::files::Source;

fn main() -> std::process::ExitCode {
    let collection = Arg::new("xsb")
        .long("xsb")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("A collection of Sokoban levels to play. --scene N takes the Nth, and --scene all each in turn");
    let app = App::<Depot>::new(env!("CARGO_PKG_VERSION")).scenes_flag(collection, |flags| {
        let path = |id| flags.try_get_one::<PathBuf>(id).ok().flatten();
        let name = path("scene").map_or("1".into(), |it| it.to_string_lossy());
        Source::read(path("xsb").cloned().unwrap_or_default())?
            .parse(|text| xsb::scene(text, &name).map(|it| vec![it]))
    });
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
