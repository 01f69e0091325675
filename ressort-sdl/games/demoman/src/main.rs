//! The `demoman` program.

use ressort_cli::clap::{Arg, ArgAction};

fn main() -> std::process::ExitCode {
    let plain = Arg::new("no-scanlines")
        .long("no-scanlines")
        .action(ArgAction::SetTrue)
        .help("Start with the scanlines off. L switches at any time");
    let app = ressort_cli::App::<demoman::Demoman>::new(env!("CARGO_PKG_VERSION"))
        .art(demoman::art)
        .view_flags(&[plain], |flags, screen| {
            screen.has_scanlines = !flags.get_flag("no-scanlines");
            Ok(())
        });
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
