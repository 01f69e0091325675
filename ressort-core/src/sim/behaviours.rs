//! What an entity takes part in.

use core::fmt;
use core::ops::{BitOr, Sub};

use crate::math::{leaf_state, parsed};

/// A set of behaviours, one bit each. Systems sweep the entities and act on those whose bits match.
///
/// The low 12 bits are the engine's. A game makes its own with [`Behaviours::game`] and names them
/// in its [`Vocabulary`](super::Vocabulary).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Behaviours(u32);

impl Behaviours {
    /// No behaviour. As a filter, it matches every entity.
    pub const NONE: Self = Self(0);
    /// Falls, and stays on the ground over slopes.
    pub const GRAVITY: Self = Self(1);
    /// Is stopped by solids and ledges, and feels the tiles that it touches.
    pub const COLLIDER: Self = Self(1 << 1);
    /// Turns to face the way that it moves.
    pub const FACING: Self = Self(1 << 2);
    /// Is what the camera follows.
    pub const CAMTARGET: Self = Self(1 << 3);
    /// Blocks colliders on every side, carries those on top and pushes those in its way.
    pub const SOLID: Self = Self(1 << 4);
    /// Can be stood on and jumped through, and carries those on top.
    pub const LEDGE: Self = Self(1 << 5);
    /// As a collider: ignores ledges, and stops at the first solid instead of sliding along it.
    pub const PROJECTILE: Self = Self(1 << 6);

    /// The engine's behaviours, as a scene spells them.
    pub const ENGINE: &'static [(&'static str, Self)] = &[
        ("gravity", Self::GRAVITY),
        ("collider", Self::COLLIDER),
        ("facing", Self::FACING),
        ("camtarget", Self::CAMTARGET),
        ("solid", Self::SOLID),
        ("ledge", Self::LEDGE),
        ("projectile", Self::PROJECTILE),
    ];

    const ENGINE_BITS: u32 = 12;
    /// Either of these makes one.
    pub(crate) const CARRIER: Self = Self::SOLID.union(Self::LEDGE);

    /// The game's own behaviour number `index`, from 0 to 19.
    ///
    /// # Panics
    /// If `index` is 20 or more; in a `const` that is a compile error.
    pub const fn game(index: u32) -> Self {
        assert!(index < u32::BITS - Self::ENGINE_BITS, "a game has 20 behaviours of its own");
        Self(1 << (Self::ENGINE_BITS + index))
    }

    /// Both sets. The same as `|`, for a `const`.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of `wanted` are in this set.
    #[inline]
    pub const fn has(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }

    /// Whether any of `wanted` is in this set.
    #[inline]
    pub const fn has_any(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }

    /// The number of each that it has.
    #[inline]
    pub(super) fn bits(self) -> impl Iterator<Item = usize> {
        let rests = core::iter::successors(Some(self.0), |it| Some(it & it.wrapping_sub(1)));
        rests.take_while(|&it| it != 0).map(|it| it.trailing_zeros() as usize % 32)
    }

    /// Whether other bodies can stand on this one.
    #[inline]
    pub(crate) const fn carries(self) -> bool {
        self.has_any(Self::CARRIER)
    }
}

impl BitOr for Behaviours {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl Sub for Behaviours {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Behaviours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for bit in (0..u32::BITS).filter(|bit| self.0 >> bit & 1 == 1) {
            f.write_str(core::mem::replace(&mut separator, ","))?;
            match Self::ENGINE.get(bit as usize) {
                Some((name, _)) => f.write_str(name)?,
                None => write!(f, "game{}", bit - Self::ENGINE_BITS)?,
            }
        }
        if separator.is_empty() { f.write_str("-") } else { Ok(()) }
    }
}

impl Behaviours {
    /// The set that `Debug` printed as `words`.
    fn from_words(words: &str) -> Option<Self> {
        words.split(',').filter(|&word| word != "-").try_fold(Self::NONE, |all, word| {
            let one = match word.strip_prefix("game") {
                Some(index) => Self((1_u32 << Self::ENGINE_BITS).checked_shl(parsed(index)?)?),
                None => Self::ENGINE.iter().find(|it| it.0 == word)?.1,
            };
            Some(all | one)
        })
    }

    /// The set with these bits, if each is one that a behaviour has.
    fn from_bits(bits: u64) -> Option<Self> {
        let unused = (1 << Self::ENGINE_BITS) - (1 << Self::ENGINE.len());
        (bits & unused == 0).then_some(Self(bits as u32))
    }
}

leaf_state!(
    Behaviours,
    Other,
    |it| (it.0.to_le_bytes(), format_args!("{it:?}")),
    Self::from_bits,
    Self::from_words
);
