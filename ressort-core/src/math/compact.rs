//! A state in few bytes. It has no names and no checksum, and is for the build that made it.
//!
//! A leaf of one byte is that byte. A longer one is a signed number, seven bits to a byte, lowest first. A
//! measure's lowest bit says whether it has a fraction, and a whole one leaves that out.

use alloc::vec::Vec;
use core::fmt::Display;

use super::schema::Leaf;
use super::state::Sealed;
use super::{Digest, Member, State, Visitor};

const FRACTION: u32 = 16;

pub(crate) fn write_compact(value: &impl State, version: u16, bytes: &mut Vec<u8>) {
    value.visit(&mut Packer { bytes, version });
}

struct Packer<'a> {
    bytes: &'a mut Vec<u8>,
    version: u16,
}

impl Sealed for Packer<'_> {}

impl Visitor for Packer<'_> {
    fn version(&self) -> u16 {
        self.version
    }

    fn leaf<const N: usize>(&mut self, bytes: [u8; N], _: impl Display) {
        self.bytes.extend(bytes);
    }

    #[inline]
    fn typed<const N: usize>(&mut self, kind: Leaf, bytes: [u8; N], _: impl Display) {
        if N == 1 {
            return self.bytes.push(bytes[0]);
        }
        let mut wide = [0; 8];
        wide[8 - N..].copy_from_slice(&bytes);
        put(self.bytes, kind, i64::from_le_bytes(wide) >> (64 - 8 * N));
    }

    fn text(&mut self, text: &str) {
        (text.len() as u32).visit(self);
        self.bytes.extend(text.as_bytes());
    }

    fn optional(&mut self, _: Member, value: Option<&impl State>) {
        value.is_some().visit(self);
        value.into_iter().for_each(|it| it.visit(self));
    }

    fn shared(&mut self, _: Digest, content: &impl State) {
        content.visit(self);
    }
}

#[inline]
fn put(bytes: &mut Vec<u8>, kind: Leaf, number: i64) {
    let folded = |it: i64| u128::from((it << 1 ^ it >> 63) as u64);
    let mut rest = match kind {
        Leaf::Measure if number.trailing_zeros() >= FRACTION => folded(number >> FRACTION) << 1,
        Leaf::Measure => folded(number) << 1 | 1,
        _ => folded(number),
    };
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

/// Takes a leaf that is `width` bytes wide off the front of `bytes`.
#[inline]
pub(super) fn take(bytes: &mut &[u8], kind: Leaf, width: usize) -> Option<u64> {
    if width == 1 {
        return bytes.split_off_first().map(|&byte| byte.into());
    }
    let mut folded = u128::from(*bytes.split_off_first()?);
    if folded >= 0x80 {
        let length = bytes.iter().take(9).position(|byte| byte & 0x80 == 0)? + 1;
        let sevens = bytes.split_off(..length)?.iter().rev();
        folded = sevens.fold(0, |all: u128, byte| all << 7 | u128::from(byte & 0x7f)) << 7
            | folded & 0x7f;
    }
    let unfolded = |it: u128| (it >> 1) as u64 ^ (it as u64 & 1).wrapping_neg();
    Some(match kind {
        Leaf::Measure if folded & 1 == 0 => unfolded(folded >> 1) << FRACTION,
        Leaf::Measure => unfolded(folded >> 1),
        _ => unfolded(folded),
    })
}
