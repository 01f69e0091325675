//! The latest run, kept where the report of a panic can still reach it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ressort_core::replay::{Recorder, Replay};
use ressort_core::sim::{Game, Input, Sim};
use ressort_formats::{rr, rrz};

use crate::messages::send;

pub(crate) enum Run<G: Game> {
    None,
    /// A file that was opened, as it is.
    Watched(Vec<u8>),
    Played(Box<Played<G>>),
}

pub(crate) struct Played<G: Game> {
    pub(crate) recorder: Recorder,
    /// The run after its last whole step.
    pub(crate) sim: Sim<G>,
    /// The input of a step that has begun and not ended.
    pub(crate) stepping: Option<Vec<Input>>,
}

impl<G: Game> Played<G> {
    pub(crate) fn replay(&self) -> Replay {
        let mut recorder = self.recorder.clone();
        match &self.stepping {
            Some(inputs) => recorder.finish_in_panic(inputs).clone(),
            None => recorder.finish(&self.sim).clone(),
        }
    }
}

impl<G: Game> Run<G> {
    /// Sends it as a file, and packed for a link.
    pub(crate) fn send(&self) {
        let (file, good) = match self {
            Self::None => return,
            // It may not reproduce, so it keeps every checkpoint.
            Self::Watched(file) => (file.clone(), Default::default()),
            Self::Played(run) => {
                let replay = run.replay();
                (rr::write(&replay, &G::CONTROLS).into_bytes(), replay.frames())
            }
        };
        if rrz::is_packed(&file) {
            send("packed", &file);
            return send("run rrz", file);
        }
        rrz::pack(&file, &G::CONTROLS, good).into_iter().for_each(|it| send("packed", it));
        send("run rr", file);
    }
}

pub(crate) struct BlackBox<G: Game>(Arc<Mutex<Run<G>>>);

impl<G: Game> BlackBox<G> {
    /// An empty one, whose run any panic sends along with its message.
    pub(crate) fn install() -> Self {
        let run = Arc::new(Mutex::new(Run::<G>::None));
        let own = run.clone();
        std::panic::set_hook(Box::new(move |panic| {
            send("crashed", panic.to_string());
            own.try_lock().iter().for_each(|it| it.send());
        }));
        Self(run)
    }

    pub(crate) fn open(&self) -> MutexGuard<'_, Run<G>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
