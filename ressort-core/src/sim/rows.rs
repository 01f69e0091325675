//! A list that a snapshot copies as one block of memory.

use alloc::{borrow::ToOwned, vec::Vec};
use core::ops::{Deref, DerefMut};

/// [`State`](crate::math::State) promises only `Clone`, which goes field by field. So this keeps the way to copy its
/// items from where it was made, where they are known to be `Copy`.
#[derive(Debug)]
pub(super) struct Rows<T> {
    items: Vec<T>,
    copy: fn(&mut Vec<T>, &[T]),
}

impl<T: Copy> Rows<T> {
    pub(super) fn new() -> Self {
        let copy = |to: &mut Vec<T>, from: &[T]| {
            to.truncate(from.len());
            let (over, more) = from.split_at(to.len());
            to.copy_from_slice(over);
            to.extend(more);
        };
        Self { items: Vec::new(), copy }
    }
}

impl<T> Clone for Rows<T> {
    fn clone(&self) -> Self {
        let mut items = Vec::with_capacity(self.items.len());
        (self.copy)(&mut items, &self.items);
        Self { items, copy: self.copy }
    }
}

impl<T: Clone> From<Vec<T>> for Rows<T> {
    /// A list that copies its items one by one.
    fn from(items: Vec<T>) -> Self {
        Self { items, copy: |to, from| from.clone_into(to) }
    }
}

impl<T> Rows<T> {
    pub(super) fn restore(&mut self, saved: &Self) {
        (saved.copy)(&mut self.items, &saved.items);
    }
}

impl<T> Deref for Rows<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Rows<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
