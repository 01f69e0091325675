//! State that is declared once.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt::Display;
use core::num::NonZeroU32;
use core::ops::Deref;

use super::{Digest, digest};

/// A value that can be part of a run: it has a [`digest`], named [`fields`](super::fields), and it
/// can be restored in place.
///
/// Declare your types with [`state!`](crate::state), which cannot miss a field. Floats, `usize`,
/// hash maps and cells do not implement this trait, because they differ between machines or change
/// behind a shared borrow.
pub trait State: Clone {
    /// Shows every part of this value to `visitor`, always in the same order.
    fn visit<V: Visitor>(&self, visitor: &mut V);

    /// Becomes equal to `saved`, keeping the memory that it already has.
    fn restore(&mut self, saved: &Self) {
        self.clone_from(saved);
    }
}

/// The name of one part of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Member {
    /// A field of a struct or of a variant.
    Field(&'static str),
    /// An item of a list.
    Index(u32),
}

#[allow(unreachable_pub, reason = "a public trait's bound, which nobody else can name")]
pub trait Sealed {}

/// Walks a [`State`]. The digest and the field listing are both visitors, so neither can see
/// something that the other misses. Only the engine implements it.
pub trait Visitor: Sized + Sealed {
    /// One indivisible value: its little-endian bytes, and how a person reads it.
    fn leaf<const N: usize>(&mut self, bytes: [u8; N], shown: impl Display);

    /// A string.
    fn text(&mut self, text: &str);

    /// A named part. The default just visits it.
    #[inline(always)]
    fn part(&mut self, key: Member, value: &impl State) {
        let _ = key;
        value.visit(self);
    }

    /// The items of a list. The default takes each as a part.
    #[inline]
    fn items<T: State>(&mut self, items: &[T]) {
        (0..).zip(items).for_each(|(index, item)| self.part(Member::Index(index), item));
    }
}

