//! The verbs that work on recordings, and the searches.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use ressort_core::math::Seed;
use ressort_core::replay::lab::{Budget, Share};
use ressort_core::sim::{Game, Sim, Tick};
use ressort_formats::Failure;
use ressort_formats::files::Existing;
use ressort_formats::frontend::{Content, Outputs};

use super::{Hands, Setting, frames};
use crate::Threads;

#[derive(Debug, Subcommand)]
pub(crate) enum Lab {
    /// Write a part of a recording as an animated GIF
    #[command(after_help = "Examples:\n  GAME film run.rr --out run.gif --from 600 --to 900")]
    Film(Film),
    /// Write what changes in each frame of a recording, in words
    #[command(after_help = "Examples:\n  GAME trace run.rr --from 540 --to 600 --out here.trace")]
    Trace(Part),
    /// Name the first field in which two traces or two recordings differ. Exits 90 if one does
    #[command(after_help = "Examples:\n  GAME diff here.trace there.trace\n  GAME diff a.rr b.rr")]
    Diff(Diff),
    /// Roll back and play again at every frame. Exits 90 if state lives outside the world
    #[command(after_help = "Examples:\n  GAME synctest --input random\n  GAME synctest run.rr")]
    Synctest(Synctest),
    /// Search for a way to win, with no bot. Exits 90 if none is found
    #[command(after_help = "Examples:\n  GAME solve --scene mine.rml --out win.rr --map map.png")]
    Solve(Solve),
    /// Search for broken invariants and panics. Exits 90 if there are any
    #[command(after_help = "Examples:\n  GAME hunt --steps 5000000 --out-dir findings")]
    Hunt(Hunt),
    /// Try every move from every state: is it winnable, in how few moves, and can a player get stuck? Exits 90 unless it is winnable
    #[command(
        after_help = "Examples:\n  GAME prove --scene mine.rml --out win.rr --stuck stuck.rr\n  GAME prove --buttons LRJ --memory 4096 --checkpoint mine.proof"
    )]
    Prove(Prove),
    /// Play a level for dead ends, sequence breaks, tight inputs and faults. Exits 90 unless it is winnable and has none
    #[command(
        after_help = "Examples:\n  GAME audit --scene mine.rml --report mine.html\n  GAME audit --requires key --requires boots=true --tolerance 6\n  GAME audit --notes all.audit --shard 3/8 --shard-out 3.audit"
    )]
    Audit(Audit),
    /// Say how many frames early and late each press of a recording could come
    #[command(after_help = "Examples:\n  GAME timing win.rr")]
    Timing(Timing),
    /// Cut a recording to the least input that still reaches something
    #[command(after_help = "Examples:\n  GAME shrink run.rr --until lost --out short.rr")]
    Shrink(Shrink),
    /// Carry a recording across an edit to its level. Exits 90 if it cannot be
    #[command(after_help = "Examples:\n  GAME rebase win.rr --scene edited.rml --out new.rr")]
    Rebase(Rebase),
    /// Bring a folder of recordings up to rules that have changed with no version. Exits 90 if one cannot be
    #[command(
        after_help = "Examples:\n  GAME recheck replays --out-dir repaired\n  GAME recheck replays --in-place"
    )]
    Recheck(Recheck),
    /// Make a recording small enough for a link. Every verb takes the result
    #[command(after_help = "Examples:\n  GAME pack run.rr --out run.rrz")]
    Pack(Repack),
    /// Give back the text that a packed recording was made from, byte for byte
    #[command(after_help = "Examples:\n  GAME unpack run.rrz --out run.rr")]
    Unpack(Repack),
}

