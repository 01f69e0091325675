//! What the module has to tell the script. `page/main.js` lists the kinds.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;

thread_local! {
    static WAITING: RefCell<VecDeque<Vec<u8>>> = RefCell::default();
}

pub(crate) fn send(words: impl Display, body: impl AsRef<[u8]>) {
    let message = [format!("{words}\n").as_bytes(), body.as_ref()].concat();
    WAITING.with_borrow_mut(|it| it.push_back(message));
}

pub(crate) fn next() -> Option<Vec<u8>> {
    WAITING.with_borrow_mut(VecDeque::pop_front)
}

/// The words and the body of a message.
pub(crate) fn split(message: &[u8]) -> (Vec<&str>, &[u8]) {
    let mut parts = message.splitn(2, |&it| it == b'\n');
    let words = str::from_utf8(parts.next().unwrap_or_default()).unwrap_or_default();
    (words.split(' ').collect(), parts.next().unwrap_or_default())
}
