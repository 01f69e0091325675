//! The browser's devices, as the script reports them.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::time::Duration;

use ressort_core::audio::Mixer;
use ressort_core::math::Point;
use ressort_core::sim::Axis;
use ressort_core::view::{
    Canvas, DeviceEvent, Key, MouseButton, Pad, PadId, Platform, PlatformError,
};

use crate::messages::send;

#[derive(Default)]
pub(crate) struct Browser {
    pub(crate) events: VecDeque<DeviceEvent>,
    pub(crate) mixer: Mixer,
    pub(crate) is_fullscreen: bool,
}

/// The one of `all` that `Debug` spells so.
fn named<T: Copy + Debug>(all: &[T], name: &str) -> Option<T> {
    all.iter().copied().find(|it| format!("{it:?}") == name)
}

/// The event that a message's `words` stand for, if they stand for one.
pub(crate) fn event(words: &[&str]) -> Option<DeviceEvent> {
    Some(match *words {
        ["key", key, is_down] => DeviceEvent::Key(named(Key::ALL, key)?, is_down.parse().ok()?),
        ["label", key, label] => DeviceEvent::Label(named(Key::ALL, key)?, label.parse().ok()?),
        ["mouse", button, is_down] => {
            DeviceEvent::Mouse(named(MouseButton::ALL, button)?, is_down.parse().ok()?)
        }
        ["pointer", x, y] => DeviceEvent::Pointer(Point::new(x.parse().ok()?, y.parse().ok()?)),
        ["pad", pad, part, percent] => DeviceEvent::Pad(
            PadId(pad.parse().ok()?),
            named(Pad::ALL, part)?,
            Axis::from_percent(percent.parse().ok()?),
        ),
        ["unplugged", pad] => DeviceEvent::PadRemoved(PadId(pad.parse().ok()?)),
        ["blur"] => DeviceEvent::FocusLost,
        _ => return None,
    })
}

/// The script has the clock and shows the picture, so a session asks it for neither.
impl Platform for Browser {
    fn now(&mut self) -> Duration {
        Duration::ZERO
    }

    fn poll(&mut self) -> Option<DeviceEvent> {
        self.events.pop_front()
    }

    fn present(&mut self, _: &Canvas) -> Result<(), PlatformError> {
        Ok(())
    }

    fn wait(&mut self, _: Duration) {}

    fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if is_fullscreen != self.is_fullscreen {
            send(format_args!("fullscreen {is_fullscreen}"), "");
        }
    }

    fn speaker(&mut self, steer: &mut dyn FnMut(&mut Mixer)) -> Result<(), PlatformError> {
        steer(&mut self.mixer);
        Ok(())
    }
}
