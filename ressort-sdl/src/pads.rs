//! Game controllers, as they come and go.

use std::collections::VecDeque;

use ressort_core::sim::Axis;
use ressort_core::view::{DeviceEvent, Pad, PadId};
use sdl2::controller::{self, Button, GameController};
use sdl2::event::Event;
use sdl2::{GameControllerSubsystem, Sdl};

pub(crate) struct Pads {
    /// By [`PadId`].
    seats: Vec<Option<GameController>>,
    /// `None` where the system has no support. The keyboard still works.
    subsystem: Option<GameControllerSubsystem>,
    /// Each part that is pressed at all, and how far.
    held: Vec<(PadId, Pad, Axis)>,
    /// Another window has the focus, so presses are not the game's.
    is_away: bool,
}

impl Pads {
    /// SDL announces the controllers that are already there as if they had just been plugged in.
    pub(crate) fn new(sdl: &Sdl) -> Self {
        // Face buttons go by position, as keys do, and not by what a maker prints on them.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        // Else SDL drops what happens while another window has the focus, and is wrong about it afterwards.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        Self {
            seats: Vec::new(),
            subsystem: sdl.game_controller().ok(),
            held: Vec::new(),
            is_away: false,
        }
    }

    pub(crate) fn look_away(&mut self) {
        self.is_away = true;
    }

    /// Adds all that is held now to `queue`, since the game let go of it when the focus went.
    pub(crate) fn look_back(&mut self, queue: &mut VecDeque<DeviceEvent>) {
        if std::mem::take(&mut self.is_away) {
            queue.extend(self.held.iter().map(|&(pad, part, by)| DeviceEvent::Pad(pad, part, by)));
        }
    }

    /// Adds what `event` means to `queue`, if it is about a controller.
    pub(crate) fn translate(&mut self, event: &Event, queue: &mut VecDeque<DeviceEvent>) {
        let mut press = |which: u32, part: Option<Pad>, percent: i32| {
            let Some((pad, part)) = self.seat_of(which).zip(part) else { return };
            let by = Axis::from_percent(percent);
            self.held.retain(|it| (it.0, it.1) != (pad, part));
            self.held.extend((percent > 0).then_some((pad, part, by)));
            if !self.is_away || percent == 0 {
                queue.push_back(DeviceEvent::Pad(pad, part, by));
            }
        };
        match *event {
            Event::ControllerButtonDown { which, button, .. } => {
                press(which, part(button), Axis::FULL)
            }
            Event::ControllerButtonUp { which, button, .. } => press(which, part(button), 0),
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                let percent = i32::from(value) * Axis::FULL / i32::from(i16::MAX);
                let (negative, positive) = directions(axis);
                press(which, negative, (-percent).max(0));
                press(which, Some(positive), percent.max(0));
            }
            Event::ControllerDeviceAdded { which, .. } => self.seat(which),
            Event::ControllerDeviceRemoved { which, .. } => {
                if let Some(pad) = self.seat_of(which) {
                    self.seats[usize::from(pad.0)] = None;
                    self.held.retain(|it| it.0 != pad);
                    queue.push_back(DeviceEvent::PadRemoved(pad));
                }
            }
            _ => {}
        }
    }

    fn seat(&mut self, device: u32) {
        let opened = self.subsystem.as_ref().and_then(|subsystem| subsystem.open(device).ok());
        let Some(new) = opened.filter(|new| self.seat_of(new.instance_id()).is_none()) else {
            return;
        };
        match self.seats.iter_mut().find(|seat| seat.is_none()) {
            Some(free) => *free = Some(new),
            None => self.seats.push(Some(new)),
        }
    }

    fn seat_of(&self, instance: u32) -> Option<PadId> {
        let holds = |seat: &Option<GameController>| {
            seat.as_ref().is_some_and(|pad| pad.instance_id() == instance)
        };
        self.seats.iter().position(holds).and_then(|seat| u8::try_from(seat).ok()).map(PadId)
    }
}

