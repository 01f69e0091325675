//! One row of the entity table.

use core::fmt;
use core::num::NonZeroU32;
use core::ops::RangeInclusive;

use super::narrow::{Narrow, NarrowPair};
use super::scene::BlueprintId;
use super::{Behaviours, Contacts, Side, Stance};
use crate::math::schema::{Schema, Shape};
use crate::math::{Aabb, Fx, Member, Reader, State, Vec2, Visitor, leaf_state, parsed};
use crate::{Diagnostic, fx, state};

/// What a game keeps on each entity: any `Copy` type declared with [`state!`], or `()`.
pub trait EntityState: State + Copy + Default + Send + Sync {}

impl<T: State + Copy + Default + Send + Sync> EntityState for T {}

/// Names one entity for as long as it lives. After that it names nothing, even when its row has
/// been given to another. Ids sort in the order that systems sweep in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntityId {
    pub(crate) index: u16,
    pub(crate) generation: NonZeroU32,
}

impl EntityId {
    /// Names no entity. It is the `else` of a field that holds an id and has been removed.
    pub const NONE: Self = Self { index: u16::MAX, generation: NonZeroU32::MAX };

    /// The id whose bytes are the low six of `bits`.
    pub(super) fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u16, generation: NonZeroU32::new((bits >> u16::BITS) as u32)? })
    }

    #[inline]
    fn to_bytes(self) -> [u8; 6] {
        let both = u64::from(self.index) | u64::from(self.generation()) << u16::BITS;
        let [bytes @ .., _, _] = both.to_le_bytes();
        bytes
    }

    /// The row in the table.
    pub const fn index(self) -> u16 {
        self.index
    }

    /// 1 for the first entity that a run spawned in any room, 2 for the second, and so on.
    pub const fn generation(self) -> u32 {
        self.generation.get()
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Debug for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

leaf_state!(EntityId, Entity, |it| (it.to_bytes(), it), Self::from_bits, |words| words
    .split_once('v')
    .and_then(|it| Some(Self { index: parsed(it.0)?, generation: parsed(it.1)? })));

state! {
    /// What sort of thing an entity is. The numbers belong to the game.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Kind(pub u16);

    /// Everything that an entity starts with, except its place and its role.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Template {
        /// What sort of thing it is.
        pub kind: Kind,
        /// Half its width and height, within [`Template::HALF`].
        pub half: Vec2,
        /// What it takes part in.
        pub behaviours: Behaviours,
        /// Its health.
        pub hp: i32,
        /// The way that it looks.
        pub facing: Side,
        /// Its speed, in pixels a step.
        pub velocity: Vec2,
        /// See [`Entity::corner_correction`].
        pub corner_correction: u8,
        pub(crate) blueprint: Option<BlueprintId>,
    }
}

/// One thing in the world.
///
/// Its box and its behaviours are set only by the [`World`](super::World)'s methods, which is how no
/// collider ends up inside a solid. What a sweep hands out is a copy, to read. Leave `End` as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// In the order of the digest, so that a checksum copies neighbours together.
#[repr(C)]
pub struct Entity<Role, End: ?Sized = [(); 0]> {
    pub(crate) id: EntityId,
    pub(crate) centre: Vec2,
    /// In pixels a step. The mover zeroes the part that runs into something.
    pub velocity: Vec2,
    pub(crate) half: NarrowPair,
    /// The shift that a conveyor gave it in the last step, in pixels.
    pub(crate) drift: Narrow,
    pub(crate) behaviours: Behaviours,
    /// Its health. The engine only sets it to 0 on a fall out of the map.
    pub hp: i32,
    pub(crate) contacts: Contacts,
    /// What sort of thing it is.
    pub kind: Kind,
    pub(crate) stance: Stance,
    /// A path sets its velocity, so nothing else does.
    pub(crate) on_path: bool,
    /// How many pixels a rising body may be nudged aside to clear a ceiling's corner. 0 is off,
    /// and 4 is typical.
    pub corner_correction: u8,
    /// The way that it looks.
    pub facing: Side,
    pub(crate) blueprint: Option<BlueprintId>,
    pub(crate) carrier: Option<EntityId>,
    /// The game's own state for it.
    pub role: Role,
    /// Takes no room. In an [`EntityMut`] it has no size, and so nor has the whole.
    pub(crate) end: End,
}

/// An entity in its world, as [`World::get_mut`](super::World::get_mut) lends it. It has all of an
/// [`Entity`]'s methods, and its public fields can be set.
///
/// It cannot be assigned or swapped as a whole, since that would move its box past every check:
///
/// ```compile_fail,E0277
/// # use ressort_core::sim::{Entity, EntityId, World};
/// fn rewind(world: &mut World<()>, id: EntityId, old: Entity<()>) {
///     *world.get_mut(id).unwrap() = old;
/// }
/// ```
/// ```compile_fail,E0277
/// # use ressort_core::sim::{Entity, EntityId, World};
/// fn trade(world: &mut World<()>) {
///     let mut all = world.entities_mut();
///     core::mem::swap(all.next().unwrap(), all.next().unwrap());
/// }
/// ```
/// ```
/// # use ressort_core::sim::{Entity, EntityId, World};
/// fn rewind(world: &mut World<()>, id: EntityId, old: Entity<()>) {
///     world.get_mut(id).unwrap().velocity = old.velocity;
///     world.teleport(id, old.centre()).ok();
/// }
/// ```
pub type EntityMut<Role> = Entity<Role, [()]>;

