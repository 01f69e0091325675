//! `ressort-evolve`: searches for a figure's walk or run, and bakes it to a table.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, value_parser};
use ressort_core::art::{Move, Puppet};
use ressort_core::math::Seed;
use ressort_core::studio::{Evolution, Judge};
use ressort_formats::files::{Content, Existing, Outputs, Workshop, read_rig};
use ressort_formats::report::{EvolutionReport, Guide, Wrote};
use ressort_formats::{Failure, Status, mot};

use crate::{Console, Threads, guide, program};

/// Searches for a figure's walk or run, and bakes it to a table
#[derive(Debug, Parser)]
#[command(name = "ressort-evolve", version, disable_help_subcommand = true)]
#[command(after_help = "Examples:\n  ressort-evolve walk hero.spr hero.rig --out hero-walk.mot")]
enum Line {
    /// Find a walk
    #[command(
        after_help = "Examples:\n  ressort-evolve walk hero.spr hero.rig --out hero-walk.mot\n  ressort-evolve walk hero.spr hero.rig --runs 3 --out-dir lineages"
    )]
    Walk(Search),
    /// Find a run
    #[command(
        after_help = "Examples:\n  ressort-evolve run hero.spr hero.rig --gens 48 --out hero-run.mot"
    )]
    Run(Search),
    /// Print every command as JSON
    #[command(after_help = "Examples:\n  ressort-evolve guide")]
    Guide,
}

#[derive(Debug, Args)]
struct Search {
    /// The drawing, by its path or its name in the project
    #[arg(value_name = "SPR")]
    sprite: PathBuf,
    /// Its rig. By default, the one beside it
    rig: Option<PathBuf>,
    /// Save the champion; of several runs, the best
    #[arg(long, value_name = "F.mot")]
    out: Option<PathBuf>,
    /// The seed of the first run. Each further run has the next
    #[arg(long, value_name = "N", default_value_t = Evolution::default().seed.0)]
    seed: u64,
    /// How many generations to breed
    #[arg(long, value_name = "N", default_value_t = Evolution::default().generations, value_parser = value_parser!(u32).range(1..=1_000_000))]
    gens: u32,
    /// How many nets each generation has
    #[arg(long, value_name = "N", default_value_t = Evolution::default().population, value_parser = value_parser!(u16).range(2..=4096))]
    pop: u16,
    /// How many frames the motion has
    #[arg(long, value_name = "N", default_value_t = Evolution::default().frames, value_parser = value_parser!(u16).range(4..=1024))]
    frames: u16,
    /// How many independent lineages to breed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    runs: u16,
    /// Save each run's champion here, as KIND-SEED.mot
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// How many threads to use. By default, one for each core. The champion is the same
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    force: bool,
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    program::main(run_with)
}

/// Does what `arguments` ask, without the program's name. A test can call this directly.
pub fn run_with(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    console: &mut Console<'_>,
) -> Status {
    program::run(Line::command(), arguments, console, dispatch)
}

fn dispatch(matches: &ArgMatches, console: &mut Console<'_>) -> Result<Status, Failure> {
    match Line::from_arg_matches(matches)
        .map_err(|mistake| program::misuse("ressort-evolve", &mistake))?
    {
        Line::Walk(args) => search(Move::Walk, &args, console),
        Line::Run(args) => search(Move::Run, &args, console),
        Line::Guide => {
            console.report(&Guide::new(guide::of(Line::command()))).map(|()| Status::Done)
        }
    }
}

fn search(kind: Move, args: &Search, console: &mut Console<'_>) -> Result<Status, Failure> {
    let asset = Workshop::open(None)?.asset(&args.sprite, None)?;
    let rig = args.rig.clone().unwrap_or_else(|| asset.beside("rig"));
    let blame = |error| Failure::from(error).in_file(rig.display());
    let puppet = Puppet::new(&asset.sprite, &read_rig(&rig)?).map_err(blame)?;
    let (judge, threads) = (
        Judge::new(&puppet, kind).map_err(blame)?,
        args.threads.map_or_else(Threads::default, Threads),
    );

    let (mut evolution, mut outputs, mut champions) =
        (Evolution::default(), Outputs::new(Existing::forced(args.force)), Vec::new());
    (evolution.generations, evolution.population, evolution.frames) =
        (args.gens, args.pop, args.frames);
    for run in 0..args.runs {
        evolution.seed = Seed(args.seed.wrapping_add(run.into()));
        let evolved = evolution.run(&judge, &threads, |generation, best| {
            console.progress(format_args!(
                "run {} of {}, generation {generation} of {}: {}",
                run + 1,
                args.runs,
                args.gens,
                best.total()
            ));
        })?;
        EvolutionReport::lines(&evolved, evolution.seed)
            .iter()
            .try_for_each(|line| console.report(line))?;
        console.flush()?;
        if let Some(folder) = &args.out_dir {
            outputs.add(
                &folder.join(format!("{kind}-{}.mot", evolution.seed.0)),
                Content::Motion,
                mot::write(&evolved.champion.motion),
            );
        }
        champions.push(evolved.champion);
    }
    if let Some((path, best)) = args
        .out
        .as_ref()
        .zip(champions.iter().rev().max_by_key(|champion| champion.fitness.total()))
    {
        outputs.add(path, Content::Motion, mot::write(&best.motion));
    }
    outputs.write()?;
    outputs
        .files()
        .try_for_each(|(path, bytes)| console.report(&Wrote::new(path.display(), bytes, None)))?;
    Ok(Status::Done)
}