#[derive(Debug, Args)]
pub(crate) struct Part {
    /// The recording
    #[arg(value_name = "F.rr")]
    pub(crate) file: PathBuf,
    /// The file to write
    #[arg(long, value_name = "OUT")]
    pub(crate) out: PathBuf,
    /// The first frame
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = frames())]
    pub(crate) from: u32,
    /// The frame to stop at, instead of the last
    #[arg(long, value_name = "N", value_parser = frames())]
    pub(crate) to: Option<u32>,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    pub(crate) force: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Film {
    #[command(flatten)]
    pub(crate) part: Part,
    /// The frames from one picture to the next
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(2..=600))]
    pub(crate) every: u32,
}

#[derive(Debug, Args)]
pub(crate) struct Diff {
    /// A trace or a recording
    #[arg(value_name = "A")]
    pub(crate) a: PathBuf,
    /// Another of the same kind
    #[arg(value_name = "B")]
    pub(crate) b: PathBuf,
}

#[derive(Debug, Args)]
pub(crate) struct Synctest {
    /// A recording to play, instead of a new run
    #[arg(value_name = "F.rr", conflicts_with_all = ["scene", "seed", "ressort.load", "input"])]
    pub(crate) file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) setting: Setting,
    /// Who plays
    #[arg(long, value_name = "WHO", value_enum, ignore_case = true, default_value_t)]
    pub(crate) input: Hands,
    /// Stop here if the game has not ended. Without it: where the recording ends, or else 3600
    #[arg(long, value_name = "N", value_parser = frames())]
    pub(crate) frames: Option<u32>,
    /// How many steps each rollback goes back
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u16).range(1..=600))]
    pub(crate) depth: u16,
}

#[derive(Debug, Args)]
pub(crate) struct Effort {
    /// Give up after about this many steps of the game. By default 50000000, 10000000 for `hunt` and for each repair of `recheck`, 100000000 or 12500000 a room for `audit`, and never for `prove`
    #[arg(long, value_name = "N")]
    pub(crate) steps: Option<u64>,
    /// How many threads to use. By default, one for each core. The result is the same
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    force: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Search {
    #[command(flatten)]
    pub(crate) effort: Effort,
    /// Roughly the most memory that it takes
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u32).range(1..=2048))]
    memory: u32,
    /// The seed of the search's own choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    search_seed: u64,
}

impl Effort {
    pub(crate) const STEPS: u64 = 50_000_000;

    pub(crate) fn threads(&self) -> Threads {
        self.threads.map_or_else(Threads::default, Threads)
    }

    pub(crate) fn existing(&self) -> Existing {
        Existing::forced(self.force)
    }
}

impl Search {
    /// What a search from `start` may spend.
    pub(crate) fn budget<G: Game>(
        &self,
        usual_steps: u64,
        start: &Sim<G>,
    ) -> Result<Budget, Failure> {
        let least = (Budget::LEAST_SNAPSHOTS * start.snapshot_bytes()).div_ceil(1 << 20);
        if least > self.memory as usize {
            let problem =
                format!("{} MB of memory is too little to search this scene", self.memory);
            return Err(Failure::new(problem, format!("give --memory {least} or more")).usage());
        }
        let mut budget = Budget::steps(self.effort.steps.unwrap_or(usual_steps));
        (budget.memory, budget.seed) = ((self.memory as usize) << 20, Seed(self.search_seed));
        Ok(budget)
    }
}

impl Part {
    /// Its frames, within a recording that is so long.
    pub(crate) fn frames(&self, length: Tick) -> (Tick, Tick) {
        (Tick(self.from), self.to.map_or(length, Tick).min(length))
    }

    /// Refuses those frames unless they fit. `fault` is what they are then.
    pub(crate) fn require(&self, fits: bool, fault: &str, length: Tick) -> Result<(), Failure> {
        if fits {
            return Ok(());
        }
        let (from, to) = self.frames(length);
        let fix = format!("choose a part of its {length} frames with --from and --to");
        Err(Failure::new(format!("frames {from} to {to} are {fault}"), fix)
            .in_file(self.file.display()))
    }

    /// What writes its output, once that is known to be possible.
    pub(crate) fn outputs(&self, content: Content) -> Result<Outputs, Failure> {
        let mut outputs = Outputs::new(Existing::forced(self.force));
        outputs.spare(Some(&self.file));
        outputs.check(&self.out, content).map(|()| outputs)
    }
}

