//! The `demoman` program.

fn main() -> std::process::ExitCode {
    let app = ressort_cli::App::<demoman::Demoman>::new(env!("CARGO_PKG_VERSION"));
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
