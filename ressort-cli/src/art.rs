//! `art`: a game's own sprites.

use std::path::PathBuf;

use crate::report::SpriteReport;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand, value_parser};
use ressort_core::Diagnostic;
use ressort_core::art::Sprite;
use ressort_core::studio::{contact_sheet, fitting_scale};
use ressort_core::view::Playable;
use ressort_formats::files::Existing;
use ressort_formats::frontend::Outputs;
use ressort_formats::{Console, Failure, Status, ansi, spr};

use crate::{App, program};

#[derive(Debug, Subcommand)]
enum Verb {
    /// Print a line for each sprite
    #[command(after_help = "Examples:\n  GAME art list")]
    List,
    /// Print one: in colour on a terminal, and otherwise as a .spr
    #[command(after_help = "Examples:\n  GAME art show NAME")]
    Show {
        /// Its name in the list
        name: String,
    },
    /// Write a labelled picture of every frame
    #[command(after_help = "Examples:\n  GAME art sheet art.png\n  GAME art sheet one.png NAME")]
    Sheet {
        /// The picture to write
        #[arg(value_name = "OUT.png", default_value = "art.png")]
        out: PathBuf,
        /// Only the sprites whose names start so
        names: Vec<String>,
        /// Enlarge each pixel this many times
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
        scale: Option<u8>,
        /// Replace a file that would otherwise be kept
        #[arg(long)]
        force: bool,
    },
}

impl<G: Playable> App<G> {
    /// Adds `art list`, `art show` and `art sheet` for the sprites that `load` gives.
    #[must_use]
    pub fn art(self, load: fn() -> Result<Vec<Sprite>, Diagnostic>) -> Self {
        let verb = Verb::augment_subcommands(Command::new("art"))
            .about("List, print or picture the game's own sprites")
            .after_help("Examples:\n  GAME art list")
            .subcommand_required(true)
            .disable_help_subcommand(true);
        self.verb(verb, move |flags, console| run(G::ID, &load()?, flags, console))
    }
}

fn run(
    game: &str,
    sprites: &[Sprite],
    flags: &ArgMatches,
    console: &mut Console<'_>,
) -> Result<Status, Failure> {
    let unknown = |name: &str| {
        let names = sprites.iter().map(|sprite| sprite.name.as_str());
        Failure::from(Diagnostic::unknown("sprite", name, names)).usage()
    };
    match Verb::from_arg_matches(flags).map_err(|mistake| program::misuse(game, &mistake))? {
        Verb::List => {
            console.reports(&sprites.iter().map(SpriteReport::new).collect::<Vec<_>>())?
        }
        Verb::Show { name } => {
            let sprite = sprites.iter().find(|it| it.name == name).ok_or_else(|| unknown(&name))?;
            console.report(&SpriteReport::new(sprite))?;
            let is_colored = console.shows_color();
            console.text(if is_colored { ansi::write(sprite, 0) } else { spr::write(sprite) })?;
        }
        Verb::Sheet { out, names, scale, force } => {
            let is_meant = |sprite: &Sprite, name: &String| sprite.name.starts_with(name);
            if let Some(name) =
                names.iter().find(|name| !sprites.iter().any(|it| is_meant(it, name)))
            {
                return Err(unknown(name));
            }
            let mut chosen = sprites.to_vec();
            chosen.retain(|it| names.is_empty() || names.iter().any(|name| is_meant(it, name)));
            let sheet = contact_sheet(&chosen, scale.unwrap_or(fitting_scale(&chosen)))?;
            console.reports(
                &Outputs::new(Existing::forced(force)).add_picture(&out, &sheet)?.write()?,
            )?;
        }
    }
    Ok(Status::Done)
}