/// Declares structs and enums and implements [`State`](crate::math::State) for them.
///
/// It takes structs with named fields (and plain type parameters), newtypes, and enums whose
/// variants are bare, hold one value or have named fields. Each must derive `Clone`. The digest
/// follows the order of fields and variants, so reordering them is a change of rules.
///
/// ```
/// use ressort_core::{fx, math::{Fx, digest, fields}, state};
///
/// state! {
///     #[derive(Clone)]
///     struct Door { height: Fx, lock: Lock }
///
///     #[derive(Clone)]
///     enum Lock { Open, Keyed { key: u8 } }
/// }
///
/// let door = Door { height: fx!(1.5), lock: Lock::Keyed { key: 3 } };
/// let listed: Vec<String> = fields(&door).iter().map(|field| field.to_string()).collect();
/// assert_eq!(listed, ["height = 1.5", "lock = Keyed", "lock.key = 3"]);
/// assert_ne!(digest(&door), digest(&Door { lock: Lock::Open, ..door }));
/// ```
///
/// No field can be left out of the digest. One that cannot be digested does not compile:
///
/// ```compile_fail,E0277
/// ressort_core::state! { #[derive(Clone)] struct Door { height: f32 } }
/// ```
/// ```compile_fail,E0277
/// ressort_core::state! { #[derive(Clone)] struct Door { height: usize } }
/// ```
/// ```compile_fail,E0277
/// ressort_core::state! { #[derive(Clone)] struct Door { height: core::cell::Cell<u32> } }
/// ```
/// ```
/// ressort_core::state! { #[derive(Clone)] struct Door { height: u32 } }
/// ```
#[macro_export]
macro_rules! state {
    () => {};
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(<$($parameter:ident),+>)? {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis struct $name $(<$($parameter),+>)? {
            $($(#[$field_meta])* $field_vis $field: $type),*
        }

        impl $(<$($parameter: $crate::math::State),+>)? $crate::math::State
            for $name $(<$($parameter),+>)?
        {
            #[inline(always)]
            fn visit<StateVisitor: $crate::math::Visitor>(&self, _visitor: &mut StateVisitor) {
                $(_visitor.part($crate::math::Member::Field(stringify!($field)), &self.$field);)*
            }

            fn restore(&mut self, _saved: &Self) {
                $($crate::math::State::restore(&mut self.$field, &_saved.$field);)*
            }
        }

        $crate::state! { $($rest)* }
    };
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident($inner_vis:vis $inner:ty);
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis struct $name($inner_vis $inner);

        impl $crate::math::State for $name {
            #[inline(always)]
            fn visit<StateVisitor: $crate::math::Visitor>(&self, visitor: &mut StateVisitor) {
                $crate::math::State::visit(&self.0, visitor);
            }

            fn restore(&mut self, saved: &Self) {
                $crate::math::State::restore(&mut self.0, &saved.0);
            }
        }

        $crate::state! { $($rest)* }
    };
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {
            $(
                $(#[$variant_meta:meta])*
                $variant:ident
                $(($inner:ty))?
                $({ $($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)? })?
            ),+ $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis enum $name {
            $(
                $(#[$variant_meta])*
                $variant $(($inner))? $({ $($(#[$field_meta])* $field: $type),* })?
            ),+
        }

        impl $crate::math::State for $name {
            #[inline(always)]
            fn visit<StateVisitor: $crate::math::Visitor>(&self, visitor: &mut StateVisitor) {
                #[repr(u8)]
                enum StateTag { $($variant),+ }
                match self {
                    $(Self::$variant $(($crate::state!(@name inner $inner)))? $({ $($field),* })? => {
                        visitor.leaf([StateTag::$variant as u8], stringify!($variant));
                        $(visitor.part(
                            $crate::math::Member::Field(stringify!($variant)),
                            $crate::state!(@name inner $inner),
                        );)?
                        $($(visitor.part($crate::math::Member::Field(stringify!($field)), $field);)*)?
                    })+
                }
            }
        }

        $crate::state! { $($rest)* }
    };
    // Names a variant's one value only where the variant has one.
    (@name $binding:ident $type:ty) => { $binding };
}

/// Implements [`State`] for a `bitflags` type, showing its flags by name.
macro_rules! flags_state {
    ($name:ty) => {
        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                if self.is_empty() {
                    f.write_str("-")
                } else {
                    bitflags::parser::to_writer(self, f)
                }
            }
        }

        impl $crate::math::State for $name {
            #[inline]
            fn visit<V: $crate::math::Visitor>(&self, visitor: &mut V) {
                visitor.leaf(self.bits().to_le_bytes(), self);
            }
        }
    };
}
pub(crate) use flags_state;

macro_rules! leaves {
    ($($type:ty),+ => |$value:ident| $bytes:expr) => {$(
        impl State for $type {
            #[inline]
            fn visit<V: Visitor>(&self, visitor: &mut V) {
                let $value = *self;
                visitor.leaf($bytes, self);
            }
        }
    )+};
}

leaves!(u8, u16, u32, u64, i8, i16, i32, i64 => |number| number.to_le_bytes());
leaves!(NonZeroU32 => |number| number.get().to_le_bytes());
leaves!(bool => |flag| [u8::from(flag)]);
leaves!(char => |character| u32::from(character).to_le_bytes());

impl State for () {
    fn visit<V: Visitor>(&self, _: &mut V) {}
}

impl State for String {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.text(self);
    }
}

impl<T: State> State for Option<T> {
    #[inline(always)]
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        // With a constant in each arm, a checksum has nothing to work out.
        let Some(value) = self else { return visitor.part(Member::Field("some"), &false) };
        visitor.part(Member::Field("some"), &true);
        value.visit(visitor);
    }
}

impl<A: State, B: State> State for (A, B) {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.part(Member::Field("0"), &self.0);
        visitor.part(Member::Field("1"), &self.1);
    }
}

impl<T: State, const N: usize> State for [T; N] {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.items(self);
    }
}

impl<T: State> State for Vec<T> {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.part(Member::Field("len"), &(self.len() as u32));
        visitor.items(self);
    }

    fn restore(&mut self, saved: &Self) {
        self.truncate(saved.len());
        self.iter_mut().zip(saved).for_each(|(item, saved)| item.restore(saved));
        self.extend_from_slice(&saved[self.len()..]);
    }
}

/// Data that never changes during a run, such as a table of tuning values.
///
/// It is digested once, and snapshots share it instead of copying it.
#[derive(Debug)]
pub struct Shared<T>(Arc<(T, Digest)>);

impl<T: State> Shared<T> {
    /// Freezes `value`.
    pub fn new(value: T) -> Self {
        let digest = digest(&value);
        Self::with_digest(value, digest)
    }
}

impl<T> Shared<T> {
    /// Freezes something that was derived from the data with this `digest`.
    pub(crate) fn with_digest(value: T, digest: Digest) -> Self {
        Self(Arc::new((value, digest)))
    }

    /// The digest of the content.
    pub fn digest(&self) -> Digest {
        self.0.1
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    #[inline]
    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T> State for Shared<T> {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        self.digest().visit(visitor);
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl<T> Eq for Shared<T> {}
