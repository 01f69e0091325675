//! Digests of state.

use core::fmt::{self, Display};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{State, Visitor, leaf_state};

/// The 64-bit fingerprint of a scene, a sprite or a whole simulation. It prints as 16 hex digits.
///
/// It catches accidents, such as a desync or an edit. It is not cryptographic.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest(pub u64);

impl Digest {
    /// The low 32 bits, which a replay's checkpoints hold.
    pub const fn short(self) -> u32 {
        self.0 as u32
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

leaf_state!(Digest, Other, |it| (it.0.to_le_bytes(), it), |bits| Some(Self(bits)), |words| {
    u64::from_str_radix(words, 16).ok().map(Self)
});

/// XXH3-64 of a value's fields in declared order: numbers little-endian, a list or string after its
/// length as a `u32`, and a variant or option after its position as a byte.
pub fn digest(value: &impl State) -> Digest {
    digest_under(value, u16::MAX)
}

/// The digest of the members that this `version` of a game's rules has.
pub(crate) fn digest_under(value: &impl State, version: u16) -> Digest {
    // Clearing the whole buffer would cost a small value many times what hashing it does.
    if is_small(value) {
        let mut bytes = [0; ROW + WORD];
        if let Some(length) = Row::lay(value, version, &mut bytes) {
            return Digest(xxh3_64(&bytes[..length]));
        }
    }
    let mut digester = Digester { hash: None, buffer: [0; BUFFER], filled: 0, version };
    value.visit(&mut digester);
    let rest = &digester.buffer[..digester.filled];
    Digest(digester.hash.as_mut().map_or_else(
        || xxh3_64(rest),
        |hash| {
            hash.update(rest);
            hash.digest()
        },
    ))
}

const BUFFER: usize = 4096;
/// The most bytes of a [`Row`].
const ROW: usize = 256;
const WORD: usize = size_of::<u64>();

/// Whether a value is likely to fit in a [`Row`].
const fn is_small<T>(_: &T) -> bool {
    size_of::<T>() <= ROW && !core::mem::needs_drop::<T>()
}

/// Gathers small fields so that the hash takes them in bulk.
struct Digester {
    /// A value that fits in the buffer needs none.
    hash: Option<Xxh3Default>,
    buffer: [u8; BUFFER],
    filled: usize,
    version: u16,
}

impl Digester {
    fn flush(&mut self) {
        self.hash.get_or_insert_default().update(&self.buffer[..self.filled]);
        self.filled = 0;
    }

    #[cold]
    fn spill(&mut self, bytes: &[u8]) {
        self.flush();
        self.hash.get_or_insert_default().update(bytes);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        match self.buffer.get_mut(self.filled..self.filled + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.filled += bytes.len();
            }
            None => self.spill(bytes),
        }
    }
}

impl super::state::Sealed for Digester {}

impl Visitor for Digester {
    #[inline(always)]
    fn version(&self) -> u16 {
        self.version
    }

    #[inline]
    fn leaf<const N: usize>(&mut self, bytes: [u8; N], _: impl Display) {
        self.write(&bytes);
    }

    fn text(&mut self, text: &str) {
        self.write(&(text.len() as u32).to_le_bytes());
        self.write(text.as_bytes());
    }

    fn items<T: State>(&mut self, items: &[T]) {
        if !items.first().is_some_and(is_small) {
            return items.iter().for_each(|item| item.visit(self));
        }
        let mut rest = items;
        while let Some((first, others)) = rest.split_first() {
            if self.filled > BUFFER - ROW - WORD {
                self.flush();
            }
            let taken;
            (taken, self.filled) = lay_out(rest, self.version, &mut self.buffer, self.filled);
            rest = if taken > 0 {
                &rest[taken..]
            } else {
                first.visit(self);
                others
            };
        }
    }
}

/// Adds small items to `buffer` while they fit, and returns their count and how full it then is. As a
/// function of its own, it tells the compiler that the two do not overlap.
#[inline(never)]
fn lay_out<T: State>(
    items: &[T],
    version: u16,
    buffer: &mut [u8; BUFFER],
    mut filled: usize,
) -> (usize, usize) {
    for (taken, item) in items.iter().enumerate() {
        let Some(bytes) = buffer.get_mut(filled..).and_then(<[u8]>::first_chunk_mut) else {
            return (taken, filled);
        };
        let Some(length) = Row::lay(item, version, bytes) else { return (taken, filled) };
        filled += length;
    }
    (items.len(), filled)
}

/// Room for one small item. It starts at 0, so the compiler knows where most fields go, and copies them
/// with no checks. Past its end it only counts.
struct Row<'a> {
    bytes: &'a mut [u8; ROW + WORD],
    filled: usize,
    /// Small fields that wait to be stored together, since stores are what a checksum is short of.
    word: u64,
    in_word: usize,
    version: u16,
}

