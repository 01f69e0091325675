//! `audit` and `timing`.

use ressort_core::audio::Mixer;
use ressort_core::replay::Replay;
use ressort_core::replay::lab::{
    self, Answer, Audit, Checks, Finding, Goal, Milestone, Share, Trouble, TroubleKind,
};
use ressort_core::sim::{Sim, Tick};
use ressort_core::view::Playable;
use ressort_formats::frontend::{Content, Exhibit, Outputs, audit_page, link_to};
use ressort_formats::{Failure, Status, gif, rr, rrz};

use super::Context;
use super::findings::Folder;
use super::headless::Steps;
use super::notes;
use super::stored::Stored;
use crate::Threads;
use crate::args::lab::{self as args, Timing};
use crate::report::{
    AuditReport, FindingReport, PartReport, PressReport, TroubleReport, unreached,
};
use crate::threads::catch;

/// A finding's film shows so much before the moment that it is about, and so much after, in a picture for each few steps.
const BEFORE: Tick = Tick::seconds(3);
const AFTER: Tick = Tick::SECOND;
const EVERY: u32 = 5;

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn audit(&mut self, args: &args::Audit) -> Result<Status, Failure> {
        let (started, effort) = (self.start_searched(&args.setting)?, &args.search.effort);
        let mut folder = Folder::open(&args.out_dir, G::CONTROLS, effort.existing())?;
        let start = match started {
            Ok(start) => start,
            Err((panic, replay)) => {
                let finding = Finding::at_start(panic);
                let path = folder.save(0, &finding.fault, &replay)?;
                self.console.report(&FindingReport::new(&finding, &G::CONTROLS, path.display()))?;
                self.console.report(&AuditReport::new(
                    &Audit::default(),
                    1,
                    Vec::new(),
                    None::<&str>,
                ))?;
                return Ok(Status::CheckFailed);
            }
        };
        let mut checks = Checks::of(&start);
        let requires = args.requires.iter().map(|words| Milestone::new(words, &start));
        checks.requires = requires
            .collect::<Result<_, _>>()
            .map_err(|it| Failure::from(it).in_file("--requires").usage())?;
        (checks.tolerance, checks.budget) =
            (args.tolerance, args.search.budget(checks.budget.steps, &start)?);
        let kept = args.shard_out.as_ref().or(args.notes.as_ref());
        kept.into_iter().try_for_each(|path| notes::check(path, effort.existing()))?;
        for path in &args.merge {
            checks
                .merge(&start, notes::read_shard(path)?)
                .map_err(|it| Failure::from(it).in_file(path.display()))?;
        }
        if let Some(path) = args.notes.as_ref().filter(|_| args.merge.is_empty()) {
            checks.notes = notes::read_notes(path, effort.existing())?;
        }
        let part = args.shard.or(args.plan.then_some(Share::Plan));
        checks.share = part.unwrap_or(checks.share);
        let mut outputs = Outputs::new(effort.existing());
        args.report.iter().try_for_each(|path| outputs.check(path, Content::PAGE))?;

        // Each is saved and printed as it is found, in case the search is stopped.
        let (mut files, mut failure) = (Vec::new(), None);
        let audit = lab::audit(&start, &checks, &effort.threads(), |doing, so_far| {
            self.console.progress(format_args!("{doing}: {} steps", so_far.coverage.tally.steps));
            while let Some(trouble) =
                so_far.troubles.get(files.len()).filter(|_| failure.is_none() && part.is_none())
            {
                match self.file_trouble(&start, trouble, &mut folder) {
                    Ok(file) => files.push(file),
                    Err(error) => failure = Some(error),
                }
            }
        });
        failure.map_or(Ok(()), Err)?;
        kept.into_iter().try_for_each(|path| notes::write(path, &audit.notes))?;
        if let Some(path) = kept.filter(|_| part.is_some()) {
            return self
                .console
                .report(&PartReport::new(&audit, path.display()))
                .map(|()| Status::Done);
        }

        let unreached = unreached(&start, &audit.coverage);
        if let Some(path) = &args.report {
            let exhibits = audit.troubles.iter().zip(files).map(|(trouble, file)| Exhibit {
                keys: rr::write_keys(&trouble.tape, &G::CONTROLS),
                file,
                link: args.page.as_ref().and_then(|page| self.link_of(&start, trouble, page)),
                // A panic has been reported already.
                film: catch(|| self.film_of(&start, trouble)).ok().flatten(),
            });
            let page = audit_page(
                G::TITLE,
                &start.world().scene().name,
                &audit,
                &Vec::from_iter(exhibits),
                &unreached,
            );
            outputs.add(path, Content::PAGE, page).write()?;
        }
        let wrote = args.report.as_ref().map(|it| it.display());
        self.console.report(&AuditReport::new(&audit, audit.troubles.len(), unreached, wrote))?;
        Ok(Status::of_check(audit.winnable == Answer::Yes && audit.troubles.is_empty()))
    }

    fn file_trouble(
        &mut self,
        start: &Sim<G>,
        trouble: &Trouble,
        folder: &mut Folder<'_>,
    ) -> Result<String, Failure> {
        let replay = self.replay_showing(start, trouble);
        let path = folder.save(folder.count(), &trouble.kind, &replay)?;
        self.console.report(&TroubleReport::new(trouble, &G::CONTROLS, path.display()))?;
        self.console.flush().map(|()| path.display().to_string())
    }

    fn replay_showing(&self, start: &Sim<G>, trouble: &Trouble) -> Replay {
        self.replay_of(
            start,
            &trouble.tape,
            matches!(trouble.kind, TroubleKind::Fault(Goal::Panic(_))),
        )
    }

    fn link_of(&self, start: &Sim<G>, trouble: &Trouble, page: &str) -> Option<String> {
        let replay = self.replay_showing(start, trouble);
        let packed =
            rrz::pack(rr::write(&replay, &G::CONTROLS).as_bytes(), &G::CONTROLS, replay.frames());
        Some(link_to(page, &packed.ok()?))
    }

    fn film_of(&self, start: &Sim<G>, trouble: &Trouble) -> Option<Vec<u8>> {
        let (from, to) = match trouble.kind {
            TroubleKind::DeadEnd { avoidable_until, .. } => {
                (avoidable_until.max(trouble.frame - BEFORE) - BEFORE, trouble.frame + AFTER)
            }
            TroubleKind::TightInput(_) => {
                (trouble.frame - BEFORE, trouble.tape.len().min(trouble.frame + AFTER + AFTER))
            }
            TroubleKind::SequenceBreak(_) => (trouble.frame - Tick::seconds(10), trouble.frame),
            _ => (trouble.frame - BEFORE, trouble.frame),
        };
        let mut run = (self.stage(start.clone()).ok()?, Mixer::default());
        let pictures = (from.0..=to.0).step_by(EVERY as usize).map(|frame| {
            while run.sim().played() < Tick(frame) {
                run.play(trouble.tape.at(run.sim().played()).unwrap_or_default());
            }
            run.0.screenshot()
        });
        gif::film(G::CANVAS, pictures, Tick(EVERY)).ok()
    }

    pub(crate) fn timing(&mut self, args: &Timing) -> Result<Status, Failure> {
        let stored = Stored::read::<G>(&args.file)?;
        let (start, _) = stored.start::<G>(&self.shipped)?;
        let (tape, status) = self.verified_tape(&stored)?;
        let threads = args.threads.map_or_else(Threads::default, Threads);
        let presses = tape.map(|tape| lab::timing(&start, &tape, &threads)).unwrap_or_default();
        self.console
            .reports(&Vec::from_iter(presses.iter().map(PressReport::from)))
            .map(|()| status)
    }
}
