//! The `warren` program.

use ressort_cli::App;
use warren::{ABILITIES, ASSETS, Warren, moves};

fn main() -> std::process::ExitCode {
    let earned = |count: usize| moves(|it| ABILITIES[..count].contains(&it));
    let stages =
        [("legs", earned(0)), ("dash", earned(1)), ("ears", earned(2)), ("claws", earned(3))];
    let app = App::<Warren>::new(env!("CARGO_PKG_VERSION")).assets(&ASSETS).reach("hero", &stages);
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
