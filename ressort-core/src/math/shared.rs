//! State that snapshots do not copy.

use alloc::sync::Arc;
use core::ops::{Deref, DerefMut};

use super::digest::digest_under;
use super::schema::{Schema, Shape};
use super::{Digest, Reader, State, Visitor};
use crate::Diagnostic;

/// Data that never changes during a run, such as a table of tuning values.
///
/// It is digested once, and snapshots share it instead of copying it. A save holds all of it.
#[derive(Debug)]
pub struct Shared<T>(Arc<Digested<T>>);

#[derive(Debug)]
struct Digested<T> {
    value: T,
    digest: Digest,
    /// Of the game's rules that it was digested under.
    version: u16,
}

impl<T: State> Shared<T> {
    /// Freezes `value`.
    pub fn new(value: T) -> Self {
        Self::under(value, u16::MAX)
    }

    /// Freezes `value` as this version of the game's rules has it.
    pub(crate) fn under(value: T, version: u16) -> Self {
        Self(Arc::new(Digested { digest: digest_under(&value, version), value, version }))
    }

    pub(crate) fn conformed(mut value: T, version: u16) -> Self {
        value.conform(version);
        Self::under(value, version)
    }
}

impl<T> Shared<T> {
    /// The digest of the content.
    pub fn digest(&self) -> Digest {
        self.0.digest
    }
}

/// Points `own` at what `saved` does. Threads that share one would otherwise fight over its count.
#[inline]
pub(crate) fn share<T>(own: &mut Arc<T>, saved: &Arc<T>) {
    if !Arc::ptr_eq(own, saved) {
        *own = Arc::clone(saved);
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    fn clone_from(&mut self, saved: &Self) {
        share(&mut self.0, &saved.0);
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    #[inline]
    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: State> State for Shared<T> {
    const STATE_HAS_MEMBERS: bool = true;

    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.shared(self.digest(), &self.0.value);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Self::under(T::read(reader)?, reader.version()))
    }

    #[inline]
    fn conform(&mut self, version: u16) {
        if self.0.version != version {
            *self = Self::conformed(self.0.value.clone(), version);
        }
    }

    fn describe(schema: &mut Schema) -> Shape {
        Shape::named("Shared").of(T::describe(schema))
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl<T> Eq for Shared<T> {}

/// Working memory, such as a list that is filled afresh before each use.
///
/// It is no part of a run: it is not digested, copied or saved, and may be found empty or stale at the
/// start of any step.
#[derive(Debug, Default)]
pub struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Default + 'static> State for Scratch<T> {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn restore(&mut self, _: &Self) {}

    fn read(_: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Self::default())
    }
}

impl<T> Deref for Scratch<T> {
    type Target = T;
    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
