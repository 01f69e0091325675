fn main() -> std::process::ExitCode {
    let app = my_game::app();
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
