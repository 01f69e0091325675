//! `ressort-gallery`: shows, lists and exports generated people.

#[path = "../program/mod.rs"]
mod program;
mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::report::BuildReport;
use clap::{Parser, Subcommand, value_parser};
use ressort_core::math::Seed;
use ressort_core::studio::bodies::{Body, Gallery, Stature, line_up};
use ressort_core::view::WindowSpec;
use ressort_formats::files::Existing;
use ressort_formats::frontend::{Content, Outputs};
use ressort_formats::{Console, Failure, mot, rig, sil, spr};

const NAME: &str = "ressort-gallery";

/// Shows people made from seeds, each with a drawing, a rig and a run of its own
#[derive(Debug, Parser)]
#[command(name = NAME, version, disable_help_subcommand = true, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  ressort-gallery
  ressort-gallery --sheet people.png --count 24
  ressort-gallery --export villagers --seed 7 --count 3 --height 24")]
struct Line {
    #[command(subcommand)]
    verb: Option<Verb>,
    /// The first body; each further one has the next seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many to list, draw or export
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// Take the first body of each of the six archetypes instead
    #[arg(long, conflicts_with = "count")]
    shapes: bool,
    /// Make each exactly this tall, from 18 to 64. By default each has its own height
    #[arg(long, value_name = "PX", value_parser = stature)]
    height: Option<Stature>,
    /// Print each body's proportions
    #[arg(long)]
    list: bool,
    /// Draw them, standing and running
    #[arg(long, value_name = "F.png")]
    sheet: Option<PathBuf>,
    /// How many pixels of the sheet make one of a body
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=16))]
    scale: u8,
    /// Write SEED.sil, SEED.spr, SEED.rig and SEED.mot for each
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    force: bool,
}

#[derive(Debug, Subcommand)]
enum Verb {
    /// Print every command as JSON
    #[command(after_help = "Examples:\n  ressort-gallery guide")]
    Guide,
}

fn stature(text: &str) -> Result<Stature, String> {
    let (least, most) = Stature::RANGE.into_inner();
    text.parse().ok().and_then(Stature::new).ok_or(format!("give from {least} to {most} pixels"))
}

fn main() -> ExitCode {
    program::main(run)
}

fn run(line: &Line, console: &mut Console<'_>) -> Result<(), Failure> {
    let (seed, existing) = (Seed(line.seed), Existing::forced(line.force));
    let writes = line.sheet.is_some() || line.export.is_some();
    if line.verb.is_some() {
        return console.report(&program::guide::<Line>());
    } else if !(writes || line.list || line.shapes) {
        return console.report(&BuildReport::new(browse(seed, line.height)?.body())?);
    }
    let bodies: Vec<Body> = if line.shapes {
        Body::one_of_each(seed, line.height).collect()
    } else {
        Body::series(seed, line.height).take(line.count as usize).collect()
    };
    if let Some(path) = &line.sheet {
        console.reports(
            &Outputs::new(existing).add_picture(path, &line_up(&bodies, line.scale)?)?.write()?,
        )?;
    }
    for body in &bodies {
        if line.list || !writes {
            console.report(&BuildReport::new(body)?)?;
        }
        if let Some(folder) = &line.export {
            export(body, folder, existing, console)?;
        }
    }
    Ok(())
}

fn browse(seed: Seed, height: Option<Stature>) -> Result<Gallery, Failure> {
    let mut gallery = Gallery::new(seed, height)?;
    let instead = "use a screen, or draw them with --sheet F.png";
    program::in_window(&WindowSpec::new(NAME, Gallery::CANVAS), instead, |window, failed| {
        gallery.browse(window).map_err(|error| failed(&error))
    })?;
    Ok(gallery)
}

fn export(
    body: &Body,
    folder: &Path,
    existing: Existing,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let (person, mut outputs) = (body.person()?, Outputs::new(existing));
    for (content, text) in [
        (Content::SILHOUETTE, sil::write(&person.silhouette)),
        (Content::SPRITE, spr::write(&person.sprite)),
        (Content::RIG, rig::write(&person.rig)),
        (Content::MOTION, mot::write(&person.run)),
    ] {
        let name = format!("{}.{}", body.seed(), content.extension());
        outputs.add(&folder.join(name), content, text);
    }
    console.reports(&outputs.write()?)
}