#[derive(Debug, Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) setting: Setting,
    /// Go on from where this recording ends. The win then starts with its input
    #[arg(id = "ressort.after", long = "after", value_name = "F.rr", conflicts_with_all = ["scene", "seed", "ressort.load"])]
    pub(crate) after: Option<PathBuf>,
    /// Save the win as a replay
    #[arg(long, value_name = "WIN.rr")]
    pub(crate) out: Option<PathBuf>,
    /// Write a picture of what was reached and what never was
    #[arg(long, value_name = "OUT.png")]
    pub(crate) map: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) search: Search,
}

#[derive(Debug, Args)]
pub(crate) struct Hunt {
    #[command(flatten)]
    pub(crate) setting: Setting,
    /// The folder for a shrunk replay of each finding
    #[arg(long, value_name = "D", default_value = "findings")]
    pub(crate) out_dir: PathBuf,
    /// Keep no snapshots, and only mash buttons from the start. That is for comparison
    #[arg(long)]
    pub(crate) mash: bool,
    #[command(flatten)]
    pub(crate) search: Search,
}

#[derive(Debug, Args)]
pub(crate) struct Prove {
    #[command(flatten)]
    pub(crate) setting: Setting,
    /// Save a shortest win as a replay
    #[arg(id = "ressort.out", long = "out", value_name = "WIN.rr")]
    pub(crate) out: Option<PathBuf>,
    /// Save a shortest way to a dead state as a replay
    #[arg(id = "ressort.stuck", long = "stuck", value_name = "STUCK.rr")]
    pub(crate) stuck: Option<PathBuf>,
    /// Press only these buttons, such as LRJ. The proof is then about a player who does the same
    #[arg(id = "ressort.buttons", long = "buttons", value_name = "LETTERS")]
    pub(crate) buttons: Option<String>,
    /// The most memory that it takes. If that is too little, it stops and claims nothing
    #[arg(id = "ressort.memory", long = "memory", value_name = "MB", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    pub(crate) memory: u32,
    /// Stop searching after this long, and claim nothing
    #[arg(id = "ressort.seconds", long = "seconds", value_name = "N")]
    pub(crate) seconds: Option<u64>,
    /// Keep the search in this file as it goes, and go on from there if it is run again
    #[arg(id = "ressort.checkpoint", long = "checkpoint", value_name = "F.proof")]
    pub(crate) checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Debug, Args)]
pub(crate) struct Audit {
    #[command(flatten)]
    pub(crate) setting: Setting,
    /// The folder for a shrunk replay of each finding
    #[arg(id = "ressort.out-dir", long = "out-dir", value_name = "D", default_value = "findings")]
    pub(crate) out_dir: PathBuf,
    /// Write a page with the map, and a film of each finding
    #[arg(id = "ressort.report", long = "report", value_name = "F.html")]
    pub(crate) report: Option<PathBuf>,
    /// Have that page link each finding to the game's own, which `ressort web` makes, at this address
    #[arg(id = "ressort.page", long = "page", value_name = "URL", requires = "ressort.report")]
    pub(crate) page: Option<String>,
    /// What no win may skip: the name of a spawn to touch, or KEY=VALUE that the summary must have had
    #[arg(id = "ressort.requires", long = "requires", value_name = "X")]
    pub(crate) requires: Vec<String>,
    /// The window, in frames, that some win must give each press. 1 asks for nothing
    #[arg(id = "ressort.tolerance", long = "tolerance", value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(..=60))]
    pub(crate) tolerance: u32,
    /// Start from what this file knows, if it is there, and keep what is known in it. After an edit, only what changed is audited
    #[arg(id = "ressort.notes", long = "notes", value_name = "F.audit")]
    pub(crate) notes: Option<PathBuf>,
    /// Do only what every shard would otherwise do for itself, and keep that in the notes
    #[arg(id = "ressort.plan", long = "plan", requires = "ressort.notes", conflicts_with_all = ["ressort.shard", "ressort.merge", "ressort.report"])]
    pub(crate) plan: bool,
    /// Do only part K of N, and write that to --shard-out. It leaves the notes as they are
    #[arg(id = "ressort.shard", long = "shard", value_name = "K/N", value_parser = shard, requires = "ressort.shard-out", conflicts_with_all = ["ressort.merge", "ressort.report"])]
    pub(crate) shard: Option<Share>,
    /// The file for that part
    #[arg(
        id = "ressort.shard-out",
        long = "shard-out",
        value_name = "F.audit",
        requires = "ressort.shard"
    )]
    pub(crate) shard_out: Option<PathBuf>,
    /// Put these shards together, and report what they have found
    #[arg(id = "ressort.merge", long = "merge", value_name = "F.audit", num_args = 1..)]
    pub(crate) merge: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) search: Search,
}