fn part(button: Button) -> Option<Pad> {
    Some(match button {
        Button::A => Pad::South,
        Button::B => Pad::East,
        Button::X => Pad::West,
        Button::Y => Pad::North,
        Button::Back => Pad::Back,
        Button::Start => Pad::Start,
        Button::LeftStick => Pad::LeftStickClick,
        Button::RightStick => Pad::RightStickClick,
        Button::LeftShoulder => Pad::LeftShoulder,
        Button::RightShoulder => Pad::RightShoulder,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        _ => return None,
    })
}

/// The parts at an axis's negative and positive ends.
fn directions(axis: controller::Axis) -> (Option<Pad>, Pad) {
    match axis {
        controller::Axis::LeftX => (Some(Pad::LeftStickLeft), Pad::LeftStickRight),
        controller::Axis::LeftY => (Some(Pad::LeftStickUp), Pad::LeftStickDown),
        controller::Axis::RightX => (Some(Pad::RightStickLeft), Pad::RightStickRight),
        controller::Axis::RightY => (Some(Pad::RightStickUp), Pad::RightStickDown),
        controller::Axis::TriggerLeft => (None, Pad::LeftTrigger),
        controller::Axis::TriggerRight => (None, Pad::RightTrigger),
    }
}

#[cfg(test)]
#[allow(unsafe_code)]
mod tests {
    use ressort_core::prelude::{
        Buttons, Controls, Diagnostic, Events, Game, Input, Scene, Seed, Sim, Tick, World, state,
    };
    use ressort_core::view::{
        Binding, Canvas, Pilot, Playable, Session, Slot, Spectator, Stage, Theme, View,
    };
    use sdl2::sys;

    use super::*;

    // SDL can be started by only one thread, so this is one test.
    #[test]
    fn a_controller_works_from_when_it_is_plugged_in_until_it_is_pulled_out_and_works_the_menus() {
        let sdl = sdl2::init().unwrap();
        let (mut pads, mut pump) = (Pads::new(&sdl), sdl.event_pump().unwrap());
        let mut events = || {
            let mut queue = VecDeque::new();
            pump.poll_iter().for_each(|event| pads.translate(&event, &mut queue));
            Vec::from(queue)
        };
        events();

        let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        let mut seats = Vec::new();
        for _ in 0..2 {
            // SAFETY: SDL is initialised on this thread, and the joystick is used only while open.
            let device = unsafe { sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0) };
            let joystick = unsafe { sys::SDL_JoystickOpen(device) };
            assert!(!joystick.is_null(), "{}", sdl2::get_error());
            events();
            events();

            unsafe { sys::SDL_JoystickSetVirtualButton(joystick, 0, 1) };
            let [DeviceEvent::Pad(pad, Pad::South, pressed)] = events()[..] else {
                panic!("no press")
            };
            assert_eq!(pressed.percent(), 100);

            unsafe { sys::SDL_JoystickSetVirtualAxis(joystick, 0, -16384) };
            let lean = |part, percent| DeviceEvent::Pad(pad, part, Axis::from_percent(percent));
            assert_eq!(events(), [lean(Pad::LeftStickLeft, 50), lean(Pad::LeftStickRight, 0)]);

            unsafe { sys::SDL_JoystickClose(joystick) };
            unsafe { sys::SDL_JoystickDetachVirtual(device) };
            assert_eq!(events().last(), Some(&DeviceEvent::PadRemoved(pad)));
            seats.push(pad);
        }
        assert_eq!(seats[0], seats[1], "a controller that comes back has its old seat");
        let joystick = works_the_menus(&mut events);

