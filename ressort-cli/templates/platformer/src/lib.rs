//! My Game.

mod rules;
mod screen;

use ressort_cli::App;
use ressort_formats::Assets;
pub use rules::Quest;

/// Everything in the folder `assets`.
static ASSETS: Assets = ressort_formats::assets!();

/// The game as a program, with every command but no window.
pub fn app() -> App<Quest> {
    App::new(env!("CARGO_PKG_VERSION")).assets(&ASSETS).reach("hero", &[("legs", rules::MOVES)])
}