fn shard(words: &str) -> Result<Share, &'static str> {
    let numbers = words
        .split_once('/')
        .and_then(|it| Some((it.0.trim().parse().ok()?, it.1.trim().parse().ok()?)));
    match numbers {
        Some((number, of)) if (1..=of).contains(&number) => Ok(Share::Shard { number, of }),
        _ => Err("give a shard from 1 to their count, as in 3/8"),
    }
}

#[derive(Debug, Args)]
pub(crate) struct Timing {
    /// The recording
    #[arg(value_name = "F.rr")]
    pub(crate) file: PathBuf,
    /// How many threads to use. By default, one for each core. The result is the same
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
}

#[derive(Debug, Args)]
pub(crate) struct Shrink {
    /// The recording
    #[arg(value_name = "F.rr")]
    pub(crate) file: PathBuf,
    /// `won`, `lost`, or the name of an event or an invariant
    #[arg(long, value_name = "COND")]
    pub(crate) until: String,
    /// The replay to write
    #[arg(long, value_name = "S.rr")]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Debug, Args)]
pub(crate) struct Rebase {
    /// The recording
    #[arg(value_name = "F.rr")]
    pub(crate) file: PathBuf,
    /// The edited level. By default, the one of that name that the game ships now
    #[arg(long, value_name = "NEW.rml")]
    pub(crate) scene: Option<PathBuf>,
    /// The level as it was recorded, if the game shipped it and it has been edited in place
    #[arg(id = "ressort.old-scene", long = "old-scene", value_name = "OLD.rml")]
    pub(crate) old_scene: Option<PathBuf>,
    /// If that level is gone, take the run to have won
    #[arg(id = "ressort.assume-won", long = "assume-won", conflicts_with = "ressort.old-scene")]
    pub(crate) assume_won: bool,
    /// The replay to write
    #[arg(long, value_name = "G.rr")]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    pub(crate) search: Search,
}

#[derive(Debug, Args)]
pub(crate) struct Recheck {
    /// The folder. Every .rr and .rrz in it and under it is checked
    #[arg(value_name = "DIR")]
    pub(crate) folder: PathBuf,
    /// The folder for each recording that is made anew
    #[arg(long, value_name = "D", default_value = "rechecked")]
    pub(crate) out_dir: PathBuf,
    /// Replace the old recordings instead
    #[arg(long, conflicts_with = "out_dir")]
    pub(crate) in_place: bool,
    /// Take a recording that does not say how it ended to have won
    #[arg(long)]
    pub(crate) assume_won: bool,
    #[command(flatten)]
    pub(crate) search: Search,
}

#[derive(Debug, Args)]
pub(crate) struct Repack {
    /// The recording
    #[arg(value_name = "F")]
    pub(crate) file: PathBuf,
    /// The file to write
    #[arg(long, value_name = "G")]
    pub(crate) out: PathBuf,
    /// Replace a file that would otherwise be kept
    #[arg(long)]
    pub(crate) force: bool,
}
