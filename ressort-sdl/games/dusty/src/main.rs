//! The `dusty` program.

fn main() -> std::process::ExitCode {
    let app = ressort_cli::App::<dusty::Dusty>::new(env!("CARGO_PKG_VERSION")).art(dusty::art);
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
