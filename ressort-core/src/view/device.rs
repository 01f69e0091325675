//! Keyboards, mice and game controllers, as a platform reports them.

use crate::math::Point;
use crate::sim::Axis;

/// Declares an enum, and `ALL` of its variants.
macro_rules! listed {
    ($(#[$meta:meta])* pub enum $name:ident { $($variant:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum $name { $($variant),+ }

        impl $name {
            /// Every one. A settings file spells each as `Debug` does.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
        }
    };
}

listed! {
    /// A key, named after what a US keyboard has in that position. On AZERTY, [`Key::W`] is labelled Z.
    pub enum Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Left, Right, Up, Down, Home, End, PageUp, PageDown, Insert, Delete,
        Space, Enter, Tab, Escape, Backspace,
        Minus, Equals, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe, Grave,
        Comma, Period, Slash,
        LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt,
    }
}

listed! {
    /// A button of the mouse.
    pub enum MouseButton {
        Left,
        Middle,
        Right,
    }
}

listed! {
    /// A part of a game controller. The face buttons are named by where they are, and each direction of
    /// a stick is a part of its own.
    pub enum Pad {
        South, East, West, North, Back, Start,
        Left, Right, Up, Down,
        LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, LeftStickClick, RightStickClick,
        LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown,
        RightStickLeft, RightStickRight, RightStickUp, RightStickDown,
    }
}

/// Which game controller: 0 for the first that was plugged in. A number is free again when its
/// controller is pulled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub u8);

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputSource {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
    /// On any game controller.
    Pad(Pad),
}

/// Something that the person at the window did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceEvent {
    /// A key went down (`true`) or up.
    Key(Key, bool),
    /// A mouse button went down (`true`) or up.
    Mouse(MouseButton, bool),
    /// The mouse is now over this pixel of the canvas.
    Pointer(Point),
    /// A part of a controller is now pressed this far, from 0 to 100 percent.
    Pad(PadId, Pad, Axis),
    /// A controller was pulled out.
    PadRemoved(PadId),
    /// The keyboard's layout prints this character on a key. See [`Canvas::name_keys`](super::Canvas::name_keys).
    Label(Key, char),
    /// The window no longer gets input, so it will not hear of keys coming up. A person's run pauses.
    FocusLost,
    /// The window was closed.
    Quit,
}
