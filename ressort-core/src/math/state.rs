//! What a run's state is made of.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Display;
use core::num::NonZeroU32;

use super::schema::{Leaf, Schema, Shape, Variant};
use super::{Digest, Reader};
use crate::Diagnostic;

/// A value that can be part of a run: it has a [`digest`](super::digest) and named
/// [`fields`](super::fields), it can be restored in place, and it can be read back from a save.
///
/// Declare your types with [`state!`](crate::state), which cannot miss a field. Floats, `usize`,
/// hash maps and cells do not implement this trait, because they differ between machines or change
/// behind a shared borrow.
pub trait State: Clone + 'static {
    /// Shows every part of this value to `visitor`, always in the same order.
    fn visit<V: Visitor>(&self, visitor: &mut V);

    /// Becomes equal to `saved`, keeping the memory that it already has.
    fn restore(&mut self, saved: &Self) {
        self.clone_from(saved);
    }

    /// Takes from `reader` what [`visit`](State::visit) showed, in the same order.
    ///
    /// # Errors
    /// If that is not what comes next. By default it always fails, so the type cannot be saved.
    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let problem = format!("`{}` cannot be read back", core::any::type_name::<Self>());
        Err(reader.refuse(problem, "declare it with `state!`, or give it a `State::read`"))
    }

    /// Gives each member that this version of the rules lacks the value that is declared for that.
    #[doc(hidden)]
    #[inline]
    fn conform(&mut self, version: u16) {
        let _ = version;
    }

    #[doc(hidden)]
    #[inline]
    fn describe(schema: &mut Schema) -> Shape {
        let _ = schema;
        Shape::NONE
    }

    /// Whether a list of these is worth going through to conform it.
    #[doc(hidden)]
    const STATE_HAS_MEMBERS: bool = false;

    #[doc(hidden)]
    const STATE_VARIANTS: &'static [Variant] = &[];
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

impl Member {
    /// Goes on from `path` to this part.
    pub(super) fn extend(self, path: &mut String) {
        use core::fmt::Write;
        // Writing to a `String` cannot fail.
        let _ = match self {
            Self::Field(name) if path.is_empty() => path.write_str(name),
            Self::Field(name) => write!(path, ".{name}"),
            Self::Index(index) => write!(path, "[{index}]"),
        };
    }
}

#[allow(unreachable_pub, reason = "a public trait's bound, which nobody else can name")]
pub trait Sealed {}

/// Walks a [`State`]. The digest, the field listing and a save are all visitors, so none can see
/// something that another misses. Only the engine implements it.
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

    /// The version of the game's rules that decides which members there are.
    #[doc(hidden)]
    fn version(&self) -> u16 {
        u16::MAX
    }

    /// A leaf of up to eight bytes, which reads back from how it is `shown`.
    #[doc(hidden)]
    #[inline(always)]
    fn typed<const N: usize>(&mut self, kind: Leaf, bytes: [u8; N], shown: impl Display) {
        let _ = kind;
        self.leaf(bytes, shown);
    }

    /// A part that leaves no trace where it is missing.
    #[doc(hidden)]
    #[inline(always)]
    fn optional(&mut self, key: Member, value: Option<&impl State>) {
        if let Some(value) = value {
            self.part(key, value);
        }
    }

    /// A part that cannot matter to how a run goes on.
    #[doc(hidden)]
    #[inline(always)]
    fn ignored(&mut self, key: Member, value: &impl State) {
        self.part(key, value);
    }

    /// Something whose digest is known already.
    #[doc(hidden)]
    #[inline(always)]
    fn shared(&mut self, digest: Digest, content: &impl State) {
        let _ = content;
        digest.visit(self);
    }
}

/// Implements [`State`] for a leaf, from its bytes and its words, and the ways back from each.
macro_rules! leaf_state {
    ($type:ty, $kind:ident, |$value:ident| ($bytes:expr, $shown:expr), $from_bits:expr, $from_words:expr) => {
        impl $crate::math::State for $type {
            #[inline]
            fn visit<V: $crate::math::Visitor>(&self, visitor: &mut V) {
                let $value = *self;
                visitor.typed($crate::math::schema::Leaf::$kind, $bytes, $shown);
            }

            #[inline]
            fn read(reader: &mut $crate::math::Reader<'_>) -> Result<Self, $crate::Diagnostic> {
                let width = $crate::math::schema::width_of(|$value: Self| $bytes);
                reader.typed($crate::math::schema::Leaf::$kind, width, $from_bits, $from_words)
            }

            fn describe(_: &mut $crate::math::schema::Schema) -> $crate::math::schema::Shape {
                $crate::math::schema::Shape::named(stringify!($type))
            }
        }
    };
}
pub(crate) use leaf_state;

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

        $crate::math::leaf_state!(
            $name,
            Other,
            |flags| (flags.bits().to_le_bytes(), flags),
            |bits| Some(Self::from_bits_retain(bits as _)),
            |words| bitflags::parser::from_str(words.trim_start_matches('-')).ok()
        );
    };
}
pub(crate) use flags_state;

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        leaf_state!($type, Whole, |it| (it.to_le_bytes(), it), |bits| Some(bits as Self), parsed);
    )+};
}