/// Writes all that goes through every field of an entity, so that none can be left out.
macro_rules! with_fields {
    ($($field:ident),+) => {
        impl<Role: State> State for Entity<Role> {
            const STATE_HAS_MEMBERS: bool = Role::STATE_HAS_MEMBERS;

            #[inline(always)]
            fn visit<V: Visitor>(&self, visitor: &mut V) {
                let Self { $($field,)+ role, end: [] } = self;
                $(visitor.part(Member::Field(stringify!($field)), $field);)+
                visitor.part(Member::Field("role"), role);
            }

            fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
                Ok(Self {
                    $($field: reader.part(Member::Field(stringify!($field)))?,)+
                    role: reader.part(Member::Field("role"))?,
                    end: [],
                })
            }

            #[inline]
            fn conform(&mut self, version: u16) {
                self.role.conform(version);
            }

            fn describe(schema: &mut Schema) -> Shape {
                Shape::named("Entity").of(Role::describe(schema))
            }
        }

        impl<Role> Entity<Role> {
            #[inline]
            pub(crate) fn without_role(&self) -> Entity<()> {
                Entity { $($field: self.$field,)+ role: (), end: [] }
            }
        }

        impl<Role: Copy> EntityMut<Role> {
            /// A copy, for a function that takes an [`Entity`].
            #[inline]
            pub fn copied(&self) -> Entity<Role> {
                Entity { $($field: self.$field,)+ role: self.role, end: [] }
            }
        }
    };
}

with_fields!(
    id,
    centre,
    velocity,
    half,
    drift,
    behaviours,
    hp,
    contacts,
    kind,
    stance,
    on_path,
    corner_correction,
    facing,
    blueprint,
    carrier
);

impl Template {
    /// The smallest and the largest half width or half height, in pixels.
    pub const HALF: RangeInclusive<Fx> = fx!(0.5)..=fx!(1024);

    /// A still entity with one point of health that faces right.
    pub const fn new(kind: Kind, half: Vec2, behaviours: Behaviours) -> Self {
        Self {
            kind,
            half,
            behaviours,
            hp: 1,
            facing: Side::Right,
            velocity: Vec2::ZERO,
            corner_correction: 0,
            blueprint: None,
        }
    }

    /// This template, starting at `velocity` and facing that way.
    #[must_use]
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity, facing: Side::of(velocity.x).unwrap_or(self.facing), ..self }
    }
}

impl<Role> Entity<Role> {
    pub(crate) fn new(id: EntityId, template: &Template, centre: Vec2, role: Role) -> Self {
        Self {
            id,
            centre,
            half: NarrowPair::new(template.half),
            velocity: template.velocity,
            drift: Narrow::ZERO,
            behaviours: template.behaviours,
            contacts: Contacts::empty(),
            stance: Stance::Free,
            carrier: None,
            on_path: false,
            blueprint: template.blueprint,
            corner_correction: template.corner_correction,
            facing: template.facing,
            kind: template.kind,
            hp: template.hp,
            role,
            end: [],
        }
    }
}

impl<Role, End: ?Sized> Entity<Role, End> {
    /// Its id.
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// The middle of its box, in pixels.
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// Half its width and height, in pixels.
    #[inline]
    pub fn half(&self) -> Vec2 {
        self.half.get()
    }

    /// Its box.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let corner = |half: Vec2| self.centre.zip(half, Fx::plus_small);
        Aabb { min: corner(-self.half()), max: corner(self.half()) }
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        self.centre + Vec2::down(self.half().y)
    }

    /// The middle of its top edge, which is what holds a cable.
    pub fn head(&self) -> Vec2 {
        self.centre - Vec2::down(self.half().y)
    }

    /// What it takes part in.
    pub fn behaviours(&self) -> Behaviours {
        self.behaviours
    }

    /// Whether it has all of `wanted`.
    #[inline]
    pub fn has(&self, wanted: Behaviours) -> bool {
        self.behaviours.has(wanted)
    }

    /// What it met in its last move.
    pub fn contacts(&self) -> Contacts {
        self.contacts
    }

    /// Whether it met any of `contacts` in its last move.
    pub fn touches(&self, contacts: Contacts) -> bool {
        self.contacts.intersects(contacts)
    }

    /// Whether it stands on something.
    pub fn grounded(&self) -> bool {
        self.touches(Contacts::FLOOR)
    }

    /// Whether it has something to push off from: a floor that is no slide, water, a ladder or a
    /// cable.
    pub fn can_jump(&self) -> bool {
        self.stance != Stance::Free
            || !self.touches(Contacts::SLIDING) && self.touches(Contacts::FLOOR | Contacts::WATER)
    }

    /// How it holds itself up.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// Whether a path moves it. Gravity and the tiles then leave it alone.
    pub fn is_on_path(&self) -> bool {
        self.on_path
    }

    /// Whether it has a path, or is going sideways.
    pub(crate) fn is_travelling(&self) -> bool {
        self.on_path || self.velocity.x != Fx::ZERO
    }

    /// Turns to face the way that it is going, if it has that behaviour.
    #[inline]
    pub(super) fn face_ahead(&mut self) {
        if self.has(Behaviours::FACING) {
            self.facing = Side::of(self.velocity.x).unwrap_or(self.facing);
        }
    }

    /// The entity that it rides on.
    pub fn carrier(&self) -> Option<EntityId> {
        self.carrier
    }
}
