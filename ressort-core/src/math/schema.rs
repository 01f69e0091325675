//! What `state!` says of a type, apart from any value of it. Only that macro has a use for it.

use alloc::{format, string::String, vec::Vec};

use xxhash_rust::xxh3::xxh3_64;

use super::{State, Visitor};
use crate::Diagnostic;

/// What sort of value a leaf is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Flag,
    Whole,
    /// A number with 16 fractional bits.
    Measure,
    Character,
    Variant,
    Entity,
    Other,
}

pub(crate) fn width_of<T, const N: usize>(_: impl Fn(T) -> [u8; N]) -> usize {
    N
}

/// The versions of a game's rules that have a member.
#[derive(Clone, Copy, Debug)]
pub struct Versions {
    pub first: u16,
    pub last: u16,
}

impl Versions {
    pub const ALL: Self = Self { first: 0, last: u16::MAX };

    #[inline(always)]
    pub const fn has(self, version: u16) -> bool {
        self.first <= version && version <= self.last
    }

    /// The last version in which the member came or went.
    const fn last_change(self) -> u16 {
        if self.last == u16::MAX { self.first } else { self.last + 1 }
    }
}

pub type Variant = (&'static str, Versions);

/// The byte that stands for the variant at `position`.
#[inline(always)]
pub fn tag<T: State>(position: u8, visitor: &impl Visitor) -> u8 {
    const fn has_versions(variants: &[Variant]) -> bool {
        let [(_, versions), rest @ ..] = variants else { return false };
        versions.last_change() > 0 || has_versions(rest)
    }
    if const { has_versions(T::STATE_VARIANTS) } {
        let mut order = in_tag_order(T::STATE_VARIANTS, visitor.version());
        order.position(|it| it == usize::from(position)).unwrap_or_default() as u8
    } else {
        position
    }
}

/// The positions of the variants that `version` has, and then those of the rest.
pub(super) fn in_tag_order(variants: &[Variant], version: u16) -> impl Iterator<Item = usize> {
    let those = move |are_there| {
        (0..variants.len()).filter(move |&it| variants[it].1.has(version) == are_there)
    };
    those(true).chain(those(false))
}

/// A hash of how a member's type is laid out. All of a game's own types have the same, so that
/// renaming one changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Shape(u64);

impl Shape {
    pub const NONE: Self = Self(0);

    pub(crate) fn named(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()))
    }

    #[must_use]
    pub fn of(self, inner: Self) -> Self {
        Self(xxh3_64([self.0, inner.0].map(u64::to_le_bytes).as_flattened()))
    }
}

/// A field or a variant.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub name: &'static str,
    /// As the source has it.
    pub declared: &'static str,
    pub versions: Versions,
    pub describe: fn(&mut Schema) -> Shape,
}

/// One member of a [`Fingerprint`]: 12 bits of a hash of its name, and 12 of one of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub u32);

impl Mark {
    pub(crate) fn new(name: &str, content: u64) -> Self {
        Self((Shape::named(name).0 as u32 & 0xfff) << 12 | content as u32 & 0xfff)
    }

    pub(crate) fn is_named_as(self, other: Self) -> bool {
        self.0 >> 12 == other.0 >> 12
    }

    fn is_typed_as(self, other: Self) -> bool {
        self.0 & 0xfff == other.0 & 0xfff
    }
}

/// How one of a game's types was declared when a run was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    pub name: String,
    pub members: Vec<Mark>,
}

#[derive(Debug)]
struct Type {
    name: &'static str,
    is_enum: bool,
    members: Vec<(Part, Mark)>,
}