impl Row<'_> {
    /// Writes `item` at the start of `bytes` and returns its length, if it fits.
    #[inline(always)]
    fn lay(item: &impl State, version: u16, bytes: &mut [u8; ROW + WORD]) -> Option<usize> {
        let mut row = Row { bytes, filled: 0, word: 0, in_word: 0, version };
        item.visit(&mut row);
        row.store_word();
        (row.filled <= ROW).then_some(row.filled)
    }

    #[inline(always)]
    fn store(&mut self, bytes: &[u8], length: usize) {
        if let Some(room) = self.bytes.get_mut(self.filled..self.filled + bytes.len()) {
            room.copy_from_slice(bytes);
        }
        self.filled += length;
    }

    #[inline(always)]
    fn store_word(&mut self) {
        if self.in_word > 0 {
            self.store(&self.word.to_le_bytes(), self.in_word);
            (self.word, self.in_word) = (0, 0);
        }
    }
}

impl super::state::Sealed for Row<'_> {}

impl Visitor for Row<'_> {
    #[inline(always)]
    fn version(&self) -> u16 {
        self.version
    }

    #[inline(always)]
    fn leaf<const N: usize>(&mut self, bytes: [u8; N], _: impl Display) {
        if self.in_word + N > WORD {
            self.store_word();
        }
        if N >= WORD {
            self.store(&bytes, N);
        } else if N > 0 {
            let mut wide = [0; WORD];
            wide[..N].copy_from_slice(&bytes);
            self.word |= u64::from_le_bytes(wide) << (8 * self.in_word);
            self.in_word += N;
        }
    }

    fn text(&mut self, _: &str) {
        self.filled += ROW + 1;
    }
}

#[cfg(test)]
mod tests {
    use alloc::{string::String, vec, vec::Vec};

    use super::*;

    #[test]
    fn the_digest_is_xxh3_of_the_documented_bytes() {
        let value = (vec![0x0102_u16, 0x0304], (Some(String::from("é")), None::<u8>));
        let bytes = [2, 0, 0, 0, 2, 1, 4, 3, 1, 2, 0, 0, 0, 0xc3, 0xa9, 0];
        assert_eq!(digest(&value), Digest(xxh3_64(&bytes)));
    }

    #[test]
    fn a_small_value_has_the_same_bytes_whether_or_not_they_fit_in_a_row() {
        let value = ((0x0102_u16, Some(3_u8)), (None::<u64>, -2_i64));
        let bytes = [2, 1, 1, 3, 0, 0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
        assert_eq!(digest(&value), Digest(xxh3_64(&bytes)));
        assert_eq!(digest(&[Some(true); ROW / 2]), Digest(xxh3_64(&[1; ROW])));
        assert_eq!(digest(&([Some(true); ROW / 2], true)), Digest(xxh3_64(&[1; ROW + 1])));
    }

    #[test]
    fn a_value_longer_than_the_buffer_loses_no_byte() {
        let numbers: Vec<u64> = (0..1000).map(|n| n * 0x0101_0101).collect();
        let mut bytes = 1000_u32.to_le_bytes().to_vec();
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        assert_eq!(digest(&numbers), Digest(xxh3_64(&bytes)));
    }

    #[test]
    fn an_item_whose_digest_is_longer_than_a_row_loses_no_byte() {
        let items = vec![[Some(()); 200].map(|it| Some(Some(it))); 30];
        let bytes = [&30_u32.to_le_bytes()[..], &[1; 30 * 200 * 3]].concat();
        assert!(size_of_val(&items[0]) <= ROW);
        assert_eq!(digest(&items), Digest(xxh3_64(&bytes)));
    }

    #[test]
    fn text_loses_no_byte_in_a_small_value_or_past_the_buffer() {
        #[derive(Clone)]
        struct Label(&'static str);
        impl State for Label {
            fn visit<V: Visitor>(&self, visitor: &mut V) {
                visitor.text(self.0);
            }
        }
        assert_eq!(digest(&(7_u8, Label("ab"))), Digest(xxh3_64(&[7, 2, 0, 0, 0, b'a', b'b'])));
        let long = "x".repeat(5000);
        let bytes = [&5000_u32.to_le_bytes(), long.as_bytes()].concat();
        assert_eq!(digest(&long), Digest(xxh3_64(&bytes)));
    }

    #[test]
    fn moving_an_item_between_lists_changes_the_digest() {
        assert_ne!(digest(&(vec![1_u8, 2], vec![3_u8])), digest(&(vec![1_u8], vec![2_u8, 3])));
    }
}