pub(crate) fn parsed<T: core::str::FromStr>(words: &str) -> Option<T> {
    words.parse().ok()
}

whole_numbers!(u8, u16, u32, u64, i8, i16, i32, i64);
leaf_state!(
    NonZeroU32,
    Whole,
    |it| (it.get().to_le_bytes(), it),
    |bits| Self::new(bits as u32),
    parsed
);
leaf_state!(bool, Flag, |it| ([u8::from(it)], it), |bits| (bits < 2).then_some(bits == 1), parsed);
leaf_state!(
    char,
    Character,
    |it| (u32::from(it).to_le_bytes(), it),
    |bits| Self::from_u32(bits as u32),
    |words| parsed(&super::reader::unquoted(words)?)
);

impl State for () {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn read(_: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(())
    }
}

impl State for String {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.text(self);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        reader.text()
    }

    fn describe(_: &mut Schema) -> Shape {
        Shape::named("String")
    }
}

impl<T: State> State for Option<T> {
    const STATE_HAS_MEMBERS: bool = T::STATE_HAS_MEMBERS;

    #[inline(always)]
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        // With a constant in each arm, a checksum has nothing to work out.
        let Some(value) = self else { return visitor.part(Member::Field("some"), &false) };
        visitor.part(Member::Field("some"), &true);
        value.visit(visitor);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        reader.part::<bool>(Member::Field("some"))?.then(|| T::read(reader)).transpose()
    }

    #[inline]
    fn conform(&mut self, version: u16) {
        if let Some(value) = self {
            value.conform(version);
        }
    }

    fn describe(schema: &mut Schema) -> Shape {
        Shape::named("Option").of(T::describe(schema))
    }
}

impl<A: State, B: State> State for (A, B) {
    const STATE_HAS_MEMBERS: bool = A::STATE_HAS_MEMBERS || B::STATE_HAS_MEMBERS;

    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.part(Member::Field("0"), &self.0);
        visitor.part(Member::Field("1"), &self.1);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok((reader.part(Member::Field("0"))?, reader.part(Member::Field("1"))?))
    }

    fn conform(&mut self, version: u16) {
        self.0.conform(version);
        self.1.conform(version);
    }

    fn describe(schema: &mut Schema) -> Shape {
        A::describe(schema).of(B::describe(schema))
    }
}

#[inline]
fn conform_all<T: State>(items: &mut [T], version: u16) {
    if T::STATE_HAS_MEMBERS {
        items.iter_mut().for_each(|item| item.conform(version));
    }
}

impl<T: State, const N: usize> State for [T; N] {
    const STATE_HAS_MEMBERS: bool = T::STATE_HAS_MEMBERS;

    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.items(self);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let items = reader.items(N as u32)?.try_into();
        items.map_err(|_| reader.refuse("this array is too long", "make it a `Vec`"))
    }

    #[inline]
    fn conform(&mut self, version: u16) {
        conform_all(self, version);
    }

    fn describe(schema: &mut Schema) -> Shape {
        Shape::named(&format!("[{N}]")).of(T::describe(schema))
    }
}

impl<T: State> State for Vec<T> {
    const STATE_HAS_MEMBERS: bool = T::STATE_HAS_MEMBERS;

    fn visit<V: Visitor>(&self, visitor: &mut V) {
        visitor.part(Member::Field("len"), &(self.len() as u32));
        visitor.items(self);
    }

    #[inline]
    fn restore(&mut self, saved: &Self) {
        self.truncate(saved.len());
        self.iter_mut().zip(saved).for_each(|(item, saved)| item.restore(saved));
        if self.len() < saved.len() {
            self.extend_from_slice(&saved[self.len()..]);
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let count = reader.part(Member::Field("len"))?;
        reader.items(count)
    }

    #[inline]
    fn conform(&mut self, version: u16) {
        conform_all(self, version);
    }

    fn describe(schema: &mut Schema) -> Shape {
        Shape::named("Vec").of(T::describe(schema))
    }
}
