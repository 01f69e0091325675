//! The window.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::{Duration, Instant};

use ressort_core::audio::Mixer;
use ressort_core::math::{Point, Size};
use ressort_core::view::{Canvas, DeviceEvent, Platform, PlatformError, Viewport, WindowSpec};
use sdl2::EventPump;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Mod, Scancode};
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{Texture, WindowCanvas};
use sdl2::sys::SDL_EventType;
use sdl2::video::FullscreenType;

use crate::keys::{key, labels, mouse_button};
use crate::pads::Pads;
use crate::speaker::Speaker;

/// What SDL falls back to, without a word, when it finds no screen.
const INVISIBLE_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

fn failed(error: impl Display) -> PlatformError {
    PlatformError::Failed(error.to_string())
}

/// Opens a window, lends it to `show`, and closes it. F11 and Alt+Enter switch to the full screen
/// and back.
///
/// # Errors
/// If there is no display, or SDL cannot make the window.
pub fn with_window(
    spec: &WindowSpec<'_>,
    show: &mut dyn FnMut(&mut dyn Platform),
) -> Result<(), PlatformError> {
    // Else Windows stretches the picture on a scaled display, and blurs it.
    sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    let sdl = sdl2::init().map_err(failed)?;
    let video = sdl.video().map_err(|_| PlatformError::NoDisplay)?;
    if INVISIBLE_DRIVERS.contains(&video.current_video_driver()) {
        return Err(PlatformError::NoDisplay);
    }
    // An input method would swallow held keys to offer accents.
    video.text_input().stop();

    let screen = video.display_usable_bounds(0).map_or(spec.canvas, |screen| size(screen.size()));
    let largest = Viewport::fit(spec.canvas, screen).scale.unsigned_abs();
    let scale = if largest > 2 { largest - 1 } else { largest };
    let (width, height) = (u32::from(spec.canvas.width), u32::from(spec.canvas.height));
    let mut builder = video.window(spec.title, width * scale, height * scale);
    builder.position_centered().resizable().allow_highdpi();
    if spec.fullscreen {
        builder.fullscreen_desktop();
    }
    let mut window = builder.build().map_err(failed)?;
    window.set_minimum_size(width, height).map_err(failed)?;

    let renderer = window.into_canvas().present_vsync().build().map_err(failed)?;
    let textures = renderer.texture_creator();
    show(&mut Window {
        texture: textures
            .create_texture_streaming(PixelFormatEnum::RGBA32, width, height)
            .map_err(failed)?,
        renderer,
        canvas: spec.canvas,
        pump: sdl.event_pump().map_err(failed)?,
        pads: Pads::new(&sdl),
        speaker: Speaker::new(&sdl),
        queue: labels().collect(),
        opened: Instant::now(),
    });
    Ok(())
}

fn size((width, height): (u32, u32)) -> Size {
    let side = |pixels| u16::try_from(pixels).unwrap_or(u16::MAX);
    Size::new(side(width), side(height))
}

struct Window<'a> {
    texture: Texture<'a>,
    renderer: WindowCanvas,
    canvas: Size,
    pump: EventPump,
    pads: Pads,
    speaker: Speaker<'a>,
    queue: VecDeque<DeviceEvent>,
    opened: Instant,
}

impl Window<'_> {
    /// The window's size in real pixels. A dense screen has more of them than the mouse counts.
    fn pixels(&self) -> Size {
        size(self.renderer.output_size().unwrap_or(self.renderer.window().size()))
    }

    fn pointer(&self, x: i32, y: i32) -> DeviceEvent {
        let (pixels, counted) = (self.pixels(), size(self.renderer.window().size()));
        let real = |at: i32| at.saturating_mul(pixels.corner().x) / counted.corner().x.max(1);
        DeviceEvent::Pointer(
            Viewport::fit(self.canvas, pixels).to_canvas(Point::new(real(x), real(y))),
        )
    }

    fn translate(&mut self, event: &Event) {
        let translated = match *event {
            Event::KeyDown { repeat: true, .. } => None,
            Event::KeyDown { scancode: Some(code), keymod, .. } => {
                let with_alt = keymod.intersects(Mod::LALTMOD | Mod::RALTMOD);
                if code == Scancode::F11 || code == Scancode::Return && with_alt {
                    return self.set_fullscreen(!self.is_fullscreen());
                }
                key(code).map(|key| DeviceEvent::Key(key, true))
            }
            Event::KeyUp { scancode, .. } => {
                scancode.and_then(key).map(|key| DeviceEvent::Key(key, false))
            }
            Event::MouseMotion { x, y, .. } => Some(self.pointer(x, y)),
            Event::MouseButtonDown { mouse_btn, x, y, .. }
            | Event::MouseButtonUp { mouse_btn, x, y, .. } => {
                self.queue.push_back(self.pointer(x, y));
                let down = matches!(event, Event::MouseButtonDown { .. });
                mouse_button(mouse_btn).map(|button| DeviceEvent::Mouse(button, down))
            }
            Event::Window { win_event: WindowEvent::FocusLost, .. } => {
                self.pads.look_away();
                Some(DeviceEvent::FocusLost)
            }
            Event::Window { win_event: WindowEvent::FocusGained, .. } => {
                return self.pads.look_back(&mut self.queue);
            }
            Event::Unknown { type_, .. } if type_ == SDL_EventType::SDL_KEYMAPCHANGED as u32 => {
                return self.queue.extend(labels());
            }
            Event::Quit { .. } => Some(DeviceEvent::Quit),
            _ => return self.pads.translate(event, &mut self.queue),
        };
        self.queue.extend(translated);
    }
}

impl Platform for Window<'_> {
    fn now(&mut self) -> Duration {
        self.opened.elapsed()
    }

    fn poll(&mut self) -> Option<DeviceEvent> {
        while self.queue.is_empty() {
            let event = self.pump.poll_event()?;
            self.translate(&event);
        }
        self.queue.pop_front()
    }

    fn present(&mut self, canvas: &Canvas) -> Result<(), PlatformError> {
        if canvas.size() != self.canvas {
            return Err(failed(format_args!(
                "it shows {}, and was given {}",
                self.canvas,
                canvas.size()
            )));
        }
        self.texture
            .update(None, canvas.rgba(), usize::from(self.canvas.width) * 4)
            .map_err(failed)?;
        let place = Viewport::fit(self.canvas, self.pixels()).rect;
        let extent = place.extent();
        let place =
            Rect::new(place.min.x, place.min.y, extent.x.unsigned_abs(), extent.y.unsigned_abs());
        self.renderer.set_draw_color(Color::BLACK);
        self.renderer.clear();
        self.renderer.copy(&self.texture, None, place).map_err(failed)?;
        self.renderer.present();
        Ok(())
    }

    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time);
    }

    fn is_fullscreen(&self) -> bool {
        self.renderer.window().fullscreen_state() != FullscreenType::Off
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        let wanted = if is_fullscreen { FullscreenType::Desktop } else { FullscreenType::Off };
        // A desktop that refuses leaves the window as it is, and the game goes on.
        let _ = self.renderer.window_mut().set_fullscreen(wanted);
    }

    fn speaker(&mut self, steer: &mut dyn FnMut(&mut Mixer)) -> Result<(), PlatformError> {
        self.speaker.lend(steer).map_err(PlatformError::NoAudio)
    }
}
