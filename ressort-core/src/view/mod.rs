//! The unsynced half: drawing a run, and playing one in real time.
//!
//! Everything is drawn in software on a [`Canvas`], so a screenshot is exactly what a window shows
//! and needs no display. A view reads the [`Sim`](crate::sim::Sim) and can never change it.

mod binding;
mod camera;
mod canvas;
mod clock;
mod device;
mod font;
mod inspector;
mod latch;
mod lighting;
mod parallax;
mod particles;
mod pieces;
mod platform;
mod play;
mod reel;
mod scenery;
#[cfg(feature = "audio")]
mod soundtrack;
mod stage;
mod stamp;
mod survey;
mod viewer;

pub use binding::{Action, Binding, Lean, Switch};
pub use camera::Camera;
pub use canvas::{Canvas, Rect};
pub use clock::Clock;
pub use device::{DeviceEvent, Key, MouseButton, Pad, PadId, Source};
pub use font::{Align, Text};
pub use inspector::Inspector;
pub use latch::Latch;
pub use lighting::Lighting;
pub use parallax::draw_layers;
pub use particles::{Burst, Particles};
pub use platform::{Platform, PlatformError, Viewport, WindowSpec};
pub use play::{Exit, Pilot, PlayError, Spectator, play};
pub use reel::Reel;
pub use scenery::Scenery;
#[cfg(feature = "audio")]
pub use soundtrack::soundtrack;
pub use stage::{Playable, Stage, View};
pub use stamp::{Look, Stamp};
