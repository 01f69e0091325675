//! `sim` and `shot`.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use ressort_core::Diagnostic;
use ressort_core::audio::Mixer;
use ressort_core::replay::{Driver, Idle, Random};
use ressort_core::sim::{Behaviours, EntityId, Input, Outcome, Sim, Tick, Watch};
use ressort_core::view::{Inspector, Playable, Stage, View};
use ressort_formats::files::save_replay;
use ressort_formats::frontend::{Content, Outputs};
use ressort_formats::{Console, Failure, Status, rr};

use super::Context;
use super::saves::SaveFile;
use super::stored::conclude;
use crate::args::{Drive, Hands, Shot, Simulate, Start};
use crate::report::{BodyReport, RunReport, ViolationReport};

pub(super) const DEFAULT_LENGTH: Tick = Tick::seconds(60);
const PROGRESS_EVERY: u32 = 100_000;
/// An invariant that stays broken would otherwise print a line for every frame.
const MOST_VIOLATIONS_SHOWN: u64 = 20;

/// A run with or without a view.
pub(super) trait Steps<G: Playable> {
    fn sim(&self) -> &Sim<G>;
    fn play(&mut self, inputs: &[Input]);
}

impl<G: Playable> Steps<G> for Sim<G> {
    fn sim(&self) -> &Self {
        self
    }

    fn play(&mut self, inputs: &[Input]) {
        self.step(inputs);
    }
}

/// Nobody hears the mixer, but a picture has its subtitles.
impl<G: Playable> Steps<G> for (Stage<G>, Mixer) {
    fn sim(&self) -> &Sim<G> {
        self.0.sim()
    }

    fn play(&mut self, inputs: &[Input]) {
        let (stage, mixer) = self;
        stage.step(inputs);
        stage.sound(mixer);
        mixer.skip_step();
    }
}

impl<G: Playable> Context<'_, '_, G> {
    pub(crate) fn simulate(&mut self, args: &Simulate) -> Result<Status, Failure> {
        let mut sim = self.start_recorded(&args.start)?;
        if !self.view_edits.is_empty() {
            // Nothing is drawn, but art that would not load is not passed over in silence.
            self.stage(sim.clone())?;
        }
        let (mut driver, keys_end) = driver(&sim, &args.drive)?;
        let end = args.frames.map(Tick).or(keys_end).unwrap_or(DEFAULT_LENGTH);
        let (report, status) = self.drive(&mut sim, &args.start, &args.drive, &mut *driver, end)?;
        self.console.report(&report).map(|()| status)
    }

    pub(crate) fn shot(&mut self, args: &Shot) -> Result<Status, Failure> {
        let mut outputs = Outputs::new(args.start.existing());
        outputs.spare(args.start.record.as_deref());
        outputs.spare(args.replay.as_deref());
        outputs.spare(args.start.save.as_deref());
        outputs.spare(args.start.setting.load.as_deref());
        outputs.check(&args.out, Content::PNG)?;
        let (report, status) = if let Some(path) = &args.replay {
            let stored = self.read_to_show(path)?;
            let (sim, mut playback) = stored.start::<G>(&self.shipped)?;
            let end = args.at.map_or(Tick::LONGEST_RUN, Tick).min(stored.replay.frames());
            let (sim, report, status) = self.picture(args, sim, &mut playback, end, outputs)?;
            let verdict = conclude(sim, &mut playback);
            (report, status.and(stored.report_if_broken(&verdict, self.console)?))
        } else {
            let sim = self.start_recorded(&args.start)?;
            let (mut driver, keys_end) = driver(&sim, &args.drive)?;
            let end = args.at.map(Tick).or(keys_end).unwrap_or_default();
            let (_, report, status) = self.picture(args, sim, &mut *driver, end, outputs)?;
            (report, status)
        };
        self.console.report(&report).map(|()| status)
    }

    /// Plays `sim` with its view to frame `end`, and writes the picture of that.
    fn picture(
        &mut self,
        args: &Shot,
        sim: Sim<G>,
        driver: &mut dyn Driver<G>,
        end: Tick,
        mut outputs: Outputs,
    ) -> Result<(Sim<G>, RunReport, Status), Failure> {
        let inspected = args.inspect.as_ref().and_then(Option::as_deref);
        inspected.map(|name| Followed::new(&sim, name, "--inspect")).transpose()?;
        let mut run = (self.stage(sim)?, Mixer::default());
        let (report, status) = self.drive(&mut run, &args.start, &args.drive, driver, end)?;
        let too_large = || Failure::new("the picture would be too large", "lower --scale").usage();
        let mut picture = run.0.screenshot();
        if args.title {
            run.0.view().draw_title(run.0.sim(), &mut picture);
        }
        if args.inspect.is_some() {
            let (mut inspector, world) = (Inspector::default(), run.0.sim().world());
            let chosen = inspected
                .map_or_else(|| world.with(Behaviours::CAMTARGET).next(), |name| world.find(name));
            inspector.chosen = chosen.map(|body| body.id());
            inspector.draw(&mut picture, world, |pixel| run.0.view().to_world(pixel));
        }
        let picture = picture.enlarged(args.scale).ok_or_else(too_large)?;
        outputs.add_picture(&args.out, &picture)?.write()?;
        Ok((run.sim().clone(), report.pictured(args.out.display(), picture.size()), status))
    }

