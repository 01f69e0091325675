//! The play loop.

use super::{Canvas, Exit, Pilot, Platform, PlatformError, Playable, Session, Spectator, Stage};
use crate::Diagnostic;

/// Why a play loop stopped before the person quit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The window failed.
    #[error(transparent)]
    Platform(#[from] PlatformError),
    /// The game refused to restart.
    #[error(transparent)]
    Restart(#[from] Diagnostic),
}

/// Plays `stage` in real time until the person quits. It steps a [`Session`] on the `platform`.
///
/// # Errors
/// If the window fails, or the game refuses to restart.
pub fn play<G: Playable>(
    platform: &mut dyn Platform,
    stage: &mut Stage<G>,
    pilot: Pilot<'_>,
    spectator: &mut dyn Spectator<G>,
) -> Result<Exit, PlayError> {
    let (mut session, mut canvas) = (Session::on(stage, pilot), Canvas::new(G::CANVAS));
    let mut last = platform.now();
    let mut run = || loop {
        let now = platform.now();
        let elapsed = now.saturating_sub(core::mem::replace(&mut last, now));
        if let Some(exit) = session.step_on(platform, elapsed, spectator)? {
            return Ok(exit);
        }
        session.draw(&mut canvas);
        platform.present(&canvas)?;
        let spent = platform.now().saturating_sub(now);
        platform.wait(session.until_due().saturating_sub(spent));
    };
    let result = run();
    session.end(spectator);
    result
}
