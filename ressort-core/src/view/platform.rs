//! All that the play loop needs from a machine.

use alloc::string::String;
use core::time::Duration;

use super::{Canvas, DeviceEvent, Rect};
#[cfg(feature = "audio")]
use crate::audio::Mixer;
use crate::math::{Point, Size};

/// A window, its input and a clock. `ressort-sdl` has one, and a test can script its own.
pub trait Platform {
    /// The time since any fixed moment.
    fn now(&mut self) -> Duration;

    /// The next thing that the person did, or `None` if there is nothing more for now.
    fn poll(&mut self) -> Option<DeviceEvent>;

    /// Shows `canvas`.
    ///
    /// # Errors
    /// If the window can no longer be drawn to.
    fn present(&mut self, canvas: &Canvas) -> Result<(), PlatformError>;

    /// Sleeps for about `time`.
    fn wait(&mut self, time: Duration);

    /// Whether the window fills the screen.
    fn is_fullscreen(&self) -> bool {
        false
    }

    /// Has the window fill the screen or not, if it can.
    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        let _ = is_fullscreen;
    }

    /// Lends out the mixer that the speakers are playing.
    ///
    /// # Errors
    /// If there is no audio device. Then `steer` is not called.
    #[cfg(feature = "audio")]
    fn speaker(&mut self, steer: &mut dyn FnMut(&mut Mixer)) -> Result<(), PlatformError> {
        let _ = steer;
        Err(PlatformError::NoAudio("this platform has none".into()))
    }
}

/// The window that a game asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowSpec<'a> {
    /// What its title bar says.
    pub title: &'a str,
    /// The size of the canvas that it shows. The window is a whole multiple of that.
    pub canvas: Size,
    /// Whether it starts out filling the screen.
    pub fullscreen: bool,
}

impl<'a> WindowSpec<'a> {
    /// A window that does not fill the screen.
    pub const fn new(title: &'a str, canvas: Size) -> Self {
        Self { title, canvas, fullscreen: false }
    }
}

/// Where a canvas goes in a window: in the middle, enlarged by the largest whole number that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Viewport {
    /// The pixels of the window that show the canvas.
    pub rect: Rect,
    /// How many of them, each way, show one pixel of the canvas. It is at least 1.
    pub scale: i32,
}

impl Viewport {
    /// Fits `canvas` into `window`.
    pub fn fit(canvas: Size, window: Size) -> Self {
        let (canvas, window) = (canvas.corner(), window.corner());
        let scale = (window.x / canvas.x.max(1)).min(window.y / canvas.y.max(1)).max(1);
        let (width, height) = (canvas.x * scale, canvas.y * scale);
        Self {
            rect: Rect::new((window.x - width) / 2, (window.y - height) / 2, width, height),
            scale,
        }
    }

    /// The pixel of the canvas under a pixel of the window. In the border, it is the nearest one.
    pub fn to_canvas(&self, pixel: Point) -> Point {
        let (offset, extent) = (pixel - self.rect.min, self.rect.extent());
        let shrink = |offset: i32, extent: i32| offset.min(extent - 1).max(0) / self.scale.max(1);
        Point::new(shrink(offset.x, extent.x), shrink(offset.y, extent.y))
    }
}

/// Why there is no window, or no sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlatformError {
    /// The machine has no screen that a person could see.
    #[error("there is no display")]
    NoDisplay,
    /// No audio device would open, for this reason.
    #[error("there is no audio device: {0}")]
    NoAudio(String),
    /// The system said no, in these words.
    #[error("the window failed: {0}")]
    Failed(String),
}