/// A game's own types, as one version of its rules has them.
#[derive(Debug, Default)]
pub struct Schema {
    version: u16,
    types: Vec<Type>,
    seen: Vec<[&'static str; 2]>,
    /// The last version in which any member came or went, and that member.
    pub(crate) last_change: (u16, [&'static str; 2]),
    /// Some member is missing from this version or from the last, so values have to be conformed.
    pub(crate) has_gaps: bool,
}

impl Schema {
    pub(crate) fn of<T: State>(version: u16) -> Self {
        let mut schema = Self { version, ..Self::default() };
        T::describe(&mut schema);
        schema
    }

    pub fn add<T>(
        &mut self,
        module: &str,
        name: &'static str,
        is_enum: bool,
        parts: &[Part],
    ) -> Shape {
        self.add_type([core::any::type_name::<T>(), name], module, is_enum, parts)
    }

    fn add_type(
        &mut self,
        key: [&'static str; 2],
        module: &str,
        is_enum: bool,
        parts: &[Part],
    ) -> Shape {
        let (name, is_engines) = (key[1], module.starts_with("ressort_core::"));
        if !self.seen.contains(&key) {
            self.seen.push(key);
            let mut members = Vec::new();
            for part in parts {
                self.last_change =
                    self.last_change.max((part.versions.last_change(), [name, part.name]));
                self.has_gaps |= !part.versions.has(self.version) || !part.versions.has(u16::MAX);
                if part.versions.has(self.version) {
                    members.push((*part, Mark::new(part.name, (part.describe)(self).0)));
                }
            }
            if !is_engines {
                self.types.push(Type { name, is_enum, members });
            }
        }
        Shape::named(if is_engines { name } else { "" })
    }

    pub(crate) fn fingerprints(&self) -> impl Iterator<Item = Fingerprint> {
        self.types.iter().map(|it| Fingerprint {
            name: it.name.into(),
            members: it.members.iter().map(|member| member.1).collect(),
        })
    }

    /// How a type differs from what was `recorded`, if that can change a digest, and what to write so
    /// that the change is one of version `next`.
    pub(crate) fn change_since(&self, recorded: &Fingerprint, next: u16) -> Option<Diagnostic> {
        let namesakes = self.types.iter().filter(|it| it.name == recorded.name);
        let changes = namesakes.map(|it| it.change_since(&recorded.members, next));
        changes.collect::<Option<Vec<_>>>()?.into_iter().next()
    }
}

impl Type {
    fn change_since(&self, old: &[Mark], next: u16) -> Option<Diagnostic> {
        let Self { name, is_enum, members } = self;
        let was = |mark: Mark| old.iter().find(|it| it.is_named_as(mark));
        let is_kept = |mark: Mark| members.iter().any(|it| it.1.is_named_as(mark));
        let is_in_place = |(&old, &(_, new)): (&Mark, &(Part, Mark))| {
            old == new || old.is_typed_as(new) && !is_kept(old) && was(new).is_none()
        };
        // A digest knows no names, and no variant that comes after those that a run used.
        let fits = old.len() == members.len() || *is_enum && old.len() < members.len();
        if fits && old.iter().zip(members).all(is_in_place) {
            return None;
        }

        let (noun, last) = (if *is_enum { "variant" } else { "field" }, next - 1);
        let (problem, fix) = if let Some((part, _)) = members.iter().find(|it| was(it.1).is_none())
        {
            let value = if *is_enum || part.name == "0" { "" } else { ", else VALUE" };
            (
                format!("`{name}` has a new {noun}, `{}`", part.name),
                format!("declare it as `{} [added in {next}{value}]`", part.declared),
            )
        } else if let Some(gone) = old.iter().position(|&it| !is_kept(it)) {
            let before = gone
                .checked_sub(1)
                .and_then(|it| members.iter().find(|new| new.1.is_named_as(old[it])));
            let place =
                before.map_or("came first".into(), |it| format!("followed `{}`", it.0.name));
            (
                format!("`{name}` has lost the {noun} that {place}"),
                format!("put it back with `[removed after {last}]` behind it"),
            )
        } else if let Some((part, _)) = members.iter().find(|it| !old.contains(&it.1)) {
            (
                format!("the {noun} `{}` of `{name}` has another type", part.name),
                format!(
                    "keep the old one with `[removed after {last}]`, and add a new one with `[added in {next}]`"
                ),
            )
        } else {
            (
                format!("the {noun}s of `{name}` are in another order"),
                "put them back as they were".into(),
            )
        };
        Some(Diagnostic::new(problem, fix))
    }
}
