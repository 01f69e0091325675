//! One page's game: a session that is played, or a replay that is watched.

use std::time::Duration;

use ressort_core::Diagnostic;
use ressort_core::audio::{Frame, Mixer};
use ressort_core::replay::{Playback, Recorder, Tape, Verdict};
use ressort_core::sim::{Sim, Tick};
use ressort_core::view::{
    Canvas, Commentary, DeviceEvent, Exit, Pilot, Playable, Session, Spectator, Stage,
};
use ressort_formats::{decode, rr, rrz};

use crate::black_box::Run;
use crate::browser::{self, Browser};
use crate::keeper::Keeper;
use crate::messages::send;
use crate::touch;

/// The page does not answer while it checks a replay, so it takes none that is longer.
const LONGEST: Tick = Tick::seconds(2 * 60 * 60);

/// A [`Host`] of any game.
pub(crate) trait AnyHost {
    fn hear(&mut self, words: &[&str], body: &[u8]);
    /// The picture, unless it is as it was.
    fn refresh(&mut self, elapsed: Duration) -> Option<&Canvas>;
    fn mix(&mut self) -> &[Frame];
}

struct Watching<G: Playable> {
    start: Sim<G>,
    tape: &'static Tape,
    commentary: Commentary,
}

pub(crate) struct Host<G: Playable> {
    browser: Browser,
    keeper: Keeper<G>,
    session: Option<Session<'static, G>>,
    watching: Option<Watching<G>>,
    /// What each new session has to be told of the keyboard.
    labels: Vec<DeviceEvent>,
    canvas: Canvas,
    is_drawn: bool,
    sound: [Frame; Mixer::STEP],
}

impl<G: Playable> Host<G> {
    pub(crate) fn new() -> Result<Self, Diagnostic> {
        send("id", G::ID);
        send(format_args!("game {} {}", G::CANVAS.width, G::CANVAS.height), G::TITLE);
        let keeper = Keeper::new()?;
        touch::describe::<G>();
        Ok(Self {
            browser: Browser::default(),
            keeper,
            session: None,
            watching: None,
            labels: Vec::new(),
            canvas: Canvas::new(G::CANVAS),
            is_drawn: false,
            sound: [[0; 2]; Mixer::STEP],
        })
    }

    fn begin(&mut self, sim: Sim<G>, pilot: Pilot<'static>) -> Result<(), Diagnostic> {
        self.session = Some(Session::new(Stage::new(sim)?, pilot));
        (self.watching, self.is_drawn) = (None, false);
        self.browser.mixer.stop_all();
        self.browser.mixer.set_paused(false);
        self.browser.events = self.labels.clone().into();
        send(format_args!("watching {}", matches!(pilot, Pilot::Tape(_))), "");
        Ok(())
    }

    fn play(&mut self) -> Result<(), Diagnostic> {
        let no_scene =
            || Diagnostic::new("the game ships no scene", "give it one in `Game::rooms`");
        let scene = self.keeper.shipped.first().ok_or_else(no_scene)?;
        let has_title = G::HAS_TITLE || G::MENUS.is_some();
        self.begin(
            Sim::new(scene, scene.seed)?,
            if has_title { Pilot::AfterTitle } else { Pilot::Person },
        )?;
        self.keeper.expect_own();
        Ok(())
    }

    fn load(&mut self, file: &[u8]) -> Result<(), Diagnostic> {
        self.begin(self.keeper.read_save(&decode(file)?)?, Pilot::TakeOver)?;
        self.keeper.expect_own();
        Ok(())
    }

