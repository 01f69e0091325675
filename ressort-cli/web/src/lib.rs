//! A game in a browser. `ressort web` makes a crate of one line, [`export!`], builds it for WebAssembly, and puts the
//! result in one file with the script in `page/`. A game has no need to depend on this.
//!
//! The script owns the loop. It and the module pass each other messages, each a line of words and then any bytes.

#![allow(unsafe_code, reason = "exports need their names kept")]

mod black_box;
mod browser;
mod host;
mod keeper;
mod messages;
mod touch;

use std::cell::RefCell;
use std::time::Duration;

use ressort_core::view::Playable;

use self::host::{AnyHost, Host};

/// Makes this crate the module of a page that plays the game of that type.
#[macro_export]
macro_rules! export {
    ($game:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn ressort_start() {
            $crate::start::<$game>();
        }
    };
}

thread_local! {
    /// A panic leaves it borrowed, so the messages are kept apart.
    static HOST: RefCell<Option<Box<dyn AnyHost>>> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[doc(hidden)]
pub fn start<G: Playable>() {
    match Host::<G>::new() {
        Ok(host) => HOST.set(Some(Box::new(host))),
        Err(error) => messages::send("crashed", error.to_string()),
    }
}

/// Sets the buffer's length, keeping what is in it, and returns where it is.
#[unsafe(no_mangle)]
extern "C" fn ressort_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|it| {
        it.resize(length, 0);
        it.as_mut_ptr()
    })
}

/// Acts on the message in the buffer.
#[unsafe(no_mangle)]
extern "C" fn ressort_hear() {
    let bytes = BUFFER.take();
    let (words, body) = messages::split(&bytes);
    HOST.with_borrow_mut(|it| it.as_mut().map(|host| host.hear(&words, body)));
}

/// Puts the next message for the script in the buffer, and returns its length, or 0.
#[unsafe(no_mangle)]
extern "C" fn ressort_speak() -> usize {
    BUFFER.set(messages::next().unwrap_or_default());
    BUFFER.with_borrow(Vec::len)
}

/// Lets so many microseconds pass. It returns the RGBA of the picture, or null if that is as it was.
#[unsafe(no_mangle)]
extern "C" fn ressort_refresh(microseconds: u32) -> *const u8 {
    let elapsed = Duration::from_micros(microseconds.into());
    HOST.with_borrow_mut(|it| Some(it.as_mut()?.refresh(elapsed)?.rgba().as_ptr()))
        .unwrap_or_default()
}

/// Returns the next step's length of sound, as pairs of samples.
#[unsafe(no_mangle)]
extern "C" fn ressort_mix() -> *const i16 {
    HOST.with_borrow_mut(|it| Some(it.as_mut()?.mix().as_flattened().as_ptr())).unwrap_or_default()
}
