//! `ressort-taste`: asks a person which of two motions is better.

mod judgements;
#[path = "../program/mod.rs"]
mod program;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use ressort_core::art::{Motion, Move, Poser};
use ressort_core::math::{Fx, Seed};
use ressort_core::studio::Judge;
use ressort_core::studio::taste::{Answer, Booth, Question, Survey};
use ressort_core::view::WindowSpec;
use ressort_formats::files::{Existing, Source};
use ressort_formats::frontend::TasteReport;
use ressort_formats::frontend::{Content, Outputs, Workshop};
use ressort_formats::{Console, Failure, mot, pref};

use self::judgements::JudgementFile;

const NAME: &str = "ressort-taste";

/// Shows two motions side by side, and records which one you prefer
#[derive(Debug, Parser)]
#[command(name = NAME, version, disable_help_subcommand = true, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = "Examples:\n  ressort-taste hero.spr hero.rig --pairs 20 --out hero.pref")]
struct Line {
    #[command(subcommand)]
    verb: Option<Verb>,
    #[command(flatten)]
    figure: Option<Figure>,
    /// How many more pairs to ask about
    #[arg(long, value_name = "N", default_value_t = 20)]
    pairs: u16,
    /// The least share of their pixels in which the two of a pair differ
    #[arg(long, value_name = "SHARE", default_value_t = Survey::LEAST_DIFFERENCE, value_parser = share)]
    min_diff: Fx,
    /// Where the judgements go. A file that is there is added to
    #[arg(long, value_name = "F.pref", default_value = "taste.pref")]
    out: PathBuf,
    /// What the pairs are drawn with
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Answer by fitness, with no window. The file says so
    #[arg(long)]
    auto: bool,
}

#[derive(Debug, Subcommand)]
enum Verb {
    /// Give each axis's reading, and any reason to doubt it
    #[command(after_help = "Examples:\n  ressort-taste report hero.pref")]
    Report {
        /// The judgements
        #[arg(value_name = "F.pref")]
        file: PathBuf,
    },
    /// Write the best pick as a motion
    #[command(
        after_help = "Examples:\n  ressort-taste winner hero.pref hero.spr hero.rig --out picked.mot"
    )]
    Winner {
        /// The judgements
        #[arg(value_name = "F.pref")]
        file: PathBuf,
        #[command(flatten)]
        figure: Figure,
        /// Where to save it
        #[arg(long, value_name = "F.mot")]
        out: PathBuf,
        /// Replace a file that would otherwise be kept
        #[arg(long)]
        force: bool,
    },
    /// Print every command as JSON
    #[command(after_help = "Examples:\n  ressort-taste guide")]
    Guide,
}

#[derive(Debug, Args)]
struct Figure {
    /// The drawing, by its path or its name in the project
    #[arg(value_name = "SPR")]
    sprite: PathBuf,
    /// Its rig. By default, the one beside it
    rig: Option<PathBuf>,
    /// The motions to vary and to set against each other. By default, the built-in one
    #[arg(long, value_name = "A.mot,B.mot", value_delimiter = ',', num_args = 1..)]
    bases: Vec<PathBuf>,
    /// The motions are runs, not walks
    #[arg(long)]
    run: bool,
}

impl Figure {
    fn load<T>(
        &self,
        poser: Poser,
        then: impl FnOnce(&Judge<'_>, &[Motion]) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let kind = if self.run { Move::Run } else { Move::Walk };
        Workshop::open(None)?.with_judge(&self.sprite, self.rig.as_deref(), kind, poser, |judge| {
            let bases = self.bases.iter().map(|path| Source::read(path)?.parse(mot::parse));
            match &bases.collect::<Result<Vec<_>, _>>()?[..] {
                [] => then(judge, &[kind.motion(judge.puppet(), Move::FRAMES)?]),
                bases => {
                    then(judge, &Vec::from_iter(bases.iter().map(|it| judge.puppet().adapt(it))))
                }
            }
        })
    }
}

fn share(text: &str) -> Result<Fx, &'static str> {
    let share = text.parse().ok().filter(|share| (Fx::ZERO..=Fx::ONE).contains(share));
    share.ok_or("give a number from 0 to 1")
}

fn main() -> ExitCode {
    program::main(run)
}

fn run(line: &Line, console: &mut Console<'_>) -> Result<(), Failure> {
    match (&line.verb, &line.figure) {
        (Some(Verb::Report { file }), _) => {
            console.reports(&TasteReport::tallies(&Source::read(file)?.parse(pref::parse)?))
        }
        (Some(Verb::Winner { file, figure, out, force }), _) => {
            winner(file, figure, out, Existing::forced(*force), console)
        }
        (None, Some(figure)) => {
            figure.load(Poser::default(), |judge, bases| survey(line, judge, bases, console))
        }
        (Some(Verb::Guide) | None, _) => console.report(&program::guide::<Line>()),
    }
}

type Voter<'a> = &'a mut dyn FnMut(u16, &Question) -> Result<Option<Answer>, Failure>;

fn survey(
    line: &Line,
    judge: &Judge<'_>,
    bases: &[Motion],
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let (mut file, mut survey) =
        (JudgementFile::open(&line.out)?, Survey::new(judge, bases, Seed(line.seed)));
    survey.least_difference = line.min_diff;
    let mut ask_all = |voter: Voter<'_>| {
        for number in 1..=line.pairs {
            let Some(question) = survey.next(file.judgements())? else {
                let words = "no pair that is left differs enough; lower --min-diff, or add --bases";
                return console.report(&TasteReport::warning(words));
            };
            let Some(answer) = voter(number, &question)? else { break };
            file.add(question.answered(answer))?;
        }
        Ok(())
    };
    if line.auto {
        ask_all(&mut |_, question| Ok(Some(question.by_fitness(judge))))?;
    } else {
        let instead = "use a screen, or answer by fitness with --auto";
        program::in_window(&WindowSpec::new(NAME, Booth::CANVAS), instead, |window, failed| {
            ask_all(&mut |number, question| {
                let title = format!("Which is better? Pair {number} of {}", line.pairs);
                Booth::new(question, judge.puppet().palette(), &title)
                    .ask(window)
                    .map_err(|error| failed(&error))
            })
        })?;
    }
    console.reports(&TasteReport::tallies(file.judgements()))
}

fn winner(
    file: &Path,
    figure: &Figure,
    out: &Path,
    existing: Existing,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let refuse = |problem, fix| Failure::new(problem, fix).in_file(file.display());
    let (best, record) = Source::read(file)?
        .parse(pref::parse)?
        .winner()
        .ok_or_else(|| refuse("nothing has been picked", "judge some pairs first"))?;
    let styled = |poser| {
        figure.load(poser, |judge, bases| {
            let base = bases.iter().find(|base| base.digest() == best.base);
            Ok(base.map(|base| best.style.apply(judge, base)).transpose()?)
        })
    };
    // It may have been judged on an earlier poser's built-in motion.
    let found = [Poser::default(), Poser::V1].into_iter().find_map(|it| styled(it).transpose());
    let motion = found.transpose()?.ok_or_else(|| {
        refuse(
            "the best pick is a style of another motion",
            "give the drawing, the rig, --bases and --run as they were when it was judged",
        )
    })?;
    let wrote = Outputs::new(existing).add(out, Content::MOTION, mot::write(&motion)).write()?;
    console.report(&TasteReport::winner(&best, record))?;
    console.reports(&wrote)
}
