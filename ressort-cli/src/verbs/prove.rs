//! `prove`.

use std::time::{Duration, Instant};

use ressort_core::math::digest;
use ressort_core::replay::lab::{Answer, Budget, Proof, Search, Tally};
use ressort_core::sim::{Buttons, Controls, Input};
use ressort_core::view::Playable;
use ressort_core::{Diagnostic, Excerpt};
use ressort_formats::frontend::resolved;
use ressort_formats::{Failure, Status};

use super::Context;
use super::checkpoint::CheckpointFile;
use crate::args::lab::Prove;
use crate::report::ProofReport;

/// The steps between two looks at the clock.
const SLICE: u64 = 1 << 18;
/// What the program itself takes of `--memory`, in megabytes.
const OWN_MEMORY: u32 = 12;

fn buttons(letters: &str, controls: &Controls) -> Result<Buttons, Failure> {
    let mut all = Buttons::NONE;
    for letter in letters.chars().filter(|&it| !it.is_whitespace() && !",-".contains(it)) {
        let unknown = || {
            Diagnostic::new(
                format!("`{}` is not all letters", Excerpt(letters)),
                "give buttons such as LRJ",
            )
        };
        all |= Buttons::from_letter(letter).ok_or_else(unknown)?;
    }
    controls.check(&[Input::from(all)])?;
    Ok(all)
}

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn prove(&mut self, args: &Prove) -> Result<Status, Failure> {
        let (effort, began) = (&args.effort, Instant::now());
        let buttons = args.buttons.as_deref().map(|it| buttons(it, &G::CONTROLS)).transpose();
        let buttons = buttons.map_err(|failure| failure.in_file("--buttons").usage())?;
        let start = match self.start_searched(&args.setting)? {
            Ok(start) => start,
            Err((panic, _)) => {
                let (mut proof, problem) =
                    (Proof::default(), format!("the game panics as it starts: {}", panic.message));
                proof.obstacle = Some(Diagnostic::new(problem, "have `hunt` save that"));
                self.console.report(&ProofReport::new(
                    &proof,
                    Tally::default(),
                    &G::CONTROLS,
                    0,
                    &[],
                ))?;
                return Ok(Status::CheckFailed);
            }
        };
        let paths =
            Vec::from_iter([&args.out, &args.stuck, &args.checkpoint].into_iter().flatten());
        for (at, path) in paths.iter().enumerate() {
            if paths[..at].iter().any(|it| resolved(it) == resolved(path))
                && (path.is_file() || !path.exists())
            {
                let problem = "this path is given for two different files";
                return Err(Failure::new(problem, "give each its own").in_file(path.display()));
            }
        }
        for path in args.out.iter().chain(&args.stuck) {
            self.check_replay_path(&start, path, effort.existing())?;
        }

        let (mut budget, threads) =
            (Budget::steps(effort.steps.unwrap_or(u64::MAX)), effort.threads());
        let megabytes = args.memory.saturating_sub(OWN_MEMORY).max(args.memory.div_ceil(4));
        budget.memory = (megabytes as usize).saturating_mul(1 << 20);
        let mut search = Search::to_prove(&start).within(budget);
        if let Some(buttons) = buttons {
            search = search.with_buttons(buttons);
        }
        let mut checkpoint = None;
        if let Some(path) = &args.checkpoint {
            let subject = digest(&(start.checksum(), buttons));
            checkpoint = Some(CheckpointFile::open(path, subject, effort.existing(), |record| {
                self.console.progress(format_args!("resuming: {} states", search.tally().cells));
                search.resume(record, &threads)
            })?);
        }
        let resumed = search.tally().cells;
        while search.run(SLICE, &threads) {
            while let Some((file, record)) =
                checkpoint.as_mut().and_then(|file| Some((file, search.checkpoint()?)))
            {
                file.append(&record)?;
            }
            let Tally { steps, cells, .. } = search.tally();
            self.console.progress(format_args!(
                "{cells} states, {steps} steps, winnable: {}",
                search.winnable()
            ));
            if args.seconds.is_some_and(|most| began.elapsed() >= Duration::from_secs(most)) {
                search.stop();
            }
        }

        let (proof, mut wrote) = (search.proof(), Vec::new());
        for (path, tape) in [(&args.out, &proof.win), (&args.stuck, &proof.stuck)] {
            if let Some((path, tape)) = path.as_deref().zip(tape.as_ref()) {
                self.save(&start, tape, path, effort.existing())?;
                wrote.push(path);
            }
        }
        self.console.report(&ProofReport::new(
            &proof,
            search.tally(),
            &G::CONTROLS,
            resumed,
            &wrote,
        ))?;
        Ok(Status::of_check(proof.winnable == Answer::Yes && proof.wrong.is_none()))
    }
}
