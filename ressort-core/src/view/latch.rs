//! Turning events, which come at any time, into input, which is read once a step.

use alloc::vec::Vec;

use super::{Action, Binding, DeviceEvent, InputSource, Lean, PadId};
use crate::math::Point;
use crate::sim::{Axis, Inputs};

/// How far an analogue part must go to count as down, and how far back to count as up again, in
/// percent. The gap keeps a trembling stick from tapping.
const DOWN_FROM: i32 = 50;
const UP_BELOW: i32 = 40;
/// The lean that a stick at rest may show, in percent.
const DEAD_ZONE: i32 = 20;
/// How many taps of one source can wait for their steps.
const MOST_WAITING: u8 = 2;

/// Remembers each press until a step has seen it.
///
/// A tap is down for at least one step however short it was, and there is a step with it up between
/// two taps. So each counts exactly once, at any refresh rate.
#[derive(Clone, Debug)]
pub struct Latch {
    bindings: Vec<Binding>,
    players: usize,
    held: Vec<Held>,
    pointer: Point,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    source: InputSource,
    pad: Option<PadId>,
    percent: i32,
    down: bool,
    /// Presses that no step has seen.
    waiting: u8,
    /// Whether the last step saw it down.
    seen: bool,
}

impl Latch {
    /// A latch with nothing pressed, for a game of `players`.
    pub fn new(bindings: Vec<Binding>, players: usize) -> Self {
        Self { bindings, players: players.max(1), held: Vec::new(), pointer: Point::ZERO }
    }

    /// Takes in one event. If it asks for something of the play loop, such as a pause, that is returned.
    pub fn feed(&mut self, event: DeviceEvent) -> Option<Action> {
        let full = |down: bool| i32::from(down) * Axis::FULL;
        match event {
            DeviceEvent::Key(key, down) => {
                return self.set(InputSource::Key(key), None, full(down));
            }
            DeviceEvent::Mouse(button, down) => {
                return self.set(InputSource::Mouse(button), None, full(down));
            }
            DeviceEvent::Pad(pad, part, by) => {
                return self.set(InputSource::Pad(part), Some(pad), by.percent());
            }
            DeviceEvent::Quit => return Some(Action::Quit),
            DeviceEvent::Pointer(pixel) => self.pointer = pixel,
            DeviceEvent::PadRemoved(pad) => self.release(|held| held.pad == Some(pad)),
            DeviceEvent::FocusLost => self.release(|_| true),
            DeviceEvent::Label(..) => {}
        }
        None
    }

    /// The input for one step. `to_world` says where a pixel of the canvas is in the world.
    pub fn take(&mut self, to_world: impl FnOnce(Point) -> Point) -> Inputs {
        let mut inputs = Inputs::IDLE;
        inputs[0].pointer = to_world(self.pointer);
        for held in &mut self.held {
            let fresh = !held.seen && held.waiting > 0;
            held.seen = fresh || held.down && held.waiting == 0;
            held.waiting -= u8::from(fresh);
            let percent = if held.seen && !held.down { Axis::FULL } else { held.percent };
            let lean = (percent - DEAD_ZONE).max(0) * Axis::FULL / (Axis::FULL - DEAD_ZONE);
            for binding in self.bindings.iter().filter(|binding| binding.source == held.source) {
                let player =
                    held.pad.map_or(binding.player, |pad| usize::from(pad.0) % self.players);
                let Some(input) = inputs.get_mut(player) else { continue };
                match binding.action {
                    Action::Press(buttons) if held.seen => input.buttons |= buttons,
                    Action::Lean(way) => {
                        let axis =
                            &mut input.axes[usize::from(matches!(way, Lean::Up | Lean::Down))];
                        let sign = if matches!(way, Lean::Left | Lean::Up) { -1 } else { 1 };
                        *axis = Axis::from_percent(axis.percent() + lean * sign);
                    }
                    _ => {}
                }
            }
        }
        self.held.retain(|held| held.percent > 0 || held.waiting > 0 || held.seen);
        inputs
    }

    /// The pixel that the pointer is on.
    pub fn pointer(&self) -> Point {
        self.pointer
    }

    /// Drops the taps that no step has seen, such as those made during a pause. What is still down
    /// stays down.
    pub fn forget_taps(&mut self) {
        self.held.iter_mut().for_each(|held| held.waiting = 0);
    }

    fn set(&mut self, source: InputSource, pad: Option<PadId>, percent: i32) -> Option<Action> {
        let known = self.held.iter().position(|held| (held.source, held.pad) == (source, pad));
        let index = known.unwrap_or_else(|| {
            self.held.push(Held { source, pad, percent, down: false, waiting: 0, seen: false });
            self.held.len() - 1
        });
        let held = &mut self.held[index];
        let down = percent >= if held.down { UP_BELOW } else { DOWN_FROM };
        let pressed = down && !held.down;
        (held.percent, held.down) = (percent, down);
        held.waiting = (held.waiting + u8::from(pressed)).min(MOST_WAITING);

        let bound = self.bindings.iter().filter(|binding| pressed && binding.source == source);
        bound
            .map(|binding| binding.action)
            .find(|action| !matches!(action, Action::Press(_) | Action::Lean(_)))
    }

    fn release(&mut self, which: impl Fn(&Held) -> bool) {
        for held in self.held.iter_mut().filter(|held| which(held)) {
            (held.percent, held.down) = (0, false);
        }
    }
}