        let mut hold = |pads: &mut Pads, lean: i16, is_back: bool| {
            let mut queue = VecDeque::new();
            // SAFETY: as above.
            unsafe { sys::SDL_JoystickSetVirtualButton(joystick, 0, 1) };
            unsafe { sys::SDL_JoystickSetVirtualAxis(joystick, 0, lean) };
            pump.poll_iter().for_each(|event| pads.translate(&event, &mut queue));
            if is_back {
                queue.clear();
                pads.look_back(&mut queue);
            }
            queue.retain(|it| matches!(it, DeviceEvent::Pad(_, _, by) if by.percent() > 0));
            Vec::from(queue)
        };
        assert_eq!(hold(&mut pads, i16::MAX, false).len(), 2);
        pads.look_away();
        assert_eq!(
            hold(&mut pads, i16::MIN, false),
            [],
            "another window's presses are not the game's"
        );
        assert_eq!(
            hold(&mut pads, 0, true),
            [DeviceEvent::Pad(seats[0], Pad::South, Axis::from_percent(100))],
            "the button is still down, and the stick is not"
        );
    }

    const JUMP: Buttons = Buttons::letter('J');

    state! {
        #[derive(Clone)]
        struct Hops(u8);
    }

    impl Game for Hops {
        const ID: &str = "hops";
        const CONTROLS: Controls = Controls::new(&[ressort_core::sim::Button::new(JUMP, "jump")]);
        type Role = ();
        type Event = ();

        fn start(_: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> {
            Ok(Self(0))
        }

        fn step(&mut self, world: &mut World<()>, _: &[Input], _: &mut Events<()>) {
            self.0 += u8::from(world.pressed(0).has(JUMP));
        }
    }

    impl View<Hops> for Hops {
        fn new(_: &Sim<Hops>) -> Result<Self, Diagnostic> {
            Ok(Self(0))
        }

        fn draw(&self, _: &Sim<Hops>, _: &mut Canvas) {}
    }

    impl Playable for Hops {
        const TITLE: &str = "hops";
        const MENUS: Option<Theme> = Some(Theme::DUSK);
        type View = Self;

        fn bindings() -> Vec<Binding> {
            ressort_core::kit::bindings(&Self::CONTROLS)
        }
    }

    struct OneSlot(Option<Sim<Hops>>);

    impl Spectator<Hops> for OneSlot {
        fn slots(&mut self) -> Vec<Slot> {
            vec![
                self.0.as_ref().map_or(Slot::Empty, |it| Slot::Saved {
                    place: String::new(),
                    time: it.frame(),
                }),
            ]
        }

        fn save(&mut self, sim: &Sim<Hops>) -> bool {
            self.0.insert(sim.clone()).frame() > Tick::ZERO
        }

        fn load(&mut self) -> Option<Sim<Hops>> {
            self.0.clone()
        }
    }

    fn works_the_menus(events: &mut dyn FnMut() -> Vec<DeviceEvent>) -> *mut sys::SDL_Joystick {
        use Button::{A, B, DPadDown as Down, DPadUp as Up, Start, Y};
        let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        // SAFETY: as above.
        let joystick =
            unsafe { sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0)) };
        let stage = Stage::new(Sim::<Hops>::new(&Scene::new(""), Seed(0)).unwrap()).unwrap();
        let (mut session, mut slot) = (Session::new(stage, Pilot::AfterTitle), OneSlot(None));
        let mut tap = |buttons: &[Button]| {
            for (&button, is_down) in buttons.iter().flat_map(|it| [(it, 0), (it, 1), (it, 0)]) {
                unsafe { sys::SDL_JoystickSetVirtualButton(joystick, button as i32, is_down) };
                session.step(std::time::Duration::from_millis(40), events(), &mut slot).unwrap();
            }
            (session.is_on_title(), session.stage().sim().game().0)
        };
        assert_eq!(tap(&[A, A, A, Y]), (false, 2));
        assert_eq!(
            tap(&[Start, Down, A, Up, Up, A, A, Y, B, B, B, A, Y]),
            (false, 3),
            "jump is now on Y alone"
        );
        assert_eq!(
            [tap(&[Start, Up, A]), tap(&[A, Y])],
            [(true, 0), (false, 4)],
            "it is saved, and continued"
        );
        joystick
    }
}
