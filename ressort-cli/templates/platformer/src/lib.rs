//! My Game.

mod rules;
mod screen;

use ressort_formats::Assets;
pub use rules::Quest;

/// Everything in the folder `assets`.
static ASSETS: Assets = ressort_formats::assets!();

/// The game as a program, with every command but no window.
#[cfg(any(unix, windows))]
pub fn app() -> ressort_cli::App<Quest> {
    let app = ressort_cli::App::new(env!("CARGO_PKG_VERSION"));
    app.assets(&ASSETS).reach("hero", &[("legs", rules::MOVES)])
}
