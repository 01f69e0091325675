//! Hash tables of what is a hash already. Nothing goes through one in its order.

use core::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
pub(crate) struct AsItIs(u64);

impl Hasher for AsItIs {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxhash_rust::xxh3::xxh3_64(bytes);
    }

    #[inline]
    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<AsItIs>>;
pub(crate) type Set = hashbrown::HashSet<u64, BuildHasherDefault<AsItIs>>;
