//! The JSON that Aseprite writes beside a sheet, and that most engines read.

mod order;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub use read::{Atlas, parse};
pub use write::write;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Extent {
    w: u16,
    h: u16,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Area {
    x: i16,
    y: i16,
    w: u16,
    h: u16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Spot<T> {
    x: T,
    y: T,
}
