//! SDL's keys and mouse buttons as the engine's.

use ressort_core::view::{DeviceEvent, Key, MouseButton};
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse;

/// What the layout in use prints on each key.
pub(crate) fn labels() -> impl Iterator<Item = DeviceEvent> {
    let positions = (Scancode::A as i32..=Scancode::Slash as i32).filter_map(Scancode::from_i32);
    positions.filter_map(|it| {
        let label = char::from_u32(Keycode::from_scancode(it)?.into_i32() as u32)?;
        Some(DeviceEvent::Label(key(it)?, label))
    })
}

/// A scancode is a position on the keyboard, whatever the layout prints there.
pub(crate) fn key(scancode: Scancode) -> Option<Key> {
    macro_rules! translate {
        ($($same:ident)+; $($theirs:ident => $ours:ident),+) => {
            match scancode {
                $(Scancode::$same => Some(Key::$same),)+
                $(Scancode::$theirs => Some(Key::$ours),)+
                _ => None,
            }
        };
    }
    translate! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        Num0 Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Left Right Up Down Home End PageUp PageDown Insert Delete Space Tab Escape Backspace
        Minus Equals LeftBracket RightBracket Backslash Semicolon Apostrophe Grave Comma Period Slash;
        Return => Enter, KpEnter => Enter,
        LShift => LeftShift, RShift => RightShift,
        LCtrl => LeftCtrl, RCtrl => RightCtrl,
        LAlt => LeftAlt, RAlt => RightAlt
    }
}

pub(crate) fn mouse_button(button: mouse::MouseButton) -> Option<MouseButton> {
    match button {
        mouse::MouseButton::Left => Some(MouseButton::Left),
        mouse::MouseButton::Middle => Some(MouseButton::Middle),
        mouse::MouseButton::Right => Some(MouseButton::Right),
        _ => None,
    }
}