    /// Plays `run` to frame `end`, or until it is decided, and records it if that was asked for.
    fn drive(
        &mut self,
        run: &mut impl Steps<G>,
        start: &Start,
        drive: &Drive,
        driver: &mut dyn Driver<G>,
        end: Tick,
    ) -> Result<(RunReport, Status), Failure> {
        let mut checks = Checks::new(run.sim(), drive)?;
        let (mut recorder, mut save) = (None, SaveFile::asked(start)?);
        if let Some(path) = &start.record {
            self.check_replay_path(run.sim(), path, start.existing())?;
            recorder = Some(self.recorder(run.sim(), start));
        }
        let mut is_stepping = false;
        let played = catch_unwind(AssertUnwindSafe(|| {
            while run.sim().played() < end && run.sim().outcome() == Outcome::Running {
                let inputs = driver.drive(run.sim());
                is_stepping = true;
                run.play(&inputs);
                let sim = run.sim();
                if let Some(recorder) = &mut recorder {
                    recorder.record(sim);
                }
                is_stepping = false;
                checks.report(sim, self.console)?;
                if sim.played().0.is_multiple_of(PROGRESS_EVERY) {
                    self.console.progress(format_args!("frame {} of {end}", sim.played()));
                }
            }
            Ok::<_, Failure>(())
        }));
        let replay = recorder.as_mut().map(|recorder| match is_stepping {
            true => {
                recorder.note_rooms(run.sim());
                recorder.finish_in_panic(run.sim().inputs())
            }
            false => recorder.finish(run.sim()),
        });
        played.unwrap_or_else(|panic| {
            replay.inspect(|replay| self.save_panic(replay, start));
            resume_unwind(panic)
        })?;
        if let Some((path, replay)) = start.record.as_ref().zip(replay) {
            save_replay(path, replay, &G::CONTROLS, start.existing())?;
        }
        save.iter_mut().try_for_each(|file| self.write_save(run.sim(), file))?;
        let report = RunReport::new(run.sim())
            .saved(start.save.as_ref().map(|path| path.display()))
            .violations(drive.check.then_some(checks.violations));
        let report = report.recorded(start.record.as_ref().map(|path| path.display()));
        Ok((report, Status::of_check(checks.violations == 0)))
    }
}

/// What `--follow` and `--check` print after each step.
struct Checks<'a> {
    followed: Option<Followed<'a>>,
    watch: Option<Watch>,
    violations: u64,
}

impl<'a> Checks<'a> {
    fn new<G: Playable>(sim: &Sim<G>, drive: &'a Drive) -> Result<Self, Failure> {
        let followed = drive.follow.as_deref().map(|name| Followed::new(sim, name, "--follow"));
        let watch = drive.check.then(Watch::default);
        Ok(Self { followed: followed.transpose()?, watch, violations: 0 })
    }

    fn report<G: Playable>(
        &mut self,
        sim: &Sim<G>,
        console: &mut Console<'_>,
    ) -> Result<(), Failure> {
        if let Some(report) = self.followed.as_mut().and_then(|followed| followed.report(sim)) {
            console.report(&report)?;
        }
        for violation in self.watch.as_mut().map_or(&[][..], |watch| watch.check(sim)) {
            self.violations += 1;
            if self.violations <= MOST_VIOLATIONS_SHOWN {
                console.report(&ViolationReport::new(violation, sim.played()))?;
            }
        }
        Ok(())
    }
}

type Driven<G> = (Box<dyn Driver<G>>, Option<Tick>);

/// Who plays, and where their input ends if it does.
fn driver<G: Playable>(sim: &Sim<G>, drive: &Drive) -> Result<Driven<G>, Failure> {
    Ok(match (&drive.keys, drive.input) {
        (Some(keys), _) => {
            let tape = rr::parse_keys(keys, &G::CONTROLS);
            let tape =
                tape.map_err(|error| Failure::from(error).in_text("--keys", keys).usage())?;
            let end = tape.len();
            (Box::new(tape), Some(end))
        }
        (None, who) => (hands(sim, who), None),
    })
}

pub(super) fn hands<G: Playable>(sim: &Sim<G>, who: Hands) -> Box<dyn Driver<G>> {
    match who {
        Hands::Bot => G::bot(sim),
        Hands::Idle => Box::new(Idle),
        Hands::Random => Box::new(Random::new(sim.world().seed())),
    }
}

/// The entity that `--follow` names. When it is gone, the next of that name takes its place.
struct Followed<'a> {
    name: &'a str,
    id: Option<EntityId>,
}

impl<'a> Followed<'a> {
    fn new<G: Playable>(sim: &Sim<G>, name: &'a str, flag: &str) -> Result<Self, Failure> {
        let world = sim.world();
        if world.find(name).is_none() && world.prefab(name).is_none() {
            let names = world.entities().filter_map(|entity| world.name(entity.id()));
            return Err(Failure::from(Diagnostic::unknown("entity", name, names))
                .in_file(flag)
                .usage());
        }
        Ok(Self { name, id: None })
    }

    fn report<G: Playable>(&mut self, sim: &Sim<G>) -> Option<BodyReport> {
        let body =
            self.id.and_then(|id| sim.world().get(id)).or_else(|| sim.world().find(self.name))?;
        self.id = Some(body.id());
        Some(BodyReport::new(sim.played(), body))
    }
}
