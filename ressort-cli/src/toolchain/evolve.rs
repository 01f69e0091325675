//! `ressort-evolve`: searches for a figure's walk or run, and bakes it to a table.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::report::{EvolutionReport, LikenessReport};
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, value_parser};
use ressort_core::art::{Move, Poser};
use ressort_core::math::Seed;
use ressort_core::studio::{Contender, DrawnCycle, Evolution, Judge};
use ressort_formats::files::{Existing, Source};
use ressort_formats::frontend::{Content, Outputs, Workshop};
use ressort_formats::frontend::{Guide, TasteReport};
use ressort_formats::{Failure, Status, mot, pref, spr, taste};

use crate::autosave::Autosave;
use crate::{Console, Threads, guide, program};

/// Searches for a figure's walk or run, and bakes it to a table
#[derive(Debug, Parser)]
#[command(name = "ressort-evolve", version, disable_help_subcommand = true)]
#[command(after_help = "Examples:\n  ressort-evolve walk hero.spr hero.rig --out hero-walk.mot")]
enum Line {
    /// Find a walk
    #[command(
        after_help = "Examples:\n  ressort-evolve walk hero.spr hero.rig --out hero-walk.mot\n  ressort-evolve walk hero.spr hero.rig --runs 3 --out-dir lineages\n  ressort-evolve walk hero.spr hero.rig --like drawn.spr --out stroll.mot"
    )]
    Walk(Search),
    /// Find a run
    #[command(
        after_help = "Examples:\n  ressort-evolve run hero.spr hero.rig --gens 48 --out hero-run.mot"
    )]
    Run(Search),
    /// Fit a taste to the judgements of `ressort-taste`
    #[command(after_help = "Examples:\n  ressort-evolve fit hero.pref --out taste.json")]
    Fit {
        /// The judgements
        #[arg(value_name = "F.pref")]
        file: PathBuf,
        /// Save the weights, for --taste
        #[arg(long, value_name = "F.json")]
        out: Option<PathBuf>,
        /// Replace a file that would otherwise be kept
        #[arg(long)]
        force: bool,
    },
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
    /// Match this drawn cycle instead. The motion that is saved plays on any figure
    #[arg(long, value_name = "DRAWN.spr", conflicts_with_all = ["taste", "runs", "out_dir", "gens", "pop", "seed"])]
    like: Option<PathBuf>,
    /// Please this taste too, which `fit` made
    #[arg(long, value_name = "F.json")]
    taste: Option<PathBuf>,
    /// How many threads to use. By default, one for each core. The champion is the same
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    force: bool,
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    Console::main(run_with)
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
        Line::Fit { file, out, force } => {
            let judgements = Source::read(file)?.parse(pref::parse)?;
            console.reports(&TasteReport::weights(&judgements))?;
            let mut outputs = Outputs::new(Existing::forced(force));
            if let Some(path) = out {
                outputs.add(&path, Content::TASTE, taste::write(&judgements));
            }
            console.reports(&outputs.write()?).map(|()| Status::Done)
        }
        Line::Guide => {
            console.report(&Guide::new(guide::of(Line::command()))).map(|()| Status::Done)
        }
    }
}

fn search(kind: Move, args: &Search, console: &mut Console<'_>) -> Result<Status, Failure> {
    Workshop::open(None)?.with_judge(
        &args.sprite,
        args.rig.as_deref(),
        kind,
        Poser::default(),
        |judge| match &args.like {
            Some(path) => imitate(judge, path, args, console),
            None => breed(judge, args, console),
        },
    )
}

fn imitate(
    judge: &Judge<'_>,
    drawn: &Path,
    args: &Search,
    console: &mut Console<'_>,
) -> Result<Status, Failure> {
    let (kind, mut outputs) = (judge.kind(), Outputs::new(Existing::forced(args.force)));
    let cycle =
        Source::read(drawn)?.parse(|text| DrawnCycle::new(&spr::parse(text)?, kind.name()))?;
    args.out.iter().try_for_each(|path| outputs.check(path, Content::MOTION))?;
    let fitted = cycle.fit(judge, &args.threads.map_or_else(Threads::default, Threads))?;
    for (name, motion) in
        [("incumbent", &kind.motion(judge.puppet(), Move::FRAMES)?), ("fitted", &fitted)]
    {
        console.report(&LikenessReport::new(
            name,
            cycle.overlap(judge, motion)?,
            &judge.mark(motion),
        ))?;
    }
    if let Some(path) = &args.out {
        outputs.add(path, Content::MOTION, mot::write(&fitted.resampled(args.frames.into())?));
    }
    console.reports(&outputs.write()?).map(|()| Status::Done)
}

fn breed(judge: &Judge<'_>, args: &Search, console: &mut Console<'_>) -> Result<Status, Failure> {
    let (kind, threads) = (judge.kind(), args.threads.map_or_else(Threads::default, Threads));
    let (mut evolution, outputs) =
        (Evolution::default(), Outputs::new(Existing::forced(args.force)));
    (evolution.generations, evolution.population, evolution.frames) =
        (args.gens, args.pop, args.frames);
    let seed_of = |run: u16| args.seed.wrapping_add(run.into());
    let file_of = |run| Some(args.out_dir.as_ref()?.join(format!("{kind}-{}.mot", seed_of(run))));
    for path in (0..args.runs).filter_map(file_of).chain(args.out.clone()) {
        outputs.check(&path, Content::MOTION)?;
    }
    let save = |path: &Path, best: &Contender| {
        let text = mot::write(&best.motion);
        outputs.stream(path, Content::MOTION, None, |out| out.write_all(text.as_bytes()))
    };
    if let Some(path) = &args.taste {
        evolution.taste = Some(Source::read(path)?.parse(taste::parse)?);
        console.report(&TasteReport::in_use(path.display()))?;
    }

    let (mut champion, mut wrote) = (None::<Contender>, Vec::new());
    let mut autosave_out = args.out.as_deref().map(Autosave::of);
    for run in 0..args.runs {
        evolution.seed = Seed(seed_of(run));
        let own = file_of(run);
        let mut autosave_own = own.as_deref().map(Autosave::of);
        let evolved = evolution.run(judge, &threads, |generation, best| {
            let (runs, gens, fitness) = (args.runs, args.gens, best.fitness.total());
            let run = run + 1;
            console.progress(format_args!(
                "run {run} of {runs}, generation {generation} of {gens}: {fitness}"
            ));
            if let Some((autosave, path)) = autosave_own.as_mut().zip(own.as_ref()) {
                autosave.offer(|| save(path, best).map(drop));
            }
            if let Some((autosave, path)) = autosave_out.as_mut().zip(args.out.as_ref()) {
                let earlier = champion.as_ref().filter(|earlier| earlier.score >= best.score);
                autosave.offer(|| save(path, earlier.unwrap_or(best)).map(drop));
            }
        })?;
        if let Some(path) = &own {
            wrote.push(save(path, &evolved.champion)?);
        }
        if champion.as_ref().is_none_or(|earlier| earlier.score < evolved.champion.score) {
            champion = Some(evolved.champion.clone());
        }
        console.reports(&EvolutionReport::lines(&evolved, evolution.seed))?;
        console.flush()?;
    }
    if let Some((path, best)) = args.out.as_ref().zip(champion) {
        wrote.push(save(path, &best)?);
    }
    console.reports(&wrote).map(|()| Status::Done)
}