    fn watch(&mut self, file: &[u8]) -> Result<(), Diagnostic> {
        let replay = rr::parse_for::<G>(&rrz::text_of(file)?)?;
        if replay.frames() > LONGEST {
            return Err(Diagnostic::new(
                "this run is over two hours long",
                "watch it in the game's own program",
            ));
        }
        let start = replay.header.start::<G>(&self.keeper.shipped)?;
        let (mut sim, mut playback) = (start.clone(), Playback::new(&replay, &start)?);
        // A recording with no end may be that of a panic, on its last step.
        let end = replay.frames() - Tick(replay.end.is_none().into());
        *self.keeper.black_box.open() = Run::Watched(file.into());
        playback.play_to(&mut sim, end);
        let mut verdict = playback.verdict();
        verdict.divergence.take_if(|it| it.first_divergent_frame > end);
        // A session borrows its tape, and a person opens few.
        let tape = Box::leak(Box::new(replay.tape().runs_in(Tick::ZERO..end).collect()));
        self.begin(start.clone(), Pilot::Tape(tape))?;
        self.watching = Some(Watching { start, tape, commentary: Commentary::new(verdict) });
        send(format_args!("verdict {}", verdict.verified()), in_words(&verdict));
        Ok(())
    }

    fn take_over(&mut self) -> Result<(), Diagnostic> {
        let Some((watching, session)) = self.watching.take().zip(self.session.as_ref()) else {
            return Ok(());
        };
        let Watching { start: mut sim, tape, .. } = watching;
        let mut so_far = Recorder::new(&sim, &self.keeper.shipped).live();
        so_far.play(&mut sim, &tape.runs_in(Tick::ZERO..session.stage().sim().played()).collect());
        self.keeper.expect_guest(so_far);
        self.begin(sim, Pilot::TakeOver)
    }

    fn step(&mut self, elapsed: Duration) -> Result<(), Diagnostic> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let spectator: &mut dyn Spectator<G> = match &mut self.watching {
            Some(watching) => &mut watching.commentary,
            None => &mut self.keeper,
        };
        match session.step_on(&mut self.browser, elapsed, spectator)? {
            Some(Exit::TakeOver) => self.take_over(),
            // A page cannot close itself. Escape also leaves the full screen, which must not cost the run.
            Some(_) if self.watching.is_some() => self.play(),
            _ => Ok(()),
        }
    }
}

fn in_words(verdict: &Verdict) -> String {
    match verdict.divergence {
        Some(it) => format!(
            "This run stops reproducing between frames {} and {}. It may be from another version of the game.",
            it.last_good_frame, it.first_divergent_frame
        ),
        None if verdict.complete => {
            format!("This run verifies: {} frames, checksum {}.", verdict.frames, verdict.checksum)
        }
        None => format!("This run was cut off, or crashed, after frame {}.", verdict.frames),
    }
}

fn complain(result: Result<(), Diagnostic>) {
    result.unwrap_or_else(|error| send("refused", error.to_string()));
}

impl<G: Playable> AnyHost for Host<G> {
    fn hear(&mut self, words: &[&str], body: &[u8]) {
        match *words {
            ["play"] => complain(self.play()),
            ["watch"] => complain(self.watch(body)),
            ["load"] => complain(self.load(body)),
            ["run"] => self.keeper.black_box.open().send(),
            ["file", name] => {
                _ = self.keeper.files.insert(name.into(), String::from_utf8_lossy(body).into())
            }
            ["unsaved"] => {
                self.keeper.notice = Some("Not saved. The browser would not store it.".into())
            }
            ["saved"] => self.keeper.notice = None,
            ["fullscreen", is] => self.browser.is_fullscreen = is == "true",
            _ => {
                let event = browser::event(words);
                self.labels
                    .extend(event.filter(|it| words[0] == "label" && !self.labels.contains(it)));
                self.browser.events.extend(event);
            }
        }
    }

    fn refresh(&mut self, elapsed: Duration) -> Option<&Canvas> {
        self.is_drawn &=
            self.browser.events.is_empty() && elapsed < self.session.as_ref()?.until_due();
        complain(self.step(elapsed));
        if std::mem::replace(&mut self.is_drawn, true) {
            return None;
        }
        self.session.as_ref()?.draw(&mut self.canvas);
        Some(&self.canvas)
    }

    fn mix(&mut self) -> &[Frame] {
        self.browser.mixer.mix(&mut self.sound);
        &self.sound
    }
}
